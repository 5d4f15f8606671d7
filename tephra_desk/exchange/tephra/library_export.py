"""The library as a spreadsheet, or as a pack for another saga."""

import csv
import io
import json
from collections.abc import Collection, Iterable

import msgspec

from tephra_desk.core.errors import BadInputError
from tephra_desk.exchange.tephra.imports.columns import COLUMNS, LAST_COLUMN
from tephra_desk.exchange.tephra.imports.further import write_further
from tephra_desk.exchange.tephra.imports.limits import LARGEST_FILE, MEGABYTE, MOST_ROWS
from tephra_desk.exchange.tephra.imports.pack import FORMAT, MOST_HOMEBREW, VERSION, Pack
from tephra_desk.prep.tephra.brewing.sharing import used_by
from tephra_desk.prep.tephra.records import Brew
from tephra_desk.rulesets.tephra.sheet import Sheet


def as_csv(sheets: Iterable[Sheet]) -> bytes:
    """Everything but the portraits."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(column.heading for column in (*COLUMNS, LAST_COLUMN))
    elsewhere = {"portrait", *(column.field for column in COLUMNS)}
    for sheet in sheets:
        cells = [column.write(getattr(sheet, column.field)) for column in COLUMNS]
        writer.writerow([*cells, write_further(sheet, elsewhere)])
    # Excel knows UTF-8 only by its byte-order mark.
    return text.getvalue().encode("utf-8-sig")


def as_pack(
    sheets: Iterable[Sheet], pictures: dict[str, bytes], brews: Collection[Brew] = ()
) -> bytes:
    """Takes only the pictures and homebrew in use, and makes no pack that could not be read."""
    entries = list(sheets)
    portraits = {s.portrait: pictures[s.portrait] for s in entries if s.portrait in pictures}
    used = used_by(entries, brews)
    # In ASCII, so that no reader has an encoding to guess.
    pack = msgspec.to_builtins(Pack(FORMAT, VERSION, entries, portraits, used))
    data = json.dumps(pack, indent=1).encode("ascii")
    if len(data) > LARGEST_FILE * MEGABYTE or len(entries) > MOST_ROWS or len(used) > MOST_HOMEBREW:
        raise BadInputError(
            f"A pack holds at most {LARGEST_FILE} MB, {MOST_ROWS:,} entries and "
            f"{MOST_HOMEBREW} of homebrew. Export the library in parts."
        )
    return data
