"""The bar across the top: the fight, the commonest actions, the finder and the menu."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolBar

from tephra_desk.gui import actions, theme
from tephra_desk.gui.action_set import ActionSet
from tephra_desk.gui.finder import Finder
from tephra_desk.gui.session import Session
from tephra_desk.gui.widgets import popup
from tephra_desk.gui.widgets.boxes import holding, row
from tephra_desk.gui.widgets.button import button_for
from tephra_desk.gui.widgets.text import Label, ShortLabel
from tephra_desk.paths import APP_NAME


class TopBar(QToolBar):
    finder: Finder

    def __init__(
        self, session: Session, action_set: ActionSet, fill_menu: Callable[[QMenu], None]
    ) -> None:
        super().__init__("Top bar")
        self._session, self._next, self._fill_menu = session, action_set[actions.NEXT], fill_menu
        self.setObjectName("Top bar")
        self.setMovable(False)
        self.title = ShortLabel(face="title")
        self.round = Label(face="bold", tone="brass")
        self.round.setMinimumWidth(theme.px(68))
        self.finder = Finder(action_set, session.preferences)
        self.finder.setMinimumWidth(theme.px(120))
        self.buttons = {actions.NEXT: button_for(self._next, "primary")}
        for action in (
            actions.ATTACK,
            actions.DAMAGE,
            actions.STATUS,
            actions.COVER,
            actions.UNDO,
            actions.MENU,
        ):
            self.buttons[action] = button_for(action_set[action])
        for button in self.buttons.values():
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        *deeds, self._menu_button = self.buttons.values()
        self._menu_button.opens_menu = True
        layout = row(
            self.title,
            self.round,
            *deeds,
            self.finder,
            self._menu_button,
            gap=5,
            margins=(6, 4, 0, 5),
        )
        layout.insertSpacing(1, 8)
        layout.insertStretch(layout.indexOf(self._menu_button), 0)
        layout.setStretchFactor(self.finder, 1)
        self.addWidget(holding(layout))
        session.changed.connect(self.refresh)

    def refresh(self) -> None:
        session, fight = self._session, self._session.fight
        self.title.setText(fight.title if session.is_open else APP_NAME)
        phases = {"set-up": "Set-up", "running": f"Round {fight.round}", "over": "Over"}
        self.round.setText(phases[fight.phase] if session.is_open else "")
        label = "End turn" if fight.running else "Start fight"
        if label != self._next.text():
            self._next.setText(label)
            self._next.setIconText(label)
        undone = session.desk.next_undo if session.is_open else None
        undo = self.buttons[actions.UNDO]
        undo.present(undo.label, undo.key, hint=undone.label if undone else "")
        for widget in (*self.buttons.values(), self.finder):
            widget.setVisible(session.is_open or widget is self._menu_button)

    def open_menu(self) -> None:
        menu = popup.new_menu(self)
        self._fill_menu(menu)
        popup.open_under(menu, self._menu_button)
