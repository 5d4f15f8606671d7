"""Getting a hit: what attacks, grabs and sunders have in common (pp. 12-13, 20-21, 74-81)."""

from collections.abc import Sequence

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.modifiers import Modifier, Offset, plain, total
from tephra_desk.core.questions import RollQuestion
from tephra_desk.core.report import Verdict
from tephra_desk.core.wording import listed
from tephra_desk.rulesets.tephra import (
    abilities,
    cover,
    deflecting,
    dice,
    effects,
    favors,
    gear,
    points,
)
from tephra_desk.rulesets.tephra.book import Part
from tephra_desk.rulesets.tephra.commands import Aimed, Attack, Blindly
from tephra_desk.rulesets.tephra.crafts import armament, betas
from tephra_desk.rulesets.tephra.gear import Arm
from tephra_desk.rulesets.tephra.influences import abilities_of, details_of, flagged
from tephra_desk.rulesets.tephra.moments import Exchange
from tephra_desk.rulesets.tephra.numbers import SIGHT, Grouped, adjusted, causes_of, modifiers
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Combatant
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.table.board import sight
from tephra_desk.table.terms import DEGREES

DEFLECT_COST = 1
CALLED_SHOT_COST = 1
PACK_FEET = 25
_DEFLECT = "deflect"
_PAID_TO_DEFLECT = "paid to deflect"  # In an attack's memory.
BLIND_FIRE: dict[Blindly, int] = {"no": 0, "blindly": -4, "guessing": -8}


def declare(
    scene: Scene,
    command: Aimed,
    arm: Arm,
    part: Part | None = None,
    *,
    cost: int | None = None,
    uses: Sequence[Use] = (),
    offer_deflection: bool = False,
) -> Exchange:
    """Makes every check before any die. `cost` stands in for the weapon's and the called shot's.

    With a `cost` or `uses` the attack is an ability's, so its target is offered a deflection.
    """
    exchange = line_up(scene, command, arm, part)
    attacker, target, reflex = exchange.attacker, exchange.target, exchange.reflex
    exchange.row, exchange.uses = scene.key(attacker, "exchange"), list(uses)
    scene.declared.append(exchange)
    exchange.offers_deflection = offer_deflection or cost is not None or bool(uses)
    _add_options(scene, exchange)
    check_the_way(scene, exchange)
    exchange.cost = _cost(scene, exchange, cost)
    points.require(scene, attacker, exchange.cost, "react" if reflex else "act")
    scene.forbid(gear.why_unusable(scene[attacker], arm) or betas.why_beyond(scene[attacker], arm))
    if command.blind != "no" and not exchange.ranged:
        scene.forbid("Only a ranged attack can be made blindly.")
    if command.deflect:
        scene.forbid(deflecting.why_not(scene[target], melee=not exchange.ranged))
        points.require(scene, target, _deflect_cost(scene, exchange), "react")
    return exchange


def line_up(scene: Scene, command: Aimed, arm: Arm, part: Part | None = None) -> Exchange:
    """Takes from the map the distance and the cover that the command leaves open."""
    attacker, target = scene.actor(command.who), scene.living(scene.find(command.target))
    if attacker == target:
        raise RefusedError(f"{scene[attacker].name} needs somebody else as a target.")
    if not command.distance and (feet := scene.distance(attacker, target)):
        command = replace(command, distance=feet)
    return Exchange(
        command=command,
        attacker=attacker,
        target=target,
        meant_for=target,
        arm=arm,
        part=part,
        reflex=scene.fight.running and scene[attacker].turn != "now",
        thrown=command.thrown and arm.is_melee,
        screen=sight.cover_of(scene.survey, scene.fight, scene[attacker], scene[target]),
    )


def check_the_way(scene: Scene, exchange: Exchange) -> None:
    _check_reach(scene, exchange)
    target, part = scene[exchange.target], exchange.part
    if exchange.command.cover is None:
        scene.forbid(cover.why_untargetable(target, part.name if part else None))
        if exchange.screen == "total":
            scene.forbid(f"{scene[exchange.attacker].name} has no line to {target.name}.")


