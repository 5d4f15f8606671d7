"""A squad's attacks, made as one step."""

from tephra_desk.core.errors import RefusedError
from tephra_desk.rulesets.alchemy.commands import Attack, Fire, Volley
from tephra_desk.rulesets.alchemy.fighting import broadsides, weapons
from tephra_desk.rulesets.alchemy.fighting.scene import Scene


def volley(scene: Scene, command: Volley) -> None:
    """One who cannot attack is passed over, and nobody strikes at the fallen while others stand."""
    attackers, targets = scene.living_among(command.who), scene.living_among(command.target)
    made, refusals = 0, []
    for who in attackers:
        standing = [each for each in targets if scene[each].hp] or targets * (not made)
        if not standing:
            break
        first = made % len(standing)
        if refusal := _attack_one(scene, who, standing[first:] + standing[:first]):
            refusals.append(refusal)
            scene.say(who, f"does not attack. {refusal}", "result")
        else:
            made += 1
    if not made:
        raise refusals[0]


def _attack_one(scene: Scene, who: int, targets: list[int]) -> RefusedError | None:
    """The first who can be attacked; or else why the first cannot be."""
    refusals, name = [], scene[who].name
    for target in targets:
        rewind = scene.rewinder()
        try:
            if scene[who].is_ship:
                broadsides.fire(scene, Fire(who=name, target=scene[target].name))
            else:
                weapons.attack(scene, Attack(who=name, target=scene[target].name))
        except RefusedError as refusal:
            rewind()
            refusals.append(refusal)
        else:
            return None
    return refusals[0]
