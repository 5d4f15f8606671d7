"""Age of Alchemy as the desk sees it."""

from tephra_desk.rulesets.alchemy import commands
from tephra_desk.rulesets.alchemy.house_rules import HouseRules
from tephra_desk.rulesets.alchemy.referee import Referee
from tephra_desk.rulesets.alchemy.sheet import Sheet
from tephra_desk.rulesets.alchemy.state import Fight, Veteran
from tephra_desk.rulesets.alchemy.terms import RULESET
from tephra_desk.table.ruleset import Rules, TableRules


class Alchemy(TableRules[Fight, HouseRules]):
    id = RULESET
    fight_type, house_rules_type, scene_type = Fight, HouseRules, Referee
    sheet_type, veteran_type = Sheet, Veteran
    narrowed = (
        commands.NewFight,
        commands.Muster,
        commands.Refit,
        commands.Add,
        commands.Edit,
        commands.Set,
    )

    def own_rules(self) -> Rules:
        from tephra_desk.rulesets.alchemy.rulebook import RULES

        return RULES


ALCHEMY = Alchemy()
