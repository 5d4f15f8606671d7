"""Saving a Tephra stat block, with its homebrew and its makers' names."""

from tephra_desk.core.errors import RefusedError
from tephra_desk.gui.saving import SaverOf
from tephra_desk.prep.tephra import homebrew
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


class Saver(SaverOf[Sheet, Combatant]):
    def _as_saved(self, sheet: Sheet) -> Sheet:
        return homebrew.embedded(self._session.desk.documents, sheet)

    def _merged(self, now: Sheet, sheet: Sheet) -> Sheet:
        merged = super()._merged(now, sheet)
        chosen = sheet.build if sheet.build != self.opened.build else None
        # Keeping the level instead would count its experience twice, once it is awarded again.
        if chosen and merged.level < min(chosen.level, sheet.level):
            raise RefusedError(
                f"{now.name} is back at level {now.level}. "
                f"Award the experience again, or build only up to level {now.level}."
            )
        return with_maker_renamed(merged, now.name)
