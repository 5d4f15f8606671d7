"""Attacks, called shots and the coup de grace (pp. 12-17)."""

from collections.abc import Sequence

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.modifiers import Modifier, signed, total
from tephra_desk.core.questions import Roll, RollQuestion
from tephra_desk.core.report import Caption, Figure, Verdict
from tephra_desk.rulesets.tephra import aiming, damage, dice, effects, gear, points, resists
from tephra_desk.rulesets.tephra.book import Part, book, side_of
from tephra_desk.rulesets.tephra.commands import Attack, CoupDeGrace
from tephra_desk.rulesets.tephra.crafts import armament, betas
from tephra_desk.rulesets.tephra.damage import Blow
from tephra_desk.rulesets.tephra.describe import effect_title
from tephra_desk.rulesets.tephra.gear import Arm
from tephra_desk.rulesets.tephra.influences import flagged, lost_parts
from tephra_desk.rulesets.tephra.moments import Exchange
from tephra_desk.rulesets.tephra.numbers import adjusted, armor_name, modifiers, soak_class
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Combatant, Effect
from tephra_desk.rulesets.tephra.terms import TOP_TIER, tier_of
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.vocabulary import Rule

COUP_DE_GRACE_COST = 3
_ELEMENTS = ("fire", "cold", "electric")


def attack(
    scene: Scene,
    command: Attack,
    *,
    cost: int | None = None,
    uses: Sequence[Use] = (),
    offer_deflection: bool = False,
) -> Exchange:
    attacker, target = scene[scene.actor(command.who)], scene[scene.find(command.target)]
    part = None if command.at is None else damage.find_part(target, command.at)
    arm = gear.find_arm(attacker, command.weapon)
    exchange = aiming.declare(
        scene, command, arm, part, cost=cost, uses=uses, offer_deflection=offer_deflection
    )
    exchange.harmless = arm.ammo.harmless
    if not aiming.launch(scene, exchange):
        return exchange
    scene.exchanges.append(exchange)
    if exchange.harmless:
        price = points.price(scene, attacker.id, exchange.cost)
        scene.say(attacker.id, f"fires a blank at {_whom(scene, exchange)}{price}.")
    elif aiming.swing(scene, exchange):
        land(scene, exchange)
    else:
        scene.say(attacker.id, f"misses {_deed(scene, exchange)}: {aiming.totals(exchange)}.")
    aiming.finish(scene, exchange)
    scene.exchanges.pop()
    return exchange


def land(scene: Scene, exchange: Exchange) -> None:
    """Everything that follows a hit: force, soak, damage, and the called shot's effect."""
    attacker, target, command = exchange.attacker, exchange.target, exchange.command
    defends = _soak_class(scene, exchange) > 0 or scene.ask.has_answer("defense")
    answered = scene.is_heard("struck", target, exchange)  # Then a parry may spare the defense.
    defense = _force_and_defense(scene, exchange, defends=defends and not answered)
    if (answered and _is_stopped(scene, exchange)) or not exchange.hit:
        if defends and answered:
            _pass_over_the_defense(scene, exchange)
        exchange.hit = False
        scene.ask.tell(Verdict(f"{exchange.row}/damage", "Turned aside"))
        scene.say(attacker, f"attacks {_deed(scene, exchange)}, but the blow is turned aside.")
        return
    if defends and answered:
        defense = dice.roll(scene, _defense(scene, exchange))
    dealt, working = _net_damage(scene, exchange, defense)
    nonlethal = isinstance(command, Attack) and command.nonlethal
    hit = ", ".join(filter(None, (aiming.totals(exchange), working, "non-lethal" * nonlethal)))
    scene.say(attacker, f"hits {_deed(scene, exchange)}: {hit}.")
    exchange.landing = True
    _take_the_blow(scene, exchange, dealt, nonlethal=nonlethal)
    leaves = exchange.arm.ammo.leaves
    if leaves and exchange.dealt and not scene[target].dead:
        effect = effects.new_effect(leaves, Effect(""))
        if book().statuses[leaves].adds_up:
            effect = replace(effect, amount=exchange.tier)
        scene.say(target, f"is left with: {effect_title(effect).lower()}.", "result")
        effects.gain(scene, target, effect)
    if exchange.part and isinstance(command, Attack):
        called_effect(scene, exchange, exchange.part)
    scene.announce("landed", attacker, attack=exchange)
    exchange.landing = False
    if exchange.unsettled:
        damage.settle(scene, exchange)


