"""Everything that bears on a combatant: statuses, traits, stance and surroundings."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from tephra_desk.rulesets.tephra.book import Body, book, side_of
from tephra_desk.rulesets.tephra.state import Combatant, Effect, Field, Homemade
from tephra_desk.rulesets.tephra.terms import TERRAINS, Side
from tephra_desk.rulesets.tephra.vocabulary import (
    Ability,
    Condition,
    Flag,
    FlagName,
    Grant,
    Modify,
    Resource,
    Rule,
    Stat,
    StatusRule,
    Trigger,
    Verb,
)

_STANDING = Effect("")
CALM = Field()


class Situation(Struct, frozen=True, kw_only=True):
    """What a roll is for, as far as any effect cares."""

    against: int | None = None
    attacking: bool = False
    resisting: bool = False
    flat_out: bool = False  # The whole turn goes on moving.
    hands: tuple[Side, ...] = ()


AT_REST = Situation()


class Influence(Struct, frozen=True):
    rule: Rule
    effect: Effect
    verb: Verb


def rule_of(effect: Effect) -> StatusRule:
    if effect.homemade is None:
        return book().statuses[effect.status]
    return _homemade_rule(effect.status, effect.homemade)


def status_name(effect: Effect) -> str:
    """The name under which a script knows it."""
    return rule_of(effect).counts_as or effect.status


def body_of(bearer: Combatant) -> Body:
    return book().bodies[bearer.sheet.body]


def abilities_of(bearer: Combatant) -> list[Ability]:
    known = book().abilities
    return [known[name] for name in bearer.sheet.specialties + bearer.sheet.traits if name in known]


def influences(
    bearer: Combatant,
    on: Trigger = "always",
    situation: Situation = AT_REST,
    field: Field = CALM,
) -> Iterator[Influence]:
    for rule, effect in _sources(bearer, field):
        for verb in verbs_of(rule, effect, on, situation):
            yield Influence(rule, effect, verb)


def verbs_of(
    rule: Rule, effect: Effect, on: Trigger, situation: Situation = AT_REST
) -> Iterator[Verb]:
    for verb in rule.effects:
        applies = verb.on == on and (not verb.tiers or effect.tier in verb.tiers)
        if applies and all(_holds(condition, effect, situation) for condition in verb.when):
            yield verb


def flagged(bearer: Combatant, name: FlagName) -> list[Influence]:
    return [i for i in influences(bearer) if isinstance(i.verb, Flag) and i.verb.name == name]


def has_flag(effect: Effect, name: FlagName) -> bool:
    verbs = verbs_of(rule_of(effect), effect, "always")
    return any(isinstance(verb, Flag) and verb.name == name for verb in verbs)


def granted_by(effect: Effect) -> list[str]:
    verbs = verbs_of(rule_of(effect), effect, "always")
    return [verb.action for verb in verbs if isinstance(verb, Grant)]


def lost_parts(bearer: Combatant) -> dict[str, str]:
    """Each part that is gone, and where it was cut off: a hand goes with its arm."""
    lost = {effect.part: effect.part for effect in bearer.effects if has_flag(effect, "limb-lost")}
    return lost | {f"{side_of(part)} hand": part for part in lost if part.endswith("arm")}


def find_status(bearer: Combatant, status: str) -> Effect | None:
    return next((effect for effect in bearer.effects if effect.status == status), None)


def _sources(bearer: Combatant, field: Field) -> Iterator[tuple[Rule, Effect]]:
    for effect in bearer.effects:
        yield rule_of(effect), effect
    for ability in abilities_of(bearer):
        if ability.activation == "passive" or ability.name == bearer.stance:
            yield ability, _STANDING
    if field.lighting != "clear":
        yield book().surroundings[field.lighting], _STANDING
    if field.terrain != "open":
        yield book().surroundings["terrain"], Effect("", tier=TERRAINS.index(field.terrain))


def _holds(condition: Condition, effect: Effect, situation: Situation) -> bool:
    at_source = effect.source is not None and effect.source == situation.against
    match condition:
        case "against-source":
            return at_source
        case "not-against-source":
            return not at_source
        case "attacking-source":
            return at_source and situation.attacking
        case "not-attacking-source":
            return not (at_source and situation.attacking)
        case "using-that-side":
            return side_of(effect.part) in situation.hands
        case "on-a-hand":
            return effect.part.endswith("hand")
        case "counting":
            return effect.counting
        case "flat-out":
            return situation.flat_out


@lru_cache(maxsize=256)
def _homemade_rule(name: str, made: Homemade) -> StatusRule:
    stats: tuple[Stat, ...] = ("rolls", "accuracy", "evade", "strike", "defense", "speed", "ap")
    changes = {stat: getattr(made, stat) for stat in stats if getattr(made, stat)}
    verbs: list[Modify | Resource] = [Modify(stats=(stat,), by=by) for stat, by in changes.items()]
    words = [f"{by:+} {stat}" for stat, by in changes.items()]
    if made.damage:
        verbs.append(Resource(on="turn-end", change="damage", by=made.damage))
        words.append(f"{made.damage} damage a turn")
    if made.healing:
        verbs.append(Resource(on="turn-end", change="healing", by=made.healing))
        words.append(f"{made.healing} healing a turn")
    helps = made.healing > 0 or any(by > 0 for by in changes.values())
    harms = made.damage > 0 or any(by < 0 for by in changes.values())
    return StatusRule(
        name=name,
        summary=", ".join(words) or "A reminder only.",
        effects=tuple(verbs),
        tone="good" if helps and not harms else "warning",
        until="removed",
        ap_to_end=made.ap_to_end,
        treatment="End" if made.ap_to_end else "",
    )
