"""What the window shows while no saga is open."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from tephra_desk.gui import actions, theme
from tephra_desk.gui.action_set import ActionSet
from tephra_desk.gui.widgets.boxes import STRETCH, column, holding, row
from tephra_desk.gui.widgets.button import button_for
from tephra_desk.gui.widgets.text import Label

_ABOUT = (
    "The sample saga is of Tephra, with a party of five and a train robbery ready to start. "
    "Everything that you do is saved as it happens, and can be undone."
)
_NOTICE = "An unofficial tool. You need the game's own book to play."


class Welcome(QWidget):
    def __init__(self, action_set: ActionSet) -> None:
        super().__init__()
        self.sample = button_for(action_set[actions.SAMPLES[0]], "primary")
        samples = (button_for(action_set[each]) for each in actions.SAMPLES[1:])
        self.sample.key = "Enter"
        others = (button_for(action_set[each]) for each in (actions.NEW_SAGA, actions.OPEN_SAGA))
        middle = holding(
            column(
                Label("Welcome, narrator", "title", "brass"),
                Label(_ABOUT, wrap=True),
                row(self.sample, *samples, STRETCH),
                row(*others, STRETCH),
                Label(_NOTICE, "small", "dim"),
                gap=16,
            )
        )
        middle.setFixedWidth(theme.px(560))
        self.setLayout(column(STRETCH, row(STRETCH, middle, STRETCH), STRETCH, STRETCH))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Welcome")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.sample.click()
        else:
            event.ignore()
