"""How closely typed words fit a name."""

import re
import unicodedata
from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache

from tephra_desk.core.errors import BadInputError
from tephra_desk.core.wording import few

_MOST_NAMED = 5
_UNHEARD = re.compile("['’\u0300-\u036f]")
_ATOM = re.compile(r"[0-9]+|[^\W0-9_]+|\S")


class Fit(IntEnum):
    """The closest first."""

    LETTER_FOR_LETTER = 0
    WHOLE = 1
    WHOLE_WORDS = 2
    SHORTENED = 3


class LineError(BadInputError):
    """The line cannot be done as it stands."""


class AmbiguousError(LineError):
    def __init__(self, typed: str, names: Iterable[str]) -> None:
        super().__init__(f"'{typed}' could be {few(names, _MOST_NAMED, 'or')}.")


def folded(text: str) -> str:
    """Without case, accents or apostrophes, and with a plain minus."""
    bare = _UNHEARD.sub("", unicodedata.normalize("NFKD", text).casefold())
    return bare.replace("−", "-").replace("–", "-")


@lru_cache(maxsize=4096)
def atoms(text: str) -> tuple[str, ...]:
    """Its words, numbers and signs."""
    return tuple(_ATOM.findall(folded(text)))


def fit(typed: str, name: str) -> Fit | None:
    """A number must be typed whole. A sign may be left out, but never made up."""
    if typed.split() == name.split():
        return Fit.LETTER_FOR_LETTER
    wanted, has = atoms(typed), atoms(name)
    if not (wanted and _could_be_in(wanted, has) and _abbreviates(wanted, has)):
        return None
    if _letters(wanted) == _letters(has):
        return Fit.WHOLE
    if not any(atom[0].isalpha() for atom in wanted):
        return None
    return Fit.WHOLE_WORDS if set(wanted) <= set(has) else Fit.SHORTENED


def closest(typed: str, names: Iterable[str]) -> list[str]:
    fits = {name: how for name in names if (how := fit(typed, name)) is not None}
    best = min(fits.values(), default=None)
    return [name for name, how in fits.items() if how is best]


def closest_terms(typed: str, terms: Iterable[str]) -> list[str]:
    """For the game's words a beginning comes first, so `bleed` is Bleeding, not Bleeding out."""
    fits = {term: how for term in terms if (how := fit(typed, term)) is not None}
    if whole := [term for term, how in fits.items() if how <= Fit.WHOLE]:
        return whole[:1]
    start = _letters(atoms(typed))
    found = [term for term in fits if _letters(atoms(term)).startswith(start)] or list(fits)
    shortest = min(found, key=len, default="")
    return [term for term in found if not term.startswith(f"{shortest} ")]


def _letters(parts: tuple[str, ...]) -> str:
    return "".join(filter(str.isalnum, parts))


def _could_be_in(wanted: tuple[str, ...], has: tuple[str, ...]) -> bool:
    """A quick test that rules out most of a large fight."""
    return len(wanted) <= len("".join(has)) and all(a[0].isalpha() or a in has for a in wanted)


def _abbreviates(wanted: tuple[str, ...], has: tuple[str, ...]) -> bool:
    """Whether what is wanted is made of the beginnings of the name's words, in order."""
    reached = {(0, 0)}  # Which typed atom, and how far into it.
    for atom in has:
        for place, start in list(reached):
            if place == len(wanted):
                return True
            rest = wanted[place][start:]
            shortest = 1 if atom[0].isalpha() else max(len(atom), len(rest))
            for length in range(shortest, len(rest) + 1):
                if not atom.startswith(rest[:length]):
                    break
                reached.add((place + 1, 0) if length == len(rest) else (place, start + length))
    return (len(wanted), 0) in reached
