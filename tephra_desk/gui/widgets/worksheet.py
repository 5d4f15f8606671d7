"""A command's working, row by row: rolls, figures, choices and verdicts."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QWidget

from tephra_desk.core.interview import Awaited, Entry, Interview
from tephra_desk.core.modifiers import plain
from tephra_desk.core.questions import Choice, Roll
from tephra_desk.core.report import Caption, Figure, Verdict
from tephra_desk.core.wording import capital
from tephra_desk.gui import theme
from tephra_desk.gui.widgets import popup
from tephra_desk.gui.widgets.boxes import column
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.gui.widgets.roll_cell import RollCell
from tephra_desk.gui.widgets.work_row import FigureCell, WorkRow

_MOST_OPEN_ROLLERS = 2
_ROOM_FOR_TWO_ABREAST = 345
_LOCATION_KEYS = "LK"  # The second is for a card on which the first is taken.
Shown = Roll | Awaited | Figure | Choice | Verdict


class Worksheet(QWidget):
    """Keeps each widget for as long as its entry lasts, so that typing is never interrupted."""

    typed = Signal()
    decided = Signal()
    unfolded = Signal()  # A row, which opens when it is presented again.

    def __init__(self) -> None:
        super().__init__()
        self._column = column(gap=5)
        self.setLayout(self._column)
        self._rows: dict[str, WorkRow] = {}
        self._widgets: dict[str | tuple[str, int], QWidget] = {}  # A figure's is its place.
        self.rolls: list[RollCell] = []
        self.choices: list[tuple[Choice, KeyButton]] = []
        self._outcomes: list[tuple[QWidget, str]] = []
        self._is_narrow = False
        self._locations_in: Callable[[Choice], Mapping[str, str]] = lambda _choice: {}

    def give_keys(
        self, locations_in: Callable[[Choice], Mapping[str, str]], taken: Collection[str]
    ) -> None:
        """To the lists of locations, the latest first."""
        self._locations_in = locations_in
        free = (key for key in _LOCATION_KEYS if key not in taken)
        for choice, button in reversed(self.choices):
            if choice.question.options and locations_in(choice):
                button.present(_picked(choice), next(free, ""))

    def fit_to(self, room: int) -> bool:
        """Whether it must be presented again, to keep within that width."""
        before, self._is_narrow = self._is_narrow, room < theme.px(_ROOM_FOR_TWO_ABREAST)
        return before != self._is_narrow

    def present(self, entries: Sequence[Entry], interview: Interview, *, typing: bool) -> None:
        captions = {entry.key: entry.text for entry in entries if isinstance(entry, Caption)}
        # A row may go by its roll's key, and the caption is then the roll's alone.
        thrown = [entry.question.key for entry in entries if isinstance(entry, Roll)]
        own = {key: captions.pop(key) for key in thrown if key in captions}
        old_rows, old_widgets = self._rows, self._widgets
        self._rows, self._widgets, self.rolls, self.choices = {}, {}, [], []
        rows, self._outcomes = _by_row(entries), []
        rollers = {entry.question.roller for entry in entries if isinstance(entry, Roll)}
        crowd = len(rollers) > _MOST_OPEN_ROLLERS
        for place, (name, members) in enumerate(rows.items()):
            slim = any(isinstance(m, Roll | Awaited) and m.question.roll_call for m in members)
            frame = self._rows[name] = (
                old_rows.pop(name) if name in old_rows else self._new_row(slim=slim)
            )
            foldable = crowd and not slim
            if self._column.indexOf(frame) != place:
                self._column.insertWidget(place, frame)
            held = []
            for number, entry in enumerate(m for m in members if not isinstance(m, Verdict)):
                key = (name, number) if isinstance(entry, Figure) else entry.question.key
                widget = old_widgets.pop(key, None) or self._make(entry, interview)
                self._widgets[key] = widget
                held.append((widget, entry))
            frame.hold([widget for widget, _ in held], narrow=self._is_narrow)
            for widget, entry in held:
                self._fill(
                    widget, entry, own if isinstance(entry, Roll) else captions, typing=typing
                )
            verdict = next(
                (m for m in reversed(members) if isinstance(m, Verdict)), Verdict("", "")
            )
            in_use = frame.isAncestorOf(QApplication.focusWidget() or self) or any(
                isinstance(widget, RollCell) and widget.waiting for widget, _ in held
            )
            frame.fold(_gist(members) if foldable and not in_use else "", verdict)
            frame.show()
            if verdict.text and not (crowd or slim):
                totals = "" if self._outcomes else capital(", ".join(_totals(members)))
                self._outcomes.append((frame.verdict, f"{totals}: " * bool(totals) + verdict.text))
        for leftover in (*old_widgets.values(), *old_rows.values()):
            self._column.removeWidget(leftover)
            leftover.hide()
            leftover.deleteLater()

    def outcomes_above(self, height: int) -> str:
        """In one line: the first row's totals, and each verdict that stands above that height."""
        passed = (
            text
            for label, text in self._outcomes
            if label.mapTo(self, label.contentsRect().topLeft()).y() < height
        )
        return " · ".join(passed)

    def focused(self) -> RollCell | None:
        return next((c for c in self.rolls if c.die.hasFocus() or c.total.hasFocus()), None)

    def next_waiting(self) -> RollCell | None:
        """From the cursor onward, and then from the top."""
        here = self.focused()
        start = self.rolls.index(here) if here else 0
        return next((c for c in self.rolls[start:] + self.rolls[:start] if c.waiting), None)

    def _new_row(self, *, slim: bool) -> WorkRow:
        frame = WorkRow(slim=slim)
        frame.unfolded.connect(self.unfolded)
        return frame

    def _make(self, entry: Roll | Awaited | Figure | Choice, interview: Interview) -> QWidget:
        if isinstance(entry, Figure):
            return FigureCell()
        if isinstance(entry, Choice):
            button = KeyButton(look="small")
            button.once = True
            button.clicked.connect(partial(self._decide, entry.question.key, button, interview))
            return button
        cell = RollCell(entry, interview)
        cell.answered.connect(self.typed)
        return cell

    def _fill(
        self, widget: QWidget, entry: Shown, captions: dict[str, str], *, typing: bool
    ) -> None:
        if isinstance(widget, RollCell) and isinstance(entry, Roll | Awaited):
            widget.present(entry, captions.get(entry.question.key, ""), typing=typing)
            self.rolls.append(widget)
        elif isinstance(widget, KeyButton) and isinstance(entry, Choice):
            question = entry.question
            first_heroics = question.purpose == "heroics" and not any(
                b.key == "H" for _, b in self.choices
            )
            widget.opens_menu = bool(question.options)
            if question.options:
                widget.present(_picked(entry))
            else:
                label = f"{'✓ ' * bool(entry.chosen)}{question.title}"
                widget.present(label, "H" * first_heroics, lit=bool(entry.chosen))
            self.choices.append((entry, widget))
        elif isinstance(widget, FigureCell) and isinstance(entry, Figure):
            widget.present(entry, captions.pop(entry.row, ""))

    def _decide(self, key: str, button: KeyButton, interview: Interview) -> None:
        choice = next(choice for choice, each in self.choices if each is button)

        def decide(chosen: bool | str) -> None:
            interview.decide(key, chosen)
            self.decided.emit()

        if not choice.question.options:
            decide(not choice.chosen)
            return
        menu, keys = popup.new_menu(self), self._locations_in(choice)
        for option in choice.question.options:
            run, own = partial(decide, option), keys.get(option, "")
            popup.add_entry(menu, option, run, checked=option == choice.chosen, key=own)
        popup.open_under(menu, button)


