"""The recap tells the players only what their screen has shown."""

import pytest
from PySide6.QtWidgets import QLabel

from tephra_desk.core.wording import plural
from tephra_desk.exchange.replay import play
from tephra_desk.exchange.script import Script
from tests.gui.test_sharing_and_leaving import copied

CAST = [
    {"name": "Ada"},
    {"name": "Baron Soot", "role": "villain"},
    {"name": "Thug", "role": "adversary", "count": 3},
]
FOGGED_ROOM = [
    {"do": "map"},
    {"do": "mark", "mark": {"kind": "fog", "first": [10, 0], "last": [20, 10]}},
    *(
        {"do": "place", "target": name, "at": [column, 1]}
        for name, column in {"Ada": 1, "Thug 1": 2, "Thug 2": 11, "Thug 3": 12}.items()
    ),
    {"do": "place", "target": "Baron Soot", "at": [13, 1]},
]
START, NEXT = {"do": "start"}, {"do": "end-turn"}
in_both_games = pytest.mark.parametrize("ruleset", ["tephra", "age-of-alchemy"])


def put(name, column):
    return {"do": "place", "target": name, "at": [column, 2]}


def killed(name):
    return {"do": "set", "target": name, "dead": True}


@pytest.fixture
def recap(launch, tmp_path):
    def recap(steps, ruleset="tephra"):
        play(Script(ruleset=ruleset, combatants=CAST, steps=steps), keep_as=tmp_path / "a.tephra")
        narrator = launch(tmp_path / "a.tephra")
        narrator.press("Ctrl+4", "Ctrl+R")
        return copied(narrator)

    return recap


@in_both_games
def test_whoever_stays_in_the_fog_is_neither_named_nor_counted(recap, ruleset):
    title = {"do": "scene", "title": "Baron Soot's trap"}
    told = recap([title, *FOGGED_ROOM, START, NEXT, put("Thug 2", 3), killed("Thug 3")], ruleset)
    assert ("faces two Thugs." in told, "Baron" in told, "dead" in told) == (True, False, False)


@in_both_games
def test_a_foe_who_went_into_the_fog_is_told_as_last_seen(recap, ruleset):
    seen = [*FOGGED_ROOM, START, put("Baron Soot", 3), NEXT, put("Baron Soot", 15)]
    blow = {"do": "damage", "target": "Baron Soot", "amount": 99}
    blow |= {"dice": {"location": 1}} if ruleset == "tephra" else {}
    told = recap([*seen, blow, killed("Baron Soot")], ruleset)
    assert (told.count("Baron Soot"), "dead" in told) == (1, False)


def test_a_foe_in_hiding_is_left_out_though_the_fight_is_over(recap):
    cover = {"do": "cover", "target": "Baron Soot", "degree": "heavy"}
    hides = {"do": "take-cover", "who": "Baron Soot", "hide": True, "override": True}
    told = recap([START, cover, hides, NEXT, {"do": "end-fight"}])
    assert ("faces three Thugs." in told, "Baron" in told) == (True, False)


@in_both_games
def test_a_foe_who_is_removed_is_told_of_only_if_met(recap, ruleset):
    title = {"do": "scene", "title": "Baron Soot's trap"}
    gone = {"do": "remove", "target": ["Thug 1", "Thug 2", "Baron Soot"]}
    told = recap([title, *FOGGED_ROOM, START, NEXT, gone], ruleset)
    assert ("faces one Thug." in told, "Baron" in told) == (True, False)


@in_both_games
def test_a_body_that_the_players_do_not_see_is_not_looted_unasked(begin, ruleset):
    cast = [*CAST[:2], CAST[2] | {"gear": ["Loaded dice"]}]
    deaths = [killed(f"Thug {number}") for number in (1, 2, 3)]
    hidden = [put("Thug 3", 3), {"do": "set", "target": "Thug 3", "hidden": True}]
    steps = *FOGGED_ROOM, *hidden, START, *deaths, {"do": "end-fight"}
    narrator = begin(cast, *steps, ruleset=ruleset)
    narrator.press("F7", "Enter")
    assert narrator.party["Ada"].sheet.gear == ("Loaded dice",)
    narrator.press("F7")
    shown = " ".join(each.text() for each in narrator.window.action.findChildren(QLabel))
    assert "The players do not see Thug 2 and Thug 3" in shown


@in_both_games
def test_the_recap_is_prose_and_tells_each_death_once(recap, ruleset):
    deaths = [killed(f"Thug {number}") for number in (1, 2, 3)]
    steps = [{"do": "scene", "title": "Docks"}, START, *deaths, killed("Baron Soot")]
    assert recap([*steps, {"do": "end-fight"}], ruleset).strip().split("\n\n")[-3:] == [
        "### The fight",
        "The party faces Baron Soot and three Thugs.",
        "It is over in one round. Baron Soot and all three Thugs are dead.",
    ]


@in_both_games
def test_the_recap_has_no_titles_and_tells_who_is_dying(recap, ruleset):
    fatal = {"do": "damage", "target": "Ada", "amount": 99}
    if ruleset == "tephra":
        fatal = {"do": "status", "target": "Ada", "name": "dying", "at": "left arm"}
    told = recap([{"do": "scene", "title": "The mayor did it"}, START, fatal], ruleset)
    assert ("mayor" in told, "We left off in round 1, with Ada dying." in told) == (False, True)


def test_the_recap_names_a_lone_foe_before_the_numbered(recap):
    rolled = START | {"dice": {"Ada": 5, "Baron Soot": 2, "Thug 1": 11, "Thug 2": 11, "Thug 3": 11}}
    told = recap([rolled, killed("Thug 1"), killed("Baron Soot")])
    assert "Baron Soot and one of the three Thugs are dead." in told


def test_the_plurals_of_foes():
    many = "Riflemen; Shamans; Dire Wolves; Spies; Bosses; Agents of the Crown; Rats (giant); Imps"
    one = "Rifleman; Shaman; Dire Wolf; Spy; Boss; Agent of the Crown; Rat (giant); Imps"
    assert "; ".join(map(plural, one.split("; "))) == many
