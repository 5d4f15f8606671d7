"""Things that happen to a saga's file."""

import os
import sqlite3
import sys
from contextlib import closing

import pytest

from tephra_desk.saga.connection import driver_of

needs_posix = pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be moved")


def fill_the_disk(saga):
    """SQLite reports this limit just as it does a full disk. It lasts as long as the connection."""
    driver_of(saga._connection).execute("PRAGMA max_page_count=1")


def make_read_only(path, read_only=True):
    # Permissions do not stop root, but SQLite will not write what this byte says it cannot.
    overwrite(path, 18, b"\3" if read_only else b"\1")


def overwrite(path, offset, data):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(data)
    touch(path)


def touch(path):
    """A test's writes can fall within one tick of the file system's clock."""
    later = path.stat().st_mtime + 2
    os.utime(path, (later, later))


def truncate(path):
    os.truncate(path, path.stat().st_size // 2)


def scribble(path):
    """Ruins a page that opening does not read."""
    with closing(sqlite3.connect(path, isolation_level=None)) as raw:
        raw.execute("CREATE TABLE IF NOT EXISTS spare(x)")
        (page,) = raw.execute("SELECT rootpage FROM sqlite_master WHERE name='spare'").fetchone()
    overwrite(path, (page - 1) * 4096, b"\xff" * 64)


def run_sql(statement):
    def spoil(path):
        with closing(sqlite3.connect(path, isolation_level=None)) as raw:
            raw.execute(statement)

    return spoil
