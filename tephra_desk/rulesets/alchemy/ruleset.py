"""Age of Alchemy as the desk sees it: each command, and the rule that resolves it."""

from tephra_desk.rulesets.alchemy import commands
from tephra_desk.rulesets.alchemy.fighting import narrator
from tephra_desk.rulesets.alchemy.house_rules import HouseRules
from tephra_desk.rulesets.alchemy.referee import Referee
from tephra_desk.rulesets.alchemy.sheet import Sheet
from tephra_desk.rulesets.alchemy.state import Fight, Veteran
from tephra_desk.rulesets.alchemy.terms import RULESET
from tephra_desk.table.ruleset import Rules, TableRules

_RULES: Rules = {
    commands.Damage: narrator.deal,
    commands.Heal: narrator.heal,
    commands.Status: narrator.add_status,
    commands.Clear: narrator.clear,
    commands.SetScene: narrator.set_scene,
}
_NARROWED = (
    commands.NewFight,
    commands.Muster,
    commands.Refit,
    commands.Add,
    commands.Edit,
    commands.Set,
)


class Alchemy(TableRules[Fight, HouseRules]):
    id = RULESET
    fight_type, house_rules_type, scene_type = Fight, HouseRules, Referee
    sheet_type, veteran_type = Sheet, Veteran


ALCHEMY = Alchemy(_NARROWED, _RULES)
