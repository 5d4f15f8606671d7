"""Trinkets (pp. 255-262), less the traps and those that hold things or change the ground."""

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.modifiers import Modifier, plain
from tephra_desk.core.report import Verdict
from tephra_desk.rulesets.tephra import damage, deeds, dice, effects, points
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.crafts import applying, doses, shots
from tephra_desk.rulesets.tephra.crafts.armament import status_on
from tephra_desk.rulesets.tephra.crafts.device_state import (
    carried,
    device_of,
    forget,
    remember,
)
from tephra_desk.rulesets.tephra.crafts.inventory import altered
from tephra_desk.rulesets.tephra.describe import points_left
from tephra_desk.rulesets.tephra.moments import Moment
from tephra_desk.rulesets.tephra.patients import is_machine
from tephra_desk.rulesets.tephra.state import Effect, find_status
from tephra_desk.rulesets.tephra.terms import TOP_TIER, tier_of
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.vocabulary import AddStatus
from tephra_desk.table.board.marks import LARGEST_RADIUS

_SPENT = "trinket-spent"
_MASK_COST = 3
_POINTER_COST = 2
_PULSE_FEET = 25
_FIRE_THAT_DESTROYS = {"metal": 4, "wood": 2, "organic": 2, "textile": 2}  # By tier (p. 22).


def one_ready(case: Case) -> bool:
    return _spent(case) < device_of(case).left


def one_spent(case: Case) -> bool:
    return _spent(case) > 0


def spend_one(use: Use) -> None:
    """Until it is recovered, or until a breather."""
    remember(use.scene, use.owner, _SPENT, use.effect.part, _spent(use.case()) + 1)


def use_one_up(use: Use) -> None:
    """Until downtime."""
    used = min(device_of(use.case()).used + 1, device_of(use.case()).count)
    use.scene.change(use.owner, sheet=altered(use.me.sheet, use.effect.part, used=used))


def recover(use: Use, who: int) -> None:
    if (left := _spent(use.case()) - 1) > 0:
        remember(use.scene, who, _SPENT, use.effect.part, left)
    else:
        forget(use.scene, who, _SPENT, use.effect.part)


def pays(use: Use, cost: int, deed: str) -> bool:
    """For an action whose cost goes by its marque."""
    paid = points.spend(use.scene, use.owner, cost)
    if paid:
        use.scene.say(use.owner, f"{deed}{points.price(use.scene, use.owner, cost)}.", "result")
    return paid


def require_own_turn(use: Use) -> None:
    if use.scene.fight.running and use.me.turn != "now":
        use.scene.forbid(f"{use.rule.name} is only for {use.me.name}'s own turn.")


def point(use: Use, who: int) -> None:
    beam = shots.missile(device_of(use.case()).name, "light", 0, _POINTER_COST, LARGEST_RADIUS)
    shots.touch(use, beam, who)


def bite(use: Use, who: int) -> None:
    require_own_turn(use)
    _dose(use, who)
    (spend_one if use.tier() > 1 else use_one_up)(use)


def refill_tooth(use: Use, who: int) -> None:
    if pays(use, 1 if use.tier() == TOP_TIER else 3, "refills the tooth"):
        recover(use, who)


def inject(use: Use, who: int) -> None:
    _dose(use, who)
    spend_one(use)


def reload_injector(use: Use, who: int) -> None:
    if pays(use, 5 - use.tier(), "reloads the injector"):
        recover(use, who)


def a_machine(case: Case) -> bool:
    target = case.role("other")
    return target is not None and is_machine(target)


def patch(use: Use, who: int) -> None:
    before = use.scene[who].wounds
    damage.heal(use.scene, who, 4 * use.tier(), wounds=True)
    if (regained := use.scene[who].wounds - before) <= 0:
        raise RefusedError(f"{use.scene[who].name} has lost no wounds.")
    deeds.add_status(use, AddStatus(add="patched", amount=regained), who)
    use_one_up(use)


def lose_patch(use: Use, who: int) -> None:
    use.say(who, f"loses the {use.effect.amount} wounds that the patch held")
    use.scene.change(who, wounds=max(use.scene[who].wounds - use.effect.amount, 0))


