import os
from pathlib import Path
from random import Random

import pytest
from hypothesis import settings

from tephra_desk import paths

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
paths.cache_folder = lambda: Path(__file__).parents[1] / ".content_cache"
settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def qapp_args():
    from tephra_desk.gui.app import ARGUMENTS

    return ARGUMENTS


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test reads or writes the real documents, settings or logs."""
    home = tmp_path / "home"
    monkeypatch.setattr(paths, "sagas_folder", lambda: home / "Documents")
    monkeypatch.setattr(paths, "settings_file", lambda: home / "settings.ini")
    monkeypatch.setattr(paths, "own_folder", lambda: home / "data")
    monkeypatch.setattr(paths, "log_file", lambda: home / "desk.log")
    return home


@pytest.fixture
def desk(tmp_path):
    from tephra_desk.prep.campaign import Campaign

    made = Campaign.create(tmp_path / "test.tephra")
    yield made
    made.close()


@pytest.fixture
def rolled():
    """Makes interviews in which the desk rolls every die."""
    from tephra_desk.core.interview import Interview

    dice = Random(1)
    return lambda: Interview(dice, lambda _question: True)
