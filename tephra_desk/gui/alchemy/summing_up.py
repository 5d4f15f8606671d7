"""A stat block in words, for the panel and for paper."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from tephra_desk.core.modifiers import Modifier, signed, total
from tephra_desk.core.wording import capital, counted, tallied
from tephra_desk.rulesets.alchemy import describe, spares
from tephra_desk.rulesets.alchemy.fighting import numbers, repertoire
from tephra_desk.rulesets.alchemy.fighting.influences import influences
from tephra_desk.rulesets.alchemy.fighting.kit import kit_of
from tephra_desk.rulesets.alchemy.fighting.scene import Moment
from tephra_desk.rulesets.alchemy.known import spells_of
from tephra_desk.rulesets.alchemy.ships import gunnery
from tephra_desk.rulesets.alchemy.state import Combatant
from tephra_desk.rulesets.alchemy.terms import coins
from tephra_desk.rulesets.alchemy.vocabulary import Power, Spell
from tephra_desk.rulesets.alchemy.wording import cost_text, effect_text, power_terms


@dataclass(frozen=True)
class Way:
    """One way to attack."""

    name: str
    figures: str
    about: tuple[str, ...]
    ready: bool = True


def ways_to_attack(one: Combatant) -> Iterator[Way]:
    if ship := one.sheet.ship:
        kit = kit_of(one.sheet)
        firing = Moment(testing=("communication", "Leadership"))
        attack = _as_it_stands(one, [Modifier("ship", kit.ship.attack.value)], firing)
        for name, loaded in describe.guns_loaded(one).items():
            gun = kit.content.ship_guns[name]
            shot = gunnery.volley(one.sheet, {name: 1}) if ship.guns[name] else None
            added = shot.damage if shot else ()
            figures = (
                f"{signed(total(attack))} · {gun.dice[ship.size - 1]}d6"
                + " each" * (ship.guns[name] > 1)
                + f"{',' * (ship.guns[name] > 1)} {signed(total(added))}" * bool(total(added))
                + " penetrating" * gun.penetrating
            )
            about = (
                _range(gun.short, gun.long),
                f"{loaded} loaded",
                f"Once for the volley: {', '.join(map(str, added))}" * bool(added),
            )
            yield Way(f"{name} ×{ship.guns[name]}", figures, about, bool(loaded))
        return
    for arm in repertoire.weapons(one):
        shots = describe.shots_left(one, arm)
        state = "stowed" if arm.stowed else "" if shots is None else counted(shots, "shot")
        moment = Moment(arm=arm, attacking=True, testing=(arm.ability, arm.focus))
        attack = _as_it_stands(one, arm.attack, moment)
        notes = (
            _range(arm.short, arm.long),
            ", ".join(arm.kind.qualities),
            f"Attack: {', '.join(map(str, attack))}" * bool(attack),
            f"Damage: {', '.join(map(str, arm.damage))}" * bool(arm.damage),
        )
        figures = f"{signed(total(attack))} · {arm.damage_text}"
        name = " · ".join(filter(None, (arm.name, *arm.drawbacks, state)))
        yield Way(name, figures, notes, not arm.stowed and shots != 0)


def _as_it_stands(one: Combatant, attack: Sequence[Modifier], moment: Moment) -> list[Modifier]:
    """With the conditions and powers that bear on it whoever the target is."""
    found = influences(one, ("tests", "attack"), moment)
    return [*attack, *numbers.changes(one, total(attack), found, moment)]


def powers_told(one: Combatant) -> dict[str, tuple[str, str]]:
    """By name, the terms and the rule of each spell, and of each power that is chosen."""
    told = {
        spell.name: (f"{cost_text(spell)} · TN {spell.tn}", rule_told(one, spell))
        for spell in spells_of(one.sheet)
    }
    kit = kit_of(one.sheet)
    for power in (*kit.powers, *kit.blessings):
        if power.summary:
            terms = (power.use * (power.use != "passive"), cost_text(power))
            told.setdefault(power.name, (" · ".join(filter(None, terms)), rule_told(one, power)))
    return told


def rule_told(one: Combatant, power: Power) -> str:
    """Enough to run it by hand. A shipped summary says what it does; a home-made one may not."""
    is_spell, own = isinstance(power, Spell), one.sheet.homebrew
    if (check := power.resist) and check.tn == "spellpower":
        moment = Moment(arcana=power.arcana if isinstance(power, Spell) else "")
        tn = numbers.spellpower(one, moment).value
        power = replace(power, resist=replace(check, tn=tn))
    terms = power_terms(power)
    wanted = ["Takes"] * (is_spell and power.use != "major") + ["Range", "Area", "Resist"]
    home_made = any(each.name == power.name for each in (*own.spells, *own.powers))
    sentences = [
        power.summary.strip().removesuffix("."),
        capital("; ".join(map(effect_text, power.effects))) * home_made,
        *(f"{heading}: {terms[heading]}" for heading in wanted if terms[heading]),
    ]
    return " ".join(each + "." * (each[-1] not in "!?") for each in sentences if each)


def carried(one: Combatant) -> list[str]:
    sheet = one.sheet
    shield = sheet.shield and replace(sheet.shield, name=f"{sheet.shield.name} shield")
    worn = [f"{spares.in_words(each)} (worn)" for each in (sheet.armor, shield) if each]
    worn += map(spares.in_words, sheet.items)
    stores = sheet.ship.cargo if sheet.ship else sheet.consumables
    return [
        *worn,
        *(f"{name} ({counted(n, 'shot')})" for name, n in describe.shots_aboard(one).items()),
        *(f"{name} ×{count}" for name, count in stores.items()),
        *[counted(sheet.charges, "charge")] * bool(sheet.charges),
    ]


def lists_of(one: Combatant) -> dict[str, str]:
    """By heading, less those that are empty."""
    sheet = one.sheet
    grades = sheet.arcana | sheet.talents | sheet.specializations
    lists = {
        "Focuses": [*sheet.focuses, *(f"{name} +3" for name in sheet.improved_focuses)],
        "Training": [f"{name} ({grade})" for name, grade in grades.items()],
        "Carries": [
            *carried(one),
            *tallied(sheet.gear),
            *[coins(sheet.money)] * bool(sheet.money),
        ],
    }
    if ship := sheet.ship:
        lists["Fitted"] = [
            name + f" ×{count}" * (count > 1) for name, count in ship.upgrades.items()
        ]
        lists["Aboard"] = [*filter(None, [ship.captain]), *ship.specialists]
        lists["Wanted level"] = [str(ship.wanted)] * bool(ship.wanted)
    return {title: ", ".join(words) for title, words in lists.items() if words}


def _range(short: int, long: int) -> str:
    return (f"Range {short}" + f" to {long}" * bool(long) + " yards") * bool(short)
