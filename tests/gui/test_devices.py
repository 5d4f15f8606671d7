"""Potions, gases and explosives from the window, with and without a map."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from tephra_desk.exchange.replay import play
from tephra_desk.exchange.script import Script
from tephra_desk.gui.map.tokens import status_badge
from tephra_desk.gui.widgets.text import ShortLabel
from tephra_desk.table.board.marks import Area
from tests.gui.narrator import settle

KIT = [
    {"craft": "explosives", "name": "Grenade", "count": 2},
    {"craft": "gases", "name": "Mustard", "augments": {"Corrosive": 2}},
    {"craft": "medicines", "name": "Jolt", "augments": {"Heavy Push": 1}},
]
PEOPLE = [
    {"name": "Ada", "devices": KIT},
    {"name": "Ox", "role": "adversary", "hp": 50},
    {"name": "Imp", "role": "adversary", "hp": 50},
]
CELLS = {"Ada": [1, 1], "Ox": [5, 1], "Imp": [5, 3]}


def start(launch, tmp_path, *steps):
    path = tmp_path / "devices.tephra"
    play(Script(combatants=PEOPLE, steps=[*steps, {"do": "start"}]), keep_as=path)
    narrator = launch(path)
    settle()
    return narrator


@pytest.fixture
def unmapped(launch, tmp_path):
    return start(launch, tmp_path)


@pytest.fixture
def mapped(launch, tmp_path):
    places = ({"do": "place", "target": name, "at": at} for name, at in CELLS.items())
    return start(launch, tmp_path, {"do": "map", "columns": 12, "rows": 9}, *places)


def click(narrator, x, y):
    narrator.stroke((x + 0.5, y + 0.5), (x + 0.5, y + 0.5))


def shown_to_players(narrator):
    return narrator.window.players.screen.showing


def test_a_grenade_is_thrown_at_a_clicked_place_and_goes_off_a_turn_later(mapped):
    mapped.press("F8")
    mapped.activate()
    mapped.press("Ctrl+X")
    click(mapped, 5, 2)
    assert "In its blast: Ox and Imp" in mapped.card.preview.text()
    mapped.press("Enter")
    assert (mapped["Ada"].ap, mapped["Ada"].sheet.devices[0].left) == (0, 1)
    assert Area("blast", (5, 2), 5, label="explosive") in shown_to_players(mapped).board.marks
    mapped.press("N", "N")
    mapped.dice.faces = [3, 10]  # Imp's dive takes off the only marque.
    mapped.press("N", "Enter")
    assert (mapped["Ox"].hp, mapped["Imp"].hp, mapped.fight.hazards) == (40, 50, ())
    assert mapped["Imp"].spot.cell not in {(x, y) for x in (4, 5, 6) for y in (1, 2, 3)}
    mapped.press("Ctrl+Z")
    assert (mapped["Ox"].hp, len(mapped.fight.hazards)) == (50, 1)


def test_a_token_clicked_after_a_place_is_the_target_and_a_drag_only_pans(mapped):
    mapped.press("Ctrl+X")
    mapped.stroke((3.5, 4.5), (4.5, 5.5))
    assert mapped.card.draft.order is None
    click(mapped, 3, 4)
    click(mapped, 5, 1)
    mapped.press("Enter")
    assert mapped.fight.hazards[0].cell == (5, 1)


def test_without_a_map_a_gas_is_listed_with_who_is_in_it(unmapped):
    unmapped.press("F8")
    unmapped.activate()
    unmapped.press("Ctrl+X", "2")
    unmapped.select("Ox")
    unmapped.select("Imp", adding=True)
    unmapped.press("Enter")
    assert "In gas" in unmapped.row_text("Imp")
    statuses = {each.name: each.statuses for each in shown_to_players(unmapped).figures}
    assert statuses == {"Ada": (), "Ox": ("In gas",), "Imp": ("In gas",)}
    unmapped.press("N")
    unmapped.dice.faces = [4]
    unmapped.press("N", "M", "Enter")
    assert (unmapped["Ox"].hp, "In gas" in unmapped.row_text("Imp")) == (44, False)
    unmapped.press("Ctrl+Shift+D")
    assert unmapped.card.draft.form.note == "Mustard hangs in still air. In it: Ox."
    unmapped.press("Enter")
    assert (unmapped.fight.hazards, unmapped.statuses("Ox")) == ((), {})


def test_a_grenade_is_thrown_back(mapped):
    mapped.press("Ctrl+X")
    mapped.select("Ox")
    mapped.press("Enter", "N", "Ctrl+Shift+D")
    click(mapped, 2, 1)
    mapped.press("Enter")
    assert (mapped["Ox"].ap, mapped.fight.hazards[0].inside) == (0, (mapped["Ada"].id,))


def test_a_heavy_push_is_drunk_and_drawn_on(unmapped):
    unmapped.press("Ctrl+U", "3", "Enter", "Ctrl+X", "Enter")
    assert (unmapped["Ada"].ap, unmapped["Ada"].hp) == (3, 10)


def test_a_potion_in_hand_is_thrown_for_two_points(unmapped):
    unmapped.press("M", "Enter")
    unmapped.select("Ox")
    unmapped.press("Ctrl+X", "2")
    assert "this takes 3" in unmapped.card.preview.text()
    unmapped.press("Alt+2", "Enter")
    assert (unmapped["Ada"].ap, len(unmapped.fight.hazards)) == (0, 1)
    assert "draws" not in unmapped.log


def test_a_tossed_potion_may_be_kept(launch, tmp_path):
    narrator = start(launch, tmp_path, {"do": "set", "target": "Imp", "side": "ally"})
    narrator.select("Imp")
    narrator.press("Ctrl+X", "3", "W", "3")
    assert "catches Jolt and drinks it" in narrator.card.preview.text()
    narrator.click_button("Imp drinks it", narrator.card)
    narrator.press("Enter")
    assert [each.name for each in narrator["Imp"].sheet.devices] == ["Jolt"]


def test_a_device_has_further_ways_under_one_key(unmapped):
    unmapped.press("Ctrl+X", "W", "2", "Enter")
    assert (unmapped["Ada"].ap, unmapped.fight.hazards[0].inside) == (2, (unmapped["Ada"].id,))


@pytest.mark.parametrize("aim", [(5, 2), (5, 1)], ids=["a place", "a token"])
def test_an_aimed_grenade_holds_the_turn_until_it_is_thrown(mapped, aim):
    mapped.press("Ctrl+X")
    click(mapped, *aim)
    mapped.press("N")
    assert (mapped.active, mapped.card.objection.isVisible()) == ("Ada", True)
    mapped.press("Enter", "N")
    assert (mapped.active, mapped.fight.hazards[0].cell) == ("Ox", aim)


def test_an_overruled_card_holds_the_turn_until_it_is_applied(unmapped):
    unmapped.press("M", "Enter")
    unmapped.select("Ox")
    unmapped.press("Ctrl+X", "Ctrl+Enter", "N")
    assert (unmapped.active, unmapped.fight.hazards) == ("Ada", ())
    unmapped.press("Enter")
    assert len(unmapped.fight.hazards) == 1


def test_devices_keep_their_digits_as_they_run_out(unmapped):
    def keys():
        field = next(each for each in unmapped.card.draft.form.fields if each.name == "Device")
        return [(option.key, option.label) for option in field.options]

    unmapped.press("Ctrl+X", "2")
    unmapped.select("Ox")
    unmapped.press("Enter", "Ctrl+X")
    assert keys() == [("1", "Grenade ×2"), ("2", "Mustard ×0"), ("3", "Jolt ×1")]
    unmapped.press("3", "Ctrl+Enter", "Enter", "Ctrl+X")
    assert keys()[2:] == [("3", "Jolt ×0"), ("4", "Heavy push · +1 AP")]


def test_a_blast_is_named_where_no_token_stands_and_badges_those_in_it(mapped):
    mapped.press("F8")
    mapped.activate()
    mapped.press("Ctrl+X")
    click(mapped, 5, 2)
    mapped.press("Enter")
    screen = mapped.window.players.screen
    screen.grab()
    assert screen.scenery.area_labels == [((6, 1), "explosive")]
    badges = {each.name: status_badge(each.statuses) for each in screen.showing.figures}
    assert badges == {"Ada": "", "Ox": "Ex", "Imp": "Ex"}


def test_the_card_for_a_resist_names_the_gas(launch, tmp_path):
    throw = {"do": "use", "name": "Throw Mustard", "target": "Bram"}
    people = [{"name": "Ada", "devices": KIT}, {"name": "Bram"}]
    script = Script(combatants=people, steps=[{"do": "start"}, throw, {"do": "end-turn"}])
    play(script, keep_as=tmp_path / "gas.tephra")
    narrator = launch(tmp_path / "gas.tephra")
    narrator.press("N")
    labels = [each for each in narrator.card.findChildren(ShortLabel) if each.isVisible()]
    (named,) = [each for each in labels if each.text() == "To resist Mustard"]
    assert named.fontMetrics().horizontalAdvance(named.text()) <= named.width()


def test_a_blast_at_the_turns_end_opens_a_card_where_a_dive_can_be_declined(mapped):
    mapped.press("Ctrl+X")
    click(mapped, 5, 2)
    mapped.press("Enter", "N", "N")
    mapped.dice.faces = [10, 10]  # Either would dive clear.
    mapped.press("N")
    assert (mapped.active, len(mapped.fight.hazards)) == ("Imp", 1)
    mapped.click_button("✓ Ox tries to dodge")
    mapped.press("Enter")
    assert (mapped.active, mapped["Ox"].hp, mapped["Imp"].hp) == ("Ada", 40, 50)


def test_the_arrows_go_on_through_the_devices_when_a_die_comes_and_goes(launch, tmp_path):
    acid = {"craft": "acids", "augments": {}}
    kit = [acid | {"name": "Vitriol"}, KIT[0], acid | {"name": "Lye"}]
    people = [{"name": "Ada", "devices": kit}, PEOPLE[1]]
    play(Script(combatants=people, steps=[{"do": "start"}]), keep_as=tmp_path / "a.tephra")
    narrator = launch(tmp_path / "a.tephra")
    narrator.select("Ox")
    narrator.press("Ctrl+X", "Down", "Down")
    options = (each for f in narrator.card.draft.form.fields for each in getattr(f, "options", ()))
    assert next(each.label for each in options if each.chosen).startswith("Lye")


def test_a_long_figure_wraps_short_of_its_verdict(begin):
    cuts = [
        {"do": "status", "target": "Ada", "name": "dying", "at": at}
        for at in ("right hand", "right leg", "left leg")
    ]
    narrator = begin([{"name": "Ada"}], *cuts)
    narrator.window.resize(1366, 768)
    narrator.press("B", "F")
    settle()
    labels = [each for each in narrator.card.worksheet.findChildren(QLabel) if each.isVisible()]
    troubles = next(each for each in labels if each.text().startswith("Bleeding out"))
    verdict = next(each for each in labels if each.text() in ("Survives", "Dies"))
    end = troubles.mapToGlobal(troubles.contentsRect().topRight())
    assert end.x() < verdict.mapToGlobal(verdict.contentsRect().topLeft()).x()
    assert troubles.height() >= troubles.heightForWidth(troubles.width())


@pytest.mark.parametrize("typed", ["left hand\r", "0"])
def test_l_calls_the_shot_of_a_reflexive_attack(unmapped, typed):
    unmapped.press("Ctrl+X", "2")
    unmapped.select("Ox")
    unmapped.press("R", "L")
    unmapped.type(typed)
    unmapped.activate()
    chosen = {each.question.purpose: each.chosen for each, _ in unmapped.card.worksheet.choices}
    assert chosen["reflexive called shot"] == "left hand"


def test_a_dose_that_was_knocked_away_is_picked_up_as_any_item_is(begin):
    choices = {"reflexive blow": True, "reflexive called shot": "left hand"}
    dice = {"accuracy": 9, "evade": 2, "strike": 8, "resist": 2}
    throw = {"do": "use", "name": "Throw Mustard", "target": "Ox", "choices": choices, "dice": dice}
    ada = PEOPLE[0] | {"ap": 6, "weapons": ["light melee"]}
    narrator = begin([ada, *PEOPLE[1:]], {"do": "start"}, throw)
    before = narrator["Ada"].ap
    assert "dropped-dose" in narrator.statuses("Ada")
    narrator.press("I", "Enter")
    assert (narrator.statuses("Ada"), narrator["Ada"].ap) == ({}, before - 1)


def test_without_a_map_the_reflex_falls_to_a_foe_who_can_call_the_shot(begin):
    narrator = begin(
        PEOPLE, {"do": "start"}, {"do": "spend", "who": "Ox", "ap": 2, "override": True}
    )
    narrator.press("Ctrl+X", "2")
    narrator.select("Imp")
    narrator.press("R")
    chosen = {each.question.purpose: each.chosen for each, _ in narrator.card.worksheet.choices}
    assert chosen == {"reflexive blow by": "Imp", "reflexive called shot": "none"}


def test_a_card_that_grows_by_several_rows_at_once_gets_room_for_them_all(mapped):
    mapped.window.resize(1366, 768)
    mapped.drag_token("Ox", (2, 1), Qt.KeyboardModifier.ShiftModifier)
    mapped.select("Ada")
    mapped.press("Ctrl+X", "2")
    click(mapped, 4, 3)
    settle()
    assert "Still air" in [each.chosen for each, _ in mapped.card.worksheet.choices]
    assert mapped.card.scroller.verticalScrollBar().maximum() == 0
