"""20,000 random inputs in the sample sagas: no error, no Qt warning, and flat memory."""

import gc
import os
import sys
from pathlib import Path
from random import Random

from PySide6.QtCore import qInstallMessageHandler

from tephra_desk import paths
from tephra_desk.exchange.inspection import check_saga
from tephra_desk.exchange.sample import write_sample
from tephra_desk.gui.app import application
from tephra_desk.prep.games import GAMES
from tests.benchmarks.report import report
from tests.gui.narrator import Narrator
from tests.gui.test_monkey import monkey_around

SEED = int(os.environ.get("SEED", 1))
BOUTS, INPUTS = 40, 250  # In each game.
PAGES = ("F5", "F5", "F5", "Ctrl+3", "F5", "Ctrl+1", "F5", "Ctrl+2", "F5", "Ctrl+4")
SPARED = ("Saga", "Help", "View")  # These quit, change the saga or its look, or leave the desk.


def megabytes():
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def measure(folder):
    application()
    paths.settings_file = lambda: Path(folder, "settings.ini")
    faults = []
    sys.excepthook = lambda *fault: (faults.append(fault[1]), sys.__excepthook__(*fault))
    qInstallMessageHandler(lambda _k, _c, text: "plugin does not" in text or faults.append(text))
    for ruleset in GAMES:
        write_sample(saga := Path(folder, f"{ruleset}.tephra"), ruleset)
        narrator, dice, sizes = Narrator(saga), Random(SEED), []
        menus = [name for name in narrator.window.action_set.menus if name not in SPARED]
        for bout in range(BOUTS):
            narrator.press("Esc", "Esc", PAGES[bout % len(PAGES)])
            monkey_around(narrator, dice, INPUTS, menus)
            narrator.window.files.keeper.timer.timeout.emit()  # A bout is five minutes' play.
            sizes.append(megabytes())
        steps = check_saga(narrator.session.desk.saga)[1]
        narrator.quit()
        what = f"Memory after {steps} steps, {ruleset}"
        report(what, sizes[-1], sizes[BOUTS // 2], "MB", 1.1)
    assert not faults, faults
