"""Steps 9 and 10: stories, and the finishing touches."""

from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit

from tephra_desk.gui.name_picker import NamePicker
from tephra_desk.gui.tephra.builder.character import Character
from tephra_desk.gui.tephra.builder.offers import offer_of
from tephra_desk.gui.tephra.builder.saving import ROLES
from tephra_desk.gui.tephra.builder.step import Step, captioned
from tephra_desk.gui.widgets.boxes import STRETCH, column, row
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.gui.widgets.picker import toggled
from tephra_desk.prep.tephra import names
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.building import legality
from tephra_desk.rulesets.tephra.building.build import MOST_NAMES
from tephra_desk.rulesets.tephra.building.derive import describe
from tephra_desk.table.profile import LONGEST_TACTICS
from tephra_desk.table.terms import LONGEST_NAME


class StoryStep(Step):
    title = "Stories"
    topic = "stories"

    def __init__(self, character: Character) -> None:
        super().__init__(character)
        self.picker = NamePicker("stories", "Kind", free_text=True)
        self.setLayout(column(self.picker))
        self.setFocusProxy(self.picker)
        self.picker.toggled.connect(self._toggle)
        self.picker.waived.connect(character.waive)

    def advice(self) -> str:
        return "Most characters take one background story, and may add any others that fit."

    def refresh(self) -> None:
        build = self.character.build
        every = book().stories | {each.name: each for each in self.character.brews["stories"]}
        offers = [offer_of(n, s, legality.unmet_for_story(build, s)) for n, s in every.items()]
        offers.sort(key=lambda each: (bool(each.lacking), each.group, each.name))
        self.picker.present(offers, build.stories)

    def _toggle(self, name: str) -> None:
        self.character.choose(stories=toggled(self.character.build.stories, name, MOST_NAMES))


class FinishStep(Step):
    title = "Finishings"

    def __init__(self, character: Character) -> None:
        super().__init__(character)
        sheet, amend = character.base, character.amend
        self.name = QLineEdit(sheet.name, maxLength=LONGEST_NAME)
        derived = sheet.build and sheet.description == character.sheet.description == describe(
            character.build
        )
        self.description = QLineEdit("" if derived else sheet.description, maxLength=LONGEST_NAME)
        self.tactics = QLineEdit(sheet.tactics, placeholderText="a line on how they fight")
        self.tactics.setMaxLength(LONGEST_TACTICS)
        self.tactics.setCursorPosition(0)
        self.notes = QPlainTextEdit(sheet.notes, tabChangesFocus=True)
        self.notes.setObjectName("notes")
        self.role, suggest = QComboBox(), KeyButton("Suggest")
        self.role.addItems(list(ROLES.values()))
        self.role.setCurrentText(ROLES[sheet.role, sheet.ally and sheet.role != "adventurer"])
        naming = row(captioned("Name", self.name), column(STRETCH, suggest))
        naming.addLayout(captioned("Role", self.role))
        naming.setStretch(0, 1)
        lines = captioned("Description", self.description), captioned("Tactics", self.tactics)
        layout = column(naming, *lines, gap=10)
        layout.addLayout(captioned("Notes: looks, manner, and what matters to them", self.notes), 1)
        self.setLayout(layout)
        self.setFocusProxy(self.name)
        self.name.textChanged.connect(lambda text: amend(name=text.strip()))
        self.description.textChanged.connect(lambda text: amend(description=text.strip()))
        self.tactics.textChanged.connect(lambda text: amend(tactics=text.strip()))
        self.notes.textChanged.connect(lambda: amend(notes=self.notes.toPlainText().strip()))
        self.role.currentIndexChanged.connect(self._cast)
        suggest.clicked.connect(
            lambda: self.name.setText(names.name(character.build.race, character.dice))
        )

    def advice(self) -> str:
        return "Only the name is needed."

    def refresh(self) -> None:
        self.description.setPlaceholderText(describe(self.character.build))

    def _cast(self, place: int) -> None:
        role, ally = list(ROLES)[place]
        self.character.amend(role=role, ally=ally)
