"""Everything that ships with the desk and can be looked up."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

import msgspec

from tephra_desk.rulesets.tephra.reference import abilities, crafts, goods, peoples, rules
from tephra_desk.rulesets.tephra.reference.entry import Entry
from tephra_desk.rulesets.tephra.reference.index import Index, best_first

__all__ = ["Entry", "as_json", "as_text", "entries", "search"]

# Where a search finds equals, the earlier source comes first.
SOURCES: tuple[Callable[[], Iterable[Entry]], ...] = (
    rules.rules,
    rules.skills,
    peoples.peoples,
    abilities.abilities,
    rules.statuses,
    goods.gear,
    crafts.crafts,
)


@cache
def entries() -> tuple[Entry, ...]:
    return tuple(entry for source in SOURCES for entry in source())


def search(typed: str, extra: Iterable[Entry] = ()) -> list[Entry]:
    """Best first, and nothing for no words. `extra` is searched too: a saga's homebrew."""
    return best_first(typed, (Index(extra), _index()))


def as_json(entry: Entry) -> dict[str, Any]:
    table: dict[str, Any] = msgspec.to_builtins(entry)
    unwanted = ["also", "homebrew"]
    unwanted += ["bonuses"] * (not entry.bonuses) + ["price"] * (entry.price is None)
    return {key: value for key, value in table.items() if key not in unwanted}


def as_text(entry: Entry) -> str:
    heading = (entry.name, entry.sort, entry.support, f"p. {entry.page}" * bool(entry.page))
    terms = (f"{term}: {words}" for term, words in entry.terms.items())
    return "\n    ".join((" · ".join(filter(None, heading)), *entry.summary.splitlines(), *terms))


@cache
def _index() -> Index:
    return Index(entries())
