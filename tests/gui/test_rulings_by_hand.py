"""What the narrator does by hand, or against the book, has its whole effect."""

import pytest

from tephra_desk.exchange.tephra.one_line.matching import LineError
from tephra_desk.gui.tephra.typed_line import understand
from tephra_desk.rulesets.tephra.health import HEALTH, apparent_health


def test_an_overruled_deflection_is_paid_for_and_counts_as_a_shield(narrator):
    narrator.find("ada > bram d5 evade d4 deflect")
    narrator.press("Ctrl+Enter", "Enter")
    assert "deflects with a shield" in narrator.log
    assert "7 against 8" in narrator.log
    assert narrator["Bram"].ap == 2


def test_a_limb_severed_by_hand_bleeds_out(narrator):
    narrator.find("bram severed arm")
    assert narrator.statuses("Bram") == {"severed-arm": None, "dying": 3}


def test_a_shot_at_a_part_that_the_body_lacks_says_so(narrator):
    with pytest.raises(LineError, match="Bram has no wings"):
        understand(narrator.session, "ada > bram left wing")


def test_an_old_loss_need_not_bleed(narrator):
    narrator.select("Bram")
    narrator.press("S")
    narrator.type("severed arm")
    narrator.press("Alt+1", "Enter")
    assert narrator.statuses("Bram") == {"severed-arm": None}


def test_a_key_saves_the_gutted_at_a_breather(narrator):
    narrator.find("bram gutted")
    narrator.press("B", "F", "Enter")
    assert narrator["Bram"].dead
    narrator.press("Ctrl+Z", "B", "F", "Alt+1", "Enter")
    assert not narrator["Bram"].dead
    assert narrator.statuses("Bram") == {}


def test_a_correction_shows_to_the_players_and_other_healing_does_not(narrator):
    def word():
        return HEALTH[apparent_health(narrator["Villain"])]

    narrator.find("villain -2")
    narrator.find("villain +2")
    assert word() == "Fresh"
    narrator.find("villain -6")
    narrator.find("villain +3")
    assert (narrator["Villain"].hp, word()) == (7, "Flagging")
    narrator.press("Ctrl+Z")
    narrator.select("Villain")
    narrator.press("H", "3", "Alt+1", "Enter")
    assert (narrator["Villain"].hp, word()) == (7, "Pressed")
