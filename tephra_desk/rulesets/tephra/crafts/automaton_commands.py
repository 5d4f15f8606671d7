"""Commands for automatons."""

from tephra_desk.rulesets.tephra.scene import Rules

RULES: Rules = {}
