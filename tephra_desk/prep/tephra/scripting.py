"""What a fight script needs of Tephra: its stat blocks read, and its combatants as JSON."""

from typing import Any

import msgspec

from tephra_desk.core.errors import BadInputError, look_up
from tephra_desk.prep.game import Table
from tephra_desk.rulesets.tephra import numbers
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.building.build import Build
from tephra_desk.rulesets.tephra.building.derive import NUMBERS, rebuilt
from tephra_desk.rulesets.tephra.building.spreading import spread
from tephra_desk.rulesets.tephra.describe import shown_effects
from tephra_desk.rulesets.tephra.gear import check_sheet
from tephra_desk.rulesets.tephra.influences import status_name
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.state import Combatant, Fight
from tephra_desk.rulesets.tephra.terms import ATTRIBUTES, COMBAT_STATS, SKILLS, Skill
from tephra_desk.table.terms import Amount


def sheet_from(table: Table) -> Sheet:
    typed = dict(table)
    try:
        race = msgspec.convert(typed.pop("race", None), str | None)
        sheet = msgspec.convert(spelled_out(typed), Sheet)
        if race is not None:
            sheet = _built(sheet, race, typed)
    except msgspec.ValidationError as error:
        raise BadInputError.from_validation(error) from error
    check_sheet(sheet)
    return sheet


def spelled_out(sheet: Any) -> Any:
    """A sheet's table with each bare kind of weapon made into a table."""
    if not isinstance(sheet, dict) or not isinstance(sheet.get("weapons"), list):
        return sheet
    weapons = [{"kind": each} if isinstance(each, str) else each for each in sheet["weapons"]]
    return dict(sheet, weapons=weapons)


def as_json(fight: Fight, combatant: Combatant) -> Table:
    return {
        "hp": combatant.hp,
        "max_hp": numbers.max_hp(combatant).value,
        "wounds": combatant.wounds,
        "max_wounds": numbers.max_wounds(combatant).value,
        "ap": combatant.ap,
        "speed": numbers.speed(combatant, fight.field).value,
        "dead": combatant.dead,
        "out": combatant.out,
        "hidden": combatant.hidden,
        "at": combatant.spot and list(combatant.spot.cell),
        "hiding": combatant.cover.hiding,
        "cover": "total" if combatant.cover.total else combatant.cover.degree,
        "statuses": sorted({status_name(effect) for effect in shown_effects(combatant)}),
        "stances": [stance.status for stance in combatant.stances],
        "amounts": {effect.status: effect.amount for effect in combatant.effects},
        "turns": {effect.status: effect.turns for effect in combatant.effects},
        **{stat: combatant.sheet.bonus(stat) for stat in COMBAT_STATS + ATTRIBUTES},
    }


def _built(chosen: Sheet, race: str, typed: Table) -> Sheet:
    """The sheet's lists are taken as choices. They need not be legal, but they must exist."""
    if number := next((name for name in NUMBERS if name in typed), None):
        raise BadInputError(f"with a race, {number} is derived and cannot be typed")
    for field in ("specialties", "traits"):
        for name in getattr(chosen, field):
            if book().ability(chosen, field, name) is None:
                raise BadInputError(f"{name!r} is not among the book's {field}")
    for skill in chosen.skills:
        look_up(dict.fromkeys(SKILLS), skill, "skill")
    points = msgspec.convert(chosen.skills, dict[Skill, Amount])
    levels = spread(points, chosen.specialties, chosen.level or 1)
    build = Build(race.lower(), traits=chosen.traits, stories=chosen.stories, levels=levels)
    return rebuilt(chosen, msgspec.convert(msgspec.to_builtins(build), Build))
