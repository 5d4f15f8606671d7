"""Whatever is brewed and thrown, nothing crashes, and the fight stays whole and replays."""

import os
from random import Random

import pytest
from msgspec.structs import replace

from tephra_desk.core.written_dice import WrittenAnswers, WrittenDice
from tephra_desk.rulesets.tephra import abilities, audience
from tephra_desk.rulesets.tephra import commands as do
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.carry_over import veteran_of
from tephra_desk.rulesets.tephra.crafts.hazard_commands import HandleExplosive, PushOn, SetHazard
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.ruleset import TEPHRA
from tephra_desk.rulesets.tephra.sheet import Sheet, Weapon
from tephra_desk.rulesets.tephra.state import Fight
from tephra_desk.table.board.marks import Area
from tests.random_play import random_command, random_sheet
from tests.rulesets.test_every_ability import checked

SEEDS = range(int(os.environ.get("CHEMISTRY_FIGHTS", 4)))
CRAFTS = ("acids", "gases", "medicines", "poisons", "explosives")
SIDE = 7
NAMES = [f"Chemist {number}" for number in range(5)]


def random_device(dice, craft):
    groups = book().crafts[craft].lists
    names = sorted(each.name for each in book().augments.values() if each.group in groups)
    return Device(
        craft,
        f"Some {craft}",
        marque=dice.randint(1, 4),
        count=3,
        augments={name: dice.randint(1, 4) for name in dice.sample(names, 4)},
        grade=dice.choice(["usual", "usual", "beta"]),
        maker=dice.choice(["", NAMES[0]]),
    )


def chemist(dice, name):
    known = sorted(k for k, s in book().specialties.items() if s.group in ("alchemy", "gadgetry"))
    return replace(
        random_sheet(dice),
        name=name,
        role=dice.choice(["adventurer", "villain"]),
        hp=150,
        ap=9,
        armor_material=dice.choice(["metal", "wood", "organic"]),
        skills={"alchemy": 9, "gadgetry": 9},
        specialties=(*dice.sample(known, 16), *dice.sample(sorted(book().specialties), 4)),
        devices=tuple(random_device(dice, craft) for craft in CRAFTS),
    )


def chemical_command(dice, fight):
    actor, cell = fight.get(fight.active), (dice.randrange(SIDE), dice.randrange(SIDE))
    if actor is None or dice.random() < 0.2:
        return random_command(dice, fight)
    at = cell if fight.board and dice.random() < 0.5 else None
    some = tuple(dice.choice(fight.combatants).name for _ in range(dice.choice([1, 1, 3])))
    hazard = dice.choice([each.name for each in fight.hazards] or ["Nothing"])
    aimed = {"target": some, "at": at, "override": dice.random() < 0.4}
    actions = sorted(abilities.usable(actor, "action")) or ["Nothing"]
    rulings = ["place", "set-off", "end", "wind", "hide"]
    return dice.choice(
        [
            *[do.Use(name=dice.choice(actions), **aimed)] * 8,
            *[do.EndTurn()] * 4,
            *[do.Move(to=cell if fight.board else None)] * 2,
            do.Attack(target=some[0], override=True),
            do.Stance(name=dice.choice(abilities.stances_of(actor))),
            HandleExplosive(
                name=hazard, deed=dice.choice(["trigger", "pull-off", "throw"]), **aimed
            ),
            SetHazard(name=hazard, deed=dice.choice(rulings), **aimed),
            PushOn(),
        ]
    )


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("mapped", [False, True])
def test_a_fight_full_of_chemicals(mapped, seed):
    dice, fight = Random(f"{mapped} {seed}"), Fight()
    opening = [do.Add(sheet=chemist(dice, name)) for name in NAMES]
    opening += [do.SetMap(columns=SIDE, rows=SIDE), do.Put(target=NAMES[1:], at=(3, 3))] * mapped
    for step in range(150):
        command = opening[step] if step < len(opening) else chemical_command(dice, fight)
        fight = checked(fight, command, dice) or fight
        audience.project(fight, HouseRules())
        assert len({each.name for each in fight.hazards}) == len(fight.hazards)


def played(*commands, fight=None, **totals):
    fight = fight or Fight()
    for command in commands:
        dice = WrittenDice(WrittenAnswers(totals=totals))
        fight = TEPHRA.resolve(fight, command, HouseRules(), dice).fight
    return fight


def test_a_coat_goes_to_the_next_fight_and_a_gas_does_not():
    venom = Device("poisons", "Venom", augments={"Instant": 1, "Painful": 1})
    sheet = Sheet("Ada", weapons=(Weapon("light melee"),), devices=(venom, Device("gases", "Gas")))
    before = played(
        do.Add(sheet=sheet),
        do.Use(who="Ada", name="Coat with Venom"),
        do.Use(who="Ada", name="Smash Gas"),
    )
    after = played(
        do.NewFight(title="Next", party=(veteran_of(before.named("Ada")),)),
        do.Add(sheet=Sheet("Ox")),
        do.Attack(who="Ada", target="Ox"),
        accuracy=9,
        evade=2,
        strike=5,
        resist=5,
    )
    assert (after.named("Ox").hp, after.named("Ada").effects) == (20 - 4 - 6, ())


def test_the_players_see_no_mine_that_a_foe_laid_and_no_poison_in_their_blood():
    mine = Device("explosives", "Mine", augments={"Proximity Fuse": 1})
    sapper = Sheet("Ox", role="villain", devices=(mine, Device("poisons", "Venom")))
    fight = played(
        do.Add(sheet=sapper),
        do.Add(sheet=Sheet("Ada")),
        do.Use(who="Ox", name="Feed Venom", target="Ada"),
        do.SetMap(),
        do.Put(target="Ada", at=(9, 9)),
        do.Use(who="Ox", name="Lay Mine", at=(9, 8)),
    )
    showing = audience.project(fight, HouseRules())
    assert (showing.board.marks, showing.figures[1].statuses) == ((), ())
    showing = audience.project(
        played(SetHazard(name="Mine", deed="show"), fight=fight), HouseRules()
    )
    assert showing.board.marks == (Area("blast", (9, 8), 5, label="explosive"),)
    assert showing.figures[1].statuses == ("Explosive nearby",)
