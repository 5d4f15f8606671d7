"""Attribute resists (p. 18), and making one heroically (p. 143)."""

from tephra_desk.core.modifiers import Modifier, plain, signed
from tephra_desk.core.questions import Roll
from tephra_desk.core.report import Figure, Verdict
from tephra_desk.rulesets.tephra import dice, points
from tephra_desk.rulesets.tephra.influences import Situation
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.terms import tier_of

HEROICS_BY_TIER = (-4, 2, 6, 12)
HEROICS_COST = 1


def heroics(scene: Scene, who: int, row: str) -> tuple[Modifier, ...]:
    """Offers heroics for a roll about to be made, and returns what comes of them."""
    title = f"Heroics ({HEROICS_COST} AP)"
    if not scene.decides(who, "heroics", title, row, default=False):
        return ()
    if not points.spend(scene, who, HEROICS_COST, "react"):
        return ()
    asked = dice.question(scene, who, "spirit", row, purpose="heroics", title="Spirit, heroically")
    spirit = dice.roll(scene, asked)
    bonus = HEROICS_BY_TIER[tier_of(spirit.total) - 1]
    cost = points.price(scene, who, HEROICS_COST)
    scene.say(who, f"tries heroics{cost}: spirit {plain(spirit.total)} gives {signed(bonus)}.")
    return (Modifier("heroics", bonus),)


def resist(
    scene: Scene, who: int, attribute: str, row: str, against: int | None, purpose: str = "resist"
) -> Roll:
    asked = dice.question(
        scene,
        who,
        attribute,
        row,
        Situation(against=against, resisting=True),
        purpose=purpose,
        title=f"{attribute.capitalize()} resist",
        more=heroics(scene, who, row),
    )
    return dice.roll(scene, asked)


def tiers_down(scene: Scene, who: int, attribute: str, tier: int, against: int | None) -> int:
    """What is left of an effect: a tier less for each tier of the resist above the first."""
    row = scene.key(who, "resist-row")
    scene.ask.tell(
        Figure(row, "To resist", f"tier {tier}", "each tier above the first takes one off")
    )
    left = max(tier - tier_of(resist(scene, who, attribute, row, against).total) + 1, 0)
    scene.ask.tell(
        Verdict(row, f"Tier {left}", "bad") if left else Verdict(row, "Resisted", "good")
    )
    return left


def beats(
    scene: Scene, who: int, attribute: str, attacker: int, attack: Roll, purpose: str = "resist"
) -> tuple[bool, str]:
    """Whether a resist exceeds the attacker's roll, and the two totals in words."""
    row = scene.key(who, "resist-row")
    note = f"{scene[attacker].name}'s {attack.question.title.lower()}"
    scene.ask.tell(Figure(row, "To beat", plain(attack.total), note))
    total = resist(scene, who, attribute, row, attacker, purpose).total
    resisted = not dice.prevails(scene, attacker, attack.total, who, total)
    scene.ask.tell(Verdict(row, "Resisted", "good") if resisted else Verdict(row, "Fails", "bad"))
    return resisted, f"{attribute} {plain(total)} against {plain(attack.total)}"
