"""Asking for a file, and writing one, without stopping the window."""

from collections.abc import Callable
from pathlib import Path

# Each class costs start-up a millisecond, so none is fetched until it is used.
from PySide6 import QtCore, QtWidgets

from tephra_desk.saga.errors import SagaError

Use = Callable[[Path], object]


def ask_to_open(window: QtWidgets.QWidget, title: str, kinds: str, folder: Path, use: Use) -> None:
    dialog = _dialog(window, title, kinds, folder, use)
    dialog.setFileMode(dialog.FileMode.ExistingFile)
    dialog.open()


def ask_to_save(
    window: QtWidgets.QWidget,
    title: str,
    kinds: str,
    start: Path,
    use: Use,
    *,
    may_replace: bool = True,
) -> None:
    """Without `may_replace` the dialog does not ask, and `use` must refuse an existing file."""
    dialog = _dialog(window, title, kinds, start.parent, use)
    dialog.setAcceptMode(dialog.AcceptMode.AcceptSave)
    dialog.setOption(dialog.Option.DontConfirmOverwrite, not may_replace)
    dialog.setDefaultSuffix(start.suffix)
    dialog.selectFile(start.name)
    dialog.open()


def write_file(path: Path, data: bytes) -> None:
    """All or nothing, and never over a saga."""
    if path.suffix.lower() == ".tephra":
        raise SagaError(f"{path.name} is a saga's name. Choose another.")
    file = QtCore.QSaveFile(str(path))
    modes = QtCore.QIODevice.OpenModeFlag
    # Through a buffer, a full disk would be an "Unknown error".
    is_open = file.open(modes.WriteOnly | modes.Unbuffered)
    if not (is_open and file.write(data) == len(data) and file.commit()):
        raise SagaError(f"Could not write {path.name}: {file.errorString()}.")


def _dialog(
    window: QtWidgets.QWidget, title: str, kinds: str, folder: Path, use: Use
) -> "QtWidgets.QFileDialog":
    dialog = QtWidgets.QFileDialog(window, title, str(folder), kinds)
    dialog.setAttribute(QtCore.Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.fileSelected.connect(lambda name: use(Path(name)))
    return dialog
