"""The window's worker processes, and the verdicts that they work out in the background."""

from functools import partial
from threading import Thread
from typing import cast

import msgspec
from PySide6.QtCore import QObject, QTimer, Signal

from tephra_desk.core.errors import RefusedError
from tephra_desk.forecast.launching import estimates, trial_of
from tephra_desk.forecast.workers import Workers
from tephra_desk.gui.preferences import VERDICTS
from tephra_desk.gui.tephra.forecast.errand import Errand, Report
from tephra_desk.gui.tephra.typed import Session
from tephra_desk.prep.encounters import Prepared
from tephra_desk.prep.tephra.records import ENCOUNTERS
from tephra_desk.rulesets.tephra.commands import NewFight
from tephra_desk.rulesets.tephra.house_rules import HouseRules

FIGHTS_FOR_A_VERDICT = 100
_MOST_JUDGED = 20  # The one in hand, and the newest.
_PAUSE = 400  # Milliseconds after a change.


class Forecaster(QObject):
    judged = Signal()

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self._session = session
        self.workers = Workers()
        self.verdicts: dict[str, str] = {}  # By encounter.
        self._known: dict[bytes, str] = {}  # By all that bears on one.
        self._keys: dict[str, bytes] = {}
        self._errands = [Errand(self)]
        self._background = self._errands[0]
        self._background.reported.connect(self._note)
        self._background.failed.connect(session.failed)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._pause.timeout.connect(self._judge)
        session.changed.connect(self.reconsider)

    def new_errand(self) -> Errand:
        self._errands.append(Errand(self))
        return self._errands[-1]

    def reconsider(self) -> None:
        session = self._session
        if session.workspace == "encounters" and session.preferences[VERDICTS] == "always":
            self._pause.start()
        else:
            self._background.cancel()

    def close(self) -> None:
        self._pause.stop()
        for errand in self._errands:
            errand.cancel()
        Thread(target=self.workers.close).start()  # It waits for the fights that are under way.

    def _judge(self) -> None:
        if not self._session.is_open or self._session.workspace != "encounters":
            return
        desk = self._session.desk
        known = desk.documents.all(ENCOUNTERS)
        wanted = [key for key in (desk.stage.id, *reversed(list(known))) if key in known]
        launches = {key: Prepared(desk.documents, key).launch() for key in wanted[:_MOST_JUDGED]}
        keys = {
            key: msgspec.json.encode((each, desk.house_rules)) for key, each in launches.items()
        }
        if keys == self._keys and self._background.is_running:
            return
        self._keys, self._known = keys, {k: v for k, v in self._known.items() if k in keys.values()}
        self._note(None)
        due = {
            keys[key]: cast("NewFight", each)
            for key, each in launches.items()
            if keys[key] not in self._known
        }
        self._background.start(partial(_judge_each, self.workers, due, desk.house_rules))

    def _note(self, found: tuple[bytes, str] | None) -> None:
        self._known.update([found] if found else [])
        verdicts = {key: self._known.get(asked, "…") for key, asked in self._keys.items()}
        if verdicts != self.verdicts:
            self.verdicts = verdicts
            self.judged.emit()


def _judge_each(
    workers: Workers, launches: dict[bytes, NewFight], house_rules: HouseRules, report: Report
) -> None:
    for key, launch in launches.items():
        try:
            for forecast in estimates(workers, trial_of(launch, house_rules), FIGHTS_FOR_A_VERDICT):
                report((key, forecast.verdict) if forecast.fights == FIGHTS_FOR_A_VERDICT else ())
        except RefusedError:
            report((key, ""))
