"""The prep evening, from last week's saga to the first turn of each new fight."""

from PySide6.QtWidgets import QApplication

from tephra_desk.exchange.inspection import check_saga
from tephra_desk.exchange.replay import play
from tephra_desk.exchange.script import Script
from tephra_desk.gui.printing.preview import PrintPreview
from tephra_desk.gui.tephra.dialogs.importing import ImportDialog
from tephra_desk.gui.tephra.dialogs.sheet_editor import SheetEditor

VILLAIN = """Baron Voss
AP: 4 HP: 58 Wounds: 14
Priority: +8 Speed: 30 feet
Eva: +5 Def: +2
"""


def write(narrator, box, text):
    narrator.click(box.viewport())
    narrator.type(text)
    narrator.press("Esc")


def test_the_prep_evening(narrator, tmp_path):
    narrator.dice.faces = [5]
    narrator.enter("D", "24")
    narrator.press("Space", "Enter")
    paused_id, paused = narrator.session.desk.fight_id, narrator.fight

    narrator.press("F4")
    assert "0/20 HP 8/12 Wnd" in narrator.panel("Party").canvas.accessibleDescription()
    narrator.enter("Ctrl+B", "3")
    assert (narrator["Ada"].hp, narrator["Ada"].wounds) == (20, 11)

    narrator.enter("+", "Cleo")
    narrator.enter("+", "Dov")
    narrator.press("Shift+F2")
    narrator.fill_in(SheetEditor, name="Esk", hp="31", level="2")
    assert list(narrator.party) == ["Ada", "Bram", "Cleo", "Dov", "Esk"]

    narrator.press("Ctrl+2")
    narrator.type("rifleman")
    narrator.press("Ctrl+D")
    narrator.fill_in(SheetEditor, name="Sniper", accuracy="40")
    QApplication.clipboard().setText(VILLAIN)
    narrator.press("Ctrl+V")
    narrator.activate(narrator.window.findChild(ImportDialog))
    narrator.press("Enter")
    narrator.activate()
    assert narrator.window.stat_block.name.text() == "Baron Voss"

    narrator.press("Ctrl+3")
    narrator.enter("Ctrl+N", "The yard")
    narrator.enter("+", "4 thugs")
    narrator.enter("+", "2 canine")
    narrator.enter("Ctrl+N", "The vault")
    for typed in ("baron", "4 thugs", "4 thugs", "4 snipers"):
        narrator.enter("+", typed)
    narrator.press("C", "3", "Enter", "W")
    narrator.enter("Ctrl+W", "3")
    assert "so at least 4. Baron Voss has 4." in narrator.window.action.prompt._advice.text()
    write(narrator, narrator.panel("Briefing").read_aloud, "The door <b>groans.")
    write(narrator, narrator.panel("Briefing").notes, "He flees at 10 HP.")
    narrator.click_button("Roll priority early")
    narrator.press("Enter", "Ctrl+P")
    preview = narrator.window.findChild(PrintPreview)
    narrator.activate(preview)
    narrator.click_button("Save as PDF", preview)
    narrator.choose_file(tmp_path / "vault.pdf")
    assert (tmp_path / "vault.pdf").read_bytes().startswith(b"%PDF")
    preview.close()
    early = narrator["Baron Voss"].priority

    narrator.relaunch()
    assert narrator.fight.title == "The vault"
    narrator.press("PgDown", "N", "Shift+Space", "Enter")
    assert (narrator.fight.title, narrator.fight.round, len(narrator.order)) == ("The yard", 1, 11)
    assert narrator["Ada"].wounds == 11

    narrator.press("Ctrl+3", "PgDown", "N")
    assert "The door <b>groans." in narrator.card.note.text()
    narrator.press("Shift+Space", "Enter")
    assert narrator["Baron Voss"].priority == early
    assert len({each.squad for each in narrator.fight.combatants if "Thug" in each.name}) == 2
    assert "The door <b>groans." in narrator.window.notes.briefing.toPlainText()
    assert "The door <b>groans." in narrator.window.action.prompt.read_aloud.text()
    assert "arrives in round 3" in narrator.row_text("Sniper 1")
    while narrator.fight.round < 3:
        assert not narrator["Sniper 1"].in_play
        narrator.press("N")
    assert not narrator.window.action.prompt.read_aloud.isVisible()
    sniper = narrator["Sniper 4"]
    assert (sniper.in_play, sniper.hidden, sniper.cover.degree) == (True, True, "light")
    assert (sniper.sheet.accuracy, sniper.turn != "done") == (40, True)

    desk = narrator.session.desk
    assert desk.fights()[paused_id] == paused
    assert play(Script(steps=desk.script_steps()))[-1].fight == narrator.fight
    assert check_saga(desk.saga)[0] == 3
