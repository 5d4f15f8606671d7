"""One step of a dialog."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget

from tephra_desk.gui.alchemy.editing.draft import SheetDraft
from tephra_desk.gui.alchemy.editing.form import Form
from tephra_desk.gui.widgets.boxes import STRETCH, Item, column, holding, scrolling


class Page(QWidget):
    def __init__(self, draft: SheetDraft) -> None:
        super().__init__()
        self.draft, self.form = draft, Form(draft)

    def refresh(self) -> None:
        self.form.refresh()

    def settle(self) -> bool:
        """Puts all that is typed into the draft. False, having said why, if it cannot."""
        return self.form.settle()

    def typed(self) -> list[object]:
        """What is on the page, and not yet in the draft."""
        return [line.box.text() for line in self.form.lines() if line.unsettled]


@dataclass(frozen=True)
class Step:
    title: str
    advice: str
    make: Callable[[SheetDraft], Page]


def step(title: str, advice: str, lay_out: Callable[[Form, SheetDraft], QLayout]) -> Step:
    def make(draft: SheetDraft) -> Page:
        page = Page(draft)
        page.setLayout(lay_out(page.form, draft))
        return page

    return Step(title, advice, make)


def scrolled(name: str, *rows: Item, gap: int = 9) -> QLayout:
    area = scrolling(holding(column(*rows, STRETCH, gap=gap, margins=(0, 0, 6, 0))), name)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)  # For large text.
    return column(area)
