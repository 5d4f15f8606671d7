"""What has been built into somebody's weapons and armor, and whether it can act now."""

from collections.abc import Sequence

from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.crafts.inventory import possession
from tephra_desk.rulesets.tephra.crafts.made import Made
from tephra_desk.rulesets.tephra.sheet import Sheet, Weapon
from tephra_desk.rulesets.tephra.state import Carried, Combatant, Effect, find_status

WELDED, INTEGRATED = "Welded Weapon", "Integrated"
SPARE, UNTIL = "spare", "until round "  # Marks: an inactive part, and a temporary attachment.
_SIZES = ("light", "medium", "heavy", "super-heavy")
_LARGEST_WELDED = ("medium", "medium", "heavy", "heavy")


def parted(key: str) -> tuple[str, list[str]]:
    """An augment's name, and what stands in its brackets: a choice, and then any marks."""
    name, _, rest = key.partition(" (")
    return name, rest.removesuffix(")").split(", ") if rest else []


def joined(name: str, words: Sequence[str]) -> str:
    return f"{name} ({', '.join(words)})" if words else name


def copies(made: Made, name: str) -> list[tuple[str, int]]:
    """Those that are not spare, each with its choice and marque. A fitting's marque is 1."""
    every = made.augments | dict.fromkeys(made.fittings, 1)
    return [
        (", ".join(word for word in words if not word.startswith(UNTIL)), marque)
        for (base, words), marque in zip(map(parted, every), every.values(), strict=True)
        if base == name and SPARE not in words
    ]


def marque_of(made: Made, name: str) -> int:
    """0 where the item lacks it."""
    if not (made.augments or made.fittings):
        return 0
    return max((marque for _, marque in copies(made, name)), default=0)


def choice_of(made: Made, name: str) -> str:
    return next((choice for choice, _ in copies(made, name)), "")


def made_at(sheet: Sheet, slot: str) -> Made:
    item = possession(sheet, slot)
    return item.made if item else Made()


def is_called(one: Combatant, name: str) -> bool:
    return name.casefold() in (one.name.casefold(), one.sheet.name.casefold())


def status_on(one: Combatant, status: str, slot: str) -> Effect | None:
    for effect in one.effects:
        if effect.status == status and effect.part == slot:
            return effect
    return None


def armor_is_on(wearer: Combatant) -> bool:
    sheet = wearer.sheet
    return sheet.armor != "none" and sheet.armor_made.works and not find_status(wearer, "donning")


def armor_soak(wearer: Combatant) -> int:
    sheet = wearer.sheet
    typed = sheet.soak is not None and sheet.armor != "none"
    return (sheet.soak or 0) if typed else book().armor[sheet.armor].soak


def worn_by(wearer: Combatant, status: str) -> int:
    """The soak class that this status has taken from the armor."""
    return worn.amount if (worn := find_status(wearer, status)) else 0


def armor_left(wearer: Combatant) -> int:
    """The soak class that the armor itself still gives, with what is built into it."""
    made = wearer.sheet.armor_made
    soaking = marque_of(made, "Damage Soaking") * (wearer.sheet.armor != "none")
    lost = worn_by(wearer, "broken-armor") + worn_by(wearer, "corroded")
    return max(armor_soak(wearer) + soaking - lost, 0)


def armor_works(wearer: Combatant) -> bool:
    """Armor that is chipped away to nothing gives no bonus of any kind (p. 100)."""
    chipped = find_status(wearer, "broken-armor")
    return armor_is_on(wearer) and not (chipped and not armor_left(wearer))


def fixed_weapons(wearer: Combatant) -> dict[int, str]:
    """By its place on the sheet, how each weapon that is part of the armor is fixed to it."""
    sheet, found = wearer.sheet, dict[int, str]()
    for name in (WELDED, INTEGRATED):
        if marque := marque_of(sheet.armor_made, name):
            place = _place_of(sheet, name, _LARGEST_WELDED[marque - 1])
            found |= {place: name} if place is not None and armor_works(wearer) else {}
    return found


def is_in_hand(one: Combatant, slot: str) -> bool:
    kind, _, place = slot.partition(" ")
    if kind == "deflector":
        return one.deflector.place == "held" and not _is_worn_out(one, slot, one.deflector)
    if kind != "weapon" or int(place) >= len(one.weapons) or status_on(one, "collapsed", slot):
        return False
    carried = one.weapons[int(place)]
    if _is_worn_out(one, slot, carried):
        return False
    where = carried.place
    return where == "held" or (where == "stowed" and int(place) in fixed_weapons(one))


def _is_worn_out(one: Combatant, slot: str, carried: Carried) -> bool:
    if not carried.sundered:
        return False
    from tephra_desk.rulesets.tephra.gear import DEFLECTOR, is_worn_out  # Which builds on this.

    return is_worn_out(one, DEFLECTOR if slot == "deflector" else int(slot.split()[1]))


def _place_of(sheet: Sheet, name: str, largest: str) -> int | None:
    """The weapon named in the brackets, or else the first that is small enough."""
    wanted, sizes = choice_of(sheet.armor_made, name), _SIZES[: _SIZES.index(largest) + 1]

    def fits(weapon: Weapon) -> bool:
        named = wanted.casefold() in ("", weapon.name.casefold(), weapon.kind)
        too_long = name == INTEGRATED and weapon.kind.endswith(" bow")
        return named and weapon.kind.partition(" ")[0] in sizes and not (weapon.natural or too_long)

    return next((place for place, weapon in enumerate(sheet.weapons) if fits(weapon)), None)
