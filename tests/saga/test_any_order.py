"""Undoing every step, in any order across the histories, gives back the start."""

from contextlib import closing, suppress
from random import Random

import pytest
from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.interview import Interview
from tephra_desk.exchange.replay import play
from tephra_desk.exchange.script import Script
from tephra_desk.prep import party
from tephra_desk.prep.campaign import Campaign
from tephra_desk.table.commands import Edit

PEOPLE = [{"name": "Ada", "hp": 30}, {"name": "Bo", "hp": 12}]


def any_command(desk, dice):
    one = dice.choice(desk.fight.combatants)
    prone = "prone" if desk.rules.id == "tephra" else "Prone"
    steps = [
        {"do": "damage", "target": one.name, "amount": dice.randint(1, 14)},
        {"do": "heal", "target": one.name, "amount": dice.randint(1, 14)},
        {"do": "set", "target": one.name, "hp": dice.randint(1, 12)},
        {"do": "status", "target": one.name, "name": prone},
        {"do": "breather"},
    ]
    edit = Edit(target=one.name, sheet=replace(one.sheet, hp=dice.randint(12, 40)))
    return dice.choice([edit, *map(desk.rules.read_command, steps)])


def visit(desk, stage):
    desk.go_to(stage)
    desk.catch_up()


def state(desk):
    visit(desk, None)
    copies = [party.as_member(desk.documents, one) for one in desk.fight.combatants]
    return party.members(desk.documents), copies


@pytest.mark.parametrize("ruleset", ["tephra", "age-of-alchemy"])
@pytest.mark.parametrize("seed", range(5))
def test_undoing_everything_gives_back_the_start(tmp_path, ruleset, seed):
    path, dice = tmp_path / "a.tephra", Random(seed)
    play(Script(ruleset=ruleset, combatants=PEOPLE, steps=[{"do": "start"}]), keep_as=path)
    with closing(Campaign.open(path)) as desk:
        desk.saga.skip_syncing()
        desk.forget_undo()
        start, stages = state(desk), [None, party.Camp(desk.documents)]
        for _ in range(30):
            visit(desk, dice.choice(stages))
            deed = dice.choice([desk.undo, desk.redo, None, None, None])
            with suppress(RefusedError):
                if deed:
                    deed()
                else:
                    desk.run(any_command(desk, dice), Interview(dice, lambda _: True))
        assert state(desk) != start
        while stages:
            visit(desk, stage := dice.choice(stages))
            try:
                desk.undo()
            except RefusedError:
                stages.remove(stage)
        assert state(desk) == start


def test_a_hand_over_is_undone_or_redone_only_while_its_doses_are_unused(tmp_path):
    tonic = {"craft": "medicines", "name": "Tonic", "count": 3, "augments": {"Push": 1}}
    people = [
        {"name": "Ada", "devices": [tonic]},
        {"name": "Bo", "devices": [tonic | {"count": 1}]},
    ]
    play(Script(combatants=people, steps=[{"do": "start"}]), keep_as=tmp_path / "a.tephra")
    with closing(Campaign.open(tmp_path / "a.tephra")) as desk:
        camp = party.Camp(desk.documents)

        def do(stage, **step):
            visit(desk, stage)
            desk.run(desk.rules.read_command(step), Interview(Random(1), lambda _: True))

        def doses():
            return [[each.left for each in m.sheet.devices] for m in party.members(desk.documents)]

        do(camp, do="hand-over", who="Ada", item="Tonic", target="Bo")
        do(None, do="equip", target="Ada", device=tonic | {"name": "Salve", "count": 5})
        do(None, do="equip", target="Bo", instead_of="device 1", device=tonic | {"used": 1})
        visit(desk, camp)
        with pytest.raises(RefusedError, match="Bo has since used the Tonic"):
            desk.undo()
        assert doses() == [[5], [1, 2]]
        for stage in (None, camp):
            visit(desk, stage)
            desk.undo()
        assert doses() == [[5, 3], [1]]
        do(None, do="equip", target="Ada", instead_of="device 1", device=tonic | {"used": 1})
        visit(desk, camp)
        with pytest.raises(RefusedError, match="Ada has since used the Tonic"):
            desk.redo()
