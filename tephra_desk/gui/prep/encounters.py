"""Prep's panels for encounters: the prepared ones, the played ones, and the briefing."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt

from tephra_desk.gui import actions, prep_actions, quick
from tephra_desk.gui.prep.panel import MARGINS, PrepPanel
from tephra_desk.gui.session import Session
from tephra_desk.gui.widgets import popup
from tephra_desk.gui.widgets.boxes import STRETCH, column, row
from tephra_desk.gui.widgets.button import KeyButton, button_for
from tephra_desk.gui.widgets.saved_text import SavedText
from tephra_desk.gui.widgets.table import Table
from tephra_desk.gui.widgets.text import Label
from tephra_desk.prep import encounters
from tephra_desk.prep.encounters import Prepared, progress
from tephra_desk.prep.records import ENCOUNTERS, Encounter

if TYPE_CHECKING:
    from tephra_desk.gui.window import Window


class EncountersPanel(PrepPanel):
    workspaces = ("encounters",)

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._keys: list[str] = []
        self._verdict_on = self.session.front.verdicts(window, self.refresh)
        judged = {"Verdict": 76} if self._verdict_on else {}
        self.table = Table("Encounters", {"Title": 0, **judged, "Played": 60})
        _wrap_titles(self.table)
        deeds = (
            prep_actions.NEW_ENCOUNTER,
            prep_actions.COPY_ENCOUNTER,
            prep_actions.DELETE_ENCOUNTER,
        )
        self.setLayout(column(self.table, self.buttons(*deeds, actions.PRINT), margins=MARGINS))
        self.table.chosen.connect(lambda place: self.session.go("encounters", self._keys[place]))

    def refresh(self) -> None:
        desk = self.session.desk
        known, runs = (
            desk.documents.all(ENCOUNTERS),
            Counter(f.encounter for f in desk.fights().values() if f.phase != "set-up"),
        )
        self._keys = list(known)[::-1]

        cells = [
            [
                known[key].fight.title,
                *([self._verdict_on(key)] if self._verdict_on else []),
                f"{runs[key]}×" * bool(runs[key]),
            ]
            for key in self._keys
        ]
        self.table.present(cells, self._keys.index(desk.stage.id) if desk.stage.id in known else -1)


class FightsPanel(PrepPanel):
    """No fight is ever merely selected here, since the other panels would pass for it."""

    workspaces = ("encounters",)

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._keys: list[str] = []
        self.table = Table("Fights", {"Title": 0, "State": 100})
        _wrap_titles(self.table)
        self.table.setSelectionMode(Table.SelectionMode.NoSelection)
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.table.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.table.clicked.connect(lambda index: self._resume(self._keys[index.row()]))
        self._deeds = []
        for label, deed in (
            ("Go to", self._resume),
            ("Run again", self._rerun),
            ("Delete", self._delete),
        ):
            button = KeyButton(label, look="small")
            button.opens_menu = True
            button.clicked.connect(partial(self._ask_which, button, deed))
            self._deeds.append(button)
        self.setLayout(column(self.table, row(*self._deeds, STRETCH, gap=4), margins=MARGINS))

    def refresh(self) -> None:
        fights = self.session.desk.fights()
        self._keys = list(fights)[::-1]
        self.table.present([[fights[key].title, progress(fights[key])] for key in self._keys], -1)
        for button in self._deeds:
            button.setEnabled(bool(fights))

    def _ask_which(
        self, button: KeyButton, deed: Callable[[str], None], _checked: bool = False
    ) -> None:
        menu = popup.new_menu(self)
        for key, (title, state) in zip(self._keys, self.table.rows.cells, strict=True):
            popup.add_entry(menu, f"{title}, {state}", partial(deed, key))
        popup.open_under(menu, button)

    def _resume(self, key: str) -> None:
        self.session.go("play", key)

    def _rerun(self, key: str) -> None:
        fight = self.session.desk.fights()[key]
        self.session.do(lambda documents: encounters.run_again(documents, fight))
        if self.session.workspace == "play" and self.session.fight.combatants:
            quick.next_turn(self.main)

    def _delete(self, key: str) -> None:
        in_play = self.session.desk.fight_id
        self.session.do(lambda documents: encounters.fight_removal(documents, key, in_play))


class BriefingPanel(PrepPanel):
    workspaces = ("encounters",)

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        session = self.session
        self.read_aloud = SavedText(session, "Read aloud", "To read aloud as it begins")
        self.notes = SavedText(session, "Private notes", "Private notes")
        self.terms = Label(face="small", tone="dim", wrap=True)
        bottom = row(self.terms, button_for(window.action_set[prep_actions.TERMS], "small"))
        bottom.setStretch(0, 1)
        self.setLayout(column(self.read_aloud, self.notes, bottom, margins=MARGINS))

    def refresh(self) -> None:
        desk = self.session.desk
        key, encounter = desk.stage.id, Prepared(desk.documents, desk.stage.id).encounter
        label = f"Narrator writes in {encounter.fight.title}."
        self.read_aloud.present(
            key,
            encounter.read_aloud,
            lambda documents, text: Prepared(documents, key).amended(label, read_aloud=text),
        )
        self.notes.present(
            key,
            encounter.notes,
            lambda documents, text: Prepared(documents, key).amended(label, notes=text),
        )
        self.terms.setText(_terms(self.session, encounter))


def _wrap_titles(table: Table) -> None:
    rows = table.verticalHeader()
    table.setWordWrap(True)
    table.setVerticalScrollMode(Table.ScrollMode.ScrollPerPixel)
    rows.setMinimumSectionSize(rows.defaultSectionSize())
    rows.setSectionResizeMode(rows.ResizeMode.ResizeToContents)


def _terms(session: Session, encounter: Encounter) -> str:
    loot, scene = session.front.terms(encounter)
    money = session.desk.game.in_coins(encounter.money)
    rewards = [f"{encounter.experience} experience", money, encounter.treasure, *loot]
    scene += ["the party off-guard"] * encounter.off_guard
    return f"Rewards: {', '.join(filter(None, rewards))}." + f" With {', '.join(scene)}." * bool(
        scene
    )
