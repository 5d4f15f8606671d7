"""Age of Alchemy's stat-block editor, builder and shipyard.

Each is shown at once, and is not modal. It closes when `save` returns True, and stays open, saying
why, if that returns False or raises `BadInputError` or `RefusedError`. The sheet that `save` is
given has been checked and built. A ship always opens in the shipyard.
"""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QWidget

from tephra_desk.gui.alchemy.editing.builder import Builder
from tephra_desk.gui.alchemy.editing.editor import Editor
from tephra_desk.gui.alchemy.editing.shipyard import Shipyard
from tephra_desk.rulesets.alchemy.sheet import Sheet


def open_editor(parent: QWidget, sheet: Sheet | None, save: Callable[[Sheet], bool]) -> QDialog:
    return _shown((Shipyard if sheet and sheet.ship else Editor)(parent, sheet, save))


def open_builder(parent: QWidget, sheet: Sheet | None, save: Callable[[Sheet], bool]) -> QDialog:
    return _shown((Shipyard if sheet and sheet.ship else Builder)(parent, sheet, save))


def open_shipyard(parent: QWidget, sheet: Sheet | None, save: Callable[[Sheet], bool]) -> QDialog:
    return _shown(Shipyard(parent, sheet, save))


def _shown(dialog: QDialog) -> QDialog:
    dialog.show()
    return dialog
