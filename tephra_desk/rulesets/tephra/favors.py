"""The points lent by Call in a Favor, which pay for no other reaction (p. 120)."""

from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.state import Combatant, Fight, find_status
from tephra_desk.table.board.marks import FEET
from tephra_desk.table.board.survey import survey_of

FAVOR = "favor-called"


def would_misspend(
    fight: Fight, ally: Combatant, cost: int, victim: Combatant | None = None
) -> bool:
    """With a `victim`, the points would go on an attack."""
    favor = find_status(ally, FAVOR) if cost and ally.effects else None
    if favor is None or not fight.running or cost <= ally.ap - favor.amount:
        return False
    caller = fight.get(favor.source) or ally
    if victim is None or not victim.is_against(caller):
        return True
    if caller.spot and victim.spot and (survey := survey_of(fight, HouseRules())):
        return survey.distance(caller.spot, victim.spot) > FEET
    return False
