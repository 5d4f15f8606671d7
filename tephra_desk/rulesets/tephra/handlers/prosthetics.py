"""A prosthetic as a limb: what touches it, what it holds, and losing it (pp. 211-218)."""

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.rulesets.tephra import effects, gear, points
from tephra_desk.rulesets.tephra.book import side_of
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.commands import Attack, Grab, Sunder
from tephra_desk.rulesets.tephra.crafts import limbs
from tephra_desk.rulesets.tephra.crafts.inventory import altered
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.handlers.brute import scene_of
from tephra_desk.rulesets.tephra.state import Combatant, Effect
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.values import attack_of

REMOVAL_COST = (4, 3, 2, 1)
EXTEND_COST = 1
EXTRA_REACH = (5, 10, 10, 15)
RETURNS_AFTER = (3, 2, 1, 0)


def limb_of(holder: Case | Use) -> Device:
    """The prosthetic that an augment is on."""
    owner = holder.me if isinstance(holder, Use) else holder.owner
    return owner.sheet.devices[int(holder.effect.part.removeprefix("device "))]


def in_use(bearer: Combatant) -> dict[str, Device]:
    idle = limbs.idle(bearer)
    return {slot: limb for slot, limb in limbs.prosthetics(bearer).items() if slot not in idle}


def marque(case: Case) -> int:
    return case.effect.tier


def is_extra(case: Case) -> bool:
    return limb_of(case).form.startswith("extra")


def is_an_arm(case: Case) -> bool:
    return case.effect.part.endswith(("arm", "hand"))


def is_a_leg(case: Case) -> bool:
    return case.effect.part.endswith("leg") and side_of(case.effect.part) is not None


def note_the_aim(use: Use, who: int) -> None:
    """For what follows from the attack, and does not know of it."""
    use.scene.memory["aimed at", who] = use.attack.part and use.attack.part.name


def is_aimed_at(case: Case) -> bool:
    exchange = case.moment.attack
    if not (exchange and exchange.part and exchange.target == case.owner.id):
        return False
    return exchange.part.name == limb_of(case).form


def is_grabbed_at(case: Case) -> bool:
    return is_aimed_at(case) and isinstance(attack_of(case).command, Grab)


def is_hit(case: Case) -> bool:
    scene, limb = scene_of(case), limb_of(case).form
    if aimed := scene.memory.get(("aimed at", case.owner.id)):
        return bool(aimed == limb)
    return scene.fact(case.owner.id, f"the heat reaches the {limb or 'prosthetic'}", default=False)


def takes_part(case: Case) -> bool:
    """It is taken to help in what its bearer attempts, and not in what they resist."""
    if "called-shot" in case.moment.about:
        return is_aimed_at(case)
    active = not case.moment.resisting or "grab" in case.moment.about
    words = f"{limb_of(case).name} takes part"
    return scene_of(case).fact(case.owner.id, words, default=active)


def strikes(case: Case) -> bool:
    """Whether this is an unarmed blow by this limb."""
    return isinstance(attack_of(case).command, Attack) and _is_the_fist(case)


def iron_touches(case: Case) -> bool:
    if limb_of(case).material != "metal":
        return False
    return is_aimed_at(case) if case.moment.on == "grabbed" else _is_the_fist(case)


def hurts_eyes_or_ears(case: Case) -> bool:
    status = case.moment.status
    return status is not None and status.part in ("eyes", "ears") and status.status != "grabbed"


def break_off(use: Use, who: int) -> None:
    """Where flesh would be severed. A hand goes with its arm."""
    scene, status, limb = use.scene, use.moment.status, limb_of(use)
    if not (status and status.part and limb.form in (status.part, limbs.hand_of(status.part))):
        return
    use.moment.cancelled |= status.status == "dying" and limb.form == status.part
    scene.change(who, sheet=altered(use.me.sheet, use.effect.part, condition="broken"))
    scene.say(who, f"loses {limb.name}: it is broken.", "result")
    effects.drop_held(scene, who, limb.form if limb.form.endswith(("arm", "hand")) else "")
    effects.shed_lost_parts(scene, who)


