"""What each key does on the open card."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication

from tephra_desk.gui.cards.form import Menu, Number, Options
from tephra_desk.gui.held_key import modifiers_held
from tephra_desk.gui.widgets.form_view import TextBox
from tephra_desk.gui.widgets.roll_cell import RollCell

if TYPE_CHECKING:
    from tephra_desk.gui.panels.card_page import CardPage

Key, Modifier = Qt.Key, Qt.KeyboardModifier
MODIFIERS = "M"


def deed_for(card: "CardPage", event: QKeyEvent) -> Callable[[], object] | None:
    if card.draft is None:
        return None
    held = modifiers_held(event)
    if event.key() in (Key.Key_Return, Key.Key_Enter):
        by_modifier = {
            Modifier.ControlModifier: card.overrule,
            Modifier.ShiftModifier: card.take_alternative,
        }
        return by_modifier.get(held, card.advance)
    fixed: dict[int, Callable[[], object]] = {
        Key.Key_Escape: card.close_card,
        Key.Key_Backspace: card.go_back,
        Key.Key_Space: card.roll_all if held == Modifier.ShiftModifier else card.roll_die,
    }
    if card.dropped and not card.worksheet.focused():  # Its signs must reach no finished roll.
        fixed |= {
            Key.Key_Equal: partial(setattr, card, "dropped", ""),
            Key.Key_Plus: partial(_drop, card, "+"),
        }
    elif cell := _cell_in_hand(card):
        fixed |= {
            Key.Key_Equal: partial(_swap_boxes, card, cell),
            Key.Key_Plus: partial(cell.nudge, 1),
            Key.Key_Minus: partial(cell.nudge, -1),
        }
    if event.key() in fixed:
        return fixed[event.key()]
    if event.key() in (Key.Key_Up, Key.Key_Down):
        return None if held else _stepper(card, 1 if event.key() == Key.Key_Down else -1)
    if held == Modifier.AltModifier and event.key() == Key.Key_0:
        return card.offers.offer_earlier
    if held == Modifier.AltModifier and 0 <= event.key() - Key.Key_1 < len(card.offers.choices):
        return partial(card.offers.flip, event.key() - Key.Key_1)
    chord = QKeySequence(QKeyCombination(held, Key(event.key()))).toString()
    if chord and (choice := card.purchases.by_key.get(chord)):
        return partial(card.purchases.take, choice)
    # Alt reaches a field's key from inside a text box; Shift and a letter selects a combatant.
    in_text = isinstance(QApplication.focusWidget(), TextBox)
    plain = held == (Modifier.AltModifier if in_text else Modifier.NoModifier)
    return deed_for_letter(card, chr(event.key())) if plain and event.key() < 128 else None


def deed_for_letter(card: "CardPage", letter: str) -> Callable[[], object] | None:
    assert card.draft is not None
    for field in card.draft.form.all_fields():
        if field.key == letter:
            return partial(card.form_view.press, field)
        for option in field.options if isinstance(field, Options) else ():
            if option.key == letter and card.turned_away:
                return partial(card.object_to, f"The {letter} was not taken. {card.draft.ways_on}")
            if option.key == letter:
                return partial(card.form_view.take, option)
    for _, button in card.worksheet.choices:
        if button.key == letter:
            return button.click
    cell = _cell_in_hand(card)
    if letter.isdigit():
        return partial(_take_stray_digit, card, letter)
    return cell.offer_modifiers if cell and letter == MODIFIERS else None


def _take_stray_digit(card: "CardPage", digit: str) -> None:
    """Typed with the cursor in no box. Where it is plain which is meant, it goes there."""
    assert card.draft is not None
    fields = [field for field in card.draft.form.fields if not field.tucked_away]
    numbered = any(isinstance(f, Options) and any(o.key for o in f.options) for f in fields)
    boxes = [card.form_view.box_of(field) for field in fields if isinstance(field, Number)]
    if waiting := card.worksheet.next_waiting():
        card.put_cursor(waiting)
        (waiting.total if waiting.total.hasFocus() else waiting.die).insert(digit)
    elif _lacks_somebody(card):  # It is a die, called out early, and no distance.
        _drop(card, digit)
    elif boxes and boxes[0] and not (numbered or card.worksheet.rolls or card.draft.refusal):
        boxes[0].setFocus()
        boxes[0].selectAll()
        boxes[0].insert(digit)
    else:
        _drop(card, digit)


def _lacks_somebody(card: "CardPage") -> bool:
    assert card.draft is not None
    menus = (each for each in card.draft.form.heading if isinstance(each, Menu))
    return bool(card.draft.advice) and any(menu.wanted for menu in menus)


def _drop(card: "CardPage", typed: str) -> None:
    assert card.draft is not None
    card.dropped += typed
    if _lacks_somebody(card):
        why = ": first choose who."
    elif card.draft.refusal:  # It was meant for a die that is not asked for.
        why = f". {card.draft.ways_on}"
    else:
        numbers = (f for f in card.draft.form.fields if isinstance(f, Number) and not f.tucked_away)
        way = " Click the box that it is for." * bool(card.worksheet.rolls or any(numbers))
        why = f": the cursor is in no box.{way}"
    card.object_to(f"The {card.dropped} was not taken{why}")


def _stepper(card: "CardPage", by: int) -> Callable[[], object] | None:
    """Up and Down move through a list of options or a roll call; elsewhere, the selection."""
    assert card.draft is not None
    for field in card.draft.form.fields:
        if isinstance(field, Options) and field.options:
            options = field.options
            at = next((place for place, each in enumerate(options) if each.chosen), -1)
            return partial(card.form_view.take, options[(at + by) % len(options)])
    here, rolls = card.worksheet.focused(), card.worksheet.rolls
    if here and here.entry.question.roll_call:
        return partial(card.put_cursor, rolls[(rolls.index(here) + by) % len(rolls)])
    return None


def _cell_in_hand(card: "CardPage") -> RollCell | None:
    sheet = card.worksheet
    return sheet.focused() or sheet.next_waiting() or next(iter(sheet.rolls), None)


def _swap_boxes(card: "CardPage", cell: RollCell) -> None:
    """A number that has crossed over is finished, so the next digit is never joined to it."""
    if not cell.swap_boxes():
        return
    if waiting := card.worksheet.next_waiting():
        card.put_cursor(waiting)
    else:
        card.setFocus()
