"""Step 2: placing one level's skill points."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QLineEdit, QSizePolicy

from tephra_desk.core.wording import capital, counted, listed
from tephra_desk.gui import theme
from tephra_desk.gui.tephra.builder.character import Character
from tephra_desk.gui.tephra.builder.step import Step
from tephra_desk.gui.widgets.boxes import STRETCH, column, holding, row, scrolling
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.gui.widgets.picker import ENTER_KEYS
from tephra_desk.gui.widgets.text import Label
from tephra_desk.rulesets.tephra.building import legality
from tephra_desk.rulesets.tephra.building.derive import derive
from tephra_desk.rulesets.tephra.reference.notes import notes
from tephra_desk.rulesets.tephra.terms import ATTRIBUTE_OF, ATTRIBUTES, SKILLS, Skill

_AROUND_A_NAME = 42  # A button's margins, and its points.


class SkillStep(Step):
    title = "Skills"
    topic = "skills"
    by_level = True

    def __init__(self, character: Character) -> None:
        super().__init__(character)
        self.search = QLineEdit(placeholderText="Type the start of a skill, and press Enter")
        self.search.setAccessibleName("Skill")
        self.buttons = {skill: KeyButton() for skill in SKILLS}
        self._next = Label(face="bold", tone="brass")
        self._about = Label(wrap=True)
        about = scrolling(holding(column(self._about, STRETCH)), "About the skills")
        grid = row(gap=4)
        for attribute in ATTRIBUTES:
            names = (skill.title() for skill in SKILLS if ATTRIBUTE_OF[skill] == attribute)
            widest = max(theme.width(name, "plain") for name in names)
            grid.addLayout(self._under(attribute), widest + theme.px(_AROUND_A_NAME))
        layout = column(self._next, self.search, grid, gap=10)
        layout.addWidget(about, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.search)
        self.search.textChanged.connect(self.refresh)

    def advice(self) -> str:
        points = listed(map(str, legality.points_to_place(self.character.level)))
        return f"Place {points} points, each in another skill. A second click takes them back."

    def refresh(self) -> None:
        character = self.character
        so_far = replace(character.build, levels=character.build.levels[: character.level])
        totals, placed = derive(so_far, character.homebrew).sheet.skills, character.in_hand.skills
        for skill, button in self.buttons.items():
            total, hint = totals.get(skill, 0), _summary(skill)
            button.present(skill.title(), str(total or ""), lit=skill in placed, hint=hint)
        left = legality.unplaced(character.build, character.level)
        after = f", then {listed(map(str, left[1:]))}" * (len(left) > 1)
        self._next.setText(
            f"The next skill gets {counted(left[0], 'point')}{after}."
            if left
            else "All are placed."
        )
        if skill_typed := self._typed():
            self._about.show_text(f"{skill_typed.title()}: {_summary(skill_typed)}", "text")
        elif self.search.text().strip():
            self._about.show_text("No skill begins like that.", "bad")
        else:
            lines = (f"{s.title()} +{points}: {_summary(s)}" for s, points in placed.items())
            self._about.show_text("\n".join(lines), "dim")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER_KEYS or not self.search.text():
            event.ignore()
        elif skill := self._typed():
            self.search.clear()
            self._toggle(skill)

    def _under(self, attribute: str) -> QLayout:
        skills = [skill for skill in SKILLS if ATTRIBUTE_OF[skill] == attribute]
        for skill in skills:
            button = self.buttons[skill]
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            button.once = True
            button.clicked.connect(partial(self._toggle, skill))
        heading = Label(capital(attribute), "heading", "brass")
        return column(heading, *(self.buttons[skill] for skill in skills), STRETCH, gap=5)

    def _typed(self) -> Skill | None:
        typed = self.search.text().strip().lower()
        return next((skill for skill in SKILLS if typed and skill.startswith(typed)), None)

    def _toggle(self, skill: Skill, _checked: bool = False) -> None:
        character = self.character
        placed = dict(character.in_hand.skills)
        if skill in placed:
            del placed[skill]
        elif left := legality.unplaced(character.build, character.level):
            placed[skill] = left[0]
        else:
            self._next.setText("All are placed. Click a lit skill to take its points back.")
            return
        character.choose_for_level(skills=placed)


def _summary(skill: str) -> str:
    return notes()["skill"][skill.title()].summary
