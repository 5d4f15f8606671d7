"""Opening the editor, the builder and the shipyard, which are imported when first used."""

from typing import TYPE_CHECKING

from tephra_desk.gui.alchemy.typed import session_of
from tephra_desk.gui.saving import SaverOf
from tephra_desk.rulesets.alchemy.sheet import Sheet
from tephra_desk.rulesets.alchemy.state import Combatant

if TYPE_CHECKING:
    from tephra_desk.gui.window import Window


def _saver(window: "Window", one: Combatant | None) -> SaverOf[Sheet, Combatant]:
    return SaverOf(session_of(window), one)


def edit(window: "Window", one: Combatant | None) -> None:
    from tephra_desk.gui.alchemy.editing import open_editor

    saver = _saver(window, one)
    dialog = open_editor(window, saver.opened, saver.save)
    if one is None:
        dialog.setWindowTitle("New stat block")


def build(window: "Window", one: Combatant | None) -> None:
    from tephra_desk.gui.alchemy.editing import open_builder

    open_builder(window, one.sheet if one else None, _saver(window, one).save)


def build_a_ship(window: "Window") -> None:
    from tephra_desk.gui.alchemy.editing import open_shipyard

    open_shipyard(window, None, _saver(window, None).save)
