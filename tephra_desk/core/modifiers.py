"""Numbers that know why."""

from collections.abc import Iterable

from msgspec import Struct


class Modifier(Struct, frozen=True, forbid_unknown_fields=True):
    label: str
    value: int

    def __str__(self) -> str:
        return f"{signed(self.value)} {self.label}"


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
    return sum(modifier.value for modifier in modifiers)


def explain(modifiers: tuple[Modifier, ...]) -> Explained:
    return Explained(total(modifiers), tuple(map(str, modifiers)))
