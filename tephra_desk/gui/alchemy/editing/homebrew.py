"""The narrator's own entries, for what the text leaves to the core book or has lost."""

from functools import partial

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QLineEdit

from tephra_desk.core.errors import BadInputError
from tephra_desk.core.wording import capital
from tephra_desk.gui.alchemy.editing.draft import Draft, SheetDraft
from tephra_desk.gui.alchemy.editing.entry_forms import KINDS, finished
from tephra_desk.gui.alchemy.editing.form import Form, packed
from tephra_desk.gui.alchemy.editing.own_entries import with_entry, without_entry
from tephra_desk.gui.alchemy.editing.page import Page, Step, scrolled
from tephra_desk.gui.alchemy.editing.power_form import LONGEST_SUMMARY, check_timing
from tephra_desk.gui.widgets.boxes import STRETCH, column, row
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.gui.widgets.picker import ENTER_KEYS
from tephra_desk.gui.widgets.text import Label
from tephra_desk.rulesets.alchemy.proofreading import powers_in
from tephra_desk.rulesets.alchemy.terms import Described

_NONE_YET = (
    "Start an entry with one of the buttons above. It belongs to this stat block, and one that has "
    "the name of an entry in the book takes that one's place here."
)


class HomebrewPage(Page):
    """The entry in hand goes on the sheet when it is kept, and whenever the step is left."""

    def __init__(self, draft: SheetDraft) -> None:
        super().__init__(draft)
        self._entry = Draft(Described())
        self._section, self._opened, self._turns = "", self._entry.value, 0
        self._place: int | None = None
        self.form = Form(self._entry)
        self._entry.signals.changed.connect(draft.signals.changed)
        self._entry.signals.refused.connect(draft.signals.refused)
        starts = (
            self.form.button(f"New {kind.noun}", partial(self._open, section, None))
            for section, kind in KINDS.items()
        )
        starters = packed(*starts, gap=4)
        made = self.form.part(lambda: (draft.value.homebrew, self._turns), self._made)
        self._fields = self.form.part(lambda: self._turns, self._entry_fields)
        layout = column(starters, made, gap=8)
        layout.addWidget(self._fields, 1)
        self.setLayout(layout)

    def settle(self) -> bool:
        if not super().settle():
            return False
        if self._entry.value == self._opened:
            return True
        try:
            self._keep()
        except BadInputError as mistake:
            self.draft.signals.refused.emit(str(mistake))
            return False
        return True

    def typed(self) -> list[object]:
        return [*super().typed(), *[self._entry.value] * (self._entry.value != self._opened)]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self._section:
            self._open("", None)
        else:
            event.ignore()

    def _keep(self) -> None:
        entry, section = self._entry.value, self._section
        if not entry.name:
            raise BadInputError(f"Give the {KINDS[section].noun} a name, or delete it.")
        for power in powers_in(entry):
            check_timing(power)
        self.draft.take(with_entry(self.draft.value, section, self._place, finished(entry)))
        if self._place is None:
            self._place = len(self.draft.get(f"homebrew.{section}")) - 1
        self._opened = entry

    def _open(self, section: str, place: int | None) -> None:
        if self.settle():
            self._turn_to(section, place)

    def _turn_to(self, section: str, place: int | None) -> None:
        self._section, self._place, self._turns = section, place, self._turns + 1
        blank = KINDS[section].blank if section else Described()
        self._opened = blank if place is None else self.draft.get(f"homebrew.{section}.{place}")
        self._entry.take(self._opened)
        for box in self._fields.findChildren(QLineEdit):
            if box.accessibleName() == "Name of the entry" and box.isVisibleTo(self):
                box.setFocus()

    def _delete(self) -> None:
        if self._place is not None:
            self.draft.take(without_entry(self.draft.value, self._section, self._place))
        self._turn_to("", None)

    def _made(self, form: Form) -> QLayout:
        chips: list[KeyButton] = []
        for section, kind in KINDS.items():
            for place, entry in enumerate(self.draft.get(f"homebrew.{section}")):
                chips.append(form.button(entry.name, partial(self._open, section, place), "tab"))
                in_hand = (section, place) == (self._section, self._place)
                chips[-1].present(entry.name, kind.noun, lit=in_hand, hint="Edit it")
        return packed(*chips, gap=4)

    def _entry_fields(self, form: Form) -> QLayout:
        if not self._section:
            return column(Label(_NONE_YET, tone="dim", wrap=True), STRETCH)
        kind = KINDS[self._section]
        keep = form.button("Keep", partial(self._open, "", None))
        keep.present("Keep", "Enter")
        title = Label(f"{capital(kind.noun)} of your own", "heading", "brass")
        naming = row(gap=8)
        naming.addLayout(form.text("Name of the entry", "name"), 1)
        naming.addLayout(form.text("In your words", "summary", longest=LONGEST_SUMMARY), 2)
        return column(
            row(title, STRETCH, form.button("Delete", self._delete), keep),
            scrolled("The entry", naming, kind.fields(form, self.draft.content), gap=6),
        )


HOMEBREW = Step(
    "Homebrew",
    "For what the text leaves to the core book, or has lost. These are marked as your own.",
    HomebrewPage,
)
