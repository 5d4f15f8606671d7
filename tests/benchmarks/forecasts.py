"""Odds, and a forecast of five built adventurers against eight built foes."""

import time
from contextlib import closing
from random import Random
from statistics import median

from msgspec.structs import replace

from tephra_desk.core.interview import Interview
from tephra_desk.forecast.records import Trial
from tephra_desk.forecast.workers import Workers
from tephra_desk.prep.tephra.shipped import shipped
from tephra_desk.rulesets.tephra import commands, gear
from tephra_desk.rulesets.tephra.building.generator import generate
from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.odds import odds_of
from tephra_desk.rulesets.tephra.ruleset import TEPHRA
from tephra_desk.rulesets.tephra.state import Fight
from tests.benchmarks.key_press import milliseconds
from tests.benchmarks.report import report

FIGHTS = 1000


def table():
    return Interview(Random(0), lambda _question: True)


def five_against_eight():
    foes = {sheet.name: sheet for sheet in shipped().values()}
    kinds = ("brawler", "duelist", "sniper", "guardian", "berserker")
    party = [replace(generate(kind, 5, "human", kind, 1), role="adventurer") for kind in kinds]
    arrivals = [commands.Add(sheet=sheet) for sheet in party]
    arrivals += [commands.Add(sheet=foes[name], count=4) for name in ("Thug", "Rifleman")]
    fight = Fight()
    for command in arrivals:
        fight = TEPHRA.resolve(fight, command, HouseRules(), table()).fight
    return Trial(fight, HouseRules())


def measure(_folder):
    trial = five_against_eight()
    fight, times = trial.fight, []
    for one in fight.combatants:
        for other in filter(one.is_against, fight.combatants):
            arm = gear.usual_arm(one).label
            aimed = commands.Attack(who=one.name, target=other.name, weapon=arm, at="neck")
            times.append(milliseconds(lambda a=aimed: odds_of(fight, a, HouseRules(), table())))
    report("Odds of a called shot, median", median(times), 1000 / 60, "ms", 1)
    report("Odds of a called shot, slowest", max(times), 1000 / 60, "ms", 1)
    with closing(Workers()) as workers:
        started, first, rounds = time.perf_counter(), None, 0
        for batch in workers.endings(trial, FIGHTS):
            first = first or time.perf_counter() - started
            rounds += sum(ending.rounds for ending in batch)
        whole = time.perf_counter() - started
    report("A forecast's first estimate", first, 1, "s", 1)
    report(
        f"{FIGHTS} fights of {rounds / FIGHTS:.1f} rounds, {workers.count} cores", whole, 5, "s", 1
    )
