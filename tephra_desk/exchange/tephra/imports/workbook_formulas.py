"""Formulas with no stored result, which the workbook's reader takes for empty cells."""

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


def formula_notes(data: bytes) -> list[str]:
    """For a workbook that `check_workbook` has passed."""
    if not data.startswith(ZIP):
        return []
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        sheets = (part for part in archive.infolist() if "worksheets/" in part.filename)
        cells = [cell for part in sheets for cell in _WITHOUT_RESULT.findall(archive.read(part))]
    if not cells:
        return []
    named = b", ".join(cells[:_MOST_NAMED]).decode() + " and more" * (len(cells) > _MOST_NAMED)
    return [
        f"A formula with no stored result counts as an empty cell: {named}. "
        "Save the workbook from Excel or LibreOffice, and import it again"
    ]
