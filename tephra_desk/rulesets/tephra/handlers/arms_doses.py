"""Augments that deliver a chemical or an explosive (pp. 180, 185, 188, 194).

Each draws on its bearer's stocks. What is kept is which of its chambers are empty.
"""

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.rulesets.tephra import aiming, cover, effects, gear, points
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.commands import Attack
from tephra_desk.rulesets.tephra.crafts import applying, doses
from tephra_desk.rulesets.tephra.crafts.inventory import Possession
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.handlers import arms, brute
from tephra_desk.rulesets.tephra.handling import HANDLING_COST
from tephra_desk.rulesets.tephra.sheet import MOST_DEVICES
from tephra_desk.rulesets.tephra.state import Effect
from tephra_desk.rulesets.tephra.using import Use

LEAK_COST = 1
_LIQUIDS = ("poisons", "acids", "medicines")
_INJECTED = ("medicines", "poisons", "acids")
_LAUNCHED = (*doses.POTIONS, "explosives")
_BURST_ANYWAY = ("gases", "explosives")
_NO_MORE = "(no more)"


def something_to_launch(case: Case) -> bool:
    return bool(doses.stocks(case.owner, *_LAUNCHED))


def class_of_a_vial(case: Case) -> int:
    """What brings the weapon's own damage class to a thrown potion's (p. 164)."""
    arm = case.moment.arm
    return book().weapons[gear.UNARMED].damage_class - arm.damage_class().value if arm else 0


def load(use: Use, who: int) -> None:
    if dose := _take(use, doses.stocks(use.me, *_LAUNCHED)):
        use.memory["dose"] = dose
        use.say(who, f"launches {dose.name}")


def arrive(use: Use, _who: int) -> None:
    dose, exchange = use.memory.pop("dose", None), use.attack
    if dose and (exchange.hit or dose.craft in _BURST_ANYWAY):
        applying.apply(use.scene, dose, use.owner, exchange.target)


def send_to_a_friend(use: Use, friend: int) -> None:
    """It needs no roll, and takes a shot."""
    scene, who, arm = use.scene, use.owner, arms.item_at(use.me, use.effect.part)
    if not isinstance(arm, gear.Arm) or len(scene[friend].sheet.devices) == MOST_DEVICES:
        raise RefusedError(f"Nothing can be sent to {scene[friend].name}.")
    shot = aiming.line_up(scene, Attack(who=use.me.name, target=scene[friend].name), arm)
    aiming.check_the_way(scene, shot)
    scene.forbid(gear.why_unusable(use.me, arm))
    if not points.spend(scene, who, arm.cost):
        return
    aiming.use_up_the_shot(scene, who, arm)
    if dose := _take(use, doses.stocks(use.me, *_LAUNCHED)):
        use.say(
            who, f"lands {dose.name} by {scene[friend].name}{points.price(scene, who, arm.cost)}"
        )
        sheet = scene[friend].sheet
        scene.change(friend, sheet=replace(sheet, devices=(*sheet.devices, dose)))
        if points.why_not(scene.fight, scene[friend], HANDLING_COST, "react"):
            use.say(friend, f"must still spend {HANDLING_COST} AP to pick it up")
        elif points.pay(scene, friend, HANDLING_COST, "react"):
            use.say(friend, f"picks it up{points.price(scene, friend, HANDLING_COST)}")
    cover.let_fly(scene, who, arm.hands)


def a_full_canister(case: Case) -> bool:
    return bool(
        _full(case, "canister-empty", case.effect.tier) and doses.stocks(case.owner, "gases")
    )


def leak(use: Use, victim: int) -> None:
    """The first gas is already paid for."""
    scene, who = use.scene, use.owner
    dose = _take(use, doses.stocks(use.me, "gases"))
    while dose:
        _empty(use, "canister-empty", use.effect.tier)
        applying.apply(scene, dose, who, victim)
        if not a_full_canister(use.case()) or points.why_not(
            scene.fight, use.me, LEAK_COST, "react"
        ):
            return
        stocks = {stock.label: stock for stock in doses.stocks(use.me, "gases")}
        more = scene.picks(who, "another", f"Another gas, for {LEAK_COST} AP", [_NO_MORE, *stocks])
        paid = more in stocks and points.pay(scene, who, LEAK_COST, "react")
        dose = doses.take_dose(scene, who, stocks[more].slot) if paid else None


def a_full_tube(case: Case) -> bool:
    return bool(_full(case, "tube-empty", 1) and doses.stocks(case.owner, *_LIQUIDS))


def squirt(use: Use, victim: int) -> None:
    if dose := _take(use, doses.stocks(use.me, *_LIQUIDS)):
        _empty(use, "tube-empty", 1)
        applying.apply(use.scene, dose, use.owner, victim)


def a_loaded_injector(case: Case) -> bool:
    full = _full(case, "injector-empty", case.effect.tier)
    return bool(full and doses.stocks(case.owner, *_INJECTED))


def inject(use: Use, who: int) -> None:
    stocks = sorted(doses.stocks(use.me, *_INJECTED), key=lambda s: _INJECTED.index(s.craft))
    if dose := _take(use, stocks):
        _empty(use, "injector-empty", use.effect.tier)
        use.say(who, f"injects {dose.name}")
        applying.apply(use.scene, dose, who, who)


def _take(use: Use, stocks: list[Possession]) -> Device | None:
    by_label = {stock.label: stock for stock in reversed(stocks)}
    if not by_label:
        return None
    label = use.scene.picks(use.owner, "dose", "Dose", list(dict.fromkeys(s.label for s in stocks)))
    return doses.take_dose(use.scene, use.owner, by_label[label].slot)


def _full(case: Case, status: str, chambers: int) -> list[str]:
    owner = brute.scene_of(case)[case.owner.id]
    empty = {effect.part for effect in owner.effects if effect.status == status}
    every = (f"{case.effect.part}, chamber {number}" for number in range(1, chambers + 1))
    return [chamber for chamber in every if chamber not in empty]


def _empty(use: Use, status: str, chambers: int) -> None:
    for chamber in _full(use.case(), status, chambers)[:1]:
        effect = Effect(status, use.effect.tier, part=chamber, until="breather")
        effects.gain(use.scene, use.owner, effect)
