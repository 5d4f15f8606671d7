"""Everything that the desk can print."""

from collections.abc import Sequence

from tephra_desk.gui.printing.character_sheet import add_character
from tephra_desk.gui.printing.fallback import add_fight
from tephra_desk.gui.printing.flow import Flow
from tephra_desk.gui.printing.printout import Printout
from tephra_desk.gui.printing.screen import add_screen
from tephra_desk.gui.printing.stat_card import add_cards
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.state import Fight


def stat_cards(sheets: Sequence[Sheet]) -> Printout:
    cards = [(sheet, "") for sheet in sheets]
    title = sheets[0].name if len(sheets) == 1 else "Stat cards"
    return Printout(title, lambda flow: add_cards(flow, cards))


def character_sheets(sheets: Sequence[Sheet]) -> Printout:
    def compose(flow: Flow) -> None:
        for sheet in sheets:
            add_character(flow, sheet)

    return Printout(sheets[0].name if len(sheets) == 1 else "Character sheets", compose)


def fallback_sheet(fight: Fight, read_aloud: str, notes: str) -> Printout:
    return Printout(fight.title, lambda flow: add_fight(flow, fight, read_aloud, notes))


def narrators_screen() -> Printout:
    return Printout("Narrator's screen", add_screen, landscape=True)
