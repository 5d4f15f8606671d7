"""The shapes of what characters are made of: races, classes, talents and the like."""

from typing import Annotated, Literal

from msgspec import Meta

from tephra_desk.rulesets.alchemy.terms import Ability, ClassKind, Described, Grade, Score, rank
from tephra_desk.rulesets.alchemy.vocabulary import Power
from tephra_desk.table.terms import Amount, Label, Name, Record

# The highest 2d6 roll of each row in a race's table of benefits.
BENEFIT_ROWS = (2, 4, 5, 6, 8, 9, 11, 12)
GROUP_BENEFIT = "group "
ANY_ARCANA_FOCUS = "any arcana focus"  # It can stand for a focus in a test or a need.

Powers = Annotated[tuple[Power, ...], Meta(max_length=10)]


class Focus(Described, frozen=True, kw_only=True):
    ability: Ability
    core: bool = False  # The text only names it.


class Arcana(Described, frozen=True, kw_only=True):
    core: bool = False


class Race(Described, frozen=True, kw_only=True):
    raises: dict[Ability, int] = {}  # Naming none, +1 to one of the player's choice.
    focuses: tuple[str, ...]  # One is picked.
    speed: int
    languages: str
    powers: tuple[str, ...] = ()
    upgrades: int = 0  # How many it may take.
    benefits: tuple[str, ...]  # By row: an ability to raise, a focus, or "group NAME".

    def benefit(self, roll: int) -> str:
        return next(b for top, b in zip(BENEFIT_ROWS, self.benefits, strict=True) if roll <= top)


class Upgrade(Power, frozen=True, kw_only=True):
    """What a Gear takes in place of a talent."""

    raises: dict[Ability, int] = {}
    speed: int = 0  # In place of the race's.
    repeats: int = 1
    excludes: str = ""


class Pick(Record, frozen=True):
    count: int = 1
    of: tuple[str, ...] = ()  # Naming none, any.


class CharacterClass(Described, frozen=True, kw_only=True):
    kinds: tuple[ClassKind, ...]
    primary: tuple[Ability, ...]
    health: int
    magic: Literal["", "spellpower", "zeal"] = ""  # Those with Zeal serve a deity.
    weapon_groups: tuple[str, ...]
    group_picks: tuple[Pick, ...] = ()
    talents: tuple[str, ...] = ()
    talent_picks: tuple[Pick, ...] = ()
    arcana: tuple[str, ...] = ()
    arcana_picks: int = 0
    allowed_arcana: tuple[str, ...] = ()  # Naming none, any.
    most_arcana: int | None = None
    second_level_focuses: tuple[str, ...] = ()  # One is picked.
    powers: dict[str, int]  # Each with its level.
    # The levels that bring one more of each.
    talent_levels: tuple[int, ...]
    arcana_levels: tuple[int, ...] = ()
    group_levels: tuple[int, ...] = ()
    specialization_levels: tuple[int, ...]


class Background(Described, frozen=True, kw_only=True):
    """Its `group` is its social class."""

    focuses: tuple[str, ...]  # One is picked.


class SocialClass(Described, frozen=True, kw_only=True):
    money: str  # A formula, for silver.


class Deity(Described, frozen=True, kw_only=True):
    """Its `group` is its domain."""

    weapon_groups: tuple[str, ...] = ()  # One is picked; naming none, any.
    symbol: str
    totem: str
    arcana: str
    anathema: str = ""


class Talent(Described, frozen=True, kw_only=True):
    """A specialization has this shape too."""

    kinds: tuple[ClassKind, ...] = ()  # Who may take it; naming none, anybody.
    level: Amount = 0
    abilities: dict[Ability, Score] = {}
    # Each must be had: a focus, a talent or "group NAME", with `|` between those that would do.
    # A talent has its least grade after it, in brackets; `+` joins two that are needed together.
    needs: tuple[Annotated[str, Meta(max_length=400)], ...] = ()
    focus: Label = ""  # One that comes with it.
    novice: Powers = ()
    journeyman: Powers = ()
    master: Powers = ()

    def powers(self, grade: Grade) -> tuple[tuple[Power, ...], ...]:
        """By grade, up to this one."""
        return (self.novice, self.journeyman, self.master)[: rank(grade)]


def arcana_focus(arcana: Name) -> str:
    return f"{arcana} Arcana"
