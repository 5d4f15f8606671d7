"""What the window leaves to each game: how a combatant looks, how one moves, and all the rest."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from tephra_desk.prep.games import GAMES
from tephra_desk.table.house_rules import HouseRules
from tephra_desk.table.profile import Profile
from tephra_desk.table.state import Combatant, Fight

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from tephra_desk.core.grid import Cell
    from tephra_desk.core.interview import Interview
    from tephra_desk.core.questions import Choice
    from tephra_desk.core.showing import Showing
    from tephra_desk.gui.action_set import Action, Menus
    from tephra_desk.gui.cards.form import Card, FormOf
    from tephra_desk.gui.cards.looting import Looting
    from tephra_desk.gui.map.tokens import Token
    from tephra_desk.gui.panels.turn_rows import Chip, Hit, Pips, Pool
    from tephra_desk.gui.preferences import Setting
    from tephra_desk.gui.printing.fallback import Paper
    from tephra_desk.gui.session import SessionOf
    from tephra_desk.gui.widgets.drawing import Drawing
    from tephra_desk.gui.window import Window
    from tephra_desk.gui.workspaces import Column
    from tephra_desk.prep.game import Award
    from tephra_desk.prep.records import Encounter
    from tephra_desk.table.board.marks import Area, Board, Spot
    from tephra_desk.table.board.survey import Survey
    from tephra_desk.table.board.units import Unit
    from tephra_desk.table.commands import Command
    from tephra_desk.table.state import Veteran

S = TypeVar("S", bound=Profile)
C = TypeVar("C", bound=Combatant)
F = TypeVar("F", bound=Fight)
H = TypeVar("H", bound=HouseRules)


class LooksOf(ABC, Generic[C, F, H]):
    """A combatant in the turn order, the stat block, the party, and before the players."""

    @abstractmethod
    def pools(self, one: C) -> Sequence[Pool]:
        """One or two."""

    @abstractmethod
    def pips(self, one: C) -> Pips | None: ...

    @abstractmethod
    def chips(self, one: C) -> list[Chip]: ...

    def ties(self, fight: F, one: C) -> tuple[Chip, ...]:
        """The chips that it takes the whole fight to tell."""
        return ()

    @abstractmethod
    def health_word(self, one: C) -> str:
        """As the players are told it."""

    @abstractmethod
    def is_dying(self, one: C) -> bool: ...

    @abstractmethod
    def in_hand(self, one: C) -> str:
        """What is left of the turn."""

    @abstractmethod
    def reminders(self, one: C) -> Iterable[str]: ...

    @abstractmethod
    def stat_block(
        self, drawing: Drawing, session: SessionOf[C, F, H], one: C, wide: int
    ) -> None: ...

    def surroundings(self, fight: F) -> object:
        """Whatever else the stat block's numbers follow."""
        return None

    @abstractmethod
    def progress(self, one: C) -> tuple[int, int | None]:
        """Experience, and how much makes a level where the desk knows that."""

    def rank(self, one: C) -> tuple[int, str]:
        """The number on the party's page, and what it is. Only a level comes of experience."""
        return one.sheet.level or 1, "level"

    @abstractmethod
    def belongings(self, one: C) -> tuple[Iterable[str], Iterable[str]]:
        """For the party's page: what is carried besides plain gear, and what is to be proud of."""

    @abstractmethod
    def token(self, one: C, *, running: bool) -> Token: ...

    @abstractmethod
    def project(self, fight: F, house_rules: H) -> Showing[Board]:
        """All that the player screen is given."""


class FootworkOf(ABC, Generic[C, F]):
    """The map."""

    unit: Unit

    @abstractmethod
    def is_under_way(self, one: C) -> bool:
        """Has paid for ground that is still to be covered."""

    @abstractmethod
    def walk(self, one: C, to: Cell) -> Command: ...

    @abstractmethod
    def goal(self, command: Command) -> Cell | None:
        """Where it leads, if it is such a walk."""

    @abstractmethod
    def trip(self, survey: Survey, fight: F, one: C, to: Cell) -> tuple[Sequence[Cell], str, bool]:
        """A drag's route, its price in words, and whether it can be paid."""

    def is_riding(self, one: C) -> bool:
        return False

    def areas(self, fight: F) -> Iterable[Area]:
        """Those that are no marks of the map."""
        return ()

    def about(self, survey: Survey, fight: F, spot: Spot) -> Iterable[str]:
        """What of those lies on a place."""
        return ()


class Preview(Protocol):
    @property
    def sentences(self) -> Sequence[str]: ...

    @property
    def ruling(self) -> str | None: ...

    @property
    def settled(self) -> bool: ...


