"""The version, and the licence of everything that the program carries."""

import platform
import re
import sqlite3
import tomllib
from collections.abc import Iterator
from importlib import metadata
from typing import NamedTuple

from PySide6.QtCore import Qt, qVersion
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QDialog, QLabel, QListWidget, QTextEdit, QWidget

from tephra_desk import __version__, paths
from tephra_desk.gui import theme
from tephra_desk.gui.widgets.boxes import STRETCH, column, row, size_within_screen
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.gui.widgets.text import Label, ShortLabel

_NOTICE = (
    "This is an unofficial tool, not made or endorsed by Tephra's publisher. It holds the game's "
    "names and numbers but none of its text: you need the Tephra Playing Guide to play."
)
_DISTRIBUTION = "tephra-desk"
_LICENCE_FILE = re.compile(r"\.dist-info/(licenses/|LICEN[CS]E|COPYING|NOTICE)")
# Their wheels carry no licence text, so they show Qt's.
_PARTS_OF_QT = ("PySide6", "shiboken6")


class Component(NamedTuple):
    name: str
    version: str
    terms: str
    text: str


class AboutBox(QDialog):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setWindowTitle(f"About {paths.APP_NAME}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.components = components()
        self.names = QListWidget()
        self.names.setAccessibleName("Parts of the program")
        self.names.setFixedWidth(theme.px(180))
        self.names.setSpacing(theme.px(1))
        self.names.addItems([component.name for component in self.components])
        self.terms = ShortLabel(face="bold", tone="brass")
        self.page = QTextEdit(readOnly=True, tabChangesFocus=True)
        self.page.setAccessibleName("Licence")
        self.page.document().setDocumentMargin(0)
        self.names.currentRowChanged.connect(self._show_licence)
        self.names.setCurrentRow(0)

        icon = QLabel()
        icon.setPixmap(QIcon(str(paths.resource("icons", "tephra-desk.svg"))).pixmap(theme.px(72)))
        title = Label(f"{paths.APP_NAME} {__version__}", "title")
        heading = row(icon, column(title, Label(_NOTICE, tone="dim", wrap=True), gap=2), gap=16)
        heading.setStretch(1, 1)
        close = KeyButton("Close", "Esc")
        close.clicked.connect(self.close)
        licences = row(self.names, column(self.terms, self.page), gap=16)
        rows = (heading, Label("Licences", "heading", "brass"), licences, row(STRETCH, close))
        self.setLayout(column(*rows, gap=10, margins=(18, 16, 18, 14)))
        size_within_screen(self, 880, 580)

    def _show_licence(self, index: int) -> None:
        name, version, terms, text = self.components[index]
        self.terms.setText(" · ".join(filter(None, [f"{name} {version}".strip(), terms])))
        self.page.setPlainText(text)


def components() -> list[Component]:
    listed = {component.name: component for component in _listed()}
    own, *packages = map(_described, _distributions())
    packages = [
        package._replace(text=listed["Qt"].text)
        if package.name.startswith(_PARTS_OF_QT)
        else package
        for package in packages
    ]
    others = sorted([*listed.values(), *packages], key=lambda component: component.name.lower())
    return [own._replace(name=paths.APP_NAME, version=__version__), *others]


def _listed() -> Iterator[Component]:
    def read(name: str) -> str:
        return paths.resource(name).read_text(encoding="utf-8")

    versions = {
        "Qt": qVersion(),
        "Python": platform.python_version(),
        "SQLite": sqlite3.sqlite_version,
    }
    for name, entry in tomllib.loads(read("licences/index.toml")).items():
        texts = [entry.get("note"), *map(read, entry.get("files", ()))]
        text = "\n\n".join(filter(None, texts))
        yield Component(name, versions.get(name) or "", entry["terms"], text)


def _distributions() -> list[metadata.Distribution]:
    """The program itself, then whatever it requires, however indirectly."""
    found: dict[str, metadata.Distribution] = {}
    wanted = [_DISTRIBUTION]
    while wanted:
        try:
            distribution = metadata.distribution(wanted.pop())
        except metadata.PackageNotFoundError:
            continue  # Required only on another system, or by an older Python.
        if distribution.name not in found:
            found[distribution.name] = distribution
            needs = (need for need in distribution.requires or () if "extra ==" not in need)
            wanted += (re.split(r"[^\w.-]", need)[0] for need in needs)
    return list(found.values())


def _described(distribution: metadata.Distribution) -> Component:
    fields = distribution.metadata
    stated = fields.get_all("License-Expression") or fields.get_all("License") or [""]
    files = (file for file in distribution.files or () if _LICENCE_FILE.search(file.as_posix()))
    texts = [file.read_binary().decode(errors="replace") for file in files]
    # Some packages put the whole licence where its name belongs.
    terms = stated[0].partition("\n")[0]
    return Component(distribution.name, distribution.version, terms, "\n\n".join(texts or stated))
