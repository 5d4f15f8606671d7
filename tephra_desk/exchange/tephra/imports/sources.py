"""The way in: a file or a pasted text, told apart by what it holds and not by its name."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from tephra_desk.core.errors import BadInputError
from tephra_desk.exchange.tephra.imports.block_labels import count_blocks, looks_like_stat_block
from tephra_desk.exchange.tephra.imports.delimited import best_separator, first_rows, read_rows
from tephra_desk.exchange.tephra.imports.json_formats import looks_like_json, read_json
from tephra_desk.exchange.tephra.imports.limits import LARGEST_FILE, check_pasted, check_size
from tephra_desk.exchange.tephra.imports.pack import PACK_SUFFIX
from tephra_desk.exchange.tephra.imports.reading import Reading
from tephra_desk.exchange.tephra.imports.roster import NO_HEADER, characters_in_columns, read_roster
from tephra_desk.exchange.tephra.imports.stat_block import read_stat_blocks
from tephra_desk.exchange.tephra.imports.unknown_names import unknown_names
from tephra_desk.exchange.tephra.imports.workbook import read_workbook
from tephra_desk.exchange.tephra.imports.workbook_size import OLD_EXCEL, ZIP
from tephra_desk.exchange.text import read_bytes, read_text
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.terms import ATTRIBUTES, COMBAT_STATS

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods", ".json", PACK_SUFFIX)

_ALWAYS_SPELLED_OUT = ("name", "role", "hp", "wounds", "ap", "speed", *COMBAT_STATS, *ATTRIBUTES)
_OPENING_FENCE = re.compile(r"\s*+```\w*+")
_RICH_TEXT = "it is rich text; save it as plain text, or copy the text and paste that"
_MARKUP = re.compile(r"\s*+<(?:!doctype|html|table|meta|\?xml)", re.IGNORECASE)
_WEB_PAGE = "it is a web page or XML; open it in a spreadsheet program, and save it as xlsx or CSV"
_NOT_FOR_IMPORT = {
    b"%PDF": "it is a PDF; copy the stat block's text from it and paste that",
    b"SQLite format": "it is a saga or another database; export its library as a pack",
}


def read_file(path: Path) -> Reading:
    data = read_bytes(path, LARGEST_FILE)
    for signature, advice in _NOT_FOR_IMPORT.items():
        if data.startswith(signature):
            raise BadInputError(advice)
    if data.startswith((ZIP, OLD_EXCEL)):
        return _finished(read_workbook(data))
    return _finished(_read(read_text(path, LARGEST_FILE)))


def read_pasted(text: str) -> Reading:
    check_size(len(text))
    # A clipboard can hold half of a character, which no file could store.
    return _finished(_read(re.sub("[\ud800-\udfff]", "\ufffd", text), is_pasted=True))


def as_script_table(sheet: Sheet) -> dict[str, Any]:
    """The stat block as one of a fight script's `combatants`."""
    table = {key: getattr(sheet, key) for key in _ALWAYS_SPELLED_OUT}
    table |= msgspec.json.decode(msgspec.json.encode(sheet))
    table.pop("portrait", None)
    if sheet.weapons:
        table["weapons"] = [each if len(each) > 1 else each["kind"] for each in table["weapons"]]
    return table


def _read(text: str, *, is_pasted: bool = False) -> Reading:
    text = text.removeprefix("\ufeff")
    if fence := _OPENING_FENCE.match(text):
        text = "\n" * fence[0].count("\n") + text[fence.end() :].rstrip().removesuffix("```")
    if not text.strip():
        raise BadInputError("it is empty")
    if text.lstrip().startswith("{\\rtf"):
        raise BadInputError(_RICH_TEXT)
    if _MARKUP.match(text):
        raise BadInputError(_WEB_PAGE)
    if looks_like_json(text):
        return read_json(text)
    separator, known_columns = best_separator(text)
    # One character in a column reads well enough as a stat block.
    is_table = known_columns > 1 or characters_in_columns(first_rows(text, separator)) > 1
    if not is_table and looks_like_stat_block(text):
        if is_pasted:
            check_pasted(count_blocks(text))
        return read_stat_blocks(text)
    if not known_columns:
        raise BadInputError(f"{NO_HEADER}, and there is no stat block with “HP:” in it")
    return read_roster(read_rows(text, separator))


def _finished(reading: Reading) -> Reading:
    if not (reading.found or reading.problems):
        raise BadInputError("it has no rows or entries to read")
    found = (replace(f, unread=(*f.unread, *unknown_names(f))) for f in reading.found)
    return replace(reading, found=tuple(found))
