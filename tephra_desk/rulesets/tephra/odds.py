"""An attack's exact chances: the real rules, played once for each way that dice can matter."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from itertools import accumulate
from math import isclose, prod
from random import Random
from statistics import fmean

from msgspec import Struct

from tephra_desk.core.chances import Chances
from tephra_desk.core.interview import Interview
from tephra_desk.core.wording import percent
from tephra_desk.rulesets.tephra.commands import Attack
from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.rehearsal import CALLED, Play, Rehearsal, Result, Throw, by_tier
from tephra_desk.rulesets.tephra.state import Fight

THROWS = 300
_WIDEST_MARGIN = 60


class Odds(Struct, frozen=True):
    hit: float
    expected_damage: float
    reaches_wounds: float
    fatal: float
    called_shot_sticks: float | None = None
    exact: bool = True  # False where some ability bends the dice in a way of its own.

    def __str__(self) -> str:
        parts = [f"hits {percent(self.hit)}", f"{self.expected_damage:.1f} damage on average"]
        chances = {
            "wounds": self.reaches_wounds,
            "fatal": self.fatal,
            "sticks": self.called_shot_sticks,
        }
        parts += [f"{name} {percent(chance)}" for name, chance in chances.items() if chance]
        return "roughly, " * (not self.exact) + " · ".join(parts)


def odds_of(
    fight: Fight, command: Attack, house_rules: HouseRules, table: Interview, throws: int = THROWS
) -> Odds:
    """`table` holds the narrator's choices and modifiers. Its dice play no part."""
    rehearsal = Rehearsal(fight, command, house_rules, table)
    with suppress(_NeedsDiceError):
        return _Reckoning(rehearsal).odds()
    dice = Random(0)
    tries = [Throw(rehearsal, dice) for _ in range(throws)]
    hit, damage, wounds, fatal = map(fmean, zip(*(each.result for each in tries), strict=True))
    sticks = fmean(each.exchange.took_hold for each in tries) if command.at else None
    return Odds(hit, damage, wounds, fatal, sticks, exact=False)


class _NeedsDiceError(Exception):
    """Some ability bends the dice in a way that totals and tiers cannot stand for."""


