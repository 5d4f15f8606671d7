"""The actions for the workshop and repairs. Their code loads on first use."""

from typing import TYPE_CHECKING

from tephra_desk.gui import when
from tephra_desk.gui.action_set import Action
from tephra_desk.gui.declaring import LIVE, SHEETS, does
from tephra_desk.gui.tephra.typed import Session, session_of
from tephra_desk.prep.tephra.belongings import newer_belongings
from tephra_desk.rulesets.tephra.commands import Edit
from tephra_desk.rulesets.tephra.crafts.repairs import wanting_work

if TYPE_CHECKING:
    from tephra_desk.gui.window import Window


def catch_up(session: Session) -> None:
    """Loot and awards go to the party, so the fight's copies must have them before anybody pays."""
    desk = session.desk
    if desk.playing:
        for name, sheet in newer_belongings(desk.documents, desk.stage.id, desk.fight).items():
            session.perform(Edit(target=name, sheet=sheet))


def _open_workshop(window: "Window") -> None:
    from tephra_desk.gui.tephra.workshop.window import Workshop

    Workshop(window, session_of(window)).show()


def _open_repairs(window: "Window") -> None:
    from tephra_desk.gui.tephra.cards.repairs import repair

    catch_up(session_of(window))
    window.open_card(repair, {})


def _open_kits(window: "Window") -> None:
    from tephra_desk.gui.tephra.cards.repairs import kit

    window.open_card(kit, {})


def _has_a_holder(session: Session) -> bool:
    return when.anybody(session) or when.preparing(session)


def _in_camp(session: Session) -> bool:
    return session.workspace == "party"


def _repairs_are_on(session: Session) -> bool:
    return when.anybody(session) and session.desk.house_rules.repairs


def _time_to_repair(session: Session) -> bool:
    everyone = session.fight.combatants
    return when.at_rest(session) and any(c.with_party and wanting_work(c) for c in everyone)


WORKSHOP = does("Workshop…", "Ctrl+Shift+W", _open_workshop, _has_a_holder, _in_camp, where=SHEETS)
ACTIONS: list[Action] = [
    WORKSHOP,
    does("Repair", "Ctrl+Shift+R", _open_repairs, _repairs_are_on, _time_to_repair, where=LIVE),
    does("Set a specialist kit", "", _open_kits, _repairs_are_on, where=SHEETS),
]
