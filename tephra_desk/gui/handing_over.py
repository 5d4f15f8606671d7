"""Who is given the turn. Reordering never moves it, so a settled tie needs an offer."""

from itertools import takewhile

from tephra_desk.gui.session import Session
from tephra_desk.table.state import Combatant

_ARRANGING = {"reorder", "set", "add", "remove", "group", "edit", "put", "give-turn"}


def put_first(session: Session) -> Combatant | None:
    """Whoever has come to stand ahead of the actor before anything was done in round 1."""
    fight = session.fight
    if not (fight.running and fight.round == 1):
        return None
    first = next((each for each in fight.combatants if each.in_play and not each.is_passive), None)
    if first is None or first.turn != "to-come":
        return None
    latest_first = (step.get("do") for step in session.desk.latest_steps())
    since = takewhile(lambda deed: deed != "start", latest_first)
    arranged = next(since, None) in _ARRANGING - {"give-turn"}
    return first if arranged and all(deed in _ARRANGING for deed in since) else None


def taker(session: Session) -> Combatant | None:
    """The selected, unless they have the turn and somebody has been put ahead of them."""
    one = session.selected
    return one if one and one.turn != "now" else put_first(session) or one
