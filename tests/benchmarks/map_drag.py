"""Dragging a token among 50, over an image of 4,000 pixels."""

import os
from pathlib import Path
from statistics import median, quantiles

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest

from tephra_desk.exchange.replay import play
from tephra_desk.exchange.script import Script
from tephra_desk.gui.app import application, open_window
from tephra_desk.gui.map.picture import keep_picture
from tephra_desk.gui.preferences import Preferences
from tephra_desk.gui.session import Session
from tephra_desk.rulesets.tephra import commands
from tephra_desk.table.board.marks import Backdrop, Ground, Wall
from tests.benchmarks.key_press import milliseconds
from tests.benchmarks.report import report

SIDE, CELLS, FRAME = 4000, 40, 1000 / 60


def measure(folder):
    app, saga, path = application(), Path(folder, "map.tephra"), Path(folder, "map.jpg")
    crowd = [{"name": "Ada", "ap": 5}, {"name": "Thug", "role": "adversary", "count": 49}]
    play(Script(combatants=crowd, steps=[{"do": "start"}]), keep_as=saga)
    noise = os.urandom(500 * 500 * 4)
    QImage(noise, 500, 500, QImage.Format.Format_RGB32).scaled(SIDE, SIDE).save(str(path))
    session = Session(Preferences(Path(folder, "settings.ini")))
    window = open_window(session, saga)
    backdrop = Backdrop(keep_picture(session.desk, path), SIDE / CELLS)
    session.perform(commands.SetMap(columns=CELLS, rows=CELLS, backdrop=backdrop))
    session.perform(commands.Sketch(mark=Ground((8, 15), (14, 30), "unsteady")))
    for x in (10, 20, 30):
        session.perform(commands.Sketch(mark=Wall((x, 12), (x, 22))))
    for place, one in enumerate(session.fight.combatants):
        at = (3 + place % 10 * 4, 4 + place // 10 * 7) if place else (15, 20)
        session.perform(commands.Put(target=one.name, at=at))
    assert QTest.qWaitForWindowExposed(window)
    app.processEvents()
    view = window.map.view

    def frame(point):
        QTest.mouseMove(view.viewport(), view.pixel_of(point))
        app.processEvents()
        app.processEvents()

    QTest.mousePress(view.viewport(), Qt.MouseButton.LeftButton, pos=view.pixel_of((15.5, 20.5)))
    sweeps = [(2 + step / 3, row) for row in (9.5, 19.5, 28.5) for step in range(105)]
    frames = [milliseconds(lambda point=point: frame(point)) for point in sweeps]
    assert " ft" in window.map.hint.text()
    view.let_go()
    zooms = [milliseconds(lambda: (view.zoom(1.1), app.processEvents())) for _ in range(20)]
    window.close()
    session.desk.close()
    report("Dragging a token, median frame", median(frames), FRAME, "ms", 1)
    report("Dragging a token, 99th percentile", quantiles(frames, n=100)[-1], FRAME, "ms", 1)
    report("Zooming the map, median frame", median(zooms), FRAME, "ms", 1)
