"""The choices behind a character's numbers."""

from typing import Annotated

from msgspec import Meta, field

from tephra_desk.rulesets.alchemy.terms import Ability, Grade, Score
from tephra_desk.table.terms import Label, Name, Record


class Build(Record, frozen=True):
    """The level, the deity and the equipment are on the sheet itself."""

    race: Name
    character_class: Name = field(name="class")
    background: Label = ""
    abilities: dict[Ability, Score] = {}  # As rolled and advanced, before the race has its say.
    race_ability: Ability | None = None  # Where the race leaves its +1 open.
    race_focus: Label = ""
    background_focus: Label = ""
    benefits: tuple[Annotated[int, Meta(ge=2, le=12)], ...] = ()  # Two rolls of 2d6.
    focuses: tuple[Name, ...] = ()  # All the others that were picked.
    improved_focuses: tuple[Name, ...] = ()
    # These leave out what the race, class and deity give in any case.
    weapon_groups: tuple[Name, ...] = ()
    talents: dict[Name, Grade] = {}
    specializations: dict[Name, Grade] = {}
    arcana: dict[Name, Grade] = {}
    upgrades: tuple[Name, ...] = ()
    powers: tuple[Name, ...] = ()  # Totems, chords and homebrew.
