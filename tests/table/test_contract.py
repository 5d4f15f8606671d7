"""What the desk relies on, and other trackers get wrong, holds in every game."""

from dataclasses import dataclass

import msgspec
import pytest

from tephra_desk.core.errors import BadInputError, RefusedError
from tephra_desk.core.written_dice import WrittenDice, write_down
from tephra_desk.rulesets.alchemy.ruleset import ALCHEMY
from tephra_desk.rulesets.tephra.ruleset import TEPHRA
from tephra_desk.table import carry_over
from tests.table.tables import Table

FOE = {"role": "adversary", "hp": 40}


@dataclass(frozen=True)
class Game:
    rules: object
    status: str
    clock: str  # The word for its duration, in a step and in an effect.


@pytest.fixture(
    params=[Game(TEPHRA, "blinded", "turns"), Game(ALCHEMY, "Blinded", "rounds")],
    ids=lambda game: game.rules.id,
)
def game(request):
    return request.param


@pytest.fixture
def table(game):
    """Ada, Bo and a thug, all tied, with Bo to act."""
    made = Table(game.rules)
    made.add("Ada")
    made.add("Bo")
    made.add("Thug", FOE)
    made.do("set", target=["Ada", "Bo", "Thug"], priority=10)
    made.do("start")
    made.do("end-turn")
    return made


def turns_taken(table, count):
    taken = []
    for _ in range(count):
        table.do("end-turn")
        taken.append((table.fight.round, table.active))
    return taken


def afflict(game, table, name, turns):
    table.do("status", target=name, name=game.status, **{game.clock: turns})


def clocks(game, table, name):
    return [getattr(effect, game.clock) for effect in table[name].effects]


MEDDLING = [
    {"do": "remove", "target": "Ada"},
    {"do": "set", "target": "Ada", "dead": True},
    {"do": "set", "target": "Ada", "priority": 1},
    {"do": "set", "target": "Thug", "priority": 30},
    {"do": "set", "target": "Bo", "priority": 1},
    {"do": "reorder", "target": "Thug", "before": "Ada"},
    {"do": "reorder", "target": "Ada"},
    {"do": "add", "sheet": {"name": "Cy"}, "totals": {"Cy": 30}},
    {"do": "edit", "target": "Bo", "sheet": {"name": "Bo", "hp": 30}},
]


@pytest.mark.parametrize("step", MEDDLING, ids=str)
def test_meddling_moves_no_turn_and_makes_nothing_tick(game, table, step):
    for name in ("Bo", "Thug"):
        afflict(game, table, name, 2)
    table.do(**step)
    assert (table.fight.round, table.active) == (1, "Bo")
    assert clocks(game, table, "Bo") == clocks(game, table, "Thug") == [2]
    assert [round_number for round_number, _ in turns_taken(table, 1)] == [1]
    assert table.active == "Thug"
    assert turns_taken(table, 1)[0][0] == 2


def test_removing_whoever_acts_passes_the_turn_to_the_next(table):
    table.do("remove", target="Bo")
    assert (table.fight.round, table.active) == (1, "Thug")


def test_the_dead_are_skipped(table):
    table.do("set", target="Thug", dead=True)
    assert turns_taken(table, 3) == [(2, "Ada"), (2, "Bo"), (3, "Ada")]


def test_an_interrupted_turn_is_resumed(table):
    table.do("give-turn", target="Thug")
    assert turns_taken(table, 2) == [(1, "Bo"), (2, "Ada")]


def test_a_duration_counts_the_bearers_turns_that_begin_after_it_lands(game, table):
    for name in table.order:
        afflict(game, table, name, 1)
    borne = []
    for _ in range(4):
        table.do("end-turn")
        borne.append([name for name in table.order if table[name].effects])
    assert borne == [["Ada", "Bo", "Thug"], ["Ada", "Bo"], ["Bo"], []]


def test_a_number_is_never_given_twice(game):
    table = Table(game.rules)
    table.add("Thug", FOE, count=3)
    table.do("remove", target=["Thug 1", "Thug 3"])
    table.add("Thug", FOE)
    assert table.order == ["Thug 2", "Thug 4"]


