"""Small pieces of English that logs and labels share."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

_SMALL = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_AFTER_THE_NOUN = re.compile(r" (?:of|with|in|on|from) |,| [(\d]|$")
_PLURALS = (
    (r"(?i)\b(human|shaman|talisman|caiman)$", r"\1s"),
    (r"(?i)(m)an$", r"\1en"),
    (r"(?i)(l|thie|dwar)f$", r"\1ves"),
    (r"(?i)(ss|us|x|z|ch|sh)$", r"\1es"),
    (r"(?<=[^aeiou])y$", "ies"),
    (r"(?i)(?<=[a-z])(?<!s)(?<!men)$", "s"),
)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def spelled(number: int) -> str:
    return _SMALL[number] if 0 <= number < len(_SMALL) else str(number)


def plural(name: str) -> str:
    """Of "Agent of the Crown", the first word. What seems plural already stays as it is."""
    noun = _AFTER_THE_NOUN.split(name, maxsplit=1)[0]
    for ending, changed in _PLURALS:
        if re.search(ending, noun):
            return re.sub(ending, changed, noun) + name[len(noun) :]
    return name


def singular(name: str) -> str:
    if name.endswith("lves"):
        return f"{name[:-3]}f"
    if name.endswith("men"):
        return f"{name[:-2]}an"
    return name[:-1] if name.endswith("s") and not name.endswith("ss") else name


def listed(words: Iterable[str], last: str = "and") -> str:
    *most, final = list(words) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def few(names: str | Iterable[str], most: int, last: str = "and") -> str:
    """Of more than `most`, the last place goes to a count of the rest."""
    shown = [names] if isinstance(names, str) else list(names)
    if len(shown) > most:
        shown[most - 1 :] = [f"{len(shown) - most + 1} others"]
    return listed(shown, last)


def capital(text: str) -> str:
    """Unlike `str.capitalize`, leaves the names further on as they are."""
    return text[:1].upper() + text[1:]


def percent(share: float) -> str:
    """Only what is certain reads as 0% or 100%."""
    whole = round(share * 100)
    return (
        "<1%"
        if share > 1e-9 and not whole
        else ">99%"
        if whole == 100 > share * 100 + 1e-7
        else f"{whole}%"
    )


def tallied(items: Iterable[str]) -> list[str]:
    return [item + f" ×{count}" * (count > 1) for item, count in Counter(items).items()]


def words_in(text: str) -> list[str]:
    """Without case, accents or apostrophes."""
    bare = re.sub("['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return re.findall(r"\w+", bare)
