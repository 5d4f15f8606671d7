"""Gaining and losing statuses and stances."""

from collections.abc import Iterable

from msgspec.structs import replace

from tephra_desk.core.report import LineKind
from tephra_desk.core.wording import listed
from tephra_desk.rulesets.tephra import gear
from tephra_desk.rulesets.tephra.book import book, side_of
from tephra_desk.rulesets.tephra.crafts import operating
from tephra_desk.rulesets.tephra.crafts.hazard_places import centre_of
from tephra_desk.rulesets.tephra.describe import effect_end, effect_gained, effect_title
from tephra_desk.rulesets.tephra.influences import (
    abilities_of,
    group_of,
    has_flag,
    lost_parts,
    rule_of,
    status_name,
)
from tephra_desk.rulesets.tephra.numbers import full_pool, max_hp, max_wounds
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Combatant, Effect
from tephra_desk.rulesets.tephra.terms import UNTILS
from tephra_desk.rulesets.tephra.vocabulary import Flag, Rule, Trigger
from tephra_desk.rulesets.tephra.walking import shove
from tephra_desk.table.terms import LARGEST_NUMBER

IN_USE = "item in use"  # In the scene's memory, with its user, while foes can answer.
DROPPED = "dropped-dose"  # A status, whose part is the device's name.
_AT_THE_SOURCE = {"subject is marked", "attacking-source", "against-source"}
_HURTS = {  # These go with the part that bore them.
    *("hurt-arm", "sprained-arm", "bruised-hand", "sprained-leg", "swollen", "extended"),
    *("blurred", "blinded", "ringing-ears", "deafened"),
}


def new_effect(status: str, cause: Effect) -> Effect:
    """A status of its usual duration, with the cause's tier, location and source."""
    rule = book().statuses[status]
    source = cause.source if "source" in rule.takes else None
    tier = cause.tier if "tier" in rule.takes else 1
    return Effect(status, tier, part=cause.part, source=source, turns=rule.turns, until=rule.until)


def gain(scene: Scene, who: int, effect: Effect, told_as: LineKind | None = None) -> bool:
    """False if something keeps it off."""
    about = (effect.status, status_name(effect))
    moment = scene.fire("status", who, status=effect, about=about, against=effect.source)
    if moment.cancelled:
        scene.say(who, f"is proof against {rule_of(effect).name.lower()}.", "result")
        return False
    effect, bearer = moment.status or effect, scene[who]
    if told_as:
        scene.say(who, landing_words(scene, who, effect), told_as)
    old = twin_of(bearer.effects, effect)
    merged = effect if old is None else _merged(old, effect)
    kept = tuple(merged if each is old else each for each in bearer.effects)
    set_effects(scene, who, kept + (merged,) * (old is None), pool_follows=True)
    scene.use(who, rule_of(merged), merged, scene.moment(who)).run("gain")
    if has_flag(merged, "limb-lost"):
        shed_lost_parts(scene, who)
    if has_flag(merged, "cannot-act"):
        lose_grip(scene, who)
        _stop_keeping_up(scene, who)
    operating.keep_in_step(scene)
    return True


def lose(scene: Scene, who: int, ended: Iterable[Effect], *, pool_follows: bool = False) -> None:
    gone = list(ended)
    if not gone:
        return
    names = {effect.status for effect in gone}
    gone = [e for e in scene[who].effects if e in gone or rule_of(e).ends_with in names]
    kept = tuple(effect for effect in scene[who].effects if effect not in gone)
    set_effects(scene, who, kept, pool_follows=pool_follows)
    for effect in gone:
        _after_losing(scene, who, rule_of(effect), effect)


def ended_by(on: Trigger, borne: Iterable[Effect]) -> list[Effect]:
    return [effect for effect in borne if on in rule_of(effect).ends_on]


def leave_stances(scene: Scene, who: int, ended: Iterable[Effect]) -> None:
    gone = list(ended)
    scene.change(who, stances=tuple(each for each in scene[who].stances if each not in gone))
    for stance in gone:
        rule = abilities_of(scene[who]).get(stance.status) or Rule(name=stance.status)
        _after_losing(scene, who, rule, stance)
    operating.keep_in_step(scene)


