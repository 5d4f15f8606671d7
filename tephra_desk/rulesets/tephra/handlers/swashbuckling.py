"""Swashbuckling (pp. 138-141), but for the parries."""

from tephra_desk.rulesets.tephra import aiming, attack, dice, effects, gear
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.commands import Attack
from tephra_desk.rulesets.tephra.gear import Arm
from tephra_desk.rulesets.tephra.handlers import extra_attacks
from tephra_desk.rulesets.tephra.influences import abilities_of
from tephra_desk.rulesets.tephra.state import Combatant
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.values import attack_of
from tephra_desk.rulesets.tephra.vocabulary import Ability, Alter, Handler

_BEFORE_THE_DAMAGE = ("attacking", "targeted", "was-hit", "hit", "struck")


def choose_background(use: Use, who: int) -> None:
    """The background stance is kept last, because it is the first that give way to a new one."""
    scene = use.scene
    if len(scene[who].stances) <= 1:
        return
    *others, background, new = scene[who].stances
    title = f"{new.status} becomes the background stance, in place of {background.status}"
    if not scene.decides(who, "background", title, scene.key(who, "stance-row"), default=False):
        scene.change(who, stances=(*others, new, background))
    use.say(who, f"holds {scene[who].stances[-1].status} in the background")


def keep_background(use: Use, who: int) -> None:
    scene = use.scene
    if use.moment.cancelled or not scene[who].stances:
        return
    *others, background = scene[who].stances
    use.moment.cancelled = True
    for stance in others:
        scene.say(who, f"is knocked out of {stance.status}.", "result")
    effects.leave_stances(scene, who, others)
    use.say(who, f"stays in {background.status}")


def can_counter(case: Case) -> bool:
    attacker = attack_of(case).attacker
    if not any((s.status, s.source) == ("Counter-Stance", attacker) for s in case.owner.stances):
        return False
    arm = gear.weapon_for(case.owner, "any")
    return bool(arm and extra_attacks.can_reach(case.in_use(), arm, attacker))


def counter(use: Use, who: int) -> None:
    extra_attacks.paid_attack(use, "any", who)


def hilt_bash(use: Use, who: int) -> None:
    scene, exchange = use.scene, use.attack
    turned_aside = not exchange.hit and exchange.margin > 0
    spoilers = [
        each.owner
        for each in exchange.uses
        if each.ability.activation == "reaction" and use.moment.opposes(scene[each.owner], use.me)
        if _negates(each.ability) or (turned_aside and _might_negate(each.ability))
    ]
    for foe in dict.fromkeys(spoilers):
        able = extra_attacks.can_pay(use, 0) and not gear.why_unusable(use.me, _as_now(use))
        if not (able and scene[foe].in_play and use.is_within(foe, gear.REACH)):
            continue
        title = f"{use.me.name}: Hilt Bash on {scene[foe].name}"
        if scene.decides(who, use.rule.name, title, "", default=True, kind="reaction"):
            scene.say(who, "uses Hilt Bash.")
            _bash(use, exchange.arm, foe)


def late_hilt_bash(use: Use, who: int) -> None:
    _bash(use, gear.weapon_for(use.me, "melee") or attack.melee_arm(use.me), who)


def has_stumbled(case: Case) -> bool:
    exchange, arm = attack_of(case), gear.weapon_for(case.owner, "melee")
    if exchange.evade is None or exchange.evade.total > 1 or exchange.attacker == case.owner.id:
        return False
    return bool(arm and extra_attacks.can_reach(case.in_use(), arm, exchange.target))


def take_the_opening(use: Use, who: int) -> None:
    use.memory["evade"] = use.attack.evade
    extra_attacks.paid_attack(use, "melee", who)


def reuse_the_evade(use: Use, _who: int) -> None:
    use.attack.evade = use.memory.get("evade")
    if use.attack.evade:
        aiming.spare_the_deflection(use.scene, use.attack)


def wild_slash(use: Use, who: int) -> None:
    """Dice that followed a first 12 count as the next ones here, so none is thrown in vain."""
    first = use.moment.roll
    if first is None or first.answer.total is not None:
        return
    thrown, faces = list(first.faces), list[int]()

    def next_die() -> int:
        if thrown:
            return thrown.pop(0)
        return dice.plain_die(use.scene, who, "wild", "Wild Slash, next die", first.question.row)

    pair = (dice.SIDES, dice.SIDES)
    while not faces or (tuple(faces[-2:]) == pair and dice.SIDES in first.question.again):
        faces += [next_die(), next_die()]
    fumbled = first.question.fumble in faces[:2]
    use.moment.roll = dice.with_faces(first, (1,) if fumbled else tuple(faces), fumbles=fumbled)


def a_melee_weapon_and_an_empty_hand(case: Case) -> bool:
    owner = case.owner
    light = book().deflectors.get(owner.sheet.deflector)
    leaves_free = light is not None and light.leaves_hand_free
    held = (item for item in gear.items(owner) if item.carried.place == "held")
    full = {
        hand
        for item in held
        if not (leaves_free and item.index == gear.DEFLECTOR)
        for hand in item.hands
    }
    return len(full) == 1 and _holds_a_blade(owner)


def is_disarmed(case: Case) -> bool:
    """A hand that is grabbed cannot use its weapon, but still has it."""
    return not any(
        arm.is_melee and len(arm.hands) == 1 and arm.carried.place == "held"
        for arm in gear.arms(case.owner)
    )


def _holds_a_blade(owner: Combatant) -> bool:
    return any(
        arm.is_melee and len(arm.hands) == 1 and not gear.why_not_in_hand(owner, arm)
        for arm in gear.arms(owner)
    )


def _as_now(use: Use) -> Arm:
    """The attack's weapon, which the foe's answer may have knocked away."""
    return gear.find_arm(use.me, use.attack.arm.label)


def _bash(use: Use, arm: Arm, foe: int) -> None:
    """Reactions that count as under way are not offered, so none can negate it."""
    scene = use.scene
    barred = {
        (one.id, name)
        for one in scene.fight.combatants
        if one.id == foe or one.is_against(use.me)
        for name, ability in abilities_of(one).items()
        if _negates(ability)
    } - scene.answering
    scene.answering |= barred
    command = Attack(who=use.me.name, target=scene[foe].name, weapon=arm.label)
    attack.attack(scene, command, cost=0)
    scene.answering -= barred


def _negates(ability: Ability) -> bool:
    return ability.on in _BEFORE_THE_DAMAGE and (
        "negation" in ability.about
        or any(isinstance(v, Alter) and v.what in ("cancel", "miss") for v in ability.effects)
    )


def _might_negate(ability: Ability) -> bool:
    is_handled = any(isinstance(verb, Handler) for verb in ability.effects)
    return is_handled and "counter-attack" not in ability.about
