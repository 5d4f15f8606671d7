"""A weapon's damage, and what of it gets past the target's armor."""

from dataclasses import replace

from msgspec import structs

from tephra_desk.core.modifiers import Modifier, total
from tephra_desk.rulesets.alchemy.arms import Arm
from tephra_desk.rulesets.alchemy.fighting import dice, effects, harm, numbers
from tephra_desk.rulesets.alchemy.fighting.influences import flagged, influences
from tephra_desk.rulesets.alchemy.fighting.scene import Moment, Scene
from tephra_desk.rulesets.alchemy.vocabulary import penetrates


def rolled(
    scene: Scene, who: int, target: int, arm: Arm, moment: Moment, *, named: bool
) -> list[harm.Part]:
    """Added dice join the weapon's, unless they are another kind of damage."""
    one, tags = scene[who], scene[target].sheet.tags
    if flagged(one, "no-damage", moment):
        return []
    doubling = 2 if one.is_ship and not scene[target].is_ship else 1
    count = max(numbers.adjusted(one, arm.dice, moment, "damage-dice"), 0)
    sides, lines, apart = arm.sides if count else dice.SIDES, list(arm.damage), []
    found = influences(one, ["damage"], moment)
    for each in found:
        more = numbers.worked_out(each.verb.by, one, moment)
        if each.verb.element or each.verb.penetrating or (more.dice and more.sides != sides):
            apart.append((each, structs.replace(more, dice=more.dice * doubling)))
        else:
            count += more.dice
            lines.append(Modifier(each.name, more.number))
    numbers.spend(one, found, moment)
    asked = dice.question(scene, who, "damage", lines, count * doubling, sides) if count else None
    if asked and named:
        asked = structs.replace(asked, title=f"Damage to {scene[target].name}")
    amount = dice.throw(scene, asked).total if asked else total(lines)
    amount += total(numbers.scalings(amount, found))
    if not (arm.trained or flagged(one, "untrained-full-damage", moment)):
        amount //= 2
    through = arm.kind.penetrating or bool(flagged(one, "penetrating", moment))
    others = (
        harm.Part(
            dice.roll_sum(scene, who, each.name, more),
            each.verb.element,
            through or penetrates(each.verb, tags),
        )
        for each, more in apart
    )
    return [harm.Part(amount, "", through), *others]


def deal(
    scene: Scene, who: int, target: int, parts: list[harm.Part], moment: Moment, *, nonlethal: bool
) -> None:
    theirs = moment.facing(who)
    theirs = replace(theirs, riders=scene.fire("was-hit", target, theirs))
    effects.cure(scene, target, "Asleep")
    if parts:
        rating = numbers.armor(scene[target], theirs).value
        rating = max(numbers.adjusted(scene[who], rating, moment, "their-armor"), 0)
        harm.suffer(scene, target, parts, theirs, armor=rating, nonlethal=nonlethal)
    scene.fire("hit", who, moment)
