"""An attack's exact chances: the real rules, played once for each way that dice can matter."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import accumulate, groupby
from math import isclose, prod

from msgspec import Struct

from tephra_desk.core.chances import Chances, chances_of
from tephra_desk.core.interview import Interview
from tephra_desk.core.questions import ChoiceQuestion, Roll, RollAnswer, RollQuestion
from tephra_desk.core.report import Working
from tephra_desk.core.wording import percent
from tephra_desk.rulesets.tephra import attack
from tephra_desk.rulesets.tephra.commands import Attack
from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.influences import hooks_of
from tephra_desk.rulesets.tephra.referee import Referee
from tephra_desk.rulesets.tephra.state import Fight
from tephra_desk.rulesets.tephra.terms import tier_of

_Result = tuple[float, ...]  # Hit, damage, wounds and fatal effect.
_CALLED = "called"
_MOST_FORKS = 3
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


def odds_of(fight: Fight, command: Attack, house_rules: HouseRules, table: Interview) -> Odds:
    """`table` holds the narrator's choices and modifiers. Its dice play no part."""
    return _Reckoning(fight, command, house_rules, table).odds()


class _Spread(Struct):
    """A roll's chances, and for each tier that it can reach, its share and its middle total."""

    chances: Chances
    shares: list[float]
    middles: list[int]


class _Reckoning:
    def __init__(
        self, fight: Fight, command: Attack, house_rules: HouseRules, table: Interview
    ) -> None:
        self.fight, self.command, self.house_rules, self.table = fight, command, house_rules, table
        self.exact = True
        self._spreads: dict[tuple[RollQuestion, int], _Spread] = {}
        self._plays: dict[tuple[object, ...], _Play] = {}

    def odds(self) -> Odds:
        first = self._play({"accuracy": 2 * _WIDEST_MARGIN, "evade": 0})
        exchange, aims = first.exchange, first.chances.get("accuracy", {0: 1.0})
        dodged = _share_at_most(first.chances.get("evade", {0: 1.0}))
        sums, forces = [0.0] * 4, defaultdict[int, float](float)
        tiers = _by_tier(aims) if exchange.arm.rolls_once else [aims]
        stands_for = self._margins_that_matter(min(tiers[-1]))
        for tier in tiers:
            for low, high, result, strikes in self._by_margin(min(tier), stands_for):
                shares = {
                    total: chance
                    * (
                        (1 if low == -_WIDEST_MARGIN else dodged(total - low))
                        - dodged(total - high - 1) * (high < _WIDEST_MARGIN)
                    )
                    for total, chance in tier.items()
                }
                share = sum(shares.values())
                sums = [before + share * each for before, each in zip(sums, result, strict=True)]
                for total, chance in (strikes or shares).items() if result[0] else ():
                    forces[total] += chance * result[0] * (share if strikes else 1)
        sides = (self.fight.get(exchange.attacker), self.fight.get(exchange.target))
        bent = any(one and "on die" in hooks_of(one).own for one in sides)
        sticks = self._sticks(first, forces) if exchange.part else None
        hit, damage, wounds, fatal = sums
        return Odds(hit, damage, wounds, fatal, sticks, self.exact and not bent)

    def spread(self, question: RollQuestion, extra_dice: int) -> _Spread:
        if (found := self._spreads.get((question, extra_dice))) is None:
            chances = chances_of(question, self.table.typed(question.key), extra_dice)
            tiers = _by_tier(chances)
            found = _Spread(chances, [sum(t.values()) for t in tiers], [*map(_middle, tiers)])
            self._spreads[question, extra_dice] = found
        return found

    def _play(self, fixed: dict[str, int], path: tuple[int, ...] = ()) -> "_Play":
        if (key := (*fixed.items(), path)) not in self._plays:
            self._plays[key] = _Play(self, fixed, path)
        return self._plays[key]

    def _margins_that_matter(self, aim: int) -> Callable[[int], int]:
        """Few abilities care by how much an attack hits or misses, and hard blows show them."""

        def shown(margin: int) -> object:
            play = self._play({"accuracy": aim, "evade": aim - margin, "strike": 25, "defense": 1})
            return play.result(), play.forks, play.chances.get("strike")

        least = -1 if shown(-1) == shown(-_WIDEST_MARGIN) else -_WIDEST_MARGIN
        widely = shown(_WIDEST_MARGIN)
        most = next((margin for margin in (0, 1) if shown(margin) == widely), _WIDEST_MARGIN)
        tie = -1 if shown(0) == shown(-1) else 0
        return lambda margin: min(max(margin or tie, least), most)

    def _by_margin(
        self, aim: int, stands_for: Callable[[int], int]
    ) -> Iterator[tuple[int, int, _Result, Chances | None]]:
        """Spans of the margin, each with its mean result and the chances of its strike roll."""

        def fixed(margin: int) -> dict[str, int]:
            return {"accuracy": aim, "evade": aim - stands_for(margin)}

        mean = cache(lambda margin: self._mean(fixed(margin)))
        for low, high in _spans_about_a_tie(lambda margin: mean(stands_for(margin))):
            yield low, high, mean(stands_for(low)), self._play(fixed(low)).chances.get("strike")

    def _mean(self, fixed: dict[str, int]) -> _Result:
        """Over every tier of the other rolls that come before the damage."""
        sums, paths = [0.0] * 4, [tuple[int, ...]()]
        while paths:
            play = self._play(fixed, path := paths.pop())
            taken = path + (0,) * (len(play.forks) - len(path))
            for depth in range(len(path), len(play.forks)):
                paths += [(*taken[:depth], way) for way in range(1, len(play.forks[depth]))]
            share = prod(fork[way] for fork, way in zip(play.forks, taken, strict=True))
            sums = [before + share * each for before, each in zip(sums, play.result(), strict=True)]
        return tuple(sums)

    def _sticks(self, first: "_Play", forces: Chances) -> float:
        """`forces` has the chance of hitting with each total that the target must resist."""
        resists = next(
            (p.chances[_CALLED] for p in self._plays.values() if _CALLED in p.chances), None
        )
        if resists is None:
            return sum(forces.values()) * first.exchange.took_hold
        force = 2 * _WIDEST_MARGIN
        fixed = {"accuracy": force, "evade": 0, "strike": force}

        def holds(over: int) -> bool:
            return self._play(fixed | {_CALLED: force + over}).exchange.took_hold

        overs = range(-_WIDEST_MARGIN, _WIDEST_MARGIN * 2)
        enough = next((over for over in (1, 0) if holds(over - 1) and not holds(over)), None)
        if enough is None:
            enough = overs.start + bisect_left(overs, True, key=lambda over: not holds(over))
        outdone = _share_at_most(resists)
        return sum(chance * outdone(total + enough - 1) for total, chance in forces.items())