def launch(scene: Scene, exchange: Exchange) -> bool:
    """Pays, and uses up the shot. False if the attack never happens."""
    who, arm, before = exchange.attacker, exchange.arm, scene[exchange.attacker]
    if not points.pay(
        scene, who, exchange.cost, "react" if exchange.reflex else "act", exchange.target
    ):
        exchange.cancelled = True
        return False
    if not betas.works_it_out(scene, who, arm, points.price(scene, who, exchange.cost)):
        exchange.cancelled = True
        return False
    if arm.index >= 0:
        scene.change(who, wielding=arm.index)
    use_up_the_shot(scene, who, arm)
    poised = scene[who]
    if poised.cover.parts:
        cover.bare(scene, who, arm.hands or exchange.grip, blind=exchange.command.blind != "no")
    if exchange.command.deflect or (exchange.offers_deflection and _would_deflect(scene, exchange)):
        _deflect(scene, exchange)
    stopped = scene.fire("attacking", who, attack=exchange).cancelled
    stopped = stopped or scene.fire("targeted", exchange.target, attack=exchange).cancelled
    if not exchange.evade_to_come:
        spare_the_deflection(scene, exchange)
    now, lost = scene[who], None
    if now is not poised or now.effects is not before.effects:
        lost = _why_lost(scene, exchange, before) if now.in_play else None
    if lost and arm.rolls_once:
        gear.update(scene, who, arm, fired=arm.carried.fired)
    elif exchange.thrown and not (lost or arm.comes_back):
        gear.update(scene, who, arm, place="dropped")
    if stopped or lost or not now.in_play or scene[exchange.target].dead:
        cost, why = points.price(scene, who, exchange.cost), f": {lost}" if lost else "."
        scene.say(who, f"never gets the attack on {scene[exchange.target].name} off{cost}{why}")
        exchange.cancelled = True
    return not exchange.cancelled


def spare_the_deflection(scene: Scene, exchange: Exchange) -> None:
    """Where no evade is rolled, the points spent on raising it come back."""
    target = exchange.target
    if exchange.deflected:
        points.give(scene, target, exchange.memory.pop(_PAID_TO_DEFLECT, 0))
        exchange.deflected = False
        scene.say(target, "rolls no evade, so the deflection costs nothing.", "result")
    for use in [use for use in exchange.uses if deflecting.only_raises_evade(use.ability)]:
        exchange.uses.remove(use)
        points.give(scene, use.owner, use.ability.cost)
        scene.say(use.owner, f"has no evade to raise, so {use.rule.name} costs nothing.", "result")


def _why_lost(scene: Scene, exchange: Exchange, before: Combatant) -> str | None:
    """What an interruption has done that leaves the attack impossible."""
    now, arm = scene[exchange.attacker], exchange.arm
    if reason := points.newly_hindered(before, now, "react" if exchange.reflex else "act"):
        return reason
    if (reason := _why_unarmed(now, exchange)) and not _why_unarmed(before, exchange):
        return reason
    if now.spot == before.spot or exchange.ranged:
        return None
    reach = adjusted(now, "reach", arm.reach, scene.moment(now.id, attack=exchange))
    feet = scene.distance(now.id, exchange.target) or 0
    driven_off = feet > max(reach, exchange.command.distance or 0)
    return _beyond_reach(scene, exchange, feet, reach) if driven_off else None


def _beyond_reach(scene: Scene, exchange: Exchange, feet: int, reach: int) -> str:
    attacker, target = scene[exchange.attacker].name, scene[exchange.target].name
    return f"At {feet} feet from {attacker}, {target} is beyond a reach of {reach}."


