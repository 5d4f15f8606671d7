"""Who is selected and who acts, as the fight moves on."""

from collections.abc import Sequence
from typing import Generic, TypeVar, cast

from PySide6.QtCore import QObject, Signal

from tephra_desk.gui.front import Front
from tephra_desk.table import turns
from tephra_desk.table.state import Combatant, Fight, FightOf

C_co = TypeVar("C_co", bound=Combatant, covariant=True)


class AttentionOf(QObject, Generic[C_co]):
    changed = Signal()  # The fight or the selection; sent only after a commit.
    location_changed = Signal()

    def __init__(self, front: Front) -> None:
        super().__init__()
        self.front = front
        self.location = "torso"  # The body part in play.
        self.last_targets: dict[int, int] = {}
        self._selection: list[int] = []
        self._picked: int | None = None  # Of those acting, whom the narrator has just selected.
        self._last_to_act: int | None = None

    @property
    def fight(self) -> Fight:
        raise NotImplementedError

    @property
    def roster(self) -> FightOf[C_co]:
        """The same fight, for the sake of its combatants' type."""
        return cast("FightOf[C_co]", self.fight)

    @property
    def selection(self) -> list[C_co]:
        found = map(self.roster.get, self._selection)
        return [each for each in found if each]

    @property
    def selected(self) -> C_co | None:
        return next(iter(self.selection), None)

    def actor(self) -> C_co | None:
        """Who acts by default. A squad's member goes on until too spent to attack."""
        fight = self.roster
        if not fight.running:
            return self.selected
        acting = {each.id: each for each in turns.acting(fight) if each.in_play}
        if self._picked in acting:
            return acting[self._picked]
        last = self.last_to_act()
        if last and last.id in acting and self.front.vigour(last)[0]:
            return last
        return max(acting.values(), key=lambda each: self.front.vigour(each)[1], default=last)

    def last_to_act(self) -> C_co | None:
        """In this turn; before anybody has, whoever leads it."""
        last = self.roster.get(self._last_to_act)
        return last if last and last.turn == "now" else self.roster.get(self.fight.active)

    def select(self, ids: Sequence[int], *, to_act: bool = True) -> None:
        self._selection = list(ids)
        if to_act and len(ids) == 1 and (one := self.selected) and one.turn == "now":
            self._picked = one.id
        self.changed.emit()

    def toggle(self, ids: Sequence[int]) -> None:
        others = [each for each in self._selection if each not in ids]
        all_in = len(self._selection) - len(others) == len(ids)
        self.select(others if all_in else [*others, *ids])

    def point_at(self, part: str) -> None:
        if part != self.location:
            self.location = part
            self.location_changed.emit()

    def _note_who_acted(self, before: Fight, who: str | None) -> None:
        if who and before.named(who).turn == "now":
            self._picked, self._last_to_act = None, before.named(who).id
        elif (picked := before.get(self._picked)) and picked.is_passive:
            self._picked = None  # A vehicle was selected for something to be done to it.

    def _follow(self, before: Fight) -> None:
        """The selection goes to whoever's turn has begun, or else to whoever has just arrived."""
        fight = self.fight
        arrivals = [each.id for each in fight.combatants if each.id > before.last_id]
        new_turn = (fight.active, fight.round) != (before.active, before.round)
        if new_turn:
            self._picked = self._last_to_act = None
        if fight.active is not None and (new_turn or not self.selection):
            self._selection = [fight.active]
        elif arrivals or not self.selection:
            self._selection = arrivals or [each.id for each in fight.combatants[:1]]
