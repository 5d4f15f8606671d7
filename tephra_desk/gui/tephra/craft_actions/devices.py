"""The actions for using potions, explosives and other devices."""

from tephra_desk.gui import when
from tephra_desk.gui.action_set import Action
from tephra_desk.gui.declaring import FIELD, ROSTERS, card
from tephra_desk.gui.tephra.cards import deeds
from tephra_desk.gui.tephra.typed import Form, Session
from tephra_desk.rulesets.tephra import abilities
from tephra_desk.rulesets.tephra.commands import Command
from tephra_desk.rulesets.tephra.state import find_status


def _hazards(form: Form) -> Command:
    from tephra_desk.gui.tephra.cards.hazards import hazards

    return hazards(form)


def _has_a_device(session: Session) -> object:
    one = session.actor()
    return one and (abilities.device_actions(one) or find_status(one, "heavy-push"))


def _there_are_hazards(session: Session) -> object:
    return session.fight.hazards


ACTIONS: list[Action] = [
    card("Use a device", "Ctrl+X", deeds.device, when.anybody, _has_a_device, "Device", ROSTERS),
    card(
        "Gases and explosives on the field",
        "Ctrl+Shift+D",
        _hazards,
        _there_are_hazards,
        _there_are_hazards,
        "Hazards",
        FIELD,
    ),
]
