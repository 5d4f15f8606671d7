"""The choices from which a character's numbers follow (pp. 25-27)."""

from typing import Annotated

from msgspec import Meta

from tephra_desk.rulesets.tephra.terms import TOP_LEVEL, Skill
from tephra_desk.table.terms import Amount, Label, Name, Record

MOST_NAMES = 60
Names = Annotated[tuple[Name, ...], Meta(max_length=MOST_NAMES)]


class Retrofit(Record, frozen=True):
    old: Name
    new: Name


class Level(Record, frozen=True):
    """What one level adds."""

    skills: dict[Skill, Amount] = {}
    specialties: Names = ()
    retrofit: Retrofit | None = None


class Build(Record, frozen=True):
    race: Name
    nationality: Label = ""
    traits: Names = ()  # Chosen and rolled; the race brings the rest.
    stories: Names = ()
    levels: Annotated[tuple[Level, ...], Meta(min_length=1, max_length=TOP_LEVEL)] = (Level(),)
    waived: Names = ()  # Taken although a prerequisite is unmet.
    archetype: Label = ""  # With the seed, what the generator goes by.
    seed: Amount = 0

    @property
    def level(self) -> int:
        return len(self.levels)

    @property
    def specialties(self) -> tuple[str, ...]:
        known: list[str] = []
        for level in self.levels:
            if level.retrofit and level.retrofit.old in known:
                known[known.index(level.retrofit.old)] = level.retrofit.new
            known += level.specialties
        return tuple(known)

    @property
    def points(self) -> dict[Skill, int]:
        """Those placed by choice."""
        placed: dict[Skill, int] = {}
        for level in self.levels:
            for skill, points in level.skills.items():
                placed[skill] = placed.get(skill, 0) + points
        return placed
