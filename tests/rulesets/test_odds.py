"""The odds against icepool, and against the rules' own dice."""

import gc
from random import Random
from statistics import fmean

import icepool
import pytest
from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.interview import Interview
from tephra_desk.core.modifiers import Modifier
from tephra_desk.rulesets.tephra import attack, carry_over
from tephra_desk.rulesets.tephra.building.generator import archetypes, generate
from tephra_desk.rulesets.tephra.commands import Attack
from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.odds import odds_of
from tephra_desk.rulesets.tephra.referee import Referee
from tephra_desk.rulesets.tephra.sheet import Sheet, Weapon
from tephra_desk.rulesets.tephra.state import Effect, Fight
from tephra_desk.rulesets.tephra.terms import SKILLS

RULES = HouseRules()
ADA = Sheet("Ada", accuracy=4, strike=6, weapons=(Weapon("medium melee"), Weapon("heavy firearm")))
OX = Sheet("Ox", "adversary", hp=5, wounds=9, evade=3, defense=2, brute=4, armor="light")


def duel(one=ADA, other=OX):
    return Fight(combatants=(carry_over.fresh(1, "Ada", one), carry_over.fresh(2, "Ox", other)))


def table(seed=0):
    return Interview(Random(seed), lambda _: True)


def odds(fight, interview=None, **details):
    return odds_of(fight, Attack(who="Ada", target="Ox", **details), RULES, interview or table())


def d12(bonus, penalty=0, *, explodes):
    more = icepool.d12.explode([12], depth=12) if explodes else 0
    return (
        icepool.d12.map(lambda face: 1 if face == 1 else face + bonus + more * (face == 12))
        + penalty
    )


