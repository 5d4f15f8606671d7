"""The headed facts of each shape of entry, in words. Blank ones are dropped by the catalog."""

from collections.abc import Iterable
from functools import singledispatch

from msgspec.structs import asdict

from tephra_desk.core.modifiers import plain, signed
from tephra_desk.core.wording import capital, listed
from tephra_desk.rulesets.alchemy import goods, peoples
from tephra_desk.rulesets.alchemy.legality import need_text
from tephra_desk.rulesets.alchemy.ships import parts
from tephra_desk.rulesets.alchemy.terms import GRADES, Described
from tephra_desk.rulesets.alchemy.vocabulary import Mishap, Power, Spell
from tephra_desk.rulesets.alchemy.wording import formula_text, power_terms

Terms = dict[str, str]
_BENEFIT_ROLLS = ("2", "3–4", "5", "6", "7–8", "9", "10–11", "12")


@singledispatch
def terms_of(entry: Described) -> Terms:
    return {}


terms_of.register(Power, power_terms)


@terms_of.register
def _spell(spell: Spell) -> Terms:
    heading = {"Grade": capital(spell.grade), "Type": spell.group, "TN": str(spell.tn)}
    return heading | power_terms(spell)


@terms_of.register
def _mishap(mishap: Mishap) -> Terms:
    return {"Roll": str(mishap.roll)}


@terms_of.register
def _race(race: peoples.Race) -> Terms:
    raises = listed(f"{signed(by)} {capital(ability)}" for ability, by in race.raises.items())
    rows = zip(_BENEFIT_ROLLS, map(_benefit, race.benefits), strict=True)
    return {
        "Abilities": raises or "+1 to any",
        "Focus": listed(race.focuses, "or"),
        "Speed": f"{race.speed} + Dexterity",
        "Powers": listed(race.powers),
        "Languages": race.languages,
        "Benefits": "; ".join(f"{roll}: {benefit}" for roll, benefit in rows),
    }


@terms_of.register
def _class(calling: peoples.CharacterClass) -> Terms:
    deity = ["a deity's"] * (calling.magic == "zeal")
    picked = [f"any {calling.arcana_picks}"] * bool(calling.arcana_picks)
    return {
        "Primary abilities": listed(map(capital, calling.primary)),
        "Health": str(calling.health),
        "Weapon groups": _given((*calling.weapon_groups, *deity), calling.group_picks),
        "Talents": _given(calling.talents, calling.talent_picks),
        "Arcana": listed((*calling.arcana, *deity, *picked)),
        "Allowed arcana": listed(calling.allowed_arcana),
        "Focus at level 2": listed(calling.second_level_focuses, "or"),
        "Powers": "; ".join(f"{level}: {name}" for name, level in calling.powers.items()),
        "Talent levels": _numbers(calling.talent_levels),
        "Arcana levels": _numbers(calling.arcana_levels),
        "Weapon group levels": _numbers(calling.group_levels),
        "Specialization levels": _numbers(calling.specialization_levels),
    }


@terms_of.register
def _background(background: peoples.Background) -> Terms:
    return {"Focus": listed(background.focuses, "or")}


@terms_of.register
def _social_class(social_class: peoples.SocialClass) -> Terms:
    return {"Starting money": f"{social_class.money} sp"}


@terms_of.register
def _deity(deity: peoples.Deity) -> Terms:
    return {
        "Arcana": deity.arcana,
        "Anathema": deity.anathema,
        "Weapon group": listed(deity.weapon_groups, "or") or "Any",
        "Symbol": capital(deity.symbol),
        "Totem": deity.totem,
    }


@terms_of.register
def _talent(talent: peoples.Talent) -> Terms:
    needs = [f"level {talent.level}"] * bool(talent.level)
    needs += (f"{capital(ability)} {least}" for ability, least in talent.abilities.items())
    grades = zip(GRADES, talent.powers("master"), strict=True)
    return {
        "For": capital(listed(f"{kind}s" for kind in talent.kinds)),
        "Requires": capital("; ".join((*needs, *map(need_text, talent.needs)))),
        "Gives": f"The {talent.focus} focus" * bool(talent.focus),
    } | {capital(grade): " ".join(each.summary for each in powers) for grade, powers in grades}


@terms_of.register
def _weapon_group(group: goods.WeaponGroup) -> Terms:
    return {"Attacks with": capital(group.ability)}


