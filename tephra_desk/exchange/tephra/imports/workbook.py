"""Rosters in Excel and LibreOffice workbooks."""

import io
from collections.abc import Iterator, Sequence

from python_calamine import CalamineWorkbook, CellError, PasswordError, SheetVisibleEnum

from tephra_desk.core.errors import BadInputError
from tephra_desk.exchange.tephra.imports.limits import MOST_LINES, check_count
from tephra_desk.exchange.tephra.imports.reading import Reading, combined
from tephra_desk.exchange.tephra.imports.roster import (
    NO_HEADER,
    find_header,
    may_be_another_list,
    read_roster,
)
from tephra_desk.exchange.tephra.imports.roster_rows import Row
from tephra_desk.exchange.tephra.imports.typed import excerpt
from tephra_desk.exchange.tephra.imports.workbook_formulas import formula_notes
from tephra_desk.exchange.tephra.imports.workbook_size import DAMAGED, check_extent, check_workbook


def read_workbook(data: bytes) -> Reading:
    """Every visible sheet that has a roster's header."""
    check_workbook(data)
    tables = _tables(data)
    rosters = {name: rows for name, rows in tables.items() if rows and find_header(rows)}
    if not rosters:
        raise BadInputError(NO_HEADER)
    others = {name for name, rows in rosters.items() if may_be_another_list(rows)}
    rosters = {name: rows for name, rows in rosters.items() if name not in others} or rosters
    check_count(sum(map(len, rosters.values())), "rows", MOST_LINES)
    if len(rosters) > 1:
        rosters = {
            name: [row._replace(where=f"sheet {excerpt(name)}, {row.where}") for row in rows]
            for name, rows in rosters.items()
        }
    lacks = {False: "has no name column", True: "has no column of a stat block"}
    skipped = [
        f"Sheet {excerpt(name)}, which {'is hidden' if rows is None else lacks[name in others]}"
        for name, rows in tables.items()
        if name not in rosters and rows != []
    ]
    skipped += formula_notes(data)
    reading = combined([*map(read_roster, rosters.values()), Reading((), unread=tuple(skipped))])
    check_count(len(reading.found) + len(reading.problems), "rows")
    return reading


def _tables(data: bytes) -> dict[str, list[Row] | None]:
    """A hidden sheet is None."""
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return {
            sheet.name: list(_rows(workbook, sheet.name))
            if sheet.visible == SheetVisibleEnum.Visible
            else None
            for sheet in workbook.sheets_metadata
        }
    except PasswordError as error:
        raise BadInputError("it has a password; save a copy without one") from error
    except (BadInputError, KeyboardInterrupt):
        raise
    except BaseException as error:  # A panic in the reader is no `Exception`.
        raise BadInputError(DAMAGED) from error


def _rows(workbook: CalamineWorkbook, name: str) -> Iterator[Row]:
    sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
    last_row, last_column = sheet.end or (0, 0)
    check_extent(last_row + 1, last_column + 1)
    values: Sequence[Sequence[object]] = sheet.to_python(
        skip_empty_area=False, preserve_errors=True
    )
    last = 0
    for number, row in enumerate(values, 1):
        cells = [] if row.count("") == len(row) else list(map(_as_text, row))
        if "".join(cells).strip():
            yield Row(f"line {number}", cells, is_set_apart=number > last + 1)
            last = number


def _as_text(value: object) -> str:
    if isinstance(value, CellError):
        return value.value
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
