"""Weapon augments of fire, frost and lightning (pp. 183-187)."""

from tephra_desk.core.modifiers import plain
from tephra_desk.core.report import Figure, Verdict
from tephra_desk.rulesets.tephra import deeds, dice, effects, resists
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.conditions import condition
from tephra_desk.rulesets.tephra.crafts import armament
from tephra_desk.rulesets.tephra.describe import effect_title
from tephra_desk.rulesets.tephra.handlers import arms, brute
from tephra_desk.rulesets.tephra.moments import Moment
from tephra_desk.rulesets.tephra.state import Effect, find_status
from tephra_desk.rulesets.tephra.terms import tier_of
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.values import attack_of
from tephra_desk.rulesets.tephra.vocabulary import AddStatus

FIRE_TIERS = (1, 2, 2, 3)
ARCH_FEET = (10, 25, 50, 75, 100)  # By the marque of Long Archs, from none.


def its_source_has_a_turn(case: Case) -> bool:
    """Without a source left in the fight, the bearer's own turn ends it."""
    source = case.role("source")
    return case.moment.who == (source.id if source and source.in_play else case.owner.id)


def frost(use: Use, victim: int) -> None:
    _until_my_next_turn(use, victim, "frosted")


def charge(use: Use, victim: int) -> None:
    _until_my_next_turn(use, victim, "static")


def scorch(use: Use, victim: int) -> None:
    """Unlike other burns, these are treated in a breather."""
    tier = use.tier_for(victim)
    use.say(victim, f"takes tier {tier} burns")
    effects.gain(use.scene, victim, Effect("burnt", tier, until="breather"))


def set_alight(case: Case) -> bool:
    """By this attack's Combustion."""
    exchange = attack_of(case)
    fires = (use for use in exchange.uses if armament.parted(use.rule.name)[0] == "Combustion")
    burning = find_status(brute.scene_of(case)[exchange.target], "burning")
    return burning is not None and any(use.tier_for(exchange.target) for use in fires)


def keep_burning(use: Use, _who: int) -> None:
    """The further points are owed before the first one counts."""
    victim = use.attack.target
    if (fire := find_status(use.scene[victim], "burning")) and -use.effect.tier < fire.paid <= 0:
        effects.amend(use.scene, victim, fire, paid=-use.effect.tier)
        use.say(victim, f"needs {use.effect.tier} AP more to put it out")


def leave_trail(use: Use, _who: int) -> None:
    deeds.add_status(use, AddStatus(add="burn-trail"), use.attack.target)


def spread_fire(use: Use, helper: int) -> None:
    scene, needed = use.scene, max(armament.marque_of(arms.made_of(use.case()), "Combustion"), 1)
    row, cause = scene.key(helper, "resist-row"), Moment(against=use.owner, about=("fire",))
    scene.ask.tell(Figure(row, "To resist the fire", f"tier {needed}", "or more"))
    total = resists.resist(scene, helper, "dexterity", row, cause).total
    clear = tier_of(total) >= needed
    scene.ask.tell(Verdict(row, "Resisted", "good") if clear else Verdict(row, "Alight", "bad"))
    working = f"dexterity {plain(total)} against tier {needed}"
    use.say(helper, f"{'keeps clear of' if clear else 'is caught by'} the flames: {working}")
    if not clear:
        deeds.add_status(use, AddStatus(add="burning", tier=FIRE_TIERS[needed - 1]), helper)


def target_is_earthed(case: Case) -> bool:
    target = brute.scene_of(case)[attack_of(case).target]
    return any(
        armament.marque_of(armament.made_at(target.sheet, slot), "Electro-Absorption")
        for slot in ("armor", "deflector")
        if (armament.armor_works(target) if slot == "armor" else armament.is_in_hand(target, slot))
    )


def shock(use: Use, victim: int) -> None:
    amount = armament.marque_of(use.attack.arm.weapon, "Electrical")
    in_metal = condition("recipient armor metal")(use.case(victim))
    under_water = use.scene.fact(victim, "under water", default=False)
    arms.hurt(use, victim, amount * (2 if in_metal else 1) * (2 if under_water else 1))


def arch(use: Use, who: int) -> None:
    scene, weapon, struck = use.scene, use.attack.arm.weapon, [use.attack.target]
    feet = ARCH_FEET[armament.marque_of(weapon, "Long Archs")]
    for _ in range(use.effect.tier if armament.marque_of(weapon, "Electrical") else 0):
        near = {
            scene[foe].name: apart
            for foe in brute.foes_of(scene, who)
            if foe not in struck and (apart := scene.distance(struck[-1], foe) or 0) <= feet
        }
        title = f"Archs within {feet} ft of {scene[struck[-1]].name}, to"
        options = [*sorted(near, key=near.__getitem__), brute.NOBODY]
        name = scene.picks(who, "archs to", title, options)
        if name == brute.NOBODY or not _arch_hits(use, scene.find(name)):
            return
        struck.append(scene.find(name))
        shock(use, struck[-1])


def _until_my_next_turn(use: Use, victim: int, status: str) -> None:
    effect = effects.new_effect(status, Effect("", use.tier_for(victim), source=use.owner))
    use.scene.say(victim, f"gains {effect_title(effect)}, until {use.me.name}'s turn.", "result")
    effects.gain(use.scene, victim, effect)


def _arch_hits(use: Use, foe: int) -> bool:
    scene, who, row = use.scene, use.owner, use.scene.key(use.owner, "arch-row")
    aiming = Moment(against=foe, attacking=True, arm=use.attack.arm)
    aim, evade = dice.throw(
        scene,
        [
            dice.question(scene, who, "accuracy", row, aiming, purpose="arch"),
            dice.question(scene, foe, "evade", row, Moment(against=who), purpose="arch evade"),
        ],
    )
    hit, tie = dice.prevails(scene, who, aim.total, foe, evade)
    scene.ask.tell(Verdict(row, "Hit", "good") if hit else Verdict(row, "Miss"))
    working = f"{plain(aim.total)} against {plain(evade.total)}{tie}"
    use.say(foe, f"is {'hit' if hit else 'missed'} by an arch: {working}")
    return hit
