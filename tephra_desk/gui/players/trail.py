"""The latest turns. One can be handed to anybody, so only the history says whose came before."""

from collections.abc import Container, Iterator
from itertools import takewhile
from typing import cast

from msgspec.structs import replace

from tephra_desk.prep.campaign import Campaign
from tephra_desk.saga.errors import SagaError
from tephra_desk.saga.history import read_images
from tephra_desk.table.state import Fight
from tephra_desk.table.turns import acting

_STEPS_BACK = 200


def as_last_seen(desk: Campaign, fight: Fight, seen: Container[str]) -> Fight:
    """The fight in play as it is now, but at the last turn that one of these had."""
    if not fight.running or is_acting(fight, seen):
        return fight
    past = takewhile(lambda each: each.running, _before_each_step(desk))
    earlier = next((each for each in past if is_acting(each, seen)), None)
    if earlier is None:
        return fight
    turns = {one.id: one.turn for one in earlier.combatants}
    everyone = tuple(replace(c, turn=turns.get(c.id, "to-come")) for c in fight.combatants)
    return replace(fight, round=earlier.round, active=earlier.active, combatants=everyone)


def is_acting(fight: Fight, names: Container[str]) -> bool:
    return any(one.in_play and one.name in names for one in acting(fight))


def _before_each_step(desk: Campaign) -> Iterator[Fight]:
    """The latest first."""
    try:
        stored = desk.saga.column_of_steps("images", [desk.fight_id], _STEPS_BACK)
    except SagaError:  # The next step tells of it.
        return
    for images in filter(None, reversed(cast("list[bytes | None]", stored))):
        for change in read_images(images):
            if change.id == desk.fight_id and change.before:
                yield desk.documents.decode(change.before, desk.fight_kind.shape)
