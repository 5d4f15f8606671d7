"""Declared actions as QActions, which menus, buttons, the finder and the key sheet all read."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QWidget

from tephra_desk.gui.held_key import HeldKey
from tephra_desk.gui.session import AnySession, Session
from tephra_desk.gui.workspaces import Workspace

Rule = Callable[[AnySession], object]


class Action(Struct, frozen=True, eq=False):
    label: str
    keys: str  # The usual ones, separated by spaces.
    run: Callable[[Any], object]  # Takes the window.
    enabled: Rule
    suggested: Rule | None = None  # When the Action panel offers it between cards.
    short: str = ""  # For a button, where the label is too long.
    where: Sequence[Workspace] = ("play",)
    in_every_window: bool = False  # Its key is heard in the desk's other windows too.

    @property
    def name(self) -> str:
        """What the preferences know it by, whatever its menu, place and keys."""
        return "-".join(re.findall(r"\w+", self.label.lower()))

    @property
    def usual_keys(self) -> list[str]:
        return [QKeySequence(key).toString() for key in self.keys.split()]

    def meets(self, other: "Action") -> bool:
        return not set(self.where).isdisjoint(other.where)


# Each menu's groups of actions, with a line between groups.
Menus = dict[str, Sequence[Sequence[Action]]]


class ActionSet:
    def __init__(self, window: QWidget, session: Session) -> None:
        self._window, self._session = window, session
        self._every: dict[Action, QAction] = {}  # Also those of a game that is not in play.
        self._made: dict[Action, QAction] = {}
        self._chosen: dict[Action, list[str]] = {}
        self.held_key = HeldKey(window)
        self.take_up(session.front.menus)
        session.changed.connect(self.refresh)
        session.jotted.connect(self.refresh)

    def take_up(self, menus: Menus) -> None:
        """These actions, in place of those that it had."""
        for made in self._made.values():
            made.setEnabled(False)
            self._window.removeAction(made)
        self.menus, self._made = menus, {}
        for action in (each for groups in menus.values() for group in groups for each in group):
            if action not in self._every:
                made = self._every[action] = QAction(action.label, self._window)
                made.setIconText(action.short or action.label.rstrip("…"))
                made.setAutoRepeat(False)
                if action.in_every_window:
                    made.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
                made.triggered.connect(partial(self._run, action))
            self._made[action] = self._every[action]
            self._window.addAction(self._made[action])
        self._bind()

    def with_key(self, deed: str, action: Action) -> str:
        """Such as "Edit (F2)", by whatever key it now has."""
        keys = self._made[action].shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        return f"{deed} ({keys})" if keys else deed

    def __getitem__(self, action: Action) -> QAction:
        return self._made[action]

    def all(self) -> list[QAction]:
        return list(self._made.values())

    def keys(self, action: Action) -> list[str]:
        return [key.toString() for key in self._made[action].shortcuts()]

    def rivals(self, action: Action, key: str) -> list[Action]:
        """The others that have the key in a workspace of this action's."""
        others = (each for each in self._made if each is not action and each.meets(action))
        return [each for each in others if key in self.keys(each)]

    def choose_keys(self, action: Action, keys: list[str]) -> None:
        """Takes them from any rivals. A usual key goes back to its action when it is free again."""
        keep = self._session.preferences.keep_shortcuts
        for rival, held in self._chosen.items():
            if rival.meets(action) and not set(held).isdisjoint(keys):
                keep(rival.name, [key for key in held if key not in keys])
        keep(action.name, None if keys == action.usual_keys else keys)
        self._bind()
        self._quiet_fixed_keys()

    def refresh(self) -> None:
        if self._chosen:
            self._quiet_fixed_keys()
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

    def _bind(self) -> None:
        """A chosen key comes before a usual one, such as a later version may bring."""
        saved = self._session.preferences.shortcuts()
        self._chosen = {
            action: saved[action.name]
            for action in (self._made if saved else ())
            if action.name in saved and all(map(is_key, saved[action.name]))
        }
        taken: set[tuple[Workspace, str]] = set()
        for action in dict.fromkeys([*self._chosen, *self._made]):
            wished = self._chosen.get(action, action.usual_keys)
            keys = [k for k in wished if taken.isdisjoint((w, k) for w in action.where)]
            if action in self._chosen:
                taken.update((workspace, key) for workspace in action.where for key in keys)
            self._made[action].setShortcuts([QKeySequence(key) for key in keys])

    def _quiet_fixed_keys(self) -> None:
        """Qt answers neither of two shortcuts that have one key, so the window's own gives way."""
        here = self._session.workspace
        taken = {key for each, keys in self._chosen.items() if here in each.where for key in keys}
        directly = Qt.FindChildOption.FindDirectChildrenOnly
        for fixed in self._window.findChildren(QShortcut, options=directly):
            fixed.setEnabled(fixed.key().toString() not in taken)

    def _run(self, action: Action, _checked: bool = False) -> None:
        if self.held_key.is_repeating and not self._every[action].autoRepeat():
            return
        session = self._session
        fight, selection = session.fight, session.selection
        action.run(self._window)
        # A held key may run through the rows, but never through turns.
        self._every[action].setAutoRepeat(session.fight is fight and session.selection != selection)


def is_key(text: str) -> bool:
    """Whether it is one chord, written as Qt writes it."""
    keys = QKeySequence(text)
    return bool(text) and keys.count() == 1 and keys.toString() == text
