from PySide6.QtWidgets import QApplication

from tephra_desk.gui import actions
from tephra_desk.gui.tephra.dialogs.sheet_editor import SheetEditor
from tephra_desk.rulesets.tephra.sheet import Sheet, Weapon


def open_editor(narrator, key):
    narrator.press(key)
    editor = narrator.window.findChild(SheetEditor)
    narrator.activate(editor)
    return editor


def test_pips_are_clicked_in_or_out_of_turn(narrator):
    narrator.click_row("Villain", "pip", 1)
    assert narrator["Villain"].ap == 1
    narrator.click_row("Villain", "pip", 2)
    assert (narrator["Villain"].ap, narrator.active) == (3, "Ada")


def test_the_turn_order_is_a_sound_model(narrator, qtmodeltester):
    qtmodeltester.check(narrator.window.turn_order.rows)
    narrator.press("N", "Del", "Ctrl+Z")
    assert narrator.window.turn_order.rows.rowCount() == 7


def test_a_countdown_shows_and_is_bandaged_from_the_panel(narrator):
    narrator.dice.faces = [7, 7]
    narrator.select("Villain")
    narrator.type("30")
    narrator.press("Enter")
    assert "Dies in 3 turns" in narrator.row_text("Villain")
    assert "0/10" in narrator.row_text("Villain")
    narrator.click_spot(narrator.panel("Cover and status").statuses, "Bandage")
    narrator.press("Enter")
    assert (narrator.statuses("Villain"), narrator["Ada"].ap) == ({"severed-arm": None}, 0)
    narrator.click_spot(narrator.panel("Cover and status").statuses, "Remove it")
    assert "0/12" in narrator.row_text("Villain")


def test_clicking_locations_covers_them_and_raises_the_degree(narrator):
    for part in ("torso", "groin", "left leg"):
        narrator.click_part(part)
    assert narrator["Ada"].cover.degree == "poor"
    narrator.click_part("right leg")
    assert (narrator["Ada"].cover.degree, len(narrator["Ada"].cover.parts)) == ("light", 4)
    narrator.click(narrator.panel("Cover and status").degrees["none"])
    assert narrator["Ada"].cover.parts == ()


def test_cover_is_set_from_the_keyboard(narrator):
    narrator.press("C", "3", "L", "5", "Enter")
    assert (narrator["Ada"].cover.degree, narrator["Ada"].cover.parts) == ("light", ("torso",))


def test_the_stat_block_explains_its_live_numbers(narrator):
    narrator.press("S")
    narrator.type("prone")
    narrator.press("Enter")
    tips = [list(spot.lines) for spot in narrator.window.stat_block.canvas.drawing.spots]
    assert ["Evade −2", "−1 light armor", "−1 prone"] in tips
    assert ["Speed 5", "25 on the stat block", "−5 light armor", "at most 5: prone"] in tips


def test_a_name_is_all_that_the_editor_needs(narrator):
    editor = open_editor(narrator, "Shift+F2")
    narrator.press("Enter")
    assert editor.problem.text() == "Give it a name."
    narrator.type("Cy")
    narrator.press("Enter")
    narrator.activate()
    assert narrator["Cy"].sheet == Sheet("Cy", role="adversary")
    assert narrator["Cy"].priority is not None


def test_the_editor_keeps_what_was_typed_when_it_finds_a_mistake(narrator):
    narrator.select("Thug 2")
    editor = open_editor(narrator, "F2")
    narrator.click(editor.numbers["hp"])
    narrator.type("31")
    narrator.click_button("Add a weapon", editor)
    narrator.click(editor.texts["skills"])
    narrator.type("brawl")
    narrator.press("Enter")
    assert "'brawl' needs a name and a number" in editor.problem.text()
    narrator.type(" +2")
    narrator.click(editor.save_all)
    sheet = narrator["Thug 3"].sheet
    assert (narrator["Thug 3"].hp, sheet.skills) == (31, {"brawl": 2})
    assert sheet.weapons == (Weapon("light melee"), Weapon("medium melee"))


def test_saving_an_untouched_stat_block_changes_nothing(launch):
    narrator = launch()
    narrator.press("Enter")
    before = narrator.fight
    for each in before.combatants:
        narrator.activate()
        narrator.select(each.name)
        open_editor(narrator, "F2")
        narrator.press("Enter")
    assert narrator.fight == before


def test_the_reference_follows_the_location_and_the_body(narrator):
    narrator.find("groin")
    text = narrator.panel("Called shots").toPlainText()
    assert (narrator.session.location, "9 · Right hand" in text) == ("groin", True)
    narrator.type("+horse")
    narrator.press("Enter")
    assert "7, 9 · Right foreleg" in narrator.panel("Called shots").toPlainText()


def test_a_rule_is_looked_up_by_name(narrator):
    narrator.find("drown")
    assert "A brute roll each turn" in narrator.window.rules.toPlainText()


def test_the_log_is_copied_with_its_dice(narrator):
    narrator.press("K")
    narrator.type("7")
    narrator.press("Enter", "Ctrl+Shift+C")
    assert QApplication.clipboard().text().endswith("tier 1; barely.\n    Ada, brute 7: die 7")


def test_names_stay_text(narrator):
    name = "<h1>A&B</h1>"
    narrator.type(f"+{name}")
    narrator.press("Enter")
    assert f"Narrator adds {name}." in narrator.log
    assert narrator.window.stat_block.name.text() == name
    assert "&lt;h1&gt;A&amp;B" in narrator.window.top_bar.buttons[actions.UNDO].toolTip()
