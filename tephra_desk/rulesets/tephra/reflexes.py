"""Who could answer an opening with a reflexive attack (p. 15)."""

from collections.abc import Collection

from tephra_desk.core.wording import few
from tephra_desk.rulesets.tephra import effects, favors, gear, points
from tephra_desk.rulesets.tephra.gear import Arm
from tephra_desk.rulesets.tephra.influences import abilities_of, rule_of
from tephra_desk.rulesets.tephra.numbers import adjusted
from tephra_desk.rulesets.tephra.reacting import usual_cost
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Combatant, Effect, Fight
from tephra_desk.rulesets.tephra.using import DEEPEST
from tephra_desk.rulesets.tephra.vocabulary import Ability, EndStatus
from tephra_desk.table.board.sight import cover_of

MOST_NAMED = 6
REFLEXIVE_ATTACK = "Reflexive attack"
OPEN_TO, SHOT = "is open to a reflexive", "shot"
_WITH_THIS_TURN = EndStatus(on="turn-end", whose="anyone")


def affordable(fight: Fight) -> list[tuple[Combatant, Ability]]:
    """Each reaction, and each action that is a reflex, for which its owner has the points."""
    return [
        (one, ability)
        for one in fight.combatants
        for ability in abilities_of(one).values()
        if fight.running and (ability.activation == "reaction" or ability.reflexive)
        if points.why_not(fight, one, ability.cost, "react") is None
        if not favors.would_misspend(fight, one, ability.cost)
    ]


def lent_attacks(fight: Fight) -> list[tuple[Combatant, Effect]]:
    """What Call in a Favor and its like have given to those whose turn it is not."""
    return [
        (one, effect)
        for one in (fight.combatants if fight.running else ())
        for effect in one.effects
        if (rule := rule_of(effect)).of and rule.tone == "good" and _WITH_THIS_TURN in rule.effects
        if one.turn != "now" and points.why_not(fight, one, 1, "react") is None
    ]


def announce_opening(scene: Scene, who: int, cause: str, among: Collection[int] = ()) -> None:
    """Leaving "cover" invites a shot; "draw", "item" and "stand" invite a blow."""
    if not scene.fight.running or scene.fire("opening", who, about=(cause,)).cancelled:
        return
    ranged, names = cause == "cover", []
    for foe in [each.id for each in scene.fight.combatants if each.id in among or not among]:
        arms = ready_arms(scene.fight, scene[foe], scene[who], ranged=ranged)
        if scene.distance(foe, who) is None:
            names += [scene[foe].name] * bool(arms)
        elif scene[who].in_play and scene.depth < DEEPEST and not _is_answering(scene):
            _offer(scene, foe, who, arms, ranged=ranged)
    if names:
        attack = SHOT if ranged else "blow, within reach,"
        scene.say(who, f"{OPEN_TO} {attack} from {few(names, MOST_NAMED, 'or')}.", "result")


def announce_item(scene: Scene, who: int, item: str) -> bool:
    """Whether it is still in hand, and can be used, once the foes have answered (p. 135)."""
    before = scene[who]
    scene.memory[effects.IN_USE, who] = item
    announce_opening(scene, who, "item")
    kept = scene.memory.pop((effects.IN_USE, who), None)
    return bool(kept) and points.carries_on(scene, before)


def ready_arms(fight: Fight, foe: Combatant, exposed: Combatant, *, ranged: bool) -> list[Arm]:
    return [
        arm
        for arm in (gear.arms(foe) if foe.is_against(exposed) else ())
        if (not arm.is_melee or "throwing" in arm.weapon.variants if ranged else arm.is_melee)
        and gear.why_unusable(foe, arm) is None
        and points.why_not(fight, foe, cost := usual_cost(foe, arm, exposed.id), "react") is None
        and not favors.would_misspend(fight, foe, cost, exposed)
    ]


def _offer(scene: Scene, foe: int, who: int, arms: list[Arm], *, ranged: bool) -> None:
    one, feet = scene[foe], scene.distance(foe, who) or 0
    arms = [arm for arm in arms if ranged or feet <= adjusted(one, "reach", arm.reach)]
    policy = one.sheet.reactions.get(REFLEXIVE_ATTACK, "ask")
    if (
        not arms
        or policy == "never"
        or cover_of(scene.survey, scene.fight, one, scene[who]) == "total"
    ):
        return
    arm = min(arms, key=lambda arm: arm.index != one.wielding)
    title = f"{one.name}: {arm.label} at {scene[who].name} · {usual_cost(one, arm, who)} AP"
    details = {"kind": "reaction", "hint": "A reflexive attack (p. 15)."}
    if scene.decides(foe, REFLEXIVE_ATTACK, title, "", default=policy == "always", **details):
        scene.answering.add((foe, REFLEXIVE_ATTACK))
        scene.strike_back(foe, who, arm.label)
        scene.answering.discard((foe, REFLEXIVE_ATTACK))


def _is_answering(scene: Scene) -> bool:
    """One reflexive attack invites no other."""
    return any(name == REFLEXIVE_ATTACK for _, name in scene.answering)
