"""A roster's rows, each read as a stat block under its table's headings."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from tephra_desk.core.errors import BadInputError
from tephra_desk.exchange.tephra.imports.checking import FieldError, Fields, checked, fitting_notes
from tephra_desk.exchange.tephra.imports.columns import Column, column_for
from tephra_desk.exchange.tephra.imports.further import FURTHER, with_further
from tephra_desk.exchange.tephra.imports.loose_cells import Understood
from tephra_desk.exchange.tephra.imports.quoting import is_ditto
from tephra_desk.exchange.tephra.imports.reading import Found
from tephra_desk.exchange.tephra.imports.typed import (
    LEFT_OF,
    POOLS,
    excerpt,
    folded,
    is_blank,
    key_of,
    left_and_most,
    one_line,
)
from tephra_desk.exchange.tephra.imports.unknown_names import unknown_race
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.terms import ATTRIBUTES, COMBAT_STATS

NOT_GIVEN = ("n/a", "na", "n.a.")
_LEFT_OF = re.compile(rf"{LEFT_OF}(?: ?(?:hp|wounds))?")
# No usual value can stand in for these, so a row is bad if one of them cannot be read.
_VITAL = ("name", *POOLS, "ap", "speed", *COMBAT_STATS, *ATTRIBUTES, FURTHER)


class Row(NamedTuple):
    where: str
    cells: Sequence[str]
    fault: str = ""  # Why the line could not be cut into cells.
    is_set_apart: bool = False  # By an empty row above it.
    merged_up: Collection[int] = ()  # Columns whose cell is one with the cell above.
    merged_left: Collection[int] = ()


def is_one_cell(row: Row) -> bool:
    return sum(bool(cell.strip()) for cell in row.cells) == 1 and not row.fault


def _letters(index: int) -> str:
    """A column's name in a spreadsheet: A to Z, then AA."""
    rest, last = divmod(index, 26)
    return (_letters(rest - 1) if rest else "") + chr(ord("A") + last)


def _is_not_given(column: Column, cell: str) -> bool:
    """In a list of names, it might be one."""
    return folded(cell) in NOT_GIVEN and (
        not column.gathers or column.field in ("weapons", "skills")
    )


class _Entry:
    """A row on its way to being a stat block."""

    def __init__(self, row: Row) -> None:
        self.row = row
        self.fields: Fields = {}
        self.unread: list[str] = []
        self.kept: dict[int, str] = {}  # Cells that go into the notes, by column.

    def doubts(self) -> list[str]:
        doubts, name = unknown_race(self.fields.get("race", "")), self.fields.get("name", "")
        if is_ditto(name):
            doubts.append(f"{excerpt(name)} is taken as a name, and not as the one above")
        skills = self.fields.get("skills", ())
        last = dict(skills)
        return doubts + [
            f"{excerpt(skill)} is given twice, and is taken as {last[skill]:+}"
            for skill, points in skills
            if points != last[skill]
        ]

    def whole(self) -> Fields:
        fields = {"name": "", "role": "adversary"} | self.fields
        if race := fields.pop("race", ""):
            fields["description"] = " · ".join(filter(None, [race, fields.get("description")]))
        fields["notes"] = fitting_notes([fields.get("notes", ""), *self.kept.values()], self.unread)
        return with_further(fields | {"skills": dict(self.fields.get("skills", ()))})


