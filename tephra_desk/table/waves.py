"""Those who wait out of the fight until a given round, or the narrator's word."""

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.wording import listed
from tephra_desk.table import order
from tephra_desk.table.commands import Wave
from tephra_desk.table.scene import Scene
from tephra_desk.table.state import Fight


def arrival(round_number: int) -> str:
    return f"in round {round_number}" if round_number else "on your word"


def hold_back(scene: Scene, command: Wave) -> None:
    targets, fight = scene.living_among(command.target), scene.fight
    if fight.running and (command.round is None or 0 < command.round <= fight.round):
        raise RefusedError(f"It is already round {fight.round}. Bring them in instead.")
    if all(scene[who].arrives == command.round for who in targets):
        raise RefusedError("That changes nothing.")
    for who in targets:
        scene.change(who, arrives=command.round, out=command.round is not None)
    when = "from the start" if command.round is None else arrival(command.round)
    scene.narrate(f"expects {listed(scene[who].name for who in targets)} {when}.")


def are_next(fight: Fight) -> bool:
    """Whether some arrive when the present turn ends."""
    last = not any(c.in_play and c.turn == "to-come" and not c.is_passive for c in fight.combatants)
    return last and bool(_due(fight, fight.round + 1))


def bring_in(scene: Scene) -> None:
    """At the start of a round."""
    fight = scene.fight
    due = _due(fight, fight.round)
    if not due:
        return
    for who in due:
        scene.change(who, arrives=None, out=False)
    scene.say(None, f"Arriving: {listed(scene[who].name for who in due)}.", "alarm")
    unranked = [s for s in order.slots(scene.fight) if s[0].id in due and s[0].priority is None]
    if any(each.priority is not None for each in fight.combatants):
        order.roll_priority(scene, unranked)
        for slot in unranked:
            order.place_by_priority(scene, slot[0].id)


def _due(fight: Fight, round_number: int) -> list[int]:
    return [c.id for c in fight.combatants if 0 < (c.arrives or 0) <= round_number and not c.dead]
