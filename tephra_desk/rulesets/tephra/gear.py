"""Weapons and deflection items as they are now: in hand or not, loaded or not (pp. 74-81)."""

from collections import Counter

from msgspec.structs import replace

from tephra_desk.core.errors import BadInputError, RefusedError, look_up
from tephra_desk.core.modifiers import Modifier
from tephra_desk.rulesets.tephra.book import WeaponKind, book, side_of
from tephra_desk.rulesets.tephra.building.races import races
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.crafts import armament, limbs, reshaping
from tephra_desk.rulesets.tephra.crafts.articles import with_article
from tephra_desk.rulesets.tephra.crafts.inventory import Possession, possessions
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.influences import body_of, flagged, hooks_of, rule_of
from tephra_desk.rulesets.tephra.moments import AT_REST
from tephra_desk.rulesets.tephra.proofreading import proofread
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.sheet import Sheet, Weapon
from tephra_desk.rulesets.tephra.state import Carried, Combatant
from tephra_desk.rulesets.tephra.terms import SIDES, Side
from tephra_desk.rulesets.tephra.values import value_of
from tephra_desk.rulesets.tephra.vocabulary import Modify
from tephra_desk.rulesets.tephra.wielded import CLUMSY as CLUMSY
from tephra_desk.rulesets.tephra.wielded import DEFLECTOR as DEFLECTOR
from tephra_desk.rulesets.tephra.wielded import NOT_CARRIED as NOT_CARRIED
from tephra_desk.rulesets.tephra.wielded import REACH as REACH
from tephra_desk.rulesets.tephra.wielded import UNARMED as UNARMED
from tephra_desk.rulesets.tephra.wielded import WEAKENING_VARIANTS
from tephra_desk.rulesets.tephra.wielded import Arm as Arm
from tephra_desk.rulesets.tephra.wielded import Item as Item
from tephra_desk.table.terms import MOST_COMBATANTS

FOOTING = "Footing"
FURTHEST_TOSS = 25
BARRICADED = "barricaded"


_latest: dict[int, tuple[object, tuple[list[Item], list[Arm]]]] = {}


def fresh(weapon: Weapon) -> Carried:
    return Carried("stowed" if weapon.stowed else "held", weapon.hand, ammo=weapon.ammo)


def ammunition_for(kind: WeaponKind) -> list[str]:
    return [name for name, ammo in book().ammunition.items() if kind.family in ammo.families]


def check_sheet(sheet: Sheet) -> None:
    """Raises `BadInputError` for gear or a body that the book does not know."""
    if not sheet.name.strip():
        raise BadInputError("A combatant needs a name.")
    look_up(book().bodies, sheet.body, "kind of body")
    if sheet.build:
        look_up(races(), sheet.build.race, "race")
    for article in sheet.packed.all:
        check_sheet(with_article(Sheet(sheet.name), article))
    for ability in sheet.homebrew:
        proofread(ability, book())
    for item in possessions(sheet):
        _check_making(item)
    for weapon in sheet.weapons:
        kind = look_up(book().weapons, weapon.kind, "kind of weapon")
        if weapon.ammo and weapon.ammo not in ammunition_for(kind):
            raise BadInputError(f"A {weapon.kind} weapon cannot use {weapon.ammo!r} ammunition.")
        for variant in weapon.variants:
            if variant not in variants_for(weapon.kind):
                raise BadInputError(f"A {weapon.kind} weapon has no {variant} variant.")


def _check_making(item: Possession) -> None:
    """The narrator may put more on an item than its slots allow."""
    if isinstance(item.made, Device):
        look_up(book().crafts, item.craft, "craft")
    for name in item.made.augments:
        if book().augment(item.craft, name) is None:
            raise BadInputError(f"{name!r} is no augment for {item.craft}.")
    for name in item.made.fittings:
        look_up(book().fittings, name.partition(" (")[0], "fitting")


def variants_for(kind: str) -> list[str]:
    family = book().weapons[kind].family
    if family == "melee":
        too_short = kind in ("light melee", UNARMED)
        return [*WEAKENING_VARIANTS[too_short:], "impromptu"]
    return ["double-barreled", "impromptu"] if family == "firearm" else ["impromptu"]


def items(owner: Combatant) -> list[Item]:
    """The sheet's weapons in order, then the deflection item."""
    return list(_in_hand(owner)[0])


def arms(owner: Combatant) -> list[Arm]:
    """Every way in which the owner could attack."""
    return list(_in_hand(owner)[1])


def listed_arms(owner: Combatant) -> list[Arm]:
    """For a stat block."""
    return [arm for arm in arms(owner) if not _lacks_fists(owner, arm)]


