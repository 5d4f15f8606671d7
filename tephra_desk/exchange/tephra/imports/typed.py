"""Text, numbers and keywords as people type them."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from decimal import Decimal
from functools import lru_cache

from tephra_desk.core.errors import BadInputError
from tephra_desk.core.wording import listed

LEFT_OF = r"(\d{1,9}) ?(?:/|of) ?(\d{1,9})"  # Such as 14/20.
POOLS = ("hp", "wounds")
FOOT_MARKS = "'\u2019\u2032"
_LONGEST_EXCERPT = 80
_LINE_END = re.compile(r"\r\n?|[\v\f\x85\u2028\u2029]")
_ODD_SPACE = re.compile(r"[\xa0\u2000-\u200a\u202f]")
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\0-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\ufeff\ufffe\uffff]")
_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012–—−", "-"))
_NUMBER = re.compile(r"'?([+-]?) ?(\d{1,15}(?:[.,]\d{1,20})?(?:e[+-]?\d{1,2})?)(?: ?([a-z]+)\.?)?")
_THOUSANDS = re.compile(r"\d+[.,]\d{3}")


def tidy(text: str) -> str:
    """Without what copying and saving add unseen."""
    if text.isascii() and text.isprintable():
        return text
    text = _INVISIBLE.sub("", _ODD_SPACE.sub(" ", _LINE_END.sub("\n", text)))
    return unicodedata.normalize("NFC", text)


def one_line(text: str) -> str:
    return " ".join(tidy(text).split())


def folded(text: str) -> str:
    """In lower case, with plain letters, digits and hyphens."""
    text = one_line(text)
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFKC", text).translate(_DASHES).casefold()


@lru_cache(maxsize=1024)
def key_of(text: str) -> str:
    """The same however it is capitalised, spaced and punctuated."""
    return "".join(filter(str.isalnum, folded(text)))


def is_blank(text: str) -> bool:
    return folded(text) in ("", "-")


def excerpt(text: str) -> str:
    text = one_line(text[: 10 * _LONGEST_EXCERPT])
    return f"“{text[:_LONGEST_EXCERPT]}…”" if len(text) > _LONGEST_EXCERPT else f"“{text}”"


def whole_number(text: str, units: Collection[str] = ()) -> int:
    match = _NUMBER.fullmatch(folded(text).rstrip(FOOT_MARKS if "ft" in units else "").rstrip())
    if not match or match[3] not in (None, *units):
        raise BadInputError(f"{excerpt(text)} is not a number")
    if _THOUSANDS.fullmatch(match[2]):
        raise BadInputError(f"{excerpt(text)} could be two numbers; type it with digits alone")
    number = Decimal(match[1] + match[2].replace(",", "."))
    if number != int(number):
        raise BadInputError(f"{excerpt(text)} is not a whole number")
    return int(number)


def left_and_most(both: re.Match[str], written: str) -> tuple[int, int]:
    """Of a match of `LEFT_OF`."""
    left, most = int(both[1]), int(both[2])
    if left > most:
        raise BadInputError(f"{excerpt(written)} has more left than the maximum")
    return left, most


def choice(text: str, choices: Iterable[str], synonyms: dict[str, str]) -> str:
    known = {key_of(each): each for each in choices}
    found = known.get(key := key_of(text)) or synonyms.get(key)
    if found is None:
        raise BadInputError(f"{excerpt(text)} is not {listed(known.values(), 'or')}")
    return found
