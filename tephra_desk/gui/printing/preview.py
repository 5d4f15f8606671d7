"""Looking at a printout before it is saved or printed."""

import re
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QComboBox, QDialog, QWidget

from tephra_desk import paths
from tephra_desk.core.wording import counted
from tephra_desk.gui.file_dialogs import ask_to_save, write_file
from tephra_desk.gui.printing.page_view import PageView
from tephra_desk.gui.printing.printout import PAPERS, Printout, size_of, usual_paper
from tephra_desk.gui.widgets.boxes import STRETCH, column, row, size_within_screen
from tephra_desk.gui.widgets.button import KeyButton, keyed_button
from tephra_desk.gui.widgets.text import Label, ShortLabel
from tephra_desk.saga.errors import SagaError

_NOT_IN_FILE_NAMES = re.compile(r'[\x00-\x1f\\/:*?"<>|]')
_NOT_PRINTED = "Nothing was printed. Check the printer and the pages chosen, or save a PDF."


class PrintPreview(QDialog):
    def __init__(self, window: QWidget, printout: Printout) -> None:
        super().__init__(window)
        self.setWindowTitle(f"Print preview: {printout.title}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._printout = printout
        self._printer: QPrinter | None = None  # Finding printers can be slow, so it waits.
        self.view = PageView()
        self.paper = QComboBox()
        self.paper.setAccessibleName("Paper")
        self.paper.addItems(list(PAPERS))
        self.paper.setCurrentText(usual_paper())
        self.count, self.message = Label(tone="dim"), Label(wrap=True)
        self.save_button = keyed_button(self, "Save as PDF…", "Ctrl+S", self._ask_file, "primary")
        self.print_button = keyed_button(self, "Print…", "Ctrl+P", self._ask_printer)
        close = KeyButton("Close", "Esc")
        title = ShortLabel(printout.title, "heading", "brass")
        top = row(title, STRETCH, self.count, self.paper, gap=10)
        bottom = row(self.save_button, self.print_button, close, gap=8)
        bottom.addWidget(self.message, 1)
        self.setLayout(column(top, self.view, bottom, gap=8, margins=(16, 12, 16, 12)))
        size_within_screen(self, 1240 if printout.landscape else 900, 980)
        self.paper.currentTextChanged.connect(self._lay_out)
        close.clicked.connect(self.reject)
        self._lay_out()
        self.view.setFocus()

    def _lay_out(self) -> None:
        layout = self._printout.layout(self.paper.currentText())
        self.view.present(self._printout.pages(layout), size_of(layout))
        self.count.setText(counted(len(self.view.pages), "page"))

    def _ask_file(self) -> None:
        words = _NOT_IN_FILE_NAMES.sub(" ", self._printout.title).split()
        name = " ".join(words).strip(". ") or "Printout"
        folder = paths.sagas_folder()
        start = (folder if folder.is_dir() else Path.home()) / f"{name}.pdf"
        ask_to_save(self, "Save as PDF", "PDF (*.pdf)", start, self._save)

    def _save(self, path: Path) -> None:
        try:
            write_file(path, self._printout.pdf(self.paper.currentText()))
        except SagaError as error:
            self.message.show_text(str(error), "bad")
        else:
            self.message.show_text(f"Saved as {path.name}.", "good")

    def _ask_printer(self) -> None:
        layout = self._printout.layout(self.paper.currentText())
        printer = self._printer = self._printer or QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setDocName(self._printout.title)
        printer.setFullPage(True)
        printer.setPageSize(layout.pageSize())
        printer.setPageOrientation(layout.orientation())
        dialog = QPrintDialog(printer, self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.finished.connect(self._print)
        QDialog.open(dialog)  # Its own `open` wants a slot by name.

    def _print(self, result: int) -> None:
        if self._printer is None or result != QDialog.DialogCode.Accepted:
            return
        if self._printout.send_to(self._printer):
            self.message.show_text("Sent to the printer.", "good")
        else:
            self.message.show_text(_NOT_PRINTED, "bad")
