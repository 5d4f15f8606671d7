"""Stat blocks in the book's layout (pp. 82-83), typed or pasted."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from tephra_desk.core.errors import BadInputError
from tephra_desk.exchange.tephra.imports.block_labels import HEADINGS, TEXTS, Label, Page
from tephra_desk.exchange.tephra.imports.block_prose import (
    ODD_NUMBERS,
    attack_title,
    block_title,
    ends_in_a_name,
    guard_title,
    without_furniture,
)
from tephra_desk.exchange.tephra.imports.block_totals import Printed, PrintedAttack, as_fields
from tephra_desk.exchange.tephra.imports.checking import FieldError, checked
from tephra_desk.exchange.tephra.imports.gear_words import armor_in, deflector_in
from tephra_desk.exchange.tephra.imports.limits import check_count
from tephra_desk.exchange.tephra.imports.reading import Found, Reading
from tephra_desk.exchange.tephra.imports.typed import (
    LEFT_OF,
    POOLS,
    excerpt,
    left_and_most,
    one_line,
)
from tephra_desk.rulesets.tephra.sheet import MOST_WEAPONS

_OPENERS = ("name", "ap", "hp")
_TOP = (*_OPENERS, "role", "race", "level", "cost", "wounds", "priority", "speed")
_GUARD = ("evade", "defense", "soak")
_ATTACK = ("accuracy", "strike", "damage")
_EQUIPMENT = ("armor", "arms")
_KEPT_SECTIONS = ("specialactions", "stances")
# An empty line, unless a comma says that more follows; for equipment, a sentence too.
_END_OF_AN_ENTRY = r"(?<![,;\n])\n\n"
_END_OF_EQUIPMENT = r"(?<![,;\n])\n(?:\n|(?=[A-Z]\w*(?: [^ \n()]+){3,}[.!]$))"
# What makes the number before it only a part: "2l", "20-25", "3 x 10" or "1 200".
_MORE_NUMBER = re.compile(
    r"(?<=\d)(?:(?!(?:hp|ap)\b)[^\W_]+| ?(?:[-+x\xd7/|~→>]{1,2}|to|or) ?[+-]?\d+| \d+$"
    r"| ?\((?:max:? |of )\d+\)| ?\(\d+ max\))",
    re.IGNORECASE | re.MULTILINE,
)
# As in "HP: 4 0 Wounds: 9". More digits may be a page number.
_SPLIT_OFF = re.compile(r" (?:\d|0\d+)(?=[ ,;|]+\Z)")
# The rest of a number's line, where the next line begins a title.
_LEFTOVER = re.compile(r"[ ,;]*+(?:I )?[a-z\d][^\n]*(?=\n+[A-Z])")
# With no running head, it may be the rest of the number above it.
_NUMBER_ALONE = re.compile(r"\n\d{1,3}(?=\n(?!Gear\n|Chapter ))")
_ODD_LABEL = re.compile(r"^[A-Z]\w*+(?: \w++)?:.*", re.MULTILINE)
_KIND_OF_POOL = re.compile(r"[\s,;|]*+(?:current|temp|temporary|max|maximum|total) ", re.IGNORECASE)
_TWO_POOLS = "hit points are given twice; write what is left and the maximum as “HP: 14/20”"
_NO_NAME = "this stat block needs its name on a line above it"
_MIXED = "two stat blocks are mixed, as when they stand side by side; copy one at a time"


class _Piece(NamedTuple):
    label: Label
    after: str  # The words up to the next label.


def read_stat_blocks(text: str) -> Reading:
    page = Page(text)
    labels = list(page.labels())
    if not labels:
        raise BadInputError("it has none of a stat block's numbers, such as “HP: 20”")
    ends = [label.start for label in labels[1:]] + [len(page.text)]
    pieces = [
        _Piece(each, page.text[each.end : end]) for each, end in zip(labels, ends, strict=True)
    ]
    blocks = list(_blocks(pieces))
    check_count(len(blocks), "stat blocks")
    titles = [block_title(page.text[: labels[0].start], continues=False)]
    starts = []  # Of each name but the first.
    for above, block in pairwise(blocks):
        label, gap = above[-1]
        titles.append(block_title(gap, continues=label.field in TEXTS))
        if block[0].label.field != "name":
            above[-1] = _Piece(label, titles[-1].before)
        starts.append(label.end + len(above[-1].after) + 1)
    ranks = {bisect_left(starts, offset): rank for offset, rank in page.ranks.items()}
    found, problems = [], []
    for place, (title, block) in enumerate(zip(titles, blocks, strict=True)):
        named = block[0].label.field == "name"
        printed = Printed() if named else Printed(title.name, notes=[_prose(title.after)])
        printed.unread += (
            f"{excerpt(line)}, under the name, is not understood, and is kept in the notes"
            for line in without_furniture("" if named else title.after).split("\n")
            if ODD_NUMBERS.fullmatch(line)
        )
        if rank := ranks.get(place):
            printed.rank = rank.groupdict("")
        try:
            found.append(_Reader(page, printed).read(block))
        except BadInputError as error:
            problems.append(str(error))
    lead = _prose(page.text[: labels[0].start] if labels[0].field == "name" else titles[0].before)
    unread = (f"{excerpt(lead)} before the first name",) if lead else ()
    return Reading(tuple(found), tuple(problems), unread)


def _blocks(pieces: list[_Piece]) -> Iterator[list[_Piece]]:
    """A block begins where a name, AP or hit points repeat, or stand under a new name."""
    block: list[_Piece] = []
    seen: set[str] = set()
    for run in _runs(pieces):
        openers = {piece.label.field for piece in run}.intersection(_OPENERS)
        is_renamed = openers and seen - {"name"} and ends_in_a_name(block[-1].after)
        if openers & seen or is_renamed:
            start = _next_start(block) if run[0].label.field != "name" else len(block)
            yield block[:start]
            block, seen = block[start:], set()
        block += run
        seen |= openers
    yield block


def _next_start(block: list[_Piece]) -> int:
    """Other numbers may stand between the next block's name and its hit points."""
    for place in range(len(block) - 1, 0, -1):
        label, gap = block[place]
        if label.field in (*_OPENERS, *HEADINGS) or gap.strip(" ,;|") not in ("", "\n"):
            break
        above, title = block[place - 1]
        is_own_line = title.startswith("\n") and above.field not in HEADINGS
        if ends_in_a_name("\n" * is_own_line + title):
            return place
    return len(block)


