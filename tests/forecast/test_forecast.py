import pickle
from functools import cache
from itertools import pairwise

import msgspec
import pytest
from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.wording import percent
from tephra_desk.exchange.replay import state_after
from tephra_desk.exchange.script import Script
from tephra_desk.exchange.tephra.chances import forecast_of
from tephra_desk.forecast import balancing
from tephra_desk.forecast.lineup import lined_up
from tephra_desk.forecast.records import ROUND_LIMIT, Trial
from tephra_desk.forecast.simulation import fight_out, sample_log
from tephra_desk.forecast.summary import summarise
from tephra_desk.forecast.wording import as_text, meaning, proposed
from tephra_desk.rulesets.tephra.building.generator import generate

FIGHTER = {"hp": 8, "wounds": 6, "accuracy": 3, "strike": 4, "weapons": ["medium melee"]}
PARTY = [FIGHTER | {"name": name} for name in ("Ada", "Bram")]


def trial(combatants, steps=()):
    return Trial(*state_after(Script(combatants=combatants, steps=list(steps))))


def forecast(of, fights=100):
    return summarise(of.fight, fight_out(pickle.dumps(lined_up(of)), range(fights)))


def thugs(count, **more):
    return FIGHTER | {"name": "Thug", "role": "adversary", "count": count} | more


def test_a_mirror_match_is_even():
    foes = [each | {"name": f"Not {each['name']}", "role": "villain"} for each in PARTY]
    low, high = forecast(trial(PARTY + foes), 400).party_wins_interval
    assert low - 0.02 < 0.5 < high  # Tied priority goes to adventurers.


def test_more_enemies_never_help():
    found = [forecast(trial([*PARTY, thugs(count)])) for count in (1, 2, 3, 5)]
    for fewer, more in pairwise(found):
        assert more.party_wins <= fewer.party_wins_interval[1]
    assert found[0].party_wins > 0.9 > 0.1 > found[-1].party_wins
    assert found[-1].verdict == "Deadly"


def test_a_duel_agrees_with_its_exact_solution():
    """One shot a turn, Ada first. A tier is 5 damage, and only the last blow reaches wounds."""
    bow = {"kind": "light crossbow", "damage_class": 5, "ap": 3}
    duellist = {"role": "adversary", "wounds": 1, "weapons": [bow]}
    ada, ox = duellist | {"name": "Ada", "ally": True, "hp": 5}, duellist | {"name": "Ox", "hp": 10}
    one, two = (
        sum(a >= e for a in aims for e in range(1, 13)) / 144
        for aims in (range(1, 10), range(10, 13))
    )
    miss = 1 - one - two

    @cache
    def wins(mine, theirs):
        """With so many tiers of damage left to take, and Ada to shoot."""
        if theirs <= 0 or mine <= 0:
            return float(theirs <= 0)
        chances = dict(enumerate((miss, one, two)))
        rounds = ((a, b) for a in chances for b in chances if a or b)
        total = sum(chances[a] * chances[b] * wins(mine - b, theirs - a) for a, b in rounds)
        return total / (1 - miss**2)

    steps = [{"do": "start"}]
    low, high = forecast(trial([ada, ox], steps), 1000).party_wins_interval
    assert low < wins(2, 3) < high


def test_a_verdict_names_whoever_is_most_at_risk():
    found = forecast(trial([PARTY[0] | {"hp": 200}, PARTY[1], thugs(2)]), 40)
    risk = percent(found.adventurers[1].fatal)
    assert f"Bram takes a fatal effect in {risk} of fights" in as_text(found).splitlines()[0]
    assert "fatal" not in meaning(forecast(trial([PARTY[0] | {"hp": 200}, thugs(1)]), 10))


def test_a_stalemate_ends_and_says_so():
    tough = {"soak": 99}
    found = forecast(trial([PARTY[0] | tough, thugs(1, **tough)]), 3)
    assert (found.verdict, found.stalemates, found.rounds) == ("Stalemate", 1, ROUND_LIMIT)


def test_the_policy_readies_deflects_stands_closes_and_waits_for_waves():
    ada = PARTY[0] | {"hp": 60, "weapons": ["heavy firearm"]}
    bram = PARTY[1] | {"hp": 60, "deflector": "shield", "specialties": ["Solid Assault", "Hex"]}
    bram["skills"] = {"overpower": 5}
    steps = [
        {"do": "status", "target": "Bram", "name": "prone"},
        {"do": "wave", "target": "Thug 3", "round": 0},
    ]
    of = trial([ada, bram, thugs(3, hp=25)], steps)
    log = "\n".join(str(line) for number in range(3) for line in sample_log(of, number))
    for deed in (
        "Ada readies",
        "Bram stands",
        "Bram moves",
        "Bram deflects",
        "Solid Assault",
        "Arriving: Thug 3",
    ):
        assert deed in log
    assert "Hex" in forecast(of, 3).unused


def test_first_aid_saves_the_dying():
    steps = [{"do": "status", "target": "Ada", "name": "severed-leg", "at": "left leg"}]
    found = forecast(trial([each | {"hp": 99} for each in PARTY] + [thugs(1)], steps), 10)
    assert found.adventurers[0].death == 0


