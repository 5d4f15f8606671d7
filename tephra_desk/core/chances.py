"""The chance of each total that a roll can come to."""

from collections import defaultdict
from functools import lru_cache

from msgspec.structs import replace

from tephra_desk.core.questions import RollAnswer, RollQuestion, settle

Chances = dict[int, float]  # In rising order.
_NEGLIGIBLE = 1e-13


def chances_of(question: RollQuestion, answer: RollAnswer, extra_dice: int = 0) -> Chances:
    """`answer` may switch modifiers. With `extra_dice` the best counts or, below 0, the worst."""
    plain = replace(question, key="", roller="", title="", row="")
    return _chances(plain, RollAnswer(without=answer.without, extra=answer.extra), extra_dice)


@lru_cache(maxsize=512)
def _chances(question: RollQuestion, answer: RollAnswer, extra_dice: int) -> Chances:
    found: Chances = defaultdict(float)
    # Dice that roll again are the same but for their sum, so one of each sum stands for all.
    unfinished: list[tuple[tuple[int, ...], float]] = [((), 1.0)]
    while unfinished:
        further: dict[int, tuple[tuple[int, ...], float]] = {}
        for faces, chance in unfinished:
            if roll := settle(question, replace(answer, faces=faces)):
                found[roll.total] += chance
                continue
            for face in range(1, question.sides + 1) if chance > _NEGLIGIBLE else ():
                longer = (*faces, face)
                key = sum(longer) * (-1 if question.wants_more(longer) else 1)
                further[key] = longer, further.get(key, ((), 0))[1] + chance / question.sides
        unfinished = list(further.values())
    kept, so_far, dice = {}, 0.0, abs(extra_dice) + 1
    for total in sorted(found, reverse=extra_dice < 0):
        kept[total] = (so_far + found[total]) ** dice - so_far**dice
        so_far += found[total]
    return dict(sorted(kept.items()))
