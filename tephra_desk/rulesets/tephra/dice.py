"""The twelve-sided die: 1 is 1, and 12 rolls again (p. 12)."""

from collections.abc import Iterable

from msgspec.structs import replace

from tephra_desk.core.modifiers import Modifier
from tephra_desk.core.questions import Roll, RollQuestion
from tephra_desk.rulesets.tephra.influences import AT_REST, Situation, flagged
from tephra_desk.rulesets.tephra.numbers import (
    Grouped,
    fixed_face,
    roll_modifiers,
    roll_suggestions,
)
from tephra_desk.rulesets.tephra.scene import Scene

SIDES = 12


def question(
    scene: Scene,
    who: int,
    stat: str,
    row: str,
    situation: Situation = AT_REST,
    *,
    purpose: str = "",
    title: str = "",
    more: Iterable[Modifier] = (),
    grouped: Iterable[Grouped] = (),
) -> RollQuestion:
    roller = scene[who]
    field = scene.fight.field
    ordinary = roller.sheet.role == "adversary"
    rolls_again = not ordinary or scene.house_rules.adversary_twelves_roll_again
    face = fixed_face(roller, stat)
    added = [*(("", modifier) for modifier in more), *grouped]
    return RollQuestion(
        key=scene.key(who, purpose or stat),
        purpose=purpose or stat,
        roller=roller.name,
        title=title or stat.capitalize(),
        row=row,
        by_player=roller.is_adventurer,
        sides=SIDES,
        modifiers=roll_modifiers(roller, stat, field, situation, added),
        suggestions=roll_suggestions(roller, stat, field),
        again=(SIDES,) if rolls_again else (),
        fumble=1,
        given=() if face is None else (face,),
    )


def roll(scene: Scene, asked: RollQuestion) -> Roll:
    return scene.throw([asked])[0]


def from_pure_twelve(asked: RollQuestion) -> RollQuestion:
    return replace(asked, given=(SIDES,), again=(SIDES,))


def as_natural_one(asked: RollQuestion) -> RollQuestion:
    return replace(asked, given=(1,))


def location_face(scene: Scene, who: int, row: str) -> int:
    """A location die takes no modifiers and never rolls again."""
    asked = RollQuestion(
        key=scene.key(who, "location"),
        purpose="location",
        roller=scene[who].name,
        title="Location",
        row=row,
        by_player=scene[who].is_adventurer,
        sides=SIDES,
        face_only=True,
    )
    return roll(scene, asked).faces[0]


def prevails(scene: Scene, instigator: int, total: int, other: int, other_total: int) -> bool:
    """The instigator wins a tie, unless only the other is Peerless (p. 29)."""
    if total != other_total:
        return total > other_total
    return bool(flagged(scene[instigator], "wins-ties")) or not flagged(scene[other], "wins-ties")
