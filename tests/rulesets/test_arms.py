"""Augmented weapons and armor, and fittings, in any mixture."""

import os
from random import Random

import pytest
from msgspec.structs import replace

from tephra_desk.core.errors import BadInputError
from tephra_desk.rulesets.tephra import commands as do
from tephra_desk.rulesets.tephra import gear
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.crafts import armament
from tephra_desk.rulesets.tephra.crafts.articles import craft_of
from tephra_desk.rulesets.tephra.crafts.made import Device, Made
from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.ruleset import TEPHRA
from tephra_desk.rulesets.tephra.sheet import Sheet, Weapon
from tephra_desk.rulesets.tephra.state import Fight
from tests.random_play import random_sheet
from tests.rulesets.test_every_ability import Whimsical, checked, gifted_command
from tests.rulesets.test_scripts import AUTOMATED, FOLDER, assert_holds

SEEDS = range(int(os.environ.get("ARMS_FIGHTS", 4)))
LISTS = ("firearms", "melee", "bows", "armor")
DOSES = (
    Device("poisons", "Venom", augments={"Painful": 2}, count=5),
    Device("gases", "Gas", augments={"Slowing": 2}, count=5),
    Device("medicines", "Tonic", augments={"Push": 2}, count=5),
    Device("explosives", "Bomb", count=2),
)
KNOWN_BY_NAME = [
    (script, key.rpartition("/")[2])
    for script, (section, key) in AUTOMATED.items()
    if section == "fittings" or (section == "augments" and key.partition("/")[0] in LISTS)
    if not (entry := getattr(book(), section)[key]).effects and not entry.parts
]


def named(dice, entry):
    choices = ("Fighter 0", "Fighter 1") if entry.name == "Custom" else entry.choices
    return f"{entry.name} ({dice.choice(choices)})" if choices else entry.name


def made(dice, craft, group):
    augments = [a for a in book().augments.values() if a.group in book().crafts[craft].lists]
    fittings = [each for each in book().fittings.values() if each.group == group]
    chosen = dice.sample(augments, len(augments) // 3)
    return {
        "augments": {named(dice, each): dice.randint(1, 4) for each in chosen},
        "fittings": tuple(named(dice, each) for each in dice.sample(fittings, 2)),
        "grade": dice.choice(["usual"] * 5 + ["beta"]),
        "maker": dice.choice(["", "Fighter 0"]),
    }


def armed_sheet(dice, number):
    kinds = dice.sample([kind for kind in book().weapons if kind != gear.UNARMED], 3)
    return replace(
        random_sheet(dice),
        name=f"Fighter {number}",
        role=("adventurer", "villain")[number % 2],
        hp=150,
        ap=9,
        weapons=tuple(Weapon(k, **made(dice, craft_of(Weapon(k)), "weapons")) for k in kinds),
        armor=dice.choice(["minimal", "heavy"]),
        armor_made=Made(**made(dice, "armor", "armor")),
        deflector="shield",
        deflector_made=Made(**made(dice, "shields", "shields")),
        devices=DOSES,
        skills={"armsmith": dice.choice([0, 26])},
        specialties=tuple(
            key
            for key, each in book().specialties.items()
            if each.group == "armsmith" and dice.random() < 0.5
        ),
    )


def armed_command(dice, fight):
    command = gifted_command(dice, fight)
    if isinstance(command, do.Aimed) and (actor := fight.get(fight.active)):
        return replace(command, weapon=dice.choice(gear.arms(actor)).label, who=actor.name)
    return command


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("mapped", [False, True])
def test_a_fight_full_of_augments(mapped, seed):
    dice, fight = Random(f"arms {mapped} {seed}"), Fight()
    opening = [do.Add(sheet=armed_sheet(dice, number)) for number in range(4)]
    places = [do.Put(target=f"Fighter {n}", at=(n % 2, n // 2)) for n in range(4)]
    opening += [do.SetMap(), *places] * mapped + [do.Start()]
    for step in range(120):
        command = opening[step] if step < len(opening) else armed_command(dice, fight)
        after = checked(fight, command, dice)
        if after is None:
            assert step >= len(opening)
            continue
        fight = after


@pytest.mark.parametrize(("script", "name"), KNOWN_BY_NAME)
def test_what_the_rules_know_by_name_is_needed_by_its_script(script, name, monkeypatch):
    """Such an entry has no effects to empty, so the rules are made to overlook it."""
    copies = armament.copies
    monkeypatch.setattr(armament, "copies", lambda m, n: [] if n == name else copies(m, n))
    with pytest.raises((AssertionError, BadInputError)):
        assert_holds(FOLDER / script)


def test_a_custom_weapon_belongs_to_whoever_first_fights_with_it():
    sheet = Sheet("Ada", weapons=(Weapon("light melee", augments={"Custom": 2}),))
    fight = Fight()
    for command in (do.Add(sheet=sheet), do.Start(as_listed=True)):
        fight = TEPHRA.resolve(fight, command, HouseRules(), Whimsical(Random(1), bool)).fight
    assert fight.named("Ada").sheet.weapons[0].augments == {"Custom (Ada)": 2}
