"""Tephra as the desk sees it."""

from tephra_desk.rulesets.tephra import commands, grips
from tephra_desk.rulesets.tephra.commands import Command
from tephra_desk.rulesets.tephra.crafts import convoy, helm
from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.referee import Referee
from tephra_desk.rulesets.tephra.scene import Rules, Scene
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.state import Fight, Veteran
from tephra_desk.table.ruleset import TableRules


class Tephra(TableRules[Fight, HouseRules]):
    id = "tephra"
    fight_type, house_rules_type, scene_type = Fight, HouseRules, Referee
    sheet_type, veteran_type = Sheet, Veteran
    narrowed = (
        commands.NewFight,
        commands.Muster,
        commands.Refit,
        commands.Add,
        commands.Set,
    )

    def own_rules(self) -> Rules:
        from tephra_desk.rulesets.tephra.rulebook import RULES

        return RULES

    def carry_out(self, scene: Scene, command: Command) -> None:
        before = scene.fight
        helm.take_advice(scene, command)
        super().carry_out(scene, command)
        convoy.keep_together(scene, before, command)
        grips.settle(scene, before)


TEPHRA = Tephra()
