"""Awards and loot that the book knows, put where the rules can use them."""

import re
from collections import Counter
from contextlib import suppress

from msgspec.structs import force_setattr, replace

from tephra_desk.core.errors import BadInputError
from tephra_desk.prep import game
from tephra_desk.rulesets.alchemy.book import book
from tephra_desk.rulesets.alchemy.building import built
from tephra_desk.rulesets.alchemy.sheet import (
    MOST_ITEMS,
    MOST_WEAPONS,
    Carried,
    Owned,
    Sheet,
    check_sheet,
    content_of,
)
from tephra_desk.rulesets.alchemy.spares import in_words, noted
from tephra_desk.table.terms import LARGEST_NUMBER

_COUNTED = re.compile(r"(?:([1-9]\d?) *[x×]? +)?(.*?)(?: +[x×] *([1-9]\d?))?", re.DOTALL)


class Award(game.Award, frozen=True):
    goods: tuple[Owned, ...] = ()  # Any of its `gear` that the book knows moves here.

    def __post_init__(self) -> None:
        goods, plain = list(self.goods), []
        for words in self.gear:
            parts = [words] if _goods(words) else [part.strip() for part in words.split(",")]
            found = [each for part in parts for each in _goods(part)]
            goods += found
            plain += [part for part in parts if part and not _goods(part)] if found else [words]
        force_setattr(self, "goods", tuple(goods))
        force_setattr(self, "gear", tuple(plain))


def awarded(sheet: Sheet, award: game.Award) -> tuple[Sheet, list[str]]:
    goods = award.goods if isinstance(award, Award) else ()
    for each in goods:
        sheet = _carrying(sheet, each)
    return built(sheet) if goods else sheet, [in_words(each) for each in goods]


def doses_moved(now: Sheet, old: Sheet, new: Sheet) -> dict[str, int]:
    doses = Counter(now.consumables)
    doses.update(new.consumables)
    doses.subtract(old.consumables)
    return dict(+doses)


def _goods(words: str) -> list[Owned]:
    """Of "Dagger", "2 daggers" or "dagger x2"."""
    found = _COUNTED.fullmatch(words.casefold())
    assert found
    before, typed, after = found.groups()
    names = (*book().consumables, *book().weapons, *book().all_items)
    known = {name.casefold(): name for name in names}
    name = known.get(typed) or known.get(typed.removesuffix("s"))
    kind = Carried if name in book().weapons else Owned
    return [kind(name)] * int(before or after or 1) if name else []


def _carrying(sheet: Sheet, one: Owned) -> Sheet:
    """What the stat block cannot hold, such as another's homebrew, stays plain gear."""
    with suppress(BadInputError):
        if sheet.ship is None and (after := _with_usable(sheet, one)):
            check_sheet(after)
            return after
    return replace(sheet, gear=(*sheet.gear, *noted(one)))


def _with_usable(sheet: Sheet, one: Owned) -> Sheet | None:
    """Nobody is made to wear armor, hold a shield or take an implant."""
    content, name = content_of(sheet), one.name
    if name in content.consumables:
        count = min(sheet.consumables.get(name, 0) + 1, LARGEST_NUMBER)
        return replace(sheet, consumables=sheet.consumables | {name: count})
    if isinstance(one, Carried) and len(sheet.weapons) < MOST_WEAPONS:
        weapon = replace(one, stowed=True, attack=0, damage=0)
        return replace(sheet, weapons=(*sheet.weapons, weapon))
    if name in content.items | content.devices and len(sheet.items) < MOST_ITEMS:
        return replace(sheet, items=(*sheet.items, Owned(name, one.material, one.runes)))
    return None
