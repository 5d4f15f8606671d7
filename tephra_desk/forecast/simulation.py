"""One fight, from priority to its end."""

import pickle
from collections import Counter
from functools import lru_cache
from random import Random

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.report import LogLine
from tephra_desk.forecast.lineup import Lineup, adventurers_of, lined_up
from tephra_desk.forecast.records import ROUND_LIMIT, Ending, Trial
from tephra_desk.forecast.table import Table
from tephra_desk.forecast.tactics import Tactics, is_fighting
from tephra_desk.rulesets.tephra import commands as do
from tephra_desk.rulesets.tephra.influences import is_dying
from tephra_desk.rulesets.tephra.ruleset import TEPHRA
from tephra_desk.rulesets.tephra.state import Fight
from tephra_desk.table.board.survey import survey_of

_MOST_DEEDS = 12  # In a turn, since some cost nothing.


def fight_out(pickled: bytes, numbers: range) -> list[Ending]:
    """A worker's job. Each fight has dice of its own, so who fights it makes no difference."""
    return [Simulation(_unpickled(pickled), number).run() for number in numbers]


def sample_log(trial: Trial, number: int = 0) -> list[LogLine]:
    simulation = Simulation(lined_up(trial), number)
    simulation.log = []
    simulation.run()
    return simulation.log


@lru_cache(maxsize=4)
def _unpickled(pickled: bytes) -> Lineup:
    """Once, since the rules' caches know a sheet by its identity."""
    lineup: Lineup = pickle.loads(pickled)
    return lineup


class Simulation:
    def __init__(self, lineup: Lineup, number: int) -> None:
        trial = lineup.trial
        dice = Random(f"{trial.seed}/{number}")
        self.fight, self._house_rules = trial.fight, trial.house_rules
        self.log: list[LogLine] | None = None
        self._table = Table(dice, self.fight)
        self._tactics = Tactics(lineup.drills, survey_of(self.fight, trial.house_rules), dice)
        self._party = {one.id for one in adventurers_of(self.fight)}
        self._harm: Counter[int] = Counter()
        self._wounded: set[int] = set()
        self._fatal: set[int] = set()

    def run(self) -> Ending:
        self._table.listens = self.log is not None
        if not self.fight.running:
            self._try(do.Start())
        first = self.fight.round
        winner, rounds = self._winner(), 0
        while self.fight.round - first < ROUND_LIMIT:
            if winner and not any(is_dying(c) for c in self.fight.combatants if c.is_adventurer):
                break
            for who in [one.id for one in self.fight.combatants if one.turn == "now"]:
                self._take_turn(who)
            if not winner:
                winner, rounds = self._winner(), self.fight.round - first + 1
            if not self._try(do.EndTurn()):
                break
            winner = winner or self._winner()
        dead = tuple(one.id for one in self.fight.combatants if one.dead and one.id in self._party)
        hurt = tuple(sorted(self._wounded)), tuple(sorted(self._fatal)), dead
        return Ending(
            winner or "nobody", rounds, *hurt, dict(self._harm), frozenset(self._table.used)
        )

    def _winner(self) -> str:
        def stands(side: str) -> bool:
            members = (one for one in self.fight.combatants if one.allegiance == side)
            return any(is_fighting(one) or one.is_waiting for one in members)

        return "foes" if not stands("ally") else "" if stands("foe") else "party"

    def _take_turn(self, who: int) -> None:
        for _ in range(_MOST_DEEDS):
            before, one = self.fight, self.fight.get(who)
            if not (one and one.in_play and one.ap):
                return
            done = next(filter(self._try, self._tactics.ideas(before, one)), None)
            if done is None:
                return
            self._tactics.note(before, one, done)
            self._table.used.update(getattr(done, "options", ()), [getattr(done, "name", "")])

    def _try(self, command: do.Command) -> bool:
        before = self._table.fight = self.fight
        try:
            outcome = TEPHRA.resolve(before, command, self._house_rules, self._table)
        except RefusedError:
            return False
        self.fight = outcome.fight
        if self.log is not None:
            self.log += outcome.log
        self._note_hurts(before, getattr(command, "who", None))
        return True

    def _note_hurts(self, before: Fight, actor: str | None) -> None:
        for old, new in zip(before.combatants, self.fight.combatants, strict=False):
            if new is old or old.id not in self._party:
                continue
            if (now := self.fight.get(old.id)) is None:
                continue
            if now.wounds < old.wounds:
                self._wounded.add(old.id)
                self._fatal.update([old.id] * (not now.wounds))
            elif not (now.wounds or now.hp) and old.hp:  # They came with no wounds to lose.
                self._wounded.add(old.id)
                self._fatal.update([old.id] * (now.dead or now.effects != old.effects))
            lost = old.hp + old.wounds - now.hp - now.wounds
            if lost > 0 and actor and not (by := before.named(actor)).with_party:
                self._harm[by.id] += lost
