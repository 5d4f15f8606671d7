"""Carrying out the verbs that do something."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.rulesets.tephra import (
    abilities,
    attack,
    damage,
    effects,
    gear,
    grapple,
    harm,
    points,
)
from tephra_desk.rulesets.tephra.aiming import CALLED_SHOT_COST
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.cases import handler
from tephra_desk.rulesets.tephra.commands import Attack, Grab
from tephra_desk.rulesets.tephra.damage import Blow
from tephra_desk.rulesets.tephra.describe import effect_title
from tephra_desk.rulesets.tephra.homemade import homemade
from tephra_desk.rulesets.tephra.influences import body_of, rule_of, status_name
from tephra_desk.rulesets.tephra.moments import Exchange, Moment
from tephra_desk.rulesets.tephra.numbers import adjusted
from tephra_desk.rulesets.tephra.reacting import usual_cost
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Combatant, Effect
from tephra_desk.rulesets.tephra.terms import TOP_TIER
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.vocabulary import (
    Ability,
    AddStatus,
    Alter,
    Deed,
    EndStatus,
    Handler,
    Note,
    Push,
    Resource,
    Step,
    Strike,
)
from tephra_desk.rulesets.tephra.walking import grant_stride
from tephra_desk.table.terms import LARGEST_NUMBER

_MOST_BLOWS = 20
_NOT_CALLED = "none"


def carry_out(use: Use, verb: Deed, who: int) -> None:
    match verb:
        case AddStatus():
            add_status(use, verb, who)
        case EndStatus():
            _end_status(use, verb, who)
        case Resource():
            change_resource(use, verb, who)
        case Strike():
            strike(use, verb, who)
        case Alter():
            _alter(use, verb)
        case Push():
            _push(use, who, use.value(verb.feet, who))
        case Step():
            step(use, who, use.value(verb.feet, who))
        case Note():
            use.scene.say(who, verb.text.replace("{}", str(use.value(verb.by, who))), "result")
        case Handler():
            handler(verb.name)(use, who)


def add_status(use: Use, verb: AddStatus, who: int) -> None:
    rule, by_ability = verb.own or book().statuses[verb.add], isinstance(use.rule, Ability)
    cause = use.effect
    if by_ability:
        cause = Effect("", source=use.opponent if verb.source == "other" else use.owner)
    if "tier" in rule.takes:
        tier = use.value(verb.tier, who) or use.case(who).tier()
        cause = replace(cause, tier=min(max(tier, 1), TOP_TIER))
    amount, turns = use.value(verb.amount, who), use.value(verb.turns, who)
    if verb.damage_per_turn:
        turns = verb.turns_for(use.moment.amount)
    if (verb.amount and amount <= 0) or (verb.turns and turns <= 0):
        return
    if verb.own:
        made = homemade(rule, cause.tier, amount)
        effect, amount = Effect(verb.add, turns=rule.turns, until=rule.until, homemade=made), 0
    else:
        effect = effects.new_effect(verb.add, cause)
    effect = replace(effect, turns=turns or effect.turns, amount=min(amount, LARGEST_NUMBER))
    effects.gain(use.scene, who, effect, "result" if by_ability and not rule.quiet else None)


def change_resource(use: Use, verb: Resource, who: int) -> None:
    scene, amount = use.scene, use.value(verb.by, who)
    about = (use.rule.name, *use.ability.about, *verb.about)
    if verb.change == "owe-points":
        _collect_points(use, who, amount)
    elif verb.change == "points" and amount:
        use.say(who, f"{'gains' if amount > 0 else 'loses'} {abs(amount)} AP")
        points.give(scene, who, amount)
    elif amount > 0 and verb.change == "wound-healing":
        damage.heal(scene, who, amount, wounds=True)
    elif amount > 0 and verb.change == "healing":
        damage.heal(scene, who, amount)
    elif amount > 0 and verb.change == "soakable-damage":
        harm.soak_and_take(scene, who, Blow(amount, source=use.owner, about=about))
    elif amount > 0:
        use.say(who, f"takes {amount} damage")
        amounts = (0, amount) if verb.change == "wound-damage" else (amount, 0)
        source = use.effect.source if who == use.owner else use.owner
        damage.strike(scene, who, Blow(*amounts, source=source, about=(*about, "unsoakable")))


def strike(use: Use, verb: Strike, target: int) -> Exchange | None:
    """The ability's modifiers bear on the attack. None if it cannot be made."""
    scene, arm = use.scene, gear.weapon_for(use.me, verb.weapon)
    if arm is None or target == use.owner:
        return None
    aimed: dict[str, Any] = {"who": use.me.name, "target": scene[target].name, "weapon": arm.label}
    cost = None if verb.cost == "weapon" else max(verb.cost, 0)
    try:
        if verb.kind == "grab":
            command = Grab(at=verb.at or "torso", **aimed)
            return grapple.grab(scene, command, cost=cost, uses=[use])
        if cost is None:
            return reflexive_attack(use, arm, target, at=verb.at)
        return attack.attack(scene, Attack(at=verb.at, **aimed), cost=cost, uses=[use])
    except RefusedError as refusal:
        raise RefusedError(
            f"{use.rule.name}: {refusal}", can_override=refusal.can_override
        ) from None


