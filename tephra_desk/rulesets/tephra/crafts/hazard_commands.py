"""Commands about gases and explosives on the field, and about what has been drunk."""

from typing import Literal

from tephra_desk.core.grid import Cell
from tephra_desk.rulesets.tephra.cases import handler
from tephra_desk.rulesets.tephra.commands import Act, Command, Names
from tephra_desk.rulesets.tephra.scene import Rules
from tephra_desk.rulesets.tephra.terms import Tier


class HandleExplosive(Act, frozen=True, kw_only=True, tag="explosive"):
    """What a combatant does with one that is already on the field."""

    name: str
    deed: Literal["trigger", "pull-off", "throw"]
    target: Names = ()
    at: Cell | None = None


class SetHazard(Command, frozen=True, kw_only=True, tag="hazard"):
    """The narrator's word on one."""

    name: str
    deed: Literal["place", "set-off", "end", "wind", "hide", "show"]
    target: Names = ()  # Who is in it.
    at: Cell | None = None
    wind: Tier = 1


class PushOn(Act, frozen=True, kw_only=True, tag="heavy-push"):
    """Takes one of a Heavy Push's extra points."""


# By name, so that none is imported before a fight needs it.
RULES: Rules = {
    HandleExplosive: lambda scene, command: handler("hazard_steps.handle")(scene, command),
    SetHazard: lambda scene, command: handler("hazard_steps.rule_on")(scene, command),
    PushOn: lambda scene, command: handler("medicines.push_on")(scene, command),
}
