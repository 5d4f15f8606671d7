"""One use of a power: paying for it, its own test, and the resist against it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from msgspec import structs

from tephra_desk.core.grid import Cell
from tephra_desk.core.questions import Roll
from tephra_desk.rulesets.alchemy.fighting import actions, dice, numbers, paying, rolling
from tephra_desk.rulesets.alchemy.fighting.binding import bound
from tephra_desk.rulesets.alchemy.fighting.influences import flagged
from tephra_desk.rulesets.alchemy.fighting.scene import Moment, Scene
from tephra_desk.rulesets.alchemy.state import DYING, Combatant
from tephra_desk.rulesets.alchemy.vocabulary import (
    Check,
    Damage,
    Effect,
    Extra,
    Flag,
    Modify,
    Power,
)


@dataclass(frozen=True)
class Usage:
    scene: Scene
    who: int
    power: Power
    moment: Moment  # Its numbers hold what was paid and traded.
    rolled: dict[object, int] = field(default_factory=dict)  # Once, for all the targets.
    faces: dict[object, list[int]] = field(default_factory=dict)  # Of damage, which they share.
    blows: Counter[object] = field(default_factory=Counter)  # How often each has been damaged.
    contest: list[Roll] = field(default_factory=list)  # The user's roll against every resist.
    targets: list[int] = field(default_factory=list)  # Where they are chosen beforehand.
    centre: Cell | None = None  # Of its area, on the map.
    entering: bool = False  # An area that is there already.
    shared: bool = False  # It has an area, or several targets.

    def rider(self) -> Power:
        """What it changes about the roll, attack or spell at hand."""
        one, verbs = self.scene[self.who], filter(is_rider, self.power.effects)
        return Power(name=self.power.name, effects=tuple(bound(v, one, self.moment) for v in verbs))

    def only(self, wanted: Callable[[Effect], bool], *, resisted: bool = True) -> "Usage":
        verbs, resist = tuple(filter(wanted, self.power.effects)), self.power.resist
        part = structs.replace(self.power, effects=verbs, resist=resist if resisted else None)
        return replace(self, power=part)

    def is_own(self, verb: Effect) -> bool:
        return verb.to == "self" or self.power.target == "self"

    def during(self, moment: Moment) -> "Usage":
        """Further on in the attack or spell that it belongs to."""
        later = replace(moment, numbers=moment.numbers | self.moment.numbers)
        return replace(self, moment=later)

    def extras(self, what: str) -> int:
        one, name = self.scene[self.who], self.power.name
        verbs = (v for v in self.power.effects if isinstance(v, Extra) and v.what == what)
        return sum(max(numbers.amount(verb.count, one, self.moment, name), 0) for verb in verbs)


def is_rider(verb: Effect) -> bool:
    return isinstance(verb, Modify | Flag) and verb.lasts == ""


def with_riders(moment: Moment, usages: list[Usage]) -> Moment:
    return replace(moment, riders=(*moment.riders, *(each.rider() for each in usages)))


def with_numbers(moment: Moment, **more: int) -> Moment:
    return replace(moment, numbers=moment.numbers | more)


def begin(scene: Scene, who: int, power: Power, moment: Moment, mana: int) -> Usage | None:
    """Pays, and makes the power's own test. None if that fails."""
    scene.forbid(paying.lack(scene[who], power, mana))
    paying.pay(scene, who, power, mana)
    if power.test:
        passed, roll = _tested(scene, who, power.name, power.test, moment)
        scene.say(who, f"{'passes' if passed else 'fails'} the test for {power.name}.", "result")
        if not passed:
            return None
        _, bonus = rolling.best_of(scene[who], power.test.using)
        moment = with_numbers(replace(moment, roll=roll), tested=bonus[0].value if bonus else 0)
    remind(scene, power)
    return Usage(scene, who, power, moment)


def remind(scene: Scene, power: Power) -> None:
    if power.support != "automated" and power.summary:
        scene.say(None, f"{power.name}: {power.summary}", "result")


def resists(usage: Usage, target: int, moment: Moment) -> bool:
    """The moment is the user's."""
    scene, who, check = usage.scene, usage.who, usage.power.resist
    if check is None:
        return False
    if why := cannot_dodge(scene[target], check):
        scene.say(target, f"cannot dodge {usage.power.name}: {why.lower()}.", "result")
        return False
    elements = (verb.element for verb in usage.power.effects if isinstance(verb, Damage))
    theirs = replace(moment.facing(who), resisting=True, element=next(elements, ""))
    if check.versus:
        if not usage.contest:
            asked, _ = rolling.prepared(scene, who, "opposed", [check.versus], _plain(moment))
            usage.contest.append(dice.throw(scene, asked))
        roll = dice.throw(scene, rolling.prepared(scene, target, "resist", check.using, theirs)[0])
        resisted = not rolling.beats(scene, (who, usage.contest[0]), (target, roll))
        needed = usage.contest[0].total
    else:
        needed = numbers.amount(check.tn, scene[who], moment, usage.power.name)
        roll = rolling.make(scene, target, "resist", check.using, needed, theirs)
        resisted = roll.total >= needed
    outcome = "resists" if resisted else "fails to resist"
    scene.say(target, f"{outcome} {usage.power.name}: {roll.total} against {needed}.", "result")
    return resisted


def cannot_dodge(one: Combatant, check: Check) -> str:
    """What keeps it from acting and from moving, where only Dexterity would resist."""
    if any(rolling.ability_of(one, name) != "dexterity" for name in check.using):
        return ""
    return actions.helpless(one) if one.has(DYING) or flagged(one, "no-moving") else ""


def _tested(scene: Scene, who: int, name: str, check: Check, moment: Moment) -> tuple[bool, Roll]:
    if check.versus and (other := moment.other) is not None:
        mine, _ = rolling.prepared(scene, who, "test", check.using, _plain(moment))
        theirs, _ = rolling.prepared(scene, other, "opposed", [check.versus], moment.facing(who))
        roll, answer = scene.throw([mine, theirs])
        return rolling.beats(scene, (who, roll), (other, answer)), roll
    tn = numbers.amount(check.tn, scene[who], moment, name)
    roll = rolling.make(scene, who, "test", check.using, tn, _plain(moment))
    return roll.total >= tn, roll


def _plain(moment: Moment) -> Moment:
    """A test on the side is no part of the attack or the spell."""
    return Moment(moment.scene, moment.other)