@terms_of.register
def _weapon(weapon: goods.Weapon) -> Terms:
    ranges = "/".join(formula_text(each) for each in (weapon.short, weapon.long) if each)
    return {
        "Damage": formula_text(weapon.damage) + " penetrating" * weapon.penetrating,
        "Minimum Strength": "" if weapon.strength is None else plain(weapon.strength),
        "Range": f"{ranges} yards{', in a cone' * weapon.cone}" * bool(ranges),
        "Reach": f"{weapon.reach} yards" * bool(weapon.reach),
        "Reload": capital(weapon.reload),
        "Magazine": (f"{weapon.magazine}" + f", {weapon.burst} a shot" * (weapon.burst > 1))
        * (weapon.magazine > 1),
        "Qualities": listed(weapon.qualities),
        "Sold": "In Ginseng, and at double the price elsewhere" * (weapon.source == "ginseng"),
    }


@terms_of.register
def _armor(armor: goods.Armor) -> Terms:
    numbers = {"Armor rating": armor.rating, "Penalty": armor.penalty, "Strain": armor.strain}
    return {"Weight": capital(armor.weight)} | {term: str(n) for term, n in numbers.items()}


@terms_of.register
def _shield(shield: goods.Shield) -> Terms:
    return {"Defense": signed(shield.bonus)}


@terms_of.register
def _material(material: goods.Material) -> Terms:
    uses = {"Armor": material.armor, "Shield": material.shield, "Weapon": material.weapon}
    return {use: _making(making) for use, making in uses.items() if making}


@terms_of.register
def _item(item: goods.Item) -> Terms:
    return {"Rune slots": f"{item.slots}, for {listed(item.rune_kinds, 'or')}" * bool(item.slots)}


@terms_of.register
def _size(size: parts.Size) -> Terms:
    return {
        "Crew": f"{size.least_crew}–{size.most_crew}",
        "Maneuverability": f"{size.maneuver}, with {size.sailors} crew",
        "Structure": str(size.structure),
        "Hold": str(size.hold),
        "Weapon slots": str(size.slots),
        "Hull": size.hull,
    }


@terms_of.register
def _mode(mode: parts.Mode) -> Terms:
    return {"Speed by size": f"{_numbers(mode.speeds)} yards"}


@terms_of.register
def _hull(hull: parts.Hull) -> Terms:
    return {
        "Hull Resistance": str(hull.resistance),
        "Structure": signed(hull.structure) * bool(hull.structure),
        "Speed": signed(hull.speed) * bool(hull.speed),
    }


@terms_of.register
def _gun(gun: parts.Gun) -> Terms:
    dice = listed((f"{dice}d6" for dice in dict.fromkeys(gun.dice)), "or")
    return {
        "Damage": dice + " penetrating" * gun.penetrating,
        "Range": f"{gun.short}/{gun.long} yards" * bool(gun.short),
        "Reload": capital(gun.reload),
        "Crew": str(gun.crew or ""),
        "At most": str(gun.most or ""),
        "Ship sizes": listed(map(str, gun.sizes), "or") * (len(gun.sizes) < 3),
        "Sold": "In pairs" * (gun.sold_in == 2),
    }


@terms_of.register
def _ammunition(ammunition: parts.Ammunition) -> Terms:
    return {"Firings in a unit": str(ammunition.shots)}


def _benefit(benefit: str) -> str:
    if benefit.startswith(peoples.GROUP_BENEFIT):
        return f"{benefit.removeprefix(peoples.GROUP_BENEFIT)} training"
    return f"+1 {capital(benefit)}" if benefit.islower() else f"{benefit} focus"


def _given(fixed: Iterable[str], picks: Iterable[peoples.Pick]) -> str:
    picked = (f"{p.count} of {listed(p.of)}" if p.of else f"any {p.count}" for p in picks)
    return "; ".join(filter(None, (listed(fixed), *picked)))


def _numbers(numbers: Iterable[int]) -> str:
    return ", ".join(map(str, numbers))


def _making(making: goods.Making) -> str:
    changes = asdict(making)
    percent = changes.pop("price_percent")
    names = {"slots": "rune slots", "strength": "minimum Strength"}
    words = [f"{signed(by)} {names.get(what, what)}" for what, by in changes.items() if by]
    return ", ".join(words + [f"price ×{percent / 100:g}"] * (percent != 100)) or "Standard"
