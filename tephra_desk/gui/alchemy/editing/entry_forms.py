"""Each kind of homebrew entry: a blank one, and its fields."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout

from tephra_desk.core.wording import capital
from tephra_desk.gui.alchemy.editing.draft import without
from tephra_desk.gui.alchemy.editing.form import Form, framed, low, named, packed, put_cursor
from tephra_desk.gui.alchemy.editing.power_form import LONGEST_SUMMARY, formula, power_fields
from tephra_desk.gui.alchemy.editing.profile import SCORES, name_list
from tephra_desk.gui.widgets.boxes import column, row
from tephra_desk.rulesets.alchemy.book import Book
from tephra_desk.rulesets.alchemy.goods import Armor, Weapon
from tephra_desk.rulesets.alchemy.peoples import Arcana, Focus, Talent
from tephra_desk.rulesets.alchemy.terms import ABILITIES, GRADES, STUNT_TABLES, WEIGHTS, Described
from tephra_desk.rulesets.alchemy.vocabulary import Power, Spell, Stunt
from tephra_desk.table.terms import LARGEST_NUMBER

EntryT = TypeVar("EntryT", bound=Described)
_RELOADS = {"": "Never", "minor": "Minor action", "major": "Major action", "round": "A round"}


@dataclass(frozen=True)
class Kind:
    noun: str
    blank: Described
    fields: Callable[[Form, Book], QLayout]


def finished(entry: EntryT) -> EntryT:
    """With how much of each power the desk applies: a description stays as a reminder."""
    if isinstance(entry, Talent):
        return replace(entry, **{g: tuple(map(finished, getattr(entry, g))) for g in GRADES})
    if not isinstance(entry, Power):
        return entry
    applied = "assisted" if entry.summary else "automated"
    return replace(entry, support=applied if entry.effects else "reference")


def _power(form: Form, content: Book) -> QLayout:
    return power_fields(form, "", content)


def _spell(form: Form, content: Book) -> QLayout:
    heading = packed(
        form.choice("Arcana", "arcana", named(content.arcana)),
        form.choice("Grade", "grade", named(GRADES)),
        form.number("Casting TN", "tn", 10),
    )
    return column(heading, _power(form, content))


def _stunt(form: Form, content: Book) -> QLayout:
    return column(packed(form.choice("Table", "table", named(STUNT_TABLES))), _power(form, content))


def _talent(form: Form, content: Book) -> QLayout:
    def shape() -> list[int]:
        return [len(form.draft.get(grade)) for grade in GRADES]

    def grades(inner: Form) -> QLayout:
        return column(*(framed(capital(g), *_grade(inner, g, content, add)) for g in GRADES))

    def add(grade: str) -> None:
        form.draft.set(grade, (*form.draft.get(grade), Power()))
        put_cursor(listed, f"As a {grade}")

    listed = form.part(shape, grades)
    return column(listed)


def _grade(form: Form, grade: str, content: Book, add: Callable[[str], None]) -> list[QLayout]:
    draft, rows = form.draft, list[QLayout]()

    def remove(place: int) -> None:
        draft.set(grade, without(draft.get(grade), place))

    for place in range(len(draft.get(grade))):
        path = f"{grade}.{place}."
        summary = form.text(f"As a {grade}", f"{path}summary", longest=LONGEST_SUMMARY)
        rows.append(
            row(summary, low(form.button("Remove benefit", partial(remove, place), "usual")))
        )
        rows.append(power_fields(form, path, content))
    return [*rows, packed(form.button(f"Add a {grade} benefit", partial(add, grade)))]


def _weapon(form: Form, content: Book) -> QLayout:
    return column(
        row(
            form.choice("Weapon group", "group", named(content.weapon_groups, "None")),
            formula(form, "Damage", "damage", "2d6+1"),
            form.choice("Attacks with", "ability", {None: "As its group", **named(ABILITIES)}),
            form.number("Least Strength", "strength", None, SCORES),
            low(form.switch("Penetrating", "penetrating")),
            gap=8,
        ),
        row(
            formula(form, "Short range", "short", "none in melee"),
            formula(form, "Long range", "long", "in yards"),
            form.choice("Reload", "reload", _RELOADS),
            form.number("Magazine", "magazine", 1, (1, LARGEST_NUMBER)),
            form.number("Silver", "price", None),
            gap=8,
        ),
        name_list(
            form,
            "Qualities",
            "qualities",
            next(iter(content.qualities)),
            "quality",
            lambda: content.qualities,
        ),
    )


def _armor(form: Form, _content: Book) -> QLayout:
    numbers = (form.number(capital(field), field) for field in ("rating", "penalty", "strain"))
    return packed(form.choice("Weight", "weight", named(WEIGHTS)), *numbers)


def _focus(form: Form, _content: Book) -> QLayout:
    return packed(form.choice("Ability", "ability", named(ABILITIES)))


# By section of the homebrew.
KINDS = {
    "spells": Kind("spell", Spell(arcana="Fire", target="chosen"), _spell),
    "talents": Kind("talent", Talent(novice=(Power(),)), _talent),
    "weapons": Kind("weapon", Weapon(), _weapon),
    "stunts": Kind("stunt", Stunt(sp=1, target="other"), _stunt),
    "powers": Kind("power", Power(), _power),
    "specializations": Kind("specialization", Talent(novice=(Power(),)), _talent),
    "armor": Kind("armor", Armor(), _armor),
    "focuses": Kind("focus", Focus(ability="intelligence"), _focus),
    "arcana": Kind("arcana", Arcana(), lambda _form, _content: column()),
    "conditions": Kind("condition", Power(), _power),
}
