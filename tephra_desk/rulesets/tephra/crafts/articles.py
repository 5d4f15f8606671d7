"""Taking items off a stat block, and putting them on."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from tephra_desk.core.errors import BadInputError, RefusedError, look_up
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.crafts.inventory import Possession, possessions
from tephra_desk.rulesets.tephra.crafts.made import Device, Made
from tephra_desk.rulesets.tephra.sheet import (
    MOST_DEVICES,
    MOST_WEAPONS,
    Article,
    Goods,
    Sheet,
    Weapon,
)

ARMOR, SHIELDS = GUARDS = "armor", "shields"
_WORN_AT = {ARMOR: "armor", SHIELDS: "deflector"}


def articles(sheet: Sheet) -> dict[str, Article]:
    """By slot, with what is packed away last."""
    found = {each.slot: _lifted(sheet, each) for each in possessions(sheet)}
    for place, each in enumerate(sheet.packed.all):
        if craft_of(each) in book().crafts:
            found[f"packed {place}"] = each
    return found


def find(sheet: Sheet, name: str) -> tuple[str, Article]:
    """By slot or by label."""
    for slot, article in articles(sheet).items():
        if name.casefold() in (slot, label_of(article).casefold()):
            return slot, article
    raise RefusedError(f"{sheet.name} has no {name}.")


def label_of(article: Article) -> str:
    return article.name or article.kind if isinstance(article, Weapon) else article.name


def craft_of(article: Article) -> str:
    if isinstance(article, Device):
        return article.craft
    return possessions(Sheet("", weapons=(article,)))[0].craft


def known_as(article: Article) -> tuple[str, str]:
    """What stays the same while an item is used or reworked."""
    return craft_of(article), label_of(article)


def guard_name(craft: str, form: str) -> str:
    return f"{form} armor" if craft == ARMOR else form


def is_packed(slot: str) -> bool:
    return slot.startswith("packed")


def is_crafted(article: Article) -> bool:
    """Whether there is more to tell of it than its kind."""
    return _home_of(article) == "device" or _made(article) != Made()


def check_article(article: Article) -> None:
    """What `gear.check_sheet` cannot see of an item that is not on a stat block yet."""
    if isinstance(article, Device) and article.craft in _WORN_AT:
        sizes = dict.fromkeys(book().armor if article.craft == ARMOR else book().deflectors)
        sizes.pop("none", None)
        look_up(sizes, article.form, f"form of {article.craft}")


def goods_of(every: Iterable[Article]) -> Goods:
    every = list(every)
    weapons = tuple(each for each in every if isinstance(each, Weapon))
    devices = tuple(each for each in every if isinstance(each, Device))
    if max(len(weapons), len(devices)) > MOST_DEVICES:
        raise RefusedError(f"There is room for at most {MOST_DEVICES} such items.")
    return Goods(weapons, devices)


def with_article(sheet: Sheet, article: Article, *, packed: bool = False) -> Sheet:
    """Armor or a shield that it displaces is packed away, and so is what finds no room."""
    check_article(article)
    if isinstance(article, Weapon):
        if not packed and len(sheet.weapons) < MOST_WEAPONS:
            return replace(sheet, weapons=(*sheet.weapons, article))
    elif not packed and (slot := _WORN_AT.get(article.craft)):
        if old := articles(sheet).get(slot):
            sheet = with_article(sheet, old, packed=True)
        return replaced(sheet, slot, article)
    elif not packed and len(sheet.devices) < MOST_DEVICES:
        return replace(sheet, devices=(*sheet.devices, article))
    return replace(sheet, packed=goods_of((*sheet.packed.all, article)))


def replaced(sheet: Sheet, slot: str, article: Article | None) -> Sheet:
    """None empties the slot."""
    kind, _, place = slot.partition(" ")
    if article is not None:
        check_article(article)
        homes = ["packed", _home_of(article), *("device", "machine") * isinstance(article, Device)]
        if kind not in homes:
            raise BadInputError(f"A {label_of(article)} cannot take the place of the {kind}.")
    if place:
        every = list(sheet.packed.all if kind == "packed" else getattr(sheet, f"{kind}s"))
        every[int(place) : int(place) + 1] = [article] if article else []
        if kind == "packed":
            return replace(sheet, packed=goods_of(every))
        return replace(sheet, **{f"{kind}s": tuple(every)})
    if kind == "machine":
        return replace(sheet, machine=article)
    fields: dict[str, Any] = {kind: "none", f"{kind}_made": Made()}
    if isinstance(article, Device):
        fields = {kind: article.form, f"{kind}_made": _made(article)}
    fields[f"{kind}_material"] = article.material if article else "metal"
    return replace(sheet, **fields)


def with_maker_renamed(sheet: Sheet, old_name: str) -> Sheet:
    """What somebody has made for themselves is still theirs under a new name."""
    for slot, article in articles(sheet).items():
        if article.maker == old_name != sheet.name:
            sheet = replaced(sheet, slot, replace(article, maker=sheet.name))
    return sheet


def _home_of(article: Article) -> str:
    return "weapon" if isinstance(article, Weapon) else _WORN_AT.get(article.craft, "device")


def _fields_of(made: Made) -> dict[str, Any]:
    return {name: getattr(made, name) for name in Made.__struct_fields__}


def _made(article: Article) -> Made:
    return Made(**_fields_of(article))


def _lifted(sheet: Sheet, item: Possession) -> Article:
    if isinstance(item.made, Weapon | Device):
        return item.made
    is_armor = item.slot == "armor"
    return Device(
        craft=item.craft,
        name=item.label,
        form=sheet.armor if is_armor else sheet.deflector,
        material=sheet.armor_material if is_armor else sheet.deflector_material,
        **_fields_of(item.made),
    )
