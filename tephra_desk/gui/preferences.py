"""The narrator's own settings, which belong to no saga."""

from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from PySide6.QtCore import QByteArray, QObject, QSettings, Signal

from tephra_desk import paths
from tephra_desk.gui.workspaces import WORKSPACES

MOST_RECENT = 8


class Setting(Struct, frozen=True, eq=False):
    key: str
    title: str
    options: dict[str, str]  # Value to label.
    default: str = ""  # If it is not the first.


THEME = Setting(
    "theme",
    "Theme",
    {"system": "Follow the system", "ink": "Dark, ink and brass", "parchment": "Light, parchment"},
)
TEXT_SIZE = Setting(
    "text-size", "Text size", {"12": "Small", "13": "Usual", "15": "Large", "17": "Larger"}, "13"
)
DESK_ROLLS = Setting(
    "desk-rolls", "The desk rolls for", {"npcs": "NPCs", "everyone": "Everyone", "nobody": "Nobody"}
)
PLAYERS_CALL = Setting(
    "players-call", "Players call out", {"faces": "Die faces", "totals": "Totals"}
)
LOG_DICE = Setting(
    "log-dice", "Dice in the log", {"hover": "When hovering", "always": "Under each line"}
)
VERDICTS = Setting(
    "verdicts",
    "Verdicts on encounters",
    {"always": "Worked out unasked", "asked": "Only in a forecast"},
)
WORKSPACE = Setting("workspace", "Workspace", {name: name for name in WORKSPACES})
SETTINGS = (THEME, TEXT_SIZE, DESK_ROLLS, PLAYERS_CALL, LOG_DICE)


class Projection(NamedTuple):
    """How the player screen was left."""

    display: str  # Empty for a window.
    covered: bool


class Preferences(QObject):
    changed = Signal()

    def __init__(self, file: Path | None = None) -> None:
        super().__init__()
        self._store = QSettings(str(file or paths.settings_file()), QSettings.Format.IniFormat)

    def __getitem__(self, setting: Setting) -> str:
        value = str(self._store.value(setting.key))
        return value if value in setting.options else setting.default or next(iter(setting.options))

    def __setitem__(self, setting: Setting, value: str) -> None:
        if self._store.value(setting.key) != value:  # Qt would sync the file to disk all the same.
            self._store.setValue(setting.key, value)
        if setting is not WORKSPACE:
            self.changed.emit()

    def recent(self) -> list[Path]:
        """The latest first."""
        names = (self._store.value(f"recent/{place}") for place in range(MOST_RECENT))
        return [Path(name) for name in names if isinstance(name, str)]

    def note_opened(self, saga: Path) -> None:
        if self.recent()[:1] == [saga.absolute()]:
            return
        latest = dict.fromkeys([saga.absolute(), *self.recent()])
        for place, path in enumerate(list(latest)[:MOST_RECENT]):
            self._store.setValue(f"recent/{place}", str(path))
        self._store.sync()

    def encounter_in(self, saga: Path) -> str:
        """The one that was last chosen."""
        return str(self._store.value(f"encounter/{paths.fingerprint(saga)}", ""))

    def keep_encounter(self, saga: Path, key: str) -> None:
        self._store.setValue(f"encounter/{paths.fingerprint(saga)}", key)

    def projection(self) -> Projection | None:
        display = self._store.value("players/display")
        covered = self._store.value("players/covered") == "yes"
        return Projection(display, covered) if isinstance(display, str) else None

    def keep_projection(self, projection: Projection | None) -> None:
        if projection == self.projection():
            return
        if projection:
            self._store.setValue("players/display", projection.display)
            self._store.setValue("players/covered", "yes" if projection.covered else "no")
        else:
            self._store.remove("players")
        self._store.sync()

    def shortcuts(self) -> dict[str, list[str]]:
        """The keys that the narrator has chosen, by the action's name."""
        self._store.beginGroup("keys")
        saved = {name: self._store.value(name) for name in self._store.childKeys()}
        self._store.endGroup()
        return {name: keys.splitlines() for name, keys in saved.items() if isinstance(keys, str)}

    def keep_shortcuts(self, name: str, keys: list[str] | None) -> None:
        """None goes back to the usual ones."""
        if keys is None:
            self._store.remove(f"keys/{name}")
        else:
            self._store.setValue(f"keys/{name}", "\n".join(keys))
        self._store.sync()

    def layout(self, name: str) -> QByteArray:
        saved = self._store.value(f"layout/{name}")
        return saved if isinstance(saved, QByteArray) else QByteArray()

    def keep_layout(self, **parts: QByteArray) -> None:
        for name, state in parts.items():
            self._store.setValue(f"layout/{name}", state)
        self._store.sync()
