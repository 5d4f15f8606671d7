"""Making one change to a document that has meanwhile had others."""

from typing import Any, NamedTuple

import msgspec

_ABSENT = object()


class Merged(NamedTuple):
    body: str
    is_whole: bool  # No part of the change had to be left out.


def merged(now: str, old: str, new: str) -> Merged:
    """`now`, with each field that is still as in `old` made as in `new`."""
    clashes: list[object] = []
    has, had, got = (msgspec.json.decode(body) for body in (now, old, new))
    return Merged(msgspec.json.encode(_merged(has, had, got, clashes)).decode(), not clashes)


def _merged(now: Any, old: Any, new: Any, clashes: list[object]) -> Any:
    if now == old:
        return new
    if not all(isinstance(each, dict) for each in (now, old, new)):
        if new not in (now, old):
            clashes.append(now)
        return now
    fields = {
        key: _merged(now.get(key, _ABSENT), old.get(key, _ABSENT), new.get(key, _ABSENT), clashes)
        for key in now | old | new
    }
    return {key: value for key, value in fields.items() if value is not _ABSENT}