def _why_unarmed(attacker: Combatant, exchange: Exchange) -> str | None:
    for hand in exchange.grip:
        if cause := gear.useless_hands(attacker).get(hand):
            return f"{attacker.name}'s {hand} hand cannot grab: {cause}."
    for arm in gear.arms(attacker) if exchange.arm.index != gear.NOT_CARRIED else ():
        if arm.label == exchange.arm.label:
            return gear.why_not_in_hand(attacker, arm)
    return None


def use_up_the_shot(scene: Scene, who: int, arm: Arm) -> None:
    """What readies for nothing is always ready."""
    if arm.rolls_once and points.cost_of(scene, who, "ready-cost", arm.ready_cost(1), arm=arm):
        gear.update(scene, who, arm, fired=min(arm.carried.fired + 1, arm.barrels))


def swing(scene: Scene, exchange: Exchange) -> bool:
    """Accuracy that meets or exceeds evade hits."""
    attacker, target, row = exchange.attacker, exchange.target, f"{exchange.row}/hit"
    questions = [_accuracy(scene, exchange, row)] if exchange.accuracy is None else []
    if exchange.certain is None and exchange.evade is None:
        questions.append(_evade(scene, exchange, row))
    for roll in dice.throw(scene, questions):
        setattr(exchange, roll.question.purpose, roll)
    if exchange.certain is None and exchange.accuracy and exchange.evade:
        edge = total(modifiers(scene[attacker], "to-hit", scene.moment(attacker, attack=exchange)))
        exchange.edge, aim = edge, exchange.accuracy.total + edge
        exchange.hit, exchange.tie = dice.prevails(scene, attacker, aim, target, exchange.evade)
    else:
        exchange.hit = bool(exchange.certain)
    if exchange.hit:
        scene.announce("was-hit", target, attack=exchange)
    if exchange.hit:
        scene.ask.tell(Verdict(row, "Hit", "good"))  # Already, as what follows may wait for a die.
        scene.announce("hit", attacker, attack=exchange)
    scene.ask.tell(Verdict(row, "Hit", "good") if exchange.hit else Verdict(row, "Miss"))
    return exchange.hit


def totals(exchange: Exchange) -> str:
    accuracy = plain(exchange.accuracy.total + exchange.edge) if exchange.accuracy else ""
    if exchange.evade is None:
        return accuracy
    return f"{accuracy} against {plain(exchange.evade.total)}{exchange.tie}"


def increments(scene: Scene, exchange: Exchange) -> int:
    """Whole range increments beyond the weapon's range."""
    distance, kind = exchange.command.distance, exchange.arm.kind
    if not (distance and exchange.ranged):
        return 0
    moment = scene.moment(exchange.attacker, attack=exchange)
    return (
        max(distance - adjusted(scene[exchange.attacker], "range", kind.range, moment), 0)
        // kind.increment
    )


def strike_question(scene: Scene, exchange: Exchange, again_for: str = "") -> RollQuestion:
    wielder = scene[exchange.attacker]
    more = exchange.arm.handling("strike", footing=wielder.is_in(gear.FOOTING))
    if flagged(wielder, "pack"):
        more += [
            Modifier(f"{mate.name} within 25 ft", 1)
            for mate in scene.fight.combatants
            if mate.id != wielder.id
            and mate.in_play
            and mate.allegiance == wielder.allegiance
            and flagged(mate, "pack")
            and (scene.distance(wielder.id, mate.id) or 0) <= PACK_FEET
        ]
    moment = scene.moment(wielder.id, attack=exchange)
    row, title = f"{exchange.row}/damage", ""
    if again_for:
        row, title = scene.key(wielder.id, "strike-row"), f"Strike again, for {again_for}"
    return dice.question(scene, wielder.id, "strike", row, moment, title=title, more=more)