def unbalance(scene: Scene, who: int, about: str = "") -> None:
    """Knocks out of any stance."""
    if scene[who].stances and not scene.fire("unbalanced", who, about=(about,)).cancelled:
        names = listed(stance.status for stance in scene[who].stances)
        scene.say(who, f"is knocked out of {names}.", "result")
        leave_stances(scene, who, scene[who].stances)


def amend(scene: Scene, who: int, effect: Effect, **changes: object) -> None:
    effects = (replace(e, **changes) if e == effect else e for e in scene[who].effects)
    scene.change(who, effects=tuple(effects))


def set_effects(
    scene: Scene, who: int, effects: tuple[Effect, ...], *, pool_follows: bool = False
) -> None:
    """With `pool_follows`, a change outside the bearer's turn reaches the pool for the next."""
    before = scene[who]
    after, points = replace(before, effects=effects), before.ap
    if pool_follows and before.turn != "now":
        old_pool = full_pool(before).value  # First, while its hooks are the ones remembered.
        points += full_pool(after).value - old_pool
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


def landing_words(scene: Scene, who: int, effect: Effect) -> str:
    """For the log, before it lands: what is renewed is told as it will then stand."""
    bearer, source = scene[who], scene.fight.get(effect.source)
    old = twin_of(bearer.effects, effect)
    if old is None or rule_of(effect).adds_up:
        return effect_gained(bearer, effect, source)
    merged = _merged(old, effect)
    weaker = effect.tier < old.tier or effect.amount < old.amount or _length(effect) < _length(old)
    if weaker and (merged.tier, merged.amount) == (old.tier, old.amount):
        return f"still has {effect_title(merged)}, {effect_end(merged, source)}."
    return effect_gained(bearer, merged, source)


def apply(scene: Scene, who: int, rule: Rule, cause: Effect, damage: int = 0) -> None:
    """Carries out a one-off rule, such as a wound effect, on its victim."""
    scene.use(who, rule, cause, scene.moment(who, amount=damage, against=cause.source)).run(
        "always"
    )


def die(scene: Scene, who: int, how: str = "dies.") -> None:
    """Countdowns and bleeding go with the life, so that nobody is revived into dying again."""
    if scene.fire("death", who).cancelled:
        return
    lose_grip(scene, who)
    leave_stances(scene, who, scene[who].stances)
    lose(scene, who, [effect for effect in scene[who].effects if rule_of(effect).upkeep])
    lasting = (e for e in scene[who].effects if Flag(name="urgent") not in rule_of(e).effects)
    scene.change(who, dead=True, effects=tuple(lasting))
    scene.say(who, how, "alarm")
    unmark(scene, who)


def unmark(scene: Scene, gone: int) -> None:
    """Ends what bears on nobody but this one, such as Follow Up, whoever has it."""
    for one in scene.fight.combatants:
        if one.effects:
            lose(scene, one.id, [e for e in one.effects if e.source == gone and _is_a_mark(e)])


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


def knock_back(scene: Scene, who: int, feet: int, by: int | None = None) -> bool:
    """Being moved by force ends a stance (p. 13) and breaks any grab (p. 14)."""
    if scene.fire("pushed", who, amount=feet, against=by).cancelled:
        scene.say(who, "stands firm.", "result")
        return False
    unbalance(scene, who, "pushed")
    lose_grip(scene, who)
    lose(scene, who, [effect for effect in scene[who].effects if effect.status == "grabbed"])
    shove(scene, who, feet, by)
    return True


