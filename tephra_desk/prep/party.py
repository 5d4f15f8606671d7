"""The party. Each fight has its own copies, and what happens to them reaches the members."""

from typing import Any, Self, TypeVar, cast

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.wording import few
from tephra_desk.core.written_dice import WrittenAnswers, WrittenDice
from tephra_desk.desk import HOUSE_RULES
from tephra_desk.prep.records import FIGHTS, MEMBERS, Records
from tephra_desk.saga.documents import Kind, new_id
from tephra_desk.saga.history import Change
from tephra_desk.table.commands import NewFight
from tephra_desk.table.house_rules import HouseRules
from tephra_desk.table.state import Combatant, Fight, Veteran

PARTY = "party"
_MOST_NAMED = 4
C = TypeVar("C", bound=Combatant)


def members(documents: Records) -> list[Veteran]:
    return [replace(member, origin=key) for key, member in documents.all(MEMBERS).items()]


def names(documents: Records) -> dict[str, str]:
    """By id, as the Party page has them: the second Fenn is Fenn 2."""
    known = {key: member.sheet.name for key, member in documents.all(MEMBERS).items()}
    if len(set(known.values())) == len(known):
        return known
    return {one.origin: one.name for one in Camp(documents).read().combatants}


def living(documents: Records) -> tuple[Veteran, ...]:
    return tuple(member for member in members(documents) if not member.dead)


def present(documents: Records) -> list[Veteran]:
    """Those who are counted, and have a share."""
    return [m for m in living(documents) if not m.out and documents.game.is_person(m.sheet)]


def member_id(fight_id: str, one: Combatant) -> str:
    """An adventurer who first turned up in a fight is known by their place in it."""
    return one.origin or f"{fight_id}/{one.id:04}"


def missing_from(documents: Records, fight_id: str, fight: Fight) -> list[Veteran]:
    here = {member_id(fight_id, each) for each in fight.combatants}
    return [member for member in living(documents) if member.origin not in here]


def paused(documents: Records) -> str:
    """What the Party page says while a fight is under way; else nothing."""
    fights = [fight for fight in documents.all(FIGHTS).values() if fight.running][::-1]
    if not fights:
        return ""
    if fights[1:]:
        titles = few((f"{fight.title} (round {fight.round})" for fight in fights), _MOST_NAMED)
        return f"{titles} are paused. Harm and healing here reach them too."
    (fight,) = fights
    return f"{fight.title} is paused in round {fight.round}. Harm and healing here reach it too."


class PlayedFight(Struct, frozen=True):
    documents: Records
    id: str
    shelf = HOUSE_RULES

    @property
    def scope(self) -> str:
        return self.id

    def read(self) -> Fight:
        return self.documents.get(FIGHTS, self.id) or self.documents.game.rules.fight_type()

    def near(self, key: str) -> Self:
        return self

    def changes(self, before: Fight, after: Fight) -> list[Change]:
        changes, copies = [], list(after.combatants)
        known, earlier = self.documents.all(MEMBERS), {c.id: c for c in before.combatants}
        for place, one in enumerate(after.combatants):
            key, old = member_id(self.id, one), earlier.get(one.id)
            member = known.get(key)
            if member and old and old != one:
                member = _carried(self.documents, member, old, one, lasting=before.phase != "over")
            if member and old and old.is_adventurer and not one.origin and _is_a_foe(one):
                member = None  # They joined here, and were never meant to.
            elif member and member.out and not one.out and (old is None or old.out):
                member = replace(member, out=False)  # The player has come after all.
            elif not member and self._joins(one, old, after):
                if old or not one.is_adventurer:  # No longer a copy of a library entry.
                    copies[place] = replace(one, origin="")
                key = member_id(self.id, replace(one, origin=""))
                member = replace(_veteran_of(self.documents, one), out=False)
            if member != known.get(key):
                changes.append(self.documents.change(MEMBERS, key, member))
            if member and key in known and member.sheet != known[key].sheet:
                changes += self._reaching_the_rest(after, key, member)
        fight = replace(after, combatants=tuple(copies))
        return [self.documents.change(FIGHTS, self.id, fight), *changes]

    def _reaching_the_rest(self, fight: Fight, key: str, new: Veteran) -> list[Change]:
        """A machine and its owner's item are one thing, even if this fight has only one of them."""
        documents, rules = self.documents, self.documents.game.rules
        rest = {each.origin: each for each in missing_from(documents, self.id, fight)}
        if not rest or all(documents.game.is_person(each.sheet) for each in (new, *rest.values())):
            return []
        camp = Camp(documents).read()
        name = next(one.name for one in camp.combatants if one.origin == key)
        sheet = msgspec.to_builtins(new.sheet)
        edit = rules.read_command({"do": "edit", "target": name, "sheet": sheet})
        try:
            after = rules.resolve(camp, edit, house_rules(documents), WrittenDice(WrittenAnswers()))
        except RefusedError:  # Its new name is taken there.
            return []
        return [each for each in Camp(documents).changes(camp, after.fight) if each.id in rest]

    def _joins(self, one: Combatant, old: Combatant | None, fight: Fight) -> bool:
        if one.is_adventurer:
            return not (old and old.is_adventurer)
        joins = self.documents.game.joins_the_party
        if (old and joins(old, fight.combatants)) or not joins(one, fight.combatants):
            return False
        left_behind = missing_from(self.documents, self.id, fight)
        return all(member.sheet.name != one.sheet.name for member in left_behind)


