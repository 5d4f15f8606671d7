"""The damage of guns that are fired together."""

from collections.abc import Mapping

from msgspec import Struct

from tephra_desk.core.errors import BadInputError, RefusedError
from tephra_desk.core.modifiers import Modifier, total
from tephra_desk.rulesets.alchemy import formulas, known, standing
from tephra_desk.rulesets.alchemy.book import book, look_up
from tephra_desk.rulesets.alchemy.sheet import Sheet
from tephra_desk.rulesets.alchemy.ships.building import ship_of
from tephra_desk.rulesets.alchemy.vocabulary import Power


class Volley(Struct, frozen=True):
    dice: int  # The d6s against which Hull Resistance counts.
    penetrating_dice: int
    damage: tuple[Modifier, ...]  # Added once, however many guns fire.
    short: int  # Of the gun that carries least far; 0 for a ram.
    long: int
    crew: int  # To work these guns.
    powers: tuple[Power, ...]  # The ship's and the ammunition's, less what the above counts.

    @property
    def damage_text(self) -> str:
        return formulas.written(self.dice + self.penetrating_dice, 6, total(self.damage))


def volley(sheet: Sheet, fired: Mapping[str, int], ammunition: str = "") -> Volley:
    """Pools the guns' dice. How many may fire in a round, and which are loaded, is not checked."""
    ship, content = ship_of(sheet), book()
    if not fired or min(fired.values()) < 1:
        raise BadInputError("A volley needs at least one of each gun that it names.")
    guns = [(look_up(content.ship_guns, name, "ship's weapon"), n) for name, n in fired.items()]
    for gun, count in guns:
        if count > (had := ship.guns.get(gun.name, 0)):
            raise RefusedError(f"{sheet.name} has {had} of the {gun.name}, not {count}.")
    powers = known.powers_of(sheet)
    if ammunition:
        loaded = look_up(content.ship_ammunition, ammunition, "ammunition")
        if all(gun.fires != loaded.kind for gun, _ in guns):
            raise RefusedError(f"None of these guns fires {ammunition}.")
        powers += tuple(known.named(loaded.powers, ammunition))
    rolled = [(gun.penetrating, count * gun.dice[ship.size - 1]) for gun, count in guns]
    return Volley(
        dice=sum(dice for penetrating, dice in rolled if not penetrating),
        penetrating_dice=sum(dice for penetrating, dice in rolled if penetrating),
        damage=standing.adjusted((), powers, known.quantities(sheet), "damage"),
        short=min(gun.short for gun, _ in guns),
        long=min(gun.long for gun, _ in guns),
        crew=sum(gun.crew * count for gun, count in guns),
        powers=standing.uncounted(powers),
    )
