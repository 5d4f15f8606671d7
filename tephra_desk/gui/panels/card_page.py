"""The card that is open in the Action panel."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QDockWidget, QLineEdit, QMainWindow, QWidget

from tephra_desk.core.errors import BadInputError, RefusedError
from tephra_desk.core.questions import Choice
from tephra_desk.gui.cards.draft import Draft
from tephra_desk.gui.cards.form import Text
from tephra_desk.gui.held_key import HeldKey
from tephra_desk.gui.panels import card_keys
from tephra_desk.gui.preferences import PLAYERS_CALL
from tephra_desk.gui.session import Session
from tephra_desk.gui.theme import Colour
from tephra_desk.gui.widgets.boxes import PANEL_MARGINS, STRETCH, column, holding, row, scrolling
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.gui.widgets.flow import Flow
from tephra_desk.gui.widgets.form_view import FormView
from tephra_desk.gui.widgets.offers import Offers
from tephra_desk.gui.widgets.purchases import Purchases
from tephra_desk.gui.widgets.roll_cell import RollCell
from tephra_desk.gui.widgets.text import Label, ShortLabel
from tephra_desk.gui.widgets.worksheet import Worksheet

_LONGEST_PREVIEW = 260
_REPEATING = (Qt.Key.Key_Up, Qt.Key.Key_Down)
_NOT_YET_APPLIED = "Nothing has happened yet: Enter applies it."


class CardPage(QWidget):
    opened = Signal()
    closed = Signal()
    refreshed = Signal()
    applied = Signal(object)  # Its draft.

    def __init__(self, session: Session, held_key: HeldKey) -> None:
        super().__init__()
        self._session, self._held_key = session, held_key
        self.draft: Draft | None = None
        self.form_view, self.worksheet, self.offers = FormView(), Worksheet(), Offers()
        self.purchases = Purchases(self)
        self._points = Label(face="bold", tone="brass")
        self.note = Label(face="small", tone="dim", wrap=True)
        self.preview = Label(wrap=True)
        self.story = Label(
            tone="brass", wrap=True
        )  # The preview, when it is too long for its place.
        self.objection = Label(face="bold", tone="bad", wrap=True)
        self._has_objected = False  # In the status bar too.
        self.turned_away = False  # Another card, for which the next digit may be meant.
        self._has_just_rolled = False
        self.dropped = ""  # The number that is being typed, and that no box has taken.
        self._hint = Label(face="small", tone="dim", wrap=True)
        self._apply = self._button("Apply", "Enter", self.advance)
        self._apply.look = "primary"
        self._alternative = self._button("", "Shift+Enter", self.take_alternative)
        self._override = self._button("Override", "Ctrl+Enter", self.overrule)
        self._roll = self._button("Roll", "Space", self.roll_die)
        self._back = self._button("Back", "Backspace", self.go_back)
        self._cancel = self._button("Cancel", "Esc", self.close_card)
        body = holding(
            column(
                self.form_view,
                self.form_view.options,
                self.note,
                self.worksheet,
                self.story,
                STRETCH,
                gap=7,
            )
        )
        self.scroller = scrolling(body, "Card")
        self.passed = ShortLabel(face="bold")  # Lies over the top of a card that has scrolled.
        self.passed.setObjectName("passed")
        self.passed.hide()
        self.scroller.viewport().setLayout(column(self.passed, STRETCH))
        self._buttons = Flow()
        top = row(self.form_view.heading, self._points)
        top.setStretch(0, 1)
        self.setLayout(
            column(
                top,
                self.scroller,
                self.offers,
                self.preview,
                self._hint,
                self.objection,
                self._buttons,
                margins=PANEL_MARGINS,
            )
        )
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAccessibleName("Action card")
        for signal in (self.form_view.typed, self.form_view.picked, self.worksheet.decided):
            signal.connect(self.touch)
        self.form_view.typed.connect(partial(self.refresh, typing=True))
        self.worksheet.typed.connect(partial(self.refresh, typing=True))
        self.form_view.picked.connect(self.refresh_and_focus)
        self.worksheet.decided.connect(self.refresh_and_focus)
        self.worksheet.unfolded.connect(self.refresh_and_focus)
        self.offers.flipped.connect(self._flip)
        self.purchases.decided.connect(self._decide)
        self.purchases.refused.connect(self.object_to)
        self.offers.set_up.connect(self._set_up_offer)
        self.scroller.verticalScrollBar().rangeChanged.connect(self._keep_cursor_in_view)
        self.scroller.verticalScrollBar().valueChanged.connect(self._tell_what_has_passed)
        self.refreshed.connect(self._tell_what_has_passed)

    def open(self, draft: Draft) -> None:
        self.discard()
        self.draft, self._has_objected = draft, False
        self.opened.emit()
        self.refresh_and_focus()

    def wanted_height(self) -> int:
        """Not to scroll. Its parts are asked, since a card that is too short has squeezed them."""
        content = self.scroller.shortfall() + self.scroller.height()
        layout = self.layout()
        assert layout is not None
        slot = layout.itemAt(layout.indexOf(self.scroller))
        assert slot is not None
        wrapped = layout.heightForWidth(self.width())
        whole = wrapped if wrapped >= 0 else layout.sizeHint().height()
        return whole - slot.sizeHint().height() + content

    def close_card(self) -> None:
        if self.draft and self._has_objected:
            self._session.said.emit("")
        self.discard()
        self.closed.emit()

    def object_to(self, why: str, *, another_card: bool = False) -> None:
        """Says why a key did nothing, where the narrator is looking."""
        self.turned_away, self._has_objected = another_card, True
        self.objection.setText(why)
        self.objection.show()
        self._session.said.emit(why)
        self.refreshed.emit()

    def refresh(self, *, typing: bool = False) -> None:
        draft = self.draft
        if draft is None:
            return
        draft.evaluate()
        self.objection.hide()
        self.turned_away, self.dropped, self._has_just_rolled = False, "", False
        form, sheet = draft.form, self.worksheet
        self.form_view.present(form)
        entries, is_purchase = draft.interview.entries, self._session.front.is_purchase
        on_sale = [each for each in entries if isinstance(each, Choice) and is_purchase(each)]
        entries = [each for each in entries if each not in on_sale]
        sheet.present(entries, draft.interview, typing=typing)
        self.offers.present(entries)
        front = self._session.front
        taken = {card_keys.MODIFIERS, *(field.key for field in form.all_fields())}
        self.purchases.present(on_sale, taken)
        sheet.give_keys(front.locations_in, taken)
        self._points.setText(
            front.looks.in_hand(front.payer(self._session, form.payer, draft.interview))
            if form.payer and form.fight.running
            else ""
        )
        self.note.setText(draft.odds or form.note)
        self.note.setVisible(bool(self.note.text()))
        text, tone = self._preview(draft)
        long = tone == "brass" and len(text) > _LONGEST_PREVIEW
        self.story.setText("\n".join(draft.consequences()) * long)
        self.story.setVisible(long)
        self.preview.show_text(text, tone)
        self.preview.setVisible(bool(text) and not long)
        cell = sheet.next_waiting()
        waiting = cell is not None
        overruled = draft.overriding and draft.order is not None
        self._hint.setText(self._hint_for(cell) if cell else _NOT_YET_APPLIED * overruled)
        self._hint.setVisible(waiting or overruled)
        self._apply.present("Next" if waiting else "Apply", "Enter")
        self._apply.setEnabled(waiting or draft.order is not None)
        self._alternative.present(form.alternative[0] if form.alternative else "", "Shift+Enter")
        wanted = {
            self._apply: True,
            self._alternative: form.alternative is not None,
            self._override: draft.can_override,
            self._roll: waiting,
            self._back: draft.interview.can_go_back,
            self._cancel: True,
        }
        self._buttons.arrange([button for button, shown in wanted.items() if shown])
        self.refreshed.emit()

    def refresh_and_focus(self) -> None:
        """The cursor stays in a box that is being filled; otherwise it goes where it is wanted."""
        was_in_a_die = self.worksheet.focused() is not None
        self.refresh()
        if self.draft is None:
            return
        if was_in_a_die and not self.worksheet.focused():
            self.setFocus()  # The die has gone, and Qt has given the keys to some button.
        self._take_the_keys()
        fields = self.draft.form.fields
        first = next((field for field in fields if isinstance(field, Text) and field.first), None)
        box = first and self.form_view.box_of(first)
        waiting = self.worksheet.next_waiting()
        if box and not (waiting and box.text()):
            if not box.hasFocus():
                box.setFocus()
                box.end(False)
                if first and first.name not in self.draft.form.values:
                    box.selectAll()  # A default, which typing replaces.
        elif waiting:
            self.put_cursor(waiting)
        elif not self._holds_cursor():
            self.setFocus()

    def take_digit(self, digit: str) -> None:
        """One that was typed in another of the desk's windows."""
        self.refresh_and_focus()
        if isinstance(box := self.window().focusWidget(), QLineEdit):
            box.insert(digit)
        elif deed := card_keys.deed_for_letter(self, digit):
            deed()

    def _take_the_keys(self) -> None:
        """A floating panel is a window of its own, and so is the one that it has left."""
        active = QApplication.activeWindow()
        if isinstance(active, QMainWindow | QDockWidget) and active is not self.window():
            self.activateWindow()

    def advance(self) -> None:
        """Enter: on to the next empty die, or apply if there is none."""
        draft = self.draft
        if waiting := self.worksheet.next_waiting():
            self.put_cursor(waiting)
        elif draft and draft.order is not None:
            draft.remember_target()
            self.draft = None
            saved = False
            try:
                saved = self._session.apply(draft.order, draft.interview)
            except (RefusedError, BadInputError) as refusal:
                self._session.said.emit(str(refusal))
            finally:
                if saved:
                    self.close_card()
                    self.applied.emit(draft)
                else:
                    self.draft = draft

    def event(self, event: QEvent) -> bool:
        """While a card is open, its keys come before the window's."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            event.setAccepted(card_keys.deed_for(self, event) is not None)
            return event.isAccepted()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.worksheet.fit_to(self.scroller.width()):
            self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        deed = card_keys.deed_for(self, event)
        if deed is None:
            event.ignore()
        elif not self._held_key.is_repeating or event.key() in _REPEATING:
            deed()
            self._keep_cursor_in_view()

    def roll_die(self) -> None:
        """A die that the desk has thrown is thrown again only with the cursor in it."""
        here, waiting = self.worksheet.focused(), self.worksheet.next_waiting()
        if cell := waiting or (here if here and not here.die.isReadOnly() else None):
            cell.roll()
            self.setFocus()
            self.refresh()
            self._has_just_rolled = True
            if waiting := self.worksheet.next_waiting():
                self.put_cursor(waiting)
            else:
                self._keep_cursor_in_view()

    def roll_all(self) -> None:
        while self.worksheet.next_waiting():
            self.roll_die()

    def go_back(self) -> None:
        if self.draft and (key := self.draft.interview.back()):
            self.refresh()
            if cell := next((cell for cell in self.worksheet.rolls if cell.key == key), None):
                self.put_cursor(cell)

    def _flip(self, choice: Choice) -> None:
        self._decide(choice.question.key, not choice.chosen)

    def _decide(self, key: str, chosen: bool | str) -> None:
        if self.draft:
            self.touch()
            self.draft.interview.decide(key, chosen)
            self.refresh_and_focus()

    def touch(self) -> None:
        """A choice has been made, so the card no longer gives way to another step."""
        if self.draft:
            self.draft.touched = True

    def _set_up_offer(self, choice: Choice, button: QWidget) -> None:
        self._session.front.set_up_offer(self._session, choice, button)

    def overrule(self) -> None:
        if self.draft and self.draft.can_override:
            self.touch()
            self.draft.overriding = True
            self.refresh_and_focus()

    def take_alternative(self) -> None:
        if self.draft and self.draft.form.alternative:
            self.touch()
            self.draft.form.values.update(self.draft.form.alternative[1])
            self.refresh()
            self.advance()

    def put_cursor(self, cell: RollCell) -> None:
        cell.take_cursor(totals=self._session.preferences[PLAYERS_CALL] == "totals")
        self._keep_cursor_in_view()

    def _keep_cursor_in_view(self) -> None:
        if self.story.isVisible():
            self.scroller.ensureVisible(0, self.story.geometry().bottom(), 0, 0)
        cell = self.worksheet.focused()
        if (cell or self._has_just_rolled) and not self.worksheet.next_waiting():
            # What the last die has brought up comes too.
            self.scroller.ensureVisible(0, self.worksheet.geometry().bottom(), 0, 0)
        if cell:
            self.scroller.ensureWidgetVisible(cell, 0, 8)
        elif (box := QApplication.focusWidget()) and self.form_view.isAncestorOf(box):
            self.scroller.ensureWidgetVisible(box, 0, 8)

    def _tell_what_has_passed(self) -> None:
        scrolled = self.scroller.verticalScrollBar().value()
        top = scrolled - self.worksheet.y() + self.passed.sizeHint().height()
        self.passed.setText(self.worksheet.outcomes_above(top) if scrolled else "")
        self.passed.setVisible(bool(self.passed.text()))

    def _preview(self, draft: Draft) -> tuple[str, Colour]:
        complaint = next(filter(None, (cell.complaint() for cell in self.worksheet.rolls)), "")
        if draft.refusal or complaint:
            return complaint or str(draft.refusal), "bad"
        if draft.advice:
            return draft.advice, "dim"
        return " ".join(draft.consequences()), "brass"

    def _hint_for(self, waiting: RollCell) -> str:
        question = waiting.entry.question
        totals = question.roll_call or self._session.preferences[PLAYERS_CALL] == "totals"
        if question.dice > 1 and waiting.takes_digits:
            if totals and not waiting.die.text():
                then = " and then =" * (not waiting.tells_faces_from_total)
                return f"Type the total, or a digit for each die{then}."
            return "Type a digit for each die, or the total and then =."
        if waiting.entry.answer.faces:
            return "It rolls again: press Enter and type the next die, or Space to roll it."
        if question.face_only:
            return "Type the die, or Space to roll it."
        if totals:
            return "Type the total, or the die and then =. + and − adjust; M lists modifiers."
        return "Type the die, or the total and then =. + and − adjust; M lists modifiers."

    def _button(self, label: str, key: str, run: Callable[[], None]) -> KeyButton:
        button = KeyButton(label, key)
        button.once = True
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.clicked.connect(run)
        return button

    def _holds_cursor(self) -> bool:
        focused = QApplication.focusWidget()
        return focused is not None and self.isAncestorOf(focused)

    def discard(self) -> None:
        if self._holds_cursor():
            self.setFocus()
        self.draft = None
        self.form_view.clear()
        self.purchases.clear()
        self.offers.forget()
        self.worksheet.present([], self._session.interview(), typing=False)
