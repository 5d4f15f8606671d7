"""The one box that reports a failure, without stopping play."""

import logging
import traceback

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from tephra_desk import __version__
from tephra_desk.core.errors import DeskError
from tephra_desk.gui import theme
from tephra_desk.gui.widgets.boxes import STRETCH, column, row
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.gui.widgets.text import Label

_SAFE = "Everything done before this is saved."
_EXPECTED = f"{_SAFE} Put the cause right and try again, or use Saga > Save a copy."
_UNEXPECTED = f"{_SAFE} You can carry on. If it comes back, copy the details into a bug report."


class TroubleBox(QDialog):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setWindowTitle("Something went wrong")
        self.what = Label(face="bold", wrap=True)
        self._advice = Label(tone="dim", wrap=True)
        self._details = ""
        copy, close = KeyButton("Copy details"), KeyButton("Close", "Esc", "primary")
        copy.clicked.connect(lambda: QApplication.clipboard().setText(self._details))
        close.clicked.connect(self.close)
        self.setLayout(
            column(
                self.what, self._advice, row(STRETCH, copy, close), gap=12, margins=(18, 16, 18, 14)
            )
        )
        self.setMinimumWidth(theme.px(460))
        self.what.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)

    def report(self, error: BaseException) -> None:
        expected = isinstance(error, DeskError)
        self._details = f"Tephra Desk {__version__}\n{''.join(traceback.format_exception(error))}"
        logging.getLogger("tephra_desk").error("%s", self._details)
        self.what.setText(str(error) if expected else "The desk met a fault of its own.")
        self._advice.setText(_EXPECTED if expected else _UNEXPECTED)
        self.adjustSize()
        self.show()
        self.raise_()
