"""Small pieces of English that logs and labels share."""

from collections import Counter
from collections.abc import Iterable


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(words: Iterable[str], last: str = "and") -> str:
    *most, final = list(words) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def capital(text: str) -> str:
    """Unlike `str.capitalize`, leaves the names further on as they are."""
    return text[:1].upper() + text[1:]


def tallied(items: Iterable[str]) -> list[str]:
    return [item + f" ×{count}" * (count > 1) for item, count in Counter(items).items()]
