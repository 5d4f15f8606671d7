"""Collecting garbage between keys, and only on the window's thread."""

import gc

from PySide6.QtCore import QObject, QTimer

_OBJECTS_BETWEEN_COLLECTIONS = 10_000
_COLLECTIONS_BETWEEN_DEEPER_ONES = 10
_LOOK_EVERY = 1000  # Milliseconds.


def take_over_collecting(owner: QObject) -> QTimer:
    """Python collects on any thread, and a Qt object that dies on another can hang the window."""
    gc.freeze()  # A full collection of all that is loaded would hold a key up for several frames.
    gc.disable()
    timer = QTimer(owner, interval=_LOOK_EVERY)
    timer.timeout.connect(_collect_if_due)
    timer.start()
    return timer


def _collect_if_due() -> None:
    objects, *collections = gc.get_count()
    if objects > _OBJECTS_BETWEEN_COLLECTIONS:
        due = (age for age, n in enumerate(collections, 1) if n > _COLLECTIONS_BETWEEN_DEEPER_ONES)
        gc.collect(max(due, default=0))
