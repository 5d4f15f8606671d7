"""A fight of any game, played by script steps without a saga."""

from random import Random

import msgspec

from tephra_desk.core.interview import Interview
from tephra_desk.core.written_dice import WrittenAnswers, WrittenDice


class Table:
    def __init__(self, rules, house_rules=None, seed=1):
        self.rules, self.fight, self.dice = rules, rules.fight_type(), Random(seed)
        self.house_rules = house_rules or rules.house_rules_type()

    def __getitem__(self, name):
        return self.fight.named(name)

    @property
    def active(self):
        return self.fight.get(self.fight.active).name

    @property
    def order(self):
        return [each.name for each in self.fight.combatants]

    def do(self, do, ask=None, **step):
        """With written dice where the step has any, and otherwise with rolled ones."""
        written = {key: step.pop(key) for key in WrittenAnswers.__struct_fields__ if key in step}
        if written:
            ask = WrittenDice(msgspec.convert(written, WrittenAnswers))
        command = self.rules.read_command(msgspec.to_builtins({"do": do} | step))
        ask = ask or Interview(self.dice, lambda _question: True)
        outcome = self.rules.resolve(self.fight, command, self.house_rules, ask)
        self.fight = outcome.fight
        return outcome

    def add(self, name, sheet=None, **placing):
        self.do("add", sheet={"name": name} | (sheet or {}), **placing)
