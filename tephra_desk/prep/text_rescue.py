"""A backup that also holds typed text which the saga's file would not take."""

from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from pathlib import Path

from tephra_desk.prep.campaign import Campaign
from tephra_desk.prep.records import Records
from tephra_desk.saga import backups
from tephra_desk.saga.errors import explained
from tephra_desk.saga.file import SagaFile, new_revision
from tephra_desk.stage import Chore


class TextRescue:
    """One backup follows the typing, rather than one for each pause."""

    def __init__(self) -> None:
        self.path: Path | None = None
        self._copied_at = ""  # The saga's revision.

    def keep(self, saga: SagaFile, texts: Iterable[Callable[[Records], Chore]]) -> Path:
        folder, earlier = backups.folder_of(saga.path), self.path
        with explained("Could not back up your latest text"):
            if earlier and earlier.exists() and self._copied_at == saga.revision:
                path = earlier
            else:
                # Under the saga's own revision, it would pass for a plain copy.
                path = backups.named(folder, new_revision(), "rescue")
                saga.copy_to(path)
                self.discard()
                self.path, self._copied_at = path, saga.revision
            with closing(Campaign.open(path)) as copy:
                revision = copy.saga.revision
                for make in texts:
                    chore = make(copy.documents)
                    if any(each.before != each.after for each in chore.changes):
                        copy.commit(chore)
            if copy.saga.revision != revision:
                path = self.path = path.rename(backups.named(folder, copy.saga.revision, "rescue"))
        return path

    def discard(self) -> None:
        if self.path:
            with suppress(OSError):
                self.path.unlink()
        self.path = None
