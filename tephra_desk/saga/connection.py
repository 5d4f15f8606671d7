"""Opening SQLite so that a command is on the disk, whole, or not at all."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import Connection, NullPool, create_engine, event

_SECONDS_TO_WAIT_FOR_A_LOCK = 2


def connect(path: Path) -> Connection:
    """Connects to a file that exists. The rollback journal keeps a saga in one file."""

    def open_sqlite() -> sqlite3.Connection:
        address = f"{path.absolute().as_uri()}?mode=rw"
        raw = sqlite3.connect(
            address, uri=True, isolation_level=None, timeout=_SECONDS_TO_WAIT_FOR_A_LOCK
        )
        try:
            raw.execute("PRAGMA synchronous=FULL")
        except sqlite3.Error:
            raw.close()
            raise
        return raw

    engine = create_engine("sqlite://", creator=open_sqlite, poolclass=NullPool)
    # Left to itself, the driver begins no transaction before DDL, which then survives a rollback.
    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
    return engine.connect()


def driver_of(connection: Connection) -> sqlite3.Connection:
    raw = connection.connection.driver_connection
    assert isinstance(raw, sqlite3.Connection)
    return raw


def copy_database(source: Connection, target: Connection) -> None:
    driver_of(source).backup(driver_of(target))


def is_sound(connection: Connection) -> bool:
    return bool(driver_of(connection).execute("PRAGMA quick_check(1)").fetchall() == [("ok",)])


@contextmanager
def drafting(target: Path) -> Iterator[Connection]:
    """A new database that takes the target's name only once it is finished."""
    draft = target.with_name(f".{os.getpid()}-{os.urandom(4).hex()}.part")
    draft.touch(exist_ok=False)
    try:
        with closing(connect(draft)) as connection:
            yield connection
        # A crashed predecessor's journal would be played into the new file.
        target.with_name(f"{target.name}-journal").unlink(missing_ok=True)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
