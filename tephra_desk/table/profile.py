"""What a stat block has in any game."""

from typing import Annotated

from msgspec import Meta

from tephra_desk.table.terms import Amount, Label, Money, Name, Record, Role

LONGEST_NOTES = 10_000
LONGEST_TACTICS = 500


class Profile(Record, frozen=True):
    name: Name
    role: Role = "adventurer"
    ally: bool = False  # An NPC on the party's side.
    description: Label = ""
    hp: Amount = 20
    notes: Annotated[str, Meta(max_length=LONGEST_NOTES)] = ""
    level: Amount = 0  # 0 where nobody has said.
    experience: Amount = 0  # Toward the next level.
    money: Money = 0
    gear: tuple[Name, ...] = ()
    tags: tuple[Name, ...] = ()
    tactics: Annotated[str, Meta(max_length=LONGEST_TACTICS)] = ""
    portrait: Label = ""  # The id of a picture in the saga.
