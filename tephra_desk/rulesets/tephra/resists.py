"""Attribute resists (p. 18)."""

from msgspec.structs import replace

from tephra_desk.core.modifiers import plain, total
from tephra_desk.core.questions import Roll
from tephra_desk.core.report import Figure, Verdict
from tephra_desk.rulesets.tephra import dice
from tephra_desk.rulesets.tephra.crafts import automatons
from tephra_desk.rulesets.tephra.moments import Moment
from tephra_desk.rulesets.tephra.numbers import modifiers
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.terms import tier_of


def resist(
    scene: Scene, who: int, attribute: str, row: str, cause: Moment, purpose: str = "resist"
) -> Roll:
    """`cause` says against whom it is, what it is about, and in which attack."""
    asked = dice.question(
        scene,
        who,
        attribute,
        row,
        replace(cause, resisting=True),
        purpose=purpose,
        title=f"{scene[who].name}'s {attribute}"
        if cause.attack is None
        else f"{attribute.capitalize()} resist",
    )
    return dice.roll(scene, asked)


def tiers_down(
    scene: Scene,
    who: int,
    attribute: str,
    tier: int,
    cause: Moment,
    name: str = "",
    unit: str = "tier",
) -> int:
    """What is left of an effect: a tier less for each tier of the resist above the first."""
    if _is_mindless(scene, who, attribute):
        return 0
    row = scene.key(who, "resist-row")
    note = "each tier above the first takes one off"
    scene.ask.tell(Figure(row, f"To resist {name}".rstrip(), f"{unit} {tier}", note))
    left = max(tier - tier_of(resist(scene, who, attribute, row, cause).total) + 1, 0)
    if left and (retry := _answered(scene, who, cause, resisted=False)):
        left = min(
            left, max(tier - tier_of(resist(scene, who, attribute, row, retry).total) + 1, 0)
        )
    scene.ask.tell(
        Verdict(row, f"{unit.capitalize()} {left} left", "bad")
        if left
        else Verdict(row, "Resisted", "good")
    )
    return left


def beats(
    scene: Scene, who: int, attribute: str, force: Roll, cause: Moment, purpose: str = "resist"
) -> tuple[bool, str]:
    """Whether a resist exceeds the roll of `cause.against`, and the two totals in words."""
    attacker = cause.against
    assert attacker is not None
    if _is_mindless(scene, who, attribute):
        return True, "no mind to work on"
    pressing = scene.moment(attacker, against=who, about=cause.about, attack=cause.attack)
    needed = force.total + total(modifiers(scene[attacker], "to-beat", pressing))
    row = scene.key(who, "resist-row")
    note = f"{scene[attacker].name}'s {dice.called(force)}"
    scene.ask.tell(Figure(row, "To beat", plain(needed), note))
    made = resist(scene, who, attribute, row, cause, purpose)
    fails, tie = dice.prevails(scene, attacker, needed, who, made)
    if retry := _answered(scene, who, cause, resisted=not fails):
        made = resist(scene, who, attribute, row, retry, purpose)
        fails, tie = dice.prevails(scene, attacker, needed, who, made)
    scene.ask.tell(Verdict(row, "Fails", "bad") if fails else Verdict(row, "Resisted", "good"))
    return not fails, f"{attribute} {plain(made.total)} against {plain(needed)}{tie}"


def _is_mindless(scene: Scene, who: int, attribute: str) -> bool:
    """A steamer is proof against all that spirit or cunning would resist (p. 197)."""
    is_steamer = automatons.kind_of(scene[who]) == automatons.STEAMER
    return is_steamer and attribute in ("spirit", "cunning")


def _answered(scene: Scene, who: int, cause: Moment, *, resisted: bool) -> Moment | None:
    """The moment in which to roll again, if an effect calls for that."""
    moment = replace(cause, scene=scene, who=who, resisting=True, uses=[], memory={}, again=False)
    scene.refire("resisted" if resisted else "failed-resist", moment)
    return moment if moment.again else None
