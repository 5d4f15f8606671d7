"""Picking from the book's tables, with a grade or a count for what is taken."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from msgspec.structs import asdict, replace
from PySide6.QtWidgets import QLayout

from tephra_desk.core.errors import BadInputError
from tephra_desk.core.wording import capital, listed
from tephra_desk.gui.alchemy.editing.draft import SheetDraft, learned, without
from tephra_desk.gui.alchemy.editing.form import Form, Slot, named, packed
from tephra_desk.gui.alchemy.editing.page import Step, step
from tephra_desk.gui.name_picker import NamePicker
from tephra_desk.gui.widgets.boxes import column
from tephra_desk.gui.widgets.picker import Offer, Picker, toggled
from tephra_desk.rulesets.alchemy import building, legality
from tephra_desk.rulesets.alchemy.catalog import entry_of
from tephra_desk.rulesets.alchemy.peoples import Talent
from tephra_desk.rulesets.alchemy.sheet import Carried, Owned
from tephra_desk.rulesets.alchemy.spares import unpacked
from tephra_desk.rulesets.alchemy.terms import GRADES, Described
from tephra_desk.table.terms import LARGEST_NUMBER

OWN = "Your own"
_CORE = "Core book"  # These are names without rules, so they come last.
Kept = Literal["names", "name", "graded", "counted", "piece", "pieces"]


@dataclass(frozen=True)
class Shelf:
    title: str
    table: str  # Of the book.
    field: str  # Of the sheet, or of its build.
    noun: str
    kept: Kept = "names"


FOCUSES = Shelf("Focuses", "all_focuses", "focuses", "focus")
IMPROVED = Shelf("Improved focuses", "all_focuses", "improved_focuses", "focus")
GROUPS = Shelf("Weapon groups", "weapon_groups", "weapon_groups", "weapon group")
TALENTS = Shelf("Talents", "talents", "talents", "talent", "graded")
SPECIALIZATIONS = Shelf(
    "Specializations", "specializations", "specializations", "specialization", "graded"
)
POWERS = Shelf("Powers", "all_powers", "powers", "power")
ARCANA = Shelf("Arcana", "arcana", "arcana", "arcana", "graded")
SPELLS = Shelf("Other spells", "spells", "spells", "spell")
BLESSINGS = Shelf("Blessings", "blessings", "blessings", "blessing")
DEITY = Shelf("Deity", "deities", "deity", "deity", "name")
GEAR = (
    Shelf("Weapons", "weapons", "weapons", "weapon", "pieces"),
    Shelf("Armor", "armor", "armor", "armor", "piece"),
    Shelf("Shield", "shields", "shield", "shield", "piece"),
    Shelf("Items and devices", "all_items", "items", "item", "pieces"),
    Shelf("Consumables", "consumables", "consumables", "consumable", "counted"),
)


def shelf_step(title: str, advice: str, *shelves: Shelf) -> Step:
    return step(title, advice, partial(tabbed, shelves))


def tabbed(shelves: tuple[Shelf, ...], form: Form, draft: SheetDraft) -> QLayout:

    shown = [shelves[0]]

    def turn_to(shelf: Shelf) -> None:
        if form.settle():
            shown[0] = shelf
            form.refresh()
            [each for each in part.findChildren(Picker) if each.isVisible()][-1].setFocus()

    def light() -> None:
        for shelf, tab in tabs.items():
            tab.present(shelf.title, lit=shelf == shown[0])

    tabs = {shelf: form.button(shelf.title, partial(turn_to, shelf), "tab") for shelf in shelves}
    part = form.part(lambda: shown[0], lambda inner: picking(inner, draft, shown[0]))
    form.follow(light)
    return column(packed(*tabs.values()), part)


def picking(
    form: Form, draft: SheetDraft, shelf: Shelf, take: Callable[[str], None] | None = None
) -> QLayout:
    picker = NamePicker(shelf.title.lower(), "Kind")
    picker.toggled.connect(partial(form.attempt, take or partial(_toggle, draft, shelf)))
    form.follow(lambda: picker.present(_offers(draft, shelf), _taken(draft, shelf)))
    layout = column()
    layout.addWidget(picker, 1)
    if shelf.kept in ("graded", "counted"):
        amounts = partial(_amounts, draft, shelf)
        layout.addWidget(form.part(lambda: _taken(draft, shelf), amounts))
    return layout


def piece_called(field: str, name: str) -> Owned:
    return Carried(name) if field == "weapons" else Owned(name)


def _amounts(draft: SheetDraft, shelf: Shelf, form: Form) -> QLayout:
    def amount(name: str) -> QLayout:
        path = learned(draft.value, shelf.field)
        slot = Slot(lambda: draft.get(shelf.field)[name], form.keyed(path, name, None).put)
        if shelf.kept == "graded":
            return form.choice(name, slot, named(GRADES))
        return form.number(name, slot, 1, (1, LARGEST_NUMBER))

    return packed(*map(amount, _taken(draft, shelf)))


def _taken(draft: SheetDraft, shelf: Shelf) -> tuple[str, ...]:
    held = draft.get(shelf.field)
    several = [held] if shelf.kept in ("name", "piece") else held
    return tuple(each.name if isinstance(each, Owned) else each for each in several if each)


def _toggle(draft: SheetDraft, shelf: Shelf, name: str) -> None:
    path, taken = learned(draft.value, shelf.field), _taken(draft, shelf)
    held: Any = draft.get(path)
    had = name in taken
    build = draft.value.build
    # A race's weapon group can be chosen from the class too, and then brings its focus.
    twice = shelf == GROUPS and build and name not in building.given_groups(draft.value, build)
    if had and shelf.kept in ("names", "graded") and name not in held and not twice:
        raise BadInputError(f"{name} comes with another choice, such as the race or the class.")
    match shelf.kept:
        case "names":
            held = toggled(held, name)
        case "name":
            held = "" if had else name
        case "piece":
            draft.wear(path, "" if had else name)
            return
        case "pieces" if path == "items" and not had and (spare := unpacked(draft.value, name)):
            draft.take(replace(spare[1], items=(*held, spare[0])))
            return
        case "pieces":
            held = without(held, taken.index(name)) if had else (*held, piece_called(path, name))
        case _:
            first = GRADES[0] if shelf.kept == "graded" else 1
            held = {k: v for k, v in held.items() if k != name} if had else held | {name: first}
    draft.set(path, held)


def _offers(draft: SheetDraft, shelf: Shelf) -> list[Offer]:
    table: Mapping[str, Described] = getattr(draft.content, shelf.table)
    own = [each for made in asdict(draft.value.homebrew).values() for each in made]
    offers = []
    for name, described in table.items():
        entry = entry_of(shelf.noun, described)
        terms = " · ".join(f"{heading}: {words}" for heading, words in entry.terms.items())
        group, summary = entry.group or capital(shelf.noun), entry.summary
        if described in own:
            group, summary = OWN, described.summary or terms or "No description."
        offers.append(Offer(name, group, summary, terms, _lacking(draft, described)))
    return sorted(offers, key=lambda offer: (offer.group != OWN, offer.group == _CORE))


def _lacking(draft: SheetDraft, entry: Described) -> tuple[str, ...]:
    """A typed stat block needs no requirements."""
    build = draft.value.build
    if not (build and isinstance(entry, Talent)):
        return ()
    kinds = draft.content.classes[build.character_class].kinds
    barred = bool(entry.kinds) and set(entry.kinds).isdisjoint(kinds)
    whose = [f"it is for {listed(f'{kind}s' for kind in entry.kinds)}"] * barred
    return (*whose, *(f"needs {need}" for need in legality.unmet(draft.value, entry)))
