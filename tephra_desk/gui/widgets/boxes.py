"""Short-hand for box layouts and scrolling areas."""

from PySide6.QtCore import QCoreApplication, QEvent, QMargins, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QLayout, QScrollArea, QVBoxLayout, QWidget

from tephra_desk.gui.theme import px

STRETCH = None
Item = QWidget | QLayout | None
Margins = tuple[int, int, int, int]
PANEL_MARGINS = (14, 4, 14, 10)
_DEEPEST_NESTING = 4  # A change of size climbs one layout at a time.


def row(*items: Item, gap: int = 6, margins: Margins = (0, 0, 0, 0)) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, gap, margins)


def column(*items: Item, gap: int = 6, margins: Margins = (0, 0, 0, 0)) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, gap, margins)


def holding(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


class Scroller(QScrollArea):
    def shortfall(self) -> int:
        """How much taller it would have to be not to scroll. Below zero, it has room to spare."""
        content = self.widget()
        assert content is not None
        for _ in range(_DEEPEST_NESTING):
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        # A scroll bar that is there stays for as long as the lines that it wraps need it.
        wrapped = content.heightForWidth(self.viewport().width())
        return (wrapped if wrapped >= 0 else content.sizeHint().height()) - self.viewport().height()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Keys that its content leaves are for whatever holds it."""
        event.ignore()


def scrolling(content: QWidget, name: str) -> Scroller:
    area = Scroller()
    content.setObjectName("scrolled")
    area.setWidget(content)
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setAccessibleName(name)
    return area


def size_within_screen(dialog: QWidget, wide: int, high: int) -> None:
    room = dialog.screen().availableSize().shrunkBy(QMargins(10, 40, 10, 20))
    dialog.resize(QSize(px(wide), px(high)).boundedTo(room))


def _filled(layout: QBoxLayout, items: tuple[Item, ...], gap: int, margins: Margins) -> QBoxLayout:
    layout.setSpacing(gap)
    layout.setContentsMargins(*margins)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)
    return layout
