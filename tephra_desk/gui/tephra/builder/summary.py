"""The character so far, beside every step. Each number tells its reasons when pointed at."""

from collections.abc import Sequence

from PySide6.QtCore import QRect

from tephra_desk.core.wording import capital
from tephra_desk.gui.tephra.builder.character import Character
from tephra_desk.gui.theme import px
from tephra_desk.gui.widgets.drawing import CENTRE, Drawing
from tephra_desk.rulesets.tephra import gear, numbers
from tephra_desk.rulesets.tephra.building import figures
from tephra_desk.rulesets.tephra.building.legality import Flaw
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.terms import ATTRIBUTES, COMBAT_STATS

_SHORT = {"hp": "HP", "ap": "AP", "accuracy": "Acc", "evade": "Eva", "strike": "Stk"}
_SHORT |= {"defense": "Def", "priority": "Pri", "cunning": "Cun", "dexterity": "Dex"}
_SHORT |= {"sciences": "Sci"}
_MOST_FLAWS = 5


def draw_summary(character: Character, wide: int) -> Drawing:
    drawing, sheet = Drawing(), character.sheet
    drawing.paragraph(0, wide, sheet.name or "No name yet", "heading", "text")
    drawing.paragraph(0, wide, f"{sheet.description} · level {sheet.level}", "small", "dim")
    drawing.height += px(6)
    for fields in (("hp", "wounds", "ap", "speed"), COMBAT_STATS, ATTRIBUTES):
        _tiles(drawing, sheet, fields, wide)
    one = figures.at_rest(sheet)
    arms = [
        f"{capital(arm.label)}: {figures.attack_cost(one, arm)} AP, "
        f"class {figures.damage_class(one, arm).value}"
        for arm in gear.arms(one)
    ]
    arms += [f"{capital(numbers.armor_name(one))}: soak {numbers.soak_class(one)}"]
    flaws = [worded(flaw, character.build.level) for flaw in character.flaws]
    if len(flaws) > _MOST_FLAWS:
        flaws[_MOST_FLAWS - 1 :] = [f"And {len(flaws) - _MOST_FLAWS + 1} more."]
    sections = {
        "Still to settle": flaws,
        "Skills": [", ".join(f"{s.title()}\xa0{points}" for s, points in sheet.skills.items())],
        "Specialties": [", ".join(sheet.specialties)],
        "Augments": [", ".join(sheet.learned)],
        "Traits and stories": [", ".join((*sheet.traits, *sheet.stories))],
        "Arms": arms,
    }
    for heading, lines in sections.items():
        if any(lines):
            drawing.height += px(6)
            drawing.paragraph(0, wide, heading, "small-bold", "bad" if lines is flaws else "brass")
            for line in lines:
                drawing.paragraph(0, wide, line, "small", "text")
    return drawing


def worded(flaw: Flaw, top: int) -> str:
    by_level = top > 1 and flaw.topic in ("skills", "specialties")
    return f"Level {flaw.level}: " * by_level + flaw.text


def _tiles(drawing: Drawing, sheet: Sheet, fields: Sequence[str], wide: int) -> None:
    gap, top = px(4), drawing.height
    each = (wide + gap) / len(fields)
    for place, field in enumerate(fields):
        tile = QRect(round(place * each), top, round(each) - gap, px(43))
        found = figures.figure(sheet, field)
        value = figures.shown(field, found.value)
        drawing.box(tile, "raised", None, 5)
        drawing.text(tile.adjusted(0, px(2), 0, -px(17)), value, "figure", "text", CENTRE)
        name = _SHORT.get(field, capital(field))
        drawing.text(tile.adjusted(0, px(23), 0, -px(3)), name, "small", "dim", CENTRE)
        drawing.spot(tile, [f"{figures.title_of(field)} {value}", *found.reasons])
    drawing.height = top + px(43) + gap