def reflexive_attack(
    use: Use, arm: gear.Arm, target: int, cost: int | None = None, at: str | None = None
) -> Exchange:
    """At the weapon's own cost by default, offering the upgrades that the owner can afford."""
    scene, me = use.scene, use.me
    spare = me.ap - (usual_cost(me, arm, target) if cost is None else cost)
    called_cost = called_shot_cost(me, arm)
    options = offer_options(use, arm, spare - called_cost * bool(at))
    spare -= sum(option.cost for option in options)
    at = at or offer_called_shot(scene, me.id, arm, target, spare)
    names = tuple(option.name for option in options)
    command = Attack(who=me.name, target=scene[target].name, weapon=arm.label, at=at, options=names)
    price = None if cost is None else cost + called_cost * bool(at)
    return attack.attack(scene, command, cost=price, uses=[use])


def offer_options(
    use: Use, arm: gear.Arm, spare: int, fits: Callable[[Ability], bool] = bool
) -> list[Ability]:
    """The attack options that the owner takes, of those that `spare` points will buy."""
    scene, me, taken = use.scene, use.me, []
    for name, option in abilities.options_for(me, arm).items():
        title = f"{use.rule.name} with {name} · {option.cost} AP"
        in_turn_only = "not reflex" in option.when and me.turn != "now"
        if option.cost > spare or in_turn_only or not fits(option):
            continue
        if scene.decides(me.id, name, title, scene.key(me.id, "upgrade-row"), default=False):
            taken.append(option)
            spare -= option.cost
    return taken


def offer_called_shot(
    scene: Scene, who: int, arm: gear.Arm, target: int, spare: int, purpose: str = "called shot"
) -> str | None:
    cost = called_shot_cost(scene[who], arm)
    parts = [part.name for part in body_of(scene[target]).parts] if cost <= spare else []
    at = scene.picks(who, purpose, f"Called shot · {cost} AP", [_NOT_CALLED, *parts])
    return None if at == _NOT_CALLED else at


def aim_at_an_opening(scene: Scene, who: int, arm: gear.Arm, target: int) -> str | None:
    spare = scene[who].ap - usual_cost(scene[who], arm, target)
    return offer_called_shot(scene, who, arm, target, spare, "reflexive called shot")


def called_shot_cost(owner: Combatant, arm: gear.Arm) -> int:
    return adjusted(owner, "called-cost", CALLED_SHOT_COST, Moment(arm=arm, attacking=True))


def step(use: Use, who: int, feet: int) -> None:
    use.say(who, f"moves up to {feet} feet")
    grant_stride(use.scene, who, feet)
    mover = use.scene[who]
    if not mover.spot or mover.seat:  # A token that walks has moved only when it is dragged.
        use.scene.announce("moved", who, amount=feet, about=("step",))


def _push(use: Use, who: int, feet: int) -> None:
    if feet > 0:
        if isinstance(use.rule, Ability):
            use.say(who, f"is pushed back {feet} feet")
        effects.knock_back(
            use.scene, who, feet, use.effect.source if who == use.owner else use.owner
        )


def _end_status(use: Use, verb: EndStatus, who: int) -> None:
    scene, name = use.scene, verb.status or use.effect.status
    if stances := [each for each in scene[who].stances if each.status == name]:
        scene.say(who, f"leaves {name}.", "result")
        effects.leave_stances(scene, who, stances)
    amount = use.value(verb.amount, who)
    for effect in [e for e in scene[who].effects if name in (e.status, status_name(e))]:
        if not verb.status and effect.source != use.effect.source:
            continue
        if verb.amount and effect.amount > amount:
            effects.amend(scene, who, effect, amount=effect.amount - amount)
            continue
        if not rule_of(effect).quiet:
            scene.say(who, f"is rid of: {effect_title(effect).lower()}.", "result")
        effects.lose(scene, who, [effect], pool_follows=True)


def _alter(use: Use, verb: Alter) -> None:
    moment, attack = use.moment, use.moment.attack
    match verb.what:
        case "cancel":
            moment.cancelled = True
        case "again":
            moment.again = True
        case "fatal" | "not-fatal":
            moment.fatal = verb.what == "fatal"
        case "hit" | "miss" if attack:
            attack.hit = attack.certain = verb.what == "hit"
        case "blows" if attack:
            attack.blows = min(max(use.value(verb.by), 1), _MOST_BLOWS)
        case "fixed-tier" if attack:
            attack.fixed_tier = max(attack.fixed_tier, min(use.value(verb.by), TOP_TIER))
        case "to-wounds" if attack:
            attack.to_wounds = True


def _collect_points(use: Use, who: int, owed: int) -> None:
    """A stun takes what the pool holds. It shows until a refresh finds nothing owed."""
    scene = use.scene
    if not owed:
        effects.lose(scene, who, [use.effect])
        return
    taken = min(owed, scene[who].ap)
    scene.change(who, ap=scene[who].ap - taken)
    effects.amend(scene, who, use.effect, amount=owed - taken)
