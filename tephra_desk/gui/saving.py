"""Saving a stat block from a window that stays open while play goes on."""

from typing import Generic, TypeVar, cast

from msgspec.structs import replace

from tephra_desk.core.interview import Interview
from tephra_desk.gui.session import SessionOf
from tephra_desk.table import commands
from tephra_desk.table.house_rules import HouseRules
from tephra_desk.table.profile import Profile
from tephra_desk.table.state import Combatant, Fight

S = TypeVar("S", bound=Profile)
C = TypeVar("C", bound=Combatant)


class SaverOf(Generic[S, C]):
    def __init__(
        self, session: SessionOf[C, Fight, HouseRules], combatant: C | None, *, built: bool = False
    ) -> None:
        """Whoever is typed into a fight is a foe, whose numbers the players do not see."""
        self._session, self._combatant = session, combatant
        self._place = session.place
        blank = cast("S", session.desk.game.rules.sheet_type(""))
        if not (session.workspace == "party" or (built and session.workspace == "play")):
            blank = replace(blank, role="adversary")
        self.opened = cast("S", combatant.sheet) if combatant else blank

    def of_this_kind(self) -> list[C]:
        everyone = self._session.roster.combatants if self._combatant else ()
        return [each for each in everyone if each.sheet.name == self.opened.name]

    def save(self, sheet: S, *, whole_kind: bool = False) -> bool:
        """False if the file failed. Raises what the rules refuse.

        The desk throws a newcomer's priority, so that no card stands between it and the saga.
        """
        session = self._session
        adding_here = self._combatant is None and session.workspace == "library" == self._place[0]
        with session.visiting(session.place if adding_here else self._place):
            command = self._command(sheet, whole_kind=whole_kind)
            return session.apply(command, Interview(session.dice, lambda _: True))

    def _command(self, sheet: S, *, whole_kind: bool) -> commands.Command:
        sheet, now = self._as_saved(sheet), self._now()
        if now is None:
            return commands.Add(sheet=sheet)
        names = tuple(each.name for each in self.of_this_kind()) if whole_kind else now.name
        return commands.Edit(target=names, sheet=self._merged(cast("S", now.sheet), sheet))

    def _now(self) -> C | None:
        """The party is numbered afresh whenever somebody leaves it."""
        one, roster = self._combatant, self._session.roster
        if one and self._place.workspace == "party":
            return next((each for each in roster.combatants if each.origin == one.origin), None)
        return roster.get(one.id) if one else None

    def _as_saved(self, sheet: S) -> S:
        return sheet

    def _merged(self, now: S, sheet: S) -> S:
        """What play has changed meanwhile stays changed."""
        return cast("S", self._session.desk.game.with_changes(now, self.opened, sheet))
