"""Whatever is done with vehicles and mounts, riders stay with them and the fight replays."""

import os
from random import Random

import pytest
from msgspec.structs import replace

from tephra_desk.prep.tephra.shipped import shipped_vehicles
from tephra_desk.rulesets.tephra import commands as do
from tephra_desk.rulesets.tephra import gear, numbers
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.carry_over import veteran_of
from tephra_desk.rulesets.tephra.crafts import seats
from tephra_desk.rulesets.tephra.crafts.inventory import possessions
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.crafts.vehicle_bodies import SPEEDS
from tephra_desk.rulesets.tephra.ruleset import TEPHRA
from tephra_desk.rulesets.tephra.state import SEATS, Fight, find_status
from tephra_desk.table import order
from tests.random_play import random_map_command
from tests.rulesets.test_every_ability import checked, gifted_command, gifted_sheet

SEEDS = range(int(os.environ.get("FIGHTS_PER_SKILL", 3)))


def random_device(dice, craft):
    lists = book().crafts[craft].lists
    names = sorted(each.name for each in book().augments.values() if each.group in lists)
    return Device(
        craft,
        craft.capitalize(),
        form=dice.choice(["", *book().crafts[craft].forms]),
        augments={name: dice.randint(1, 4) for name in dice.sample(names, len(names) // 2)},
        grade=dice.choice(["usual", "usual", "beta"]),
    )


def driver(dice, number):
    crafts = (dice.choice(["autos", "clankers"]), "armoring")
    sheet = gifted_sheet(dice, ("ace", "ace", "engineer")[number % 3], number)
    return replace(sheet, tags=(), devices=tuple(random_device(dice, craft) for craft in crafts))


def vehicle_command(dice, fight):
    one, other = (dice.choice(fight.combatants).name for _ in range(2))
    acts = {"who": dice.choice([None, None, one]), "override": dice.random() < 0.2}
    cell = dice.choice([None, (dice.randint(-1, 9), dice.randint(-1, 7))])
    controls = ["hold-course", "side-thrusters", "floats", "weapon-mount"]
    return dice.choice(
        [
            do.BringOut(aboard=dice.random() < 0.8, speed=dice.choice([0, 20, 900]), **acts),
            *[do.Mount(target=other, pilot=dice.choice([None, True, False]), **acts)] * 3,
            do.Dismount(**acts),
            do.Drive(speed=dice.choice([0, 15, 140]), thrusters=dice.choice([None, True]), **acts),
            do.Drive(on=dice.random() < 0.7, lift=dice.choice([None, -20, 20]), **acts),
            do.Drive(height=dice.choice([-20, 0, 30, 200]), **acts),
            do.Work(control=dice.choice(controls), to=cell, **acts),
            *[do.Move(to=cell, **acts)] * 3,
            do.Damage(target=other, amount=dice.choice([3, 200]), about=("fire", "unsoakable")),
            do.EndTurn(),
        ]
    )


def assert_together(fight):
    TEPHRA.check_fight(fight)
    assert [one for slot in order.slots(fight) for one in slot] == list(fight.combatants)
    for one in fight.combatants:
        assert 0 <= one.hp <= numbers.max_hp(one).value
        assert min(one.wounds, one.ap) >= 0
        assert sum(effect.status in SEATS for effect in one.effects) <= 1
        assert all(effect.status not in SEATS for effect in veteran_of(one).effects)
        if one.seat:
            ride = seats.ride_of(fight, one)
            assert (ride.seat, ride.spot) == (None, one.spot)
        if one.is_vehicle and not one.wounds:
            assert find_status(one, "wreck") or find_status(one, "holding-together")


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("mapped", [False, True])
def test_a_fight_full_of_vehicles(mapped, seed):
    dice, fight = Random(f"vehicles {mapped} {seed}"), Fight()
    opening = [do.Add(sheet=driver(dice, number)) for number in range(4)]
    opening += [do.Add(sheet=book().animals["Horse"]), *[do.SetMap(columns=9, rows=7)] * mapped]
    opening += [do.Put(target=f"Fighter {n}", at=(2 * n, n)) for n in range(4) if mapped]
    opening += [do.BringOut(who=f"Fighter {n}", speed=20) for n in range(2)]
    makers = [vehicle_command] * 4 + [gifted_command] * 4 + [random_map_command] * mapped
    for step in range(150):
        command = opening[step] if step < len(opening) else dice.choice(makers)(dice, fight)
        fight = checked(fight, command, dice) or fight
        assert_together(fight)


@pytest.mark.parametrize("key", shipped_vehicles())
def test_a_library_vehicle_is_built_and_priced_by_the_book(key):
    sheet, price = shipped_vehicles()[key], 0
    gear.check_sheet(sheet)
    assert sheet.speed == SPEEDS[sheet.machine.craft][sheet.machine.marque - 1]
    for item in possessions(sheet)[len(sheet.weapons) :]:
        craft, made, augments = book().crafts[item.craft], item.made, book().augments_of(item)
        price += craft.price[made.marque - 1] + craft.forms.get(made.form, 0)
        assert sum(augment.slots for augment, _ in augments) <= craft.slots[made.material]
        for augment, marque in augments:
            assert set(augment.needs) <= made.augments.keys()
            assert item.craft in (augment.fits or [item.craft])
            price += craft.augment_price * 5 ** ((augment.priced_as or marque) - 1)
    assert sheet.description.endswith(f" {price:,} princes")
