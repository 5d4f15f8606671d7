"""One effect, considered at one moment: what conditions and quantities are asked about."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from tephra_desk.core.errors import BadInputError
from tephra_desk.rulesets.tephra.moments import Moment
from tephra_desk.rulesets.tephra.state import Combatant, Effect
from tephra_desk.rulesets.tephra.vocabulary import Ability, Rule

if TYPE_CHECKING:
    from tephra_desk.rulesets.tephra.using import Use


class UnknownWithoutPlayError(Exception):
    """The answer needs dice or the table, and a number is only being looked up."""


class Case(Struct, eq=False):
    owner: Combatant
    rule: Rule
    effect: Effect
    moment: Moment
    use: "Use | None" = None
    recipient: int | None = None

    @property
    def other_id(self) -> int | None:
        """The one on the other side of the moment from the owner."""
        if self.use:
            return self.use.opponent
        moment = self.moment
        if moment.scene and moment.who and moment.opposes(moment.scene[moment.who], self.owner):
            return moment.who
        return moment.against

    def role(self, name: str) -> Combatant | None:
        if name == "self":
            return self.owner
        moment, attack = self.moment, self.moment.attack
        if moment.scene is None:
            raise UnknownWithoutPlayError
        if name == "other":
            return moment.scene.fight.get(self.other_id)
        ids = {
            "subject": moment.who,
            "against": moment.against,
            "source": self.effect.source,
            "recipient": self.recipient,
            "attacker": attack.attacker if attack else None,
            "target": attack.target if attack else None,
        }
        who = ids[name]
        if who and moment.attacking and who != self.owner.id == moment.scene.hand(who):
            return self.owner  # To a gunner, the vehicle's shot is their own.
        return moment.scene.fight.get(who)

    def in_use(self) -> "Use":
        """Made when first needed, and kept, so that the tier is rolled only once."""
        if self.use is None:
            scene, key = self.moment.scene, (self.owner.id, self.rule.name)
            if scene is None:
                raise UnknownWithoutPlayError
            memory = self.moment.shared_memory
            if key not in memory:
                memory[key] = scene.use(self.owner.id, self.rule, self.effect, self.moment)
            self.use = memory[key]
        return self.use

    def tier(self) -> int:
        if isinstance(self.rule, Ability) and (self.rule.skill or self.rule.resist):
            return self.in_use().tier_for(self.recipient or self.owner.id)
        return self.effect.tier

    def is_resisted(self) -> bool:
        return isinstance(self.rule, Ability) and bool(self.rule.resist) and not self.tier()


ROLES = ("self", "other", "subject", "against", "source", "recipient", "attacker", "target")


@cache
def handler(name: str) -> Callable[..., Any]:
    """A function of the package `handlers`, by "module.function"."""
    module, _, function = name.partition(".")
    try:
        package = import_module(f"{__package__}.handlers.{module.strip()}")
        found: Callable[..., Any] = getattr(package, function)
    except (ImportError, AttributeError):
        raise BadInputError(f"there is no handler called {name!r}") from None
    return found
