"""Labels, tips and menu entries in which the narrator's text stays text."""

from collections.abc import Iterable
from html import escape

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from tephra_desk.gui import theme
from tephra_desk.gui.theme import Colour, Face


def tip(lines: Iterable[str]) -> str:
    """Qt guesses whether a tooltip is markup, so it always is, with the text escaped."""
    body = "<br>".join(escape(line) for line in lines if line)
    return f"<qt>{body}</qt>" if body else ""


def menu_text(text: str) -> str:
    return text.replace("&", "&&").replace("\t", " ")


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Sets a property that the style sheet selects on."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        font = widget.font()  # Qt would put back the one that it had when first styled.
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        widget.setFont(font)


class Label(QLabel):
    def __init__(
        self, text: str = "", face: Face = "plain", tone: Colour = "text", *, wrap: bool = False
    ) -> None:
        super().__init__()
        self.face = face
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setFont(theme.font(face))
        self.setProperty("tone", tone)
        self.setWordWrap(wrap)
        if wrap:
            self.setMinimumWidth(1)

    def show_text(self, text: str, tone: Colour | None = None) -> None:
        self.setText(text)
        if tone:
            restyle(self, "tone", tone)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self.setFont(theme.font(self.face))
        super().changeEvent(event)


class ShortLabel(Label):
    """One line that gives way with an ellipsis, and never widens its window."""

    def __init__(self, text: str = "", face: Face = "plain", tone: Colour = "text") -> None:
        super().__init__(text, face, tone)
        self.brief = ""  # Stands for a text that does not fit.
        self.setMinimumWidth(1)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def shown(self) -> str:
        if self.sizeHint().width() <= self.width():
            return self.text()
        elide = self.fontMetrics().elidedText
        return elide(self.brief or self.text(), Qt.TextElideMode.ElideRight, self.width())

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setPen(theme.colour(self.property("tone")))
        painter.drawText(self.rect(), self.alignment() | Qt.TextFlag.TextSingleLine, self.shown())