class Camp(Struct, frozen=True):
    """The party between fights, as a fight that never starts."""

    documents: Records
    id = scope = shelf = PARTY

    def read(self) -> Fight:
        return gathered(self.documents, *members(self.documents))

    def near(self, key: str) -> Self:
        return self

    def changes(self, before: Fight, after: Fight) -> list[Change]:
        earlier = {one.id: one for one in before.combatants}
        changes = []
        for one in after.combatants:
            old = earlier.pop(one.id, None)
            if one != old:
                sheet = replace(one.sheet, ally=not one.is_adventurer)
                member = _veteran_of(self.documents, replace(one, sheet=sheet))
                changes.append(
                    self.documents.change(MEMBERS, old.origin if old else new_id(), member)
                )
        return changes + [self.documents.change(MEMBERS, c.origin, None) for c in earlier.values()]


def gathered(documents: Records, *everyone: Veteran) -> Fight:
    gather = NewFight(title="The party", party=everyone)
    rules, no_dice = documents.game.rules, WrittenDice(WrittenAnswers())
    return rules.resolve(rules.fight_type(), gather, rules.house_rules_type(), no_dice).fight


def as_left(documents: Records, *everyone: C) -> list[C]:
    """A broken weapon reaches the party even if no breather comes before the next fight."""
    rules = house_rules(documents)
    return [cast("C", documents.game.as_left(one, rules)) for one in everyone]


def house_rules(documents: Records) -> HouseRules:
    saved = documents.get(Kind(HOUSE_RULES, HouseRules), HOUSE_RULES)
    return saved or documents.game.rules.house_rules_type()


def as_member(documents: Records, one: Combatant) -> Veteran:
    return _veteran_of(documents, *as_left(documents, one))


def condition(veteran: Veteran) -> dict[str, Any]:
    fields = msgspec.structs.asdict(veteran).items()
    return {name: value for name, value in fields if name not in ("sheet", "out", "origin")}


def within_limits(documents: Records, member: Veteran, *known: Veteran) -> Veteran:
    """Changes that were made apart may add up to what the rules would never allow."""
    (one,) = gathered(documents, member).combatants
    limits = condition(as_member(documents, documents.game.capped(one)))
    pools = {
        name: min(value, max(limits[name], *(getattr(each, name) for each in known)))
        for name, value in condition(member).items()
        if type(value) is int
    }
    return documents.game.squared(replace(member, **pools), known)


def _is_a_foe(one: Combatant) -> bool:
    """By their stat block, whichever side they take in this fight."""
    return not (one.is_adventurer or one.sheet.ally)


def _veteran_of(documents: Records, one: Combatant) -> Veteran:
    veteran: Veteran = documents.game.rules.scene_type.veteran_of(one)
    return veteran


def _carried(
    documents: Records, member: Veteran, old: Combatant, new: Combatant, *, lasting: bool
) -> Veteran:
    """A fight that is over counts only until the party has moved on from it."""
    was, now = (_veteran_of(documents, one) for one in as_left(documents, old, new))
    sheet = documents.game.with_changes(member.sheet, was.sheet, now.sheet)
    has, had, got = condition(member), condition(was), condition(now)
    if not (lasting or has == had or was.sheet != now.sheet):
        return member
    changes = {name: _moved(has[name], had[name], got[name]) for name in has}
    moved = replace(member, sheet=sheet, **changes)
    return moved if has == had else within_limits(documents, moved, member, now)


def _moved(has: Any, had: Any, got: Any) -> Any:
    """A copy that is behind passes on what has happened to it, and not where it stood."""
    if type(has) is int:
        return max(has + got - had, 0)
    return has if got == had else got