class _Reckoning:
    def __init__(self, rehearsal: Rehearsal) -> None:
        self._rehearsal = rehearsal

    def odds(self) -> Odds:
        first = self._play({"accuracy": 2 * _WIDEST_MARGIN, "evade": 0})
        exchange, aims = first.exchange, first.chances.get("accuracy", {0: 1.0})
        dodged = _share_at_most(first.chances.get("evade", {0: 1.0}))
        sums, forces = [0.0] * 4, defaultdict[int, float](float)
        tiers = by_tier(aims) if exchange.arm.rolls_once else [aims]
        stands_for = self._margins_that_matter(min(tiers[-1]))
        for tier in tiers:
            for low, high, result, strikes in self._by_margin(min(tier), stands_for):
                shares = {t: c * _share_within(dodged, t, low, high) for t, c in tier.items()}
                share = sum(shares.values())
                sums = [before + share * each for before, each in zip(sums, result, strict=True)]
                for total, chance in (strikes or shares).items() if result[0] else ():
                    forces[total] += chance * result[0] * (share if strikes else 1)
        sticks = self._sticks(first, forces) if exchange.part else None
        hit, damage, wounds, fatal = sums
        return Odds(hit, damage, wounds, fatal, sticks, self._rehearsal.exact)

    def _play(self, fixed: dict[str, int], path: tuple[int, ...] = ()) -> Play:
        play = self._rehearsal.play(fixed, path)
        if self._rehearsal.needs_dice:
            raise _NeedsDiceError
        return play

    def _margins_that_matter(self, aim: int) -> Callable[[int], int]:
        """Few abilities care by how much an attack hits or misses, and hard blows show them."""

        def shown(margin: int) -> object:
            play = self._play({"accuracy": aim, "evade": aim - margin, "strike": 25, "defense": 1})
            return play.result, play.forks, play.chances.get("strike")

        least = -1 if shown(-1) == shown(-_WIDEST_MARGIN) else -_WIDEST_MARGIN
        widely = shown(_WIDEST_MARGIN)
        most = next((margin for margin in (0, 1) if shown(margin) == widely), _WIDEST_MARGIN)
        tie = -1 if shown(0) == shown(-1) else 0
        return lambda margin: min(max(margin or tie, least), most)

    def _by_margin(
        self, aim: int, stands_for: Callable[[int], int]
    ) -> Iterator[tuple[int, int, Result, Chances | None]]:
        """Spans of the margin, each with its mean result and the chances of its strike roll."""

        def fixed(margin: int) -> dict[str, int]:
            return {"accuracy": aim, "evade": aim - stands_for(margin)}

        mean = cache(lambda margin: self._mean(fixed(margin)))
        for low, high in _spans_about_a_tie(lambda margin: mean(stands_for(margin))):
            yield low, high, mean(stands_for(low)), self._play(fixed(low)).chances.get("strike")

    def _mean(self, fixed: dict[str, int]) -> Result:
        """Over every tier of the other rolls that come before the damage."""
        sums, paths = [0.0] * 4, [tuple[int, ...]()]
        while paths:
            play = self._play(fixed, path := paths.pop())
            taken = path + (0,) * (len(play.forks) - len(path))
            for depth in range(len(path), len(play.forks)):
                paths += [(*taken[:depth], way) for way in range(1, len(play.forks[depth]))]
            share = prod(fork[way] for fork, way in zip(play.forks, taken, strict=True))
            sums = [before + share * each for before, each in zip(sums, play.result, strict=True)]
        return tuple(sums)

    def _sticks(self, first: Play, forces: Chances) -> float:
        """`forces` has the chance of hitting with each total that the target must resist."""
        resists = next(
            (p.chances[CALLED] for p in self._rehearsal.plays.values() if CALLED in p.chances), None
        )
        if resists is None:
            return sum(forces.values()) * first.exchange.took_hold
        force = 5  # A light blow, since nothing sticks to the dead.
        fixed = {"accuracy": force, "evade": force - 1, "strike": force, "defense": 35}
        if not self._play(fixed | {CALLED: force}).exchange.hit:
            fixed["evade"] = force - _WIDEST_MARGIN

        def holds(over: int) -> bool:
            return self._play(fixed | {CALLED: force + over}).exchange.took_hold

        overs = range(-_WIDEST_MARGIN, _WIDEST_MARGIN * 2)
        enough = next((over for over in (1, 0) if holds(over - 1) and not holds(over)), None)
        if enough is None:
            enough = overs.start + bisect_left(overs, True, key=lambda over: not holds(over))
        outdone = _share_at_most(resists)
        return sum(chance * outdone(total + enough - 1) for total, chance in forces.items())


def _share_at_most(chances: Chances) -> Callable[[int], float]:
    least, most = min(chances), max(chances)
    sums = [0.0, *accumulate(chances.get(total, 0) for total in range(least, most + 1))]
    return lambda total: sums[min(max(total - least + 1, 0), len(sums) - 1)]


def _share_within(dodged: Callable[[int], float], aim: int, low: int, high: int) -> float:
    """The chance of a margin from `low` to `high`. The outermost spans have no end."""
    at_least = 1 if low == -_WIDEST_MARGIN else dodged(aim - low)
    return at_least - dodged(aim - high - 1) * (high < _WIDEST_MARGIN)


def _spans_about_a_tie(at: Callable[[int], Result]) -> list[tuple[int, int]]:
    return [*_spans(at, -_WIDEST_MARGIN, -1), (0, 0), *_spans(at, 1, _WIDEST_MARGIN)]


def _spans(at: Callable[[int], Result], low: int, high: int) -> list[tuple[int, int]]:
    """Where a result that only ever rises, or only falls, stays the same."""
    if low == high or all(map(isclose, at(low), at(high))):
        return [(low, high)]
    middle = (low + high) // 2
    return _spans(at, low, middle) + _spans(at, middle + 1, high)
