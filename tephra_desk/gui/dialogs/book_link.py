"""Linking the narrator's own PDF of the book."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QDialog, QLineEdit, QWidget

from tephra_desk.core.errors import BadInputError
from tephra_desk.gui import book_pdf
from tephra_desk.gui.book_pdf import BookLink
from tephra_desk.gui.file_dialogs import ask_to_open
from tephra_desk.gui.widgets.boxes import STRETCH, column, row, size_within_screen
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.gui.widgets.number_box import NumberBox
from tephra_desk.gui.widgets.text import Label

LANDMARK = 13  # The page headed "Actions".
_ABOUT = "Page numbers in the Rules panel will open it. The file stays where it is."
_OPENERS = ("My PDF viewer", "My web browser")
_ADVICE = "Many viewers cannot be told a page. Chrome, Edge and Firefox can."


class BookLinkDialog(QDialog):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setWindowTitle("Your PDF of the Playing Guide")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        known = book_pdf.linked()
        link = known or BookLink(Path())
        self.file = QLineEdit(str(link.file) if known else "", placeholderText="No file yet")
        self.file.setAccessibleName("The PDF")
        self.landmark = NumberBox(f"The PDF's page for page {LANDMARK}")
        self.landmark.setText(str(LANDMARK + link.offset))
        self.opener = QComboBox()
        self.opener.addItems(_OPENERS)
        self.opener.setCurrentIndex(link.in_browser)
        self.opener.setAccessibleName("Open it in")
        self.message = Label(wrap=True)
        choose, trial = KeyButton("Choose…"), KeyButton(f"Try p. {LANDMARK}")
        save, cancel = KeyButton("Save", "Enter", "primary"), KeyButton("Cancel", "Esc")
        unlink = KeyButton("Unlink")
        unlink.setEnabled(known is not None)
        landmark = Label(f"The book's p. {LANDMARK}, “Actions”, is the PDF's page")
        self.setLayout(
            column(
                Label(_ABOUT, tone="dim", wrap=True),
                row(self.file, choose),
                row(landmark, self.landmark, STRETCH),
                row(Label("Open it in"), self.opener, trial, STRETCH),
                Label(_ADVICE, "small", "dim", wrap=True),
                self.message,
                STRETCH,
                row(save, cancel, STRETCH, unlink),
                gap=9,
                margins=(18, 16, 18, 14),
            )
        )
        size_within_screen(self, 540, 280)
        choose.clicked.connect(self._choose)
        trial.clicked.connect(self._try)
        save.clicked.connect(self._save)
        cancel.clicked.connect(self.reject)
        unlink.clicked.connect(self._unlink)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._save()
        else:
            super().keyPressEvent(event)

    def _choose(self) -> None:
        def use(path: Path) -> None:
            self.file.setText(str(path))

        ask_to_open(self, "Your PDF of the Playing Guide", "PDF (*.pdf)", Path.home(), use)

    def _read(self) -> BookLink:
        if not self.file.text().strip():
            raise BadInputError("Choose the file first.")
        file = Path(self.file.text().strip()).absolute()
        book_pdf.check(file)
        offset = (self.landmark.number() or LANDMARK) - LANDMARK
        return BookLink(file, offset, bool(self.opener.currentIndex()))

    def _try(self) -> None:
        try:
            self.message.show_text(book_pdf.open_at(self._read(), LANDMARK), "text")
        except BadInputError as problem:
            self.message.show_text(str(problem), "bad")

    def _save(self) -> None:
        try:
            book_pdf.keep(self._read())
        except BadInputError as problem:
            self.message.show_text(str(problem), "bad")
        else:
            self.accept()

    def _unlink(self) -> None:
        book_pdf.keep(None)
        self.accept()
