"""What can go wrong with a saga file, in words for the narrator."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

import msgspec
from sqlalchemy.exc import DBAPIError

from tephra_desk.core.errors import DeskError

DAMAGED = "the file is damaged or cut short"
_CAUSES = {
    "SQLITE_NOTADB": "it is not a saga file",
    "SQLITE_CORRUPT": DAMAGED,
    "SQLITE_FULL": "the disk is full",
    "SQLITE_READONLY": "the file or its folder is read-only",
    "SQLITE_BUSY": "another program is using it",
    "SQLITE_CANTOPEN": "the file or its folder cannot be reached, or is read-only",
    "SQLITE_IOERR": "the disk reported an error, and may be full or unplugged",
}


class SagaError(DeskError):
    """A file could not be read or written. What was already saved is untouched."""

    why = ""  # Alone, without what failed.

    @classmethod
    def because(cls, failure: str, why: str) -> Self:
        error = cls(f"{failure}: {why}.")
        error.why = why
        return error


class UnopenedError(SagaError):
    """A saga that could not be opened."""


class MissingError(UnopenedError):
    """A saga that is not where it was, as when its stick is not plugged in."""


class ForeignError(SagaError):
    """A file that is no saga, and is not named as one."""


class StrandedError(SagaError):
    """The open saga's file fails. What it held can still be saved elsewhere."""


class RuinedError(StrandedError):
    """The open saga's file is damaged, and there is nothing from which to save it elsewhere."""


class ReplacedError(StrandedError):
    """The open saga's file is now some other version of it."""


class UnkeptError(StrandedError):
    """The desk is about to close, and the saga's file does not hold what is on screen."""


class BehindError(SagaError):
    """The saga's file lacks play that a backup holds."""


def unreadable(name: str, error: Exception) -> SagaError:
    """A wrong value is worth naming; where the bytes are broken is not."""
    if type(error) is msgspec.DecodeError:
        return SagaError.because(f"Could not read {name}", DAMAGED)
    return SagaError(f"{name} holds something unreadable: {str(error).rstrip('.')}.")


@contextmanager
def explained(failure: str, kind: type[SagaError] = SagaError) -> Iterator[None]:
    """Turns the errors of SQLite and the file system into a `SagaError`."""
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        family = "_".join(getattr(cause, "sqlite_errorname", "").split("_")[:2])
        raise kind.because(failure, _CAUSES.get(family, str(cause))) from error
    except OSError as error:
        raise kind.because(failure, str(error.strerror or error).lower()) from error
