"""The modifiers that hold whatever happens, and so belong in a sheet's figures."""

import math
from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from tephra_desk.core.modifiers import Modifier, total
from tephra_desk.rulesets.alchemy import formulas
from tephra_desk.rulesets.alchemy.circumstances import Judge, still_open
from tephra_desk.rulesets.alchemy.vocabulary import Effect, Modify, Power, Stat

# The stats that `building.figures`, an `Arm` or a ship's figures give.
COUNTED: set[Stat] = {
    "health",
    "mana",
    "defense",
    "parry",
    "notice",
    "speed",
    "flight",
    "spellpower",
    "armor",
    "armor-penalty",
    "strain",
    "initiative",
    "attack",
    "damage",
    "range",
}


def settled(powers: Iterable[Power], judge: Judge) -> tuple[Power, ...]:
    """Drops what the judge rules out, and the circumstances that it finds to hold."""
    return tuple(filter(None, (_settled(power, judge) for power in powers)))


def is_counted(power: Power, effect: Effect) -> bool:
    if power.use != "passive" or power.on or power.when or effect.when or effect.lasts != "":
        return False
    if not isinstance(effect, Modify) or effect.element or effect.penetrating:
        return False
    amount = formulas.read(effect.by)
    known = all(term.quantity in formulas.SHEET_QUANTITIES for term in amount.terms)
    return known and not amount.dice and COUNTED.issuperset(effect.stats)


def uncounted(powers: Iterable[Power]) -> tuple[Power, ...]:
    """What is left for the fight to apply."""
    left = (replace(p, effects=tuple(e for e in p.effects if not is_counted(p, e))) for p in powers)
    return tuple(power for power in left if power.effects or power.support == "assisted")


def adjusted(
    base: Iterable[Modifier], powers: Iterable[Power], quantities: Mapping[str, int], *stats: Stat
) -> tuple[Modifier, ...]:
    """The base, and a line for each power that always changes one of these stats."""
    found = list(_counted(powers, set(stats)))
    lines = list(base)
    lines += (Modifier(name, formulas.read(each.by).fixed(quantities)) for name, each in found)
    for name, each in found:
        scaled = (math.ceil if each.round_up else math.floor)(total(lines) * each.times)
        lines.append(Modifier(name, scaled - total(lines)))
    return tuple(line for line in lines if line.value)


def at_least(least: int, lines: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
    short = least - total(lines)
    return (*lines, Modifier(f"to stay at {least}", short)) if short > 0 else lines


def _counted(powers: Iterable[Power], stats: set[Stat]) -> Iterator[tuple[str, Modify]]:
    for power in powers:
        for effect in power.effects:
            if isinstance(effect, Modify) and stats & {*effect.stats} and is_counted(power, effect):
                yield power.name, effect


def _settled(power: Power, judge: Judge) -> Power | None:
    # A trigger's circumstances, and a lasting effect's, may be about another's weapon or sheet.
    if power.on in ("was-hit", "hurt", "stunted"):
        return power
    when = still_open(power.when, judge)
    if when is None:
        return None
    effects = []
    for effect in power.effects:
        left = still_open(effect.when, judge) if effect.lasts == "" else effect.when
        if left is not None:
            effects.append(replace(effect, when=left))
    return replace(power, when=when, effects=tuple(effects))