def finish(scene: Scene, exchange: Exchange) -> None:
    """What any attack leaves behind, hit or miss."""
    attacker, target = exchange.attacker, exchange.target
    if exchange.accuracy and not exchange.hit:
        scene.announce("miss", attacker, attack=exchange)
        scene.announce("evaded", target, attack=exchange)
    scene.count(scene.hand(attacker), "attacks")
    if exchange.hit:
        scene.count(scene.hand(attacker), "hits")
    scene.announce("attack", attacker, attack=exchange)
    scene.announce("attacked", target, attack=exchange)
    if (spared := exchange.meant_for) not in (0, target):
        effects.lose(scene, spared, effects.ended_by("attacked", scene[spared].effects))
    if exchange.command.blind == "no":
        cover.peek(scene, attacker)
    else:
        cover.reach_out(scene, attacker, exchange.arm.hands)


def with_what(exchange: Exchange) -> str:
    label = exchange.arm.label
    options = [use.rule.name for use in exchange.uses if use.ability.activation == "attack-option"]
    return ("unarmed" if label == gear.UNARMED else f"with {label}") + "".join(
        f", {o}" for o in ["thrown"] * exchange.thrown + options
    )


def _add_options(scene: Scene, exchange: Exchange) -> None:
    names = exchange.command.options if isinstance(exchange.command, Attack) else ()
    if len(set(names)) < len(names):
        raise RefusedError("A specialty can be added to an attack only once.")
    who, moment = exchange.attacker, scene.moment(exchange.attacker, attack=exchange)
    options = []
    for name in names:
        owner = scene[who if name in abilities_of(scene[who]) else scene.hand(who)]
        known = abilities.find(owner, name, "attack-option")
        if owner.id != who and name not in abilities.gunners_options(owner, exchange.arm):
            raise RefusedError(f"{name} cannot be used with the {exchange.arm.label}.")
        options.append(Use(scene, owner.id, known, details_of(owner, name), moment))
    exchange.uses += options
    for option in options:
        abilities.require(option)
        if option.ability.per_turn:
            if option.me.tallies.get(option.rule.name, 0) >= option.value(option.ability.per_turn):
                scene.forbid(f"{option.me.name} cannot use {option.rule.name} again this turn.")
            scene.count(option.owner, option.rule.name)


def _cost(scene: Scene, exchange: Exchange, given: int | None) -> int:
    attacker, moment = scene[exchange.attacker], scene.moment(exchange.attacker, attack=exchange)
    options = sum(u.ability.cost for u in exchange.uses if u.ability.activation == "attack-option")
    if given is not None:
        return given + options
    cost = adjusted(attacker, "attack-cost", exchange.arm.cost, moment) + options
    if exchange.part and isinstance(exchange.command, Attack):
        cost += adjusted(attacker, "called-cost", CALLED_SHOT_COST, moment)
    return cost


def _check_reach(scene: Scene, exchange: Exchange) -> None:
    arm, distance, attacker = exchange.arm, exchange.command.distance or 0, scene[exchange.attacker]
    if not arm.is_melee:
        return
    reach = adjusted(attacker, "reach", arm.reach, scene.moment(attacker.id, attack=exchange))
    made_for_it = "throwing" in arm.weapon.variants
    exchange.thrown = exchange.thrown or (made_for_it and distance > reach)
    if not exchange.thrown:
        if distance > reach:
            scene.forbid(_beyond_reach(scene, exchange, distance, reach))
    elif arm.weapon.natural:
        raise RefusedError(f"There is nothing to throw: {arm.label} is no item.")
    elif arm.index in armament.fixed_weapons(attacker):
        raise RefusedError(f"The {arm.label} is part of {attacker.name}'s armor.")
    elif (
        not (made_for_it or flagged(attacker, "throws-anything")) and distance > gear.FURTHEST_TOSS
    ):
        scene.forbid(f"A weapon not made for throwing flies {gear.FURTHEST_TOSS} feet at most.")


def _deflect_cost(scene: Scene, exchange: Exchange) -> int:
    return points.cost_of(scene, exchange.target, "deflect-cost", DEFLECT_COST, attack=exchange)