def mask(use: Use, who: int) -> None:
    if forget(use.scene, who, "gasmask"):
        use.say(who, "takes the mask off")
    elif pays(use, _MASK_COST, "straps the mask on"):
        effects.gain(use.scene, who, effects.new_effect("gasmask", Effect("", tier=use.tier())))


def has_a_gasmask(case: Case) -> bool:
    return any("Gasmask" in each.augments for each in carried(case.owner, "trinkets").values())


def prise(use: Use, who: int) -> None:
    scene, row = use.scene, use.scene.key(who, "jaws-row")
    tool = Moment(about=("tool",))
    asked = dice.question(scene, who, "brute", row, tool, title="Its brute", heroic=False)
    own = (Modifier(use.rule.name, 4 * use.tier()),)
    total = dice.roll(scene, replace(asked, modifiers=own, suggestions=())).total
    scene.ask.tell(Verdict(row, f"Tier {tier_of(total)}"))
    use.say(who, f"prises with brute {plain(total)}, tier {tier_of(total)}")


def detect_pulses(use: Use, _who: int) -> None:
    """Only those who are out of sight are worth a word."""
    scene, found = use.scene, False
    for one in scene.fight.combatants:
        if not (one.cover.hiding or one.hidden) or one.id == use.owner or not one.in_play:
            continue
        if is_machine(one) or not use.is_within(one.id, _PULSE_FEET * use.tier()):
            continue
        if scene.fact(one.id, "knows of the pulse detector", default=False):
            attribute = max(("cunning", "spirit"), key=one.sheet.bonus)
            cause = Moment(against=use.owner, about=(use.rule.name,))
            stilled, totals = use.reaches_tier(one.id, attribute, use.tier(), cause)
            if stilled:
                use.say(one.id, f"stills their heart, with {totals}")
                continue
        scene.change(one.id, cover=replace(one.cover, hiding=False))
        use.say(one.id, "is given away by a heartbeat")
        found = True
    if not found:
        use.say(use.owner, "finds nobody hidden")


def suck_in_fire(use: Use, who: int) -> None:
    """What cannot be paid at once is paid over several turns."""
    scene, fire = use.scene, find_status(use.scene[who], "burning")
    if fire is None:
        raise RefusedError(f"{scene[who].name} is not on fire.")
    needed = max(points_left(fire) - use.tier(), 1)
    spent = max(min(needed, use.me.ap), 1) if scene.fight.running else needed
    if not pays(use, spent, f"draws off {scene[who].name}'s fire"):
        return
    if spent < needed:
        effects.amend(scene, who, fire, paid=fire.paid + spent)
        return
    effects.lose(scene, who, [fire])
    use.say(who, "is no longer on fire")
    fatal = fire.tier >= _FIRE_THAT_DESTROYS[device_of(use.case()).material]
    title = "Keeps the fire" + ", which destroys the vacuum" * fatal
    empty = not find_status(use.me, "captive-fire")
    if not (empty and scene.decides(use.owner, "keep", title, "", default=not fatal)):
        return
    if fatal:
        scene.change(use.owner, sheet=altered(use.me.sheet, use.effect.part, condition="broken"))
        use.say(use.owner, "loses the vacuum to the fire")
    else:
        deeds.add_status(use, AddStatus(add="captive-fire", tier=fire.tier), use.owner)


def spray_fire(use: Use, who: int) -> None:
    if fire := find_status(use.me, "captive-fire"):
        effects.lose(use.scene, use.owner, [fire])
        deeds.add_status(use, AddStatus(add="burning", tier=fire.tier), who)


def _spent(case: Case) -> int:
    spent = status_on(case.owner, _SPENT, case.effect.part)
    return spent.amount if spent else 0


def _dose(use: Use, who: int) -> None:
    """It is taken to have been filled from the stock, with what is now wanted."""
    stocks = {each.label: each.slot for each in doses.stocks(use.me, "medicines", "poisons")}
    if not stocks:
        raise RefusedError(f"{use.me.name} has no medicine or poison to fill it with.")
    name = use.scene.picks(who, "potion", "It holds", list(stocks))
    use.say(who, f"takes {name}")
    applying.apply(use.scene, doses.take_dose(use.scene, who, stocks[name]), who, who)
