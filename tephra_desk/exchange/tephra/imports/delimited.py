"""Rows from CSV, from TSV, or from cells copied out of a spreadsheet."""

import csv
import io
from collections.abc import Iterator
from itertools import islice

from tephra_desk.core.errors import BadInputError
from tephra_desk.exchange.tephra.imports.limits import (
    LARGEST_FILE,
    MEGABYTE,
    MOST_COLUMNS,
    MOST_LINES,
    check_count,
)
from tephra_desk.exchange.tephra.imports.roster import HEADER_WITHIN, find_header
from tephra_desk.exchange.tephra.imports.roster_rows import Row

# A lone column has no separator; the tab comes first so that its commas stay in the names.
_SEPARATORS = "\t,;|"
_SAMPLE = 100_000  # Characters in which to look for the header.
_MOST_FAULTS = 20
_STRAY_QUOTE = "a quotation mark is out of place or never closed"


def best_separator(text: str) -> tuple[str, int]:
    """The separator that reveals the most known columns, and how many."""

    def known_columns(separator: str) -> int:
        header = find_header(first_rows(text, separator))
        return header.known if header else 0

    return max(((each, known_columns(each)) for each in _SEPARATORS), key=lambda pair: pair[1])


def first_rows(text: str, separator: str) -> list[Row]:
    return list(islice(_rows(text[:_SAMPLE], separator), HEADER_WITHIN))


def read_rows(text: str, separator: str) -> list[Row]:
    rows: list[Row] = []
    faults = []
    for row in _rows(text, separator):
        rows.append(row)
        check_count(len(rows), "rows", MOST_LINES)
        if len(row.cells) > MOST_COLUMNS and any(row.cells[MOST_COLUMNS:]):
            raise BadInputError(f"{row.where} has more than the limit of {MOST_COLUMNS} columns")
        rows[-1] = row._replace(cells=row.cells[:MOST_COLUMNS])
        faults += [row.where] if row.fault else []
        if len(faults) > _MOST_FAULTS:
            raise BadInputError(f"{_STRAY_QUOTE} in {faults[0]} and many lines after it")
    return rows


def _rows(text: str, separator: str) -> Iterator[Row]:
    csv.field_size_limit(LARGEST_FILE * MEGABYTE)
    stream = io.StringIO(text, newline=None)
    number, start = 1, 0
    while start < len(text):
        reader = csv.reader(stream, delimiter=separator, skipinitialspace=True, strict=True)
        first, is_set_apart = number, False
        try:
            for cells in reader:
                if is_filled := bool("".join(cells).strip()):
                    yield Row(f"line {number}", cells, is_set_apart=is_set_apart)
                is_set_apart = not is_filled
                number, start = first + reader.line_num, stream.tell()
            return
        except csv.Error:
            # An open quotation mark swallows the lines after it, so start again at the next.
            stream.seek(start)
            cells = stream.readline().split(separator)
            yield Row(f"line {number}", _before_the_stray_quote(cells), _STRAY_QUOTE)
            number, start = number + 1, stream.tell()


def _before_the_stray_quote(cells: list[str]) -> list[str]:
    for index, cell in enumerate(cells):
        if cell.lstrip().startswith('"') and not cell[1:].endswith('"'):
            return cells[:index]
    return cells[:-1]
