"""What the four skills of brute share: picking foes, further blows, and their costs."""

from collections.abc import Iterable, Sequence
from typing import Any

from tephra_desk.rulesets.tephra import attack, cover, effects, favors, gear, points
from tephra_desk.rulesets.tephra.cases import Case, UnknownWithoutPlayError
from tephra_desk.rulesets.tephra.commands import Attack
from tephra_desk.rulesets.tephra.gear import Arm
from tephra_desk.rulesets.tephra.influences import flagged
from tephra_desk.rulesets.tephra.moments import Exchange
from tephra_desk.rulesets.tephra.numbers import adjusted
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.values import attack_of
from tephra_desk.table.board import sight

NOBODY = "(nobody)"
MOVE_COST = 1


def scene_of(case: Case) -> Scene:
    if case.moment.scene is None:
        raise UnknownWithoutPlayError
    return case.moment.scene


def this_turn(scene: Scene, tally: str) -> str:
    """A tally for the turn in play, whoever's it is."""
    return f"{tally}, round {scene.fight.round}, turn of {scene.fight.active}"


def foes_of(scene: Scene, who: int) -> list[int]:
    return [one.id for one in scene.fight.combatants if one.in_play and one.is_against(scene[who])]


def may_be_within(scene: Scene, who: int, other: int, feet: int) -> bool:
    """Asks nothing: for use before a choice, in which the narrator judges the distance."""
    return (scene.distance(who, other) or 0) <= feet


def pick_one(use: Use, purpose: str, among: Iterable[int], *, optional: bool = False) -> int | None:
    """If it is optional, the default is nobody."""
    by_name = {use.scene[each].name: each for each in among}
    if not by_name:
        return None
    options = [NOBODY] * optional + list(by_name)
    return by_name.get(use.scene.picks(use.owner, purpose, f"{use.rule.name}: {purpose}", options))


def reach_of(scene: Scene, who: int, arm: Arm) -> int:
    return adjusted(scene[who], "reach", arm.reach, scene.moment(who, arm=arm, attacking=True))


def attack_cost(scene: Scene, who: int, arm: Arm) -> int:
    return points.cost_of(scene, who, "attack-cost", arm.cost, arm=arm, attacking=True)


def move_cost(scene: Scene, who: int) -> int:
    return points.cost_of(scene, who, "move-cost", MOVE_COST)


def can_get_at(scene: Scene, who: int, target: int, arm: Arm) -> bool:
    return (not arm.is_melee or may_be_within(scene, who, target, reach_of(scene, who, arm))) and (
        sight.cover_of(scene.survey, scene.fight, scene[who], scene[target]) != "total"
    )


def can_strike(scene: Scene, who: int, target: int, arm: Arm, cost: int = 0) -> bool:
    """An attack made inside another command must not get that command refused."""
    return (
        who != target
        and scene[who].in_play
        and scene[target].in_play
        and not points.why_not(scene.fight, scene[who], cost, "react")
        and not favors.would_misspend(scene.fight, scene[who], cost, scene[target])
        and not gear.why_unusable(scene[who], gear.find_arm(scene[who], arm.label))
        and not cover.why_untargetable(scene[target], None)
        and can_get_at(scene, who, target, arm)
    )


def settle_cost(use: Use, over: int) -> bool:
    """For a cost that is `over` the ability's usual one, which has been paid."""
    scene, who = use.scene, use.owner
    if over < 0:
        points.give(scene, who, -over)
        use.say(who, f"gets {-over} AP back")
    elif over:
        if not points.spend(scene, who, over):
            return False
        use.say(who, f"pays {over} AP more")
    return True


def strike(
    scene: Scene,
    who: int,
    target: int,
    arm: Arm,
    *,
    cost: int = 0,
    at: str | None = None,
    nonlethal: bool = False,
    uses: Sequence[Use] = (),
) -> Exchange:
    names = scene[who].name, scene[target].name
    command = Attack(who=names[0], target=names[1], weapon=arm.label, at=at, nonlethal=nonlethal)
    return attack.attack(scene, command, cost=cost, uses=uses)


def unrolled_hit(scene: Scene, who: int, target: int, arm: Arm, **details: Any) -> Exchange:
    """An exchange that skips accuracy and evade."""
    command = Attack(who=scene[who].name, target=scene[target].name, weapon=arm.label)
    settled: dict[str, Any] = {"command": command, "row": scene.key(who, "exchange"), "hit": True}
    return Exchange(attacker=who, target=target, arm=arm, **settled | details)


def took_hold(case: Case) -> bool:
    return attack_of(case).took_hold


def undeflected(case: Case) -> bool:
    """An attack meets one deflection, whether an item's or a specialty's."""
    exchange = attack_of(case)
    return not (exchange.deflected or any("deflection" in u.ability.about for u in exchange.uses))


def a_blow(case: Case) -> bool:
    """Neither a grab nor a sunder, nor a shot that cannot hit."""
    return isinstance(attack_of(case).command, Attack) and may_hit(case)


def a_hit(case: Case) -> bool:
    return attack_of(case).hit


def evade_to_come(case: Case) -> bool:
    return attack_of(case).evade_to_come


def may_hit(case: Case) -> bool:
    return not attack_of(case).harmless


def is_free(scene: Scene, who: int) -> bool:
    return not (effects.held_by(scene, who) or flagged(scene[who], "held-fast"))


def free_to_move(case: Case) -> bool:
    return is_free(scene_of(case), case.owner.id)


def points_for_the_move(case: Case) -> bool:
    """For a reaction whose cost includes a move at its usual price."""
    scene = scene_of(case)
    cost = case.in_use().ability.cost + move_cost(scene, case.owner.id) - MOVE_COST
    return not points.why_not(scene.fight, case.owner, cost, "react")
