"""Saving a stat block from a window that stays open while play goes on."""

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.interview import AwaitingDiceError
from tephra_desk.gui.session import Session
from tephra_desk.prep import homebrew
from tephra_desk.prep.belongings import with_changes
from tephra_desk.rulesets.tephra import commands
from tephra_desk.rulesets.tephra.crafts.articles import with_maker_renamed
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.state import Combatant

ROLES = {
    ("adventurer", False): "Adventurer",
    ("adversary", False): "Adversary",
    ("villain", False): "Villain",
    ("adversary", True): "Ally",
    ("villain", True): "Ally whose 12s roll again",
}


class Saver:
    def __init__(self, session: Session, combatant: Combatant | None) -> None:
        self._session, self._combatant = session, combatant
        self._stage_id = session.desk.stage.id
        blank = Sheet("")
        if session.workspace not in ("play", "party"):
            blank = replace(blank, role="adversary")
        self.opened = combatant.sheet if combatant else blank

    def of_this_kind(self) -> list[Combatant]:
        everyone = self._session.fight.combatants if self._combatant else ()
        return [each for each in everyone if each.sheet.name == self.opened.name]

    def save(self, sheet: Sheet, *, whole_kind: bool = False) -> bool:
        """False if the file failed. Raises what the rules refuse."""
        session = self._session
        command = self._command(sheet, whole_kind=whole_kind)
        try:
            return session.apply(command, session.interview())
        except AwaitingDiceError:
            session.perform(command)
            return True

    def _command(self, sheet: Sheet, *, whole_kind: bool) -> commands.Command:
        session = self._session
        adding_to_library = self._combatant is None and session.workspace == "library"
        if not session.is_open or (
            session.desk.stage.id != self._stage_id and not adding_to_library
        ):
            raise RefusedError("The window has moved on. Go back to where this was opened to save.")
        sheet = homebrew.embedded(session.desk.documents, sheet)
        now = session.fight.get(self._combatant.id) if self._combatant else None
        if now is None:
            return commands.Add(sheet=sheet)
        names = tuple(each.name for each in self.of_this_kind()) if whole_kind else now.name
        sheet = with_maker_renamed(with_changes(now.sheet, self.opened, sheet), now.sheet.name)
        return commands.Edit(target=names, sheet=sheet)
