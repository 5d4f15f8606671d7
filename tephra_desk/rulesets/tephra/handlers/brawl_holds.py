"""Brawl's grabs, and the ways out of one (pp. 90-93)."""

from msgspec.structs import replace

from tephra_desk.rulesets.tephra import (
    aiming,
    attack,
    cover,
    deeds,
    dice,
    effects,
    gear,
    grips,
    harm,
    resists,
)
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.commands import Grab
from tephra_desk.rulesets.tephra.damage import Blow, find_part
from tephra_desk.rulesets.tephra.handlers import brawl, brute
from tephra_desk.rulesets.tephra.influences import body_of, lost_parts, status_name
from tephra_desk.rulesets.tephra.moments import Moment
from tephra_desk.rulesets.tephra.numbers import modifiers
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Combatant, Effect
from tephra_desk.rulesets.tephra.terms import SIDES, tier_of
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.vocabulary import Strike

GRAPPLE = "Grapple"
_TWISTS = ("damage", "called shot")


def a_hold_on_them(case: Case) -> bool:
    other = case.role("other")
    return bool(other and _holds(brute.scene_of(case), case.owner.id, other.id))


def being_held_by_them(case: Case) -> bool:
    other = case.role("other")
    return bool(other and _holds(brute.scene_of(case), other.id, case.owner.id))


def able_to_grab(case: Case) -> bool:
    """Needs a grip to spare, and the attacker within its reach."""
    scene, me, other = brute.scene_of(case), case.owner, case.role("other")
    fists = gear.weapon_for(me, gear.UNARMED)
    return bool(
        other
        and fists
        and (brawl.free_hands(me) or grips.spare_grips(scene, me.id))
        and not grips.why_no_grip(scene, me.id, by_hand=True)
        and brute.can_strike(scene, me.id, other.id, fists)
        and case.in_use().is_within(other.id, brute.reach_of(scene, me.id, fists))
    )


def catch_the_blow(use: Use, attacker: int) -> None:
    """An unarmed or natural attack could have come from anywhere, so the narrator may say."""
    scene, hands = use.scene, use.attack.arm.hands
    parts = _open_parts(scene[attacker])
    likely = [
        name for name in (*(f"{side} hand" for side in hands or SIDES), "head") if name in parts
    ]
    options = likely[:1] if hands and likely else list(dict.fromkeys([*likely, *parts]))
    if options:
        at = scene.picks(use.owner, "grab at", f"{use.rule.name}: what struck", options)
        deeds.strike(use, Strike(weapon="unarmed", kind="grab", at=at), attacker)


def take_whole_body(use: Use, victim: int) -> None:
    scene = use.scene
    if holds := _holds(scene, use.owner, victim):
        others = tuple(effect for effect in scene[victim].effects if effect not in holds)
        effects.set_effects(scene, victim, (*others, replace(holds[0], part="torso")))


def roll_afresh(use: Use, _who: int) -> None:
    """A tier is otherwise kept for a whole attack, and a grapple's is rolled for each die."""
    use.moment.shared_memory.pop((use.owner, use.rule.name), None)


def loosen(use: Use, victim: int) -> None:
    mine = (e for e in use.scene[victim].effects if (e.status, e.source) == ("grappled", use.owner))
    effects.lose(use.scene, victim, mine)


def end_grapple_if_free(use: Use, victim: int) -> None:
    """The status goes when any grab on its bearer does, which may be somebody else's."""
    scene, holder = use.scene, use.scene.fight.get(use.effect.source)
    stance = Effect(GRAPPLE, source=victim)
    if holder is None or stance not in holder.stances:
        return
    if _holds(scene, holder.id, victim):
        effects.set_effects(scene, victim, (*scene[victim].effects, use.effect))
    else:
        scene.say(holder.id, f"is knocked out of {GRAPPLE}.", "result")
        effects.leave_stances(scene, holder.id, [stance])


def shrug_away(use: Use, holder: int) -> None:
    _slips_free(use, holder, uses=[])


def reverse(use: Use, holder: int) -> None:
    scene, who = use.scene, use.owner
    if not _slips_free(use, holder, uses=[use]) or not use.tier_for(holder):
        return
    names = sorted(_whole_parts(scene[holder]), key=lambda n: n != "torso")
    at = scene.picks(who, "grab at", f"{use.rule.name}: grab the", names)
    use.say(who, f"grabs {scene[holder].name}'s {at}")
    hold = effects.new_effect("grabbed", Effect("", part=at, source=who))
    hands = grips.next_hand(scene, who)
    if effects.gain(scene, holder, hold):
        grips.take_up(scene, who, holder, hands)
        command, part = Grab(target=scene[holder].name, at=at), find_part(scene[holder], at)
        fists = gear.find_arm(use.me, gear.UNARMED)
        exchange = brute.unrolled_hit(scene, who, holder, fists, command=command, part=part)
        scene.announce("grabbing", who, attack=exchange, status=hold)
        scene.announce("grabbed", holder, attack=exchange, status=hold)


def crush(use: Use, _who: int) -> None:
    if use.moment.attack:
        use.attack.cost = 0  # The grab's line of the log has given it.
        attack.land(use.scene, use.attack)


def twist(use: Use, victim: int) -> None:
    scene, who = use.scene, use.owner
    held = [hold.part or "torso" for hold in _holds(scene, who, victim)] or ["torso"]
    part = find_part(scene[victim], scene.picks(who, "twist the", "Twist the", held))
    fists = gear.find_arm(use.me, gear.UNARMED)
    exchange = brute.unrolled_hit(scene, who, victim, fists, part=part)
    purpose = scene.picks(who, "twist for", "Twist for", _TWISTS)
    exchange.force = dice.roll(scene, aiming.strike_question(scene, exchange))
    if purpose != "damage":
        attack.called_effect(scene, exchange, part)
        return
    changes = modifiers(use.me, "damage-class", scene.moment(who, attack=exchange))
    amount = fists.damage_class(*changes).value * tier_of(exchange.force.total)
    harm.soak_and_take(scene, victim, Blow(amount, part=part, source=who))


def _holds(scene: Scene, holder: int, victim: int) -> list[Effect]:
    return [hold for held, hold in effects.held_by(scene, holder) if held == victim]


def _whole_parts(bearer: Combatant) -> list[str]:
    return [part.name for part in body_of(bearer).parts if part.name not in lost_parts(bearer)]


def _open_parts(bearer: Combatant) -> list[str]:
    return [name for name in _whole_parts(bearer) if not cover.why_untargetable(bearer, name)]


def _better_grip(wrestler: Combatant) -> str:
    return max(("brute", "dexterity"), key=wrestler.sheet.bonus)


def _slips_free(use: Use, holder: int, uses: list[Use]) -> bool:
    """The opposed roll of breaking free (p. 14), at no cost."""
    scene, who, grip = use.scene, use.owner, _better_grip(use.scene[holder])
    row, title = scene.key(holder, "hold-row"), f"{grip.capitalize()}, to hold on"
    moment = grips.holding_on(scene[holder], who)
    asked = dice.question(scene, holder, grip, row, moment, purpose="hold", title=title, named=True)
    cause = Moment(against=holder, about=("grab", use.rule.name), uses=uses)
    free, totals = resists.beats(scene, who, _better_grip(use.me), dice.roll(scene, asked), cause)
    use.say(who, f"{'breaks' if free else 'fails to break'} free of {scene[holder].name}: {totals}")
    if free:
        holds = (e for e in use.me.effects if status_name(e) == "grabbed" and e.source == holder)
        effects.lose(scene, who, holds)
    return free
