"""The stat-block editor. Only the name is required, and the numbers need not be legal."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any, get_args

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QLayout, QLineEdit, QPlainTextEdit, QWidget

from tephra_desk.core.errors import BadInputError, RefusedError
from tephra_desk.core.wording import capital
from tephra_desk.exchange.tephra.imports.skills import skills_in
from tephra_desk.gui import theme
from tephra_desk.gui.drafts import DraftDialog
from tephra_desk.gui.tephra.builder.saving import ROLES, Saver
from tephra_desk.gui.tephra.dialogs.weapon_row import WeaponList
from tephra_desk.gui.tephra.typed import Session
from tephra_desk.gui.widgets.boxes import (
    STRETCH,
    column,
    holding,
    row,
    scrolling,
    size_within_screen,
)
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.gui.widgets.number_box import NumberBox
from tephra_desk.gui.widgets.text import Label
from tephra_desk.prep.tephra import homebrew
from tephra_desk.rulesets.tephra.book import ABILITY_FIELDS, book
from tephra_desk.rulesets.tephra.crafts.made import Material
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.state import Combatant
from tephra_desk.rulesets.tephra.terms import ATTRIBUTES, COMBAT_STATS
from tephra_desk.table.terms import LONGEST_NAME

_VITALS = {"hp": "Hit points", "wounds": "Wounds", "ap": "AP", "speed": "Speed", "flight": "Flight"}
_MOST_PARTS_OF_A_NAME = 4
_USUAL = Sheet("")
_LISTS = {
    "specialties": "such as Parry, En-Garde",
    "traits": "such as Peerless, Small",
    "stories": "",
    "tags": "such as lawman, docks",
    "gear": "such as rope, lantern",
}


class SheetEditor(DraftDialog):
    def __init__(self, window: QWidget, session: Session, combatant: Combatant | None) -> None:
        super().__init__(window)
        self._session, self._combatant = session, combatant
        self._saver = Saver(session, combatant)
        self._brews = homebrew.abilities(session.desk.documents)
        sheet = self._sheet = self._saver.opened
        self.setWindowTitle(f"Stat block of {combatant.name}" if combatant else "New stat block")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.numbers: dict[str, NumberBox] = {}
        self.texts: dict[str, QLineEdit] = {}
        self.picks: dict[str, tuple[QComboBox, list[Any]]] = {}
        self.pickers: dict[str, KeyButton] = {}
        self.weapons = WeaponList(sheet.weapons, "Attacks")
        self.notes = QPlainTextEdit(sheet.notes, tabChangesFocus=True)
        self.notes.setObjectName("notes")
        self.notes.setAccessibleName("Notes")
        self.notes.setMinimumHeight(theme.px(52))
        self.problem = Label(tone="bad", wrap=True)
        body = holding(self._sections(sheet))
        self.setLayout(
            column(scrolling(body, "Stat block"), self._buttons(), margins=(18, 12, 10, 12))
        )
        size_within_screen(self, 920, 680)
        self.texts["name"].setFocus()
        self.texts["name"].selectAll()
        self._untouched = self.typed()

    @property
    def is_unsaved(self) -> bool:
        return self.typed() != self._untouched

    def complain(self, words: str) -> None:
        self.problem.setText(words)

    def typed(self) -> object:
        try:
            return self._read()
        except BadInputError:
            boxes = self.findChildren(QLineEdit)
            return [self.notes.toPlainText(), *(box.text() for box in boxes)]

    def save(self, *, whole_kind: bool = False) -> None:
        """Stays open, with all that was typed, if anything is wrong."""
        try:
            if self._saver.save(self._read(), whole_kind=whole_kind):
                self.accept()
        except (BadInputError, RefusedError) as problem:
            self.problem.setText(str(problem))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.save()
        else:
            super().keyPressEvent(event)

    def _sections(self, sheet: Sheet) -> QLayout:
        content, materials = book(), {name: capital(name) for name in get_args(Material)}
        return column(
            row(
                self._text("name", "Name", sheet.name, "All that is needed"),
                self._pick(
                    "role", "Role", ROLES, (sheet.role, sheet.ally and sheet.role != "adventurer")
                ),
                self._text(
                    "description",
                    "Description",
                    sheet.description,
                    "such as Human duelist",
                ),
                self._number("level", "Level"),
                self._pick(
                    "body",
                    "Body",
                    {key: body.name for key, body in content.bodies.items()},
                    sheet.body,
                ),
            ),
            row(
                self._group("Vitals", _VITALS),
                self._group("Combat, before armor", {stat: capital(stat) for stat in COMBAT_STATS}),
                gap=10,
            ),
            row(
                self._group("Attributes", {stat: capital(stat) for stat in ATTRIBUTES}),
                _framed(
                    "Guard",
                    self._pick(
                        "armor",
                        "Armor",
                        {name: capital(name) for name in content.armor},
                        sheet.armor,
                    ),
                    self._pick("armor_material", "Made of", materials, sheet.armor_material),
                    self._number("soak", "Own soak"),
                    self._pick(
                        "deflector",
                        "Deflects with",
                        self._deflectors(),
                        (sheet.deflector, sheet.deflector_hand),
                    ),
                ),
                gap=10,
            ),
            self.weapons,
            row(
                self._text("skills", "Skills", _skills_line(sheet), "such as Brawl 3, Agility 2"),
                self._list("traits"),
            ),
            self._list("specialties"),
            row(
                self._text("tactics", "Tactics", sheet.tactics, "a line on how they fight"),
                self._list("tags"),
            ),
            *self._belongings(),
            _captioned("Notes", self.notes),
            gap=9,
            margins=(0, 0, 8, 0),
        )

    def _belongings(self) -> list[QLayout]:
        """In play, an adventurer's are the party's affair, and the fight's copy may be old."""
        if self._session.workspace == "play" and self._combatant and self._combatant.is_adventurer:
            return []
        numbers = self._number("experience", "Experience"), self._number("money", "Dukes")
        self.numbers["money"].accept("[0-9]{0,9}")
        return [row(*numbers, self._list("gear"), self._list("stories"))]

    def _list(self, key: str) -> QLayout:
        layout = self._text(key, capital(key), _joined(getattr(self._sheet, key)), _LISTS[key])
        if key not in ABILITY_FIELDS:
            return layout
        pick = self.pickers[key] = KeyButton("Pick…")
        pick.setAccessibleName(f"Pick {key}")
        pick.clicked.connect(lambda: self._choose(key))
        return row(layout, column(STRETCH, pick), gap=4)

    def _choose(self, key: str) -> None:
        from tephra_desk.gui.tephra.builder.choosing import AbilityChooser

        chooser = AbilityChooser(self, key, self._names(key), self._brews[key])
        chooser.changed.connect(lambda names: self.texts[key].setText(_joined(names)))
        # It holds a copy of the line, which must not change under it.
        for widget in (self.texts[key], self.pickers[key]):
            widget.setEnabled(False)
            chooser.finished.connect(partial(_enable, widget))
        chooser.show()

    def _names(self, key: str) -> tuple[str, ...]:
        """An untouched line stands for what it stood for, whatever marks its names hold."""
        before: tuple[str, ...] = getattr(self._sheet, key)
        typed = self.texts[key].text().strip()
        if typed == _joined(before):
            return before
        if key not in ABILITY_FIELDS:
            return tuple(_entries(typed))
        known = (*book().abilities, *getattr(book(), key), *(a.name for a in self._brews[key]))
        return tuple(_known_entries(typed, (*before, *known)))

    def _buttons(self) -> QLayout:
        save, cancel = (
            KeyButton("Save" if self._combatant else "Add", "Enter", "primary"),
            KeyButton("Cancel", "Esc"),
        )
        self.save_all = KeyButton(f"Save for all {len(self._saver.of_this_kind())} of this kind")
        save.clicked.connect(lambda: self.save())
        self.save_all.clicked.connect(lambda: self.save(whole_kind=True))
        cancel.clicked.connect(self.reject)
        self.save_all.once = True
        self.save_all.setParent(self)
        self.save_all.setVisible(len(self._saver.of_this_kind()) > 1)
        layout = row(save, self.save_all, cancel, self.problem)
        layout.setStretchFactor(self.problem, 1)
        return layout

    def _read(self) -> Sheet:
        texts = {key: box.text().strip() for key, box in self.texts.items()}
        if not texts["name"]:
            raise BadInputError("Give it a name.")
        picks = {key: values[box.currentIndex()] for key, (box, values) in self.picks.items()}
        (role, ally), (deflector, hand) = picks.pop("role"), picks.pop("deflector")
        numbers: dict[str, Any] = {key: box.number() for key, box in self.numbers.items()}
        blanks = {key: getattr(_USUAL, key) for key, value in numbers.items() if value is None}
        lists: dict[str, Any] = {key: self._names(key) for key in _LISTS if key in texts}
        if deflector == self._sheet.deflector == "none":  # The list has no hand for nothing.
            hand = self._sheet.deflector_hand
        if role == self._sheet.role == "adventurer":
            ally = self._sheet.ally
        return replace(
            self._sheet,
            name=texts["name"],
            tactics=texts["tactics"],
            role=role,
            ally=ally,
            description=texts["description"],
            deflector=deflector,
            deflector_hand=hand,
            weapons=self.weapons.weapons(),
            skills=_skills(texts["skills"], self._sheet),
            notes=self.notes.toPlainText().strip(),
            **picks,
            **lists,
            **numbers | blanks,
        )

    def _deflectors(self) -> dict[tuple[str, str], str]:
        names = book().deflectors
        left = {(name, "left"): capital(name) for name in names}
        return (
            {("none", "left"): "Nothing"}
            | left
            | {(n, "right"): f"{capital(n)}, right" for n in names}
        )

    def _text(self, key: str, label: str, value: str, example: str) -> QLayout:
        box = self.texts[key] = QLineEdit(value, placeholderText=example)
        box.setAccessibleName(label)
        if key in ("name", "description"):
            box.setMaxLength(LONGEST_NAME)
        box.setCursorPosition(0)
        return _captioned(label, box)

    def _pick(self, key: str, label: str, labels: Mapping[Any, str], value: object) -> QLayout:
        box, values = QComboBox(), list(labels)
        box.addItems(list(labels.values()))
        box.setCurrentIndex(values.index(value) if value in values else 0)
        box.setAccessibleName(label)
        self.picks[key] = box, values
        return _captioned(label, box)

    def _number(self, key: str, label: str) -> QLayout:
        value, usual = getattr(self._sheet, key), getattr(_USUAL, key)
        box = self.numbers[key] = NumberBox(label, signed=key in COMBAT_STATS + ATTRIBUTES, wide=60)
        box.setText("" if value == usual else str(value))
        if key == "level" and self._sheet.role == "adventurer":
            usual = 1
        box.setPlaceholderText("" if usual is None else str(usual))
        return _captioned(label, box)

    def _group(self, title: str, labels: Mapping[str, str]) -> QWidget:
        return _framed(title, *(self._number(key, label) for key, label in labels.items()))


