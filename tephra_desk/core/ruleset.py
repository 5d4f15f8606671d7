"""What the desk needs of a game."""

from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct

from tephra_desk.core.questions import Ask, Choice, Roll
from tephra_desk.core.report import LogLine

FightT = TypeVar("FightT", bound=Struct)
CommandT = TypeVar("CommandT", bound=Struct)
HouseRulesT = TypeVar("HouseRulesT", bound=Struct)


class Outcome(Struct, Generic[FightT], frozen=True):
    fight: FightT
    log: tuple[LogLine, ...]
    rolls: tuple[Roll, ...]
    choices: tuple[Choice, ...]
    totals: dict[str, int]  # By purpose: what the first such roll came to in the end.
    headline: str = ""  # What to call the step, if its log begins with a reaction to it.


class RuleSet(Protocol[FightT, CommandT, HouseRulesT]):
    """Fights and house rules are frozen structs whose defaults make a blank one."""

    id: str
    fight_type: type[FightT]
    house_rules_type: type[HouseRulesT]

    def resolve(
        self, fight: FightT, command: CommandT, house_rules: HouseRulesT, ask: Ask
    ) -> Outcome[FightT]:
        """Pure. Raises `RefusedError` or `BadInputError`, and whatever `ask` raises."""

    def read_command(self, step: dict[str, Any]) -> CommandT:
        """The command that a fight script's step stands for, checked against its limits."""
