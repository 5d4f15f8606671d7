"""Enter and N lead to what the narrator meant."""

import pytest
from PySide6.QtWidgets import QLabel

from tephra_desk.gui.preferences import THEME, VERDICTS
from tests.gui.narrator import settle


def prepare(narrator, *titles):
    narrator.press("Ctrl+3")
    for title in titles:
        narrator.enter("Ctrl+N", title)
        narrator.enter("+", "thug")


@pytest.fixture
def paused(narrator):
    """Back among the encounters, with a fight of the Yard under way."""
    prepare(narrator, "Yard")
    narrator.press("N")
    narrator.type("5")
    narrator.press("Enter")
    narrator.type("5")
    narrator.press("Enter")
    assert (narrator.fight.title, narrator.fight.running) == ("Yard", True)
    narrator.press("Ctrl+3")
    return narrator


@pytest.mark.parametrize(("keys", "fights"), [(["Enter"], 2), (["Down", "Enter"], 3)])
def test_starting_an_encounter_again_offers_its_paused_fight_first(paused, keys, fights):
    paused.press("N", *keys)
    assert (paused.session.workspace, paused.fight.title) == ("play", "Yard")
    assert (len(paused.session.desk.fights()), paused.fight.running) == (fights, fights == 2)


@pytest.mark.parametrize("place", [0, 1])
def test_a_click_on_a_paused_fight_goes_to_it(paused, place):
    prepare(paused, "Alley")
    fights = list(paused.session.desk.fights())[::-1]
    paused.window.docks["Fights"].bring_forward()
    settle()
    table = paused.panel("Fights").table
    paused.click(table.viewport(), table.visualRect(table.rows.index(place, 0)).center())
    assert (paused.session.workspace, paused.session.desk.fight_id) == ("play", fights[place])


def test_the_chosen_encounter_is_remembered(narrator):
    prepare(narrator, "Yard", "Alley")
    narrator.press("PgDown")
    narrator.relaunch()
    assert narrator.fight.title == "Yard"


@pytest.mark.parametrize(
    ("typed", "kind"),
    [("gallivant", "The Gallivant"), ("galliv", "The Gallivant"), ("cultist", "Hellfire Cultist")],
)
def test_a_later_word_of_a_name_adds_that_entry(launch, tmp_path, typed, kind):
    narrator = launch()
    narrator.window.files.create(tmp_path / "a.tephra", "age-of-alchemy")
    narrator.activate()
    narrator.enter("+", typed)
    assert [each.sheet.name for each in narrator.fight.combatants] == [kind]


def test_the_bar_finds_a_setting_by_any_of_its_words(narrator):
    preferences = narrator.session.preferences
    for typed, theme in (("light theme", "parchment"), ("dark", "ink")):
        narrator.find(typed)
        assert preferences[THEME] == theme
    preferences[VERDICTS] = "always"
    narrator.find("verdicts only")
    assert preferences[VERDICTS] == "asked"


def test_a_line_with_an_unknown_weapon_says_how_to_go_on(narrator):
    narrator.find("ada > thug3 17 pistol")
    assert "W on the attack's card" in narrator.window.top_bar.finder.accessibleDescription()


def test_the_prompt_says_that_whoever_has_the_turn_is_dead(narrator):
    narrator.find("ada dead")
    told = [each.text() for each in narrator.window.action.prompt.findChildren(QLabel)]
    assert "Ada is dead. Next: Bram." in told
    assert not any("of 3 AP" in each for each in told)
