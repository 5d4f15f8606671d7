"""Asking before work in other windows is dropped."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QWidget
from shiboken6 import isValid

from tephra_desk.gui import theme
from tephra_desk.gui.widgets.boxes import STRETCH, column, row
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.gui.widgets.text import Label


class UnsavedBox(QDialog):
    def __init__(
        self, window: QWidget, drafts: Sequence[QDialog], deed: str, go_on: Callable[[], object]
    ) -> None:
        super().__init__(window)
        self.setWindowTitle("Unsaved work")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(theme.px(420))
        self._first, self._go_on = drafts[0], go_on
        self.titles = Label("\n".join(each.windowTitle() for each in drafts), wrap=True)
        back, drop = (
            KeyButton("Go back to it", "Enter", "primary"),
            KeyButton(f"Discard and {deed}", "D"),
        )
        back.clicked.connect(self._go_back)
        drop.clicked.connect(self._discard)
        for key, button in (("Return", back), ("Enter", back), ("D", drop)):
            QShortcut(QKeySequence(key), self).activated.connect(button.click)
        heading = Label("This is not saved yet", "heading", "brass")
        buttons = row(back, drop, STRETCH)
        self.setLayout(column(heading, self.titles, buttons, gap=10, margins=(18, 16, 18, 14)))

    def _go_back(self) -> None:
        self.reject()
        if isValid(self._first):
            self._first.show()
            self._first.raise_()
            self._first.activateWindow()

    def _discard(self) -> None:
        self.accept()
        self._go_on()
