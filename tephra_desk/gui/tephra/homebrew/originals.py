"""Choosing something in the book to start from."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from tephra_desk.core.wording import capital
from tephra_desk.gui.widgets.boxes import STRETCH, column, row
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.gui.widgets.table import Table
from tephra_desk.gui.widgets.text import Label
from tephra_desk.prep.tephra.brewing.copying import originals
from tephra_desk.prep.tephra.records import Brew
from tephra_desk.rulesets.tephra import catalog

_NOTE = "Entries that need the desk's own code are not listed, since a saga never carries code."


class OriginalsPage(QWidget):
    taken = Signal(object)
    left = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._listed: list[Brew] = []
        self.box = QLineEdit(placeholderText="A specialty, trait, status, weapon or item")
        self.box.setAccessibleName("Find something to copy")
        self.table = Table("The book's entries", {"Name": 200, "Kind": 90, "Summary": 0})
        self._take, back = KeyButton("Copy", "Enter", "primary"), KeyButton("Back", "Esc")
        heading = Label("Start from a copy of…", "heading", "brass")
        note = Label(_NOTE, "small", "dim", wrap=True)
        self.setLayout(column(heading, self.box, self.table, note, row(self._take, back, STRETCH)))
        self.setFocusProxy(self.box)
        self.box.textChanged.connect(self._search)
        self.table.doubleClicked.connect(self._copy)
        self._take.clicked.connect(self._copy)
        back.clicked.connect(self.left)
        self._search("")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._copy()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.table.step(1 if event.key() == Qt.Key.Key_Down else -1)
        elif event.key() == Qt.Key.Key_Escape:
            self.left.emit()

    def _search(self, typed: str) -> None:
        found = catalog.search(typed) if typed.strip() else catalog.entries()
        keys = (("trait" if e.kind == "ability" else e.kind, e.name) for e in found)
        self._listed = [originals()[key] for key in dict.fromkeys(keys) if key in originals()]
        self.table.present([(b.name, capital(b.kind), b.rule.summary) for b in self._listed])
        self._take.setEnabled(bool(self._listed))

    def _copy(self) -> None:
        if self.table.place >= 0:
            self.taken.emit(self._listed[self.table.place])
