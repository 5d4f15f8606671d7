"""A whole entry: what it is, how it is used, and what it does."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from tephra_desk.core.wording import capital
from tephra_desk.gui import theme
from tephra_desk.gui.tephra.homebrew import menus
from tephra_desk.gui.tephra.homebrew.conditions import conditions
from tephra_desk.gui.tephra.homebrew.draft import Path
from tephra_desk.gui.tephra.homebrew.effects import effect
from tephra_desk.gui.tephra.homebrew.line import (
    Choice,
    Choices,
    Labels,
    Line,
    Page,
    choices_of,
    flat,
)
from tephra_desk.gui.tephra.homebrew.values import value
from tephra_desk.gui.widgets.boxes import STRETCH, column, holding, row
from tephra_desk.gui.widgets.text import Label
from tephra_desk.prep.tephra.brewing.starters import STARTERS, activated, starter
from tephra_desk.prep.tephra.homebrew import FIELDS, GEAR
from tephra_desk.rulesets.tephra import gear
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.crafts.made import Material
from tephra_desk.rulesets.tephra.describe import UNTIL_WORDS
from tephra_desk.rulesets.tephra.reference import words
from tephra_desk.rulesets.tephra.reference.abilities import SPECIALTY_BONUSES, bonus_words
from tephra_desk.rulesets.tephra.terms import ATTRIBUTES, COMBAT_STATS, SKILLS
from tephra_desk.rulesets.tephra.vocabulary import Ability
from tephra_desk.table.terms import LONGEST_NAME

MOST_EFFECTS = 24
_RULE: Path = ("rule",)
_ACTIVATIONS = {
    "passive": "always on",
    "attack-option": "added to an attack",
    "stance": "a stance",
    "action": "an action",
    "reaction": "a reflex",
}
_TARGETS = ("one", "self", "allies", "party", "foes", "everyone")
_SUMMARY = "A summary, if you like. Otherwise the desk's own sentences are used."


def entry_form(page: Page) -> QWidget:
    parts = list(_sections(page))
    return holding(column(*parts, STRETCH, gap=7, margins=(0, 0, 8, 0)))


def _sections(page: Page) -> Iterator[QWidget]:
    brew = page.draft.brew
    yield _line(page, _identity)
    yield _summary(page)
    if brew.weapon:
        yield _line(page, _weapon)
    if brew.kind == "status":
        yield _line(page, _duration)
        yield _heading("What it does to its bearer")
        yield from _effects(page, _RULE)
    else:
        yield from _use(page, _RULE, "")
    for place in range(len(brew.rule.parts)):
        yield from _use(page, (*_RULE, "parts", place), f"Further use {place + 1}")
    page.scope = ""
    if brew.kind in FIELDS:
        yield _heading("In a built character")
        yield _line(page, _bonuses)
        yield _line(page, _requirements)


def _line(page: Page, write: Callable[[Line], None]) -> QWidget:
    line = Line(page)
    write(line)
    return line.widget()


def _heading(text: str) -> QWidget:
    label = Label(text, "heading", "brass")
    label.setContentsMargins(0, theme.px(5), 0, 0)
    return label


def _identity(line: Line) -> None:
    draft, kind = line.draft, line.draft.brew.kind
    line.text_box(
        "Name", draft.name, f"The {kind}'s name", partial(setattr, draft, "name"), LONGEST_NAME
    )
    line.words(f"{'an' if kind == 'item' else 'a'} {kind}{' of' * (kind == 'specialty')}")
    if kind == "specialty":
        skills = {skill: skill.title() for skill in SKILLS}
        line.pick((*_RULE, "group"), "Skill", {"general": "No skill"} | skills)
    if kind in GEAR:
        line.words("that costs")
        box = line.number(("price",), "Price")
        box.accept("[0-9]{0,7}")
        box.setMinimumWidth(theme.px(80))
        line.words("dukes (ten to a prince)")


def _summary(page: Page) -> QWidget:
    draft = page.draft
    box = QPlainTextEdit(draft.brew.rule.summary, placeholderText=_SUMMARY, tabChangesFocus=True)
    box.setObjectName("notes")
    box.setFixedHeight(theme.px(54))
    page.named(box, "Summary")

    def keep() -> None:
        draft[(*_RULE, "summary")] = box.toPlainText().strip()
        page.typed()

    box.textChanged.connect(keep)
    return box


def _weapon(line: Line) -> None:
    draft, weapon = line.draft, line.draft[("weapon",)]
    kind = book().weapons[weapon.kind]

    def take(name: str) -> None:
        now = draft[("weapon",)]
        variants = tuple(each for each in now.variants if each in gear.variants_for(name))
        draft[("weapon",)] = replace(now, kind=name, variants=variants, ammo="")

    line.pick(("weapon", "kind"), "Kind of weapon", {k: k for k in book().weapons}, take=take)
    variants = {each: each for each in gear.variants_for(weapon.kind)}
    line.several(("weapon", "variants"), "Variants", variants, "no variant")
    materials = {each: f"of {each}" for each in words.choices_in(Material)}
    line.pick(("weapon", "material"), "Material", materials)
    if others := gear.ammunition_for(kind)[1:]:
        rounds = {"": "usual ammunition"} | {each: f"{each} ammunition" for each in others}
        line.pick(("weapon", "ammo"), "Ammunition", rounds)
    for stat in ("accuracy", "strike"):
        line.words(stat)
        line.number(("weapon", stat), capital(stat), signed=True)
    line.words("damage class")
    plain = replace(weapon, damage_class=None)
    usual = gear.Arm("", 0, gear.fresh(plain), (), plain, kind).damage_class().value
    line.number(("weapon", "damage_class"), "Damage class", empty=None, hint=str(usual))
    line.words("AP")
    line.number(("weapon", "ap"), "AP an attack", empty=None, hint=str(kind.ap))


def _duration(line: Line) -> None:
    draft = line.draft

    def take(until: str) -> None:
        draft[("turns",)] = None if until else 1
        draft[("until",)] = until or "breather"

    line.words("It lasts")
    shown = "for" if draft.brew.turns else UNTIL_WORDS[draft.brew.until]
    line.menu("Lasts", shown, partial(choices_of, {"": "for some turns", **UNTIL_WORDS}, take))
    if draft.brew.turns:
        line.number(("turns",), "Turns", empty=1)
        line.words("turns")
    if line.wants(("ap_to_end",), "Points can end it"):
        line.words("or until")
        value(line, ("ap_to_end",), "AP to end it")
        line.words("AP are spent on it")
    line.more()


def _use(page: Page, path: Path, scope: str) -> Iterator[QWidget]:
    page.scope = scope
    is_gear = page.draft.brew.kind in GEAR
    yield _heading(scope or ("Its special power, if it has one" if is_gear else "How it is used"))
    if scope:
        line = Line(page)
        line.text((*path, "name"), "Name", "Its name", LONGEST_NAME)
        line.button("Remove", "Remove this use", partial(page.draft.remove, path))
        yield line.widget()
    yield _line(page, partial(_activation, path=path))
    yield _line(page, partial(_rolls, path=path))
    if not scope:
        yield _heading("What it does")
    yield from _effects(page, path)


def _activation(line: Line, path: Path) -> None:
    draft, ability = line.draft, line.draft[path]

    def take(activation: Any) -> None:
        draft[path] = activated(draft[path], activation)

    line.words("It is")
    line.pick((*path, "activation"), "Use", _ACTIVATIONS, take=take)
    if ability.activation == "passive":
        return
    line.words("for")
    line.number((*path, "cost"), "Cost", hint=str(int(ability.activation == "stance")))
    line.words("AP more" if ability.activation == "attack-option" else "AP")
    if ability.activation == "reaction":
        moment = words.trigger_words(ability.on, ability.whose)
        line.menu("Moment", moment, partial(_answering, line, path))
    elif ability.activation == "action":
        line.words("on")
        labels = menus.named(words.RECIPIENTS, _TARGETS)
        line.pick((*path, "target"), "Target", labels, words.RECIPIENTS[ability.target])
        if line.wants((*path, "reflexive"), "Also out of turn"):
            line.pick((*path, "reflexive"), "Turn", {False: "in turn", True: "even out of turn"})
    elif ability.activation == "stance" and line.wants((*path, "target"), "It marks somebody"):
        line.pick(
            (*path, "target"), "Target", {"self": "marking nobody", "one": "marking somebody"}
        )
    if ability.activation in ("action", "reaction"):
        _limits(line, path)
    conditions(line, (*path, "when"))
    line.more()


def _limits(line: Line, path: Path) -> None:
    line.distance((*path, "within"))
    if line.wants((*path, "most"), "Only so many targets"):
        line.words("at most")
        value(line, (*path, "most"), "Targets")
        line.words("of them")
    if line.wants((*path, "per_turn"), "Only so many times a turn"):
        line.words("at most")
        value(line, (*path, "per_turn"), "Times a turn")
        line.words("times a turn")


def _answering(line: Line, path: Path) -> Choices:
    ability, keep = line.draft[path], line.draft.__setitem__
    whose = choices_of(words.WHOSE, partial(keep, (*path, "whose")), ability.whose.__eq__)
    moments = menus.triggers(ability.whose)
    return {
        **choices_of(moments, partial(keep, (*path, "on")), ability.on.__eq__),
        "Whose moment": whose,
    }


def _rolls(line: Line, path: Path) -> None:
    ability, attributes = line.draft[path], menus.named({}, ATTRIBUTES)
    line.words("For its tier, roll")
    rolled = {"": "nothing", "A skill": {s: s for s in SKILLS}, "An attribute": attributes}
    line.pick((*path, "skill"), "Roll", rolled)
    line.words("It is resisted by")
    line.several((*path, "resist"), "Resist", attributes, "nothing", "or")
    if ability.resist and ability.skill:
        ways = {False: "which must beat the roll", True: "which lowers the tier"}
        line.pick((*path, "tiers_down"), "How it is resisted", ways)


def _effects(page: Page, path: Path) -> Iterator[QWidget]:
    draft, scope, effects = page.draft, page.scope, (*path, "effects")
    is_status = draft.brew.kind == "status"
    for place in range(len(draft[effects])):
        page.scope = f"{scope}, effect {place + 1}" if scope else f"Effect {place + 1}"
        sentence, end = _line(page, partial(effect, path=(*effects, place))), Line(page)
        end.button("Remove", "×", partial(draft.remove, (*effects, place)))
        yield _framed(place + 1, sentence, end.widget())
    page.scope = scope

    def add(title: str) -> None:
        draft.append(effects, starter(title, draft[path], of_a_status=is_status))

    line = Line(page)
    if len(draft[effects]) < MOST_EFFECTS:
        titles = {title: title for title in STARTERS}
        line.menu("Add an effect", "Add an effect", partial(choices_of, titles, add))
    if not (scope or is_status):
        further = partial(draft.append, (*path, "parts"), Ability(name=""))
        line.button("Add a further use", "+ A further way to use it", further)
    yield line.widget()


def _framed(number: int, sentence: QWidget, end: QWidget) -> QWidget:
    label = Label(str(number), "bold", "brass")
    label.setFixedSize(theme.px(18), theme.px(29))
    end.setFixedWidth(theme.px(24))
    layout = row(column(label, STRETCH), sentence, column(end, STRETCH), margins=(10, 6, 4, 6))
    layout.setStretch(1, 1)
    frame = holding(layout)
    frame.setObjectName("sheet-row")
    return frame


def _bonuses(line: Line) -> None:
    own = {name: bonus_words(name) for name in (*SPECIALTY_BONUSES, "flight")}
    labels = {**own, "An attribute": menus.named({}, ATTRIBUTES), "A skill": {s: s for s in SKILLS}}
    line.words("It gives")
    _numbers(line, (*_RULE, "bonuses"), labels, "bonus", "Add a bonus")


def _requirements(line: Line) -> None:
    path, draft = (*_RULE, "requires"), line.draft
    stats = {**menus.named({}, (*COMBAT_STATS, *ATTRIBUTES)), "ap": "AP"}
    line.words("It requires")
    _numbers(line, (*path, "skills"), {skill: skill for skill in SKILLS}, "required", "Add a skill")
    _numbers(line, (*path, "at_least"), stats, "required", "Add a score")
    for field, title, last in (("specialties", "All", "and"), ("one_of", "One", "or")):
        if line.wants((*path, field), f"{title} of some specialties"):
            every = menus.specialties(draft.others)
            line.several((*path, field), f"{title} of", every, "which specialties?", last)
    if line.wants((*path, "stances"), "A number of stances"):
        line.number((*path, "stances"), "Stances")
        line.words("stances")
    if line.wants((*path, "other"), "Something for you to judge"):
        line.text((*path, "other"), "Also requires", "such as: a teacher")
    line.more()


def _numbers(line: Line, path: Path, labels: Labels, role: str, adding: str) -> None:
    draft = line.draft
    for key in draft[path]:
        label = flat(labels).get(key, key)
        line.number((*path, key), f"{capital(label)} {role}", signed=role == "bonus")
        removing = {"Take it away": Choice(partial(draft.remove, (*path, key)))}
        line.menu(f"Remove {label} {role}", label, removing.copy)

    def add(key: str) -> None:
        draft[(*path, key)] = draft[path].get(key, 1)

    line.menu(adding, adding, partial(choices_of, labels, add), "bare")
