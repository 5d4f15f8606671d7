"""Turning augments off and up (pp. 246-247). A status remembers what to put back."""

import msgspec
from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.rulesets.tephra import effects, gear
from tephra_desk.rulesets.tephra.commands import Sunder
from tephra_desk.rulesets.tephra.crafts.inventory import Possession, altered, possessions
from tephra_desk.rulesets.tephra.gear import Item
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Combatant, Effect
from tephra_desk.rulesets.tephra.terms import TOP_TIER, Tier
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.table.board.marks import FEET
from tephra_desk.table.terms import Record

GADGETRY_PER_IMPROVEMENT = 4
OFF, IMPROVED = "augment-off", "augment-improved"
_NOTHING = "Nothing"


class _Original(Record, frozen=True):
    slot: str
    label: str
    augment: str
    marque: Tier


def sabotage(use: Use, who: int) -> None:
    offers = _augments(use.scene[who])
    if not offers:
        raise RefusedError(f"{use.scene[who].name} has no augment to turn off.")
    item, augment = offers[use.scene.picks(use.owner, "augment", "Augment", list(offers))]
    if use.tier_for(who):
        _turn_off(use, who, item.slot, augment)


def watch_the_sunder(use: Use, _who: int) -> None:
    use.attack.memory[use.rule.name] = _sundered_item(use)


def break_augments(use: Use, _who: int) -> None:
    """The sunder has succeeded if the item is the worse for it."""
    before, items = use.attack.memory.get(use.rule.name), gear.items(use.scene[use.attack.target])
    now = next((item for item in items if before and item.index == before.index), None)
    if not (before and now) or now.carried.sundered <= before.carried.sundered:
        return
    victim, slot = use.attack.target, "deflector" if now.index < 0 else f"weapon {now.index}"
    for item, augment in _augments(use.scene[victim]).values():
        if item.slot == slot and item.made.augments[augment] <= use.tier():
            _turn_off(use, victim, slot, augment)


def improve(use: Use, who: int) -> None:
    scene, me = use.scene, use.me
    offers = {
        f"{one.name}: {words}": (one.id, item.slot, augment)
        for one in sorted(scene.fight.combatants, key=lambda one: one.id != who)
        if one.in_play and not one.is_against(me) and _augments(one)
        if scene.within(who, one.id, FEET)
        for words, (item, augment) in _augments(one).items()
        if item.made.augments[augment] < TOP_TIER
        if all((o.slot, o.augment) != (item.slot, augment) for o in _originals(one))
    }
    for _ in range(use.value("gadgetry") // GADGETRY_PER_IMPROVEMENT):
        chosen = scene.picks(who, "augment", "Improves", [*offers, _NOTHING])
        if chosen == _NOTHING:
            break
        bearer, slot, augment = offers.pop(chosen)
        _tamper(scene, bearer, slot, augment, Effect(IMPROVED, source=who, until="breather"))
        use.say(bearer, f"has {augment} working a marque higher")


def stop_improving(use: Use, who: int) -> None:
    for one in use.scene.fight.combatants:
        mine = [each for each in one.effects if (each.status, each.source) == (IMPROVED, who)]
        effects.lose(use.scene, one.id, mine)


def wear_off_if_parted(use: Use, who: int) -> None:
    source = use.effect.source
    moved = source is not None and use.moment.who in (who, source)
    if source and moved and not use.scene.within(source, who, FEET):
        use.say(who, "is too far for the improvement")
        effects.lose(use.scene, who, [use.effect])


def put_back(use: Use, who: int) -> None:
    """By its name, in case the stat block has been edited since."""
    if (original := _original_in(use.effect)) is None:
        return
    named = [item for item in possessions(use.me.sheet) if item.label == original.label]
    if item := min(named, key=lambda item: item.slot != original.slot, default=None):
        _set_augments(
            use.scene, who, item, item.made.augments | {original.augment: original.marque}
        )


def _turn_off(use: Use, who: int, slot: str, augment: str) -> None:
    for effect in use.scene[who].effects:  # An improvement must not outlive it.
        if (was := _original_in(effect)) and (was.slot, was.augment) == (slot, augment):
            effects.lose(use.scene, who, [effect])
    _tamper(use.scene, who, slot, augment, Effect(OFF, until="breather"))
    use.say(who, f"has {augment} turned off until a breather")


def _tamper(scene: Scene, who: int, slot: str, augment: str, status: Effect) -> None:
    item = next(each for each in possessions(scene[who].sheet) if each.slot == slot)
    augments = dict(item.made.augments)
    marque = augments.pop(augment)
    part = msgspec.json.encode(_Original(slot, item.label, augment, marque)).decode()
    if effects.gain(scene, who, replace(status, part=part)):
        raised = {augment: marque + 1} if status.status == IMPROVED else {}
        _set_augments(scene, who, item, augments | raised)


def _set_augments(scene: Scene, who: int, item: Possession, augments: dict[str, int]) -> None:
    scene.change(who, sheet=altered(scene[who].sheet, item.slot, augments=augments))
    effects.set_effects(scene, who, scene[who].effects)  # A maximum may have fallen.


def _augments(one: Combatant) -> dict[str, tuple[Possession, str]]:
    return {
        f"{augment} ({item.label})": (item, augment)
        for item in possessions(one.sheet)
        for augment in item.made.augments
        if item.craft != "essence"  # It is part of the body, and no item.
    }


def _originals(one: Combatant) -> list[_Original]:
    return [original for effect in one.effects if (original := _original_in(effect))]


def _original_in(effect: Effect) -> _Original | None:
    try:
        tampered = effect.status in (OFF, IMPROVED)
        return msgspec.json.decode(effect.part, type=_Original) if tampered else None
    except msgspec.DecodeError:
        return None


def _sundered_item(use: Use) -> Item | None:
    command, target = use.attack.command, use.scene[use.attack.target]
    if not isinstance(command, Sunder):
        return None
    if command.item:
        return gear.find_item(target, command.item)
    return next((i for i in gear.items(target) if i.hands and i.carried.place == "held"), None)