def test_two_squads_of_a_kind_stay_two_and_keep_their_own_numbers(game):
    table = Table(game.rules)
    table.add("Thug", FOE, count=2)
    table.add("Thug", FOE, count=2)
    assert len(table.do("start", totals={"Thug 1": 5, "Thug 3": 9}).rolls) == 2
    table.do("damage", target="Thug 4", amount=3)
    assert [each.name for each in table.fight.combatants if each.turn == "now"] == table.order[:2]
    assert [each.hp for each in table.fight.combatants] == [40, 37, 40, 40]
    assert turns_taken(table, 2) == [(1, "Thug 1"), (2, "Thug 3")]


def test_a_wave_arrives_in_its_round_and_takes_its_place(game):
    table = Table(game.rules)
    table.add("Ada")
    table.add("Thug", FOE)
    table.do("wave", target="Thug", round=3)
    table.do("start", totals={"Ada": 8})
    assert turns_taken(table, 1) == [(2, "Ada")]
    table.do("end-turn", totals={"Thug": 15})
    assert (table.fight.round, table.active) == (3, "Thug")


def test_the_next_fight_keeps_the_partys_damage_and_effects(game, table):
    table.do("damage", target="Ada", amount=7)
    table.do("status", target="Ada", name=game.status)
    table.do("end-fight")
    later = Table(game.rules)
    later.do("new-fight", title="Later", party=[game.rules.scene_type.veteran_of(table["Ada"])])
    assert later["Ada"].hp == 13
    assert later["Ada"].effects == table["Ada"].effects != ()


def test_a_rerun_has_the_foes_unhurt(game, table):
    table.do("damage", target="Thug", amount=7)
    again = carry_over.as_new(table.fight, game.rules.scene_type)
    assert [(each.name, each.hp) for each in again.combatants] == [("Thug", 40)]


def test_an_edit_keeps_the_damage_taken(table):
    table.do("damage", target="Thug", amount=7)
    table.do("edit", target="Thug", sheet={"name": "Thug"} | FOE | {"hp": 50})
    assert table["Thug"].hp == 43


def test_a_fight_survives_json(game, table):
    afflict(game, table, "Ada", 2)
    table.do("map")
    table.do("place", target=["Bo", "Thug"], at=[3, 3])
    table.do("attack", target="Thug")
    read = msgspec.json.decode(msgspec.json.encode(table.fight), type=game.rules.fight_type)
    game.rules.check_fight(read)
    assert read == table.fight


def test_a_fight_that_contradicts_itself_is_turned_down(game, table):
    with pytest.raises(BadInputError):
        game.rules.check_fight(msgspec.structs.replace(table.fight, active=99))


@pytest.mark.parametrize("seed", range(5))
def test_written_dice_replay_to_the_same_fight_and_log(game, seed):
    played, replayed = Table(game.rules, seed=seed), Table(game.rules)
    steps = [
        {"do": "add", "sheet": {"name": "Ada", "accuracy": 4}},
        {"do": "add", "sheet": {"name": "Thug"} | FOE, "count": 2},
        {"do": "start"},
        *[{"do": "attack", "who": "Ada", "target": "Thug 1", "override": True}] * 4,
        {"do": "end-turn"},
    ]
    for step in steps:
        first = played.do(**step)
        second = replayed.do(**step, ask=WrittenDice(write_down(first.rolls, first.choices)))
        assert (second.fight, second.log) == (first.fight, first.log)


def test_a_refusal_changes_nothing_and_an_override_is_logged(table):
    for _ in range(10):
        before = table.fight
        try:
            table.do("attack", target="Thug")
        except RefusedError as refusal:
            overridable = refusal.can_override
            break
    assert overridable
    assert table.fight == before
    assert "overrules" in str(table.do("attack", target="Thug", override=True).log)


def test_an_unknown_step_or_field_is_bad_input(game):
    for step in ({"do": "juggle"}, {"do": "start", "twice": True}):
        with pytest.raises(BadInputError):
            game.rules.read_command(step)
