"""Saving and deleting homebrew, with every copy outside a fight, as one step."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.wording import listed
from tephra_desk.prep.tephra import homebrew
from tephra_desk.prep.tephra.brewing.checking import check, labelled
from tephra_desk.prep.tephra.brewing.mentions import retold
from tephra_desk.prep.tephra.records import BREWS, ENCOUNTERS, MEMBERS, NPCS, Brew
from tephra_desk.rulesets.tephra import carry_over
from tephra_desk.rulesets.tephra.building.build import Build, Retrofit
from tephra_desk.rulesets.tephra.building.derive import rebuilt
from tephra_desk.rulesets.tephra.gear import check_sheet
from tephra_desk.rulesets.tephra.narrator import refitted
from tephra_desk.rulesets.tephra.sheet import Sheet, Weapon
from tephra_desk.rulesets.tephra.state import Veteran
from tephra_desk.saga.documents import Documents
from tephra_desk.saga.history import Change
from tephra_desk.stage import Chore, narrated

# The rest of a weapon, such as its hand and its augments, is its owner's affair.
_OF_A_WEAPON = ("kind", "variants", "material", "ammo", "accuracy", "strike", "damage_class", "ap")


def saving(documents: Documents, key: str, brew: Brew) -> Chore:
    known = documents.all(BREWS)
    old, brew = known.get(key), labelled(brew)
    others = {k: retold(b, old.name, brew.name) if old else b for k, b in known.items() if k != key}
    check(brew, list(others.values()))
    if brew == old:
        raise RefusedError("Nothing has changed.")
    changes = [documents.change(BREWS, key, brew)]
    changes += [documents.change(BREWS, k, each) for k, each in others.items() if each != known[k]]
    revision = Revision([*others.values(), brew], old or brew, brew)
    changes += revision.of_the_saga(documents)
    return Chore(changes, narrated(f"{'changes' if old else 'makes'} the {brew.kind} {brew.name}."))


def removal(documents: Documents, key: str) -> Chore:
    old = documents.all(BREWS)[key]
    others = [brew for other, brew in documents.all(BREWS).items() if other != key]
    users = [brew.name for brew in others if retold(brew, old.name, "") != brew]
    if users:
        raise RefusedError(f"{old.name} is named by {listed(users)}. Take it out of there first.")
    changes = [documents.change(BREWS, key, None)]
    changes += Revision(others, old, None).of_the_saga(documents)
    return Chore(changes, narrated(f"deletes the {old.kind} {old.name}."))


def given(documents: Documents, sheet: Sheet, brew: Brew) -> Sheet:
    """Whoever has it already has their copy brought up to date; an item comes once more."""
    field = homebrew.FIELDS.get(brew.kind)
    if field and brew.name not in getattr(sheet, field):
        sheet = replace(sheet, **{field: (*getattr(sheet, field), brew.name)})
    elif brew.weapon and all(weapon.name != brew.name for weapon in sheet.weapons):
        sheet = replace(sheet, weapons=(*sheet.weapons, replace(brew.weapon, name=brew.name)))
    elif brew.kind == "item":
        sheet = replace(sheet, gear=(*sheet.gear, brew.name))
    return Revision(documents.all(BREWS).values(), brew, brew).of_a_sheet(sheet)


def up_to_date(documents: Documents, sheet: Sheet) -> Sheet:
    brews = documents.all(BREWS).values()
    for brew in brews:
        sheet = Revision(brews, brew, brew).of_a_sheet(sheet)
    return sheet


@dataclass(frozen=True)
class Revision:
    """One entry's change. A deleted entry's name stays on a sheet, as mere words."""

    brews: Collection[Brew]  # All of them, afterwards.
    old: Brew
    new: Brew | None

    def of_the_saga(self, documents: Documents) -> Iterator[Change]:
        for key, sheet in documents.all(NPCS).items():
            if (revised := self.of_a_sheet(sheet)) != sheet:
                yield documents.change(NPCS, key, revised)
        for key, member in documents.all(MEMBERS).items():
            if (veteran := self._of_a_member(member)) != member:
                yield documents.change(MEMBERS, key, veteran)
        for key, encounter in documents.all(ENCOUNTERS).items():
            fight = encounter.fight
            cast = tuple(
                one if (sheet := self.of_a_sheet(one.sheet)) == one.sheet else refitted(one, sheet)
                for one in fight.combatants
            )
            if cast != fight.combatants:
                fight = replace(fight, combatants=cast)
                yield documents.change(ENCOUNTERS, key, replace(encounter, fight=fight))

    def of_a_sheet(self, sheet: Sheet) -> Sheet:
        named = self._renamed(sheet, self.new) if self.new else sheet
        bare = named if self.new else self._without_the_copy(named)
        revised = homebrew.with_copies_of(self.brews, bare)
        if named.build and revised.homebrew != named.homebrew:
            as_it_was = replace(revised, homebrew=named.homebrew)
            revised = rebuilt(as_it_was, named.build, revised.homebrew)
        if revised != sheet:
            check_sheet(revised)
        return revised

    def _of_a_member(self, member: Veteran) -> Veteran:
        sheet = self.of_a_sheet(member.sheet)
        if sheet == member.sheet:
            return member
        one = carry_over.fresh(1, sheet.name, member.sheet)
        one = replace(one, hp=member.hp, wounds=member.wounds, effects=member.effects)
        one = refitted(one, sheet)
        return replace(member, sheet=sheet, hp=one.hp, wounds=one.wounds)

    def _without_the_copy(self, sheet: Sheet) -> Sheet:
        name, is_gear = self.old.name, self.old.kind in homebrew.GEAR
        return replace(
            sheet,
            homebrew=tuple(ability for ability in sheet.homebrew if ability.name != name),
            traits=tuple(trait for trait in sheet.traits if not (is_gear and trait == name)),
        )

    def _renamed(self, sheet: Sheet, new: Brew) -> Sheet:
        old = self.old.name

        def name(each: str) -> str:
            return (
                new.name + each.removeprefix(old)
                if old in (each, each.partition(" (")[0])
                else each
            )

        def weapon(held: Weapon) -> Weapon:
            if new.weapon is None or held.name != old:
                return held
            brewed = {field: getattr(new.weapon, field) for field in _OF_A_WEAPON}
            return replace(held, name=new.name, **brewed)

        if new.kind == "status":
            return sheet
        is_gear = new.kind in homebrew.GEAR
        fields = ("gear", "traits") if is_gear else (homebrew.FIELDS[new.kind],)
        return replace(
            sheet,
            weapons=tuple(map(weapon, sheet.weapons)),
            reactions={name(key): policy for key, policy in sheet.reactions.items()},
            homebrew=tuple(replace(each, name=name(each.name)) for each in sheet.homebrew),
            build=sheet.build and (sheet.build if is_gear else _with_names(sheet.build, name)),
            **{field: tuple(map(name, getattr(sheet, field))) for field in fields},
        )


def _with_names(build: Build, name: Callable[[str], str]) -> Build:
    levels = tuple(
        replace(
            level,
            specialties=tuple(map(name, level.specialties)),
            retrofit=level.retrofit
            and Retrofit(name(level.retrofit.old), name(level.retrofit.new)),
        )
        for level in build.levels
    )
    lists = {key: tuple(map(name, getattr(build, key))) for key in ("traits", "stories", "waived")}
    return replace(build, levels=levels, **lists)
