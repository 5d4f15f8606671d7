"""The strip of choices that belong to no roll, of reactions on offer, and of assumed facts."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from tephra_desk.core.questions import Choice
from tephra_desk.gui import theme
from tephra_desk.gui.widgets import popup
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.gui.widgets.flow import Flow
from tephra_desk.gui.widgets.text import Label

_MOST_BUTTONS = 8
_TITLES = {"choice": "Choose", "reaction": "Can react", "fact": "Assumed"}


class Offers(Flow):
    flipped = Signal(object)
    set_up = Signal(object, object)  # A right-click: the choice, and its button.

    def __init__(self) -> None:
        super().__init__(gap=4)
        self.choices: list[Choice] = []
        self._first_seen: dict[str, int] = {}
        self._buttons: list[KeyButton] = []
        self._titles = {kind: _title(words) for kind, words in _TITLES.items()}
        self.line_starters = set(self._titles.values())
        self._earlier: list[tuple[Choice, str]] = []
        self._more = KeyButton(look="small", parent=self)
        self._more.opens_menu = True
        self._more.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._more.clicked.connect(self.offer_earlier)
        self._more.hide()

    def present(self, entries: Sequence[object]) -> None:
        """The latest have buttons. Any more would crowd out the dice, and wait in a menu."""
        choices = [each for each in entries if isinstance(each, Choice) and _belongs_here(each)]
        for choice in choices:
            self._first_seen.setdefault(choice.question.key, len(self._first_seen))
        labelled = list(zip(choices, _told_apart(choices), strict=True))
        # Numbered as they appear, so that one that a die or another offer brings renumbers none.
        labelled.sort(key=lambda pair: self._first_seen[pair[0].question.key])
        choices = [choice for choice, _ in labelled]
        folded = max(len(choices) - _MOST_BUTTONS, 0)
        self._earlier, self.choices, shown = labelled[:folded], choices[folded:], list[QWidget]()
        buttons = [self._button(place, *pair) for place, pair in enumerate(labelled[folded:])]
        for kind, title in self._titles.items():
            some = [b for b, c in zip(buttons, self.choices, strict=True) if _kind_of(c) == kind]
            shown += [title] * bool(some) + some
        taken = sum(bool(choice.chosen) for choice, _ in self._earlier)
        self._more.present(f"{folded} earlier" + f", {taken} taken" * bool(taken), "Alt+0")
        self.arrange(shown + [self._more] * bool(folded))
        self.setVisible(bool(shown))

    def forget(self) -> None:
        self._first_seen.clear()

    def offer_earlier(self) -> None:
        if self._earlier:
            menu = popup.new_menu(self)
            for choice, label in self._earlier:
                flip = partial(self.flipped.emit, choice)
                popup.add_entry(menu, label, flip, checked=bool(choice.chosen))
            popup.open_under(menu, self._more)

    def _button(self, place: int, choice: Choice, label: str) -> KeyButton:
        if place == len(self._buttons):
            made = KeyButton(look="small")
            made.once = True
            made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            made.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            made.clicked.connect(partial(self.flip, place))
            made.customContextMenuRequested.connect(
                lambda: self.set_up.emit(self.choices[place], made)
            )
            self._buttons.append(made)
        question, chosen = choice.question, bool(choice.chosen)
        answer = ("Yes" if chosen else "No") * (_kind_of(choice) != "reaction")
        label = "✓ " * (chosen and not answer) + label
        self._buttons[place].present(
            label, f"Alt+{place + 1}", lit=chosen, hint=question.hint or label, answer=answer
        )
        return self._buttons[place]

    def flip(self, place: int, _checked: bool = False) -> None:
        self.flipped.emit(self.choices[place])


def _told_apart(choices: Sequence[Choice]) -> list[str]:
    """Offers that read alike say what each answers, or failing that, which comes first."""
    questions = [choice.question for choice in choices]
    titles = Counter(each.title for each in questions)
    labels = [
        each.title + f" · {each.occasion}" * bool(each.occasion and titles[each.title] > 1)
        for each in questions
    ]
    return [
        label + f" · {labels[: place + 1].count(label)} of {alike}" * (alike > 1)
        for place, (label, alike) in enumerate(zip(labels, map(labels.count, labels), strict=True))
    ]


def _belongs_here(choice: Choice) -> bool:
    """A plain choice that has a row stands in the worksheet."""
    return choice.question.kind != "choice" or choice.question.stands_alone


def _kind_of(choice: Choice) -> str:
    """A deflection is asked as a fact, so that it never holds play up, but it is an offer."""
    return "reaction" if choice.question.purpose == "deflect" else choice.question.kind


def _title(words: str) -> Label:
    label = Label(words, "small", "dim")
    label.setMinimumHeight(theme.px(24))
    return label
