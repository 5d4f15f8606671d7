"""Sharing a turn with an animal or a machine."""

from tephra_desk.core.errors import RefusedError
from tephra_desk.rulesets.tephra.commands import Lead
from tephra_desk.rulesets.tephra.crafts import automatons, operating
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.table.roster import gather


def lead(scene: Scene, command: Lead) -> None:
    """A led animal shares its handler's turn (p. 82), as a machine does its master's."""
    animal = scene.find(command.target)
    if command.handler is None:
        scene.change(animal, handler=None)
        gather(scene, [])
        scene.narrate(f"lets {command.target} act alone.")
        return
    handler = scene[scene.living(scene.find(command.handler))]
    leads_others = any(each.handler == animal for each in scene.fight.combatants)
    in_a_squad = handler.squad and not automatons.kind_of(scene[animal])
    if handler.id == animal or handler.handler or in_a_squad or leads_others:
        raise RefusedError("A handler must have a turn of their own, and an animal leads nobody.")
    if follow(scene, animal, handler.id):
        deed = "take charge of" if automatons.kind_of(scene[animal]) else "lead"
        scene.narrate(f"has {handler.name} {deed} {command.target}.")


def follow(scene: Scene, who: int, leader: int) -> bool:
    """False if it is a machine whose controls are beyond the leader."""
    if not operating.masters_the_controls(scene, scene[who], scene[leader]):
        return False
    one = scene[leader]
    scene.change(who, handler=leader, squad=one.squad, priority=one.priority, side=one.allegiance)
    gather(scene, [who])
    return True
