"""The About box and its licences."""

import tomllib
from importlib import metadata
from pathlib import Path

import pytest
from PySide6.QtWidgets import QLabel

from tephra_desk import __version__, paths
from tephra_desk.gui.dialogs.about import AboutBox, components

PROJECT = tomllib.loads(Path(__file__).parents[2].joinpath("pyproject.toml").read_text("utf-8"))


@pytest.fixture
def box(narrator):
    box = AboutBox(narrator.window)
    box.show()
    narrator.activate(box)
    return box


def test_it_gives_the_version_and_the_notice_without_holding_up_play(box):
    words = " ".join(label.text() for label in box.findChildren(QLabel))
    assert f"Tephra Desk {__version__}" in words
    assert "unofficial" in words
    assert not box.isModal()


def test_the_arrow_keys_turn_to_each_licence(box, narrator):
    assert "The Tephra Desk contributors" in box.page.toPlainText()
    for _ in range([component.name for component in box.components].index("Qt")):
        narrator.press("Down")
    assert "LGPL" in box.terms.text()
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in box.page.toPlainText()


def test_every_dependency_is_listed_and_no_tool():
    names = {component.name for component in components()}
    for need in PROJECT["project"]["dependencies"]:
        name = need.partition(">")[0].partition("=")[0]
        assert metadata.distribution(name).name in names
    assert {"Qt", "Python", "SQLite", "shiboken6"} <= names
    assert "pytest" not in names


def test_each_part_has_more_than_the_name_of_its_licence():
    assert [part.name for part in components() if len(part.text.split()) < 10] == []


def test_every_bundled_licence_file_is_shown():
    shown = "".join(component.text for component in components())
    files = [*paths.resource("licences").glob("*.txt"), *paths.resource().rglob("*LICENSE*")]
    assert files
    assert [file.name for file in files if file.read_text("utf-8") not in shown] == []
