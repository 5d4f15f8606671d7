"""The party. Each fight has its own copies, and what happens to them reaches the members."""

from dataclasses import dataclass
from typing import Self

from msgspec.structs import replace

from tephra_desk.core.written_dice import WrittenAnswers, WrittenDice
from tephra_desk.desk import HOUSE_RULES
from tephra_desk.prep.belongings import with_belongings_of, with_changes
from tephra_desk.prep.records import FIGHTS, MEMBERS
from tephra_desk.rulesets.tephra.carry_over import veteran_of
from tephra_desk.rulesets.tephra.commands import Muster, NewFight
from tephra_desk.rulesets.tephra.crafts.repairs import with_lasting_damage
from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.ruleset import TEPHRA
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.state import Combatant, Fight, Veteran
from tephra_desk.saga.documents import Documents, Kind, new_id
from tephra_desk.saga.history import Change

PARTY = "party"


def members(documents: Documents) -> list[Veteran]:
    return [replace(member, origin=key) for key, member in documents.all(MEMBERS).items()]


def living(documents: Documents) -> tuple[Veteran, ...]:
    return tuple(member for member in members(documents) if not member.dead)


def present(documents: Documents) -> list[Veteran]:
    return [member for member in living(documents) if not member.out]


def member_id(fight_id: str, one: Combatant) -> str:
    """An adventurer who first turned up in a fight is known by their place in it."""
    return one.origin or f"{fight_id}/{one.id:04}"


def missing_from(documents: Documents, fight_id: str, fight: Fight) -> list[Veteran]:
    here = {member_id(fight_id, each) for each in fight.combatants}
    return [member for member in living(documents) if member.origin not in here]


def catching_up(documents: Documents, fight_id: str, fight: Fight) -> Muster | None:
    """For a fight that has not started: those who have changed since they were put in it."""
    known = documents.all(MEMBERS)
    stale = {
        key: one.name
        for one in fight.combatants
        if (key := member_id(fight_id, one)) in known and _differs(known[key], veteran_of(one))
    }
    party = tuple(replace(known[key], origin=key) for key in stale)
    return Muster(party=party, already=stale) if stale and fight.phase == "set-up" else None


def newer_belongings(documents: Documents, fight_id: str, fight: Fight) -> dict[str, Sheet]:
    """By name, the stat blocks of those whose money or items have changed outside the fight."""
    known = documents.all(MEMBERS)
    return {
        one.name: sheet
        for one in _as_left(documents, *fight.combatants)
        if (member := known.get(member_id(fight_id, one)))
        and (sheet := with_belongings_of(one.sheet, member.sheet)) != one.sheet
    }


@dataclass(frozen=True)
class PlayedFight:
    documents: Documents
    id: str
    shelf = HOUSE_RULES

    @property
    def scope(self) -> str:
        return self.id

    def read(self) -> Fight:
        return self.documents.get(FIGHTS, self.id) or Fight()

    def near(self, key: str) -> Self:
        return self

    def changes(self, before: Fight, after: Fight) -> list[Change]:
        changes = [self.documents.change(FIGHTS, self.id, after)]
        known, earlier = self.documents.all(MEMBERS), {c.id: c for c in before.combatants}
        for one in after.combatants:
            key, old = member_id(self.id, one), earlier.get(one.id)
            member = known.get(key)
            if member and old and old != one:
                was, now = _as_left(self.documents, old, one)
                member = _carried(member, was, now, lasting=before.phase != "over")
            elif not member and one.is_adventurer and not (old and old.is_adventurer):
                key, member = f"{self.id}/{one.id:04}", replace(veteran_of(one), out=False)
            if member != known.get(key):
                changes.append(self.documents.change(MEMBERS, key, member))
        return changes


@dataclass(frozen=True)
class Camp:
    """The party between fights, as a fight that never starts."""

    documents: Documents
    id = scope = shelf = PARTY

    def read(self) -> Fight:
        gather = NewFight(title="The party", party=tuple(members(self.documents)))
        return TEPHRA.resolve(Fight(), gather, HouseRules(), WrittenDice(WrittenAnswers())).fight

    def near(self, key: str) -> Self:
        return self

    def changes(self, before: Fight, after: Fight) -> list[Change]:
        earlier = {one.id: one for one in before.combatants}
        changes = []
        for one in after.combatants:
            old = earlier.pop(one.id, None)
            if one != old:
                sheet = replace(one.sheet, ally=not one.is_adventurer)
                member = veteran_of(replace(one, sheet=sheet))
                changes.append(
                    self.documents.change(MEMBERS, old.origin if old else new_id(), member)
                )
        return changes + [self.documents.change(MEMBERS, c.origin, None) for c in earlier.values()]


def _as_left(documents: Documents, *everyone: Combatant) -> list[Combatant]:
    """A broken weapon reaches the party even if no breather comes before the next fight."""
    rules = documents.get(Kind(HOUSE_RULES, HouseRules), HOUSE_RULES) or HouseRules()
    return [replace(one, sheet=with_lasting_damage(one, rules)) for one in everyone]


def _carried(member: Veteran, old: Combatant, new: Combatant, *, lasting: bool) -> Veteran:
    """A fight that is over counts only until the party has moved on from it."""
    was, now = veteran_of(old), veteran_of(new)
    sheet = with_changes(member.sheet, was.sheet, now.sheet)
    if _condition(was) != _condition(now) and (lasting or _condition(member) == _condition(was)):
        member = replace(now, out=member.out)
    return replace(member, sheet=sheet)


def _differs(member: Veteran, copy: Veteran) -> bool:
    """Somebody taken out of one fight is not absent from the party."""
    return replace(member, out=member.out or copy.out) != copy


def _condition(veteran: Veteran) -> tuple[object, ...]:
    return veteran.hp, veteran.wounds, veteran.effects, veteran.dead
