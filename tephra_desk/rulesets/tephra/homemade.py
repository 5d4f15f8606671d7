"""A saga's own status as a fight holds it, with its tier and amount worked into its numbers."""

from typing import Any

from msgspec.structs import asdict, replace

from tephra_desk.rulesets.tephra.proofreading import VALUES
from tephra_desk.rulesets.tephra.state import Homemade
from tephra_desk.rulesets.tephra.terms import TOP_TIER
from tephra_desk.rulesets.tephra.vocabulary import AddStatus, Formula, StatusRule, Value
from tephra_desk.table.terms import LARGEST_NUMBER

_LONGEST_SUMMARY = 600


def homemade(rule: StatusRule, tier: int = 1, amount: int = 1) -> Homemade:
    known = {"tier": min(max(tier, 1), TOP_TIER), "amount": min(max(amount, 1), LARGEST_NUMBER)}
    effects = []
    for verb in rule.effects:
        if not verb.tiers or known["tier"] in verb.tiers:
            values: dict[str, Any] = {
                name: _settled(value, known)
                for name, value in asdict(verb).items()
                if name in VALUES
            }
            if isinstance(verb, AddStatus):
                values["tier"] = values["tier"] or known["tier"]
            effects.append(replace(verb, tiers=(), **values))
    strength = [f"{name.capitalize()} {known[name]}." for name in known if name in rule.takes]
    cost = _settled(rule.ap_to_end, known)
    return Homemade(
        summary=" ".join([*strength, rule.summary])[:_LONGEST_SUMMARY],
        effects=tuple(effects),
        ap_to_end=max(cost, 0) if isinstance(cost, int) else 0,
    )


def _settled(value: Value, known: dict[str, int]) -> Value:
    if isinstance(value, tuple):
        return value[known["tier"] - 1]
    if isinstance(value, str):
        return known.get(value, value)
    if isinstance(value, Formula) and value.of in known:
        found = value.base + value.times * (known[value.of] // value.per)
        most = value.most if isinstance(value.most, int) else LARGEST_NUMBER
        return max(min(found, most), -LARGEST_NUMBER)
    return value
