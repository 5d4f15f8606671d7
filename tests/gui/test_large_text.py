"""At the largest text, every window fits a display of 1280 by 720, and its lists can be read."""

import pytest
from PySide6.QtWidgets import QDialog

from tephra_desk.gui.preferences import TEXT_SIZE
from tephra_desk.gui.widgets.picker import Picker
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
