"""How much one import may hold."""

from tephra_desk.core.errors import BadInputError

LARGEST_FILE = 20  # Megabytes.
LARGEST_UNPACKED = 100  # Megabytes. A workbook is a zip file.
MOST_ROWS = 10_000
MOST_PASTED = 1_000  # Stat blocks. A paste is read again after each change.
MOST_COLUMNS = 256
MEGABYTE = 1_000_000
# A title, the header and empty rows do not count as rows, within reason.
MOST_LINES = 3 * MOST_ROWS


def check_count(count: int, things: str, most: int = MOST_ROWS) -> None:
    if count > most:
        raise BadInputError(f"it has more than the limit of {MOST_ROWS:,} {things}")


def check_pasted(count: int) -> None:
    if count > MOST_PASTED:
        raise BadInputError(
            f"it has more than the limit of {MOST_PASTED:,} pasted stat blocks; import it as a file"
        )


def check_size(size: int) -> None:
    if size > LARGEST_FILE * MEGABYTE:
        raise BadInputError(f"it is larger than the limit of {LARGEST_FILE} MB")
