"""Entries for gear: the numbers that the rules use, with their prices."""

from collections.abc import Iterator

from msgspec.structs import replace

from tephra_desk.core.modifiers import signed
from tephra_desk.core.wording import capital, listed
from tephra_desk.rulesets.tephra.book import WeaponKind, book
from tephra_desk.rulesets.tephra.reference.notes import Note, noted, notes
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.table.entry import Entry, stated


def gear() -> Iterator[Entry]:
    content, texts = book(), notes()
    for key, kind in content.weapons.items():
        note = replace(texts["weapon"][key], page=kind.page, group=capital(kind.family))
        yield _working(note, "weapon", weapon_terms(kind))
    for key, ammo in content.ammunition.items():
        note = Note(name=key, page=ammo.page, summary=ammo.summary, also="ammo")
        yield _working(note, "ammunition", {"For": listed(f"{each}s" for each in ammo.families)})
    for key, note in texts["armor"].items():
        armor = content.armor[key]
        terms = {
            "Soak class": str(armor.soak),
            "Evade": signed(armor.evade) * bool(armor.evade),
            "Speed": f"{signed(armor.speed)} ft" * bool(armor.speed),
            "Climb and swim": f"{signed(armor.climb)} ft" * bool(armor.climb),
            "To put on": armor.to_don,
        }
        yield _working(replace(note, name=f"{key} armor"), "armor", terms)
    for key, held in content.deflectors.items():
        evade = f"{signed(held.evade)} against melee{' and ranged' * held.ranged}"
        yield _working(texts["deflector"][key], "deflector", {"Cost": "1 AP", "Evade": evade})
    yield from noted("item")
    yield from noted("service")
    for key, sheet in content.animals.items():
        yield _working(texts["animal"][key], "animal", _sheet_terms(sheet))


def weapon_terms(kind: WeaponKind) -> dict[str, str]:
    reach = f"{kind.range} ft, then −1 for each {kind.increment}"
    return stated(
        {
            "Cost": f"{kind.ap} AP",
            "Damage class": str(kind.damage_class),
            "Hands": str(kind.hands or ""),
            "Ready": "" if kind.ready is None else f"{kind.ready} AP",
            "Range": "" if kind.family == "melee" else reach,
        }
    )


def adversary_entry(sheet: Sheet) -> Entry:
    return Entry(
        kind="adversary",
        name=sheet.name,
        group=capital(next(iter(sheet.tags), "")),
        summary=f"{sheet.description}. {sheet.tactics}".strip(". ") + ".",
        support="automated",
        terms=_sheet_terms(sheet),
    )


def _working(note: Note, kind: str, terms: dict[str, str]) -> Entry:
    return replace(note, name=capital(note.name), support="automated").entry(kind, terms)


def _sheet_terms(sheet: Sheet) -> dict[str, str]:
    return stated(
        {
            "Level": str(sheet.level or ""),
            "HP": str(sheet.hp),
            "Wounds": str(sheet.wounds),
            "Speed": f"{sheet.speed} ft" + f", flying {sheet.flight}" * bool(sheet.flight),
            "Specialties": ", ".join(sheet.specialties),
        }
    )
