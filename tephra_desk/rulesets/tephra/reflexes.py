"""Who could answer an opening with a reflexive attack (p. 15)."""

from tephra_desk.core.wording import listed
from tephra_desk.rulesets.tephra import gear, points
from tephra_desk.rulesets.tephra.influences import abilities_of
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Combatant, Fight
from tephra_desk.rulesets.tephra.vocabulary import Ability

MOST_NAMED = 6


def could_react(fight: Fight, exposed: Combatant, *, ranged: bool) -> list[Combatant]:
    """Foes with the points and a weapon ready. Reach and line of sight are the narrator's call."""
    return [
        foe
        for foe in fight.combatants
        if foe.is_against(exposed)
        and any(
            (not arm.is_melee or "throwing" in arm.weapon.variants if ranged else arm.is_melee)
            and gear.why_unusable(foe, arm) is None
            and points.why_not(fight, foe, arm.cost, "react") is None
            for arm in gear.arms(foe)
        )
    ]


def affordable(fight: Fight) -> list[tuple[Combatant, Ability]]:
    """Each reaction, and each action that is a reflex, for which its owner has the points."""
    return [
        (one, ability)
        for one in fight.combatants
        for ability in abilities_of(one).values()
        if fight.running and (ability.activation == "reaction" or ability.reflexive)
        if points.why_not(fight, one, ability.cost, "react") is None
    ]


def announce_opening(scene: Scene, who: int, cause: str) -> None:
    """Leaving "cover" invites a shot; "draw", "item" and "stand" invite a blow."""
    if not scene.fight.running or scene.fire("opening", who, about=(cause,)).cancelled:
        return
    ranged = cause == "cover"
    names = [foe.name for foe in could_react(scene.fight, scene[who], ranged=ranged)]
    if len(names) > MOST_NAMED:
        names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1} others"]
    if names:
        attack = "shot" if ranged else "blow, within reach,"
        scene.say(who, f"is open to a reflexive {attack} from {listed(names, 'or')}.", "result")
