"""One row of a command's working, and the figures that stand in it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from tephra_desk.core.report import Figure, Tone, Verdict
from tephra_desk.gui import theme
from tephra_desk.gui.theme import Colour
from tephra_desk.gui.widgets.boxes import STRETCH, column, holding, row
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.gui.widgets.text import Label, ShortLabel

_TONES: dict[Tone, Colour] = {"plain": "text", "good": "good", "bad": "bad"}
_SHARES = (4, 5)  # The second cell has the verdict beside its boxes.


class FigureCell(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._title = ShortLabel(face="small", tone="dim")
        self._value = Label(face="figure", wrap=True)
        self._value.setMinimumHeight(theme.px(29))
        self.in_one_line = False
        self._note = Label(face="small", tone="dim", wrap=True)
        self.caption = Label(face="small", wrap=True)
        self.setLayout(column(self._title, self._value, self._note, self.caption, STRETCH, gap=2))

    def present(self, figure: Figure, caption: str) -> None:
        whole = f"{figure.title}: {figure.value}" + f" · {figure.note}" * bool(figure.note)
        self._title.setVisible(not self.in_one_line)
        self._value.setVisible(not self.in_one_line)
        self._title.setText(figure.title)
        self._value.setText(figure.value)
        self._note.show_text(*((whole, "text") if self.in_one_line else (figure.note, "dim")))
        self.caption.setText(caption)
        self.caption.setVisible(bool(caption))

    def leave_free(self, width: int) -> None:
        """At the end of its value, for a verdict that lies over it."""
        self._value.setContentsMargins(0, 0, width, 0)


class WorkRow(QFrame):
    """Cells two abreast, unless it is slim or narrow, with the verdict and any choices."""

    unfolded = Signal()

    def __init__(self, *, slim: bool) -> None:
        super().__init__()
        self.setObjectName("sheet-row")
        self.verdict = Label(face="figure")
        self.verdict.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._cells = QGridLayout()
        self._cells.setHorizontalSpacing(10)
        self._cells.setVerticalSpacing(2)
        for place, share in enumerate(_SHARES[: 1 if slim else 2]):
            self._cells.setColumnStretch(place, share)
        self._side = column(gap=3)
        self._slim, edge = slim, 2 if slim else 5
        layout = row(self._cells, self._side, margins=(12, edge, 12, edge))
        layout.setStretch(0, 1)
        self._whole = holding(layout)
        self._gist, self._brief_verdict = ShortLabel(), Label(face="bold")
        self._brief = holding(row(self._gist, STRETCH, self._brief_verdict, margins=(12, 3, 12, 3)))
        self._brief.setToolTip("Click to change its dice or its choices.")
        self.setLayout(column(self._brief, self._whole, gap=0))
        self._opened = self._is_overlaid = self._is_narrow = False
        self._held: list[QWidget] = []

    def fold(self, gist: str, verdict: Verdict) -> None:
        """With a gist the row takes one line, until it is clicked."""
        for label in (self.verdict, self._brief_verdict):
            label.show_text(verdict.text, _TONES[verdict.tone])
        self._gist.setText(gist)
        if self._is_overlaid and not self._is_narrow:
            self._keep_verdict_clear()
        under = self._held[:2][-1:] if verdict.text and self._is_overlaid else []
        for cell in (each for each in self._held if isinstance(each, FigureCell)):
            cell.leave_free(self.verdict.sizeHint().width() * (cell in under))
        folded = bool(gist) and not self._opened
        self._brief.setVisible(folded)
        self._whole.setVisible(not folded)

    @property
    def is_folded(self) -> bool:
        return self._whole.isHidden()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._opened = True
        if self.is_folded:
            self.unfolded.emit()

    def hold(self, widgets: list[QWidget], *, narrow: bool) -> None:
        narrow = narrow and not self._slim
        if (widgets, narrow) == (self._held, self._is_narrow):
            return
        for widget in (*self._held, self.verdict):
            self._cells.removeWidget(widget)
            self._side.removeWidget(widget)
        self._held, self._is_narrow = widgets, narrow
        cells = [widget for widget in widgets if not isinstance(widget, KeyButton)]
        buttons = [widget for widget in widgets if widget not in cells]
        stacked = self._slim or narrow
        for place, cell in enumerate(cells):
            alone = stacked or (place == len(cells) - 1 and place % 2 == 0)
            line, across = (place, 0) if stacked else divmod(place, 2)
            self._cells.addWidget(cell, line, across, 1, 2 if alone else 1)
            if isinstance(cell, FigureCell):
                cell.in_one_line = alone and (place > 0 or narrow)
        if narrow:
            self._place_verdict_beside(cells)
        else:
            self._place_verdict(overlaid=not (buttons or self._slim))
        for place, button in enumerate(buttons, len(cells)):
            if cells and not narrow:
                self._side.addWidget(button, 0, Qt.AlignmentFlag.AlignRight)
            else:
                self._cells.addWidget(button, place, 0, 1, 2)
        for widget in widgets:
            widget.show()

    def _place_verdict_beside(self, cells: list[QWidget]) -> None:
        """The last die's boxes, since a figure's words take the whole width."""
        dice = [line for line, cell in enumerate(cells) if not isinstance(cell, FigureCell)]
        self._place_verdict(overlaid=bool(dice), line=max(dice, default=0))

    def _place_verdict(self, *, overlaid: bool, line: int = 0) -> None:
        """Level with the boxes, it leaves the whole width to the titles and the modifiers."""
        self._is_overlaid = overlaid
        self.verdict.setContentsMargins(theme.px(10), theme.px(21) * overlaid, 0, 0)
        self._cells.setColumnMinimumWidth(1, 0)
        if overlaid:
            corner = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop
            self._cells.addWidget(self.verdict, line, 1, corner)
            self.verdict.raise_()
        else:
            self._side.addWidget(self.verdict)

    def _keep_verdict_clear(self) -> None:
        beside = self._held[1].minimumSizeHint().width() if self._held[1:] else 0
        self._cells.setColumnMinimumWidth(1, beside + self.verdict.sizeHint().width())
