"""An attack played by the real rules, with chosen totals or with dice of its own."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, groupby
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from tephra_desk.core.chances import Chances, chances_of
from tephra_desk.core.interview import Interview
from tephra_desk.core.questions import ChoiceQuestion, Roll, RollAnswer, RollQuestion, thrown
from tephra_desk.core.report import Working
from tephra_desk.rulesets.tephra import attack
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.commands import Attack
from tephra_desk.rulesets.tephra.conditions import could_hold
from tephra_desk.rulesets.tephra.crafts.controls import crewed
from tephra_desk.rulesets.tephra.heroics import BY_TIER, HEROICS
from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.influences import hooks_of
from tephra_desk.rulesets.tephra.moments import Exchange, Moment
from tephra_desk.rulesets.tephra.referee import Referee
from tephra_desk.rulesets.tephra.state import Fight
from tephra_desk.rulesets.tephra.terms import tier_of
from tephra_desk.rulesets.tephra.vocabulary import EndStatus

Result = tuple[float, ...]  # Hit, damage, wounds and fatal effect.
CALLED = "called"
_MOST_FORKS = 3


class _Spread(Struct):
    """A roll's chances, and for each tier that it can reach, its share and its middle total."""

    chances: Chances
    shares: list[float]
    middles: list[int]


class Rehearsal:
    """One attack, and each way in which it has been played."""

    def __init__(
        self, fight: Fight, command: Attack, house_rules: HouseRules, table: Interview
    ) -> None:
        self.fight, self.command, self.house_rules, self.table = fight, command, house_rules, table
        self.exact = True
        self.needs_dice = False  # Some roll bears on it in a way that tiers cannot stand for.
        self._spreads: dict[tuple[RollQuestion, int], _Spread] = {}
        self.plays: dict[tuple[object, ...], Play] = {}

    def spread(self, question: RollQuestion, extra_dice: int) -> _Spread:
        if (found := self._spreads.get((question, extra_dice))) is None:
            chances = chances_of(question, self.table.typed(question.key), extra_dice)
            tiers = by_tier(chances)
            found = _Spread(chances, [sum(t.values()) for t in tiers], [*map(_middle, tiers)])
            self._spreads[question, extra_dice] = found
        return found

    def heroically(self, question: RollQuestion, extra_dice: int, spirit: Chances) -> Chances:
        """Its chances over every bonus that the roll of spirit may give."""
        found = defaultdict[int, float](float)
        for tier in by_tier(spirit):
            bonus, share = BY_TIER[tier_of(min(tier)) - 1], sum(tier.values())
            given = (
                replace(m, value=bonus) if m.label == HEROICS else m for m in question.modifiers
            )
            asked = replace(question, modifiers=tuple(given))
            for total, chance in self.spread(asked, extra_dice).chances.items():
                found[total] += share * chance
        return dict(sorted(found.items()))

    def play(self, fixed: dict[str, int], path: tuple[int, ...] = ()) -> "Play":
        if (key := (*fixed.items(), path)) not in self.plays:
            self.plays[key] = Play(self, fixed, path)
        return self.plays[key]


class _Attempt(ABC):
    """It stands in for the table, and keeps the narrator's choices."""

    listens = False

    def __init__(self, rehearsal: Rehearsal) -> None:
        self._rehearsal = rehearsal
        fight, command = rehearsal.fight, rehearsal.command
        self._victim = fight.named(command.target)
        self._scene = Referee(fight, rehearsal.house_rules, self, override=command.override)
        self._scene.outward_table()
        self._scene.hand_on()
        self.exchange = crewed(attack.attack)(self._scene, command)
        self.result = self._result()
        self._review()
        self._scene.let_go()
        del self._scene, self._rehearsal  # They point back here.

    def _review(self) -> None:  # noqa: B027
        """A last look at the scene."""

    def _result(self) -> Result:
        exchange, after = self.exchange, self._scene[self._victim.id]
        wounded = exchange.wounds > 0 or after.wounds < self._victim.wounds
        spared = after.wounds or after.out or after.is_vehicle or self._rehearsal.command.nonlethal
        fatal = wounded and not spared
        return exchange.hit, max(exchange.dealt, self._lost()), wounded, fatal

    @abstractmethod
    def rolls(self, questions: Sequence[RollQuestion]) -> tuple[Roll, ...]: ...

    def has_answer(self, purpose: str) -> bool:
        return False

    def choose(self, question: ChoiceQuestion) -> bool | str:
        return self._rehearsal.table.choice_for(question)

    def tell(self, entry: Working) -> None:  # noqa: B027
        """Nobody is watching."""

    def _lost(self) -> int:
        now = self._scene[self._victim.id]
        return min(self._victim.hp - now.hp, self._victim.hp) + self._victim.wounds - now.wounds


