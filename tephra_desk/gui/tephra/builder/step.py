"""What the builder's steps have in common."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from tephra_desk.gui.tephra.builder.character import Character
from tephra_desk.gui.widgets.boxes import STRETCH, column, row
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.gui.widgets.text import Label


class Step(QWidget):
    title = ""
    topic = ""  # Of the flaws that are mended here.
    by_level = False

    def __init__(self, character: Character) -> None:
        super().__init__()
        self.character = character

    def advice(self) -> str:
        raise NotImplementedError

    def refresh(self) -> None:
        """Shows the character as it is now."""

    def arrive(self) -> None:
        self.setFocus()


class OneOf:
    """A row of buttons of which one is lit."""

    def __init__(self, labels: dict[str, str], choose: Callable[[str], None]) -> None:
        self.buttons = {value: KeyButton(label) for value, label in labels.items()}
        for value, button in self.buttons.items():
            button.clicked.connect(partial(_choose, choose, value))
        self.layout = row(*self.buttons.values(), STRETCH, gap=5)

    def light(self, chosen: str) -> None:
        for value, button in self.buttons.items():
            button.present(button.label, lit=value == chosen)


def captioned(caption: str, widget: QWidget) -> QLayout:
    widget.setAccessibleName(caption)
    return column(Label(caption, "small", "dim"), widget, gap=2)


def _choose(choose: Callable[[str], None], value: str, _checked: bool = False) -> None:
    choose(value)
