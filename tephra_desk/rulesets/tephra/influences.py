"""Everything that bears on a combatant: statuses, abilities, stances, auras and surroundings."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from tephra_desk.rulesets.tephra.book import Body, Known, book, side_of
from tephra_desk.rulesets.tephra.cases import Case, UnknownWithoutPlayError
from tephra_desk.rulesets.tephra.conditions import all_hold
from tephra_desk.rulesets.tephra.crafts import automatons, limbs
from tephra_desk.rulesets.tephra.moments import AT_REST, Moment
from tephra_desk.rulesets.tephra.state import Combatant, Effect, Field, Homemade
from tephra_desk.rulesets.tephra.values import value_of
from tephra_desk.rulesets.tephra.vocabulary import (
    Ability,
    Deed,
    EndStatus,
    Flag,
    FlagName,
    Grant,
    Modify,
    Resource,
    Rule,
    Standing,
    Stat,
    StatusRule,
    Verb,
    Whose,
)
from tephra_desk.table.terms import TERRAINS

CALM = Field()
_NO_EFFECT = Effect("")


class Influence(Struct, frozen=True):
    rule: Rule
    effect: Effect
    verb: Verb


class Hooks(Struct, eq=False):
    """By the number or flag that they bear on, or by "on" and their trigger."""

    own: dict[str, list[Influence]] = {}
    outward: dict[str, list[Influence]] = {}  # Those that concern others, and reactions.
    hears: set[str] = set()  # The triggers of the bearer's own moments that anything here awaits.
    overhears: set[str] = set()  # Those of others' moments.


class Outward(Struct, eq=False):
    """Everybody's outward hooks together."""

    by_key: dict[str, list[tuple[int, Influence]]] = {}  # With each one's owner.
    by_owner: dict[int, dict[str, list[Influence]]] = {}
    overheard: set[str] = set()


_MOST_REMEMBERED = 1024
_latest: dict[int, tuple[object, object, object, Hooks]] = {}


def rule_of(effect: Effect) -> StatusRule:
    if effect.homemade is None:
        return book().statuses[effect.status]
    return _homemade_rule(effect.status, effect.homemade)


def status_name(effect: Effect) -> str:
    """The name under which a script knows it."""
    return rule_of(effect).counts_as or effect.status


def body_of(bearer: Combatant) -> Body:
    return book().bodies[bearer.sheet.body]


def abilities_of(bearer: Combatant) -> dict[str, Ability]:
    return _at_work(book().known_to(bearer.sheet), limbs.idle(bearer))


def details_of(bearer: Combatant, ability: str) -> Effect:
    """What was chosen for an ability, or the marque and the slot of an item's."""
    return book().known_to(bearer.sheet).details.get(ability, _NO_EFFECT)


def group_of(bearer: Combatant, effect: Effect) -> str:
    """The skill or race of the bearer's ability that a status belongs to, if there is one."""
    ability = abilities_of(bearer).get(rule_of(effect).of)
    return ability.group if ability else ""


def hooks_of(bearer: Combatant) -> Hooks:
    """Nothing is asked for more often, so it is found by identity before it is by equality."""
    sheet, effects, stances = bearer.sheet, bearer.effects, bearer.stances
    kept = _latest.get(bearer.id)
    if kept and kept[0] is sheet and kept[1] is effects and kept[2] is stances:
        return kept[3]
    hooks = _hooks(
        book().known_to(sheet), stances, effects, limbs.idle(bearer), limbs.replaced(bearer)
    )
    _latest[bearer.id % _MOST_REMEMBERED] = sheet, effects, stances, hooks
    return hooks


@lru_cache(maxsize=64)
def outward_of(everyone: tuple[tuple[int, Hooks], ...]) -> Outward:
    found = Outward()
    for who, hooks in everyone:
        found.by_owner[who] = hooks.outward
        found.overheard |= hooks.overhears
        for key, influences in hooks.outward.items():
            found.by_key.setdefault(key, []).extend([(who, each) for each in influences])
    return found


def bearing_on(
    bearer: Combatant, keys: Sequence[str], moment: Moment = AT_REST, field: Field = CALM
) -> Iterator[tuple[Verb, Case]]:
    """The standing verbs that hold now for these numbers or flags of the bearer's."""
    own, scene = hooks_of(bearer).own, moment.scene
    calm = field.lighting == "clear" and field.terrain == "open"
    around = {} if calm else _surroundings(field.lighting, field.terrain, automatons.rolls(bearer))
    outward = scene.outward_table().by_key if scene else {}
    uses = moment.attack.uses + moment.uses if moment.attack else moment.uses
    yield from _from_the_gunner(bearer, keys, moment) if scene and scene.gunners else ()
    for key in keys:
        if not (uses or key in own or key in around or key in outward):
            continue
        for hook in own[key] + around.get(key, []) if key in own else around.get(key, ()):
            case = Case(bearer, hook.rule, hook.effect, moment)
            if holds(hook.verb, case):
                yield hook.verb, case
        if scene is None:
            continue
        for owner, hook in outward.get(key, ()):
            case = Case(scene[owner], hook.rule, hook.effect, moment, recipient=bearer.id)
            if concerns(hook.verb.whose, scene[owner], bearer, moment) and holds(hook.verb, case):
                yield hook.verb, case
        for use in uses:
            for verb in use.rule.standing.get(key, ()):
                if use.reaches(verb, bearer.id):
                    case = use.case(bearer.id, moment)
                    if holds(verb, case):
                        yield verb, case


