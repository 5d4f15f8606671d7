"""The saga's own statuses, and the copies of them that other entries carry."""

from collections.abc import Iterable, Mapping

from msgspec.structs import asdict, replace

from tephra_desk.core.errors import BadInputError
from tephra_desk.prep.tephra.records import Brew
from tephra_desk.rulesets.tephra.proofreading import VALUES
from tephra_desk.rulesets.tephra.vocabulary import (
    Ability,
    AddStatus,
    Formula,
    StatusRule,
    Verbs,
)

LONGEST_CHAIN = 3


def rule_of(brew: Brew) -> StatusRule:
    """It takes a tier or an amount if any of its numbers goes by one."""
    effects = brew.rule.effects
    values = [v for verb in effects for name, v in asdict(verb).items() if name in VALUES]
    names = {v.of if isinstance(v, Formula) else v for v in values}
    by_tier = any(isinstance(value, tuple) for value in (*values, brew.ap_to_end))
    by_tier = by_tier or "tier" in names or any(verb.tiers for verb in effects)
    return StatusRule(
        name=brew.name,
        summary=brew.rule.summary,
        effects=effects,
        takes=(*(("tier",) if by_tier else ()), *(("amount",) if "amount" in names else ())),
        turns=brew.turns,
        until=brew.until,
        ap_to_end=brew.ap_to_end,
    )


def among(brews: Iterable[Brew]) -> dict[str, StatusRule]:
    return {brew.name: rule_of(brew) for brew in brews if brew.kind == "status"}


def carrying(ability: Ability, own: Mapping[str, StatusRule]) -> Ability:
    """With a copy of each of these statuses that it puts on."""
    parts = tuple(carrying(part, own) for part in ability.parts)
    return replace(ability, effects=with_copies(ability.effects, own), parts=parts)


def with_copies(effects: Verbs, own: Mapping[str, StatusRule], depth: int = 0) -> Verbs:
    found = list(effects)
    for place, verb in enumerate(effects):
        if isinstance(verb, AddStatus) and (rule := own.get(verb.add)):
            if depth == LONGEST_CHAIN:
                raise BadInputError(
                    f"Statuses that put on {verb.add} go round in a circle, or make a chain of "
                    f"more than {LONGEST_CHAIN}."
                )
            copy = replace(rule, effects=with_copies(rule.effects, own, depth + 1))
            found[place] = replace(verb, own=copy)
    return tuple(found)
