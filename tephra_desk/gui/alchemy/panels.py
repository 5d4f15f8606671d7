"""Age of Alchemy's own panels: the selected's conditions, and the tables of stunts."""

from html import escape
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QUrl
from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from tephra_desk.core.wording import capital
from tephra_desk.gui import theme
from tephra_desk.gui.alchemy import stunt_keys
from tephra_desk.gui.alchemy.looks import ink_of
from tephra_desk.gui.alchemy.typed import Session, session_of
from tephra_desk.gui.borrowing import Borrower
from tephra_desk.gui.panels.reference import Reference, listed_entry
from tephra_desk.gui.panels.stat_block import new_line
from tephra_desk.gui.theme import px
from tephra_desk.gui.widgets.boxes import STRETCH, column, holding, row, scrolling
from tephra_desk.gui.widgets.button import button_for
from tephra_desk.gui.widgets.drawing import CENTRE, Canvas, Drawing
from tephra_desk.gui.widgets.purchases import PurchasesView
from tephra_desk.rulesets.alchemy import commands, describe
from tephra_desk.rulesets.alchemy.book import book
from tephra_desk.rulesets.alchemy.terms import STUNT_TABLES, StuntTable
from tephra_desk.rulesets.alchemy.wording import cost_text

if TYPE_CHECKING:
    from tephra_desk.gui.window import Window


CONDITIONS, STUNTS = "Conditions", "Stunts"


class ConditionsPanel(QWidget):
    def __init__(self, session: Session, add: QAction) -> None:
        super().__init__()
        self._session = session
        self.canvas = Canvas("Conditions", self._draw)
        self.canvas.clicked.connect(session.perform)
        body = column(
            self.canvas, row(button_for(add, "small"), STRETCH), STRETCH, margins=(0, 0, 8, 0)
        )
        self.setLayout(column(scrolling(holding(body), "Conditions"), margins=(14, 4, 6, 8)))
        session.changed.connect(self.refresh)

    def refresh(self) -> None:
        self.canvas.redraw()

    def _draw(self, wide: int) -> Drawing:
        drawing, one = Drawing(), self._session.selected
        if one is None or not one.effects:
            advice = f"Nothing lies on {one.name}." if one else "Select somebody in the turn order."
            drawing.paragraph(0, wide, advice, "plain", "dim")
            return drawing
        for effect in describe.shown_effects(one):
            line = new_line(drawing, wide, 19)
            drawing.text(line.adjusted(0, 0, -px(20), 0), effect.name, "bold", ink_of(effect))
            cross = QRect(wide - px(18), line.y(), px(18), line.height())
            drawing.text(cross, "×", "figure", "dim", CENTRE)
            drawing.spot(
                cross, ["Remove it, at no cost."], commands.Clear(target=one.name, name=effect.name)
            )
            drawing.paragraph(
                0, wide, describe.effect_details(self._session.fight, effect), "small", "text"
            )
            drawing.paragraph(0, wide, describe.effect_rule(effect), "small", "dim")
            drawing.height += px(4)
        return drawing


class StuntsPanel(QStackedWidget):
    """The tables; and in their place, while a card has stunt points, what those can buy."""

    def __init__(self, window: "Window") -> None:
        super().__init__()
        self._window, self._purchases = window, window.action.card.purchases
        self._purchases.keys_for = self._keys_for
        self._tables = _Tables(session_of(window))
        body = holding(column(PurchasesView(self._purchases), STRETCH, margins=(10, 2, 6, 4)))
        self._sale = scrolling(body, "Stunts to buy")
        self.addWidget(self._tables)
        self.addWidget(self._sale)
        self._purchases.changed.connect(self._follow_card)
        self._borrower: Borrower | None = None

    def showEvent(self, event: QShowEvent) -> None:
        self._tables.set_in_view(True)

    def _keys_for(self, purpose: str) -> list[str]:
        """No spare key is one that adds somebody to the selection."""
        adding = {f"Alt+{each.letter}" for each in session_of(self._window).fight.combatants}
        first, *spare = stunt_keys.keys_for(purpose)
        return [first, *(key for key in spare if key not in adding)]

    def _follow_card(self) -> None:
        wanted, docks = self._sale if self._purchases.on_sale else self._tables, self._window.docks
        self._borrower = self._borrower or docks.let_borrow(STUNTS, self._wanted_height)
        self._borrower.grow()
        if wanted is self.currentWidget():
            return
        self.setCurrentWidget(wanted)
        if wanted is self._sale:
            docks[STUNTS].bring_forward()
        else:
            self._borrower.give_back()
            together = self._window.tabifiedDockWidgets(docks[STUNTS])
            docks["Log" if docks["Log"] in together else "Stat block"].raise_()

    def _wanted_height(self) -> int:
        return self._sale.shortfall() + self.height() if self._purchases.on_sale else 0


class _Tables(Reference):
    """One table at a time, to read from before the dice are thrown."""

    def __init__(self, session: Session) -> None:
        super().__init__("Stunts")
        self._table: StuntTable = "combat"
        self.setOpenLinks(False)
        self.anchorClicked.connect(self._turn_to)
        session.changed.connect(self.refresh)

    def refresh(self) -> None:
        if not self.in_view or self._written == self._table:
            return
        self._written = self._table
        links = map(self._link, STUNT_TABLES)
        stunts = sorted(book().stunts_of(self._table), key=lambda stunt: stunt.sp)
        listed = (
            listed_entry(each.name, cost_text(each), escape(each.summary), marked=False)
            for each in stunts
        )
        self.setHtml(f"<p>{' · '.join(links)}</p>{''.join(listed)}")

    def _link(self, table: StuntTable) -> str:
        ink = theme.css("text" if table == self._table else "brass")
        return f'<a href="{table}" style="color:{ink}">{capital(table).replace("-", "&nbsp;")}</a>'

    def _turn_to(self, address: QUrl) -> None:
        self._table = next(table for table in STUNT_TABLES if table == address.path())
        self.refresh()
