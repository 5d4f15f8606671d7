"""One search over the whole saga. It reads the saga once, and after that only what is new."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import func, select

from tephra_desk.prep import library
from tephra_desk.prep.records import ENCOUNTERS, FIGHTS, MEMBERS, NPCS, PAGES, Encounter, Records
from tephra_desk.saga.documents import Kind
from tephra_desk.saga.tables import steps
from tephra_desk.table.profile import Profile

Place = Literal["party", "library", "encounter", "fight", "journal", "log"]
MOST_OF_A_KIND = 8
_EXCERPT = 70


class _Line(Struct, gc=False):
    subject: str
    text: str


class _Entry(NamedTuple):
    key: str
    title: str
    text: str
    folded_title: str
    folded: str


@dataclass(frozen=True)
class Hit:
    place: Place
    key: str
    title: str
    excerpt: str = ""


class Search:
    def __init__(self, documents: Records) -> None:
        self.documents = documents
        self._entries: dict[Place, tuple[object, list[_Entry]]] = {}
        self._revision = ""
        self._read_up_to = self._steps_read = 0
        self._scopes: list[str] = []
        self._lines: list[str] = []
        self._folded: list[str] = []

    def warm_up(self) -> None:
        """With the rules' index, so that no later key waits for either."""
        self.find("")
        self.documents.game.look_up("", self.documents)

    def find(self, typed: str) -> list[Hit]:
        """Whatever holds every word; matches in a title come first."""
        words = sorted(typed.casefold().split(), key=len, reverse=True)
        in_titles: list[Hit] = []
        others: list[Hit] = []
        for place in _KINDS:
            found = self._index(place)
            for word in words:
                found = [entry for entry in found if word in entry.folded]
            named = [e for e in found if all(word in e.folded_title for word in words)]
            named = sorted(named, key=lambda entry: len(entry.title))[:MOST_OF_A_KIND]
            rest = islice((e for e in found if e not in named), MOST_OF_A_KIND - len(named))
            in_titles += [Hit(place, entry.key, entry.title) for entry in named]
            others += [Hit(place, e.key, e.title, _excerpt(e, words)) for e in rest]
        self._read_the_log()
        in_log = list(islice(self._in_the_log(words), MOST_OF_A_KIND))
        return in_titles + others + in_log if words else []

    def named(self, name: str) -> Hit | None:
        """What a journal's link leads to."""
        wanted = name.casefold()
        return next((hit for hit in self.linkable() if hit.title.casefold() == wanted), None)

    def linkable(self) -> Iterator[Hit]:
        for place in _KINDS:
            yield from (Hit(place, entry.key, entry.title) for entry in self._index(place))

    def _index(self, place: Place) -> list[_Entry]:
        source = self.documents.all(_KINDS[place])
        if place not in self._entries or self._entries[place][0] is not source:
            values = self._library() if place == "library" else source
            self._entries[place] = (
                source,
                [_entry(self.documents, place, *pair) for pair in values.items()],
            )
        return self._entries[place][1]

    def _library(self) -> dict[str, Profile]:
        entries = library.named_entries(self.documents).items()
        return {key: replace(sheet, name=name) for key, (name, sheet) in entries}

    def _in_the_log(self, words: list[str]) -> Iterator[Hit]:
        fights, lines = self.documents.all(FIGHTS), self._folded
        places: Iterator[int] = reversed(range(len(lines)))
        for word in words:
            places = _holding(word, lines, places)
        for place in places:
            if (scope := self._scopes[place]) in fights:
                yield Hit("log", scope, fights[scope].title, self._lines[place])

    def _read_the_log(self) -> None:
        saga, standing = self.documents.saga, steps.c.undone.is_(False)
        if saga.revision == self._revision:
            return
        with saga.reading() as connection:
            still = select(func.count()).where(standing, steps.c.id <= self._read_up_to)
            if connection.scalar(still) != self._steps_read:
                self._read_up_to = self._steps_read = 0
                self._scopes, self._lines, self._folded = [], [], []
            query = select(steps.c.id, steps.c.scope, steps.c.log).order_by(steps.c.id)
            rows = connection.execute(query.where(standing, steps.c.id > self._read_up_to)).all()
        logs = self.documents.decode(f"[{','.join(row[2] for row in rows)}]", list[list[_Line]])
        lines = [f"{line.subject} {line.text}".strip() for log in logs for line in log]
        self._scopes += [row[1] for row, log in zip(rows, logs, strict=True) for _ in log]
        self._lines += lines
        self._folded += map(str.casefold, lines)
        self._steps_read += len(rows)
        self._read_up_to = rows[-1][0] if rows else self._read_up_to
        self._revision = saga.revision


_KINDS: Mapping[Place, Kind[Any]] = {
    "party": MEMBERS,
    "library": NPCS,
    "encounter": ENCOUNTERS,
    "journal": PAGES,
    "fight": FIGHTS,
}


def _holding(word: str, lines: list[str], places: Iterator[int]) -> Iterator[int]:
    return (place for place in places if word in lines[place])


def _entry(documents: Records, place: Place, key: str, value: Any) -> _Entry:
    if place in ("party", "library"):
        sheet = value.sheet if place == "party" else value
        title, text = sheet.name, library.words_of(documents, sheet)
    elif place == "journal":
        title, text = value.title, f"{value.title}\n{value.text}"
    elif isinstance(value, Encounter):
        cast = ", ".join(dict.fromkeys(one.sheet.name for one in value.fight.combatants))
        title = value.fight.title
        text = "\n".join((title, value.read_aloud, value.notes, value.treasure, cast))
    else:
        title = text = value.title
    return _Entry(key, title, text, title.casefold(), text.casefold())


def _excerpt(entry: _Entry, words: list[str]) -> str:
    word = next((word for word in words if word not in entry.folded_title), "")
    line = next((line for line in entry.text.splitlines() if word in line.casefold()), "")
    start = max(line.casefold().find(word) - _EXCERPT // 3, 0)
    return "…" * bool(start) + line[start : start + _EXCERPT] + "…" * (len(line) > start + _EXCERPT)
