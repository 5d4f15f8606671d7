"""What a combatant has settled before the fight: weapons, a stance, and attack options."""

from functools import cache
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.interview import Interview
from tephra_desk.rulesets.tephra import abilities, gear
from tephra_desk.rulesets.tephra.commands import Attack
from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.odds import odds_of
from tephra_desk.rulesets.tephra.state import Combatant, Cover, Effect, Fight
from tephra_desk.rulesets.tephra.vocabulary import Ability, AddStatus

_PLENTY = 24
_THROWS = 100  # Where the odds need dice.
_NOTABLY = 0.05


class Drill(Struct, frozen=True):
    weapons: tuple[str, ...]  # The best first.
    stance: str
    options: dict[str, tuple[Ability, ...]]  # By weapon, the best first.


def drill_for(one: Combatant, foe: Combatant, house_rules: HouseRules) -> Drill:
    """Each is judged by its exact odds against this foe's bare numbers."""
    one, foe = (
        _fresh(one),
        _fresh(replace(foe, sheet=replace(foe.sheet, specialties=(), traits=()))),
    )

    @cache
    def damage(weapon: str, stance: str = "", *options: str, taken: bool = False) -> float:
        standing = replace(one, stances=(Effect(stance, source=foe.id),) if stance else ())
        by, to = (foe, standing) if taken else (standing, foe)
        command = Attack(who=by.name, target=to.name, weapon=weapon, options=options)
        table = Interview(Random(0), lambda _question: True)
        try:
            duel = Fight(combatants=(by, to))
            return odds_of(duel, command, house_rules, table, _THROWS).expected_damage
        except RefusedError:
            return 0

    def worth(arm: gear.Arm) -> float:
        cost = arm.cost + arm.ready_cost(1) * arm.rolls_once
        # A turn has a point to spare anyway, so a cheap attack is not made twice as often.
        return damage(arm.label, gear.FOOTING * arm.kind.footing) / max(cost, 2)

    arms = sorted(gear.arms(one), key=worth, reverse=True)
    best, theirs = arms[0], gear.usual_arm(foe).label

    def edge(name: str) -> float:
        return damage(best.label, name) - damage(theirs, name, taken=True) - _NOTABLY * bool(name)

    known = abilities.usable(one, "stance").items()
    stances = [n for n, a in known if a.support == "automated" and a.target != "one"]
    stances = [name for name in stances if name != gear.FOOTING or best.kind.footing]
    stances += [gear.FOOTING] * best.kind.footing
    options = {}
    for arm in arms[:2]:
        offered = [a for a in abilities.options_for(one, arm).values() if a.support == "automated"]
        plain = damage(arm.label, "") if offered else 0
        gains = {a.name: damage(arm.label, "", a.name) - plain + _afflicts(a) for a in offered}
        ranked = sorted(offered, key=lambda option: -gains[option.name] / max(option.cost, 0.5))
        options[arm.label] = tuple(option for option in ranked if gains[option.name] > _NOTABLY)
    stance = max(("", *stances), key=edge) if stances else ""
    return Drill(tuple(arm.label for arm in arms), stance, options)


def _afflicts(option: Ability) -> bool:
    return any(isinstance(verb, AddStatus) and verb.to == "other" for verb in option.effects)


def _fresh(one: Combatant) -> Combatant:
    held = tuple(replace(each, place="held", fired=0) for each in one.weapons)
    calm = {"effects": (), "stances": (), "cover": Cover(), "spot": None, "handler": None}
    return replace(one, ap=_PLENTY, weapons=held, out=False, arrives=None, turn="now", **calm)
