"""Marksmanship (pp. 134-137)."""

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.modifiers import Modifier, plain
from tephra_desk.core.report import Verdict
from tephra_desk.rulesets.tephra import (
    aiming,
    attack,
    cover,
    deeds,
    dice,
    effects,
    gear,
    points,
    reacting,
    resists,
)
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.checks import TELLS
from tephra_desk.rulesets.tephra.commands import Attack, TellKind
from tephra_desk.rulesets.tephra.gear import Arm
from tephra_desk.rulesets.tephra.handlers import extra_attacks
from tephra_desk.rulesets.tephra.moments import Moment
from tephra_desk.rulesets.tephra.numbers import adjusted
from tephra_desk.rulesets.tephra.state import Combatant, Effect
from tephra_desk.rulesets.tephra.terms import tier_of
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.values import attack_of
from tephra_desk.table.board import sight
from tephra_desk.table.terms import LARGEST_NUMBER

BEST_FOLLOW_UP = 8
RESISTS_OF_CLIPPING = {"clipped-wings": "brute", "clipped-engine": "sciences"}


def a_ready_ranged_weapon(case: Case) -> bool:
    return gear.weapon_for(case.owner, "ranged") is not None


def can_afford_a_shot(case: Case) -> bool:
    arm = gear.weapon_for(case.owner, "ranged")
    return bool(arm and extra_attacks.can_pay(case.in_use(), reacting.usual_cost(case.owner, arm)))


def in_sight(case: Case) -> bool:
    arm = gear.weapon_for(case.owner, "ranged")
    return bool(arm and extra_attacks.can_reach(case.in_use(), arm, case.moment.who))


def shoot(use: Use, who: int) -> None:
    extra_attacks.paid_attack(use, "ranged", who)


def note_the_start(use: Use, who: int) -> None:
    use.scene.memory["moved from", who] = use.scene[who].spot


def moves_closer(case: Case) -> bool:
    """Asked, unless the move was made on the map."""
    scene, foe, here = case.in_use().scene, case.moment.who, case.owner.spot
    start, end = scene.memory.get(("moved from", foe)), scene[foe].spot
    if scene.survey and here and start and end and start != end and not case.moment.about:
        return scene.survey.distance(here, end) < scene.survey.distance(here, start)
    return scene.fact(case.owner.id, "the foe moves toward the turret", default=True)


def provoke(use: Use, who: int) -> None:
    if tier := _tell(use, who, "provoke"):
        use.say(who, f"is provoked to attack {use.me.name}, at tier {tier}")


def warning_shot(use: Use, who: int) -> None:
    scene, arm = use.scene, _ranged_weapon(use.me)
    # A shot that is meant to miss is not hindered by cover.
    command = Attack(who=use.me.name, target=scene[who].name, weapon=arm.label, cover="none")
    exchange = aiming.declare(scene, command, arm)
    exchange.harmless = True
    if not aiming.launch(scene, exchange):
        return
    price = points.price(scene, use.owner, exchange.cost)
    scene.say(use.owner, f"fires wide of {scene[who].name}{price}.")
    if tier := _tell(use, who, "intimidate"):
        use.say(who, f"is intimidated at tier {tier}, and scared")
        effects.gain(scene, who, effects.new_effect("fear", Effect("", source=use.owner)))
    cover.peek(scene, use.owner)


def could_follow_up(case: Case) -> bool:
    """Spares the roll when it can change nothing."""
    target = case.role("target")
    if target is None or not target.in_play:
        return False
    theirs = (e for e in case.owner.effects if e.status == "follow-up" and e.source == target.id)
    return all(effect.amount < BEST_FOLLOW_UP for effect in theirs)


def is_peeking(case: Case) -> bool:
    foe = case.role("subject")
    return bool(foe and foe.cover.peeking) and cover.RISING not in case.moment.about


def rises_from_cover(case: Case) -> bool:
    foe = case.role("subject")
    if foe is None or attack_of(case).command.blind != "no":
        return False
    use = case.in_use()
    ducked = foe.cover.total and not foe.cover.peeking and use.scene.fight.running
    return ducked and a_ready_ranged_weapon(case) and extra_attacks.has_a_line(use, foe.id)


def expose(use: Use, who: int) -> None:
    use.scene.change(who, cover=replace(use.scene[who].cover, hiding=False, peeking=True))


def an_unseen_foe_in_range(case: Case) -> bool:
    return bool(_unseen_foes(case.in_use()))


