"""The actions for automatons."""

from importlib import import_module

from tephra_desk.gui import when
from tephra_desk.gui.action_set import Action
from tephra_desk.gui.cards.form import Card
from tephra_desk.gui.declaring import FIELD, LIVE, ROSTERS, card
from tephra_desk.gui.session import Order
from tephra_desk.gui.tephra import having
from tephra_desk.gui.tephra.typed import Form, Session
from tephra_desk.rulesets.tephra import abilities
from tephra_desk.rulesets.tephra.crafts.automatons import kind_of, left_out
from tephra_desk.rulesets.tephra.crafts.operating import is_driven


def _later(name: str) -> Card:
    def fill(form: Form) -> Order:
        found: Card = getattr(import_module("tephra_desk.gui.tephra.cards.automatons"), name)
        return found(form)

    return fill


def _one_is_left_out(session: Session) -> bool:
    owner = session.actor()
    return owner is not None and left_out(session.fight, owner)


_ANY_MACHINE = having.if_anyone(kind_of)
ACTIONS: list[Action] = [
    card(
        "Bring in an automaton",
        "Ctrl+Shift+A",
        _later("activate"),
        when.anybody,
        _one_is_left_out,
        where=ROSTERS,
    ),
    card(
        "Use an automaton's augment",
        "Ctrl+Shift+U",
        _later("use_an_augment"),
        _ANY_MACHINE,
        having.if_anyone(
            lambda c: c.turn == "now" and kind_of(c) and abilities.usable(c, "action")
        ),
        short="Automaton's augment",
    ),
    card(
        "Choose an automaton's master",
        "",
        _later("master"),
        _ANY_MACHINE,
        having.if_anyone(lambda c: is_driven(c) and c.handler is None and not c.is_adventurer),
        where=FIELD,
    ),
    card("Switch an automaton's augments", "", _later("switch"), _ANY_MACHINE, where=LIVE),
]
