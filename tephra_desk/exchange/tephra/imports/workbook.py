"""Rosters in Excel and LibreOffice workbooks."""

import io
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

from python_calamine import (
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    PasswordError,
    SheetVisibleEnum,
)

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
from tephra_desk.exchange.tephra.imports.workbook_size import DAMAGED, check_extent, check_workbook
from tephra_desk.exchange.tephra.imports.workbook_unseen import unseen_notes

_Place = tuple[int, int]  # Row and column, from 0.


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
    skipped += unseen_notes(data)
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
    try:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
        ranges = sheet.merged_cell_ranges
    except MergedCellsNotSupported:  # In ods, of which `unseen_notes` tells.
        sheet, ranges = workbook.get_sheet_by_name(name, load_merged_cells=False), []
    last_row, last_column = sheet.end or (0, 0)
    check_extent(last_row + 1, last_column + 1)
    values: Sequence[Sequence[object]] = sheet.to_python(
        skip_empty_area=False, preserve_errors=True
    )
    texts = [[] if row.count("") == len(row) else list(map(_as_text, row)) for row in values]
    filled = {y: cells for y, cells in enumerate(texts) if "".join(cells).strip()}
    up, left = defaultdict[int, list[int]](list), defaultdict[int, list[int]](list)
    for (top, edge), (y, x) in _merged_cells(ranges, last_row, last_column):
        if y in filled:
            filled[y][x] = filled[top][edge] if x == edge and top in filled else ""
            (up if x == edge else left)[y].append(x)
    for y, cells in filled.items():
        is_set_apart = y > 0 and y - 1 not in filled
        yield Row(f"line {y + 1}", cells, "", is_set_apart, merged_up=up[y], merged_left=left[y])


def _merged_cells(
    ranges: list[tuple[_Place, _Place]], last_row: int, last_column: int
) -> Iterator[tuple[_Place, _Place]]:
    """The first cell of a range, which has its value, with each cell that it covers."""
    room = (last_row + 1) * (last_column + 1)
    for first, (bottom, right) in ranges:
        rows = range(first[0], min(bottom, last_row) + 1)
        columns = range(first[1], min(right, last_column) + 1)
        room -= len(rows) * len(columns)
        if room < 0:  # The ranges overlap.
            raise BadInputError(DAMAGED)
        if columns:
            yield from ((first, place) for place in product(rows, columns) if place != first)


def _as_text(value: object) -> str:
    if isinstance(value, CellError):
        return value.value
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
