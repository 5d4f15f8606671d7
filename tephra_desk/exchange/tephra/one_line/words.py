"""The line's words, taken from left to right."""

import re
from collections.abc import Collection, Iterable

from tephra_desk.exchange.tephra.one_line.matching import (
    AmbiguousError,
    LineError,
    closest_terms,
    fit,
    folded,
)
from tephra_desk.table.terms import LARGEST_NUMBER

_WORD = re.compile(r"[,>]|[^\s,>]+")
_NUMBER = re.compile("[0-9]+")


class Words:
    def __init__(self, line: str, *, completing: bool = False) -> None:
        self.line, self._completing = line, completing
        self.place = 0
        self.completions: list[str] = []  # The line, with its last words made whole.
        self._spans = [word.span() for word in _WORD.finditer(line)]

    @property
    def left(self) -> int:
        return len(self._spans) - self.place

    @property
    def next(self) -> str:
        """Folded; empty at the end."""
        return folded(self.typed(1))

    def typed(self, count: int) -> str:
        """The next so many, as they were typed."""
        spans = self._spans[self.place : self.place + count]
        return self.line[spans[0][0] : spans[-1][1]] if spans else ""

    def take(self, count: int = 1) -> str:
        typed = self.typed(count)
        self.place += min(count, self.left)
        return typed

    def takes(self, *words: str) -> bool:
        return self.next in words and bool(self.take())

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.fullmatch(self.next)
        if found:
            self.take()
        return found

    def number(self) -> int | None:
        found = self.match(_NUMBER)
        return amount(found[0]) if found else None

    def lengths(self, names: Collection[str]) -> range:
        """How many of the next words could be one of the names, the most first."""
        longest = min(self.left, max(map(len, names), default=0))
        commas = max((name.count(",") for name in names), default=0)
        beyond = (n for n in range(longest) if self.typed(n + 1).count(",") > commas)
        return range(next(beyond, longest), 0, -1)

    def offer(self, names: Iterable[str]) -> None:
        """Notes how the line would end if the rest of it were one of these."""
        rest = self.typed(self.left)
        head = self.line[: self._spans[self.place][0]] if rest else self.line
        if not (self._completing and self.line.endswith(rest)):
            return
        if rest or not head[-1:].strip(" ,>"):
            fitting = (name for name in names if not rest or fit(rest, name) is not None)
            self.completions += [f"{head}{name} " for name in fitting]

    def term(self, terms: Collection[str]) -> str | None:
        """Takes the words that name one of the terms."""
        self.offer(terms)
        for count in self.lengths(terms):
            if found := closest_terms(self.typed(count), terms):
                if len(found) > 1:
                    raise AmbiguousError(self.typed(count), found)
                self.take(count)
                return found[0]
        return None

    def finish(self) -> None:
        if self.left:
            raise LineError(f"'{self.typed(self.left)}' is more than this command takes.")


def amount(digits: str) -> int:
    if int(digits) > LARGEST_NUMBER:
        raise LineError(f"No number can be above {LARGEST_NUMBER}.")
    return int(digits)
