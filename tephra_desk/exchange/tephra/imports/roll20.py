"""A character from Roll20's Tephra sheet, as the VTT Enhancement Suite exports it."""

from msgspec.structs import replace

from tephra_desk.core.errors import BadInputError
from tephra_desk.exchange.tephra.imports.checking import (
    Fields,
    checked,
    fitting_label,
    fitting_names,
    fitting_notes,
)
from tephra_desk.exchange.tephra.imports.gear_words import (
    armor_in,
    built_in_bonus,
    deflector_in,
    likeliest_weapon,
    with_totals,
)
from tephra_desk.exchange.tephra.imports.limits import check_count
from tephra_desk.exchange.tephra.imports.quoting import read_item, split_items
from tephra_desk.exchange.tephra.imports.reading import Found, Reading
from tephra_desk.exchange.tephra.imports.skills import SKILLS, SKILLS_UNDER
from tephra_desk.exchange.tephra.imports.typed import excerpt, key_of, one_line, tidy, whole_number
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.sheet import Sheet, Weapon

_SPECIALTY_ROWS = (*map(str, range(1, 15)), "misc")
_USUAL = Sheet("usual")
_LISTS = {"gear": "Gear", "stories": "Stories", "traits": "Racial_Traits"}
_UNTOUCHED_FLIGHT = 3
# The sheet's own workings, and the damage tiers that follow from the first.
_NOT_WORTH_A_REMARK = ("coretab", "total", "tier2", "tier3", "tier4")


def is_roll20(document: Fields) -> bool:
    return "attribs" in _character(document)


def read_roll20(document: Fields) -> Reading:
    character = _character(document)
    form = _Form(character["attribs"])
    typed_name = form.text("character_name")
    name = character.get("name")
    name = one_line(name if isinstance(name, str) and name.strip() else typed_name)
    pools = {"hp": _pool(form, "Hit_Points", 0), "wounds": _pool(form, "Wounds", _USUAL.wounds)}
    fields = _bonuses(form) | _skills(form) | _armor(form) | _words(form)
    weapons = [weapon for slot in (1, 2) if (weapon := _weapon(form, slot))]
    if not form.used - {key_of("character_name"), key_of("Race"), key_of("Speed")}:
        raise BadInputError("it is a Roll20 character with none of the Tephra sheet's numbers")
    if not pools["hp"]:
        pools["hp"] = _USUAL.hp
        form.remarks.append(f"No hit points are given, so they are taken as {_USUAL.hp}")
    sheet = checked(fields | pools | {"name": name, "weapons": weapons})
    hp, wounds = _left(form, "Hit_Points", sheet.hp), _left(form, "Wounds", sheet.wounds)
    prose = [f"The {key} field" for key in ("bio", "gmnotes") if character.get(key)]
    return Reading((Found(sheet, "", (*form.remarks, *form.unused(), *prose), hp, wounds),))


def _character(document: Fields) -> Fields:
    """Later versions of the export wrap the character."""
    inner = document.get("character")
    return inner if isinstance(inner, dict) else document


class _Form:
    """The sheet's boxes by name, remembering which were used."""

    def __init__(self, attribs: object) -> None:
        if not isinstance(attribs, list):
            raise BadInputError("its “attribs” is not a list")
        check_count(len(attribs), "fields")
        self.boxes: dict[str, tuple[str, str]] = {}
        self.used: set[str] = set()
        self.remarks: list[str] = []
        for attrib in attribs:
            if isinstance(attrib, dict) and isinstance(name := attrib.get("name"), str):
                self._fill(f"{name}-max", attrib.get("max"), replacing=False)
                self._fill(name, attrib.get("current"), replacing=True)
            else:
                self.remarks.append(f"A field without a name: {excerpt(str(attrib))}")

    def text(self, name: str) -> str:
        if (key := key_of(name)) not in self.boxes:
            return ""
        self.used.add(key)
        return self.boxes[key][1]

    def number(self, name: str) -> int | None:
        text = self.text(name)
        try:
            return whole_number(text, ("ft", "feet")) if text else None
        except BadInputError as error:
            if (remark := f"{name}: {error}") not in self.remarks:
                self.remarks.append(remark)
            return None

    def bonus(self, name: str) -> int:
        return self.number(name) or 0

    def from_specialties(self, name: str) -> int:
        return sum(self.bonus(f"Specialty-{name}-{row}") for row in _SPECIALTY_ROWS)

    def unused(self) -> list[str]:
        return [
            f"{one_line(name)}: {excerpt(text)}"
            for key, (name, text) in self.boxes.items()
            if key not in self.used and text != "0" and "@{" not in text
            if not any(word in key for word in _NOT_WORTH_A_REMARK)
        ]

    def _fill(self, name: str, value: object, *, replacing: bool) -> None:
        text = "" if value is None else tidy(str(value)).strip()
        if text and (replacing or key_of(name) not in self.boxes):
            self.boxes[key_of(name)] = (name, text)


