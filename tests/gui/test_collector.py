"""No Qt object is left to die on a forecast's thread."""

import gc
import threading
import weakref

import pytest
from PySide6.QtCore import QFileSystemWatcher, QObject
from shiboken6 import isValid

from tephra_desk.gui.collector import take_over_collecting
from tests.gui.narrator import settle


@pytest.fixture
def collecting(qapp):
    timer = take_over_collecting(qapp)
    yield
    timer.stop()
    gc.unfreeze()
    gc.enable()


def test_garbage_is_collected_on_the_windows_thread_alone(collecting, qtbot):
    died_on, kept, litter = [], [], QObject()
    litter.itself = litter
    weakref.finalize(litter, lambda: died_on.append(threading.current_thread()))
    del litter
    busy = threading.Thread(target=lambda: kept.extend([] for _ in range(50_000)))
    busy.start()
    busy.join()
    qtbot.waitUntil(lambda: bool(died_on))
    assert died_on == [threading.main_thread()]


def test_a_refused_saga_leaves_nothing_watching(narrator, collecting, tmp_path):
    (cut := tmp_path / "cut.tephra").write_bytes(
        narrator.session.desk.saga.path.read_bytes()[:9000]
    )
    narrator.press("Ctrl+O")
    narrator.choose_file(cut)
    assert narrator.window.trouble.isVisible()
    settle()
    watchers = [each for each in gc.get_objects() if isinstance(each, QFileSystemWatcher)]
    assert [each for each in watchers if isValid(each)] == []
