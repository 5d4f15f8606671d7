"""What using a power takes: mana, charges, one of its uses, or the thing itself."""

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.wording import counted
from tephra_desk.rulesets.alchemy.fighting import harm, numbers, repertoire
from tephra_desk.rulesets.alchemy.fighting.kit import kit_of
from tephra_desk.rulesets.alchemy.fighting.scene import AT_REST, Scene
from tephra_desk.rulesets.alchemy.state import Combatant
from tephra_desk.rulesets.alchemy.vocabulary import Power
from tephra_desk.rulesets.alchemy.wording import cost_text

BLESSED = "day/blessing "  # Before its name, among the uses.


def mana_offered(power: Power, mana: int | None) -> int:
    if mana is not None and mana not in power.costs:
        steps = f", in steps of {power.step}" * (power.step > 1)
        raise RefusedError(f"{power.name} takes {cost_text(power) or 'no mana'}{steps}.")
    return power.mana if mana is None else mana


def lack(one: Combatant, power: Power, mana: int) -> str | None:
    if power.uses and one.used.get(_tally(one, power), 0) >= _uses(one, power):
        return f"{one.name} has no more uses of {power.name} this {power.per}."
    if mana > one.mana + one.spare_mana:
        return f"{power.name} takes {mana} mana, and {one.name} has {one.mana + one.spare_mana}."
    if (charges := _charges_due(one, power)) > one.sheet.charges:
        return f"{power.name} takes {counted(charges, 'charge')}; {one.name} has too few."
    return None


def pay(scene: Scene, who: int, power: Power, mana: int) -> None:
    one = scene[who]
    harm.drain_mana(scene, who, mana)
    if charges := _charges_due(one, power):
        draw_charges(scene, who, charges)
        scene.count(who, "used", f"round/charge {power.name}", int(scene.fight.running))
    tally = _tally(one, power)
    if power.uses and (scene.fight.running or power.per != "round"):
        scene.count(who, "used", tally, 1)
    if is_consumable(one, power):
        _keep_place(scene, who, power.name)
        stock = one.sheet.consumables | {power.name: one.sheet.consumables[power.name] - 1}
        scene.amend(who, consumables={name: count for name, count in stock.items() if count})
    elif tally.startswith(BLESSED) and scene[who].used.get(tally, 0) >= _uses(one, power):
        spend_blessing(scene, who, power.name)


def draw_charges(scene: Scene, who: int, charges: int) -> None:
    scene.amend(who, charges=max(scene[who].sheet.charges - charges, 0))


def spend_blessing(scene: Scene, who: int, name: str) -> None:
    held, tally = list(scene[who].sheet.blessings), BLESSED + name
    scene.count(who, "used", tally, -scene[who].used.get(tally, 0))
    if name in held:
        _keep_place(scene, who, name)
        held.remove(name)
        scene.amend(who, blessings=tuple(held))


def is_consumable(one: Combatant, power: Power) -> bool:
    known = kit_of(one.sheet).content.consumables
    return power.name in one.sheet.consumables and known[power.name] == power


def _keep_place(scene: Scene, who: int, name: str) -> None:
    one = scene[who]
    if scene.fight.running:
        place = [each.name for each in repertoire.belongings_at_first(one)].index(name) + 1
        scene.change(who, used=one.used | {repertoire.USED_UP + name: place})


def _uses(one: Combatant, power: Power) -> int:
    return max(numbers.amount(power.uses, one, AT_REST, power.name), 1)


def _tally(one: Combatant, power: Power) -> str:
    blessed = power in kit_of(one.sheet).blessings
    return BLESSED + power.name if blessed else f"{power.per}/{power.name}"


def _charges_due(one: Combatant, power: Power) -> int:
    return 0 if f"round/charge {power.name}" in one.used else power.charges
