"""A card's title and fields, as widgets."""

from functools import partial

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from tephra_desk.gui import theme
from tephra_desk.gui.cards.form import (
    Field,
    Form,
    Menu,
    Number,
    Option,
    Options,
    Submenu,
    Switch,
    Text,
)
from tephra_desk.gui.widgets import popup
from tephra_desk.gui.widgets.boxes import column, row
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.gui.widgets.flow import Flow
from tephra_desk.gui.widgets.number_box import NumberBox
from tephra_desk.gui.widgets.text import Label, menu_text
from tephra_desk.gui.widgets.typed_menu import TypedMenu
from tephra_desk.table.terms import LONGEST_NAME

_MENU_KEYS = "1234567890"  # Letters spell an entry's name.


class TextBox(QLineEdit):
    def sizeHint(self) -> QSize:
        return QSize(theme.px(250), theme.px(29))

    def event(self, event: QEvent) -> bool:
        undo = isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Undo)
        if undo and not self.isUndoAvailable():
            event.ignore()
            return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.modifiers() == Qt.KeyboardModifier.AltModifier and event.text().isascii():
            event.ignore()  # Alt and a letter is a field's key.
        else:
            super().keyPressEvent(event)


class _Labelled(QWidget):
    def __init__(self, box: QLineEdit, label: str, key: str) -> None:
        super().__init__()
        self.box = box
        keys = [Label(key, "small", "dim")] if key else []
        self.setLayout(row(Label(label), box, *keys, gap=5, margins=(2, 0, 2, 0)))


def _in_words(heading: list[str | Menu]) -> list[tuple[int, str] | Menu]:
    """A long title wraps word by word. Each has its place, since one may come twice."""
    parts = [
        each for part in heading for each in (part.split() if isinstance(part, str) else [part])
    ]
    return [(place, part) if isinstance(part, str) else part for place, part in enumerate(parts)]