class _Play:
    """The attack, with some totals fixed and a path through the tiers of the other rolls."""

    listens = False

    def __init__(self, reckoning: _Reckoning, fixed: dict[str, int], path: Sequence[int]) -> None:
        self._reckoning, self._fixed, self._path = reckoning, fixed, path
        self.forks: list[list[float]] = []
        self.chances: dict[str, Chances] = {}  # By each roll's part in the attack.
        fight, command = reckoning.fight, reckoning.command
        self._victim = fight.named(command.target)
        self._scene = Referee(fight, reckoning.house_rules, self, override=command.override)
        self._scene.outward_table()
        self._scene.hand_on()
        self.exchange = attack.attack(self._scene, command)

    def result(self) -> _Result:
        exchange, after = self.exchange, self._scene[self._victim.id]
        wounded = exchange.wounds > 0 or after.wounds < self._victim.wounds
        fatal = wounded and not (after.wounds or after.out or self._reckoning.command.nonlethal)
        return exchange.hit, max(exchange.dealt, self._lost()), wounded, fatal

    def rolls(self, questions: Sequence[RollQuestion]) -> tuple[Roll, ...]:
        rolls = []
        for _, together in groupby(questions, lambda each: (each.roller, each.purpose)):
            first, *spares = together
            total = self._total(first)
            answer = RollAnswer(faces=(total,)) if first.face_only else RollAnswer(total=total)
            rolls += [Roll(question, answer, (), total) for question in (first, *spares)]
        return tuple(rolls)

    def has_answer(self, question: RollQuestion) -> bool:
        return False

    def choose(self, question: ChoiceQuestion) -> bool | str:
        return self._reckoning.table.choice_for(question)

    def tell(self, entry: Working) -> None:
        """Nobody is watching."""

    def _total(self, question: RollQuestion) -> int:
        reckoning, pending = self._reckoning, self._scene.pending.get(question.key)
        if question.face_only or pending is None:
            reckoning.exact &= question.purpose == "location"
            return 5
        spread = reckoning.spread(question, pending.extra_dice)
        part = _CALLED if "called-shot" in pending.moment.about else question.purpose
        own = (
            part in ("accuracy", "evade", "strike", "defense", _CALLED) and part not in self.chances
        )
        if own:
            self.chances[part] = spread.chances
            if part in self._fixed or part == _CALLED:
                return self._fixed.get(part, 0)
        settled = self._lost() or len(self.forks) == _MOST_FORKS
        reckoning.exact &= own or bool(self._lost())
        if settled:
            return _middle(spread.chances)
        way = self._path[len(self.forks)] if len(self.forks) < len(self._path) else 0
        self.forks.append(spread.shares)
        return spread.middles[way]

    def _lost(self) -> int:
        now = self._scene[self._victim.id]
        return min(self._victim.hp - now.hp, self._victim.hp) + self._victim.wounds - now.wounds


def _by_tier(chances: Chances) -> list[Chances]:
    return [dict(tier) for _, tier in groupby(chances.items(), lambda pair: tier_of(pair[0]))]


def _middle(chances: Chances) -> int:
    half, sums = sum(chances.values()) / 2, accumulate(chances.values())
    return next(total for total, so_far in zip(chances, sums, strict=True) if so_far >= half)


def _share_at_most(chances: Chances) -> Callable[[int], float]:
    least, most = min(chances), max(chances)
    sums = [0.0, *accumulate(chances.get(total, 0) for total in range(least, most + 1))]
    return lambda total: sums[min(max(total - least + 1, 0), len(sums) - 1)]


def _spans_about_a_tie(at: Callable[[int], _Result]) -> list[tuple[int, int]]:
    return [*_spans(at, -_WIDEST_MARGIN, -1), (0, 0), *_spans(at, 1, _WIDEST_MARGIN)]


def _spans(at: Callable[[int], _Result], low: int, high: int) -> list[tuple[int, int]]:
    """Where a result that only ever rises, or only falls, stays the same."""
    if low == high or all(map(isclose, at(low), at(high))):
        return [(low, high)]
    middle = (low + high) // 2
    return _spans(at, low, middle) + _spans(at, middle + 1, high)
