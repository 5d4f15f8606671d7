"""Vehicles and mounts, by keys and mouse."""

import html

import pytest
from PySide6.QtWidgets import QLabel

from tephra_desk.core.interview import Awaited
from tephra_desk.exchange.replay import play
from tephra_desk.exchange.script import Script
from tephra_desk.gui.widgets.drawing import Canvas
from tephra_desk.prep import party
from tephra_desk.prep.encounters import run_again
from tephra_desk.rulesets.tephra import commands
from tests.gui.narrator import settle

CAR = {"craft": "autos", "name": "Car", "augments": {"Passenger": 1, "Weapon Mount": 1}}
PLATES = {"craft": "armoring", "name": "Plates", "form": "light"}
CHASE = [
    {"name": "Ada", "accuracy": 3, "devices": [CAR, PLATES]},
    {"name": "Bram"},
    {"name": "Thug", "role": "adversary", "hp": 40},
]


@pytest.fixture
def chase(launch, tmp_path):
    path = tmp_path / "chase.tephra"
    play(Script(combatants=CHASE, steps=[{"do": "start"}]), keep_as=path)
    return launch(path)


def test_a_vehicle_comes_out_in_one_step_and_is_driven_by_keys(chase):
    chase.press("Ctrl+Shift+V", "Enter")
    assert chase.order == ["Ada", "Car", "Bram", "Thug"]
    assert "Pilots Car" in chase.row_text("Ada")
    assert "Light cover" in chase.row_text("Ada")
    chase.enter(";", "60")
    assert "60 of 130 ft" in chase.row_text("Car")
    chase.press("N", ",", "Enter")
    assert "On Car" in chase.row_text("Bram")
    chase.press("N", "N")
    assert "60 ft to go" in chase.row_text("Car")
    chase.press("M", "Enter")
    assert (chase["Ada"].ap, "drives Car up to 60 feet" in chase.log) == (2, True)
    chase.click_row("Bram", "seat", chase["Bram"].id)
    chase.press("Enter")
    assert chase["Bram"].seat is None


def test_a_steed_is_offered_before_other_beasts(launch, tmp_path):
    beasts = [
        {"name": "Dog", "role": "adversary", "tags": ["animal"]},
        {"name": "Nag", "role": "adversary", "tags": ["mount"]},
    ]
    play(Script(combatants=[{"name": "Ada"}, *beasts]), keep_as=tmp_path / "yard.tephra")
    yard = launch(tmp_path / "yard.tephra")
    yard.select("Ada")
    yard.press(",", "Enter")
    assert yard["Ada"].seat.source == yard["Nag"].id


def test_the_pilot_fires_and_readies_the_mounted_weapon(chase):
    chase.press("Ctrl+Shift+V", "Enter", "'")
    chase.dice.faces = [2]
    chase.select("Thug")
    assert chase.card.draft.order is None  # Ada's player throws for the gun.
    assert "3 of 3 AP" in [label.text() for label in chase.card.findChildren(QLabel)]
    chase.press("7", "Enter")
    # 7 and Ada's 3 is tier 2, of a heavy firearm's 6.
    assert (chase["Thug"].hp, chase["Ada"].ap) == (28, 1)
    chase.press("'", "Enter")
    assert (chase["Car"].weapons[0].fired, chase["Ada"].ap) == (0, 0)


def test_the_pilot_throws_the_evade_of_a_vehicle_that_has_no_fatal_effect(chase):
    chase.press("Ctrl+Shift+V", "Enter")
    chase.select("Car")
    chase.enter("D", "11")
    chase.press("N", "N", "A")
    chase.select("Car")
    draft = chase.card.draft
    awaited = [each.question for each in draft.interview.entries if isinstance(each, Awaited)]
    assert [(each.roller, each.purpose) for each in awaited] == [("Car", "evade")]
    assert "wounds" in draft.odds
    assert "fatal" not in draft.odds


def test_a_vehicle_that_came_out_in_a_fight_keeps_its_damage(chase):
    chase.press("Ctrl+Shift+V", "Enter", "Ctrl+Z")
    assert "Car" not in chase.party
    chase.press("Ctrl+Shift+V", "Enter")
    chase.select("Car")
    chase.enter("D", "5")
    left = chase["Car"].wounds
    assert left < 12
    again = run_again(chase.session.desk.documents, chase.fight)
    assert [each.name for each in again.prepared.combatants] == ["Thug"]
    chase.press("Ctrl+N", "Enter")
    assert (sorted(chase.order), chase["Car"].wounds) == (["Ada", "Bram", "Car"], left)
    chase.session.perform(commands.Remove(target="Car"))
    chase.press("Ctrl+Shift+V", "Enter")
    assert (chase["Car"].wounds, len(party.members(chase.session.desk.documents))) == (left, 3)


def test_a_blasts_card_is_headed_by_the_die_that_it_waits_for(launch, tmp_path):
    bomber = {"name": "Ada", "devices": [{"craft": "explosives", "name": "Bomb"}]}
    throw = {"do": "use", "name": "Throw Bomb", "target": ["Bram", "Cy"]}
    steps = [{"do": "start"}, throw, {"do": "end-turn"}, {"do": "end-turn"}]
    script = Script(combatants=[bomber, {"name": "Bram"}, {"name": "Cy"}], steps=steps)
    play(script, keep_as=tmp_path / "blast.tephra")
    narrator = launch(tmp_path / "blast.tephra")
    narrator.press("N")
    assert narrator.card.draft.form.heading == ["Roll dexterity for Bram"]
    narrator.press("5")
    assert narrator.card.draft.form.heading == ["Roll dexterity for Cy"]


