"""Reading the files that narrators bring."""

from pathlib import Path

from tephra_desk.core.errors import BadInputError


def read_bytes(path: Path, most_megabytes: int) -> bytes:
    try:
        if path.stat().st_size > most_megabytes * 1_000_000:
            raise BadInputError(f"it is larger than the limit of {most_megabytes} MB")
        if not path.is_file():
            raise BadInputError("it is not a file")
        return path.read_bytes()
    except OSError as error:
        raise BadInputError(f"cannot read it: {error.strerror}") from error


def read_text(path: Path, most_megabytes: int) -> str:
    # Imported here because nothing on the way to the first paint reads such a file.
    from charset_normalizer import from_bytes

    data = read_bytes(path, most_megabytes)
    readings = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1)
    text = min(readings, key=lambda each: "utf_8" not in each.could_be_from_charset, default=None)
    if text is None:
        raise BadInputError("it is not a text file")
    return str(text)
