"""Work that waits on the worker processes, kept off the window's thread."""

from collections.abc import Callable
from queue import SimpleQueue
from threading import Event, Thread

from PySide6.QtCore import QObject, QTimer, Signal

Report = Callable[[object], None]
_POLL = 60  # Milliseconds.


class _CancelledError(Exception):
    pass


class Errand(QObject):
    """One job at a time. Starting another cancels it, and nothing more is heard of it."""

    reported = Signal(object)
    failed = Signal(object)
    finished = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._cancelled, self._news = Event(), SimpleQueue[object]()
        self._timer = QTimer(self, interval=_POLL)
        self._timer.timeout.connect(self._pass_on)

    @property
    def is_running(self) -> bool:
        return self._timer.isActive()

    def start(self, job: Callable[[Report], object]) -> None:
        self.cancel()
        cancelled, news = self._cancelled, self._news = Event(), SimpleQueue[object]()

        def report(item: object) -> None:
            if cancelled.is_set():
                raise _CancelledError
            news.put(item)

        def run() -> None:
            try:
                job(report)
                news.put(None)
            except Exception as error:
                news.put(error)

        Thread(target=run, daemon=True).start()
        self._timer.start()

    def cancel(self) -> None:
        self._cancelled.set()
        self._timer.stop()

    def _pass_on(self) -> None:
        while self.is_running and not self._news.empty():
            item = self._news.get()
            if item is None or isinstance(item, Exception):
                self._timer.stop()
                if item:
                    self.failed.emit(item)
                self.finished.emit()
            else:
                self.reported.emit(item)
