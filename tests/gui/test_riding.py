"""Vehicles and mounts, by keys and mouse."""

import pytest

from tephra_desk.exchange.replay import play
from tephra_desk.exchange.script import Script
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


def test_the_pilot_fires_and_readies_the_mounted_weapon(chase):
    chase.press("Ctrl+Shift+V", "Enter", "'")
    chase.dice.faces = [7, 2]
    chase.select("Thug")
    chase.press("Enter")
    # 7 and Ada's 3 is tier 2, of a heavy firearm's 6.
    assert (chase["Thug"].hp, chase["Ada"].ap) == (28, 1)
    chase.press("'", "Enter")
    assert (chase["Car"].weapons[0].fired, chase["Ada"].ap) == (0, 0)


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