class Line(Protocol):
    """A command that was typed in the bar."""

    @property
    def preview(self) -> Preview: ...

    def carry_out(self, window: Window) -> bool: ...


class FrontOf(ABC, Generic[S, C, F, H]):
    looks: LooksOf[C, F, H]
    footwork: FootworkOf[C, F]
    menus: Menus
    buttons: Sequence[Action]  # For the top bar, in play.
    library_deeds: Sequence[Action] = ()
    settings: Sequence[Setting] = ()
    layouts: Mapping[str, list[Column]]
    contents: Mapping[str, Mapping[str, str]]  # Of the Rules panel: each link, and its search.
    examples = ""  # Of commands that can be typed in the bar.
    aimed: tuple[type[Command], ...]  # The actor's next card starts with the same target.

    @abstractmethod
    def furnish(self, window: Window) -> dict[str, QWidget]:
        """The game's own panels, by title.

        They go when another game comes, with any other child of the window that is the game's.
        """

    @abstractmethod
    def attack(self, form: FormOf[C, F, H]) -> Command: ...

    @abstractmethod
    def damage(self, form: FormOf[C, F, H]) -> Command: ...

    @abstractmethod
    def card_for(self, one: C, hit: Hit) -> tuple[Card, dict[str, Any]]:
        """What a click on a part of a row opens."""

    @abstractmethod
    def pip_clicked(self, one: C, place: int) -> Command: ...

    def primed(self, fight: F) -> int:
        """How many explosives are waiting to go off."""
        return 0

    @abstractmethod
    def vigour(self, one: C) -> tuple[bool, int]:
        """Whether there is enough left of the turn for an attack, and how much there is."""

    @abstractmethod
    def armed(self, form: FormOf[C, F, H], sheet: S) -> S:
        """Somebody who is added by name alone, with the weapon that the card is told of."""

    @abstractmethod
    def edit(self, window: Window, one: C | None) -> None:
        """Opens the stat-block editor."""

    @abstractmethod
    def paper(self) -> Paper[S, C, F]: ...

    @abstractmethod
    def more_awards(self, form: FormOf[C, F, H], members: Sequence[Veteran]) -> Award:
        """The game's own part of the Award card."""

    @abstractmethod
    def more_loot(
        self, form: FormOf[C, F, H], robbed: Sequence[C], looting: Looting
    ) -> tuple[Award, bool]:
        """The game's own part of the Loot card, and whether the encounter's hoard is in it."""

    def sizing_up(self, heroes: Sequence[S], foes: Sequence[S]) -> Iterable[str]:
        return ()

    def terms(self, encounter: Encounter) -> tuple[list[str], list[str]]:
        """An encounter's further rewards, and its surroundings."""
        return [], []

    def verdicts(self, window: Window, judged: Callable[[], None]) -> Callable[[str], str] | None:
        """Gives the verdict on an encounter, where the game can tell."""
        return None

    def odds(self, session: SessionOf[C, F, H], command: Command, interview: Interview) -> str:
        return ""

    def payer(self, session: SessionOf[C, F, H], actor: C, interview: Interview) -> C:
        """Whose points a card's deed takes."""
        return actor

    def is_purchase(self, choice: Choice) -> bool:
        """Whether it is one of many on sale after a roll, each of which gets a letter."""
        return False

    def locations_in(self, choice: Choice) -> Mapping[str, str]:
        """Where its list is of parts of a body: the key of each that has one."""
        return {}

    def set_up_offer(self, session: SessionOf[C, F, H], choice: Choice, button: QWidget) -> None:
        """A right-click on an offered reaction."""
        return

    def understand(self, session: SessionOf[C, F, H], typed: str) -> Line | None:
        """None for words that are no command; raises the reason why a command cannot be done."""
        return None

    def completions(self, session: SessionOf[C, F, H], typed: str) -> list[str]:
        return []

    def findable(self, window: Window) -> dict[str, Callable[[], object]]:
        """What else the bar can find, by label."""
        return {}

    def paste(self, window: Window) -> bool:
        """A stat block, into the library. False where the game reads none."""
        return False


# Of any game.
Looks = LooksOf[Combatant, Fight, HouseRules]
Front = FrontOf[Profile, Combatant, Fight, HouseRules]


def package_of(ruleset: str) -> str:
    return f"tephra_desk.gui.{GAMES[ruleset].package}"


def front_of(ruleset: str) -> Front:
    front: Front = import_module(f"{package_of(ruleset)}.front").FRONT
    return front
