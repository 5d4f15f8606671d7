"""What the players have seen of a fight, from its start until now."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from sqlalchemy import select

from tephra_desk.prep.records import FIGHTS, Records
from tephra_desk.saga.history import read_images
from tephra_desk.saga.tables import steps
from tephra_desk.table.board.survey import survey_of
from tephra_desk.table.state import Combatant, Fight


class Witnessed(NamedTuple):
    met: list[Combatant]  # Each as they were last seen.
    in_sight: dict[int, set[int]]  # Who was, after each step that is recent enough to tell.
    everyone: list[Combatant]  # Met or not, and with those who were removed.


def witnessed(documents: Records, fight_id: str) -> Witnessed:
    """To be met is to be in sight as a turn ends, so a slip that is soon covered tells nothing."""
    now = documents.all(FIGHTS)[fight_id]
    last_seen: dict[int, Combatant] = {}
    in_sight: dict[int, set[int]] = {}
    met = {one.id for one in now.combatants if one.is_adventurer}
    seen: dict[int, Combatant] = {}
    latest: dict[int, Combatant] = {}
    before, was_running = None, False
    for step_id, fight in chain(_states(documents, fight_id), [(0, now)]):
        if before and before.running and _moment(before) != _moment(fight):
            met |= set(seen)
            was_running = True
        before, seen = fight, seen_in(documents, fight)
        last_seen |= seen
        latest |= {one.id: one for one in fight.combatants}
        in_sight[step_id] = set(seen)
    if now.running or not was_running:
        met |= set(seen)
    everyone = [*now.combatants, *(one for one in latest.values() if now.get(one.id) is None)]
    open_to_them = (one for one in everyone if one.id in met and not (one.hidden or one.is_waiting))
    return Witnessed([last_seen[one.id] for one in open_to_them], in_sight, everyone)


def _moment(fight: Fight) -> tuple[str, int, int | None]:
    return fight.phase, fight.round, fight.active


def seen_in(documents: Records, fight: Fight) -> dict[int, Combatant]:
    """An adventurer who is down or gone is no secret."""
    game = documents.game
    survey = survey_of(fight, game.rules.house_rules_type())
    return {
        one.id: one
        for one in fight.combatants
        if game.is_seen(one, survey) or (one.is_adventurer and not one.hidden)
    }


def _states(documents: Records, fight_id: str) -> Iterator[tuple[int, Fight]]:
    standing = (steps.c.scope == fight_id, steps.c.undone.is_(False), steps.c.images.is_not(None))
    query = select(steps.c.id, steps.c.images).where(*standing).order_by(steps.c.id)
    with documents.saga.reading() as connection:
        rows = connection.execute(query).all()
    for row in rows:
        for change in read_images(row.images):
            if change.id == fight_id and change.after:
                yield row.id, documents.decode(change.after, documents.game.rules.fight_type)
