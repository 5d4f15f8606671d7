"""Starting a fight, passing the turn, and ending the fight."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.wording import counted
from tephra_desk.table import order, waves
from tephra_desk.table.commands import EndFight, EndTurn, GiveTurn, Start
from tephra_desk.table.scene import Scene
from tephra_desk.table.state import Combatant, Fight, FightOf

C = TypeVar("C", bound=Combatant)


def acting(fight: FightOf[C]) -> list[C]:
    return [each for each in fight.combatants if each.turn == "now"]


def up_next(fight: Fight) -> str:
    """The name of whoever follows the present turn; empty if nobody else does."""
    people = (each for each in fight.combatants if not each.is_passive)
    others = [each for each in people if each.in_play and each.turn != "now"]
    following = min(others, key=lambda each: each.turn != "to-come", default=None)
    return (following.squad or following.name) if following else ""


def start(scene: Scene, command: Start) -> None:
    if scene.fight.running:
        raise RefusedError("The fight has already started.")
    if not any(each.in_play for each in scene.fight.combatants):
        raise RefusedError("Add somebody to the fight first.")
    scene.change_fight(phase="running", round=0)
    scene.begin_fight()
    if not command.as_listed:
        for slot in order.slots(scene.fight):
            for idle in slot if slot[0].priority is None and _are_passive(slot) else ():
                scene.change(idle.id, priority=0)
        order.roll_for_the_rest(scene)
    scene.narrate("starts the fight.")
    _begin_round(scene)
    pass_the_turn(scene)


def end_turn(scene: Scene, _command: EndTurn) -> None:
    _require_running(scene)
    ending = acting(scene.fight)
    if not any(each.in_play for each in scene.fight.combatants):
        raise RefusedError("Nobody is left to take a turn.")
    if ending:
        subject = ending[0].squad or ending[0].name
        scene.write(subject, "end their turn." if ending[0].squad else "ends the turn.", "turn")
    for each in ending:
        if each.in_play:
            scene.end_turn(each.id)
    if any(each.in_play for each in scene.fight.combatants):
        for each in ending:
            scene.change(each.id, turn="done")
        pass_the_turn(scene)


def pass_the_turn(scene: Scene) -> None:
    """What is passive, and shares no turn, has its own without the narrator's stopping."""
    while (members := _give_the_next_turn(scene)) and _are_passive(members):
        if _are_passive(scene.fight.combatants):
            return
        for member in members:
            if scene[member.id].in_play:
                scene.end_turn(member.id)
            scene.change(member.id, turn="done")


def _give_the_next_turn(scene: Scene) -> list[Combatant]:
    """To the first who is still owed one, in this round or the next."""
    if not any(each.in_play for each in scene.fight.combatants):
        scene.change_fight(active=None)
        return []
    if not any(each.in_play and each.turn == "to-come" for each in scene.fight.combatants):
        _begin_round(scene)
    for slot in order.slots(scene.fight):
        owed = [member for member in slot if member.turn == "to-come"]
        if any(member.in_play for member in owed):
            _begin_turn(scene, owed)
            return owed
        for member in owed:
            scene.change(member.id, turn="done")
    return []


def _are_passive(members: Sequence[Combatant]) -> bool:
    """Of those in play, all, and at least one."""
    return {member.is_passive for member in members if member.in_play} == {True}


def give_turn(scene: Scene, command: GiveTurn) -> None:
    """Whoever was acting is interrupted, and keeps the rest of their turn for later."""
    _require_running(scene)
    who = scene.living(scene.find(command.target))
    if scene[who].turn == "now":
        raise RefusedError(f"It is already {command.target}'s turn.")
    if scene[who].out:
        raise RefusedError(f"{command.target} is out of the fight.")
    for each in acting(scene.fight):
        scene.change(each.id, turn="to-come")
    slot = order.slot_of(scene.fight, who)
    scene.narrate(f"gives the turn to {order.slot_name(slot)}.")
    _begin_turn(scene, slot)
    scene.change_fight(active=who)


def end_fight(scene: Scene, _command: EndFight) -> None:
    _require_running(scene)
    scene.narrate(f"ends the fight after {counted(scene.fight.round, 'round')}.")
    scene.change_fight(phase="over", active=None)
    for who in scene.everyone():
        scene.change(who, turn="to-come", priority=None)
    scene.end_fight()


def _begin_round(scene: Scene) -> None:
    scene.change_fight(round=scene.fight.round + 1)
    scene.line_up(replace(each, turn="to-come") for each in scene.fight.combatants)
    scene.say(None, f"Round {scene.fight.round}", "heading")
    waves.bring_in(scene)
    scene.begin_round()


def _begin_turn(scene: Scene, members: Sequence[Combatant]) -> None:
    scene.change_fight(active=next(member.id for member in members if member.in_play))
    scene.pass_turn()
    join_the_turn(scene, members)


def join_the_turn(scene: Scene, members: Sequence[Combatant]) -> None:
    for member in members:
        scene.change(member.id, turn="now")
    scene.begin_turn([member.id for member in members])


def _require_running(scene: Scene) -> None:
    if not scene.fight.running:
        raise RefusedError("The fight has not started.")
