"""Odds and forecasts for a fight script."""

from contextlib import closing
from random import Random
from typing import cast

import msgspec
from msgspec.structs import replace

from tephra_desk.core.errors import BadInputError
from tephra_desk.core.interview import Interview
from tephra_desk.core.modifiers import Modifier
from tephra_desk.core.questions import ChoiceQuestion, RollAnswer
from tephra_desk.core.written_dice import WrittenAnswers, WrittenDice
from tephra_desk.exchange.replay import state_after
from tephra_desk.exchange.script import Script
from tephra_desk.forecast.records import Trial
from tephra_desk.forecast.summary import Forecast, summarise
from tephra_desk.forecast.workers import MOST_FIGHTS, Workers
from tephra_desk.rulesets.tephra.commands import Attack
from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.odds import Odds, odds_of
from tephra_desk.rulesets.tephra.ruleset import TEPHRA
from tephra_desk.rulesets.tephra.state import Fight


class _Written(Interview):
    """A step's choices and modifiers."""

    def __init__(self, written: WrittenAnswers) -> None:
        super().__init__(Random(0), bool)
        self._written = written

    def choice_for(self, question: ChoiceQuestion) -> bool | str:
        return WrittenDice(self._written).choose(question)

    def typed(self, key: str) -> RollAnswer:
        written, purpose = self._written, key.rpartition("/")[2]
        extra = written.modifiers.get(key, written.modifiers.get(purpose, {}))
        without = written.without.get(key, written.without.get(purpose, ()))
        return RollAnswer(without=without, extra=tuple(Modifier(*pair) for pair in extra.items()))


def odds_in(script: Script) -> Odds:
    *steps, last = script.steps or [{}]
    if last.get("do") != "attack" or {"dice", "totals"} & last.keys():
        raise BadInputError("its last step must be an attack without dice")
    fight, house_rules = _state_after(replace(script, steps=steps))
    keys = WrittenAnswers.__struct_fields__
    command = TEPHRA.read_command({k: v for k, v in last.items() if k not in (*keys, "expect")})
    assert isinstance(command, Attack)
    try:
        written = msgspec.convert({key: last[key] for key in keys if key in last}, WrittenAnswers)
    except msgspec.ValidationError as error:
        raise BadInputError.from_validation(error) from error
    return odds_of(fight, command, house_rules, _Written(written))


def forecast_of(script: Script, fights: int, seed: int) -> Forecast:
    """Its steps set the scene. A bare `start` at their end is left to each fight's own priority."""
    if not 1 <= fights <= MOST_FIGHTS:
        raise BadInputError(f"a forecast is of 1 to {MOST_FIGHTS} fights")
    steps = script.steps[:-1] if script.steps[-1:] == [{"do": "start"}] else script.steps
    trial = Trial(*_state_after(replace(script, steps=steps)), seed)
    with closing(Workers()) as workers:
        endings = [ending for batch in workers.endings(trial, fights) for ending in batch]
    return summarise(trial.fight, endings)


def _state_after(script: Script) -> tuple[Fight, HouseRules]:
    if script.ruleset != TEPHRA.id:
        raise BadInputError("odds and forecasts are only for Tephra's fights")
    return cast("tuple[Fight, HouseRules]", state_after(script))
