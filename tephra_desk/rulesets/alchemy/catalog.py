"""Everything of Age of Alchemy that ships with the desk and can be looked up."""

import re
from collections.abc import Iterator
from functools import cache

from msgspec.structs import asdict, replace

from tephra_desk.core.modifiers import signed
from tephra_desk.core.wording import capital, listed, tallied
from tephra_desk.rulesets.alchemy import arms, building, goods, known, library, peoples
from tephra_desk.rulesets.alchemy.book import Graded, Homebrew, book
from tephra_desk.rulesets.alchemy.entry_terms import terms_of
from tephra_desk.rulesets.alchemy.proofreading import powers_in
from tephra_desk.rulesets.alchemy.sheet import Sheet
from tephra_desk.rulesets.alchemy.ships.building import ship_figures, ship_of
from tephra_desk.rulesets.alchemy.terms import RULESET, Described, coins
from tephra_desk.rulesets.alchemy.vocabulary import Spell, Stunt, support_of
from tephra_desk.table.entry import Entry, Support, stated

# Each of the book's sections, with the kind of its entries. A search prefers the earlier.
KINDS = {
    "rules": "rule",
    "conditions": "condition",
    "actions": "action",
    "stunts": "stunt",
    "spells": "spell",
    "races": "race",
    "classes": "class",
    "powers": "power",
    "upgrades": "upgrade",
    "talents": "talent",
    "specializations": "specialization",
    "backgrounds": "background",
    "social_classes": "social-class",
    "deities": "deity",
    "focuses": "focus",
    "arcana": "arcana",
    "mishaps": "mishap",
    "blessings": "blessing",
    "totems": "totem",
    "chords": "chord",
    "weapons": "weapon",
    "weapon_groups": "weapon-group",
    "qualities": "quality",
    "variants": "variant",
    "armor": "armor",
    "shields": "shield",
    "materials": "material",
    "runes": "rune",
    "potions": "potion",
    "poisons": "poison",
    "grenades": "grenade",
    "devices": "device",
    "cybernetics": "cybernetic",
    "items": "item",
    "ship_sizes": "ship-size",
    "ship_modes": "ship-travel",
    "hulls": "hull",
    "hull_enchantments": "hull",
    "ship_guns": "ship-weapon",
    "ship_upgrades": "ship-upgrade",
    "specialists": "specialist",
    "ship_ammunition": "ship-ammunition",
    "ship_actions": "ship-action",
    "cargoes": "cargo",
    "places": "place",
}
# The desk applies these kinds' own numbers, whether or not they have powers.
_APPLIED = (
    *("race", "class", "background", "deity", "focus", "arcana"),
    *("weapon", "weapon-group", "variant", "armor", "shield", "material"),
    *("ship-size", "ship-travel", "hull", "ship-weapon", "ship-upgrade", "ship-ammunition"),
    *("specialist", "cargo"),
)


@cache
def entries() -> tuple[Entry, ...]:
    """The book's content, and then the library's adversaries and ships."""
    found = [
        _graded_entry(kind, key, each) if isinstance(each, tuple) else entry_of(kind, each)
        for section, kind in KINDS.items()
        for key, each in getattr(book(), section).items()
    ]
    return (*found, *map(sheet_entry, library.shipped().values()))


def homebrew_entries(homebrew: Homebrew) -> Iterator[Entry]:
    for section, made in asdict(homebrew).items():
        yield from (replace(entry_of(KINDS[section], each), homebrew=True) for each in made)


def entry_of(kind: str, described: Described) -> Entry:
    terms = stated(terms_of(described))
    price = "" if described.price is None else coins(described.price)
    first_terms = ". ".join(f"{term}: {words}" for term, words in list(terms.items())[:3])
    unsaid = f"{first_terms}." if terms else described.lost or f"{price} a unit." * bool(price)
    return Entry(
        ruleset=RULESET,
        kind=kind,
        name=described.name,
        group=capital(_group(described)),
        summary=described.summary or unsaid or f"A {kind} of the core game.",
        support=_support(kind, described),
        terms=terms | stated({"Price": price, "Not in the text": described.lost}),
        price=described.price,
    )


def sheet_entry(sheet: Sheet) -> Entry:
    return Entry(
        ruleset=RULESET,
        kind="ship" if sheet.ship else "adversary",
        name=sheet.name,
        group=capital(next(iter(sheet.tags), "")),
        summary=f"{sheet.description}. {sheet.tactics}".strip(". ") + ".",
        support="automated",
        terms=stated(_ship_terms(sheet) if sheet.ship else _person_terms(sheet)),
    )


def _graded_entry(kind: str, name: str, grades: Graded) -> Entry:
    entry = entry_of(kind, grades[0])
    # What differs by grade is in the summary.
    shared = {
        term: words
        for term, words in entry.terms.items()
        if all(terms_of(each).get(term) == words for each in grades)
    }
    prices = listed((coins(each.price or 0) for each in grades), "or")
    also = " ".join(each.name for each in grades)
    terms = shared | {"Price": prices}
    return replace(entry, name=name, summary=_of_all(grades), terms=terms, also=also)


def _of_all(grades: Graded) -> str:
    """Their summaries differ only in numbers, which are given as "+1, +2 or +3"."""
    pieces = zip(*(re.split(r"(\+?\d+(?:d\d)?)", each.summary) for each in grades), strict=True)
    return "".join(listed(each, "or") if len(set(each)) > 1 else each[0] for each in pieces)


def _group(described: Described) -> str:
    match described:
        case Stunt():
            return described.table.replace("-", " ")
        case Spell():
            return described.arcana
        case peoples.CharacterClass():
            return listed(described.kinds)
        case peoples.Focus():
            return described.ability
        case goods.Material():
            return described.family
    return described.group


def _support(kind: str, described: Described) -> Support:
    of_powers = support_of(powers_in(described))
    left_to_core = isinstance(described, peoples.Arcana) and described.core
    applied = kind in _APPLIED and not left_to_core
    return "automated" if applied and of_powers == "reference" else of_powers


def _person_terms(sheet: Sheet) -> dict[str, str]:
    numbers = building.figures(sheet)
    attacks = (arm.in_words for arm in arms.arms_of(sheet))
    return {
        "Level": str(sheet.level or ""),
        "Health": str(sheet.hp),
        "Mana": str(sheet.mana or ""),
        "Parry": str(numbers.parry.value),
        "Dodge": str(numbers.dodge.value),
        "Armor rating": str(numbers.armor.value),
        "Speed": f"{numbers.speed.value} yards",
        "Attacks": "; ".join(attacks),
        "Spells": ", ".join(spell.name for spell in known.spells_of(sheet)),
    }


def _ship_terms(sheet: Sheet) -> dict[str, str]:
    ship, numbers = ship_of(sheet), ship_figures(sheet)
    return {
        "Structure": str(numbers.structure.value),
        "Hull Resistance": str(numbers.resistance.value),
        "Defense": str(numbers.defense.value),
        "Attack": signed(numbers.attack.value),
        "Speed": ", ".join(f"{mode} {speed.value}" for mode, speed in numbers.speeds.items()),
        "Weapons": ", ".join(tallied(n for n, count in ship.guns.items() for _ in range(count))),
        "Crew": str(ship.crew),
        "Price": coins(numbers.cost.value),
    }
