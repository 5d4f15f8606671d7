"""The box in the top bar that finds any action or rule by name."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QLineEdit

from tephra_desk.core.wording import capital
from tephra_desk.gui.action_set import ActionSet
from tephra_desk.gui.cards.matching import best_matches
from tephra_desk.gui.panels.reference import rule_entries
from tephra_desk.gui.preferences import SETTINGS, Preferences
from tephra_desk.gui.widgets.button import key_of
from tephra_desk.rulesets.tephra.book import book


class Finder(QLineEdit):
    rule_found = Signal(str)
    location_found = Signal(str)
    left = Signal()

    def __init__(self, actions: ActionSet, preferences: Preferences) -> None:
        super().__init__()
        self._actions, self._preferences = actions, preferences
        self._found: dict[str, Callable[[], object]] = {}
        self._completer: QCompleter | None = None
        self._matches = QStringListModel(self)
        self.setPlaceholderText("Find an action or a rule…  /")
        self.setAccessibleName("Find an action or a rule")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.textEdited.connect(self._search)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._leave()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            listing = self._completer and self._completer.popup()
            self._take(listing.currentIndex().data() if listing and self.text() else "")
        else:
            super().keyPressEvent(event)

    def _search(self, typed: str) -> None:
        if self._completer is None:
            self._completer = QCompleter(self._matches, self)
            self._completer.setWidget(self)
            self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
            self._completer.setMaxVisibleItems(12)
            self._completer.activated.connect(self._take)
        self._found = self._everything()
        matches = list(best_matches(typed, {name: name for name in self._found}))
        self._matches.setStringList(matches or ["No action or rule has that name."])
        if listing := self._completer.popup():
            listing.setObjectName("matches")
            self._completer.complete()
            listing.setCurrentIndex(self._completer.completionModel().index(0, 0))

    def _everything(self) -> dict[str, Callable[[], object]]:
        found: dict[str, Callable[[], object]] = {
            f"{action.text()}   {key_of(action)}".strip(): action.trigger
            for action in self._actions.all()
            if action.isEnabled()
        }
        for setting in SETTINGS:
            for value, label in setting.options.items():
                choose = partial(self._preferences.__setitem__, setting, value)
                found[f"{setting.title}: {label}"] = choose
        for _, name, _, _ in rule_entries():
            found[f"{name} · rule"] = partial(self.rule_found.emit, name)
        for part in book().bodies["humanoid"].parts:
            found[f"{capital(part.name)} · called shot"] = partial(
                self.location_found.emit, part.name
            )
        return found

    def _take(self, name: str | None) -> None:
        deed, self._found = self._found.get(name or ""), {}
        if deed or self.hasFocus():
            self._leave()
        if deed:
            deed()

    def _leave(self) -> None:
        if listing := self._completer and self._completer.popup():
            listing.hide()
        self.clear()
        self.left.emit()
