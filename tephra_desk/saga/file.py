"""Creating, opening, reading and copying a saga file."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Self

from sqlalchemy import Connection, insert, literal_column, select

from tephra_desk.saga.connection import SagaError, connect, driver_of, explained
from tephra_desk.saga.tables import (
    APPLICATION_ID,
    FORMAT_VERSION,
    documents,
    facts,
    metadata,
    steps,
)


class SagaFile:
    def __init__(self, path: Path, connection: Connection) -> None:
        self.path = path
        self._connection = connection

    @classmethod
    def create(
        cls,
        path: Path,
        first_facts: dict[str, str],
        first_documents: Sequence[tuple[str, str, str]],
    ) -> Self:
        """Never overwrites a file, and leaves none behind if it fails."""
        with explained(f"Could not create {path.name}"):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(exist_ok=False)
            saga = cls(path, connect(path))
        try:
            with saga.transaction() as connection:
                connection.exec_driver_sql(f"PRAGMA application_id={APPLICATION_ID}")
                connection.exec_driver_sql(f"PRAGMA user_version={FORMAT_VERSION}")
                metadata.create_all(connection)
                connection.execute(insert(facts).values(list(first_facts.items())))
                connection.execute(insert(documents).values(list(first_documents)))
        except SagaError:
            saga.close()
            path.unlink()
            raise
        return saga

    @classmethod
    def open(cls, path: Path) -> Self:
        failure = f"Could not open {path.name}"
        if not path.is_file():
            raise SagaError(f"{failure}: there is no such file in {path.absolute().parent}.")
        with explained(failure):
            saga = cls(path, connect(path))
        try:
            with saga.transaction(failure) as connection:
                application = connection.exec_driver_sql("PRAGMA application_id").scalar_one()
                version = connection.exec_driver_sql("PRAGMA user_version").scalar_one()
            if application != APPLICATION_ID:
                raise SagaError(f"{failure}: it is not a saga file.")
            if version > FORMAT_VERSION:
                raise SagaError(f"{failure}: a newer Tephra Desk saved it. It is untouched.")
        except SagaError:
            saga.close()
            raise
        return saga

    def close(self) -> None:
        self._connection.close()

    @contextmanager
    def transaction(self, failure: str = "") -> Iterator[Connection]:
        with explained(failure or f"Could not save to {self.path.name}"), self._connection.begin():
            yield self._connection

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self.transaction(f"Could not read {self.path.name}") as connection:
            yield connection

    def facts(self) -> dict[str, str]:
        with self.reading() as connection:
            return {row.name: row.value for row in connection.execute(select(facts))}

    def documents(self, kind: str) -> dict[str, str]:
        """Each one's JSON by id, oldest first."""
        query = select(documents.c.id, documents.c.body).where(documents.c.kind == kind)
        with self.reading() as connection:
            rows = connection.execute(query.order_by(literal_column("rowid")))
            return {row.id: row.body for row in rows}

    def column_of_steps(
        self, name: str, scopes: Sequence[str], last: int | None = None
    ) -> list[str]:
        """The logs or scripts of the steps that stand, oldest first."""
        standing = (steps.c.scope.in_(scopes), steps.c.undone.is_(False))
        query = select(steps.c[name]).where(*standing).order_by(steps.c.id.desc()).limit(last)
        with self.reading() as connection:
            return list(connection.scalars(query))[::-1]

    def copy_to(self, target: Path) -> None:
        """The target is replaced only by a finished copy."""
        if target.exists() and target.samefile(self.path):
            raise SagaError(f"{target.name} is the open saga itself. Choose another name.")
        draft = target.with_name(f".{target.name}.{os.getpid()}.part")
        with explained(f"Could not save a copy as {target.name}"):
            try:
                with closing(sqlite3.connect(draft)) as copy:
                    driver_of(self._connection).backup(copy)
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)


def set_fact(connection: Connection, name: str, value: str) -> None:
    connection.execute(insert(facts).prefix_with("OR REPLACE").values(name=name, value=value))
