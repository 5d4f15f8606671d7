"""Cards for bringing out a vehicle, getting on and off, and working the controls."""

from tephra_desk.gui.cards.form import IncompleteError
from tephra_desk.gui.tephra.cards.kept_machines import as_it_was_left
from tephra_desk.gui.tephra.typed import Form
from tephra_desk.prep.tephra.records import library_entries, members
from tephra_desk.rulesets.tephra import commands
from tephra_desk.rulesets.tephra.commands import Control
from tephra_desk.rulesets.tephra.crafts import boarding, controls, driving, helm, seats
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.crafts.vehicle_bodies import (
    body_for,
    copies_to_spare,
    spare_armoring,
    spare_vehicles,
)
from tephra_desk.rulesets.tephra.numbers import speed
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.state import Combatant, Field, find_status
from tephra_desk.table.board.survey import survey_of

_MOST_SHOWN = 9


def bring_out(form: Form) -> commands.BringOut | commands.Add | commands.Muster:
    form.title("Bring out a vehicle")
    owned, stock = _owned(form), _stock(form)
    away = {label for label, (one, _, _) in owned.items() if one and _is_absent(form, one)}
    labels = {label: label for label in sorted((*owned, *stock), key=away.__contains__)}
    chosen = form.options("Vehicle", labels, next(iter(labels)))
    if chosen in stock:
        form.note = stock[chosen].sheet.description
        return stock[chosen]
    one, sheet, vehicle = owned[chosen]
    is_the_partys = one is None or one.is_adventurer
    spares = copies_to_spare(form.fight, sheet, vehicle)
    if is_the_partys and (kept := as_it_was_left(form, vehicle, spare=spares)):
        return kept
    spare = {each.name: each for each in spare_armoring(form.fight, sheet)}
    plates = {name: f"In {name}" for name in spare} | {"": "No armoring"}
    armoring = form.pick("Armoring", "A", plates, next(iter(plates))) if spare else ""
    if one is None or form.session.workspace == "party":
        return commands.Add(sheet=body_for(vehicle, spare.get(armoring), ally=True))
    aboard = form.switch(f"{one.name} is at the controls", "C", default=chosen not in away)
    setting = form.number("Feet a turn", "F", 0) if aboard and vehicle.craft == "autos" else 0
    return commands.BringOut(
        who=one.name, vehicle=vehicle.name, armoring=armoring, aboard=aboard, speed=setting or 0
    )


def mount(form: Form) -> commands.Mount | commands.Dismount:
    who = form.actor(_person(form))
    form.title("gets on or off")
    deeds: dict[str, commands.Mount | commands.Dismount] = {}
    if ride := seats.ride_of(form.fight, who):
        deeds[f"Off {ride.name}"] = commands.Dismount(who=who.name)
    for ride in _rides(form, who):
        holder = seats.pilot_of(form.fight, ride)
        pilot = f"{'Pilot' if ride.is_vehicle else 'Ride'} {ride.name}"
        places = {pilot: True, f"Passenger on {ride.name}": False}
        for label in reversed(places) if holder else places:
            here = who.seat is not None and who.seat.source == ride.id
            if not (here and places[label] == (holder == who)) and (
                places[label] or seats.room_in(ride) > 1
            ):
                deeds[label] = commands.Mount(who=who.name, target=ride.name, pilot=places[label])
    if not deeds:
        raise IncompleteError("There is nothing to ride. Add a horse, or bring out a vehicle.")
    labels = {label: label for label in list(deeds)[:_MOST_SHOWN]}
    return deeds[form.options("Deed", labels, next(iter(labels)))]


