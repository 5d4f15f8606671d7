"""Asking which game a new saga is of."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QWidget

from tephra_desk.gui import theme
from tephra_desk.gui.widgets.boxes import STRETCH, column, row
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.gui.widgets.text import Label
from tephra_desk.prep.games import GAMES


class WhichGame(QDialog):
    def __init__(self, window: QWidget, use: Callable[[str], None]) -> None:
        super().__init__(window)
        self.setWindowTitle("New saga")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._use = use
        rows = []
        for place, (ruleset, listing) in enumerate(GAMES.items(), 1):
            button = KeyButton(listing.title, str(place))
            button.setMinimumWidth(theme.px(170))
            button.clicked.connect(partial(self._choose, ruleset))
            QShortcut(QKeySequence(str(place)), self).activated.connect(button.click)
            rows.append(row(button, Label(listing.about, tone="dim"), STRETCH, gap=12))
        heading = Label("Which game is it of?", "heading", "brass")
        note = Label("A saga keeps its game for good.", "small", "dim")
        self.setLayout(column(heading, *rows, note, gap=10, margins=(18, 16, 18, 14)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        button = self.focusWidget()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and isinstance(button, KeyButton):
            button.click()
        else:
            super().keyPressEvent(event)

    def _choose(self, ruleset: str, _checked: bool = False) -> None:
        self.accept()
        self._use(ruleset)