def called_effect(scene: Scene, exchange: Exchange, part: Part) -> bool:
    """Whether it takes hold, against the exchange's force."""
    target, force = exchange.target, exchange.force or exchange.accuracy
    if scene[target].dead or force is None:
        return False
    location, command = book().locations[part.location], exchange.command
    choice = command.leg if isinstance(command, Attack) else ""
    rule = location.called.get(choice) or next(iter(location.called.values()))
    cause = scene.moment(
        target, attack=exchange, about=("called-shot", part.location, rule.name.lower())
    )
    resisted, totals = resists.beats(scene, target, location.resist, force, cause)
    if resisted:
        scene.say(target, f"resists the called shot: {totals}.", "result")
        return False
    exchange.took_hold = True
    scene.say(
        target, f"fails to resist, {totals}. {_outcome(scene, target, part, rule)}.", "result"
    )
    if not _is_gone(scene[target], part):
        effects.apply(scene, target, rule, Effect("", part=part.name, source=exchange.attacker))
    return True


def coup_de_grace(scene: Scene, command: CoupDeGrace) -> None:
    who, target = scene.actor(command.who), scene.living(scene.find(command.target))
    arm = gear.find_arm(scene[who], command.weapon) if command.weapon else melee_arm(scene[who])
    if who == target:
        raise RefusedError(f"{scene[who].name} needs somebody else as a target.")
    if not flagged(scene[target], "helpless"):
        scene.forbid(f"{scene[target].name} is not off-guard, paralyzed or unconscious.")
    if not arm.is_melee:
        scene.forbid("A coup de grace is a melee attack.")
    scene.forbid(gear.why_not_in_hand(scene[who], arm) or betas.why_beyond(scene[who], arm))
    blow = Attack(who=scene[who].name, target=command.target, nonlethal=command.nonlethal)
    exchange = aiming.line_up(scene, blow, arm)
    aiming.check_the_way(scene, exchange)
    if not points.spend(scene, who, COUP_DE_GRACE_COST):
        return
    if not betas.works_it_out(scene, who, arm, points.price(scene, who, COUP_DE_GRACE_COST)):
        return
    exchange.hit = exchange.to_wounds = True
    strike = dice.from_pure_twelve(aiming.strike_question(scene, exchange))
    exchange.force, defense = dice.throw(
        scene, [strike, dice.as_natural_one(_defense(scene, exchange))]
    )
    exchange.tier = _damage_tier(scene, exchange)
    dealt, working = _net_damage(scene, exchange, defense)
    deed = "a knock-out blow" if command.nonlethal else "a coup de grace"
    cost = points.price(scene, who, COUP_DE_GRACE_COST)
    scene.say(
        who, f"deals {scene[target].name} {deed} {aiming.with_what(exchange)}{cost}: {working}."
    )
    scene.exchanges.append(exchange)
    _take_the_blow(scene, exchange, dealt, nonlethal=command.nonlethal)
    scene.announce("attack", who, attack=exchange)
    scene.announce("attacked", target, attack=exchange)
    scene.exchanges.pop()


def melee_arm(owner: Combatant) -> Arm:
    """The first melee weapon in hand, which at worst is bare hands."""
    melee = [arm for arm in gear.arms(owner) if arm.is_melee]
    return next((arm for arm in melee if gear.why_not_in_hand(owner, arm) is None), melee[0])


def elements(scene: Scene, exchange: Exchange) -> tuple[str, ...]:
    """What armor may be proofed against, even if it is only part of the attack (p. 193)."""
    who, arm = exchange.attacker, exchange.arm
    own = (use for use in exchange.uses if use.is_the_attackers(exchange))
    about = {word for use in own for word in use.ability.about}
    pulsing = armament.status_on(scene[who], "pulsing", arm.slot) and not arm.other_half
    if pulsing or armament.marque_of(arm.weapon, "Electrical"):
        about.add("electric")
    return tuple(word for word in _ELEMENTS if word in about)


def _is_gone(target: Combatant, part: Part) -> bool:
    return part.name in lost_parts(target) and part.location != "leg"  # A stump still trips.


def _outcome(scene: Scene, who: int, part: Part, rule: Rule) -> str:
    """A called shot's summary, unless there is nothing for it to work on."""
    target = scene[who]
    if _is_gone(target, part):
        return "That part is lost already"
    if part.location == "hand" and (effects.IN_USE, who) in scene.memory:
        return "The item is knocked away"
    held = (item.hands for item in gear.items(target) if item.carried.place == "held")
    if part.location == "hand" and not any(side_of(part.name) in hands for hands in held):
        return "That hand has nothing to drop"
    return rule.summary


def _whom(scene: Scene, exchange: Exchange) -> str:
    name = scene[exchange.target].name
    return f"{name}'s {exchange.part.name}" if exchange.part else name


def _deed(scene: Scene, exchange: Exchange) -> str:
    price = points.price(scene, exchange.attacker, exchange.cost)
    return f"{_whom(scene, exchange)} {aiming.with_what(exchange)}{price}"


def _defense(scene: Scene, exchange: Exchange) -> RollQuestion:
    moment = scene.moment(exchange.target, attack=exchange)
    return dice.question(scene, exchange.target, "defense", f"{exchange.row}/damage", moment)


