"""A squad's attacks, all in one go."""

from tephra_desk.core.errors import RefusedError
from tephra_desk.rulesets.tephra import aiming, attack, gear, handling, points
from tephra_desk.rulesets.tephra.commands import Attack, Ready, Volley
from tephra_desk.rulesets.tephra.crafts.controls import crewed
from tephra_desk.rulesets.tephra.reacting import usual_cost
from tephra_desk.rulesets.tephra.scene import Scene


def volley(scene: Scene, command: Volley) -> None:
    """Each attacks once. Whoever cannot is passed over, and the log says why."""
    attackers, targets = scene.living_among(command.who), scene.living_among(command.target)
    attackers = [who for who in attackers if who not in targets]
    if not attackers:
        raise RefusedError("Choose somebody else as a target.")
    aimed_at, excuses = dict.fromkeys(targets, 0), []
    scene.depth += 1
    for who in attackers:
        standing = [target for target in targets if scene[target].in_play]
        if not standing:
            break
        standing.sort(key=lambda one: (aimed_at[one], scene.distance(who, one) or 0))
        try:
            aimed_at[_attack_one_of(scene, who, standing)] += 1
        except RefusedError as excuse:
            excuses.append(excuse)
            scene.say(who, f"holds back. {excuse}", "result")
    if len(excuses) == len(attackers):
        raise excuses[0]


def _attack_one_of(scene: Scene, who: int, targets: list[int]) -> int:
    shoot = crewed(lambda _scene, _attack: _first_in_reach(scene, who, targets))
    return shoot(scene, Attack(who=scene[who].name, target=scene[targets[0]].name))


def _first_in_reach(scene: Scene, who: int, targets: list[int]) -> int:
    arm = gear.usual_arm(scene[who])
    loading = points.cost_of(scene, who, "ready-cost", arm.ready_cost(1), arm=arm) * arm.is_empty
    points.require(scene, who, loading + usual_cost(scene[who], arm) * arm.is_empty)
    excuses = []
    for target in targets:
        aimed = Attack(who=scene[who].name, target=scene[target].name, weapon=arm.label)
        try:
            aiming.check_the_way(scene, aiming.line_up(scene, aimed, arm))
        except RefusedError as excuse:
            excuses.append(excuse)
            continue
        if arm.is_empty:
            handling.ready(scene, Ready(who=aimed.who, weapon=arm.label, rounds=1))
        attack.attack(scene, aimed, offer_deflection=True)
        return target
    raise excuses[0]
