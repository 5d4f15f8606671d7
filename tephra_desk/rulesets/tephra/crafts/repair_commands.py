"""Commands for mending gear."""

from tephra_desk.rulesets.tephra.scene import Rules

RULES: Rules = {}
