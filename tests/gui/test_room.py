"""An open card borrows room from the panel under it, and gives it back."""

import pytest
from PySide6.QtCore import Qt

from tephra_desk.gui.preferences import TEXT_SIZE
from tephra_desk.table import commands
from tests.gui.narrator import settle


def heights(narrator):
    for _ in range(3):
        settle()
    return [narrator.window.docks[title].height() for title in ("Action", "Stat block")]


@pytest.fixture
def sample(launch):
    narrator = launch()
    narrator.click_button("Try the sample saga")
    narrator.press("N", "Shift+Space", "Enter")
    narrator.session.perform(commands.GiveTurn(target="Ilsa Thorne"))
    narrator.select("Captain Varga")
    return narrator


def shoot(narrator):
    narrator.dice.faces = [3, 5]
    narrator.press("A", "9", "Enter", "9")


def test_beside_a_map_the_card_and_the_body_each_have_room_in_turn(sample):
    before = heights(sample)
    sample.window.docks["Cover and status"].bring_forward()
    settle()
    assert sample.panel("Cover and status").diagram.height() > 270
    sample.window.docks["Stat block"].bring_forward()
    shoot(sample)
    assert heights(sample)[0] > before[0]
    assert sample.card.scroller.verticalScrollBar().maximum() == 0
    sample.press("Esc")
    assert heights(sample) == before


def test_no_panel_is_wider_than_its_dock(sample):
    sample.window.resize(1200, 700)
    sample.window.docks.reset()
    heights(sample)
    assert all(dock.panel.width() < dock.width() for dock in sample.window.docks.here())


def test_what_is_borrowed_is_not_remembered_but_what_is_dragged_is(sample):
    docks = [sample.window.docks[title] for title in ("Action", "Stat block")]
    sample.window.resizeDocks(docks, [330, sum(heights(sample)) - 330], Qt.Orientation.Vertical)
    assert heights(sample)[0] == 330
    shoot(sample)
    assert heights(sample)[0] > 330
    sample.window.docks.remember()
    sample.press("Esc", "F4", "F5")
    assert heights(sample)[0] == 330


def test_a_floating_card_grows_to_show_its_dice(sample):
    dock = sample.window.docks["Action"]
    dock.setFloating(True)
    dock.resize(dock.width(), 200)
    sample.activate()
    shoot(sample)
    assert dock.height() > 330


def test_a_floated_card_leaves_the_stat_blocks_head_clear_and_shrinks_again(sample):
    dock, block = (sample.window.docks[title] for title in ("Action", "Stat block"))
    heights(sample)
    sample.click_button("↗", dock)
    heights(sample)
    place = dock.geometry()
    assert place.top() > block.mapToGlobal(block.rect().topLeft()).y() + 250
    sample.activate()
    shoot(sample)
    assert heights(sample)[0] > place.height()
    sample.press("Esc")
    heights(sample)
    assert dock.geometry() == place


@pytest.mark.parametrize("dragged", [False, True])
def test_the_columns_are_as_they_were_after_the_window_has_been_small(sample, dragged):
    window = sample.window
    docks = [window.docks[title] for title in ("Turn order", "Battle map", "Action")]
    if dragged:
        window.resizeDocks(docks, [280, 600, 450], Qt.Orientation.Horizontal)
    else:
        sample.press("F4", "F5")
    heights(sample)
    size, before = window.size(), [dock.width() for dock in docks]
    for each in (window.minimumSizeHint(), size):
        window.resize(each)
        heights(sample)
        sample.press("F4", "F5")
        heights(sample)
    assert [dock.width() for dock in docks] == before


def test_a_panel_that_lies_flat_comes_back_when_it_is_asked_for(sample):
    sample.session.preferences[TEXT_SIZE] = "17"
    shoot(sample)
    assert heights(sample)[1] < 60
    bar = sample.window.docks["Stat block"].title_bar
    sample.click(bar, bar.tabs()[0][2].center())
    assert heights(sample)[1] > 300
    assert sample.card.draft.order


def test_a_card_that_scrolls_still_tells_the_hit_and_the_damage(sample):
    sample.session.preferences[TEXT_SIZE] = "17"
    sample.dice.faces = [3, 5, 4]
    sample.press("A", "L", "2")
    sample.type("11")
    sample.press("Enter")
    heights(sample)
    card = sample.card
    accuracy, evade, *_ = (cell.total.text() for cell in card.worksheet.rolls)
    assert card.passed.isVisible()
    assert card.passed.shown() == f"Accuracy {accuracy}, evade {evade}: Hit · 6 damage"
    assert not any("…" in cell.title.shown() for cell in card.worksheet.rolls)
    card.scroller.verticalScrollBar().setValue(0)
    assert not card.passed.isVisible()


@pytest.mark.parametrize(("first", "then"), [("17", "13"), ("13", "17")])
def test_room_goes_back_after_a_change_of_text_size(sample, first, then):
    sample.session.preferences[TEXT_SIZE] = then
    before = heights(sample)
    sample.session.preferences[TEXT_SIZE] = first
    heights(sample)
    shoot(sample)
    heights(sample)
    sample.session.preferences[TEXT_SIZE] = then
    heights(sample)
    sample.press("Esc")
    assert heights(sample)[1] == pytest.approx(before[1], abs=10)


@pytest.mark.parametrize("wide", [911, 1024, 1100, 1140])
@pytest.mark.parametrize("game", ["Try the sample saga", "Try the Age of Alchemy sample"])
def test_a_card_keeps_within_a_narrow_window(launch, game, wide):
    narrator = launch()
    narrator.click_button(game)
    narrator.press("N", "Shift+Space", "Enter")
    thug = next(one for one in narrator.fight.combatants if one.squad and not one.hidden)
    narrator.session.perform(commands.GiveTurn(target=thug.name))
    narrator.select(next(one.name for one in narrator.fight.combatants if one.is_adventurer))
    narrator.window.showNormal()
    for key in ("A", "Ctrl+A"):
        narrator.dice.faces = [6, 6, 5]
        narrator.press(key, "Ctrl+Enter", "Shift+Space")
        narrator.window.resize(wide, 600)
        heights(narrator)
        scroller = narrator.card.scroller
        assert narrator.card.worksheet.rolls
        assert scroller.widget().width() == scroller.viewport().width()
        narrator.press("Esc")


def test_another_stat_block_opens_at_its_top(sample):
    bar = sample.panel("Stat block").scroller.verticalScrollBar()
    sample.select("Odile Marsh")
    bar.setValue(bar.maximum())
    assert bar.value() > 0
    sample.select("Fenn")
    assert bar.value() == 0
