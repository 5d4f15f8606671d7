"""Essence, bio-zappers, eyewear and trinkets from the window, with and without a map."""

from tephra_desk.exchange.replay import play
from tephra_desk.exchange.script import Script
from tephra_desk.table.board.marks import Area
from tests.gui.narrator import settle

ZAPPER = {"craft": "bio-zappers", "name": "Zapper", "augments": {"Sluggish": 2, "Muffling": 1}}
GOGGLES = {"craft": "eyewear", "name": "Goggles", "augments": {"Pin-Pointing": 2}}
MAP = [
    {"do": "map", "columns": 12, "rows": 9},
    {"do": "place", "target": "Ada", "at": [1, 1]},
    {"do": "place", "target": "Ox", "at": [5, 1]},
]


def trinket(name, marque=1):
    return {"craft": "trinkets", "name": name, "augments": {name: marque}}


def start(launch, tmp_path, devices, steps=()):
    ada = {"name": "Ada", "weapons": ["light firearm"], "devices": devices}
    people, path = [ada, {"name": "Ox", "role": "adversary"}], tmp_path / "bodies.tephra"
    play(Script(combatants=people, steps=[*steps, {"do": "start"}]), keep_as=path)
    narrator = launch(path)
    settle()
    return narrator


def test_a_ray_is_fired_and_shows_in_the_turn_order(launch, tmp_path):
    narrator = start(launch, tmp_path, [GOGGLES, ZAPPER])
    narrator.dice.faces = [2, 3]  # Ox's evade and resist.
    narrator.press("Ctrl+X")
    narrator.select("Ox")
    narrator.type("9")
    narrator.press("Enter")
    assert narrator["Ada"].ap == 1
    assert "Heavy-footed tier 2" in narrator.row_text("Ox")
    narrator.press("Ctrl+Z")
    assert (narrator["Ada"].ap, narrator.statuses("Ox")) == (3, {})


def test_a_lens_is_an_option_on_the_attack_card(launch, tmp_path):
    narrator = start(launch, tmp_path, [GOGGLES])
    narrator.dice.faces = [9]
    narrator.press("A")
    narrator.select("Ox")
    narrator.press("P")
    narrator.type("7")
    narrator.press("Enter")
    assert (narrator["Ada"].ap, narrator["Ox"].hp) == (0, 18)


def test_grease_is_poured_on_a_clicked_cell_and_trips_a_dragged_token(launch, tmp_path):
    narrator = start(launch, tmp_path, [trinket("Grease Guzzler", 2)], MAP)
    narrator.press("Ctrl+X")
    narrator.stroke((2.5, 1.5), (2.5, 1.5))
    narrator.press("Enter", "N")
    marks = narrator.fight.board.marks
    assert [mark.centre for mark in marks if isinstance(mark, Area)] == [(2, 1), (3, 1)]
    narrator.dice.faces = [4]
    narrator.drag_token("Ox", (2, 1))
    narrator.press("Enter")
    assert (narrator["Ox"].spot.cell, list(narrator.statuses("Ox"))) == ((3, 1), ["prone"])


def test_a_replaced_limb_has_no_severed_chip(launch, tmp_path):
    arm = {"craft": "prosthetics", "name": "Brass arm", "form": "left arm"}
    losses = [
        {"do": "status", "target": who, "name": "severed-arm", "at": "left arm"}
        for who in ("Ada", "Ox")
    ]
    narrator = start(launch, tmp_path, [arm], losses)
    assert ["Severed" in narrator.row_text(who) for who in ("Ada", "Ox")] == [False, True]
