"""Checking that a rule names only statuses, conditions, quantities and handlers that exist."""

import re
from collections.abc import Iterator

import msgspec

from tephra_desk.core.errors import BadInputError
from tephra_desk.rulesets.tephra.book import Book
from tephra_desk.rulesets.tephra.cases import handler
from tephra_desk.rulesets.tephra.conditions import condition
from tephra_desk.rulesets.tephra.values import quantity
from tephra_desk.rulesets.tephra.vocabulary import Ability, Formula, Handler, Rule, Standing, Verb
from tephra_desk.table.terms import LARGEST_NUMBER

VALUES = ("by", "amount", "tier", "turns", "feet", "per_turn", "best_of", "worst_of", "most")


def rules_in(content: Book) -> Iterator[Rule]:
    for table in (content.abilities, content.specialties, content.traits, content.stories):
        yield from table.values()
    yield from (*content.augments.values(), *content.fittings.values(), *content.statuses.values())
    for craft in content.crafts.values():
        yield from craft.abilities
    for location in content.locations.values():
        yield from (*location.called.values(), location.wound, location.fatal)


def proofread(rule: Rule, content: Book, *, shipped: bool = False) -> None:
    """Only shipped content may name a handler: a saga never carries code."""
    try:
        for holder in (*rule.effects, *([rule] if isinstance(rule, Ability) else [])):
            _check(holder, content, shipped=shipped)
        if isinstance(rule, Ability) and (rule.activation == "reaction") == (rule.on == "always"):
            raise BadInputError("a reaction, and nothing else, says what it answers")
    except BadInputError as error:
        raise BadInputError(f"{rule.name}: {error}") from error
    for part in rule.parts if isinstance(rule, Ability) else ():
        proofread(part, content, shipped=shipped)


def _check(holder: Verb | Ability, content: Book, *, shipped: bool) -> None:
    fields = msgspec.structs.asdict(holder)
    values = [fields.get(name) for name in VALUES]
    values += [each for v in values if isinstance(v, Formula) for each in (v.of, v.most)]
    names = [value for value in values if isinstance(value, str)]
    if not shipped and (isinstance(holder, Handler) or any(map(_is_code, (*names, *holder.when)))):
        raise BadInputError("a home-made rule cannot name a handler")
    if any(isinstance(value, int) and abs(value) > LARGEST_NUMBER for value in values):
        raise BadInputError(f"a number is at most {LARGEST_NUMBER}")
    for name in names:
        quantity(name)
    for text in holder.when:
        condition(text)
    if isinstance(holder, Handler):
        handler(holder.name)
    if isinstance(holder, Standing) and holder.on not in ("always", "build"):
        raise BadInputError("a modifier stands, and takes no trigger")
    # A home-made rule may end a home-made status, whose name can be anything.
    status = fields.get("add", fields.get("status") or None if shipped else None)
    if own := fields.get("own"):
        proofread(own, content)
    elif status is not None and status not in content.statuses:
        raise BadInputError(f"{status!r} is no status")


def _is_code(text: str) -> bool:
    """A handler is a dotted word that begins a condition, or one side of a comparison."""
    for each in text.split(" | "):
        plain = re.sub("^(not )+", "", each)
        sides = [] if plain.startswith(("if ", "usually ")) else re.split(" [<>]?= ", plain)
        if any("." in side.partition(" ")[0] for side in sides):
            return True
    return False
