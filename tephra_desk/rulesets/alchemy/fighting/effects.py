"""Laying conditions and lasting effects on a combatant, and lifting them."""

from collections.abc import Iterable

from msgspec.structs import replace

from tephra_desk.core.wording import listed
from tephra_desk.rulesets.alchemy import describe, vocabulary
from tephra_desk.rulesets.alchemy.book import book
from tephra_desk.rulesets.alchemy.fighting.scene import Scene
from tephra_desk.rulesets.alchemy.state import ITS_USER, Effect, Until
from tephra_desk.rulesets.alchemy.vocabulary import Flag


def condition(name: str, rounds: int | None = None, until: Until = "ended") -> Effect:
    return Effect(rule=book().conditions[name], condition=True, rounds=rounds, until=until)


def gain(scene: Scene, who: int, effect: Effect) -> None:
    """Beyond what stacks, it renews the oldest. Of a condition, the longer duration stays."""
    had = list(scene[who].effects)
    same = [each for each in had if _is_same(each, effect)]
    if len(same) >= effect.rule.stacks:
        if effect.condition and _length(same[0]) > _length(effect):
            scene.say(who, f"is already {effect.name.lower()}.", "result")
            return
        had.remove(same[0])
    scene.change(who, effects=(*had, effect))
    if Flag(rule="first") in effect.rule.effects:
        scene.change(who, ahead=False)
    if effect.condition:
        end = f" {describe.effect_end(effect)}" * (_length(effect) < _FOR_GOOD)
        scene.say(who, f"is {effect.name.lower()}{end}.", "result")
    else:
        changes = describe.effect_changes(effect)
        what = f"{effect.name} ({changes})" if changes else effect.name
        scene.say(who, f"has {what} {describe.effect_end(effect)}.", "result")


def lose(scene: Scene, who: int, gone: Iterable[Effect], *, quietly: bool = False) -> None:
    lost = list(gone)
    if not lost:
        return
    scene.change(who, effects=tuple(each for each in scene[who].effects if each not in lost))
    if quietly:
        return
    if states := dict.fromkeys(each.name.lower() for each in lost if each.condition):
        scene.say(who, f"is no longer {listed(states, 'or')}.", "result")
    if others := dict.fromkeys(each.name for each in lost if not each.condition):
        scene.say(who, f"loses {listed(others)}.", "result")


def lose_with_their_users(scene: Scene) -> None:
    for one in scene.fight.combatants:
        for tied in (each for each in one.effects if each.cause == ITS_USER):
            user = scene.fight.get(tied.source)
            if not (
                user
                and user.in_play
                and any(e.name == tied.name and e.rounds for e in user.effects)
            ):
                lose(scene, one.id, [tied])


def reword(scene: Scene, who: int, old: Effect, verbs: Iterable[vocabulary.Effect]) -> Effect:
    """Changes what an effect does, and leaves its end as it is."""
    new = replace(old, rule=replace(old.rule, effects=tuple(verbs)))
    scene.change(who, effects=tuple(new if each == old else each for each in scene[who].effects))
    return new


def cure(scene: Scene, who: int, *conditions: str) -> None:
    lose(scene, who, (e for e in scene[who].effects if e.condition and e.name in conditions))


def stop_counting(effects: Iterable[Effect]) -> tuple[Effect, ...]:
    return tuple(replace(each, counting=False) for each in effects)


_FOR_GOOD = 1_000_000
_LENGTHS: dict[Until, int] = {
    "turn-start": 0,
    "once": 0,
    "encounter": _FOR_GOOD - 2,
    "day": _FOR_GOOD - 1,
    "ended": _FOR_GOOD,
}


def _length(effect: Effect) -> int:
    return _LENGTHS[effect.until] if effect.rounds is None else effect.rounds - effect.counting


def _is_same(one: Effect, other: Effect) -> bool:
    """One power can leave several effects, each with another kind of end."""
    if (one.name, one.condition) != (other.name, other.condition):
        return False
    return one.condition or (one.until, one.rounds is None) == (other.until, other.rounds is None)