def _lacks_fists(owner: Combatant, item: Item) -> bool:
    return item.label == UNARMED and owner.is_vehicle


def _in_hand(owner: Combatant) -> tuple[list[Item], list[Arm]]:
    """Worked out again only when something that bears on them has changed."""
    state = (hooks_of(owner), owner.weapons, owner.deflector)
    kept = _latest.get(owner.id % MOST_COMBATANTS)
    if kept is None or kept[0] != state:
        held = _items(owner)
        kept = _latest[owner.id % MOST_COMBATANTS] = state, (held, _arms(owner, held))
    return kept[1]


def _items(owner: Combatant) -> list[Item]:
    useless, fixed = useless_hands(owner), armament.fixed_weapons(owner)
    seen: Counter[str] = Counter()
    found: list[Item] = []
    for index, (weapon, carried) in enumerate(zip(owner.sheet.weapons, owner.weapons, strict=True)):
        label = weapon.name or weapon.kind
        seen[label] += 1
        label = label if seen[label] == 1 else f"{label} {seen[label]}"
        weapon, kind, gained = reshaping.reshaped(weapon)
        hands = _grip(weapon, kind, carried.hand, useless)
        if (
            len(hands) > 1
            and not weapon.hands
            and kind.family != "bow"
            and flagged(owner, "one-handed")
        ):
            hands = (carried.hand,)
        if weapon.condition == "broken" or is_worn_out(owner, index):
            carried = replace(carried, place="broken")
        elif index in fixed and carried.place == "stowed":
            carried = replace(carried, place="held")
        hands = () if fixed.get(index) == armament.INTEGRATED else hands
        found.append(Arm(label, index, carried, hands, weapon, kind, gained))
    if held := deflector(owner):
        found.append(held)
    return found


def deflector(owner: Combatant) -> Item | None:
    name, carried = owner.sheet.deflector, owner.deflector
    if name == "none":
        return None
    if owner.sheet.deflector_made.condition == "broken" or is_worn_out(owner, DEFLECTOR):
        carried = replace(carried, place="broken")
    return _deflector(owner, carried)


def _deflector(owner: Combatant, carried: Carried) -> Item:
    name = owner.sheet.deflector
    if kind := book().deflectors[name].weapon:
        weapon = Weapon(kind, name)
        return Arm(name, DEFLECTOR, carried, (carried.hand,), weapon, book().weapons[kind])
    return reshaping.assault_shield(owner, Item(name, DEFLECTOR, carried, (carried.hand,), None))


def built_in(owner: Combatant, arm: Arm) -> list[Modifier]:
    """What its augments and its state of repair do to its damage class against anybody."""
    return [
        Modifier(each.rule.name, value_of(verb.by, Case(owner, each.rule, each.effect, AT_REST)))
        for each in hooks_of(owner).own.get("damage-class", ())
        if each.effect.part == arm.slot and not arm.other_half
        if isinstance(verb := each.verb, Modify) and verb.when == ("this-weapon",)
    ]


def own_class(owner: Combatant, arm: Arm) -> int:
    """What a sunder wears down: nothing that its ammunition or its wielder adds (p. 14)."""
    unloaded = replace(arm, carried=replace(arm.carried, ammo=""))
    return unloaded.damage_class(*built_in(owner, arm)).value


def is_worn_out(owner: Combatant, index: int) -> bool:
    """Sundered to class 0, and so broken for as long as that lasts."""
    carried = owner.deflector if index == DEFLECTOR else owner.weapons[index]
    if not carried.sundered:
        return False
    if index == DEFLECTOR:
        item = None if owner.sheet.deflector == "none" else _deflector(owner, carried)
    else:
        item = Arm("", index, carried, (), *reshaping.reshaped(owner.sheet.weapons[index]))
    return isinstance(item, Arm) and not own_class(owner, item)


def _arms(owner: Combatant, held: list[Item]) -> list[Arm]:
    fists = Weapon(UNARMED, natural=True)
    unarmed = Arm(UNARMED, NOT_CARRIED, Carried(), (), fists, book().weapons[UNARMED])
    found = [item for item in held if isinstance(item, Arm)]
    found += [each for arm in found for each in reshaping.second_uses(arm)]
    found += reshaping.armor_spikes(owner)
    return found if any(arm.label == UNARMED for arm in found) else [*found, unarmed]


def find_arm(owner: Combatant, name: str | None) -> Arm:
    """By label or by kind. The default is the first on the sheet, else unarmed."""
    every = arms(owner)
    if name is None:
        return every[0] if owner.sheet.weapons else every[-1]
    matches = [arm for arm in every if name in (arm.label, arm.weapon.kind)]
    matches = [arm for arm in matches if not _is_spikes(arm)] or matches
    if not matches:
        raise RefusedError(f"{owner.name} has no {name}.")
    return next((arm for arm in matches if why_unusable(owner, arm) is None), matches[0])


