"""A card in progress: its form, its dice so far, and what would come of applying it."""

from contextlib import suppress
from typing import Any, NamedTuple

from msgspec.structs import replace

from tephra_desk.core.errors import BadInputError, RefusedError
from tephra_desk.core.grid import Cell
from tephra_desk.core.interview import Awaited, AwaitingDiceError, Interview
from tephra_desk.core.questions import Roll
from tephra_desk.core.report import LogLine
from tephra_desk.gui.cards.form import TARGET, Card, Form, IncompleteError
from tephra_desk.gui.session import Order, Session
from tephra_desk.table.commands import Command, NewFight


class Walk(NamedTuple):
    who: int
    to: Cell


class Draft:
    def __init__(
        self,
        session: Session,
        card: Card,
        values: dict[str, Any],
        interview: Interview | None = None,
    ) -> None:
        self._session = session
        self.card = card
        self.form = Form(session, values)
        self.interview = interview or session.interview()
        self.stage_id = session.desk.stage.id
        self.walk: Walk | None = None  # A token has been dropped there, and waits on this card.
        self.overriding = False
        self.touched = False  # The narrator has typed or chosen something on it.
        self._first_selection = [each.id for each in session.selection]
        self.order: Order | None = None  # Set when there is nothing left to ask.
        self.advice = self.odds = ""
        self._reckoned: object = None
        self.refusal: RefusedError | BadInputError | None = None

    @property
    def can_override(self) -> bool:
        return isinstance(self.refusal, RefusedError) and self.refusal.can_override

    @property
    def ways_on(self) -> str:
        if self.can_override:
            return "Overrule with Ctrl+Enter, or cancel it with Esc."
        if self.refusal:
            return "Change the card, or cancel it with Esc."
        return "Apply it with Enter, or cancel it with Esc."

    @property
    def unfinished(self) -> str:
        """Why it holds up another step."""
        is_thrown = self.has_dice and self.is_begun
        what = "There are dice on the card." if is_thrown else "The open card is not finished."
        return f"{'That move is not made.' if self.walk and self.refusal else what} {self.ways_on}"

    @property
    def has_dice(self) -> bool:
        return any(isinstance(entry, Roll | Awaited) for entry in self.interview.entries)

    @property
    def is_begun(self) -> bool:
        """Whether anything would be lost with it."""
        thrown = any(isinstance(entry, Roll) for entry in self.interview.entries)
        return self.touched or thrown or self.interview.can_go_back or self._is_aimed

    @property
    def _is_aimed(self) -> bool:
        """It is ready to apply, at somebody who has been selected for it."""
        selection = [each.id for each in self._session.selection]
        takes_target = any(field.name == TARGET for field in self.form.all_fields())
        return self.order is not None and takes_target and selection != self._first_selection

    @property
    def is_roll_call(self) -> bool:
        rolls = (entry for entry in self.interview.entries if isinstance(entry, Roll))
        return any(roll.question.roll_call and roll.question.by_player for roll in rolls)

    def evaluate(self) -> None:
        """Runs the command from its start, as far as the answers reach, and saves nothing."""
        self.order, self.advice, self.refusal = None, "", None
        self.interview.entries = []
        desk = self._session.desk
        try:
            order = self.form.fill(self.card)
            if isinstance(order, Command):
                order = replace(order, override=self.overriding)
                with suppress(RefusedError):  # The preview tells of it.
                    self._reckon(order)
                desk.preview(order, self.interview, new_fight=isinstance(order, NewFight))
            else:
                self.interview.entries += order.log
            self.order = order
        except IncompleteError as advice:
            self.advice, self.odds, self._reckoned = str(advice), "", None
        except (RefusedError, BadInputError) as refusal:
            self.refusal = refusal
        except AwaitingDiceError:
            pass  # The entries say which.
        if self.form.follow:
            self.form.follow(self.interview.entries)
        if self.interview.can_go_back or Awaited in map(type, self.interview.entries):
            self.form.leave_digits_to_the_dice()

    def consequences(self) -> list[str]:
        """The log as it would read, less the first line where the rolls already tell it."""
        lines = [
            e for e in self.interview.entries if isinstance(e, LogLine) and e.kind != "heading"
        ]
        if self.has_dice and any(line.kind in ("result", "alarm") for line in lines):
            lines = [line for line in lines if line.kind != "action"]
        return [str(line) for line in lines]

    def _reckon(self, command: Command) -> None:
        desk = self._session.desk
        asked = (desk.fight, command, self.interview.adjustments())
        if asked != self._reckoned:
            self.odds, self._reckoned = "", None
            odds = self._session.front.odds(self._session, command, self.interview)
            self.odds, self._reckoned = odds, asked

    def remember_target(self) -> None:
        """The attacker's next card starts with the same target."""
        aimed = isinstance(self.order, self._session.front.aimed)
        if aimed and self.form.payer and TARGET in self.form.values:
            self._session.last_targets[self.form.payer.id] = self.form.values[TARGET]
