"""At the largest text, every window fits a display of 1280 by 720, and its lists can be read."""

import pytest
from PySide6.QtWidgets import QDialog

from tephra_desk.gui import theme
from tephra_desk.gui.preferences import TEXT_SIZE
from tephra_desk.gui.tephra.dialogs.weapon_row import WeaponList
from tephra_desk.gui.widgets.boxes import Scroller
from tephra_desk.gui.widgets.picker import Picker
from tephra_desk.gui.widgets.table import Table
from tephra_desk.table import commands
from tests.gui.narrator import settle
from tests.gui.test_legibility import cut_short

WIDEST, TALLEST = 1260, 660  # Less the frame and a task bar.
TEPHRA, ALCHEMY = "Try the sample saga", "Try the Age of Alchemy"


@pytest.fixture
def enlarged(launch):
    def enlarged(game, page):
        narrator = launch()
        narrator.session.preferences[TEXT_SIZE] = "17"
        narrator.click_button(game)
        narrator.press(page)
        return narrator

    return enlarged


def opened(narrator, keys):
    narrator.press(keys)
    (dialog,) = (each for each in narrator.window.findChildren(QDialog) if each.isVisible())
    dialog.resize(WIDEST, TALLEST)
    settle()
    return dialog


@pytest.mark.parametrize(
    ("game", "windows"),
    [
        (TEPHRA, ["Ctrl+F2", "F2", "Ctrl+Shift+W", "Ctrl+Shift+H", "F1", "Shift+F1"]),
        (ALCHEMY, ["Ctrl+F2", "F2", "Ctrl+Shift+V"]),
    ],
)
def test_no_window_is_larger_than_the_display(enlarged, game, windows):
    narrator, too_large = enlarged(game, "Ctrl+1"), []
    for keys in windows:
        dialog = opened(narrator, keys)
        for place in range(len(getattr(dialog, "steps", [None]))):
            if place:
                dialog.go_to(place)
            settle()
            least = dialog.minimumSizeHint()
            if least.width() > WIDEST or least.height() > TALLEST:
                too_large.append((keys, place, least.toTuple()))
        dialog.done(0)
        narrator.activate()
    assert too_large == []


def test_a_race_with_four_choices_does_not_widen_the_builder(enlarged):
    narrator = enlarged(ALCHEMY, "F5")
    narrator.select(next(name for name in narrator.order if name.startswith("Sky Pirate")))
    assert opened(narrator, "Ctrl+F2").width() == WIDEST


def test_the_builders_lists_give_their_room_to_what_needs_it(enlarged):
    builder = opened(enlarged(TEPHRA, "Ctrl+1"), "Ctrl+F2")
    builder.resize(1346, 700)
    builder.go_to(1)
    settle()
    assert cut_short(builder) == []
    assert builder.rail.columnWidth(1) >= builder.rail.sizeHintForColumn(1)
    builder.go_to(6)
    settle()
    table = builder.steps[6].findChild(Picker).table
    assert table.columnWidth(3) > 2 * table.columnWidth(1)


def test_prep_keeps_the_sagas_name_and_the_encounters_foes_in_view(enlarged):
    window = enlarged(TEPHRA, "Ctrl+3").window
    for _ in range(3):
        settle()
    assert window.top_bar.title.width() > 200
    assert window.docks["Turn order"].height() > 300


def test_a_long_encounter_title_takes_more_lines(enlarged):
    narrator = enlarged(TEPHRA, "Ctrl+3")
    table = narrator.panel("Encounters").table
    narrator.enter("Ctrl+N", "Yard")
    narrator.enter("Ctrl+N", "The long night at the Copperline goods yard and after")
    settle()
    assert table.rows.cells[0][0].startswith("The long night")
    assert table.rowHeight(0) > table.rowHeight(1)


@pytest.mark.parametrize("keys", ["Ctrl+F2", "F2"])
def test_weapons_have_whole_names_and_buttons(enlarged, keys):
    dialog = opened(enlarged(TEPHRA, "Ctrl+1"), keys)
    if keys == "Ctrl+F2":
        dialog.go_to(5)
    for _ in range(3):
        settle()
    for weapon in dialog.findChild(WeaponList).rows:
        assert weapon.name.width() > theme.width(weapon.name.text(), "plain") + 16
    for area in dialog.findChildren(Scroller):
        assert not area.isVisible() or area.widget().width() <= area.viewport().width()


def test_a_narrow_turn_order_tells_wounds_from_hit_points_and_when_a_wave_comes(enlarged):
    narrator = enlarged(TEPHRA, "F5")
    narrator.session.perform(commands.Wave(target=["Lookout 1", "Lookout 2"], round=3))
    narrator.press("N", "Shift+Space", "Enter")
    narrator.select("Thug 1")
    narrator.type("20")
    narrator.press("Shift+Space", "Enter")
    assert f" {narrator['Thug 1'].wounds} W " in narrator.row_text("Thug 1")
    assert "round 3 Lookout 1" in narrator.row_text("Lookout 1")
    assert "arrives" not in narrator.row_text("Lookout 1")
    assert " W " not in narrator.row_text("Thug 2")
    drawings = narrator.window.turn_order.rows.drawings
    assert "round 3" in next(each.words for each in drawings if "Roof lookouts ×2" in each.words)


def test_tabs_and_the_maps_hint_are_whole(enlarged):
    narrator = enlarged(TEPHRA, "Ctrl+3")
    narrator.press("PgDown")
    settle()
    tabs = narrator.window.docks["Encounters"].title_bar.tabs()
    assert [tab[1] for tab in tabs] == ["Encounters", "Fights", "Library"]
    narrator.press("F5")
    assert narrator.window.map.hint.shown().endswith("attack it.")


def test_tables_follow_a_change_of_text_size(enlarged):
    narrator = enlarged(TEPHRA, "Ctrl+2")
    table = narrator.panel("Library").findChild(Table)
    before = table.rowHeight(0)
    narrator.session.preferences[TEXT_SIZE] = "13"
    assert table.rowHeight(0) == Table("Fresh", {"Name": 0}).verticalHeader().defaultSectionSize()
    assert table.rowHeight(0) < before
