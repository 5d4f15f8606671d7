"""The course of any attack, a person's or a ship's: roll, stunts, damage and what follows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.modifiers import Explained, Modifier, total
from tephra_desk.core.questions import Roll
from tephra_desk.core.report import Figure, Verdict
from tephra_desk.core.wording import listed
from tephra_desk.rulesets.alchemy.arms import PENALTY, Arm
from tephra_desk.rulesets.alchemy.commands import Attack, Fire
from tephra_desk.rulesets.alchemy.fighting import (
    actions,
    aiming,
    damage,
    movement,
    numbers,
    options,
    repertoire,
    rolling,
    stunts,
)
from tephra_desk.rulesets.alchemy.fighting.influences import flagged, influences
from tephra_desk.rulesets.alchemy.fighting.kit import kit_of
from tephra_desk.rulesets.alchemy.fighting.scene import CELL_YARDS, Moment, Scene
from tephra_desk.rulesets.alchemy.fighting.usage import Usage, with_numbers, with_riders
from tephra_desk.rulesets.alchemy.terms import StuntTable
from tephra_desk.rulesets.alchemy.vocabulary import Extra, Move, Power


@dataclass(frozen=True)
class Strike:
    who: int
    targets: Sequence[int]
    arm: Arm
    powers: Sequence[Power] = ()  # The action and the options.
    action: str = ""
    trade: int = 0
    distance: int | None = None
    nonlethal: bool = False
    earns_stunts: bool = False
    rearm: Callable[[Moment], Arm] | None = None  # As the stunts leave it.


def declared(scene: Scene, who: int, arm: Arm, command: Attack | Fire, *, cone: bool) -> Strike:
    """Pays for the action, and makes any move that is part of it."""
    targets = scene.living_among(command.target)
    if who in targets:
        raise RefusedError(f"{scene[who].name} cannot be the target of their own attack.")
    if len(targets) > 1 and not cone:
        scene.forbid(f"{arm.name} strikes one target.")
    action = options.named(scene, who, repertoire.attack_actions(scene[who]), command.action)
    chosen = options.chosen(scene, who, repertoire.attack_options(scene[who], arm), command)
    actions.pay(scene, who, actions.cost_of(action))
    distance = command.distance
    for verb in action.effects:
        if isinstance(verb, Move):
            scene.forbid(movement.bar(scene[who]))
            yards = numbers.amount(verb.yards, scene[who], Moment(scene), action.name)
            movement.close_in(scene, who, targets[0], yards, arm.short or reach_of(arm))
            distance = distance and max(distance - yards, 0)
    rest = tuple(verb for verb in action.effects if not isinstance(verb, Move | Extra))
    powers = [structs.replace(action, effects=rest), *chosen]
    paid = action.use != "free"
    return Strike(who, targets, arm, powers, action.name, command.trade, distance, False, paid)


def reach_of(arm: Arm) -> int:
    """0 for a ranged weapon that has no range given."""
    return (arm.long or arm.short) if arm.ranged else max(arm.kind.reach, CELL_YARDS)


def resolve(scene: Scene, strike: Strike) -> None:
    who, arm = strike.who, strike.arm
    for target in strike.targets:
        aiming.check_reach(scene, who, target, arm.name, reach_of(arm), strike.distance)
    moment = _moment(scene, strike)
    how = [power.name for power in strike.powers if power.name != "Attack"]
    names = listed(scene[target].name for target in strike.targets)
    scene.say(who, f"attacks {names} with {arm.name}" + f" ({listed(how)})" * bool(how) + ".")
    chosen = options.declare(scene, who, strike.powers, moment, strike.trade)
    moment = with_riders(moment, chosen)
    roll = _roll(scene, strike, moment)
    moment = with_numbers(replace(moment, roll=roll), attack_roll=roll.total if roll else 0)
    struck = [target for target in strike.targets if _hits(scene, strike, target, moment)]
    bought: list[Usage] = []
    if struck:
        moment = replace(moment, other=struck[0])
        if roll and strike.earns_stunts:
            bought = stunts.buy(scene, who, roll, _tables(scene, who, struck[0], moment), moment)
        more = stunts.more_targets(bought, struck, reach_of(arm))
        also = [target for target in more if _hits(scene, strike, target, moment)]
        _wound(scene, strike, (struck, also), moment, with_riders(moment, bought))
    options.conclude(chosen, moment, struck)
    stunts.perform(bought, moment)


def defense(scene: Scene, target: int, arm: Arm, moment: Moment) -> tuple[str, Explained]:
    """Parry serves only against melee, and only one who can act."""
    one = scene[target]
    if one.is_ship:
        return "Defense", numbers.dodge(one, moment)
    if arm.ranged or actions.helpless(one):
        return "Dodge", numbers.dodge(one, moment)
    both = [("Parry", numbers.parry(one, moment))]
    if scene.house_rules.melee_defense == "better":
        both.append(("Dodge", numbers.dodge(one, moment)))
    return max(both, key=lambda each: each[1].value)


def _moment(scene: Scene, strike: Strike) -> Moment:
    arm, target = strike.arm, strike.targets[0]
    apart = scene.yards(strike.who, target) if strike.distance is None else strike.distance
    aimed = any(effect.name == "Aim" for effect in scene[strike.who].effects)
    return Moment(
        scene,
        target,
        arm,
        attacking=True,
        actions=(strike.action, *["Aim"] * aimed),
        short_range=not arm.short or (apart or 0) <= arm.short,
        testing=(arm.ability, arm.focus),
    )


def _roll(scene: Scene, strike: Strike, moment: Moment) -> Roll | None:
    who, arm, first = strike.who, strike.arm, strike.targets[0]
    if all(flagged(scene[target], "always-hit") for target in strike.targets):
        return None
    theirs = moment.facing(who)
    lines = [*arm.attack, Modifier("long range", 0 if moment.short_range else PENALTY)]
    lines += _exposure(scene, first, theirs)
    asked = rolling.question(scene, who, "attack", lines, moment, "attack")
    name, needed = defense(scene, first, arm, theirs)
    scene.ask.tell(Figure(asked.row, name, str(needed.value), ", ".join(needed.reasons)))
    return rolling.against(scene, who, asked, needed.value, moment)


def _exposure(scene: Scene, target: int, theirs: Moment) -> list[Modifier]:
    one = scene[target]
    return numbers.changes(one, 0, influences(one, ["attacks-against"], theirs), theirs)


def _hits(scene: Scene, strike: Strike, target: int, moment: Moment) -> bool:
    """The roll counts the first target's exposure. Another's takes its place."""
    theirs, roll, name = moment.facing(strike.who), moment.roll, scene[target].name
    if roll is None or flagged(scene[target], "always-hit"):
        scene.say(strike.who, f"hits {name}, who cannot avoid it.", "result")
        return True
    score = roll.total
    if target != (first := strike.targets[0]):
        score += total(_exposure(scene, target, theirs)) - total(_exposure(scene, first, theirs))
    against, needed = defense(scene, target, strike.arm, theirs)
    hit = score >= needed.value
    scene.ask.tell(Verdict(roll.question.row, "Hit" if hit else "Miss", "good" if hit else "bad"))
    outcome = f"{'hits' if hit else 'misses'} {name}: {score} against {against} {needed.value}."
    scene.say(strike.who, outcome, "result")
    return hit


def _tables(scene: Scene, who: int, target: int, moment: Moment) -> list[StuntTable]:
    one, theirs = scene[who], scene[target].sheet
    if one.is_ship:
        return ["ship"]
    open_to: dict[StuntTable, object] = {
        "combat": True,
        "advanced-combat": flagged(one, "advanced-combat", moment),
        "firearm": True,
        "grenade": kit_of(theirs).content.grenades.keys() & theirs.consumables,
        "divine": one.sheet.deity,
    }
    return [table for table, is_open in open_to.items() if is_open]


def _wound(
    scene: Scene,
    strike: Strike,
    hit: tuple[list[int], list[int]],
    plain: Moment,
    stunted: Moment,
) -> None:
    """Whoever a stunt takes in has damage of their own, but for a ship's one volley."""
    who, (struck, also) = strike.who, hit
    arm = strike.rearm(stunted) if strike.rearm else strike.arm
    stunted = replace(stunted, arm=arm)
    parts = damage.rolled(scene, who, struck[0], arm, stunted, named=bool(also))
    for target in (*struck, *also):
        shared = target in struck or (scene[who].is_ship and scene[target].is_ship)
        moment = replace(stunted if shared else plain, other=target)
        own = parts if shared else damage.rolled(scene, who, target, arm, moment, named=True)
        damage.deal(scene, who, target, own, moment, nonlethal=strike.nonlethal)
