"""An open saga file, which notices when the file under it is no longer its own."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

from sqlalchemy import Connection, bindparam, insert, select, update

from tephra_desk.saga.connection import connect, copy_database, drafting, driver_of, is_sound
from tephra_desk.saga.errors import (
    DAMAGED,
    ReplacedError,
    RuinedError,
    SagaError,
    StrandedError,
    explained,
)
from tephra_desk.saga.tables import documents, facts, steps

T = TypeVar("T")
REVISION = "revision"  # A fact that every write replaces with a random word.
_READ_REVISION = select(facts.c.value).where(facts.c.name == REVISION)
_REVISE = (
    update(facts)
    .where(facts.c.name == REVISION, facts.c.value == bindparam("old"))
    .values(value=bindparam("new"))
)


class SagaFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._seen: object = _looks(path)
        self._connection, self.revision = _connect(path)
        self._checked = False
        self._write_failed = False
        # With a backup and the writes since, the saga can be rebuilt without its file.
        self._baseline: Path | None = None
        self._writes_since: list[Callable[[Connection], object]] = []

    def close(self) -> None:
        self._connection.close()

    @property
    def is_read_only(self) -> bool:
        """SQLite keeps its journal beside the file, so the folder counts too."""
        places = (self.path, self.path.resolve().parent)
        return not all(os.access(each, os.W_OK) for each in places) and self.path.exists()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._transaction(f"Could not read {self.path.name}") as connection:
            yield connection

    def write(self, deed: Callable[[Connection], T]) -> T:
        """One transaction. `deed` must do the same if it is run again on a copy."""
        revisions = {"old": self.revision, "new": new_revision()}

        def revise(connection: Connection) -> T:
            if connection.execute(_REVISE, revisions).rowcount != 1:
                raise self._replaced()
            return deed(connection)

        self.check_pages()
        if self._write_failed:  # A connection made while the file could only be read stays so.
            self._seen = None
        self._write_failed = True
        with self._transaction(f"Could not save to {self.path.name}") as connection:
            result = revise(connection)
        self._write_failed = False
        self.revision = revisions["new"]
        self._seen = _looks(self.path)
        if self._baseline:
            self._writes_since.append(revise)
        return result

    def skip_syncing(self) -> None:
        """For a passing saga, which need not survive a power cut."""
        driver_of(self._connection).execute("PRAGMA synchronous=OFF")

    def check_pages(self) -> None:
        """Once, so that a damaged file is neither written to nor backed up."""
        if not self._checked:
            with self._transaction(f"Could not use {self.path.name}") as connection:
                if not is_sound(connection):
                    raise StrandedError(f"Could not use {self.path.name}: {DAMAGED}.")
            self._checked = True

    def facts(self) -> dict[str, str]:
        with self.reading() as connection:
            return {row.name: row.value for row in connection.execute(select(facts))}

    def documents(self, kind: str) -> dict[str, str]:
        """Each one's JSON by id."""
        query = select(documents.c.id, documents.c.body).where(documents.c.kind == kind)
        with self.reading() as connection:
            return {key: body for key, body in connection.execute(query)}  # noqa: C416

    def column_of_steps(
        self, name: str, scopes: Sequence[str], last: int | None = None
    ) -> list[str]:
        """The logs or scripts of the steps that stand, oldest first."""
        standing = (steps.c.scope.in_(scopes), steps.c.undone.is_(False))
        query = select(steps.c[name]).where(*standing).order_by(steps.c.id.desc()).limit(last)
        with self.reading() as connection:
            return list(connection.scalars(query))[::-1]

    def note_backup(self, backup: Path) -> None:
        """Takes note of a copy of the saga as it is now."""
        self._baseline, self._writes_since = backup, []

    def copy_to(self, target: Path) -> None:
        """Copies all that was saved, even if the file has since gone or been replaced."""
        if target.resolve() == self.path.resolve() and target.exists():
            raise SagaError(f"{target.name} is the open saga itself. Choose another name.")
        with explained(f"Could not save a copy as {target.name}"), drafting(target) as copy:
            try:
                self._copy_the_file(copy)
            except StrandedError as error:
                if self._baseline is None:
                    self._raise_if_ruined(error)
                    raise
                with closing(connect(self._baseline)) as baseline:
                    copy_database(baseline, copy)
                with copy.begin():
                    for write in self._writes_since:
                        write(copy)

    def _copy_the_file(self, copy: Connection) -> None:
        with self.reading():
            pass
        copy_database(self._connection, copy)
        with explained(f"Could not copy {self.path.name}", StrandedError):
            if not is_sound(copy):
                raise StrandedError(f"Could not copy {self.path.name}: {DAMAGED}.")

    @contextmanager
    def _transaction(self, failure: str) -> Iterator[Connection]:
        try:
            with explained(failure, StrandedError):
                self._keep_hold(failure)
                with self._connection.begin():
                    yield self._connection
        except StrandedError as error:
            self._seen = None  # The next try starts from a new connection.
            self._raise_if_ruined(error)
            raise

    def _raise_if_ruined(self, error: StrandedError) -> None:
        if self._baseline is None and DAMAGED in str(error):
            raise RuinedError(str(error)) from error

    def _keep_hold(self, failure: str) -> None:
        """A file that was touched or put back is taken up again, if it is the same revision."""
        looks = _looks(self.path)
        if looks is None:
            raise StrandedError(
                f"{failure}: the file has been moved or deleted, or its drive is unplugged."
            )
        if looks != self._seen:
            connection, revision = _connect(self.path)
            if revision != self.revision:
                connection.close()
                raise self._replaced()
            self._connection.close()
            self._connection, self._seen = connection, looks

    def _replaced(self) -> ReplacedError:
        return ReplacedError(
            f"Another program, such as a sync client, has changed {self.path.name}."
        )


def new_revision() -> str:
    return os.urandom(6).hex()


def set_fact(connection: Connection, name: str, value: str) -> None:
    connection.execute(insert(facts).prefix_with("OR REPLACE").values(name=name, value=value))


def _looks(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return None
    is_writable = os.access(path, os.W_OK)
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, is_writable


def _connect(path: Path) -> tuple[Connection, str]:
    connection = connect(path)
    try:
        with connection.begin():
            return connection, str(connection.scalar(_READ_REVISION))
    except BaseException:
        connection.close()
        raise
