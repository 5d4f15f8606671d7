"""Experience and money (pp. 26, 73, 277)."""

from msgspec.structs import replace

from tephra_desk.core.wording import counted
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.terms import TOP_LEVEL

EXPERIENCE_TO_A_LEVEL = 12
COINS = {"king": 100, "prince": 10, "duke": 1}
STARTING_PRINCES = (10, 18, 32, 58, 105, 190, 340, 615, 1100, 2000, 3570, 6425)


def points_at(level: int) -> int:
    return 3 + level // 4


def all_experience(sheet: Sheet) -> int:
    return (max(sheet.level, 1) - 1) * EXPERIENCE_TO_A_LEVEL + sheet.experience


def with_experience(sheet: Sheet, gained: int) -> Sheet:
    """The clock strikes twelve and a level begins; action points follow unless they are odd."""
    level = max(sheet.level, 1)
    total = max(all_experience(sheet) + gained, 0)
    reached = min(total // EXPERIENCE_TO_A_LEVEL + 1, TOP_LEVEL)
    left = min(total - (reached - 1) * EXPERIENCE_TO_A_LEVEL, EXPERIENCE_TO_A_LEVEL)
    points = points_at(reached) if sheet.ap == points_at(level) else sheet.ap
    return replace(sheet, level=reached, experience=left, ap=points)


def in_coins(dukes: int) -> str:
    words = []
    for coin, worth in COINS.items():
        count, dukes = divmod(dukes, worth)
        words += [counted(count, coin)] * bool(count)
    return ", ".join(words) or "no money"
