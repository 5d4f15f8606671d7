"""Who could answer an opening with a reflexive attack (p. 15)."""

from collections.abc import Collection
from itertools import count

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
REFLEXIVE_BLOW = "reflexive blow"  # The one offer for all whose distance is unknown.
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


def announce_opening(
    scene: Scene, who: int, cause: str, among: Collection[int] = (), about: tuple[str, ...] = ()
) -> None:
    """Leaving "cover" invites a shot; "draw", "item" and "stand" invite a blow."""
    if not scene.fight.running or scene.fire("opening", who, about=(cause, *about)).cancelled:
        return
    ranged, unmapped, holding_fire = cause == "cover", [], []
    for foe in [each.id for each in scene.fight.combatants if each.id in among or not among]:
        arms = ready_arms(scene.fight, scene[foe], scene[who], ranged=ranged)
        if scene.distance(foe, who) is None:
            unmapped += [foe] * bool(arms)
        elif _can_be_answered(scene, who) and _offer(scene, foe, who, arms, ranged=ranged):
            holding_fire.append(foe)
    still_open = scene[who].cover.peeking and scene[who].in_play  # For the rest of the turn.
    if names := [scene[foe].name for foe in unmapped + holding_fire * (ranged and still_open)]:
        attack = SHOT if ranged else "blow, within reach,"
        scene.say(who, f"{OPEN_TO} {attack} from {few(names, MOST_NAMED, 'or')}.", "result")
        _offer_without_a_map(scene, who, unmapped)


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


def _offer(scene: Scene, foe: int, who: int, arms: list[Arm], *, ranged: bool) -> bool:
    """Whether it was offered and passed up."""
    one, feet = scene[foe], scene.distance(foe, who) or 0
    arms = [arm for arm in arms if ranged or feet <= adjusted(one, "reach", arm.reach)]
    policy = one.sheet.reactions.get(REFLEXIVE_ATTACK, "ask")
    if (
        not arms
        or policy == "never"
        or cover_of(scene.survey, scene.fight, one, scene[who]) == "total"
    ):
        return False
    arm = _handiest(one, arms)
    title = f"{one.name}: {arm.label} at {scene[who].name} · {usual_cost(one, arm, who)} AP"
    details = {"kind": "reaction", "hint": "A reflexive attack (p. 15)."}
    taken = scene.decides(foe, REFLEXIVE_ATTACK, title, "", default=policy == "always", **details)
    if taken:
        _strike(scene, foe, who, arm)
    return not taken


def _offer_without_a_map(scene: Scene, who: int, foes: list[int]) -> None:
    """Only while an item's use hangs on it: any other opening can be answered afterward."""
    left = [foe for foe in foes if scene[foe].sheet.reactions.get(REFLEXIVE_ATTACK) != "never"]
    purpose, anybody = REFLEXIVE_BLOW, "A foe"
    for following in count(2):
        if (effects.IN_USE, who) not in scene.memory or not _can_be_answered(scene, who):
            return
        able = {
            scene[foe].name: (foe, _handiest(scene[foe], arms))
            for foe in left
            if (arms := ready_arms(scene.fight, scene[foe], scene[who], ranged=False))
        }
        title = f"{anybody} in reach attacks {scene[who].name} first"
        hint = "A reflexive attack (p. 15). A called shot to a hand can knock the item away."
        if not (able and scene.decides(who, purpose, title, "", default=False, hint=hint)):
            return
        # It takes a spare point to call the shot that stops the item.
        rich = (n for n, (f, arm) in able.items() if scene[f].ap > usual_cost(scene[f], arm, who))
        by = scene.picks(who, f"{purpose} by", "Reflexive attack by", list(able), next(rich, ""))
        foe, arm = able[by]
        left.remove(foe)
        _strike(scene, foe, who, arm)
        purpose, anybody = f"{REFLEXIVE_BLOW} {following}", "Another foe"


def _handiest(one: Combatant, arms: list[Arm]) -> Arm:
    return min(arms, key=lambda arm: arm.index != one.wielding)


def _strike(scene: Scene, foe: int, who: int, arm: Arm) -> None:
    scene.answering.add((foe, REFLEXIVE_ATTACK))
    scene.strike_back(foe, who, arm.label)
    scene.answering.discard((foe, REFLEXIVE_ATTACK))


def _can_be_answered(scene: Scene, who: int) -> bool:
    """One reflexive attack invites no other."""
    answering = any(name == REFLEXIVE_ATTACK for _, name in scene.answering)
    return scene[who].in_play and scene.depth < DEEPEST and not answering
