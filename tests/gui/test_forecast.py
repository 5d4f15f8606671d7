import pytest
from PySide6.QtWidgets import QLabel

from tephra_desk.forecast.summary import VERDICTS
from tephra_desk.gui import preferences
from tephra_desk.gui.tephra.errands import forecast
from tephra_desk.gui.tephra.forecast import forecaster, window

PATIENCE = 120_000


@pytest.fixture(autouse=True)
def few_fights(monkeypatch):
    monkeypatch.setattr(forecaster, "FIGHTS_FOR_A_VERDICT", 4)
    monkeypatch.setattr(window, "FIGHTS", 20)
    monkeypatch.setattr(window, "FIGHTS_FOR_A_PROPOSAL", 6)


def test_the_card_shows_the_odds_before_the_roll_and_follows_its_switches(narrator):
    narrator.press("A")
    narrator.select("Villain")
    plain = narrator.card.note.text()
    assert plain.startswith("Before the roll: hits 6")
    narrator.type("9")
    assert narrator.card.note.text() == plain
    narrator.click_part("neck")
    assert "sticks" in narrator.card.note.text()


def test_each_sample_encounter_shows_its_verdict(launch, qtbot):
    narrator = launch()
    narrator.click_button("Try the sample saga")
    narrator.session.preferences[preferences.VERDICTS] = "always"
    narrator.press("Ctrl+3")
    rows = narrator.panel("Encounters").table.rows
    qtbot.waitUntil(lambda: all(cells[1] in VERDICTS for cells in rows.cells), timeout=PATIENCE)
    assert len(rows.cells) > 1


def test_a_handful_of_fights_gives_figures_but_no_verdict(narrator, qtbot, monkeypatch):
    monkeypatch.setattr(window, "FIGHTS", 4)
    narrator.press("F12")
    shown = forecast(narrator.window)
    qtbot.waitUntil(lambda: not shown.errand.is_running, timeout=PATIENCE)
    assert (shown.verdict.text(), shown.meaning.text()[:7]) == ("Forecast", "Too few")
    assert shown.headline.text().startswith("The party wins")


def test_a_forecast_leaves_the_saga_alone_and_a_proposal_is_one_step(narrator, qtbot):
    narrator.press("Ctrl+3")
    narrator.enter("+", "6 thugs")
    before, saved = narrator.fight, narrator.session.desk.saga.path.read_bytes()
    narrator.press("F12")
    shown = forecast(narrator.window)
    qtbot.waitUntil(lambda: not shown.errand.is_running, timeout=PATIENCE)
    assert (shown.verdict.text(), shown.forecast.fights) == ("Deadly", 20)
    assert "Round 1" in shown.sample.toPlainText()
    assert "The foes attack" in shown.matrix.accessibleDescription()
    narrator.click_button("Easier", shown)
    qtbot.waitUntil(lambda: not shown.errand.is_running, timeout=PATIENCE)
    assert narrator.session.desk.saga.path.read_bytes() == saved
    narrator.click_button("Apply", shown)
    assert len(narrator.fight.combatants) < 6
    narrator.click_button("Stop", shown)
    assert not shown.errand.is_running
    narrator.click_button("Close", shown)
    narrator.activate()
    narrator.press("Ctrl+Z")
    assert narrator.fight == before


def test_balancing_says_that_a_party_of_names_needs_weapons_and_numbers(begin, qtbot):
    narrator = begin([{"name": "Ada"}, {"name": "Bram"}])
    narrator.press("Ctrl+3")
    narrator.enter("+", "2 thugs")
    narrator.press("F12")
    shown = forecast(narrator.window)
    narrator.click_button("Easier", shown)
    qtbot.waitUntil(lambda: not shown.errand.is_running, timeout=PATIENCE)
    said = " ".join(each.text() for each in shown.findChildren(QLabel) if each.isVisible())
    assert "Give Ada and Bram weapons and numbers first" in said
