"""Loading, unloading and valuing a ship's cargo."""

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.modifiers import Explained, Modifier, explain
from tephra_desk.core.wording import counted
from tephra_desk.rulesets.alchemy.book import book, must_know
from tephra_desk.rulesets.alchemy.ships.building import hold
from tephra_desk.rulesets.alchemy.ships.ship import Ship


def room(ship: Ship) -> int:
    return hold(ship).value - sum(ship.cargo.values())


def worth(ship: Ship) -> Explained:
    """In silver."""
    lines = (
        Modifier(f"{name} ×{units}", units * (book().cargoes[name].price or 0))
        for name, units in ship.cargo.items()
    )
    return explain(tuple(lines))


def loaded(ship: Ship, cargo: str, units: int) -> Ship:
    """With so many units more of it; below 0, fewer."""
    must_know(book().cargoes, cargo, "cargo")
    aboard, free = ship.cargo.get(cargo, 0), max(0, room(ship))
    if units > free:
        raise RefusedError(f"The hold has room for {counted(free, 'unit')}, not {units}.")
    if -units > aboard:
        raise RefusedError(f"The hold has {counted(aboard, 'unit')} of {cargo}, not {-units}.")
    changed = ship.cargo | {cargo: aboard + units}
    return replace(ship, cargo={name: count for name, count in changed.items() if count})
