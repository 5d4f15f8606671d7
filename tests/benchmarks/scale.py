"""An action among 200 combatants beside one among 20, and after a log ten times as long."""

from pathlib import Path
from statistics import median

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tephra_desk.exchange.replay import play
from tephra_desk.exchange.script import Script
from tephra_desk.gui.app import application, open_window
from tephra_desk.gui.preferences import Preferences
from tephra_desk.gui.session import Session
from tests.benchmarks.key_press import FIGHTER, milliseconds
from tests.benchmarks.report import report

RUNS = 60
LOGS = (500, 5000)  # Steps.


def end_turn(folder, combatants, steps):
    app, saga = application(), Path(folder, f"{combatants}-{steps}.tephra")
    foes = FIGHTER | {"name": "Thug", "role": "adversary", "count": combatants - 1, "squad": ""}
    past = [{"do": "start"}] + [{"do": "end-turn"}] * steps
    play(Script(combatants=[FIGHTER | {"name": "Ada"}, foes], steps=past), keep_as=saga)
    window = open_window(Session(Preferences(Path(folder, "settings.ini"))), saga)
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)

    def press():
        QTest.keyClick(app.focusWidget() or window, Qt.Key.Key_N)
        app.processEvents()
        app.processEvents()

    taken = median(milliseconds(press) for _ in range(RUNS))
    window.close()
    return taken


def measure(folder):
    end_turn(folder, 20, 0)  # The first window warms the caches, and would flatter the rest.
    usual = end_turn(folder, 20, LOGS[0])
    report("End turn among 200, beside 20", end_turn(folder, 200, LOGS[0]), usual, "ms", 10)
    # Within what two runs of the same thing differ by.
    report("End turn after ten times the log", end_turn(folder, 20, LOGS[1]), usual, "ms", 1.15)
