"""A ship as it is typed: its parts, and nothing derived from them."""

from typing import Annotated

from msgspec import Meta

from tephra_desk.table.terms import Amount, Count, Label, Name, Record

MOST_WANTED = 20


class Ship(Record, frozen=True):
    """Its sheet's abilities and focuses are those of its captain and pilot."""

    size: Annotated[int, Meta(ge=1, le=3)] = 1
    hull: Label = ""  # Left blank, the one that comes with its size.
    enchanted: bool = False
    modes: tuple[Name, ...] = ("Swim",)
    guns: dict[Name, Count] = {}
    upgrades: dict[Name, Count] = {}
    concealment: Annotated[int, Meta(ge=0, le=4)] = 0  # Added to a secret hold's TN.
    crew: Amount = 20
    specialists: tuple[Name, ...] = ()
    captain: Label = ""
    ammunition: dict[Name, Count] = {}  # In units of hold, like the cargo.
    cargo: dict[Name, Count] = {}
    wanted: Annotated[int, Meta(ge=0, le=MOST_WANTED)] = 0