def test_on_a_map_a_friend_walks_over_to_give_first_aid():
    steps = [
        {"do": "map"},
        {"do": "place", "target": "Ada", "at": [1, 1]},
        {"do": "place", "target": "Bram", "at": [13, 1]},
        {"do": "place", "target": "Thug", "at": [19, 1]},
        {"do": "status", "target": "Ada", "name": "unconscious"},
        {"do": "status", "target": "Ada", "name": "dying", "at": "left leg"},
    ]
    fight = trial([each | {"hp": 99} for each in PARTY] + [thugs(1)], steps)
    assert forecast(fight, 10).adventurers[0].death == 0
    told = [line.text for line in sample_log(fight)]
    walks, tends = (next(i for i, t in enumerate(told) if w in t) for w in ("moves", "works on"))
    assert walks < tends


def test_on_a_map_a_wall_is_walked_round():
    steps = [
        {"do": "map"},
        {"do": "mark", "mark": {"kind": "wall", "start": [5, 0], "end": [5, 12]}},
    ]
    steps += [
        {"do": "place", "target": ["Ada", "Bram"], "at": [1, 1]},
        {"do": "place", "target": "Thug", "at": [9, 1]},
    ]
    found = forecast(trial([*PARTY, thugs(1)], steps), 10)
    assert (found.stalemates, "come from the map" in found.assumptions[0]) == (0, True)


def test_workers_repeat_a_seed_whoever_fights():
    script = Script(combatants=[*PARTY, thugs(2)])
    here = forecast(replace(trial(script.combatants), seed=5), 25)
    assert forecast_of(script, 25, 5) == here != forecast(trial(script.combatants), 25)


def test_one_side_alone_is_refused():
    with pytest.raises(RefusedError, match="foes on the other"):
        forecast_of(Script(combatants=PARTY), 10, 1)


@pytest.mark.parametrize(("aim", "count", "fewer"), [("easier", 6, True), ("deadlier", 1, False)])
def test_balancing_goes_the_right_way(aim, count, fewer):
    thug = msgspec.to_builtins(generate("Thug", 2, "human", "brawler", 1))
    of = trial(
        [
            *(each | {"hp": 60, "strike": 9} for each in PARTY),
            thug | {"role": "adversary", "count": count},
        ]
    )

    def judge(fight):
        return forecast(replace(of, fight=fight), 10)

    by_count, *by_level = balancing.proposals(of.fight, aim, judge)
    assert (len(by_count.encounter.combatants) < len(of.fight.combatants)) == fewer
    assert by_count.words.startswith(f"Thug ×{count} → ×")
    assert all((p.encounter.combatants[-1].sheet.level < 2) == fewer for p in by_level)


def test_the_unfinished_and_the_fallen_are_named():
    steps = [{"do": "set", "target": "Ada", "hp": 0, "wounds": 0}]
    told = as_text(forecast(trial([*PARTY, {"name": "Cy"}, thugs(1)], steps), 3))
    assert "Cy has only a name, and fights unarmed, with 20 HP." in told
    assert "Ada: already down" in told


def test_somebody_with_hit_points_and_no_wounds_fights_at_the_most_risk():
    steps = [{"do": "set", "target": "Ada", "wounds": 0}]
    ada, bram = forecast(
        trial([PARTY[0], PARTY[1] | {"wounds": 40}, thugs(2)], steps), 40
    ).adventurers
    assert not ada.already_down
    assert ada.fatal > bram.fatal


def test_a_proposal_that_misses_its_aim_says_so():
    of = trial([*PARTY, thugs(6)])
    proposal = balancing.Proposal("Fewer", of.fight, forecast(of, 5), "the book's aim")
    assert proposed(proposal).startswith("Fewer: still deadly, but the nearest found.")


def test_the_books_aim_stops_short_of_too_many_fatal_effects_or_says_why():
    of = trial([*PARTY, thugs(4)])
    model = forecast(of, 2)

    def judge(fight):
        share = (len(fight.combatants) - len(PARTY)) / 10
        fates = [replace(fate, wounds=share, fatal=share, death=0) for fate in model.adventurers]
        verdict = "Hard" if share > 0.25 else "Good"
        return replace(model, adventurers=fates, reach_wounds=2 * share, verdict=verdict)

    (proposal,) = balancing.proposals(of.fight, "the book's aim", judge)
    assert proposed(proposal).startswith("Thug ×4 → ×2: good. The party")
    missed = replace(proposal, forecast=judge(of.fight))
    assert "Too many take a fatal effect: 0.8 on average." in proposed(missed)


def test_a_weaker_kind_fills_the_gap_between_too_easy_and_deadly():
    of = trial([*PARTY, thugs(4), {"name": "Dog", "role": "adversary", "count": 2}])
    model = forecast(of, 2)

    def judge(fight):
        weight = sum({"Thug": 3, "Dog": 1}.get(one.sheet.name, 0) for one in fight.combatants)
        verdict = "Easy" if weight < 5 else "Good" if weight < 7 else "Deadly"
        death = 0.3 * (verdict == "Deadly")
        fates = [
            replace(fate, wounds=0.3, fatal=death / 2, death=death) for fate in model.adventurers
        ]
        return replace(model, adventurers=fates, reach_wounds=weight / 12, verdict=verdict)

    (proposal,) = balancing.proposals(of.fight, "the book's aim", judge)
    assert proposed(proposal).startswith("Thug ×4 → ×1: good.")
