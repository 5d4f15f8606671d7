"""What medicines do (pp. 171-172)."""

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.wording import listed
from tephra_desk.rulesets.tephra import damage, deeds, dice, effects, points
from tephra_desk.rulesets.tephra.crafts.exposure import exposure_of
from tephra_desk.rulesets.tephra.crafts.hazard_commands import PushOn
from tephra_desk.rulesets.tephra.damage import Blow
from tephra_desk.rulesets.tephra.describe import effect_title
from tephra_desk.rulesets.tephra.influences import status_name
from tephra_desk.rulesets.tephra.numbers import max_hp
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import find_status
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.vocabulary import Resource

HEALING_PER_MARQUE = {"Push": 4, "Improved Push": 10}
BACKLASH = (10, 9, 7, 6)
_PAINS = ("purging", "sprained-arm", "bruised-hand", "sprained-leg")  # Wound effects 6 to 12.
_SPARED_A_FALL = "spared a fall"


def push(use: Use, who: int) -> None:
    """Push-Back turns it into damage, which brute resists (p. 175)."""
    each, marque = HEALING_PER_MARQUE[use.rule.name], use.effect.tier
    if find_status(use.scene[who], "push-back"):
        hurt = each * exposure_of(use).left_of(marque, "brute")
        deeds.change_resource(use, Resource(change="damage", by=hurt, about=("poison",)), who)
    else:
        damage.heal(use.scene, who, each * marque)


def push_on(scene: Scene, command: PushOn) -> None:
    who = scene.actor(command.who)
    pushed = find_status(scene[who], "heavy-push")
    if pushed is None or not scene.fight.running:
        raise RefusedError(f"{scene[who].name} has no Heavy Push to draw on in a fight.")
    if scene[who].tallies.get("Heavy Push"):
        scene.forbid(f"{scene[who].name} has had this turn's extra point.")
    points.require(scene, who, 0)
    scene.count(who, "Heavy Push")
    points.give(scene, who, 1)
    hurt = BACKLASH[pushed.tier - 1]
    scene.say(who, f"gains 1 AP, and takes {hurt} damage (Heavy Push).")
    if pushed.amount > 1:
        effects.amend(scene, who, pushed, amount=pushed.amount - 1)
    else:
        effects.lose(scene, who, [pushed])
    damage.strike(scene, who, Blow(hurt, about=("alchemy", "unsoakable")))


def stimulate(use: Use, who: int) -> None:
    """The hit points that fatigue held back return."""
    scene = use.scene
    before = max_hp(scene[who]).value
    effects.lose(scene, who, [each for each in scene[who].effects if each.status == "fatigued"])
    scene.say(who, "is rid of: fatigued.", "result")
    if (regained := max_hp(scene[who]).value - before) > 0:
        damage.heal(scene, who, regained)


def liquid_skin(use: Use, who: int) -> None:
    spoilt = dice.plain_die(use.scene, who, "liquid skin", "Liquid Skin: a 1 wounds") == 1
    verb = Resource(change="wound-damage" if spoilt else "wound-healing", by=use.effect.tier)
    deeds.change_resource(use, verb, who)


def relieve(use: Use, who: int) -> None:
    """The pains that are already there."""
    for pain in [effect for effect in use.scene[who].effects if effect.status in _PAINS]:
        if _numbs(use.scene, who, effect_title(pain)):
            effects.lose(use.scene, who, [pain])


def ignore_pain(use: Use, who: int) -> None:
    """A leg's wound effect is a sprain and then a fall."""
    scene, coming = use.scene, use.moment.status
    if coming and coming.status in _PAINS and _numbs(scene, who, effect_title(coming)):
        use.moment.cancelled = True
        scene.memory[_SPARED_A_FALL, who] = coming.status == "sprained-leg"
    elif coming and coming.status == "prone" and scene.memory.pop((_SPARED_A_FALL, who), False):
        use.moment.cancelled = True


def staunch(use: Use, who: int) -> None:
    """Bleeding out from a lost limb too, but no slit throat."""
    bleeding = [
        effect
        for effect in use.scene[who].effects
        if effect.status in ("dying", "neck-bleeding") or status_name(effect) == "bleeding"
    ]
    if bleeding:
        use.say(who, f"is rid of: {listed(effect_title(each).lower() for each in bleeding)}")
        effects.lose(use.scene, who, bleeding)


def _numbs(scene: Scene, who: int, pain: str) -> bool:
    """The status stays when it is used up, so that it can still spare the fall."""
    relief = find_status(scene[who], "pain-relief")
    if relief is None or not relief.amount:
        return False
    effects.amend(scene, who, relief, amount=relief.amount - 1)
    scene.say(who, f"ignores: {pain.lower()} (Pain Reliever).", "result")
    return True
