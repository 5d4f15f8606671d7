"""Finding a stat block's labels, such as `HP: 18`, wherever its lines happen to break."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple
from unicodedata import normalize

from tephra_desk.exchange.tephra.imports.limits import MOST_ROWS, check_count
from tephra_desk.exchange.tephra.imports.skills import SKILLS
from tephra_desk.exchange.tephra.imports.typed import FOOT_MARKS, LEFT_OF, key_of, tidy
from tephra_desk.rulesets.tephra.terms import ATTRIBUTES, COMBAT_STATS
from tephra_desk.table.terms import ROLES

_NUMBERS = {
    "ap": "AP|Action Points",
    "hp": "HP|Hit Points",
    "wounds": "Wounds|Wnd",
    "level": "Level",
    "priority": "Priority|Pri|Initiative",
    "speed": "Speed|Spd",
    "cost": "Cost",
    "evade": "Evade|Evasion|Eva",
    "defense": "Defense|Defence|Def",
    "soak": "Soak Class|Soak",
    "accuracy": "Accuracy|Acc",
    "strike": "Strike|Stk",
    "damage": "Damage Class|Damage|Dmg",
    **{name: name for name in (*ATTRIBUTES, *SKILLS)},
    "sciences": "Sciences|Science",
}
_TEXTS = {
    "name": "Name",
    "role": "Role",
    "race": "Race",
    "armor": "Armor|Armour",
    "arms": "Weapons|Weapon",
    "note": "Notes|Note",
    "tactics": "Tactics",
    "specialties": "Specialties|Specialty",
    "stories": "Stories",
    "traits": "Traits",
    "gear": "Gear",
    "tags": "Tags",
}
_HEADINGS = ("Attacks", "Skills", "Attributes", "Special Actions", "Stances", "Reference")
HEADINGS = tuple(map(key_of, _HEADINGS))
TEXTS = tuple(_TEXTS)
_FIELDS = {
    key_of(word): field for field, words in (_NUMBERS | _TEXTS).items() for word in words.split("|")
}


def _any_of(*words: str) -> str:
    return "|".join(words).replace(" ", r"\s").replace("-", r"[-\s]?")


_LABEL = re.compile(
    rf"\b(?:(?P<number>{_any_of(*_NUMBERS.values())})\b(?P<colon>\s?[:=])?"
    rf"|(?P<text>{_any_of(*_TEXTS.values())})\s?:"
    rf"|(?P<heading>{_any_of(*_HEADINGS)})\b:?)",
    re.IGNORECASE | re.ASCII,
)
_NUMBER = r"(?:[+-]\s?)?\d{1,9}(?![\d]|[.,d]\d)"
_FLYING = r"(?:flight|flying|fly)\b"
_FEET = rf"\d{{1,9}}(?!\d|[.,]\d)(?:\s?(?:feet\b|ft\b\.?|[{FOOT_MARKS}]))?"
_FLIGHT = rf"(?:{_FLYING}:?\s?{_FEET}|{_FEET}\s?\(?{_FLYING}(?!:?\s?\d)\)?)"
_PACE = rf"(?:{_FLIGHT}|{_FEET})"
_TIERS = rf"{_NUMBER}(?:\s?[|/]\s?{_NUMBER}){{0,3}}"
_LOOSE_TIERS = r"\d{1,3}(?:(?: ?[,;Il-] ?| )\d{1,3}){3}(?!\d)"  # A scan reads a bar as I or l.
_POOL = rf"(?:{LEFT_OF}|[1-9]\d{{0,2}},\d{{3}})(?!\d|[.,d]\d)|{_NUMBER}"
_VALUES = {
    field: re.compile(rf"\s*+({pattern})", re.IGNORECASE)
    for field, pattern in {
        **dict.fromkeys(_NUMBERS, _NUMBER),
        **dict.fromkeys(("hp", "wounds"), _POOL),
        **dict.fromkeys(("soak", "damage"), rf"{_LOOSE_TIERS}|{_TIERS}"),
        "speed": rf"{_PACE}(?:[,;]?\s?{_FLIGHT})?",
        "cost": r"\d[\d,]{0,12}\s(?:duke|prince|king)s?",
    }.items()
}
_HIT_POINTS = re.compile(r"\b(?:HP|Hit\sPoints)\s?(:)?\s{0,3}\d", re.IGNORECASE)
_OPENER = re.compile(r"\b(?:AP|HP|Hit\sPoints)\s{0,3}[:=]", re.IGNORECASE)
_BETWEEN = re.compile(r" ?[,;|]? ?")  # Two labels on one line.
_MID_SENTENCE = re.compile(r" (?:with|has|of|at|to|below|under|when) $")
# A number in a sentence, such as "gains Stk: +4", is not the character's own.
_IN_A_SENTENCE = dict.fromkeys(("note", "tactics"), re.compile(r" [a-z]+ $")) | dict.fromkeys(
    ("specialactions", "stances"), re.compile(r" (?:(?:gain|get|give|grant)s?|has|and|to) $")
)
_ANY_NUMBER = rf"(?:{_any_of(*_NUMBERS.values())})"
# Hit points with no colon, among nothing but other numbers from the start of a line.
_BARE_OPENING = re.compile(
    rf"(?<![^\n])(?:{_ANY_NUMBER} {_NUMBER}[,;| ]{{0,3}}\s){{0,4}}(?:HP|Hit Points) \d{{1,9}}"
    r"(?:/\d{1,9})?"
    rf"(?=[,;|. ]{{0,3}}(?:\n|{_ANY_NUMBER}:? {_NUMBER}))",
    re.IGNORECASE,
)
_NUMBER_FIRST = rf"([+-]?\d{{1,9}}) ({_ANY_NUMBER})\b"
_NUMBERS_FIRST = re.compile(rf"{_NUMBER_FIRST}(?:[,;]? {_NUMBER_FIRST})+", re.IGNORECASE)
_AWAITS_A_NUMBER = re.compile(rf"\b{_ANY_NUMBER} ?[:=]?$", re.IGNORECASE)
_PRINTED = str.maketrans(
    {
        code: normalize("NFKC", chr(code))
        for code in (*range(0xFB00, 0xFB07), *range(0xFF01, 0xFF5F))
    }
    | dict.fromkeys(map(ord, "\u2010\u2011\u2012–−"), "-")
    | {ord("│"): "|", ord("\t"): " ", ord("*"): ""}
)
_TIMES = re.compile(r"(?<=\d)\*(?=\d)")  # Other stars are dropped, which would make 3*10 into 310.
_STAR_BULLET = re.compile(r"^[ \t]*+\* ", re.MULTILINE)
# A dash before a number is its sign, and a number before other words may end a sentence.
_BULLET = re.compile(r"[-+—] (?=[^\W\d])|[•·▪◦●‣\uf0b7] ?|\d{1,2}[.)] (?=[^(]{1,80}\(\d+ ?AP\))")
_LIST_HEADING = re.compile(r"(?:Specialties|Stories|Traits|Gear|Tags) ?:", re.IGNORECASE)
_RANK = re.compile(
    rf"Level (?P<level>\d{{1,2}}),? (?:(?P<race>\w+(?: \w+)?) )?(?P<role>{'|'.join(ROLES)})",
    re.IGNORECASE,
)
_MOST_LABELS = 50 * MOST_ROWS
_MOST_LINES = 50 * MOST_ROWS


class Label(NamedTuple):
    field: str
    value: str | None  # None for a number that is missing or unreadable.
    start: int
    end: int


def looks_like_stat_block(text: str) -> bool:
    text = text.translate(_PRINTED)
    return bool(_OPENER.search(text) or _HIT_POINTS.search(text))


def count_blocks(text: str) -> int:
    """Roughly, without reading them."""
    return len(_HIT_POINTS.findall(text.translate(_PRINTED)))


def _without_bullets(lines: list[str]) -> Iterator[str]:
    """Under a heading such as "Gear:", commas part the items instead."""
    in_list = False
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        if bullet := _BULLET.match(line):
            goes_on = in_list and _BULLET.match(following) and not line.endswith((",", ";"))
            yield line[bullet.end() :] + ("," if goes_on else "")
        else:
            in_list = bool(_LIST_HEADING.fullmatch(line)) if line else in_list
            yield line


def _labels_first(above: str, line: str) -> str:
    """Read as it stands, "4 AP +2 Acc" would give each label the next one's number."""
    if not _NUMBERS_FIRST.fullmatch(line) or _AWAITS_A_NUMBER.search(above):
        return line
    return re.sub(_NUMBER_FIRST, r"\2 \1", line, flags=re.IGNORECASE)


