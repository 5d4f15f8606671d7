"""Feign Fatal Wounds on the player screen."""

import pytest

from tephra_desk.exchange.replay import play
from tephra_desk.exchange.script import Script

FOX = {"name": "Fox", "role": "villain", "hp": 90, "specialties": ["Feign Fatal Wounds"]}


@pytest.fixture
def feigning(launch, tmp_path):
    def feigning(resist, *, drops):
        choices = {"Feign Fatal Wounds": True, "drops to the ground": drops}
        dice = {"accuracy": 9, "evade": 2, "strike": 3, "skill": 5, "resist": resist}
        steps = [
            {"do": "start"},
            {"do": "attack", "target": "Fox", "choices": choices, "dice": dice},
        ]
        play(Script(combatants=[{"name": "Ada"}, FOX], steps=steps), keep_as=tmp_path / "a.tephra")
        narrator = launch(tmp_path / "a.tephra")
        narrator.press("F8")
        narrator.activate()
        return narrator

    return feigning


def seen(narrator):
    fox = narrator.window.players.screen.showing.figures[1]
    return fox.health, fox.down, fox.now


@pytest.mark.parametrize(("resist", "health"), [(2, "Wounded"), (11, "Pressed")])
def test_the_players_see_the_feigned_wound_unless_it_is_seen_through(feigning, resist, health):
    assert seen(feigning(resist, drops=False)) == (health, False, False)


def test_whoever_plays_dead_looks_dead_until_standing_up(feigning):
    narrator = feigning(2, drops=True)
    narrator.press("N")
    assert (narrator.active, seen(narrator)) == ("Fox", ("Dead", True, False))
    narrator.find("stand up")
    narrator.press("Enter")
    assert seen(narrator) == ("At death's door", False, True)


def test_the_chip_says_dead_and_a_click_on_it_shows_the_truth(feigning):
    narrator = feigning(2, drops=True)
    assert "Players see: Dead" in narrator.row_text("Fox")
    narrator.click_row("Fox", "looks")
    assert seen(narrator) == ("Pressed", False, False)
