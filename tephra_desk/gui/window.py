"""The main window: it puts the panels together."""

from functools import cached_property, partial
from string import ascii_uppercase, digits
from typing import TYPE_CHECKING, Any, cast

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QResizeEvent,
    QShortcut,
)
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget
from shiboken6 import delete, isValid

from tephra_desk.gui import actions, drafts, quick, theme
from tephra_desk.gui.action_set import ActionSet
from tephra_desk.gui.cards.form import Card
from tephra_desk.gui.cards.mapping import IMAGE
from tephra_desk.gui.docks import Docks
from tephra_desk.gui.front import package_of
from tephra_desk.gui.keyboard import Keyboard
from tephra_desk.gui.main_menu import fill_main_menu
from tephra_desk.gui.panels.action import ActionPanel
from tephra_desk.gui.panels.log import LogPanel
from tephra_desk.gui.panels.notes import NotesPanel
from tephra_desk.gui.panels.reference import Reference, RulesPanel
from tephra_desk.gui.panels.stat_block import StatBlockPanel
from tephra_desk.gui.panels.turn_order import TurnOrderPanel
from tephra_desk.gui.preferences import TEXT_SIZE, THEME, WORKSPACE, Preferences
from tephra_desk.gui.saga_files import SagaFiles
from tephra_desk.gui.second_click import SecondClickGuard
from tephra_desk.gui.session import Session
from tephra_desk.gui.status_bar import StatusBar
from tephra_desk.gui.top_bar import TopBar
from tephra_desk.gui.welcome import Welcome
from tephra_desk.gui.workspaces import WITH_MAP, Workspace
from tephra_desk.paths import APP_NAME

if TYPE_CHECKING:
    from tephra_desk.gui.dialogs.trouble import TroubleBox
    from tephra_desk.gui.map.panel import MapPanel
    from tephra_desk.gui.players.projector import Projector
    from tephra_desk.gui.prep.library import LibraryPanel

USUAL_SIZE = (1366, 768)
_TITLE_BAR = 40
_MADE_FOR_A_GAME = ("Library", "Encounters")
_FIRST_IN_HAND: dict[Workspace, tuple[str, ...]] = {
    "library": ("Stat block", "Library"),
    "journal": ("Preview", "Page"),
}


def _look(preferences: Preferences) -> tuple[QApplication, str, int]:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    return app, preferences[THEME], int(preferences[TEXT_SIZE])


