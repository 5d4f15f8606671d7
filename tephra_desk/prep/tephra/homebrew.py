"""The saga's own specialties, traits, statuses and gear. A sheet holds copies of what it uses."""

from collections.abc import Collection

from msgspec.structs import replace

from tephra_desk.prep.tephra.brewing import describing
from tephra_desk.prep.tephra.brewing.statuses import among, carrying, with_copies
from tephra_desk.prep.tephra.records import BREWS, Brew, BrewKind
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.vocabulary import Ability, StatusRule
from tephra_desk.saga.documents import Documents
from tephra_desk.table.entry import Entry

FIELDS: dict[BrewKind, str] = {"specialty": "specialties", "trait": "traits", "story": "stories"}
GEAR: tuple[BrewKind, ...] = ("weapon", "item")
LONGEST_WORDS = 600


def abilities(documents: Documents) -> dict[str, list[Ability]]:
    """By the sheet's field that can name them."""
    brews = documents.all(BREWS).values()
    return {
        field: [_ability(brew, brews) for brew in brews if brew.kind == kind]
        for kind, field in FIELDS.items()
    }


def statuses(documents: Documents) -> dict[str, StatusRule]:
    return statuses_of(documents.all(BREWS).values())


def statuses_of(brews: Collection[Brew]) -> dict[str, StatusRule]:
    own = among(map(_summed_up, brews))
    return {name: replace(s, effects=with_copies(s.effects, own)) for name, s in own.items()}


def entries(documents: Documents) -> list[Entry]:
    """For `catalog.search`."""
    return [describing.entry(brew) for brew in documents.all(BREWS).values()]


def embedded(documents: Documents, sheet: Sheet) -> Sheet:
    """With copies of the saga's abilities that it names. Those from another saga are kept."""
    return with_copies_of(documents.all(BREWS).values(), sheet)


def with_copies_of(brews: Collection[Brew], sheet: Sheet) -> Sheet:
    """The rules look for abilities among traits, so gear that has effects stands there too."""
    carried = {*sheet.gear, *(weapon.name for weapon in sheet.weapons)}
    gear = {brew.name: _has_powers(brew) for brew in brews if brew.kind in GEAR}
    traits = [name for name in sheet.traits if name not in gear]
    traits += [name for name, has_powers in gear.items() if has_powers and name in carried]
    named = (*sheet.specialties, *traits, *sheet.stories)
    names = {each for name in named for each in (name, name.partition(" (")[0])}
    known = {ability.name: ability for ability in sheet.homebrew} | {
        brew.name: _ability(brew, brews)
        for brew in brews
        if brew.name in names and brew.kind != "status"
    }
    return replace(
        sheet,
        traits=sheet.traits if set(traits) == set(sheet.traits) else tuple(traits),
        homebrew=tuple(known[name] for name in known if name in names),
    )


def _ability(brew: Brew, brews: Collection[Brew]) -> Ability:
    own = among(_summed_up(each) for each in brews if each.kind == "status")
    return carrying(_summed_up(brew).rule, own)


def _summed_up(brew: Brew) -> Brew:
    """Where the narrator wrote no summary, the desk's own sentences stand in."""
    return replace(brew, rule=replace(brew.rule, summary=describing.summary(brew)[:LONGEST_WORDS]))


def _has_powers(brew: Brew) -> bool:
    return bool(brew.rule.effects or brew.rule.parts or brew.rule.activation != "passive")
