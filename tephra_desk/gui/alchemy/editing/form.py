"""Fields that follow a draft and write to it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QLayout, QLineEdit, QPlainTextEdit, QWidget

from tephra_desk.core.errors import BadInputError
from tephra_desk.core.modifiers import plain
from tephra_desk.core.wording import capital
from tephra_desk.gui import theme
from tephra_desk.gui.alchemy.editing.draft import Draft
from tephra_desk.gui.alchemy.editing.line import Line
from tephra_desk.gui.theme import Colour
from tephra_desk.gui.widgets.boxes import Item, column, holding
from tephra_desk.gui.widgets.button import KeyButton, Look
from tephra_desk.gui.widgets.flow import Flow
from tephra_desk.gui.widgets.number_box import NumberBox
from tephra_desk.gui.widgets.text import Label
from tephra_desk.table.terms import LARGEST_NUMBER, LONGEST_NAME

Options = Mapping[Any, str]


@dataclass(frozen=True)
class Slot:
    """A value that no plain path reaches."""

    get: Callable[[], Any]
    put: Callable[[Any], None]


_WIDEST_CHOICE = 144  # At any text size, four must fit side by side.


class Form:
    """Each field is given its caption, which is also its accessible name, and a path or a slot."""

    def __init__(self, draft: Draft[Any]) -> None:
        self.draft = draft
        self._shows: list[Callable[[], object]] = []
        self._lines: list[Line] = []
        self._parts: list[_Part] = []

    def refresh(self) -> None:
        for show in self._shows:
            show()

    def follow(self, show: Callable[[], object]) -> None:
        self._shows.append(show)

    def lines(self) -> Iterator[Line]:
        yield from self._lines
        for part in self._parts:
            yield from part.form.lines()

    def settle(self) -> bool:
        """Takes in all that is typed, or puts the cursor in the first mistake."""
        for line in list(self.lines()):
            if not line.settle():
                line.box.setFocus()
                return False
        return True

    def attempt(self, deed: Callable[..., object], *values: object) -> None:
        try:
            deed(*values)
        except BadInputError as mistake:
            self.refresh()
            self.draft.signals.refused.emit(str(mistake))

    def slot(self, at: str | Slot) -> Slot:
        if isinstance(at, Slot):
            return at
        return Slot(partial(self.draft.get, at), partial(self.draft.set, at))

    def keyed(self, path: str, key: str, blank: object) -> Slot:
        """One value of a table, which leaves out those that are blank."""

        def put(value: object) -> None:
            table = self.draft.get(path) | {key: value}
            self.draft.set(path, {k: v for k, v in table.items() if k != key or v != blank})

        return Slot(lambda: self.draft.get(path).get(key, blank), put)

    def member(self, path: str, name: str) -> Slot:
        """Whether a list has this name."""

        def put(wanted: bool) -> None:
            others = (each for each in self.draft.get(path) if each != name)
            self.draft.set(path, (*others, *[name] * wanted))

        return Slot(lambda: name in self.draft.get(path), put)

    def text(
        self,
        caption: str,
        at: str | Slot,
        example: str = "",
        *,
        longest: int = LONGEST_NAME,
        live: bool = True,
    ) -> QLayout:
        slot, box = self.slot(at), QLineEdit(placeholderText=example, maxLength=longest)
        self._line(box, lambda: str(slot.get()), slot.put, live)
        return captioned(caption, box)

    def number(
        self,
        caption: str,
        at: str | Slot,
        usual: int | None = 0,
        span: tuple[int, int] = (0, LARGEST_NUMBER),
    ) -> QLayout:
        return captioned(caption, self.number_box(caption, at, usual, span))

    def number_box(
        self,
        name: str,
        at: str | Slot,
        usual: int | None = 0,
        span: tuple[int, int] = (0, LARGEST_NUMBER),
    ) -> NumberBox:
        """Left blank, it is the usual."""
        slot, (least, most) = self.slot(at), span
        box = NumberBox(name, signed=least < 0, wide=96 if most > LARGEST_NUMBER else 54)
        if most > LARGEST_NUMBER:
            box.accept("[0-9]{0,9}")
        box.setPlaceholderText("" if usual is None else str(usual))

        def put(_typed: str) -> None:
            number = box.number()
            if number is not None and not least <= number <= most:
                raise BadInputError(f"it goes from {plain(least)} to {most}")
            slot.put(usual if number is None else number)

        self._line(box, lambda: "" if slot.get() == usual else str(slot.get()), put, live=True)
        return box

    def choice(
        self, caption: str, at: str | Slot, options: Options | Callable[[], Options]
    ) -> QLayout:
        slot, box = self.slot(at), _Choice(maxVisibleItems=20)
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        listed: dict[Any, str] = {}

        def show() -> None:
            value, now = slot.get(), dict(options() if callable(options) else options)
            now.setdefault(value, str(value or "Choose…"))
            if now != listed:
                listed.clear()
                listed.update(now)
                box.clear()
                box.addItems(list(now.values()))
                widest = max(theme.width(label, "plain") for label in now.values())
                box.view().setMinimumWidth(widest + theme.px(30))
                box.setMinimumWidth(min(widest + theme.px(36), _WIDEST_CHOICE))
            box.setCurrentIndex(list(listed).index(value))

        box.activated.connect(lambda place: self.attempt(slot.put, list(listed)[place]))
        self.follow(show)
        return captioned(caption, box)

    def switch(self, label: str, at: str | Slot) -> KeyButton:
        slot = self.slot(at)
        button = self.button(label, lambda: slot.put(not slot.get()), "usual")
        button.once = True
        self.follow(lambda: button.present(label, "✓" * slot.get(), lit=slot.get()))
        return button

    def button(self, label: str, deed: Callable[[], object], look: Look = "small") -> KeyButton:
        button = KeyButton(label, look=look)
        button.clicked.connect(lambda: self.attempt(deed))
        return button

    def prose(self, caption: str, path: str) -> QLayout:
        box = QPlainTextEdit(self.draft.get(path), tabChangesFocus=True)
        box.setObjectName("notes")
        box.setFixedHeight(theme.px(70))
        tell = self.draft.signals.refused.emit

        def put() -> None:
            try:
                self.draft.set(path, box.toPlainText())
            except BadInputError:
                box.undo()
                tell(f"{caption}: that is more than there is room for.")

        box.textChanged.connect(put)
        return captioned(caption, box)

    def words(self, said: Callable[[], str], tone: Colour = "dim") -> Label:
        label = Label(face="small", tone=tone, wrap=True)
        self.follow(lambda: label.setText(said()))
        return label

    def part(self, shape: Callable[[], object], make: Callable[["Form"], QLayout]) -> QWidget:
        """Fields that are made anew whenever their `shape` changes."""
        part = _Part(self.draft, shape, make)
        self._parts.append(part)
        self.follow(part.refresh)
        return part

    def _line(
        self, box: QLineEdit, written: Callable[[], str], put: Callable[[str], None], live: bool
    ) -> None:
        line = Line(box, written, put, self.draft.signals.refused.emit, live=live)
        self._lines.append(line)
        self.follow(line.show)


class _Choice(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """The wheel scrolls the page, and changes no choice on its way."""
        event.ignore()


class _Part(QWidget):
    def __init__(
        self, draft: Draft[Any], shape: Callable[[], object], make: Callable[[Form], QLayout]
    ) -> None:
        super().__init__()
        self.form, self._shape, self._make = Form(draft), shape, make
        self._made: tuple[object, QWidget] | None = None
        self._layout = column()
        self.setLayout(self._layout)

    def refresh(self) -> None:
        shape, old = self._shape(), self._made
        if old and old[0] == shape:
            self.form.refresh()
            return
        for line in self.form.lines():
            line.box.blockSignals(
                True
            )  # Its path may be gone by the time that it loses the cursor.
        self.form = Form(self.form.draft)
        fields = holding(self._make(self.form))
        self._made = shape, fields
        self.form.refresh()
        self._layout.addWidget(fields)
        fields.show()
        if old:
            _hand_over(old[1], fields)


def _hand_over(old: QWidget, new: QWidget) -> None:
    """The cursor stays in the field of the same name."""
    held = old.window().focusWidget()
    if held and old.isAncestorOf(held):
        name = held.accessibleName()
        for twin in new.findChildren(QWidget):
            if twin.accessibleName() == name:
                twin.setFocus()
    old.hide()
    old.deleteLater()


def put_cursor(within: QWidget, *captions: str) -> None:
    """In the last field with one of these captions, so that typing replaces what it holds."""
    fields = [each for each in within.findChildren(QWidget) if each.accessibleName() in captions]
    fields[-1].setFocus()
    if isinstance(box := fields[-1], QLineEdit):
        box.selectAll()


def captioned(caption: str, widget: QWidget) -> QLayout:
    widget.setAccessibleName(caption)
    return column(Label(caption, "small", "dim"), widget, gap=2)


def framed(title: str, *rows: Item) -> QWidget:
    heading = [Label(title, "heading", "brass")] if title else []
    frame = holding(column(*heading, *rows, gap=4, margins=(10, 6, 8, 8)))
    frame.setObjectName("sheet-row")
    return frame


def packed(*fields: QWidget | QLayout, gap: int = 8) -> QLayout:
    """Side by side, wrapping where there is no room."""
    flow = Flow(gap)
    flow.arrange([holding(each) if isinstance(each, QLayout) else each for each in fields])
    return column(flow)


def low(widget: QWidget) -> QLayout:
    """Level with the boxes beside it, which have captions above them."""
    return column(Label(" ", "small"), widget, gap=2)


def named(names: Iterable[str], blank: str | None = None) -> dict[Any, str]:
    """Options that go by their own names."""
    first = {} if blank is None else {"": blank}
    return first | {
        name: capital(name if name[:1].isupper() else name.replace("-", " ")) for name in names
    }
