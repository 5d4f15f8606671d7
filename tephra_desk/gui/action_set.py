"""Declared actions as QActions, which menus, buttons, the finder and the key sheet all read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from tephra_desk.gui.session import Session
from tephra_desk.gui.workspaces import Workspace

Rule = Callable[[Session], object]


@dataclass(frozen=True, eq=False)
class Action:
    label: str
    keys: str  # Several are separated by spaces.
    run: Callable[[Any], object]  # Takes the window.
    enabled: Rule
    suggested: Rule | None = None  # When the Action panel offers it between cards.
    short: str = ""  # For a button, where the label is too long.
    where: Sequence[Workspace] = ("play",)


# Each menu's groups of actions, with a line between groups.
Menus = dict[str, Sequence[Sequence[Action]]]


class ActionSet:
    def __init__(self, window: QWidget, session: Session, menus: Menus) -> None:
        self.menus = menus
        self._session = session
        self._made: dict[Action, QAction] = {}
        for action in (each for groups in menus.values() for group in groups for each in group):
            made = self._made[action] = QAction(action.label, window)
            made.setIconText(action.short or action.label.rstrip("…"))
            made.setShortcuts([QKeySequence(key) for key in action.keys.split()])
            # A held key must not run through turns.
            made.setAutoRepeat(action.keys in ("Up", "Down"))
            made.triggered.connect(partial(_run, action, window))
            window.addAction(made)
        session.changed.connect(self.refresh)
        session.jotted.connect(self.refresh)

    def __getitem__(self, action: Action) -> QAction:
        return self._made[action]

    def all(self) -> list[QAction]:
        return list(self._made.values())

    def refresh(self) -> None:
        answers: dict[Rule, bool] = {}
        for action, made in self._made.items():
            here = self._session.workspace in action.where
            if here and action.enabled not in answers:
                answers[action.enabled] = bool(action.enabled(self._session))
            made.setEnabled(here and answers[action.enabled])

    def here(self, name: str) -> list[list[Action]]:
        """A menu's groups, less what belongs to other workspaces."""
        workspace = self._session.workspace
        groups = ([a for a in group if workspace in a.where] for group in self.menus[name])
        return [group for group in groups if group]

    def suggested(self) -> list[QAction]:
        return [
            made
            for action, made in self._made.items()
            if action.suggested and made.isEnabled() and action.suggested(self._session)
        ]

    def fill(self, menu: QMenu, name: str) -> None:
        for group in self.here(name):
            menu.addSeparator()
            menu.addActions([self._made[action] for action in group])


def _run(action: Action, window: QWidget, _checked: bool = False) -> None:
    action.run(window)
