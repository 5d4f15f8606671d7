"""What a spreadsheet shows, and the workbook's reader does not pass on."""

import io
import re
import zipfile

from tephra_desk.exchange.tephra.imports.workbook_size import ZIP

_MOST_NAMED = 10
# A formula whose result is text (t="str") may rightly store an empty one.
_WITHOUT_RESULT = re.compile(
    rb'<c r="([A-Z]{1,3}\d{1,7})"(?![^<>]* t="str")[^<>]*+>'
    rb"<f\b[^<]*+(?:</f>)?(?:<v ?/>|<v></v>)?</c>"
)
_CELL_STYLES = re.compile(rb"<cellXfs\b(.*?)(?:</cellXfs>|\Z)", re.DOTALL)
_STYLE = re.compile(rb'<xf\b(?:[^<>]*? numFmtId="(\d+)")?')
_OWN_PERCENTAGE = re.compile(rb'<numFmt numFmtId="(\d+)" formatCode="[^"<>%]*+(?<=[0#] |.[0#])%')
_PERCENTAGES = (b"9", b"10")  # Built-in formats.
_STYLED_NUMBER = re.compile(
    rb'<c r="([A-Z]{1,3}\d{1,7})" s="(\d{1,9})"(?: t="n")?>(?:<f\b[^<]*+(?:</f>)?)?<v>'
)
_ODS_MERGED = re.compile(rb'number-(?:rows|columns)-spanned="(?!1")')
_AS_STORED = "A percentage is read as it is stored, so 100% is 1"


def unseen_notes(data: bytes) -> list[str]:
    """For a workbook that `check_workbook` has passed."""
    if not data.startswith(ZIP):
        return []
    with zipfile.ZipFile(io.BytesIO(data)) as archive:

        def parts(name: str) -> bytes:
            return b"".join(archive.read(p) for p in archive.infolist() if name in p.filename)

        sheets, styles, ods = parts("worksheets/"), parts("xl/styles"), parts("content.xml")
    notes = []
    if cells := _WITHOUT_RESULT.findall(sheets):
        notes.append(
            f"A formula with no stored result counts as an empty cell: {_named(cells)}. "
            "Save the workbook from Excel or LibreOffice, and import it again"
        )
    if cells := _percentages(sheets, styles):
        notes.append(f"{_AS_STORED}: {_named(cells)}")
    if b'value-type="percentage"' in ods:
        notes.append(_AS_STORED)
    if _ODS_MERGED.search(ods):
        notes.append("Merged cells count only in their first row and column, unless saved as xlsx")
    return notes


def _percentages(sheets: bytes, styles: bytes) -> list[bytes]:
    formats = {*_PERCENTAGES, *_OWN_PERCENTAGE.findall(styles)}
    used = _STYLE.findall(b"".join(_CELL_STYLES.findall(styles)))
    wanted = {place for place, each in enumerate(used) if each in formats}
    numbers = _STYLED_NUMBER.findall(sheets) if wanted else []
    return [cell for cell, style in numbers if int(style) in wanted]


def _named(cells: list[bytes]) -> str:
    return b", ".join(cells[:_MOST_NAMED]).decode() + " and more" * (len(cells) > _MOST_NAMED)
