"""Overpower (pp. 98-101)."""

from math import inf

from msgspec.structs import replace

from tephra_desk.core.grid import Cell
from tephra_desk.rulesets.tephra import deeds, effects, gear, grips, harm, points, resists
from tephra_desk.rulesets.tephra.aiming import spare_the_deflection
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.commands import Fall
from tephra_desk.rulesets.tephra.crafts.armament import armor_left, armor_soak, worn_by
from tephra_desk.rulesets.tephra.gear import Arm
from tephra_desk.rulesets.tephra.handlers import brute, brute_ground
from tephra_desk.rulesets.tephra.influences import flagged
from tephra_desk.rulesets.tephra.moments import Moment
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Combatant, find_status
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.values import attack_of
from tephra_desk.rulesets.tephra.vocabulary import AddStatus
from tephra_desk.rulesets.tephra.walking import is_aloft
from tephra_desk.table.board import sight
from tephra_desk.table.board.marks import MOST_MARKS, Area, Rise
from tephra_desk.table.terms import DEGREES, LARGEST_NUMBER

JUMP_COST = 1
QUAKE_FEET = (0, 5, 5, 10)
QUAKE_TURNS = (1, 1, 2, 3)
CRATER_FEET = (1, 3, 10, 20)
STAGGER_FEET = (5, 10, 10, 15)
SWING_COST = 2


def cover_degree(case: Case) -> int:
    """The target's: 1 for poor, up to 4 for heavy."""
    exchange = attack_of(case)
    own = brute.scene_of(case)[exchange.target].cover.degree
    return DEGREES.index(exchange.command.cover or sight.better(own, exchange.screen))


def rolled_tier(case: Case) -> int:
    """Before the resist, which is not worth rolling against a tier that does nothing."""
    return case.in_use().tier()


def their_armor(case: Case) -> int:
    return armor_left(brute.scene_of(case)[attack_of(case).target])


def armor_lost(case: Case) -> int:
    """Destroyed armor's augments stop by themselves, and acid takes its own share."""
    if armor_left(case.owner):
        return worn_by(case.owner, "broken-armor")
    return armor_soak(case.owner) - worn_by(case.owner, "corroded")


def armor_destroyed(case: Case) -> bool:
    return not armor_left(case.owner)


def smash_the_space(use: Use, victim: int) -> None:
    """A dodge's dexterity stands in for evade; without one, the attack hits."""
    scene, exchange, row = use.scene, use.attack, use.scene.key(victim, "jump-row")
    spare_the_deflection(scene, exchange)
    stuck = flagged(scene[victim], "held-fast")
    if (
        not (stuck or points.why_not(scene.fight, scene[victim], JUMP_COST, "react"))
        and scene.decides(
            victim,
            "dodge",
            f"{scene[victim].name} tries to dodge ({JUMP_COST} AP)",
            row,
            default=True,
        )
        and points.pay(scene, victim, JUMP_COST, "react")
    ):
        scene.say(victim, f"tries to jump clear{points.price(scene, victim, JUMP_COST)}.")
        cause = Moment(against=use.owner, about=(use.rule.name,))
        exchange.evade = resists.resist(scene, victim, "dexterity", row, cause)
    else:
        exchange.certain = True


def a_run_up(case: Case) -> bool:
    return find_status(case.owner, "run-up") is not None


def stay_with_them(use: Use, victim: int) -> None:
    scene, who = use.scene, use.owner
    feet, apart = use.value(STAGGER_FEET, victim), scene.distance(who, victim)
    title, row = f"{use.me.name} follows {scene[victim].name}", scene.key(who, "follow-row")
    if not brute.is_free(scene, who) or (apart is not None and apart <= gear.REACH):
        return
    if not scene.decides(who, "follows", title, row, default=True):
        return
    if brute_ground.on_map(scene, who, victim):
        beside = brute_ground.cells_beside(scene, who, victim)
        if way := brute_ground.shortest_way(scene, who, beside, inf):
            brute_ground.walk(use, who, way.cells[-1], way.feet)
    else:
        deeds.step(use, who, feet)
    # Keeping up is no run toward them.
    effects.lose(scene, who, filter(None, [find_status(use.me, "run-up")]))


def a_heavy_or_larger_melee_weapon(case: Case) -> bool:
    return _heavy_arm(case.owner) is not None


def the_ground_within_reach(case: Case) -> bool:
    arm, other = _heavy_arm(case.owner), case.role("other")
    return not (arm and other) or brute.can_get_at(
        brute.scene_of(case), case.owner.id, other.id, arm
    )


def quake(use: Use, centre: int) -> None:
    arm = _heavy_arm(use.me)
    if arm and not brute.settle_cost(use, arm.cost - SWING_COST):
        return
    use.memory["struck"] = True
    scene, tier = use.scene, max(use.tier(), 1)
    cause = Moment(against=use.owner, about=(use.rule.name,))
    for victim in _around(use, centre, QUAKE_FEET[tier - 1]):
        if victim != use.owner and scene[victim].in_play:
            resisted, totals = resists.beats(scene, victim, "cunning", use.skill_roll(), cause)
            use.say(victim, f"{'resists' if resisted else 'fails to resist'}: {totals}")
            if not resisted:
                dazed = AddStatus(add="disoriented", turns=QUAKE_TURNS[tier - 1])
                deeds.add_status(use, dazed, victim)


def open_crater(use: Use, centre: int) -> None:
    if not use.memory.get("struck"):
        return
    scene, tier = use.scene, max(use.tier(), 1)
    depth, feet = CRATER_FEET[tier - 1], QUAKE_FEET[tier - 1]
    use.say(use.owner, f"destroys the ground there, {depth} ft down")
    fallers = _around(use, centre, feet) if depth >= harm.FEET_PER_WOUND else []
    if brute_ground.on_map(scene, centre):
        _dig(scene, brute_ground.spot_of(scene, centre).cell, feet, depth)
    if names := tuple(scene[who].name for who in fallers if not is_aloft(scene[who])):
        grips.tear_away(scene, scene.find_all(names))
        harm.fall(scene, Fall(target=names, feet=depth))


def _heavy_arm(owner: Combatant) -> Arm | None:
    heavy = (a for a in gear.arms(owner) if a.weapon.kind in ("heavy melee", "super-heavy melee"))
    return next((arm for arm in heavy if not gear.why_unusable(owner, arm)), None)


def _around(use: Use, centre: int, feet: int) -> list[int]:
    scene = use.scene
    others = [one.id for one in scene.fight.combatants if one.in_play and one.id != centre]
    near = [
        who
        for who in (others if feet else ())
        if brute.may_be_within(scene, centre, who, feet)
        if who == use.owner or scene.within(centre, who, feet)  # The striker stands next to it.
    ]
    return [centre, *near]


def _dig(scene: Scene, centre: Cell, feet: int, depth: int) -> None:
    """A mark for each level run of a row."""
    survey, pits = brute_ground.survey_of(scene), list[Rise]()
    for cell in survey.cells_of(Area("aura", centre, feet)):
        floor = max(survey.ground(cell) - depth, -LARGEST_NUMBER)
        joins = pits and (pits[-1].last, pits[-1].feet) == ((cell[0] - 1, cell[1]), floor)
        pits.append(Rise(pits.pop().first if joins else cell, cell, floor))
    if len(marks := (*survey.board.marks, *pits)) <= MOST_MARKS:
        scene.change_fight(board=replace(survey.board, marks=marks))
