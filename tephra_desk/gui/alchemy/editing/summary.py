"""The stat block so far, beside every step. Each number tells its reasons when pointed at."""

from collections.abc import Iterable, Mapping

from msgspec.structs import asdict
from PySide6.QtCore import QRect

from tephra_desk.core.modifiers import Explained, plain
from tephra_desk.core.wording import capital, counted
from tephra_desk.gui import theme
from tephra_desk.gui.theme import Colour, px
from tephra_desk.gui.widgets.drawing import CENTRE, Drawing
from tephra_desk.rulesets.alchemy import arms, building, known, legality
from tephra_desk.rulesets.alchemy.sheet import Sheet
from tephra_desk.rulesets.alchemy.ships import cargo
from tephra_desk.rulesets.alchemy.ships.building import ship_figures
from tephra_desk.rulesets.alchemy.ships.ship import Ship
from tephra_desk.rulesets.alchemy.terms import ABILITIES, Grade, coins

_MOST_PROBLEMS = 5
_TILES_ACROSS = 4


def draw_summary(sheet: Sheet, wide: int) -> Drawing:
    drawing = Drawing()
    drawing.paragraph(0, wide, sheet.name or "No name yet", "heading", "text")
    if sheet.ship:
        _ship(drawing, wide, sheet, sheet.ship)
    else:
        _person(drawing, wide, sheet)
    return drawing


def figures_of(sheet: Sheet) -> dict[str, Explained]:
    made = building.figures(sheet)
    return {
        "Health": made.health,
        "Mana": made.mana,
        "Speed": made.speed,
        "Initiative": made.initiative,
        "Parry": made.parry,
        "Dodge": made.dodge,
        "Armor": made.armor,
        "Notice": made.notice,
        made.spellpower_name: made.spellpower,
        "Flight": made.flight,
        "Armor penalty": made.armor_penalty,
        "Strain": made.strain,
    }


def why(figure: Explained) -> str:
    return ", ".join(figure.reasons) or "nothing adds to it"


def why_price(price: Explained) -> str:
    """Its reasons are in silver, which is no way to read the price of a ship."""
    parts = (reason.partition(" ") for reason in price.reasons)
    return ", ".join(
        f"{what}: {amount[0].strip('+')}{coins(int(amount[1:]))}".replace(" gp", "\xa0gp")
        for amount, _, what in parts
    )


def _person(drawing: Drawing, wide: int, sheet: Sheet) -> None:
    made = f"{sheet.build.race} {sheet.build.character_class}" if sheet.build else sheet.description
    kind = (made or capital(sheet.role)) + f" · level {sheet.level}" * bool(sheet.level)
    drawing.paragraph(0, wide, kind, "small", "dim")
    _tiles(drawing, wide, dict(list(figures_of(sheet).items())[: 2 * _TILES_ACROSS]))
    _problems(drawing, wide, sheet)
    _section(drawing, wide, "Attacks", (arm.in_words for arm in arms.arms_of(sheet)))
    improved = [f"{name} +3" for name in sheet.improved_focuses]
    lists: dict[str, Iterable[str]] = {
        "Abilities": (
            f"{capital(a)}\xa0{plain(sheet.score(a))}" for a in ABILITIES if sheet.score(a)
        ),
        "Focuses": [name for name in sheet.focuses if name not in sheet.improved_focuses]
        + improved,
        "Talents": _graded(sheet.talents | sheet.specializations),
        "Powers": sheet.powers,
        "Magic": (
            *_graded(sheet.arcana),
            *(s.name for s in known.spells_of(sheet)),
            *sheet.blessings,
        ),
        "Carried": (
            *(each.name for each in (sheet.armor, sheet.shield, *sheet.items) if each),
            *(f"{name} ×{count}" for name, count in sheet.consumables.items()),
        ),
        "Your own": (each.name for made in asdict(sheet.homebrew).values() for each in made),
    }
    for heading, names in lists.items():
        _section(drawing, wide, heading, [", ".join(names)])


def _ship(drawing: Drawing, wide: int, sheet: Sheet, ship: Ship) -> None:
    made = ship_figures(sheet)
    wanted = f" · wanted level {ship.wanted}" * bool(ship.wanted)
    drawing.paragraph(0, wide, f"Size {ship.size} ship{wanted}", "small", "dim")
    tiles = {"Structure": made.structure, "Resist": made.resistance, "Defense": made.defense}
    tiles |= {"Maneuver": made.maneuver, "Attack": made.attack, "Guns": made.guns_a_round}
    _tiles(drawing, wide, tiles | {"Slots": made.slots, "Berths": made.berths})
    _problems(drawing, wide, sheet)
    worth, aboard = cargo.worth(ship), sum(ship.cargo.values())
    sections = {
        f"Cost {coins(made.cost.value)}": why_price(made.cost),
        f"Ammunition {coins(made.ammunition_cost.value)}": why_price(made.ammunition_cost),
        f"Wages {coins(made.wages.value)} a month": why_price(made.wages),
        **{f"{mode} {speed.value} yards": why(speed) for mode, speed in made.speeds.items()},
        f"Hold {plain(made.hold.value)} for cargo": why(made.hold),
        f"Cargo {counted(aboard, 'unit')}, worth {coins(worth.value)}": why_price(worth),
        f"Crew needed {made.crew_needed.value}": why(made.crew_needed),
    }
    for heading, reasons in sections.items():
        _section(drawing, wide, heading, [reasons])


def _graded(grades: Mapping[str, Grade]) -> list[str]:
    return [f"{name} ({grade})" for name, grade in grades.items()]


def _problems(drawing: Drawing, wide: int, sheet: Sheet) -> None:
    found = list(legality.problems(sheet))
    if len(found) > _MOST_PROBLEMS:
        found[_MOST_PROBLEMS - 1 :] = [f"And {len(found) - _MOST_PROBLEMS + 1} more."]
    _section(drawing, wide, "Still to settle", found, "bad")


def _section(
    drawing: Drawing, wide: int, heading: str, lines: Iterable[str], ink: Colour = "brass"
) -> None:
    if said := list(filter(None, lines)):
        drawing.height += px(5)
        drawing.paragraph(0, wide, heading, "small-bold", ink)
        for line in said:
            drawing.paragraph(0, wide, line, "small", "text")


def _tiles(drawing: Drawing, wide: int, figures: Mapping[str, Explained]) -> None:
    gap, high, top = px(4), px(43), drawing.height + px(6)
    widest = max((theme.width(name, "small") for name in figures), default=0)
    abreast = min(max((wide + gap) // (widest + gap), 1), _TILES_ACROSS)
    each = (wide + gap) / abreast
    for place, (name, figure) in enumerate(figures.items()):
        down, across = divmod(place, abreast)
        tile = QRect(round(across * each), top + down * (high + gap), round(each) - gap, high)
        value = plain(figure.value)
        drawing.box(tile, "raised", None, 5)
        drawing.text(tile.adjusted(0, px(23), 0, -px(3)), name, "small", "dim", CENTRE)
        drawing.text(tile.adjusted(0, px(2), 0, -px(17)), value, "figure", "text", CENTRE)
        drawing.spot(tile, [f"{name} {value}", *figure.reasons])
        drawing.height = tile.bottom() + gap
