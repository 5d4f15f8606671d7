"""What the panels share: the open saga, who is selected, and the way to change either."""

from collections.abc import Callable, Sequence
from random import Random

from PySide6.QtCore import QObject, Signal

from tephra_desk.core.errors import BadInputError, DeskError, RefusedError
from tephra_desk.core.interview import AwaitingDiceError, Interview
from tephra_desk.core.questions import RollQuestion
from tephra_desk.desk import Desk
from tephra_desk.gui.preferences import DESK_ROLLS, Preferences
from tephra_desk.rulesets.tephra import gear, turns
from tephra_desk.rulesets.tephra.commands import Act, Command, NewFight
from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.state import Combatant, Fight

TephraDesk = Desk[Fight, Command, HouseRules]
Order = Command | HouseRules


class Session(QObject):
    changed = Signal()  # The fight or the selection; sent only after a commit.
    logged = Signal(tuple)  # New log lines.
    reloaded = Signal()  # The log must be read again.
    location_changed = Signal()
    held_up = Signal(object, object)  # A command that needs dice or a ruling, and its interview.
    said = Signal(str)
    failed = Signal(object)

    def __init__(self, preferences: Preferences, dice: Random | None = None) -> None:
        super().__init__()
        self.preferences = preferences
        self.dice = dice or Random()
        self.location = "torso"  # The body part in play.
        self.last_targets: dict[int, int] = {}
        self._desk: TephraDesk | None = None
        self._selection: list[int] = []
        self._picked: int | None = None  # Of those acting, whom the narrator has just selected.
        self._last_to_act: int | None = None

    @property
    def is_open(self) -> bool:
        return self._desk is not None

    @property
    def desk(self) -> TephraDesk:
        assert self._desk is not None
        return self._desk

    @property
    def fight(self) -> Fight:
        return self._desk.fight if self._desk else Fight()

    @property
    def selection(self) -> list[Combatant]:
        found = map(self.fight.get, self._selection)
        return [each for each in found if each]

    @property
    def selected(self) -> Combatant | None:
        return next(iter(self.selection), None)

    def actor(self) -> Combatant | None:
        """Who acts by default. A squad's member goes on until too spent to attack."""
        fight = self.fight
        if not fight.running:
            return self.selected
        acting = {each.id: each for each in turns.acting(fight) if each.in_play}
        if self._picked in acting:
            return acting[self._picked]
        last = self.last_to_act()
        if last and last.id in acting and last.ap >= gear.usual_arm(last).cost:
            return last
        return max(acting.values(), key=lambda each: each.ap, default=last)

    def last_to_act(self) -> Combatant | None:
        """In this turn; before anybody has, whoever leads it."""
        last = self.fight.get(self._last_to_act)
        return last if last and last.turn == "now" else self.fight.get(self.fight.active)

    def use(self, desk: TephraDesk | None) -> None:
        """The same fight in another file keeps its selection, and so its open card."""
        same = desk and self._desk and desk.fight_id == self._desk.fight_id
        selection = self._selection if same else []
        if self._desk:
            self._desk.close()
        self._desk = desk
        self._after_jump(selection)

    def select(self, ids: Sequence[int]) -> None:
        self._selection = list(ids)
        if len(ids) == 1 and (one := self.selected) and one.turn == "now":
            self._picked = one.id
        self.changed.emit()

    def toggle(self, ids: Sequence[int]) -> None:
        others = [each for each in self._selection if each not in ids]
        all_in = len(self._selection) - len(others) == len(ids)
        self.select(others if all_in else [*others, *ids])

    def point_at(self, part: str) -> None:
        if part != self.location:
            self.location = part
            self.location_changed.emit()

    def interview(self) -> Interview:
        return Interview(self.dice, self._desk_rolls)

    def perform(self, command: Command) -> None:
        """Does it at once, or hands it to the Action panel if dice or a ruling are needed."""
        interview = self.interview()
        try:
            self.apply(command, interview)
        except AwaitingDiceError:
            self.held_up.emit(command, interview)
        except (RefusedError, BadInputError) as refusal:
            if isinstance(refusal, RefusedError) and refusal.can_override:
                self.held_up.emit(command, interview)
            else:
                self.said.emit(str(refusal))

    def apply(self, order: Order, interview: Interview) -> bool:
        """False if it could not be saved, in which case nothing has changed."""
        before, fight_id = self.fight, self.desk.fight_id
        try:
            if isinstance(order, HouseRules):
                self.desk.set_house_rules(order)
                lines = tuple(self.desk.log(last_steps=1))
            else:
                lines = self.desk.run(order, interview, new_fight=isinstance(order, NewFight)).log
        except (RefusedError, BadInputError):
            raise
        except DeskError as error:
            self.failed.emit(error)
            return False
        if isinstance(order, Act) and order.who and before.named(order.who).turn == "now":
            self._picked, self._last_to_act = None, before.named(order.who).id
        if fight_id != self.desk.fight_id:
            self._after_jump()
        else:
            self._follow(before)
            self.logged.emit(lines)
            self.said.emit("")
            self.changed.emit()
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
        self._travel(lambda: f"Undone: {self.desk.undo().label}")

    def redo(self) -> None:
        self._travel(lambda: f"Redone: {self.desk.redo().label}")

    def open_fight(self, fight_id: str) -> None:
        def go() -> str:
            self.desk.open_fight(fight_id)
            return ""

        self._travel(go)

    def _travel(self, go: Callable[[], str]) -> None:
        before, fight_id = self.fight, self.desk.fight_id
        try:
            message = go()
        except RefusedError as refusal:
            message = str(refusal)
        except DeskError as error:
            self.failed.emit(error)
            return
        if fight_id != self.desk.fight_id:
            self._after_jump()
        else:
            self._follow(before)
            self.reloaded.emit()
            self.changed.emit()
        self.said.emit(message)

    def _after_jump(self, selection: Sequence[int] = ()) -> None:
        self._selection, self.last_targets = list(selection), {}
        self._follow(self.fight)
        self.reloaded.emit()
        self.changed.emit()

    def _follow(self, before: Fight) -> None:
        """The selection goes to whoever's turn has begun, or else to whoever has just arrived."""
        fight = self.fight
        arrivals = [each.id for each in fight.combatants if each.id > before.last_id]
        new_turn = (fight.active, fight.round) != (before.active, before.round)
        if new_turn:
            self._picked = self._last_to_act = None
        if fight.active is not None and (new_turn or not self.selection):
            self._selection = [fight.active]
        elif arrivals or not self.selection:
            self._selection = arrivals or [each.id for each in fight.combatants[:1]]

    def _desk_rolls(self, question: RollQuestion) -> bool:
        whom = self.preferences[DESK_ROLLS]
        return whom == "everyone" or (whom == "npcs" and not question.by_player)
