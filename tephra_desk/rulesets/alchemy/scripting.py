"""What a fight script needs of this game: its stat blocks read, and its combatants as JSON."""

from typing import Any

import msgspec

from tephra_desk.core.errors import BadInputError
from tephra_desk.rulesets.alchemy import describe, library
from tephra_desk.rulesets.alchemy.book import look_up
from tephra_desk.rulesets.alchemy.building import built
from tephra_desk.rulesets.alchemy.fighting import numbers
from tephra_desk.rulesets.alchemy.fighting.kit import kit_of
from tephra_desk.rulesets.alchemy.sheet import Sheet, check_sheet
from tephra_desk.rulesets.alchemy.state import Combatant, Fight

Table = dict[str, Any]


def sheet_from(table: Table) -> Sheet:
    """Equipment can be a bare name. `entry` starts from one of the library's stat blocks."""
    typed = {key: _spelled_out(key, value) for key, value in table.items() if key != "entry"}
    if "entry" in table:
        shipped = {sheet.name: sheet for sheet in library.shipped().values()}
        typed = msgspec.to_builtins(look_up(shipped, str(table["entry"]), "library entry")) | typed
    try:
        sheet = msgspec.convert(typed, Sheet)
    except msgspec.ValidationError as error:
        raise BadInputError.from_validation(error) from error
    check_sheet(sheet)
    return built(sheet)


def as_json(fight: Fight, combatant: Combatant) -> Table:
    one, ship = combatant, combatant.sheet.ship
    majors, minors = describe.actions_left(one)
    shots = {arm.name: describe.shots_left(one, arm) for arm in kit_of(one.sheet).arms}
    return {
        "hp": one.hp,
        "max_hp": numbers.max_health(one).value,
        "spare_hp": one.spare_hp,
        "mana": one.mana,
        "max_mana": numbers.max_mana(one).value,
        "majors": majors,
        "minors": minors,
        "initiative": one.priority,
        "parry": numbers.parry(one).value,
        "dodge": numbers.dodge(one).value,
        "armor": numbers.armor(one).value,
        "speed": numbers.speed(one).value,
        "dead": one.dead,
        "out": one.out,
        "hidden": one.hidden,
        "at": list(one.spot.cell) if one.spot and fight.board else None,
        "statuses": sorted(effect.name for effect in one.effects),
        "turns": {effect.name: effect.rounds for effect in one.effects},
        "shots": {name: n for name, n in shots.items() if n is not None}
        | describe.guns_loaded(one),
        "consumables": one.sheet.consumables,
        "blessings": list(one.sheet.blessings),
        "charges": one.sheet.charges,
        "progress": one.progress,
        **({"crew": one.crew, "wanted": ship.wanted, "cargo": ship.cargo} if ship else {}),
    }


def _spelled_out(key: str, value: Any) -> Any:
    if key in ("weapons", "items") and isinstance(value, list):
        return [{"name": each} if isinstance(each, str) else each for each in value]
    return {"name": value} if key in ("armor", "shield") and isinstance(value, str) else value
