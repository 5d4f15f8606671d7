"""The menu that sets a reaction to be asked about, always taken, or never."""

from functools import partial

from PySide6.QtWidgets import QWidget

from tephra_desk.gui.tephra.typed import Session
from tephra_desk.gui.widgets import popup
from tephra_desk.rulesets.tephra.commands import SetReaction
from tephra_desk.rulesets.tephra.sheet import Policy
from tephra_desk.rulesets.tephra.state import Combatant

_POLICIES: dict[Policy, str] = {
    "ask": "Offer {} on the card",
    "always": "Always use {}",
    "never": "Never offer {}",
}


def offer_policies(session: Session, owner: Combatant, name: str, anchor: QWidget) -> None:
    menu, now = popup.new_menu(anchor), owner.sheet.reactions.get(name, "ask")
    for policy, words in _POLICIES.items():
        choose = partial(session.perform, SetReaction(who=owner.name, name=name, policy=policy))
        popup.add_entry(menu, words.format(name), choose, checked=policy == now)
    popup.open_under(menu, anchor)
