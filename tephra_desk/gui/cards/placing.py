"""Naming a place for a card, by a click on the map."""

from tephra_desk.core.grid import Cell
from tephra_desk.gui.cards.form import AnyForm

_PLACE = "place"


def place(form: AnyForm) -> Cell | None:
    """The cell last clicked, until somebody is selected instead."""
    clicked = form.values.setdefault(_PLACE, None)
    if clicked and form.fight.board and clicked[1] == _selected(form):
        cell: Cell = clicked[0]
        return cell
    form.values[_PLACE] = None
    return None


def name_a_place(form: AnyForm, cell: Cell) -> bool:
    """False unless the card asks for one."""
    if _PLACE in form.values:
        form.values[_PLACE] = cell, _selected(form)
    return _PLACE in form.values


def _selected(form: AnyForm) -> list[int]:
    return [each.id for each in form.session.selection]
