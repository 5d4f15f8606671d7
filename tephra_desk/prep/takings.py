"""A night's awards, added up from the lines that `awards.give` left in the log."""

import re
from collections.abc import Iterable

from tephra_desk.core.modifiers import plain
from tephra_desk.core.report import LogLine
from tephra_desk.core.wording import listed, tallied
from tephra_desk.prep.game import Game


def summed(game: Game, lines: Iterable[LogLine]) -> list[LogLine]:
    """One line for each who was given anything."""
    deeds: dict[str, list[str]] = {}
    for line in lines:
        deeds.setdefault(line.subject, []).extend(line.text.removesuffix(".").split("; "))
    return [LogLine(name, f"{told}.") for name, own in deeds.items() if (told := _sum(game, own))]


def _sum(game: Game, deeds: list[str]) -> str:
    worths = {game.in_coins(worth).removeprefix("1 "): worth for worth in game.coins.values()}
    amount = re.compile(rf"(−?\d[\d,]*) (experience|{'|'.join(worths)})s?(?:$|, | and | (?=\d))")
    experience = money = 0
    things, others, level = [], [], []
    for deed in deeds:
        verb, _, rest = deed.partition(" ")
        if verb in ("gains", "pays"):
            while found := amount.match(rest):
                count, rest = int(found[1].replace("−", "-").replace(",", "")), rest[found.end() :]
                if found[2] in worths:
                    money += count * worths[found[2]] * (-1 if verb == "pays" else 1)
                else:
                    experience += count
            things += _things(rest)
        elif deed.startswith("is now level"):
            level = [deed]
        else:
            others.append(deed)
    gains = [f"{plain(experience)} experience"] * bool(experience)
    gains += [game.in_coins(money)] * (money > 0) + tallied(things)
    told = [f"gains {listed(gains)}"] * bool(gains)
    told += [f"pays {game.in_coins(-money)}"] * (money < 0)
    return "; ".join(told + others + level)


def _things(words: str) -> list[str]:
    """Each one of "Rope, Cudgel ×2 and Dice"."""
    *most, last = words.split(", ")
    found = (re.fullmatch(r"(.+?)(?: ×(\d{1,4}))?", each) for each in (*most, *last.split(" and ")))
    return [each[1] for each in found if each for _ in range(int(each[2] or 1))]
