"""Limbs that hold acid, poison or gas, and deliver it (pp. 212, 215, 218)."""

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.wording import counted
from tephra_desk.rulesets.tephra import effects, points
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.crafts import applying, doses, hazard_field
from tephra_desk.rulesets.tephra.crafts.doses import Dose
from tephra_desk.rulesets.tephra.crafts.hazard import Hazard
from tephra_desk.rulesets.tephra.crafts.hazard_places import centre_of
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.handlers.prosthetics import limb_of
from tephra_desk.rulesets.tephra.state import Combatant, Effect, find_status
from tephra_desk.rulesets.tephra.using import Use

ACID_DOSES, POISON_DOSES = (2, 3, 4, 6), (1, 2, 3, 4)
GAS_DOSES = (1, 2, 3, 4, 6)  # Without a receptor, and then by its marque.
LOAD_COST, REFILL_COST = 3, (3, 3, 2, 1)
_LOADED = {"acids": "acid-in-limb", "poisons": "poison-in-limb", "gases": "gas-in-torso"}


def load_acid(use: Use, _who: int) -> None:
    _load(use, "acids", use.value(ACID_DOSES), LOAD_COST)


def load_poison(use: Use, _who: int) -> None:
    _load(use, "poisons", use.value(POISON_DOSES), LOAD_COST)


def load_gas(use: Use, _who: int) -> None:
    room = GAS_DOSES[limb_of(use).augments.get("Poison Gas Receptor", 0)]
    _load(use, "gases", room, use.value(REFILL_COST))


def spray(use: Use, victim: int) -> None:
    _deliver(use, "acids", victim)


def inject(use: Use, victim: int) -> None:
    _deliver(use, "poisons", victim)


def holds_gas(case: Case) -> bool:
    return find_status(case.owner, _LOADED["gases"]) is not None


def open_the_valve(use: Use, who: int) -> None:
    if _carried_gas(use) or find_status(use.me, "valve-open"):
        use.scene.forbid(f"{use.me.name} releases one gas at a time.")
    effects.gain(use.scene, who, effects.new_effect("valve-open", Effect("")))


def release_the_gas(use: Use, who: int) -> None:
    scene = use.scene
    effects.lose(scene, who, [use.effect])
    if not (loaded := doses.kept(use.me, _LOADED["gases"])):
        return
    effect, dose = loaded[0]
    effects.lose(scene, who, [effect])
    beside = [
        one.id
        for one in scene.fight.combatants
        if one.in_play and one.id != who and scene.distance(who, one.id) is None
        if scene.fact(one.id, f"next to {use.me.name}", default=one.is_against(use.me))
    ]
    applying.carry_gas(scene, dose.device, who, beside)


def eject(use: Use, who: int) -> None:
    scene, gas = use.scene, _carried_gas(use)
    if gas is None:
        raise RefusedError(f"{use.me.name} is releasing no gas.")
    use.say(who, f"leaves {gas.name} where it is")
    hazard_field.amend(scene, gas.name, cell=centre_of(scene.fight, gas), on=None)
    hazard_field.settle(scene)


def _carried_gas(use: Use) -> Hazard | None:
    hazards = use.scene.fight.hazards
    return next((h for h in hazards if h.kind == "gas" and h.on == h.owner == use.owner), None)


def _held(bearer: Combatant, limb: Device, craft: str) -> list[tuple[Effect, Dose]]:
    return [pair for pair in doses.kept(bearer, _LOADED[craft]) if pair[1].weapon == limb.name]


def _load(use: Use, craft: str, room: int, cost: int) -> None:
    """From the bearer's stock, or an automaton's allies'. Between fights it is filled up."""
    scene, me, limb = use.scene, use.me, limb_of(use)
    allies = (o for o in scene.fight.combatants if o.in_play and o.allegiance == me.allegiance)
    stocks = {
        f"{one.name}'s {item.label}": (one.id, item)
        for one in (me, *(allies if "automaton" in me.sheet.tags else ()))
        for item in doses.stocks(one, craft)
    }
    if not stocks:
        raise RefusedError(f"{me.name} has no {craft} to load.")
    free = room - len(_held(me, limb, craft))
    if free <= 0:
        scene.forbid(f"{limb.name} is full, with {counted(room, 'dose')}.")
    owner, item = stocks[scene.picks(me.id, "dose", "Loads", list(stocks))]
    assert isinstance(item.made, Device)
    count = 1 if scene.fight.running else max(min(free, item.made.left), 1)
    if not points.spend(scene, me.id, cost):
        return
    price = points.price(scene, me.id, cost)
    scene.say(me.id, f"loads {counted(count, 'dose')} of {item.label}{price}.", "result")
    for _ in range(count):
        dose = Dose(doses.take_dose(scene, owner, item.slot), weapon=limb.name)
        doses.keep(scene, me.id, _LOADED[craft], dose)


def _deliver(use: Use, craft: str, victim: int) -> None:
    if held := _held(use.me, limb_of(use), craft):
        effect, dose = held[0]
        effects.lose(use.scene, use.owner, [effect])
        use.say(use.owner, f"delivers a dose of {dose.device.name}")
        applying.apply(use.scene, dose.device, use.owner, victim)