def tier(total):
    return min(max(total // 10 + 1, 1), 4)


@pytest.mark.parametrize("role", ["adversary", "villain"])
@pytest.mark.parametrize("weapon", ["medium melee", "heavy firearm"])
def test_the_odds_are_icepools(role, weapon):
    gun, explodes = weapon == "heavy firearm", role == "villain"
    aim, evade = d12(4, explodes=True), d12(3, -1, explodes=explodes)
    hit = aim >= evade
    force = icepool.map(lambda a, e: a if a >= e else -99, aim, evade)
    if not gun:
        force = hit.if_else(d12(6, explodes=True), -99)
    soak = d12(2, explodes=explodes).map(tier) * 2
    damage = icepool.map(lambda f, s: max(tier(f) * 6 - s, 0) * (f > -99), force, soak)
    found = odds(duel(other=replace(OX, role=role)), weapon=weapon, at="neck")
    assert found.exact
    assert [found.hit, found.expected_damage, found.reaches_wounds, found.fatal] == pytest.approx(
        [
            hit.probability(True),
            damage.mean(),
            (damage > 5).probability(True),
            (damage >= 14).probability(True),
        ],
        abs=1e-9,
    )
    sticks = (force >= d12(4, explodes=explodes)).probability(True)
    assert found.called_shot_sticks == pytest.approx(sticks, abs=1e-9)


def test_a_strike_that_grows_with_the_margin_is_reckoned():
    fight = duel(replace(ADA, specialties=("Efficient Strike",)), replace(OX, armor="none"))
    margin = d12(4, explodes=True) - d12(3, explodes=False)
    force = margin.map(lambda by: d12(6 + by, explodes=True) if by >= 0 else -99)
    found = odds(fight, options=("Efficient Strike",), at="neck")
    damage = force.map(lambda total: tier(total) * 6 * (total > -99))
    assert found.expected_damage == pytest.approx(damage.mean(), abs=1e-6)
    sticks = (force >= d12(4, explodes=False)).probability(True)
    assert found.called_shot_sticks == pytest.approx(sticks, abs=1e-4)


@pytest.mark.parametrize(
    ("option", "weapon"),
    [
        ("Wild Slash", "medium melee"),
        ("No Quarter", "heavy melee"),
        ("Point Blank", "light firearm"),
    ],
)
def test_dice_that_an_ability_bends_give_rough_odds_near_the_rules_own(option, weapon):
    skills = dict.fromkeys(SKILLS, 8)
    fight = duel(replace(ADA, weapons=(Weapon(weapon),), skills=skills, specialties=(option,)))
    command = Attack(who="Ada", target="Ox", options=(option,))
    found = odds_of(fight, command, RULES, table())
    scenes = (Referee(fight, RULES, table(seed), override=False) for seed in range(500))
    assert not found.exact
    assert found.hit == pytest.approx(
        fmean(attack.attack(s, command).hit for s in scenes), abs=0.08
    )


def test_a_roll_that_follows_the_blow_leaves_the_odds_exact():
    sniper = replace(ADA, specialties=("Follow Up",))
    assert odds(duel(sniper), weapon="heavy firearm") == odds(duel(), weapon="heavy firearm")


def test_a_trait_that_bends_other_rolls_leaves_the_odds_exact():
    assert odds(duel(replace(ADA, traits=("Weak Souls",)))) == odds(duel())


def test_a_called_shot_can_stick_though_the_hardest_blow_would_kill():
    frail, sturdy = (duel(other=replace(OX, role="villain", hp=hp)) for hp in (5, 500))
    assert odds(frail, at="torso").called_shot_sticks == pytest.approx(
        odds(sturdy, at="torso").called_shot_sticks
    )


def test_heroics_on_the_resist_move_only_the_chance_that_it_sticks():
    fight, heroic = duel(other=replace(OX, role="villain", hp=500, spirit=9)), table()
    heroic.decide("Ox/heroics", True)
    plain, found = odds(fight, at="torso"), odds(fight, heroic, at="torso")
    assert replace(found, called_shot_sticks=plain.called_shot_sticks) == plain
    command, took_hold = Attack(who="Ada", target="Ox", at="torso"), []
    for seed in range(3000):
        dice = table(seed)
        dice.decide("Ox/heroics", True)
        took_hold.append(
            attack.attack(Referee(fight, RULES, dice, override=False), command).took_hold
        )
    assert found.called_shot_sticks == pytest.approx(fmean(took_hold), abs=0.025)
    assert found.called_shot_sticks < plain.called_shot_sticks - 0.05


def test_the_narrators_modifiers_count_and_typed_dice_do_not():
    interview = table()
    interview.enter("Ada/accuracy", (12, 5))
    assert odds(duel(), interview) == odds(duel())
    interview.switch("Ada/accuracy", Modifier("high ground", 2), own=False)
    assert odds(duel(), interview) == odds(duel(replace(ADA, accuracy=6)))


def test_the_helpless_evade_with_a_one():
    fight = duel()
    asleep = replace(fight.combatants[1], effects=(Effect("unconscious"),))
    found = odds(replace(fight, combatants=(fight.combatants[0], asleep)))
    assert found.hit == pytest.approx(1)
    assert found.reaches_wounds > odds(fight).reaches_wounds


@pytest.mark.parametrize("seed", range(6))
def test_built_characters_roll_as_the_odds_say(seed):
    dice, runs = Random(seed), 700
    sheets = [generate("X", 6, "human", dice.choice(sorted(archetypes())), seed) for _ in range(2)]
    fight = duel(*(replace(sheet, role="villain") for sheet in sheets))
    command = Attack(who="Ada", target="Ox", at="head")
    found, blows = odds_of(fight, command, RULES, table()), []
    for run in range(runs):
        scene = Referee(fight, RULES, table(f"{seed} {run}"), override=False)
        blows.append(attack.attack(scene, command))
    assert sum(blow.hit for blow in blows) / runs == pytest.approx(found.hit, abs=0.06)
    assert sum(b.dealt for b in blows) / runs == pytest.approx(found.expected_damage, abs=0.8)
    assert sum(b.took_hold for b in blows) / runs == pytest.approx(
        found.called_shot_sticks, abs=0.06
    )


def test_what_is_refused_has_no_odds():
    with pytest.raises(RefusedError, match="beyond a reach"):
        odds(duel(), distance=30)


@pytest.mark.parametrize("kind", ["brawler", "duelist", "sniper", "guardian", "berserker"])
def test_the_odds_leave_nothing_for_the_collector(kind):
    built = generate(kind, 5, "human", kind, 1)
    fights = duel(one=built), duel(other=built)
    for fight in fights:
        odds(fight, at="neck")
    gc.collect()
    gc.disable()
    try:
        assert all(odds(fight, at="neck").hit for fight in fights)
        assert gc.collect() == 0
    finally:
        gc.enable()
