"""Grabbing, breaking free and throwing (pp. 13-14)."""

from collections.abc import Sequence

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.modifiers import plain
from tephra_desk.core.report import Verdict
from tephra_desk.core.wording import listed
from tephra_desk.rulesets.tephra import aiming, dice, effects, gear, grips, points, resists
from tephra_desk.rulesets.tephra.commands import BreakFree, Grab, Gripping, LetGo, Throw
from tephra_desk.rulesets.tephra.damage import find_part
from tephra_desk.rulesets.tephra.influences import flagged, lost_parts
from tephra_desk.rulesets.tephra.moments import Exchange, Moment
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Combatant, Effect
from tephra_desk.rulesets.tephra.terms import tier_of
from tephra_desk.rulesets.tephra.using import Use

BREAK_FREE_COST = 1
THROW_COST = 2
THROW_FEET = (5, 10, 10, 15)
THROWN_PRONE_FROM_TIER = 3
FURTHER_IF_SMALL = 5


def grab(
    scene: Scene, command: Grab, *, cost: int | None = None, uses: Sequence[Use] = ()
) -> Exchange:
    grabber, target = scene[scene.actor(command.who)], scene[scene.find(command.target)]
    part = find_part(target, command.at)
    if part.name in lost_parts(target):
        scene.forbid(f"{target.name} has no {part.name} left to grab.")
    arm = gear.find_arm(grabber, command.weapon or gear.UNARMED)
    if arm.label != gear.UNARMED and "flexible" not in arm.weapon.variants:
        scene.forbid(f"A grab takes a hand or a flexible weapon, and the {arm.label} is neither.")
    by_hand = arm.label == gear.UNARMED
    scene.forbid(grips.why_no_grip(scene, grabber.id, by_hand=by_hand))
    exchange = aiming.declare(scene, command, arm, part, cost=cost, uses=uses)
    exchange.grip = grips.next_hand(scene, grabber.id) if by_hand else ()
    if not aiming.launch(scene, exchange):
        return exchange
    deed = "grabs" if aiming.swing(scene, exchange) else "fails to grab"
    price, victim = points.price(scene, grabber.id, exchange.cost), exchange.target
    scene.say(
        grabber.id, f"{deed} {scene[victim].name}'s {part.name}{price}: {aiming.totals(exchange)}."
    )
    cause = Effect("", part=part.name, source=grabber.id)
    hold = effects.new_effect("entangled" if exchange.thrown else "grabbed", cause)
    if exchange.hit and effects.gain(scene, victim, hold):
        grips.take_up(scene, grabber.id, victim, exchange.grip)
        scene.announce("grabbing", grabber.id, attack=exchange, status=hold)
        scene.announce("grabbed", victim, attack=exchange, status=hold)
    aiming.finish(scene, exchange)
    return exchange


def break_free(scene: Scene, command: BreakFree) -> None:
    who = scene.actor(command.who)
    holds = [influence.effect for influence in flagged(scene[who], "held-fast")]
    hold = next(iter(holds), None)
    if hold is None:
        raise RefusedError(f"{scene[who].name} is not grabbed.")
    if not points.spend(scene, who, BREAK_FREE_COST):
        return
    cost = points.price(scene, who, BREAK_FREE_COST)
    if hold.source is None:
        free, whose = True, ""
    else:
        holder = scene[hold.source]
        grip = _better_grip(holder)
        title = f"{grip.capitalize()}, to hold on"
        moment = grips.holding_on(holder, who)
        asked = dice.question(
            scene, holder.id, grip, "hold", moment, purpose="hold", title=title, named=True
        )
        attribute = command.attribute or _better_grip(scene[who])
        free, totals = resists.beats(
            scene,
            who,
            attribute,
            dice.roll(scene, asked),
            Moment(against=holder.id, about=("grab",)),
        )
        whose = f" of {holder.name}"
        cost += f": {totals}"
    scene.say(who, f"{'breaks' if free else 'fails to break'} free{whose}{cost}.")
    if free:
        effects.lose(scene, who, [each for each in holds if each.source == hold.source])


def let_go(scene: Scene, command: LetGo) -> None:
    who = scene.actor(command.who)
    freed = effects.release(scene, who)
    if not freed:
        raise RefusedError(f"{scene[who].name} is holding nobody.")
    scene.say(who, f"lets go of {listed(scene[each].name for each in freed)}.")


def throw(scene: Scene, command: Throw) -> None:
    who = scene.actor(command.who)
    held = [victim for victim, _ in effects.held_by(scene, who)]
    if command.target is None and not held:
        raise RefusedError(f"{scene[who].name} must first grab somebody.")
    target = scene.living(held[0] if command.target is None else scene.find(command.target))
    name = scene[target].name
    if target == who:
        raise RefusedError(f"{name} needs somebody else as a target.")
    if target not in held:
        scene.forbid(f"{scene[who].name} must first grab {name}.")
    if not points.spend(scene, who, THROW_COST):
        return
    moment = replace(grips.holding_on(scene[who], target), attacking=True)
    brute = dice.roll(scene, dice.question(scene, who, "brute", "throw", moment, named=True))
    scene.ask.tell(Verdict("throw", f"Tier {tier_of(brute.total)}"))
    tier = resists.tiers_down(
        scene, target, "brute", tier_of(brute.total), Moment(against=who, about=("throw",))
    )
    working = f"{points.price(scene, who, THROW_COST)}: brute {plain(brute.total)}"
    if not tier:
        scene.say(who, f"fails to throw {name}{working}, resisted.")
        return
    feet = THROW_FEET[tier - 1] + FURTHER_IF_SMALL * bool(flagged(scene[target], "small"))
    prone = tier >= THROWN_PRONE_FROM_TIER
    landing = ", and prone" if prone else ""
    scene.say(who, f"throws {name} {feet} feet{landing}{working}, tier {tier} after the resist.")
    effects.knock_back(scene, target, feet, who)
    if prone:
        effects.gain(scene, target, effects.new_effect("prone", Effect("")))


def _better_grip(wrestler: Combatant) -> Gripping:
    return "brute" if wrestler.sheet.brute >= wrestler.sheet.dexterity else "dexterity"