def gunner_of(vehicle: Combatant, moment: Moment) -> Combatant | None:
    """Whoever works its weapon, if the moment is that weapon's."""
    scene, attack = moment.scene, moment.attack
    if scene is None or vehicle.id not in scene.gunners:
        return None
    at_work = attack.attacker == vehicle.id if attack else moment.arm is not None
    return scene[scene.hand(vehicle.id)] if at_work else None


def brought_by(gunner: Combatant, key: str) -> list[Influence]:
    return [hook for hook in hooks_of(gunner).own.get(key, ()) if is_brought(hook.effect)]


def is_brought(effect: Effect) -> bool:
    """A gunner brings all of their own, but what belongs to a weapon that they carry."""
    return not effect.part.startswith("weapon")


def may_bear(bearer: Combatant, key: str, moment: Moment) -> bool:
    """Quick, and never wrongly no."""
    if key in hooks_of(bearer).own:
        return True
    if (scene := moment.scene) is None:
        return False
    for use in moment.attack.uses + moment.uses if moment.attack else moment.uses:
        if key in use.rule.standing:
            return True
    return key in scene.outward_table().by_key or bearer.id in scene.gunners


def holds(verb: Verb, case: Case) -> bool:
    """Its dice are rolled only when everything else is in its favour."""
    moment = case.moment
    try:
        if verb.when and not all_hold(verb.when, case):
            return False
        if verb.within and not case.in_use().is_within(case.recipient or moment.who, verb.within):
            return False
        if verb.per_turn and not _has_a_use_left(verb, case):
            return False
        return not (verb.resisted and case.is_resisted()) and (
            not verb.tiers or case.tier() in verb.tiers
        )
    except UnknownWithoutPlayError:
        return False


def concerns(whose: Whose, owner: Combatant, subject: Combatant, moment: Moment) -> bool:
    if owner.id == subject.id:
        return whose in ("own", "party", "anyone")
    if whose in ("ally", "party"):
        return owner.allegiance == subject.allegiance
    return whose in ("others", "anyone") or (whose == "foe" and moment.opposes(owner, subject))


def flagged(bearer: Combatant, name: FlagName, moment: Moment = AT_REST) -> list[Influence]:
    if not (name in hooks_of(bearer).own if moment is AT_REST else may_bear(bearer, name, moment)):
        return []
    found = bearing_on(bearer, (name,), moment)
    return [Influence(case.rule, case.effect, verb) for verb, case in found]


def has_flag(effect: Effect, name: FlagName) -> bool:
    for verb in rule_of(effect).standing.get(name, ()):
        if isinstance(verb, Flag) and (not verb.tiers or effect.tier in verb.tiers):
            return True
    return False


def granted_by(effect: Effect) -> list[str]:
    return [verb.action for verb in _at_its_tier(effect) if isinstance(verb, Grant)]


def is_dying(one: Combatant) -> bool:
    return not one.dead and any(has_flag(effect, "dying") for effect in one.effects)


def lost_parts(bearer: Combatant) -> dict[str, str]:
    """Each part that is gone, and where it was cut off: a hand goes with its arm."""
    lost = {effect.part: effect.part for effect in bearer.effects if has_flag(effect, "limb-lost")}
    lost |= {f"{side_of(part)} hand": part for part in lost if part.endswith("arm")}
    fitted = limbs.replaced(bearer)
    return {
        part: part if cut in fitted else cut for part, cut in lost.items() if part not in fitted
    }


def _from_the_gunner(
    vehicle: Combatant, keys: Sequence[str], moment: Moment
) -> Iterator[tuple[Verb, Case]]:
    if gunner := gunner_of(vehicle, moment):
        for hook in (hook for key in keys for hook in brought_by(gunner, key)):
            if holds(hook.verb, case := Case(gunner, hook.rule, hook.effect, moment)):
                yield hook.verb, case


def _at_its_tier(effect: Effect) -> list[Verb]:
    return [verb for verb in rule_of(effect).effects if not verb.tiers or effect.tier in verb.tiers]


def _has_a_use_left(verb: Verb, case: Case) -> bool:
    """Counts the use, once for the moment or the attack."""
    scene, name = case.moment.scene, case.rule.name
    memory, counted = case.moment.shared_memory, ("counted", case.owner.id, name)
    if scene and counted in memory:
        return True
    owner = scene[case.owner.id] if scene else case.owner
    if owner.tallies.get(name, 0) >= value_of(verb.per_turn, case):
        return False
    if scene:
        memory[counted] = True
        scene.count(owner.id, name)
    return True


