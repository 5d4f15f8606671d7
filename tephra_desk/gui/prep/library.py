"""The Library panel: search, filters and the list of NPCs."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QMimeData, Qt
from PySide6.QtGui import QDrag, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit

from tephra_desk.core.wording import capital, counted
from tephra_desk.gui import actions, prep_actions, quick
from tephra_desk.gui.held_key import modifiers_held
from tephra_desk.gui.panels.turn_order import LIBRARY_ENTRY
from tephra_desk.gui.prep.panel import MARGINS, PrepPanel
from tephra_desk.gui.widgets.boxes import column, row
from tephra_desk.gui.widgets.table import Table
from tephra_desk.gui.widgets.text import ShortLabel
from tephra_desk.prep import library
from tephra_desk.prep.records import NPCS
from tephra_desk.table import commands
from tephra_desk.table.profile import Profile
from tephra_desk.table.terms import LONGEST_NAME

if TYPE_CHECKING:
    from tephra_desk.gui.window import Window

_COLUMNS = {"Name": 210, "Level": 56, "Role": 90, "Tags": 150, "Tactics": 0}
_NO_ENTRY = "no entry"  # The key of an empty shelf.
_OWN = "This saga's own"
_STEPS = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}
_STATISTIC = re.compile(r"[:=]\s*[-+−]?\d|\b(hp|ap|hit points)\s*\d|\d\s*(hp|ap)\b", re.IGNORECASE)


class LibraryPanel(PrepPanel):
    workspaces = ("library", "encounters")

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._own: Mapping[str, Profile] | None = None
        self._entries: list[tuple[str, Profile, str, list[str]]] = []
        self._keys: list[str] = []
        self.search = _SearchBox(self)
        self.level = _filter(
            "Level",
            "Any level",
            *(f"Level {n + 1}" for n in range(self.session.desk.game.top_level)),
        )
        self.role = _filter("Role", "Any role", "Adversary", "Villain", "Adventurer", _OWN)
        self.tag = _filter("Tag", "Any tag")
        self.table = _Entries(self)
        self._count = ShortLabel(face="small", tone="dim")
        deeds = (prep_actions.NEW_ENTRY, prep_actions.CLONE, prep_actions.PORTRAIT, actions.REMOVE)
        self._deeds = self.buttons(*deeds, *self.session.front.library_deeds)
        filters = row(self.level, self.role, self.tag, gap=4)
        self.setLayout(
            column(self.search, filters, self.table, self._count, self._deeds, margins=MARGINS)
        )
        self.setFocusProxy(self.search)
        self.search.textChanged.connect(self._narrow)
        for box in (self.level, self.role, self.tag):
            box.activated.connect(self._narrow)
        self.table.chosen.connect(self._show_entry)
        self.table.doubleClicked.connect(self.take)

    @property
    def key(self) -> str:
        return self._keys[self.table.place] if self.table.place >= 0 else ""

    def listed(self) -> list[Profile]:
        entries = library.entries(self.session.desk.documents)
        return [entries[key] for key in self._keys]

    def refresh(self) -> None:
        browsing = self.session.workspace == "library"
        self._deeds.setVisible(browsing)
        self.table.show_columns(len(_COLUMNS) if browsing else 2)
        stage = self.session.desk.stage
        wanted = stage.key if isinstance(stage, library.Shelf) else self.key
        self._read_entries()
        self._list(wanted)
        if wanted != self.key and library.entry(self.session.desk.documents, wanted) and browsing:
            self._clear_filters()
            self._list(wanted)
        self._show_entry()

    def take(self) -> None:
        """Edits the entry, or adds it to the encounter."""
        sheet = library.entry(self.session.desk.documents, self.key)
        if sheet and self.session.workspace == "library":
            quick.edit_sheet(self.main)
        elif sheet:
            self.session.perform(commands.Add(sheet=sheet, origin=self.key))

    def _read_entries(self) -> None:
        documents = self.session.desk.documents
        if documents.all(NPCS) is self._own:
            return
        self._own = documents.all(NPCS)
        entries = library.named_entries(documents)
        self._entries = [
            (
                key,
                sheet,
                library.words_of(documents, sheet).casefold(),
                _cells(sheet, name),
            )
            for key, (name, sheet) in sorted(entries.items(), key=lambda e: e[1][1].name.casefold())
        ]
        chosen = self.tag.currentText()
        self.tag.clear()
        tags = {tag for _, sheet in entries.values() for tag in sheet.tags}
        self.tag.addItems(["Any tag", *sorted(tags)])
        self.tag.setCurrentText(chosen)

    def _clear_filters(self) -> None:
        self.search.blockSignals(True)
        self.search.clear()
        self.search.blockSignals(False)
        for box in (self.level, self.role, self.tag):
            box.setCurrentIndex(0)

    def _narrow(self) -> None:
        self._list("")
        self._show_entry()

    def _list(self, wanted: str) -> None:
        found, typed = self._entries, self.search.text().casefold().strip()
        for word in typed.split():
            found = [each for each in found if word in each[2]]
        if typed:
            found = sorted(found, key=lambda each: not each[2].startswith(typed))
        if level := self.level.currentIndex():
            found = [each for each in found if each[1].level == level]
        if self.role.currentText() == _OWN:
            found = [each for each in found if each[0] in (self._own or ())]
        elif self.role.currentIndex():
            found = [each for each in found if each[1].role == self.role.currentText().lower()]
        if self.tag.currentIndex() > 0:
            found = [each for each in found if self.tag.currentText() in each[1].tags]
        self._keys = [each[0] for each in found]
        # Nothing is chosen after a removal, so that a second press removes nothing else.
        is_gone = wanted and not library.entry(self.session.desk.documents, wanted)
        place = self._keys.index(wanted) if wanted in self._keys else -1 if is_gone else 0
        self.table.present([each[3] for each in found], place)
        advice = " Drag one in, or double-click it." * (self.session.workspace == "encounters")
        self._count.setText(f"{counted(len(found), 'NPC')}.{advice}" if found else "None matches.")

    def _show_entry(self) -> None:
        stage = self.session.desk.stage
        key = self.key if self._keys else _NO_ENTRY
        if isinstance(stage, library.Shelf) and key not in ("", stage.key):
            self.session.go("library", key)


class _SearchBox(QLineEdit):
    """The list answers to the arrows and Enter from here, and a pasted stat block is imported."""

    def __init__(self, panel: LibraryPanel) -> None:
        super().__init__(placeholderText="Search names, tags, tactics and notes")
        self._panel = panel
        self.setAccessibleName("Search the library")

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            keys = QKeySequence.StandardKey
            if event.key() in _STEPS or event.matches(keys.Undo) or event.matches(keys.Redo):
                event.setAccepted(event.key() in _STEPS)
                return event.isAccepted()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        pasting = event.matches(QKeySequence.StandardKey.Paste)
        block = pasting and _is_stat_block(QApplication.clipboard().text().strip())
        if event.key() in _STEPS:
            self._panel.table.step(_STEPS[Qt.Key(event.key())])
        elif _is_enter(event):
            self._panel.take()
        elif event.key() == Qt.Key.Key_Escape and self.text():
            self.clear()
        elif not (block and self._panel.session.front.paste(self._panel.main)):
            super().keyPressEvent(event)


class _Entries(Table):
    def __init__(self, panel: LibraryPanel) -> None:
        super().__init__("NPCs", _COLUMNS)
        self._panel = panel
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if _is_enter(event):
            self._panel.take()
        else:
            super().keyPressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        left = not self.viewport().rect().contains(event.position().toPoint())
        if event.buttons() & Qt.MouseButton.LeftButton and left and self._panel.key:
            entry, drag = QMimeData(), QDrag(self)
            entry.setData(LIBRARY_ENTRY, self._panel.key.encode())
            drag.setMimeData(entry)
            drag.setPixmap(self.viewport().grab(self.visualRect(self.rows.index(self.place, 0))))
            drag.exec(Qt.DropAction.CopyAction)


def _is_stat_block(text: str) -> bool:
    """Rather than words to search for."""
    return len(text) > LONGEST_NAME or len(text.splitlines()) > 1 or bool(_STATISTIC.search(text))


def _filter(name: str, *choices: str) -> QComboBox:
    box = QComboBox()
    box.addItems(choices)
    box.setAccessibleName(name)
    box.setMaxVisibleItems(16)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(4)
    return box


def _cells(sheet: Profile, name: str) -> list[str]:
    level = str(sheet.level or "")
    return [name, level, capital(sheet.role), ", ".join(sheet.tags), sheet.tactics]


def _is_enter(event: QKeyEvent) -> bool:
    """Not Ctrl+Enter, which may be one too many for the import that has just closed."""
    return event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not modifiers_held(event)
