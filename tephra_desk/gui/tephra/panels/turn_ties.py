"""The chips that say who rides what, and how a vehicle is going."""

from tephra_desk.core.modifiers import signed
from tephra_desk.core.wording import listed
from tephra_desk.gui.panels.turn_rows import Chip, Hit
from tephra_desk.rulesets.tephra.crafts import driving, seats
from tephra_desk.rulesets.tephra.numbers import speed
from tephra_desk.rulesets.tephra.state import Combatant, Field, Fight


def ties_of(fight: Fight, one: Combatant) -> tuple[Chip, ...]:
    if one.is_vehicle:
        return _of_a_vehicle(fight, one)
    ride = seats.ride_of(fight, one) if one.effects else None
    if ride is None:
        return ()
    deed = ("Pilots" if ride.is_vehicle else "Rides") if seats.piloted_by(fight, one) else "On"
    return (Chip(f"{deed} {ride.name}", "good", ("Click to get off.",), Hit("seat", one.id)),)


def _of_a_vehicle(fight: Fight, vehicle: Combatant) -> tuple[Chip, ...]:
    motion, top, pilot = vehicle.motion, speed(vehicle, Field()), seats.pilot_of(fight, vehicle)
    crew = [each.name for each in seats.crew_of(fight, vehicle)]
    about = [f"Aboard: {listed(crew) or 'nobody'}. Seats: {seats.room_in(vehicle)}."]
    if pilot:
        bonuses = f"{signed(pilot.sheet.evade)} evade and {signed(pilot.sheet.defense)} defense"
        about += [f"{pilot.name} adds {bonuses} to its rolls.", "Click for the controls."]
    about += [f"Top speed {top.value} feet", *top.reasons]
    words = [f"{top.value} ft a move" if motion.on else "Off"]
    if motion.on and seats.is_auto(vehicle):
        words = [f"{min(motion.setting, top.value)} of {top.value} ft"]
        words += [f"{feet} ft to go"] if (feet := driving.feet_in_hand(vehicle)) else []
    if height := seats.height_of(vehicle):
        words.append(f"{abs(height)} ft {'up' if height > 0 else 'down'}")
    words += [f"Lift {signed(motion.lift)}"] * bool(motion.lift) + ["Thrusters"] * motion.thrusters
    words += ["No pilot"] * (pilot is None)
    hit = Hit("controls", pilot.id) if pilot else None
    return (Chip(" · ".join(words), "good" if motion.on else "dim", tuple(about), hit),)
