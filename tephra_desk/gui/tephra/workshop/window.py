"""The Workshop: what somebody has, the item on the bench, and what it costs."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QLayout, QWidget

from tephra_desk.core.errors import BadInputError, RefusedError
from tephra_desk.gui import theme
from tephra_desk.gui.drafts import DraftDialog
from tephra_desk.gui.session import Order
from tephra_desk.gui.tephra.craft_actions.workshop import catch_up
from tephra_desk.gui.tephra.typed import Session
from tephra_desk.gui.tephra.workshop.bench import Bench, Terms
from tephra_desk.gui.tephra.workshop.fields import Choice, Fields
from tephra_desk.gui.tephra.workshop.holders import Holder, giving, holders, removing
from tephra_desk.gui.tephra.workshop.parts import Parts
from tephra_desk.gui.tephra.workshop.summary import draw_summary
from tephra_desk.gui.widgets import popup
from tephra_desk.gui.widgets.boxes import (
    STRETCH,
    column,
    holding,
    row,
    scrolling,
    size_within_screen,
)
from tephra_desk.gui.widgets.button import KeyButton, keyed_button
from tephra_desk.gui.widgets.drawing import Canvas
from tephra_desk.gui.widgets.picker import ENTER_KEYS
from tephra_desk.gui.widgets.table import Table
from tephra_desk.gui.widgets.text import Label
from tephra_desk.rulesets.tephra.commands import Command
from tephra_desk.rulesets.tephra.crafts import articles, twins, wording
from tephra_desk.rulesets.tephra.crafts.outfitting import HandOver
from tephra_desk.rulesets.tephra.crafts.wording import in_princes

_WIDEST_SIDE = 280  # Large text must leave room for the design itself.


class Workshop(DraftDialog):
    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self.setWindowTitle("Workshop")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._session, self._place = session, session.place
        self._holders = holders(session)
        chosen = {one.id for one in session.selection[:1]}
        first = next((each for each in self._holders if each.id in chosen), self._holders[-1])
        bench = self.bench = Bench(session, first)
        self._slots: list[str] = []
        self.message = Label(wrap=True)
        side = self._side()
        self.fields, self.parts = Fields(bench, self._choose_craft), Parts(bench)
        self.summary = Canvas("The item so far", partial(draw_summary, bench))
        aside = scrolling(holding(column(self.summary, STRETCH)), "The item so far")
        aside.setFixedWidth(min(theme.px(250), _WIDEST_SIDE))
        body = row(side, gap=16)
        body.addLayout(column(self.fields, self.parts), 1)
        body.addWidget(aside)
        self.setLayout(column(body, self._buttons(), gap=8, margins=(14, 12, 14, 12)))
        size_within_screen(self, 1260, 680)
        bench.changed.connect(self._refresh)
        session.changed.connect(self._follow)
        self._refresh()
        self.parts.seek()

    def save(self) -> None:
        """What is not legal is saved at the second asking."""
        bench = self.bench
        cost, money = bench.cost(bench.terms), bench.holder.sheet.money
        doubts = bench.flaws()
        if cost > money:
            doubts.append(f"{bench.holder.name} has {in_princes(money)}, which is too little.")
        if doubts and self.warns("flaws", f"{doubts[0]} Save again to go ahead."):
            return

        def order() -> Order:
            made = giving(self._session, bench.holder, bench.slot, bench.article, cost)
            return replace(made, override=cost > money) if isinstance(made, Command) else made

        article = bench.article
        if self._do(order):
            theirs = articles.articles(bench.holder.sheet)
            bench.take_up([slot for slot, each in theirs.items() if each == article][-1])
            self.message.show_text(f"{wording.title_of(article)} is saved.", "good")

    @property
    def is_unsaved(self) -> bool:
        return self.bench.is_unsaved

    def complain(self, words: str) -> None:
        self.message.show_text(words, "bad")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter takes an augment; one too many must not spend anybody's money."""
        if event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)

    def _do(self, make: Callable[[], Order]) -> bool:
        session = self._session
        try:
            with session.visiting(self._place):
                catch_up(session)
                done = session.apply(make(), session.interview())
                self._follow()
        except (BadInputError, RefusedError) as problem:
            self.complain(str(problem))
            return False
        return done

    def _may_drop_the_design(self, deed: str) -> bool:
        warning = "The design is not saved. Do that again to discard it."
        return not (self.is_unsaved and self.warns(deed, warning))

    def _follow(self) -> None:
        session = self._session
        if session.is_open and session.place == self._place and (now := holders(session)):
            self._holders = now
            same = (each for each in now if each.id == self.bench.holder.id)
            if holder := next(same, None):
                self.bench.follow(holder)
            else:
                self.bench.turn_to(now[0])

    def _refresh(self) -> None:
        bench = self.bench
        self.forget_warning()
        self.message.clear()
        self.holder.present({each.id: each.name for each in self._holders}, bench.holder.id, 1)
        self._show_items()
        self.fields.refresh()
        self.parts.refresh()
        self.summary.redraw()
        labels: dict[Terms, str] = {"gift": "Free"}
        if not bench.holder.is_loot:
            labels["market"] = f"Bought: {in_princes(bench.cost('market'))}"
            labels["materials"] = f"Built: {in_princes(bench.cost('materials'))}"
        if bench.craft.diy or bench.article.diy:
            labels["diy"] = "From the DIY allowance"
        self.terms.present(labels, bench.terms, 1)
        deed = "Put in the loot" if bench.holder.is_loot else "Give it"
        self._save.present("Save" if bench.slot else deed, self._save.key)

    def _show_items(self) -> None:
        bench = self.bench
        theirs = articles.articles(bench.holder.sheet)
        self._slots = ["", *theirs]
        cells = [["A new item", ""]]
        for slot, article in theirs.items():
            state = wording.state_of(article, slot * (not bench.holder.is_loot), bench.holder.name)
            cells.append([wording.title_of(article), ", ".join(state)])
        self.items.present(cells, self._slots.index(bench.slot))
        loose = bench.slot not in ("", "machine")
        self._remove.setEnabled(loose)
        self._copy.setEnabled(bool(bench.slot))
        self._pack.present("Unpack" if articles.is_packed(bench.slot) else "Pack")
        self._pack.setEnabled(loose and not bench.holder.is_loot)
        self._hand.setEnabled(self._pack.isEnabled() and bool(self._others()))

    def _choose_item(self, place: int) -> None:
        slot = self._slots[place]
        if not self._may_drop_the_design(f"item {slot}"):
            self.items.present(self.items.rows.cells, self._slots.index(self.bench.slot))
        elif slot:
            self._take_up(slot)
        else:
            self.bench.start(self.bench.craft_id)

    def _take_up(self, slot: str) -> None:
        """A machine is worked on as its owner's item, with their money and their allowance."""
        bench, fight = self.bench, self._session.fight
        for part, item in twins.pairs(fight) if self._session.place == self._place else ():
            if (part.by.id, part.slot) == (bench.holder.id, slot) and item.device.count == 1:
                bench.holder = next(each for each in self._holders if each.id == item.by.id)
                bench.take_up(item.slot)
                self.message.show_text(f"{item.device.name} is {item.by.name}'s.", "dim")
                return
        bench.take_up(slot)

    def _choose_craft(self, craft: str) -> None:
        if craft != self.bench.craft_id and self._may_drop_the_design(f"craft {craft}"):
            self.bench.start(craft)
        self.fields.refresh()

    def _begin_another(self) -> None:
        if self._may_drop_the_design("new"):
            self.bench.start(self.bench.craft_id)
            self.parts.seek()

    def _choose_holder(self, key: int) -> None:
        if key != self.bench.holder.id:
            self.bench.turn_to(next(each for each in self._holders if each.id == key))

    def _others(self) -> list[Holder]:
        return [h for h in self._holders if h.id != self.bench.holder.id and not h.is_loot]

    def _move(self, target: str | None = None) -> None:
        """With no target, it is packed or unpacked."""
        bench = self.bench
        packed = target is None and not articles.is_packed(bench.slot)
        if self._may_drop_the_design("moving"):
            bench.take_up(bench.slot)
            who = bench.holder.name
            self._do(lambda: HandOver(who=who, item=bench.slot, target=target, packed=packed))

    def _offer_takers(self) -> None:
        menu = popup.new_menu(self)
        for each in self._others():
            popup.add_entry(menu, each.name, partial(self._move, each.name))
        popup.open_under(menu, self._hand)

    def _discard(self) -> None:
        bench = self.bench
        bench.take_up(bench.slot)
        self._do(lambda: removing(self._session, bench.holder, bench.slot))

    def _side(self) -> QWidget:
        self.holder = Choice("For", self._choose_holder)
        self.items = Table("What they have", {"Item": 0, "State": 84})
        # Queued, so that a refused move can be taken back once the click is over.
        self.items.chosen.connect(self._choose_item, Qt.ConnectionType.QueuedConnection)
        self._pack = keyed_button(self, "Pack", "", self._move, "small")
        self._hand = keyed_button(self, "Hand to", "", self._offer_takers, "small")
        self._hand.opens_menu = True
        self._remove = keyed_button(self, "Remove", "", self._discard, "small")
        self._copy = keyed_button(self, "Copy", "Ctrl+D", self.bench.copy, "small")
        new = keyed_button(self, "New", "Ctrl+N", self._begin_another, "small")
        making = row(new, self._copy, STRETCH, gap=4)
        moving = row(self._pack, self._hand, self._remove, STRETCH, gap=4)
        side = holding(column(self.holder, self.items, making, moving, gap=4))
        side.setFixedWidth(min(theme.px(250), _WIDEST_SIDE))
        return side

    def _buttons(self) -> QLayout:
        self.terms = Choice("Paid for", self.bench.choose_terms, 20)
        close = KeyButton("Close", "Esc")
        close.clicked.connect(self.reject)
        self._save = keyed_button(self, "Save", "Ctrl+S", self.save, "primary")
        QShortcut(QKeySequence("Ctrl+F"), self).activated.connect(self.parts.seek)
        layout = row(self.message, self.terms, gap=8)
        layout.setStretchFactor(self.message, 1)
        for button in (self._save, close):
            layout.addWidget(button, 0, Qt.AlignmentFlag.AlignBottom)
        return layout
