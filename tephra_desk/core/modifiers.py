"""Numbers that know why."""

from collections.abc import Iterable
from operator import attrgetter

from msgspec import Struct

_VALUE = attrgetter("value")


class Modifier(Struct, frozen=True, forbid_unknown_fields=True):
    label: str
    value: int

    def __str__(self) -> str:
        return f"{signed(self.value)} {self.label}"


class Offset(Modifier, frozen=True):
    """It cancels bonuses, and so never takes more than they give."""

    of: tuple[str, ...]  # Their labels.


class Explained(Struct, frozen=True):
    """A derived number, with a line for each thing that went into it."""

    value: int
    reasons: tuple[str, ...]


def plain(number: int) -> str:
    """The number with a typographic minus."""
    return str(number).replace("-", "\N{MINUS SIGN}")


def signed(number: int) -> str:
    return plain(number) if number < 0 else f"+{number}"


def total(modifiers: Iterable[Modifier]) -> int:
    return sum(map(_VALUE, modifiers))


def with_offsets_capped(modifiers: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
    """For when some of the bonuses may have been dropped."""
    kept = []
    for each in modifiers:
        if not isinstance(each, Offset):
            kept.append(each)
        elif given := total(bonus for bonus in modifiers if bonus.label in each.of):
            kept.append(Offset(each.label, max(each.value, -given), each.of))
    return tuple(kept)


def explain(modifiers: tuple[Modifier, ...]) -> Explained:
    return Explained(total(modifiers), tuple(map(str, modifiers)))
