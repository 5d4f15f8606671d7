"""What the player screen shows, and on which display."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication, QImage, QScreen
from PySide6.QtWidgets import QWidget

from tephra_desk.core.showing import Showing
from tephra_desk.gui.map.picture import picture_of
from tephra_desk.gui.pictures import backed
from tephra_desk.gui.players.screen import PlayerScreen
from tephra_desk.gui.players.trail import as_last_seen, is_acting
from tephra_desk.gui.preferences import Projection
from tephra_desk.gui.session import Session
from tephra_desk.prep.records import PICTURES
from tephra_desk.table.board.marks import Board
from tephra_desk.table.state import Fight

_WINDOWED = (960, 540)


class Projector(QObject):
    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        self.screen = PlayerScreen()
        self.wanted = False  # Still so while its display is unplugged.
        self._display = ""  # The name of the one that it fills.
        self._projected: object = None
        self._turn: tuple[str, int, int | None] | None = None  # Its fight, its round, and whose.
        self._withheld: Showing[Board] | None = None
        self.screen.closed.connect(self._note_closing)
        window.destroyed.connect(self.screen.deleteLater)
        session.abandoned.connect(self._forget)
        session.changed.connect(self.refresh)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenRemoved.connect(self._unplugged)
        app.screenAdded.connect(self._plugged_in)

    def toggle(self) -> None:
        if self.wanted:
            self.screen.close()
            self._note_closing()
        else:
            self._open()

    def reopen(self, left: Projection) -> None:
        """If its display is still there. What was blank or under a handout stays covered."""
        display = next((d for d in self._other_displays() if d.name() == left.display), None)
        if display or not left.display:
            self.wanted = True
            self.screen.cover(None, blank=left.covered)
            self._show_on(display)
            self._window.activateWindow()

    def pack_up(self) -> None:
        """It closes with the desk, and so is still wanted the next time."""
        self.screen.blockSignals(True)
        self.screen.close()

    def blank(self) -> None:
        """From a handout, it goes back to the fight."""
        blank = self.wanted and not (self.screen.is_blank or self.screen.handout)
        self.screen.cover(None, blank=blank)
        self._open()

    def hand_out(self, image: QImage) -> None:
        self.screen.cover(backed(image), blank=False)
        self._open()

    def show_portrait(self) -> None:
        if one := self._session.selected:
            data = self._session.desk.documents.get(PICTURES, one.sheet.portrait)
            self.hand_out(QImage.fromData(data or b""))

    def to_next_display(self) -> None:
        others = self._other_displays()
        names = [each.name() for each in others]
        following = names.index(self._display) + 1 if self._display in names else 0
        self.wanted = True
        self._show_on(others[following] if following < len(others) else None)

    def refresh(self) -> None:
        """It follows the fight in play, whatever is on the narrator's own screen."""
        if not self.wanted:
            self._turn = self._withheld = self._projected = None
            return
        if not self._session.is_open:
            self._projected = None
            self.screen.present(Showing(), None)
            return
        desk = self._session.desk
        fight = desk.fight if desk.playing else desk.stage_for(desk.fight_id).read()
        if self._projected != (fight, desk.house_rules):
            self._projected = fight, desk.house_rules
            self.screen.unit = self._session.front.footwork.unit
            showing = self._project(fight)
            if not self._withholds(fight, showing):
                backdrop = showing.board.backdrop if showing.board else None
                picture = picture_of(desk, backdrop.picture) if backdrop else None
                self.screen.present(showing, picture)

    def _project(self, fight: Fight) -> Showing[Board]:
        project, rules = self._session.front.looks.project, self._session.desk.house_rules
        showing = project(fight, rules)
        as_seen = as_last_seen(self._session.desk, fight, {each.name for each in showing.figures})
        return showing if as_seen is fight else project(as_seen, rules)

    def _withholds(self, fight: Fight, showing: Showing[Board]) -> bool:
        """As an unseen turn begins, even the refresh of the last one's points would tell."""
        before, fight_id = self._turn, self._session.desk.fight_id
        self._turn = (fight_id, fight.round, fight.active) if fight.running else None
        passed = before and self._turn and before[0] == fight_id and before != self._turn
        names = {each.name for each in showing.figures}
        if passed and not is_acting(fight, names):
            self._withheld = showing
        elif showing != self._withheld:
            self._withheld = None
        return self._withheld is not None

    def _forget(self) -> None:
        self._turn = self._withheld = self._projected = None
        self.screen.cover(None, blank=self.screen.is_blank)
        self._report()

    def _open(self) -> None:
        if not self.screen.isVisible():
            self.wanted = True
            self._show_on(next(iter(self._other_displays()), None))
        self._report()

    def _show_on(self, display: QScreen | None) -> None:
        self.refresh()
        self._display = display.name() if display else ""
        self.screen.hide()
        if display:
            self.screen.setScreen(display)
            self.screen.setGeometry(display.geometry())
            self.screen.showFullScreen()
            self._window.activateWindow()
        else:
            self.screen.setScreen(self._window.screen())
            self.screen.showNormal()
            self.screen.resize(*_WINDOWED)
            self.screen.move(self._window.geometry().center() - self.screen.rect().center())
            self.screen.raise_()
        self._report()

    def _unplugged(self, display: QScreen) -> None:
        """Left alone, it would land on top of the narrator's window."""
        if self.wanted and display.name() == self._display:
            self.screen.hide()
            self._report()

    def _plugged_in(self, display: QScreen) -> None:
        if self.wanted and not self.screen.isVisible():
            self._show_on(display)

    def _other_displays(self) -> list[QScreen]:
        return [each for each in QGuiApplication.screens() if each != self._window.screen()]

    def _note_closing(self) -> None:
        self.wanted = False
        self._report()

    def _report(self) -> None:
        screen = self.screen
        state = "blank" if screen.is_blank else "handout" if screen.handout else "on"
        left = Projection(self._display, covered=state != "on")
        self._session.preferences.keep_projection(left if self.wanted else None)
        state = state if screen.isVisible() else "unplugged"
        self._session.screened.emit(f"Player screen: {state}" if self.wanted else "")
