"""Choosing a backup by what it holds."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QWidget

from tephra_desk.core.wording import capital, counted
from tephra_desk.desk import HOUSE_RULES
from tephra_desk.gui.widgets.boxes import STRETCH, column, row, size_within_screen
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.gui.widgets.table import Table
from tephra_desk.gui.widgets.text import Label
from tephra_desk.prep.records import SPOILS
from tephra_desk.saga import backups
from tephra_desk.saga.backups import Backup
from tephra_desk.saga.errors import SagaError

_REASONS = {
    "opening": "on opening",
    "play": "in play",
    "closing": "on closing",
    "upgrade": "before an upgrade",
    "rescue": "on screen when the file failed",
}
_UNCOUNTED = (HOUSE_RULES, SPOILS.name)
_ABOUT = "A backup is restored as a new saga. No file is overwritten."
_UNREADABLE = "That backup cannot be read. Choose another."
_NONE = "There are no backups yet. They are made as you play."


class RestoreDialog(QDialog):
    def __init__(
        self,
        window: QWidget,
        saga: Path | None,
        restore: Callable[[Backup], None],
        rescue: Path | None = None,
    ) -> None:
        super().__init__(window)
        self.setWindowTitle("Restore a backup")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._restore, self._rescue = restore, rescue
        self._folders = backups.folders()
        self._backups: list[Backup] = []
        self._sound: list[int] = []  # The places of those that can be read.
        self.sagas = QComboBox()
        self.sagas.setAccessibleName("Saga")
        self.sagas.addItems([backups.name_of(folder) for folder in self._folders])
        self.sagas.setPlaceholderText("Choose a saga")
        advice = _ABOUT if self._folders else _NONE
        if saga and backups.folder_of(saga) in self._folders:
            self.sagas.setCurrentIndex(self._folders.index(backups.folder_of(saga)))
        elif saga and self._folders:
            self.sagas.setCurrentIndex(-1)
            advice = f"{saga.name} has no backups. If it was moved or copied, choose its original."
        self.table = Table("Backups", {"Taken": 380, "Holds": 0, "Last step": 0})
        take, cancel = KeyButton("Restore", "Enter", "primary"), KeyButton("Cancel", "Esc")
        self._take_button = take
        self.about = about = Label(advice, tone="dim", wrap=True)
        bottom = row(take, cancel, about, gap=10)
        bottom.setStretch(2, 1)
        top = row(Label("Backups of", "heading", "brass"), self.sagas, STRETCH, gap=10)
        self.setLayout(column(top, self.table, bottom, margins=(16, 14, 16, 14)))
        size_within_screen(self, 1180, 420)
        self.sagas.currentIndexChanged.connect(self._list)
        self.sagas.activated.connect(lambda: self.table.setFocus())
        self.table.activated.connect(self._take)
        take.clicked.connect(self._take)
        cancel.clicked.connect(self.reject)
        self._list()
        (self.table if self._backups else self.sagas).setFocus()

    def _list(self) -> None:
        self._take_button.setEnabled(self.sagas.currentIndex() >= 0)
        if self.sagas.currentIndex() >= 0:
            self._backups = backups.listed(self._folders[self.sagas.currentIndex()])
            rows = [_cells(backup) for backup in self._backups]
            self._sound = [place for place, (_, _, last) in enumerate(rows) if last is not None]
            rescues = [place for place in self._sound if self._backups[place].path == self._rescue]
            cells = [[taken, holds, last or ""] for taken, holds, last in rows]
            self.table.present(cells, next(iter(rescues + self._sound), 0))

    def _take(self) -> None:
        if self.table.place not in self._sound:
            self.about.show_text(_UNREADABLE, "bad")
            return
        self.accept()
        self._restore(self._backups[self.table.place])


def _cells(backup: Backup) -> tuple[str, str, str | None]:
    """One that cannot be read has no last step."""
    taken = f"{backup.taken.astimezone():%a %d %b %Y, %H:%M}, {_REASONS.get(backup.reason, '')}"
    try:
        contents = backups.contents(backup)
    except SagaError as error:
        return taken, f"{capital(error.why)}.", None
    kinds = {kind: count for kind, count in contents.documents.items() if kind not in _UNCOUNTED}
    counts = [counted(contents.steps, "step"), *(counted(n, kind) for kind, n in kinds.items())]
    return taken, ", ".join(counts).replace("npc", "NPC"), contents.last_step
