"""The write path: history, several fights, and failures that must lose nothing."""

from contextlib import closing

import pytest

from tephra_desk.core.errors import BadInputError, RefusedError
from tephra_desk.exchange.inspection import check_saga
from tephra_desk.prep import party
from tephra_desk.prep.campaign import Campaign
from tephra_desk.rulesets.tephra import commands
from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.saga import history
from tephra_desk.saga.errors import SagaError

ADA = commands.Add(sheet=Sheet("Ada"))


def hurt(amount):
    return commands.Damage(target="Ada", amount=amount)


def test_each_fight_has_its_own_undo(desk, rolled):
    desk.run(ADA, rolled())
    desk.run(hurt(3), rolled())
    first = desk.fight_id
    desk.run(
        commands.NewFight(title="Next", party=party.living(desk.documents)),
        rolled(),
        new_fight=True,
    )
    desk.run(hurt(4), rolled())
    second = desk.fight_id
    desk.open_fight(first)
    desk.undo()
    assert {key: f.named("Ada").hp for key, f in desk.fights().items()} == {first: 16, second: 13}
    desk.open_fight(second)
    desk.run(hurt(1), rolled())
    desk.open_fight(first)
    desk.redo()
    assert desk.fight.named("Ada").hp == 20 - 3 - 4 - 1


def test_undoing_a_new_fight_goes_back_and_redo_makes_it_again(desk, rolled):
    desk.run(ADA, rolled())
    first = desk.fight_id
    desk.run(commands.NewFight(title="Next"), rolled(), new_fight=True)
    desk.undo()
    assert list(desk.fights()) == [desk.fight_id] == [first]
    desk.redo()
    assert desk.fight.title == "Next"
    desk.undo()
    desk.run(hurt(1), rolled())
    assert desk.next_redo is None
    assert check_saga(desk.saga) == (1, 2)


def test_house_rules_are_saved_and_undone(desk):
    desk.commit(desk.with_house_rules(HouseRules(adversaries_go_down="no-wounds")))
    with closing(Campaign.open(desk.saga.path)) as again:
        assert again.house_rules.adversaries_go_down == "no-wounds"
    desk.undo()
    assert desk.house_rules == HouseRules()


def test_old_steps_keep_their_log_when_they_can_no_longer_be_undone(desk, rolled, monkeypatch):
    assert history.UNDOABLE_STEPS >= 500
    monkeypatch.setattr(history, "UNDOABLE_STEPS", 30)
    desk.run(ADA, rolled())
    for step in range(99):
        desk.run(commands.Set(target="Ada", priority=step), rolled())
    for _ in range(30):
        desk.undo()
    with pytest.raises(RefusedError, match="nothing to undo"):
        desk.undo()
    assert (desk.fight.named("Ada").priority, len(desk.log())) == (68, 70)


def test_a_number_out_of_range_never_reaches_the_file(desk, rolled):
    with pytest.raises(BadInputError, match=r"sheet\.ap"):
        desk.run(commands.Add(sheet=Sheet("Ada", ap=999)), rolled())
    assert desk.next_undo is None


def test_a_second_writer_cannot_overwrite_the_first(desk, rolled):
    with closing(Campaign.open(desk.saga.path)) as other:
        desk.run(ADA, rolled())
        with pytest.raises(SagaError, match="Another program"):
            other.run(commands.Add(sheet=Sheet("Bram")), rolled())
    assert [each.name for fight in desk.fights().values() for each in fight.combatants] == ["Ada"]


def test_a_copy_is_whole_and_keeps_its_history(desk, rolled, tmp_path):
    desk.run(ADA, rolled())
    desk.saga.copy_to(tmp_path / "Kopie #1 ü%20.tephra")
    with closing(Campaign.open(next(tmp_path.glob("Kopie*")))) as copy:
        assert copy.fight == desk.fight
        copy.undo()
        assert copy.fight.combatants == ()
    with pytest.raises(SagaError, match="the open saga itself"):
        desk.saga.copy_to(desk.saga.path)


def test_creating_never_overwrites(desk, rolled):
    desk.run(ADA, rolled())
    before = desk.saga.path.read_bytes()
    with pytest.raises(SagaError, match="already exists"):
        Campaign.create(desk.saga.path)
    assert desk.saga.path.read_bytes() == before
