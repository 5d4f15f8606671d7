"""Carrying the edits of one struct over to another."""

from typing import TypeVar

import msgspec

T = TypeVar("T", bound=msgspec.Struct)


def with_edits(now: T, old: T, new: T) -> T:
    """The struct `now`, with each field in which `new` differs from `old`."""
    fields = type(now).__struct_fields__
    edits = {f: getattr(new, f) for f in fields if getattr(new, f) != getattr(old, f)}
    return msgspec.structs.replace(now, **edits)
