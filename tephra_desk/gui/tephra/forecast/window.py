"""The Forecast window, which follows the encounter or the fight in hand."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QProgressBar, QStackedWidget, QWidget

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.wording import listed
from tephra_desk.forecast import balancing, matrix, simulation
from tephra_desk.forecast.balancing import Proposal
from tephra_desk.forecast.launching import estimates, trial_of
from tephra_desk.forecast.records import Trial
from tephra_desk.forecast.summary import Forecast
from tephra_desk.forecast.wording import before_balancing, headline, meaning, proposed
from tephra_desk.forecast.workers import Workers
from tephra_desk.gui import theme
from tephra_desk.gui.tephra.errands import forecaster
from tephra_desk.gui.tephra.forecast import charts
from tephra_desk.gui.tephra.forecast.errand import Report
from tephra_desk.gui.tephra.typed import session_of
from tephra_desk.gui.theme import Colour
from tephra_desk.gui.widgets.boxes import (
    STRETCH,
    column,
    holding,
    row,
    scrolling,
    size_within_screen,
)
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.gui.widgets.drawing import Canvas, Drawing
from tephra_desk.gui.widgets.text import Label
from tephra_desk.prep.encounters import Prepared
from tephra_desk.rulesets.tephra.commands import NewFight
from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.state import Fight
from tephra_desk.stage import Chore, narrated

if TYPE_CHECKING:
    from tephra_desk.gui.window import Window

FIGHTS = 1000
FIGHTS_FOR_A_PROPOSAL = 60
_FEWEST_TO_JUDGE = 20
_INKS: dict[str, Colour] = {"Good": "good", "Deadly": "bad"}
_PAGES = ("Forecast", "Who can hurt whom", "A sample fight", "Assumptions")


class ForecastWindow(QDialog):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._session, self._workers = session_of(window), forecaster(window).workers
        self.errand = forecaster(window).new_errand()
        self.forecast: Forecast | None = None
        self._trial: Trial | None = None
        self._matrices: tuple[matrix.Matrix, matrix.Matrix] | None = None
        self.verdict, self.headline = Label(face="title"), Label(wrap=True)
        self.meaning, self.state = (
            Label(tone="dim", wrap=True),
            Label(face="small", tone="dim", wrap=True),
        )
        self.chart, self.matrix = (
            Canvas("Forecast", self._draw),
            Canvas("Matrix", self._draw_matrix),
        )
        self.sample, self.assumptions = QPlainTextEdit(readOnly=True), Label(wrap=True)
        self.sample.setAccessibleName("A sample fight")
        self._progress = QProgressBar(textVisible=False)
        self._progress.setAccessibleName("Progress")
        self._progress.setFixedSize(theme.px(140), theme.px(8))
        self._stop = _button("Stop", self._halt)
        self._aims = [
            _button(aim.capitalize(), partial(self._balance, aim)) for aim in balancing.AIMS
        ]
        self._unready = Label("", "bold", "brass", wrap=True)
        aims = row(Label("Balance it for me:", "bold"), *self._aims, STRETCH)
        self._balancing = holding(column(aims, self._unready))
        self._proposals = column()
        self._offered: list[QWidget] = []
        self._tabs = [
            _button(title, partial(self._turn_to, place)) for place, title in enumerate(_PAGES)
        ]
        self._pages = QStackedWidget()
        for title, page in zip(
            _PAGES, (self.chart, self.matrix, None, self.assumptions), strict=True
        ):
            self._pages.addWidget(
                scrolling(holding(column(page, STRETCH)), title) if page else self.sample
            )
        bottom = row(self.state, self._progress, self._stop, _button("Close", self.close, "Esc"))
        bottom.setStretch(0, 1)
        top = row(self.verdict, self.meaning, gap=14)
        top.setStretch(1, 1)
        parts = top, self.headline, row(*self._tabs, STRETCH), self._pages, self._balancing
        self.setLayout(column(*parts, self._proposals, bottom, gap=9, margins=(18, 12, 18, 12)))
        self._pause = QTimer(self, singleShot=True, interval=200)
        self._pause.timeout.connect(self._follow)
        self._session.changed.connect(self._pause.start)
        self.errand.reported.connect(self._hear)
        self.errand.failed.connect(self._fail)
        self.errand.finished.connect(self._rest)
        self._turn_to(0)
        size_within_screen(self, 1000, 620)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.errand.is_running:
            self._trial = None
            self.errand.cancel()

    def _launch(self) -> NewFight | None:
        stage = self._session.desk.stage
        return stage.launch() if isinstance(stage, Prepared) else None

    def _follow(self) -> None:
        if not self.isVisible():
            return
        if not self._session.is_open or self._session.workspace not in ("play", "encounters"):
            self.close()
            return
        desk, launch = self._session.desk, self._launch()
        trial = (
            trial_of(launch, desk.house_rules) if launch else Trial(desk.fight, desk.house_rules)
        )
        if trial != self._trial:
            self._trial, self.forecast, self._matrices = trial, None, None
            self.setWindowTitle(f"Forecast: {trial.fight.title}")
            self._balancing.setVisible(launch is not None)
            self._offer([])
            self.sample.clear()
            self._present("Fighting it out…")
            self._begin(partial(_forecast, self._workers, trial), FIGHTS)

    def _balance(self, aim: str) -> None:
        if launch := self._launch():
            self._offer([])
            self.state.setText(f"Trying other counts and levels for a fight that is {aim}…")
            self._begin(
                partial(_propose, self._workers, launch, self._session.desk.house_rules, aim), 0
            )

    def _begin(self, job: partial[None], steps: int) -> None:
        self._progress.setRange(0, steps)
        self._progress.setValue(0)
        self._progress.show()
        self._stop.show()
        self.errand.start(job)

    def _halt(self) -> None:
        self.errand.cancel()
        self._rest()
        self._present("Stopped before any fight was over.")

    def _rest(self) -> None:
        self._progress.hide()
        self._stop.hide()

    def _hear(self, news: object) -> None:
        if isinstance(news, Forecast):
            self._progress.setValue(news.fights)
            if news.fights > (self.forecast.fights if self.forecast else 0):
                self.forecast = news
                self._present()
        elif isinstance(news, str):
            self.sample.setPlainText(news)
        elif isinstance(news, list):
            self._offer(news, "No other count or level comes nearer than this.")
            self._present("Fighting it out…")
            if self._trial and not (self.forecast and self.forecast.fights == FIGHTS):
                self._begin(partial(_forecast, self._workers, self._trial), FIGHTS)
        elif isinstance(news, tuple) and news:
            self._matrices = news
            self.matrix.redraw()

    def _fail(self, error: Exception) -> None:
        self._present(str(error))
        if not isinstance(error, RefusedError):
            self._session.failed.emit(error)

    def _present(self, otherwise: str = "") -> None:
        found = self.forecast
        verdict = found.verdict if found and found.fights >= _FEWEST_TO_JUDGE else ""
        too_few = "Too few fights yet for a verdict." if found else ""
        self.verdict.show_text(verdict or "Forecast", _INKS.get(verdict, "brass"))
        self.meaning.setText(meaning(found) if found and verdict else too_few)
        self.headline.setText(headline(found) if found else otherwise)
        self._unready.setText(before_balancing(found) if found else "")
        self._unready.setVisible(bool(self._unready.text()))
        self.state.setText(
            f"From {found.fights} fights. Ranges are 95% intervals." if found else ""
        )
        unused = [f"Not used: {listed(found.unused)}."] if found and found.unused else []
        self.assumptions.setText("\n\n".join([*found.assumptions, *unused] if found else []))
        self.chart.redraw()
        self.matrix.redraw()

    def _offer(self, proposals: list[Proposal], otherwise: str = "") -> None:
        for old in self._offered:
            old.hide()
            old.deleteLater()
        self._offered = []
        for each in proposals:
            words = proposed(each)
            line = row(
                _button("Apply", partial(self._apply, each)), Label(words, wrap=True), gap=10
            )
            line.setStretch(1, 1)
            self._offered.append(holding(line))
        if otherwise and not proposals:
            self._offered.append(Label(otherwise))
        for offered in self._offered:
            self._proposals.addWidget(offered)
            offered.show()  # Left to the layout, it would appear an event later.

    def _apply(self, proposal: Proposal) -> None:
        """Not if the encounter has changed since it was proposed."""
        asked_of, desk = self._trial, self._session.desk
        self._follow()
        if self._trial is asked_of and self.isVisible():
            told = narrated(f"balances the encounter: {proposal.words}.")
            self._session.do(
                lambda _: Chore(desk.stage.changes(desk.fight, proposal.encounter), told)
            )
            self._follow()

    def _turn_to(self, page: int) -> None:
        self._pages.setCurrentIndex(page)
        for place, tab in enumerate(self._tabs):
            tab.look = "tab"
            tab.present(tab.label, lit=place == page)

    def _draw(self, wide: int) -> Drawing:
        return charts.draw_forecast(self.forecast, wide) if self.forecast else Drawing()

    def _draw_matrix(self, wide: int) -> Drawing:
        return charts.draw_matrices(self._matrices, wide) if self._matrices else Drawing()


def _button(label: str, run: Callable[[], object], key: str = "") -> KeyButton:
    button = KeyButton(label, key)
    button.clicked.connect(lambda: run())
    return button


def _forecast(workers: Workers, trial: Trial, report: Report) -> None:
    for place, forecast in enumerate(estimates(workers, trial, FIGHTS)):
        report(forecast)
        if not place:
            odds = workers.submit(matrix.matrices, trial)
            log = workers.submit(simulation.sample_log, trial)
            report(odds.result())
            report("\n".join(str(line) for line in log.result() if line.kind != "turn"))


def _propose(
    workers: Workers, launch: NewFight, house_rules: HouseRules, aim: str, report: Report
) -> None:
    def judge(fight: Fight) -> Forecast:
        trial = trial_of(launch, house_rules, fight)
        for forecast in estimates(workers, trial, FIGHTS_FOR_A_PROPOSAL):
            latest = forecast
            report(())
        return latest

    report(balancing.proposals(replace(launch.prepared or Fight(), encounter=""), aim, judge))
