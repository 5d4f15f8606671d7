"""What the three dialogs share: steps on the left, the stat block so far on the right."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QLineEdit, QStackedWidget, QWidget

from tephra_desk.core.errors import BadInputError, RefusedError
from tephra_desk.gui import theme
from tephra_desk.gui.alchemy.editing.draft import SheetDraft
from tephra_desk.gui.alchemy.editing.page import Page, Step
from tephra_desk.gui.alchemy.editing.summary import draw_summary
from tephra_desk.gui.drafts import DraftDialog
from tephra_desk.gui.widgets.boxes import (
    STRETCH,
    column,
    holding,
    row,
    scrolling,
    size_within_screen,
)
from tephra_desk.gui.widgets.button import KeyButton, keyed_button
from tephra_desk.gui.widgets.drawing import Canvas
from tephra_desk.gui.widgets.number_box import NumberBox
from tephra_desk.gui.widgets.picker import ENTER_KEYS, Picker
from tephra_desk.gui.widgets.table import Table
from tephra_desk.gui.widgets.text import Label, ShortLabel
from tephra_desk.rulesets.alchemy import legality
from tephra_desk.rulesets.alchemy.sheet import Sheet

Save = Callable[[Sheet], bool]
_WIDEST_RAIL, _WIDEST_SIDE = 250, 290  # Large text must leave room for the step itself.
_HIDDEN_ON_PURPOSE = Qt.WidgetAttribute.WA_WState_ExplicitShowHide


class Frame(DraftDialog):
    save_key = "Ctrl+S"
    naming_step = 0

    def __init__(
        self, parent: QWidget, title: str, sheet: Sheet, steps: Sequence[Step], save: Save
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.draft, self.steps, self._save = SheetDraft(sheet), steps, save
        self._untouched = self.draft.value
        self._place, self._made = 0, dict[int, Page]()
        self._pages = QStackedWidget()
        self.title, self.advice = ShortLabel(face="title"), Label(tone="dim", wrap=True)
        self.problem = Label(tone="bad", wrap=True)
        self.rail = Table("Steps", {"Number": 32, "Step": 0})
        self.rail.horizontalHeader().hide()
        self.rail.setFixedWidth(min(theme.px(200), _WIDEST_RAIL))
        self.rail.chosen.connect(self.go_to)
        self.summary = Canvas("So far", lambda wide: draw_summary(self.draft.value, wide))
        aside = scrolling(holding(column(self.summary, STRETCH)), "So far")
        aside.setFixedWidth(min(theme.px(270), _WIDEST_SIDE))
        page = column(self.title, self.advice, gap=4)
        page.addSpacing(6)
        page.addWidget(self._pages, 1)
        body = row(self.rail, gap=16)
        body.addLayout(page, 1)
        body.addWidget(aside)
        self._buttons = holding(self._button_row())
        self.setLayout(column(body, self._buttons, gap=10, margins=(14, 12, 14, 12)))
        size_within_screen(self, 1300, 690)
        self.draft.signals.changed.connect(self._refresh)
        self.draft.signals.refused.connect(self.problem.setText)
        self.go_to(0)

    @property
    def page(self) -> Page:
        return self._made[self._place]

    def go_to(self, place: int) -> None:
        """A mistake keeps its step in view."""
        if self._made and not self.page.settle():
            QTimer.singleShot(0, self, self._show_rail)  # A click has yet to select its row.
            return
        self._place = place = min(max(place, 0), len(self.steps) - 1)
        if place not in self._made:
            self._made[place] = self.steps[place].make(self.draft)
            self._pages.addWidget(self.page)
        self._pages.setCurrentWidget(self.page)
        self.title.setText(self.steps[place].title)
        self.advice.setText(self.steps[place].advice)
        self._show_rail()
        self._refresh()
        stops = list(_tab_stops(self.page))
        searches = [
            stop
            for stop in stops
            if isinstance(stop.parent(), Picker) and isinstance(stop, QLineEdit)
        ]
        first = (searches or stops or [self.rail])[0]
        first.setFocus()
        if isinstance(first, NumberBox):
            first.selectAll()
        elif isinstance(first, QLineEdit):
            first.end(False)

    def enter(self) -> None:
        if self._place + 1 < len(self.steps):
            self.go_to(self._place + 1)
        else:
            self.save()

    def result_sheet(self) -> Sheet:
        return self.draft.value

    def caution(self) -> str:
        """What to say before the first save."""
        found = legality.problems(self.draft.value)
        return f"{found[0]} Save again to keep it as it is." if found else ""

    def save(self) -> None:
        """Stays open, with all that was chosen, if anything is wrong."""
        if not self.page.settle():
            return
        if not self.draft.value.name:
            self.go_to(self.naming_step % len(self.steps))
            self.problem.setText("Give it a name.")
            return
        if (caution := self.caution()) and self.warns("saving", caution):
            return
        try:
            if self._save(self.result_sheet()):
                self.accept()
            else:
                self.problem.setText("It was not saved. All that you entered is still here.")
        except (BadInputError, RefusedError) as problem:
            self.problem.setText(str(problem))

    @property
    def is_unsaved(self) -> bool:
        return self.draft.value != self._untouched or bool(self.page.typed())

    def complain(self, words: str) -> None:
        self.problem.setText(words)

    def typed(self) -> object:
        return self.page.typed()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.enter()
        else:
            super().keyPressEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Fields come and go, so the order of Tab is worked out each time."""
        stops = [self.rail, *_tab_stops(self.page), *_tab_stops(self._buttons)]
        for first, second in pairwise(stops):
            self.setTabOrder(first, second)
        return super().focusNextPrevChild(forward)

    def _refresh(self) -> None:
        self.forget_warning()
        self.problem.clear()
        self.page.refresh()
        self.summary.redraw()

    def _show_rail(self) -> None:
        cells = [[str(number), each.title] for number, each in enumerate(self.steps, 1)]
        self.rail.present(cells, self._place)

    def _button_row(self) -> QLayout:
        back = keyed_button(self, "Back", "PgUp", lambda: self.go_to(self._place - 1))
        onward = keyed_button(self, "Next", "PgDown", lambda: self.go_to(self._place + 1))
        cancel, save = (
            KeyButton("Cancel", "Esc"),
            keyed_button(self, "Save", "Ctrl+S", self.save, "primary"),
        )
        cancel.clicked.connect(self.reject)
        if self.save_key != Frame.save_key:
            save.present("Save", self.save_key)
        layout = row(back, onward, gap=8)
        layout.addWidget(self.problem, 1)
        layout.addWidget(cancel)
        layout.addWidget(save)
        return layout


def _tab_stops(parent: QWidget) -> Iterator[QWidget]:
    """In reading order, which is that in which a layout hands its widgets to their parent.

    Not by `QLayout.itemAt`, whose wrappers outlive their items and are then taken for other things.
    """
    for child in parent.children():
        if not isinstance(child, QWidget):
            continue
        if child.isHidden() and child.testAttribute(_HIDDEN_ON_PURPOSE):
            continue
        if child.focusPolicy().value & Qt.FocusPolicy.TabFocus.value:
            yield child
        else:
            yield from _tab_stops(child)
