"""Finding combatants and squads among the line's words."""

import re
from collections.abc import Iterator

from tephra_desk.core.wording import singular
from tephra_desk.exchange.tephra.one_line.matching import (
    AmbiguousError,
    LineError,
    atoms,
    closest,
    folded,
)
from tephra_desk.exchange.tephra.one_line.words import Words
from tephra_desk.prep.describing import described_as
from tephra_desk.rulesets.tephra.state import Combatant, Fight

_RANGE = re.compile(r"(?P<stem>.*[^0-9])(?P<first>[0-9]{1,4})-(?P<last>[0-9]{1,4})")
_NUMBERED = re.compile(r"(?P<kind>.*[^0-9])(?P<number>[0-9]{1,4})")
_DESCRIBED = re.compile(r"(?P<words>[^\W0-9_]+(?: [^\W0-9_]+){0,2})(?P<numbers> ?[0-9][0-9-]*)?")

Group = list[Combatant]


class People:
    def __init__(self, fight: Fight) -> None:
        self._singles = {each.name: each for each in fight.combatants}
        self._groups: dict[str, Group] = {name: [one] for name, one in self._singles.items()}
        for each in fight.combatants:
            if each.squad and each.squad not in self._singles:
                self._groups.setdefault(each.squad, []).append(each)

    def readings(self, words: Words, before: Group, *, loosely: bool = True) -> Iterator[Group]:
        """Takes a name in each way that it can be read, the longest first."""
        start = words.place
        words.offer(self._groups)
        lengths, found = words.lengths(self._groups), False
        for count in lengths:
            words.place = start
            typed = words.take(count)
            if group := self._named(typed) or self._numbered(typed, before):
                found = True
                yield group
        for count in lengths if loosely and not found else ():
            words.place = start
            if group := self._described(words.take(count)):
                yield group
        words.place = start

    def _described(self, typed: str) -> Group:
        """By the words that could have added them: `dog1` is Canine 1, and `dogs` all of them."""
        parts = _DESCRIBED.fullmatch(folded(typed))
        if parts is None:
            return []
        sheets = {one.sheet.name: one.sheet for one in self._singles.values()}
        kinds = described_as(parts["words"], sheets)
        if parts["numbers"]:
            names = [f"{kind} {parts['numbers'].strip()}" for kind in kinds]
            groups = {n: g for n in names if (g := self._named(n) or self._numbered(n, []))}
            if len(groups) > 1:
                raise AmbiguousError(typed, groups)
            return next(iter(groups.values()), [])
        group = [one for one in self._singles.values() if one.sheet.name in kinds]
        if len(kinds) > 1 or (len(group) > 1 and singular(parts["words"]) == parts["words"]):
            raise AmbiguousError(typed, (one.name for one in group))
        return group

    def _named(self, typed: str) -> Group:
        names = closest(typed, self._groups)
        if not all(map(atoms, typed.split())):  # A lone apostrophe is a name, or a word of one.
            names = [name for name in names if name.split() == typed.split()]
        singles = [name for name in names if name in self._singles]
        if singles and any(map(str.isdigit, typed)):  # `t2` is Thug 2, not Thug squad 2.
            names = singles
        if any(self._groups[name] != self._groups[names[0]] for name in names):
            raise AmbiguousError(typed, names)
        return self._groups[names[0]] if names else []

    def _numbered(self, typed: str, before: Group) -> Group:
        """`thug1-4`, or the `3` and `5-6` of `thug1,3,5-6`."""
        text = folded(typed)
        if before and re.fullmatch("[0-9-]+", text):
            kin = _NUMBERED.fullmatch(before[-1].name)
            text = f"{kin['kind']}{text}" if kin else ""
            if found := self._named(text):
                return found
        span = _RANGE.fullmatch(text)
        if span is None:
            return []
        first, last = sorted((int(span["first"]), int(span["last"])))
        kinds: dict[str, Group] = {}
        for name, one in self._singles.items():
            if (parts := _NUMBERED.fullmatch(name)) and first <= int(parts["number"]) <= last:
                kinds.setdefault(parts["kind"].strip(), []).append(one)
        fitting = closest(span["stem"], kinds)
        if len(fitting) > 1:
            raise AmbiguousError(typed, (f"{kind} {first}-{last}" for kind in fitting))
        return kinds[fitting[0]] if fitting else []


def nobody(words: Words) -> LineError:
    return LineError(f"Nobody here is called '{words.typed(1)}'." if words.left else "Type a name.")


def only(group: Group, why: str) -> Combatant:
    if len(group) > 1:
        raise LineError(f"{why}: name just one.")
    return group[0]
