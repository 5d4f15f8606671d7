"""The words that every game shares, and the limits on what is typed."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

Role = Literal["adventurer", "villain", "adversary"]
Allegiance = Literal["ally", "neutral", "foe"]
# What can be drawn on a map.
Degree = Literal["none", "poor", "light", "medium", "heavy", "total"]
Lighting = Literal["clear", "dim", "dark"]
Terrain = Literal["open", "minor", "unsteady", "difficult", "impossible"]

DEGREES: tuple[Degree, ...] = get_args(Degree)
LIGHTINGS: tuple[Lighting, ...] = get_args(Lighting)
TERRAINS: tuple[Terrain, ...] = get_args(Terrain)
ROLES: tuple[Role, ...] = get_args(Role)

LONGEST_NAME = 60
LARGEST_NUMBER = 9999
MOST_MONEY = 999_999_999
MOST_COMBATANTS = 500

Name = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
Label = Annotated[str, Meta(max_length=LONGEST_NAME)]
Amount = Annotated[int, Meta(ge=0, le=LARGEST_NUMBER)]
Count = Annotated[int, Meta(ge=1, le=LARGEST_NUMBER)]
Bonus = Annotated[int, Meta(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
Money = Annotated[int, Meta(ge=0, le=MOST_MONEY)]  # In the smallest coin.


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Immutable, written without its defaults, and strict when read."""
