"""Entries for crafts, augments, trinkets and fittings."""

from collections.abc import Iterator

from msgspec.structs import replace

from tephra_desk.core.wording import listed
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.crafts.content import Augment
from tephra_desk.rulesets.tephra.crafts.pricing import PRINCE, augment_price
from tephra_desk.rulesets.tephra.crafts.wording import numeral
from tephra_desk.rulesets.tephra.reference.abilities import ability_entry
from tephra_desk.table.entry import Entry, stated

_GROUPS = {
    "alchemy": "general alchemy",
    "firearms": "firearms/crossbows",
    "melee": "melee/thrown",
    "armoring": "vehicle armoring",
    "trinkets": "trinket",
}


def crafts() -> Iterator[Entry]:
    content = book()
    for augment in content.augments.values():
        entry = _entry("trinket" if augment.group == "trinkets" else "augment", augment)
        slots = {"Slots": str(augment.slots)} if entry.kind == "augment" else {}
        yield replace(entry, terms=slots | entry.terms | stated({"Market": _prices(augment)}))
    for fitting in content.fittings.values():
        yield replace(_entry("fitting", fitting), also="custom ability, house rule")
    for craft in content.crafts.values():
        terms = {
            "Requires": craft.specialty,
            "Slots": ", ".join(f"{material} {n}" for material, n in craft.slots.items()),
            "Free at each DIY": ", ".join(map(str, craft.diy)),
        }
        yield Entry(
            kind="craft",
            name=craft.name,
            group=craft.skill.title(),
            page=craft.page,
            summary=craft.summary,
            support="automated",
            terms=stated(terms),
        )


def _entry(kind: str, augment: Augment) -> Entry:
    entry = ability_entry(kind, augment)
    terms = {
        "On the item": ", ".join(
            filter(None, (*augment.needs, listed(augment.needs_one_of, "or")))
        ),
        "Only for": listed(augment.fits, "or"),
        "Not with": listed(augment.excludes, "or"),
    }
    group = _GROUPS.get(augment.group, augment.group)
    return replace(entry, group=group, terms=entry.terms | stated(terms))


def _prices(augment: Augment) -> str:
    """By marque, and by craft where several take it at different prices."""
    by_price: dict[str, list[str]] = {}
    for craft in (each for each in book().crafts.values() if augment.group in each.lists):
        prices = {mq: augment_price(augment, craft, mq) / PRINCE for mq in augment.marques}
        words = " | ".join(f"{princes:,g}" for princes in dict.fromkeys(prices.values()))
        only = len(augment.marques) in (2, 3) and f" at {listed(map(numeral, prices))}"
        by_price.setdefault(f"{words} princes{only or ''}", []).append(craft.name.lower())
    if len(by_price) == 1:
        return next(iter(by_price))
    return "; ".join(f"{words} on {listed(names)}" for words, names in by_price.items())
