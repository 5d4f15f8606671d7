"""Creating and opening sagas. A file that cannot be used is never written to."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sqlalchemy import insert

from tephra_desk.paths import SAGA_SUFFIX
from tephra_desk.saga import backups, upgrades
from tephra_desk.saga.connection import drafting
from tephra_desk.saga.errors import ForeignError, MissingError, SagaError, UnopenedError, explained
from tephra_desk.saga.file import REVISION, SagaFile, new_revision, set_fact
from tephra_desk.saga.tables import APPLICATION_ID, metadata

_VERSION_IN_HEADER, _APPLICATION_IN_HEADER = slice(60, 64), slice(68, 72)


def create_saga(
    path: Path, rows: Mapping[str, Sequence[Mapping[str, Any]]], version: int | None = None
) -> None:
    """`rows` are by table, in the format of `version`. Never overwrites a file."""
    if path.exists():
        raise SagaError(f"{path.name} already exists, and is untouched. Choose another name.")
    with explained(f"Could not create {path.name}"):
        path.parent.mkdir(parents=True, exist_ok=True)
        with drafting(path) as connection, connection.begin():
            connection.exec_driver_sql(f"PRAGMA application_id={APPLICATION_ID}")
            connection.exec_driver_sql(f"PRAGMA user_version={version or upgrades.latest()}")
            metadata.create_all(connection)
            for name, table in metadata.tables.items():
                if rows.get(name):
                    connection.execute(insert(table), rows[name])
            set_fact(connection, REVISION, new_revision())
            upgrades.upgrade(connection)


def open_saga(path: Path) -> SagaFile:
    """An older format is backed up, and then upgraded in one transaction."""
    saga = _as_it_is(path)
    try:
        if _is_old(saga):
            backups.take(saga, "upgrade")
            saga.write(upgrades.upgrade)
    except SagaError as error:
        saga.close()
        raise UnopenedError(f"{path.name} needs upgrading, and is untouched. {error}") from error
    return saga


@contextmanager
def looking_at(path: Path) -> Iterator[SagaFile]:
    """The saga in today's format, for reading: an older one is upgraded in a passing copy."""
    with closing(_as_it_is(path)) as saga:
        if not _is_old(saga):
            yield saga
            return
        with TemporaryDirectory() as folder:
            saga.copy_to(Path(folder, path.name))
            with closing(SagaFile(Path(folder, path.name))) as copy:
                copy.write(upgrades.upgrade)
                yield copy


def _is_old(saga: SagaFile) -> bool:
    with saga.reading() as connection:
        return upgrades.version_of(connection) < upgrades.latest()


def _as_it_is(path: Path) -> SagaFile:
    failure = f"Could not open {path.name or path}"
    with explained(failure, UnopenedError):
        if path.is_dir():
            raise UnopenedError(f"{failure}: it is a folder.")
        if not path.is_file():
            raise MissingError(f"{failure}: there is no such file in {path.absolute().parent}.")
        # Read by hand, because SQLite may write to another program's database on opening it.
        with path.open("rb") as file:
            header = file.read(_APPLICATION_IN_HEADER.stop)
        version = int.from_bytes(header[_VERSION_IN_HEADER])
        if not header:
            raise UnopenedError(f"{failure}: the file is empty.")
        if int.from_bytes(header[_APPLICATION_IN_HEADER]) != APPLICATION_ID or not version:
            kind = UnopenedError if path.suffix.lower() == SAGA_SUFFIX else ForeignError
            raise kind(f"{failure}: it is not a saga file.")
        if version > upgrades.latest():
            raise UnopenedError(f"{failure}: a newer Tephra Desk saved it. It is untouched.")
        return SagaFile(path)
