"""Entries for races and nationalities."""

from collections.abc import Iterator

from tephra_desk.rulesets.tephra.building.races import nationalities, races
from tephra_desk.table.entry import Entry, stated


def peoples() -> Iterator[Entry]:
    for race in races().values():
        terms = {
            "Speed": f"{race.speed} ft, swimming {race.swim}, climbing {race.climb}",
            "Traits": ", ".join(race.fixed),
            f"Any {race.chooses} of": ", ".join(race.choices),
        }
        yield Entry(
            kind="race",
            name=race.name,
            page=race.page,
            summary=race.summary,
            support="automated",
            terms=stated(terms),
        )
    for land in nationalities().values():
        terms = {"Stories": ", ".join(land.stories)}
        yield Entry(
            kind="nationality", name=land.name, page=land.page, summary=land.summary, terms=terms
        )
