"""The bar along the bottom: whether the saga is saved, and the latest message."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStatusBar, QWidget

from tephra_desk.core.report import LogLine
from tephra_desk.gui.session import Session
from tephra_desk.gui.theme import Colour
from tephra_desk.gui.widgets.text import ShortLabel
from tephra_desk.saga.errors import StrandedError

_TEXT_UNSAVED = "your latest text is not saved"


class StatusBar(QStatusBar):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.text_is_unsaved = False
        self._log: QWidget | None = None
        self._unseen = ""  # The step that has just been taken, if the log is out of sight.
        self.saved = ShortLabel(face="small", tone="dim")
        self.message = ShortLabel(face="small", tone="brass")
        self.message.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.setSizeGripEnabled(False)
        self.addWidget(self.saved)
        self.addWidget(self.message, 1)
        self.players = ShortLabel(face="small", tone="dim")
        self.addWidget(self.players)
        session.screened.connect(self.players.setText)
        session.said.connect(self._say)
        session.logged.connect(self._note_step)
        session.logged.connect(self._show_state)
        session.reloaded.connect(self._show_state)
        session.typing.connect(lambda: self._note_text(unsaved=True))
        session.jotted.connect(lambda: self._note_text(unsaved=False))
        session.overtaken.connect(lambda: self._note_text(unsaved=False))

    def stand_in_for(self, log: QWidget) -> None:
        """While it is closed or behind another tab, each step is reported here."""
        self._log = log

    def note_failure(self, error: BaseException) -> None:
        if isinstance(error, StrandedError):
            self._show(_TEXT_UNSAVED if self.text_is_unsaved else "cannot save", "bad")

    def _note_step(self, lines: Sequence[LogLine]) -> None:
        if self._log and self._log.visibleRegion().isEmpty():
            self._unseen = " ".join(str(line) for line in lines if line.kind != "heading")

    def _say(self, message: str) -> None:
        self.message.setText(message or self._unseen)
        self._unseen = ""

    def _note_text(self, *, unsaved: bool) -> None:
        self.text_is_unsaved = unsaved
        self._show_state()

    def _show_state(self) -> None:
        session = self._session
        if session.unsaved_text:
            self._show(_TEXT_UNSAVED, "bad")
        elif session.is_open and session.desk.saga.is_read_only:
            self._show("read-only", "bad")
        else:
            self._show("saving…" if self.text_is_unsaved else "saved", "dim")

    def _show(self, state: str, tone: Colour) -> None:
        if self._session.is_open:
            self.saved.show_text(f"{self._session.desk.saga.path.name} · {state}", tone)
