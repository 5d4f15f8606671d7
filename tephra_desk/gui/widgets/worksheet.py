"""A command's working, row by row: rolls, figures, choices and verdicts."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QFrame, QGridLayout, QWidget

from tephra_desk.core.interview import Awaited, Entry, Interview
from tephra_desk.core.modifiers import plain
from tephra_desk.core.questions import Choice, Roll
from tephra_desk.core.report import Caption, Figure, Tone, Verdict
from tephra_desk.core.wording import capital
from tephra_desk.gui import theme
from tephra_desk.gui.theme import Colour
from tephra_desk.gui.widgets import popup
from tephra_desk.gui.widgets.boxes import STRETCH, column, holding, row
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.gui.widgets.roll_cell import RollCell
from tephra_desk.gui.widgets.text import Label, ShortLabel

_TONES: dict[Tone, Colour] = {"plain": "text", "good": "good", "bad": "bad"}
_MOST_OPEN_ROLLERS = 2
_SHARES = (4, 5)  # The second cell has the verdict beside its boxes.
Shown = Roll | Awaited | Figure | Choice | Verdict


class _FigureCell(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._title = ShortLabel(face="small", tone="dim")
        self._value = ShortLabel(face="figure")
        self._value.setFixedHeight(theme.px(29))
        self.in_one_line = False
        self._note = Label(face="small", tone="dim", wrap=True)
        self.caption = Label(face="small", wrap=True)
        self.setLayout(column(self._title, self._value, self._note, self.caption, STRETCH, gap=2))

    def present(self, figure: Figure, caption: str) -> None:
        whole = f"{figure.title}: {figure.value}" + f" · {figure.note}" * bool(figure.note)
        self._title.setVisible(not self.in_one_line)
        self._value.setVisible(not self.in_one_line)
        self._title.setText(figure.title)
        self._value.setText(figure.value)
        self._note.show_text(*((whole, "text") if self.in_one_line else (figure.note, "dim")))
        self.caption.setText(caption)
        self.caption.setVisible(bool(caption))


class _Row(QFrame):
    """Cells two abreast, unless it is slim, with the verdict and any choices at the right."""

    def __init__(self, *, slim: bool) -> None:
        super().__init__()
        self.setObjectName("sheet-row")
        self.verdict = Label(face="figure")
        self.verdict.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._cells = QGridLayout()
        self._cells.setHorizontalSpacing(10)
        self._cells.setVerticalSpacing(2)
        for place, share in enumerate(_SHARES[: 1 if slim else 2]):
            self._cells.setColumnStretch(place, share)
        self._side = column(gap=3)
        self._slim, edge = slim, 2 if slim else 5
        layout = row(self._cells, self._side, margins=(12, edge, 12, edge))
        layout.setStretch(0, 1)
        self._whole = holding(layout)
        self._gist, self._brief_verdict = ShortLabel(), Label(face="bold")
        self._brief = holding(row(self._gist, STRETCH, self._brief_verdict, margins=(12, 3, 12, 3)))
        self._brief.setToolTip("Click to change its dice or its choices.")
        self.setLayout(column(self._brief, self._whole, gap=0))
        self._opened = self._is_overlaid = False
        self._held: list[QWidget] = []

    def fold(self, gist: str, verdict: Verdict) -> None:
        """With a gist the row takes one line, until it is clicked."""
        for label in (self.verdict, self._brief_verdict):
            label.show_text(verdict.text, _TONES[verdict.tone])
        self._gist.setText(gist)
        if self._is_overlaid:
            self._keep_verdict_clear()
        folded = bool(gist) and not self._opened
        self._brief.setVisible(folded)
        self._whole.setVisible(not folded)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._opened = True
        self._brief.hide()
        self._whole.show()

    def hold(self, widgets: list[QWidget]) -> None:
        if widgets == self._held:
            return
        for widget in (*self._held, self.verdict):
            self._cells.removeWidget(widget)
            self._side.removeWidget(widget)
        cells = [widget for widget in widgets if not isinstance(widget, KeyButton)]
        for place, cell in enumerate(cells):
            alone = self._slim or (place == len(cells) - 1 and place % 2 == 0)
            line, across = (place, 0) if self._slim else divmod(place, 2)
            self._cells.addWidget(cell, line, across, 1, 2 if alone else 1)
            if isinstance(cell, _FigureCell):
                cell.in_one_line = alone and place > 0
        self._place_verdict(overlaid=cells == widgets and not self._slim)
        for widget in widgets:
            if widget not in cells and cells:
                self._side.addWidget(widget, 0, Qt.AlignmentFlag.AlignRight)
            elif widget not in cells:
                self._cells.addWidget(widget, widgets.index(widget), 0, 1, 2)
            widget.show()
        self._held = widgets

    def _place_verdict(self, *, overlaid: bool) -> None:
        """Level with the boxes, it leaves the whole width to the titles and the modifiers."""
        self._is_overlaid = overlaid
        self.verdict.setContentsMargins(theme.px(10), theme.px(21) * overlaid, 0, 0)
        self._cells.setColumnMinimumWidth(1, 0)
        if overlaid:
            corner = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop
            self._cells.addWidget(self.verdict, 0, 1, corner)
            self.verdict.raise_()
        else:
            self._side.addWidget(self.verdict)

    def _keep_verdict_clear(self) -> None:
        beside = self._held[1].minimumSizeHint().width() if self._held[1:] else 0
        self._cells.setColumnMinimumWidth(1, beside + self.verdict.sizeHint().width())


class Worksheet(QWidget):
    """Keeps each widget for as long as its entry lasts, so that typing is never interrupted."""

    typed = Signal()
    decided = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._column = column(gap=5)
        self.setLayout(self._column)
        self._rows: dict[str, _Row] = {}
        self._widgets: dict[str | tuple[str, int], QWidget] = {}  # A figure's is its place.
        self.rolls: list[RollCell] = []
        self.choices: list[tuple[Choice, KeyButton]] = []
        self._outcomes: list[tuple[QWidget, str]] = []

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
            frame = self._rows[name] = old_rows.pop(name) if name in old_rows else _Row(slim=slim)
            foldable = crowd and not slim
            if self._column.indexOf(frame) != place:
                self._column.insertWidget(place, frame)
            held = []
            for number, entry in enumerate(m for m in members if not isinstance(m, Verdict)):
                key = (name, number) if isinstance(entry, Figure) else entry.question.key
                widget = old_widgets.pop(key, None) or self._make(entry, interview)
                self._widgets[key] = widget
                held.append((widget, entry))
            frame.hold([widget for widget, _ in held])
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

    def _make(self, entry: Roll | Awaited | Figure | Choice, interview: Interview) -> QWidget:
        if isinstance(entry, Figure):
            return _FigureCell()
        if isinstance(entry, Choice):
            button = KeyButton(look="small")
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
                b.key for _, b in self.choices
            )
            widget.opens_menu = bool(question.options)
            if question.options:
                widget.present(f"{question.title}: {entry.chosen}")
            else:
                label = f"{'✓ ' * bool(entry.chosen)}{question.title}"
                widget.present(label, "H" * first_heroics, lit=bool(entry.chosen))
            self.choices.append((entry, widget))
        elif isinstance(widget, _FigureCell) and isinstance(entry, Figure):
            widget.present(entry, captions.pop(entry.row, ""))

    def _decide(self, key: str, button: KeyButton, interview: Interview) -> None:
        choice = next(choice for choice, each in self.choices if each is button)

        def decide(chosen: bool | str) -> None:
            interview.decide(key, chosen)
            self.decided.emit()

        if not choice.question.options:
            decide(not choice.chosen)
            return
        menu = popup.new_menu(self)
        for option in choice.question.options:
            popup.add_entry(menu, option, partial(decide, option), checked=option == choice.chosen)
        popup.open_under(menu, button)


def _by_row(entries: Sequence[Entry]) -> dict[str, list[Shown]]:
    rows: dict[str, list[Shown]] = {}
    for entry in entries:
        if isinstance(entry, Figure | Verdict):
            rows.setdefault(entry.row, []).append(entry)
        elif isinstance(entry, Roll | Awaited | Choice) and entry.question.row:
            rows.setdefault(entry.question.row, []).append(entry)
    return {name: row for name, row in rows.items() if not all(isinstance(e, Verdict) for e in row)}


def _totals(members: Sequence[Shown]) -> list[str]:
    return [f"{m.question.purpose} {plain(m.total)}" for m in members if isinstance(m, Roll)]


def _gist(members: Sequence[Shown]) -> str:
    """One line for a row in which one combatant's dice are all thrown; empty for any other."""
    rolls = [entry for entry in members if isinstance(entry, Roll)]
    rollers = {roll.question.roller for roll in rolls}
    waiting = any(isinstance(entry, Awaited) for entry in members)
    if waiting or len(rollers) != 1:
        return ""
    own = f"{rolls[0].question.roller}'s "
    figures = [
        (f"{each.title.removeprefix(own)} " * each.value.isdigit() + each.value).lower()
        for each in members
        if isinstance(each, Figure)
    ]
    return f"{rolls[0].question.roller}: {', '.join(_totals(members) + figures)}"
