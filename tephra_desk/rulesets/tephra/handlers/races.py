"""Racial traits (pp. 29-49)."""

from msgspec.structs import replace

from tephra_desk.core.modifiers import Modifier
from tephra_desk.rulesets.tephra import damage, dice, effects
from tephra_desk.rulesets.tephra.cases import Case, UnknownWithoutPlayError
from tephra_desk.rulesets.tephra.influences import rule_of
from tephra_desk.rulesets.tephra.numbers import max_hp
from tephra_desk.rulesets.tephra.state import Combatant, Effect
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.values import attack_of, plain_value
from tephra_desk.rulesets.tephra.vocabulary import Modify
from tephra_desk.table.board.marks import FEET

SECOND_TIER = 10
FEET_REGAINED = 10


def is_plain_roll(case: Case) -> bool:
    """Only the narrator knows what it is for."""
    return not (case.moment.about or case.moment.resisting)


def is_unopposed(case: Case) -> bool:
    return case.moment.against is None


def damage_is_open(case: Case) -> bool:
    """On a typed stat block, a typed damage class is final."""
    arm = case.moment.arm
    return arm is not None and (arm.weapon.damage_class is None or bool(case.owner.sheet.build))


def is_heroics(case: Case) -> bool:
    return case.moment.memory.get(dice.PURPOSE) == "heroics"


def is_holding_on(case: Case) -> bool:
    return case.moment.memory.get(dice.PURPOSE) == "hold"


def is_at_close_quarters(case: Case) -> bool:
    """A shot is taken to be from afar, unless the distance is known."""
    scene, exchange = case.in_use().scene, attack_of(case)
    feet = scene.distance(exchange.attacker, exchange.target, exchange)
    if feet is None:
        return scene.fact(case.owner.id, "shoots at an adjacent foe", default=False)
    return feet <= FEET


def stands_on_solid_ground(case: Case) -> bool:
    me = case.owner
    on_foot = not (me.seat or (me.spot and me.spot.up))
    return case.in_use().scene.fact(me.id, "stands on solid ground", default=on_foot)


def is_for_a_satyr(case: Case) -> bool:
    ally = case.role("recipient")
    return ally is not None and _is_satyr(ally)


def is_beside_a_satyr(case: Case) -> bool:
    scene, me = case.moment.scene, case.owner
    if scene is None:
        raise UnknownWithoutPlayError
    allies = (one for one in scene.fight.combatants if one.allegiance == me.allegiance)
    satyrs = (one for one in allies if one.id != me.id and one.in_play and _is_satyr(one))
    return any(scene.within(me.id, one.id, FEET) for one in satyrs)


def is_a_hit(case: Case) -> bool:
    return attack_of(case).hit


def speed_regained(case: Case) -> int:
    regained = 0
    for effect in case.owner.effects:
        for verb in rule_of(effect).effects:
            if not isinstance(verb, Modify) or "speed" not in verb.stats or verb.whose != "own":
                continue
            if verb.scale == "half":  # What is added here is halved too.
                regained += min(2 * FEET_REGAINED, case.owner.sheet.speed)
            elif not verb.when and (not verb.tiers or effect.tier in verb.tiers):
                regained += min(max(-plain_value(verb.by, effect), 0), FEET_REGAINED)
    return regained


def keep_penalty(use: Use, _who: int) -> None:
    """A natural 1 drops the attribute's points but not the penalty that is summed with them."""
    roll, stat = use.moment.roll, use.moment.stat
    penalty = next(iter(use.ability.bonuses.values()))
    if roll and roll.fumbled and (rest := penalty - min(use.me.sheet.bonus(stat), 0)) < 0:
        use.moment.extra.append(Modifier(use.rule.name, rest))


def lift_a_fumble(use: Use, _who: int) -> None:
    """A tier higher is no bonus, so a natural 1 does not lose it."""
    if (roll := use.moment.roll) and roll.fumbled:
        use.moment.extra.append(Modifier(use.rule.name, SECOND_TIER - roll.total))


def lessen_fear(use: Use, who: int) -> None:
    fear = use.moment.status
    if fear is None or fear.tier == 1:
        use.moment.cancelled = True
    else:
        use.moment.status = replace(fear, tier=fear.tier - 1)
        use.say(who, f"feels it as tier {fear.tier - 1}")


def rise_above_fatigue(use: Use, who: int) -> None:
    ignore_fatigue(use, who, "driven")


def drink_off_fatigue(use: Use, who: int) -> None:
    ignore_fatigue(use, who, "refreshed")


def ignore_fatigue(use: Use, who: int, status: str) -> None:
    """The hit points that fatigue held back return."""
    scene = use.scene
    before = max_hp(scene[who]).value
    effects.gain(scene, who, effects.new_effect(status, Effect("")))
    use.say(who, "shrugs off the fatigue")
    if (regained := max_hp(scene[who]).value - before) > 0:
        damage.heal(scene, who, regained)


def _is_satyr(one: Combatant) -> bool:
    sheet = one.sheet
    if sheet.build:
        return sheet.build.race == "satyr"
    return "satyr" in (*sheet.tags, *sheet.description.lower().split())
