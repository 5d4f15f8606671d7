"""Entries for rules, statuses, skills and attributes."""

from collections.abc import Iterator

from msgspec.structs import replace

from tephra_desk.core.modifiers import signed
from tephra_desk.core.wording import capital, counted, listed
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.describe import UNTIL_WORDS
from tephra_desk.rulesets.tephra.reference.notes import noted, notes
from tephra_desk.rulesets.tephra.terms import ATTRIBUTE_OF
from tephra_desk.rulesets.tephra.vocabulary import StatusRule
from tephra_desk.table.entry import Entry, stated


def rules() -> Iterator[Entry]:
    for name, action in book().actions.items():
        yield _rule(name, "Actions", action.page, action.summary, {"Cost": action.cost})
    for degree, cover in list(book().cover.items())[1:]:
        effect = f"+{cover.evade} evade, and up to {cover.parts} locations covered"
        effect = "Cannot be targeted" if degree == "total" else effect
        hiding = "" if cover.hiding is None else signed(cover.hiding)
        summary = f"{effect}: {cover.example}."
        yield _rule(f"{capital(degree)} cover", "Cover", 20, summary, {"To hide": hiding})
    yield from noted("rule")
    for name, place in book().locations.items():
        summary = (
            f"Called: {place.called_summary}\n"
            f"Wound: {place.wound.summary}\nFatal: {place.fatal.summary}"
        )
        terms = {"Resist": capital(place.resist)}
        yield _rule(capital(name), "Called shots", place.page, summary, terms)


def statuses() -> Iterator[Entry]:
    """The book's own come before those that an ability brings."""
    shown = (rule for rule in book().statuses.values() if not rule.quiet)
    return map(status_entry, sorted(shown, key=lambda rule: (bool(rule.of), rule.name)))


def status_entry(rule: StatusRule) -> Entry:
    """Where the summary is left to say how it ends, the terms do not guess."""
    lasts = counted(rule.turns, "turn") if rule.turns else UNTIL_WORDS[rule.until]
    ends_otherwise = rule.ends_on or rule.upkeep or rule.held_by or rule.adds_up
    return Entry(
        kind="status",
        name=rule.name,
        page=rule.page,
        summary=rule.summary,
        support="automated" if rule.effects or rule.ap_to_end else "assisted",
        terms=stated({"From": rule.of, "Lasts": "" if ends_otherwise else lasts}),
        also=rule.counts_as,
    )


def skills() -> Iterator[Entry]:
    attribute_of = {skill.title(): capital(attribute) for skill, attribute in ATTRIBUTE_OF.items()}
    for entry in noted("skill"):
        yield replace(entry, group=attribute_of[entry.name])
    for name, note in notes()["attribute"].items():
        under = (skill for skill, attribute in attribute_of.items() if attribute == name)
        yield note.entry("attribute", {"The sum of": listed(under)})
    yield from noted("attribute-use")


def _rule(name: str, group: str, page: int, summary: str, terms: dict[str, str]) -> Entry:
    return Entry(
        kind="rule",
        name=name,
        group=group,
        page=page,
        summary=summary,
        support="automated",
        terms=stated(terms),
    )
