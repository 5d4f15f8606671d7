"""Letting effects and reactions answer a moment."""

from collections.abc import Iterator

from tephra_desk.core.interview import AwaitingDiceError
from tephra_desk.rulesets.tephra import deflecting, effects, favors, gear, points
from tephra_desk.rulesets.tephra.cases import Case, UnknownWithoutPlayError
from tephra_desk.rulesets.tephra.conditions import all_hold
from tephra_desk.rulesets.tephra.describe import cost_words
from tephra_desk.rulesets.tephra.influences import (
    Influence,
    brought_by,
    concerns,
    gunner_of,
    hooks_of,
    is_brought,
)
from tephra_desk.rulesets.tephra.moments import Moment
from tephra_desk.rulesets.tephra.numbers import adjusted
from tephra_desk.rulesets.tephra.patients import why_unfit
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Combatant
from tephra_desk.rulesets.tephra.using import DEEPEST, Use
from tephra_desk.rulesets.tephra.values import value_of
from tephra_desk.rulesets.tephra.vocabulary import (
    Ability,
    Deed,
    Modify,
    Resource,
    StatusRule,
    Strike,
)

# Reactions taken at these moments bear on the rest of the attack.
_OF_AN_ATTACK = ("attacking", "targeted", "hit", "was-hit", "struck")


def fire(scene: Scene, moment: Moment) -> None:
    if scene.depth >= DEEPEST:
        return
    who, key, before = moment.who, f"on {moment.on}", scene[moment.who].effects
    hooks = [(who, hook) for hook in hooks_of(scene[who]).own.get(key, ())]
    if gunner := gunner_of(scene[who], moment):
        hooks += [(gunner.id, hook) for hook in brought_by(gunner, key)]
    for owner, hook in scene.outward(key):
        if concerns(hook.verb.whose, scene[owner], scene[who], moment):
            hooks.append((owner, hook))
    _run_uses(moment)
    try:
        for owner, hook in hooks:
            if not is_ongoing(hook) and isinstance(hook.verb, Deed):
                acting = Case(scene[owner], hook.rule, hook.effect, moment).in_use()
                acting.moment, acting.effect = moment, hook.effect
                acting.do(hook.verb)
    except AwaitingDiceError:
        list(_chosen(scene, moment))  # They are on offer while the card waits, and taken after.
        raise
    for chosen in _chosen(scene, moment):
        _react(chosen, moment)
    if before:
        effects.lose(scene, who, effects.ended_by(moment.on, before))
    if gunner:
        ended = effects.ended_by(moment.on, gunner.effects)
        effects.lose(scene, gunner.id, filter(is_brought, ended))


def is_ongoing(hook: Influence) -> bool:
    """A status's own damage and healing at the end of a turn, which are summed into one blow."""
    verb = hook.verb
    own = isinstance(hook.rule, StatusRule) and verb.whose == "own" and verb.to in (None, "self")
    pools = ("damage", "wound-damage", "healing")
    return own and verb.on == "turn-end" and isinstance(verb, Resource) and verb.change in pools


def usual_cost(owner: Combatant, arm: gear.Arm, target: int | None = None) -> int:
    moment = Moment(arm=arm, attacking=True, against=target)
    return adjusted(owner, "attack-cost", arm.cost, moment)


def why_not(scene: Scene, owner: Combatant, ability: Ability, case: Case) -> str | None:
    if ability.per_turn and owner.tallies.get(ability.name, 0) >= value_of(ability.per_turn, case):
        return f"{owner.name} cannot use {ability.name} again this turn."
    in_turn = ability.activation != "reaction" and (owner.turn == "now" or not ability.reflexive)
    return points.why_not(scene.fight, owner, ability.cost, "act" if in_turn else "react")


def take(taken: Use) -> bool:
    """Pays for an action or a reaction, and carries it out."""
    scene, ability, owner = taken.scene, taken.ability, taken.owner
    deed: points.Deed = "react" if ability.activation == "reaction" else "act"
    if not points.pay(
        scene, owner, ability.cost, deed, taken.opponent if _attacks(ability) else None
    ):
        return False
    if ability.per_turn:
        scene.count(owner, ability.name)
    paid_later = ability.cost_words and not ability.cost
    price = "" if paid_later else points.price(scene, owner, ability.cost)
    scene.say(owner, f"uses {ability.name}{price}.")
    if ability.support == "assisted" and ability.skill:
        taken.tier()
    taken.run("always")
    return True


