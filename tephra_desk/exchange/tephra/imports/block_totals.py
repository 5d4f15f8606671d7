"""From the totals that a stat block prints to the numbers that a sheet stores."""

import re
from dataclasses import dataclass, field
from functools import cache

from msgspec.structs import replace

from tephra_desk.core.errors import BadInputError
from tephra_desk.exchange.tephra.imports.checking import (
    Fields,
    fitting_label,
    fitting_names,
    fitting_notes,
)
from tephra_desk.exchange.tephra.imports.gear_words import (
    armor_in,
    built_in_bonus,
    deflector_in,
    likeliest_weapon,
    material_in,
    with_totals,
)
from tephra_desk.exchange.tephra.imports.loose_cells import class_of
from tephra_desk.exchange.tephra.imports.quoting import read_item, split_items
from tephra_desk.exchange.tephra.imports.skills import SKILLS
from tephra_desk.exchange.tephra.imports.typed import FOOT_MARKS, choice, excerpt, key_of
from tephra_desk.exchange.tephra.imports.unknown_names import unknown_race
from tephra_desk.exchange.tephra.imports.weapon_cell import read_weapons
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.sheet import Weapon
from tephra_desk.rulesets.tephra.terms import ATTRIBUTES, COMBAT_STATS
from tephra_desk.table.terms import ROLES

_PLAIN_NUMBERS = ("ap", "hp", "wounds", "level", *COMBAT_STATS, *ATTRIBUTES)
_LISTS = ("specialties", "stories", "traits", "gear", "tags")
_REMARK = re.compile(r"(.+?) \(.{25,}\)")
_BARE_GUARD = re.compile(r"(?:unarmored|no|none|minimal|light|medium|(?:super)?heavy)?(?:armou?r)?")
_PACE = re.compile(
    rf"(fl\w+:?\s?)?(\d+)(?:\s?(?:feet|ft\.?|[{FOOT_MARKS}]))?(\s?\(?fl\w++(?!:?\s?\d))?"
)


@dataclass
class PrintedAttack:
    name: str
    kind: str
    ap: int | None
    values: dict[str, str] = field(default_factory=dict)


@dataclass
class Printed:
    name: str = ""
    guard: str = ""
    rank: dict[str, str] = field(default_factory=dict)  # What a label says comes first.
    values: dict[str, str] = field(default_factory=dict)
    texts: dict[str, list[str]] = field(default_factory=dict)
    attacks: list[PrintedAttack] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)

    def text(self, label: str) -> str:
        return ", ".join(self.texts.get(label, ())) or self.rank.get(label, "")


def as_fields(printed: Printed) -> Fields:
    values = printed.rank | printed.values
    fields: Fields = {label: _number(values[label]) for label in _PLAIN_NUMBERS if label in values}
    if "hp" not in fields:
        printed.unread.append("there is no HP, so the usual number is assumed")
    fields["skills"] = {label: _number(value) for label, value in values.items() if label in SKILLS}
    fields |= {label: _names(printed, label) for label in _LISTS}
    fields |= _speeds(values.get("speed", ""))
    _take_off_armor(printed, fields)
    _add_weapons(printed, fields)
    _add_listed_weapons(printed, fields)
    printed.unread += unknown_race(printed.text("race"))
    about = filter(None, [printed.text("race"), " ".join(values.get("cost", "").split())])
    return fields | {
        "name": _singular(printed.text("name") or printed.name),
        "role": _role(printed),
        "description": fitting_label(" · ".join(about), printed.unread),
        "body": _body(printed, fields),
        "tactics": printed.text("tactics"),
        "notes": fitting_notes(printed.notes, printed.unread),
    }


def _number(text: str) -> int:
    return int("".join(text.replace(",", "").split()))


def _names(printed: Printed, label: str) -> list[str]:
    if label not in printed.texts:
        return []
    names = []
    for item in map(read_item, split_items(printed.text(label).removesuffix("."))):
        if remarked := len(item) < 500 and _REMARK.fullmatch(item):
            printed.notes.append(item)
        names.append(remarked[1] if remarked else item)
    return fitting_names((name for name in names if key_of(name) != "none"), printed.unread)