class RowReader:
    def __init__(self, header: Row) -> None:
        self.headings = [one_line(heading) for heading in header.cells]
        self.columns: dict[int, Column] = {}
        self.unread: list[str] = []
        self.values: dict[tuple[int, str], Understood] = {}  # A column repeats itself a great deal.
        named = {index: column_for(heading) for index, heading in enumerate(self.headings)}
        maxima = {c for i, c in named.items() if c and "max" in key_of(self.headings[i])}
        for index, column in named.items():
            heading, why = self.headings[index], "" if column else ", which is no known heading"
            if column and not column.gathers:
                if column in maxima and "max" not in key_of(heading):
                    why = ", since another gives the maximum"
                elif column in self.columns.values():
                    why = ", which repeats an earlier one"
            if column and not why:
                self.columns[index] = column
            elif heading:
                self.unread.append(f"Column {_letters(index)}, {excerpt(heading)}{why}")

    def read(self, row: Row) -> Found:
        if row.fault:
            raise BadInputError(f"{self._place(len(row.cells))}: {row.fault}")
        entry, left = _Entry(row), dict[str, int]()
        self._check_merged(entry)
        for index, cell in enumerate(row.cells):
            if not cell.strip():
                continue
            if index >= len(self.headings):
                problem = "is beyond the last heading; is a separator out of place?"
                raise BadInputError(f"{self._place(index)}: {excerpt(cell)} {problem}")
            if index in self.columns:
                field = self.columns[index].field
                pool = _LEFT_OF.fullmatch(folded(cell)) if field in POOLS else None
                if is_ditto(cell) and field not in _VITAL:
                    why = f"{excerpt(cell)} is not taken as the cell above; type that out"
                    self._set_aside(index, why, entry)
                elif pool:
                    try:
                        left[field], entry.fields[field] = left_and_most(pool, cell)
                    except BadInputError as error:
                        raise BadInputError(f"{self._place(index)}: {error}") from error
                else:
                    self._read_cell(index, cell, entry)
            elif not self.headings[index]:
                entry.unread.append(
                    f"{excerpt(cell)} in {self._place(index)}, which has no heading"
                )
        if len(self.columns) > 1 and is_one_cell(row):
            entry.unread.append(f"{row.where} has only a name; if it is a heading, delete it")
        entry.unread += (f"{row.where}: {doubt}" for doubt in entry.doubts())
        sheet = self._sheet(entry)
        return Found(sheet, row.where, tuple(entry.unread), left.get("hp"), left.get("wounds"))

    def _check_merged(self, entry: _Entry) -> None:
        row = entry.row
        for index in row.merged_up:
            if index in self.columns and self.columns[index].field == "name":
                problem = "it is merged with the row above; put each character on one row"
                raise BadInputError(f"{self._place(index)}: {problem}")
        entry.unread += (
            f"{row.where}, {self._place(index)}: merged with the cell to its left, and so empty"
            for index in row.merged_left
            if index in self.columns and not is_one_cell(row)
        )

    def _read_cell(self, index: int, cell: str, entry: _Entry) -> None:
        column = self.columns[index]
        if (index, cell) not in self.values:
            if not column.is_text and (is_blank(cell) or _is_not_given(column, cell)):
                return
            try:
                read = column.read(cell)
            except BadInputError as error:
                if column.field in _VITAL:
                    raise BadInputError(f"{self._place(index)}: {error}") from error
                read = Understood(None, left_out=[str(error)])
            self.values[index, cell] = read if isinstance(read, Understood) else Understood(read)
        found, fields = self.values[index, cell], entry.fields
        entry.unread += found.guesses
        if found.left_out:
            self._set_aside(index, "; ".join(found.left_out), entry)
        for field, value in found.also.items():
            fields.setdefault(field, value)
        if column.gathers:
            fields[column.field] = fields.get(column.field, []) + (found.value or [])
        elif found.value is not None:
            fields[column.field] = found.value

    def _set_aside(self, index: int, why: str, entry: _Entry) -> None:
        where = f"{entry.row.where}, {self._place(index)}"
        entry.unread.append(f"{where}: {why}. The cell is kept in the notes")
        entry.kept[index] = f"{self.headings[index]}: {one_line(entry.row.cells[index])}"

    def _sheet(self, entry: _Entry) -> Sheet:
        """Does without whatever does not fit, unless it is vital."""
        while True:
            try:
                return checked(entry.whole())
            except FieldError as error:
                field = error.field
                if field == "description" and field not in entry.fields:
                    field = "race"
                if field in _VITAL or field not in entry.fields:
                    raise BadInputError(f"{self._place_of(field)}: {error.problem}") from error
                del entry.fields[field]
                for index, cell in enumerate(entry.row.cells):
                    if (
                        cell.strip()
                        and index in self.columns
                        and self.columns[index].field == field
                    ):
                        self._set_aside(index, error.problem, entry)
            except BadInputError as error:
                raise BadInputError(f"{self._place_of(FURTHER)}: {error}") from error

    def _place(self, index: int) -> str:
        named = f" ({self.headings[index]})" if index in self.columns else ""
        return f"column {_letters(index)}{named}"

    def _place_of(self, field: str) -> str:
        places = (self._place(i) for i, column in self.columns.items() if column.field == field)
        return " or ".join(places) or (self._place_of(FURTHER) if field != FURTHER else "")
