"""One thing that can be looked up."""

from typing import Any, Literal

import msgspec
from msgspec import Struct

from tephra_desk.core.wording import capital

Support = Literal["automated", "assisted", "reference"]


class Entry(Struct, frozen=True, kw_only=True):
    ruleset: str = "tephra"
    kind: str
    name: str
    group: str = ""
    page: int = 0  # 0 where it is not from the book.
    summary: str = ""
    support: Support = "reference"
    terms: dict[str, str] = {}  # In words, by heading: "Cost", "Resist", "Requires", "Price".
    bonuses: dict[str, int] = {}  # A specialty's.
    price: int | None = None  # In the game's smallest coin.
    also: str = ""  # Other words that find it.
    homebrew: bool = False

    @property
    def sort(self) -> str:
        """Such as "Brawl · specialty"."""
        kind = f"homebrew {self.kind}" if self.homebrew else self.kind.replace("-", " ")
        return f"{capital(self.group)} · {kind}" if self.group else kind.capitalize()


def stated(terms: dict[str, str]) -> dict[str, str]:
    return {heading: words for heading, words in terms.items() if words}


def as_json(entry: Entry) -> dict[str, Any]:
    table: dict[str, Any] = msgspec.to_builtins(entry)
    unwanted = ["also", "homebrew"]
    unwanted += ["bonuses"] * (not entry.bonuses) + ["price"] * (entry.price is None)
    return {key: value for key, value in table.items() if key not in unwanted}


def as_text(entry: Entry) -> str:
    heading = (entry.name, entry.sort, entry.support, f"p. {entry.page}" * bool(entry.page))
    terms = (f"{term}: {words}" for term, words in entry.terms.items())
    return "\n    ".join((" · ".join(filter(None, heading)), *entry.summary.splitlines(), *terms))
