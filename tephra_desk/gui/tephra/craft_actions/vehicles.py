"""The actions for vehicles and mounts."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from tephra_desk.gui import when
from tephra_desk.gui.action_set import Action
from tephra_desk.gui.cards.form import ACTOR, Card
from tephra_desk.gui.declaring import FIELD, ROSTERS, does
from tephra_desk.gui.tephra.cards import attacks, deeds
from tephra_desk.gui.tephra.typed import Session, session_of
from tephra_desk.rulesets.tephra import gear
from tephra_desk.rulesets.tephra.crafts import seats
from tephra_desk.rulesets.tephra.crafts.boarding import can_be_ridden
from tephra_desk.rulesets.tephra.crafts.vehicle_bodies import spare_vehicles
from tephra_desk.rulesets.tephra.state import Combatant

if TYPE_CHECKING:
    from tephra_desk.gui.window import Window


def _opens(name: str) -> Callable[["Window"], None]:
    def run(window: "Window") -> None:
        from tephra_desk.gui.tephra.cards import riding

        window.open_card(getattr(riding, name), {})

    return run


def _vehicle(session: Session) -> Combatant | None:
    """That of whoever acts."""
    one = session.actor()
    ride = one and (one if one.is_vehicle else seats.ride_of(session.fight, one))
    return ride if ride and ride.is_vehicle else None


def _armed(session: Session) -> object:
    vehicle = _vehicle(session)
    return vehicle and vehicle.sheet.weapons


def _work_the_weapon(window: "Window") -> None:
    if vehicle := _vehicle(session_of(window)):
        card: Card = deeds.ready if gear.usual_arm(vehicle).is_empty else attacks.attack
        window.open_card(card, {ACTOR: vehicle.id})


def _can_mount(session: Session) -> object:
    one, everybody = session.actor(), session.fight.combatants
    return one and (one.seat or any(can_be_ridden(c) and not c.is_against(one) for c in everybody))


def _owns_one(session: Session) -> object:
    one = session.actor()
    return one and one.sheet.devices and spare_vehicles(session.fight, one.sheet)


ACTIONS: list[Action] = [
    does(
        "Bring out a vehicle",
        "Ctrl+Shift+V",
        _opens("bring_out"),
        suggested=_owns_one,
        short="Vehicle",
        where=ROSTERS,
    ),
    does("Mount or dismount", ",", _opens("mount"), when.anybody, _can_mount, "Mount", FIELD),
    does("Vehicle controls", ";", _opens("drive"), _vehicle, _vehicle, "Controls", FIELD),
    does("Fire or ready the vehicle's weapon", "'", _work_the_weapon, _armed, _armed, "Gun"),
]
