"""One thing that can be looked up."""

from msgspec import Struct

from tephra_desk.core.wording import capital
from tephra_desk.rulesets.tephra.vocabulary import Support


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
    price: int | None = None  # In dukes.
    also: str = ""  # Other words that find it.
    homebrew: bool = False

    @property
    def sort(self) -> str:
        """Such as "Brawl · specialty"."""
        kind = f"homebrew {self.kind}" if self.homebrew else self.kind.replace("-", " ")
        return f"{capital(self.group)} · {kind}" if self.group else kind.capitalize()


def stated(terms: dict[str, str]) -> dict[str, str]:
    return {heading: words for heading, words in terms.items() if words}
