"""What the four skills of brute share: picking foes, further blows, and called shots that hold."""

from collections.abc import Iterable, Sequence
from typing import Any

from tephra_desk.rulesets.tephra import attack, cover, effects, gear, points
from tephra_desk.rulesets.tephra.cases import Case, UnknownWithoutPlayError
from tephra_desk.rulesets.tephra.commands import Attack
from tephra_desk.rulesets.tephra.gear import Arm
from tephra_desk.rulesets.tephra.influences import flagged
from tephra_desk.rulesets.tephra.moments import Exchange
from tephra_desk.rulesets.tephra.numbers import adjusted
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.values import attack_of

NOBODY = "(nobody)"
_TOOK_HOLD = "the called shot took hold"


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


def can_strike(
    scene: Scene, who: int, target: int, arm: Arm, cost: int = 0, *, on_the_move: bool = False
) -> bool:
    """An attack made inside another command must not get that command refused."""
    return (
        who != target
        and scene[who].in_play
        and scene[target].in_play
        and not points.why_not(scene.fight, scene[who], cost, "react")
        and not gear.why_unusable(scene[who], gear.find_arm(scene[who], arm.label))
        and not cover.why_untargetable(scene[target], None)
        and (
            on_the_move
            or not arm.is_melee
            or may_be_within(scene, who, target, reach_of(scene, who, arm))
        )
    )


def strike(
    scene: Scene,
    who: int,
    target: int,
    arm: Arm,
    *,
    cost: int | None = 0,
    at: str | None = None,
    uses: Sequence[Use] = (),
) -> Exchange:
    command = Attack(who=scene[who].name, target=scene[target].name, weapon=arm.label, at=at)
    return attack.attack(scene, command, cost=cost, uses=uses)


def unrolled_hit(scene: Scene, who: int, target: int, arm: Arm, **details: Any) -> Exchange:
    """An exchange that skips accuracy and evade."""
    command = Attack(who=scene[who].name, target=scene[target].name, weapon=arm.label)
    settled: dict[str, Any] = {"command": command, "row": scene.key(who, "exchange"), "hit": True}
    return Exchange(attacker=who, target=target, arm=arm, **settled | details)


def note_failed_resist(use: Use, _who: int) -> None:
    if use.moment.attack and "called-shot" in use.moment.about:
        use.attack.memory[_TOOK_HOLD] = True


def took_hold(case: Case) -> bool:
    """Known only to an ability that also has `note_failed_resist`."""
    return _TOOK_HOLD in attack_of(case).memory


def a_blow(case: Case) -> bool:
    """Neither a grab nor a sunder."""
    return isinstance(attack_of(case).command, Attack)


def a_hit(case: Case) -> bool:
    return attack_of(case).hit


def evade_to_come(case: Case) -> bool:
    exchange = attack_of(case)
    return exchange.certain is None and exchange.evade is None


def free_to_move(case: Case) -> bool:
    holding = effects.held_by(scene_of(case), case.owner.id)
    return not (holding or flagged(case.owner, "held-fast"))
