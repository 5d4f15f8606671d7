"""The latest turns. One can be handed to anybody, so a fight cannot say whose came before."""

from collections import deque
from collections.abc import Container

from msgspec.structs import replace
from PySide6.QtCore import QObject

from tephra_desk.gui.session import Session
from tephra_desk.table.state import Fight
from tephra_desk.table.turns import acting

_TURNS_KEPT = 30


class TurnTrail(QObject):
    """It keeps up while the player screen is closed."""

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self._session, self._fight_id = session, ""
        self._turns: deque[Fight] = deque(maxlen=_TURNS_KEPT)  # The latest first.
        session.abandoned.connect(self._turns.clear)
        session.changed.connect(self._note_turn)

    def as_last_seen(self, fight: Fight, seen: Container[str]) -> Fight:
        """The fight as it is now, but at the last turn that one of these had."""
        earlier = next((each for each in (fight, *self._turns) if is_acting(each, seen)), fight)
        if earlier is fight or not fight.running or self._fight_id != self._session.desk.fight_id:
            return fight
        turns = {one.id: one.turn for one in earlier.combatants}
        everyone = tuple(replace(c, turn=turns.get(c.id, "to-come")) for c in fight.combatants)
        return replace(fight, round=earlier.round, active=earlier.active, combatants=everyone)

    def _note_turn(self) -> None:
        if not (self._session.is_open and self._session.desk.playing):
            return
        desk = self._session.desk
        fight, latest = desk.fight, next(iter(self._turns), None)
        if desk.next_redo or not fight.running or desk.fight_id != self._fight_id:
            self._fight_id, latest = desk.fight_id, None
            self._turns.clear()
        if latest is None or (latest.round, latest.active) != (fight.round, fight.active):
            self._turns.appendleft(fight)


def is_acting(fight: Fight, names: Container[str]) -> bool:
    return any(one.in_play and one.name in names for one in acting(fight))
