"""What the Action panel shows between cards: whose turn it is, and what could come next."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from tephra_desk.core.wording import counted, listed
from tephra_desk.gui import handing_over
from tephra_desk.gui.action_set import ActionSet
from tephra_desk.gui.cards.setting_up import to_read_aloud
from tephra_desk.gui.declaring import LIVE
from tephra_desk.gui.session import Session
from tephra_desk.gui.widgets.boxes import PANEL_MARGINS, STRETCH, column, holding, row, scrolling
from tephra_desk.gui.widgets.button import KeyButton, button_for, key_of
from tephra_desk.gui.widgets.flow import Flow
from tephra_desk.gui.widgets.text import Label
from tephra_desk.prep import party
from tephra_desk.table.board.survey import survey_of
from tephra_desk.table.commands import GiveTurn, Set
from tephra_desk.table.state import Combatant
from tephra_desk.table.turns import acting, up_next

_SELECTING = "Shift and a row's letter selects it; Alt adds it. A number is damage to the selected."


class PromptPage(QWidget):
    refreshed = Signal()

    def __init__(self, session: Session, actions: ActionSet) -> None:
        super().__init__()
        self._session, self._actions = session, actions
        self._buttons: dict[object, KeyButton] = {}
        self.title = Label(face="title", wrap=True)
        self._points = Label(face="bold", tone="brass")
        self._advice = Label(tone="dim", wrap=True)
        self._reminders = Label(tone="brass", wrap=True)
        self.read_aloud = Label(wrap=True)
        self._hint = Label(_SELECTING, "small", "dim", wrap=True)
        self._offers = Flow()
        self._hand_over = KeyButton(look="primary")
        self._hand_over.once = True
        self._hand_over.clicked.connect(self._give_the_turn)
        self._reveal = KeyButton(look="primary")
        self._reveal.once = True
        self._reveal.clicked.connect(self._show_the_hidden)
        self.foot = column()  # For a strip of the game's own.
        parts = (self._advice, self.read_aloud, self._offers, self._reminders)
        body = holding(column(*parts, STRETCH, self.foot, self._hint, gap=7))
        top = row(self.title, self._points, margins=(0, 3, 0, 0))
        top.setStretch(0, 1)
        self.scroller = scrolling(body, "Next steps")
        self.setLayout(column(top, self.scroller, margins=PANEL_MARGINS))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAccessibleName("Next steps")

    def refresh(self) -> None:
        fight, looks = self._session.fight, self._session.front.looks
        actor = self._session.actor() if fight.running else None
        title, advice = (
            _words(self._session, actor)
            if self._session.workspace == "play"
            else _in_prep(self._session)
        )
        self.title.setText(title)
        self._advice.setText(advice)
        self.read_aloud.setText(to_read_aloud(self._session))
        self.read_aloud.setVisible(bool(self.read_aloud.text()))
        actor = actor if actor and actor.in_play else None
        self._points.setText(looks.in_hand(actor) if actor else "")
        self._reminders.setText("\n".join(looks.reminders(actor)) if actor else "")
        self._reminders.setVisible(bool(self._reminders.text()))
        self._hint.setVisible(bool(fight.combatants) and self._session.workspace in LIVE)
        self.refreshed.emit()
        offered = self._actions.suggested()
        if fight.running and actor is None:
            acts = [self._actions[each] for group in self._actions.here("Act") for each in group]
            offered = [action for action in offered if action not in acts]
        for action in offered:
            if action not in self._buttons:
                self._buttons[action] = self._button_for(action)
        pressing = [*self._turn_offer(), *self._reveal_offer()]
        self._offers.arrange([*pressing, *(self._buttons[action] for action in offered)])

    def _turn_offer(self) -> list[KeyButton]:
        first = handing_over.put_first(self._session)
        if first is None:
            return []
        from tephra_desk.gui.actions import GIVE_TURN  # Which imports this panel.

        taker = handing_over.taker(self._session)
        key = key_of(self._actions[GIVE_TURN]) if taker and taker.slot == first.slot else ""
        self._hand_over.present(f"Give the turn to {first.squad or first.name}, now first", key)
        return [self._hand_over]

    def _give_the_turn(self) -> None:
        if first := handing_over.put_first(self._session):
            self._session.perform(GiveTurn(target=first.name))

    def _hidden_actors(self) -> list[Combatant]:
        return [each for each in acting(self._session.fight) if each.hidden and each.in_play]

    def _reveal_offer(self) -> list[KeyButton]:
        """Acting shows nobody by itself, since a sniper may well stay unseen."""
        hidden = self._hidden_actors()
        if not hidden:
            return []
        name = hidden[0].squad if hidden[1:] and hidden[0].squad else hidden[0].name
        self._reveal.present(f"Show {name} to the players", "")
        return [self._reveal]

    def _show_the_hidden(self) -> None:
        if names := tuple(each.name for each in self._hidden_actors()):
            self._session.perform(Set(target=names, hidden=False))

    def _button_for(self, action: QAction) -> KeyButton:
        from tephra_desk.gui.prep_actions import LAUNCH  # Which imports this panel.

        return button_for(action, "primary" if action is self._actions[LAUNCH] else "usual")


def _words(session: Session, actor: Combatant | None) -> tuple[str, str]:
    fight = session.fight
    if not fight.combatants:
        return (
            "Set up the fight",
            "Add the adventurers and their foes. A name is enough for anyone.",
        )
    if fight.phase == "over":
        return "The fight is over", f"It took {counted(fight.round, 'round')}."
    if not fight.running:
        priority = session.desk.game.rules.scene_type.priority_word
        return "Ready when you are", f"Set any statuses, then start to call for {priority}."
    if actor is None:
        return "Nobody is left", "Add somebody, or end the fight."
    following = up_next(fight)
    advice = f"Next: {following}." if following else ""
    if not actor.in_play:
        advice = f"{actor.name} is {actor.dead_word if actor.dead else 'out'}. {advice}"
    if waiting := {each.squad or each.name for each in fight.combatants if each.arrives == 0}:
        advice += f" Waiting for your word: {listed(sorted(waiting))}."
    survey = survey_of(fight, session.desk.house_rules)
    if actor.in_play and not session.desk.game.is_seen(actor, survey):
        advice += f" The players do not see {actor.name}."
    if not fight.is_contested:
        advice += " Only one side is left."
    return (f"{actor.squad}: {actor.name}" if actor.squad else f"{actor.name}'s turn"), advice


def _in_prep(session: Session) -> tuple[str, str]:
    fight = session.fight
    if session.workspace == "party":
        advice = "Hurts, experience and belongings carry over from fight to fight."
        paused = party.paused(session.desk.documents)
        return (
            "A fight is paused" if paused else "Between fights",
            advice if fight.combatants else "Add the adventurers. A name is enough.",
        )
    if session.workspace != "encounters":
        return "Nothing is in hand", ""
    if not fight.combatants:
        return fight.title, "Add foes by name and count, or drag them in from the library."
    heroes = [member.sheet for member in party.present(session.desk.documents)]
    foes = [c.sheet for c in fight.combatants if c.allegiance == "foe" and not c.is_passive]
    return fight.title, "\n".join(session.front.sizing_up(heroes, foes))
