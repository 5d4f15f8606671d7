"""The builder: the book's ten steps (p. 24), with the character so far beside them."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QLayout, QStackedWidget, QWidget

from tephra_desk.core.errors import BadInputError, RefusedError
from tephra_desk.gui import theme
from tephra_desk.gui.drafts import DraftDialog
from tephra_desk.gui.tephra.builder.augment_step import AugmentStep
from tephra_desk.gui.tephra.builder.belonging_steps import ArmsStep, GearStep
from tephra_desk.gui.tephra.builder.character import Character
from tephra_desk.gui.tephra.builder.last_steps import FinishStep, StoryStep
from tephra_desk.gui.tephra.builder.number_steps import AttributeStep, DerivedStep
from tephra_desk.gui.tephra.builder.race_step import RaceStep
from tephra_desk.gui.tephra.builder.saving import Saver
from tephra_desk.gui.tephra.builder.skill_step import SkillStep
from tephra_desk.gui.tephra.builder.specialty_step import SpecialtyStep
from tephra_desk.gui.tephra.builder.step import Step, captioned
from tephra_desk.gui.tephra.builder.summary import draw_summary, worded
from tephra_desk.gui.tephra.typed import Session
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
from tephra_desk.gui.widgets.picker import ENTER_KEYS
from tephra_desk.gui.widgets.table import Table
from tephra_desk.gui.widgets.text import Label, ShortLabel
from tephra_desk.prep.tephra import homebrew
from tephra_desk.rulesets.tephra.crafts import makers
from tephra_desk.rulesets.tephra.state import Combatant
from tephra_desk.rulesets.tephra.terms import TOP_LEVEL

STEPS: tuple[type[Step], ...] = (
    *(RaceStep, SkillStep, AttributeStep, SpecialtyStep, AugmentStep),
    *(ArmsStep, GearStep, DerivedStep, StoryStep, FinishStep),
)
_SKILLS, _SPECIALTIES = STEPS.index(SkillStep), STEPS.index(SpecialtyStep)
_WIDEST_RAIL, _WIDEST_SIDE = 262, 274  # Large text must leave room for the step itself.
_TYPED = "This stat block was typed. Saving replaces its numbers with those that its choices give."


class Builder(DraftDialog):
    def __init__(self, window: QWidget, session: Session, combatant: Combatant | None) -> None:
        super().__init__(window)
        self.setWindowTitle(f"Building {combatant.name}" if combatant else "Building a character")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._saver = Saver(session, combatant, built=True)
        brews = homebrew.abilities(session.desk.documents)
        character = self.character = Character(self._saver.opened, brews, session.dice)
        self._untouched = character.sheet
        self.steps = [step(character) for step in STEPS]
        self._pages = QStackedWidget()
        for step in self.steps:
            self._pages.addWidget(step)
        self.title, self.advice = ShortLabel(face="title"), Label(tone="dim", wrap=True)
        self.problem = Label(tone="bad", wrap=True)
        self.summary = Canvas("The character so far", partial(draw_summary, character))
        aside = scrolling(holding(column(self.summary, STRETCH)), "The character so far")
        aside.setFixedWidth(min(theme.px(262), _WIDEST_SIDE))
        page = column(row(self.title, STRETCH, self._level_tabs()), self.advice, gap=4)
        page.addSpacing(6)
        page.addWidget(self._pages, 1)
        body = row(self._rail(), gap=16)
        body.addLayout(page, 1)
        body.addWidget(aside)
        self.setLayout(column(body, self._buttons(), gap=10, margins=(14, 12, 14, 12)))
        size_within_screen(self, 1260, 680)
        character.changed.connect(self._refresh)
        self.go_to(0)
        if combatant and combatant.sheet.build is None:
            self.problem.setText(_TYPED)

    @property
    def step(self) -> Step:
        return self.steps[self._pages.currentIndex()]

    def go_to(self, place: int, level: int | None = None) -> None:
        self._pages.setCurrentIndex(place)
        self.character.turn_to(level or self.character.level)
        self.step.arrive()

    def level_up(self, top: int) -> None:
        first = self.character.build.level + 1
        self.top.setCurrentIndex(top - 1)
        self.go_to(_SKILLS, min(first, top))

    def next(self) -> None:
        """Each level has its skills and then its specialty."""
        place, level = self._pages.currentIndex(), self.character.level
        if place == _SPECIALTIES and level < self.character.build.level:
            self.go_to(_SKILLS, level + 1)
        elif place == _SKILLS and level > 1:
            self.go_to(_SPECIALTIES)
        elif place + 1 < len(STEPS):
            self.go_to(place + 1, 1 if place < _SKILLS else None)
        else:
            self.save()

    def back(self) -> None:
        place, level = self._pages.currentIndex(), self.character.level
        if level > 1 and place == _SKILLS:
            self.go_to(_SPECIALTIES, level - 1)
        elif level > 1 and place == _SPECIALTIES:
            self.go_to(_SKILLS)
        else:
            self.go_to(max(place - 1, 0))

    def save(self) -> None:
        """Stays open, with all that was chosen, if anything is wrong."""
        character = self.character
        if not character.sheet.name:
            self.go_to(len(STEPS) - 1)
            self.problem.setText("Give the character a name.")
            return
        if character.flaws:
            flaw = worded(character.flaws[0], character.build.level)
            if self.warns("flaws", f"{flaw} Save again to keep the character as it is."):
                return
        try:
            if self._saver.save(character.sheet):
                self.accept()
        except (BadInputError, RefusedError) as problem:
            self.problem.setText(str(problem))

    @property
    def is_unsaved(self) -> bool:
        return self.character.sheet != self._untouched

    def complain(self, words: str) -> None:
        self.problem.setText(words)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.next()
        else:
            super().keyPressEvent(event)

    def _print(self) -> None:
        from tephra_desk.gui.printing.preview import PrintPreview
        from tephra_desk.gui.tephra.printing.pages import character_sheets

        PrintPreview(self, character_sheets([self.character.sheet])).show()

    def _refresh(self) -> None:
        character, step = self.character, self.step
        flawed: set[str] = {flaw.topic for flaw in character.flaws}
        if makers.left_to_learn(character.sheet) > 0:  # They can wait, so this holds up no save.
            flawed.add(AugmentStep.topic)
        cells = [
            [str(number), each.title, "to do" * (each.topic in flawed)]
            for number, each in enumerate(self.steps, 1)
        ]
        cells[-1][-1] = "to do" * (not character.sheet.name)
        self.rail.present(cells, self._pages.currentIndex())
        tabbed = step.by_level and character.build.level > 1
        self.title.setText(f"{step.title} at level {character.level}" if tabbed else step.title)
        open_levels = {flaw.level for flaw in character.flaws if flaw.topic == step.topic}
        for level, tab in enumerate(self._tabs, 1):
            hint = f"Level {level}" + ", to do" * (level in open_levels)
            label = str(level) + "•" * (level in open_levels)
            tab.present(label, lit=level == character.level, hint=hint)
            tab.setVisible(tabbed and level <= character.build.level)
        self.advice.setText(step.advice())
        self._next.setEnabled(step is not self.steps[-1])
        self.forget_warning()
        self.problem.clear()
        step.refresh()
        self.summary.redraw()

    def _rail(self) -> QWidget:
        self.rail = Table("Steps", {"Number": 44, "Step": 0, "State": 56})
        self.rail.horizontalHeader().hide()
        self.rail.chosen.connect(self._go_to_what_is_open)
        self.top = QComboBox(maxVisibleItems=TOP_LEVEL)
        self.top.addItems([f"Level {level + 1}" for level in range(TOP_LEVEL)])
        self.top.setCurrentIndex(self.character.build.level - 1)
        self.top.currentIndexChanged.connect(lambda place: self.character.reach(place + 1))
        rail = holding(column(captioned("Build up to", self.top), self.rail, gap=10))
        rail.setFixedWidth(min(theme.px(240), _WIDEST_RAIL))
        return rail

    def _go_to_what_is_open(self, place: int) -> None:
        step, flaws = self.steps[place], self.character.flaws
        levels = (flaw.level for flaw in flaws if step.by_level and flaw.topic == step.topic)
        self.go_to(place, next(levels, None))

    def _level_tabs(self) -> QLayout:
        self._tabs = [KeyButton(look="small") for _ in range(TOP_LEVEL)]
        for level, tab in enumerate(self._tabs, 1):
            tab.clicked.connect(partial(self._turn_to, level))
        return row(*self._tabs, gap=3)

    def _turn_to(self, level: int, _checked: bool = False) -> None:
        self.go_to(self._pages.currentIndex(), level)

    def _buttons(self) -> QLayout:
        back = keyed_button(self, "Back", "PgUp", self.back)
        self._next = keyed_button(self, "Next", "PgDown", self.next)
        cancel = KeyButton("Cancel", "Esc")
        cancel.clicked.connect(self.reject)
        layout = row(back, self._next, gap=8)
        layout.addWidget(self.problem, 1)
        layout.addWidget(keyed_button(self, "Print…", "Ctrl+P", self._print))
        layout.addWidget(cancel)
        layout.addWidget(keyed_button(self, "Save", "Ctrl+S", self.save, "primary"))
        return layout
