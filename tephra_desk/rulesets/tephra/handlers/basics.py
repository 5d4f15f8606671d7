"""What wounds and statuses do beyond numbers."""

from tephra_desk.rulesets.tephra import effects
from tephra_desk.rulesets.tephra.using import Use


def die(use: Use, who: int) -> None:
    effects.die(use.scene, who)


def drop_held(use: Use, who: int) -> None:
    effects.drop_held(use.scene, who, use.effect.part)


def disarm(use: Use, who: int) -> None:
    """The hand that was hit, or else the one on the weapon."""
    scene, arm = use.scene, use.moment.arm
    hand = use.effect.part or f"{arm.hands[0] if arm and arm.hands else 'right'} hand"
    by = use.owner if who != use.owner else use.effect.source or use.opponent
    if scene.fire("disarmed", who, against=by).cancelled:
        scene.say(who, "keeps hold.", "result")
    else:
        effects.drop_held(scene, who, hand)


def leave_stance(use: Use, who: int) -> None:
    effects.unbalance(use.scene, who, use.effect.status)
