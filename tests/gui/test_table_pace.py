"""A narrator who types ahead, or goes on without looking, gets what was meant."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from tephra_desk.gui.map.scenery import at
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.rulesets.tephra import commands as tephra
from tephra_desk.table import commands
from tephra_desk.table.board.marks import Obstacle
from tests.gui.test_card_input import said_by
from tests.gui.test_legibility import title


@pytest.fixture
def waiting(narrator):
    """The villain has been dragged out of cover, and Bram could shoot."""
    narrator.enter("Ctrl+M", "16")
    for name, cell in (("Ada", (1, 1)), ("Bram", (1, 8)), ("Villain", (8, 1))):
        narrator.session.perform(commands.Put(target=name, at=cell))
    narrator.session.perform(commands.Sketch(mark=Obstacle((7, 2), (7, 2), cover="heavy")))
    narrator.press("N", "N")
    narrator.drag_token("Villain", (8, 5))
    assert narrator.card.offers.choices
    return narrator


def is_drawn_at(narrator, name, cell):
    view = narrator.window.map.view
    return view.tokens[narrator[name].id].pos() == at(view.survey.grid.centre(cell))


def offers(narrator):
    buttons = narrator.card.offers.findChildren(KeyButton)
    return [(each.label, each.answer) for each in buttons if each.isVisible()]


def test_a_waiting_move_stays_on_the_map_until_it_is_cancelled(waiting):
    trail = waiting.window.map.view.trail
    assert is_drawn_at(waiting, "Villain", (8, 5))
    assert not trail.path().isEmpty()
    waiting.press("Esc")
    assert is_drawn_at(waiting, "Villain", (8, 1))
    assert trail.path().isEmpty()


@pytest.mark.parametrize(
    ("key", "cell"), [("A", (8, 5)), ("N", (8, 5)), ("W", (8, 5)), ("Alt+Down", (8, 6))]
)
def test_going_on_makes_the_waiting_move(waiting, key, cell):
    waiting.press(key)
    assert (waiting["Villain"].spot.cell, waiting["Bram"].ap) == (cell, 3)


def test_a_typed_line_comes_after_the_waiting_move(waiting):
    waiting.find("villain light cover")
    assert (waiting["Villain"].spot.cell, waiting["Villain"].cover.degree) == ((8, 5), "light")


def test_a_second_drag_goes_on_from_the_first(waiting):
    waiting.drag_token("Villain", (9, 5))
    waiting.press("Enter")
    assert waiting.log.count("Villain moves") == 2
    assert waiting["Villain"].spot.cell == (9, 5)


def test_a_move_with_a_die_or_a_refusal_gives_way_to_no_card(waiting):
    said = said_by(waiting)
    waiting.press("Alt+1", "A")
    assert (title(waiting), said[-1][:14]) == ("Move: Villain", "There are dice")
    waiting.press("Esc")
    waiting.session.perform(tephra.Set(target="Villain", ap=0))
    waiting.drag_token("Villain", (8, 5))
    waiting.press("N")
    assert (waiting.active, said[-1][:21]) == ("Villain", "That move is not made")
    assert is_drawn_at(waiting, "Villain", (8, 1))


def test_the_die_that_a_miss_left_unasked_is_no_damage(narrator):
    narrator.dice.faces, said = [11], said_by(narrator)
    narrator.select("Villain")
    narrator.enter("A", "3")
    narrator.type("8")
    narrator.press("Enter")
    assert (narrator["Villain"].hp, said[-1][:12]) == (10, "No more dice")
    narrator.select("Villain")
    narrator.type("8")
    narrator.press("Enter")
    assert narrator["Villain"].hp == 2


@pytest.mark.parametrize(("evade", "answers"), [(2, [14, (9,)]), (11, [4])])
def test_equals_finishes_a_roll(narrator, evade, answers):
    narrator.dice.faces = [evade]
    narrator.select("Villain")
    narrator.press("A")
    narrator.type(f"{answers[0]}=9")
    hers = [c.entry for c in narrator.card.worksheet.rolls if c.entry.question.by_player]
    assert [each.answer.faces or each.answer.total for each in hers] == answers


def test_two_numbers_run_together_are_no_total(narrator):
    narrator.select("Villain")
    narrator.enter("A", "189=")
    assert narrator.card.preview.text().startswith("189 is no likely total")
    assert narrator.card.draft.order is None


@pytest.mark.parametrize(("amount", "effect"), [("22", "wound"), ("40", "fatal")])
def test_a_location_die_says_what_it_picks(narrator, amount, effect):
    narrator.type(amount)
    (cell,) = narrator.card.worksheet.rolls
    assert cell.title.text() == f"Location of the {effect} effect · Ada"


def test_false_looks_show_in_the_turn_order_and_a_click_ends_them(narrator):
    def word():
        looks, rules = narrator.session.front.looks, narrator.session.desk.house_rules
        return {f.name: f.health for f in looks.project(narrator.fight, rules).figures}["Villain"]

    narrator.select("Villain")
    narrator.enter("D", "8")
    narrator.press("H", "6")
    assert offers(narrator) == [("The players see Villain look better", "No")]
    narrator.press("Alt+1")
    assert offers(narrator)[0][1] == "Yes"
    narrator.press("Alt+1", "Enter")
    assert (word(), "Players see: Flagging" in narrator.row_text("Villain")) == ("Flagging", True)
    narrator.press("Ctrl+E", "Enter")
    assert (narrator.fight.phase, word()) == ("over", "Flagging")
    narrator.press("B", "Enter")
    assert word() == "Fresh"
    narrator.press("Ctrl+Z")
    narrator.click_row("Villain", "looks")
    assert (word(), "Players see" in narrator.row_text("Villain")) == ("Pressed", False)


def test_somebody_who_is_armed_takes_another_weapon(narrator):
    narrator.select("Villain")
    narrator.press("A")
    menu = next(each for each in narrator.card.draft.form.fields if each.name == "Weapon")
    place = [each.label for each in menu.options if each.under].index("New: light firearm")
    narrator.press("W")
    assert QApplication.activePopupWidget().actions()[2].text().endswith("Another weapon")
    narrator.press("A", str(place + 1))
    narrator.activate()
    narrator.press("Shift+Space", "Enter")
    assert [w.kind for w in narrator["Ada"].sheet.weapons] == ["medium melee", "light firearm"]
    assert "with light firearm" in narrator.log
    narrator.press("Ctrl+Z")
    assert len(narrator["Ada"].sheet.weapons) == 1


def test_a_reflex_after_an_opening_is_the_shot_that_was_announced(narrator):
    narrator.select("Villain")
    narrator.press("C", "4", "Enter", "C", "1", "Enter")
    assert "open to a reflexive shot from Bram" in narrator.log
    narrator.press("R")
    assert title(narrator) == "Bram attacks Villain"
    narrator.press("Esc", "R")
    assert title(narrator) == "Bram attacks Villain"
    narrator.press("Esc")
    narrator.select("Ada")
    narrator.press("R")
    assert title(narrator) == "Ada attacks Villain"


def test_a_volleys_offers_say_which_blow_each_answers(narrator):
    sheet = replace(narrator["Ada"].sheet, specialties=("Protector",))
    narrator.session.perform(tephra.Edit(target="Ada", sheet=sheet))
    narrator.press("N", "N", "N")
    narrator.select("Bram")
    narrator.dice.faces = [11, 2] * 20
    narrator.press("Ctrl+A")
    while narrator.card.worksheet.next_waiting():
        narrator.type("2")
        if narrator.card.worksheet.next_waiting():
            narrator.press("Enter")
    blows = [label.split(" · ")[-1] for label, _ in offers(narrator) if "Protector" in label]
    assert blows == [f"Thug {n} → Bram" for n in (1, 2, 3)]


def test_a_token_dragged_behind_drawn_cover_hides_for_nothing(narrator):
    narrator.enter("Ctrl+M", "16")
    narrator.session.perform(commands.Put(target="Ada", at=(1, 1)))
    narrator.session.perform(commands.Sketch(mark=Obstacle((4, 1), (4, 1), cover="medium")))
    narrator.drag_token("Ada", (3, 1))
    left = narrator["Ada"].ap
    narrator.enter("T", "H")
    assert (narrator["Ada"].cover.hiding, narrator["Ada"].ap) == (True, left)
