"""The book's rules of thumb for a fight (p. 276), set against the party."""

from collections.abc import Sequence

from tephra_desk.core.wording import counted
from tephra_desk.rulesets.tephra.sheet import Sheet

LONE_FOE_LEVELS_ABOVE = (3, 6)
AIM = "Aim to put one or two adventurers into wounds, and seldom any into fatal effects (p. 276)."


def rules_of_thumb(party: Sequence[Sheet], foes: Sequence[Sheet]) -> list[str]:
    if not party or not foes:
        return [AIM, "Add the party to compare it with these foes."][: 1 + bool(foes)]
    lines = [f"{_side(foes, 'foe')}, against {_side(party, 'adventurer')}."]
    chief = max(foes, key=lambda foe: (foe.role == "villain", foe.ap, foe.level, foe.hp))
    points = _middle([sheet.ap for sheet in party])
    if chief.role == "villain" or foes.count(chief) == 1:  # A mob has no main foe.
        lines.append(
            f"A main foe should have more AP than an adventurer, so at least {points + 1}. "
            f"{chief.name} has {chief.ap}."
        )
    if len(foes) == 1 and (levels := [sheet.level for sheet in party if sheet.level]):
        low, high = (_middle(levels) + above for above in LONE_FOE_LEVELS_ABOVE)
        fit = "too weak" if chief.level < low else "too strong" if chief.level > high else "right"
        found = f" Level {chief.level} is {fit}." if chief.level else ""
        lines.append(f"A lone foe should be of level {low} to {high}.{found}")
    return [*lines, AIM]


def _middle(numbers: Sequence[int]) -> int:
    return sorted(numbers)[len(numbers) // 2]


def _side(sheets: Sequence[Sheet], noun: str) -> str:
    levels = sorted({sheet.level for sheet in sheets if sheet.level})
    span = "–".join(map(str, dict.fromkeys(levels[:1] + levels[-1:])))
    points, pools = sum(sheet.ap for sheet in sheets), sum(sheet.hp for sheet in sheets)
    of_level = f" of level {span}" * bool(span)
    return f"{counted(len(sheets), noun)}{of_level} with {points} AP and {pools} HP in all"