class FormView(QWidget):
    """Holds the controls. The card places `heading` above them, and `options` where they scroll."""

    typed = Signal()
    picked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.heading = Flow(gap=2)
        self._controls, self.options = Flow(), Flow(gap=4)
        self.setLayout(column(self._controls))
        self._form: Form | None = None
        self._widgets: dict[str, QWidget] = {}

    def clear(self) -> None:
        for flow in (self.heading, self._controls, self.options):
            flow.arrange([])
        for widget in self._widgets.values():
            widget.deleteLater()
        self._widgets, self._form = {}, None

    def present(self, form: Form) -> None:
        self._form = form
        self.heading.arrange([self._heading_part(part) for part in _in_words(form.heading)])
        shown = [field for field in form.fields if not field.tucked_away]
        controls = [self._control(field) for field in shown if not isinstance(field, Options)]
        options = [
            self._option(field, option)
            for field in shown
            if isinstance(field, Options)
            for option in field.options
        ]
        self._controls.arrange(controls)
        self.options.arrange(options)
        self.setVisible(bool(controls))
        self.options.setVisible(bool(options))

    def press(self, field: Field) -> None:
        """What the field's key does."""
        assert self._form is not None
        if field.tucked_away and not isinstance(field, Switch):
            self._form.reveal(field)
            self.picked.emit()
        if isinstance(field, Switch):
            self._set(field.name, not field.on)
        elif isinstance(field, Menu):
            self._open_menu(field.name)
        elif box := self.box_of(field):
            box.setFocus()
            box.selectAll()

    def box_of(self, field: Field) -> QLineEdit | None:
        widget = self._widgets.get(field.name)
        if isinstance(widget, _Labelled):
            return widget.box
        return widget if isinstance(widget, QLineEdit) else None

    def _heading_part(self, part: tuple[int, str] | Menu) -> QWidget:
        if isinstance(part, Menu):
            return self._menu_button(part, in_title=True)
        name = f"title/{part}"
        if name not in self._widgets:
            label = self._widgets[name] = Label(part[1], "title")
            label.setContentsMargins(2, 0, 2, 0)
            label.setMinimumHeight(theme.px(30))
        return self._widgets[name]

    def _control(self, field: Field) -> QWidget:
        if isinstance(field, Menu):
            return self._menu_button(field, in_title=False)
        if isinstance(field, Switch):
            button = self._button(field.name, partial(self._flip, field.name))
            button.once = True
            label = f"{'✓ ' * field.on}{field.label}"
            button.present(label, field.key, lit=field.on, hint=field.hint)
            return button
        assert isinstance(field, Number | Text)
        if field.name not in self._widgets:
            self._widgets[field.name] = self._new_box(field)
        box = self.box_of(field)
        assert box is not None
        box.setPlaceholderText(field.placeholder)
        if not box.hasFocus() and box.text() != field.text:
            box.setText(field.text)
        return self._widgets[field.name]

    def _new_box(self, field: Number | Text) -> QWidget:
        box = (
            NumberBox(field.label, signed=field.signed) if isinstance(field, Number) else TextBox()
        )
        box.setAccessibleName(field.label)
        box.setMaxLength(LONGEST_NAME)
        box.textEdited.connect(partial(self._type, field.name))
        return _Labelled(box, field.label, field.key)

    def _menu_button(self, field: Menu, *, in_title: bool) -> KeyButton:
        button = self._button(field.name, partial(self._open_menu, field.name))
        button.look, button.opens_menu = "title" if in_title else "usual", True
        if in_title:
            # A letter here would be taken for the combatant's own.
            button.present(field.label, lit=field.wanted, hint=f"{field.name}: {field.key}")
        else:
            button.present(field.label, field.key, hint=field.hint)
        return button

    def _option(self, field: Options, option: Option) -> KeyButton:
        name = f"{field.name}/{option.label}"
        button = self._button(name, partial(self._choose, field.name, option.label))
        button.look = "small" if field.small else "usual"
        if field.small:  # Up and Down reach these, and Tab goes straight to the next box.
            button.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        button.present(option.label, option.key, lit=option.chosen, hint=option.hint)
        return button

    def _button(self, name: str, run: partial[None]) -> KeyButton:
        button = self._widgets.get(name)
        if not isinstance(button, KeyButton):
            button = self._widgets[name] = KeyButton()
            button.clicked.connect(lambda: run())
        return button

    def _field(self, name: str) -> Field:
        assert self._form is not None
        return next(field for field in self._form.all_fields() if field.name == name)

    def _flip(self, name: str) -> None:
        self.press(self._field(name))

    def _choose(self, name: str, label: str) -> None:
        field = self._field(name)
        assert isinstance(field, Options)
        self.take(next(option for option in field.options if option.label == label))

    def take(self, option: Option) -> None:
        option.choose()
        self.picked.emit()

    def _open_menu(self, name: str) -> None:
        field = self._field(name)
        assert isinstance(field, Menu)
        menu = popup.new_menu(self)
        menus: dict[tuple[str, ...], QMenu] = {(): menu}
        for option in field.options:
            holder = _submenu(menus, option.under)
            place = len(holder.actions())
            key = option.key if field.own_keys else _MENU_KEYS[place : place + 1]
            popup.add_entry(
                holder,
                option.label,
                partial(self.take, option),
                checked=option.chosen,
                key=key,
            )
        popup.open_under(menu, self._widgets[name])

    def _set(self, name: str, value: object) -> None:
        assert self._form is not None
        self._form.values[name] = value
        self.picked.emit()

    def _type(self, name: str, text: str) -> None:
        assert self._form is not None
        self._form.values[name] = text
        self.typed.emit()


def _submenu(menus: dict[tuple[str, ...], QMenu], under: Submenu) -> QMenu:
    """Made when it is first wanted."""
    path = (under,) * bool(under) if isinstance(under, str) else under
    if path not in menus:
        outer, title = _submenu(menus, path[:-1]), path[-1]
        key = _MENU_KEYS[len(outer.actions()) :][:1] if path[:-1] else title[0]
        menus[path] = TypedMenu(f"&{key}   " * bool(key) + menu_text(title), outer)
        outer.addMenu(menus[path])
    return menus[path]
