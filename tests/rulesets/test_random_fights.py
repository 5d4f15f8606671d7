"""What must hold in every fight, whatever is done in it."""

from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from hypothesis import given, settings
from hypothesis import strategies as st

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.interview import Interview
from tephra_desk.exchange.inspection import check_saga
from tephra_desk.exchange.replay import play
from tephra_desk.exchange.script import read_script, write_script
from tephra_desk.prep.campaign import Campaign
from tephra_desk.rulesets.tephra import commands, numbers
from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.ruleset import TEPHRA
from tephra_desk.rulesets.tephra.state import Fight
from tephra_desk.table import order
from tests.random_play import random_command, random_rearrangement, random_sheet

seeds = st.integers(0, 2**32)


def resolve(fight, command, dice, house_rules=HouseRules()):  # noqa: B008
    try:
        return TEPHRA.resolve(fight, command, house_rules, Interview(dice, lambda _q: True)).fight
    except RefusedError:
        if isinstance(command, commands.EndTurn) and fight.running:
            assert not any(each.in_play for each in fight.combatants), "End turn is never refused"
        return fight


def running_fight(dice):
    fight = Fight()
    for _ in range(5):
        fight = resolve(
            fight, commands.Add(sheet=random_sheet(dice), count=dice.choice([1, 1, 2])), dice
        )
    return resolve(fight, commands.Start(), dice)


def play_at_random(desk, dice, count):
    states = [desk.fight]
    for _ in range(count):
        with suppress(RefusedError):
            desk.run(random_command(dice, desk.fight), Interview(dice, lambda _question: True))
            states.append(desk.fight)
    return states


@given(seeds)
def test_pools_stay_in_bounds_and_the_fight_stays_coherent(seed):
    dice = Random(seed)
    house_rules = HouseRules(dice.random() < 0.3, dice.choice(["never", "never", "no-wounds"]))
    fight = running_fight(dice)
    for _ in range(150):
        fight = resolve(fight, random_command(dice, fight), dice, house_rules)
        ids = [each.id for each in fight.combatants]
        assert len({each.name for each in fight.combatants}) == len(ids)
        assert [each.id for slot in order.slots(fight) for each in slot] == ids
        if fight.running and any(each.in_play for each in fight.combatants):
            assert fight.get(fight.active).turn == "now"
        for each in fight.combatants:
            assert 0 <= each.hp <= numbers.max_hp(each).value
            assert 0 <= each.wounds <= numbers.max_wounds(each).value
            assert 0 <= each.ap <= 8  # The largest pool dealt, and the largest bonus to it.
            assert numbers.speed(each, fight.field).value >= 5
            assert all(effect.turns is None or effect.turns > 0 for effect in each.effects)
            assert all(effect.source in (None, *ids) for effect in each.effects)


@given(seeds)
def test_everybody_has_one_turn_a_round_however_the_order_changes(seed):
    dice = Random(seed)
    fight = running_fight(dice)
    there_from_the_start, turns = {each.id for each in fight.combatants}, Counter()
    for _ in range(120):
        ending = dice.random() < 0.5
        command = commands.EndTurn() if ending else random_rearrangement(dice, fight)
        after = resolve(fight, command, dice)
        if ending:
            turns.update(each.id for each in fight.combatants if each.turn == "now")
        elif after.get(fight.active):
            assert (after.active, after.round) == (fight.active, fight.round)
        if after.round != fight.round:
            assert max(turns.values(), default=0) <= 1
            assert all(turns[who] == 1 for who in there_from_the_start if after.get(who))
            there_from_the_start, turns = {each.id for each in after.combatants}, Counter()
        fight = after


@given(seeds)
def test_nothing_but_the_end_of_a_turn_ticks(seed):
    dice = Random(seed)
    fight = running_fight(dice)
    everyone = tuple(each.name for each in fight.combatants)
    fight = resolve(fight, commands.Status(target=everyone, name="bleeding", turns=2), dice)

    def clocks(state):
        return {
            c.id: (c.hp, c.wounds, c.ap, [e.turns for e in c.effects]) for c in state.combatants
        }

    before = clocks(fight)
    for _ in range(30):
        fight = resolve(fight, random_rearrangement(dice, fight), dice)
        assert all(before.get(who, now) == now for who, now in clocks(fight).items())


@settings(max_examples=8)
@given(seeds)
def test_undo_and_redo_retrace_every_state_across_reopening(seed):
    with TemporaryDirectory() as folder:
        path = Path(folder, "fight.tephra")
        with closing(Campaign.create(path)) as desk:
            states = play_at_random(desk, Random(seed), 70)
            log = desk.log()
        with closing(Campaign.open(path)) as desk:
            assert (desk.fight, desk.log()) == (states[-1], log)
            for state in reversed(states[:-1]):
                desk.undo()
                assert desk.fight == state
            assert (desk.next_undo, desk.log()) == (None, [])
        with closing(Campaign.open(path)) as desk:
            for state in states[1:]:
                desk.redo()
                assert desk.fight == state
            assert (desk.next_redo, desk.log()) == (None, log)
            assert check_saga(desk.saga) == (1, len(states) - 1)


@settings(max_examples=12)
@given(seeds)
def test_an_exported_fight_replays_to_the_same_state_and_log(seed):
    with TemporaryDirectory() as folder:
        script = Path(folder, "fight.toml")
        with closing(Campaign.create(Path(folder, "fight.tephra"))) as desk:
            play_at_random(desk, Random(seed), 90)
            script.write_text(write_script(desk.fight.title, desk.script_steps()), encoding="utf-8")
            results = play(read_script(script))
            assert results[-1].fight == desk.fight
            assert [line for result in results for line in result.log] == desk.log()
