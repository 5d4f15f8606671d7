"""What follows the names: damage, healing, a status, a number, cover or a roll."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from tephra_desk.exchange.tephra.one_line import statuses
from tephra_desk.exchange.tephra.one_line.lines import Line, called_roll
from tephra_desk.exchange.tephra.one_line.matching import LineError, closest_terms
from tephra_desk.exchange.tephra.one_line.people import Group, only
from tephra_desk.exchange.tephra.one_line.words import Words, amount
from tephra_desk.rulesets.tephra import commands
from tephra_desk.rulesets.tephra.checks import rollable
from tephra_desk.rulesets.tephra.influences import body_of
from tephra_desk.rulesets.tephra.state import Fight
from tephra_desk.rulesets.tephra.terms import TOP_TIER
from tephra_desk.table.terms import DEGREES, Degree

_NOT_DEAD = re.compile("-dead")
_SIGNED = re.compile("([-+])([0-9]+)")
_NUMBERS = ("hp", "wounds", "ap", "priority")
_OF_DAMAGE = {"soak": "soak", "wounds": "wounds", "non-lethal": "nonlethal"}
_COVERS: dict[str, Degree] = {f"{d if d != 'none' else 'no'} cover": d for d in DEGREES}
_EXAMPLES = "-12, +5, a status, hp 20, heavy cover, dex 14, or > and a target"


def deed(words: Words, group: Group, fight: Fight) -> Line:
    if signed := words.match(_SIGNED):
        harm = _damage if signed[1] == "-" else _heal
        line = Line(harm(words, group, amount(signed[2])))
    elif words.match(_NOT_DEAD):
        line = Line(commands.Set(target=_names(group), dead=False))
    elif words.next.startswith("-"):
        line = Line(statuses.clear(words, group))
    else:
        line = _by_name(words, group, fight)
    words.finish()
    return line


def _by_name(words: Words, group: Group, fight: Fight) -> Line:
    names = _names(group)
    deeds: dict[str, Callable[[], Line | commands.Command]] = {}
    deeds |= {stat: partial(_check, words, group, stat) for stat in rollable(group[0])}
    deeds |= {
        name: partial(statuses.add, words, group, key, fight)
        for name, key in statuses.by_name().items()
    }
    deeds |= {field: partial(_set, words, group, field) for field in _NUMBERS}
    deeds |= {
        name: partial(commands.SetCover, target=names, degree=degree)
        for name, degree in _COVERS.items()
    }
    deeds["dead"] = partial(commands.Set, target=names, dead=True)
    deeds["alive"] = partial(commands.Set, target=names, dead=False)
    if words.next.isdigit():
        raise LineError(f"Type -{words.next} for damage, or +{words.next} for healing.")
    titles = statuses.by_title(group)
    for count in words.lengths(titles):
        if closest_terms(words.typed(count), deeds):
            break
        if count > 1 and closest_terms(words.typed(count), titles):
            key, part = titles[words.term(titles) or ""]
            return Line(statuses.add(words, group, key, fight, part))
    term = words.term(deeds)
    if term is None:
        what = f"'{words.typed(1)}' is no status or roll" if words.left else "Say what happens"
        raise LineError(f"{what}. Try {_EXAMPLES}.")
    made = deeds[term]()
    return made if isinstance(made, Line) else Line(made)


def _damage(words: Words, group: Group, dealt: int) -> commands.Damage:
    parts = [
        part.name
        for part in body_of(group[0]).parts
        if all(body_of(each).part(part.name) for each in group)
    ]
    fields: dict[str, Any] = {}
    while term := words.term([*_OF_DAMAGE, "blast", *parts]):
        if term == "blast":
            tier = words.number() or 0
            if not 1 <= tier <= TOP_TIER:
                raise LineError(f"Type the blast's tier after it, from 1 to {TOP_TIER}.")
            fields |= {"blast": tier, "soak": True}
        elif term in _OF_DAMAGE:
            fields[_OF_DAMAGE[term]] = True
        elif fields.setdefault("at", term) != term:
            raise LineError("Damage lands on only one location.")
    return commands.Damage(target=_names(group), amount=dealt, **fields)


def _heal(words: Words, group: Group, healed: int) -> commands.Heal:
    return commands.Heal(target=_names(group), amount=healed, wounds=bool(words.term(["wounds"])))


def _set(words: Words, group: Group, field: str) -> commands.Set:
    value: Any = words.number()
    if value is None:
        raise LineError(f"Type the new number after '{field}', with no sign.")
    return commands.Set(target=_names(group), **{field: value})


def _check(words: Words, group: Group, stat: str) -> Line:
    who = only(group, "Each rolls alone")
    roll = called_roll(words, who.name, stat)
    return Line(commands.Check(who=who.name, attribute=stat), (roll,) if roll else ())


def _names(group: Group) -> tuple[str, ...]:
    return tuple(each.name for each in group)
