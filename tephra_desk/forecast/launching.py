"""An encounter as the party would meet it, and forecasts of that."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from tephra_desk.core.interview import Interview
from tephra_desk.forecast.records import Ending, Trial
from tephra_desk.forecast.summary import Forecast, summarise
from tephra_desk.forecast.workers import Workers
from tephra_desk.rulesets.tephra.commands import NewFight
from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.ruleset import TEPHRA
from tephra_desk.rulesets.tephra.state import Fight


def trial_of(launch: NewFight, house_rules: HouseRules, instead: Fight | None = None) -> Trial:
    command = replace(launch, prepared=instead or launch.prepared)
    table = Interview(Random(0), lambda _question: True)
    return Trial(TEPHRA.resolve(Fight(), command, house_rules, table).fight, house_rules)


def estimates(workers: Workers, trial: Trial, fights: int) -> Iterator[Forecast]:
    """Each from more fights than the one before."""
    endings: list[Ending] = []
    for batch in workers.endings(trial, fights):
        endings += batch
        yield summarise(trial.fight, endings)
