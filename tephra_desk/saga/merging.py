"""Making one change to a document that has meanwhile had others."""

from typing import Any, TypeVar

import msgspec

T = TypeVar("T", bound=msgspec.Struct)
_ABSENT = object()


def merged_body(now: str | None, old: str | None, new: str | None) -> str | None:
    """`now`, with each field that is still as in `old` made as in `new`."""
    if now == old:
        return new
    if now is None or old is None or new is None:
        return now
    decoded = (msgspec.json.decode(body) for body in (now, old, new))
    return msgspec.json.encode(_merged(*decoded)).decode()


def with_edits(now: T, old: T, new: T) -> T:
    """The struct `now`, with each field in which `new` differs from `old`."""
    fields = type(now).__struct_fields__
    edits = {f: getattr(new, f) for f in fields if getattr(new, f) != getattr(old, f)}
    return msgspec.structs.replace(now, **edits)


def _merged(now: Any, old: Any, new: Any) -> Any:
    if now == old:
        return new
    if not all(isinstance(each, dict) for each in (now, old, new)):
        return now
    fields = {
        key: _merged(*(each.get(key, _ABSENT) for each in (now, old, new)))
        for key in now | old | new
    }
    return {key: value for key, value in fields.items() if value is not _ABSENT}
