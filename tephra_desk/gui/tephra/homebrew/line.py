"""A sentence with blanks in it: words, menus and boxes, each bound to a part of the draft."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from tephra_desk.core.wording import capital, listed
from tephra_desk.gui import theme
from tephra_desk.gui.tephra.homebrew.draft import Draft, Path
from tephra_desk.gui.widgets import popup
from tephra_desk.gui.widgets.button import KeyButton, Look
from tephra_desk.gui.widgets.flow import Flow
from tephra_desk.gui.widgets.number_box import NumberBox
from tephra_desk.gui.widgets.text import Label, menu_text

Labels = Mapping[Any, Any]  # Each value's label, or a submenu's title and its own labels.


@dataclass(frozen=True)
class Choice:
    take: Callable[[], object]
    checked: bool | None = None


Choices = Mapping[str, "Choice | Choices"]


@dataclass
class Page:
    """What the lines of one draft share. Typing only changes it; a choice lays it out anew."""

    draft: Draft
    typed: Callable[[], None]
    chosen: Callable[[], None]
    scope: str = ""  # Begins the names of the controls that are being made.
    controls: dict[str, QWidget] = field(default_factory=dict)

    def named(self, widget: QWidget, name: str) -> None:
        name = f"{self.scope}: {name}" if self.scope else name
        widget.setAccessibleName(name)
        self.controls[name] = widget


class Line:
    def __init__(self, page: Page) -> None:
        self.page, self.draft = page, page.draft
        self._items: list[QWidget] = []
        self._optional: dict[str, Choice] = {}

    def widget(self) -> Flow:
        flow = Flow(5)
        flow.arrange(self._items)
        return flow

    def words(self, text: str) -> None:
        label = Label(text, tone="dim")
        label.setMinimumHeight(theme.px(29))
        self._items.append(label)

    def button(self, name: str, label: str, take: Callable[[], object]) -> None:
        self._button(name, label, "bare").clicked.connect(partial(self._take, take))

    def menu(
        self, name: str, label: str, choices: Callable[[], Choices], look: Look = "usual"
    ) -> None:
        button = self._button(name, label, look)
        button.opens_menu = True

        def open_it() -> None:
            button.setFocus()
            menu = popup.new_menu(button)
            self._fill(menu, choices())
            if any(entry.menu() for entry in menu.actions()):  # None is to unfold unasked.
                menu.popup(button.mapToGlobal(button.rect().bottomLeft()))
            else:
                popup.open_under(menu, button)

        button.clicked.connect(open_it)

    def pick(
        self,
        path: Path,
        name: str,
        labels: Labels,
        shown: str = "",
        take: Callable[[Any], object] | None = None,
    ) -> None:
        value, take = self.draft[path], take or partial(self.draft.__setitem__, path)
        label = shown or flat(labels).get(value, str(value))
        self.menu(name, label, partial(choices_of, labels, take, lambda each: each == value))

    def several(self, path: Path, name: str, labels: Labels, none: str, last: str = "and") -> None:
        """Each choice is added, or taken out again."""
        values = self.draft[path]

        def toggle(value: object) -> None:
            others = tuple(each for each in values if each != value)
            self.draft[path] = others if value in values else (*others, value)

        label = listed((flat(labels).get(value, str(value)) for value in values), last) or none
        self.menu(name, label, partial(choices_of, labels, toggle, values.__contains__))

    def number(
        self, path: Path, name: str, *, signed: bool = False, empty: Any = 0, hint: str = ""
    ) -> NumberBox:
        """`empty` is what a blank box stands for. Where that is 1, so does a 0."""

        def keep(number: int | None) -> None:
            self.draft[path] = empty if number is None or (empty, number) == (1, 0) else number

        value = self.draft[path]
        box = self.number_box(name, None if value == empty else value, keep, signed=signed)
        box.setPlaceholderText(hint or ("" if empty is None else str(empty)))
        return box

    def number_box(
        self, name: str, value: int | None, keep: Callable[[int | None], None], *, signed: bool
    ) -> NumberBox:
        box = NumberBox(name, signed=signed)
        box.setText("" if value is None else str(value))
        self._box(box, name, lambda _: keep(box.number()))
        return box

    def text(self, path: Path, name: str, hint: str, longest: int = 200) -> None:
        self.text_box(name, self.draft[path], hint, partial(self.draft.__setitem__, path), longest)

    def text_box(
        self, name: str, text: str, hint: str, keep: Callable[[str], object], longest: int = 200
    ) -> None:
        box = QLineEdit(text, placeholderText=hint, maxLength=max(longest, len(text)))
        box.setMinimumSize(theme.px(300), theme.px(29))
        box.setCursorPosition(0)
        self._box(box, name, keep)

    def wants(self, path: Path, title: str) -> bool:
        """Whether a seldom used field is to be shown. `more` offers it under its title."""
        draft = self.draft
        shown: bool = path in draft.revealed or draft[path] != draft.usual(path)

        def toggle() -> None:
            draft[path] = draft.usual(path)
            draft.revealed = draft.revealed - {path} if shown else draft.revealed | {path}

        self._optional[title] = Choice(toggle, shown)
        return shown

    def distance(self, path: Path) -> None:
        if self.wants(path, "Within a distance"):
            self.words("within")
            self.number(path, "Feet", hint="any")
            self.words("feet")

    def more(self) -> None:
        if self._optional:
            self.menu("More", "More", lambda: self._optional, "bare")

    def _button(self, name: str, label: str, look: Look) -> KeyButton:
        button = KeyButton(label, look=look)
        button.setMinimumHeight(theme.px(29))
        button.setAccessibleDescription(label)
        self.page.named(button, name)
        self._items.append(button)
        return button

    def _box(self, box: QLineEdit, name: str, keep: Callable[[str], object]) -> None:
        page = self.page

        def edited(text: str) -> None:
            keep(text)
            page.typed()

        box.textEdited.connect(edited)
        page.named(box, name)
        self._items.append(box)

    def _fill(self, menu: QMenu, choices: Choices) -> None:
        for label, choice in choices.items():
            if isinstance(choice, Choice):
                take = partial(self._take, choice.take)
                popup.add_entry(menu, capital(label), take, checked=choice.checked)
            elif choice:
                self._fill(menu.addMenu(menu_text(capital(label))), choice)

    def _take(self, take: Callable[[], object], _checked: bool = False) -> None:
        take()
        self.page.chosen()


def flat(labels: Labels) -> dict[Any, str]:
    found: dict[Any, str] = {}
    for key, label in labels.items():
        found |= {key: label} if isinstance(label, str) else flat(label)
    return found


def choices_of(
    labels: Labels, take: Callable[[Any], object], is_on: Callable[[Any], bool] | None = None
) -> Choices:
    found: dict[str, Choice | Choices] = {}
    for key, label in labels.items():
        if isinstance(label, str):
            found[label] = Choice(partial(take, key), is_on(key) if is_on else None)
        else:
            found[key] = choices_of(label, take, is_on)
    return found
