"""Takes the open saga's backups, at moments when the narrator is not waiting."""

import logging

from PySide6.QtCore import QObject, QTimer, Signal

from tephra_desk.gui.session import Session
from tephra_desk.saga import backups
from tephra_desk.saga.errors import RuinedError, SagaError, StrandedError

AFTER_OPENING = 400  # Milliseconds: time for the first paint.
BETWEEN_BACKUPS = 5 * 60_000


class Keeper(QObject):
    opened_a_ruin = Signal(object)  # With the error.

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._reason: backups.Reason = "opening"
        self.timer = QTimer(self, singleShot=True)
        self.timer.timeout.connect(self._tick)

    def start(self) -> None:
        self._reason = "opening"
        self.timer.start(AFTER_OPENING)

    def stop(self) -> None:
        """If the file has failed, this last backup is the only home of the latest steps."""
        self.timer.stop()
        saga = self._session.desk.saga
        try:
            saga.facts()
            self._take("closing")
        except StrandedError:
            self._take("rescue")

    def _tick(self) -> None:
        self._take(self._reason)
        try:
            self._session.desk.saga.check_pages()
        except StrandedError as error:
            if isinstance(error, RuinedError) and self._reason == "opening":
                self.opened_a_ruin.emit(error)
                return
            self._session.failed.emit(error)
        self._reason = "play"
        self.timer.start(BETWEEN_BACKUPS)

    def _take(self, reason: backups.Reason) -> None:
        try:
            backups.take(self._session.desk.saga, reason)
        except SagaError as error:
            logging.getLogger("tephra_desk").warning("No backup: %s", error)
            self._session.said.emit(f"No backup was made. {error}")
