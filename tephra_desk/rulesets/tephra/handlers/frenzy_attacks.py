"""Frenzy's further attacks (pp. 94-96)."""

from collections.abc import Iterator

from tephra_desk.rulesets.tephra import aiming, attack, cover, deeds, effects, gear, points
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.commands import Attack
from tephra_desk.rulesets.tephra.gear import Arm
from tephra_desk.rulesets.tephra.handlers import brute, brute_ground
from tephra_desk.rulesets.tephra.influences import body_of
from tephra_desk.rulesets.tephra.numbers import full_pool
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.values import attack_of
from tephra_desk.rulesets.tephra.walking import grant_stride
from tephra_desk.table.board.marks import FEET


def a_weapon_that_reaches(case: Case) -> bool:
    scene, other, arm = brute.scene_of(case), case.role("other"), gear.weapon_for(case.owner, "any")
    if not (other and arm and brute.can_strike(scene, case.owner.id, other.id, arm)):
        return False
    distance = scene.distance(case.owner.id, other.id, case.moment.attack) or 0
    return not arm.is_melee or distance <= brute.reach_of(scene, case.owner.id, arm)


def a_heavy_or_smaller_weapon(case: Case) -> bool:
    arm = gear.weapon_for(case.owner, "melee")
    return arm is not None and not arm.weapon.kind.startswith("super-heavy")


def all_action_points(case: Case) -> bool:
    return not case.owner.tallies.get("spent") and case.owner.ap >= full_pool(case.owner).value


def another_foe(case: Case) -> bool:
    first = attack_of(case)
    return bool(_in_reach(brute.scene_of(case), first.attacker, first.arm, [first.target]))


def carry_through(use: Use, who: int) -> None:
    """The reaction's cost covers the first further foe."""
    scene, first = use.scene, use.attack
    use.memory["force"], struck, cost = first.force, [first.target], 0
    gentle = isinstance(first.command, Attack) and first.command.nonlethal
    while True:
        among = _in_reach(scene, who, first.arm, struck, cost)
        foe = brute.pick_one(use, "on into", among, optional=cost > 0)
        if foe is None:
            return
        brute.strike(scene, who, foe, first.arm, cost=cost, nonlethal=gentle, uses=[use])
        struck, cost = [*struck, foe], use.ability.cost


def keep_the_strike(use: Use, _who: int) -> None:
    use.attack.force = use.memory.get("force")


def hit_in_the_fray(use: Use, foe: int) -> None:
    scene, arm = use.scene, gear.weapon_for(use.me, "melee")
    if arm and brute.can_strike(scene, use.owner, foe, arm):
        exchange = brute.unrolled_hit(scene, use.owner, foe, arm, fixed_tier=1, uses=[use])
        attack.land(scene, exchange)
        aiming.finish(scene, exchange)


def hundred_strikes(use: Use, foe: int) -> None:
    """The action's cost covers the first attack."""
    scene, who, arm = use.scene, use.owner, gear.weapon_for(use.me, "melee")
    for cost in [0] + [use.ability.cost] * use.me.ap:
        if not (arm and brute.can_strike(scene, who, foe, arm, cost)):
            break
        brute.strike(scene, who, foe, arm, cost=cost, uses=[use])
        if not (scene[foe].in_play and use.me.in_play and _drives_on(use, foe)):
            break
    points.deduct(scene, who, use.me.ap)


def walk_through(use: Use, who: int) -> None:
    """The weapon's cost is paid once, on top of the action's."""
    scene, arm = use.scene, gear.weapon_for(use.me, "melee")
    if arm is None:
        return
    cost = brute.attack_cost(scene, who, arm) + brute.move_cost(scene, who) - brute.MOVE_COST
    if not points.spend(scene, who, cost):
        return
    scene.say(who, f"attacks on the move{points.price(scene, who, cost)}.", "result")
    route = _along_the_map if brute_ground.on_map(scene, who) else _as_the_narrator_says
    for foe in route(use):
        if brute.can_strike(scene, who, foe, arm):
            brute.strike(scene, who, foe, arm, uses=[use])


def strike_at_the_hold(use: Use, holder: int) -> None:
    scene, who, arm = use.scene, use.owner, gear.weapon_for(use.me, "melee")
    parts = sorted(body_of(scene[holder]).parts, key=lambda part: part.location != "hand")
    names = [part.name for part in parts if not cover.why_untargetable(scene[holder], part.name)]
    if arm and names and brute.can_strike(scene, who, holder, arm):
        at = scene.picks(who, "strike at", f"{use.rule.name}: strike at the", names)
        brute.strike(scene, who, holder, arm, at=at, uses=[use])


def get_free(use: Use, holder: int) -> None:
    holds = [hold for held, hold in effects.held_by(use.scene, holder) if held == use.owner]
    if holds:
        use.say(holder, f"lets go of {use.me.name}")
        effects.lose(use.scene, use.owner, holds)


def _in_reach(scene: Scene, who: int, arm: Arm, spared: list[int], cost: int = 0) -> list[int]:
    foes = (foe for foe in brute.foes_of(scene, who) if foe not in spared)
    return [foe for foe in foes if brute.can_strike(scene, who, foe, arm, cost)]


def _drives_on(use: Use, foe: int) -> bool:
    """The foe gives a space of ground, if it can. False if the attacker stays behind."""
    scene, who = use.scene, use.owner
    if not brute.is_free(scene, foe):
        return True
    vacated = scene[foe].spot if brute_ground.on_map(scene, who, foe) else None
    if not vacated:
        deeds.step(use, foe, FEET)
    elif space := brute_ground.pick_space(use, foe, foe, who):
        brute_ground.walk(use, foe, space, FEET)
    else:
        return True
    title, row = f"{use.me.name} follows {scene[foe].name}", scene.key(who, "follow-row")
    if not (brute.is_free(scene, who) and scene.decides(who, "follows", title, row, default=True)):
        return False
    if vacated:
        brute_ground.walk(use, who, vacated.cell, FEET)
    else:
        deeds.step(use, who, FEET)
    return True


def _as_the_narrator_says(use: Use) -> list[int]:
    feet, foes = use.value("speed"), brute.foes_of(use.scene, use.owner)
    passed = use.chosen or [foe for foe in foes if use.is_within(foe, feet + FEET)]
    deeds.step(use, use.owner, feet)
    return passed


def _along_the_map(use: Use) -> Iterator[int]:
    """Walks up to each foe in turn: those chosen in their order, or else the nearest first."""
    scene, who = use.scene, use.owner
    feet: float = brute_ground.pace_of(scene, who)
    left = [foe for foe in use.chosen or brute.foes_of(scene, who) if foe != who]
    while left and use.me.in_play:
        foe = left[0] if use.chosen else min(left, key=lambda one: scene.distance(who, one) or 0)
        left.remove(foe)
        if brute_ground.on_map(scene, foe):
            beside = brute_ground.cells_beside(scene, who, foe)
            way = brute_ground.shortest_way(scene, who, beside, feet * brute.is_free(scene, who))
            if way is None:
                if use.chosen:
                    use.say(who, f"cannot get to {scene[foe].name}")
                continue
            feet -= way.effort
            brute_ground.walk(use, who, way.cells[-1], way.feet)
        elif not (use.chosen or use.is_within(foe, int(feet) + FEET)):
            continue
        yield foe
    grant_stride(scene, who, int(feet))
