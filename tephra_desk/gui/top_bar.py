"""The bar across the top: the fight or Prep's pages, the commonest actions, search, the menu."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolBar

from tephra_desk.gui import actions, theme
from tephra_desk.gui.action_set import Action, ActionSet
from tephra_desk.gui.finder import Finder
from tephra_desk.gui.prep_actions import PAGES, SWITCHES
from tephra_desk.gui.session import Session
from tephra_desk.gui.widgets import popup
from tephra_desk.gui.widgets.boxes import holding, row
from tephra_desk.gui.widgets.button import KeyButton, button_for, key_of
from tephra_desk.gui.widgets.text import Label, ShortLabel
from tephra_desk.paths import APP_NAME

_ROOM_FOR_ALL, _ROOM_FOR_EACH = 1290, 85  # With less room than this, the last buttons go.


class TopBar(QToolBar):
    finder: Finder

    def __init__(
        self, session: Session, action_set: ActionSet, fill_menu: Callable[[QMenu], None]
    ) -> None:
        super().__init__("Top bar")
        self._session, self._next, self._fill_menu = session, action_set[actions.NEXT], fill_menu
        self._actions = action_set
        self.setObjectName("Top bar")
        self.setMovable(False)
        self.title = ShortLabel(face="title")
        self.round = Label(face="bold", tone="brass")
        self.round.setMinimumWidth(theme.px(68))
        self.finder = Finder(action_set, session)
        self.finder.setMinimumWidth(theme.px(120))
        before, after = (actions.NEXT, *PAGES, actions.UNDO), (*SWITCHES, actions.MENU)
        self.buttons: dict[Action, KeyButton] = {}
        for action in (*before, *after):
            self._add_button(action)
        self.buttons[actions.UNDO].once = False  # Quick clicks go back step by step.
        self._menu_button = self.buttons[actions.MENU]
        self._menu_button.opens_menu = True
        layout = self._row = row(
            self.title,
            self.round,
            *(self.buttons[action] for action in before),
            self.finder,
            *(self.buttons[action] for action in after),
            gap=5,
            margins=(6, 4, 0, 5),
        )
        layout.insertSpacing(1, 8)
        layout.insertStretch(layout.indexOf(self._menu_button), 0)
        layout.setStretchFactor(self.finder, 1)
        holder = holding(layout)
        holder.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.addWidget(holder)
        self.take_up()
        session.changed.connect(self.refresh)
        session.jotted.connect(self.refresh)

    def take_up(self) -> None:
        """Makes the buttons of the saga's game."""
        for action in self._session.front.buttons:
            if action not in self.buttons:
                self._row.insertWidget(
                    self._row.indexOf(self.buttons[PAGES[0]]), self._add_button(action)
                )

    def _add_button(self, action: Action) -> KeyButton:
        button = self.buttons[action] = button_for(self._actions[action])
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        button.look = "tab" if action in (*PAGES, *SWITCHES) else "usual"
        return button

    def refresh(self) -> None:
        session, fight = self._session, self._session.fight
        playing = session.is_open and session.workspace == "play"
        saga = session.desk.saga.path.stem if session.is_open else APP_NAME
        self.title.setText(fight.title if playing else saga)
        phases = {"set-up": "Set-up", "running": f"Round {fight.round}", "over": "Over"}
        self.round.setText(phases[fight.phase])
        self.round.setVisible(playing)
        label = {"set-up": "Start fight", "running": "End turn", "over": "Start again"}[fight.phase]
        self.buttons[actions.NEXT].look = "usual" if fight.phase == "over" else "primary"
        if label != self._next.text():
            self._next.setText(label)
            self._next.setIconText(label)
        undone = session.desk.next_undo if session.is_open else None
        undo = self.buttons[actions.UNDO]
        undo.present(undo.label, undo.key, hint=undone.label if undone else "")
        lacking = max(theme.px(_ROOM_FOR_ALL) - self.width(), 0) / theme.px(_ROOM_FOR_EACH)
        in_play = [actions.NEXT, *session.front.buttons]
        deeds = in_play[: max(int(len(in_play) - lacking), 1)] if playing else PAGES
        shown = [*deeds, actions.UNDO, *SWITCHES] * session.is_open + [actions.MENU]
        for action, button in self.buttons.items():
            button.setVisible(action in shown)
            if button.look == "tab":
                here = action.label.lower() in (session.workspace, "" if playing else "prep")
                key = key_of(self._actions[action])
                if action in PAGES and lacking:  # The saga's name needs the room more.
                    button.present(button.label, lit=here, hint=key)
                else:
                    button.present(button.label, key, lit=here)
        self.finder.setVisible(session.is_open)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.refresh()

    def open_menu(self) -> None:
        menu = popup.new_menu(self)
        self._fill_menu(menu)
        popup.open_under(menu, self._menu_button)
