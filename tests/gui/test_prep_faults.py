"""Lost work, carry-over, and templates and their copies."""

import pytest

from tephra_desk.gui.tephra.dialogs.sheet_editor import SheetEditor
from tephra_desk.prep import library
from tephra_desk.prep.tephra.shipped import shipped


@pytest.fixture
def prepared(narrator):
    """On the Encounters page, with two constables prepared; the skirmish is paused."""
    narrator.press("Ctrl+3")
    narrator.enter("Ctrl+N", "Checkpoint")
    narrator.enter("+", "2 constables")
    return narrator


def start(narrator):
    narrator.press("Ctrl+3", "N", "Shift+Space", "Enter")


def hurt(narrator, name, amount):
    narrator.select(name)
    narrator.enter("D", str(amount))


def edit_entry(narrator, typed, **boxes):
    narrator.press("Ctrl+2", "Esc")
    narrator.type(typed)
    narrator.press("Enter")
    narrator.fill_in(SheetEditor, **boxes)


def test_what_was_prepared_is_there_at_launch(prepared):
    prepared.press("C", "4", "Enter", "W")
    prepared.enter("S", "prone")
    prepared.select("Constable 2")
    prepared.press("T", "H", "Enter", "E", "2", "Enter")
    prepared.find("ally, neutral")
    prepared.press("2", "Enter", "L", "Alt+L", "3", "Enter", "F6", "G", "Enter")
    prepared.press("N", "Esc")
    one, two = prepared["Constable 1"], prepared["Constable 2"]
    assert (one.cover.degree, one.hidden, one.allegiance) == ("medium", True, "foe")
    assert (two.cover.hiding, two.stances[0].status, two.allegiance) == (True, "Footing", "neutral")
    assert (prepared.statuses("Constable 1"), prepared.fight.field.lighting) == (
        {"prone": None},
        "dark",
    )
    assert list(prepared.statuses("Ada")) == ["off-guard"]


def test_a_wave_comes_on_the_narrators_word(prepared):
    prepared.press("Ctrl+W", "Enter")
    start(prepared)
    assert "Waiting for your word: Constable squad" in prepared.window.action.prompt._advice.text()
    active = prepared.active
    prepared.click_row("Constable squad")
    prepared.press("O")
    assert (prepared["Constable 2"].in_play, prepared.active) == (True, active)
    assert prepared["Constable 2"].priority is not None


def test_the_next_encounter_keeps_the_partys_damage_and_effects(prepared):
    prepared.press("F5")
    hurt(prepared, "Bram", 7)
    prepared.enter("S", "sprained leg")
    start(prepared)
    assert (prepared["Bram"].hp, list(prepared.statuses("Bram"))) == (13, ["sprained-leg"])


def test_undo_in_a_fight_reaches_the_party_and_keeps_an_award_made_since(narrator):
    hurt(narrator, "Ada", 6)
    narrator.press("F4")
    narrator.enter("F6", "3")
    narrator.press("F5", "Ctrl+Z")
    assert (narrator.party["Ada"].hp, narrator.party["Ada"].sheet.experience) == (20, 3)
    narrator.press("Ctrl+Y", "F4", "Ctrl+Z")
    assert (narrator.party["Ada"].hp, narrator.party["Ada"].sheet.experience) == (14, 0)


def test_a_paused_fight_does_not_take_back_what_was_awarded_meanwhile(narrator):
    narrator.press("F4")
    narrator.enter("F6", "14")
    narrator.press("F5", "F2")
    narrator.fill_in(SheetEditor, accuracy="9")
    hurt(narrator, "Ada", 2)
    ada = narrator.party["Ada"]
    assert (ada.hp, ada.sheet.accuracy, ada.sheet.level, ada.sheet.experience) == (18, 9, 2, 2)


def test_correcting_an_old_fight_leaves_the_party_as_it_has_become(narrator):
    hurt(narrator, "Ada", 6)
    narrator.press("Ctrl+E", "Enter", "F4", "B", "Enter", "F5")
    hurt(narrator, "Ada", 1)
    assert (narrator["Ada"].hp, narrator.party["Ada"].hp) == (13, 20)


def test_a_fight_not_yet_started_catches_up_with_the_party(narrator):
    hurt(narrator, "Ada", 6)
    narrator.press("Ctrl+N", "Enter", "F4", "B", "Enter")
    narrator.enter("+", "Cleo")
    narrator.press("F5")
    narrator.click_button("Bring in the party")
    assert (narrator["Ada"].hp, narrator.order) == (20, ["Ada", "Bram", "Cleo"])


def test_an_absent_player_sits_out_and_gains_nothing(prepared):
    prepared.press("Ctrl+1", "Down", "O")
    prepared.enter("F6", "2")
    start(prepared)
    assert prepared["Bram"].out
    assert [member.sheet.experience for member in prepared.party.values()] == [2, 0]