def take_off(use: Use, who: int) -> None:
    scene, limb, cost = use.scene, limb_of(use), use.value(REMOVAL_COST)
    if points.spend(scene, who, cost):
        scene.say(who, f"takes off {limb.name}{points.price(scene, who, cost)}.", "result")
        if limb.form.endswith(("arm", "hand")):
            effects.drop_held(scene, who, limb.form)
        effects.gain(scene, who, _status("limb-off", limb, tier=use.effect.tier))


def extend(use: Use, who: int) -> None:
    scene, limb = use.scene, limb_of(use)
    if out := [e for e in use.me.effects if (e.status, e.part) == ("extended", limb.form)]:
        use.say(who, "draws the hand back")
        effects.lose(scene, who, out)
    elif points.spend(scene, who, EXTEND_COST):
        scene.say(who, f"extends the hand{points.price(scene, who, EXTEND_COST)}.", "result")
        effects.gain(scene, who, _status("extended", limb, amount=use.value(EXTRA_REACH)))


def refuse_two_hands(use: Use, _who: int) -> None:
    hand = limbs.hand_of(limb_of(use).form)
    lost = any(
        e.status.startswith("severed") and limbs.hand_of(e.part) == hand for e in use.me.effects
    )
    if lost and all(limb.form != hand for limb in in_use(use.me).values()):
        use.scene.forbid(f"{use.me.name}'s grasper cannot help with a two-handed weapon.")


def mounts_what_is_struck(case: Case) -> bool:
    scene, exchange = scene_of(case), case.moment.attack
    mounted = _mounted(case.owner, limb_of(case))
    if mounted is None or mounted.carried.place != "held":
        return False
    if exchange and isinstance(exchange.command, Sunder):
        named = exchange.command.item
        held = (i for i in gear.items(case.owner) if i.hands and i.carried.place == "held")
        return mounted == (gear.find_item(case.owner, named) if named else next(held))
    aimed = side_of(scene.memory.get(("aimed at", case.owner.id)) or "")
    return aimed is None or aimed in mounted.hands


def flip_the_blade(use: Use, who: int) -> None:
    scene, limb = use.scene, limb_of(use)
    blade = _mounted(use.me, limb)
    if blade is None:
        raise RefusedError(f"{use.me.name} has no weapon on {limb.name}.")
    if not (blade.weapon.kind.startswith("light") or "Hidden Claymore" in limb.augments):
        scene.forbid(f"The {blade.label} is too large to hide in {limb.name}.")
    out = blade.carried.place == "held"
    gear.update(scene, who, blade, place="stowed" if out else "held")
    scene.change(who, wielding=use.me.wielding if out else blade.index)
    use.say(who, f"flips the {blade.label} {'out of sight' if out else 'out'}")


def lose_the_hand(use: Use, who: int) -> None:
    limb = limb_of(use)
    tether = limb.augments.get("Retractable")
    wait = RETURNS_AFTER[tether - 1] if tether else 0
    effects.drop_held(use.scene, who, limb.form)
    if wait or not tether:
        use.say(who, f"is without {limb.name}" + f" until {wait} more AP are spent" * bool(wait))
        effects.gain(use.scene, who, _status("hand-away", limb, amount=wait))


def reel_in(use: Use, who: int) -> None:
    if (left := use.effect.amount - use.moment.amount) > 0:
        effects.amend(use.scene, who, use.effect, amount=left)
    else:
        use.scene.say(who, f"has the {use.effect.part} back.", "result")
        effects.lose(use.scene, who, [use.effect])


def _is_the_fist(case: Case) -> bool:
    """Of the limbs with this augment, the first is the one that makes unarmed attacks."""
    exchange, augment = attack_of(case), case.rule.name.partition(" (")[0]
    if exchange.attacker != case.owner.id or exchange.arm.weapon.kind != gear.UNARMED:
        return False
    bearing = (slot for slot, limb in in_use(case.owner).items() if augment in limb.augments)
    return next(bearing, "") == case.effect.part


def _mounted(bearer: Combatant, limb: Device) -> gear.Arm | None:
    """The first weapon on that side of the body."""
    side = side_of(limb.form) if limb.form.endswith(("arm", "hand")) else None
    on_it = (
        arm
        for arm in gear.arms(bearer)
        if arm.index >= 0 and side in arm.hands and arm.carried.place in ("held", "stowed")
    )
    return next(on_it, None)


def _status(name: str, limb: Device, **changes: int) -> Effect:
    return replace(effects.new_effect(name, Effect("", part=limb.form)), **changes)