class Window(QMainWindow):
    packing_up = Signal()  # The game's own work in the background must stop.

    session: Session
    files: SagaFiles
    top_bar: TopBar
    docks: Docks
    log: LogPanel
    rules: RulesPanel
    action: ActionPanel

    def __init__(self, session: Session) -> None:
        with theme.applying(*_look(session.preferences)):
            super().__init__()
            self._build(session)

    def _build(self, session: Session) -> None:
        self.session = session
        self.last_prep_page: Workspace = "party"
        self.shows_map = True
        self._own: dict[str, QWidget] = {}  # The game's panels.
        self._keyboard = Keyboard(self)
        SecondClickGuard(self)
        self.files = SagaFiles(self, session)
        self.action_set = ActionSet(self, session)
        self.top_bar = TopBar(session, self.action_set, partial(fill_main_menu, self))
        self.addToolBar(self.top_bar)
        self.status = StatusBar(session)
        self.setStatusBar(self.status)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setContentsMargins(7, 0, 7, 0)
        self._make_panels()
        self._bind_typing()
        self._may_leave_unkept = False
        self._waiting: list[BaseException] = []  # Errors from before the window was shown.
        self.resize(*USUAL_SIZE)
        is_new = not self.restoreGeometry(session.preferences.layout("window"))
        cramped = self.screen().availableSize().height() < USUAL_SIZE[1] + _TITLE_BAR
        if is_new and cramped and QGuiApplication.platformName() != "offscreen":
            self.setWindowState(Qt.WindowState.WindowMaximized)
        session.recast.connect(self._change_game)
        session.abandoned.connect(partial(drafts.abandon_all, self))
        session.abandoned.connect(self.action.drop_card)
        session.opened.connect(self._drop_trouble)
        session.arrived.connect(self._follow_session)
        session.changed.connect(self._follow_session)
        session.failed.connect(self.report)
        session.held_up.connect(self.docks["Action"].bring_forward)
        session.preferences.changed.connect(self._restyle)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._restyle)

    @property
    def library(self) -> "LibraryPanel":
        return cast("LibraryPanel", self.docks["Library"].panel)

    @property
    def map(self) -> "MapPanel":
        return cast("MapPanel", self.docks["Battle map"].panel)

    @cached_property
    def trouble(self) -> "TroubleBox":
        from tephra_desk.gui.dialogs.trouble import TroubleBox

        return TroubleBox(self, self.files, self._quit_anyway)

    @cached_property
    def players(self) -> "Projector":
        from tephra_desk.gui.players.projector import Projector

        projector = Projector(self, self.session)
        self._keyboard.pass_on_from(projector.screen)
        return projector

    def show_map(self, *, shown: bool) -> None:
        self.shows_map = shown
        self._follow_session()
        if self.docks.layout.endswith(WITH_MAP):
            self.docks["Battle map"].bring_forward()

    def open_card(self, card: Card, values: dict[str, Any], *, touched: bool = False) -> None:
        self.docks["Action"].bring_forward()
        self.action.open(card, values, touched=touched)

    def attend_to(self, title: str) -> None:
        dock = self.docks[title]
        dock.bring_forward()
        if dock.isFloating():
            dock.activateWindow()
        else:
            self.activateWindow()
            self.docks.uncover(dock)
        dock.panel.setFocus()

    def report(self, error: BaseException) -> None:
        self.status.note_failure(error)
        if self.isVisible():
            self.trouble.report(error)
        else:
            self._waiting.append(error)

    def report_what_waited(self) -> None:
        """A box that is shown before its window ends up behind it."""
        while self._waiting:
            self.trouble.report(self._waiting.pop(0))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter and Esc reach the open card wherever the cursor has strayed."""
        if (
            event.key() == Qt.Key.Key_Escape
            and "trouble" in vars(self)
            and self.trouble.isVisible()
        ):
            self.trouble.close()
        elif self.action.draft:
            self.action.card.keyPressEvent(event)
        elif event.key() == Qt.Key.Key_Escape:
            if self.docks.layout.endswith(WITH_MAP):
                self.map.cancel()
            self._return_to_work()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.docks.widths.follow()

    def discard_and_close(self) -> None:
        drafts.abandon_all(self)
        self._quit_anyway()

    def _quit_anyway(self) -> None:
        self._may_leave_unkept = True
        self.close()
        self._may_leave_unkept = False

    def _drop_drafts_and_close(self) -> None:
        drafts.abandon_all(self)
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.session.leaving.emit()
        if drafts.unsaved(self):
            event.ignore()
            drafts.before_leaving(self, "quit", self._drop_drafts_and_close)
            return
        unkept = self.files.unkept()
        if unkept and not self._may_leave_unkept:
            event.ignore()
            self.report(unkept)
            return
        self.session.preferences.keep_layout(window=self.saveGeometry())
        self.docks.remember()
        if "players" in vars(self):
            self.players.pack_up()
        self.packing_up.emit()
        self.files.close()
        self._drop_trouble()
        event.accept()

    def _make_panels(self) -> None:
        session, action_set = self.session, self.action_set
        self.action = ActionPanel(session, action_set)
        self.turn_order = TurnOrderPanel(session, action_set, self.action)
        self.log = LogPanel(session)
        self.notes = NotesPanel(session)
        self.stat_block = StatBlockPanel(session, action_set[actions.EDIT])
        self.rules = RulesPanel(session, action_set[actions.LOOK_UP])
        self._panels: dict[str, QWidget] = {
            "Turn order": self.turn_order,
            "Action": self.action,
            "Log": self.log,
            "Notes": self.notes,
            "Stat block": self.stat_block,
            "Rules": self.rules,
        }
        self.docks = Docks(self, session.preferences, self._panel)
        for title in self._panels:
            self.docks[title]
        self._furnish()
        self.docks["Rules"].visibilityChanged.connect(self.rules.set_in_view)
        self.docks["Action"].topLevelChanged.connect(self._return_to_work)
        self.action.idle.connect(self._follow_session)
        self.action.card_opened.connect(self._follow_session)  # It may bring a map's image.
        self.action.idle.connect(self._return_to_work)
        self.notes.left.connect(self.docks["Log"].raise_)
        self.notes.left.connect(self._return_to_work)
        self.status.stand_in_for(self.log)
        self.action.borrow_through(self.docks)
        finder = self.top_bar.finder
        finder.left.connect(self._return_to_work)
        finder.rule_found.connect(self.docks["Rules"].bring_forward)
        finder.rule_found.connect(self.rules.look_up)

    def _furnish(self) -> None:
        front = self.session.front
        self.docks.take_up(self.session.ruleset, front.layouts)
        self._package, self._own = package_of(self.session.ruleset), front.furnish(self)
        for title, panel in self._own.items():
            if isinstance(panel, Reference):
                self.docks[title].visibilityChanged.connect(panel.set_in_view)
            else:
                self.docks[title]

    def _change_game(self) -> None:
        """What the last game made is gone before it can hear of a fight that is not its own."""
        self.action.drop_card()
        self.packing_up.emit()
        self.docks.take_up("", {})
        for title in (*self._own, *_MADE_FOR_A_GAME):
            self.docks.discard(title)
        for child in self.findChildren(QObject):
            if isValid(child) and type(child).__module__.startswith(self._package):
                delete(child)
        self.action_set.take_up(self.session.front.menus)
        self.top_bar.take_up()
        self._furnish()

    def _drop_trouble(self) -> None:
        if "trouble" in vars(self):
            self.trouble.close()

    def _panel(self, title: str) -> QWidget:
        if panel := (self._panels | self._own).get(title):
            return panel
        if title == "Battle map":
            from tephra_desk.gui.map.panel import MapPanel

            return MapPanel(self)
        from tephra_desk.gui.prep import PANELS

        return PANELS[title](self)

    def _bind_typing(self) -> None:
        for letter in ascii_uppercase:
            for held, adding in (("Shift", False), ("Alt", True)):
                select = partial(quick.select_letter, self, letter, adding=adding)
                QShortcut(QKeySequence(f"{held}+{letter}"), self).activated.connect(select)
        for digit in digits[1:]:
            QShortcut(QKeySequence(digit), self).activated.connect(
                partial(quick.type_damage, self, digit)
            )

    def _follow_session(self) -> None:
        session = self.session
        path = session.desk.saga.path if session.is_open else None
        self.setWindowTitle(f"{path.stem} — {APP_NAME}" if path else APP_NAME)
        draft = self.action.draft
        mapped = self.shows_map and (session.fight.board or (draft and IMAGE in draft.form.values))
        layout = session.workspace + WITH_MAP * bool(mapped)
        if path and self.docks.layout != layout:
            if welcome := self.takeCentralWidget():
                welcome.hide()
            if session.workspace != "play":
                self.last_prep_page = session.workspace
            session.preferences[WORKSPACE] = session.workspace
            self.docks.show(layout)
            self._return_to_work()
        elif not path and not self.centralWidget():
            welcome = Welcome(self.action_set)
            self.setCentralWidget(welcome)
            welcome.setFocus()

    def _return_to_work(self) -> None:
        self.docks.put_back()
        (self.action.card if self.action.draft else self.action.prompt).setFocus()
        self.action.refresh()
        if not self.action.draft:
            for title in _FIRST_IN_HAND.get(self.session.workspace, ()):
                self.docks[title].raise_()
                self.docks[title].panel.setFocus()

    def _restyle(self) -> None:
        theme.apply(*_look(self.session.preferences))
        self.log.reload()
        self.session.changed.emit()
