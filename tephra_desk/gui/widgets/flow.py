"""Widgets set side by side, wrapping like words."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QRect
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from tephra_desk.gui import theme


class Flow(QWidget):
    def __init__(self, gap: int = 6) -> None:
        super().__init__()
        self._gap = gap
        self._items: list[QWidget] = []
        self.line_starters: set[QWidget] = set()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def arrange(self, items: Sequence[QWidget]) -> None:
        """Shows these, in this order, and hides what it showed before."""
        for item in self._items:
            if item not in items:
                item.hide()
        for item in items:
            if item.parent() is not self:
                item.setParent(self)
        self._items = list(items)
        self._place()
        for item in items:
            item.show()

    def event(self, event: QEvent) -> bool:
        # While it is hidden, nothing tells it that its items have changed size.
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Show):
            self._place()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._place()

    def _place(self) -> None:
        gap, room = theme.px(self._gap), self.width()
        x = y = line_height = 0
        for item in self._items:
            size = item.sizeHint().expandedTo(item.minimumSize())
            wide = min(size.width(), room)
            if x and (x + wide > room or item in self.line_starters):
                x, y, line_height = 0, y + line_height + gap, 0
            item.setGeometry(QRect(x, y, wide, size.height()))
            x, line_height = x + wide + gap, max(line_height, size.height())
        self.setFixedHeight(y + line_height)
