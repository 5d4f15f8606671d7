"""Overpower (pp. 98-101)."""

from tephra_desk.rulesets.tephra import deeds, gear, harm, points, resists
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.commands import Fall
from tephra_desk.rulesets.tephra.handlers import brute
from tephra_desk.rulesets.tephra.influences import find_status, flagged
from tephra_desk.rulesets.tephra.moments import Moment
from tephra_desk.rulesets.tephra.state import Combatant
from tephra_desk.rulesets.tephra.terms import DEGREES
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.values import attack_of
from tephra_desk.rulesets.tephra.vocabulary import AddStatus

JUMP_COST = 1
QUAKE_FEET = (0, 5, 5, 10)
QUAKE_TURNS = (1, 1, 2, 3)
CRATER_FEET = (1, 3, 10, 20)
_RUNS_USED = "moves before a bullrush"


def cover_degree(case: Case) -> int:
    """The target's: 1 for poor, up to 4 for heavy."""
    exchange = attack_of(case)
    degree = exchange.command.cover or brute.scene_of(case)[exchange.target].cover.degree
    return DEGREES.index(degree)


def rolled_tier(case: Case) -> int:
    """Before the resist, which is not worth rolling against a tier that does nothing."""
    return case.in_use().tier()


def armor_left(wearer: Combatant) -> int:
    """The soak class that the armor itself still gives."""
    chipped = find_status(wearer, "broken-armor")
    return max(_armor_soak(wearer) - (chipped.amount if chipped else 0), 0)


def their_armor(case: Case) -> int:
    return armor_left(brute.scene_of(case)[attack_of(case).target])


def armor_lost(case: Case) -> int:
    return _armor_soak(case.owner) - armor_left(case.owner)


def armor_destroyed(case: Case) -> bool:
    return not armor_left(case.owner)


def smash_the_space(use: Use, victim: int) -> None:
    """A dodge's dexterity stands in for evade; without one, the attack hits."""
    scene, exchange, row = use.scene, use.attack, use.scene.key(victim, "jump-row")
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


def a_move_just_made(case: Case) -> bool:
    """A run-up serves one attack."""
    tallies = case.owner.tallies
    return tallies.get("moves", 0) > tallies.get(_RUNS_USED, 0)


def end_the_run(use: Use, _who: int) -> None:
    tallies = use.me.tallies
    use.scene.count(use.owner, _RUNS_USED, tallies.get("moves", 0) - tallies.get(_RUNS_USED, 0))


def a_heavy_or_larger_melee_weapon(case: Case) -> bool:
    ready = (arm for arm in gear.arms(case.owner) if not gear.why_unusable(case.owner, arm))
    return any(arm.weapon.kind in ("heavy melee", "super-heavy melee") for arm in ready)


def quake(use: Use, centre: int) -> None:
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
    scene, tier = use.scene, max(use.tier(), 1)
    depth = CRATER_FEET[tier - 1]
    use.say(use.owner, f"destroys the ground there, {depth} ft down")
    if depth >= harm.FEET_PER_WOUND:
        fallers = tuple(scene[who].name for who in _around(use, centre, QUAKE_FEET[tier - 1]))
        harm.fall(scene, Fall(target=fallers, feet=depth))


def _around(use: Use, centre: int, feet: int) -> list[int]:
    scene = use.scene
    others = [one.id for one in scene.fight.combatants if one.in_play and one.id != centre]
    near = [
        who
        for who in (others if feet else ())
        if who == use.owner or scene.within(centre, who, feet)  # The striker stands next to it.
    ]
    return [centre, *near]


def _armor_soak(wearer: Combatant) -> int:
    sheet = wearer.sheet
    typed = sheet.soak is not None and sheet.armor != "none"
    return (sheet.soak or 0) if typed else book().armor[sheet.armor].soak