def shed_lost_parts(scene: Scene, who: int) -> None:
    """What rested on them goes with them. A stump can still be hit, and so keeps its cover."""
    gone, cover = lost_parts(scene[who]), scene[who].cover
    borne = [effect for effect in scene[who].effects if effect.part in gone]
    holds = [effect for effect in borne if status_name(effect) == "grabbed"]
    for hold in holds:
        scene.say(who, f"is rid of: {effect_title(hold).lower()}.", "result")
    lose(scene, who, [*holds, *(effect for effect in borne if effect.status in _HURTS)])
    parts = tuple(part for part in cover.parts if gone.get(part, part) == part)
    exposed = tuple(part for part in cover.exposed if part not in gone)
    scene.change(who, cover=replace(cover, parts=parts, exposed=exposed))
    for bomb in [each for each in scene.fight.hazards if each.on == who and each.part in gone]:
        scene.say(None, f"{bomb.name} falls with {scene[who].name}'s {bomb.part}.", "result")
        fallen = replace(bomb, on=None, part="", cell=centre_of(scene.fight, bomb))
        scene.change_fight(hazards=tuple(fallen if h is bomb else h for h in scene.fight.hazards))


def join_countdowns(scene: Scene, who: int, part: str) -> None:
    """A hand goes with its arm, so their stump has one countdown: the sooner."""
    bearer, lost = scene[who], lost_parts(scene[who])
    stump = lost.get(part, part)
    counts = [
        e for e in bearer.effects if e.status == "dying" and lost.get(e.part, e.part) == stump
    ]
    if len(counts) > 1:
        joined = replace(min(counts, key=_length), part=stump, paid=max(e.paid for e in counts))
        set_effects(scene, who, (*(e for e in bearer.effects if e not in counts), joined))
        scene.say(who, f"has one stump to bandage, the {stump}: {effect_end(joined)}.", "result")


def drop_item_in_use(scene: Scene, who: int) -> bool:
    """False unless one is being drawn or activated just now."""
    item = scene.memory.pop((IN_USE, who), None)
    if item:
        scene.say(who, f"drops {item} unused; picking it up is 1 AP.", "result")
    if any(device.name == item for device in scene[who].sheet.devices):
        others = (e for e in scene[who].effects if (e.status, e.part) != (DROPPED, item))
        lying = doses_dropped(scene[who], item) + 1
        set_effects(scene, who, (*others, Effect(DROPPED, 1, lying, item, until="breather")))
    return bool(item)


def doses_dropped(owner: Combatant, device: str) -> int:
    """How many of a stock lie on the ground."""
    return sum(e.amount for e in owner.effects if (e.status, e.part) == (DROPPED, device))


def drop_held(scene: Scene, who: int, part: str) -> None:
    side = side_of(part)
    # A steadying second hand still counts when the blow has just made it useless.
    held = gear.items(replace(scene[who], effects=()))
    dropped = [item for item in held if side in item.hands and item.carried.place == "held"]
    for item in dropped:
        gear.update(scene, who, item, place="dropped")
    if dropped:
        scene.say(who, f"drops the {listed(item.label for item in dropped)}.", "result")


def lose_grip(scene: Scene, who: int) -> None:
    if freed := release(scene, who):
        scene.say(who, f"loses hold of {listed(scene[each].name for each in freed)}.", "result")


def _stop_keeping_up(scene: Scene, who: int) -> None:
    """A swarm has a life of its own, and its own rules for what disrupts it."""
    one = scene[who]
    kept_up = [e for e in one.effects if rule_of(e).upkeep and group_of(one, e) != "shamanism"]
    if kept_up:
        scene.say(who, f"cannot keep up {listed(rule_of(e).name for e in kept_up)}.", "result")
        lose(scene, who, kept_up)


def _after_losing(scene: Scene, who: int, rule: Rule, effect: Effect) -> None:
    scene.use(who, rule, effect, scene.moment(who)).run("lose")
    for one in scene.fight.combatants:
        theirs = (e for e in one.effects if one.id == who or e.source == who)
        lose(scene, one.id, [e for e in theirs if rule_of(e).held_by == effect.status])


def _is_a_mark(effect: Effect) -> bool:
    verbs = () if rule_of(effect).quiet else rule_of(effect).effects
    return bool(verbs) and not any(_AT_THE_SOURCE.isdisjoint(verb.when) for verb in verbs)


def _identity(effect: Effect) -> tuple[object, ...]:
    if not (rule_of(effect).limb or rule_of(effect).each_source):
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
