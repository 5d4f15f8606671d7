"""Options, stances and reactions, by keys."""

import pytest

from tephra_desk.exchange.replay import play
from tephra_desk.exchange.script import Script

FIGHTERS = [
    {
        "name": "Brute",
        "role": "villain",
        "ap": 6,
        "weapons": ["heavy melee"],
        "skills": {"overpower": 5},
        "specialties": ["Solid Assault"],
    },
    {
        "name": "Fencer",
        "role": "villain",
        "ally": True,
        "hp": 60,
        "weapons": ["medium melee"],
        "skills": {"swashbuckling": 9},
        "specialties": ["Parry", "En-Garde"],
    },
]


@pytest.fixture
def duel(launch, tmp_path):
    play(Script(combatants=FIGHTERS, steps=[{"do": "start"}]), keep_as=tmp_path / "duel.tephra")
    narrator = launch(tmp_path / "duel.tephra")
    narrator.dice.faces = [9, 2, 5, 11, 11]
    narrator.press("A")
    narrator.select("Fencer")
    return narrator


def test_an_offered_reaction_costs_no_key(duel):
    assert [choice.question.purpose for choice in duel.card.offers.choices] == ["Parry"]
    duel.press("Enter")
    assert (duel.inputs, duel["Fencer"].hp, duel["Fencer"].ap) == (3, 52, 3)


def test_an_option_is_one_key_and_adds_its_cost(duel):
    duel.press("P", "Enter")
    assert (duel["Fencer"].hp, duel["Brute"].ap) == (44, 3)


def test_a_reaction_is_part_of_the_attacks_undo_step(duel):
    before = duel.fight
    duel.press("Alt+1", "Enter")
    assert (duel["Fencer"].hp, duel["Fencer"].ap, duel["Brute"].ap) == (60, 2, 4)
    duel.press("Ctrl+Z")
    assert duel.fight == before


def test_a_stance_is_taken_and_shown(duel):
    duel.press("Esc", "N", "E", "Enter")
    assert "En-Garde" in duel.row_text("Fencer")
    assert duel["Fencer"].ap == 2


def test_a_fact_that_is_assumed_reads_as_a_sentence(launch, tmp_path):
    zealot = FIGHTERS[0] | {"specialties": ["Conviction"]}
    script = Script(combatants=[zealot, FIGHTERS[1]], steps=[{"do": "start"}])
    play(script, keep_as=tmp_path / "zeal.tephra")
    narrator = launch(tmp_path / "zeal.tephra")
    narrator.press("A")
    narrator.select("Fencer")
    narrator.click_button("Conviction")
    titles = [choice.question.title for choice in narrator.card.offers.choices]
    assert "The target is corrupted (for Brute)" in titles
