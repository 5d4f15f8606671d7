"""Automatic copies of each saga, thinned as they age."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path
from typing import Literal

from msgspec import Struct
from sqlalchemy import Connection, func, inspect, select

from tephra_desk import paths
from tephra_desk.saga.connection import connect, copy_database, drafting, is_sound
from tephra_desk.saga.errors import DAMAGED, SagaError, explained
from tephra_desk.saga.file import SagaFile
from tephra_desk.saga.tables import documents, steps

Reason = Literal["opening", "play", "closing", "upgrade", "rescue"]
_KEPT_FOR_GOOD = ("upgrade", "rescue")
NEWEST_KEPT = 12
# Up to each age, the last backup of each hour, day, week or month stays.
_PERIODS = (
    (timedelta(days=1), "%Y%m%d%H"),
    (timedelta(days=14), "%Y%m%d"),
    (timedelta(days=90), "%G-%V"),
    (timedelta.max, "%Y%m"),
)
_STAMP = "%Y%m%d-%H%M%S-%f"
_NAME = re.compile(r"(\d{8}-\d{6}-\d{6})_(\w+)_([a-z]+)")


class Backup(Struct, frozen=True):
    path: Path
    taken: datetime
    revision: str
    reason: str

    @property
    def saga_name(self) -> str:
        return name_of(self.path.parent)


class Contents(Struct, frozen=True):
    documents: dict[str, int]  # How many of each kind.
    steps: int
    last_step: str


def folder_of(saga: Path) -> Path:
    return paths.own_folder() / "backups" / f"{saga.stem[:60]}-{paths.fingerprint(saga)}"


def unused(folder: Path, stem: str) -> Path:
    """A path for a new saga: no file has it, and none that had it left backups."""
    names = (f"{stem}{f' {number}' * (number > 1)}{paths.SAGA_SUFFIX}" for number in count(1))
    places = (folder / name for name in names)
    return next(path for path in places if not (path.exists() or listed(folder_of(path))))


def name_of(folder: Path) -> str:
    return folder.name.rpartition("-")[0]


def folders() -> list[Path]:
    """Every saga's, the latest backed up first."""
    found = {folder: listed(folder) for folder in (paths.own_folder() / "backups").glob("*/")}
    return sorted(filter(found.get, found), key=lambda each: found[each][0].taken, reverse=True)


def listed(folder: Path) -> list[Backup]:
    """The newest first."""
    names = ((path, _NAME.fullmatch(path.stem)) for path in folder.glob(f"*{paths.SAGA_SUFFIX}"))
    found = [
        Backup(path, datetime.strptime(name[1], _STAMP).replace(tzinfo=UTC), name[2], name[3])
        for path, name in names
        if name
    ]
    return sorted(found, key=lambda backup: backup.taken, reverse=True)


def named(folder: Path, revision: str, reason: Reason) -> Path:
    """For a backup that is taken now."""
    return folder / f"{datetime.now(UTC):{_STAMP}}_{revision}_{reason}{paths.SAGA_SUFFIX}"


def take(saga: SagaFile, reason: Reason) -> Path:
    """Copies the saga, unless a backup already holds it as it is."""
    folder, now = folder_of(saga.path), datetime.now(UTC)
    target = named(folder, saga.revision, reason)
    with explained(f"Could not back up {saga.path.name}"):
        folder.mkdir(parents=True, exist_ok=True)
        alike = (each for each in listed(folder) if each.revision == saga.revision)
        same = next(filter(_is_whole, alike), None)
        if same is None:
            saga.copy_to(target)
        elif reason in _KEPT_FOR_GOOD:
            same.path.rename(target)
        else:
            target = same.path
    saga.note_backup(target)
    for backup in surplus(listed(folder), now):
        if backup.path != target:
            with suppress(OSError):  # It goes next time.
                backup.path.unlink()
    return target


def rescue_ahead_of(saga: SagaFile) -> Backup | None:
    """The newest backup, if it was made when the file failed and has play that the file lacks."""
    newest = next(iter(listed(folder_of(saga.path))), None)
    if newest is None or newest.reason != "rescue" or newest.revision == saga.revision:
        return None
    marks = select(steps.c.id, steps.c.time, steps.c.label, steps.c.script, steps.c.undone)
    with explained("Could not read a backup"), closing(connect(newest.path)) as connection:
        last = connection.execute(marks.order_by(steps.c.id.desc()).limit(1)).first()
    if last is None:
        return None
    with saga.reading() as connection:
        same = connection.execute(marks.where(steps.c.id == last.id)).first()
    return None if same == last else newest


def surplus(newest_first: Sequence[Backup], now: datetime) -> list[Backup]:
    periods_seen: set[str] = set()
    extra = []
    for place, backup in enumerate(newest_first):
        period = backup.taken.strftime(next(p for age, p in _PERIODS if now - backup.taken <= age))
        if period in periods_seen and place >= NEWEST_KEPT and backup.reason not in _KEPT_FOR_GOOD:
            extra.append(backup)
        periods_seen.add(period)
    return extra


def contents(backup: Backup) -> Contents:
    standing = steps.c.undone.is_(False)
    kinds = select(documents.c.kind, func.count()).group_by(documents.c.kind)
    last = select(steps.c.label).where(standing).order_by(steps.c.id.desc()).limit(1)
    with _opened(backup, "Could not read this backup") as connection:
        return Contents(
            {kind: number for kind, number in connection.execute(kinds)},  # noqa: C416
            connection.scalar(select(func.count()).where(standing)) or 0,
            connection.scalar(last) or "",
        )


def restore(backup: Backup, folder: Path) -> Path:
    """Always into a new file."""
    target = unused(folder, f"{backup.saga_name} (restored)")
    with _opened(backup, "Could not restore this backup") as source:
        folder.mkdir(parents=True, exist_ok=True)
        with drafting(target) as copy:
            copy_database(source, copy)
    return target


@contextmanager
def _opened(backup: Backup, failure: str) -> Iterator[Connection]:
    """Only if every page is sound. To SQLite, so is an empty file."""
    with explained(failure), closing(connect(backup.path)) as connection:
        with connection.begin():
            if not (is_sound(connection) and inspect(connection).has_table(steps.name)):
                raise SagaError.because(failure, DAMAGED)
        yield connection


def _is_whole(backup: Backup) -> bool:
    with suppress(SagaError), _opened(backup, ""):
        return True
    return False