def _speeds(text: str) -> Fields:
    paces = _PACE.findall(text.lower())
    return {"flight" if before or after else "speed": int(feet) for before, feet, after in paces}


def _take_off_armor(printed: Printed, fields: Fields) -> None:
    guard = " ".join(filter(None, [printed.text("armor"), printed.guard]))
    fields |= {"armor": armor_in(guard), "deflector": deflector_in(guard)}
    if not _BARE_GUARD.fullmatch(key_of(guard)):
        printed.notes.append(f"Guard: {guard}")
        is_told = key_of(guard) == key_of(fields["deflector"]) or any(
            excerpt(guard) in remark for remark in printed.unread
        )
        if fields["armor"] == "none" and "soak" not in printed.values and not is_told:
            printed.unread.append(f"{excerpt(guard)} has no size or soak, and is taken as no armor")
    if fields["armor"] != "none" and (material := material_in(guard)):
        fields["armor_material"] = material
    armor = book().armor[fields["armor"]]
    if "evade" in fields:
        fields["evade"] -= armor.evade
    for pace in ("speed", "flight"):
        if fields.get(pace):
            fields[pace] -= armor.speed
    if "soak" in printed.values:
        soak = class_of(printed.values["soak"], "Soak", printed.unread)
        fields["soak"] = None if soak == armor.soak else soak


def _add_weapons(printed: Printed, fields: Fields) -> None:
    """The first attack's bonuses become the sheet's, and the others keep their difference."""
    fields["weapons"] = []
    for attack in printed.attacks:
        weapon = _weapon(attack, printed)
        for stat in ("accuracy", "strike"):
            if stat in attack.values:
                own = _number(attack.values[stat]) - built_in_bonus(weapon, stat)
                weapon = replace(weapon, **{stat: own - fields.setdefault(stat, own)})
        fields["weapons"].append(weapon)


def _add_listed_weapons(printed: Printed, fields: Fields) -> None:
    """As in a roster. Printed attacks say more, so beside them the list is only a note."""
    if printed.attacks:
        printed.notes += [f"Weapons: {text}" for text in printed.texts.get("arms", ())]
        if listed := printed.text("arms"):
            printed.unread.append(
                f"{excerpt(listed)} is only kept in the notes, beside the attacks"
            )
        return
    arms = read_weapons(printed.text("arms").removesuffix("."))
    printed.unread += arms.guesses + arms.left_out
    printed.notes += [f"Weapons: {printed.text('arms')}"] * bool(arms.left_out)
    fields["weapons"] += filter(None, arms.value)
    if fields["deflector"] == "none":
        fields |= arms.also


def _weapon(attack: PrintedAttack, printed: Printed) -> Weapon:
    tiers = attack.values.get("damage")
    damage_class = class_of(tiers, "Damage", printed.unread) if tiers else None
    weapon, remark = likeliest_weapon(attack.name, attack.kind, damage_class)
    printed.unread += filter(None, [remark])
    return with_totals(weapon, attack.ap, damage_class)


def _singular(name: str) -> str:
    """The book heads its animals in the plural."""
    return _animals_by_plural().get(key_of(name), name)


@cache
def _animals_by_plural() -> dict[str, str]:
    return {key_of(re.sub(r"^\w+", r"\g<0>s", animal)): animal for animal in book().animals}


def _role(printed: Printed) -> str:
    try:
        return choice(printed.text("role"), ROLES, {"": "adversary"})
    except BadInputError as error:
        printed.unread.append(f"{error}, and is taken as adversary")
        return "adversary"


def _body(printed: Printed, fields: Fields) -> str:
    marks = {
        key_of(name) for label in ("specialties", "stories", "traits") for name in fields[label]
    }
    armless = any("no arms" in note for note in printed.notes)
    if "wings" in marks:
        return "bird" if armless else "winged"
    if "fourlegged" in marks:
        return "four-legged"
    return "armless" if armless else "humanoid"
