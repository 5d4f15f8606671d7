"""Action points: who may act, and paying for it (pp. 10, 17)."""

from typing import Any, Literal

from tephra_desk.core.modifiers import plain
from tephra_desk.core.report import Verdict
from tephra_desk.rulesets.tephra import dice
from tephra_desk.rulesets.tephra.crafts import automatons, operating
from tephra_desk.rulesets.tephra.influences import Influence, flagged, hooks_of
from tephra_desk.rulesets.tephra.numbers import adjusted
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import JUST_MOVED, STRIDE, Combatant, Fight
from tephra_desk.rulesets.tephra.terms import MOST_POINTS, tier_of
from tephra_desk.rulesets.tephra.vocabulary import Stat

Deed = Literal["act", "move", "rally", "react"]
RIBS_TIER = 2
VICTIM = "victim"  # In the memory of the moment `spent`.
_HINDRANCES = {"cannot-act", "helpless", "can-only-move", "can-only-rally"}


def why_not(fight: Fight, actor: Combatant, cost: int, deed: Deed = "act") -> str | None:
    """What stands between the actor and a deed of this cost, if anything does."""
    if not actor.in_play and (fight.running or not actor.is_waiting):
        return f"{actor.name} is {'dead' if actor.dead else 'out of the fight'}."
    hindered = not _HINDRANCES.isdisjoint(hooks_of(actor).own)
    if hindered and (reason := _hindrance(actor, deed)):
        return reason
    if fight.running and cost and operating.is_driven(actor):
        return _why_not_driven(fight, actor, cost, deed)
    if fight.running and cost > actor.ap:
        return f"{actor.name} has {actor.ap} AP, and this takes {cost}."
    return None


def _hindrance(actor: Combatant, deed: Deed) -> str | None:
    if cause := flagged(actor, "cannot-act"):
        return f"{actor.name} is {_named(cause)} and cannot act."
    if deed == "react" and (cause := flagged(actor, "helpless")):
        return f"{actor.name} is {_named(cause)} and cannot react."
    if deed != "move" and (cause := flagged(actor, "can-only-move")):
        return f"{actor.name} is {_named(cause)} and can only move."
    if deed != "rally" and flagged(actor, "can-only-rally"):
        return f"{actor.name} is frozen with dread and can only try to overcome it."
    return None


def require(scene: Scene, who: int, cost: int, deed: Deed = "act") -> None:
    who = scene.hand(who)
    scene.forbid(why_not(scene.fight, scene[who], cost, deed))
    if handler_share := _handler_share(scene, who, cost, deed):
        handler, share = handler_share
        scene.forbid(why_not(scene.fight, scene[handler], share))


def pay(scene: Scene, who: int, cost: int, deed: Deed = "act", victim: int | None = None) -> bool:
    """Spends points already required. False if broken ribs, or what paying sets off, stop it."""
    who = scene.hand(who)
    before = scene[who]
    if before.tallies.get(JUST_MOVED):
        scene.count(who, JUST_MOVED, -1)
    if cost and flagged(before, "winded") and not _bears_the_pain(scene, who):
        deduct(scene, who, 1)
        return False
    if not _is_paid(scene, who, cost, deed):
        return False
    if cost and deed != "move" and (feet := scene[who].tallies.get(STRIDE)):
        scene.count(who, STRIDE, -feet)
    if cost:
        count_as_spent(scene, who, cost, deed, victim=victim)
    if handler_share := _handler_share(scene, who, cost, deed):
        handler, share = handler_share
        deduct(scene, handler, share)
        scene.change(who, guided=scene[who].guided or deed == "move")
    now = scene[who]
    unchanged = now.effects is before.effects and now.dead is before.dead and now.out is before.out
    return unchanged or carries_on(scene, before, deed, cost)


def newly_hindered(before: Combatant, now: Combatant, deed: Deed = "act") -> str | None:
    """What has come between the actor and a deed since it began. The rest was overruled."""
    if before.in_play and not now.in_play:
        return f"{now.name} is {'dead' if now.dead else 'out of the fight'}."
    if deed == "move" and flagged(now, "held-fast") and not flagged(before, "held-fast"):
        return f"{now.name} is held fast."
    reason = None if _HINDRANCES.isdisjoint(hooks_of(now).own) else _hindrance(now, deed)
    return reason if reason and reason != _hindrance(before, deed) else None


