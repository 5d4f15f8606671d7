"""A weapon or armor that is not yet on somebody's stat block, given as it is first needed."""

from msgspec.structs import replace

from tephra_desk.rulesets.alchemy.book import look_up
from tephra_desk.rulesets.alchemy.fighting import repertoire
from tephra_desk.rulesets.alchemy.fighting.scene import Scene
from tephra_desk.rulesets.alchemy.sheet import Carried, Owned, content_of
from tephra_desk.rulesets.alchemy.state import Combatant


def kinds_on_offer(one: Combatant) -> list[str]:
    """Claws and fangs have no price."""
    had = {name for arm in repertoire.weapons(one) for name in (arm.name, arm.kind.name)}
    kinds = {} if one.is_ship else content_of(one.sheet).weapons
    return sorted(name for name, kind in kinds.items() if kind.price and name not in had)


def armed_with(one: Combatant, kind: str) -> Combatant:
    return replace(one, sheet=replace(one.sheet, weapons=(*one.sheet.weapons, Carried(kind))))


def give(scene: Scene, who: int, kind: str) -> None:
    if kind in kinds_on_offer(scene[who]):
        scene.put(armed_with(scene[who], kind))
        scene.narrate(f"gives {scene[who].name} a weapon: {kind}.")


def lacks_armor(one: Combatant) -> bool:
    return not (one.is_ship or one.sheet.armor or one.sheet.hide)


def give_armor(scene: Scene, who: int, kind: str) -> None:
    look_up(content_of(scene[who].sheet).armor, kind, "armor")
    if lacks_armor(scene[who]):
        scene.amend(who, armor=Owned(kind))
        scene.narrate(f"gives {scene[who].name} armor: {kind}.")
