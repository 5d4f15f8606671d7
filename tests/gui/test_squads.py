"""Which member of a squad acts, and whom a reflex answers."""

import pytest

from tephra_desk.gui.preferences import TEXT_SIZE
from tephra_desk.rulesets.tephra import commands
from tephra_desk.rulesets.tephra.sheet import Sheet
from tests.gui.narrator import settle


@pytest.fixture
def thugs(narrator):
    narrator.select("Thug 2")
    narrator.press("J")
    return narrator


def test_the_member_who_moved_goes_on_to_attack(thugs):
    thugs.press("M", "Enter")
    thugs.select("Bram")
    thugs.press("A", "Shift+Space", "Enter")
    assert [thugs[f"Thug {number}"].ap for number in (1, 2, 3)] == [3, 0, 3]
    assert thugs.session.actor().name == "Thug 1"


def test_a_selected_member_still_acts_once_the_target_is_selected(thugs):
    thugs.select("Thug 3")
    thugs.select("Ada")
    thugs.press("A")
    assert (thugs.card.draft.form.payer.name, thugs.session.selected.name) == ("Thug 3", "Ada")


def test_a_reflex_answers_the_member_who_acted(thugs):
    thugs.select("Thug 3")
    thugs.press("M", "Enter")
    thugs.select("Bram")
    thugs.press("R")
    assert (thugs.card.draft.form.payer.name, thugs.session.selected.name) == ("Bram", "Thug 3")


def test_a_stray_key_does_not_throw_typed_dice_away(narrator):
    narrator.press("A")
    narrator.select("Villain")
    narrator.type("9")
    draft = narrator.card.draft
    narrator.press("U")
    assert narrator.card.draft is draft
    assert "dice on the card" in narrator.window.status.message.text()


def test_a_late_player_is_asked_for_priority(narrator):
    narrator.press("Ctrl+E", "Enter")
    narrator.select("Bram")
    narrator.press("O", "N", "Shift+Space", "Enter")
    narrator.select("Bram")
    narrator.press("O")
    narrator.type("40")
    narrator.press("Enter")
    assert (narrator["Bram"].priority, narrator.order[0]) == (40, "Bram")


def test_a_blast_on_a_squad_takes_a_line_for_each(narrator):
    narrator.press("+")
    narrator.type("6 spies")
    narrator.press("Enter")
    narrator.type("9")
    narrator.press("B", "4")
    assert len(narrator.card.worksheet.rolls) == 6
    assert narrator.card.worksheet.height() < 200


@pytest.mark.parametrize("size", TEXT_SIZE.options)
def test_names_stay_readable_in_a_crowd(narrator, size):
    narrator.session.preferences[TEXT_SIZE] = size
    narrator.press("+")
    narrator.type("9 riflemen")
    narrator.press("Enter")
    settle()
    spots = (spot for drawing in narrator.window.turn_order.rows.drawings for spot in drawing.spots)
    assert [spot.lines for spot in spots if spot.lines and spot.lines[0] in narrator.order] == []


def test_the_member_who_acts_next_is_scrolled_into_view(narrator):
    narrator.session.perform(commands.Add(sheet=Sheet("Rat", role="adversary"), count=40))
    narrator.select("Rat 1")
    narrator.session.perform(commands.Group(target=("Rat 1", "Rat 40"), name="Pack"))
    narrator.session.perform(commands.GiveTurn(target="Rat 1"))
    narrator.select("Ada")
    narrator.session.perform(commands.Spend(who="Rat 1", ap=3))
    view = narrator.window.turn_order
    (acting,) = (place for place, row in enumerate(view.rows.rows) if row.acting)
    assert narrator.session.actor().name == "Rat 40"
    assert view.viewport().rect().contains(view.visualRect(view.rows.index(acting)).center())
