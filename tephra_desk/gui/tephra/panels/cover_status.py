"""The Cover and status panel: the body, its cover, and what ails it."""

from functools import partial

from PySide6.QtCore import QRect
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from tephra_desk.core.wording import capital
from tephra_desk.gui import theme
from tephra_desk.gui.cards.form import ACTOR, AIMED_AT, Card
from tephra_desk.gui.panels.action import ActionPanel
from tephra_desk.gui.panels.turn_rows import TONES
from tephra_desk.gui.tephra.cards import attacks, conditions, deeds
from tephra_desk.gui.tephra.panels.body_diagram import BodyDiagram
from tephra_desk.gui.tephra.typed import Session
from tephra_desk.gui.theme import px
from tephra_desk.gui.widgets.boxes import STRETCH, column, holding, row, scrolling
from tephra_desk.gui.widgets.button import KeyButton, button_for
from tephra_desk.gui.widgets.drawing import CENTRE, RIGHT, Canvas, Drawing
from tephra_desk.gui.widgets.flow import Flow
from tephra_desk.gui.widgets.text import Label
from tephra_desk.rulesets.tephra import commands
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.describe import (
    effect_details,
    effect_summary,
    effect_title,
    points_left,
    shown_effects,
)
from tephra_desk.rulesets.tephra.influences import body_of, granted_by, rule_of
from tephra_desk.rulesets.tephra.state import Combatant, Effect
from tephra_desk.table.terms import DEGREES, Degree

_GRANTED: dict[str, tuple[str, Card]] = {
    "stand": ("Stand up · 1 AP", deeds.stand),
    "break-free": ("Break free · 1 AP", attacks.break_free),
    "overcome-fear": ("Overcome · 1 AP", conditions.overcome_fear),
}


