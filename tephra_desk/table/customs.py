"""What the shared rules of turns and arrivals leave to each game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from tephra_desk.core.grid import Cell
from tephra_desk.core.questions import Roll
from tephra_desk.table.board.units import Unit
from tephra_desk.table.state import Combatant

C = TypeVar("C", bound=Combatant)


class Customs(ABC, Generic[C]):
    """A game's scene has these. Sheets, veterans and commands are that game's own."""

    priority_word = "priority"
    unit = Unit()
    maxima: tuple[str, ...] = ("hp",)  # Of a stat block, those that setting a pool can raise.
    kept_for_a_rerun: tuple[str, ...] = ("title", "last_id", "last_numbers", "encounter", "board")

    @staticmethod
    @abstractmethod
    def check_sheet(sheet: Any) -> None:
        """Raises `BadInputError` for what the game does not know."""

    @staticmethod
    @abstractmethod
    def check_veteran(veteran: Any) -> None: ...

    @staticmethod
    @abstractmethod
    def check_fight(fight: Any) -> None:
        """Of a saved fight, what `carry_over.check_fight` cannot judge."""

    @staticmethod
    @abstractmethod
    def fresh(who: int, name: str, sheet: Any) -> C: ...

    @staticmethod
    @abstractmethod
    def refitted(old: C, sheet: Any) -> C:
        """With another stat block, and the same damage taken."""

    @staticmethod
    @abstractmethod
    def veteran_of(one: C) -> Any:
        """As the next fight will find them."""

    @staticmethod
    @abstractmethod
    def apparent_health(one: C) -> int:
        """From 0, for the unhurt."""

    @staticmethod
    @abstractmethod
    def tie_break(one: C) -> tuple[int, ...]:
        """Of equal priorities, the least goes first."""

    @abstractmethod
    def take_up(self, who: int, veteran: Any) -> None:
        """The veteran's hurts, besides hit points."""

    @abstractmethod
    def surprise(self, who: int) -> None: ...

    @abstractmethod
    def throw_priority(self, slots: Sequence[list[C]]) -> Sequence[Roll]:
        """One roll for each turn."""

    @abstractmethod
    def set_pools(self, who: int, command: Any) -> list[tuple[str, int, int]]:
        """Carries out the numbers of a `Set`. Returns each pool's name, before and after."""

    @abstractmethod
    def begin_turn(self, members: Sequence[int]) -> None:
        """Their turn is already marked as now."""

    @abstractmethod
    def end_turn(self, who: int) -> None:
        """All that ticks."""

    @abstractmethod
    def leave(self, who: int, *, died: bool) -> None:
        """The narrator has taken them out, killed them, or is about to remove them."""

    @abstractmethod
    def forget(self, gone: Sequence[int]) -> None:
        """Nothing may refer to those who have been removed."""

    @abstractmethod
    def end_fight(self) -> None: ...

    def begin_fight(self) -> None:
        """Before priority is rolled."""
        return

    def priority_rolled(self, slots: Sequence[list[C]], rolls: Sequence[Roll]) -> None:
        """Their totals are set, and they have yet to take their places."""
        return

    def begin_round(self) -> None:
        return

    def pass_turn(self) -> None:
        """Before another turn begins."""
        return

    def regrouped(self) -> None:
        return

    def tokens_moved(self) -> None:
        return

    def regridded(self, moved: Callable[[Cell], Cell]) -> None:
        """For whatever else lies on the map."""
        return
