"""A fight as every game has it. Each game adds fields of its own."""

from typing import Generic, Literal, TypeVar

from tephra_desk.core.errors import AbsentError
from tephra_desk.core.grid import Cell
from tephra_desk.table.board.marks import Board, Spot
from tephra_desk.table.profile import Profile
from tephra_desk.table.terms import Allegiance, Amount, Record

_OPPOSITE = {"ally": "foe", "foe": "ally"}


class Combatant(Record, frozen=True, kw_only=True):
    id: int
    name: str
    sheet: Profile
    hp: int
    letter: str = ""  # The narrator's one-key handle on this combatant.
    priority: int | None = None
    turn: Literal["to-come", "now", "done"] = "to-come"
    squad: str = ""
    handler: int | None = None  # Whose turn it shares.
    hidden: bool = False  # From the players.
    out: bool = False  # Fled, surrendered, absent or down.
    dead: bool = False
    side: Allegiance | None = None  # In this fight, where it is not the stat block's.
    origin: str = ""  # The library entry or member of the party of which this is a copy.
    arrives: int | None = None  # While waiting out of the fight: the round, or 0 on a word.
    spot: Spot | None = None
    looks: int = 0  # To the players, no healthier than this stage.

    @property
    def dead_word(self) -> str:
        return "dead"

    @property
    def in_play(self) -> bool:
        return not (self.dead or self.out)

    @property
    def is_waiting(self) -> bool:
        return self.arrives is not None and not self.dead

    @property
    def is_adventurer(self) -> bool:
        return self.sheet.role == "adventurer"

    @property
    def is_played(self) -> bool:
        """The players roll its dice and know its numbers."""
        return self.is_adventurer

    @property
    def is_fallen(self) -> bool:
        """Still in the turn order, but past fighting."""
        return False

    @property
    def is_passive(self) -> bool:
        """It takes no side of its own, and nobody stops for its turn."""
        return False

    @property
    def allegiance(self) -> Allegiance:
        return self.side or (
            "ally" if self.sheet.role == "adventurer" or self.sheet.ally else "foe"
        )

    @property
    def with_party(self) -> bool:
        return self.allegiance == "ally"

    def is_against(self, other: "Combatant") -> bool:
        return _OPPOSITE.get(self.allegiance) == other.allegiance

    @property
    def slot(self) -> int | str:
        """Equal for those who share a turn: a squad, or a handler and their animals."""
        return self.squad or self.handler or self.id


C_co = TypeVar("C_co", bound=Combatant, covariant=True)


class FightOf(Record, Generic[C_co], frozen=True):
    title: str = "New fight"
    phase: Literal["set-up", "running", "over"] = "set-up"
    round: int = 0
    active: int | None = None
    combatants: tuple[C_co, ...] = ()  # In turn order.
    last_id: int = 0
    last_numbers: dict[str, int] = {}  # By kind, so that no number is given twice.
    encounter: str = ""  # The one from which it was launched.
    board: Board | None = None

    @property
    def is_contested(self) -> bool:
        fighters = (each for each in self.combatants if not (each.is_passive or each.is_fallen))
        sides = {each.allegiance for each in fighters if each.in_play or each.is_waiting}
        return sides >= {"ally", "foe"}

    @property
    def running(self) -> bool:
        return self.phase == "running"

    @property
    def flares(self) -> tuple[Cell, ...]:
        """Lights that are no marks of the map."""
        return ()

    def get(self, combatant_id: int | None) -> C_co | None:
        for each in self.combatants:
            if each.id == combatant_id:
                return each
        return None

    def named(self, name: str) -> C_co:
        for each in self.combatants:
            if each.name == name:
                return each
        raise AbsentError(name)


Fight = FightOf[Combatant]  # Of any game.


class Veteran(Record, frozen=True, kw_only=True):
    """Somebody who brings the last fight's hurts along."""

    sheet: Profile
    hp: Amount
    out: bool = False
    dead: bool = False
    origin: str = ""
