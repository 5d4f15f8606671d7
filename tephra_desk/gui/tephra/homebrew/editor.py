"""One draft's form, above the sentences that say what it will do."""

from itertools import pairwise

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from tephra_desk.gui import theme
from tephra_desk.gui.tephra.homebrew.draft import Draft
from tephra_desk.gui.tephra.homebrew.form import entry_form
from tephra_desk.gui.tephra.homebrew.line import Page
from tephra_desk.gui.widgets.boxes import column, scrolling
from tephra_desk.gui.widgets.text import Label
from tephra_desk.prep.tephra.brewing.checking import doubts
from tephra_desk.prep.tephra.brewing.describing import sentences

_MOST_DOUBTS = 2


class Editor(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.draft: Draft | None = None
        self.controls: dict[str, QWidget] = {}
        self._area = scrolling(QWidget(), "The entry")
        self.sentences = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.sentences.setObjectName("notes")
        self.sentences.setAccessibleName("What it will do")
        self.doubts = Label(tone="brass", wrap=True)
        heading = Label("In play", "heading", "brass")
        self.setLayout(column(self._area, heading, self.sentences, self.doubts, gap=4))

    def show_draft(self, draft: Draft) -> None:
        """The same draft keeps its place, and its cursor unless a choice has added a field."""
        same, old = draft is self.draft, self._area.widget()
        scrolled = self._area.verticalScrollBar().value() * same
        focused = next((name for name, each in self.controls.items() if each.hasFocus()), "")
        page = Page(draft, self._typed, self._chosen)
        form = entry_form(page)
        form.setObjectName("scrolled")
        focused = next((name for name in page.controls if name not in self.controls), focused)
        self.draft, self.controls = draft, page.controls
        if old and self._area.takeWidget():
            old.setParent(self)  # Its button may be the one that is being answered.
            old.hide()
            old.deleteLater()
        self._area.setWidget(form)
        chain = [*page.controls.values(), self.sentences]
        for first, second in pairwise(chain):
            QWidget.setTabOrder(first, second)
        if same and focused in self.controls:
            self.controls[focused].setFocus()
        self._area.verticalScrollBar().setValue(scrolled)
        QTimer.singleShot(0, form, lambda: self._area.verticalScrollBar().setValue(scrolled))
        self.sentences.setFixedHeight(theme.px(72))
        self._describe()

    def _typed(self) -> None:
        self._describe()
        self.edited.emit()

    def _chosen(self) -> None:
        if self.draft:
            self.show_draft(self.draft)
            self.edited.emit()

    def _describe(self) -> None:
        if self.draft:
            brew = self.draft.finished()
            self.sentences.setPlainText(sentences(brew))
            self.doubts.setText("\n".join(doubts(brew)[:_MOST_DOUBTS]))
            self.doubts.setVisible(bool(self.doubts.text()))
