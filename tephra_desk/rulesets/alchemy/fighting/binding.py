"""Fixing a power's formulas to its user's numbers, at the moment of its use."""

from typing import Any, TypeVar

from msgspec.structs import replace

from tephra_desk.rulesets.alchemy.fighting import numbers
from tephra_desk.rulesets.alchemy.fighting.scene import Moment
from tephra_desk.rulesets.alchemy.formulas import Formula
from tephra_desk.rulesets.alchemy.state import Combatant
from tephra_desk.rulesets.alchemy.vocabulary import Check, Effect, Power
from tephra_desk.table.terms import LARGEST_NUMBER

V = TypeVar("V", bound=Effect)
_FORMULAS = ("by", "amount", "yards", "count")


def fixed(formula: Formula, one: Combatant, moment: Moment) -> Formula:
    """Only its dice are left open."""
    found = numbers.worked_out(formula, one, moment)
    number = max(-LARGEST_NUMBER, min(found.number, LARGEST_NUMBER))
    return f"{found.dice}d{found.sides}{number:+}" if found.dice else number


def bound(verb: V, one: Combatant, moment: Moment) -> V:
    filled: dict[str, Any] = {
        name: fixed(getattr(verb, name), one, moment) for name in _FORMULAS if hasattr(verb, name)
    }
    return replace(verb, **filled)


def bound_check(check: Check | None, one: Combatant, moment: Moment) -> Check | None:
    return check and replace(check, tn=fixed(check.tn, one, moment))


def bound_power(power: Power, one: Combatant, moment: Moment) -> Power:
    verbs = tuple(bound(verb, one, moment) for verb in power.effects)
    return replace(power, effects=verbs, resist=bound_check(power.resist, one, moment))
