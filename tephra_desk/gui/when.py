"""When an action is enabled, or suggested."""

from collections.abc import Callable
from typing import TypeVar

from tephra_desk.gui.action_set import Rule
from tephra_desk.gui.session import AnySession, Session
from tephra_desk.prep import awards, party
from tephra_desk.prep.records import ENCOUNTERS, PAGES
from tephra_desk.table.state import Combatant

C = TypeVar("C", bound=Combatant)


def always(_session: Session) -> bool:
    return True


def saga_open(session: Session) -> bool:
    return session.is_open


def anybody(session: Session) -> bool:
    return bool(session.fight.combatants)


def selected(session: Session) -> bool:
    return bool(session.selection)


def running(session: Session) -> bool:
    return session.fight.running


def idle(session: Session) -> bool:
    return not session.fight.running


def setting_up(session: Session) -> bool:
    return session.fight.phase == "set-up"


def over(session: Session) -> bool:
    return session.fight.phase == "over"


def can_start(session: Session) -> bool:
    return anybody(session) and idle(session)


def one_side_left(session: Session) -> bool:
    return not session.fight.is_contested


def if_actor(test: Callable[[C], object]) -> Rule:
    def rule(session: AnySession) -> object:
        actor = session.actor() if session.fight.running else None
        return actor is not None and actor.in_play and test(actor)

    return rule


def if_anyone(test: Callable[[C], object]) -> Rule:
    return lambda session: any(each.in_play and test(each) for each in session.fight.combatants)


def at_rest(session: Session) -> bool:
    return over(session) or session.workspace == "party"


def preparing(session: Session) -> bool:
    return session.workspace == "encounters"


def party_is_missing(session: Session) -> object:
    if not session.is_open:
        return False
    desk = session.desk
    return party.missing_from(desk.documents, desk.fight_id, desk.fight)


def there_is_loot(session: Session) -> object:
    desk = session.desk
    here = desk.documents, desk.fight_id, desk.fight
    return over(session) and (awards.lootable(*here, again=True) or awards.has_hoard(*here))


def an_encounter(session: Session) -> bool:
    return session.desk.stage.id in session.desk.documents.all(ENCOUNTERS)


def a_page(session: Session) -> bool:
    return session.page in session.desk.documents.all(PAGES)