def _picked(choice: Choice) -> str:
    return f"{choice.question.title}: {choice.chosen}"


def _by_row(entries: Sequence[Entry]) -> dict[str, list[Shown]]:
    rows: dict[str, list[Shown]] = {}
    for entry in entries:
        if isinstance(entry, Figure | Verdict):
            rows.setdefault(entry.row, []).append(entry)
        elif isinstance(entry, Roll | Awaited | Choice) and entry.question.row:
            rows.setdefault(entry.question.row, []).append(entry)
    return {name: row for name, row in rows.items() if not all(isinstance(e, Verdict) for e in row)}


def _totals(members: Sequence[Shown]) -> list[str]:
    return [_total(each) for each in members if isinstance(each, Roll)]


def _total(roll: Roll) -> str:
    """A skill's die is told by its skill, and by what it is for."""
    asked = roll.question
    use = asked.use and f" for {asked.use}"
    return f"{asked.skill or asked.purpose} {plain(roll.total)}{use}"


def _gist(members: Sequence[Shown]) -> str:
    """One line for a row in which one combatant's dice are all thrown; empty for any other."""
    rolls = [entry for entry in members if isinstance(entry, Roll)]
    rollers = {roll.question.roller for roll in rolls}
    waiting = any(isinstance(entry, Awaited) for entry in members)
    if waiting or len(rollers) != 1:
        return ""
    own = f"{rolls[0].question.roller}'s "
    tiers, figures = list[str](), list[str]()
    for each in (entry for entry in members if isinstance(entry, Figure)):
        named = f"{each.title.removeprefix(own)} {each.value}".lower()
        if each.value.startswith("tier "):  # Bare and after the die, it would pass for the die's.
            tiers.append(named)
        else:
            figures.append(named if each.value.isdigit() else each.value.lower())
    return f"{rolls[0].question.roller}: {', '.join(tiers + _totals(members) + figures)}"
