"""What a piece of equipment costs, and whether it can be made that way."""

from collections.abc import Iterator

from msgspec import Struct

from tephra_desk.core.modifiers import Explained, Modifier, explain, total
from tephra_desk.core.wording import counted, listed
from tephra_desk.rulesets.alchemy import arms, known
from tephra_desk.rulesets.alchemy.book import Book
from tephra_desk.rulesets.alchemy.goods import Family, Making, RuneKind
from tephra_desk.rulesets.alchemy.sheet import Carried, Owned, Sheet, content_of
from tephra_desk.rulesets.alchemy.terms import Described, Weight

FIREARMS = "Firearms"
FIREARM_SLOTS = 2
FIREARM_SLOT_PRICE = 15
_ARMOR_FAMILIES: dict[Weight, Family] = {
    "clothing": "cloth",
    "light": "leather",
    "medium": "metal",
    "heavy": "metal",
}


class Piece(Struct, frozen=True):
    """Something owned, with what the book allows it."""

    owned: Owned
    kind: Described
    families: tuple[Family, ...]
    making: Making
    rune_kinds: tuple[RuneKind, ...]
    slots: int


def pieces(sheet: Sheet) -> Iterator[Piece]:
    content = content_of(sheet)
    if owned := sheet.armor:
        kind, making = content.armor[owned.name], _making(owned, "armor", content)
        family = _ARMOR_FAMILIES[kind.weight]
        yield Piece(owned, kind, (family,), making, ("armor", "utility"), making.slots)
    if owned := sheet.shield:
        shield, making = content.shields[owned.name], _making(owned, "shield", content)
        yield Piece(owned, shield, ("metal", "wood"), making, ("armor",), making.slots)
    for carried in sheet.weapons:
        weapon, making = content.weapons[carried.name], _making(carried, "weapon", content)
        group = content.weapon_groups.get(weapon.group)
        usual = group.made_of if group else ()
        families = usual if weapon.made_of is None else weapon.made_of
        slots = FIREARM_SLOTS if weapon.group == FIREARMS else making.slots
        yield Piece(carried, weapon, families, making, ("weapon", "utility"), slots)
    for owned in sheet.items:
        item = content.all_items[owned.name]
        yield Piece(owned, item, (), Making(), item.rune_kinds, item.slots)


def price(piece: Piece, content: Book) -> Explained:
    """In silver, with its runes bought ready made. Part of a coin is rounded up."""
    owned = piece.owned
    lines = [Modifier(owned.name, piece.kind.price or 0)]
    lines.append(Modifier(owned.material, _more(total(lines), piece.making.price_percent)))
    for name in owned.variants if isinstance(owned, Carried) else ():
        variant = content.variants[name]
        more = _more(total(lines), variant.price_percent) + (variant.price or 0)
        lines.append(Modifier(name, more))
    if piece.kind.group == FIREARMS:
        lines.append(Modifier("rune slots", FIREARM_SLOT_PRICE * len(owned.runes)))
    lines += (Modifier(rune.name, rune.price or 0) for rune in known.runes_on(owned, content))
    return explain(tuple(line for line in lines if line.value))


def problems(sheet: Sheet) -> Iterator[str]:
    content = content_of(sheet)
    for piece in pieces(sheet):
        yield from _misfits(piece, content)
    for carried in sheet.weapons:
        kind = arms.as_made(carried, content)
        if kind.strength is not None and sheet.strength < kind.strength:
            yield f"{kind.name} needs Strength {kind.strength}."
        for variant in (content.variants[name] for name in carried.variants):
            if kind.name in variant.barred or not (variant.any_weapon or kind.group == FIREARMS):
                yield f"{kind.name} has no {variant.name} variant."


def _misfits(piece: Piece, content: Book) -> Iterator[str]:
    owned = piece.owned
    if owned.material and content.materials[owned.material].family not in piece.families:
        usual = f"is made of {listed(piece.families, 'or')}" if piece.families else "has one make"
        yield f"{owned.name} {usual}, so it cannot be of {owned.material}."
    if len(owned.runes) > piece.slots:
        yield f"{owned.name} has room for {counted(piece.slots, 'rune')}, not {len(owned.runes)}."
    for rune in owned.runes:
        kind = content.runes[rune.name][0]
        if piece.rune_kinds and kind.group not in piece.rune_kinds:
            yield f"{owned.name} takes {listed(piece.rune_kinds)} runes, not {rune.name}."
        if kind.choose and not rune.choice:
            yield f"Choose the {kind.choose} of the {rune.name} on {owned.name}."


def _making(owned: Owned, use: str, content: Book) -> Making:
    return getattr(content.materials.get(owned.material), use, None) or Making()


def _more(price: int, percent: int) -> int:
    return -(-price * percent // 100) - price
