"""Action points: who may act, and paying for it (pp. 10, 17)."""

from typing import Any, Literal

from tephra_desk.core.modifiers import plain
from tephra_desk.core.report import Verdict
from tephra_desk.rulesets.tephra import dice
from tephra_desk.rulesets.tephra.influences import Influence, flagged
from tephra_desk.rulesets.tephra.numbers import adjusted
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import STRIDE, Combatant, Fight
from tephra_desk.rulesets.tephra.terms import MOST_POINTS, tier_of
from tephra_desk.rulesets.tephra.vocabulary import Stat

Deed = Literal["act", "move", "rally", "react"]
RIBS_TIER = 2


def why_not(fight: Fight, actor: Combatant, cost: int, deed: Deed = "act") -> str | None:
    """What stands between the actor and a deed of this cost, if anything does."""
    if not actor.in_play and (fight.running or not actor.is_waiting):
        return f"{actor.name} is {'dead' if actor.dead else 'out of the fight'}."
    if cause := flagged(actor, "cannot-act"):
        return f"{actor.name} is {_named(cause)} and cannot act."
    if deed == "react" and (cause := flagged(actor, "helpless")):
        return f"{actor.name} is {_named(cause)} and cannot react."
    if deed != "move" and (cause := flagged(actor, "can-only-move")):
        return f"{actor.name} is {_named(cause)} and can only move."
    if deed != "rally" and flagged(actor, "can-only-rally"):
        return f"{actor.name} is frozen with dread and can only try to overcome it."
    if fight.running and cost > actor.ap:
        return f"{actor.name} has {actor.ap} AP, and this takes {cost}."
    return None


def require(scene: Scene, who: int, cost: int, deed: Deed = "act") -> None:
    scene.forbid(why_not(scene.fight, scene[who], cost, deed))
    if handler_share := _handler_share(scene, who, cost, deed):
        handler, share = handler_share
        scene.forbid(why_not(scene.fight, scene[handler], share))


def pay(scene: Scene, who: int, cost: int, deed: Deed = "act") -> bool:
    """Spends points already required. False if broken ribs make the action fail."""
    if cost and flagged(scene[who], "winded") and not _bears_the_pain(scene, who):
        deduct(scene, who, 1)
        return False
    deduct(scene, who, cost)
    if cost and deed != "move" and (feet := scene[who].tallies.get(STRIDE)):
        scene.count(who, STRIDE, -feet)
    if cost:
        scene.count(who, "spent", cost)
        scene.fire("spent", who, amount=cost, about=(deed,))
    if handler_share := _handler_share(scene, who, cost, deed):
        handler, share = handler_share
        deduct(scene, handler, share)
        scene.change(who, guided=scene[who].guided or deed == "move")
    return True


def spend(scene: Scene, who: int, cost: int, deed: Deed = "act") -> bool:
    require(scene, who, cost, deed)
    return pay(scene, who, cost, deed)


def deduct(scene: Scene, who: int, cost: int) -> None:
    """Points are counted only while the fight runs."""
    if scene.fight.running:
        scene.change(who, ap=max(scene[who].ap - cost, 0))


def cost_of(scene: Scene, who: int, stat: Stat, usual: int, **details: Any) -> int:
    return adjusted(scene[who], stat, usual, scene.moment(who, **details))


def give(scene: Scene, who: int, points: int) -> None:
    if scene.fight.running:
        scene.change(who, ap=min(max(scene[who].ap + points, 0), MOST_POINTS))


def price(scene: Scene, who: int, cost: int) -> str:
    """The cost as the log words it."""
    if not scene.fight.running:
        return ""
    return f" ({cost} AP)" if scene[who].turn == "now" else f" ({cost} AP, out of turn)"


def _handler_share(scene: Scene, who: int, cost: int, deed: Deed) -> tuple[int, int] | None:
    """A handler pays 1 point for a turn of an animal's movement, and all of the rest (p. 82)."""
    animal = scene[who]
    if animal.handler is None or deed in ("react", "rally") or not scene[animal.handler].in_play:
        return None
    share = int(not animal.guided) if deed == "move" else cost
    return (animal.handler, share) if share else None


def _bears_the_pain(scene: Scene, who: int) -> bool:
    row = scene.key(who, "ribs-row")
    title = f"{scene[who].name}'s brute, for broken ribs"
    ribs = dice.roll(scene, dice.question(scene, who, "brute", row, purpose="ribs", title=title))
    if tier_of(ribs.total) >= RIBS_TIER:
        scene.ask.tell(Verdict(row, "Bears it", "good"))
        return True
    scene.ask.tell(Verdict(row, "Fails", "bad"))
    scene.say(
        who, f"is stopped by broken ribs (brute {plain(ribs.total)}) and loses 1 AP.", "result"
    )
    return False


def _named(cause: list[Influence]) -> str:
    return cause[0].rule.name.lower()
