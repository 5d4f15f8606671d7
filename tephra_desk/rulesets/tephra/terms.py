"""The game's closed lists of words, and the limits on what is typed."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

Attribute = Literal["brute", "cunning", "dexterity", "spirit", "sciences"]
CombatStat = Literal["accuracy", "evade", "strike", "defense", "priority"]
ArmorSize = Literal["none", "minimal", "light", "medium", "heavy", "super-heavy"]
DeflectorKind = Literal["none", "shield", "cloak", "parrying dagger"]
Variant = Literal["polearm", "flexible", "throwing", "impromptu", "double-barreled"]
Side = Literal["right", "left"]
Place = Literal["held", "stowed", "dropped", "broken"]
SoftCover = Literal["none", "thin", "thick"]
Skill = Literal[
    "brawl", "frenzy", "overpower", "resilience",
    "espionage", "expertise", "showmanship", "tactical",
    "ace", "agility", "marksmanship", "swashbuckling",
    "faith", "grace", "luck", "shamanism",
    "alchemy", "armsmith", "automata", "bio-flux", "engineer", "gadgetry",
]  # fmt: skip
Until = Literal["breather", "downtime", "removed"]

ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
COMBAT_STATS: tuple[CombatStat, ...] = get_args(CombatStat)
SKILLS: tuple[Skill, ...] = get_args(Skill)
ATTRIBUTE_OF = {skill: ATTRIBUTES[min(place // 4, 4)] for place, skill in enumerate(SKILLS)}
ARMOR_SIZES: tuple[ArmorSize, ...] = get_args(ArmorSize)
UNTILS: tuple[Until, ...] = get_args(Until)
SIDES: tuple[Side, ...] = get_args(Side)
TOP_TIER = 4
TOP_LEVEL = 12

MOST_POINTS = 24
MOST_DUKES = 999_999_999

Dukes = Annotated[int, Meta(ge=0, le=MOST_DUKES)]
Points = Annotated[int, Meta(ge=0, le=MOST_POINTS)]
Tier = Annotated[int, Meta(ge=1, le=TOP_TIER)]


def tier_of(total: int) -> int:
    """A tier for each ten (p. 9), never below 1 or above 4."""
    return 1 if total < 0 else min(total // 10 + 1, TOP_TIER)
