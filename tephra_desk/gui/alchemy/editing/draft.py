"""What is being edited, reached by paths such as "ship.crew" or "weapons.0.material"."""

import re
from typing import Any, Generic, TypeVar

import msgspec
from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from tephra_desk.core.errors import BadInputError
from tephra_desk.rulesets.alchemy import spares
from tephra_desk.rulesets.alchemy.book import Book
from tephra_desk.rulesets.alchemy.building import built
from tephra_desk.rulesets.alchemy.sheet import Owned, Sheet, check_sheet, content_of, open_choices

T = TypeVar("T")
_TOO_LONG = re.compile(r"`(?P<shape>str|array)` of length <= (?P<most>\d+)")


class Signals(QObject):
    changed = Signal()
    refused = Signal(str)


class Draft(Generic[T]):
    def __init__(self, value: T) -> None:
        self.value = value
        self.signals = Signals()

    def get(self, path: str) -> Any:
        found: Any = self.value
        for step in filter(None, path.split(".")):
            found = found[int(step)] if step.isdigit() else getattr(found, step)
        return found

    def set(self, path: str, value: object) -> None:
        self.take(changed(self.value, path, value))

    def take(self, value: T) -> None:
        self.value = value
        self.signals.changed.emit()


class SheetDraft(Draft[Sheet]):
    """Always sound and built, but that it may lack a name."""

    def __init__(self, sheet: Sheet) -> None:
        super().__init__(built(sheet))
        self.content: Book = content_of(sheet)
        self._tried = "", self.value, self.value  # The last `wear`: its field, before and after.

    def wear(self, field: str, name: str, *, remade: bool = False) -> None:
        """One from the gear changes places with the old. Another is plain, or the old `remade`."""
        # The keys pass through other choices on their way, and those must leave no trace.
        tried, before, after = self._tried
        before = after = before if (tried, after) == (field, self.value) else self.value
        old = getattr(before, field)
        piece = replace(old, name=name) if old and remade else Owned(name)
        if name and (spare := spares.unpacked(before, name)):
            piece, after = spare
            after = replace(after, gear=(*after.gear, *(spares.noted(old) if old else ())))
        self.take(changed(after, field, piece if name else None))
        self._tried = field, before, self.value

    def take(self, value: Sheet) -> None:
        """Raises `BadInputError`, and stays as it was, if the sheet makes no sense."""
        content = content_of(value)
        asked = open_choices(content) if value.choices else {}
        value = replace(value, choices={k: v for k, v in value.choices.items() if k in asked})
        check_sheet(within_limits(replace(value, name=value.name or "This stat block")))
        self.content = content
        super().take(built(value))


def changed(whole: Any, path: str, value: object) -> Any:
    if not path:
        return value
    step, _, rest = path.partition(".")
    if step.isdigit():
        place = int(step)
        return (*whole[:place], changed(whole[place], rest, value), *whole[place + 1 :])
    return replace(whole, **{step: changed(getattr(whole, step), rest, value)})


def without(items: tuple[T, ...], place: int) -> tuple[T, ...]:
    return (*items[:place], *items[place + 1 :])


def learned(sheet: Sheet, field: str) -> str:
    """The path of what is picked: a built character keeps it among the choices of its build."""
    return f"build.{field}" if sheet.build and hasattr(sheet.build, field) else field


def within_limits(record: T) -> T:
    """A struct's limits are checked only when it is read."""
    try:
        return msgspec.json.decode(msgspec.json.encode(record), type=type(record))
    except msgspec.ValidationError as error:
        if long := _TOO_LONG.search(str(error)):
            what = "letters in a name or a text" if long["shape"] == "str" else "of these"
            raise BadInputError(f"There is room for {long['most']} {what}.") from error
        raise BadInputError.from_validation(error) from error
