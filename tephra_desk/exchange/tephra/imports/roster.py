"""A table of stat blocks, one a row, wherever its cells came from."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tephra_desk.core.errors import BadInputError
from tephra_desk.exchange.tephra.imports.checking import FieldError, Fields, checked
from tephra_desk.exchange.tephra.imports.columns import Column, column_for
from tephra_desk.exchange.tephra.imports.further import FURTHER, with_further
from tephra_desk.exchange.tephra.imports.limits import MOST_COLUMNS, check_count
from tephra_desk.exchange.tephra.imports.reading import Found, Reading
from tephra_desk.exchange.tephra.imports.typed import excerpt, folded, is_blank, key_of, one_line
from tephra_desk.exchange.tephra.imports.weapon_cell import GUESS

HEADER_WITHIN = 50  # Rows that hold something.
NO_HEADER = "no header row has a column called “name”"
_TOTALS = ("total", "totals", "sum", "grandtotal", "average")
_NOT_GIVEN = ("n/a", "na", "n.a.")
_POOLS = ("hp", "wounds")
_LEFT_OF = re.compile(r"(\d{1,9}) ?(?:/|of) ?(\d{1,9})")
_ANY_LIST_HAS = ("name", "description", "notes", "tags", "money", "gear")


class Row(NamedTuple):
    where: str
    cells: Sequence[str]
    fault: str = ""  # Why the line could not be cut into cells.


class Header(NamedTuple):
    known: int  # How many columns it names.
    place: int


def find_header(rows: Sequence[Row]) -> Header | None:
    """The row that names the most columns, the name among them."""
    headers = []
    for place, row in enumerate(rows[:HEADER_WITHIN]):
        fields = {c.field for cell in row.cells[:MOST_COLUMNS] if (c := column_for(cell))}
        if "name" in fields:
            headers.append(Header(len(fields), place))
    return max(headers, key=lambda header: header.known, default=None)


def may_be_another_list(rows: Sequence[Row]) -> bool:
    """Such as loot: it has columns of its own, and none that only a stat block has."""
    header = find_header(rows)
    cells = rows[header.place].cells if header else ()
    columns = [column_for(cell) for cell in cells if cell.strip()]
    return None in columns and all(each.field in _ANY_LIST_HAS for each in columns if each)


def read_roster(rows: Sequence[Row]) -> Reading:
    """`rows` leaves out the empty ones."""
    header = find_header(rows)
    if header is None:
        raise BadInputError(NO_HEADER)
    titles, (heading_row, *body) = rows[: header.place], rows[header.place :]
    check_count(len(body), "rows")
    table = _Table(heading_row.cells)
    unread = [f"{_quote(row)} above the header, in {row.where}" for row in titles] + table.unread
    if body and table.is_total(body[-1]):
        unread.append(f"The totals in {body.pop().where}")
    found, problems = [], []
    for row in body:
        try:
            if row.cells != heading_row.cells:
                found.append(table.read(row))
        except BadInputError as error:
            problems.append(f"{row.where}, {error}")
    return Reading(tuple(found), tuple(problems), tuple(unread))


def _letters(index: int) -> str:
    """A column's name in a spreadsheet: A to Z, then AA."""
    rest, last = divmod(index, 26)
    return (_letters(rest - 1) if rest else "") + chr(ord("A") + last)


def _is_not_given(column: Column, cell: str) -> bool:
    """In a list of names, it might be one."""
    return folded(cell) in _NOT_GIVEN and (
        not column.gathers or column.field in ("weapons", "skills")
    )


def _quote(row: Row) -> str:
    return excerpt(" ".join(row.cells))


class _Table:
    def __init__(self, headings: Iterable[str]) -> None:
        self.headings = [one_line(heading) for heading in headings]
        self.columns: dict[int, Column] = {}
        self.unread: list[str] = []
        self.values: dict[tuple[int, str], object] = {}  # A column repeats itself a great deal.
        for index, heading in enumerate(self.headings):
            column = column_for(heading)
            repeated = column in self.columns.values()
            if column and (column.gathers or not repeated):
                self.columns[index] = column
            elif heading:
                why = ", which repeats an earlier one" if repeated else ""
                self.unread.append(f"Column {_letters(index)}, {excerpt(heading)}{why}")

    def is_total(self, row: Row) -> bool:
        words = [cell for cell in row.cells if any(map(str.isalpha, cell))]
        return len(words) == 1 and key_of(words[0]) in _TOTALS and len(self.columns) > 1

    def read(self, row: Row) -> Found:
        if row.fault:
            raise BadInputError(f"{self._place(len(row.cells))}: {row.fault}")
        fields: Fields = {"name": "", "role": "adversary"}
        unread, left = [], dict[str, int]()
        for index, cell in enumerate(row.cells):
            if not cell.strip():
                continue
            if index >= len(self.headings):
                problem = "is beyond the last heading; is a separator out of place?"
                raise BadInputError(f"{self._place(index)}: {excerpt(cell)} {problem}")
            if index in self.columns:
                field = self.columns[index].field
                pool = _LEFT_OF.fullmatch(folded(cell)) if field in _POOLS else None
                if pool and int(pool[1]) <= int(pool[2]):
                    left[field], fields[field] = int(pool[1]), int(pool[2])
                else:
                    self._read_cell(index, cell, fields)
            elif not self.headings[index]:
                unread.append(f"{excerpt(cell)} in {self._place(index)}, which has no heading")
        if weapons := fields.get("weapons"):
            unread += [each[GUESS] for each in weapons if GUESS in each]
            fields["weapons"] = [{k: v for k, v in each.items() if k != GUESS} for each in weapons]
        if race := fields.pop("race", ""):
            fields["description"] = " · ".join(filter(None, [race, fields.get("description")]))
        fields["skills"] = dict(fields.get("skills", ()))
        try:
            sheet = checked(with_further(fields))
            return Found(sheet, row.where, tuple(unread), left.get("hp"), left.get("wounds"))
        except FieldError as error:
            raise BadInputError(f"{self._place_of(error.field)}: {error.problem}") from error
        except BadInputError as error:
            raise BadInputError(f"{self._place_of('weapons')}: {error}") from error

    def _read_cell(self, index: int, cell: str, fields: Fields) -> None:
        column = self.columns[index]
        if (index, cell) not in self.values:
            if not column.is_text and (is_blank(cell) or _is_not_given(column, cell)):
                return
            try:
                self.values[index, cell] = column.read(cell)
            except BadInputError as error:
                raise BadInputError(f"{self._place(index)}: {error}") from error
        value = self.values[index, cell]
        fields[column.field] = fields.get(column.field, []) + value if column.gathers else value

    def _place(self, index: int) -> str:
        named = f" ({self.headings[index]})" if index in self.columns else ""
        return f"column {_letters(index)}{named}"

    def _place_of(self, field: str) -> str:
        sources = (field, "race") if field == "description" else (field,)
        places = (self._place(i) for i, column in self.columns.items() if column.field in sources)
        return " or ".join(places) or (self._place_of(FURTHER) if field != FURTHER else "")
