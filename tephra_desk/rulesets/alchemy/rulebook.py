"""Each command, and the rule that resolves it."""

from tephra_desk.rulesets.alchemy import commands
from tephra_desk.rulesets.alchemy.fighting import (
    broadsides,
    casting,
    checks,
    movement,
    narrator,
    recovery,
    seafaring,
    using,
    volleys,
    weapons,
)
from tephra_desk.rulesets.alchemy.fighting.scene import Scene
from tephra_desk.table.ruleset import Rules


def _reload(scene: Scene, command: commands.Reload) -> None:
    who = scene.actor(command.who)
    (broadsides if scene[who].is_ship else weapons).reload(scene, who, command)


RULES: Rules = {
    commands.Attack: weapons.attack,
    commands.Volley: volleys.volley,
    commands.CoupDeGrace: weapons.coup_de_grace,
    commands.Ready: weapons.ready,
    commands.Reload: _reload,
    commands.Cast: casting.cast,
    commands.Use: using.use,
    commands.Move: movement.move,
    commands.AbilityTest: checks.plain,
    commands.Opposed: checks.opposed,
    commands.Advanced: checks.advanced,
    commands.Breather: recovery.breather,
    commands.Rest: recovery.rest,
    commands.Fire: broadsides.fire,
    commands.Turn: seafaring.turn,
    commands.Board: seafaring.board,
    commands.Prize: seafaring.prize,
    commands.Cargo: seafaring.load,
    commands.Damage: narrator.deal,
    commands.Heal: narrator.heal,
    commands.Status: narrator.add_status,
    commands.Clear: narrator.clear,
    commands.SetScene: narrator.set_scene,
}
