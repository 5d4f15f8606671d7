"""A stat block of Age of Alchemy, with live numbers that explain themselves."""

from msgspec.structs import replace
from PySide6.QtCore import QRect

from tephra_desk.core.modifiers import signed
from tephra_desk.gui import theme
from tephra_desk.gui.alchemy.summing_up import lists_of, powers_told, ways_to_attack
from tephra_desk.gui.panels.stat_block import EDIT, draw_kind, draw_rule, draw_tiles, new_line
from tephra_desk.gui.theme import Colour, px
from tephra_desk.gui.widgets.drawing import RIGHT, Drawing
from tephra_desk.rulesets.alchemy import describe
from tephra_desk.rulesets.alchemy.fighting.kit import kit_of
from tephra_desk.rulesets.alchemy.sheet import Sheet
from tephra_desk.rulesets.alchemy.state import Combatant
from tephra_desk.rulesets.alchemy.terms import ABILITIES

_SHORT = {"Hull Resistance": "Hull"}
_MOST_ABREAST = 5


def draw(drawing: Drawing, one: Combatant, wide: int) -> None:
    _vitals(drawing, one, wide)
    _figures(drawing, one, wide)
    for way in ways_to_attack(one):
        line = new_line(drawing, wide)
        ink: Colour = "text" if way.ready else "dim"
        taken = drawing.text(line, way.figures, "bold", ink, RIGHT)
        drawing.text(line.adjusted(0, 0, -taken - px(8), 0), way.name, "plain", ink)
        drawing.spot(line, way.about, EDIT)
    draw_rule(drawing, wide)
    _abilities(drawing, one.sheet, wide)
    _words(drawing, one, wide)


def _vitals(drawing: Drawing, one: Combatant, wide: int) -> None:
    kit, line = kit_of(one.sheet), new_line(drawing, wide, 18)
    initiative = kit.ship.initiative if one.is_ship else kit.figures.initiative
    taken = drawing.text(line, f"initiative {signed(initiative.value)}", "small", "dim", RIGHT)
    drawing.spot(line.adjusted(wide - taken, 0, 0, 0), ["Initiative", *initiative.reasons], EDIT)
    draw_kind(drawing, line, describe.kind_of(one.sheet), taken)
    line, pools = new_line(drawing, wide), describe.pools(one)
    majors, minors = describe.actions_left(one)
    in_hand = f"{majors} major, {minors} minor"
    words = " · ".join(f"{each.now}/{each.most.value} {each.name}" for each in pools)
    taken = drawing.text(line, words, "small-bold", "text")
    fits = taken + px(8) + theme.width(in_hand, "small") <= wide
    drawing.text(line if fits else new_line(drawing, wide, 18), in_hand, "small", "brass", RIGHT)
    drawing.spot(line, [told for each in pools for told in (str(each), *each.most.reasons)], EDIT)
    drawing.height += px(3)


def _figures(drawing: Drawing, one: Combatant, wide: int) -> None:
    usual = describe.figures(replace(one, effects=(), armor_lost=0))
    tiles = [
        (_SHORT.get(name, name), str(found.value), found != usual.get(name), found.reasons)
        for name, found in describe.figures(one).items()
    ]
    abreast = len(tiles) if len(tiles) <= _MOST_ABREAST else (len(tiles) + 1) // 2
    for first in range(0, len(tiles), abreast):
        draw_tiles(drawing, tiles[first : first + abreast], wide)


def _abilities(drawing: Drawing, sheet: Sheet, wide: int) -> None:
    each = wide // 3
    for place, ability in enumerate(ABILITIES):
        if not place % 3:
            line = new_line(drawing, wide, 18)
        cell = QRect(place % 3 * each, line.y(), each - px(10), line.height())
        taken = drawing.text(cell, signed(sheet.score(ability)), "small-bold", "text", RIGHT)
        name = ability.capitalize()
        fits = theme.width(name, "small") + taken + px(3) <= cell.width()
        drawing.text(cell, name if fits else f"{name[:4]}.", "small", "dim")
        drawing.spot(cell, [name], EDIT)
    drawing.height += px(5)


def _words(drawing: Drawing, one: Combatant, wide: int) -> None:
    sheet = one.sheet
    if sheet.tactics:
        drawing.paragraph(0, wide, sheet.tactics, "plain", "text")
    for title, words in lists_of(one).items():
        drawing.paragraph(0, wide, f"{title}: {words}", "small", "dim")
    for name, (terms, summary) in powers_told(one).items():
        drawing.height += px(3)
        line = new_line(drawing, wide, 17)
        taken = drawing.text(line, terms, "small", "dim", RIGHT)
        drawing.text(line.adjusted(0, 0, -taken - px(6), 0), name, "plain", "brass")
        drawing.paragraph(0, wide, summary, "small", "dim")
    if sheet.notes:
        drawing.height += px(3)
        drawing.paragraph(0, wide, sheet.notes, "small", "text")
