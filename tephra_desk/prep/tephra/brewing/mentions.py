"""The places where one entry names another, or itself."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec

from tephra_desk.prep.tephra.records import Brew
from tephra_desk.rulesets.tephra.vocabulary import Ability, Verb

_NAMING = "has|has my|about|in|with|knows|status|tally"
_NAME_FIELDS = ("add", "status", "specialties", "one_of")
_PROSE_FIELDS = ("name", "summary", "text", "only_if", "other")


def uses_in(ability: Ability) -> Iterator[Ability]:
    yield ability
    for part in ability.parts:
        yield from uses_in(part)


def verbs_in(ability: Ability) -> list[Verb]:
    return [verb for use in uses_in(ability) for verb in use.effects]


def retold(brew: Brew, old: str, new: str) -> Brew:
    """Wherever it named `old`, it names `new`. Its own name stays."""
    mention = re.compile(rf"\b({_NAMING}) {re.escape(old)}(?=$| \| | [<>]?= )")

    def walk(value: Any, field: str) -> Any:
        if isinstance(value, msgspec.Struct):
            fields = msgspec.structs.asdict(value).items()
            return msgspec.structs.replace(value, **{key: walk(v, key) for key, v in fields})
        if isinstance(value, tuple):
            return tuple(walk(each, field) for each in value)
        if not isinstance(value, str) or field in _PROSE_FIELDS:
            return value
        if field in _NAME_FIELDS:
            return new if value == old else value
        return mention.sub(lambda found: f"{found[1]} {new}", value)

    changed: Brew = walk(brew, "") if old else brew
    return changed


def renamed(brew: Brew, name: str) -> Brew:
    told = retold(brew, brew.name, name)
    return msgspec.structs.replace(told, rule=msgspec.structs.replace(told.rule, name=name))
