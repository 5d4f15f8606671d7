"""Swashbuckling (pp. 138-140)."""

from tephra_desk.core.modifiers import Modifier, plain
from tephra_desk.rulesets.tephra import dice
from tephra_desk.rulesets.tephra.using import Use


def parry(use: Use, who: int) -> None:
    scene, attack = use.scene, use.attack
    skill = Modifier("swashbuckling", use.value("swashbuckling"))
    row = scene.key(who, "parry-row")
    made = dice.roll(
        scene, dice.question(scene, who, "accuracy", row, purpose="parry", more=[skill])
    )
    needed = attack.accuracy.total if attack.accuracy else 0
    use.moment.cancelled = not dice.prevails(scene, attack.attacker, needed, who, made.total)
    deed = "parries" if use.moment.cancelled else "fails to parry"
    scene.say(who, f"{deed}: {plain(made.total)} against {plain(needed)}.", "result")
