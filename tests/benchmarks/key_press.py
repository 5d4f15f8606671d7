"""From a key press to saved and repainted, with 20 combatants."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path
from statistics import median

import msgspec
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tephra_desk.exchange.replay import play
from tephra_desk.exchange.script import Script
from tephra_desk.gui.app import application, open_window
from tephra_desk.gui.preferences import Preferences
from tephra_desk.gui.session import Session
from tests.benchmarks.report import report

RUNS = 100
FIGHTER = {"hp": 900, "armor": "light", "weapons": ["medium melee", "light firearm"]}


def milliseconds(deed):
    started = time.perf_counter()
    deed()
    return (time.perf_counter() - started) * 1000


def measure(folder):
    app, saga = application(), Path(folder, "crowd.tephra")
    party = [FIGHTER | {"name": name} for name in ("Ada", "Bram", "Cleo", "Dov", "Esk")]
    foes = [FIGHTER | {"name": name, "role": "adversary", "count": 5} for name in ("Thug", "Hound")]
    foes.append(FIGHTER | {"name": "Rifleman", "role": "adversary", "count": 5, "squad": ""})
    play(Script(combatants=party + foes, steps=[{"do": "start"}]), keep_as=saga)
    session = Session(Preferences(Path(folder, "settings.ini")))
    window = open_window(session, saga)
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)

    def press(key):
        QTest.keyClick(app.focusWidget() or window, key)
        app.processEvents()
        app.processEvents()

    with closing(sqlite3.connect(Path(folder, "bare.db"), isolation_level=None)) as bare:
        bare.executescript("PRAGMA synchronous=FULL; CREATE TABLE t(x); INSERT INTO t VALUES('')")
        body = msgspec.json.encode(session.fight).decode()

        def floor():
            bare.execute("UPDATE t SET x = ?", (f"{time.time()}{body}",))
            window.repaint()

        turns, blows, floors = [], [], []
        for _ in range(RUNS):
            turns.append(milliseconds(lambda: press(Qt.Key.Key_N)))
            press(Qt.Key.Key_3)
            blows.append(milliseconds(lambda: press(Qt.Key.Key_Return)))
            floors.append(milliseconds(floor))
    assert session.fight.round > 1
    assert sum(900 - each.hp for each in session.fight.combatants) == 3 * RUNS
    window.close()
    session.desk.close()
    report("End turn, saved and repainted", median(turns), median(floors), "ms", 2)
    report("Damage applied, saved and repainted", median(blows), median(floors), "ms", 2)
