"""An entry that is being edited. A path of fields and places leads to any part of it."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import fields, replace

from tephra_desk.prep.tephra.brewing.mentions import renamed
from tephra_desk.prep.tephra.records import Brew

Path = tuple[str | int, ...]


class Draft:
    def __init__(self, brew: Brew, others: Sequence[Brew] = ()) -> None:
        self.brew, self.others = brew, others
        self.name = brew.name  # Apart, so that what mentions the old name can follow it.
        self.revealed: set[Path] = set()  # Seldom used fields that have been asked for.

    def finished(self) -> Brew:
        return renamed(self.brew, " ".join(self.name.split()))

    def __getitem__(self, path: Path) -> Any:
        found: Any = self.brew
        for step in path:
            found = _part(found, step)
        return found

    def __setitem__(self, path: Path, value: object) -> None:
        self.brew = _with(self.brew, path, value)

    def usual(self, path: Path) -> Any:
        return next(field.default for field in fields(self[path[:-1]]) if field.name == path[-1])

    def append(self, path: Path, item: object) -> None:
        self[path] = (*self[path], item)

    def remove(self, path: Path) -> None:
        whole, step = self[path[:-1]], path[-1]
        self[path[:-1]] = (
            {key: value for key, value in whole.items() if key != step}
            if isinstance(whole, dict)
            else tuple(each for place, each in enumerate(whole) if place != step)
        )
        self.revealed = {each for each in self.revealed if each[: len(path) - 1] != path[:-1]}


def _part(whole: Any, step: str | int) -> Any:
    return getattr(whole, str(step)) if isinstance(whole, Struct) else whole[step]


def _with(whole: Any, path: Path, value: object) -> Any:
    step = path[0]
    part = _with(_part(whole, step), path[1:], value) if path[1:] else value
    if isinstance(whole, tuple):
        return tuple(part if place == step else each for place, each in enumerate(whole))
    return whole | {step: part} if isinstance(whole, dict) else replace(whole, **{str(step): part})
