"""What hangs under the bar: the preview of a command, and what a search has found."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QFrame, QListWidget, QWidget

from tephra_desk.gui import theme
from tephra_desk.gui.theme import Colour
from tephra_desk.gui.widgets.boxes import column
from tephra_desk.gui.widgets.text import Label

_MOST_ROWS = 10
_WIDTH = 620


class FinderList(QFrame):
    """A part of the window and no pop-up, so that the keys stay with the bar."""

    clicked = Signal()

    def __init__(self, bar: QWidget) -> None:
        super().__init__(bar.window())
        self._bar = bar
        self.setObjectName("matches")
        self.headline = Label(face="bold", wrap=True)
        self.details = Label(wrap=True)
        self.hint = Label(face="small", tone="dim", wrap=True)
        self.rows = QListWidget()
        self.rows.setObjectName("matches")
        self.rows.setAccessibleName("Found")
        self.rows.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.rows.setUniformItemSizes(True)
        self.rows.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.rows.clicked.connect(self.clicked)
        parts = (self.headline, self.details, self.rows, self.hint)
        self.setLayout(column(*parts, margins=(12, 9, 12, 9)))

    @property
    def chosen(self) -> str:
        item = self.rows.currentItem()
        return item.text() if item else ""

    def present(
        self, sentences: Sequence[str], tone: Colour, found: Sequence[str], hint: str, place: int
    ) -> None:
        """`place` is the row that Enter takes; −1 leaves Enter to the command."""
        if self.isHidden():  # The theme may have changed.
            edge = f"border-color: {theme.css('brass')}; border-radius: 6px;"
            self.setStyleSheet(
                f"FinderList#matches {{{edge}}} QListWidget#matches {{border: none;}}"
            )
            self.rows.ensurePolished()
        self.headline.show_text("".join(sentences[:1]), tone)
        self.details.setText("\n".join(sentences[1:]))
        self.hint.setText(hint)
        for label in (self.headline, self.details, self.hint):
            label.setVisible(bool(label.text()))
        self.rows.clear()
        self.rows.addItems(list(found))
        self.rows.setCurrentRow(place)
        self.rows.setVisible(bool(found))
        self.rows.setFixedHeight(max(self.rows.sizeHintForRow(0), 0) * min(len(found), _MOST_ROWS))
        self.show()
        self.place()
        self.raise_()

    def step(self, by: int, *, lowest: int) -> None:
        place = min(max(self.rows.currentRow() + by, lowest), self.rows.count() - 1)
        self.rows.setCurrentRow(place)

    def place(self) -> None:
        window, bar = self.window(), self._bar
        wide = min(max(theme.px(_WIDTH), bar.width()), window.width())
        corner = bar.mapTo(window, QPoint(bar.width(), bar.height() + 3))
        high = self.heightForWidth(wide) if self.hasHeightForWidth() else self.sizeHint().height()
        self.setGeometry(max(corner.x() - wide, 0), corner.y(), wide, high)
