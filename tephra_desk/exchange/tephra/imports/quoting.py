"""Any text in a cell, safely and exactly.

Text that a spreadsheet would run or alter, or that reading would tidy, is written as a JSON
string, quotation marks and all. Everything else is written as it is.
"""

import json
import re
from collections.abc import Iterable

import msgspec

from tephra_desk.exchange.tephra.imports.limits import check_count
from tephra_desk.exchange.tephra.imports.typed import folded, is_blank, one_line, tidy

QUOTED = r'"(?:[^"\\\n]|\\.)*+"'
# A formula, or what a spreadsheet takes for a number, a date or a truth value.
_UNSAFE = re.compile(r"[=+@#'-]|[($]?\.?\d[\d .,:/%e)+-]*$|(?:true|false)$")
# Where Excel expects semicolons, it starts a cell at each one.
_FORMULA_WITHIN = re.compile(r"(?<=;)[=+@-]")
_ITEM = re.compile(rf"\s*+((?:{QUOTED})?(?:[^,;\n(]|\([^()]*+\)|\()*+)[,;\n]?")
_PLAIN_ITEM = re.compile(r'(?:[^,;"()]|\([^"()]*+\))++')
_DITTO = re.compile(
    r"""["'“”„\u2018\u2019\u2032〃^↑]{1,3}|-+ ?["“”„] ?-+"""
    r"|(?:ditto|same|(?:same as|as|see) above)\.?"
)


def is_ditto(cell: str) -> bool:
    return bool(_DITTO.fullmatch(folded(cell)))


def write_text(text: str, *, lines: bool = False) -> str:
    return _quoted(text) if _needs_quoting(text, lines) else text


def read_text_cell(cell: str, *, lines: bool = False) -> str:
    cell = tidy(cell).strip() if lines else one_line(cell)
    inner = _unquoted(cell)
    # A narrator's own quotation marks stay.
    is_ours = inner is not None and cell == _quoted(inner) and _needs_quoting(inner, lines)
    return inner if inner is not None and is_ours else cell


def write_item(text: str, *, force: bool = False) -> str:
    plain = _PLAIN_ITEM.fullmatch(text) and not is_blank(text)
    return text if plain and not force and not _needs_quoting(text, False) else _quoted(text)


def read_item(item: str) -> str:
    inner = _unquoted(item)
    return one_line(item) if inner is None else inner


def join_items(items: Iterable[str]) -> str:
    return "; ".join(items)


def split_items(cell: str) -> list[str]:
    """At commas, semicolons and line ends, except within brackets or quotation marks."""
    check_count(sum(map(cell.count, ",;\n")), "entries in one list")
    return [item.strip() for item in _ITEM.findall(tidy(cell)) if item and not is_blank(item)]


def _needs_quoting(text: str, lines: bool) -> bool:
    if _UNSAFE.match(folded(text)) or _FORMULA_WITHIN.search(text) or is_ditto(text):
        return True
    return read_text_cell(text, lines=lines) != text


def _quoted(text: str) -> str:
    readable = json.dumps(text, ensure_ascii=False).replace("  ", " \\u0020")
    if one_line(readable) != readable:
        readable = json.dumps(text).replace("  ", " \\u0020")
    return _FORMULA_WITHIN.sub(lambda sign: f"\\u{ord(sign[0]):04x}", readable)


def _unquoted(text: str) -> str | None:
    try:
        return msgspec.json.decode(text, type=str) if text.startswith('"') else None
    except msgspec.DecodeError:
        return None
