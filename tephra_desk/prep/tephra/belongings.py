"""Keeping a member's belongings whole, when a fight's copy of them is out of date."""

from collections.abc import Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from tephra_desk.core.edits import with_edits
from tephra_desk.prep.game import Stock, used_since
from tephra_desk.prep.party import as_left, member_id
from tephra_desk.prep.records import Records
from tephra_desk.prep.tephra.records import MEMBERS
from tephra_desk.rulesets.tephra.crafts.articles import articles, is_packed, known_as, label_of
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.sheet import MOST_DEVICES, MOST_WEAPONS, Article, Goods, Sheet
from tephra_desk.rulesets.tephra.state import Fight

T = TypeVar("T", bound=Article)
_FIELDS = (
    *("money", "weapons", "devices", "packed", "kits", "learned"),
    *("armor", "armor_material", "armor_made", "deflector", "deflector_material", "deflector_made"),
)


def with_belongings_of(copy: Sheet, member: Sheet) -> Sheet:
    return replace(copy, **{name: getattr(member, name) for name in _FIELDS})


def with_changes(now: Sheet, old: Sheet, new: Sheet) -> Sheet:
    """As `with_edits`, but item by item: drinking a dose must not cost what has been looted."""
    return replace(with_edits(now, old, new), **_item_by_item(now, old, new))


def items_moved(now: Sheet, old: Sheet, new: Sheet) -> dict[str, Any]:
    """The lists of items, less any in which one item has been altered twice over."""
    lists = _item_by_item(now, old, new)
    return {
        name: moved
        for name, moved in lists.items()
        if not _clashes(*(_listed(getattr(each, name)) for each in (now, old, new)))
    }


def no_longer_movable(sheets: Sequence[tuple[Sheet, Sheet, Sheet]]) -> str:
    """An item cannot pass whole from one member who has since used it or parted with it."""
    every = [[list(articles(sheet).values()) for sheet in member] for member in sheets]
    for place, (now, old, new) in enumerate(every):
        others = every[:place] + every[place + 1 :]
        arriving = {known_as(each) for _, had, got in others for each in _less(got, had)}
        for item in _less(old, new):
            kind = known_as(item)
            if kind in arriving and item not in now and _stock(now, kind) < _stock(old, kind):
                return used_since(sheets[place][0], label_of(item))
    return ""


def stock(sheet: Sheet) -> Stock:
    found = Stock()
    for slot, item in articles(sheet).items():
        found[label_of(item), is_packed(slot)] += _stock([item], known_as(item))
    return found


def _stock(items: Sequence[Article], kind: tuple[str, str]) -> int:
    alike = (each for each in items if known_as(each) == kind)
    return sum(each.left if isinstance(each, Device) else 1 for each in alike)


def _item_by_item(now: Sheet, old: Sheet, new: Sheet) -> dict[str, Any]:
    kept, was, packed = now.packed, old.packed, new.packed
    return {
        "weapons": _merged(now.weapons, old.weapons, new.weapons)[:MOST_WEAPONS],
        "devices": _merged(now.devices, old.devices, new.devices)[:MOST_DEVICES],
        "packed": replace(
            kept,
            weapons=_merged(kept.weapons, was.weapons, packed.weapons)[:MOST_DEVICES],
            devices=_merged(kept.devices, was.devices, packed.devices)[:MOST_DEVICES],
        ),
    }


def _listed(items: Goods | Sequence[Article]) -> Sequence[Article]:
    return items.all if isinstance(items, Goods) else items


def _clashes(now: Sequence[Article], old: Sequence[Article], new: Sequence[Article]) -> bool:
    return bool(_less(new, old) and _less(_less(old, new), now))


def _merged(now: tuple[T, ...], old: tuple[T, ...], new: tuple[T, ...]) -> tuple[T, ...]:
    if now in (old, new):
        return new
    merged, come = list(now), _less(new, old)
    for gone in _less(old, new):
        # A namesake that neither change has touched is another item.
        likely = merged if gone in merged else _less(merged, old)
        found, successor = _place_of(gone, likely), _place_of(gone, come)
        instead = [] if successor is None else [come.pop(successor)]
        if found is not None:
            place = merged.index(likely[found])
            merged[place : place + 1] = instead
    return (*merged, *come)


def _less(every: Sequence[T], others: Sequence[T]) -> list[T]:
    left = list(every)
    for each in others:
        if each in left:
            left.remove(each)
    return left


def _place_of(article: T, among: Sequence[T]) -> int | None:
    """The very same, or else one that goes by its name."""
    if article in among:
        return among.index(article)
    names = [known_as(each) for each in among]
    name = known_as(article)
    return names.index(name) if name in names else None


def newer_belongings(documents: Records, fight_id: str, fight: Fight) -> dict[str, Sheet]:
    """By name, the stat blocks of those whose money or items have changed outside the fight."""
    known = documents.all(MEMBERS)
    return {
        one.name: sheet
        for one in as_left(documents, *fight.combatants)
        if (member := known.get(member_id(fight_id, one)))
        and (sheet := with_belongings_of(one.sheet, member.sheet)) != one.sheet
    }