def _pool(form: _Form, name: str, base: int) -> int:
    earned = base + form.from_specialties(name)
    return form.number(f"{name}-max") or max(earned, form.bonus(name))


def _left(form: _Form, name: str, most: int) -> int | None:
    left = form.number(name)
    return None if left is None else min(max(left, 0), most)


def _bonuses(form: _Form) -> Fields:
    stats = ("Accuracy", "Strike", "Defense")
    fields = {stat.lower(): form.bonus(stat) + form.from_specialties(stat) for stat in stats}
    priority, quickness = form.bonus("Priority"), form.from_specialties("Priority")
    if quickness > priority:
        form.remarks.append(f"Priority is {priority:+} as typed; specialties give {quickness:+}")
    speed, haste = form.number("Speed"), form.from_specialties("Speed")
    if speed is None:
        speed = _USUAL.speed + haste
        form.remarks.append(f"No speed is given, so it is taken as {speed} feet")
    elif haste:
        form.remarks.append(f"Speed is taken to include the specialties' {haste:+} feet")
    flight = form.bonus("Fly")
    return fields | {
        "priority": priority,
        "speed": speed,
        "flight": flight if flight > _UNTOUCHED_FLIGHT else 0,
        "ap": form.number("AP") or _USUAL.ap,
    }


def _skills(form: _Form) -> Fields:
    skills = {skill: points for skill in SKILLS if (points := form.bonus(skill))}
    fields: Fields = {"skills": skills}
    for attribute, under in SKILLS_UNDER.items():
        box = attribute.removesuffix("s")
        points = sum(skills.get(skill, 0) for skill in under)
        fields[attribute] = points + form.bonus(f"{box}_mod")
    return fields


def _armor(form: _Form) -> Fields:
    described = form.text("armor-Size")
    size = armor_in(described)
    if size == "none" and key_of(described) not in ("", "none", "0"):
        form.remarks.append(f"armor-Size: {excerpt(described)} is not a size of armor")
    usual = book().armor[size]
    evade = form.bonus("Evade") + form.from_specialties("Evade")
    if (penalty := form.number("armor-EvadePenalty")) is not None:
        evade += -abs(penalty) - usual.evade  # The rules take the size's own penalty off again.
    soak = form.number("armor-Soak") or usual.soak
    return {"armor": size, "evade": evade, "soak": None if soak == usual.soak else soak}


def _words(form: _Form) -> Fields:
    lists = {field: map(read_item, split_items(form.text(box))) for field, box in _LISTS.items()}
    fields: Fields = {field: fitting_names(names, form.remarks) for field, names in lists.items()}
    names = (one_line(form.text(f"Specialty_name-{row}")) for row in _SPECIALTY_ROWS[:-1])
    held = form.text("Deflection-Item_name")
    if held and deflector_in(held) == "none":
        form.remarks.append(f"Deflection item: {excerpt(held)}")
    return fields | {
        "specialties": fitting_names(names, form.remarks),
        "description": fitting_label(one_line(form.text("Race")), form.remarks),
        "deflector": deflector_in(held),
        "notes": fitting_notes([form.text("Notes")], form.remarks),
    }


def _weapon(form: _Form, slot: int) -> Weapon | None:
    name = fitting_label(one_line(form.text(f"weapon-name-{slot}")), form.remarks)
    described = f"{form.text(f'weapon-Size-{slot}')} {form.text(f'weapon-Type-{slot}')}"
    # The sheet's untouched boxes show 0.
    damage_class = form.number(f"weapon-DamageClassTier1-{slot}") or None
    if not (name or described.strip() or damage_class):
        return None
    weapon, remark = likeliest_weapon(name, described, damage_class)
    form.remarks += filter(None, [remark])
    ready, kind = form.number(f"weapon-APtoReady-{slot}"), book().weapons[weapon.kind]
    if ready and ready != kind.ready:
        form.remarks.append(f"{name or weapon.kind}: {ready} AP to ready; the book's cost applies")
    weapon = with_totals(weapon, form.number(f"weapon-AptoUse-{slot}") or None, damage_class)
    bonuses = {
        stat: typed - built_in_bonus(weapon, stat)
        for stat in ("accuracy", "strike")
        if (typed := form.number(f"weapon-{stat.title()}-{slot}"))
    }
    return replace(weapon, **bonuses)
