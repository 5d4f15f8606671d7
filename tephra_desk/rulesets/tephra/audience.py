"""All that the players may see of a fight. The player screen is given nothing else."""

from functools import partial

from msgspec.structs import replace

from tephra_desk.core.showing import Figure, Showing
from tephra_desk.rulesets.tephra.crafts.hazard_places import areas_of_hazard
from tephra_desk.rulesets.tephra.crafts.seats import pilot_of
from tephra_desk.rulesets.tephra.describe import cover_title, effect_chip, shown_effects
from tephra_desk.rulesets.tephra.health import (
    HEALTH,
    PLAYING_DEAD,
    apparent_health,
    is_wrecked,
    pools_in_words,
)
from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.influences import has_flag, rule_of
from tephra_desk.rulesets.tephra.numbers import full_pool
from tephra_desk.rulesets.tephra.state import Combatant, Fight, find_status
from tephra_desk.table import audience
from tephra_desk.table.board.marks import Board
from tephra_desk.table.board.survey import Survey, survey_of

_PLAIN_TO_SEE = ("", "Hazards")  # What a status is `of`.
_UNFELT = ("poisoned", "slow-poison", "confused")  # Their bearers do not know.


def project(fight: Fight, house_rules: HouseRules) -> Showing[Board]:
    if any(find_status(one, PLAYING_DEAD) for one in fight.combatants):
        fight = replace(fight, combatants=tuple(map(_as_feigned, fight.combatants)))
    survey = survey_of(fight, house_rules)
    bearers = {None, *(one.id for one in fight.combatants if is_seen(one, survey))}
    hazards = (each for each in fight.hazards if not each.hidden and each.on in bearers)
    areas = (area for each in hazards for area in areas_of_hazard(fight, each, each.kind))
    return audience.project(fight, house_rules, partial(_figure, fight), is_seen, areas)


def is_seen(one: Combatant, survey: Survey | None) -> bool:
    lurking = one.cover.hiding and not (one.with_party or one.is_adventurer)
    left_behind = one.out and one.with_party and one.sheet.machine
    return audience.is_seen(one, survey) and not (lurking or left_behind)


def _as_feigned(one: Combatant) -> Combatant:
    """Whoever plays dead seems to take no turn, either."""
    if one.is_adventurer or not find_status(one, PLAYING_DEAD):
        return one
    return replace(one, dead=True, turn="done" if one.turn == "now" else one.turn)


def _is_the_partys_vehicle(fight: Fight, one: Combatant) -> bool:
    """An adventurer owns it, or is at its controls."""
    machine = one.sheet.machine
    if not (machine and one.is_vehicle and one.with_party):
        return False
    pilot = pilot_of(fight, one)
    owned = (d for each in fight.combatants if each.is_adventurer for d in each.sheet.devices)
    theirs = any((device.craft, device.name) == (machine.craft, machine.name) for device in owned)
    return theirs or (pilot is not None and pilot.is_adventurer)


def _figure(fight: Fight, one: Combatant) -> Figure:
    plain = [e for e in shown_effects(one) if e.homemade is None and e.status not in _UNFELT]
    health = "Dead" if one.dead else "Out" if one.out else HEALTH[apparent_health(one)]
    figure = Figure(
        name=one.name,
        side=one.allegiance,
        health=health,
        down=not one.in_play,
        fallen=one.is_fallen,
        statuses=tuple(dict.fromkeys(r.name for r in map(rule_of, plain) if r.of in _PLAIN_TO_SEE)),
        cover=cover_title(one.cover),
        cell=one.spot.cell if one.spot else None,
        up=one.spot.up if one.spot else 0,
        riding=one.seat is not None,
    )
    if one.in_play and is_wrecked(one):
        return replace(figure, health="Wrecked", down=True)
    if one.in_play and _is_the_partys_vehicle(fight, one):
        return replace(figure, health=pools_in_words(one))
    if not one.is_adventurer or one.dead:
        return figure
    dooms = [effect for effect in plain if has_flag(effect, "dying")]
    soonest = min(dooms, key=lambda effect: effect.turns or 0, default=None)
    return replace(
        figure,
        countdown=effect_chip(soonest) if soonest else "",
        health=pools_in_words(one),
        points=(one.ap, full_pool(one).value),
        statuses=tuple(map(effect_chip, plain)),
    )
