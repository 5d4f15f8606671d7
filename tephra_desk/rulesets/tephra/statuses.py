"""Putting a status on somebody, and getting rid of one (pp. 22-23)."""

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError, look_up
from tephra_desk.core.modifiers import plain
from tephra_desk.core.report import Verdict
from tephra_desk.rulesets.tephra import effects, grips, points, resists
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.commands import Clear, OvercomeFear, Status, Treat
from tephra_desk.rulesets.tephra.damage import find_part, good_done
from tephra_desk.rulesets.tephra.describe import effect_title, points_left
from tephra_desk.rulesets.tephra.influences import (
    body_of,
    has_flag,
    lost_parts,
    rule_of,
    status_name,
)
from tephra_desk.rulesets.tephra.moments import Moment
from tephra_desk.rulesets.tephra.proofreading import proofread
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Combatant, Effect, find_status
from tephra_desk.rulesets.tephra.terms import tier_of
from tephra_desk.rulesets.tephra.values import plain_value
from tephra_desk.rulesets.tephra.vocabulary import AddStatus, Deed

OVERCOME_FEAR_COST = 1
TREATMENT = "treatment"


def add(scene: Scene, command: Status) -> None:
    if command.homemade is None:
        look_up(book().statuses, command.name, "status")
    source = None if command.source is None else scene.find(command.source)
    for who in scene.living_among(command.target):
        effect = Effect(command.name, homemade=command.homemade)
        rule = rule_of(effect)
        if command.homemade:
            proofread(rule, book())
        effect = replace(
            effect,
            tier=command.tier if "tier" in rule.takes else 1,
            amount=command.amount if "amount" in rule.takes else 0,
            part=_part_for(scene[who], rule.limb, command.at),
            source=source if "source" in rule.takes and source != who else None,
            turns=command.turns or (None if command.until else rule.turns),
            until=command.until or rule.until,
        )
        if command.exactly and (old := effects.twin_of(scene[who].effects, effect)):
            effect = replace(effect, counting=old.counting, paid=old.paid)
            effects.lose(scene, who, [old], pool_follows=True)
        fresh = effects.twin_of(scene[who].effects, effect) is None and not command.exactly
        holder = effect.source if effect.status == "grabbed" else None
        hands = grips.next_hand(scene, holder) if holder else ()
        if effects.gain(scene, who, effect, "action") and holder:
            grips.take_up(scene, holder, who, hands)
        elif fresh and scene.fight.running:
            _offer_the_countdown(scene, who, effect)


def _offer_the_countdown(scene: Scene, who: int, loss: Effect) -> None:
    """A limb that is cut off by hand bleeds as one lost to a blow does (p. 17)."""
    location = book().locations.get(rule_of(loss).limb)
    verbs = location.fatal.effects if location else ()
    brought = {verb.add: verb for verb in verbs if isinstance(verb, AddStatus)}
    if loss.status not in brought or loss.part not in lost_parts(scene[who]):
        return
    turns = plain_value(brought["dying"].turns, loss)
    title = f"{scene[who].name} is bleeding out"
    details = {"kind": "fact", "unwritten": False, "hint": "An old loss does not bleed."}
    if scene.decides(who, "bleeds out", title, "", default=True, **details):
        countdown = replace(effects.new_effect("dying", loss), turns=turns)
        scene.say(who, effects.landing_words(scene, who, countdown), "alarm")
        effects.gain(scene, who, countdown)


def clear(scene: Scene, command: Clear) -> None:
    targets = scene.find_all(command.target)
    cleared = [_clear(scene, who, command) for who in targets]
    if not any(cleared):
        raise RefusedError(f"{scene[targets[0]].name} does not have the status {command.name}.")


def _clear(scene: Scene, who: int, command: Clear) -> bool:
    found = [e for e in _named(scene[who], command.name) if command.at in (None, e.part)]
    exact = [effect for effect in found if effect.status == command.name] or found
    effects.lose(scene, who, exact, pool_follows=True)
    for effect in exact:
        if effect.counting and not scene[who].tallies.get("spent"):
            points.give(scene, who, rule_of(effect).upkeep)  # It was paid as the turn began.
        scene.narrate(f"ends {effect_title(effect)} on {scene[who].name}.")
    return bool(exact)


