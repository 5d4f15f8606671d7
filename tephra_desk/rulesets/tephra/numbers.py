"""A combatant's numbers as they are now, each with its reasons."""

from collections.abc import Iterable, Iterator

from tephra_desk.core.modifiers import Explained, Modifier, total
from tephra_desk.rulesets.tephra.book import book, side_of
from tephra_desk.rulesets.tephra.influences import (
    AT_REST,
    CALM,
    Influence,
    Situation,
    influences,
)
from tephra_desk.rulesets.tephra.state import Combatant, Field
from tephra_desk.rulesets.tephra.terms import ATTRIBUTES, COMBAT_STATS
from tephra_desk.rulesets.tephra.vocabulary import FixDie, Modify, value_of

SLOWEST = 5  # Anybody can crawl (p. 23).
SIGHT = "sight"

Grouped = tuple[str, Modifier]


def roll_modifiers(
    roller: Combatant,
    stat: str,
    field: Field,
    situation: Situation = AT_REST,
    more: Iterable[Grouped] = (),
) -> tuple[Modifier, ...]:
    """What goes onto the die for a combat statistic, an attribute or a skill."""
    sheet = roller.sheet
    on_sheet = stat in COMBAT_STATS or stat in ATTRIBUTES
    own = [("", Modifier(stat, sheet.bonus(stat) if on_sheet else sheet.skills.get(stat, 0)))]
    if stat == "evade":
        own.append(("", Modifier(f"{sheet.armor} armor", book().armor[sheet.armor].evade)))
    changes = _changes(roller, _names_for(stat, situation), field, situation)
    found = [_grouped(influence, verb) for influence, verb in changes if not verb.only_if]
    return _worst_of_each_group([*own, *found, *more])


def roll_suggestions(roller: Combatant, stat: str, field: Field) -> tuple[Modifier, ...]:
    """Modifiers that hang on something that only the narrator knows."""
    return tuple(
        Modifier(f"{label_of(influence)}, if {verb.only_if}", _value(influence, verb))
        for influence, verb in _changes(roller, _names_for(stat, AT_REST), field, AT_REST)
        if verb.only_if
    )


def fixed_face(roller: Combatant, stat: str) -> int | None:
    verbs = (influence.verb for influence in influences(roller))
    return next((v.face for v in verbs if isinstance(v, FixDie) and stat in v.stats), None)


def speed(
    mover: Combatant, field: Field, *, flying: bool = False, situation: Situation = AT_REST
) -> Explained:
    sheet = mover.sheet
    base = sheet.flight if flying else sheet.speed
    armor = Modifier(f"{sheet.armor} armor", book().armor[sheet.armor].speed)
    stat, ground = ("flight", CALM) if flying else ("speed", field)
    found = _derived(mover, stat, base, ground, situation, armor)
    if found.value < min(base, SLOWEST):
        return Explained(min(base, SLOWEST), (*found.reasons, f"never below {SLOWEST}"))
    return found


def max_hp(bearer: Combatant) -> Explained:
    return _derived(bearer, "max-hp", bearer.sheet.hp)


def max_wounds(bearer: Combatant) -> Explained:
    return _derived(bearer, "max-wounds", bearer.sheet.wounds)


def full_pool(bearer: Combatant) -> Explained:
    """The points that a refresh gives."""
    return _derived(bearer, "ap", bearer.sheet.ap)


def move_cost(mover: Combatant) -> int:
    return _derived(mover, "move-cost", 1).value


def soak_class(defender: Combatant) -> int:
    sheet = defender.sheet
    return book().armor[sheet.armor].soak if sheet.soak is None else sheet.soak


def armor_name(defender: Combatant) -> str:
    sheet = defender.sheet
    if sheet.armor != "none":
        return f"{sheet.armor} armor"
    return "hide" if sheet.soak else "no armor"


def label_of(influence: Influence) -> str:
    effect, name = influence.effect, influence.rule.name
    name = name if effect.homemade else name.lower()
    side = side_of(effect.part)
    return f"{name} ({side})" if side else name


def _derived(
    bearer: Combatant,
    stat: str,
    base: int,
    field: Field = CALM,
    situation: Situation = AT_REST,
    *more: Modifier,
) -> Explained:
    changes = list(_changes(bearer, {stat}, field, situation))
    added = [_grouped(influence, verb) for influence, verb in changes]
    modifiers = _worst_of_each_group([*(("", each) for each in more), *added])
    value = base + total(modifiers)
    reasons = [f"{base} on the stat block", *map(str, modifiers)]
    for influence, verb in changes:
        if verb.scale:
            value = value // 2 if verb.scale == "half" else value * 2
            reasons.append(f"{verb.scale}: {label_of(influence)}")
    for influence, verb in changes:
        if verb.cap is not None and value > verb.cap:
            value = verb.cap
            reasons.append(f"at most {verb.cap}: {label_of(influence)}")
    return Explained(max(value, 0), tuple(reasons))


def _names_for(stat: str, situation: Situation) -> set[str]:
    names = {stat, "rolls"}
    if stat in ATTRIBUTES:
        names.add("attributes")
    if situation.resisting:
        names.add("resists")
    return names


def _changes(
    bearer: Combatant, stats: set[str], field: Field, situation: Situation
) -> Iterator[tuple[Influence, Modify]]:
    for influence in influences(bearer, "always", situation, field):
        verb = influence.verb
        if isinstance(verb, Modify) and not stats.isdisjoint(verb.stats):
            yield influence, verb


def _value(influence: Influence, verb: Modify) -> int:
    return value_of(verb.by, influence.effect.tier, influence.effect.amount)


def _grouped(influence: Influence, verb: Modify) -> Grouped:
    group = verb.group and verb.group + (side_of(influence.effect.part) or "")
    return group, Modifier(label_of(influence), _value(influence, verb))


def _worst_of_each_group(found: Iterable[Grouped]) -> tuple[Modifier, ...]:
    kept: dict[str | int, Modifier] = {}
    for place, (group, modifier) in enumerate(found):
        key = group or place
        if modifier.value and (key not in kept or modifier.value < kept[key].value):
            kept[key] = modifier
    return tuple(kept.values())
