"""Parry and Riposte (p. 141)."""

from tephra_desk.core.modifiers import Modifier, plain
from tephra_desk.core.questions import Roll
from tephra_desk.core.report import Verdict
from tephra_desk.rulesets.tephra import attack, deeds, dice, gear, grips, points
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.commands import Attack
from tephra_desk.rulesets.tephra.handlers import extra_attacks
from tephra_desk.rulesets.tephra.influences import abilities_of, body_of
from tephra_desk.rulesets.tephra.moments import Exchange
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.values import attack_of

_TRIED, _EARNED_A_RIPOSTE = "parry tried", "parried in place"


def can_parry(case: Case) -> bool:
    """One parry of any kind for each hit."""
    use, exchange = case.in_use(), attack_of(case)
    if _TRIED in exchange.memory:
        return False
    more = use.surcharge = _surcharge(exchange)
    experienced = "Experienced Parries" in abilities_of(case.owner)
    return not more or (
        experienced and extra_attacks.can_pay(use, use.ability.cost + more, attacking=False)
    )


def can_meet_the_blow(case: Case) -> bool:
    """With a melee weapon in hand, or else with a bare hand."""
    owner = case.owner
    if attack.melee_arm(owner).label != gear.UNARMED or not gear.has_hands(owner):
        return True
    return grips.why_no_grip(case.in_use().scene, owner.id, by_hand=True) is None


def parry(use: Use, who: int) -> None:
    use.attack.memory[_EARNED_A_RIPOSTE] = _parry(use, who, _blade(use)) is not None


def distance_parry(use: Use, who: int) -> None:
    _parry(use, who, None)


def beat_parry(use: Use, who: int) -> None:
    scene, theirs = use.scene, use.attack
    made, foe = _parry(use, who, _blade(use)), scene[theirs.attacker]
    theirs.memory[_EARNED_A_RIPOSTE] = made is not None
    hand = body_of(foe).part(f"{theirs.arm.carried.hand} hand")
    if made and hand:
        beat = Exchange(
            command=Attack(target=foe.name, at=hand.name),
            attacker=who,
            target=foe.id,
            arm=_blade(use),
            part=hand,
            force=made,
        )
        attack.called_effect(scene, beat, hand)


def can_riposte(case: Case) -> bool:
    exchange, arm = attack_of(case), gear.weapon_for(case.owner, "melee")
    if not exchange.memory.get(_EARNED_A_RIPOSTE) or arm is None:
        return False
    use = case.in_use()
    return extra_attacks.can_pay(use, 0) and extra_attacks.can_reach(use, arm, exchange.attacker)


def riposte(use: Use, who: int) -> None:
    scene, arm = use.scene, gear.weapon_for(use.me, "melee")
    title = f"{use.me.name}: Riposte · 0 AP"
    if arm and scene.decides(use.owner, use.rule.name, title, "", default=True, kind="reaction"):
        scene.say(use.owner, "ripostes.")
        deeds.reflexive_attack(use, arm, who, cost=0)


def _surcharge(exchange: Exchange) -> int:
    return max(exchange.tier - 1, 0)


def _blade(use: Use) -> gear.Arm:
    return gear.weapon_for(use.me, "melee") or attack.melee_arm(use.me)


def _parry(use: Use, who: int, arm: gear.Arm | None) -> Roll | None:
    """The roll, if it turns the blow aside. Footwork alone has no `arm`."""
    scene, exchange = use.scene, use.attack
    exchange.memory[_TRIED] = True
    if more := _surcharge(exchange):
        if not points.pay(scene, who, more, "react"):
            return None
        scene.say(who, f"pays {more} AP more, for a tier {exchange.tier} blow.", "result")
    bonuses = [Modifier("swashbuckling", use.value("swashbuckling"))]
    row, moment = scene.key(who, "parry-row"), scene.moment(who, against=exchange.attacker)
    if arm:
        bare = arm.label == gear.UNARMED and gear.has_hands(scene[who])
        moment.arm, moment.hands = arm, grips.next_hand(scene, who) if bare else arm.hands
        bonuses += arm.handling("accuracy", footing=scene[who].is_in(gear.FOOTING))
    asked = dice.question(scene, who, "accuracy", row, moment, purpose="parry", more=bonuses)
    made = dice.roll(scene, asked)
    needed = exchange.accuracy.total if exchange.accuracy else 0
    lands, tie = dice.prevails(scene, exchange.attacker, needed, who, made)
    use.moment.cancelled = parried = not lands
    scene.ask.tell(Verdict(row, "Parried", "good") if parried else Verdict(row, "Fails", "bad"))
    deed = "parries" if parried else "fails to parry"
    scene.say(who, f"{deed}: {plain(made.total)} against {plain(needed)}{tie}.", "result")
    return made if parried else None
