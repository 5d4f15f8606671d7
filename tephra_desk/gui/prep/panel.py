"""What Prep's panels have in common."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from tephra_desk.gui.action_set import Action
from tephra_desk.gui.widgets.button import button_for
from tephra_desk.gui.widgets.flow import Flow
from tephra_desk.gui.workspaces import Workspace

if TYPE_CHECKING:
    from tephra_desk.gui.window import Window

MARGINS = (10, 2, 10, 8)


class PrepPanel(QWidget):
    """Follows the saga only while one of its workspaces is open, so that play pays nothing."""

    workspaces: Sequence[Workspace] = ()

    def __init__(self, window: "Window") -> None:
        super().__init__()
        self.main, self.session = window, window.session
        self.session.changed.connect(self._follow)
        self.session.jotted.connect(self._follow)

    def refresh(self) -> None:
        raise NotImplementedError

    def buttons(self, *actions: Action) -> Flow:
        flow = Flow(gap=4)
        flow.arrange([button_for(self.main.action_set[action], "small") for action in actions])
        return flow

    def _follow(self) -> None:
        if self.session.is_open and self.session.workspace in self.workspaces:
            self.refresh()
