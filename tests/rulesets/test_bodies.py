"""Whatever essence, rays, eyewear and trinkets meet, the fight stays whole and replays."""

import os
from random import Random

import pytest
from msgspec.structs import replace

from tephra_desk.rulesets.tephra import abilities
from tephra_desk.rulesets.tephra import commands as do
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.state import Fight
from tests.rulesets.test_every_ability import checked, gifted_command, gifted_sheet

SEEDS = range(int(os.environ.get("FIGHTS_PER_SKILL", 3)))
SIDE = 7


def names_in(group):
    return sorted(each.name for each in book().augments.values() if each.group == group)


def device(dice, craft, name, augments):
    return Device(
        craft,
        name,
        augments={each: dice.randint(1, 4) for each in augments},
        grade=dice.choice(["usual", "usual", "beta"]),
        maker=dice.choice(["", "Fighter 0"]),
    )


def equipped_sheet(dice, number):
    sizes = {"essence": 9, "bio-zappers": 8, "eyewear": 4}
    crafts = [*sizes, "bio-zappers", "eyewear"]
    devices = [device(dice, c, c.title(), dice.sample(names_in(c), sizes[c])) for c in crafts]
    devices += [device(dice, "trinkets", n, [n]) for n in dice.sample(names_in("trinkets"), 12)]
    devices.append(Device("medicines", "Tonic", augments={"Push": 1}, count=3))
    sheet = gifted_sheet(dice, "bio-flux", number)
    return replace(sheet, ap=12, devices=tuple(devices), tags=("automaton",) * (number == 3))


def cell(dice):
    return dice.randrange(SIDE), dice.randrange(SIDE)


def command_for(dice, fight):
    actor = fight.get(fight.active)
    if actor is None or dice.random() < 0.35:
        return gifted_command(dice, fight)
    victim, override = dice.choice(fight.combatants), dice.random() < 0.4
    actions = sorted(abilities.usable(actor, "action"))
    rays = [name for name in actions if name.startswith("Fire ")]
    at = dice.choice([None, cell(dice)])
    return dice.choice(
        [
            do.EndTurn(),
            do.Move(to=at if fight.board else None),
            do.Grab(target=victim.name, at=dice.choice(["right arm", "left leg"]), override=True),
            do.Status(target=victim.name, name="burning", tier=dice.randint(1, 4)),
            *(do.Treat(who=victim.name, status=e.status) for e in victim.effects[-2:]),
            *(
                do.Use(name=dice.choice(names), target=victim.name, at=at, override=override)
                for names in [actions] * 6 + [rays] * 3
                if names
            ),
        ]
    )


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("mapped", [False, True])
def test_a_fight_full_of_devices(mapped, seed):
    dice, fight = Random(f"bodies {mapped} {seed}"), Fight()
    opening = [do.Add(sheet=equipped_sheet(dice, number)) for number in range(4)]
    if mapped:
        opening.append(do.SetMap(columns=SIDE, rows=SIDE))
        opening += [do.Put(target=f"Fighter {number}", at=cell(dice)) for number in range(4)]
    opening += [do.SetScene(lighting=dice.choice(["clear", "dark"])), do.Start()]
    used = 0
    for step in range(150):
        command = opening[step] if step < len(opening) else command_for(dice, fight)
        after = checked(fight, command, dice)
        if after is None:
            continue
        used += isinstance(command, do.Use)
        fight = after
    assert used


@pytest.mark.parametrize(
    ("group", "count"), [("essence", 36), ("bio-zappers", 37), ("eyewear", 13), ("trinkets", 34)]
)
def test_every_entry_of_the_book_is_there(group, count):
    assert len(names_in(group)) == count
