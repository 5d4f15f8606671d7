"""The stat-block editor. Only the name is required, and the numbers need not be legal."""

import re
from collections.abc import Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QDialog, QLayout, QLineEdit, QPlainTextEdit, QWidget

from tephra_desk.core.errors import BadInputError, RefusedError
from tephra_desk.core.interview import AwaitingDiceError
from tephra_desk.core.wording import capital
from tephra_desk.gui import theme
from tephra_desk.gui.dialogs.weapon_row import WeaponRow
from tephra_desk.gui.session import Session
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
from tephra_desk.rulesets.tephra import commands
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.sheet import MOST_WEAPONS, Sheet, Weapon
from tephra_desk.rulesets.tephra.state import Combatant
from tephra_desk.rulesets.tephra.terms import ATTRIBUTES, COMBAT_STATS, LONGEST_NAME
from tephra_desk.saga.merging import with_edits

_VITALS = {"hp": "Hit points", "wounds": "Wounds", "ap": "AP", "speed": "Speed", "flight": "Flight"}
_ROLES = {
    ("adventurer", False): "Adventurer",
    ("adversary", False): "Adversary",
    ("villain", False): "Villain",
    ("adversary", True): "Ally",
    ("villain", True): "Ally whose 12s roll again",
}
_SKILL = re.compile(r"(?P<name>\D+?)[\s:]*(?P<points>[-+]?[0-9]{1,4})")
_USUAL = Sheet("")
_LISTS = {"tags": "such as lawman, docks", "gear": "such as rope, lantern", "stories": ""}