def treat(scene: Scene, command: Treat) -> None:
    who = scene.actor(command.who)
    patient = who if command.target is None else scene.living(scene.find(command.target))
    treatable = _treatable(scene[patient], command.status)
    if not command.ap:
        raise RefusedError("Treatment takes at least 1 AP.")
    rates = [_eased_per_point(scene, patient, effect) for effect in treatable]
    if rule_of(treatable[0]).eased_per_point and not rates[0]:
        raise RefusedError(f"Nothing but a breather will stop {scene[patient].name}'s bleeding.")
    scene.require_beside(who, patient)
    if not _pay_for_treatment(scene, who, command.ap, treatable if patient == who else []):
        return
    whose = "" if patient == who else f"{scene[patient].name}'s "
    worth = points.cost_of(
        scene,
        who,
        "treatment",
        1,
        against=patient,
        about=(command.status, *map(status_name, treatable)),
    )
    left = command.ap * max(worth, 1)
    for treated, rate in zip(treatable, rates, strict=True):
        effect = effects.twin_of(scene[patient].effects, treated)  # Paying may have changed it.
        if effect is None:
            continue
        needed = -(-effect.amount // rate) if rate else points_left(effect)
        spent = min(left, needed)
        left -= spent
        if spent:
            cost = points.price(scene, who, command.ap) if treated is treatable[0] else ""
            result = f"{needed - spent} AP to go"
            if spent < needed:
                _ease(scene, patient, effect, spent, rate)
            else:
                result = "ended" if _ends(scene, who, patient, effect) else "in vain"
            scene.say(who, f"works on {whose}{effect_title(effect).lower()}{cost}: {result}.")


def overcome_fear(scene: Scene, command: OvercomeFear) -> None:
    who = scene.actor(command.who)
    fear = find_status(scene[who], "fear")
    if fear is None:
        raise RefusedError(f"{scene[who].name} is not afraid.")
    if not points.spend(scene, who, OVERCOME_FEAR_COST, "rally"):
        return
    spirit = resists.resist(scene, who, "spirit", "fear", Moment(about=("fear",)), "spirit").total
    tier = fear.tier - tier_of(spirit) + 1
    result = f"tier {tier} fear remains" if tier > 0 else "it is gone"
    scene.ask.tell(
        Verdict("fear", f"Tier {tier}", "bad") if tier > 0 else Verdict("fear", "Gone", "good")
    )
    cost = points.price(scene, who, OVERCOME_FEAR_COST, "rally")
    scene.say(who, f"fights the fear{cost}: spirit {plain(spirit)}, {result}.")
    if tier > 0:
        effects.amend(scene, who, fear, tier=tier)
    else:
        effects.lose(scene, who, [fear])


def _named(bearer: Combatant, name: str) -> list[Effect]:
    return [effect for effect in bearer.effects if name in (effect.status, status_name(effect))]


def _treatable(patient: Combatant, status: str) -> list[Effect]:
    """What points can end, the soonest countdown first."""
    found = _named(patient, status)
    if not found:
        raise RefusedError(f"{patient.name} does not have the status {status}.")
    payable = [effect for effect in found if points_left(effect)]
    stubborn = [effect for effect in found if not points_left(effect)]
    # A limb is worth bandaging beside any countdown; a head wound makes shaking off futile.
    if not payable or (stubborn and not rule_of(payable[0]).limb):
        raise RefusedError(
            f"Points cannot end {patient.name}'s {rule_of(stubborn[0]).name.lower()}."
        )
    return sorted(payable, key=lambda effect: effect.turns or 0)


def _eased_per_point(scene: Scene, patient: int, effect: Effect) -> int:
    usual = rule_of(effect).eased_per_point
    bleeds = status_name(effect) == "bleeding"
    return good_done(scene, patient, usual, "staunched") if bleeds else usual


def _pay_for_treatment(scene: Scene, who: int, cost: int, own: list[Effect]) -> bool:
    """What keeps its bearer from acting does not keep them from working free of it."""
    binding = [effect for effect in own if has_flag(effect, "cannot-act")]
    if not binding:
        return points.spend(scene, who, cost)
    free = replace(scene[who], effects=tuple(e for e in scene[who].effects if e not in binding))
    scene.forbid(points.why_not(scene.fight, free, cost))
    return points.pay(scene, who, cost)


def _ease(scene: Scene, patient: int, effect: Effect, spent: int, rate: int) -> None:
    if rate:
        effects.amend(scene, patient, effect, amount=effect.amount - rate * spent)
    else:
        effects.amend(scene, patient, effect, paid=effect.paid + spent)


def _ends(scene: Scene, who: int, patient: int, effect: Effect) -> bool:
    """The last point is paid. The status may answer that, at a price or by cancelling it."""
    moment = scene.moment(patient, against=who, about=(TREATMENT,))
    answer = scene.use(patient, rule_of(effect), effect, moment)
    for verb in answer.rule.effects:
        if isinstance(verb, Deed) and f"about {TREATMENT}" in verb.when:
            answer.do(verb)
    if not moment.cancelled:
        effects.lose(scene, patient, [effect])
    return not moment.cancelled


def _part_for(bearer: Combatant, limb: str, at: str | None) -> str:
    """A limb's status goes on the right-hand one unless another is named."""
    fitting = [part.name for part in body_of(bearer).parts if part.location == limb]
    if limb in ("", "any"):
        return "" if at is None else find_part(bearer, at).name
    if not fitting:
        raise RefusedError(f"{bearer.name} has no {limb}s.")
    if at is not None and find_part(bearer, at).name not in fitting:
        raise RefusedError(f"That status goes on a {limb}, not on the {at}.")
    return at or fitting[0]
