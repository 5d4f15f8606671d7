"""The shared session and form, as Tephra's own code sees them."""

from typing import TYPE_CHECKING, cast

from tephra_desk.gui.cards.form import FormOf
from tephra_desk.gui.session import SessionOf
from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.state import Combatant, Fight

if TYPE_CHECKING:
    from tephra_desk.gui.window import Window

Session = SessionOf[Combatant, Fight, HouseRules]
Form = FormOf[Combatant, Fight, HouseRules]


def session_of(window: "Window") -> Session:
    """Only a Tephra saga's window leads here."""
    return cast("Session", window.session)
