"""The shapes of the ship tables. Distances are in yards, and prices in silver."""

from typing import Literal

from tephra_desk.rulesets.alchemy.peoples import Powers
from tephra_desk.rulesets.alchemy.terms import Described, Reload


class Size(Described, frozen=True, kw_only=True):
    least_crew: int
    most_crew: int
    maneuver: int  # Turning is a major action at 1, minor at 2, and free at 3.
    sailors: int  # The crew that turning takes.
    structure: int
    hold: int
    slots: int  # For weapons.
    hull: str  # The one that comes with it.


class Mode(Described, frozen=True, kw_only=True):
    speeds: tuple[int, int, int]  # By size.


class Hull(Described, frozen=True, kw_only=True):
    resistance: int
    structure: int = 0
    speed: int = 0


class Gun(Described, frozen=True, kw_only=True):
    """Any of a ship's weapons, the ram too."""

    dice: tuple[int, int, int]  # The d6s of each, by the ship's size.
    penetrating: bool = False
    short: int = 0
    long: int = 0
    reload: Reload = ""
    magazine: int = 1  # Firings between reloads.
    crew: int = 0
    sold_in: int = 1  # How many its price buys.
    most: int | None = None
    sizes: tuple[int, ...] = (1, 2, 3)
    takes_slot: bool = True
    takes_hold: bool = True
    fires: Literal["", "shot", "bullets", "harpoon", "bolt"] = "shot"


class Fitting(Described, frozen=True, kw_only=True):
    """An upgrade. Its numbers are for each one fitted."""

    repeats: bool = False
    sizes: tuple[int, ...] = (1, 2, 3)
    speed: int = 0
    hold: int = 0
    slots: int = 0
    berths: int = 0
    maneuver: int = 0
    search_tn: int = 0  # To find a secret hold.
    concealment_price: int = 0  # For each point more of that.
    powers: Powers = ()


class Specialist(Described, frozen=True, kw_only=True):
    upgrade_discount: int = 0  # In percent.
    salvage_dice: int = 0  # More d6s of Structure from a taken ship.
    powers: Powers = ()


class Ammunition(Described, frozen=True, kw_only=True):
    kind: Literal["shot", "bullets", "harpoon", "bolt"] = "shot"
    shots: int = 10  # Firings of one gun in a unit.
    powers: Powers = ()  # They bear on a volley that is loaded with it.
