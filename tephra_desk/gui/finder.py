"""The box in the top bar that finds any action or rule, and anything in the saga."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRect, QStringListModel, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QCompleter, QLineEdit

from tephra_desk.core.wording import capital
from tephra_desk.gui import theme
from tephra_desk.gui.action_set import ActionSet
from tephra_desk.gui.cards.matching import best_matches
from tephra_desk.gui.links import describe, follow
from tephra_desk.gui.panels.reference import rule_entries
from tephra_desk.gui.preferences import SETTINGS
from tephra_desk.gui.session import Session
from tephra_desk.gui.widgets.button import key_of
from tephra_desk.rulesets.tephra.book import book


class Finder(QLineEdit):
    rule_found = Signal(str)
    location_found = Signal(str)
    left = Signal()

    def __init__(self, actions: ActionSet, session: Session) -> None:
        super().__init__()
        self._actions, self._session = actions, session
        self._found: dict[str, Callable[[], object]] = {}
        self._completer: QCompleter | None = None
        self._matches = QStringListModel(self)
        self.setPlaceholderText("Search actions, rules, the saga…  /")
        self.setAccessibleName("Search")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.textEdited.connect(self._search)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self._session.is_open and event.reason() != Qt.FocusReason.PopupFocusReason:
            self._session.leaving.emit()
            self._session.search.warm_up()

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
        for hit in self._session.search.find(typed):
            matches.append(describe(hit))
            self._found[matches[-1]] = partial(follow, self._session, hit)
        self._matches.setStringList(list(dict.fromkeys(matches)) or ["Nothing has those words."])
        if listing := self._completer.popup():
            listing.setObjectName("matches")
            listing.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            wide = max(theme.px(620), self.width())
            self._completer.complete(QRect(self.width() - wide, 0, wide, self.height()))
            listing.setCurrentIndex(self._completer.completionModel().index(0, 0))

    def _everything(self) -> dict[str, Callable[[], object]]:
        found: dict[str, Callable[[], object]] = {
            f"{action.text()}   {key_of(action)}".strip(): action.trigger
            for action in self._actions.all()
            if action.isEnabled()
        }
        for setting in SETTINGS:
            for value, label in setting.options.items():
                choose = partial(self._session.preferences.__setitem__, setting, value)
                found[f"{setting.title}: {label}"] = choose
        for _, name, _, _ in rule_entries():
            found[f"{name} · rule"] = partial(self.rule_found.emit, name)
        for part in book().bodies["humanoid"].parts if self._session.workspace == "play" else ():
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