def _run_uses(moment: Moment) -> None:
    for each in [*moment.attack.uses] if moment.attack else ():
        if moment.on in each.rule.triggers or moment.on == "landed":
            each.moment = moment
            if moment.on == "landed" and each.ability.activation == "attack-option":
                each.land()
            else:
                each.run(moment.on)


def _chosen(scene: Scene, moment: Moment) -> Iterator[Use]:
    for owner, hook in scene.outward(f"react {moment.on}"):
        subject = _subject(scene, owner, moment)
        concerned = concerns(hook.verb.whose, scene[owner], subject, moment)
        if concerned and (taken := _offer(scene, scene[owner], subject, hook, moment)):
            yield taken


def _subject(scene: Scene, owner: int, moment: Moment) -> Combatant:
    """To a gunner, the vehicle's shot is their own."""
    gunner = gunner_of(scene[moment.who], moment)
    shoots = moment.arm is not None and not moment.arm.is_melee
    return gunner if gunner and gunner.id == owner and shoots else scene[moment.who]


def _offer(
    scene: Scene, owner: Combatant, subject: Combatant, hook: Influence, moment: Moment
) -> Use | None:
    ability = hook.rule
    assert isinstance(ability, Ability)
    if moment.cancelled or (owner.id, ability.name) in scene.answering:
        return None
    if moment.attack and not moment.attack.evade_to_come and deflecting.only_raises_evade(ability):
        return None
    taken = Use(scene, owner.id, ability, hook.effect, moment)
    distance = scene.distance(owner.id, subject.id, moment.attack) or 0
    if why_not(scene, owner, ability, taken.case()) or 0 < ability.within < distance:
        return None
    if subject.id != owner.id and why_unfit(ability, subject):
        return None
    if not _is_possible(taken) or _needs_lent_points(taken):
        return None
    what = f" on {subject.name}'s {moment.stat}" if moment.stat else ""
    price = f"{ability.cost + taken.surcharge} AP" if taken.surcharge else cost_words(ability)
    title = f"{owner.name}: {ability.name}{what} · {price}"
    details = {"kind": "reaction", "hint": ability.summary}
    if scene.ask.listens:
        details["occasion"] = scene.occasion(moment.attack) or subject.name
    always = owner.sheet.reactions.get(ability.name) == "always"
    wanted = scene.decides(owner.id, ability.name, title, "", default=always, **details)
    return taken if wanted else None


def _react(taken: Use, moment: Moment) -> None:
    scene, answering = taken.scene, (taken.owner, taken.ability.name)
    if not _attacks(taken.ability):
        lasting = moment.attack if moment.on in _OF_AN_ATTACK else None
        (lasting or moment).uses.append(taken)
    scene.answering.add(answering)
    if scene.between_turns and not scene.attempting:
        scene.attempt(*answering, take, taken)
    else:
        take(taken)
    scene.answering.discard(answering)


def _attacks(ability: Ability) -> bool:
    """Its modifiers are then for its own attack, not for the one that it answers."""
    return any(isinstance(verb, Strike) for verb in ability.effects)


def _needs_lent_points(taken: Use) -> bool:
    """An attack's are counted with its victim, in `_is_possible`."""
    misspent = favors.would_misspend(taken.scene.fight, taken.me, taken.ability.cost)
    return misspent and not _attacks(taken.ability)


def _is_possible(taken: Use) -> bool:
    for verb in taken.rule.effects:
        if isinstance(verb, Strike):
            arm, targets = gear.weapon_for(taken.me, verb.weapon), taken.recipients(verb.to)
            if arm is None or not any(
                taken.scene[who].in_play and who != taken.owner for who in targets
            ):
                return False
            feet = min(taken.scene.distance(taken.owner, who) or 0 for who in targets)
            moves = any(not isinstance(each, Strike | Modify) for each in taken.rule.effects)
            if arm.is_melee and not moves and feet > adjusted(taken.me, "reach", arm.reach):
                return False
            usual = min(usual_cost(taken.me, arm, who) for who in targets)
            cost = usual if verb.cost == "weapon" else verb.cost
            fight, cost = taken.scene.fight, taken.ability.cost + cost
            if points.why_not(fight, taken.me, cost, "react") or all(
                favors.would_misspend(fight, taken.me, cost, taken.scene[who]) for who in targets
            ):
                return False
    try:
        return all_hold(taken.ability.when, taken.case())
    except UnknownWithoutPlayError:
        return False
