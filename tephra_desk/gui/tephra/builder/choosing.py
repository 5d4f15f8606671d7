"""Picking a typed stat block's specialties, traits or stories."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QWidget

from tephra_desk.core.wording import capital
from tephra_desk.gui.name_picker import NamePicker
from tephra_desk.gui.tephra.builder.offers import offer_of
from tephra_desk.gui.widgets.boxes import column, row, size_within_screen
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.gui.widgets.picker import ENTER_KEYS, toggled
from tephra_desk.gui.widgets.text import Label
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.vocabulary import Ability

_GROUPED_BY = {"specialties": "Skill", "traits": "Race", "stories": "Kind"}
_ADVICE = "These bring their effects but not their bonuses, and need no prerequisites."


class AbilityChooser(QDialog):
    changed = Signal(tuple)

    def __init__(
        self, editor: QWidget, field: str, names: Sequence[str], brews: Sequence[Ability]
    ) -> None:
        super().__init__(editor)
        self.setWindowTitle(capital(field))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._names = tuple(names)
        shipped: dict[str, Ability] = getattr(book(), field)
        self._offers = [offer_of(each.name, each) for each in brews]
        self._offers += sorted(
            (offer_of(name, each) for name, each in shipped.items()),
            key=lambda offer: (offer.group, offer.name),
        )
        self._offers += [
            offer_of(name, each, group="Animal")
            for name, each in book().abilities.items()
            if any(name in getattr(animal, field) for animal in book().animals.values())
        ]
        self.picker = NamePicker(field, _GROUPED_BY[field], free_text=True)
        done = KeyButton("Done", "Esc", "primary")
        buttons = row(done, gap=10)
        buttons.addWidget(Label(_ADVICE, "small", "dim", wrap=True), 1)
        self.setLayout(column(self.picker, buttons, margins=(16, 12, 16, 12)))
        size_within_screen(self, 820, 560)
        self.picker.present(self._offers, self._names)
        self.picker.setFocus()
        self.picker.toggled.connect(self._toggle)
        done.clicked.connect(self.accept)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.accept()
        else:
            super().keyPressEvent(event)

    def _toggle(self, name: str) -> None:
        self._names = toggled(self._names, name)
        self.picker.present(self._offers, self._names)
        self.changed.emit(self._names)
