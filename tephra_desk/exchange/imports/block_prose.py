"""The words between a stat block's labels, which often end in the title of what comes next."""

import re
from typing import NamedTuple

from tephra_desk.exchange.imports.gear_words import SIZE
from tephra_desk.exchange.imports.typed import one_line
from tephra_desk.rulesets.tephra.terms import LONGEST_NAME

_SMALL_WORDS = {"a", "an", "and", "of", "the", "in", "on", "to", "from", "with", "de", "van", "von"}
_FURNITURE = re.compile(r"^(?:Gear|Chapter \d+|\d{1,3}|\[\[page \d+\]\]|[-=_]{3,})$", re.MULTILINE)
_TAIL = 400  # Characters in which to look for a title.
_COST = re.compile(r"\(\s?(\d{1,3})\s?AP\s?\)", re.IGNORECASE)
_KIND = re.compile(rf"\(?\b(?:natural\s)?(?:{SIZE}|unarmed)\b", re.IGNORECASE)
_SENTENCE_END = re.compile(r"[.!?)]\s")
_GUARD = re.compile(
    r"(?:^|(?<=[.!?)] ))(?:Guard|GUARD|^guard$)\b:?(?!,|\s[a-z]+ [a-z]+ )", re.MULTILINE
)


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
    """The name in the words before a block. If it `continues` a list, its first line is no name."""
    lines = gap.rstrip().split("\n")
    first = 0
    while continues and first < len(lines) and (not first or lines[first - 1].endswith((",", ";"))):
        first += 1
    free = [index for index in range(first, len(lines)) if without_furniture(lines[index]).strip()]
    if not free:
        return Title(gap, "", "")
    titles = [index for index in free if _is_title(lines[index])]
    start = end = titles[-1] if titles else _last_paragraph(lines, free)
    while start > first and _is_title(lines[start - 1]):
        start -= 1
    if continues and start == first and lines[start - 1].strip():
        start = end  # With no empty line between, the lines above may be the list's.
    if not all(" " not in line for line in lines[start : end + 1]):
        end = start
    name, rest = _leading_name(one_line(" ".join(lines[start : end + 1])))
    return Title("\n".join(lines[:start]), name, "\n".join([rest, *lines[end + 1 :]]))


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


def _last_paragraph(lines: list[str], free: list[int]) -> int:
    """Its first line. A paragraph after a sentence's end counts, as when each block is one line."""
    starts = [index for index in free[1:] if not lines[index - 1].strip()]
    return starts[-1] if starts else free[0]


def _leading_name(line: str) -> tuple[str, str]:
    """Parts a name from the sentence that follows it on the same line."""
    if len(line) <= LONGEST_NAME and not (line.endswith(".") and line.count(" ") > 2):
        return line.rstrip(" :,-"), ""
    words = line.split(" ", LONGEST_NAME)
    plain = (i for i, word in enumerate(words) if word[0].islower() and word not in _SMALL_WORDS)
    capitals = [i for i in range(next(plain, 0)) if not words[i][0].islower()]
    opener = capitals[-1] if capitals else 0
    return " ".join(words[:opener]), " ".join(words[opener:])
