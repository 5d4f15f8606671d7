"""One window to a saga. A second launch knocks, and the first comes to the front."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QLockFile, QObject, Signal

from tephra_desk import paths
from tephra_desk.saga.errors import SagaError


class SagaLock(QObject):
    knocked = Signal()

    def __init__(self, saga: Path) -> None:
        super().__init__()
        self._folder, self._lock = _folder(), _lock_on(saga)
        self._knock = self._folder / f"{paths.fingerprint(saga)}.knock"
        self._watcher = QFileSystemWatcher(self)
        self._watcher.directoryChanged.connect(self._answer)

    def take(self) -> bool:
        """False if another window has the saga; that one is then asked to show itself."""
        # Play goes on where no lock can be made: the file itself refuses a second writer.
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            if self._lock.tryLock(0):
                self._knock.unlink(missing_ok=True)
                self._watcher.addPath(str(self._folder))
            elif self._lock.error() == QLockFile.LockError.LockFailedError:
                _let_another_program_come_forward()
                self._knock.touch()
                return False
        return True

    def release(self) -> None:
        self._watcher.blockSignals(True)
        self._watcher.deleteLater()  # An error's traceback may keep this lock for long.
        self._lock.unlock()

    def _answer(self) -> None:
        if self._knock.exists():
            self.knocked.emit()
            with suppress(OSError):
                self._knock.unlink()


@contextmanager
def holding_alone(saga: Path) -> Iterator[None]:
    """For a change from the command line, which would stop play in a window that has the saga."""
    lock = _lock_on(saga)
    if not lock.tryLock(0) and lock.error() == QLockFile.LockError.LockFailedError:
        raise SagaError(
            f"{saga.name} is open in a window, and is untouched. Import there, or close it first."
        )
    try:
        yield
    finally:
        lock.unlock()


def _folder() -> Path:
    return paths.own_folder() / "locks"


def _lock_on(saga: Path) -> QLockFile:
    lock = QLockFile(str(_folder() / f"{paths.fingerprint(saga)}.lock"))
    lock.setStaleLockTime(0)  # Stale only when its process has gone, however old.
    return lock


def _let_another_program_come_forward() -> None:
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.AllowSetForegroundWindow(-1)
