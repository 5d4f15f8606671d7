"""Which powers and effects bear on a combatant at a given moment."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from tephra_desk.rulesets.alchemy import known
from tephra_desk.rulesets.alchemy.circumstances import (
    CHALLENGED,
    OF_THE_WEAPON,
    Circumstance,
    circumstance,
)
from tephra_desk.rulesets.alchemy.fighting.kit import kit_of
from tephra_desk.rulesets.alchemy.fighting.scene import AT_REST, Moment
from tephra_desk.rulesets.alchemy.state import Combatant, Effect
from tephra_desk.rulesets.alchemy.terms import ABILITIES
from tephra_desk.rulesets.alchemy.vocabulary import Flag, Modify, Power, Rule, Stat

# The elements and arcana that make a fact plain.
_SIGNS = {"it is against cold": ("ice", "Cold"), "it is against fire or heat": ("fire",)}


class Influence(Struct, frozen=True):
    name: str
    verb: Modify
    effect: Effect | None  # Where it lies on the bearer.


def holds(when: Iterable[str], one: Combatant, moment: Moment) -> bool:
    """The narrator is asked for a fact only if all the rest holds."""
    asked = sorted(map(circumstance, when), key=lambda each: each.word == "if")
    return all(_judge(each, one, moment) != each.denied for each in asked)


def own_powers(one: Combatant, moment: Moment) -> tuple[Power, ...]:
    return moment.arm.powers if moment.arm and moment.attacking else kit_of(one.sheet).powers


def influences(one: Combatant, stats: Iterable[Stat], moment: Moment) -> list[Influence]:
    wanted = set(stats)
    return [
        Influence(power.name, verb, effect)
        for power, effect in _standing(one, moment)
        for verb in power.effects
        if isinstance(verb, Modify) and verb.lasts == "" and not wanted.isdisjoint(verb.stats)
        if holds((*power.when, *verb.when), one, moment)
    ]


def flagged(one: Combatant, rule: Rule, moment: Moment = AT_REST) -> str:
    """The name of what sets this flag; empty if nothing does."""
    setting = (
        power.name
        for power, _ in _standing(one, moment)
        for verb in power.effects
        if isinstance(verb, Flag) and verb.rule == rule and verb.lasts == ""
        if holds((*power.when, *verb.when), one, moment)
    )
    return next(setting, "")


def _standing(one: Combatant, moment: Moment) -> Iterator[tuple[Power, Effect | None]]:
    for power in own_powers(one, moment):
        if power.use == "passive" and not power.on:
            yield power, None
    yield from ((effect.rule, effect) for effect in one.effects if not effect.rule.on)
    yield from ((power, None) for power in moment.riders)


def _judge(asked: Circumstance, one: Combatant, moment: Moment) -> bool:
    word, names = asked.word, set(asked.names)
    if word in OF_THE_WEAPON:
        return bool(moment.arm and moment.arm.judge(asked))
    if word == "if":
        fact = "|".join(asked.names)
        likely = not {moment.element, moment.arcana}.isdisjoint(_SIGNS.get(fact, ()))
        if fact == CHALLENGED and moment.scene and moment.other is not None:
            likely = any(each.cause == moment.scene[moment.other].name for each in one.effects)
        return bool(moment.scene and moment.scene.fact(one.id, fact, likely=likely))
    if word == "higher" or word.startswith("they-"):
        other = moment.scene.fight.get(moment.other) if moment.scene else None
        return other is not None and _judge_other(asked, one, other)
    if word == "has":
        return one.has(*names)
    if word == "stunt-die":
        roll = moment.roll
        called = moment.scene.stunt_dice.get(roll.question.key) if roll and moment.scene else None
        return bool(roll) and str(roll.faces[-1] if roll and roll.faces else called) in names
    plain = {
        "short-range": moment.short_range,
        "first-target": moment.first_target,
        "flying": moment.flying,
        "spell": bool(moment.arcana),
        "resisting": moment.resisting,
        "action": not names.isdisjoint(moment.actions),
        "test": not names.isdisjoint(moment.testing),
        "arcana": moment.arcana in names,
        "stunt": moment.stunt in names,
        "table": moment.table in names,
        "element": moment.element in names,
    }
    return plain[word] if word in plain else bool(known.judge(one.sheet, asked))


def _judge_other(asked: Circumstance, one: Combatant, other: Combatant) -> bool:
    theirs = other.sheet
    match asked.word:
        case "higher":
            return any(one.sheet.score(a) > theirs.score(a) for a in ABILITIES if a in asked.names)
        case "they-have":
            return other.has(*asked.names)
        case "they-have-yet-to-act":
            return other.turn == "to-come"
        case "they-wear":
            return bool(known.judge(theirs, Circumstance("wearing", asked.names)))
    return not {name.lower() for name in asked.names}.isdisjoint(map(str.lower, theirs.tags))
