"""What is happening: the records that effects look at, and may change."""

from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct

from tephra_desk.core.modifiers import Modifier
from tephra_desk.core.questions import Roll
from tephra_desk.rulesets.tephra.terms import Side
from tephra_desk.rulesets.tephra.vocabulary import Trigger
from tephra_desk.table.terms import Degree

if TYPE_CHECKING:
    from tephra_desk.rulesets.tephra.book import Part
    from tephra_desk.rulesets.tephra.commands import Aimed
    from tephra_desk.rulesets.tephra.damage import Blow
    from tephra_desk.rulesets.tephra.gear import Arm
    from tephra_desk.rulesets.tephra.scene import Scene
    from tephra_desk.rulesets.tephra.state import Combatant, Effect
    from tephra_desk.rulesets.tephra.using import Use


class Exchange(Struct, kw_only=True, eq=False):
    """One attack, grab or sunder, filled in as it goes."""

    command: "Aimed"
    attacker: int
    target: int
    meant_for: int = 0  # The first target, though another may come to take the blow.
    arm: "Arm"
    part: "Part | None" = None
    grip: tuple[Side, ...] = ()  # The bare hand that makes a grab.
    guard: tuple[Side, ...] = ()  # The target's bare hand that deflects.
    thrown: bool = False
    reflex: bool = False
    screen: Degree = "none"  # The cover that the map puts between the two.
    cost: int = 0
    row: str = ""  # Keeps its rows on the card apart from another exchange's.
    uses: "list[Use]" = []  # Its options, and the reactions taken to it.
    memory: dict[Any, Any] = {}
    offers_deflection: bool = False  # No command of the narrator's has settled that.
    deflected: bool = False
    tie: str = ""  # Why a tied attack missed.
    cancelled: bool = False
    certain: bool | None = None  # Hits or misses whatever the dice.
    harmless: bool = False  # A blank, or a shot meant to miss: nobody rolls.
    accuracy: Roll | None = None
    evade: Roll | None = None
    edge: int = 0  # What counts toward hitting, and not toward the damage.
    hit: bool = False
    force: Roll | None = None  # The roll that tiers the damage.
    fixed_tier: int = 0
    tier: int = 0
    blows: int = 1  # Each is soaked by itself.
    to_wounds: bool = False
    took_hold: bool = False  # Its called shot did.
    dealt: int = 0
    wounds: int = 0  # Of `dealt`, what got past hit points.
    injury: Literal["", "wound", "fatal"] = ""  # The worst effect that it has brought.
    landing: bool = False  # Effects may still add to its damage.
    unsettled: "tuple[Blow, int] | None" = None  # So far, with its wounds; its effect is to come.

    @property
    def ranged(self) -> bool:
        return self.thrown or not self.arm.is_melee

    @property
    def evade_to_come(self) -> bool:
        return self.certain is None and self.evade is None and not self.harmless

    @property
    def margin(self) -> int:
        return self.accuracy.total - self.evade.total if self.accuracy and self.evade else 0


class Moment(Struct, kw_only=True, eq=False):
    """Something that happens to `who`. Without a scene, it is only a number being looked up."""

    scene: "Scene | None" = None
    on: Trigger = "always"
    who: int = 0
    against: int | None = None
    attacking: bool = False
    resisting: bool = False
    flat_out: bool = False  # The whole turn goes on moving.
    hands: tuple[Side, ...] = ()
    about: tuple[str, ...] = ()
    attack: Exchange | None = None
    arm: "Arm | None" = None
    stat: str = ""
    roll: Roll | None = None
    extra: list[Modifier] = []  # For the roll in hand.
    status: "Effect | None" = None
    amount: int = 0  # Damage, feet, points or a blast's tier.
    wounds: int = 0
    fatal: bool = False
    cancelled: bool = False
    again: bool = False
    changed_by: tuple[str, ...] = ()  # What has changed the roll in hand, or has it made again.
    uses: "list[Use]" = []  # The reactions taken to it.
    memory: dict[Any, Any] = {}

    def opposes(self, one: "Combatant", other: "Combatant") -> bool:
        """The two ends of an attack are foes while it lasts, whatever their sides."""
        if one.is_against(other):
            return True
        attack = self.attack
        ends = (attack.attacker, attack.target) if attack else ()
        return one.id in ends and other.id in ends and one.id != other.id

    @property
    def shared_memory(self) -> dict[Any, Any]:
        """Lasts as long as the attack does, if there is one."""
        return self.attack.memory if self.attack else self.memory


AT_REST = Moment()
