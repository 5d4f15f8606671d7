"""Luck against ranged weapons (p. 155)."""

from msgspec.structs import replace

from tephra_desk.rulesets.tephra import cover, gear, harm, points
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.damage import Blow
from tephra_desk.rulesets.tephra.influences import abilities_of, body_of
from tephra_desk.rulesets.tephra.state import Combatant
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.table.board import sight
from tephra_desk.table.terms import Degree

_STRAY_FEET = 10


def keep_the_round(use: Use, who: int) -> None:
    arm = use.attack.arm  # As it was before the shot.
    gear.update(use.scene, who, arm, fired=arm.carried.fired)
    use.say(who, f"cannot get the {arm.label} to fire")


def backfire(use: Use, who: int) -> None:
    arm = use.attack.arm
    use.say(who, f"has the {arm.label} backfire")
    damage_class = arm.damage_class(*gear.built_in(use.scene[who], arm)).value
    harm.soak_and_take(use.scene, who, Blow(damage_class, about=(use.rule.name,)))


def somebody_else_is_near(case: Case) -> bool:
    return bool(_bystanders(case.in_use()))


def divert(use: Use, who: int) -> None:
    scene, attack, names = use.scene, use.attack, _bystanders(use)
    if not names:
        return
    title = f"The shot goes for, within {_STRAY_FEET} ft"
    victim = scene[scene.find(scene.picks(who, "new target", title, names))]
    use.say(who, f"sends the shot toward {victim.name}")
    attack.target, attack.deflected = victim.id, False
    feet = scene.distance(attack.attacker, victim.id) or attack.command.distance
    attack.command = replace(attack.command, target=victim.name, cover=None, distance=feet)
    attack.screen = _screen(use, victim)
    if "Unfriendly Artillery" in abilities_of(use.me):
        attack.part = attack.part and body_of(victim).part(attack.part.name)
    else:
        _make_plain(use)
    use.moment.cancelled = scene.fire("targeted", victim.id, attack=attack).cancelled


def tier_by_luck(use: Use, who: int) -> None:
    attack = use.attack
    attack.fixed_tier = use.tier_for(who)
    if not attack.fixed_tier:
        attack.hit = attack.certain = False
        use.say(attack.attacker, "pulls the shot wide")


def _bystanders(use: Use) -> list[str]:
    """The shooter's friends first."""
    scene = use.scene
    near = [
        one
        for one in scene.fight.combatants
        if one.in_play and one.id not in (use.owner, use.attack.attacker)
        if (scene.distance(use.owner, one.id) or 0) <= _STRAY_FEET
        if not cover.why_untargetable(one, None) and _screen(use, one) != "total"
    ]
    return [one.name for one in sorted(near, key=lambda one: not one.is_against(use.me))]


def _screen(use: Use, victim: Combatant) -> Degree:
    scene = use.scene
    return sight.cover_of(scene.survey, scene.fight, scene[use.attack.attacker], victim)


def _make_plain(use: Use) -> None:
    attack = use.attack
    options = [each for each in attack.uses if each.ability.activation == "attack-option"]
    attack.uses[:] = [each for each in attack.uses if each not in options]
    attack.part = None
    plain = points.cost_of(
        use.scene, attack.attacker, "attack-cost", attack.arm.cost, attack=attack
    )
    if (returned := attack.cost - plain) > 0:
        attack.cost -= returned
        points.give(use.scene, attack.attacker, returned)
        use.say(attack.attacker, f"loses the shot's specialties, and keeps their {returned} AP")
