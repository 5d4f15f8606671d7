"""Reading a folder of shipped TOML. Parsing it is slow, so the result is kept as JSON."""

import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from tephra_desk import __version__, paths
from tephra_desk.core.errors import BadInputError

T = TypeVar("T")
Tables = dict[str, dict[str, Any]]


def shipped_tables(folder: Path) -> Tables:
    """Each file's sections, merged. A file's `[defaults]` go into its sections' entries."""
    return shipped(folder, Tables, dict)


def shipped(folder: Path, shape: type[T], read: Callable[[Tables], T]) -> T:
    """What `read` makes of the folder's tables."""
    sources = {path: path.read_bytes() for path in sorted(folder.rglob("*.toml"))}
    stamp = zlib.crc32(b"".join([__version__.encode(), *sources.values()]))
    name = f"{folder.name}-{shape.__name__}"
    kept = paths.cache_folder() / f"{name}-{stamp:08x}.json"
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(kept.read_bytes(), type=shape)
    tables: Tables = {}
    for path, data in sources.items():
        _merge(tables, path.name, data)
    content = read(tables)
    with suppress(OSError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        for stale in kept.parent.glob(f"{name}-*.json"):
            stale.unlink()
        draft = kept.with_suffix(f".{os.getpid()}")
        draft.write_bytes(msgspec.json.encode(content))
        draft.replace(kept)
    return content


def _merge(tables: Tables, file_name: str, data: bytes) -> None:
    try:
        sections = msgspec.toml.decode(data)
    except msgspec.DecodeError as error:
        raise BadInputError(f"{file_name}: {error}") from error
    defaults = sections.pop("defaults", {})
    for section, entries in sections.items():
        known = tables.setdefault(section, {})
        for key, entry in entries.items():
            if key in known:
                raise BadInputError(f"{file_name}: {section} already has {key!r}")
            known[key] = _with_defaults(entry, defaults[section]) if section in defaults else entry


def _with_defaults(entry: dict[str, Any], defaults: dict[str, Any]) -> dict[str, Any]:
    parts = {"parts": [defaults | part for part in entry["parts"]]} if "parts" in entry else {}
    return defaults | entry | parts