class Page:
    """The text with printing undone: no ligatures, and no words split over two lines."""

    def __init__(self, text: str) -> None:
        text = _STAR_BULLET.sub("- ", _TIMES.sub("x", tidy(text))).translate(_PRINTED)
        colons = _HIT_POINTS.findall(text)
        check_count(len(colons), "stat blocks")
        check_count(text.count("\n"), "stat blocks", _MOST_LINES)
        self._has_colons = any(colons) or not colons
        lines = [" ".join(line.split()).lstrip("#> ") for line in text.split("\n")]
        lines = list(_without_bullets(lines))
        lines = list(accumulate(lines, _labels_first, initial=""))[1:]
        pieces, self._line_starts = [], [0]
        self.ranks: dict[int, re.Match[str]] = {}  # Such as "Level 4 Villain", by where each stood.
        for above, line, following in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
            if above and (rank := _RANK.fullmatch(line)):  # With nothing above, it is a name.
                self.ranks[self._line_starts[-1]] = rank
                pieces.append("")
            elif line[-2:-1].isalpha() and line.endswith("-") and following[:1].isalpha():
                pieces.append(line[:-1] if following[0].islower() else line)
            else:
                pieces.append(line + "\n")
            self._line_starts.append(self._line_starts[-1] + len(pieces[-1]))
        self.text = "".join(pieces)

    def line(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def place(self, offset: int) -> str:
        line = self.line(offset)
        return f"line {line}, column {offset - self._line_starts[line - 1] + 1}"

    def labels(self) -> Iterator[Label]:
        last, needs_colons = Label("name", "", 0, 0), self._has_colons
        for count, match in enumerate(_LABEL.finditer(self.text)):
            check_count(count, "stat blocks", _MOST_LABELS)
            if _OPENER.match(self.text, match.start()):  # Each block has its own manner.
                needs_colons = self._has_colons
            elif needs_colons and _BARE_OPENING.match(self.text, match.start()):
                needs_colons = False
            if match.start() >= last.end and (label := self._label(match, last, needs_colons)):
                yield (last := label)

    def _label(self, match: re.Match[str], last: Label, needs_colons: bool) -> Label | None:
        start, end = match.span()
        if match["text"]:
            field, in_a_line = (
                _FIELDS[key_of(match["text"])],
                self.text[start - 1 : start] not in "\n",
            )
            is_prose = match["text"].islower() and in_a_line
            if field == "arms":  # Not "Natural Weapons:", nor a heading over printed attacks.
                is_next = last.field not in TEXTS and _BETWEEN.fullmatch(self.text, last.end, start)
                is_prose = (in_a_line and not is_next) or self.text[end] == "\n"
            return None if is_prose else Label(field, "", start, end)
        follows = last.field not in TEXTS and start - last.end < 5
        follows = follows and not self.text[last.end : start].strip(" \n,;")
        if match["heading"]:
            is_heading = self._is_heading(match, follows)
            return Label(key_of(match["heading"]), "", start, end) if is_heading else None
        field = _FIELDS[key_of(match["number"])]
        if field in ("hp", "ap") and _MID_SENTENCE.search(self.text, max(start - 8, 0), start):
            return None
        before = self.text[max(start - 20, 0) : start]
        sentence = _IN_A_SENTENCE.get(last.field)
        if sentence and field in (*COMBAT_STATS, "speed") and sentence.search(before):
            return None
        if value := _VALUES[field].match(self.text, end):
            is_label = match["colon"] or follows or not needs_colons
            is_loose = field in ("soak", "damage") and re.fullmatch(_LOOSE_TIERS, value[1])
            written = re.sub(r"\D+", " | ", value[1]) if is_loose else value[1]
            return Label(field, written, start, value.end()) if is_label else None
        is_prose = not match["colon"] or match["number"].islower() or field == "cost"
        return None if is_prose else Label(field, None, start, end)

    def _is_heading(self, match: re.Match[str], follows: bool) -> bool:
        before = self.text[max(match.start() - 2, 0) : match.start()]
        after = self.text[match.end() : match.end() + 2]
        if before[-1:] in "\n" and after.startswith("\n"):
            return not before.startswith(",")
        begins = follows or before[-1:] in "\n" or before[0] in ".)!"
        return begins and match[0][0].isupper() and not after[1:].islower() and after[0] != ","
