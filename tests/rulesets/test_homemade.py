"""A saga's own statuses, put on by its own abilities."""

import pytest

from tephra_desk.core.errors import BadInputError
from tephra_desk.exchange.replay import play
from tephra_desk.exchange.script import Script
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.homemade import homemade
from tephra_desk.rulesets.tephra.proofreading import proofread
from tephra_desk.rulesets.tephra.using import MOST_CHAINED
from tephra_desk.rulesets.tephra.vocabulary import (
    Ability,
    AddStatus,
    Formula,
    Handler,
    Modify,
    Note,
    StatusRule,
)

VENOM = {
    "name": "Venom",
    "takes": ["tier"],
    "turns": 1,
    "effects": [{"do": "resource", "on": "turn-end", "change": "damage", "by": [1, 3, 5, 7]}],
}
FANG = {
    "name": "Fang",
    "skill": "brawl",
    "activation": "attack-option",
    "effects": [{"do": "status", "to": "other", "add": "Venom", "own": VENOM}],
}


def test_an_ability_puts_on_a_status_of_the_sagas_own():
    ada = {"name": "Ada", "specialties": ["Fang"], "homebrew": [FANG], "skills": {"brawl": 3}}
    dice = {"accuracy": 9, "evade": 2, "strike": 2, "defense": 2, "skill": 7}
    steps = [{"do": "start"}, {"do": "attack", "target": "Thug", "with": ["Fang"], "dice": dice}]
    script = Script(
        combatants=[ada, {"name": "Thug", "role": "adversary"}],
        steps=[*steps, *[{"do": "end-turn"}] * 4],
    )
    thug = [result.as_json()["combatants"]["Thug"] for result in play(script)]
    assert [each["hp"] for each in thug] == [20, 18, 18, 15, 15, 15]
    assert ["Venom" in each["statuses"] for each in thug[1:4]] == [True, True, False]


def test_the_tier_and_the_amount_are_worked_in():
    effects = (
        Modify(stats=("evade",), by=Formula("amount", base=-1, times=-2, per=3)),
        Note(text="groans.", on="gain", tiers=(4,)),
    )
    rule = StatusRule(name="Chill", takes=("tier", "amount"), ap_to_end=(1, 2, 3, 4))
    made = homemade(StatusRule(name="Chill", effects=effects), tier=2, amount=7)
    assert made.effects == (Modify(stats=("evade",), by=-5),)
    assert (homemade(rule, 3, 2).ap_to_end, homemade(rule, 3, 2).summary.split()) == (
        3,
        ["Tier", "3.", "Amount", "2."],
    )


@pytest.mark.parametrize(
    "verb",
    [
        Handler(name="basics.leave_stance"),
        Note(text="x", when=("if it rains | basics.leave_stance",)),
        Note(text="x", when=("not not basics.leave_stance",)),
        Note(text="x", when=("hp >= basics.leave_stance",)),
        Note(text="x", by=Formula("hp", most="basics.leave_stance")),
    ],
)
def test_no_handler_hides_in_a_home_made_rule(verb):
    carried = AddStatus(add="Own", own=StatusRule(name="Own", effects=(verb,)))
    for effect in (verb, carried):
        with pytest.raises(BadInputError, match="cannot name a handler"):
            proofread(Ability(name="Sly", effects=(effect,)), book())


def test_effects_that_set_one_another_off_are_stopped():
    echo = {"do": "resource", "on": "damaged", "to": "everyone", "change": "damage", "by": 1}
    made = {"specialties": ["Echo"], "homebrew": [{"name": "Echo", "effects": [echo]}]}
    crowd = [{"name": f"Bell {letter}", "hp": 9000, **made} for letter in "ABCDEF"]
    steps = [{"do": "start"}, {"do": "damage", "target": "Bell A", "amount": 1}]
    result = play(Script(combatants=crowd, steps=steps))[-1]
    lost = sum(9000 - each["hp"] for each in result.as_json()["combatants"].values())
    assert MOST_CHAINED < lost < MOST_CHAINED + 100
    assert sum("keep setting others off" in str(line) for line in result.log) == 1
