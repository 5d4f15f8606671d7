"""What is typed or chosen on a card is taken as it was meant, or else it is said why not."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QRectF

from tephra_desk.core.showing import Figure
from tephra_desk.gui.alchemy.summing_up import ways_to_attack
from tephra_desk.gui.players import roll_call
from tephra_desk.rulesets.alchemy import describe
from tephra_desk.rulesets.alchemy.fighting import effects
from tephra_desk.rulesets.tephra import commands as tephra
from tephra_desk.rulesets.tephra.sheet import Sheet, Weapon
from tephra_desk.table import commands
from tests.gui.test_legibility import labels, title


@pytest.fixture
def skydock(launch):
    narrator = launch()
    narrator.click_button("Try the Age of Alchemy")
    return narrator


def said_by(narrator):
    said = []
    narrator.session.said.connect(said.append)
    return said


def test_initiative_takes_faces_or_a_total_but_no_impossible_one(skydock):
    skydock.press("N")
    for typed in ("445", "14=", "30", "90"):
        skydock.type(typed)
        skydock.press("Enter")
    answers = [cell.entry.answer for cell in skydock.card.worksheet.rolls[:4]]
    assert [each.faces or each.total for each in answers] == [(4, 4, 5), 14, 30, None]
    assert skydock.card.preview.text() == "3d6 cannot make 90."
    skydock.type("9")
    skydock.press("Enter")
    assert skydock["Tick"].priority == 9


def test_a_stunt_that_is_too_dear_drops_no_other(skydock):
    skydock.press("N", "Shift+Space", "Enter")
    skydock.session.perform(commands.GiveTurn(target="Brunna Keld"))
    skydock.select("Dock Tough 1")
    skydock.press("A", "Ctrl+Enter", "5", "5", "6")
    said, stunts = said_by(skydock), skydock.panel("Stunts")
    keys = {choice.question.purpose: key for key, choice in skydock.card.purchases.on_sale}
    skydock.press(keys["Lightning Attack"], *[keys["Skirmish"]] * 2, keys["Lethal Blow"])
    skydock.press(keys["Mighty Blow"])
    bought = [label for label in labels(stunts) if label.startswith("✓")]
    assert bought == ["✓ Lightning Attack · 3 SP", "✓ Skirmish · 1+ SP: 2 spent"]
    assert [line.partition(" is too dear, with 1 point left")[0] for line in said] == [
        "Lethal Blow · 5 SP",
        "Mighty Blow · 2 SP",
    ]
    assert len(labels(stunts)) == len(keys)


def test_another_weapon_is_given_with_an_attack_in_either_game(skydock):
    skydock.press("N", "Shift+Space", "Enter")
    skydock.session.perform(commands.GiveTurn(target="Brunna Keld"))
    had = skydock["Brunna Keld"].sheet.weapons
    skydock.select("Dock Tough 1")
    skydock.press("A", "W", "A", "1", "1")
    skydock.activate()
    skydock.press("Ctrl+Enter", "1", "2", "3", "Shift+Space", "Enter")
    *old, new = skydock["Brunna Keld"].sheet.weapons
    assert tuple(old) == had
    assert f"gives Brunna Keld a weapon: {new.name}" in skydock.log


def test_players_see_which_action_is_spent(skydock):
    skydock.press("N", "Shift+Space", "Enter")
    skydock.session.perform(commands.GiveTurn(target="Brunna Keld"))
    skydock.select("Dock Tough 1")
    skydock.press("A", "Ctrl+Enter", "1", "2", "3", "Shift+Space", "Enter")
    showing = skydock.session.front.looks.project(skydock.fight, skydock.session.desk.house_rules)
    pips = {each.name: each.pips for each in showing.figures}
    assert (pips["Brunna Keld"], pips["Dock Tough 1"]) == ("□●", "")


def test_players_details_wrap_while_there_is_room(narrator):
    hurt = Figure(name="Doc", side="ally", health="")
    line = roll_call.Line("Doc", "0/20 HP · 0/10 wounds · Severed left arm · Prone", hurt)
    placed = roll_call.laid_out([line] * 8, QRectF(0, 0, 300, 430), 8)
    assert all(len(told) > 1 and " · ".join(told) == line.detail for _, told, _, _ in placed)
    assert placed[-1][2].bottom() <= 430


def test_a_ship_tells_all_of_its_guns_and_lies_still_when_disabled(skydock):
    skydock.press("+")
    skydock.type("The Gallivant")
    skydock.press("Enter")
    one = skydock["The Gallivant"]
    fitted = replace(one.sheet.ship, guns={"Ram": 1}, specialists=("Weapons Specialist",))
    (ram,) = ways_to_attack(replace(one, sheet=replace(one.sheet, ship=fitted)))
    assert ram.figures.endswith("d6 +4 penetrating")
    disabled = replace(one, effects=(effects.condition("Disabled"),))
    assert describe.figures(disabled)["Speed"].value == 0 < describe.figures(one)["Speed"].value


def test_a_number_typed_on_the_bandaging_card_is_its_points(narrator):
    narrator.session.perform(tephra.Status(target="Bram", name="bleeding", amount=20))
    narrator.select("Bram")
    narrator.press("F", "2", "Enter")
    assert narrator["Ada"].ap == 1


def test_a_stray_digit_finds_its_box_or_is_answered(narrator):
    narrator.session.perform(tephra.Status(target="Bram", name="bleeding", amount=4))
    narrator.select("Bram")
    narrator.press("Z", "1", "2", "Enter")
    assert narrator["Bram"].effects[0].amount == 12
    said = said_by(narrator)
    narrator.press("C", "9")
    assert said == ["The 9 was not taken: the cursor is in no box."]


def test_a_die_typed_before_the_target_is_no_distance(narrator):
    narrator.session.perform(tephra.Add(sheet=Sheet("Mara", weapons=(Weapon("medium firearm"),))))
    narrator.press("Shift+Space", "Enter")
    narrator.session.perform(commands.GiveTurn(target="Mara"))
    said = said_by(narrator)
    narrator.press("A")
    assert title(narrator) == "Mara attacks whom?"
    narrator.type("11")
    assert said[-1] == "The 11 was not taken: first choose who."
    narrator.select("Villain")
    narrator.press("Shift+Space")
    assert narrator.card.draft.order.distance is None


def test_a_reflex_aims_at_the_opening_and_never_at_an_ally(narrator):
    narrator.select("Bram")
    narrator.press("R")
    assert title(narrator) == "Bram attacks whom?"
    narrator.press("Esc")
    narrator.find("villain light cover")
    narrator.find("villain no cover")
    narrator.select("Bram")
    narrator.press("R")
    assert title(narrator) == "Bram attacks Villain"


def test_a_name_alone_is_given_a_weapon_with_the_attack(narrator):
    narrator.session.perform(tephra.Add(sheet=Sheet("Mara")))
    narrator.press("Shift+Space", "Enter")
    narrator.session.perform(commands.GiveTurn(target="Mara"))
    narrator.select("Villain")
    narrator.press("A")
    menu = next(each for each in narrator.card.draft.form.fields if each.name == "Weapon")
    place = [each.label for each in menu.options].index("New: medium firearm")
    narrator.press("W", str(place + 1))
    narrator.activate()
    assert narrator.card.note.text().startswith("Before the roll")
    narrator.press("Shift+Space", "Enter")
    assert [each.kind for each in narrator["Mara"].sheet.weapons] == ["medium firearm"]
    assert narrator.party["Mara"].sheet.weapons == narrator["Mara"].sheet.weapons
    narrator.press("Ctrl+Z")
    assert (narrator["Mara"].sheet.weapons, narrator["Mara"].ap) == ((), 3)


@pytest.mark.parametrize("surplus", ["13=", "12+5"])
def test_a_surplus_number_is_dropped_whole(narrator, surplus):
    narrator.select("Villain")
    narrator.press("A", "Shift+Space")
    thrown, said = [cell.entry for cell in narrator.card.worksheet.rolls], said_by(narrator)
    narrator.type(surplus)
    assert said[-1].startswith(f"The {surplus.rstrip('=')} was not taken")
    narrator.type("4=")
    assert [cell.entry for cell in narrator.card.worksheet.rolls] == thrown
    narrator.type("=")
    assert narrator.card.worksheet.focused() is narrator.card.worksheet.rolls[0]
