"""A process that starts a window, and at its first paint prints the time and its peak memory."""

import os
import resource
import sys
import time


def stop_after_first_paint(app, window):
    from PySide6.QtCore import QEvent, QObject, QTimer

    def stop():
        kilobytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        print(time.time(), kilobytes / (1024**2 if sys.platform == "darwin" else 1024), flush=True)
        os._exit(0)

    class Watcher(QObject):
        def eventFilter(self, _watched, event):
            if event.type() == QEvent.Type.Paint:
                QTimer.singleShot(0, stop)
            return False

    window.installEventFilter(Watcher(window))
    app.exec()


def empty_window():
    import sqlalchemy.orm  # noqa: F401
    from PySide6.QtCore import Qt
    from PySide6.QtWidgets import QApplication, QDockWidget, QMainWindow, QWidget

    app, window = QApplication([]), QMainWindow()
    for number in range(8):
        dock = QDockWidget(f"Dock {number}")
        dock.setWidget(QWidget())
        window.addDockWidget(Qt.DockWidgetArea(1 << number % 4), dock)
    window.resize(1366, 768)
    window.show()
    stop_after_first_paint(app, window)


def desk_window(saga):
    from pathlib import Path

    # As in the program, `gui` is the first to import Qt.
    from tephra_desk import cli, gui, paths  # noqa: F401

    # isort: split
    from PySide6.QtWidgets import QApplication

    def watch_then_run(app):
        QApplication.exec = run
        (window,) = (each for each in app.topLevelWidgets() if each.isVisible())
        assert window.session.is_open
        stop_after_first_paint(app, window)

    paths.own_folder = lambda: Path(saga).parent
    paths.settings_file = lambda: Path(saga).with_name("settings.ini")
    run, QApplication.exec = QApplication.exec, watch_then_run
    cli.main([saga])


if __name__ == "__main__":
    desk_window(sys.argv[1]) if sys.argv[1:] else empty_window()
