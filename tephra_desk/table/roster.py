"""Who is in the fight: arrivals, departures and squads."""

from string import ascii_uppercase

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.wording import listed
from tephra_desk.table import order, turns
from tephra_desk.table.commands import Add, Group, Remove
from tephra_desk.table.profile import Profile
from tephra_desk.table.scene import Scene
from tephra_desk.table.state import Fight
from tephra_desk.table.terms import LONGEST_NAME, MOST_COMBATANTS

_ROOM_FOR_A_NUMBER = LONGEST_NAME - 10
_MOST_NAMED = 2


def add(scene: Scene, command: Add) -> None:
    sheet, before = command.sheet, scene.fight
    scene.check_sheet(sheet)
    if len(before.combatants) + command.count > MOST_COMBATANTS:
        raise RefusedError(f"A fight holds at most {MOST_COMBATANTS} combatants.")
    squad = command.squad
    if squad is None:
        squad = _new_squad_name(before, sheet.name) if command.count > 1 else ""
    mates = [each for each in before.combatants if squad and each.squad == squad]
    arrivals = [create(scene, sheet, numbered=command.count > 1) for _ in range(command.count)]
    for who in arrivals:
        priority = mates[0].priority if mates else None
        scene.change(
            who, squad=squad, hidden=command.hidden, priority=priority, origin=command.origin
        )
    order.line_up(scene, order.slots(scene.fight))
    names = [scene[who].name for who in arrivals]
    whom = listed(names) if len(names) <= _MOST_NAMED else f"{names[0]} through {names[-1]}"
    scene.narrate(f"adds {whom}{', hidden from the players' * command.hidden}.")
    if before.running:
        join_running_fight(scene, arrivals, needs_priority=not mates)


def welcome_back(scene: Scene, absent: list[int]) -> None:
    """Of those who were absent, any who are back and missed the roll for priority make it now."""
    ranked = any(each.priority is not None for each in scene.fight.combatants)
    late = [
        member.id
        for slot in order.slots(scene.fight)
        if ranked and slot[0].priority is None and any(member.in_play for member in slot)
        if all(member.id in absent and member.turn != "now" for member in slot)
        for member in slot
    ]
    join_running_fight(scene, late, needs_priority=True)


def join_running_fight(scene: Scene, arrivals: list[int], *, needs_priority: bool) -> None:
    """A late arrival acts this round only if its place is still to come."""
    if needs_priority:
        joining = [slot for slot in order.slots(scene.fight) if slot[0].id in arrivals]
        order.roll_priority(scene, joining)
        for slot in joining:
            order.place_by_priority(scene, slot[0].id)
    ahead = False
    for slot in order.slots(scene.fight):
        states = {member.turn for member in slot if member.id not in arrivals and member.in_play}
        to_come = "to-come" in states if states else ahead
        for member in slot:
            if member.id in arrivals and member.turn != "now":
                scene.change(member.id, turn="to-come" if to_come else "done")
        ahead = ahead or "to-come" in states or any(member.turn == "now" for member in slot)
    if scene.fight.active is None:
        turns.pass_the_turn(scene)


def remove(scene: Scene, command: Remove) -> None:
    gone = scene.find_all(command.target)
    scene.narrate(f"removes {listed(scene[who].name for who in gone)}.")
    for who in gone:
        scene.leave(who, died=False)
    staying = (each for each in scene.fight.combatants if each.id not in gone)
    scene.line_up(replace(one, handler=None) if one.handler in gone else one for one in staying)
    scene.forget(gone)
    scene.regrouped()
    if scene.fight.active in gone:
        still_acting = turns.acting(scene.fight)
        if still_acting:
            scene.change_fight(active=still_acting[0].id)
        else:
            turns.pass_the_turn(scene)


def group(scene: Scene, command: Group) -> None:
    """Members keep what they are owed of this round, so regrouping gives and takes no turn."""
    members, name = scene.find_all(command.target), command.name.strip()
    if any(each.handler in members for each in scene.fight.combatants):
        raise RefusedError("A handler shares a turn with the animal, and cannot join a squad.")
    squad = [each for each in scene.fight.combatants if name and each.squad == name]
    leader = squad[0] if squad else scene[members[0]]
    for who in members:
        priority = leader.priority if name else scene[who].priority
        scene.change(who, squad=name, handler=None, priority=priority)
    gather(scene, [who for who in members if name and who != leader.id])
    names = listed(scene[who].name for who in members)
    scene.narrate(f"puts {names} in {name}." if name else f"gives {names} a separate turn.")


def gather(scene: Scene, movers: list[int]) -> None:
    """Puts the movers behind those whose turn they now share."""
    staying = [each for each in scene.fight.combatants if each.id not in movers]
    scene.line_up([*staying, *(scene[who] for who in movers)])
    order.line_up(scene, order.slots(scene.fight))
    scene.regrouped()
    for slot in order.slots(scene.fight):
        if any(member.turn == "now" for member in slot):
            turns.join_the_turn(scene, [m for m in slot if m.id in movers and m.turn == "to-come"])


def create(scene: Scene, sheet: Profile, *, numbered: bool) -> int:
    fight: Fight = scene.fight
    taken = {each.name for each in fight.combatants}
    name = kind = sheet.name.strip()
    if numbered or name in taken or kind in fight.last_numbers:
        number = fight.last_numbers.get(kind, int(kind in taken)) + 1
        while (name := f"{kind[:_ROOM_FOR_A_NUMBER]} {number}") in taken:
            number += 1
        scene.change_fight(last_numbers=fight.last_numbers | {kind: number})
    combatant = replace(
        scene.fresh(fight.last_id + 1, name, sheet), letter=free_letter(fight, name)
    )
    scene.change_fight(last_id=combatant.id)
    scene.line_up([*fight.combatants, combatant])
    return fight.last_id + 1


def free_letter(fight: Fight, name: str) -> str:
    taken = {each.letter for each in fight.combatants}
    initials = "".join(word[0] for word in name.split())
    wished = (initials + name).upper() + ascii_uppercase
    return next(
        (letter for letter in wished if letter in ascii_uppercase and letter not in taken), ""
    )


def _new_squad_name(fight: Fight, kind: str) -> str:
    taken = {each.squad for each in fight.combatants}
    name = stem = f"{kind.strip()[:_ROOM_FOR_A_NUMBER]} squad"
    number = 1
    while name in taken:
        number += 1
        name = f"{stem} {number}"
    return name
