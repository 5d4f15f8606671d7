"""The words between a stat block's labels, which often end in the title of what comes next."""

import re
from typing import NamedTuple

from tephra_desk.exchange.tephra.imports.gear_words import SIZE
from tephra_desk.exchange.tephra.imports.typed import key_of, one_line
from tephra_desk.table.terms import LONGEST_NAME

_SMALL_WORDS = {"a", "an", "and", "of", "the", "in", "on", "to", "from", "with", "de", "van", "von"}
_SUBHEADINGS = {"combat", "stats", "combatstats", "statistics", "health", "vitals", "actions"}
_FURNITURE = re.compile(r"^(?:Gear|Chapter \d+|\d{1,3}|\[\[page \d+\]\]|[-=_]{3,})$", re.MULTILINE)
# A line such as "Health: 20" or "HP - 20".
ODD_NUMBERS = re.compile(r"(?:[A-Za-z][A-Za-z .]{0,20}+[:=-]? ?[+-]?\d[\d/]*+[,;| ]*+)++")
_LEADS_ON = " :,;|-—(["  # Between a name and the numbers on its line.
_TAIL = 400  # How far back to look for a title.
_COST = re.compile(r"\(\s?(\d{1,3})\s?AP\s?\)", re.IGNORECASE)
_KIND = re.compile(rf"\(?\b(?:natural\s)?(?:{SIZE}|unarmed)\b", re.IGNORECASE)
_SENTENCE_END = re.compile(r"[.!?]\s|\)\s(?![a-z])")
_GUARD = re.compile(r"^guard$|(?:^ ?|(?<=[.!?)] ))G(?:uard|UARD)\b:?(?!,| [a-z])", re.MULTILINE)


class Title(NamedTuple):
    before: str  # Belongs to the block above.
    name: str
    after: str


class AttackTitle(NamedTuple):
    before: str
    name: str
    ap: int | None
    kind: str


def without_furniture(text: str) -> str:
    """Drops running heads and page numbers."""
    return _FURNITURE.sub("", text)


def block_title(gap: str, *, continues: bool) -> Title:
    """The name in the words before a block, which may begin with the end of a list or a note."""
    lines = gap.rstrip().split("\n")
    if not continues and not lines[0].strip(" .)]"):  # It closes the block above.
        lines[0] = ""
    first = max(_end_of_entry(lines) if continues else 0, len(lines) - _TAIL)
    free = [index for index in range(first, len(lines)) if without_furniture(lines[index]).strip()]
    if not free:
        return Title(gap, "", "")
    titles = [index for index in free if _is_title(lines[index])]
    if not titles:
        start = _last_paragraph(lines, free)
        return Title("\n".join(lines[:start]), *_leading_name(lines[start:]))
    start = end = titles[-1]
    # With no empty line between, the lines above may belong to the list.
    is_set_apart = not continues or not lines[first - 1].strip()
    while is_set_apart and start - 1 in titles:
        start -= 1
    if any(" " in line.strip() for line in lines[start : end + 1]):
        end = start  # A subtitle, and not one name over several lines.
    name = one_line(" ".join(lines[start : end + 1])).rstrip(_LEADS_ON)
    return Title("\n".join(lines[:start]), name, "\n".join(lines[end + 1 :]))


def ends_in_a_name(gap: str) -> bool:
    """A title after an empty line, with nothing under it but numbers of unknown labels."""
    _, parted, paragraph = gap.rstrip().rpartition("\n\n")
    line, *rest = paragraph.split("\n")
    is_alone = bool(parted) and all(map(ODD_NUMBERS.fullmatch, rest))
    return is_alone and _is_title(line) and key_of(line) not in _SUBHEADINGS


def attack_title(gap: str, *, continues: bool) -> AttackTitle:
    """Such as "Bite (2 AP) Natural Medium Weapon". Without a cost or a kind, only a name."""
    gap = gap.rstrip()
    start = max(len(gap) - _TAIL, 0)
    if costs := list(_COST.finditer(gap, start)):
        head, ap, kind = gap[: costs[-1].start()], int(costs[-1][1]), gap[costs[-1].end() :]
    elif kinds := list(_KIND.finditer(gap, start)):
        head, ap, kind = gap[: kinds[-1].start()], None, gap[kinds[-1].start() :]
    else:
        head, ap, kind = gap, None, ""
    before, name = _last_phrase(head.rstrip(" \n,:-"), continues)
    return AttackTitle(before, name, ap, kind)


def guard_title(gap: str, *, continues: bool) -> tuple[str, str, str]:
    """What comes before the Guard heading, stray text after it, and the name of the armor."""
    if heading := _GUARD.search(gap):
        return gap[: heading.start()], *_last_phrase(gap[heading.end() :], False, 2 * LONGEST_NAME)
    before, armor = _last_phrase(gap, continues, 2 * LONGEST_NAME)
    return before, "", armor


def _last_phrase(text: str, continues: bool, longest: int = LONGEST_NAME) -> tuple[str, str]:
    text = text.rstrip()
    cuts = [stop.end() for stop in _SENTENCE_END.finditer(text, max(len(text) - _TAIL, 0))]
    is_whole = (
        not continues and len(text) <= longest and not re.search(r"[a-z]{4}[.!?]|^ ?\(", text)
    )
    cut = 0 if is_whole else max(cuts, default=0)
    if len(text) - cut > longest or (continues and not cut) or (not is_whole and ":" in text[cut:]):
        cut = text.rfind("\n") + 1 or len(text)
    phrase = one_line(text[cut:])
    return (text, "") if len(phrase) > longest else (text[:cut], phrase)


def _is_title(line: str) -> bool:
    words = without_furniture(line).split() if len(line) <= LONGEST_NAME else []
    if not words or words[0][0].islower() or line.endswith((".", ",", ";", " AP)")):
        return False
    return all(word in _SMALL_WORDS or not word[0].islower() for word in words)


def _end_of_entry(lines: list[str]) -> int:
    """After the first empty line, or else after the first line that does not end in a comma."""
    ends = [i for i, line in enumerate(lines, 1) if line.strip() and not line.endswith((",", ";"))]
    breaks = (end + 1 for end in ends if end < len(lines) and not lines[end].strip())
    return next(breaks, ends[0] if ends else len(lines))


def _last_paragraph(lines: list[str], free: list[int]) -> int:
    starts = [index for index in free[1:] if not lines[index - 1].strip()]
    return starts[-1] if starts else free[0]


def _leading_name(lines: list[str]) -> tuple[str, str]:
    """Parts a name from a sentence that begins on the same line, if one does."""
    line, rest = one_line(lines[0]), "\n".join(lines[1:])
    runs_on = rest[:1].islower() or (line.endswith((".", ",")) and line.count(" ") > 2)
    if runs_on or len(line) > LONGEST_NAME:
        words = one_line(f"{line} {rest}").split(" ", LONGEST_NAME)
        plain = (i for i, w in enumerate(words) if w[:1].islower() and w not in _SMALL_WORDS)
        capitals = [i for i in range(1, next(plain, 0)) if not words[i][0].islower()]
        if capitals:
            return " ".join(words[: capitals[-1]]), " ".join(words[capitals[-1] :])
    return (line.rstrip(_LEADS_ON), rest) if len(line) <= LONGEST_NAME else ("", "")
