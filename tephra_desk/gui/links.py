"""Going to what a search or a journal's link has found."""

from typing import TYPE_CHECKING

from tephra_desk.gui.session import Session
from tephra_desk.gui.workspaces import Workspace

if TYPE_CHECKING:
    from tephra_desk.prep.search import Hit

_HOMES: dict[str, Workspace] = {
    "party": "party",
    "library": "library",
    "encounter": "encounters",
    "journal": "journal",
    "fight": "play",
    "log": "play",
}


def describe(hit: "Hit") -> str:
    return " · ".join(filter(None, (hit.title, hit.place, hit.excerpt)))


def follow(session: Session, hit: "Hit") -> None:
    session.go(_HOMES[hit.place], hit.key)
    if hit.place == "party":
        session.select([one.id for one in session.fight.combatants if one.origin == hit.key])
    elif hit.place == "log":
        session.line_sought.emit(hit.excerpt)
