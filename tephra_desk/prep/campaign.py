"""The desk of a Tephra saga."""

from tephra_desk.desk import Desk
from tephra_desk.prep.party import PlayedFight
from tephra_desk.rulesets.tephra.commands import Command
from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.ruleset import TEPHRA
from tephra_desk.rulesets.tephra.state import Fight


class Campaign(Desk[Fight, Command, HouseRules]):
    rules = TEPHRA

    def stage_for(self, fight_id: str) -> PlayedFight:
        return PlayedFight(self.documents, fight_id)
