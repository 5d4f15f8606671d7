"""An attack's exact chances: the real rules, played once for each way that dice can matter."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate, groupby
from math import isclose, prod

from msgspec import Struct

from tephra_desk.core.chances import Chances, at_least, chances_of
from tephra_desk.core.interview import Interview
from tephra_desk.core.questions import ChoiceQuestion, Roll, RollAnswer, RollQuestion
from tephra_desk.core.report import Working
from tephra_desk.core.wording import percent
from tephra_desk.rulesets.tephra import attack
from tephra_desk.rulesets.tephra.commands import Attack
from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.influences import hooks_of
from tephra_desk.rulesets.tephra.moments import Exchange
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


class _Reckoning:
    def __init__(
        self, fight: Fight, command: Attack, house_rules: HouseRules, table: Interview
    ) -> None:
        self.fight, self.command, self.house_rules, self.table = fight, command, house_rules, table
        self.chances: dict[str, Chances] = {}  # By each roll's part in the attack.
        self.exact = True

    def odds(self) -> Odds:
        first = _Play(self, {"accuracy": 2 * _WIDEST_MARGIN, "evade": 0}, ()).exchange
        aims = self.chances.get("accuracy", {0: 1.0})
        evades = self.chances.get("evade", {0: 1.0})
        sums, hits = [0.0] * 4, defaultdict[int, float](float)
        tiers = _by_tier(aims) if first.arm.rolls_once else [aims]
        for tier in tiers:
            aim = min(tier)
            at = self._by_margin(aim)
            dodged = _share_at_most(evades)
            spans = [*_spans(at, -_WIDEST_MARGIN, -1), *_spans(at, 0, _WIDEST_MARGIN)]
            for low, high in spans:
                for total, chance in tier.items():
                    upper = 1 if low == -_WIDEST_MARGIN else dodged(total - low)
                    share = chance * (upper - dodged(total - high - 1) * (high < _WIDEST_MARGIN))
                    sums = [
                        before + share * each for before, each in zip(sums, at(low), strict=True)
                    ]
                    hits[total] += share * at(low)[0]
        sides = (self.fight.get(first.attacker), self.fight.get(first.target))
        bent = any(one and "on die" in hooks_of(one).own for one in sides)
        sticks = self._sticks(first, hits) if first.part else None
        hit, damage, wounds, fatal = sums
        return Odds(hit, damage, wounds, fatal, sticks, self.exact and not bent)

    def _by_margin(self, aim: int) -> Callable[[int], _Result]:
        """Few abilities care by how much an attack hits, and a pair of hard blows shows them."""
        hard = {"accuracy": aim, "strike": 25, "defense": 1}
        barely, widely = (_Play(self, hard | {"evade": aim - by}, ()) for by in (0, _WIDEST_MARGIN))
        most = (
            0
            if (barely.result(), barely.forks) == (widely.result(), widely.forks)
            else _WIDEST_MARGIN
        )
        mean = cache(lambda margin: self._mean({"accuracy": aim, "evade": aim - margin}))
        return lambda margin: mean(min(margin, most))

    def _mean(self, fixed: dict[str, int]) -> _Result:
        """Over every tier of the other rolls that come before the damage."""
        sums, paths = [0.0] * 4, [tuple[int, ...]()]
        while paths:
            play = _Play(self, fixed, path := paths.pop())
            taken = path + (0,) * (len(play.forks) - len(path))
            for depth in range(len(path), len(play.forks)):
                paths += [(*taken[:depth], way) for way in range(1, len(play.forks[depth]))]
            share = prod(fork[way] for fork, way in zip(play.forks, taken, strict=True))
            sums = [before + share * each for before, each in zip(sums, play.result(), strict=True)]
        return tuple(sums)

    def _sticks(self, first: Exchange, hits: Chances) -> float:
        if _CALLED not in self.chances:
            return sum(hits.values()) * first.took_hold
        force = 2 * _WIDEST_MARGIN
        fixed = {"accuracy": force, "evade": 0, "strike": force}

        @cache
        def holds(over: int) -> _Result:
            return (_Play(self, fixed | {_CALLED: force + over}, ()).exchange.took_hold,)

        spans = [*_spans(holds, -_WIDEST_MARGIN, 0), *_spans(holds, 1, _WIDEST_MARGIN)]
        over = next((low for low, _ in spans if not holds(low)[0]), _WIDEST_MARGIN * 9)
        forces = hits
        if not first.arm.rolls_once and "strike" in self.chances:
            forces = {
                t: chance * sum(hits.values()) for t, chance in self.chances["strike"].items()
            }
        resists = self.chances[_CALLED]
        return sum(chance * (1 - at_least(resists, t + over)) for t, chance in forces.items())


class _Play:
    """The attack, with some totals fixed and a path through the tiers of the other rolls."""

    listens = False

    def __init__(self, reckoning: _Reckoning, fixed: dict[str, int], path: Sequence[int]) -> None:
        self._reckoning, self._fixed, self._path = reckoning, fixed, path
        self.forks: list[list[float]] = []
        self._parts: set[str] = set()
        fight, command = reckoning.fight, reckoning.command
        self._victim = fight.named(command.target)
        self._scene = Referee(fight, reckoning.house_rules, self, override=command.override)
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
        chances = chances_of(question, reckoning.table.typed(question.key), pending.extra_dice)
        part = _CALLED if "called-shot" in pending.moment.about else question.purpose
        own = (
            part in ("accuracy", "evade", "strike", "defense", _CALLED) and part not in self._parts
        )
        if own:
            self._parts.add(part)
            reckoning.chances.setdefault(part, chances)
            if part in self._fixed or part == _CALLED:
                return self._fixed.get(part, 0)
        tiers = _by_tier(chances)
        settled = self._lost() or len(self.forks) == _MOST_FORKS
        reckoning.exact &= own or bool(self._lost())
        if settled:
            return _middle(chances)
        way = self._path[len(self.forks)] if len(self.forks) < len(self._path) else 0
        self.forks.append([sum(tier.values()) for tier in tiers])
        return _middle(tiers[way])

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


def _spans(at: Callable[[int], _Result], low: int, high: int) -> list[tuple[int, int]]:
    """Where a result that only ever rises, or only falls, stays the same."""
    if low == high or all(map(isclose, at(low), at(high))):
        return [(low, high)]
    middle = (low + high) // 2
    return _spans(at, low, middle) + _spans(at, middle + 1, high)