def _runs(pieces: list[_Piece]) -> Iterator[list[_Piece]]:
    run = pieces[:1]
    for (last, gap), piece in pairwise(pieces):
        adjoins = "\n" not in gap.strip() if last.field in TEXTS else not gap.strip(" \n,;|")
        adjoins = adjoins or (last.field == "hp" and _is_kind_of_pool(gap))
        if not (adjoins and last.field in _TOP and piece.label.field in _TOP[1:]):
            yield run
            run = []
        run.append(piece)
    yield run


def _is_kind_of_pool(gap: str) -> bool:
    """The "Current" of "Current HP:" is nobody's name."""
    return "\n\n" not in gap and bool(_KIND_OF_POOL.fullmatch(gap))


def _prose(text: str) -> str:
    if text.isspace():  # As between most labels.
        return ""
    return one_line(without_furniture(text)).strip(" ,;|")


def _unclosed(entry: str) -> str:
    """Less the bracket that closes a one-line block."""
    return entry.removesuffix(")") if entry.count(")") > entry.count("(") else entry


class _Reader:
    """Gathers one block's labels, and gives the words between them to whichever owns them."""

    def __init__(self, page: Page, printed: Printed) -> None:
        self.page = page
        self.printed = printed
        self.places: dict[str, int] = {}
        self.section = ""
        self.attack: PrintedAttack | None = None

    def read(self, block: list[_Piece]) -> Found:
        start = block[0].label.start
        self._refuse_mixed(block)
        self._take(block[0].label)
        for (last, gap), (label, _) in pairwise(block):
            self._keep_words(last, self._title_for(label, last, gap))
            self._doubt_owner(label, gap)
            self._take(label)
        self._keep_words(*block[-1])
        if not (self.printed.name or self.printed.texts.get("name")):
            raise self._error(start, _NO_NAME)
        left = {pool: n for pool in POOLS if (n := self._left(pool)) is not None}
        try:
            sheet = checked(as_fields(self.printed))
        except FieldError as error:
            raise self._error(self.places.get(error.field, start), str(error)) from error
        except BadInputError as error:
            raise self._error(start, str(error)) from error
        where, unread = f"line {self.page.line(start)}", tuple(self.printed.unread)
        return Found(sheet, where, unread, left.get("hp"), left.get("wounds"))

    def _left(self, pool: str) -> int | None:
        """Of "14/20", the stat block keeps only the maximum."""
        written = self.printed.values.get(pool, "")
        if not (both := re.fullmatch(LEFT_OF, written, re.IGNORECASE)):
            return None
        try:
            left, _ = left_and_most(both, written)
        except BadInputError as error:
            raise self._error(self.places[pool], str(error)) from error
        self.printed.values[pool] = both[2]
        return left

    def _refuse_mixed(self, block: list[_Piece]) -> None:
        for (last, gap), (label, _) in pairwise(block):
            if last.field == label.field == "hp" and _is_kind_of_pool(gap):
                raise self._error(label.start, _TWO_POOLS)
        for field in _OPENERS:
            if repeats := [label for label, _ in block if label.field == field][1:]:
                raise self._error(repeats[0].start, _MIXED)

    def _title_for(self, label: Label, last: Label, gap: str) -> str:
        """Takes the title of an armor or an attack off the end of the gap, and gives the rest."""
        printed, continues = self.printed, last.field in TEXTS
        if label.field in _GUARD and not any(field in self.places for field in _GUARD):
            is_headed = "guard" in gap.lower().replace(":", " ").split()
            gap, stray, printed.guard = guard_title(gap, continues=continues)
            is_gear = {armor_in(printed.guard), deflector_in(printed.guard)} != {"none"}
            if _prose(printed.guard) and not (
                is_headed or is_gear or "armo" in printed.guard.lower()
            ):
                printed.unread.append(
                    f"{excerpt(printed.guard)} is taken as what it wears, and "
                    f"{excerpt(self.page.text[label.start : label.end])} as its own"
                )
            self._pass_over(stray, last)
        elif label.field in _ATTACK:
            leftover = None if continues else _LEFTOVER.match(gap)
            cut = leftover.end() if leftover and "AP)" not in leftover[0] else 0
            title = attack_title(gap[cut:], continues=continues)
            if last.field in _EQUIPMENT and title.ap is None and "\n" not in gap.strip():
                title = title._replace(before=gap, name="", kind="")  # "Armor: light" is no attack.
            is_open = self.attack is not None and label.field not in self.attack.values
            is_titled = title.ap is not None or title.kind
            if is_titled or (
                not is_open and (label.field == "damage" or self.section == "attacks")
            ):
                if len(printed.attacks) == MOST_WEAPONS:
                    raise self._error(label.start, f"there are more than {MOST_WEAPONS} attacks")
                self.attack = PrintedAttack(title.name, title.kind, title.ap)
                printed.attacks.append(self.attack)
                self.places.setdefault("weapons", label.start)
                return gap[:cut] + title.before
            self.attack = self.attack if is_open else None
        return gap

    def _doubt_owner(self, label: Label, gap: str) -> None:
        """With no empty line above it, a name is too like a subheading to begin a block."""
        if label.field in _TOP and label.field not in (*TEXTS, *self.places):
            _, parted, line = gap.rstrip().rpartition("\n")
            if parted and ":" not in line and ends_in_a_name(f"\n\n{line}"):
                self.printed.unread.append(
                    f"{excerpt(self.page.text[label.start : label.end])} in line "
                    f"{self.page.line(label.start)} joins this stat block; if {excerpt(line)} "
                    "begins another, give it “HP:” and an empty line above"
                )

    def _take(self, label: Label) -> None:
        field, written = label.field, self.page.text[label.start : label.end]
        if label.value is None:
            raise self._error(label.start, f"{excerpt(written)} needs a whole number after it")
        self.places.setdefault(field, label.start)
        if field in HEADINGS:
            self.section, self.attack = field, None
        elif field not in TEXTS:
            values = self.attack.values if self.attack and field in _ATTACK else self.printed.values
            if field in values:
                self.printed.unread.append(f"{excerpt(written)}, which repeats an earlier label")
            elif more := _MORE_NUMBER.match(self.page.text, label.end):
                raise self._error(label.start, f"{excerpt(written + more[0])} is not one number")
            values.setdefault(field, label.value)

    def _keep_words(self, label: Label, gap: str) -> None:
        words, printed = _prose(gap), self.printed
        if label.field not in (*TEXTS, *HEADINGS) and (alone := _NUMBER_ALONE.match(gap)):
            where = self._after(label)
            printed.unread.append(f"{excerpt(alone[0])}, {where}, is taken as a page number")
        written = self.page.text[label.start : label.end]
        if label.field in POOLS and (more := _SPLIT_OFF.match(gap)):
            raise self._error(label.start, f"{excerpt(written + more[0])} is not one number")
        if words == "-" == gap[:1] and (label.value or "").isdigit():
            printed.unread.append(
                f"{excerpt(written + words)} in line {self.page.line(label.start)} is taken as "
                f"{label.value}; a minus goes before its number"
            )
        if not words:
            return
        if label.field == "note" or (self.section in _KEPT_SECTIONS and label.field not in TEXTS):
            printed.notes.append(words)
        elif label.field in TEXTS:
            end = _END_OF_EQUIPMENT if label.field in _EQUIPMENT else _END_OF_AN_ENTRY
            entry, *rest = re.split(end, gap.strip(), maxsplit=1, flags=re.MULTILINE)
            printed.texts.setdefault(label.field, []).append(_unclosed(_prose(entry)))
            if label.field not in ("tactics", *_EQUIPMENT) and (odd := _ODD_LABEL.search(entry)):
                printed.unread.append(
                    f"{excerpt(odd[0])}, {self._after(label)}, is no known label, "
                    "and is taken as more of that entry"
                )
            self._pass_over("".join(rest), label)
        elif words.startswith("(") and words.endswith(")") and label.field not in HEADINGS:
            printed.notes.append(f"{one_line(written)} {words}")
            if any(map(str.isdigit, words)):
                where = self._after(label)
                printed.unread.append(f"{excerpt(words)}, {where}, is only kept in the notes")
        else:
            self._pass_over(gap, label)

    def _pass_over(self, text: str, after: Label) -> None:
        if any(map(str.isalnum, words := _prose(text))):
            remark = f"{excerpt(words)}, {self._after(after)}, is not understood"
            if ends_in_a_name(text):
                remark += ", and any numbers under it join this stat block; a new one needs “HP:”"
            self.printed.unread.append(remark)

    def _after(self, label: Label) -> str:
        written = excerpt(self.page.text[label.start : label.end])
        return f"after {written} in line {self.page.line(label.start)}"

    def _error(self, offset: int, problem: str) -> BadInputError:
        return BadInputError(f"{self.page.place(offset)}: {problem}")
