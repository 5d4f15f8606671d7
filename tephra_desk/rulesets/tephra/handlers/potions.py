"""Drinking, giving, throwing and smearing potions (p. 164)."""

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.rulesets.tephra import effects, gear, points
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.crafts import applying, doses, gases, throwing
from tephra_desk.rulesets.tephra.crafts import hazard_field as field
from tephra_desk.rulesets.tephra.crafts.doses import Dose, marque_of
from tephra_desk.rulesets.tephra.crafts.exposure import Exposure
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.gear import Arm
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.sheet import MOST_DEVICES
from tephra_desk.rulesets.tephra.using import Use

DRAW_COST = 1
DRINK_COST = 1
AIMED_AT = "weapon under the acid"  # In the scene's memory: its owner and its label.
_THE_BODY = "The body"


def the_contact_augment(case: Case) -> bool:
    return bool(marque_of(doses.stock_in(case), "Contact"))


def drink(use: Use, who: int) -> None:
    if dose := throwing.bring_out(use, use.ability.cost, f"drinks {_name(use)}"):
        applying.apply(use.scene, dose, who, who)


def give(use: Use, _who: int) -> None:
    scene, patient = use.scene, use.chosen[0]
    deed = f"doses {scene[patient].name} with {_name(use)}"
    if dose := throwing.bring_out(use, use.ability.cost, deed):
        applying.apply(scene, dose, use.owner, patient)


def smash(use: Use, who: int) -> None:
    landing = field.landing_at(use.scene, list(dict.fromkeys([who, *use.chosen])))
    if dose := throwing.bring_out(use, use.ability.cost, f"smashes {_name(use)}"):
        gases.release(use.scene, dose, who, landing)


def coat(use: Use, who: int) -> None:
    """No bullet takes a coat, and no weapon two."""
    scene, me = use.scene, use.me
    arms = [arm for arm in gear.arms(me) if arm.index != gear.NOT_CARRIED]
    arms = [arm for arm in arms if arm.kind.family != "firearm" and arm.carried.place != "broken"]
    if not arms:
        raise RefusedError(f"{me.name} has no weapon that can be coated.")
    coats = {dose.weapon: effect for effect, dose in doses.kept(me, "coated-weapon")}
    arms.sort(key=lambda arm: (arm.label in coats, arm.index != me.wielding))
    label = scene.picks(who, "weapon", "Weapon", [arm.label for arm in arms])
    if label in coats:
        scene.forbid(f"{me.name}'s {label} is already coated.")
    if dose := throwing.bring_out(use, use.ability.cost, f"coats the {label} with {_name(use)}"):
        effects.lose(scene, who, [coats[label]] if label in coats else [])
        doses.keep(scene, who, "coated-weapon", Dose(dose, weapon=label))
        Exposure(scene, replace(dose, maker=""), who, who).run("gain")


def throw_gas(use: Use, who: int) -> None:
    """It breaks in the target's space, hit or miss, so aiming to hit is a choice."""
    scene = use.scene
    landing = field.landing_at(scene, use.chosen, use.cell)
    title = "Aims to hit, for a fist's damage"
    aimed = use.chosen and not use.cell and scene.decides(who, "aim", title, "", default=False)
    if (dose := _drawn(use)) is None:
        return
    if aimed:
        thrown = throwing.hurl(scene, who, dose, use.chosen[0], called=False) is not None
    else:
        thrown = throwing.lob(scene, who, dose, landing)
    if thrown:
        gases.release(scene, dose, who, landing)


def throw_acid(use: Use, who: int) -> None:
    scene = use.scene
    if not use.chosen:
        raise RefusedError("Choose a target.")
    target, *beside = use.chosen
    held = [item for item in gear.items(scene[target]) if item.carried.place == "held"]
    weapons = [item.label for item in held if isinstance(item, Arm) and item.hands]
    aim = scene.picks(who, "aim", "At (a weapon is a called shot)", [_THE_BODY, *weapons])
    dose = _drawn(use)
    exchange = dose and throwing.hurl(scene, who, dose, target, called=aim != _THE_BODY)
    if dose and exchange and exchange.hit:
        scene.memory[AIMED_AT] = (target, aim) if aim != _THE_BODY else None
        applying.apply(scene, dose, who, exchange.target, beside)


def throw(use: Use, _who: int) -> None:
    """A medicine or a poison. A friend is not rolled against."""
    scene, who, target = use.scene, use.owner, use.chosen[0]
    if who == target:
        raise RefusedError(f"{use.me.name} needs somebody else as a target.")
    if (dose := _drawn(use)) is None:
        return
    seeps = marque_of(dose, "Contact")
    if scene[target].allegiance != use.me.allegiance:
        exchange = throwing.hurl(scene, who, dose, target, called=False)
        if exchange and exchange.hit and seeps:
            applying.apply(scene, dose, who, exchange.target)
    elif not throwing.lob(scene, who, dose, field.landing_at(scene, [target])):
        return
    elif seeps:
        applying.apply(scene, dose, who, target)
    else:
        _catch(scene, dose, target)


def _catch(scene: Scene, dose: Device, who: int) -> None:
    one = scene[who]
    if points.why_not(scene.fight, one, 0, "react") or not scene.fact(
        who, "has a hand free", default=True
    ):
        scene.say(who, f"cannot catch {dose.name}, and it breaks.", "result")
        return
    title = f"{one.name} drinks it at once ({DRINK_COST} AP)"
    drinks = not points.why_not(scene.fight, one, DRINK_COST, "react") and scene.decides(
        who, "drink", title, "", default=True
    )
    if (
        drinks
        and points.pay(scene, who, DRINK_COST, "react")
        and throwing.can_work(scene, who, dose)
    ):
        scene.say(who, f"catches {dose.name} and drinks it{points.price(scene, who, DRINK_COST)}.")
        applying.apply(scene, dose, who, who)
        return
    if len(one.sheet.devices) >= MOST_DEVICES:
        raise RefusedError(f"{one.name} can carry no more devices.")
    scene.change(who, sheet=replace(scene[who].sheet, devices=(*scene[who].sheet.devices, dose)))
    scene.say(who, f"catches {dose.name}, and keeps it.", "result")


def _drawn(use: Use) -> Device | None:
    scene, who = use.scene, use.owner
    cost = points.cost_of(scene, who, "draw-cost", DRAW_COST)
    draws = scene.decides(who, "draw", f"Draws it first ({cost} AP)", "", default=True)
    deed = f"draws {_name(use)}" * draws
    return throwing.bring_out(use, cost * draws, deed, then=throwing.THROW_COST)


def _name(use: Use) -> str:
    return doses.stock_in(use.case()).name
