"""Bringing stat blocks in, with a preview of what was and was not understood."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from tephra_desk.core.errors import BadInputError, RefusedError
from tephra_desk.core.modifiers import signed
from tephra_desk.core.wording import capital, counted, listed
from tephra_desk.exchange.tephra.imports.arrival import fates, fitted, importing, namesakes
from tephra_desk.exchange.tephra.imports.reading import Found, Reading
from tephra_desk.exchange.tephra.imports.sources import SUFFIXES, read_file, read_pasted
from tephra_desk.gui import theme
from tephra_desk.gui.drafts import DraftDialog
from tephra_desk.gui.file_dialogs import ask_to_open
from tephra_desk.gui.tephra.typed import Session
from tephra_desk.gui.widgets.boxes import STRETCH, column, row, size_within_screen
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.gui.widgets.table import Table
from tephra_desk.gui.widgets.text import Label, ShortLabel
from tephra_desk.rulesets.tephra.book import book

_COLUMNS = {
    "Name": 190,
    "Goes to": 110,
    "HP, wounds, AP": 120,
    "Acc, Eva, Stk, Def": 140,
    "Gear and specialties": 0,
}
_PASTE = "Paste a stat block in the book's layout, or cells from a spreadsheet."
_TO_CHECK = "Left out, or worth checking"
_MOST_NOTES = 200


class ImportDialog(DraftDialog):
    def __init__(self, window: QWidget, session: Session, pasted: str) -> None:
        super().__init__(window)
        self.setWindowTitle("Import")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._session, self._reading = session, Reading(())
        self.pasted = QPlainTextEdit(pasted, placeholderText=_PASTE, tabChangesFocus=True)
        self._as_opened = self.typed()
        self.problem = ShortLabel(tone="bad")
        self.unread = QPlainTextEdit(readOnly=True, placeholderText="Nothing.")
        for box, name in ((self.pasted, "Pasted text"), (self.unread, _TO_CHECK)):
            box.setObjectName("notes")
            box.setAccessibleName(name)
            box.setFixedHeight(theme.px(104))
        self.table = Table("Understood", _COLUMNS)
        self._source = ShortLabel(tone="dim")
        self._take = KeyButton("Import", "Ctrl+Enter", "primary")
        self._to_library = KeyButton("Adventurers to the library too")
        choose, cancel = KeyButton("Choose a file…", "Ctrl+O"), KeyButton("Cancel", "Esc")
        self.setLayout(
            column(
                row(choose, self._source, STRETCH, gap=10),
                self.pasted,
                Label("Understood", "heading", "brass"),
                self.table,
                Label(_TO_CHECK, "heading", "brass"),
                self.unread,
                row(self._take, cancel, self.problem, STRETCH, self._to_library),
                margins=(16, 14, 16, 14),
            )
        )
        size_within_screen(self, 940, 600)
        self._pause = QTimer(self, singleShot=True, interval=200)
        self._pause.timeout.connect(self._read_pasted)
        self.pasted.textChanged.connect(self._pause.start)
        self.pasted.textChanged.connect(self.problem.clear)
        choose.clicked.connect(self._choose)
        cancel.clicked.connect(self.reject)
        self._take.clicked.connect(self._import)
        self._to_library.clicked.connect(self._switch_destination)
        self._read_pasted()
        (self.table if pasted else self.pasted).setFocus()

    @property
    def is_unsaved(self) -> bool:
        return bool(self.typed()) and self.typed() != self._as_opened

    def complain(self, words: str) -> None:
        self.problem.setText(words)

    def typed(self) -> str:
        return self.pasted.toPlainText().strip()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._import()
        elif event.key() == Qt.Key.Key_O and event.modifiers():
            self._choose()
        else:
            super().keyPressEvent(event)

    def _choose(self) -> None:
        kinds = f"Stat blocks ({' '.join(f'*{suffix}' for suffix in SUFFIXES)});;All files (*)"
        ask_to_open(self, "Import", kinds, self._session.desk.saga.path.parent, self._read_file)

    def _read_file(self, path: Path) -> None:
        self.pasted.clear()
        self._read(path.name, lambda: read_file(path))

    def _read_pasted(self) -> None:
        text = self.pasted.toPlainText()
        self._read("", lambda: read_pasted(text) if text.strip() else Reading(()))

    def _read(self, source: str, read: Callable[[], Reading]) -> None:
        self._pause.stop()
        self._source.setText(
            source or "CSV, Excel, OpenDocument, Roll20, tephraSheet, a pack, or text"
        )
        try:
            self._reading = read()
            self._show()
        except BadInputError as error:
            self._reading = Reading((), (f"Could not read {source or 'this'}: {error}",))
            self._show()

    def _switch_destination(self) -> None:
        button = self._to_library
        button.present("✓ " * (not button.lit) + button.label.lstrip("✓ "), lit=not button.lit)
        self._show()

    def _show(self) -> None:
        self.problem.clear()
        documents = self._session.desk.documents
        reading = fitted(documents, self._reading)
        where = fates(documents, reading, all_to_library=self._to_library.lit)
        cells = [_cells(*pair) for pair in zip(reading.found, where, strict=True)]
        cells += [[brew.name, "Homebrew", "", "", capital(brew.kind)] for brew in reading.homebrew]
        self.table.present(cells, -1)
        notes = [*reading.problems, *reading.unread]
        notes += namesakes(documents, reading, where)
        notes += [f"{found.sheet.name}: {part}" for found in reading.found for part in found.unread]
        more = [f"… and {len(notes) - _MOST_NOTES} more."] * (len(notes) > _MOST_NOTES)
        self.unread.setPlainText("\n".join(map(capital, notes[:_MOST_NOTES] + more)))
        coming = len(where) - where.count("already here")
        skipped = f", leaving out {len(reading.problems)}" * bool(reading.problems and coming)
        what = [counted(coming, "stat block")] * bool(coming or not reading.homebrew)
        what += ["the homebrew"] * bool(reading.homebrew)
        self._take.present(f"Import {listed(what)}{skipped}", "Ctrl+Enter")
        self._take.setEnabled(bool(coming or reading.homebrew))
        self._to_library.setVisible(any(f.sheet.role == "adventurer" for f in reading.found))

    def _import(self) -> None:
        if self._pause.isActive():
            self._read_pasted()
        session, to_library = self._session, self._to_library.lit
        try:
            chore = importing(session.desk.documents, self._reading, all_to_library=to_library)
        except (RefusedError, BadInputError) as refusal:
            self.complain(str(refusal))
            return
        if session.apply(chore, session.interview()):
            self.accept()


def _cells(found: Found, fate: str) -> list[str]:
    sheet = found.sheet
    hindrance = book().armor[sheet.armor].evade
    bonuses = (sheet.accuracy, sheet.evade + hindrance, sheet.strike, sheet.defense)
    gear = [weapon.name or weapon.kind for weapon in sheet.weapons]
    included = f" ({signed(hindrance)} evade included)" * bool(hindrance)
    gear += [f"{sheet.armor} armor{included}"] * (sheet.armor != "none")
    pools = ", ".join(
        f"{left}/{most}" if fate == "party" and left not in (None, most) else str(most)
        for left, most in ((found.hp, sheet.hp), (found.wounds, sheet.wounds), (None, sheet.ap))
    )
    extras = ", ".join([*gear, *sheet.specialties])
    return [sheet.name, capital(fate), pools, " ".join(map(signed, bonuses)), extras]