def usual_arm(owner: Combatant) -> Arm:
    """What was last wielded if it is still in hand, or else the first thing that is."""
    in_hand = [arm for arm in arms(owner) if why_not_in_hand(owner, arm) is None] or arms(owner)
    return next((arm for arm in in_hand if arm.index == owner.wielding), in_hand[0])


def weapon_for(owner: Combatant, kind: str) -> Arm | None:
    """The one last wielded, if it fits and is ready."""
    ready = [
        arm
        for arm in arms(owner)
        if kind in ("any", "melee" if arm.is_melee else "ranged", arm.weapon.kind)
        and not why_unusable(owner, arm)
    ]
    return min(ready, key=lambda arm: (arm.index != owner.wielding, _is_spikes(arm)), default=None)


def find_item(owner: Combatant, name: str) -> Item | None:
    every = items(owner)
    by_kind = (item for item in every if item.weapon and item.weapon.kind == name)
    return next((item for item in every if item.label == name), None) or next(by_kind, None)


def useless_hands(owner: Combatant) -> dict[Side, str]:
    """The hands that can hold nothing, and why."""
    if not (hurts := flagged(owner, "hand-useless")):
        return {}
    causes = {side_of(each.effect.part): each.rule.name for each in hurts}
    for each in hurts:
        if limbs.stands_in(rule_of(each.effect), each.effect.part, limbs.replaced(owner)):
            causes[side_of(each.effect.part)] = "the prosthetic arm needs a prosthetic hand"
    return {side: cause.lower() for side, cause in causes.items() if side}


def working_hand(owner: Combatant, carried: Carried) -> Side:
    useless, usual = useless_hands(owner), carried.hand
    return next((hand for hand in (usual, *SIDES) if hand not in useless), usual)


def has_hands(owner: Combatant) -> bool:
    return any(part.location == "hand" for part in body_of(owner).parts)


def why_not_in_hand(owner: Combatant, item: Item) -> str | None:
    if _lacks_fists(owner, item):
        return f"{owner.name} is a vehicle, and has no unarmed attack."
    if item.carried.place != "held":
        return f"{owner.name}'s {item.label} is {item.carried.place}."
    made = owner.sheet.deflector_made if item.index == DEFLECTOR else item.weapon
    if made and not made.works:
        return f"{owner.name}'s {item.label} is scrap."
    if owner.effects and armament.status_on(owner, "collapsed", item.slot):
        return f"{owner.name}'s {item.label} must be assembled first."
    useless = useless_hands(owner)
    for hand in item.hands:
        if hand in useless:
            return f"{owner.name}'s {hand} hand cannot wield the {item.label}: {useless[hand]}."
    return None


def why_unusable(owner: Combatant, arm: Arm) -> str | None:
    if arm.is_empty and arm.carried.place == "held":
        return f"{owner.name}'s {arm.label} must be readied first."
    return why_not_in_hand(owner, arm)


def why_no_deflection(owner: Combatant, *, melee: bool) -> str | None:
    held = deflector(owner)
    if held is None:
        return f"{owner.name} has nothing to deflect with."
    rule = book().deflectors[held.label]
    if not (melee or rule.ranged):
        return f"A {held.label} deflects only melee attacks."
    if armament.status_on(owner, BARRICADED, held.slot):
        return f"{owner.name}'s {held.label} is set down as a barricade."
    for item in items(owner):
        in_use = item.index == owner.wielding and item.carried.place == "held"
        if in_use and held.carried.hand in item.hands and not rule.leaves_hand_free:
            return f"{owner.name}'s {held.label} hand is on the {item.label}."
    return why_not_in_hand(owner, held)


def update(scene: Scene, who: int, item: Item, **changes: object) -> None:
    owner = scene[who]
    if item.index == DEFLECTOR:
        scene.change(who, deflector=replace(owner.deflector, **changes))
    elif item.index != NOT_CARRIED:
        carried = list(owner.weapons)
        carried[item.index] = replace(carried[item.index], **changes)
        scene.change(who, weapons=tuple(carried))


def _is_spikes(arm: Arm) -> bool:
    """They are of the unarmed kind, but bare hands come first."""
    return arm.index == NOT_CARRIED and arm.label != UNARMED


def _grip(
    weapon: Weapon, kind: WeaponKind, hand: Side, useless: dict[Side, str]
) -> tuple[Side, ...]:
    if weapon.natural or not kind.hands:
        return ()
    wanted = weapon.hands or kind.hands
    second_is_optional = kind.hands == 1 and useless
    return (hand,) if wanted == 1 or second_is_optional else SIDES