class Throw(_Attempt):
    """The attack with random dice."""

    def __init__(self, rehearsal: Rehearsal, dice: Random) -> None:
        self._dice = dice
        super().__init__(rehearsal)

    def rolls(self, questions: Sequence[RollQuestion]) -> tuple[Roll, ...]:
        typed = self._rehearsal.table.typed
        return tuple([thrown(each, self._dice, typed(each.key)) for each in questions])


class Play(_Attempt):
    """The attack, with some totals fixed and a path through the tiers of the other rolls."""

    def __init__(self, rehearsal: Rehearsal, fixed: dict[str, int], path: Sequence[int]) -> None:
        self._fixed, self._path = fixed, path
        self.forks: list[list[float]] = []
        self.chances: dict[str, Chances] = {}  # By each roll's part in the attack.
        self._lost_before_late_rolls = 0
        self._rolled_before_harm = False  # For an ability.
        self._heroics: Chances = {}  # Of the spirit rolled for the resist that is to come.
        super().__init__(rehearsal)

    def _review(self) -> None:
        rehearsal = self._rehearsal
        rehearsal.exact &= not (self._rolled_before_harm and self._lost())
        bent = any("die" in use.rule.triggers for use in self.exchange.uses)
        rehearsal.needs_dice |= bent or self._lost() > self._lost_before_late_rolls > 0

    def rolls(self, questions: Sequence[RollQuestion]) -> tuple[Roll, ...]:
        rolls = []
        for _, together in groupby(questions, lambda each: (each.roller, each.purpose)):
            first, *spares = together
            total = self._total(first)
            answer = RollAnswer(faces=(total,)) if first.face_only else RollAnswer(total=total)
            rolls += [Roll(question, answer, (), total) for question in (first, *spares)]
        return tuple(rolls)

    def _total(self, question: RollQuestion) -> int:
        rehearsal, pending = self._rehearsal, self._scene.pending.get(question.key)
        if question.face_only or pending is None:
            rehearsal.needs_dice |= question.purpose != "location"
            return 5
        spread = rehearsal.spread(question, pending.extra_dice)
        part = CALLED if "called-shot" in pending.moment.about else question.purpose
        own = (
            part in ("accuracy", "evade", "strike", "defense", CALLED) and part not in self.chances
        )
        if part == HEROICS and not self._heroics and self._awaits_the_resist():
            self._heroics = spread.chances
            rehearsal.needs_dice |= self._may_bend(pending.moment)
            return _middle(spread.chances)
        if own:
            self.chances[part] = spread.chances
            if part == CALLED and self._heroics:
                self.chances[part] = rehearsal.heroically(
                    question, pending.extra_dice, self._heroics
                )
            rehearsal.needs_dice |= self._may_bend(pending.moment)
            if part in self._fixed or part == CALLED:
                return self._fixed.get(part, 0)
        else:
            rehearsal.needs_dice |= part == CALLED or self._bears_on_a_contest()
            self._rolled_before_harm |= not self._lost()
        if lost := self._lost():
            self._lost_before_late_rolls = self._lost_before_late_rolls or lost
            return _middle(spread.chances)
        if len(self.forks) == _MOST_FORKS:
            return _middle(spread.chances)
        way = self._path[len(self.forks)] if len(self.forks) < len(self._path) else 0
        self.forks.append(spread.shares)
        return spread.middles[way]

    def _may_bend(self, roll: Moment) -> bool:
        """Whether something of the roller's would change this die, on some face."""
        roller = self._scene[roll.who]
        for hook in hooks_of(roller).own.get("on die", ()):
            when = tuple(each for each in hook.verb.when if not each.startswith("face"))
            case = Case(roller, hook.rule, hook.effect, roll)
            if not isinstance(hook.verb, EndStatus) and could_hold(when, case):
                return True
        return False

    def _bears_on_a_contest(self) -> bool:
        """Whether an ability's own roll, asked now, could change the hit or the resist."""
        return self._landed() is None or self._awaits_the_resist()

    def _landed(self) -> Exchange | None:
        """The attack, once it has hit, unless a reaction is under way."""
        under_way = () if self._scene.answering else self._scene.exchanges
        return under_way[0] if under_way and under_way[0].hit else None

    def _awaits_the_resist(self) -> bool:
        exchange = self._landed()
        return (
            bool(exchange and exchange.part and not exchange.injury) and CALLED not in self.chances
        )


def by_tier(chances: Chances) -> list[Chances]:
    return [dict(tier) for _, tier in groupby(chances.items(), lambda pair: tier_of(pair[0]))]


def _middle(chances: Chances) -> int:
    half, sums = sum(chances.values()) / 2, accumulate(chances.values())
    return next(total for total, so_far in zip(chances, sums, strict=True) if so_far >= half)
