"""When one of Tephra's own actions is enabled, or suggested."""

from collections.abc import Callable

from tephra_desk.gui import when
from tephra_desk.gui.action_set import Rule
from tephra_desk.gui.tephra.typed import Session
from tephra_desk.rulesets.tephra.influences import granted_by
from tephra_desk.rulesets.tephra.state import Combatant


def if_actor(test: Callable[[Combatant], object]) -> Rule:
    return when.if_actor(test)


def if_anyone(test: Callable[[Combatant], object]) -> Rule:
    return when.if_anyone(test)


def if_granted(name: str) -> Rule:
    return if_actor(lambda actor: any(name in granted_by(effect) for effect in actor.effects))


def holding(session: Session) -> bool:
    actor = session.actor()
    effects = (effect for each in session.fight.combatants for effect in each.effects)
    return actor is not None and any(
        e.status == "grabbed" and e.source == actor.id for e in effects
    )
