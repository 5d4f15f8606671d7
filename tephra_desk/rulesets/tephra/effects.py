"""Gaining and losing statuses, and carrying out what the vocabulary says."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from tephra_desk.core.wording import listed
from tephra_desk.rulesets.tephra import gear
from tephra_desk.rulesets.tephra.book import book, side_of
from tephra_desk.rulesets.tephra.influences import influences, rule_of, verbs_of
from tephra_desk.rulesets.tephra.numbers import full_pool, max_hp, max_wounds
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Effect
from tephra_desk.rulesets.tephra.terms import LARGEST_NUMBER, UNTILS
from tephra_desk.rulesets.tephra.vocabulary import (
    AddStatus,
    Flag,
    Handler,
    HandlerName,
    Note,
    Resource,
    Rule,
    Trigger,
    Verb,
    value_of,
)


def new_effect(status: str, cause: Effect) -> Effect:
    """A status of its usual duration, with the cause's tier, location and source."""
    rule = book().statuses[status]
    source = cause.source if "source" in rule.takes else None
    tier = cause.tier if "tier" in rule.takes else 1
    return Effect(status, tier, part=cause.part, source=source, turns=rule.turns, until=rule.until)


def gain(scene: Scene, who: int, effect: Effect) -> None:
    bearer = scene[who]
    old = twin_of(bearer.effects, effect)
    merged = effect if old is None else _merged(old, effect)
    kept = tuple(merged if each is old else each for each in bearer.effects)
    set_effects(scene, who, kept + (merged,) * (old is None), pool_follows=True)
    _run(scene, who, verbs_of(rule_of(merged), merged, "gain"), merged, damage=0)


def lose(scene: Scene, who: int, ended: Iterable[Effect], *, pool_follows: bool = False) -> None:
    gone = list(ended)
    names = {effect.status for effect in gone}
    kept = (e for e in scene[who].effects if e not in gone and rule_of(e).ends_with not in names)
    if gone:
        set_effects(scene, who, tuple(kept), pool_follows=pool_follows)


def amend(scene: Scene, who: int, effect: Effect, **changes: object) -> None:
    effects = (replace(e, **changes) if e == effect else e for e in scene[who].effects)
    scene.change(who, effects=tuple(effects))


def set_effects(
    scene: Scene, who: int, effects: tuple[Effect, ...], *, pool_follows: bool = False
) -> None:
    """With `pool_follows`, a change outside the bearer's turn reaches the pool for the next."""
    before = scene[who]
    after = replace(before, effects=effects)
    points = before.ap
    if pool_follows and before.turn != "now":
        points += full_pool(after).value - full_pool(before).value
    scene.change(
        who,
        effects=effects,
        ap=max(points, 0),
        hp=min(after.hp, max_hp(after).value),
        wounds=min(after.wounds, max_wounds(after).value),
    )


def twin_of(effects: Iterable[Effect], effect: Effect) -> Effect | None:
    """The effect that this one would renew."""
    return next((each for each in effects if _identity(each) == _identity(effect)), None)


def apply(scene: Scene, who: int, rule: Rule, cause: Effect, damage: int = 0) -> None:
    """Carries out a one-off rule, such as a wound effect, on its victim."""
    _run(scene, who, verbs_of(rule, cause, "always"), cause, damage)


def trigger(scene: Scene, who: int, on: Trigger) -> None:
    for influence in list(influences(scene[who], on)):
        _run(scene, who, [influence.verb], influence.effect, damage=0)
    lose(scene, who, [effect for effect in scene[who].effects if on in rule_of(effect).ends_on])


def die(scene: Scene, who: int, how: str = "dies.") -> None:
    """Countdowns and bleeding go with the life, so that nobody is revived into dying again."""
    _lose_grip(scene, who, Effect(""))
    lasting = (e for e in scene[who].effects if Flag(name="urgent") not in rule_of(e).effects)
    scene.change(who, dead=True, stance="", effects=tuple(lasting))
    scene.say(who, how, "alarm")