def drive(form: Form) -> commands.Drive | commands.Work:
    who = form.actor(_person(form))
    vehicle = seats.ride_of(form.fight, who)
    if not (vehicle and vehicle.is_vehicle):
        form.title("works the controls")
        raise IncompleteError(f"{who.name} is aboard no vehicle.")
    form.title(f"works {vehicle.name}")
    labels = _controls(vehicle)
    if len(labels) > 1 and (control := form.options("Control", labels, None, numbered=False)):
        return commands.Work(who=who.name, control=control)
    motion, top = vehicle.motion, speed(vehicle, Field()).value
    setting = thrusters = lift = on = None
    if seats.is_auto(vehicle):
        setting = form.number("Feet a turn", "F", motion.setting * motion.on, first=True)
        form.note = f"Top speed {top} feet; 0 switches it off. A new speed counts from next turn."
    else:
        on = form.switch("Running", "R", default=motion.on)
        form.note = f"A move takes it {top} feet, for {helm.steering_cost(who)} AP."
    if seats.marque_of(vehicle, "Power Thrusters"):
        thrusters = form.switch("Power thrusters", "P", default=motion.thrusters)
    if seats.marque_of(vehicle, "Lift"):
        lift = form.number("Lift", "L", motion.lift, signed=True)
    leaves_the_ground = any(seats.marque_of(vehicle, a) for a in (*driving.FLIERS, "Drill", "Lift"))
    now = seats.height_of(vehicle)
    height = form.number("Height", "H", now, signed=True, rare=not leaves_the_ground)
    order = commands.Drive(
        who=who.name,
        on=None if on in (None, motion.on) else on,
        speed=None if setting == motion.setting * motion.on else setting,
        thrusters=None if thrusters in (None, motion.thrusters) else thrusters,
        lift=None if lift == motion.lift else lift,
        height=None if height == now else height,
    )
    if order == commands.Drive(who=who.name):
        raise IncompleteError("Change a setting. To steer, move its pilot as usual.")
    return order


def _controls(vehicle: Combatant) -> dict[Control | None, str]:
    labels: dict[Control | None, str] = {None: "Settings"}
    if feet := vehicle.tallies.get(driving.RUN):
        labels["hold-course"] = f"Straight on now, {feet} ft"
    if seats.marque_of(vehicle, "Side Thrusters"):
        labels["side-thrusters"] = "Side thrusters · 1 AP"
    if seats.marque_of(vehicle, "Buoyancy Release") and not find_status(vehicle, "floats"):
        labels["floats"] = "Floats · 1 AP"
    if marque := seats.marque_of(vehicle, "Weapon Mount"):
        labels["weapon-mount"] = f"Weapon off or on · {controls.DETACH_COSTS[marque - 1]} AP"
    return labels


def _person(form: Form) -> Combatant | None:
    """A mount or a vehicle that has the turn or the selection stands for its pilot."""
    one = form.session.actor()
    if one is None or not boarding.can_be_ridden(one):
        return one
    return seats.pilot_of(form.fight, one) or form.fight.get(one.handler or form.fight.active)


def _rides(form: Form, who: Combatant) -> list[Combatant]:
    """The selected first, then the one in use, then friends', steeds, and the nearest."""
    survey = survey_of(form.fight, form.session.desk.house_rules)

    def unlikeliness(ride: Combatant) -> tuple[int, ...]:
        feet = survey.distance(who.spot, ride.spot) if survey and who.spot and ride.spot else 0
        elsewhere = seats.ride_of(form.fight, who) != ride
        wild = not (ride.is_vehicle or "mount" in ride.tags)
        return ride not in form.session.selection, elsewhere, ride.is_against(who), wild, feet

    rides = (c for c in form.fight.combatants if c.id != who.id and boarding.can_be_ridden(c))
    return sorted(rides, key=unlikeliness)


def _owned(form: Form) -> dict[str, tuple[Combatant | None, Sheet, Device]]:
    """By label. The party is not in a prepared encounter, but its vehicles can be."""
    session = form.session
    owners: list[tuple[Combatant | None, Sheet]] = [
        (one, one.sheet)
        for one in sorted(form.fight.combatants, key=lambda one: one not in session.selection)
        if not (one.dead or one.is_vehicle)
    ]
    if session.workspace == "encounters":
        owners += [
            (None, member.sheet) for member in members(session.desk.documents) if not member.dead
        ]
    return {
        f"{one.name if one else sheet.name}'s {vehicle.name}": (one, sheet, vehicle)
        for one, sheet in owners
        for vehicle in spare_vehicles(form.fight, sheet)
    }


def _is_absent(form: Form, one: Combatant) -> bool:
    return one.out and not one.is_waiting and one not in form.session.selection


def _stock(form: Form) -> dict[str, commands.Add]:
    entries = library_entries(form.session.desk.documents)
    return {
        sheet.name: commands.Add(sheet=sheet, origin=key)
        for key, sheet in entries.items()
        if sheet.machine and "vehicle" in sheet.tags
    }
