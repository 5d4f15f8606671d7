"""What comes of taking or sinking a ship: a wanted level, and timber for repairs."""

from msgspec.structs import replace

from tephra_desk.rulesets.alchemy.book import book
from tephra_desk.rulesets.alchemy.ships.ship import MOST_WANTED, Ship
from tephra_desk.rulesets.alchemy.vocabulary import Check

MERCY = Check(using=("Persuasion", "Leadership"), tn=13)


def after_victory(ship: Ship) -> Ship:
    """It has taken or destroyed another."""
    return _wanted(ship, 1)


def after_ransom(ship: Ship) -> Ship:
    """This comes on top of the victory."""
    return _wanted(ship, 1)


def after_mercy(ship: Ship, stunt_die: int) -> Ship:
    """It has spared a crew, and its captain has passed the `MERCY` test."""
    return _wanted(ship, -stunt_die)


def salvage_dice(ship: Ship) -> int:
    """Stripping a prize gives it these in Structure, with its size and Hull Resistance."""
    return 1 + sum(book().specialists[name].salvage_dice for name in set(ship.specialists))


def _wanted(ship: Ship, change: int) -> Ship:
    return replace(ship, wanted=max(0, min(ship.wanted + change, MOST_WANTED)))
