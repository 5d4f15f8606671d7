"""Undoing or redoing a step for a member of the party whom other steps have changed since."""

from collections import Counter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tephra_desk.core.errors import BadInputError
from tephra_desk.prep import party
from tephra_desk.prep.records import MEMBERS, Records
from tephra_desk.saga.documents import encode
from tephra_desk.saga.merging import Merged, merged


def reconciled(documents: Records, now: str, old: str, new: str) -> Merged:
    """Pools, experience, money and lists move from where they stand, as from `old` to `new`."""
    shape = documents.game.rules.veteran_type
    has, had, got = (documents.decode(body, shape) for body in (now, old, new))
    own = fields_moved(has, had, got, list(party.condition(has)))
    owned = fields_moved(has.sheet, had.sheet, got.sheet, ["money", "gear"])
    owned |= documents.game.experience_moved(has.sheet, had.sheet, got.sheet)
    owned |= documents.game.items_moved(has.sheet, had.sheet, got.sheet)
    moved = replace(has, sheet=replace(has.sheet, **owned), **own)
    rest = replace(had, sheet=replace(had.sheet, **_of(got.sheet, owned)), **_of(got, own))
    body, is_whole = merged(encode(moved), encode(rest), new)
    try:
        member = documents.checked(MEMBERS, body)
    except BadInputError:
        return merged(now, old, new)
    return Merged(encode(party.within_limits(documents, member, has, got)), is_whole)


def _of(record: Struct, names: dict[str, Any]) -> dict[str, Any]:
    return {name: getattr(record, name) for name in names}


def fields_moved(now: Struct, old: Struct, new: Struct, names: list[str]) -> dict[str, Any]:
    """Those of the fields that can be moved."""
    found: dict[str, Any] = {}
    for name in names:
        has, had, got = (getattr(each, name) for each in (now, old, new))
        if type(has) is int:
            found[name] = max(has + got - had, 0)
        elif isinstance(has, tuple) and has not in (had, got):
            gone, come = _without(had, got), _without(got, had)
            # One that the step altered, and that has since been altered again, is left alone.
            if not (come and _without(gone, has)):
                found[name] = _without(has, gone) + _without(come, _without(has, had))
    return found


def _without(items: tuple[Any, ...], others: tuple[Any, ...]) -> tuple[Any, ...]:
    unwanted, kept = Counter(map(encode, others)), []
    for item in items:
        unwanted[encode(item)] -= 1
        if unwanted[encode(item)] < 0:
            kept.append(item)
    return tuple(kept)
