"""What the cards and rows say, and that it is not cut short."""

import pytest

from tephra_desk.gui import theme
from tephra_desk.gui.dialogs.manual import Manual
from tephra_desk.gui.preferences import TEXT_SIZE
from tephra_desk.gui.tephra.panels.reflex_strip import ReflexStrip
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.table import commands
from tests.gui.narrator import settle


def labels(widget):
    return [each.label for each in widget.findChildren(KeyButton) if each.isVisible()]


def cut_short(widget):
    shown = (each for each in widget.findChildren(KeyButton) if each.isVisible())
    return [each.label for each in shown if each.width() < each.sizeHint().width()]


def title(narrator):
    return " ".join(getattr(part, "label", part) for part in narrator.card.draft.form.heading)


@pytest.fixture
def sample(launch):
    narrator = launch()
    narrator.click_button("Try the sample saga")
    return narrator


@pytest.mark.parametrize("game", ["Try the sample saga", "Try the Age of Alchemy"])
def test_the_manual_opens_and_can_be_searched(launch, game):
    narrator = launch()
    narrator.click_button(game)
    narrator.press("Shift+F1")
    manual = narrator.window.findChild(Manual)
    assert manual.page.toPlainText().startswith("Play")
    narrator.activate(manual)
    narrator.type("backup")
    assert manual.page.textCursor().selectedText().lower() == "backup"


def test_a_refusal_is_legible_and_says_what_cancels_cover(sample):
    sample.press("N", "Shift+Space", "Enter")
    sample.session.perform(commands.GiveTurn(target="Ilsa Thorne"))
    assert not any("Head Popper" in each for each in labels(sample.window.findChild(ReflexStrip)))
    sample.find("ilsa > varga 21 head pen")
    assert {"Override", "Poor cover, by the map: cancelled by Seeker"} <= {*labels(sample.card)}
    assert cut_short(sample.card) == []


def test_eighteen_fit_beside_a_map_and_devices_say_what_they_do(sample):
    sample.press("Ctrl+3", "PgDown", "N", "Shift+Space", "Enter")
    sample.session.perform(commands.GiveTurn(target="Pell Sprocket"))
    sample.press("Ctrl+X")
    assert "aims" in title(sample)
    assert "damage, less soak" in sample.card.note.text()
    sample.press("Esc", "Ctrl+Shift+A")
    note = sample.card.note.text()
    sample.press("Enter")
    assert note.startswith(f"Kettle arrives with {sample['Kettle'].wounds} wounds.")
    assert "0/0" not in sample.row_text("Kettle")
    more = commands.Add(sheet=sample["Cutpurse 1"].sheet, count=18 - len(sample.order))
    sample.session.perform(more)
    settle()
    assert (len(sample.order), sample.window.turn_order.verticalScrollBar().maximum()) == (18, 0)


def test_a_held_up_card_says_what_it_wants(narrator):
    narrator.session.perform(commands.Add(sheet=narrator["Bram"].sheet))
    assert title(narrator).startswith("Roll priority for Bram")


def test_a_volley_offers_deflection(narrator):
    narrator.press("N", "N", "N", "Shift+A", "Ctrl+A")
    assert labels(narrator.card.offers)[0].startswith("Ada deflects Thug")


def test_larger_text_reaches_what_was_out_of_sight(narrator):
    narrator.press("Ctrl+2", "F5", "3", "Esc")
    narrator.session.preferences[TEXT_SIZE] = "17"
    narrator.press("D", "3")
    assert narrator.card.preview.font().pixelSize() == theme.font("plain").pixelSize() == 17
    narrator.press("Esc", "Ctrl+2")
    assert cut_short(narrator.panel("Library")) == []