class SheetEditor(QDialog):
    def __init__(self, window: QWidget, session: Session, combatant: Combatant | None) -> None:
        super().__init__(window)
        self._session, self._combatant = session, combatant
        self._stage_id = session.desk.stage.id
        sheet = self._sheet = combatant.sheet if combatant else _blank(session)
        self.setWindowTitle(f"Stat block of {combatant.name}" if combatant else "New stat block")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.numbers: dict[str, NumberBox] = {}
        self.texts: dict[str, QLineEdit] = {}
        self.picks: dict[str, tuple[QComboBox, list[Any]]] = {}
        self.weapons: list[WeaponRow] = []
        self._weapon_rows = column(gap=4)
        self._add_weapon = KeyButton("Add a weapon", look="small")
        self._add_weapon.clicked.connect(
            lambda: self.add_weapon(Weapon("medium melee")).kind.setFocus()
        )
        self.notes = QPlainTextEdit(sheet.notes, tabChangesFocus=True)
        self.notes.setObjectName("notes")
        self.notes.setAccessibleName("Notes")
        self.notes.setMinimumHeight(theme.px(52))
        self.problem = Label(tone="bad", wrap=True)
        body = holding(self._sections(sheet))
        self.setLayout(
            column(scrolling(body, "Stat block"), self._buttons(), margins=(18, 12, 10, 12))
        )
        for weapon in sheet.weapons:
            self.add_weapon(weapon)
        self._order_tabs()
        size_within_screen(self, 820, 640)
        self.texts["name"].setFocus()
        self.texts["name"].selectAll()

    def add_weapon(self, weapon: Weapon) -> WeaponRow:
        made = WeaponRow(weapon)
        made.removed.connect(partial(self._remove_weapon, made))
        self.weapons.append(made)
        self._weapon_rows.addWidget(made)
        self._add_weapon.setEnabled(len(self.weapons) < MOST_WEAPONS)
        self._order_tabs()
        return made

    def save(self, *, whole_kind: bool = False) -> None:
        """Stays open, with all that was typed, if anything is wrong."""
        session = self._session
        try:
            command = self._command(self._read(), whole_kind=whole_kind)
            saved = session.apply(command, session.interview())
        except AwaitingDiceError:
            session.perform(command)
            saved = True
        except (BadInputError, RefusedError) as problem:
            self.problem.setText(str(problem))
            return
        if saved:
            self.accept()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.save()
        else:
            super().keyPressEvent(event)

    def _sections(self, sheet: Sheet) -> QLayout:
        content = book()
        skills = ", ".join(f"{capital(name)} {value}" for name, value in sheet.skills.items())
        return column(
            row(
                self._text("name", "Name", sheet.name, "All that is needed"),
                self._pick(
                    "role", "Role", _ROLES, (sheet.role, sheet.ally and sheet.role != "adventurer")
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
            row(Label("Attacks", "heading", "brass"), STRETCH, self._add_weapon),
            self._weapon_rows,
            row(
                self._text("skills", "Skills", skills, "such as Brawl 3, Agility 2"),
                self._text(
                    "specialties",
                    "Specialties",
                    ", ".join(sheet.specialties),
                    "such as Howl, En-Garde",
                ),
                self._text(
                    "traits",
                    "Traits",
                    ", ".join(sheet.traits),
                    "such as Peerless, Small",
                ),
            ),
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
        return self._text(key, capital(key), ", ".join(getattr(self._sheet, key)), _LISTS[key])

    def _buttons(self) -> QLayout:
        save, cancel = (
            KeyButton("Save" if self._combatant else "Add", "Enter", "primary"),
            KeyButton("Cancel", "Esc"),
        )
        self.save_all = KeyButton(f"Save for all {len(self._of_this_kind())} of this kind")
        save.clicked.connect(lambda: self.save())
        self.save_all.clicked.connect(lambda: self.save(whole_kind=True))
        cancel.clicked.connect(self.reject)
        several = [self.save_all] if len(self._of_this_kind()) > 1 else []
        layout = row(save, *several, cancel, self.problem)
        layout.setStretchFactor(self.problem, 1)
        return layout

    def _of_this_kind(self) -> list[Combatant]:
        fight = self._session.fight
        return [
            each
            for each in fight.combatants
            if self._combatant and each.sheet.name == self._sheet.name
        ]

    def _command(self, sheet: Sheet, *, whole_kind: bool) -> commands.Command:
        adding_to_library = self._combatant is None and self._session.workspace == "library"
        if self._session.desk.stage.id != self._stage_id and not adding_to_library:
            raise RefusedError("The window has moved on. Go back to where this was opened to save.")
        if self._combatant is None:
            return commands.Add(sheet=sheet)
        now = self._session.fight.get(self._combatant.id)
        if now is None:
            return commands.Add(sheet=sheet)
        names = tuple(each.name for each in self._of_this_kind()) if whole_kind else now.name
        return commands.Edit(target=names, sheet=with_edits(now.sheet, self._sheet, sheet))

    def _read(self) -> Sheet:
        texts = {key: box.text().strip() for key, box in self.texts.items()}
        if not texts["name"]:
            raise BadInputError("Give it a name.")
        picks = {key: values[box.currentIndex()] for key, (box, values) in self.picks.items()}
        (role, ally), (deflector, hand) = picks.pop("role"), picks.pop("deflector")
        numbers: dict[str, Any] = {key: box.number() for key, box in self.numbers.items()}
        blanks = {key: getattr(_USUAL, key) for key, value in numbers.items() if value is None}
        lists: dict[str, Any] = {
            key: tuple(_entries(texts[key]))
            for key in _LISTS
            if key in texts and texts[key] != ", ".join(getattr(self._sheet, key))
        }
        return replace(
            self._sheet,
            name=texts["name"],
            tactics=texts["tactics"],
            role=role,
            ally=ally,
            description=texts["description"],
            deflector=deflector,
            deflector_hand=hand,
            weapons=tuple(each.weapon() for each in self.weapons),
            skills=_skills(texts["skills"]),
            specialties=_as_the_book_spells(texts["specialties"]),
            traits=_as_the_book_spells(texts["traits"]),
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
        box.setPlaceholderText("" if usual is None else str(usual))
        return _captioned(label, box)

    def _group(self, title: str, labels: Mapping[str, str]) -> QWidget:
        return _framed(title, *(self._number(key, label) for key, label in labels.items()))

    def _remove_weapon(self, gone: WeaponRow) -> None:
        self.weapons.remove(gone)
        gone.hide()
        gone.deleteLater()
        self._add_weapon.setEnabled(True)

    def _order_tabs(self) -> None:
        """Weapons come between the button that adds one and the skills."""
        chain: list[QWidget] = [self._add_weapon]
        for each in self.weapons:
            chain += [each.kind, each.name, each.options, *each.numbers.values()]
        for first, second in zip(chain, [*chain[1:], self.texts["skills"]], strict=True):
            QWidget.setTabOrder(first, second)


def _blank(session: Session) -> Sheet:
    return _USUAL if session.workspace in ("play", "party") else replace(_USUAL, role="adversary")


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


def _entries(text: str) -> list[str]:
    return [entry.strip() for entry in re.split("[,;]", text) if entry.strip()]


def _skills(text: str) -> dict[str, int]:
    skills = {}
    for entry in _entries(text):
        found = _SKILL.fullmatch(entry)
        if found is None:
            raise BadInputError(f"Skills: {entry!r} needs a name and a number, such as Brawl 3.")
        skills[found["name"].lower()] = int(found["points"])
    return skills


def _as_the_book_spells(text: str) -> tuple[str, ...]:
    known = {
        name.casefold(): name
        for table in (book().abilities, book().traits, book().specialties)
        for name in table
    }
    return tuple(dict.fromkeys(known.get(entry.casefold(), entry) for entry in _entries(text)))
