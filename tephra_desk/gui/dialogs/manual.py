"""The manual, read from the pages that ship with the program."""

import re
from itertools import product

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QImage,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextTable,
    QTextTableCell,
)
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QTextBrowser, QWidget

from tephra_desk import paths
from tephra_desk.gui import theme
from tephra_desk.gui.widgets.boxes import column, row, size_within_screen

_LINK = re.compile(r"\[([^]]+)]\(docs/([^)]+\.md)\)")
_PAGE_WIDTH = 740


class Manual(QDialog):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setWindowTitle("Manual")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        folder = paths.manual()
        contents = (folder.parent / "README.md").read_text("utf-8").partition("## Manual")[2]
        pages = sorted(folder.rglob("*.md"))
        listed = dict.fromkeys(folder / name for _, name in _LINK.findall(contents))
        self._main = [path for path in listed if path in pages]
        files = dict.fromkeys([*self._main, *pages])
        self._texts = {path: path.read_text("utf-8") for path in files}
        self._listed = self._main
        self.search = QLineEdit(placeholderText="Search the manual")
        self.search.setAccessibleName("Search the manual")
        self.contents = QListWidget()
        self.contents.setAccessibleName("Pages")
        self.contents.setWordWrap(True)
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.page = _Page()
        for widget in (self.search, self.contents):
            widget.setFixedWidth(theme.px(230))
        self.setLayout(
            row(column(self.search, self.contents), self.page, gap=12, margins=(12, 12, 12, 12))
        )
        self.search.textChanged.connect(self._narrow)
        self.search.returnPressed.connect(lambda: self.page.find(self.search.text()))
        self.contents.currentRowChanged.connect(self._turn_to)
        self._narrow("")
        self.contents.setCurrentRow(self._main.index(folder / "play.md"))
        size_within_screen(self, 1060, 660)

    def _narrow(self, typed: str) -> None:
        found = [path for path, text in self._texts.items() if typed.casefold() in text.casefold()]
        self._listed = found if typed else self._main
        self.contents.clear()
        self.contents.addItems(
            [self._texts[p].partition("\n")[0].lstrip("# ") for p in self._listed]
        )
        self.contents.setCurrentRow(0)

    def _turn_to(self, place: int) -> None:
        if place >= 0:
            self.page.setSource(QUrl.fromLocalFile(self._listed[place]))
            self.page.moveCursor(QTextCursor.MoveOperation.Start)
            self.page.find(self.search.text())


class _Page(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Page")
        self.document().setDocumentMargin(theme.px(14))
        self.sourceChanged.connect(self._dress_tables)
        self.sourceChanged.connect(self._space_out)

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        found = super().loadResource(kind, name)
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return found
        smooth = Qt.TransformationMode.SmoothTransformation
        return QImage.fromData(found).scaledToWidth(theme.px(_PAGE_WIDTH), smooth)

    def _space_out(self) -> None:
        block = self.document().begin()
        while block.isValid():
            cursor, look = QTextCursor(block), block.blockFormat()
            if not (cursor.currentTable() or look.nonBreakableLines()):
                look.setTopMargin(theme.px(16 if look.headingLevel() > 1 else 6))
                look.setBottomMargin(theme.px(6))
                cursor.setBlockFormat(look)
            if look.headingLevel():
                cursor.movePosition(cursor.MoveOperation.EndOfBlock, cursor.MoveMode.KeepAnchor)
                cursor.setCharFormat(_heading(look.headingLevel()))
            block = block.next()

    def _dress_tables(self) -> None:
        for table in self.document().rootFrame().childFrames():
            if isinstance(table, QTextTable):
                look = table.format()
                look.setCellPadding(theme.px(5))
                look.setBorder(0)
                table.setFormat(look)
                for place in product(range(table.rows()), range(table.columns())):
                    _rule_off(table.cellAt(*place))


def _heading(level: int) -> QTextCharFormat:
    look = QTextCharFormat()
    look.setFont(theme.font("title" if level == 1 else "heading"))
    look.setForeground(theme.colour("brass"))
    return look


def _rule_off(cell: QTextTableCell) -> None:
    look = cell.format().toTableCellFormat()
    look.setBorder(1)
    look.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    look.setBorderBrush(theme.colour("line"))
    cell.setFormat(look)
