"""Finding the counts or the levels of foes that give a wanted fight."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from tephra_desk.core.interview import Interview
from tephra_desk.core.wording import listed
from tephra_desk.forecast.summary import Forecast, deaths_beyond_hard, fatal_beyond_the_aim
from tephra_desk.rulesets.tephra import commands as do
from tephra_desk.rulesets.tephra.building.generator import one_level_down, one_level_up
from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.ruleset import TEPHRA
from tephra_desk.rulesets.tephra.state import Combatant, Fight
from tephra_desk.rulesets.tephra.terms import TOP_LEVEL

AIMS = {"easier": 0.5, "the book's aim": 1.5, "deadlier": 3.0}  # Of four or more, in wounds.
_MEETING = {"easier": ("Easy", "Good"), "the book's aim": ("Good",), "deadlier": ("Hard", "Deadly")}
_MOST_ADDED = 24
_MOST_KINDS_TRIED = 4


class Proposal(Struct, frozen=True):
    words: str
    encounter: Fight
    forecast: Forecast
    aim: str

    @property
    def falls_short(self) -> bool:
        return self.forecast.verdict not in _MEETING[self.aim]


class _Ladder(Struct, frozen=True):
    change: Callable[[Fight, int], Fight]
    most: int  # Steps.
    between: Callable[[Fight], list[Fight]] = lambda _lower: []  # Tried where two rungs both miss.


def proposals(encounter: Fight, aim: str, judge: Callable[[Fight], Forecast]) -> list[Proposal]:
    """One by count and one by level, where the foes allow them."""
    foes, judged = _foes(encounter), {}

    def forecast(fight: Fight) -> Forecast:
        if (key := repr(fight)) not in judged:
            judged[key] = judge(fight)
        return judged[key]

    way, ladders = 1 if _excess(forecast(encounter), aim) < 0 else -1, []
    if ordinary := [one for one in foes if one.sheet.role == "adversary"]:
        most = _MOST_ADDED if way > 0 else min(len(ordinary), len(foes) - 1)
        ladders.append(_Ladder(_recounted, most, _one_more_of_each))
    if levels := [one.sheet.build.level for one in foes if one.sheet.build]:
        ladders.append(_Ladder(_levelled, TOP_LEVEL - min(levels) if way > 0 else max(levels) - 1))

    def best(ladder: _Ladder) -> Fight:
        rung = cache(lambda steps: ladder.change(encounter, steps * way))
        either_side = _around(lambda steps: way * _excess(forecast(rung(steps)), aim), ladder.most)
        fights = list(map(rung, either_side))
        if all(_miss(forecast(fight), aim)[0] for fight in fights):
            fights += ladder.between(min(fights, key=lambda fight: len(fight.combatants)))
        return min(fights, key=lambda fight: _miss(forecast(fight), aim))

    changed = (fight for fight in map(best, ladders) if _difference(encounter, fight))
    return [
        Proposal(_difference(encounter, fight), fight, forecast(fight), aim) for fight in changed
    ]


def _excess(forecast: Forecast, aim: str) -> float:
    """Fatal effects and deaths can make a fight hard before enough reach wounds."""
    fates = forecast.adventurers
    over = forecast.reach_wounds - AIMS[aim] * min(len(fates) / 4, 1)
    if "Hard" in _MEETING[aim]:
        return over
    return max(over, fatal_beyond_the_aim(fates), deaths_beyond_hard(fates))


def _miss(forecast: Forecast, aim: str) -> tuple[bool, bool, float]:
    """Of two that miss a gentle aim, the deadly one misses by more."""
    misses = forecast.verdict not in _MEETING[aim]
    return misses, misses and forecast.verdict == "Deadly", abs(_excess(forecast, aim))


def _around(excess: Callable[[int], float], most: int) -> tuple[int, int]:
    """The steps between which a rising measure passes 0. Small steps are cheap, and tried first."""
    low, high = 0, min(1, most)
    while high < most and excess(high) < 0:
        low, high = high, min(2 * high, most)
    while high - low > 1 and excess(high) >= 0:
        middle = (low + high) // 2
        low, high = (middle, high) if excess(middle) < 0 else (low, middle)
    return low, high


def _foes(fight: Fight) -> list[Combatant]:
    return [one for one in fight.combatants if one.allegiance == "foe"]


def _after(fight: Fight, command: do.Command) -> Fight:
    return TEPHRA.resolve(fight, command, HouseRules(), Interview(Random(0), lambda _: True)).fight


def _recounted(fight: Fight, steps: int) -> Fight:
    """The kinds of ordinary adversary keep their proportions."""
    usual = Counter(one.sheet.name for one in _foes(fight) if one.sheet.role == "adversary")
    for _ in range(abs(steps)):
        ordinary = [one for one in _foes(fight) if one.sheet.name in usual]
        now = Counter(one.sheet.name for one in ordinary)
        if steps < 0:
            last = max(
                ordinary, key=lambda c: ((now[c.sheet.name] - 0.5) / usual[c.sheet.name], c.id)
            )
            fight = _after(fight, do.Remove(target=last.name))
        else:
            fight = _with_another(
                fight,
                min(
                    ordinary, key=lambda c: ((now[c.sheet.name] + 0.5) / usual[c.sheet.name], -c.id)
                ),
            )
    return fight


def _one_more_of_each(fight: Fight) -> list[Fight]:
    """Where the next foe in proportion is too much, a weaker kind may be just enough."""
    kinds = {one.sheet.name: one for one in _foes(fight) if one.sheet.role == "adversary"}
    return [_with_another(fight, model) for model in list(kinds.values())[:_MOST_KINDS_TRIED]]


def _with_another(fight: Fight, model: Combatant) -> Fight:
    fight = _after(fight, do.Add(sheet=model.sheet, squad=model.squad))
    new = max(fight.combatants, key=lambda one: one.id)
    copy = replace(model, id=new.id, name=new.name, letter=new.letter, spot=None)
    fight = replace(fight, combatants=tuple(copy if c is new else c for c in fight.combatants))
    return _after(fight, do.Put(target=new.name, at=model.spot.cell)) if model.spot else fight


def _levelled(fight: Fight, steps: int) -> Fight:
    for one in _foes(fight):
        sheet = one.sheet
        for _ in range(abs(steps)):
            if sheet.build and sheet.build.level != (TOP_LEVEL if steps > 0 else 1):
                sheet = one_level_up(sheet) if steps > 0 else one_level_down(sheet)
        if sheet != one.sheet:
            fight = _after(fight, do.Edit(target=one.name, sheet=sheet))
    return fight


def _difference(before: Fight, after: Fight) -> str:
    old, new = (Counter(one.sheet.name for one in _foes(each)) for each in (before, after))
    was, now = ({c.sheet.name: c.sheet.level for c in _foes(each)} for each in (before, after))
    counts = [f"{kind} ×{old[kind]} → ×{new[kind]}" for kind in old if old[kind] != new[kind]]
    return listed(counts + [f"{k} level {was[k]} → {now[k]}" for k in now if was[k] != now[k]])
