"""The texts and prices of `resources/reference`, read when they are first wanted."""

from functools import cache

from tephra_desk import paths
from tephra_desk.core.content import shipped_tables
from tephra_desk.core.wording import counted
from tephra_desk.rulesets.tephra.book import read_section
from tephra_desk.rulesets.tephra.rewards import COINS
from tephra_desk.rulesets.tephra.terms import Dukes
from tephra_desk.rulesets.tephra.vocabulary import Support
from tephra_desk.table.entry import Entry, stated
from tephra_desk.table.terms import Record


class Note(Record, frozen=True, kw_only=True):
    name: str
    summary: str
    group: str = ""
    page: int = 0
    support: Support = "reference"
    cost: str = ""
    resist: str = ""
    tiers: tuple[str, str, str, str] | None = None
    price: Dukes | None = None
    per: str = ""  # Follows the price.
    also: str = ""

    def entry(self, kind: str, terms: dict[str, str] | None = None) -> Entry:
        price = "" if self.price is None else f"{price_words(self.price)} {self.per}".strip()
        own = {"Price": price, "Cost": self.cost, "Resist": self.resist}
        tiers = {f"Tier {tier}": words for tier, words in enumerate(self.tiers or (), 1)}
        return Entry(
            kind=kind,
            name=self.name,
            group=self.group,
            page=self.page,
            summary=self.summary,
            support=self.support,
            terms=stated(own | (terms or {}) | tiers),
            price=self.price,
            also=self.also,
        )


@cache
def notes() -> dict[str, dict[str, Note]]:
    tables = shipped_tables(paths.resource("reference"))
    return {section: read_section(section, table, Note) for section, table in tables.items()}


def noted(kind: str) -> list[Entry]:
    return [note.entry(kind) for note in notes()[kind].values()]


def price_words(dukes: int) -> str:
    """The book prices nothing in kings."""
    princes, odd = divmod(dukes, COINS["prince"])
    if odd or not princes:
        return counted(dukes, "duke")
    return f"{princes:,} prince{'s' * (princes > 1)}"
