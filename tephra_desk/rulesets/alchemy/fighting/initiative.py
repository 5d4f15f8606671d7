"""Rolling initiative, its stunts, and going first."""

from collections.abc import Sequence

from msgspec.structs import replace

from tephra_desk.core.questions import Roll, RollQuestion
from tephra_desk.rulesets.alchemy import known, standing
from tephra_desk.rulesets.alchemy.fighting import rolling
from tephra_desk.rulesets.alchemy.fighting.kit import kit_of
from tephra_desk.rulesets.alchemy.fighting.scene import Moment, Scene
from tephra_desk.rulesets.alchemy.state import Combatant


def question(scene: Scene, slot: list[Combatant]) -> RollQuestion:
    """A squad rolls once, with its first member's bonus."""
    leader, sheet = slot[0], slot[0].sheet
    testing, bonus = rolling.best_of(leader, ["Piloting" if leader.is_ship else "Initiative"])
    base = standing.adjusted(bonus, known.powers_of(sheet), kit_of(sheet).quantities, "initiative")
    moment = Moment(scene, testing=testing)
    asked = rolling.question(scene, leader.id, "initiative", base, moment, "initiative")
    return replace(asked, title=leader.squad or leader.name, roll_call=True)


def rolled(scene: Scene, slots: Sequence[list[Combatant]], rolls: Sequence[Roll]) -> None:
    for slot, roll in zip(slots, rolls, strict=True):
        for member in slot:
            die = roll.faces[-1] if roll.faces else 0
            scene.change(member.id, tie_die=die, early_majors=0, early_minors=0)


def tie_break(one: Combatant) -> tuple[int, ...]:
    return -one.tie_die, -one.sheet.dexterity
