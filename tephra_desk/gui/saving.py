"""Saving a stat block from a window that stays open while play goes on."""

from typing import Generic, TypeVar, cast

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.interview import AwaitingDiceError
from tephra_desk.gui.session import SessionOf
from tephra_desk.table import commands
from tephra_desk.table.house_rules import HouseRules
from tephra_desk.table.profile import Profile
from tephra_desk.table.state import Combatant, Fight

S = TypeVar("S", bound=Profile)
C = TypeVar("C", bound=Combatant)


class SaverOf(Generic[S, C]):
    def __init__(self, session: SessionOf[C, Fight, HouseRules], combatant: C | None) -> None:
        self._session, self._combatant = session, combatant
        self._stage_id = session.desk.stage.id
        blank = cast("S", session.desk.game.rules.sheet_type(""))
        if session.workspace not in ("play", "party"):
            blank = replace(blank, role="adversary")
        self.opened = cast("S", combatant.sheet) if combatant else blank

    def of_this_kind(self) -> list[C]:
        everyone = self._session.roster.combatants if self._combatant else ()
        return [each for each in everyone if each.sheet.name == self.opened.name]

    def save(self, sheet: S, *, whole_kind: bool = False) -> bool:
        """False if the file failed. Raises what the rules refuse."""
        session = self._session
        command = self._command(sheet, whole_kind=whole_kind)
        try:
            return session.apply(command, session.interview())
        except AwaitingDiceError:
            session.perform(command)
            return True

    def _command(self, sheet: S, *, whole_kind: bool) -> commands.Command:
        session = self._session
        adding_to_library = self._combatant is None and session.workspace == "library"
        if not session.is_open or (
            session.desk.stage.id != self._stage_id and not adding_to_library
        ):
            raise RefusedError("The window has moved on. Go back to where this was opened to save.")
        sheet = self._as_saved(sheet)
        now = session.fight.get(self._combatant.id) if self._combatant else None
        if now is None:
            return commands.Add(sheet=sheet)
        names = tuple(each.name for each in self.of_this_kind()) if whole_kind else now.name
        return commands.Edit(target=names, sheet=self._merged(cast("S", now.sheet), sheet))

    def _as_saved(self, sheet: S) -> S:
        return sheet

    def _merged(self, now: S, sheet: S) -> S:
        """What play has changed meanwhile stays changed."""
        return cast("S", self._session.desk.game.with_changes(now, self.opened, sheet))