class CoverStatusPanel(QWidget):
    def __init__(self, session: Session, cards: ActionPanel, add_status: QAction) -> None:
        super().__init__()
        self._session, self._cards = session, cards
        self._shown: object = None
        self.diagram = BodyDiagram()
        self.degrees = {degree: KeyButton(capital(degree), look="small") for degree in DEGREES}
        for degree, button in self.degrees.items():
            button.setAccessibleName(f"{capital(degree)} cover")
            button.clicked.connect(partial(self._set_degree, degree))
        self._buttons = Flow(gap=3)
        self._buttons.arrange(list(self.degrees.values()))
        self._summary = Label(face="small", tone="dim", wrap=True)
        self.statuses = Canvas("Statuses", self._draw_statuses)
        self._location = Canvas("The location in play", self._draw_location)
        adding = row(button_for(add_status, "small"), STRETCH)
        details = column(
            self._summary, self.statuses, adding, self._location, STRETCH, margins=(0, 0, 6, 0)
        )
        lower = row(self.diagram, scrolling(holding(details), "Cover and statuses"), gap=4)
        self.setLayout(column(self._buttons, lower, margins=(12, 2, 6, 8)))
        self.diagram.clicked.connect(self._click_part)
        self.diagram.aimed.connect(self._aim)
        self.diagram.hovered.connect(session.point_at)
        self.statuses.clicked.connect(lambda deed: deed())
        session.changed.connect(self.refresh)
        session.location_changed.connect(self.refresh)

    def refresh(self) -> None:
        one, location = self._session.selected, self._session.location
        in_camp = self._session.workspace == "party"
        looks = one and (one.id, one.sheet.body, one.cover, one.effects)
        shown = (looks, location, in_camp, theme.px(100))
        if shown == self._shown:
            return
        self._shown = shown
        self._buttons.setVisible(not in_camp)
        self._summary.setVisible(not in_camp)
        self.diagram.present(one, location)
        for degree, button in self.degrees.items():
            lit = one is not None and degree == ("total" if one.cover.total else one.cover.degree)
            button.present(
                capital(degree),
                lit=lit,
                hint=f"{capital(degree)} cover: {book().cover[degree].example}",
            )
            button.setEnabled(one is not None)
        self._summary.setText(_cover_summary(one) if one else "Select somebody in the turn order.")
        self.statuses.redraw()
        self._location.redraw()

    def _set_degree(self, degree: Degree) -> None:
        if one := self._session.selected:
            alone = len(self._session.selection) == 1
            kept = (
                one.cover.parts[: book().cover[degree].parts]
                if alone and degree != "total"
                else None
            )
            names = tuple(each.name for each in self._session.selection)
            self._session.perform(commands.SetCover(target=names, degree=degree, locations=kept))

    def _click_part(self, part: str) -> None:
        """Aims while a card takes a location; otherwise covers, raising the degree as needed."""
        one = self._session.selected
        if one is None or self._cards.aim_at(part) or self._session.workspace == "party":
            return
        parts = [name for name in one.cover.parts if name != part]
        parts += [part] * (part not in one.cover.parts)
        enough = (
            d
            for d in DEGREES[DEGREES.index(one.cover.degree) :]
            if book().cover[d].parts >= len(parts)
        )
        self._session.perform(
            commands.SetCover(target=one.name, degree=next(enough), locations=tuple(parts))
        )

    def _aim(self, part: str) -> None:
        if not self._cards.aim_at(part) and self._session.workspace == "play":
            self._cards.open(attacks.attack, {AIMED_AT: part})

    def _draw_statuses(self, wide: int) -> Drawing:
        drawing, one = Drawing(), self._session.selected
        for effect in shown_effects(one) if one else ():
            assert one is not None
            rule, summary = rule_of(effect), effect_summary(one, effect)
            line = QRect(0, drawing.height, wide, px(19))
            drawing.text(
                line.adjusted(0, 0, -px(20), 0), effect_title(effect), "bold", TONES[rule.tone]
            )
            drawing.spot(line, [summary])
            cross = QRect(wide - px(18), line.y(), px(18), line.height())
            drawing.text(cross, "×", "figure", "dim", CENTRE)
            drawing.spot(cross, ["Remove it, at no cost."], partial(self._clear, effect))
            drawing.height += line.height()
            details = effect_details(self._session.fight, one, effect)
            drawing.spot(drawing.paragraph(0, wide, details, "small", "dim"), [summary])
            for label, card in _ways_out(effect):
                button = QRect(
                    0, drawing.height, min(theme.width(label, "small") + px(16), wide), px(23)
                )
                drawing.box(button, "raised", "line", 5)
                drawing.text(button, label, "small", "text", CENTRE)
                values: dict[str, object] = {conditions.TROUBLE: effect_title(effect)}
                if card is not conditions.treat:
                    values[ACTOR] = one.id
                drawing.spot(button, [label], partial(self._open, card, values))
                drawing.height += px(25)
            drawing.height += px(4)
        return drawing

    def _open(self, card: Card, values: dict[str, object]) -> None:
        self._cards.open(card, dict(values))

    def _clear(self, effect: Effect) -> None:
        if one := self._session.selected:
            self._session.perform(
                commands.Clear(target=one.name, name=effect.status, at=effect.part or None)
            )

    def _draw_location(self, wide: int) -> Drawing:
        drawing, one = Drawing(), self._session.selected
        part = body_of(one).part(self._session.location) if one else None
        if part is None:
            return drawing
        location = book().locations[part.location]
        line = QRect(0, px(2), wide, px(22))
        taken = drawing.text(line, capital(part.name), "heading", "brass")
        source = f"{location.resist} · p. {location.page}"
        drawing.height = px(26)
        if taken + px(4) + theme.width(source, "small") <= wide:
            drawing.text(line, source, "small", "dim", RIGHT)
        else:
            drawing.paragraph(0, wide, source, "small", "dim")
        called = location.called_summary
        for title, words in (
            ("Called", called),
            ("Wound", location.wound.summary),
            ("Fatal", location.fatal.summary),
        ):
            drawing.paragraph(0, wide, title, "small-bold", "text")
            drawing.height -= px(2)
            drawing.paragraph(0, wide, words, "small", "dim")
        return drawing


def _ways_out(effect: Effect) -> list[tuple[str, Card]]:
    ways = [_GRANTED[action] for action in granted_by(effect)]
    if cost := points_left(effect):
        ways.append((f"{rule_of(effect).treatment} · {cost} AP", conditions.treat))
    return ways


def _cover_summary(one: Combatant) -> str:
    cover, rule = one.cover, book().cover[one.cover.degree]
    if cover.total:
        return "Total cover: cannot be targeted."
    if cover.degree == "none":
        return "No cover. Click a location to cover it."
    return f"+{rule.evade} evade · {len(cover.parts)} of {rule.parts} locations covered"
