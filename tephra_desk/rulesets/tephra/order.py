"""The turn order: priority, ties, and changing it without moving the turn (pp. 10-11, 270)."""

from collections.abc import Iterable

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.modifiers import Modifier, plain
from tephra_desk.core.questions import RollQuestion
from tephra_desk.rulesets.tephra import dice
from tephra_desk.rulesets.tephra.commands import Reorder, RollPriority
from tephra_desk.rulesets.tephra.influences import flagged
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Combatant, Fight

Slot = list[Combatant]
CIRCUMSTANCES = (
    Modifier("an edge", 3),
    Modifier("ready for it", 6),
    Modifier("started it", 12),
)


def slots(fight: Fight) -> list[Slot]:
    """The turns of a round, each with those who share it."""
    found: dict[int | str, Slot] = {}
    for combatant in fight.combatants:
        found.setdefault(combatant.slot, []).append(combatant)
    return [sorted(slot, key=_is_led) if len(slot) > 1 else slot for slot in found.values()]


def slot_of(fight: Fight, who: int) -> Slot:
    return next(slot for slot in slots(fight) if any(member.id == who for member in slot))


def line_up(scene: Scene, turns: Iterable[Slot]) -> None:
    scene.line_up(member for slot in turns for member in slot)


def priority_question(scene: Scene, slot: Slot) -> RollQuestion:
    """A squad rolls once, with the average of its bonuses."""
    leader = slot[0]
    asked = dice.question(scene, leader.id, "priority", f"priority/{leader.id}")
    suggestions = asked.suggestions + CIRCUMSTANCES
    modifiers = asked.modifiers
    if leader.squad:
        people = [member for member in slot if not member.is_vehicle] or slot
        average = sum(member.sheet.priority for member in people) // len(people)
        modifiers = (Modifier("priority", average),) if average else ()
    title = leader.squad or leader.name
    return replace(asked, title=title, modifiers=modifiers, suggestions=suggestions, roll_call=True)


def roll_priority(scene: Scene, turns: list[Slot]) -> None:
    players_first = sorted(turns, key=lambda slot: not slot[0].is_adventurer)
    rolls = dice.throw(scene, [priority_question(scene, slot) for slot in players_first])
    for slot, roll in zip(players_first, rolls, strict=True):
        for member in slot:
            scene.change(member.id, priority=roll.total)
    if rolls:
        ranked = sorted(rolls, key=lambda roll: _rank([scene.fight.named(roll.question.roller)]))
        totals = ", ".join(f"{roll.question.title} {plain(roll.total)}" for roll in ranked)
        scene.say(None, f"Priority: {totals}.")


def roll_early(scene: Scene, _command: RollPriority) -> None:
    if scene.fight.running:
        raise RefusedError("The fight is running. Set a priority by hand, or drag to reorder.")
    turns = [slot for slot in slots(scene.fight) if any(member.in_play for member in slot)]
    if not turns:
        raise RefusedError("Add somebody to the fight first.")
    roll_priority(scene, turns)
    line_up(scene, sorted(slots(scene.fight), key=_rank))


def roll_for_the_rest(scene: Scene) -> None:
    """Those who rolled early keep their totals, and any order settled by hand."""
    turns = [slot for slot in slots(scene.fight) if slot[0].priority is None]
    rolling = [slot for slot in turns if any(member.in_play for member in slot)]
    roll_priority(scene, rolling)
    waiting = {slot[0].id for slot in turns}
    placed = [slot for slot in slots(scene.fight) if slot[0].id not in waiting]
    for slot in slots(scene.fight):
        if slot[0].id in waiting:
            placed = _inserted(placed, slot)
    line_up(scene, placed)


def place_by_priority(scene: Scene, who: int) -> None:
    slot = slot_of(scene.fight, who)
    line_up(scene, _inserted([other for other in slots(scene.fight) if other != slot], slot))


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


def _inserted(turns: list[Slot], slot: Slot) -> list[Slot]:
    place = next((i for i, other in enumerate(turns) if _rank(slot) < _rank(other)), len(turns))
    return [*turns[:place], slot, *turns[place:]]


def _rank(slot: Slot) -> tuple[bool, int, bool, int, bool, int]:
    """Ties go to the Peerless, the higher bonus, adventurers, and then the first added."""
    leader = slot[0]
    if leader.priority is None:
        return True, 0, False, 0, False, 0
    peerless = bool(flagged(leader, "wins-ties"))
    return (
        False,
        -leader.priority,
        not peerless,
        -leader.sheet.priority,
        not leader.is_adventurer,
        leader.id,
    )