def test_dragging_a_rider_moves_the_horse_and_both_tokens(chase):
    chase.enter("+", "Horse")
    chase.enter("Ctrl+M", "16")
    settle()
    chase.drag_token("Ada", (1, 1))
    chase.drag_token("Horse", (2, 1))
    chase.press(",", "Enter")
    chase.drag_token("Ada", (12, 1))
    assert chase.hint == "Horse · 50 ft · 1 of 2 AP · 0 ft to spare"
    tokens = chase.window.map.view.tokens
    assert tokens[chase["Ada"].id].pos() != tokens[chase["Horse"].id].pos()
    assert chase["Ada"].spot.cell == chase["Horse"].spot.cell == (12, 1)
    assert (chase["Ada"].ap, chase["Horse"].ap) == (1, 2)
    chase.press("Ctrl+Z")
    assert chase["Ada"].spot.cell == chase["Horse"].spot.cell == (2, 1)


def test_an_encounter_takes_the_partys_vehicle_and_a_crewed_one_from_the_library(chase):
    chase.press("Ctrl+3", "Ctrl+Shift+V", "Enter")
    assert (chase.session.workspace, chase.order) == ("encounters", ["Car"])
    chase.press("Ctrl+Shift+V", "2", "Enter")
    chase.enter("+", "Constable")
    chase.press(",", "Enter", "N")
    maria = chase["Black Maria"]
    assert (chase.session.workspace, maria.hp, maria.wounds) == ("play", 20, 24)
    assert (chase["Constable"].seat.source, chase["Constable"].cover.degree) == (maria.id, "medium")
    assert chase["Car"].with_party


def test_the_players_see_their_own_vehicles_wounds_and_its_wreck(chase):
    def car():
        showing = chase.window.players.screen.showing
        return next((each.health, each.down) for each in showing.figures if each.name == "Car")

    chase.press("Ctrl+Shift+V", "Enter", "F8")
    chase.activate()
    assert car() == ("12/12 wounds", False)
    chase.session.perform(commands.Set(target=("Car",), side="foe"))
    assert car() == ("Fresh", False)
    chase.press("Ctrl+Z")
    chase.session.perform(commands.Set(target=("Car",), wounds=0))
    assert car() == ("Wrecked", True)


def test_a_vehicle_s_stat_block_shows_its_pilot_s_aim(chase):
    chase.press("Ctrl+Shift+V", "Enter")
    chase.select("Car")
    words = chase.panel("Stat block").findChild(Canvas).drawing.words
    assert words[words.index("Accuracy") - 1] == "+3"


def test_the_gun_has_its_gunners_options_and_odds(launch, tmp_path):
    gunner = CHASE[0] | {"specialties": ["Cover Fire"]}
    steps = [{"do": "bring-out", "who": "Ada"}, {"do": "start"}]
    play(Script(combatants=[gunner, CHASE[2]], steps=steps), keep_as=tmp_path / "gun.tephra")
    narrator = launch(tmp_path / "gun.tephra")
    narrator.press("'")
    narrator.select("Thug")
    narrator.press("P")
    draft = narrator.card.draft
    command = draft.form.fill(draft.card)
    assert command.options == ("Cover Fire",)
    assert "hits" in narrator.session.front.odds(narrator.session, command, draft.interview)
    narrator.press("Esc")
    narrator.find(f"{command.who} > thug cover fire")
    draft = narrator.card.draft
    assert draft.form.fill(draft.card).options == ("Cover Fire",)


def test_a_mounted_shot_credits_its_gunner(launch, tmp_path):
    gunner = CHASE[0] | {"skills": {"marksmanship": 4}, "specialties": ["Seeker"]}
    cover = {"do": "cover", "target": "Thug", "degree": "poor"}
    steps = [{"do": "bring-out", "who": "Ada"}, {"do": "start"}, cover]
    play(Script(combatants=[gunner, CHASE[2]], steps=steps), keep_as=tmp_path / "gun.tephra")
    narrator = launch(tmp_path / "gun.tephra")
    narrator.press("'")
    narrator.select("Thug")
    narrator.type("2=9")
    words = " ".join(label.text() for label in narrator.card.findChildren(QLabel))
    words = " ".join(html.unescape(words).split())
    assert "+3 Ada's accuracy" in words
    assert "Ada's Seeker" in words
    narrator.press("Return")
    assert "(2 AP of Ada's)" in str(narrator.log)


@pytest.mark.parametrize(
    ("setting", "key", "feet"), [(145, "2", 145), (145, "4", 135), (150, "1", 150), (50, "4", 50)]
)
def test_the_move_cards_terrain_bears_on_an_autos_top_speed(begin, setting, key, feet):
    ada = {"name": "Ada", "devices": [{"craft": "autos", "name": "Car"}]}
    steps = [{"do": "bring-out", "who": "Ada"}, {"do": "start"}, {"do": "drive", "speed": setting}]
    narrator = begin([ada], *steps, {"do": "scene", "terrain": "minor"}, {"do": "end-turn"})
    narrator.press("M", "R", key)
    narrator.activate()
    narrator.press("Enter")
    assert f"drives Car up to {feet} feet" in narrator.log