def _soak_class(scene: Scene, exchange: Exchange) -> int:
    struck = scene.moment(exchange.target, attack=exchange, about=elements(scene, exchange))
    worn = soak_class(scene[exchange.target], struck)
    attacking = scene.moment(exchange.attacker, attack=exchange)
    return worn and adjusted(scene[exchange.attacker], "their-soak-class", worn, attacking)


def _is_stopped(scene: Scene, exchange: Exchange) -> bool:
    if exchange.force and exchange.force is not exchange.accuracy:
        scene.caption(exchange.force, f"tier {exchange.tier}")
    return scene.fire("struck", exchange.target, attack=exchange).cancelled


def _pass_over_the_defense(scene: Scene, exchange: Exchange) -> None:
    """Later defenses keep their own dice, whether or not a script rolled this one."""
    target = exchange.target
    names = "defense", scene.next_key(target, "defense")
    if any(scene.ask.has_answer(name) for name in names):
        dice.roll(scene, _defense(scene, exchange))
    else:
        scene.key(target, "defense")


def _force_and_defense(scene: Scene, exchange: Exchange, *, defends: bool) -> Roll | None:
    """Settles the damage's tier. A defense is thrown together with the strike."""
    strikes = not (
        exchange.arm.rolls_once or exchange.force or (exchange.fixed_tier and not exchange.part)
    )
    questions = [aiming.strike_question(scene, exchange)] if strikes else []
    if not strikes:
        exchange.force = exchange.force or exchange.accuracy
        exchange.tier = _damage_tier(scene, exchange)
        by = f"a {exchange.arm.kind.family} tiers its accuracy" if exchange.arm.rolls_once else ""
        scene.ask.tell(Figure(f"{exchange.row}/damage", "Damage", f"tier {exchange.tier}", by))
    rolls = dice.throw(scene, [*questions, _defense(scene, exchange)] if defends else questions)
    if strikes:
        exchange.force = rolls[0]
        exchange.tier = _damage_tier(scene, exchange)
    return rolls[-1] if defends else None


def _damage_tier(scene: Scene, exchange: Exchange) -> int:
    if exchange.fixed_tier or exchange.force is None:
        return exchange.fixed_tier or 1
    exchange.tier, moment = (
        tier_of(exchange.force.total),
        scene.moment(exchange.attacker, attack=exchange),
    )
    return min(adjusted(scene[exchange.attacker], "damage-tier", exchange.tier, moment), TOP_TIER)


def _net_damage(scene: Scene, exchange: Exchange, defense: Roll | None) -> tuple[int, str]:
    """Damage class times the tier (p. 11), less the soak (p. 80); and the sum in words."""
    attacker, target, row = scene[exchange.attacker], exchange.target, f"{exchange.row}/damage"
    moment, arm = scene.moment(attacker.id, attack=exchange), exchange.arm
    spread = Modifier("range", -aiming.increments(scene, exchange) if arm.ammo.range_weakens else 0)
    changes, extras = (
        modifiers(attacker, "damage-class", moment),
        modifiers(attacker, "damage", moment),
    )
    explained = arm.damage_class(spread, *changes)
    damage_class, tier = explained.value, exchange.tier
    worn = _soak_class(scene, exchange)
    if worn and defense is None:
        defense = dice.roll(scene, _defense(scene, exchange))
    soaked = worn * tier_of(defense.total) if defense else 0
    soaked = adjusted(scene[target], "soak", soaked, scene.moment(target, attack=exchange))
    raw = damage_class * tier
    dealt = max(raw + total(extras) - soaked, 0) + max(raw - soaked, 0) * (exchange.blows - 1)
    if exchange.force:
        _base, *terms = explained.reasons
        why = f" ({', '.join(terms)})" * bool(terms)
        more = "".join(f", {each}" for each in extras)
        more += f"; {exchange.blows} hits, each soaked" * (exchange.blows > 1)
        under = row if exchange.force is exchange.accuracy else exchange.force.question.key
        scene.ask.tell(Caption(under, f"tier {tier} × class {damage_class}{why} = {raw}{more}"))
    if defense:
        scene.caption(defense, f"tier {tier_of(defense.total)} × soak {worn} = {soaked}")
    else:
        scene.ask.tell(Figure(row, "Soak", str(soaked), armor_name(scene[target])))
    damage.show(scene, row, dealt)
    working = f"{tier} × {damage_class}" + f" − {soaked}" * bool(soaked)
    working = f"{exchange.blows} × ({working})" if exchange.blows > 1 else working
    return dealt, f"{working}{f' {signed(total(extras))}' * bool(extras)} = {dealt} damage"


def _take_the_blow(scene: Scene, exchange: Exchange, dealt: int, *, nonlethal: bool) -> None:
    amounts = (0, dealt) if exchange.to_wounds else (dealt, 0)
    blow = Blow(*amounts, exchange.part, nonlethal, source=exchange.attacker, attack=exchange)
    damage.strike(scene, exchange.target, blow, f"{exchange.row}/damage")
