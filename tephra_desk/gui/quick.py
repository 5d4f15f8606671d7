"""Actions that need no card: one key, done at once."""

from typing import TYPE_CHECKING

from tephra_desk.gui import handing_over
from tephra_desk.gui.cards import setting_up
from tephra_desk.gui.cards.form import AMOUNT
from tephra_desk.gui.declaring import ROSTERS
from tephra_desk.table import commands, order, waves

if TYPE_CHECKING:
    from tephra_desk.gui.window import Window


def next_turn(window: "Window") -> None:
    session, draft = window.session, window.action.draft
    if draft and draft.has_dice:
        window.action.card.object_to(draft.unfinished)
        return
    if window.action.insists():
        return
    if window.action.draft:
        window.action.card.close_card()
    if session.fight.running:
        session.perform(commands.EndTurn(), offering=waves.are_next(session.fight))
    elif all(each.priority is not None for each in session.fight.combatants if each.in_play):
        session.perform(commands.Start(), offering=True)
    else:
        window.open_card(setting_up.start, {})


def undo(window: "Window") -> None:
    """An open card is the latest thing that was done."""
    if window.action.draft:
        window.action.card.close_card()
        window.session.said.emit("The card is cancelled. Nothing else is undone.")
    else:
        window.session.undo()


def type_damage(window: "Window", digit: str) -> None:
    session = window.session
    if window.action.draft:  # On a floating card, which the key did not reach.
        window.action.card.take_digit(digit)
    elif window.action.surplus:
        session.said.emit(window.action.surplus)
    elif session.selection and session.workspace in ROSTERS:
        window.open_card(session.front.damage, {AMOUNT: digit}, touched=True)


def shift_order(window: "Window", by: int) -> None:
    fight, one = window.session.fight, window.session.selection[0]
    slots = order.slots(fight)
    place = max(slots.index(order.slot_of(fight, one.id)) + (2 if by > 0 else -1), 0)
    before = slots[place][0].name if place < len(slots) else None
    window.session.perform(commands.Reorder(target=one.name, before=before))


def give_turn(window: "Window") -> None:
    if one := handing_over.taker(window.session):
        window.session.perform(commands.GiveTurn(target=one.name))


def toggle_hidden(window: "Window") -> None:
    hidden = all(each.hidden for each in window.session.selection)
    window.session.perform(commands.Set(target=_names(window), hidden=not hidden))


def toggle_out(window: "Window") -> None:
    out = all(each.out for each in window.session.selection)
    window.session.perform(commands.Set(target=_names(window), out=not out))


def remove(window: "Window") -> None:
    """Nobody is selected afterwards, so that a second press removes nobody else."""
    session, before = window.session, window.session.fight
    session.perform(commands.Remove(target=_names(window)))
    if session.fight is not before and session.workspace in ROSTERS:
        session.select([])


def select_letter(window: "Window", letter: str, *, adding: bool) -> None:
    session = window.session
    if ids := [each.id for each in session.fight.combatants if each.letter == letter]:
        (session.toggle if adding else session.select)(ids)


def step_selection(window: "Window", by: int) -> None:
    session = window.session
    ids = [each.id for each in session.fight.combatants]
    at = ids.index(session.selected.id) if session.selected else -1
    session.select([ids[(at + by) % len(ids)]])


def select_squad(window: "Window") -> None:
    session = window.session
    session.select([each.id for each in order.slot_of(session.fight, session.selection[0].id)])


def fold_squad(window: "Window") -> None:
    if squad := window.session.selection[0].squad:
        window.turn_order.fold(squad)


def edit_sheet(window: "Window") -> None:
    window.session.front.edit(window, window.session.selected)


def new_sheet(window: "Window") -> None:
    window.session.front.edit(window, None)


def open_sample(window: "Window", ruleset: str) -> None:
    window.files.open_sample(ruleset)


def jot(window: "Window") -> None:
    window.attend_to("Notes")
    window.notes.begin_a_line()


def look_up(window: "Window") -> None:
    window.attend_to("Rules")
    window.rules.box.selectAll()


def show_keys(window: "Window") -> None:
    from tephra_desk.gui.dialogs.key_sheet import KeySheet

    sheet = KeySheet(window, window.action_set)
    window.session.recast.connect(sheet.close)
    sheet.show()


def show_manual(window: "Window") -> None:
    from tephra_desk.gui.dialogs.manual import Manual

    Manual(window).show()


def show_about(window: "Window") -> None:
    from tephra_desk.gui.dialogs.about import AboutBox

    AboutBox(window).show()


def _names(window: "Window") -> tuple[str, ...]:
    return tuple(each.name for each in window.session.selection)
