"""The sample's toll bridge, with a steamer, a grenade, a gas and a vehicle."""

from contextlib import closing

import pytest
from PySide6.QtCore import Qt

from tephra_desk.exchange.inspection import check_saga
from tephra_desk.exchange.sample import write_sample
from tephra_desk.prep import party
from tephra_desk.prep.campaign import Campaign
from tephra_desk.rulesets.tephra.building import legality
from tephra_desk.rulesets.tephra.crafts import flaws, makers
from tests.gui.test_sample_fight import play_out

PELL = "Pell Sprocket"
SHIFT = Qt.KeyboardModifier.ShiftModifier


def test_the_samples_adventurers_and_their_devices_are_legal(tmp_path):
    write_sample(tmp_path / "sample.tephra")
    with closing(Campaign.open(tmp_path / "sample.tephra")) as desk:
        sheets = [member.sheet for member in party.members(desk.documents)]
    assert [sheet.build.level for sheet in sheets] == [3] * 5
    for sheet in sheets:
        assert (legality.flaws(sheet.build), makers.left_to_learn(sheet)) == ([], 0)
        assert [flaw for each in sheet.devices for flaw in flaws.flaws(each, sheet)] == []


def apply(narrator):
    """With the desk's dice for whatever is still to be rolled."""
    if narrator.card.draft:
        narrator.press("Shift+Space", "Enter")
    assert not narrator.card.draft, narrator.card.draft.refusal


def wait_for_pell(narrator):
    for _ in narrator.order:
        narrator.press("N")
        apply(narrator)
        if narrator.active == PELL:
            return narrator.select(PELL)
    raise AssertionError("Pell's turn never came.")


def throw(narrator, device, cell):
    narrator.press("Ctrl+X", device)
    point = (cell[0] + 0.5, cell[1] + 0.5)
    narrator.stroke(point, point)
    apply(narrator)


def test_the_toll_bridge_is_played_through_with_pells_inventions(launch):
    narrator = launch()
    narrator.click_button("Try the sample saga")
    narrator.press("Ctrl+3", "PgDown", "N")
    assert narrator.fight.title == "The toll bridge"
    for total in ("5", "6", "40", "4", "3"):
        narrator.type(total)
        narrator.press("Enter")
    assert (narrator.active, narrator[PELL].spot.cell) == (PELL, (3, 5))

    throw(narrator, "1", (8, 5))
    assert [hazard.cell for hazard in narrator.fight.hazards] == [(8, 5)]
    keepers = ("Cutpurse 1", "Cutpurse 2")
    unhurt = sum(narrator[name].hp for name in keepers)
    wait_for_pell(narrator)
    assert (narrator.fight.hazards, narrator[PELL].sheet.devices[0].left) == ((), 2)
    assert sum(narrator[name].hp for name in keepers) < unhurt

    narrator.press("Ctrl+Shift+A", "Enter")
    narrator.drag_token("Kettle", (4, 7))
    assert (narrator["Kettle"].spot.cell, narrator[PELL].ap) == ((4, 7), 2)
    narrator.select("Kettle")
    narrator.press("Ctrl+Shift+U", "Enter")
    assert "Shield mode" in narrator.row_text("Kettle")
    wait_for_pell(narrator)

    narrator.drag_token("Cutpurse 1", (7, 4), SHIFT)
    narrator.select(PELL)
    throw(narrator, "2", (7, 4))
    assert "In gas" in narrator.row_text("Cutpurse 1")
    wait_for_pell(narrator)

    narrator.press("Ctrl+Shift+V", "Enter")
    assert "Pilots Runabout" in narrator.row_text(PELL)
    narrator.enter(";", "20")
    wait_for_pell(narrator)
    narrator.drag_token("Runabout", (3, 1))
    apply(narrator)
    assert narrator[PELL].spot.cell == narrator["Runabout"].spot.cell == (3, 1)
    narrator.select(PELL)
    narrator.enter(";", "0")

    play_out(narrator)
    narrator.click_button("End the fight")
    narrator.press("Enter")
    assert narrator.window.action.prompt.title.text() == "The fight is over"
    assert "Kettle" in narrator.party
    assert check_saga(narrator.session.desk.saga)[1] > 50


@pytest.mark.parametrize(("ruleset", "money"), [("tephra", 250), ("age-of-alchemy", 200)])
def test_the_opening_fight_has_a_reward_and_can_be_run_again(launch, tmp_path, ruleset, money):
    write_sample(tmp_path / "sample.tephra", ruleset)
    narrator = launch(tmp_path / "sample.tephra")
    desk, cast = narrator.session.desk, sorted(narrator.order)
    had = sum(member.sheet.money for member in narrator.party.values())
    narrator.press("N", "Shift+Space", "Enter", "Ctrl+E", "Enter", "F6", "Enter")
    assert sum(member.sheet.money for member in narrator.party.values()) == had + money
    narrator.session.go("encounters", desk.fight.encounter)
    narrator.press("N")
    assert (len(desk.fights()), sorted(narrator.order)) == (2, cast)
    assert all(one.spot for one in narrator.fight.combatants)
