"""Creating, opening, copying and restoring sagas from the window."""

from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import cast

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from tephra_desk import paths
from tephra_desk.gui.drafts import before_leaving, unsaved
from tephra_desk.gui.file_dialogs import ask_to_open, ask_to_save, write_file
from tephra_desk.gui.keeper import Keeper
from tephra_desk.gui.preferences import WORKSPACE
from tephra_desk.gui.saga_lock import SagaLock
from tephra_desk.gui.session import Session
from tephra_desk.gui.workspaces import Workspace
from tephra_desk.prep.campaign import Campaign
from tephra_desk.prep.games import GAMES, USUAL
from tephra_desk.saga import backups
from tephra_desk.saga.errors import DAMAGED, RuinedError, SagaError, UnkeptError, UnopenedError

_SAGAS = f"Sagas (*{paths.SAGA_SUFFIX})"
_READ_ONLY = "The file or its folder is read-only, so nothing can be saved until that is put right."
CHECKED_AT_ONCE = 4_000_000  # Bytes, which take 4 ms. A larger saga is checked once it is in view.


class SagaFiles:
    def __init__(self, window: QWidget, session: Session) -> None:
        self._window, self._session = window, session
        self._lock: SagaLock | None = None
        self._last_tried: Path | None = None
        self._former: Path | None = None  # The saga whose place the open one took.
        self.keeper = Keeper(session)
        self.keeper.opened_a_ruin.connect(self._back_out)
        self.deferred = False  # The last saga asked for is open in another window.

    def open(self, path: Path) -> None:
        """The open saga stays open if this one cannot be."""
        self._session.leaving.emit()
        if self._is_open(path) and not self._would_drop_drafts(path):
            self._session.attempt(lambda: self._switch_to(path))
        else:
            self._leave(lambda: self._switch_to(path))

    def close(self) -> None:
        if self._lock:
            self.keeper.stop()
            self._session.desk.close()
            self._lock.release()
            self._lock = None

    def unkept(self) -> UnkeptError | None:
        """What to say before closing, if the file does not hold what is on screen."""
        failure = self.keeper.secure() if self._lock else None
        if not failure or (isinstance(failure, RuinedError) and not self._session.unsaved_text):
            return None
        kept = "is kept only as a backup" if self.keeper.rescue else "will be lost if you quit"
        return UnkeptError(f"{failure} What is on screen {kept}.")

    def reopen(self) -> None:
        self.open(self._session.desk.saga.path)

    def try_again(self) -> None:
        if self._last_tried:
            self.open(self._last_tried)

    def create(self, path: Path, ruleset: str = USUAL) -> None:
        self._make_and_open(path, lambda: Campaign.create(path, ruleset).close())

    def open_sample(self, ruleset: str = USUAL) -> None:
        """Always a fresh one: an earlier sample may have become somebody's saga."""
        from tephra_desk.exchange.sample import write_sample

        path = backups.unused(_sagas_folder(), GAMES[ruleset].sample)
        self._make_and_open(path, lambda: write_sample(path, ruleset))

    def restore(self, backup: backups.Backup) -> None:
        def restore() -> str:
            path = backups.restore(backup, paths.sagas_folder())
            former, rescue = self._last_tried, self.keeper.rescue
            self._switch_to(path, holds_text=rescue == backup.path)
            if former and rescue and rescue != backup.path:
                return f"Restored as {path.name}. Later play is among the backups of {former.stem}."
            return f"Restored as {path.name}. The other file is as it was."

        self._leave(restore)

    def ask_new(self) -> None:
        from tephra_desk.gui.dialogs.which_game import WhichGame

        WhichGame(self._window, self._ask_where).open()

    def _ask_where(self, ruleset: str) -> None:
        start = backups.unused(_sagas_folder(), "My saga")
        title, create = f"New {GAMES[ruleset].title} saga", partial(self.create, ruleset=ruleset)
        ask_to_save(self._window, title, _SAGAS, start, create, may_replace=False)

    def ask_open(self) -> None:
        folder = self._last_tried.parent if self._last_tried else paths.sagas_folder()
        kinds = f"Sagas and exported sagas (*{paths.SAGA_SUFFIX} *.json)"
        ask_to_open(self._window, "Open a saga", kinds, folder, self.open)

    def ask_copy(self) -> None:
        saga = self._session.desk.saga

        def copy(path: Path) -> str:
            _require_unused(path)
            saga.copy_to(path)
            return f"A copy is saved as {path.name}."

        start = backups.unused(saga.path.parent, f"{saga.path.stem} copy")
        self.ask_to_save("Save a copy", _SAGAS, start, copy, may_replace=False)

    def ask_elsewhere(self) -> None:
        """Play goes on in the new file, with the open card as it is."""
        desk = self._session.desk

        def move(path: Path) -> str:
            _require_unused(path)
            desk.saga.copy_to(path)
            self._switch_to(path, moving=True)
            return f"The saga is now {path.name}."

        start = backups.unused(_sagas_folder(), desk.saga.path.stem)
        self.ask_to_save("Save elsewhere", _SAGAS, start, move, may_replace=False)

    def ask_restore(self) -> None:
        from tephra_desk.gui.dialogs.restore import RestoreDialog

        if self._lock:
            self.keeper.secure()
        dialog = RestoreDialog(self._window, self._last_tried, self.restore, self.keeper.rescue)
        dialog.show()
        # The box that led here has gone, so a double click's second half lands on the window.
        QTimer.singleShot(QApplication.doubleClickInterval(), dialog, dialog.activateWindow)

    def ask_script(self) -> None:
        from tephra_desk.exchange.script import write_script

        def export(path: Path) -> str:
            desk = self._session.desk
            title = desk.stage_for(desk.fight_id).read().title
            write_file(path, write_script(title, desk.script_steps(), desk.rules.id).encode())
            return f"The fight is exported as {path.name}."

        start = self._session.desk.saga.path.with_suffix(".toml")
        self.ask_to_save("Export the fight", "Fight scripts (*.toml)", start, export)

    def ask_json(self) -> None:
        from tephra_desk.exchange.saga_json import export_saga

        def export(path: Path) -> str:
            write_file(path, export_saga(self._session.desk.saga).encode())
            return f"The saga is exported as {path.name}."

        start = self._session.desk.saga.path.with_suffix(".json")
        self.ask_to_save("Export the saga", "JSON (*.json)", start, export)

    def ask_to_save(
        self, title: str, kinds: str, start: Path, use: Callable[[Path], str], **options: bool
    ) -> None:
        def attempt(path: Path) -> None:
            self._session.attempt(lambda: use(path))

        ask_to_save(self._window, title, kinds, start, attempt, **options)

    def _make_and_open(self, path: Path, make: Callable[[], object]) -> None:
        def both() -> str:
            make()
            return self._switch_to(path)

        self._leave(both)

    def _leave(self, switch: Callable[[], str]) -> None:
        before_leaving(self._window, "go on", partial(self._session.attempt, switch))

    def _is_open(self, path: Path) -> bool:
        here = self._lock and self._session.desk.saga.path
        return bool(here and paths.fingerprint(path) == paths.fingerprint(here))

    def _would_drop_drafts(self, path: Path) -> bool:
        """Another program may have put quite another saga in the open one's place."""
        if unsaved(self._window):
            with suppress(SagaError), closing(_open_checked(path)) as desk:
                return not self._session.can_go_on_in(desk)
        return False

    def _switch_to(self, path: Path, *, moving: bool = False, holds_text: bool = False) -> str:
        if path.suffix.lower() == ".json":
            return self._open_export(path)
        session, path = self._session, path.absolute()
        self._last_tried = path
        same = self._is_open(path)
        lock = self._lock if same and self._lock else SagaLock(path)
        self.deferred = not (same or lock.take())
        if self.deferred:
            return f"{path.name} is open in another window."
        try:
            desk = _open_checked(path)
        except SagaError:
            if not same:
                lock.release()
            raise
        self._former = session.desk.saga.path if self._lock and not (same or moving) else None
        if same:
            self.keeper.stop()
        else:
            self.close()
            lock.knocked.connect(self._come_forward)
        self._lock = lock
        resuming = not session.is_open and [path] == session.preferences.recent()[:1]
        workspace = cast(Workspace, session.preferences[WORKSPACE]) if resuming else "play"
        session.use(desk, workspace, going_on=same or moving, holds_text=holds_text)
        self.keeper.start(is_chosen=same)
        session.leaving.emit()
        session.preferences.note_opened(path)
        return _READ_ONLY * desk.saga.is_read_only

    def _back_out(self, error: RuinedError) -> None:
        """With no saga to go back to, what can be read of this one stays in view."""
        ruin, former = self._session.desk.saga.path, self._former
        if former:
            with suppress(SagaError):
                self._switch_to(former)
        self._last_tried, self._former = ruin, None
        self._session.said.emit("")
        self._session.failed.emit(error if self._is_open(ruin) else _unopened(ruin))

    def _open_export(self, source: Path) -> str:
        from tephra_desk.exchange.saga_json import import_saga

        path = backups.unused(_sagas_folder(), source.stem)
        import_saga(source, path)
        self._switch_to(path)
        return f"{source.name} has become the saga {path.name}."

    def _come_forward(self) -> None:
        window = self._window
        window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
        window.raise_()
        window.activateWindow()


def _open_checked(path: Path) -> Campaign:
    desk = Campaign.open(path)
    try:
        if path.stat().st_size <= CHECKED_AT_ONCE:
            desk.saga.check_pages()
    except RuinedError as error:
        desk.close()
        raise _unopened(path) from error
    except (SagaError, OSError):  # Whatever else is wrong is told when it is next met.
        pass
    return desk


def _unopened(ruin: Path) -> UnopenedError:
    return UnopenedError(f"Could not open {ruin.name}: {DAMAGED}.")


def _sagas_folder() -> Path:
    with suppress(OSError):  # Saving there will say what is wrong.
        paths.sagas_folder().mkdir(parents=True, exist_ok=True)
    return paths.sagas_folder()


def _require_unused(path: Path) -> None:
    """One careless click must not put one saga in another's place."""
    if path.exists():
        raise SagaError(f"{path.name} already exists, and is untouched. Choose another name.")
