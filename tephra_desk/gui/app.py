"""Starting the window."""

import logging
import sys
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from tephra_desk import paths
from tephra_desk.gui.collector import take_over_collecting
from tephra_desk.gui.preferences import Preferences
from tephra_desk.gui.session import Session
from tephra_desk.gui.window import Window

_LOG_BYTES = 500_000
ARGUMENTS = [*sys.argv[:1], "-style", "fusion"]  # `setStyle` would cost start-up 7 ms.


def application() -> QApplication:
    app = QApplication.instance() or QApplication(ARGUMENTS)
    assert isinstance(app, QApplication)
    app.setApplicationName(paths.APP_NAME)
    app.setDesktopFileName("tephra-desk")
    return app


def open_window(session: Session, saga: Path | None) -> Window:
    """With no saga named, goes back to where the narrator left off."""
    window = Window(session)
    if wanted := saga or next(iter(session.preferences.recent()), None):
        window.files.open(wanted)
    if not session.is_open:
        session.use(None)
    if not window.files.deferred:
        window.show()
        window.report_what_waited()
        window.docks.put_floating_in_front()
        if session.is_open and (left := session.preferences.projection()):
            QTimer.singleShot(0, window, lambda: window.players.reopen(left))
    return window


def run(saga: Path | None) -> int:
    app = application()
    window = open_window(Session(Preferences()), saga)
    if window.files.deferred:
        return 0
    report_faults_to(window)
    take_over_collecting(app)
    QTimer.singleShot(100, _show_icon)
    return app.exec()


def _show_icon() -> None:
    from PySide6.QtGui import QIcon

    QApplication.setWindowIcon(QIcon(str(paths.resource("icons", "tephra-desk.svg"))))


def report_faults_to(window: Window) -> logging.Handler:
    """From now on, an uncaught error goes to the window's trouble box and to the log file."""

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        if isinstance(error, KeyboardInterrupt):
            window.close()
        else:
            window.report(error)

    sys.excepthook = report
    path = paths.log_file()
    with suppress(OSError):  # Play goes on without a log file.
        path.parent.mkdir(parents=True, exist_ok=True)
    handler = RotatingFileHandler(
        path, maxBytes=_LOG_BYTES, backupCount=1, encoding="utf-8", delay=True
    )
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    logging.raiseExceptions = False
    logging.getLogger("tephra_desk").handlers = [handler]
    return handler
