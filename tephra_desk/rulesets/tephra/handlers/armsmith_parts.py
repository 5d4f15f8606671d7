"""Changing a weapon's augments in a fight: spare parts and temporary attachments (p. 176)."""

from collections.abc import Mapping

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.wording import listed
from tephra_desk.rulesets.tephra import effects, gear, points
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.crafts import armament, designs, flaws, makers
from tephra_desk.rulesets.tephra.crafts.armament import SPARE, UNTIL, joined, parted
from tephra_desk.rulesets.tephra.crafts.articles import craft_of
from tephra_desk.rulesets.tephra.crafts.content import Augment
from tephra_desk.rulesets.tephra.crafts.inventory import altered
from tephra_desk.rulesets.tephra.gear import Arm
from tephra_desk.rulesets.tephra.handlers import armsmith, brute
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.sheet import Weapon
from tephra_desk.rulesets.tephra.state import Effect
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.table.terms import LONGEST_NAME

SWAP_COSTS = (3, 2, 2, 1, 1)  # By the marque of Easily Altered, from none.
_PERMANENT = "Easily Altered"
_DONE = "(no more)"


def set_spares_aside(use: Use, wielder: int) -> None:
    """On the smith's weapons, whatever the slots cannot hold is spare."""
    scene = use.scene
    for arm in armsmith.weapons_of(scene, wielder):
        maker = arm.weapon.maker
        if armament.is_called(use.me, maker) if maker else wielder == use.owner:
            active = _active(arm.weapon)
            if (kept := _that_fit(arm.weapon, active)) != active:
                _activate(scene, wielder, arm, kept)
                spare = listed(key for key in active if key not in kept)
                use.say(wielder, f"keeps {spare} spare for the {arm.label}")


def swap(use: Use, wielder: int) -> None:
    _swap(use, wielder, armsmith.weapons_of(use.scene, wielder))


def swap_own(use: Use, who: int) -> None:
    _swap(use, who, [a for a in armsmith.weapons_of(use.scene, who) if a.slot == use.effect.part])


def attach(use: Use, wielder: int) -> None:
    scene = use.scene
    held = [a for a in armsmith.weapons_of(scene, wielder) if a.carried.place == "held"]
    if not held:
        raise RefusedError(f"{scene[wielder].name} is wielding no weapon.")
    arm = armsmith.pick_weapon(use, held)
    known = _attachable(use, arm.weapon)
    if not known:
        raise RefusedError(f"{use.me.name} knows no augment that the {arm.label} could still take.")
    augment = known[scene.picks(use.owner, "augment", "Augment", list(known))]
    words = [scene.picks(use.owner, "choice", "For", augment.choices)] if augment.choices else []
    if not brute.settle_cost(use, max(augment.slots - 1, 0)):
        return
    skill = makers.marque_of(use.me.sheet, book().crafts[craft_of(arm.weapon)])
    last = scene.fight.round + (use.me.turn != "to-come")
    key = joined(augment.name, [*words, f"{UNTIL}{last}"])
    marque = designs.nearest_marque(augment, skill)
    _refit(scene, wielder, arm.slot, arm.weapon.augments | {key: marque})
    effects.gain(scene, wielder, Effect("attachment", part=arm.slot, source=use.owner))
    use.say(wielder, f"has {key} on the {arm.label}")


def detach_when_due(use: Use, who: int) -> None:
    """At the smith's refresh, or at anybody's once the smith has missed it."""
    fight, slot = use.scene.fight, use.effect.part
    passed = fight.round - (use.moment.who != use.effect.source)
    every = armament.made_at(use.me.sheet, slot).augments
    due = [key for key in every if (last := _last_round(key)) is not None and last <= passed]
    if fight.running and len(due) < sum(_last_round(key) is not None for key in every):
        _detach(use, who, slot, due)
    else:
        effects.lose(use.scene, who, [use.effect])


def detach_all(use: Use, who: int) -> None:
    """From every weapon with no attachment left to time it, as they may have changed places."""
    for arm in armsmith.weapons_of(use.scene, who):
        if not armament.status_on(use.me, "attachment", arm.slot):
            _detach(
                use, who, arm.slot, [k for k in arm.weapon.augments if _last_round(k) is not None]
            )


