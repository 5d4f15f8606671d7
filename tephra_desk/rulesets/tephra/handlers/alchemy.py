"""Brewing in a fight, and immunizing (p. 165)."""

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.wording import counted
from tephra_desk.rulesets.tephra import effects, points
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.crafts import doses
from tephra_desk.rulesets.tephra.crafts import hazard_field as field
from tephra_desk.rulesets.tephra.crafts.doses import POTIONS, Dose
from tephra_desk.rulesets.tephra.crafts.exposure import augments_on
from tephra_desk.rulesets.tephra.crafts.hazard import Hazard
from tephra_desk.rulesets.tephra.crafts.inventory import altered
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.influences import abilities_of
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Combatant, Effect
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.table.terms import LARGEST_NUMBER

POINTS_PER_SLOT, RAPID_POINTS_PER_SLOT = 3, 1
LONGEST_TIMER = 5
_PLANT = "Walking Chemical Plant"
_NO_TIMER = "None"


def a_lull(case: Case) -> bool:
    return not case.in_use().scene.fight.running


def immunize(use: Use, who: int) -> None:
    use.say(who, f"is immune to {use.me.name}'s potions")
    effects.gain(use.scene, who, Effect("immunized", part=use.me.sheet.name))


def brew(use: Use, who: int) -> None:
    """One more dose of a potion on the stat block. The first point is already paid."""
    scene, me = use.scene, use.me
    begun = {dose.device.name: effect for effect, dose in doses.kept(me, "brewing")}
    own = [each for each in me.sheet.devices if each.craft in POTIONS and doses.is_maker(me, each)]
    if not own:
        raise RefusedError(f"{me.name} has no potion of their own design. Add one in the workshop.")
    own.sort(key=lambda each: (each.name not in begun, not _has_room(each)))
    name = scene.picks(who, "potion", "Potion", list(dict.fromkeys(each.name for each in own)))
    stock = next(each for each in own if each.name == name)
    if not (_has_room(stock) or _PLANT in abilities_of(me)):
        scene.forbid(f"{me.name}'s stock of {name} is full. Its count is set in the workshop.")
    needed = (begun[name].amount if name in begun else _points_for(me, stock)) - use.ability.cost
    most = min(needed, me.ap) if scene.fight.running else needed
    offers = [str(more + use.ability.cost) for more in range(max(most, 0), -1, -1)]
    more = int(scene.picks(who, "points", "Points spent now", offers)) - use.ability.cost
    if more and points.pay(scene, who, more):
        needed -= more
    effects.lose(scene, who, [begun[name]] if name in begun else [])
    if needed > 0:
        scene.say(who, f"works on {name}: {needed} AP to go.", "result")
        doses.keep(scene, who, "brewing", Dose(stock), amount=needed)
    elif not scene[who].dead:
        _finish(scene, who, stock)


def spoil(use: Use, who: int) -> None:
    """The timed dose is the first to be used, so it is still there only if none has been."""
    dose = doses.dose_in(use.effect)
    slot, stock = _stock_named(use.me, dose.device.name) if dose else ("", None)
    if dose is None or stock is None:
        return
    spent = stock.used > dose.device.used
    if dose.surplus:
        changes = {"count": max(stock.count - 1, 0), "used": stock.used - spent}
    else:
        changes = {"used": min(stock.used + (not spent), stock.count)}
    use.scene.change(who, sheet=altered(use.me.sheet, slot, **changes))
    if not spent:
        use.scene.say(who, f"finds that a dose of {stock.name} has spoiled.", "result")


def _finish(scene: Scene, who: int, design: Device) -> None:
    slot, stock = _stock_named(scene[who], design.name)
    assert stock
    scene.say(who, f"brews a dose of {stock.name}.", "result")
    surplus, known = not _has_room(stock), abilities_of(scene[who])
    longest = LONGEST_TIMER * ("Expiration" in known)
    if surplus and _PLANT in known:
        longest = Use(scene, who, known[_PLANT], Effect(""), scene.moment(who)).tier()
    timers = {counted(turns, "turn"): turns for turns in range(longest, 0, -1)}
    offers = [_NO_TIMER] * (not (surplus and timers and _PLANT in known)) + [*timers]
    turns = timers.get(scene.picks(who, "timer", "Expires in", offers))
    title = "Sets it down, to go off when it expires"
    if (
        turns
        and stock.craft in ("acids", "gases")
        and scene.decides(who, "goes off", title, "", default=False)
    ):
        device = replace(stock, count=1, used=0, maker=scene[who].sheet.name)
        vial = Hazard(name=stock.name, kind="vial", device=device, owner=who, turns=turns, feet=0)
        field.let_loose(scene, vial, field.landing_at(scene, [who]))
        return
    if stock.used:
        stock = replace(stock, used=stock.used - 1)
    else:
        stock = replace(stock, count=min(stock.count + 1, LARGEST_NUMBER))
    scene.change(who, sheet=altered(scene[who].sheet, slot, count=stock.count, used=stock.used))
    if turns:
        doses.keep(scene, who, "expiring", Dose(stock, surplus=surplus), turns=turns)


def _has_room(stock: Device) -> bool:
    """The stock that downtime gives stands for the limit."""
    return stock.used > 0 or not stock.count


def _points_for(brewer: Combatant, design: Device) -> int:
    rapid = "Rapid Mixer" in abilities_of(brewer)
    each = RAPID_POINTS_PER_SLOT if rapid else POINTS_PER_SLOT
    return sum(augment.slots * each or int(not rapid) for augment, _ in augments_on(design))


def _stock_named(owner: Combatant, name: str) -> tuple[str, Device | None]:
    for place, device in enumerate(owner.sheet.devices):
        if device.name == name and device.craft in POTIONS and doses.is_maker(owner, device):
            return f"device {place}", device
    return "", None
