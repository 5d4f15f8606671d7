"""Finding the tables of stat blocks among rows, wherever their cells came from."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, zip_longest
from typing import NamedTuple

from tephra_desk.core.errors import BadInputError
from tephra_desk.core.wording import counted
from tephra_desk.exchange.tephra.imports.columns import column_for
from tephra_desk.exchange.tephra.imports.limits import MOST_COLUMNS, check_count
from tephra_desk.exchange.tephra.imports.reading import Reading, combined
from tephra_desk.exchange.tephra.imports.roster_rows import NOT_GIVEN, Row, RowReader, is_one_cell
from tephra_desk.exchange.tephra.imports.typed import (
    POOLS,
    excerpt,
    folded,
    key_of,
)
from tephra_desk.rulesets.tephra.terms import ATTRIBUTES, COMBAT_STATS

HEADER_WITHIN = 50  # Rows that hold something.
NO_HEADER = "no header row has a column called “name”"
_TOTALS = ("total", "totals", "subtotal", "subtotals", "grandtotal", "sum", "average")
_ANY_LIST_HAS = ("name", "description", "notes", "tags", "money", "gear")
_NOBODYS_NAME = {*POOLS, "ap", "speed", *COMBAT_STATS}
_FIGURES = {*_NOBODYS_NAME, *ATTRIBUTES, "level"}
_SURELY_A_HEADER = {"name", "role", *_FIGURES}
_NAMELESS = "these headings have no column called “name”"
_SIDE_BY_SIDE = "two tables stand side by side; put one under the other"
_TWO_ROWS = "the headings take two rows; put them on one, with a pool in one cell, as “14/20”"
_SIDEWAYS = "its characters stand in columns; put one character on each row, under the headings"


class Header(NamedTuple):
    known: int  # How many columns it names.
    place: int


def find_header(rows: Sequence[Row]) -> Header | None:
    """The row that names the most columns, the name among them."""
    headers = []
    for place, row in enumerate(rows[:HEADER_WITHIN]):
        if "name" in (fields := _fields(row)):
            headers.append(Header(len(fields), place))
    return max(headers, key=lambda header: header.known, default=None)


def may_be_another_list(rows: Sequence[Row]) -> bool:
    """Such as loot: it has columns of its own, and none that only a stat block has."""
    header = find_header(rows)
    cells = rows[header.place].cells if header else ()
    columns = [column_for(cell) for cell in cells if cell.strip()]
    return None in columns and all(each.field in _ANY_LIST_HAS for each in columns if each)


def characters_in_columns(rows: Sequence[Row]) -> int:
    """How many, if the headings run down from “name” and not across."""
    header = find_header(rows)
    if header is None:
        return 0
    top, *below = (row.cells[:MOST_COLUMNS] for row in rows[header.place :][:HEADER_WITHIN])
    edge = next(i for i, cell in enumerate(top) if (c := column_for(cell)) and c.field == "name")
    down = {
        column.field: cells[edge + 1 :]
        for cells in below
        if len(cells) > edge and (column := column_for(cells[edge]))
    }
    if len(down) < header.known:
        return 0
    figures = [sum(map(_is_figure, down[field])) for field in down.keys() & _NOBODYS_NAME]
    return min(max(figures, default=0), sum(bool(cell.strip()) for cell in top[edge + 1 :]))


def read_roster(rows: Sequence[Row]) -> Reading:
    """`rows` leaves out the empty ones."""
    header = find_header(rows)
    if header is None:
        raise BadInputError(NO_HEADER)
    if characters_in_columns(rows):
        raise BadInputError(_SIDEWAYS)
    # A narrower table may stand above the one that names the most columns.
    tops = (at for at in range(header.place) if len(_fields(rows[at]) & _SURELY_A_HEADER) > 1)
    top = next((at for at in tops if "name" in _fields(rows[at])), header.place)
    check_count(len(rows) - top - 1, "rows")
    tables = [_Table(rows[top], rows[:top])]
    for above, row in pairwise(rows[top:]):
        table = tables[-1]
        if not table.body and table.goes_on_in(row):
            table.subheadings = row
        elif table.is_header(row, above):
            has_title = table.body and len(table.columns) > 1 and is_one_cell(above)
            titles = [table.body.pop()] if has_title else []
            tables.append(_Table(table.header if table.repeats(row) else row, titles))
        elif table.body or "".join(row.cells).strip("-: "):  # Not a Markdown header's rule.
            table.body.append(row)
    others = [may_be_another_list([table.header]) for table in tables]
    reading = combined(
        [
            table.passed_over() if is_other and not all(others) else table.reading()
            for table, is_other in zip(tables, others, strict=True)
        ]
    )
    return replace(reading, unread=tuple(dict.fromkeys(reading.unread)))


def _fields(row: Row) -> set[str]:
    return {c.field for cell in row.cells[:MOST_COLUMNS] if (c := column_for(cell))}


def _is_figure(cell: str) -> bool:
    return cell.strip().lstrip("+-")[:1].isdigit()


def _quote(row: Row) -> str:
    return excerpt(" ".join(row.cells))


class _Table:
    def __init__(self, header: Row, titles: Sequence[Row]) -> None:
        self.header, self.titles = header, titles
        self.body: list[Row] = []
        self.subheadings: Row | None = None
        self.reader = RowReader(header)
        self.headings, self.columns = self.reader.headings, self.reader.columns

    def is_total(self, row: Row) -> bool:
        words = [cell for cell in row.cells if any(map(str.isalpha, cell))]
        return len(words) == 1 and key_of(words[0]) in _TOTALS and len(self.columns) > 1

    def goes_on_in(self, row: Row) -> bool:
        """A second row of headings, where neither row would do by itself."""
        if any(map(_is_figure, row.cells)) or may_be_another_list([self.header]):
            return False
        pools = {index for index, column in self.columns.items() if column.field in POOLS}
        splits_a_pool = any(
            index - 1 in pools and not heading and key_of(cell) in ("max", "maximum", "total")
            for index, (heading, cell) in enumerate(
                zip_longest(self.headings, row.cells, fillvalue="")
            )
        )
        return splits_a_pool or (bool(row.merged_up) and may_be_another_list([row]))

    def is_header(self, row: Row, above: Row) -> bool:
        """Of the next table, whose rows must not be read under this one's headings."""
        if row.fault:
            return False
        cells = [(c, row.cells[i]) for i, c in self.columns.items() if i < len(row.cells)]
        numbers = [cell.strip() for c, cell in cells if c.field in _FIGURES]
        words = {folded(cell) for cell in numbers if cell[:1].isalpha()}.difference(NOT_GIVEN)
        if any(c.field == "name" and column_for(cell) is c for c, cell in cells):
            return bool(words) or not any(map(_is_figure, numbers))  # Or someone called Name.
        if any(map(_is_figure, row.cells)):
            return False
        fields = _fields(row)
        if len(fields) > 1 and fields & {"name", *_NOBODYS_NAME}:
            return True
        # One word in place of a number is likelier a slip, unless the row opens something.
        opens = row.is_set_apart or (bool(self.body) and is_one_cell(above))
        return len(words) > 1 or any(opens or column_for(word) for word in words)

    def repeats(self, row: Row) -> bool:
        """The header again, where it may lack some cells or have a title in place of “name”."""
        others = (
            index
            for index, cell in enumerate(row.cells)
            if cell.strip()
            and (index >= len(self.headings) or folded(cell) != folded(self.headings[index]))
        )
        return all(i in self.columns and self.columns[i].field == "name" for i in others)

    def passed_over(self) -> Reading:
        what = f"{_quote(self.header)} in {self.header.where} and the rows under it"
        return Reading((), unread=(*self._titles(), f"{what}, with no column of a stat block"))

    def reading(self) -> Reading:
        found, problems, unread = [], [], self._titles()
        if why := self._fault():
            rest = f". Left out with it: {counted(len(self.body), 'row')}" * bool(self.body)
            top = self.subheadings or self.header
            problem = f"{top.where}, {_quote(top)}: {why}{rest}"
            return Reading((), (problem,), tuple(unread))
        unread += self.reader.unread
        for row in self.body:
            try:
                if self.is_total(row):
                    unread.append(f"The totals in {row.where}")
                else:
                    found.append(self.reader.read(row))
            except BadInputError as error:
                problems.append(f"{row.where}, {error}")
        return Reading(tuple(found), tuple(problems), tuple(unread))

    def _titles(self) -> list[str]:
        return [f"{_quote(row)} above the header, in {row.where}" for row in self.titles]

    def _fault(self) -> str:
        fields = [c.field if (c := column_for(each)) else "" for each in self.headings]
        if "name" not in fields:
            return _NAMELESS
        if self.subheadings and self.body:
            return _TWO_ROWS
        # A second table brings its own names, or its own hit points after an empty column.
        for field, parts in (("name", _FIGURES), ("hp", {""})):
            places = [index for index, each in enumerate(fields) if each == field] or [0]
            between = range(places[0], places[-1])
            if any((fields[i] or self.headings[i]) in parts for i in between):
                return _SIDE_BY_SIDE
        return _SIDEWAYS if characters_in_columns([self.header, *self.body]) else ""
