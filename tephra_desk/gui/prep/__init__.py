"""The panels that only Prep has. They are made when Prep is first opened."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from tephra_desk.gui.prep.encounters import BriefingPanel, EncountersPanel, FightsPanel
from tephra_desk.gui.prep.journal import PagePanel, PagesPanel, PreviewPanel
from tephra_desk.gui.prep.library import LibraryPanel
from tephra_desk.gui.prep.party import PartyPanel

if TYPE_CHECKING:
    from tephra_desk.gui.window import Window

PANELS: dict[str, Callable[["Window"], QWidget]] = {
    "Party": PartyPanel,
    "Library": LibraryPanel,
    "Encounters": EncountersPanel,
    "Fights": FightsPanel,
    "Briefing": BriefingPanel,
    "Pages": PagesPanel,
    "Page": PagePanel,
    "Preview": PreviewPanel,
}
