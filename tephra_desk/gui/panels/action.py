"""The Action panel: a card while something is being done, and a prompt between cards."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QApplication, QStackedWidget

from tephra_desk.core.interview import Interview
from tephra_desk.gui.action_set import ActionSet
from tephra_desk.gui.cards.draft import Draft, Walk
from tephra_desk.gui.cards.form import AIMED_AT, Card
from tephra_desk.gui.cards.held_up import held_up
from tephra_desk.gui.docks import Docks
from tephra_desk.gui.panels.prompt_page import PromptPage
from tephra_desk.gui.session import Session
from tephra_desk.table.commands import Act, Command

if TYPE_CHECKING:
    from tephra_desk.gui.panels.card_page import CardPage

TOTAL_TOO_MANY = "Every total was already in. To deal damage, select somebody first."
DIE_TOO_MANY = "No more dice were needed, so that number is dropped. For damage, select somebody."


class ActionPanel(QStackedWidget):
    idle = Signal()
    card_opened = Signal()
    card_refreshed = Signal()

    def __init__(self, session: Session, actions: ActionSet) -> None:
        super().__init__()
        self._session, self._held_key = session, actions.held_key
        self.prompt = PromptPage(session, actions)
        self.surplus = ""  # Why a number that is typed now is no damage.
        self._changes = 0  # Since the latest step began: its own, and any of the selection.
        self._thrown: dict[str, tuple[int, ...]] = {}  # By the desk, since the fight last changed.
        self.addWidget(self.prompt)
        session.logged.connect(self._forget_dice)
        session.logged.connect(self._note_step)
        session.reloaded.connect(self._forget_dice)
        session.leaving.connect(self.finish_walk)
        session.changed.connect(self._move_on)
        session.changed.connect(self.refresh)
        session.held_up.connect(self._hold)

    @cached_property
    def card(self) -> "CardPage":
        from tephra_desk.gui.panels.card_page import CardPage

        card = CardPage(self._session, self._held_key)
        self.addWidget(card)
        card.opened.connect(self.card_opened)
        card.closed.connect(self._show_prompt)
        card.applied.connect(self._note_applied)
        card.refreshed.connect(self.card_refreshed)
        return card

    @property
    def draft(self) -> Draft | None:
        return self.card.draft if "card" in vars(self) else None

    @property
    def selected_since_step(self) -> bool:
        return self._changes != 1

    def open(
        self,
        card: Card,
        values: dict[str, Any],
        interview: Interview | None = None,
        walk: Walk | None = None,
        *,
        touched: bool = False,
    ) -> None:
        """A `touched` card already holds the narrator's work, and gives way to no other step."""
        if self.insists(another_card=True):
            return
        draft = Draft(self._session, card, values, interview)
        draft.interview.keep_dice_in(self._thrown)
        draft.walk, draft.touched, self.surplus = walk, touched, ""
        self.setCurrentWidget(self.card)
        self.card.open(draft)

    def interview(self) -> Interview:
        """With the desk's dice that cards have shown since the fight last changed."""
        interview = self._session.interview()
        interview.keep_dice_in(self._thrown)
        return interview

    def drop_card(self) -> None:
        if self.draft:
            self.card.discard()
        self.setCurrentWidget(self.prompt)

    def borrow_through(self, docks: Docks) -> None:
        borrower = docks.let_borrow("Action", self._wanted_height)
        self.card_refreshed.connect(borrower.grow)
        self.prompt.refreshed.connect(borrower.start_afresh)

    def minimumSizeHint(self) -> QSize:
        """A card that has closed has no say in the height."""
        page = self.card if self.draft else self.prompt
        return QSize(super().minimumSizeHint().width(), page.minimumSizeHint().height())

    def finish_walk(self) -> None:
        """Going on to something else lets a move's offered reactions pass, and makes the move."""
        draft = self.draft
        if draft and draft.walk and draft.order is not None and not draft.has_dice:
            cursor = QApplication.focusWidget()
            elsewhere = cursor is not None and not self.isAncestorOf(cursor)
            self.card.advance()
            if cursor and elsewhere:
                cursor.setFocus()

    def insists(self, *, another_card: bool = False, however_fresh: bool = False) -> bool:
        """Whether the open card holds too much to give way to another step. If so, it says so."""
        self.finish_walk()
        draft = self.draft
        if draft is None:
            return False
        is_ready = draft.order is not None and not another_card
        if not (draft.is_begun or draft.walk or is_ready or however_fresh):
            return False
        self.card.object_to(draft.unfinished, another_card=another_card)
        return True

    def aim_at(self, part: str) -> bool:
        """Gives a location to the open card, if it takes one."""
        if self.draft is None or all(field.name != AIMED_AT for field in self.draft.form.fields):
            return False
        values = self.draft.form.values
        values[AIMED_AT] = None if values.get(AIMED_AT) == part else part
        self.card.touch()
        self.card.refresh_and_focus()
        return True

    def refresh(self) -> None:
        session, draft = self._session, self.draft
        if draft is None:
            self.prompt.refresh()
        elif session.is_open and draft.stage_id == session.desk.stage.id:
            self.card.refresh_and_focus()
        else:
            self.card.close_card()

    def _wanted_height(self) -> int:
        """Between cards in a fight, the panels about the selected matter more."""
        if self.draft:
            return self.card.wanted_height()
        wanted = self.prompt.scroller.shortfall() + self.height()
        lists_foes = self._session.workspace in ("play", "encounters")
        return min(wanted, self.window().height() * (4 if lists_foes else 6) // 10)

    def _hold(self, command: Command, interview: Interview) -> None:
        session, walk = self._session, None
        if isinstance(command, Act) and command.who:
            goal = session.front.footwork.goal(command)
            walk = goal and Walk(session.fight.named(command.who).id, goal)
        self.open(held_up(command, interview.entries), {}, interview, walk)

    def _note_applied(self, draft: Draft) -> None:
        """Players call their dice together, and a miss leaves the last one unasked."""
        if draft.is_roll_call:
            self.surplus = TOTAL_TOO_MANY
        elif draft.interview.can_go_back:
            self.surplus = DIE_TOO_MANY

    def _note_step(self) -> None:
        self._changes = 0

    def _move_on(self) -> None:
        self.surplus = ""
        self._changes += 1

    def _forget_dice(self) -> None:
        self._thrown = {}
        if self.draft:
            self.draft.interview.keep_dice_in(self._thrown)

    def _show_prompt(self) -> None:
        self.prompt.refresh()
        self.setCurrentWidget(self.prompt)
        self.updateGeometry()
        self.prompt.setFocus()
        self.idle.emit()
