"""What wounds and statuses do beyond numbers."""

from tephra_desk.rulesets.tephra import effects, gear
from tephra_desk.rulesets.tephra.using import Use


def die(use: Use, who: int) -> None:
    effects.die(use.scene, who)


def join_countdowns(use: Use, who: int) -> None:
    effects.join_countdowns(use.scene, who, use.effect.part)


def drop_held(use: Use, who: int) -> None:
    effects.drop_item_in_use(use.scene, who)
    effects.drop_held(use.scene, who, use.effect.part)


def disarm(use: Use, who: int) -> None:
    """Of all that the hand that was hit holds, or else of the one weapon in question."""
    scene, hand = use.scene, use.effect.part
    if hand and effects.drop_item_in_use(scene, who):
        return
    arm = use.moment.arm or gear.usual_arm(scene[who])
    by = use.owner if who != use.owner else use.effect.source or use.opponent
    if scene.fire("disarmed", who, against=by).cancelled:
        scene.say(who, "keeps hold.", "result")
    elif hand:
        effects.drop_held(scene, who, hand)
    elif any(
        item.index == arm.index and item.hands and item.carried.place == "held"
        for item in gear.items(scene[who])
    ):
        gear.update(scene, who, arm, place="dropped")
        scene.say(who, f"drops the {arm.label}.", "result")


def leave_stance(use: Use, who: int) -> None:
    effects.unbalance(use.scene, who, use.effect.status)
