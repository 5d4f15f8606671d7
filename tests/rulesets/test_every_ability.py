"""Whatever abilities meet in a fight, nothing crashes, and the fight stays whole and replays."""

import os
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from tephra_desk.core.errors import BadInputError, RefusedError
from tephra_desk.core.interview import Interview
from tephra_desk.core.written_dice import WrittenDice, write_down
from tephra_desk.rulesets.tephra import abilities, numbers
from tephra_desk.rulesets.tephra import commands as do
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.influences import body_of
from tephra_desk.rulesets.tephra.ruleset import TEPHRA
from tephra_desk.rulesets.tephra.state import Fight
from tephra_desk.rulesets.tephra.terms import SKILLS
from tests.random_play import random_command, random_sheet

SEEDS = range(int(os.environ.get("FIGHTS_PER_SKILL", 2)))


class Whimsical(Interview):
    """Takes reactions and makes choices at random."""

    def choose(self, question):
        self.decide(question.key, self._dice.choice(question.options or (True, False)))
        return super().choose(question)


def checked(fight, command, dice):
    """The fight after a command, which must replay, save and stay in bounds. None if refused."""
    try:
        outcome = TEPHRA.resolve(fight, command, HouseRules(), Whimsical(dice, lambda _: True))
    except (RefusedError, BadInputError):
        if isinstance(command, do.EndTurn) and fight.running:
            assert not any(each.in_play for each in fight.combatants), "End turn is never refused"
        return None
    written = WrittenDice(write_down(outcome.rolls, outcome.choices))
    assert TEPHRA.resolve(fight, command, HouseRules(), written).fight == outcome.fight
    saved = msgspec.json.decode(msgspec.json.encode(outcome.fight), type=Fight)
    TEPHRA.check_fight(saved)
    for one in saved.combatants:
        assert 0 <= one.hp <= numbers.max_hp(one).value
        assert min(one.wounds, one.ap) >= 0
    return saved


def gifted_sheet(dice, skill, number):
    content = book()
    own = sorted(key for key, each in content.specialties.items() if each.group == skill)
    others = dice.sample(sorted(content.specialties), 4)
    return replace(
        random_sheet(dice),
        name=f"Fighter {number}",
        role=("adventurer", "villain")[number % 2],
        hp=60,
        ap=6,
        skills={each: dice.choice([0, 3, 9, 26]) for each in SKILLS},
        specialties=tuple(dict.fromkeys([*dice.sample(own, len(own) * 2 // 3), *others])),
        traits=tuple(dice.sample(sorted(content.traits), min(len(content.traits), 3))),
    )


def gifted_command(dice, fight):
    actor = fight.get(fight.active)
    if actor is None or dice.random() < 0.4:
        return random_command(dice, fight)
    victim = dice.choice(fight.combatants)
    options = sorted(abilities.usable(actor, "attack-option"))
    at = dice.choice([None, dice.choice(body_of(victim).parts).name])
    chosen = tuple(dice.sample(options, min(len(options), dice.randint(0, 2))))
    override = dice.random() < 0.3
    return dice.choice(
        [
            *[do.Attack(target=victim.name, options=chosen, at=at, override=override)] * 3,
            do.Stance(name=dice.choice(sorted(abilities.stances_of(actor))), target=victim.name),
            *(
                do.Use(name=name, target=victim.name, override=override)
                for name in sorted(abilities.usable(actor, "action"))
                if dice.random() < 0.3
            ),
        ]
    )


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("skill", SKILLS)
def test_a_fight_full_of_abilities(skill, seed):
    dice, fight = Random(f"{skill} {seed}"), Fight()
    opening = [do.Add(sheet=gifted_sheet(dice, skill, number)) for number in range(4)]
    for step in range(120):
        command = opening[step] if step < len(opening) else gifted_command(dice, fight)
        fight = checked(fight, command, dice) or fight
