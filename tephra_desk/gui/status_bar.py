"""The bar along the bottom: whether the saga is saved, and the latest message."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStatusBar

from tephra_desk.gui.session import Session
from tephra_desk.gui.theme import Colour
from tephra_desk.gui.widgets.text import ShortLabel
from tephra_desk.saga.errors import StrandedError


class StatusBar(QStatusBar):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.text_is_unsaved = False
        self.saved = ShortLabel(face="small", tone="dim")
        self.message = ShortLabel(face="small", tone="brass")
        self.message.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.setSizeGripEnabled(False)
        self.addWidget(self.saved)
        self.addWidget(self.message, 1)
        self.players = ShortLabel(face="small", tone="dim")
        self.addWidget(self.players)
        session.screened.connect(self.players.setText)
        session.said.connect(self.message.setText)
        session.logged.connect(self._show_state)
        session.reloaded.connect(self._show_state)
        session.typing.connect(lambda: self._note_text(unsaved=True))
        session.jotted.connect(lambda: self._note_text(unsaved=False))
        session.overtaken.connect(lambda: self._note_text(unsaved=False))

    def note_failure(self, error: BaseException) -> None:
        if isinstance(error, StrandedError):
            self._show(
                "your latest text is not saved" if self.text_is_unsaved else "cannot save", "bad"
            )

    def _note_text(self, *, unsaved: bool) -> None:
        self.text_is_unsaved = unsaved
        self._show_state()

    def _show_state(self) -> None:
        self._show("saving…" if self.text_is_unsaved else "saved", "dim")

    def _show(self, state: str, tone: Colour) -> None:
        if self._session.is_open:
            self.saved.show_text(f"{self._session.desk.saga.path.name} · {state}", tone)
