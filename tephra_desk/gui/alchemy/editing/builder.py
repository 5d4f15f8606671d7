"""The builder: a character by the rules, at any level."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from tephra_desk.core.modifiers import plain, signed
from tephra_desk.core.wording import capital
from tephra_desk.gui.alchemy.editing import profile, shelves
from tephra_desk.gui.alchemy.editing.draft import SheetDraft
from tephra_desk.gui.alchemy.editing.form import Form, Options, Slot, framed, named, packed
from tephra_desk.gui.alchemy.editing.frame import Frame, Save
from tephra_desk.gui.alchemy.editing.homebrew import HOMEBREW
from tephra_desk.gui.alchemy.editing.outfit import OUTFIT
from tephra_desk.gui.alchemy.editing.page import scrolled, step
from tephra_desk.gui.alchemy.editing.shelves import Shelf, picking, shelf_step
from tephra_desk.gui.alchemy.editing.summary import figures_of, why
from tephra_desk.gui.widgets.boxes import column, row
from tephra_desk.gui.widgets.text import Label
from tephra_desk.rulesets.alchemy import legality
from tephra_desk.rulesets.alchemy.book import book
from tephra_desk.rulesets.alchemy.build import Build
from tephra_desk.rulesets.alchemy.peoples import BENEFIT_ROWS, GROUP_BENEFIT, Race
from tephra_desk.rulesets.alchemy.sheet import Sheet
from tephra_desk.rulesets.alchemy.terms import ABILITIES, TOP_LEVEL, Ability

_RACES = Shelf("Races", "races", "build.race", "race", "name")
_CLASSES = Shelf("Classes", "classes", "build.character_class", "class", "name")
_BACKGROUNDS = Shelf("Backgrounds", "backgrounds", "build.background", "background", "name")
_TYPED = "This stat block was typed. Saving replaces its numbers with those that its choices give."


class Builder(Frame):
    naming_step = -1

    def __init__(self, parent: QWidget, sheet: Sheet | None, save: Save) -> None:
        title = f"Building {sheet.name}" if sheet else "Building a character"
        super().__init__(parent, title, _with_build(sheet or Sheet("")), _STEPS, save)
        if sheet and not sheet.build:
            self.problem.setText(_TYPED)


def _with_build(sheet: Sheet) -> Sheet:
    """What a typed stat block has learned becomes its first choices."""
    if sheet.build:
        return sheet
    fields = ("focuses", "improved_focuses", "weapon_groups", "talents", "specializations")
    kept: dict[str, Any] = {each: getattr(sheet, each) for each in (*fields, "arcana", "powers")}
    scores = {ability: sheet.score(ability) for ability in ABILITIES if sheet.score(ability)}
    build = Build(next(iter(book().races)), "Fighter", abilities=scores, **kept)
    return replace(sheet, build=build, defense=None)


def _race_of(draft: SheetDraft) -> Race:
    return draft.content.races[draft.get("build.race")]


def _choosing(draft: SheetDraft, field: str, **dropped: object) -> Callable[[str], None]:
    """A change of mind drops the choices that hung on the old one."""

    def take(name: str) -> None:
        if name != draft.get(f"build.{field}"):
            draft.set("build", replace(draft.get("build"), **{field: name}, **dropped))

    return take


def _race(form: Form, draft: SheetDraft) -> QLayout:
    take = _choosing(draft, "race", race_focus="", race_ability=None, benefits=(), upgrades=())
    gifts = form.part(lambda: _race_of(draft).name, partial(_gifts, draft))
    return column(picking(form, draft, _RACES, take), gifts)


def _gifts(draft: SheetDraft, form: Form) -> QLayout:
    race = _race_of(draft)
    fields = [form.choice("Race focus", "build.race_focus", named(race.focuses, "Choose…"))]
    if not race.raises:
        options = {None: "Choose…", **named(ABILITIES)}
        fields.append(form.choice("Raised ability", "build.race_ability", options))
    for place, caption in enumerate(("First benefit (2d6)", "Second benefit (2d6)")):
        fields.append(form.choice(caption, _benefit(draft, place), _benefits(race)))
    upgrades = [
        form.choice(
            f"Upgrade {place + 1}",
            _nth(draft, "build.upgrades", place),
            named(draft.content.upgrades, "None"),
        )
        for place in range(race.upgrades)
    ]
    return column(row(*fields, gap=8), row(*upgrades, gap=8))


def _nth(draft: SheetDraft, path: str, place: int) -> Slot:
    """One place in a list that has no gaps."""

    def put(value: object) -> None:
        old = draft.get(path)
        draft.set(path, (*old[:place], *filter(None, [value]), *old[place + 1 :]))

    return Slot(lambda: next(iter(draft.get(path)[place:]), ""), put)


def _benefit(draft: SheetDraft, place: int) -> Slot:
    """Any roll shows as its row."""
    roll = _nth(draft, "build.benefits", place)
    return Slot(lambda: roll.get() and min(t for t in BENEFIT_ROWS if t >= roll.get()), roll.put)


def _benefits(race: Race) -> Options:
    options: dict[object, str] = {"": "Choose…"}
    least = 2
    for top, benefit in zip(BENEFIT_ROWS, race.benefits, strict=True):
        words = f"+1 {capital(benefit)}" if benefit in ABILITIES else f"{benefit} focus"
        if benefit.startswith(GROUP_BENEFIT):
            words = f"{benefit.removeprefix(GROUP_BENEFIT)} training"
        options[top] = f"{least}–{top}: {words}" if least < top else f"{top}: {words}"
        least = top + 1
    return options


def _class(form: Form, draft: SheetDraft) -> QLayout:
    levels = {level: f"Level {level}" for level in range(1, TOP_LEVEL + 1)}
    classes = picking(form, draft, _CLASSES, _choosing(draft, "character_class"))
    return column(classes, packed(form.choice("Build up to", "level", levels)))


def _background(form: Form, draft: SheetDraft) -> QLayout:
    def focuses() -> Options:
        background = draft.content.backgrounds.get(draft.get("build.background"))
        return named(background.focuses if background else (), "Choose…")

    take = _choosing(draft, "background", background_focus="")
    focus = form.choice("Background focus", "build.background_focus", focuses)
    return column(picking(form, draft, _BACKGROUNDS, take), packed(focus))


def _deity(form: Form, draft: SheetDraft) -> QLayout:
    return picking(form, draft, shelves.DEITY)


def _abilities(form: Form, draft: SheetDraft) -> QLayout:
    def outcome(ability: Ability) -> str:
        score, typed = draft.value.score(ability), draft.get("build.abilities").get(ability, 0)
        calling = draft.content.classes[draft.get("build.character_class")]
        raised = f"{signed(score - typed)} from the race makes {plain(score)}" * (score != typed)
        primary = f"primary for a {calling.name}" * (ability in calling.primary)
        return capital(" · ".join(filter(None, (raised, primary))))

    grid = _grid()
    for place, ability in enumerate(ABILITIES):
        slot = form.keyed("build.abilities", ability, 0)
        grid.addWidget(Label(capital(ability), "bold"), place, 0)
        grid.addWidget(form.number_box(capital(ability), slot, 0, profile.SCORES), place, 1)
        grid.addWidget(form.words(partial(outcome, ability)), place, 2)
    return scrolled("Abilities", grid)


def _derived(form: Form, draft: SheetDraft) -> QLayout:
    grid = _grid()
    rows = [
        (Label(face="bold"), Label(face="figure"), Label(tone="dim", wrap=True))
        for _ in figures_of(draft.value)
    ]
    for place, labels in enumerate(rows):
        labels[1].setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        for across, label in enumerate(labels):
            grid.addWidget(label, place, across)

    def show() -> None:
        for labels, (name, figure) in zip(rows, figures_of(draft.value).items(), strict=True):
            for label, text in zip(labels, (name, plain(figure.value), why(figure)), strict=True):
                label.setText(text)

    form.follow(show)
    return scrolled("Derived numbers", grid)


def _grid() -> QGridLayout:
    grid = QGridLayout()
    grid.setSpacing(14)
    grid.setColumnStretch(2, 1)
    return grid


def _finish(form: Form, draft: SheetDraft) -> QLayout:
    def purse() -> str:
        background = draft.content.backgrounds.get(draft.get("build.background"))
        if not background:
            return "The background decides the starting money."
        money = draft.content.social_classes[background.group].money
        return f"{background.name} ({background.group}) starts with {money} silver."

    def verdict() -> str:
        return "\n".join(legality.problems(draft.value)) or "Nothing is against the rules."

    return scrolled(
        "Name and finish",
        profile.identity(form, draft, "Exiled gunsmith"),
        row(profile.belongings(form), form.number("Charges", "charges"), gap=8),
        form.words(purse),
        profile.habits(form),
        form.prose("Notes", "notes"),
        framed("By the rules", form.words(verdict, "text")),
    )


_STEPS = (
    step("Race", "Take a race, then its focus, and roll or pick two benefits.", _race),
    step("Class and level", "The class brings its powers as the level rises.", _class),
    step("Background", "It gives one of its two focuses, and the starting money.", _background),
    step("Deity", "A class that casts with Zeal serves one. Anybody else may.", _deity),
    step("Abilities", "As rolled and advanced, before the race has its say.", _abilities),
    shelf_step(
        "Focuses and training",
        "Those that the race, background and class give are taken already.",
        *(shelves.FOCUSES, shelves.IMPROVED, shelves.GROUPS),
    ),
    shelf_step(
        "Talents",
        "Set each grade below the list. Totems and chords are among the powers.",
        *(shelves.TALENTS, shelves.SPECIALIZATIONS, shelves.POWERS),
    ),
    shelf_step(
        "Magic",
        "An arcana brings its spells up to its grade.",
        *(shelves.ARCANA, shelves.SPELLS, shelves.BLESSINGS),
    ),
    shelf_step("Gear", "Materials and runes are on the next step.", *shelves.GEAR),
    OUTFIT,
    HOMEBREW,
    step("Derived numbers", "As they play, armor included.", _derived),
    step("Name and finish", "What is against the rules may be kept: save twice.", _finish),
)
