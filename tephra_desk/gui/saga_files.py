"""Creating, opening and copying sagas from the window."""

from collections.abc import Callable
from itertools import count
from pathlib import Path

from PySide6.QtCore import QIODevice, QSaveFile, Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from tephra_desk import paths
from tephra_desk.core.errors import DeskError
from tephra_desk.desk import Desk
from tephra_desk.gui.session import Session, TephraDesk
from tephra_desk.rulesets.tephra.ruleset import TEPHRA
from tephra_desk.saga.connection import SagaError, explained

SAMPLE_NAME = "The Copperline Express"
_SAGAS = f"Sagas (*{paths.SAGA_SUFFIX})"


class SagaFiles:
    def __init__(self, window: QWidget, session: Session) -> None:
        self._window, self._session = window, session

    def open(self, path: Path) -> None:
        self._switch_to(lambda: Desk.open(path, TEPHRA))

    def create(self, path: Path) -> None:
        def create() -> TephraDesk:
            if path.exists():
                raise SagaError(
                    f"{path.name} already exists, and is untouched. Choose another name."
                )
            return Desk.create(path, TEPHRA)

        self._switch_to(create)

    def open_sample(self) -> None:
        """Always a fresh one: an earlier sample may have become somebody's saga."""

        def make() -> TephraDesk:
            from tephra_desk.exchange.sample import write_sample

            path = _unused(_sagas_folder(), SAMPLE_NAME)
            write_sample(path)
            return Desk.open(path, TEPHRA)

        self._switch_to(make)

    def save_copy(self, path: Path) -> None:
        self._attempt(
            lambda: self._session.desk.saga.copy_to(path), f"A copy is saved as {path.name}."
        )

    def export_script(self, path: Path) -> None:
        from tephra_desk.exchange.script import write_script

        def write() -> None:
            desk = self._session.desk
            file = QSaveFile(str(path))
            if file.open(QIODevice.OpenModeFlag.WriteOnly):
                file.write(write_script(desk.fight.title, desk.script_steps()).encode())
            if not (file.isOpen() and file.commit()):
                raise SagaError(f"Could not write {path.name}: {file.errorString()}.")

        self._attempt(write, f"The fight is exported as {path.name}.")

    def ask_new(self) -> None:
        def ask() -> None:
            dialog = self._dialog(
                "New saga", _SAGAS, _unused(_sagas_folder(), "My saga"), self.create
            )
            dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
            dialog.open()

        self._attempt(ask, "")

    def ask_open(self) -> None:
        folder = (
            self._session.desk.saga.path.parent if self._session.is_open else paths.sagas_folder()
        )
        dialog = self._dialog("Open a saga", _SAGAS, folder / "saga", self.open)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptOpen)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.open()

    def ask_copy(self) -> None:
        path = self._session.desk.saga.path
        self._dialog(
            "Save a copy", _SAGAS, _unused(path.parent, f"{path.stem} copy"), self.save_copy
        ).open()

    def ask_script(self) -> None:
        start = self._session.desk.saga.path.with_suffix(".toml")
        self._dialog("Export the fight", "Fight scripts (*.toml)", start, self.export_script).open()

    def _dialog(
        self, title: str, kinds: str, start: Path, use: Callable[[Path], None]
    ) -> QFileDialog:
        dialog = QFileDialog(self._window, title, str(start.parent), kinds)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        if start.suffix:
            dialog.setDefaultSuffix(start.suffix)
            dialog.selectFile(start.name)
        dialog.fileSelected.connect(lambda name: use(Path(name)))
        return dialog

    def _switch_to(self, make: Callable[[], TephraDesk]) -> None:
        """The open saga stays open if the other cannot be."""

        def switch() -> None:
            desk = make()
            self._session.use(desk)
            self._session.preferences.note_opened(desk.saga.path)

        self._attempt(switch, "")

    def _attempt(self, deed: Callable[[], None], success: str) -> None:
        try:
            deed()
        except DeskError as error:
            self._session.failed.emit(error)
        else:
            self._session.said.emit(success)


def _sagas_folder() -> Path:
    folder = paths.sagas_folder()
    with explained(f"Could not make the folder {folder}"):
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def _unused(folder: Path, stem: str) -> Path:
    names = (f"{stem}{f' {number}' * (number > 1)}{paths.SAGA_SUFFIX}" for number in count(1))
    return next(folder / name for name in names if not (folder / name).exists())
