"""Measuring a workbook first, since its reader makes room for every cell up to the furthest."""

import io
import re
import zipfile
import zlib
from xml.parsers import expat

from tephra_desk.core.errors import BadInputError
from tephra_desk.exchange.tephra.imports.limits import (
    LARGEST_UNPACKED,
    MEGABYTE,
    MOST_COLUMNS,
    MOST_LINES,
    MOST_ROWS,
)

ZIP = b"PK\x03\x04"
OLD_EXCEL = b"\xd0\xcf\x11\xe0"
DAMAGED = "it is damaged, or is not an xlsx, xls or ods workbook"
_ZIPPED = "it is a zip archive; unzip it, and choose the file that is inside"
_DOCUMENT_PARTS = ("xl/", "[content_types].xml", "content.xml")
_MOST_CELLS = 5_000_000  # Over all the sheets, empty cells included.
_ADDRESS = re.compile(r"([A-Za-z]{1,3})(\d+)")
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError)


def check_extent(rows: int, columns: int) -> None:
    if rows > MOST_LINES or columns > MOST_COLUMNS:
        raise BadInputError(
            f"it has a cell as far off as row {rows:,}, column {columns:,}; "
            f"the limit is {MOST_ROWS:,} rows and {MOST_COLUMNS} columns"
        )


def check_workbook(data: bytes) -> None:
    if not data.startswith(ZIP):
        return  # The old format cannot hold a cell very far off.
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = archive.infolist()
            if sum(part.file_size for part in parts) > LARGEST_UNPACKED * MEGABYTE:
                raise BadInputError(f"it unpacks to more than the limit of {LARGEST_UNPACKED} MB")
            if not any(part.filename.lower().startswith(_DOCUMENT_PARTS) for part in parts):
                raise BadInputError(_ZIPPED)
            ruler = _Ruler()
            for part in parts:
                content = archive.read(part)  # Fails if a part is larger than it claims.
                if part.filename.lower().endswith(".xml") and content:
                    ruler.measure(content)
    except (*_ZIP_FAULTS, expat.ExpatError, ValueError, LookupError) as error:
        raise BadInputError(DAMAGED) from error


class _Ruler:
    """Follows the rows and cells of xlsx and of ods, and notes where the values lie."""

    def __init__(self) -> None:
        self.row = self.column = self.height = self.width = self.earlier_cells = 0

    def measure(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._element
        parser.Parse(xml, True)

    def _element(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "c":
                self._go_to(attributes.get("r", ""))
            case "v" | "is":
                self._note_value()
            case "table-cell" | "covered-table-cell":
                self.column += int(attributes.get("table:number-columns-repeated", 1))
                if any(name.startswith("office:") for name in attributes):
                    self._note_value()
            case "row":
                self.row, self.column = int(attributes.get("r", self.row + 1)), 0
            case "table-row":
                self.row += int(attributes.get("table:number-rows-repeated", 1))
                self.column = 0
            case "sheetData" | "table":
                self.earlier_cells += self.height * self.width
                self.row = self.column = self.height = self.width = 0

    def _go_to(self, address: str) -> None:
        if match := _ADDRESS.fullmatch(address):
            self.row, self.column = int(match[2]), 0
            for letter in match[1].upper():
                self.column = self.column * 26 + ord(letter) - ord("A") + 1
        else:
            self.column += 1

    def _note_value(self) -> None:
        if self.row > self.height or self.column > self.width:
            self.height, self.width = max(self.height, self.row), max(self.width, self.column)
            check_extent(self.height, self.width)
            if self.earlier_cells + self.height * self.width > _MOST_CELLS:
                raise BadInputError(f"its sheets span more than the limit of {_MOST_CELLS:,} cells")
