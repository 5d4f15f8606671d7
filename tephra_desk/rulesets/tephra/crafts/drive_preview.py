"""What dragging a rider, a mount or a vehicle would cost."""

from tephra_desk.core.grid import Cell
from tephra_desk.rulesets.tephra import walking
from tephra_desk.rulesets.tephra.crafts import driving, helm, seats
from tephra_desk.rulesets.tephra.state import Combatant, Fight
from tephra_desk.rulesets.tephra.walking import Trip
from tephra_desk.table.board.survey import Survey


def preview(survey: Survey, fight: Fight, one: Combatant, to: Cell) -> tuple[Trip, str, bool]:
    """The trip, its price in words, and whether it can be made."""
    ride = seats.ride_of(fight, one) or one
    pilot = seats.pilot_of(fight, ride)
    if ride.is_vehicle:
        trip = driving.plan(survey, fight, ride, to)
    else:
        trip = walking.plan(survey, fight, ride, to, flying=walking.is_aloft(ride))
    start = f"{ride.name} · {trip.route.feet} ft"
    if pilot is None or one.id not in (ride.id, pilot.id):
        return trip, f"{start} · only its pilot can move it", False
    if ride.spot and survey.feet(ride.spot.cell, to) <= ride.tallies.get(driving.BOUND, 0):
        return trip, f"{start} · in one bound", True
    trouble = trip.obstacle
    if seats.is_clanker(ride):
        moves = trip.moves
    elif seats.is_auto(ride):
        moves = not ride.tallies.get(driving.STEERED)
        trouble = trouble or f"only {driving.feet_in_hand(ride)} ft to go" * bool(trip.moves)
    else:
        moves = not ride.guided
        trouble = trouble or f"it has only {ride.ap} AP" * (trip.moves > ride.ap)
    trouble = (driving.why_stuck(ride) if ride.is_vehicle else None) or trouble
    cost = max(moves - helm.free_moves(pilot, ride), 0) * helm.steering_cost(pilot)
    cost += seats.is_clanker(ride) and not ride.motion.on
    held = helm.points_to_pilot(pilot)
    price = trouble or f"{cost} of {held} AP · {trip.left} ft to spare"
    return trip, f"{start} · {price}", not trouble and cost <= held