def _would_deflect(scene: Scene, exchange: Exchange) -> bool:
    target = scene[exchange.target]
    if not exchange.evade_to_come or deflecting.why_not(target, melee=not exchange.ranged):
        return False
    fight, cost = scene.fight, _deflect_cost(scene, exchange)
    if points.why_not(fight, target, cost, "react") or favors.would_misspend(fight, target, cost):
        return False
    title = f"{target.name} deflects {scene[exchange.attacker].name} · {cost} AP"
    occasion = scene.occasion(exchange)
    return scene.decides(
        target.id, _DEFLECT, title, "", default=False, kind="fact", occasion=occasion
    )


def _deflect(scene: Scene, exchange: Exchange) -> None:
    target, cost = exchange.target, _deflect_cost(scene, exchange)
    guard = deflecting.guard_used(scene[target], melee=not exchange.ranged)
    scene.answering.add((target, _DEFLECT))
    if points.pay(scene, target, cost, "react"):
        exchange.deflected, exchange.memory[_PAID_TO_DEFLECT] = True, cost
        scene.say(target, f"deflects with a {guard.item.label}{points.price(scene, target, cost)}.")
    scene.answering.discard((target, _DEFLECT))


def _accuracy(scene: Scene, exchange: Exchange, row: str) -> RollQuestion:
    arm, who = exchange.arm, exchange.attacker
    more = arm.handling("accuracy", footing=scene[who].is_in(gear.FOOTING))
    if not arm.ammo.range_weakens:
        more.append(
            Modifier("range", -(increments(scene, exchange) // arm.ammo.increments_per_penalty))
        )
    blindly = Modifier("firing blindly", BLIND_FIRE[exchange.command.blind])
    seeing = [(SIGHT, blindly), _soft_cover(scene, exchange)]
    moment = scene.moment(who, attack=exchange)
    return dice.question(scene, who, "accuracy", row, moment, more=more, grouped=seeing)


def _evade(scene: Scene, exchange: Exchange, row: str) -> RollQuestion:
    target, moment = scene[exchange.target], scene.moment(exchange.target, attack=exchange)
    degree = exchange.command.cover or sight.better(target.cover.degree, exchange.screen)
    barricade = exchange.ranged and armament.status_on(target, gear.BARRICADED, "deflector")
    if barricade and exchange.command.cover is None:
        degree = sight.better(degree, "heavy")
    if exchange.command.cover is None and (least := adjusted(target, "least-cover", 0, moment)):
        degree = sight.better(degree, DEGREES[min(least, DEGREES.index("heavy"))])
    if degree not in ("none", "total"):
        raised = adjusted(target, "cover-degree", DEGREES.index(degree), moment)
        degree = DEGREES[min(raised, DEGREES.index("heavy"))]
    more = cover.evade_bonus(degree, scene.fight.field, ranged=exchange.ranged)
    more += _cover_undone(scene, exchange, more)
    moment.hands = exchange.guard
    if exchange.deflected:
        guard = deflecting.guard_used(target, melee=not exchange.ranged)
        more.append(Modifier(guard.item.label, adjusted(target, "deflection", guard.evade, moment)))
        moment.hands = guard.item.hands
    seeing = [_soft_cover(scene, exchange)]
    return dice.question(scene, target.id, "evade", row, moment, more=more, grouped=seeing)


def _cover_undone(scene: Scene, exchange: Exchange, shelter: list[Modifier]) -> list[Modifier]:
    attacker, moment = scene[exchange.attacker], scene.moment(exchange.attacker, attack=exchange)
    given = total(shelter)
    change = given and adjusted(attacker, "their-cover", given, moment) - given
    if not change:
        return []
    causes = listed(causes_of(attacker, "their-cover", moment))
    shooter = scene[scene.hand(attacker.id)]
    return [Offset(f"{shooter.name}'s {causes}", change, tuple(each.label for each in shelter))]


def _soft_cover(scene: Scene, exchange: Exchange) -> Grouped:
    soft = scene[exchange.target].cover.soft
    return SIGHT, Modifier("soft cover", cover.SOFT_COVER_PENALTY[soft])
