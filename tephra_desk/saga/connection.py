"""Opening SQLite so that a command is on the disk, whole, or not at all."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, NullPool, create_engine, event
from sqlalchemy.exc import DBAPIError

from tephra_desk.core.errors import DeskError

_SECONDS_TO_WAIT_FOR_A_LOCK = 2
_CAUSES = {
    "SQLITE_NOTADB": "it is not a saga file",
    "SQLITE_CORRUPT": "the file is damaged",
    "SQLITE_FULL": "the disk is full",
    "SQLITE_READONLY": "the file or its folder is read-only, or the file has been moved",
    "SQLITE_BUSY": "another program is using it",
    "SQLITE_CANTOPEN": "the file or its folder cannot be reached",
    "SQLITE_IOERR": "the disk reported an error",
}


class SagaError(DeskError):
    """A saga could not be read or written. What was already saved is untouched."""


@contextmanager
def explained(failure: str) -> Iterator[None]:
    """Turns the errors of SQLite and the file system into words for the narrator."""
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        family = "_".join(getattr(cause, "sqlite_errorname", "").split("_")[:2])
        raise SagaError(f"{failure}: {_CAUSES.get(family, cause)}.") from error
    except OSError as error:
        raise SagaError(f"{failure}: {error.strerror or error}.") from error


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
