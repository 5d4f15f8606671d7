"""The weapons in the stat-block editor and the builder."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import Any, get_args

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QComboBox, QLayout, QLineEdit, QWidget

from tephra_desk.core.wording import capital
from tephra_desk.gui import theme
from tephra_desk.gui.widgets import popup
from tephra_desk.gui.widgets.boxes import STRETCH, column, row
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.gui.widgets.number_box import NumberBox
from tephra_desk.gui.widgets.text import Label
from tephra_desk.rulesets.tephra import gear
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.crafts.made import Material
from tephra_desk.rulesets.tephra.sheet import MOST_WEAPONS, Weapon
from tephra_desk.table.terms import LONGEST_NAME

NUMBERS = {"accuracy": "Acc", "strike": "Stk", "damage_class": "DC", "ap": "AP"}
_LEAST_FOR_A_NAME = 100


class _KindBox(QComboBox):
    """A space within a kind that is being typed, as in `medium f`, does not open the list."""

    _is_typing = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._is_typing and event.key() == Qt.Key.Key_Space:
            self.view().keyboardSearch(" ")
        else:
            super().keyPressEvent(event)
        self._is_typing = event.text().isalpha()


class WeaponRow(QWidget):
    changed = Signal()
    removed = Signal()

    def __init__(self, weapon: Weapon) -> None:
        super().__init__()
        self._weapon = weapon
        self.kind = _KindBox()
        self.kind.setAccessibleName("Kind of weapon")
        for kind in book().weapons:
            self.kind.addItem(capital(kind), kind)
        self.kind.setCurrentIndex(self.kind.findData(weapon.kind))
        self.kind.setMaxVisibleItems(self.kind.count())
        self.name = QLineEdit(weapon.name, placeholderText="Its name", maxLength=LONGEST_NAME)
        self.name.setAccessibleName("Weapon's name")
        self.name.setMinimumWidth(theme.px(_LEAST_FOR_A_NAME))
        self.name.setCursorPosition(0)
        self.numbers = {
            key: NumberBox(label, signed=key in ("accuracy", "strike"))
            for key, label in NUMBERS.items()
        }
        for key, box in self.numbers.items():
            value = getattr(weapon, key)
            box.setText("" if value is None or value == getattr(Weapon(""), key) else str(value))
            box.setPlaceholderText(NUMBERS[key])
            box.setToolTip(f"{capital(key.replace('_', ' '))}, if not the usual")
        self.options = KeyButton()
        self.options.opens_menu = True
        self.options.setFixedWidth(theme.px(130))
        remove = self.remove_button = KeyButton("×", look="bare")
        remove.setAccessibleName("Remove this weapon")
        details = row(STRETCH, self.options, *self.numbers.values(), remove, gap=4)
        self._halves = row(self.kind, self.name, gap=4), details
        self._both = row(*self._halves, gap=4)
        self._both.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(self._both)
        self.kind.currentIndexChanged.connect(self._change_kind)
        self.options.clicked.connect(self._offer_options)
        remove.clicked.connect(self.removed)
        for line in (self.name, *self.numbers.values()):
            line.textChanged.connect(lambda: self.changed.emit())
        self._change()

    def weapon(self) -> Weapon:
        typed = {key: box.number() for key, box in self.numbers.items()}
        typed |= {key: typed[key] or 0 for key in ("accuracy", "strike")}
        return replace(self._weapon, name=self.name.text().strip(), **typed)

    def minimumSizeHint(self) -> QSize:
        wide = max(half.minimumSize().width() for half in self._halves)
        return QSize(wide, self._both.minimumSize().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Two lines, where one would crush the name."""
        needed = sum(half.minimumSize().width() for half in self._halves) + self._both.spacing()
        ways, fits = QBoxLayout.Direction, needed <= self.width()
        self._both.setDirection(ways.LeftToRight if fits else ways.TopToBottom)
        self._both.setStretch(0, fits)

    def _change_kind(self) -> None:
        kind, old = self.kind.currentData(), self._weapon
        ammo = old.ammo if old.ammo in gear.ammunition_for(book().weapons[kind]) else ""
        variants = tuple(each for each in old.variants if each in gear.variants_for(kind))
        self._change(kind=kind, ammo=ammo, variants=variants, hands=None)

    def _change(self, **changes: Any) -> None:
        weapon = self._weapon = replace(self._weapon, **changes)
        words = [*weapon.variants, weapon.ammo, weapon.material * (weapon.material != "metal")]
        words += ["two hands"] * (weapon.hands == 2) + ["left hand"] * (weapon.hand == "left")
        words += ["stowed"] * weapon.stowed + ["natural"] * weapon.natural
        words += [*weapon.augments, *weapon.fittings]
        summary = capital(", ".join(filter(None, words)))
        self.options.present(summary or "Options", hint=summary)
        self.changed.emit()

    def _offer_options(self) -> None:
        weapon, menu = self._weapon, popup.new_menu(self)
        kind = book().weapons[weapon.kind]

        def offer(label: str, on: bool, **changes: Any) -> None:
            popup.add_entry(menu, label, partial(self._change, **changes), checked=on)

        for variant in gear.variants_for(weapon.kind):
            on = variant in weapon.variants
            others = tuple(each for each in weapon.variants if each != variant)
            offer(capital(variant), on, variants=others if on else (*others, variant))
        menu.addSeparator()
        for place, ammo in enumerate(gear.ammunition_for(kind)):
            value = ammo if place else ""
            offer(f"{capital(ammo)} ammunition", value == weapon.ammo, ammo=value)
        menu.addSeparator()
        for material in get_args(Material):
            offer(capital(material), material == weapon.material, material=material)
        menu.addSeparator()
        if kind.hands == 1:
            offer("In two hands", weapon.hands == 2, hands=None if weapon.hands == 2 else 2)
            offer(
                "In the left hand",
                weapon.hand == "left",
                hand="right" if weapon.hand == "left" else "left",
            )
        offer("Stowed at the start", weapon.stowed, stowed=not weapon.stowed)
        offer("Natural: claws or teeth", weapon.natural, natural=not weapon.natural)
        popup.open_under(menu, self.options)


class WeaponList(QWidget):
    changed = Signal()

    def __init__(self, weapons: Sequence[Weapon], title: str) -> None:
        super().__init__()
        self.rows: list[WeaponRow] = []
        self.add_button = KeyButton("Add a weapon", look="small")
        self._lines = column(row(Label(title, "heading", "brass"), STRETCH, self.add_button), gap=4)
        self.setLayout(self._lines)
        self.add_button.clicked.connect(lambda: self._add(Weapon("medium melee")).kind.setFocus())
        for weapon in weapons:
            self._add(weapon)

    def weapons(self) -> tuple[Weapon, ...]:
        return tuple(each.weapon() for each in self.rows)

    def _add(self, weapon: Weapon) -> WeaponRow:
        made = WeaponRow(weapon)
        before = self.rows[-1].remove_button if self.rows else self.add_button
        made.removed.connect(partial(self._remove, made))
        made.changed.connect(self.changed)
        self.rows.append(made)
        self._lines.addWidget(made)
        chain = [before, made.kind, made.name, made.options, *made.numbers.values()]
        for first, second in pairwise([*chain, made.remove_button]):
            QWidget.setTabOrder(first, second)
        self._count_changed()
        return made

    def _remove(self, gone: WeaponRow) -> None:
        self.rows.remove(gone)
        gone.hide()
        gone.deleteLater()
        self._count_changed()

    def _count_changed(self) -> None:
        self.add_button.setEnabled(len(self.rows) < MOST_WEAPONS)
        self.changed.emit()
