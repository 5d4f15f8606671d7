"""What a roll can buy, such as stunts: many choices, each under one key."""

from collections.abc import Collection, Sequence
from functools import partial
from string import ascii_uppercase

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from tephra_desk.core.questions import Choice, ChoiceQuestion
from tephra_desk.gui import theme
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.gui.widgets.flow import Flow
from tephra_desk.gui.widgets.text import Label


class Purchases(QObject):
    """The open card's. There is no room for them on it, so a panel of the game's shows them."""

    decided = Signal(str, object)  # A choice's key, and what is now chosen.
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.on_sale: list[tuple[str, Choice]] = []  # Each with its key.
        self._had: dict[str, str] = {}  # Each choice keeps its key while others come and go.

    @property
    def by_key(self) -> dict[str, Choice]:
        return dict(self.on_sale)

    def present(self, choices: Sequence[Choice], taken: Collection[str]) -> None:
        """`taken` are the letters that the card has other uses for."""
        on_sale = list(
            zip(self._keys([each.question for each in choices], taken), choices, strict=True)
        )
        if on_sale != self.on_sale:
            self.on_sale = on_sale
            self.changed.emit()

    def clear(self) -> None:
        self._had = {}
        self.present((), ())

    def take(self, choice: Choice) -> None:
        """Buys it or gives it back. One that can be bought in amounts goes on to the next."""
        options = choice.question.options
        if options:
            self.decided.emit(
                choice.question.key, options[(options.index(str(choice.chosen)) + 1) % len(options)]
            )
        else:
            self.decided.emit(choice.question.key, not choice.chosen)

    def _keys(self, questions: Sequence[ChoiceQuestion], taken: Collection[str]) -> list[str]:
        """An initial if it is free. Alt and a letter serves when the letters have run out."""
        had = self._had = {key: own for key, own in self._had.items() if own not in taken}
        for question in (each for each in reversed(questions) if each.key not in had):
            initials = "".join(word[0] for word in question.purpose.split())
            wished = [
                each
                for each in (initials + question.purpose).upper() + ascii_uppercase
                if each in ascii_uppercase
            ]
            keys = [*wished, *(f"Alt+{letter}" for letter in wished)]
            had[question.key] = next(
                (key for key in keys if key not in taken and key not in had.values()), ""
            )
        return [had[question.key] for question in questions]


class PurchasesView(Flow):
    def __init__(self, purchases: Purchases) -> None:
        super().__init__(gap=3)
        self._purchases = purchases
        self._buttons: list[KeyButton] = []
        self._names: dict[str, Label] = {}
        purchases.changed.connect(self.refresh)

    def refresh(self) -> None:
        on_sale, shown = self._purchases.on_sale, list[QWidget]()
        several = len({choice.question.chooser for _, choice in on_sale}) > 1
        for place, (key, choice) in enumerate(on_sale):
            question, bought = choice.question, choice.chosen != choice.question.default
            if several and self._name(question.chooser) not in shown:
                shown.append(self._name(question.chooser))
            label = "✓ " * bought + question.title + f" {choice.chosen}" * bool(question.options)
            button = self._button(place)
            button.present(label, key, lit=bought, hint=question.hint)
            shown.append(button)
        self.arrange(shown)

    def _name(self, chooser: str) -> Label:
        if chooser not in self._names:
            self._names[chooser] = Label(chooser, "small-bold", "brass")
            self._names[chooser].setMinimumHeight(theme.px(24))
        return self._names[chooser]

    def _button(self, place: int) -> KeyButton:
        if place == len(self._buttons):
            self._buttons.append(KeyButton(look="small"))
            self._buttons[place].setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self._buttons[place].clicked.connect(partial(self._click, place))
        return self._buttons[place]

    def _click(self, place: int, _checked: bool = False) -> None:
        self._purchases.take(self._purchases.on_sale[place][1])