def _at_work(known: Known, idle: frozenset[str]) -> dict[str, Ability]:
    if not idle:
        return known.by_name
    return {
        name: ability
        for name, ability in known.by_name.items()
        if name not in idle and known.details.get(name, _NO_EFFECT).part not in idle
    }


@lru_cache(maxsize=1024)
def _hooks(
    known: Known,
    stances: tuple[Effect, ...],
    effects: tuple[Effect, ...],
    idle: frozenset[str],
    replaced: frozenset[str],
) -> Hooks:
    hooks = Hooks()
    for effect in effects:
        rule = rule_of(effect)
        if replaced and limbs.stands_in(rule, effect.part, replaced):
            rule = limbs.remainder(rule, effect.part, replaced)
        _file(hooks, rule, effect)
        hooks.hears.update(rule_of(effect).ends_on)
    in_stance = {stance.status: stance for stance in stances}
    inert = bool(stances) and any(has_flag(effect, "cannot-act") for effect in effects)
    for name, ability in _at_work(known, idle).items():
        effect = known.details.get(name, _NO_EFFECT)
        if ability.activation == "passive" or name in in_stance:
            stance = in_stance.get(name)
            _file(
                hooks,
                _without_reach(ability) if stance and inert else ability,
                replace(stance, tier=effect.tier, part=effect.part) if stance else effect,
            )
        elif ability.activation == "reaction" and name not in known.never:
            reaction = Influence(ability, effect, Verb(whose=ability.whose))
            hooks.outward.setdefault(f"react {ability.on}", []).append(reaction)
            _listen(hooks, ability.on, ability.whose)
    return hooks


def _without_reach(stance: Ability) -> Ability:
    """One who cannot act stays in a stance, but does nothing to others with it (p. 23)."""
    kept = (verb for verb in stance.effects if verb.whose == "own" or isinstance(verb, EndStatus))
    return replace(stance, effects=tuple(kept))


def _file(hooks: Hooks, rule: Rule, effect: Effect) -> None:
    for verb in rule.effects:
        table = hooks.own if verb.whose == "own" else hooks.outward
        if isinstance(verb, Standing) and verb.on == "always":
            keys = verb.bears_on
        else:
            keys = (f"on {verb.on}",) if isinstance(verb, Deed) else ()
            _listen(hooks, verb.on, verb.whose)
        for key in keys:
            table.setdefault(key, []).append(Influence(rule, effect, verb))


def _listen(hooks: Hooks, on: str, whose: Whose) -> None:
    (hooks.hears if whose == "own" else hooks.overhears).add(on)


@lru_cache
def _surroundings(lighting: str, terrain: str, on_wheels: bool) -> dict[str, list[Influence]]:
    hooks, terrains = Hooks(), list(map(str, TERRAINS))
    if lighting != "clear":
        _file(hooks, book().surroundings[lighting], _NO_EFFECT)
    if terrain != "open":
        rough = book().surroundings["terrain"]
        if on_wheels:
            rough = replace(rough, effects=tuple(map(_doubled, rough.effects)))
        _file(hooks, rough, Effect("", tier=terrains.index(terrain)))
    return hooks.own


def _doubled(verb: Standing | Deed) -> Standing | Deed:
    if isinstance(verb, Modify) and isinstance(verb.by, tuple):
        return replace(verb, by=tuple(2 * each for each in verb.by))
    return verb


@lru_cache(maxsize=256)
def _homemade_rule(name: str, made: Homemade) -> StatusRule:
    stats: tuple[Stat, ...] = ("rolls", "accuracy", "evade", "strike", "defense", "speed", "ap")
    changes = {stat: getattr(made, stat) for stat in stats if getattr(made, stat)}
    verbs: list[Modify | Resource] = [Modify(stats=(stat,), by=by) for stat, by in changes.items()]
    words = [f"{by:+} {stat}" for stat, by in changes.items()]
    if made.damage:
        verbs.append(Resource(on="turn-end", change="damage", by=made.damage))
        words.append(f"{made.damage} damage a turn")
    if made.healing:
        verbs.append(Resource(on="turn-end", change="healing", by=made.healing))
        words.append(f"{made.healing} healing a turn")
    helps = made.healing > 0 or any(by > 0 for by in changes.values())
    harms = made.damage > 0 or any(by < 0 for by in changes.values())
    return StatusRule(
        name=name,
        summary=made.summary or ", ".join(words) or "A reminder only.",
        effects=(*verbs, *made.effects),
        tone="good" if helps and not harms else "warning",
        until="removed",
        ap_to_end=made.ap_to_end,
        treatment="End" if made.ap_to_end else "",
    )