def _captioned(caption: str, widget: QWidget) -> QLayout:
    return column(Label(caption, "small", "dim"), widget, gap=2)


def _framed(title: str, *fields: QLayout) -> QWidget:
    frame = holding(
        column(
            Label(title, "heading", "brass"), row(*fields, STRETCH), gap=3, margins=(10, 6, 6, 8)
        )
    )
    frame.setObjectName("sheet-row")
    return frame


def _enable(widget: QWidget, _result: int) -> None:
    widget.setEnabled(True)


def _joined(names: Sequence[str]) -> str:
    return ", ".join(names)


def _known_entries(text: str, known: Iterable[str]) -> list[str]:
    """As the book spells them. A known name may have a comma of its own."""
    spelled = {_joined(_entries(name)).casefold(): name for name in known}
    entries, found = _entries(text), []
    while entries:
        runs = range(min(len(entries), _MOST_PARTS_OF_A_NAME), 1, -1)
        size = next((n for n in runs if _joined(entries[:n]).casefold() in spelled), 1)
        name, entries = _joined(entries[:size]), entries[size:]
        found.append(spelled.get(name.casefold(), name))
    return found


def _entries(text: str) -> list[str]:
    return [entry.strip() for entry in re.split("[,;]", text) if entry.strip()]


def _skills_line(sheet: Sheet) -> str:
    return ", ".join(f"{capital(name)} {value}" for name, value in sheet.skills.items())


def _skills(text: str, before: Sheet) -> dict[str, int]:
    if text == _skills_line(before).strip():
        return before.skills
    skills: dict[str, int] = {}
    for entry in _entries(text):
        if not (found := skills_in(entry)):
            raise BadInputError(f"Skills: {entry!r} needs a name and a number, such as Brawl 3.")
        skills.update(found)
    return skills
