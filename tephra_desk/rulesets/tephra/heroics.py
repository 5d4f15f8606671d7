"""Making an attribute roll heroically (p. 142)."""

from tephra_desk.core.modifiers import Modifier, plain, signed
from tephra_desk.core.wording import capital
from tephra_desk.rulesets.tephra import dice, points
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.terms import tier_of

HEROICS = "heroics"
BY_TIER = (-4, 2, 6, 12)
_COST = 1


def offer(scene: Scene, who: int, row: str, whose: str) -> tuple[Modifier, ...]:
    """What comes of them for a roll about to be made, if they are taken."""
    title = capital(f"{whose}heroics ({_COST} AP)")
    if not scene.decides(who, f"{whose}heroics", title, row, default=False):
        return ()
    if scene.between_turns and (why := points.why_not(scene.fight, scene[who], _COST, "react")):
        scene.say(who, f"goes without heroics: {why}", "result")
        return ()
    if not points.spend(scene, who, _COST, "react"):
        return ()
    spirit, bonus = summon(scene, who, row, capital(f"{whose}spirit, heroically"))
    cost = points.price(scene, who, _COST)
    scene.say(who, f"tries heroics{cost}: spirit {plain(spirit)} gives {signed(bonus)}.")
    return (Modifier(HEROICS, bonus),)


def summon(scene: Scene, who: int, row: str, title: str) -> tuple[int, int]:
    """The spirit roll's total, and the bonus that it gives."""
    asked = dice.question(scene, who, "spirit", row, purpose=HEROICS, title=title, heroic=False)
    spirit = dice.roll(scene, asked).total
    return spirit, BY_TIER[tier_of(spirit) - 1]
