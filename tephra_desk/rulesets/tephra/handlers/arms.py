"""Weapon augments that are switched, set up or worn down (pp. 179-191)."""

from tephra_desk.core.wording import counted
from tephra_desk.rulesets.tephra import deeds, effects, gear, points
from tephra_desk.rulesets.tephra.book import book, side_of
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.conditions import condition
from tephra_desk.rulesets.tephra.crafts import armament
from tephra_desk.rulesets.tephra.crafts.inventory import altered, possession
from tephra_desk.rulesets.tephra.crafts.made import Made
from tephra_desk.rulesets.tephra.state import Combatant, Effect
from tephra_desk.rulesets.tephra.sunder import STRUCK_ITEM
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.values import attack_of
from tephra_desk.rulesets.tephra.vocabulary import Resource
from tephra_desk.table.terms import LONGEST_NAME


def made_of(case: Case) -> Made:
    """The item that the effect belongs to."""
    return armament.made_at(case.owner.sheet, case.effect.part)


def label_of(use: Use) -> str:
    item = possession(use.me.sheet, use.effect.part)
    return item.label if item else "item"


def mark(use: Use, status: str, amount: int = 0) -> None:
    """Puts a status on the item."""
    until = book().statuses[status].until
    effect = Effect(status, use.effect.tier, amount, use.effect.part, until=until)
    effects.gain(use.scene, use.owner, effect)


def switch(use: Use, status: str, begins: str, ends: str) -> None:
    """In the two wordings, {} stands for the item."""
    present = armament.status_on(use.me, status, use.effect.part)
    use.scene.say(use.owner, f"{(ends if present else begins).format(label_of(use))}.", "result")
    if present:
        effects.lose(use.scene, use.owner, [present])
    else:
        mark(use, status)


def is_first(use: Use, deed: str) -> bool:
    """Of an owner's several items that would do the same at one moment, only one does."""
    return use.moment.memory.setdefault((deed, use.owner), use) is use


def hurt(use: Use, who: int, amount: int) -> None:
    """Unsoakable."""
    deeds.change_resource(use, Resource(change="damage", by=amount), who)


def set_up(use: Use, _who: int) -> None:
    switch(use, "set-up", "steadies the {}", "takes up the {}")


def collapse(use: Use, _who: int) -> None:
    switch(use, "collapsed", "takes the {} apart", "puts the {} together")


def switch_light(use: Use, _who: int) -> None:
    switch(use, "shining", "lights the {}", "darkens the {}")


def switch_lightning(use: Use, _who: int) -> None:
    switch(use, "pulsing", "sets the {} pulsing", "stops the {} pulsing")


def stay_put(use: Use, _who: int) -> None:
    use.scene.forbid(f"{use.me.name} is {use.rule.name.lower()}, and must undo that to move.")


def name_its_owner(use: Use, who: int) -> None:
    augments = made_of(use.case()).augments
    named = armament.joined("Custom", [use.me.sheet.name])
    if "Custom" in augments and len(named) <= LONGEST_NAME:
        renamed = {named if key == "Custom" else key: marque for key, marque in augments.items()}
        use.scene.change(who, sheet=altered(use.me.sheet, use.effect.part, augments=renamed))


def in_a_strangers_hands(case: Case) -> bool:
    """With nobody named, it was made for whoever has it."""
    made_for = armament.choice_of(made_of(case), "Custom")
    return bool(made_for) and not armament.is_called(case.owner, made_for)


def at_the_sought_location(case: Case) -> bool:
    part = attack_of(case).part
    sought = armament.choice_of(made_of(case), "Location Seeking") or "head"
    return part is not None and sought in (part.location, part.name)


def in_the_hand_struck(case: Case) -> bool:
    """Where no hand is named, the weapon in use is meant."""
    item, attack = item_at(case.owner, case.effect.part), case.moment.attack
    if item is None:
        return False
    if attack and attack.target == case.owner.id and attack.part:
        return side_of(attack.part.name) in item.hands
    return item.index == gear.usual_arm(case.owner).index


def item_at(owner: Combatant, slot: str) -> gear.Item | None:
    return next((item for item in gear.items(owner) if item.slot == slot), None)


def absorb_sunder(use: Use, _who: int) -> None:
    moment, slot = use.moment, use.effect.part
    item = moment.memory.get(STRUCK_ITEM)
    if item is None or item.slot != slot or moment.cancelled:
        return
    spent = armament.status_on(use.me, "dented", slot)
    layers = sum(marque for _, marque in armament.copies(made_of(use.case()), "Reinforced"))
    if (taken := min(moment.amount, layers - (spent.amount if spent else 0))) > 0:
        moment.amount -= taken
        use.say(
            use.owner, f"has {counted(taken, 'tier')} of that taken by the {item.label}'s frame"
        )
        mark(use, "dented", taken)


def keep_sawing(use: Use, victim: int) -> None:
    """The first point is already paid."""
    scene, who = use.scene, use.owner
    affordable = [str(spent) for spent in range(1, use.me.ap * scene.fight.running + 2)]
    spent = int(scene.picks(who, "points", f"{use.rule.name}: AP in all", affordable))
    if spent > 1 and not points.spend(scene, who, spent - 1):
        spent = 1
    hurt(use, victim, spent * use.effect.tier)


def tangle(use: Use, victim: int) -> None:
    """The latest grab says whether this weapon is what holds them."""
    scene, tangled = (
        use.scene,
        Effect("tangled", use.effect.tier, source=use.owner, until="breather"),
    )
    if is_first(use, "untangled"):
        old = effects.twin_of(scene[victim].effects, tangled)
        effects.lose(scene, victim, [old] if old else [])
    if condition("this-weapon")(use.case()):
        effects.gain(scene, victim, tangled)
