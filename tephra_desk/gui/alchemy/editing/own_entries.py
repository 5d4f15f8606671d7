"""Putting a homebrew entry on a sheet, and taking it off, with all that names it."""

from typing import Any

from msgspec.structs import replace

from tephra_desk.gui.alchemy.editing.draft import Draft, learned, without
from tephra_desk.gui.alchemy.editing.shelves import piece_called
from tephra_desk.rulesets.alchemy.book import book
from tephra_desk.rulesets.alchemy.sheet import Owned, Sheet
from tephra_desk.rulesets.alchemy.terms import GRADES, Described

# The fields that name an entry of each section. A new entry goes in the first.
_NAMED_IN = {
    "spells": ("spells",),
    "talents": ("talents",),
    "specializations": ("specializations",),
    "powers": ("powers",),
    "weapons": ("weapons",),
    "armor": ("armor",),
    "focuses": ("focuses", "improved_focuses"),
    "arcana": ("arcana",),
}
_SHIPPED = {"powers": "all_powers", "focuses": "all_focuses"}


def with_entry(sheet: Sheet, section: str, place: int | None, entry: Described) -> Sheet:
    """A new one, which has no `place`, is also given to the sheet."""
    draft, path = Draft(sheet), f"homebrew.{section}"
    if place is not None:
        old = draft.get(path)[place].name
        draft.set(f"{path}.{place}", entry)
        _rename(draft, section, old, entry.name)
        return draft.value
    draft.set(path, (*draft.get(path), entry))
    for field in _NAMED_IN.get(section, ())[:1]:
        at = learned(sheet, field)
        draft.set(at, _given(draft.get(at), field, entry.name))
    return draft.value


def without_entry(sheet: Sheet, section: str, place: int) -> Sheet:
    """Where it stood in for an entry of the book, that one comes back."""
    draft, path = Draft(sheet), f"homebrew.{section}"
    name = draft.get(path)[place].name
    draft.set(path, without(draft.get(path), place))
    if name not in getattr(book(), _SHIPPED.get(section, section)):
        _rename(draft, section, name, "")
    return draft.value


def _given(held: Any, field: str, name: str) -> object:
    if field == "armor":
        return held or Owned(name)
    if isinstance(held, dict):
        return held | {name: held.get(name, GRADES[0])}
    new = piece_called(field, name) if field == "weapons" else name
    return held if name in map(_name_of, held) else (*held, new)


def _rename(draft: Draft[Sheet], section: str, old: str, new: str) -> None:
    """With no new name, it is dropped."""
    for field in _NAMED_IN.get(section, ()):
        for path in {field, learned(draft.value, field)}:
            draft.set(path, _renamed(draft.get(path), old, new))


def _renamed(held: Any, old: str, new: str) -> Any:
    if isinstance(held, dict):
        return {name: v for key, v in held.items() if (name := _renamed(key, old, new))}
    if isinstance(held, tuple):
        return tuple(filter(None, (_renamed(each, old, new) for each in held)))
    if not held or _name_of(held) != old:
        return held
    return (replace(held, name=new) if isinstance(held, Owned) else new) if new else None


def _name_of(held: Owned | str) -> str:
    return held.name if isinstance(held, Owned) else held
