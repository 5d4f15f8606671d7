"""The Notes panel: what was prepared for this fight, beside tonight's page of the journal."""

from html import escape

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent, QTextCursor
from PySide6.QtWidgets import QTextBrowser, QWidget

from tephra_desk.gui import theme
from tephra_desk.gui.session import Session
from tephra_desk.gui.widgets.boxes import row
from tephra_desk.gui.widgets.saved_text import SavedText
from tephra_desk.prep import journal
from tephra_desk.prep.records import ENCOUNTERS, PAGES
from tephra_desk.saga.documents import new_id

_JOT = "Jot down what happens. It goes on tonight's page of the journal; Esc goes back to play."


class NotesPanel(QWidget):
    left = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown, self._spare_id = "", new_id()
        self.briefing = QTextBrowser()
        self.briefing.setAccessibleName("Prepared notes")
        self.page = SavedText(session, "Tonight's page", _JOT)
        # A cursor that strayed in here, behind the log's tab, would swallow the keys of play.
        self.page.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setLayout(row(self.briefing, self.page, margins=(10, 2, 10, 6)))
        self.setFocusProxy(self.page)
        session.reloaded.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.left.emit()
        else:
            super().keyPressEvent(event)

    def begin_a_line(self) -> None:
        self.page.moveCursor(QTextCursor.MoveOperation.End)
        if self.page.textCursor().block().text().strip():
            self.page.insertPlainText("\n")

    def refresh(self) -> None:
        if not (self._session.is_open and self._session.desk.playing):
            return
        desk = self._session.desk
        encounter = desk.documents.get(ENCOUNTERS, desk.fight.encounter)
        texts = (
            {"Read aloud": encounter.read_aloud, "For you": encounter.notes} if encounter else {}
        )
        html = "".join(
            f'<p style="white-space:pre-wrap"><b style="color:{theme.css("brass")}">{title}.</b> '
            f"{escape(text)}</p>"
            for title, text in texts.items()
            if text
        )
        if html != self._shown:
            self._shown = html
            self.briefing.setHtml(html)
        self.briefing.setVisible(bool(html))
        if desk.documents.get(PAGES, self._spare_id):
            self._spare_id = new_id()
        key = journal.tonight(desk.documents) or self._spare_id
        page = desk.documents.get(PAGES, key)
        self.page.present(
            key, page.text if page else "", lambda saga, text: journal.amended(saga, key, text=text)
        )
