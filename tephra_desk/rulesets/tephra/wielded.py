"""One weapon or deflection item, with the numbers that are its own (pp. 74-81)."""

from msgspec import Struct

from tephra_desk.core.modifiers import Explained, Modifier, total
from tephra_desk.rulesets.tephra.book import Ammunition, WeaponKind, book
from tephra_desk.rulesets.tephra.crafts.armament import marque_of
from tephra_desk.rulesets.tephra.sheet import Weapon
from tephra_desk.rulesets.tephra.state import Carried
from tephra_desk.rulesets.tephra.terms import SIDES, Side, Variant

UNARMED = "unarmed"
DEFLECTOR = -1
NOT_CARRIED = -2
REACH = 5
CLUMSY = -3
RAPID_SHOTS = 3
WEAKENING_VARIANTS = ("polearm", "flexible", "throwing")
_NO_AMMO = Ammunition(families=(), page=0, summary="")


class Item(Struct, frozen=True):
    """Something held. `weapon` is None for a shield or a cloak."""

    label: str
    index: int
    carried: Carried
    hands: tuple[Side, ...]
    weapon: Weapon | None

    @property
    def slot(self) -> str:
        """As its augments and statuses name it."""
        return "deflector" if self.index == DEFLECTOR else f"weapon {self.index}"


class Arm(Item, frozen=True):
    weapon: Weapon
    kind: WeaponKind
    gained: tuple[Variant, ...] = ()  # Variants that cost it no damage class.
    other_half: bool = False  # Of a combination weapon, and so without its augments.

    @property
    def cost(self) -> int:
        return self.kind.ap if self.weapon.ap is None else self.weapon.ap

    @property
    def is_melee(self) -> bool:
        return self.kind.family == "melee"

    @property
    def rolls_once(self) -> bool:
        """Firearms and crossbows tier their accuracy (pp. 76, 79)."""
        return self.kind.ready is not None

    @property
    def reach(self) -> int:
        return REACH * 2 if "polearm" in self.weapon.variants else REACH

    @property
    def ammo(self) -> Ammunition:
        ammo = book().ammunition.get(self.carried.ammo, _NO_AMMO)
        return ammo if self.kind.family in ammo.families else _NO_AMMO

    @property
    def is_rapid(self) -> bool:
        single = self.rolls_once and "double-barreled" not in self.weapon.variants
        return single and marque_of(self.weapon, "Rapid Fire") > 0

    @property
    def comes_back(self) -> bool:
        """Plain throwing weapons are carried by the handful; an augmented one is the only one."""
        plain = "throwing" in self.weapon.variants and not self.weapon.augments
        return plain or marque_of(self.weapon, "Returning") > 0

    @property
    def barrels(self) -> int:
        """The shots that it fires between readyings."""
        return (
            2 if "double-barreled" in self.weapon.variants else RAPID_SHOTS if self.is_rapid else 1
        )

    @property
    def needs_readying(self) -> bool:
        return self.rolls_once and self.carried.fired > 0 and self.ready_cost(1) > 0

    @property
    def is_empty(self) -> bool:
        return self.needs_readying and self.carried.fired >= self.barrels

    def ready_cost(self, rounds: int) -> int:
        kind = self.kind
        two_handed = len(self.hands) == len(SIDES) and kind.ready_two_handed is not None
        base = kind.ready_two_handed if two_handed else kind.ready
        return (base or 0) + self.ammo.ready + rounds * ("double-barreled" in self.weapon.variants)

    def damage_class(self, *more: Modifier) -> Explained:
        weapon = self.weapon
        typed = weapon.damage_class is not None
        base = self.kind.damage_class if weapon.damage_class is None else weapon.damage_class
        variants = [] if typed else [v for v in weapon.variants if v in WEAKENING_VARIANTS]
        changes = [
            *(Modifier(variant, -1) for variant in variants if variant not in self.gained),
            Modifier(self.carried.ammo, self.ammo.damage_class),
            Modifier("sundered", -self.carried.sundered),
            *more,
        ]
        changes = [change for change in changes if change.value]
        source = "on the stat block" if typed else weapon.kind
        return Explained(max(base + total(changes), 0), (f"{base} {source}", *map(str, changes)))

    def handling(self, stat: str, *, footing: bool) -> list[Modifier]:
        """The weapon's own modifiers to accuracy or strike."""
        weapon = self.weapon
        found = [Modifier(self.label, weapon.accuracy if stat == "accuracy" else weapon.strike)]
        if "impromptu" in weapon.variants:
            found.append(Modifier("impromptu", CLUMSY))
        if self.kind.footing and not footing and (self.is_melee or stat == "accuracy"):
            found.append(Modifier("no footing", CLUMSY))
        if stat == "accuracy":
            found.append(Modifier(self.carried.ammo, self.ammo.accuracy))
        return found