def shoot_the_sneak(use: Use, who: int) -> None:
    scene, arm = use.scene, _ranged_weapon(use.me)
    names = [foe.name for foe in _unseen_foes(use)]
    if not names:
        raise RefusedError("No foe in range is hiding, or hidden from the players.")
    sneak = scene[scene.find(scene.picks(who, "nearest", "The nearest in range", names))]
    best = sight.better(
        sneak.cover.degree, sight.cover_of(scene.survey, scene.fight, use.me, sneak)
    )
    degree = "heavy" if best == "total" else best
    command = Attack(
        who=use.me.name, target=sneak.name, weapon=arm.label, blind="blindly", cover=degree
    )
    if attack.attack(scene, command, uses=[use]).hit:
        scene.change(sneak.id, hidden=False, cover=replace(scene[sneak.id].cover, hiding=False))
        use.say(sneak.id, "is found")


def lock_down(use: Use, who: int) -> None:
    deeds.reflexive_attack(use, _ranged_weapon(use.me), who)


def a_flying_target(case: Case) -> bool:
    target = case.role("target")
    if target is None:
        return False
    return case.in_use().scene.fact(target.id, "is flying", default=target.sheet.flight > 0)


def clip_wings(use: Use, who: int) -> None:
    scene = use.scene
    is_machine = not {"automaton", "vehicle"}.isdisjoint(scene[who].sheet.tags)
    by_machine = scene.fact(who, "flies by machinery", default=is_machine)
    status = "clipped-engine" if by_machine else "clipped-wings"
    force, cause = use.skill_roll(), Moment(against=use.owner, about=(use.rule.name,))
    resisted, totals = resists.beats(scene, who, RESISTS_OF_CLIPPING[status], force, cause)
    use.say(who, f"{'stays aloft' if resisted else 'cannot fly, and falls'}: {totals}")
    if not resisted:
        clipped = effects.new_effect(status, Effect("", source=use.owner))
        amount = min(max(force.total, 0), LARGEST_NUMBER)
        effects.gain(scene, who, replace(clipped, amount=amount))


def try_to_fly(use: Use, who: int) -> None:
    scene, clipped = use.scene, use.effect
    attribute, row = RESISTS_OF_CLIPPING[clipped.status], scene.key(who, "resist-row")
    cause = Moment(against=clipped.source, about=("Wing Clipping",))
    made = resists.resist(scene, who, attribute, row, cause).total
    free = made > clipped.amount
    scene.ask.tell(Verdict(row, "Resisted", "good") if free else Verdict(row, "Fails", "bad"))
    totals = f"{attribute} {plain(made)} against {clipped.amount}"
    scene.say(who, f"{'can fly again' if free else 'is still falling'}: {totals}.", "result")
    if free:
        effects.lose(scene, who, [clipped])


def half_the_amount(case: Case) -> int:
    """Rounded up, so that whatever is left to staunch still bleeds."""
    return (case.effect.amount + 1) // 2


def _tell(use: Use, target: int, kind: TellKind) -> int:
    """A social tell (p. 19) helped by marksmanship; its tier after the resist."""
    scene, about = use.scene, ("social", kind)
    row, skill = scene.key(use.owner, "tell-row"), use.value("marksmanship")
    asked = dice.question(
        scene,
        use.owner,
        "cunning",
        row,
        Moment(against=target, about=about),
        title=f"Cunning, to {kind}",
        more=[Modifier("marksmanship", skill)],
        named=True,
    )
    tier = tier_of(dice.roll(scene, asked).total)
    scene.ask.tell(Verdict(row, f"Tier {tier}"))
    cause = Moment(against=use.owner, about=about)
    left = resists.tiers_down(scene, target, TELLS[kind][1], tier, cause)
    if not left:
        use.say(target, "is unmoved")
    return left


def _ranged_weapon(owner: Combatant) -> Arm:
    arm = gear.weapon_for(owner, "ranged")
    if arm is None:
        raise RefusedError(f"{owner.name} has no ranged weapon ready.")
    return arm


def _unseen_foes(use: Use) -> list[Combatant]:
    """Those that may be the nearest in range. Off the map, that is any of them."""
    scene, arm = use.scene, gear.weapon_for(use.me, "ranged")
    if arm is None:
        return []
    feet = {
        one.id: scene.distance(use.owner, one.id)
        for one in scene.fight.combatants
        if one.in_play and one.is_against(use.me) and (one.cover.hiding or one.hidden)
    }
    furthest = adjusted(use.me, "range", arm.kind.range, Moment(arm=arm, attacking=True))
    nearest = min([furthest, *(each for each in feet.values() if each is not None)])
    return [scene[foe] for foe, each in feet.items() if (each or 0) <= nearest]
