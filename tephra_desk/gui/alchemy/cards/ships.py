"""Cards for what only ships do, besides firing."""

from typing import Literal

from tephra_desk.core.wording import counted
from tephra_desk.gui.alchemy.typed import Form
from tephra_desk.rulesets.alchemy import commands
from tephra_desk.rulesets.alchemy.fighting.broadsides import ship_of
from tephra_desk.rulesets.alchemy.fighting.kit import kit_of
from tephra_desk.rulesets.alchemy.ships.cargo import room
from tephra_desk.rulesets.alchemy.state import SURRENDERED, Combatant

_FATES: dict[Literal["", "spare", "ransom"], str] = {
    "": "Its crew is left to its fate",
    "spare": "Its crew is spared",
    "ransom": "Its crew is ransomed",
}


def come_about(form: Form) -> commands.Turn:
    who = form.actor(_likeliest(form))
    form.title("comes about")
    return commands.Turn(who=who.name)


def board(form: Form) -> commands.Board:
    who = form.actor(_likeliest(form))
    form.title("boards")
    form.note = "Their people then fight as combatants of their own."
    foes = (c.id for c in form.fight.combatants if c.is_ship and c.in_play and c.is_against(who))
    target = form.target(who, next(foes, None), _is_ship)
    return commands.Board(who=who.name, target=form.need_target(target).name)


def prize(form: Form) -> commands.Prize:
    ships = [each for each in form.fight.combatants if each.is_ship and each.in_play]
    who = form.actor(min(ships, key=_as_victor, default=None))
    form.title("takes as a prize")
    beaten = (each.id for each in ships if each.is_beaten and each.id != who.id)
    target = form.target(who, next(beaten, None), _is_ship)
    strip, crew = form.switch("Stripped for repairs", "S"), form.pick("Crew", "C", _FATES, "")
    return commands.Prize(
        who=who.name, target=form.need_target(target).name, strip=strip, crew=crew
    )


def cargo(form: Form) -> commands.Cargo:
    form.title("The hold of")
    ours = (each.id for each in form.fight.combatants if each.is_ship and each.with_party)
    one = form.need(form.target(None, next(ours, None), _is_ship), "Select a ship.")
    ship = ship_of(one)
    kinds = {name: f"{name}: {units} aboard" for name, units in ship.cargo.items()}
    kinds |= {name: name for name in kit_of(one.sheet).content.cargoes if name not in kinds}
    name = form.pick("Cargo", "W", kinds, next(iter(kinds)))
    units = form.number("Units", signed=True, first=True)
    form.note = f"There is room for {counted(room(ship), 'unit')} more."
    return commands.Cargo(
        target=one.name,
        name=name,
        units=form.need(units or None, "Type the units. A number below zero unloads."),
    )


def _is_ship(one: Combatant) -> bool:
    return one.is_ship


def _as_victor(ship: Combatant) -> tuple[bool, ...]:
    """The likeliest is least. A boarding holds both ships, so it does not say who has won."""
    lost = ship.is_wreck or ship.has(SURRENDERED, "Taken")
    return lost, not ship.with_party, ship.turn != "now"


def _likeliest(form: Form) -> Combatant | None:
    ships = (each for each in form.fight.combatants if each.is_ship and each.in_play)
    return min(
        ships, key=lambda c: (c.turn != "now", c not in form.session.selection), default=None
    )
