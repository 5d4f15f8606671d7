"""The one box that reports a failure and offers a way on, without stopping play."""

import logging
import re
import traceback
from collections.abc import Callable
from typing import cast

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog, QPlainTextEdit, QWidget
from shiboken6 import isValid

from tephra_desk import __version__
from tephra_desk.core.errors import DeskError
from tephra_desk.gui import theme
from tephra_desk.gui.saga_files import SagaFiles
from tephra_desk.gui.widgets.boxes import STRETCH, column, row
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.gui.widgets.text import Label
from tephra_desk.saga.errors import (
    BehindError,
    ForeignError,
    MissingError,
    ReplacedError,
    RuinedError,
    StrandedError,
    UnkeptError,
    UnopenedError,
)

_PYSIDES_PREFACE = re.compile(r"Error calling Python override of \S+ ")
# The first kind that fits gives the advice.
_ADVICE: dict[type[BaseException], str] = {
    UnkeptError: "Save elsewhere to have it as a saga of its own.",
    BehindError: (
        "The file failed or was replaced while it was open. Restore that backup to go on from "
        "where you were, or close this to go on with the file as it is."
    ),
    ReplacedError: (
        "The last step was not taken. Save what is on screen elsewhere, or open the changed "
        "file; what is on screen is then kept as a backup."
    ),
    RuinedError: (
        "Nothing can be saved to it, and it has not been changed. Restore a backup, or open "
        "another saga."
    ),
    StrandedError: (
        "The last step was not taken, and nothing on screen is lost. Put the cause right and "
        "try again, or save elsewhere and play on."
    ),
    MissingError: "If it is on a stick or another drive, connect that and try again.",
    ForeignError: (
        "To bring in stat blocks from a spreadsheet, a pack or text, open a Tephra saga and "
        "choose Import under Prep > Library."
    ),
    UnopenedError: "The file has not been changed. A backup of it may be at hand.",
    DeskError: "Nothing has been changed.",
    BaseException: (
        "Everything done before this is saved, and you can carry on. If it comes back, copy "
        "the details into a bug report."
    ),
}


class TroubleBox(QDialog):
    def __init__(
        self, window: QWidget, files: SagaFiles, quit_anyway: Callable[[], object]
    ) -> None:
        super().__init__(window)
        self.setWindowTitle("Something went wrong")
        self.what = Label(face="bold", wrap=True)
        self._advice = Label(tone="dim", wrap=True)
        self._details = ""
        self._typed_in: QPlainTextEdit | None = None  # It keeps the keys while this is shown.
        self._elsewhere = self._way_on("Save elsewhere…", files.ask_elsewhere)
        self._ways_on = {
            self._way_on("Try again", files.try_again): (MissingError,),
            self._elsewhere: (StrandedError,),
            self._way_on("Open the changed file", files.reopen): (ReplacedError,),
            self._way_on("Restore a backup…", files.ask_restore): (
                StrandedError,
                UnopenedError,
                BehindError,
            ),
            self._way_on("Quit anyway", quit_anyway): (UnkeptError,),
        }
        copy, close = KeyButton("Copy details"), KeyButton("Close", "Esc", "primary")
        copy.clicked.connect(lambda: QApplication.clipboard().setText(self._details))
        close.clicked.connect(self.close)
        buttons = row(*self._ways_on, STRETCH, copy, close)
        self.setLayout(column(self.what, self._advice, buttons, gap=12, margins=(18, 16, 18, 14)))
        self.what.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)

    @property
    def is_aside(self) -> bool:
        return self.isVisible() and self._typed_in is not None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Some desktops give a new window the keys, whether it asks for them or not."""
        box, is_typing = self._typed_in, event.text() and event.key() != Qt.Key.Key_Escape
        if box and isValid(box) and is_typing and self.hasFocus():
            box.activateWindow()
            box.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Esc closes this box before it does anything in the window that has kept the keys."""
        is_escape = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        return is_escape and event.type() == QEvent.Type.KeyPress and self.is_aside and self.close()

    def report(self, error: BaseException) -> None:
        self._details = f"Tephra Desk {__version__}\n{''.join(traceback.format_exception(error))}"
        logging.getLogger("tephra_desk").error("%s", self._details)
        expected = isinstance(error, DeskError)
        words = _PYSIDES_PREFACE.sub("", str(error))
        self.what.setText(words if expected else "The desk met a fault of its own.")
        self._advice.setText(
            next(text for kind, text in _ADVICE.items() if isinstance(error, kind))
        )
        for button, kinds in self._ways_on.items():
            button.setVisible(isinstance(error, kinds))
        if isinstance(error, RuinedError):
            self._elsewhere.hide()
        self.setMinimumWidth(
            theme.px(700 if isinstance(error, ReplacedError | UnkeptError) else 540)
        )
        self.adjustSize()
        self.resize(self.width(), self.heightForWidth(self.width()))
        self._come_up(is_question=isinstance(error, UnkeptError))

    def _come_up(self, *, is_question: bool) -> None:
        attended, was_aside = QApplication.focusWidget(), self.is_aside
        if is_question or not self.isActiveWindow():
            is_typing = isinstance(attended, QPlainTextEdit) and not attended.isReadOnly()
            self._typed_in = (
                cast(QPlainTextEdit, attended) if is_typing and not is_question else None
            )
        if self._typed_in and isValid(self._typed_in):
            self._typed_in.window().installEventFilter(self)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating, self._typed_in is not None)
        if not self.isVisible():
            self.setFocus()  # On no button, which a stray space would press.
        self.show()
        self.raise_()
        if is_question or (was_aside and attended and not self.is_aside):
            self.activateWindow()

    def _way_on(self, label: str, run: Callable[[], object]) -> KeyButton:
        button = KeyButton(label)
        button.clicked.connect(self.close)
        button.clicked.connect(lambda: run())
        return button
