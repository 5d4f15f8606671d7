"""Commands about gases and explosives on the field."""

from tephra_desk.rulesets.tephra.scene import Rules

RULES: Rules = {}
