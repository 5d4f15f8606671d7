"""Stories (pp. 53-71)."""

from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.commands import Grab
from tephra_desk.rulesets.tephra.handlers.races import ignore_fatigue
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.values import attack_of


def is_grab(case: Case) -> bool:
    return isinstance(attack_of(case).command, Grab)


def take_heart(use: Use, who: int) -> None:
    ignore_fatigue(use, who, "enraptured")
