"""Asking for dice. A test is one question of three faces, and the last is the Stunt Die."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from tephra_desk.core.modifiers import Modifier, total
from tephra_desk.core.questions import Roll, RollQuestion
from tephra_desk.core.wording import capital
from tephra_desk.rulesets.alchemy.fighting.scene import Scene
from tephra_desk.rulesets.alchemy.formulas import MOST_DICE, Sum

TEST_DICE, SIDES = 3, 6


def question(
    scene: Scene,
    who: int,
    purpose: str,
    modifiers: Iterable[Modifier] = (),
    dice: int = TEST_DICE,
    sides: int = SIDES,
) -> RollQuestion:
    key, by_label = scene.key(who, purpose), Counter[str]()
    for modifier in modifiers:
        by_label[modifier.label] += modifier.value
    return RollQuestion(
        key=key,
        purpose=purpose,
        roller=scene[who].name,
        title=capital(purpose),
        row=key,
        by_player=scene[who].is_played,
        sides=sides,
        dice=min(dice, MOST_DICE),
        modifiers=tuple(Modifier(label, value) for label, value in by_label.items() if value),
    )


def throw(scene: Scene, asked: RollQuestion) -> Roll:
    (roll,) = scene.throw([asked])
    scene.totals.setdefault(asked.purpose, roll.total)
    return roll


def roll_sum(scene: Scene, who: int, purpose: str, amount: Sum) -> int:
    if not amount.dice:
        return amount.number
    bonus = amount.explained()
    return throw(scene, question(scene, who, purpose, bonus, amount.dice, amount.sides)).total


def further_faces(
    scene: Scene, who: int, purpose: str, amount: Sum, thrown: Sequence[int], title: str
) -> Sequence[int]:
    """Of the dice that `amount` still lacks. A called total is spread evenly over them."""
    count = amount.dice - len(thrown)
    lines = [Modifier("already rolled", sum(thrown)), *amount.explained()]
    asked = question(scene, who, purpose, lines, count, amount.sides)
    roll = throw(scene, replace(asked, title=title))
    return roll.faces or [(roll.total - total(lines) + place) // count for place in range(count)]


def has_doubles(roll: Roll) -> bool:
    return len(set(roll.faces)) < len(roll.faces)


def stunt_die(scene: Scene, who: int, roll: Roll) -> int:
    """Of a called total, it is asked for when it first matters."""
    key = roll.question.key
    if roll.faces:
        return roll.faces[-1]
    if key not in scene.stunt_dice:
        asked = replace(question(scene, who, "stunt-die", dice=1), title="Stunt Die")
        scene.stunt_dice[key] = throw(scene, replace(asked, face_only=True)).faces[0]
    return scene.stunt_dice[key]
