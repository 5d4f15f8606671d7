"""Awards in words, one by one or added up."""

from collections.abc import Iterable

from tephra_desk.core.modifiers import plain
from tephra_desk.core.report import Gain, LogLine
from tephra_desk.core.wording import listed, tallied
from tephra_desk.prep.game import Game


def in_words(game: Game, gain: Gain) -> str:
    gains = [f"{plain(gain.experience)} experience"] * bool(gain.experience)
    gains += [game.in_coins(gain.money)] * (gain.money > 0) + tallied(gain.things)
    deeds = [f"gains {listed(gains)}"] * bool(gains)
    deeds += [f"pays {game.in_coins(-gain.money)}"] * (gain.money < 0)
    return "; ".join((*deeds, *gain.results))


def summed(game: Game, lines: Iterable[LogLine]) -> list[LogLine]:
    """One line for each who was given anything."""
    own: dict[str, list[LogLine]] = {}
    for line in lines:
        own.setdefault(line.subject, []).append(line)
    told = {name: in_words(game, _sum(theirs)) for name, theirs in own.items()}
    return [LogLine(name, f"{words}.") for name, words in told.items() if words]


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
