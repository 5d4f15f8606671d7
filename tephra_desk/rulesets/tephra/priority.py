"""Rolling priority, and its ties (pp. 10-11, 270)."""

from msgspec.structs import replace

from tephra_desk.core.modifiers import Modifier
from tephra_desk.core.questions import RollQuestion
from tephra_desk.rulesets.tephra import dice
from tephra_desk.rulesets.tephra.influences import flagged
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Combatant

CIRCUMSTANCES = (
    Modifier("an edge", 3),
    Modifier("ready for it", 6),
    Modifier("started it", 12),
)


def priority_question(scene: Scene, slot: list[Combatant]) -> RollQuestion:
    """A squad rolls once, with the average of its bonuses."""
    leader = slot[0]
    asked = dice.question(scene, leader.id, "priority", f"priority/{leader.id}")
    suggestions = asked.suggestions + CIRCUMSTANCES
    modifiers = asked.modifiers
    if leader.squad:
        people = [member for member in slot if not member.is_vehicle] or slot
        average = sum(member.sheet.priority for member in people) // len(people)
        modifiers = (Modifier("priority", average),) if average else ()
    title = leader.squad or leader.name
    return replace(asked, title=title, modifiers=modifiers, suggestions=suggestions, roll_call=True)


def tie_break(one: Combatant) -> tuple[int, ...]:
    """The Peerless first, and then the higher bonus."""
    return not flagged(one, "wins-ties"), -one.sheet.priority