def _detach(use: Use, who: int, slot: str, keys: list[str]) -> None:
    if keys:
        every = armament.made_at(use.me.sheet, slot).augments
        _refit(use.scene, who, slot, {key: every[key] for key in every if key not in keys})
        use.say(who, f"loses {listed(parted(key)[0] for key in keys)}")


def _last_round(key: str) -> int | None:
    ends = (word.removeprefix(UNTIL) for word in parted(key)[1] if word.startswith(UNTIL))
    return next((int(end) for end in ends if end.isdecimal()), None)


def _attachable(use: Use, weapon: Weapon) -> dict[str, Augment]:
    """Any of the weapon's list, where the stat block does not say which are known."""
    craft, learned = craft_of(weapon), use.me.sheet.learned
    every = (a for a in book().augments.values() if a.group in book().crafts[craft].lists)
    return {
        augment.name: augment
        for augment in every
        if augment.name in learned or not learned
        if not armament.marque_of(weapon, augment.name) and augment.name != _PERMANENT
        if not flaws.unmet_for_augment(augment, weapon, None)
    }


def _swap(use: Use, wielder: int, weapons: list[Arm]) -> None:
    scene, among = use.scene, [arm for arm in weapons if _spares(arm.weapon)]
    if not among:
        raise RefusedError(f"{scene[wielder].name} has no spare part to swap in.")
    arm = armsmith.pick_weapon(use, among)
    scene.forbid(gear.why_not_in_hand(scene[wielder], arm))
    weapon, active, spares = arm.weapon, _active(arm.weapon), _spares(arm.weapon)
    coming = [scene.picks(use.owner, "swaps in", "Swaps in", spares)]
    while coming[-1] != _DONE:
        others = [key for key in spares if key not in coming and _has_room(weapon, [*coming, key])]
        coming.append(scene.picks(use.owner, "and", "And", [_DONE, *others]))
    coming.pop()
    while not _has_room(weapon, [*coming, *active]) and (going := _removable(weapon, active)):
        active.remove(scene.picks(use.owner, "swaps out", "Swaps out", going))
    if not _has_room(weapon, [*coming, *active]):
        scene.forbid(f"The {arm.label} has too few slots for that.")
    cost = SWAP_COSTS[armament.marque_of(weapon, _PERMANENT)]
    if points.spend(scene, wielder, cost):
        _activate(scene, wielder, arm, [*coming, *active])
        names = listed(parted(key)[0] for key in (*coming, *active))
        scene.say(
            wielder, f"refits the {arm.label} with {names}{points.price(scene, wielder, cost)}."
        )


def _spares(weapon: Weapon) -> list[str]:
    return [key for key in weapon.augments if SPARE in parted(key)[1]]


def _active(weapon: Weapon) -> list[str]:
    return [key for key in weapon.augments if key not in _spares(weapon)]


def _size(weapon: Weapon, key: str) -> int:
    augment = book().augment(craft_of(weapon), key)
    return augment.slots if augment and _last_round(key) is None else 0


def _removable(weapon: Weapon, keys: list[str]) -> list[str]:
    return [key for key in keys if _size(weapon, key) and parted(key)[0] != _PERMANENT]


def _has_room(weapon: Weapon, keys: list[str]) -> bool:
    slots = sum(each.value for each in designs.slots_of(weapon, None))
    return sum(_size(weapon, key) for key in keys) <= slots


def _that_fit(weapon: Weapon, keys: list[str]) -> list[str]:
    kept = list(keys)
    while not _has_room(weapon, kept) and (going := _removable(weapon, kept)):
        kept.remove(going[-1])
    return kept


def _activate(scene: Scene, wielder: int, arm: Arm, active: list[str]) -> None:
    """All the others become spare."""
    renamed = {}
    for key, marque in arm.weapon.augments.items():
        name, words = parted(key)
        marks = [word for word in words if word != SPARE] + [SPARE] * (key not in active)
        renamed[joined(name, marks)] = marque
    if len(renamed) < len(arm.weapon.augments) or max(map(len, renamed)) > LONGEST_NAME:
        raise RefusedError(f"Each augment of the {arm.label} needs a short name of its own.")
    _refit(scene, wielder, arm.slot, renamed)


def _refit(scene: Scene, wielder: int, slot: str, augments: Mapping[str, int]) -> None:
    scene.change(wielder, sheet=altered(scene[wielder].sheet, slot, augments=dict(augments)))
