"""The turn order: priority, ties, and changing it without moving the turn."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import TypeVar

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.modifiers import plain
from tephra_desk.table.commands import Reorder, RollPriority
from tephra_desk.table.scene import Scene
from tephra_desk.table.state import Combatant, FightOf

C = TypeVar("C", bound=Combatant)
Slot = Sequence[Combatant]


def slots(fight: FightOf[C]) -> list[list[C]]:
    """The turns of a round, each with those who share it."""
    found: dict[int | str, list[C]] = {}
    for combatant in fight.combatants:
        found.setdefault(combatant.slot, []).append(combatant)
    return [sorted(slot, key=_is_led) if len(slot) > 1 else slot for slot in found.values()]


def slot_of(fight: FightOf[C], who: int) -> list[C]:
    return next(slot for slot in slots(fight) if any(member.id == who for member in slot))


def line_up(scene: Scene, turns: Iterable[Slot]) -> None:
    scene.line_up(member for slot in turns for member in slot)


def roll_priority(scene: Scene, turns: Sequence[list[C]]) -> None:
    players_first = sorted(turns, key=lambda slot: not slot[0].is_played)
    rolls = scene.throw_priority(players_first)
    for slot, roll in zip(players_first, rolls, strict=True):
        for member in slot:
            scene.change(member.id, priority=roll.total)
    if rolls:
        ranked = sorted(([scene[slot[0].id]] for slot in turns), key=partial(_rank, scene))
        totals = ", ".join(f"{slot_name(slot)} ({plain(slot[0].priority)})" for slot in ranked)
        scene.say(None, f"{scene.priority_word.capitalize()}: {totals}.")
        scene.priority_rolled(players_first, rolls)


def roll_early(scene: Scene, _command: RollPriority) -> None:
    if scene.fight.running:
        raise RefusedError(
            f"The fight is running. Set the {scene.priority_word} by hand, or drag to reorder."
        )
    turns = [slot for slot in slots(scene.fight) if any(member.in_play for member in slot)]
    if not turns:
        raise RefusedError("Add somebody to the fight first.")
    roll_priority(scene, turns)
    line_up(scene, sorted(slots(scene.fight), key=partial(_rank, scene)))


def roll_for_the_rest(scene: Scene) -> None:
    """Those who rolled early keep their totals, and any order settled by hand."""
    turns = [slot for slot in slots(scene.fight) if slot[0].priority is None]
    rolling = [slot for slot in turns if any(member.in_play for member in slot)]
    roll_priority(scene, rolling)
    waiting = {slot[0].id for slot in turns}
    placed = [slot for slot in slots(scene.fight) if slot[0].id not in waiting]
    for slot in slots(scene.fight):
        if slot[0].id in waiting:
            placed = _inserted(scene, placed, slot)
    line_up(scene, placed)


def place_by_priority(scene: Scene, who: int) -> None:
    slot = slot_of(scene.fight, who)
    line_up(scene, _inserted(scene, [other for other in slots(scene.fight) if other != slot], slot))


def reorder(scene: Scene, command: Reorder) -> None:
    """Who has acted this round is kept apart from the order, so nobody gains or loses a turn."""
    turns = slots(scene.fight)
    moved = slot_of(scene.fight, scene.find(command.target))
    before = None if command.before is None else slot_of(scene.fight, scene.find(command.before))
    others = [slot for slot in turns if slot != moved]
    if before != moved:
        others.insert(others.index(before) if before else len(others), moved)
    if before == moved or others == turns:
        raise RefusedError(f"{command.target} is there already.")
    line_up(scene, others)
    place = f"ahead of {slot_name(before)}" if before else "to the end of the order"
    scene.narrate(f"moves {slot_name(moved)} {place}.")


def slot_name(slot: Slot) -> str:
    return slot[0].squad or slot[0].name


def _is_led(member: Combatant) -> bool:
    return member.handler is not None


def _inserted(scene: Scene, turns: list[list[C]], slot: list[C]) -> list[list[C]]:
    place = next(
        (i for i, other in enumerate(turns) if _rank(scene, slot) < _rank(scene, other)), len(turns)
    )
    return [*turns[:place], slot, *turns[place:]]


def _rank(scene: Scene, slot: Slot) -> tuple[int, ...]:
    """Ties that the game does not settle go to adventurers, and then to the first added."""
    leader = slot[0]
    if leader.priority is None:
        return (1,)
    return 0, -leader.priority, *scene.tie_break(leader), not leader.is_adventurer, leader.id
