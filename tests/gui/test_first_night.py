"""What a narrator who has read no manual runs into."""

import pytest
from PySide6.QtWidgets import QApplication

from tephra_desk.gui.preferences import Preferences, Projection
from tephra_desk.gui.tephra.dialogs.importing import ImportDialog
from tephra_desk.gui.widgets.button import KeyButton


def offers(narrator):
    buttons = narrator.window.action.prompt.findChildren(KeyButton)
    return [(b.label, b.key) for b in buttons if b.isVisible() and b.label.startswith("Give")]


def test_armor_is_given_on_the_attack_card_in_one_step(narrator):
    narrator.select("Bram")
    narrator.press("A", "A", "3")
    for die in ("11", "2", "9", "3"):
        narrator.type(die)
        narrator.press("Enter")
    assert (narrator["Bram"].sheet.armor, narrator["Bram"].hp) == ("light", 20 - (12 - 2))
    narrator.press("Ctrl+Z")
    assert (narrator["Bram"].sheet.armor, narrator["Bram"].hp) == ("none", 20)


def test_soak_without_armor_says_so_and_offers_some(narrator):
    narrator.select("Bram")
    narrator.press("9", "K")
    assert "no armor" in [getattr(e, "note", "") for e in narrator.card.draft.interview.entries]
    narrator.press("A", "3", "4", "Enter")
    assert (narrator["Bram"].sheet.armor, narrator["Bram"].hp) == ("light", 13)


def test_chosen_armor_does_not_pass_to_the_next_target(narrator):
    narrator.select("Bram")
    narrator.press("9", "K", "A", "3")
    narrator.select("Villain")
    narrator.press("Enter")
    assert narrator["Villain"].hp == 1
    assert {narrator[name].sheet.armor for name in ("Bram", "Villain")} == {"none"}


@pytest.mark.parametrize("selected", ["Ada", "Bram", "Villain"])
def test_whoever_is_put_first_is_offered_the_turn(narrator, selected):
    assert not offers(narrator)
    narrator.drag("Bram", above="Ada")
    narrator.select(selected)
    key = "J" * (selected != "Villain")
    assert (narrator.active, offers(narrator)) == (
        "Ada",
        [("Give the turn to Bram, now first", key)],
    )
    narrator.press(key) if key else narrator.click_button("Give the turn")
    assert (narrator.active, offers(narrator)) == ("Bram", [])
    narrator.press("N")
    assert narrator.active == "Ada"


def test_the_turn_is_not_offered_once_something_is_done(narrator):
    narrator.press("P", "Enter")
    narrator.drag("Bram", above="Ada")
    assert (narrator.order[0], offers(narrator)) == ("Bram", [])


def test_other_steps_wait_for_a_begun_card_which_says_so(narrator):
    narrator.select("Villain")
    narrator.press("C", "4")
    before = narrator.fight
    for key in ("W", "Del", "J", "Ctrl+Up", "[", "Ctrl+W", "3"):
        narrator.press(key)
        assert narrator.fight is before
        assert narrator.card.objection.isVisible()
    narrator.press("Enter", "W")
    assert (narrator["Villain"].cover.degree, narrator["Villain"].hidden) == ("medium", True)


def test_esc_from_a_note_brings_back_the_log_and_keeps_the_card(narrator):
    narrator.press("C", "4", "Ctrl+J")
    narrator.type("Vex lies")
    assert narrator.window.log.visibleRegion().isEmpty()
    narrator.press("Esc")
    assert not narrator.window.log.visibleRegion().isEmpty()
    narrator.press("Enter")
    assert narrator["Ada"].cover.degree == "medium"


def test_the_status_bar_stands_in_for_a_log_out_of_sight(narrator):
    narrator.press("N")
    assert narrator.window.status.message.text() == ""
    narrator.window.docks["Notes"].bring_forward()
    narrator.press("Shift+V", "N")
    assert narrator.window.status.message.text() == "Bram ends the turn."


@pytest.mark.parametrize("text", ["Gunner\nHP: 18 AP: 3", "Gunner HP: 18 AP: 3", "Thug 2\n"])
def test_a_short_stat_block_is_imported_and_a_name_is_sought(narrator, text):
    narrator.press("Ctrl+2")
    QApplication.clipboard().setText(text)
    narrator.press("Ctrl+V")
    imported = narrator.window.findChild(ImportDialog) is not None
    assert (imported, not narrator.window.library.search.text()) == ("HP" in text,) * 2


def test_the_player_screen_comes_back_as_it_was_left(narrator):
    narrator.press("F8")
    assert Preferences().projection() == Projection("", covered=False)  # Before any quitting.
    narrator.activate()
    narrator.press("F9")
    narrator.relaunch()
    screen = narrator.window.players.screen
    assert (screen.isVisible(), screen.is_blank) == (True, True)
    narrator.activate()
    narrator.press("F8")
    narrator.relaunch()
    assert not narrator.window.players.screen.isVisible()


def test_the_player_screen_stays_shut_without_its_display(narrator):
    narrator.session.preferences.keep_projection(Projection("Television", covered=False))
    narrator.relaunch()
    assert not narrator.window.players.screen.isVisible()


def test_the_offer_of_the_turn_reads_only_the_end_of_the_script(narrator, monkeypatch):
    desk = narrator.session.desk
    assert list(desk.latest_steps()) == desk.script_steps()[::-1]
    monkeypatch.setattr(type(desk), "script_steps", None)
    narrator.drag("Bram", above="Ada")
    assert [label for label, _ in offers(narrator)] == ["Give the turn to Bram, now first"]
