"""What only Tephra prints."""

from collections.abc import Sequence

from tephra_desk.gui.printing.flow import Flow
from tephra_desk.gui.printing.printout import Printout
from tephra_desk.gui.tephra.printing.character_sheet import add_character
from tephra_desk.gui.tephra.printing.screen import add_screen
from tephra_desk.rulesets.tephra.sheet import Sheet


def character_sheets(sheets: Sequence[Sheet]) -> Printout:
    def compose(flow: Flow) -> None:
        for sheet in sheets:
            add_character(flow, sheet)

    return Printout(sheets[0].name if len(sheets) == 1 else "Character sheets", compose)


def narrators_screen() -> Printout:
    return Printout("Narrator's screen", add_screen, landscape=True)
