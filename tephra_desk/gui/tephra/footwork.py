"""Tephra on the map: what a drag costs, riders, and hazards."""

from collections.abc import Iterable, Sequence

from tephra_desk.core.grid import Cell
from tephra_desk.gui.front import FootworkOf
from tephra_desk.rulesets.tephra import commands, walking
from tephra_desk.rulesets.tephra.crafts import drive_preview
from tephra_desk.rulesets.tephra.crafts.hazard_places import (
    areas_of_hazard,
    hazard_label,
    hazard_state,
    reaches,
)
from tephra_desk.rulesets.tephra.crafts.operating import charge, driver_of
from tephra_desk.rulesets.tephra.numbers import adjusted
from tephra_desk.rulesets.tephra.state import STRIDE, Combatant, Fight
from tephra_desk.table.board.marks import Area, Spot
from tephra_desk.table.board.survey import Survey
from tephra_desk.table.board.units import Unit
from tephra_desk.table.commands import Command


class Footwork(FootworkOf[Combatant, Fight]):
    unit = Unit()

    def is_under_way(self, one: Combatant) -> bool:
        return bool(one.tallies.get(STRIDE))

    def walk(self, one: Combatant, to: Cell) -> Command:
        leaves = one.cover.degree != "none" or one.cover.soft != "none"
        return commands.Move(
            who=one.name, to=to, flying=walking.is_aloft(one), cover="leave" if leaves else "keep"
        )

    def goal(self, command: Command) -> Cell | None:
        return command.to if isinstance(command, commands.Move) else None

    def trip(
        self, survey: Survey, fight: Fight, one: Combatant, to: Cell
    ) -> tuple[Sequence[Cell], str, bool]:
        if one.is_vehicle or one.seat:
            trip, words, possible = drive_preview.preview(survey, fight, one, to)
            return trip.route.cells, words, possible
        trip = walking.plan(survey, fight, one, to, flying=walking.is_aloft(one))
        cost = trip.moves * adjusted(one, "move-cost", 1)
        payer, whose = one, ""
        if driver := driver_of(fight, one, moving=True):
            cost, payer, whose = charge(one, driver, cost), driver, f"{driver.name}'s "
        price = trip.obstacle or f"{cost} of {whose}{payer.ap} AP · {trip.left} ft to spare"
        possible = not trip.obstacle and cost <= payer.ap
        return trip.route.cells, f"{one.name} · {trip.route.feet} ft · {price}", possible

    def is_riding(self, one: Combatant) -> bool:
        return one.seat is not None

    def areas(self, fight: Fight) -> Iterable[Area]:
        return (
            a for each in fight.hazards for a in areas_of_hazard(fight, each, hazard_label(each))
        )

    def about(self, survey: Survey, fight: Fight, spot: Spot) -> Iterable[str]:
        here = (each for each in fight.hazards if reaches(survey, fight, each, spot))
        return (f"{each.name} {hazard_state(fight, each)}" for each in here)