def carries_on(scene: Scene, before: Combatant, deed: Deed = "act", cost: int = 0) -> bool:
    """After an interruption. `cost` is what has been paid, if the log has yet to tell it."""
    if reason := newly_hindered(before, scene[before.id], deed):
        lose_the_action(scene, before.id, reason, cost)
    return not reason


def lose_the_action(scene: Scene, who: int, reason: str, cost: int = 0) -> None:
    scene.say(who, f"loses the action{price(scene, who, cost) if cost else ''}: {reason}", "result")


def count_as_spent(
    scene: Scene,
    who: int,
    cost: int,
    deed: Deed = "act",
    about: tuple[str, ...] = (),
    victim: int | None = None,
) -> None:
    """With a `victim`, the points went on an attack."""
    scene.count(who, "spent", cost)
    if scene.is_heard("spent", who, None):
        scene.fire("spent", who, amount=cost, about=(deed, *about), memory={VICTIM: victim})


def spend(scene: Scene, who: int, cost: int, deed: Deed = "act") -> bool:
    require(scene, who, cost, deed)
    return pay(scene, who, cost, deed)


def deduct(scene: Scene, who: int, cost: int) -> None:
    """Points are counted only while the fight runs."""
    if scene.fight.running:
        payer = operating.operator_of(scene.fight, scene[who]) or scene[scene.hand(who)]
        scene.change(payer.id, ap=max(payer.ap - cost, 0))
        operating.keep_in_step(scene)


def cost_of(scene: Scene, who: int, stat: Stat, usual: int, **details: Any) -> int:
    return adjusted(scene[who], stat, usual, scene.moment(who, **details))


def give(scene: Scene, who: int, points: int) -> None:
    """A steamer has none to lose, and what it gets back is its operator's."""
    one: Combatant | None = scene[scene.hand(who) if points > 0 else who]
    if operating.is_driven(scene[who]):
        one = operating.operator_of(scene.fight, scene[who]) if points > 0 else None
    if scene.fight.running and one:
        scene.change(one.id, ap=min(max(one.ap + points, 0), MOST_POINTS))
        operating.keep_in_step(scene)


def price(scene: Scene, who: int, cost: int, deed: Deed = "act") -> str:
    """The cost as the log words it."""
    if not scene.fight.running:
        return ""
    crewed, who = scene.hand(who) != who, scene.hand(who)
    one, paid = scene[who], f"{cost} AP" + f" of {scene[who].name}'s" * crewed
    if cost and (driver := operating.driver_of(scene.fight, one, moving=True)):
        one, paid = driver, f"{operating.charge(one, driver, cost)} AP of {driver.name}'s"
    if one.turn != "now":
        return f" ({paid}, out of turn)"
    if deed == "act" and (share := _handler_share(scene, who, cost, deed)):
        paid += f", and {share[1]} of {scene[share[0]].name}'s"
    return f" ({paid})"


def _why_not_driven(fight: Fight, machine: Combatant, cost: int, deed: Deed) -> str | None:
    driver = operating.driver_of(fight, machine, moving=deed == "move")
    reason = operating.why_undriven(machine, driver)
    if reason or driver is None:
        return reason
    return why_not(fight, driver, operating.charge(machine, driver, cost), _driving(deed))


def _is_paid(scene: Scene, who: int, cost: int, deed: Deed) -> bool:
    """By the actor, or by whoever drives it."""
    one = scene[who]
    driver = operating.driver_of(scene.fight, one, moving=deed == "move")
    if not (cost and driver):
        deduct(scene, who, cost)
        return True
    operating.check_the_range(scene, one, driver)
    return pay(scene, driver.id, operating.charge(one, driver, cost), _driving(deed))


def _driving(deed: Deed) -> Deed:
    return "react" if deed == "react" else "act"


def _handler_share(scene: Scene, who: int, cost: int, deed: Deed) -> tuple[int, int] | None:
    """A handler pays 1 point for a turn of an animal's movement, and all of the rest (p. 82)."""
    animal = scene[who]
    if animal.handler is None or deed in ("react", "rally") or not scene[animal.handler].in_play:
        return None
    if automatons.kind_of(animal):
        return None
    share = int(not animal.guided) if deed == "move" else cost
    return (animal.handler, share) if share else None


def _bears_the_pain(scene: Scene, who: int) -> bool:
    row = scene.key(who, "ribs-row")
    title = f"{scene[who].name}'s brute, for broken ribs: tier {RIBS_TIER}"
    asked = dice.question(scene, who, "brute", row, purpose="ribs", title=title, heroic=False)
    ribs = dice.roll(scene, asked)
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