def held_by(scene: Scene, holder: int) -> list[tuple[int, Effect]]:
    return [
        (each.id, effect)
        for each in scene.fight.combatants
        for effect in each.effects
        if effect.status == "grabbed" and effect.source == holder
    ]


def release(scene: Scene, holder: int) -> list[int]:
    held = held_by(scene, holder)
    for victim, effect in held:
        lose(scene, victim, [effect])
    return list(dict.fromkeys(victim for victim, _ in held))


def knock_back(scene: Scene, who: int, cause: Effect) -> None:
    """Being moved by force ends a stance (p. 13) and breaks any grab (p. 14)."""
    _leave_stance(scene, who, cause)
    _lose_grip(scene, who, cause)
    lose(scene, who, [effect for effect in scene[who].effects if effect.status == "grabbed"])


def _run(scene: Scene, who: int, verbs: Iterable[Verb], cause: Effect, damage: int) -> None:
    for verb in verbs:
        match verb:
            case AddStatus():
                effect = new_effect(verb.add, cause)
                turns = verb.turns or effect.turns
                if verb.damage_per_turn:
                    turns = max(damage // verb.damage_per_turn, 1)
                gain(scene, who, replace(effect, turns=turns, amount=verb.amount))
            case Resource(change="owe-points"):
                _collect_points(scene, who, cause, value_of(verb.by, cause.tier, cause.amount))
            case Note():
                scene.say(who, verb.text, "result")
            case Handler():
                _HANDLERS[verb.name](scene, who, cause)


def _collect_points(scene: Scene, who: int, debt: Effect, owed: int) -> None:
    """A stun takes what the pool holds. It shows until a refresh finds nothing owed."""
    if not owed:
        lose(scene, who, [debt])
        return
    taken = min(owed, scene[who].ap)
    scene.change(who, ap=scene[who].ap - taken)
    amend(scene, who, debt, amount=owed - taken)


def _identity(effect: Effect) -> tuple[object, ...]:
    if not rule_of(effect).limb:
        return (effect.status, effect.homemade is None)
    return (effect.status, effect.part, effect.source)


def _merged(old: Effect, new: Effect) -> Effect:
    """Bleeding and stun add up. Otherwise the higher tier and the longer duration stay."""
    rule = rule_of(new)
    if Flag(name="dying") in rule.effects:
        return old  # A second cut must not buy time.
    longer = new if _length(new) > _length(old) else old
    stronger = new if new.tier >= old.tier else old
    amount = old.amount + new.amount if rule.adds_up else max(old.amount, new.amount)
    return replace(
        longer,
        tier=stronger.tier,
        source=old.source if stronger.source is None else stronger.source,
        amount=min(amount, LARGEST_NUMBER),
        paid=old.paid,
        homemade=new.homemade,
    )


def _length(effect: Effect) -> tuple[int, int]:
    if effect.turns is None:
        return 1, UNTILS.index(effect.until)
    return 0, effect.turns - effect.counting


def _drop_held(scene: Scene, who: int, cause: Effect) -> None:
    side = side_of(cause.part)
    # A steadying second hand still counts when the blow has just made it useless.
    held = gear.items(replace(scene[who], effects=()))
    dropped = [item for item in held if side in item.hands and item.carried.place == "held"]
    for item in dropped:
        gear.update(scene, who, item, place="dropped")
    if dropped:
        scene.say(who, f"drops the {listed(item.label for item in dropped)}.", "result")


def _leave_stance(scene: Scene, who: int, _cause: Effect) -> None:
    if stance := scene[who].stance:
        scene.change(who, stance="")
        scene.say(who, f"is knocked out of {stance}.", "result")


def _lose_grip(scene: Scene, who: int, _cause: Effect) -> None:
    if freed := release(scene, who):
        scene.say(who, f"loses hold of {listed(scene[each].name for each in freed)}.", "result")


_HANDLERS: dict[HandlerName, Callable[[Scene, int, Effect], None]] = {
    "die": lambda scene, who, _cause: die(scene, who),
    "drop-held": _drop_held,
    "knock-back": knock_back,
    "leave-stance": _leave_stance,
    "lose-grip": _lose_grip,
}
