"""Whatever automatons and prosthetics meet, the fight stays whole and replays."""

import os
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from tephra_desk import paths
from tephra_desk.rulesets.tephra import abilities, carry_over
from tephra_desk.rulesets.tephra import commands as do
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.crafts import automatons
from tephra_desk.rulesets.tephra.crafts.automaton_commands import Activate, SwitchAugments
from tephra_desk.rulesets.tephra.crafts.automatons import KINDS
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.gear import check_sheet
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.state import Fight
from tests.random_play import random_command, random_map_command, random_sheet
from tests.rulesets.test_every_ability import checked, gifted_command

SEEDS = range(int(os.environ.get("FIGHTS_PER_SKILL", 3)))
CHEMICALS = ("acids", "poisons", "gases")


def random_device(dice, craft, name):
    content = book().crafts[craft]
    names = sorted({each.name for each in book().augments.values() if each.group in content.lists})
    return Device(
        craft,
        name,
        form=dice.choice(["", *content.forms]),
        options=tuple(each for each in content.options if dice.random() < 0.2),
        grade=dice.choice(["usual", "usual", "beta"]),
        count=dice.choice([1, 1, 2]),
        augments={each: dice.randint(1, 4) for each in names if dice.random() < 0.5},
    )


def inventor(dice, number):
    known = [key for key, each in book().specialties.items() if each.group == "automata"]
    crafts = [dice.choice(list(KINDS)), "clockworks", "prosthetics", "prosthetics"]
    return replace(
        random_sheet(dice),
        name=f"Inventor {number}",
        role=("adventurer", "villain")[number % 2],
        hp=40,
        ap=8,
        skills={"automata": dice.choice([0, 16]), "frenzy": 9},
        specialties=(*dice.sample(known, 15), *dice.sample(sorted(book().specialties), 8)),
        devices=(
            *(random_device(dice, craft, f"Device {n}") for n, craft in enumerate(crafts)),
            *(Device(craft, "Vial", count=9) for craft in CHEMICALS),
        ),
    )


def inventive_command(dice, fight, mapped):
    one, other = (dice.choice(fight.combatants) for _ in range(2))
    acts = {"who": one.name, "override": dice.random() < 0.3}
    fitted = other.sheet.machine.augments if other.sheet.machine else ()
    actions = sorted(abilities.usable(one, "action")) or ["Nothing"]
    return dice.choice(
        [
            Activate(weapon=dice.choice([None, "medium melee", "light firearm"]), **acts),
            SwitchAugments(
                target=other.name, idle=tuple(n for n in fitted if dice.random() < 0.3), **acts
            ),
            do.Move(to=(dice.randint(0, 5), dice.randint(0, 5)) if mapped else None, **acts),
            do.Attack(target=other.name, weapon="unarmed", **acts),
            do.Damage(target=other.name, amount=9, about=("fire", "electric"), source=one.name),
            *[do.Use(name=dice.choice(actions), target=other.name, **acts)] * 3,
            gifted_command(dice, fight),
            *[random_command(dice, fight)] * 3,
            *[random_map_command(dice, fight)] * mapped,
        ]
    )


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("mapped", [False, True])
def test_a_fight_full_of_machines(mapped, seed):
    dice, fight = Random(f"automatons {mapped} {seed}"), Fight()
    names = tuple(f"Inventor {number}" for number in range(3))
    opening = [do.Add(sheet=inventor(dice, number)) for number in range(3)]
    opening += [do.SetMap(columns=7, rows=7), do.Put(target=names, at=(3, 3))] * mapped
    opening += [Activate(who=name) for name in names * 2] + [do.Start()]
    for step in range(150):
        command = opening[step] if step < len(opening) else inventive_command(dice, fight, mapped)
        fight = checked(fight, command, dice) or fight


def test_the_librarys_automatons_are_what_their_machines_give():
    text = paths.resource("library", "automatons.toml").read_text(encoding="utf-8")
    sheets = msgspec.toml.decode(text, type=dict[str, Sheet]).values()
    maker = carry_over.fresh(1, "Maker", Sheet("Maker", role="villain"))
    assert {sheet.machine.craft for sheet in sheets} == KINDS.keys()
    for sheet in sheets:
        check_sheet(sheet)
        built = automatons.sheet_for(sheet.machine, maker)
        for field in ("hp", "wounds", "ap", "speed", "flight", "body"):
            assert getattr(sheet, field) == getattr(built, field), (sheet.name, field)
        assert automatons.slots_taken(sheet.machine) <= automatons.slots_of(sheet.machine)
