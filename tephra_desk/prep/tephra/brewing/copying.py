"""Where a new entry starts: from nothing, or from something in the book."""

from collections.abc import Iterator
from functools import cache

from msgspec.structs import replace

from tephra_desk.core.errors import BadInputError
from tephra_desk.prep.tephra.brewing.checking import never_happens
from tephra_desk.prep.tephra.brewing.mentions import renamed, retold, uses_in, verbs_in
from tephra_desk.prep.tephra.homebrew import FIELDS
from tephra_desk.prep.tephra.records import Brew, BrewKind
from tephra_desk.rulesets.tephra import catalog
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.proofreading import proofread
from tephra_desk.rulesets.tephra.sheet import Weapon
from tephra_desk.rulesets.tephra.vocabulary import (
    Ability,
    AddStatus,
    EndStatus,
    Resource,
    StatusRule,
)
from tephra_desk.table.terms import LONGEST_NAME


def blank(kind: BrewKind) -> Brew:
    weapon = Weapon("medium melee") if kind == "weapon" else None
    rule = Ability(name="", group="general" if kind == "specialty" else "")
    return Brew(kind, rule, weapon=weapon)


@cache
def originals() -> dict[tuple[str, str], Brew]:
    """By kind and name, all that works without code of its own."""
    return {(brew.kind, brew.name): brew for brew in _shipped() if _needs_no_code(brew)}


def copy_of(original: Brew) -> Brew:
    brew = original
    for part in original.rule.parts:
        brew = retold(brew, part.name, _copy_name(part.name))
    parts = tuple(replace(part, name=_copy_name(part.name)) for part in brew.rule.parts)
    effects = (*brew.rule.effects, *_ends(original))
    rule = replace(brew.rule, parts=parts, page=0, cost_words="", effects=effects)
    if verbs_in(rule) and rule.support == "automated":
        rule = replace(rule, summary="")  # The book's numbers would go stale with the first change.
    return renamed(replace(brew, rule=rule), _copy_name(brew.name))


def _copy_name(name: str) -> str:
    return f"{name.replace(',', '')[: LONGEST_NAME - 5]} copy"


def _ends(original: Brew) -> list[EndStatus]:
    """A status that the book's stance holds up must end with the copy, which it does not know."""
    held = (
        verb
        for verb in verbs_in(original.rule)
        if isinstance(verb, AddStatus) and book().statuses[verb.add].held_by == original.name
    )
    to = original.rule.target
    return list(dict.fromkeys(EndStatus(on="lose", status=v.add, to=v.to or to) for v in held))


def _shipped() -> Iterator[Brew]:
    content = book()
    for ability in content.specialties.values():
        yield Brew("specialty", ability)
    for ability in (*content.abilities.values(), *content.traits.values()):
        yield Brew("trait", ability)
    for ability in content.stories.values():
        yield Brew("story", ability)
    yield from (_status(rule) for rule in content.statuses.values() if _stands_alone(rule))
    for entry in catalog.entries():
        rule, price = Ability(name=entry.name, summary=entry.summary), entry.price or 0
        if entry.kind == "weapon":
            yield Brew("weapon", rule, price=price, weapon=Weapon(entry.name.lower()))
        elif entry.kind == "item":
            yield Brew("item", rule, price=price)


def _stands_alone(rule: StatusRule) -> bool:
    """A saga's status has no limb, source or upkeep, and keeps no running count."""
    owes = any(isinstance(v, Resource) and v.change == "owe-points" for v in rule.effects)
    tied = rule.limb or rule.upkeep or rule.held_by or rule.ends_with or rule.healing_to_end
    return not (owes or tied or rule.quiet or rule.adds_up or "source" in rule.takes)


def _status(rule: StatusRule) -> Brew:
    effects = (*rule.effects, *(EndStatus(on=trigger) for trigger in rule.ends_on))
    own = Ability(name=rule.name, summary=rule.summary, effects=effects)
    return Brew("status", own, rule.turns, rule.until, rule.ap_to_end)


def _needs_no_code(brew: Brew) -> bool:
    """Some have no working effect of their own, since another entry looks for them by name."""
    rule = brew.rule
    try:
        proofread(rule, book())
    except BadInputError:
        return False
    if brew.kind in FIELDS and rule.support == "automated" and not verbs_in(rule):
        return brew.kind != "specialty" and bool(rule.bonuses)
    return not any(never_happens(verb, use) for use in uses_in(rule) for verb in use.effects)
