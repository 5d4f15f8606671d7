"""Trinkets that hold somebody, or hold something ready (pp. 257, 261)."""

from tephra_desk.core.errors import RefusedError
from tephra_desk.rulesets.tephra import deeds, effects, gear
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.commands import Sunder
from tephra_desk.rulesets.tephra.crafts import shots
from tephra_desk.rulesets.tephra.crafts.device_state import device_of, parts_with
from tephra_desk.rulesets.tephra.gear import Item
from tephra_desk.rulesets.tephra.handlers.trinkets import pays, recover, require_own_turn, spend_one
from tephra_desk.rulesets.tephra.moments import Exchange, Moment
from tephra_desk.rulesets.tephra.state import Combatant, Effect
from tephra_desk.rulesets.tephra.terms import SIDES, TOP_TIER
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.values import attack_of
from tephra_desk.rulesets.tephra.vocabulary import AddStatus

_CUFFS = 2
_FIXTURE = "something fixed"
_SMALL_ITEM = "a small item"


def throw_net(use: Use, who: int) -> None:
    def catch(exchange: Exchange) -> None:
        deeds.add_status(use, AddStatus(add="netted"), exchange.target)

    medium = book().weapons["medium melee"]
    net = shots.missile(device_of(use.case()).name, "medium", 0, medium.ap, medium.range)
    if not shots.touch(use, net, who, catch).cancelled:
        spend_one(use)


def an_empty_net(case: Case) -> bool:
    everyone = case.in_use().scene.fight.combatants
    nets = (effect for one in everyone if not one.dead for effect in one.effects)
    full = sum((net.status, net.source) == ("netted", case.owner.id) for net in nets)
    return full < device_of(case).count


def cuff(use: Use, who: int) -> None:
    scene, victim, cuffed = use.scene, use.scene[who], parts_with(use.scene[who], "cuffed")
    closed = [e for one in scene.fight.combatants for e in one.effects if _is_cuff_of(use, e)]
    if len(closed) >= _CUFFS * device_of(use.case()).left:
        scene.forbid(f"{use.me.name} has no cuff left open.")
    held = [hold.part for one, hold in effects.held_by(scene, use.owner) if one == who]
    places = [part for part in held if part not in cuffed]
    places += [_FIXTURE] * (len(cuffed) % _CUFFS and "" not in cuffed)
    if not places:
        raise RefusedError(f"{use.me.name} must first grab a limb of {victim.name}'s.")
    place = scene.picks(use.owner, "cuff", "The cuff goes on", places)
    cause = Effect("", use.tier(), part="" if place == _FIXTURE else place, source=use.owner)
    if effects.gain(scene, who, effects.new_effect("cuffed", cause)):
        use.say(who, f"is cuffed {'to' if place == _FIXTURE else 'by the'} {place}")


def binds_an_arm(case: Case) -> bool:
    return _both_are_closed(case) and case.effect.part.endswith(("arm", "hand"))


def binds_a_leg(case: Case) -> bool:
    """Or ties its bearer to something fixed."""
    return _both_are_closed(case) and (not case.effect.part or case.effect.part.endswith("leg"))


def strain(use: Use, who: int) -> None:
    scene, needed = use.scene, use.effect.tier + 1
    if needed > TOP_TIER:
        raise RefusedError("Nobody breaks handcuffs of marque IV. End the status to unlock them.")
    breaker = use.moment.against or who
    broken, totals = use.reaches_tier(breaker, "brute", needed, Moment(about=("cuffs",)))
    scene.say(breaker, f"{'breaks' if broken else 'cannot break'} the cuffs: {totals}.", "result")
    use.moment.cancelled = not broken
    if broken:
        same = (e for e in scene[who].effects if e.source == use.effect.source)
        effects.lose(scene, who, [e for e in same if e.status == "cuffed"])


def spring(use: Use, who: int) -> None:
    stowed = {item.label: item for item in _light(use.me) if item.carried.place == "stowed"}
    label = use.scene.picks(who, "item", "It holds", [*stowed, _SMALL_ITEM])
    spend_one(use)
    if label not in stowed:
        use.say(who, f"has {label} in hand")
    elif not _take(use, stowed[label], swapping=False):
        gear.update(use.scene, who, stowed[label], place="dropped")
        use.say(who, f"has no hand free, and the {label} falls")


def reset_sleeve(use: Use, who: int) -> None:
    if use.tier() < TOP_TIER:
        require_own_turn(use)
    if pays(use, max(3 - use.tier(), 0), "sets the spring again"):
        recover(use, who)


def from_the_belt(use: Use, who: int) -> None:
    require_own_turn(use)
    hanging = {i.label: i for i in _on_the_belt(use.case()) if i.carried.place == "stowed"}
    if not hanging:
        raise RefusedError(f"No light weapon of {use.me.name}'s hangs on the belt.")
    item = hanging[use.scene.picks(who, "item", "Takes", list(hanging))]
    if not _take(use, item, swapping=True):
        raise RefusedError(f"{use.me.name} has no hand free, and nothing light to hang up.")


def hangs_on_the_belt(case: Case) -> bool:
    command = attack_of(case).command
    if not isinstance(command, Sunder):
        return False
    held = (item for item in gear.items(case.owner) if item.hands and item.carried.place == "held")
    struck = gear.find_item(case.owner, command.item) if command.item else next(held, None)
    return struck in _on_the_belt(case)


def _is_cuff_of(use: Use, effect: Effect) -> bool:
    return (effect.status, effect.source) == ("cuffed", use.owner)


def _both_are_closed(case: Case) -> bool:
    return len(parts_with(case.owner, "cuffed")) >= _CUFFS


def _light(owner: Combatant) -> list[Item]:
    weapons = (item for item in gear.items(owner) if item.index >= 0 and len(item.hands) == 1)
    return [item for item in weapons if item.weapon and item.weapon.kind.startswith("light")]


def _on_the_belt(case: Case) -> list[Item]:
    return _light(case.owner)[: 2 * case.effect.tier]


def _take(use: Use, item: Item, *, swapping: bool) -> bool:
    """Into a free hand, or else in place of something else from the belt."""
    scene, me = use.scene, use.me
    held = [each for each in gear.items(me) if each.carried.place == "held"]
    hands = [side for side in SIDES if side not in gear.useless_hands(me)]
    free = [side for side in hands if not any(side in each.hands for each in held)]
    if not free and swapping:
        for other in _on_the_belt(use.case()):
            if other in held and other.carried.hand in hands:
                gear.update(scene, me.id, other, place="stowed")
                free = [other.carried.hand]
                break
    if free:
        gear.update(scene, me.id, item, place="held", hand=free[0])
        scene.change(me.id, wielding=item.index)
        use.say(me.id, f"has the {item.label} in the {free[0]} hand")
    return bool(free)
