"""The processes in which fights are fought."""

import gc
import multiprocessing
import os
import pickle
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from itertools import pairwise
from typing import Any, TypeVar

from tephra_desk.core.errors import DeskError, RefusedError
from tephra_desk.forecast.lineup import lined_up
from tephra_desk.forecast.records import Ending, Trial
from tephra_desk.forecast.simulation import fight_out

T = TypeVar("T")
MOST_FIGHTS = 100_000
_MOST_WORKERS = 8
_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # At the usual 700, collecting takes a tenth of the time.
_BATCH, _FIRST_BATCH = 10, 4


class Workers:
    """Started when first wanted."""

    def __init__(self) -> None:
        self.count = min(os.cpu_count() or 1, _MOST_WORKERS)
        self._pool: ProcessPoolExecutor | None = None
        self._lock, self._closed = threading.Lock(), False

    def submit(self, job: Callable[..., T], *arguments: Any) -> Future[T]:
        with self._lock:
            if self._closed:
                raise DeskError("The forecast has been stopped.")
            if self._pool is None:
                spawning = multiprocessing.get_context("spawn")
                self._pool = ProcessPoolExecutor(self.count, spawning, _start_worker)
            return self._pool.submit(job, *arguments)

    def endings(self, trial: Trial, fights: int) -> Iterator[list[Ending]]:
        """Batch by batch, in order. It waits for each, and abandoning it cancels the rest."""
        sides = {c.allegiance for c in trial.fight.combatants if c.in_play or c.is_waiting}
        if not sides >= {"ally", "foe"}:
            raise RefusedError("A forecast needs adventurers on one side and foes on the other.")
        running: list[Future[list[Ending]]] = []
        try:
            pickled = pickle.dumps(lined_up(trial, self._spread))
            fight = partial(fight_out, pickled)
            singly = [range(first, first + 1) for first in range(min(_FIRST_BATCH, fights))]
            yield [ending for (ending,) in self._spread(fight, singly)]  # The soonest estimate.
            for first, last in pairwise([*range(_FIRST_BATCH, fights, _BATCH), fights]):
                running.append(self.submit(fight, range(first, last)))
                if len(running) > self.count:
                    yield running.pop(0).result()
            while running:
                yield running.pop(0).result()
        except BrokenProcessPool as error:
            self._pool = None
            raise DeskError("A process that was fighting the forecast has stopped.") from error
        finally:
            for future in running:
                future.cancel()

    def close(self) -> None:
        with self._lock:
            self._closed = True
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def _spread(self, job: Callable[..., T], *columns: Iterable[Any]) -> list[T]:
        jobs = [self.submit(job, *arguments) for arguments in zip(*columns, strict=True)]
        return [each.result() for each in jobs]


def _start_worker() -> None:
    """It gives way to the window, and never outlives it."""
    if sys.platform != "win32":
        os.nice(5)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
