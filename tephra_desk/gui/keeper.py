"""Takes the open saga's backups, at moments when the narrator is not waiting."""

import logging
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from tephra_desk.core.errors import DeskError
from tephra_desk.gui.session import Session
from tephra_desk.prep.text_rescue import TextRescue
from tephra_desk.saga import backups
from tephra_desk.saga.errors import DAMAGED, BehindError, RuinedError, SagaError, StrandedError

AFTER_OPENING = 400  # Milliseconds: time for the first paint.
BETWEEN_BACKUPS = 5 * 60_000


class Keeper(QObject):
    opened_a_ruin = Signal(object)  # With the error.

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._reason: backups.Reason = "opening"
        self.rescue: Path | None = None  # The backup that holds play which the file lacks.
        self._text = TextRescue()
        self._is_chosen = False
        self.timer = QTimer(self, singleShot=True)
        self.timer.timeout.connect(self._tick)
        session.failed.connect(self._note_failure)
        session.failed_again.connect(self._note_failure)
        session.jotted.connect(self._note_text_saved)
        session.logged.connect(self._note_step_saved)

    def start(self, *, is_chosen: bool = False) -> None:
        """`is_chosen`: the narrator knows that the file may lack what was last on screen."""
        self._reason, self._is_chosen, self.rescue = "opening", is_chosen, None
        self._text = TextRescue()
        self.timer.start(AFTER_OPENING)

    def stop(self) -> None:
        self.timer.stop()
        if not self.secure():
            self._take("closing")

    def secure(self) -> StrandedError | None:
        """If the file has failed, says how, and backs up what is on screen."""
        try:
            self._session.desk.saga.facts()
        except StrandedError as error:
            self._rescue()
            return error
        if self._session.unsaved_text:
            self._rescue()
            return StrandedError("Your latest text could not be saved.")
        return None

    def _rescue(self) -> None:
        session = self._session
        if not session.unsaved_text:
            self.rescue = self._take("rescue")
            return
        self.rescue = None
        if self._take("play"):
            try:
                self.rescue = self._text.keep(session.desk.saga, session.unsaved_text.values())
            except DeskError as error:
                self._tell_of_no_backup(error)

    def _note_text_saved(self) -> None:
        if self._text.path and not self._session.unsaved_text:
            self._text.discard()
            self.rescue = None

    def _note_step_saved(self) -> None:
        """The file works again, so the rescue must not stay the newest backup."""
        if self.rescue and not self._session.unsaved_text and self._take("play"):
            self.rescue = None

    def _note_failure(self, error: BaseException) -> None:
        """At once, since until then the latest steps may live only in memory."""
        if not isinstance(error, StrandedError) or isinstance(error, RuinedError):
            return
        if self._session.is_open and not self.secure() and DAMAGED in str(error):
            self._rescue()

    def _tell_of_rescue(self) -> None:
        saga = self._session.desk.saga
        with suppress(SagaError):  # What is wrong with the file is told next.
            if backup := backups.rescue_ahead_of(saga):
                self.rescue, when = backup.path, f"{backup.taken.astimezone():%a %d %b, %H:%M}"
                words = f"{saga.path.name} lacks play that was kept as a backup on {when}."
                if self._is_chosen:
                    self._session.said.emit(words)
                else:
                    self._session.failed.emit(BehindError(words))

    def _tick(self) -> None:
        if self._reason == "opening":
            self._tell_of_rescue()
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

    def _take(self, reason: backups.Reason) -> Path | None:
        try:
            return backups.take(self._session.desk.saga, reason)
        except SagaError as error:
            self._tell_of_no_backup(error)
            return None

    def _tell_of_no_backup(self, error: DeskError) -> None:
        logging.getLogger("tephra_desk").warning("No backup: %s", error)
        self._session.said.emit(f"No backup was made. {error}")
