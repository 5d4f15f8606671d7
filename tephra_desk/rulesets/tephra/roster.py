"""Who is in the fight: arrivals, departures, squads and led animals."""

from string import ascii_uppercase

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.wording import listed
from tephra_desk.rulesets.tephra import effects, gear, order, turns
from tephra_desk.rulesets.tephra.commands import Add, Group, Lead, Remove
from tephra_desk.rulesets.tephra.crafts import automatons, operating
from tephra_desk.rulesets.tephra.numbers import max_hp, max_wounds
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.state import Carried, Combatant, Fight
from tephra_desk.rulesets.tephra.terms import LONGEST_NAME, MOST_COMBATANTS

_ROOM_FOR_A_NUMBER = LONGEST_NAME - 10


def add(scene: Scene, command: Add) -> None:
    sheet, before = command.sheet, scene.fight
    gear.check_sheet(sheet)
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
    whom = names[0] if len(names) == 1 else f"{names[0]} to {names[-1]}"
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
        effects.release(scene, who)
    scene.line_up(_forgetting(each, gone) for each in scene.fight.combatants if each.id not in gone)
    operating.hand_over(scene)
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
    _gather(scene, [who for who in members if name and who != leader.id])
    names = listed(scene[who].name for who in members)
    scene.narrate(f"puts {names} in {name}." if name else f"gives {names} a separate turn.")


def lead(scene: Scene, command: Lead) -> None:
    """A led animal shares its handler's turn (p. 82), as a machine does its master's."""
    animal = scene.find(command.target)
    if command.handler is None:
        scene.change(animal, handler=None)
        _gather(scene, [])
        scene.narrate(f"lets {command.target} act alone.")
        return
    handler = scene[scene.living(scene.find(command.handler))]
    leads_others = any(each.handler == animal for each in scene.fight.combatants)
    in_a_squad = handler.squad and not automatons.kind_of(scene[animal])
    if handler.id == animal or handler.handler or in_a_squad or leads_others:
        raise RefusedError("A handler must have a turn of their own, and an animal leads nobody.")
    if follow(scene, animal, handler.id):
        deed = "take charge of" if automatons.kind_of(scene[animal]) else "lead"
        scene.narrate(f"has {handler.name} {deed} {command.target}.")


def follow(scene: Scene, who: int, leader: int) -> bool:
    """False if it is a machine whose controls are beyond the leader."""
    if not operating.masters_the_controls(scene, scene[who], scene[leader]):
        return False
    one = scene[leader]
    scene.change(who, handler=leader, squad=one.squad, priority=one.priority, side=one.allegiance)
    _gather(scene, [who])
    return True


def _gather(scene: Scene, movers: list[int]) -> None:
    """Puts the movers behind those whose turn they now share."""
    staying = [each for each in scene.fight.combatants if each.id not in movers]
    scene.line_up([*staying, *(scene[who] for who in movers)])
    order.line_up(scene, order.slots(scene.fight))
    operating.hand_over(scene)
    for slot in order.slots(scene.fight):
        if any(member.turn == "now" for member in slot):
            turns.join_the_turn(scene, [m for m in slot if m.id in movers and m.turn == "to-come"])


def create(scene: Scene, sheet: Sheet, *, numbered: bool) -> int:
    fight = scene.fight
    taken = {each.name for each in fight.combatants}
    name = kind = sheet.name.strip()
    if numbered or name in taken or kind in fight.last_numbers:
        number = fight.last_numbers.get(kind, int(kind in taken)) + 1
        while (name := f"{kind[:_ROOM_FOR_A_NUMBER]} {number}") in taken:
            number += 1
        scene.change_fight(last_numbers=fight.last_numbers | {kind: number})
    combatant = replace(fresh(fight.last_id + 1, name, sheet), letter=free_letter(fight, name))
    scene.change_fight(last_id=combatant.id)
    scene.line_up([*fight.combatants, combatant])
    return combatant.id


def fresh(who: int, name: str, sheet: Sheet) -> Combatant:
    """A machine's augments may raise its pools above the stat block's."""
    one = Combatant(
        id=who,
        name=name,
        sheet=sheet,
        hp=sheet.hp,
        wounds=sheet.wounds,
        ap=sheet.ap,
        weapons=tuple(map(gear.fresh, sheet.weapons)),
        deflector=Carried(hand=sheet.deflector_hand),
    )
    return (
        replace(one, hp=max_hp(one).value, wounds=max_wounds(one).value) if sheet.machine else one
    )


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


def _forgetting(combatant: Combatant, gone: list[int]) -> Combatant:
    kept = tuple(replace(e, source=None) if e.source in gone else e for e in combatant.effects)
    handler = None if combatant.handler in gone else combatant.handler
    stances = tuple(stance for stance in combatant.stances if stance.source not in gone)
    return replace(combatant, effects=kept, stances=stances, handler=handler)
