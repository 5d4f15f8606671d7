"""A shield that takes the damage of spells, for as long as its own Health lasts."""

from msgspec.structs import replace

from tephra_desk.rulesets.alchemy.fighting import effects, numbers
from tephra_desk.rulesets.alchemy.fighting.influences import Influence, influences
from tephra_desk.rulesets.alchemy.fighting.scene import AT_REST, Scene
from tephra_desk.rulesets.alchemy.state import Combatant


def shield_of(one: Combatant) -> Influence | None:
    return next((each for each in influences(one, ["spell-shield"], AT_REST) if each.effect), None)


def absorb(scene: Scene, who: int, damage: int) -> int:
    """Returns what gets past. The shield's Health is kept as the amount of its own verb."""
    shield = shield_of(scene[who])
    if not (shield and shield.effect and damage > 0):
        return damage
    old, health = (
        shield.effect,
        max(numbers.worked_out(shield.verb.by, scene[who], AT_REST).number, 0),
    )
    taken = min(damage, health)
    scene.say(who, f"has {old.name} take {taken} damage: {health - taken} left in it.", "result")
    if taken == health:
        effects.lose(scene, who, [old])
    else:
        worn = replace(shield.verb, by=health - taken)
        effects.reword(scene, who, old, [worn if v == shield.verb else v for v in old.rule.effects])
    return damage - taken
