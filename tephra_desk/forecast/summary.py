"""What many fights come to. Intervals are 95%."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean, pstdev

from msgspec import Struct

from tephra_desk.forecast.lineup import adventurers_of, uses_the_map
from tephra_desk.forecast.records import (
    CALLED_WAVES_ROUND,
    ROUND_LIMIT,
    STARTING_FEET,
    Ending,
)
from tephra_desk.forecast.tactics import is_fighting
from tephra_desk.rulesets.tephra.gear import FOOTING
from tephra_desk.rulesets.tephra.influences import abilities_of
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.state import Fight

Interval = tuple[float, float]
_Z = NormalDist().inv_cdf(0.975)
_TELLING = ("hp", "accuracy", "evade", "strike", "defense", "weapons", "specialties", "build")
VERDICTS = {
    "Easy": "Hardly anybody reaches wounds: the book would have it harder.",
    "Good": "One or two adventurers reach wounds: the book's aim.",
    "Hard": "More reach wounds, or fatal effects, than the book advises.",
    "Deadly": "The party may well lose, or bury somebody.",
    "Stalemate": f"Most fights were still going after {ROUND_LIMIT} rounds.",
}


class Fate(Struct, frozen=True):
    name: str
    wounds: float
    fatal: float
    death: float
    already_down: bool = False


class Forecast(Struct, frozen=True):
    fights: int
    verdict: str
    party_wins: float
    party_wins_interval: Interval
    stalemates: float
    rounds: float
    rounds_interval: Interval
    rounds_chart: dict[int, float]
    reach_wounds: float  # Adventurers, on average.
    reach_wounds_interval: Interval
    reach_wounds_chart: dict[int, float]
    adventurers: list[Fate]
    harm: dict[str, float]  # By each foe in a fight, the most first.
    assumptions: list[str]
    unused: list[str]
    only_named: list[str]  # Adventurers whose numbers were never typed.


def summarise(fight: Fight, endings: Sequence[Ending]) -> Forecast:
    count, winners = len(endings), Counter(ending.winner for ending in endings)
    party = adventurers_of(fight)
    rounds, wounded = [e.rounds for e in endings], [len(e.wounded) for e in endings]
    tallies = [
        Counter(w for e in endings for w in getattr(e, hurt))
        for hurt in ("wounded", "fatal", "dead")
    ]
    wounds, fatal, dead = tallies
    fates = [
        Fate(
            c.name,
            wounds[c.id] / count,
            fatal[c.id] / count,
            dead[c.id] / count,
            not is_fighting(c),
        )
        for c in party
    ]
    foes = [one for one in fight.combatants if one.allegiance == "foe"]
    harm = {one.name: sum(e.harm.get(one.id, 0) for e in endings) / count for one in foes}
    used = {FOOTING}.union(*(ending.used for ending in endings))
    known = (a for one in fight.combatants for a in abilities_of(one).values())
    idle = {a.name for a in known if a.activation != "passive" or a.support == "assisted"} - used
    return Forecast(
        fights=count,
        verdict=_verdict(winners, fates),
        party_wins=winners["party"] / count,
        party_wins_interval=interval_of_share(winners["party"] / count, count),
        stalemates=winners["nobody"] / count,
        rounds=fmean(rounds),
        rounds_interval=_interval_of_mean(rounds),
        rounds_chart=_chart(rounds, range(min(rounds), max(rounds) + 1)),
        reach_wounds=fmean(wounded),
        reach_wounds_interval=_interval_of_mean(wounded),
        reach_wounds_chart=_chart(wounded, range(len(party) + 1)),
        adventurers=fates,
        harm=dict(sorted(harm.items(), key=lambda pair: -pair[1])),
        assumptions=assumptions(fight),
        unused=sorted(idle),
        only_named=[one.name for one in party if _is_only_named(one.sheet)],
    )


def interval_of_share(share: float, count: int) -> Interval:
    """Wilson's, which stays honest near 0 and 1."""
    weight = _Z**2 / count
    spread = _Z * sqrt(share * (1 - share) / count + weight / count / 4)
    low, high = ((share + weight / 2 + side) / (1 + weight) for side in (-spread, spread))
    return max(low, 0), min(high, 1)


def assumptions(fight: Fight) -> list[str]:
    ground = "Distances and cover come from the map, and each attacks the nearest foe."
    if not uses_the_map(fight):
        why = "Not everybody is on the map, so the" if fight.board else "The"
        ground = f"{why} sides start {STARTING_FEET} feet apart, and each picks a foe at random."
    on_a_word = any(one.arrives == 0 for one in fight.combatants)
    return [
        ground,
        "A target is kept until it drops.",
        "Whoever has no hit points and no wounds left gives up, and is left alone.",
        "Each uses their best weapon, readies it, and takes the stance and options that help most.",
        "Spare points go on deflecting and on reactions in one's own defense. Nobody calls shots.",
        "The party gives first aid to its dying at once, from wherever it stands.",
        "Total cover counts as heavy.",
        *[f"Those who wait for your word arrive in round {CALLED_WAVES_ROUND}."] * on_a_word,
        f"A fight that lasts {ROUND_LIMIT} rounds is a stalemate.",
    ]


def _is_only_named(sheet: Sheet) -> bool:
    blank = Sheet(sheet.name)
    return all(getattr(sheet, field) == getattr(blank, field) for field in _TELLING)


def fatal_beyond_the_aim(fates: Sequence[Fate]) -> float:
    """How many more take a fatal effect, on average, than in a good fight."""
    return sum(fate.fatal for fate in fates) - min(max(len(fates) / 4, 0.5), 1)


def deaths_beyond_hard(fates: Sequence[Fate]) -> float:
    """From 0 upward, the fight is deadly."""
    return sum(fate.death for fate in fates) - 0.5


def _verdict(winners: Counter[str], fates: list[Fate]) -> str:
    """The book's aim (p. 276) is for a party of four or five; a smaller one is held to less."""
    count, scale = winners.total(), min(len(fates) / 4, 1)
    wounded = sum(fate.wounds for fate in fates)
    if winners["nobody"] > count / 2:
        return "Stalemate"
    if winners["foes"] >= count / 5 or deaths_beyond_hard(fates) >= 0:
        return "Deadly"
    if wounded > 2.5 * scale or fatal_beyond_the_aim(fates) > 0:
        return "Hard"
    return "Good" if wounded >= 0.75 * scale else "Easy"


def _interval_of_mean(values: Sequence[int]) -> Interval:
    spread = _Z * pstdev(values) / sqrt(max(len(values) - 1, 1))
    return max(fmean(values) - spread, 0), fmean(values) + spread


def _chart(values: Sequence[int], bars: range) -> dict[int, float]:
    counts = Counter(values)
    return {bar: counts[bar] / len(values) for bar in bars}
