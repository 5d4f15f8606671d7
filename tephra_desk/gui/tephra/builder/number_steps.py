"""Steps 3 and 8, in which there is nothing to choose: numbers, and the reasons for them."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from tephra_desk.gui import theme
from tephra_desk.gui.tephra.builder.character import Character
from tephra_desk.gui.tephra.builder.step import Step
from tephra_desk.gui.widgets.boxes import STRETCH, column, holding, scrolling
from tephra_desk.gui.widgets.text import Label
from tephra_desk.rulesets.tephra.building.figures import figure, shown, title_of
from tephra_desk.rulesets.tephra.terms import ATTRIBUTES, COMBAT_STATS


class _Numbers(Step):
    names: dict[str, str]

    def __init__(self, character: Character) -> None:
        super().__init__(character)
        grid = QGridLayout()
        grid.setSpacing(14)
        self.rows: dict[str, tuple[Label, Label]] = {}
        for place, (field, name) in enumerate(self.names.items()):
            value, why = self.rows[field] = Label(face="figure"), Label(tone="dim", wrap=True)
            value.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            for across, label in enumerate((Label(name, "bold"), value, why)):
                grid.addWidget(label, place, across)
        grid.setColumnMinimumWidth(1, theme.px(40))
        grid.setColumnStretch(2, 1)
        self.setLayout(column(scrolling(holding(column(grid, STRETCH)), self.title)))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def refresh(self) -> None:
        for field, (value, why) in self.rows.items():
            number, reasons = self._number(field)
            value.setText(number)
            why.setText(", ".join(reasons) or "nothing adds to it")

    def _number(self, field: str) -> tuple[str, tuple[str, ...]]:
        found = figure(self.character.sheet, field)
        return shown(field, found.value), found.reasons


class AttributeStep(_Numbers):
    title = "Attributes"
    names = {field: title_of(field) for field in ATTRIBUTES}

    def advice(self) -> str:
        return "Each is the sum of its skills, with any racial bonus to its rolls."


class DerivedStep(_Numbers):
    title = "Derived statistics"
    names = {field: title_of(field) for field in ("hp", "wounds", "ap", "speed", *COMBAT_STATS)}

    def advice(self) -> str:
        return "As they play, armor included. Changes made in the stat-block editor stay on top."
