"""Awards in words, one by one or added up."""

from collections.abc import Iterable

from tephra_desk.core.modifiers import plain
from tephra_desk.core.report import Gain, LogLine
from tephra_desk.core.wording import listed, tallied
from tephra_desk.prep.game import Game

_OF_SEVERAL = {"gains": "each gain", "pays": "each pay", "is": "are"}


def in_words(game: Game, gain: Gain) -> str:
    return "; ".join(_deeds(game, gain))


def _deeds(game: Game, gain: Gain) -> list[str]:
    coins = game.in_coins(abs(gain.money)).split(", ")
    gains = [f"{plain(gain.experience)} experience"] * bool(gain.experience)
    gains += coins * (gain.money > 0) + tallied(gain.things)
    deeds = [f"gains {listed(gains)}"] * bool(gains)
    deeds += [f"pays {listed(coins)}"] * (gain.money < 0)
    return [*deeds, *gain.results]


def summed(game: Game, lines: Iterable[LogLine]) -> list[LogLine]:
    """Those who came by the same share a line."""
    own: dict[str, list[LogLine]] = {}
    for line in lines:
        own.setdefault(line.subject, []).append(line)
    doers: dict[str, list[str]] = {}
    for name, theirs in own.items():
        for deed in _deeds(game, _sum(theirs)):
            doers.setdefault(deed, []).append(name)
    told = []
    for deed, names in doers.items():
        verb, _, rest = deed.partition(" ")
        if names[1:] and verb in _OF_SEVERAL:
            told.append(LogLine(listed(names), f"{_OF_SEVERAL[verb]} {rest}."))
        else:
            told += [LogLine(name, f"{deed}.") for name in names]
    return told


def _sum(lines: list[LogLine]) -> Gain:
    """A level that is reached outdates those before it."""
    gains = [line.gain for line in lines if line.gain]
    others = [line.text.removesuffix(".") for line in lines if not line.gain]
    return Gain(
        sum(gain.experience for gain in gains),
        sum(gain.money for gain in gains),
        tuple(thing for gain in gains for thing in gain.things),
        (*others, *next((gain.results for gain in reversed(gains) if gain.results), ())),
    )
