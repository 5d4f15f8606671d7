"""The words of Age of Alchemy, and the limits on what is typed."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from tephra_desk.table.terms import Label, Money, Record

RULESET = "age-of-alchemy"

Ability = Literal[
    "accuracy",
    "communication",
    "constitution",
    "dexterity",
    "fighting",
    "intelligence",
    "perception",
    "strength",
    "willpower",
]
Grade = Literal["novice", "journeyman", "master"]
ClassKind = Literal["mystic", "expert", "warrior"]
Weight = Literal["clothing", "light", "medium", "heavy"]
Reload = Literal["", "minor", "major", "round"]
StuntTable = Literal[
    "combat",
    "advanced-combat",
    "magic",
    "advanced-magic",
    "exploration",
    "roleplaying",
    "initiative",
    "chase",
    "research",
    "firearm",
    "grenade",
    "divine",
    "ship",
    "ship-initiative",
]

ABILITIES: tuple[Ability, ...] = get_args(Ability)
GRADES: tuple[Grade, ...] = get_args(Grade)
WEIGHTS: tuple[Weight, ...] = get_args(Weight)
STUNT_TABLES: tuple[StuntTable, ...] = get_args(StuntTable)
ELEMENTS = (
    "arcane",
    "fire",
    "holy",
    "ice",
    "lightning",
    "physical",
    "poison",
    "rock",
    "spirit",
    "unholy",
)

TOP_LEVEL = 20
FOCUS_BONUS = 2
IMPROVED_FOCUS_BONUS = 3
SILVER_PER_GOLD = 100

LOWEST_SCORE, HIGHEST_SCORE = -20, 99

Score = Annotated[int, Meta(ge=LOWEST_SCORE, le=HIGHEST_SCORE)]
Prose = Annotated[str, Meta(max_length=2000)]


class Described(Record, frozen=True, kw_only=True):
    """What every entry of the book, or of homebrew, has."""

    name: Label = ""
    group: Label = ""
    summary: Prose = ""
    price: Money | None = None  # In silver.
    lost: Prose = ""  # What the text fails to say, or leaves to the core book.


def rank(grade: Grade) -> int:
    """1 for a novice, up to 3 for a master."""
    return GRADES.index(grade) + 1


def coins(silver: int) -> str:
    gold, rest = divmod(silver, SILVER_PER_GOLD)
    return " ".join([f"{gold:,} gp"] * bool(gold) + [f"{rest} sp"] * bool(rest or not gold))
