"""The journal: a page of Markdown for each game night."""

import re
from collections.abc import Callable
from datetime import date, datetime, timedelta
from itertools import pairwise
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.prep.records import PAGES, Page, Records
from tephra_desk.saga.documents import new_id
from tephra_desk.saga.history import Change
from tephra_desk.stage import Chore, narrated
from tephra_desk.table.state import Fight
from tephra_desk.table.terms import LONGEST_NAME

JOURNAL = "journal"
_RECAP = "/recap"  # After the id of the page that it recaps.
_NIGHT = re.compile(r"\bnight (\d{1,4})\b", re.IGNORECASE)
_LINK = re.compile(r"\[\[([^\[\]\n]{1,60})\]\]")
_NIGHT_ENDS = timedelta(hours=5)  # A game that runs past midnight stays on its page.


class Reading(Struct, frozen=True):
    """The journal has no combatants: it is a stage for the sake of undo."""

    documents: Records
    id = scope = shelf = JOURNAL

    def read(self) -> Fight:
        return self.documents.blank_fight("Journal")

    def near(self, key: str) -> Self:
        return self

    def changes(self, before: Fight, after: Fight) -> list[Change]:
        raise RefusedError("The journal has no combatants.")


def today() -> date:
    return (datetime.now() - _NIGHT_ENDS).date()


def pages(documents: Records) -> dict[str, Page]:
    """The oldest first."""
    return dict(sorted(documents.all(PAGES).items(), key=lambda pair: pair[1].date))


def is_recap(key: str) -> bool:
    return key.endswith(_RECAP)


def own_pages(documents: Records) -> dict[str, Page]:
    """Those that are not for the players."""
    return {key: page for key, page in pages(documents).items() if not is_recap(key)}


def blank(documents: Records) -> Page:
    """Pages of plans and notes are no game nights, so the number follows the titles."""
    nights = (_NIGHT.search(page.title) for page in own_pages(documents).values())
    last = max((int(night[1]) for night in nights if night), default=0)
    return Page(f"Game night {last + 1}", today())


def tonight(documents: Records) -> str | None:
    found = (key for key, page in reversed(own_pages(documents).items()) if page.date == today())
    return next(found, None)


def create(documents: Records) -> Chore:
    key, page = new_id(), blank(documents)
    return Chore(
        [documents.change(PAGES, key, page)], narrated(f"begins {page.title}."), JOURNAL, key
    )


def amended(documents: Records, key: str, **fields: Any) -> Chore:
    """Makes the page if it is not there."""
    page = replace(documents.get(PAGES, key) or blank(documents), **fields)
    change = documents.change(PAGES, key, page)
    return Chore([change], (), JOURNAL, label=_writing_in(page))


def _writing_in(page: Page) -> str:
    return f"Narrator writes in {page.title}."


def recap_of(key: str) -> str:
    return key.removesuffix(_RECAP) + _RECAP


def with_recap(documents: Records, key: str, recap: str) -> Chore:
    """It has a page to itself, so that none of the narrator's notes is handed out with it."""
    night, key = documents.get(PAGES, key) or blank(documents), recap_of(key)
    page = documents.get(PAGES, key) or Page(f"Recap of {night.title}"[:LONGEST_NAME], night.date)
    if page.text.strip() and _writing_in(page) in documents.saga.column_of_steps(
        "label", [JOURNAL]
    ):
        recap, where = f"{page.text.rstrip()}\n\n---\n\n{recap}", "under the edited one"
    else:
        where = "on a page of its own"
    page, told = replace(page, text=f"{recap}\n"), narrated(f"drafts a recap, {where}.")
    return Chore([documents.change(PAGES, key, page)], told, JOURNAL, key)


def removal(documents: Records, key: str) -> Chore:
    told = narrated(f"deletes {documents.all(PAGES)[key].title}.")
    return Chore([documents.change(PAGES, key, None)], told, JOURNAL)


def with_links(text: str, link: Callable[[str], str]) -> str:
    """Replaces each `[[name]]` with what `link` makes of the name."""
    return _LINK.sub(lambda found: link(found[1].strip()), text)


def with_line_breaks(text: str) -> str:
    """Markdown joins lines that were typed apart. Tables and fenced code keep theirs anyway."""
    lines, fenced = text.split("\n"), False
    for place, (line, following) in enumerate(pairwise(tuple(lines))):
        fenced ^= line.lstrip().startswith("```")
        if line.strip() and following.strip() and not fenced and "|" not in line:
            lines[place] = f"{line}  "
    return "\n".join(lines)


def literal(text: str) -> str:
    """A name or a log line, such that Markdown shows it as it is."""
    return re.sub(r"([\\`*_\[\]<>#|&~])", r"\\\1", text)


def as_markdown(documents: Records, title: str) -> str:
    sections = [f"# {literal(title)}"]
    for page in pages(documents).values():
        text = with_links(page.text, lambda name: f"**{literal(name)}**")
        sections += [f"## {literal(page.title)} ({page.date.isoformat()})", text.strip()]
    return "\n\n".join(filter(None, sections)) + "\n"
