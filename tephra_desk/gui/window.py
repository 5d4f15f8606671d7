"""The main window: it puts the panels together."""

from functools import partial
from string import ascii_uppercase, digits
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QMainWindow

from tephra_desk.gui import actions, quick, theme
from tephra_desk.gui.action_set import ActionSet
from tephra_desk.gui.cards.form import Card
from tephra_desk.gui.dialogs.trouble import TroubleBox
from tephra_desk.gui.docks import Docks
from tephra_desk.gui.main_menu import fill_main_menu
from tephra_desk.gui.panels.action import ActionPanel
from tephra_desk.gui.panels.cover_status import CoverStatusPanel
from tephra_desk.gui.panels.log import LogPanel
from tephra_desk.gui.panels.reference import CalledShotsPanel, RulesPanel
from tephra_desk.gui.panels.stat_block import StatBlockPanel
from tephra_desk.gui.panels.turn_order import TurnOrderPanel
from tephra_desk.gui.preferences import TEXT_SIZE, THEME, Preferences
from tephra_desk.gui.saga_files import SagaFiles
from tephra_desk.gui.session import Session
from tephra_desk.gui.top_bar import TopBar
from tephra_desk.gui.welcome import Welcome
from tephra_desk.gui.widgets.text import ShortLabel
from tephra_desk.paths import APP_NAME
from tephra_desk.saga.errors import StrandedError

USUAL_SIZE = (1366, 768)


def apply_look(preferences: Preferences) -> None:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    theme.apply(app, preferences[THEME], int(preferences[TEXT_SIZE]))


class Window(QMainWindow):
    session: Session
    files: SagaFiles
    top_bar: TopBar
    docks: Docks
    log: LogPanel

    def __init__(self, session: Session) -> None:
        apply_look(session.preferences)
        super().__init__()
        self.session = session
        self.files = SagaFiles(self, session)
        self.action_set = ActionSet(self, session, actions.MENUS)
        self.trouble = TroubleBox(self, self.files)
        self.top_bar = TopBar(session, self.action_set, partial(fill_main_menu, self))
        self.addToolBar(self.top_bar)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setContentsMargins(7, 0, 7, 0)
        self._make_panels()
        self._make_status_bar()
        self._bind_typing()
        self._docked = False
        self.resize(*USUAL_SIZE)
        self.restoreGeometry(session.preferences.layout("window"))
        session.changed.connect(self._follow_saga)
        session.failed.connect(self.report)
        session.logged.connect(self._show_saved)
        session.reloaded.connect(self._show_saved)
        session.held_up.connect(self.docks.all["Action"].bring_forward)
        session.preferences.changed.connect(self._restyle)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._restyle)

    def open_card(self, card: Card, values: dict[str, Any]) -> None:
        dock = self.docks.all["Action"]
        dock.bring_forward()
        if dock.isFloating():
            dock.activateWindow()
        self.action.open(card, values)

    def report(self, error: BaseException) -> None:
        if isinstance(error, StrandedError) and self.session.is_open:
            self.saved.show_text(f"{self.session.desk.saga.path.name} · cannot save", "bad")
        self.trouble.report(error)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter and Esc reach the open card wherever the cursor has strayed."""
        self.action.card.keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        preferences = self.session.preferences
        preferences.keep_layout(window=self.saveGeometry())
        if self._docked:
            preferences.keep_layout(docks=self.docks.state())
        self.files.close()
        event.accept()

    def _make_panels(self) -> None:
        session, action_set = self.session, self.action_set
        self.action = ActionPanel(session, action_set)
        self.turn_order = TurnOrderPanel(session, action_set, self.action)
        self.log = LogPanel(session)
        self.stat_block = StatBlockPanel(session, action_set[actions.EDIT])
        self.cover = CoverStatusPanel(session, self.action, action_set[actions.STATUS])
        self.called_shots, self.rules = CalledShotsPanel(session), RulesPanel()
        self.docks = Docks(
            self,
            [
                [{"Turn order": self.turn_order}],
                [{"Action": self.action}, {"Log": self.log}],
                [
                    {"Stat block": self.stat_block},
                    {
                        "Cover and status": self.cover,
                        "Called shots": self.called_shots,
                        "Rules": self.rules,
                    },
                ],
            ],
        )
        self.docks.all["Called shots"].visibilityChanged.connect(self.called_shots.set_in_view)
        self.docks.all["Rules"].visibilityChanged.connect(self.rules.set_in_view)
        finder = self.top_bar.finder
        finder.left.connect(self._return_to_play)
        finder.rule_found.connect(self.docks.all["Rules"].bring_forward)
        finder.rule_found.connect(self.rules.look_up)
        finder.location_found.connect(self.docks.all["Called shots"].bring_forward)
        finder.location_found.connect(session.point_at)

    def _make_status_bar(self) -> None:
        self.saved = ShortLabel(face="small", tone="dim")
        self.message = ShortLabel(face="small", tone="brass")
        self.message.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        bar = self.statusBar()
        bar.setSizeGripEnabled(False)
        bar.addWidget(self.saved)
        bar.addWidget(self.message, 1)
        self.session.said.connect(self.message.setText)

    def _bind_typing(self) -> None:
        for letter in ascii_uppercase:
            for held, adding in (("Shift", False), ("Alt", True)):
                select = partial(quick.select_letter, self, letter, adding=adding)
                QShortcut(QKeySequence(f"{held}+{letter}"), self).activated.connect(select)
        for digit in digits[1:]:
            QShortcut(QKeySequence(digit), self).activated.connect(
                partial(quick.type_damage, self, digit)
            )

    def _show_saved(self) -> None:
        if self.session.is_open:
            self.saved.show_text(f"{self.session.desk.saga.path.name} · saved", "dim")

    def _follow_saga(self) -> None:
        path = self.session.desk.saga.path if self.session.is_open else None
        self.setWindowTitle(f"{path.stem} — {APP_NAME}" if path else APP_NAME)
        if path and not self._docked:
            self._docked = True
            if welcome := self.takeCentralWidget():
                welcome.hide()
            self.docks.restore(self.session.preferences.layout("docks"))
            self._return_to_play()
        elif not path and not self.centralWidget():
            for dock in self.docks.all.values():
                dock.hide()
            welcome = Welcome(self.action_set)
            self.setCentralWidget(welcome)
            welcome.setFocus()

    def _return_to_play(self) -> None:
        (self.action.card if self.action.draft else self.action.prompt).setFocus()
        self.action.refresh()

    def _restyle(self) -> None:
        apply_look(self.session.preferences)
        self.log.reload()
        self.session.changed.emit()
