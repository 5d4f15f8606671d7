"""Everything that ships with the desk and can be looked up."""

from collections.abc import Callable, Iterable
from functools import cache

from tephra_desk.rulesets.tephra.reference import abilities, crafts, goods, peoples, rules
from tephra_desk.table.entry import Entry
from tephra_desk.table.index import Index, best_first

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


@cache
def _index() -> Index:
    return Index(entries())