def test_a_fight_never_writes_to_its_entry_or_its_encounter(prepared):
    entry, encounter = shipped()["adversary/constable"], prepared.fight
    start(prepared)
    hurt(prepared, "Constable 1", 5)
    prepared.press("F2")
    prepared.fill_in(SheetEditor, hp="99")
    prepared.press("Ctrl+3")
    assert prepared.fight == encounter
    assert library.entry(prepared.session.desk.documents, "adversary/constable") == entry


def test_an_edited_entry_reaches_encounters_and_a_running_fight_only_when_asked(prepared):
    prepared.select("Constable 2")
    prepared.press("F2")
    prepared.fill_in(SheetEditor, hp="7")
    start(prepared)
    hurt(prepared, "Constable 1", 5)
    running = prepared.fight
    edit_entry(prepared, "constable", hp="60")
    prepared.press("Ctrl+3")
    assert [each.hp for each in prepared.fight.combatants] == [60, 7]
    prepared.press("F5")
    assert prepared.fight == running
    prepared.find("update stat")
    assert prepared["Constable 1"].hp == 55


def test_hit_points_that_come_from_the_library_do_not_show(prepared):
    start(prepared)
    prepared.select("Constable 1")
    prepared.enter("D", str(prepared["Constable 1"].hp - 1))
    edit_entry(prepared, "constable", hp="200")
    prepared.press("F5")
    prepared.find("update stat")
    assert prepared["Constable 1"].hp > 100
    assert "Players see: Flagging" in prepared.row_text("Constable 1")


def test_an_encounter_outlives_the_entry_that_it_used(prepared):
    prepared.press("Ctrl+2", "Ctrl+N")
    prepared.fill_in(SheetEditor, name="Zookeeper", hp="33")
    prepared.press("Ctrl+3")
    prepared.enter("+", "zoo")
    prepared.press("Ctrl+2")
    prepared.click_button("Remove")
    start(prepared)
    assert prepared["Zookeeper"].hp == 33


def test_a_finished_fight_is_run_again_from_its_beginning(narrator):
    hurt(narrator, "Villain", 9)
    narrator.press("Ctrl+E", "Enter", "Ctrl+3")
    narrator.window.docks["Fights"].raise_()
    narrator.click_button("Run again")
    narrator.press("Enter")
    narrator.activate()
    narrator.press("Shift+Space", "Enter")
    assert (narrator["Villain"].hp, narrator.fight.round, len(narrator.order)) == (10, 1, 6)
    assert len(narrator.session.desk.fights()) == 2


def test_making_deleting_and_launching_an_encounter_can_be_undone(prepared):
    prepared.click_button("Delete", prepared.panel("Encounters"))
    assert prepared.order == []
    prepared.press("Ctrl+Z")
    assert len(prepared.order) == 2
    prepared.press("Ctrl+Z", "Ctrl+Z")
    assert prepared.panel("Encounters").table.rows.cells == []
    prepared.press("Ctrl+Y", "Ctrl+Y", "N", "Esc", "Ctrl+Z")
    assert prepared.active == "Ada"


@pytest.mark.parametrize("way_in", [["F5"], ["Ctrl+3", "Ctrl+N", "Enter"]])
def test_an_update_from_the_library_keeps_what_play_has_changed(narrator, way_in):
    narrator.press("Ctrl+2", "Ctrl+N")
    narrator.fill_in(SheetEditor, name="Baron", hp="68")
    narrator.press(*way_in)
    narrator.enter("+", "baron")
    if narrator.session.workspace == "encounters":
        narrator.press("N", "Esc")
    assert narrator.session.workspace == "play"
    narrator.find("baron hp 120")
    narrator.find("baron -75")
    narrator.find("update stat")
    assert (narrator["Baron"].hp, narrator["Baron"].sheet.hp) == (45, 120)
    for accuracy in (3, 5):
        edit_entry(narrator, "baron", accuracy=str(accuracy))
        narrator.press("F5")
        narrator.find("update stat")
        assert (narrator["Baron"].hp, narrator["Baron"].sheet.accuracy) == (45, accuracy)
    for hp, pool in ((78, (55, 130)), (60, (37, 112))):
        edit_entry(narrator, "baron", hp=str(hp))
        narrator.press("F5")
        narrator.find("update stat")
        assert (narrator["Baron"].hp, narrator["Baron"].sheet.hp) == pool


@pytest.mark.parametrize(
    ("first", "second", "left"), [(1, 2, (1, 2)), (11, 2, (1, 2)), (12, 13, (2, 1))]
)
def test_an_undone_award_goes_whatever_levels_were_crossed(narrator, first, second, left):
    narrator.enter("F6", str(first))
    narrator.press("Ctrl+1")
    narrator.enter("F6", str(second))
    awarded = narrator.party["Ada"].sheet
    narrator.press("F5", "Ctrl+Z")
    assert (narrator.party["Ada"].sheet.level, narrator.party["Ada"].sheet.experience) == left
    narrator.press("Ctrl+Y")
    assert narrator.party["Ada"].sheet == awarded
