"""What a roll can buy, such as stunts: many choices, each under one key."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from tephra_desk.core.questions import Choice, ChoiceQuestion, Price
from tephra_desk.core.wording import counted
from tephra_desk.gui import theme
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.gui.widgets.flow import Flow
from tephra_desk.gui.widgets.text import Label


class Purchases(QObject):
    """The open card's. There is no room for them on it, so a panel of the game's shows them."""

    decided = Signal(str, object)  # A choice's key, and what is now chosen.
    refused = Signal(str)
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.on_sale: list[tuple[str, Choice]] = []  # Each with its key.
        # The game's: by a choice's purpose, its usual key and then the spare ones.
        self.keys_for: Callable[[str], Sequence[str]] = lambda _purpose: ()

    @property
    def by_key(self) -> dict[str, Choice]:
        return dict(self.on_sale)

    def present(self, choices: Sequence[Choice], taken: Collection[str]) -> None:
        """`taken` are the letters that the card has other uses for."""
        choices = self._latest_first(self._with_those_too_dear(choices))
        on_sale = list(
            zip(self._keys([each.question for each in choices], taken), choices, strict=True)
        )
        if on_sale != self.on_sale:
            self.on_sale = on_sale
            self.changed.emit()

    def clear(self) -> None:
        self.present((), ())

    def take(self, choice: Choice) -> None:
        """Buys it or gives it back. One that can be bought in amounts goes on to the next."""
        question, price = choice.question, choice.question.price
        if price and self.is_too_dear(choice):
            left = counted(self.left(price), "point")
            self.refused.emit(
                f"{question.title} is too dear, with {left} left. Give one back first."
            )
        elif question.options:
            further = question.options[question.options.index(str(choice.chosen)) + 1 :]
            fits = further and not (price and int(further[0]) > _paid(choice) + self.left(price))
            self.decided.emit(question.key, further[0] if fits else question.default)
        else:
            self.decided.emit(question.key, not choice.chosen)

    def left(self, price: Price) -> int:
        return _left(price, [choice for _, choice in self.on_sale])

    def is_too_dear(self, choice: Choice) -> bool:
        price = choice.question.price
        return price is not None and not _is_bought(choice) and price.least > self.left(price)

    def _with_those_too_dear(self, choices: Sequence[Choice]) -> list[Choice]:
        """The rules withdraw what no longer fits. It keeps its place, so that nothing moves."""
        offered = {each.question.key: each for each in choices}
        purses = {(p.purse, p.earned) for each in choices if (p := each.question.price)}
        withdrawn = {
            each.question.key: Choice(each.question, each.question.default)
            for _, each in self.on_sale
            if (price := each.question.price)
            and (price.purse, price.earned) in purses
            and price.least > _left(price, choices)
        }
        every, before = withdrawn | offered, [each.question.key for _, each in self.on_sale]
        return [every[key] for key in (before if every.keys() == set(before) else every)]

    def _latest_first(self, choices: Sequence[Choice]) -> list[Choice]:
        """Whoever has just rolled is in view, and has the usual keys."""
        now = dict.fromkeys(each.question.chooser for each in choices)
        before = dict.fromkeys(each.question.chooser for _, each in self.on_sale)
        choosers = [*(each for each in now if each not in before), *before]
        return sorted(choices, key=lambda each: choosers.index(each.question.chooser))

    def _keys(self, questions: Sequence[ChoiceQuestion], taken: Collection[str]) -> list[str]:
        """Its usual key if that is free. Otherwise the one that it had, or else a spare one."""
        had = {each.question.key: key for key, each in self.on_sale}
        wished = {each.key: self.keys_for(each.purpose) for each in questions}
        given: dict[str, str] = {}
        used = {*taken}
        for wishes in (
            {name: keys[:1] for name, keys in wished.items()},
            {name: [had[name]] for name in wished if had.get(name)},
            wished,
        ):
            for name in (each for each in wishes if each not in given):
                if key := next((each for each in wishes[name] if each not in used), ""):
                    given[name] = key
                    used.add(key)
        return [given.get(question.key, "") for question in questions]


def _is_bought(choice: Choice) -> bool:
    return choice.chosen != choice.question.default


def _paid(choice: Choice) -> int:
    price = choice.question.price
    if price is None or not _is_bought(choice):
        return 0
    return int(choice.chosen) if choice.question.options else price.least


def _left(price: Price, choices: Sequence[Choice]) -> int:
    same = (c for c in choices if c.question.price and c.question.price.purse == price.purse)
    return price.earned - sum(map(_paid, same))


def _label(choice: Choice) -> str:
    question = choice.question
    if question.options and not question.price:
        return f"{question.title} {choice.chosen}"
    spent = question.options and _is_bought(choice)
    return question.title + f": {choice.chosen} spent" * bool(spent)


class PurchasesView(Flow):
    def __init__(self, purchases: Purchases) -> None:
        super().__init__(gap=3)
        self._purchases = purchases
        self._buttons: list[KeyButton] = []
        self._purses: dict[str, Label] = {}
        purchases.changed.connect(self.refresh)

    def refresh(self) -> None:
        on_sale, shown = self._purchases.on_sale, list[QWidget]()
        several = len({choice.question.chooser for _, choice in on_sale}) > 1
        for place, (key, choice) in enumerate(on_sale):
            question, bought = choice.question, _is_bought(choice)
            if price := question.price:
                purse = self._purse(price.purse)
                whose = f"{question.chooser}: " * several
                purse.setText(f"{whose}{self._purchases.left(price)} of {price.earned} SP left")
                shown += [purse] * (purse not in shown)
            button = self._button(place)
            button.present("✓ " * bought + _label(choice), key, lit=bought, hint=question.hint)
            button.setEnabled(not self._purchases.is_too_dear(choice))
            shown.append(button)
        self.arrange(shown)

    def _purse(self, key: str) -> Label:
        if key not in self._purses:
            self._purses[key] = Label("", "small-bold", "brass")
            self._purses[key].setMinimumHeight(theme.px(24))
            self.line_starters.add(self._purses[key])
        return self._purses[key]

    def _button(self, place: int) -> KeyButton:
        if place == len(self._buttons):
            self._buttons.append(KeyButton(look="small"))
            self._buttons[place].setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self._buttons[place].clicked.connect(partial(self._click, place))
        return self._buttons[place]

    def _click(self, place: int, _checked: bool = False) -> None:
        self._purchases.take(self._purchases.on_sale[place][1])
