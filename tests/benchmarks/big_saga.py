"""Opening and searching a saga of 2,000 NPCs, 300 encounters and 100,000 log lines."""

import shutil
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from sqlalchemy import insert

from tephra_desk.core.report import LogLine
from tephra_desk.exchange.sample import write_sample
from tephra_desk.gui.app import application, open_window
from tephra_desk.gui.preferences import Preferences
from tephra_desk.gui.session import Session
from tephra_desk.prep.campaign import Campaign
from tephra_desk.prep.records import ENCOUNTERS, FIGHTS, NPCS
from tephra_desk.prep.tephra import names
from tephra_desk.prep.tephra.shipped import shipped
from tephra_desk.saga.documents import encode, new_id
from tephra_desk.saga.tables import steps
from tephra_desk.stage import Chore
from tests.benchmarks.key_press import milliseconds
from tests.benchmarks.report import report
from tests.benchmarks.start_up import first_paints

BETWEEN_KEYS = 100  # Milliseconds, at 120 words a minute.


def enlarge(path):
    dice, sheets = Random(1), list(shipped().values())
    with closing(Campaign.open(path)) as desk:
        documents = desk.documents
        encounter = list(documents.all(ENCOUNTERS).values())[1]
        npcs = [replace(dice.choice(sheets), name=names.name("human", dice)) for _ in range(2000)]
        changes = [documents.change(NPCS, new_id(), sheet) for sheet in npcs]
        changes += [documents.change(ENCOUNTERS, new_id(), encounter) for _ in range(300)]
        fights = [documents.change(FIGHTS, new_id(), desk.fight) for _ in range(200)]
        desk.commit(Chore(changes + fights, (), "library", label="Grows."))

        def line():
            text = (
                f"hits {dice.choice(npcs).name} with Cudgel (2 AP): 9 against 4, 2 × 6 = 12 damage."
            )
            return LogLine(
                dice.choice(npcs).name, text, dice=("accuracy 9: die 7, +2 accuracy",) * 2
            )

        scopes = [desk.fight_id, *(fight.id for fight in fights)]
        rows = [
            {"scope": scopes[number % len(scopes)], "label": "", "undone": False, "script": "{}"}
            | {"log": encode([line(), line()])}
            for number in range(50_000)
        ]
        desk.saga.write(lambda connection: connection.execute(insert(steps), rows))


def measure(folder):
    sample, big = Path(folder, "sample.tephra"), Path(folder, "big.tephra")
    write_sample(sample)
    enlarge(Path(shutil.copy(sample, big)))
    large, small = first_paints(big, sample)
    report("Opening the big saga, beside the sample", large[0], small[0], "ms", 1.3)

    app, session = application(), Session(Preferences(Path(folder, "typing.ini")))
    window = open_window(session, big)
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)

    def press(key, held=Qt.KeyboardModifier.NoModifier):
        QTest.keyClick(app.activePopupWidget() or app.focusWidget(), key, held)
        app.processEvents()

    def type_and_erase(what):
        keys = [*"hits cudgel zzz", *[Qt.Key.Key_Backspace] * 15, *"mother tallow"]
        times = [milliseconds(lambda key=key: press(key)) for key in keys]
        report(f"{what}: median key, beside typing", median(times), BETWEEN_KEYS, "ms", 1)
        report(f"{what}: slowest key", max(times), BETWEEN_KEYS, "ms", 1)
        press(Qt.Key.Key_Escape)

    print(f"Reading the saga for its first search: {milliseconds(lambda: press('/')):.0f} ms")
    type_and_erase("Saga search")
    press(Qt.Key.Key_Escape)
    press(Qt.Key.Key_2, Qt.KeyboardModifier.ControlModifier)
    assert len(window.library.listed()) > 2000
    type_and_erase("Library search")
    window.close()
