"""A tephraSheet character's items: what is wielded, worn and carried."""

from typing import Any, cast, get_args

from msgspec.structs import replace

from tephra_desk.exchange.tephra.imports.checking import Fields, fitting_label, fitting_names
from tephra_desk.exchange.tephra.imports.gear_words import (
    armor_in,
    deflector_in,
    family_in,
    likeliest_weapon,
    with_totals,
)
from tephra_desk.exchange.tephra.imports.loose_json import Loose
from tephra_desk.exchange.tephra.imports.typed import excerpt, folded, one_line
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.crafts.made import Material
from tephra_desk.rulesets.tephra.sheet import MOST_WEAPONS, Sheet, Weapon
from tephra_desk.rulesets.tephra.terms import MOST_POINTS

_IN_HAND = ("weapon1", "weapon2")


class Belongings:
    def __init__(self, items: list[Any], remarks: list[str]) -> None:
        self.notes: list[str] = []
        self._remarks = remarks
        self._weapons: list[tuple[str, Weapon]] = []
        self._gear: list[str] = []
        self._worn: Fields = {}
        self._beyond_the_table: dict[str, int] = {}
        for item in items:
            if isinstance(item, dict):
                self._place(Loose(item, remarks))
            else:
                remarks.append(f"{excerpt(str(item))} in items, which is no item")

    def fields(self) -> Fields:
        in_hand_first = sorted(self._weapons, key=lambda pair: (pair[1].stowed, pair[0]))
        weapons = [weapon for _, weapon in in_hand_first]
        return self._worn | {"weapons": weapons, "gear": fitting_names(self._gear, self._remarks)}

    def with_penalties(self, sheet: Sheet) -> Sheet:
        """Where the armor's are not its size's, the difference goes on the stat block."""
        beyond = self._beyond_the_table
        evade, speed = sheet.evade + beyond.get("evade", 0), sheet.speed + beyond.get("speed", 0)
        return replace(sheet, evade=evade, speed=max(speed, 0))

    def _place(self, item: Loose) -> None:
        name, slot = one_line(item.text("name")), folded(item.text("slot"))
        kind = folded(item.text("kind").replace("_", " "))
        size = folded(item.text("size").replace("_", "-"))
        armed = slot in _IN_HAND or (slot == "carried" and (family_in(kind) or "weapon" in kind))
        held = deflector_in(f"{kind} {name}".replace("dagger", "parry"))
        count = item.number("quantity") or 1
        spare = count - 1
        if armed and len(self._weapons) < MOST_WEAPONS:
            self._weapons.append((slot, self._weapon(item, name, f"{size} {kind}", slot)))
        elif slot == "armor" and "armor" not in self._worn and armor_in(size) != "none":
            self._wear(item, armor_in(size))
        elif slot == "deflection" and "deflector" not in self._worn and held != "none":
            self._worn["deflector"] = held
        else:
            spare = count
            if slot in (*_IN_HAND, "armor", "deflection"):
                self._remarks.append(f"{excerpt(name or kind)} is taken as gear, not as {slot}")
        if spare > 0:
            details = f" ×{spare}" * (spare > 1) + " (stored)" * (slot == "stored")
            self._gear.append((name or kind) + details)
        if augments := item.names("augments"):
            self.notes.append(f"Augments on {name or kind}: {', '.join(augments)}.")
            self._remarks.append(f"The augments on {excerpt(name or kind)} go into the notes")

    def _weapon(self, item: Loose, name: str, described: str, slot: str) -> Weapon:
        variants = " ".join(item.names("variants")).replace("_", "-")
        name, damage_class = fitting_label(name, self._remarks), item.number("dc")
        weapon, remark = likeliest_weapon(name, f"{described} {variants}", damage_class)
        self._remarks += filter(None, [remark])
        kind = book().weapons[weapon.kind]
        hands = item.number("hands", 1, 2)
        weapon = replace(
            weapon,
            hands=None if hands == kind.hands else hands,
            hand="left" if slot == _IN_HAND[1] else "right",
            stowed=slot not in _IN_HAND,
            material=self._material(item),
        )
        for key, usual in (("ap_ready", kind.ready or 0), ("range", kind.range)):
            if (number := item.number(key)) not in (None, usual):
                self._remarks.append(f"{name or weapon.kind}: {key} {number}; the book's applies")
        return with_totals(weapon, item.number("ap_use", most=MOST_POINTS), damage_class)

    def _wear(self, item: Loose, size: str) -> None:
        usual, soak = book().armor[size], item.number("soak")
        self._worn |= {"armor": size, "armor_material": self._material(item)}
        self._worn["soak"] = None if soak == usual.soak else soak
        for stat, key in (("evade", "eva_penalty"), ("speed", "spd_penalty")):
            if (penalty := item.number(key)) is not None:
                self._beyond_the_table[stat] = -penalty - getattr(usual, stat)

    def _material(self, item: Loose) -> Material:
        material = folded(item.text("material")) or "metal"
        if material in get_args(Material):
            return cast(Material, material)
        self._remarks.append(f"The material {excerpt(material)} is taken as metal")
        return "metal"
