"""What the panels share: the open saga, where in it the narrator is, and the way to change it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar, cast

from PySide6.QtCore import Signal

from tephra_desk.core.errors import BadInputError, DeskError, RefusedError
from tephra_desk.core.interview import AwaitingDiceError, Interview
from tephra_desk.core.questions import RollQuestion
from tephra_desk.core.report import gist
from tephra_desk.gui.attention import AttentionOf, C_co
from tephra_desk.gui.front import front_of
from tephra_desk.gui.preferences import DESK_ROLLS, Preferences
from tephra_desk.gui.workspaces import Workspace
from tephra_desk.prep import encounters, journal, library, party
from tephra_desk.prep.campaign import Campaign, CampaignOf
from tephra_desk.prep.games import USUAL, game_of
from tephra_desk.prep.records import Records
from tephra_desk.saga.history import Step
from tephra_desk.stage import Chore, Stage
from tephra_desk.table.commands import Act, Command, Muster, NewFight
from tephra_desk.table.house_rules import HouseRules
from tephra_desk.table.state import Combatant, Fight

if TYPE_CHECKING:
    from tephra_desk.prep.search import Search

Order = Command | Chore
F_co = TypeVar("F_co", bound=Fight, covariant=True)
H_co = TypeVar("H_co", bound=HouseRules, covariant=True)


class Place(NamedTuple):
    workspace: Workspace
    key: str


class SessionOf(AttentionOf[C_co], Generic[C_co, F_co, H_co]):
    logged = Signal(tuple)  # New log lines.
    reloaded = Signal()  # The log must be read again.
    arrived = Signal()  # At another stage; sent before `changed`.
    leaving = Signal()  # Text that is being typed must be saved now.
    opened = Signal()  # A file, of this saga or another.
    abandoned = Signal()  # Another saga has taken this one's place.
    overtaken = Signal(bool)  # Another file is open. With whether it holds the unsaved text.
    recast = Signal()  # The saga is of another game than the last; sent before all else.
    jotted = Signal()  # Typed text has been saved.
    typing = Signal()  # Typed text is waiting to be saved.
    line_sought = Signal(str)  # A line of the log.
    held_up = Signal(object, object)  # A command that needs dice or a ruling, and its interview.
    said = Signal(str)
    screened = Signal(str)  # What the player screen is doing.
    failed = Signal(object)
    failed_again = Signal(object)  # An autosave, in a way that has already been told.

    def __init__(self, preferences: Preferences, dice: Random | None = None) -> None:
        super().__init__(front_of(USUAL))
        self.preferences = preferences
        self.dice = dice or Random()
        self._desk: Campaign | None = None
        self.ruleset = USUAL
        self.workspace: Workspace = "play"
        self.page = ""  # Of the journal.
        self.unsaved_text: dict[object, Callable[[Records], Chore]] = {}  # By the box it is in.
        self._text_failure = ""
        self._last_stages: dict[Workspace, Stage[Fight]] = {}
        self._left_selected: dict[str, list[int]] = {}  # By stage.
        self._search: Search | None = None
        self._away = False  # On a visit, of which the panels know nothing.

    @property
    def is_open(self) -> bool:
        return self._desk is not None

    @property
    def desk(self) -> CampaignOf[F_co, H_co]:
        assert self._desk is not None
        return cast("CampaignOf[F_co, H_co]", self._desk)

    @property
    def fight(self) -> F_co:
        if self._desk is None:
            return cast("F_co", game_of(self.ruleset).rules.fight_type())
        return self.desk.fight

    @property
    def search(self) -> "Search":
        from tephra_desk.prep.search import Search

        if self._search is None or self._search.documents is not self.desk.documents:
            self._search = Search(self.desk.documents)
        return self._search

    def use(
        self,
        desk: Campaign | None,
        workspace: Workspace = "play",
        *,
        going_on: bool = False,
        holds_text: bool = False,
    ) -> None:
        """`going_on` with the same saga keeps its place and selection, and so its open card."""
        same = going_on and desk and self.can_go_on_in(desk)
        if not (same and desk and desk.saga.revision == self.desk.saga.revision):
            self.unsaved_text = {}
            self.overtaken.emit(holds_text)
        if self._desk:
            self._desk.close()
        self._desk = desk
        if desk:
            self.opened.emit()
        if not same:
            self.workspace, self.page, self._last_stages, self._selection = workspace, "", {}, []
            self._left_selected = {}
            if desk and desk.rules.id != self.ruleset:
                self.ruleset, self.front = desk.rules.id, front_of(desk.rules.id)
                self.recast.emit()
            self.abandoned.emit()
        if desk and self.workspace != "play":
            desk.go_to(self._stage_in(self.workspace, ""))
        self._after_jump(self._selection)
        if desk and not same:
            self._catch_up()
            self._begin_with_the_party()

    def can_go_on_in(self, desk: Campaign) -> bool:
        mine = self._desk
        return mine is not None and (desk.rules, desk.fight_id) == (mine.rules, mine.fight_id)

    def interview(self) -> Interview:
        return Interview(self.dice, self._desk_rolls)

    def perform(self, command: Command, *, offering: bool = False) -> None:
        """Does it at once, or hands it to the Action panel if dice or a ruling are needed.

        With `offering`, a reaction, a stunt or a choice that has no roll is reason enough.
        """
        interview = self.interview()
        try:
            if self._wants_a_card(command, interview, offering=offering):
                self.held_up.emit(command, interview)
            else:
                self.apply(command, interview)
        except AwaitingDiceError:
            self.held_up.emit(command, interview)
        except (RefusedError, BadInputError) as refusal:
            if isinstance(refusal, RefusedError) and refusal.can_override:
                self.held_up.emit(command, interview)
            else:
                self.said.emit(str(refusal))

    def _wants_a_card(self, command: Command, interview: Interview, *, offering: bool) -> bool:
        """So does a blast that catches anybody, though the desk could roll it all."""
        primed = self.front.primed(self.fight)
        if not (offering or primed):
            return False
        outcome = self.desk.preview(command, interview)
        if self.front.primed(outcome.fight) < primed and (outcome.rolls or outcome.choices):
            return True
        asked = (choice.question for choice in outcome.choices)
        return offering and any(q.kind == "reaction" or q.price or q.stands_alone for q in asked)

    def apply(self, order: Order, interview: Interview) -> bool:
        """False if it could not be saved, in which case nothing has changed."""
        self.leaving.emit()
        before, stage_id = self.fight, self.desk.stage.id
        try:
            if isinstance(order, Chore):
                self.desk.commit(order)
                lines = order.log
            else:
                lines = self.desk.run(order, interview, new_fight=isinstance(order, NewFight)).log
        except (RefusedError, BadInputError):
            raise
        except DeskError as error:
            self.failed.emit(error)
            return False
        if self._away:
            self.said.emit(str(lines[0]) if lines else "")
            return True
        self._note_who_acted(before, order.who if isinstance(order, Act) else None)
        if isinstance(order, Chore) and order.about and self.workspace == "journal":
            self.page = order.about
        if self.desk.playing:
            self.workspace = "play"
        if stage_id != self.desk.stage.id:
            self._come_from(stage_id)
        else:
            self._follow(before)
            self.logged.emit(lines)
            self.changed.emit()
        names = [each.name for each in (*before.combatants, *self.fight.combatants)]
        self.said.emit("" if self.workspace in ("play", "party") else gist(lines, names))
        return True

    def do(self, make: Callable[[Records], Order]) -> None:
        """A chore or a command that asks for nothing, made from the saga as it is."""
        self.leaving.emit()
        try:
            self.apply(make(self.desk.documents), self.interview())
        except (RefusedError, BadInputError) as refusal:
            self.said.emit(str(refusal))

    def jot(self, box: object, make: Callable[[Records], Chore], *, unasked: bool = False) -> bool:
        """Saves text that is being typed, and disturbs nothing."""
        try:
            self.desk.commit(make(self.desk.documents))
        except DeskError as error:
            is_known = bool(self.unsaved_text) and str(error) == self._text_failure
            self.unsaved_text[box], self._text_failure = make, str(error)
            (self.failed_again if unasked and is_known else self.failed).emit(error)
            return False
        self.unsaved_text.pop(box, None)
        self.jotted.emit()
        return True

    def attempt(self, deed: Callable[[], str]) -> bool:
        """Shows what the deed says of itself, or why it failed."""
        try:
            self.said.emit(deed())
        except DeskError as error:
            self.failed.emit(error)
            return False
        return True

    def undo(self) -> None:
        self._travel(lambda: _told("Undone", self.desk.undo()))

    def redo(self) -> None:
        self._travel(lambda: _told("Redone", self.desk.redo()))

    def go(self, workspace: Workspace, key: str = "") -> None:
        """`key` is a fight, an entry, an encounter or a page; by default, the last one there."""

        def go() -> str:
            if workspace == "play" and key not in ("", self.desk.fight_id):
                self.desk.open_fight(key)
            else:
                self.desk.go_to(cast("Stage[F_co] | None", self._stage_in(workspace, key)))
            self.workspace = workspace
            self.page = key if key and workspace == "journal" else self.page
            return ""

        self._travel(go)
        self._catch_up()
        self._begin_with_the_party()

    @property
    def place(self) -> Place:
        stage = self.desk.stage
        return Place(self.workspace, stage.key if isinstance(stage, library.Shelf) else stage.id)

    @contextmanager
    def visiting(self, place: Place) -> Iterator[None]:
        """Steps are taken there, while the window stays where it is."""
        if place == self.place:
            yield
            return
        self.leaving.emit()
        desk, workspace, before = self.desk, self.workspace, self.fight
        home = None if desk.playing else desk.stage
        try:
            desk.go_to(cast("Stage[F_co]", self._stage_at(place)))
            self.workspace, self._away = place.workspace, True
            desk.catch_up()
            yield
        finally:
            self.workspace, self._away = workspace, False
            desk.go_to(home)
            self._follow(before)
            self._catch_up()
            self.reloaded.emit()
            self.changed.emit()

    def _stage_at(self, place: Place) -> Stage[Fight] | None:
        if place.workspace == "play":
            return party.PlayedFight(self.desk.documents, place.key)
        if place.workspace == "encounters":
            return encounters.Prepared(self.desk.documents, place.key)
        return self._stage_in(*place)

    def _catch_up(self) -> None:
        try:
            if self.desk.catch_up():
                self.reloaded.emit()
                self.changed.emit()
        except DeskError as error:
            self.failed.emit(error)

    def _begin_with_the_party(self) -> None:
        """A saga's first fight is there without a card, which would have brought them in."""
        desk = self.desk
        is_untouched = desk.playing and not (desk.fight.combatants or desk.next_redo)
        if is_untouched and not desk.fights() and (members := party.living(desk.documents)):
            self.perform(Muster(party=members))

    def _stage_in(self, workspace: Workspace, key: str) -> Stage[Fight] | None:
        documents = self.desk.documents
        last = self._last_stages.get(workspace)
        match workspace:
            case "play":
                return None
            case "party":
                return party.Camp(documents)
            case "library":
                return library.Shelf(documents, key or getattr(last, "key", ""))
            case "encounters":
                kept = self.preferences.encounter_in(self.desk.saga.path)
                return encounters.choose(documents, key, last.id if last else kept)
            case "journal":
                return journal.Reading(documents)

    def _travel(self, go: Callable[[], str]) -> None:
        self.leaving.emit()
        before, stage_id = self.fight, self.desk.stage.id
        try:
            message = go()
        except RefusedError as refusal:
            message = str(refusal)
        except DeskError as error:
            self.failed.emit(error)
            return
        if stage_id != self.desk.stage.id:
            self._come_from(stage_id)
        else:
            self._follow(before)
            self.reloaded.emit()
            self.changed.emit()
        self.said.emit(message)

    def _come_from(self, stage_id: str) -> None:
        self._left_selected[stage_id] = self._selection
        self._after_jump(self._left_selected.get(self.desk.stage.id, ()))

    def _after_jump(self, selection: Sequence[int]) -> None:
        self._selection, self.last_targets = list(selection), {}
        if self._desk:
            self._last_stages[self.workspace] = self._desk.stage
            if self.workspace == "encounters":
                self.preferences.keep_encounter(self._desk.saga.path, self._desk.stage.id)
        self._follow(self.fight)
        self.arrived.emit()
        self.reloaded.emit()
        self.changed.emit()

    def _desk_rolls(self, question: RollQuestion) -> bool:
        whom = self.preferences[DESK_ROLLS]
        return whom == "everyone" or (whom == "npcs" and not question.by_player)


def _told(deed: str, step: Step) -> str:
    if step.in_part:
        return f"{deed}, but for what has since been changed elsewhere: {step.label}"
    return f"{deed}: {step.label}"


Session = SessionOf[Combatant, Fight, HouseRules]  # Of any game.
AnySession = SessionOf[Any, Any, Any]  # For a function that may be either game's.
