"""The party and a paused fight are the same people."""

from contextlib import closing
from random import Random

import pytest
from msgspec.structs import replace

from tephra_desk.core.interview import Interview
from tephra_desk.exchange.replay import play
from tephra_desk.exchange.script import Script, read_script, write_script
from tephra_desk.exchange.tephra.one_line.matching import LineError
from tephra_desk.gui.tephra.builder.window import Builder
from tephra_desk.prep import party
from tephra_desk.prep.campaign import Campaign
from tephra_desk.rulesets.alchemy import commands as alchemy
from tephra_desk.rulesets.tephra import commands
from tephra_desk.rulesets.tephra.sheet import Sheet
from tests.gui.test_builder import ODILE, join


def replayed(narrator, tmp_path):
    desk, path = narrator.session.desk, tmp_path / "fight.toml"
    path.write_text(write_script("A fight", desk.script_steps(), desk.rules.id), encoding="utf-8")
    play(read_script(path), keep_as=tmp_path / "again.tephra")
    with closing(Campaign.open(tmp_path / "again.tephra")) as again:
        return again.fight


def test_a_breather_in_party_reaches_the_paused_fight(narrator, tmp_path):
    session, whole = narrator.session, narrator["Ada"].hp
    session.perform(commands.Damage(target=("Ada", "Bram"), amount=5))
    session.perform(commands.Set(target="Ada", ap=1))
    narrator.press("Ctrl+1")
    assert "paused in round 1" in party.paused(session.desk.documents)
    narrator.press("Ctrl+B")
    if narrator.window.action.draft:
        narrator.press("Enter")
    narrator.find("ada prone")
    narrator.press("F5")
    assert (narrator["Ada"].hp, narrator["Ada"].ap, narrator.active) == (whole, 1, "Ada")
    assert "prone" in narrator.statuses("Ada")
    narrator.press("N")
    for name in ("Ada", "Bram"):
        assert narrator.party[name].hp == narrator[name].hp == whole
    assert replayed(narrator, tmp_path).combatants == narrator.fight.combatants


def test_alchemys_party_reaches_its_paused_fight(launch, tmp_path):
    path, people = tmp_path / "a.tephra", [{"name": "Ada", "hp": 40, "mana": 20}, {"name": "Bo"}]
    play(Script(ruleset="age-of-alchemy", combatants=people, steps=[{"do": "start"}]), keep_as=path)
    narrator = launch(path)
    narrator.press("Ctrl+1")
    narrator.session.perform(alchemy.Set(target="Ada", hp=7, mana=3))
    narrator.press("F5")
    assert (narrator["Ada"].hp, narrator["Ada"].mana) == (7, 3)


@pytest.fixture
def awarded(narrator):
    narrator.press("Ctrl+1")
    join(narrator, ODILE)
    narrator.press("F5")
    narrator.enter("+", "Odile")
    narrator.type("5")
    narrator.press("Enter")
    narrator.session.perform(commands.Damage(target=("Odile",), amount=9))
    narrator.find("award")
    narrator.type("12")
    narrator.press("Enter")
    return narrator


def test_an_award_in_play_is_one_step_and_opens_the_way_to_a_level(awarded):
    assert awarded["Odile"].sheet.level == 4
    assert awarded["Odile"].ap == awarded.party["Odile"].sheet.ap
    awarded.press("Ctrl+Z")
    assert awarded["Odile"].sheet.level == awarded.party["Odile"].sheet.level == 3
    awarded.session.redo()
    awarded.press("Ctrl+Shift+L")
    assert awarded.window.findChild(Builder).character.build.level == 4


def test_a_level_gained_in_prep_keeps_the_damage_taken(awarded):
    hp = awarded["Odile"].hp
    awarded.press("Ctrl+1")
    sheet = awarded["Odile"].sheet
    awarded.session.perform(commands.Edit(target="Odile", sheet=replace(sheet, hp=sheet.hp + 6)))
    awarded.press("F5")
    assert awarded["Odile"].hp == hp + 6
    awarded.session.perform(commands.Damage(target=("Odile",), amount=3))
    assert awarded.party["Odile"].hp == awarded["Odile"].hp == hp + 3
    awarded.press("Ctrl+Z", "Ctrl+Z")
    assert awarded.party["Odile"].hp == awarded["Odile"].hp == hp + 6


def test_a_late_player_is_present_once_brought_in(narrator):
    narrator.press("Ctrl+1")
    narrator.select("Bram")
    narrator.press("O")
    assert narrator.party["Bram"].out
    documents = narrator.session.desk.documents
    narrator.session.perform(commands.NewFight(title="Next", party=party.living(documents)))
    narrator.select("Bram")
    assert narrator["Bram"].out
    narrator.press("O")
    assert not narrator.party["Bram"].out


def test_a_line_for_a_member_who_is_elsewhere_says_so(narrator):
    narrator.press("Ctrl+1")
    join(narrator, Sheet("Mara Quill"))
    narrator.press("F5")
    for line in ("mara dex 14", "mara -3", "mara > thug2"):
        with pytest.raises(LineError, match="Mara Quill is not in this fight"):
            narrator.session.front.understand(narrator.session, line)
    assert narrator.session.front.understand(narrator.session, "mara") is None


def in_party(narrator, *lines):
    narrator.press("Ctrl+1")
    for line in lines:
        narrator.find(line)
    narrator.press("F5")


@pytest.mark.parametrize(("later", "both", "alone"), [("ada +1", 16, 20), ("ada -2", 13, 18)])
def test_undo_gives_damage_back_on_top_of_a_later_change(narrator, tmp_path, later, both, alone):
    narrator.find("ada -5")
    in_party(narrator, later)
    for _ in range(2):
        narrator.press("Ctrl+Z")
        assert narrator.window.status.message.text() == "Undone: Ada takes 5 damage."
        assert narrator["Ada"].hp == narrator.party["Ada"].hp == alone
        narrator.press("Ctrl+Y")
        assert narrator["Ada"].hp == narrator.party["Ada"].hp == both
    assert replayed(narrator, tmp_path).combatants == narrator.fight.combatants


def test_redo_goes_past_every_catching_up(narrator):
    narrator.find("ada -5")
    in_party(narrator, "ada -1")
    narrator.find("ada prone")
    narrator.press("N")
    in_party(narrator, "ada -2", "ada deafened")
    fight = narrator.fight
    narrator.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert (narrator["Ada"].hp, list(narrator.statuses("Ada"))) == (17, ["deafened"])
    narrator.relaunch()
    narrator.press("Ctrl+Y", "Ctrl+Y", "Ctrl+Y")
    assert (narrator.fight, narrator.session.desk.next_redo) == (fight, None)


def test_undo_in_party_leaves_a_later_blow_standing(launch, tmp_path):
    path, people = tmp_path / "a.tephra", [{"name": "Ada", "hp": 40, "mana": 20}, {"name": "Bo"}]
    play(Script(ruleset="age-of-alchemy", combatants=people, steps=[{"do": "start"}]), keep_as=path)
    narrator = launch(path)
    narrator.press("Ctrl+1")
    narrator.session.perform(alchemy.Set(target="Ada", hp=30, mana=5))
    narrator.press("F5")
    narrator.session.perform(alchemy.Set(target="Ada", hp=27, mana=0))
    narrator.press("Ctrl+1", "Ctrl+Z", "F5")
    assert (narrator["Ada"].hp, narrator["Ada"].mana) == (37, 15)


def test_undo_says_when_a_later_change_stands_in_its_way(narrator):
    for key, accuracy in (("F5", 5), ("Ctrl+1", 7)):
        narrator.press(key)
        sheet = replace(narrator["Ada"].sheet, accuracy=accuracy)
        narrator.session.perform(commands.Edit(target="Ada", sheet=sheet))
    narrator.press("F5", "Ctrl+Z")
    assert narrator["Ada"].sheet.accuracy == 7
    assert "but for what has since been changed" in narrator.window.status.message.text()


def test_undoing_a_blow_and_then_the_breather_after_it_gives_back_the_start(narrator):
    narrator.find("ada -5")
    narrator.press("Ctrl+1", "Ctrl+B")
    if narrator.window.action.draft:
        narrator.press("Enter")
    for page, key, hp in (
        ("F5", "Ctrl+Z", 20),
        ("Ctrl+1", "Ctrl+Z", 20),
        ("F5", "Ctrl+Y", 15),
        ("Ctrl+1", "Ctrl+Y", 20),
        ("F5", "Ctrl+Z", 20),
        ("F5", "Ctrl+Y", 20),
        ("Ctrl+1", "Ctrl+Z", 15),
    ):
        narrator.press(page, key)
        assert narrator["Ada"].hp == narrator.party["Ada"].hp == hp


@pytest.mark.parametrize(
    ("in_play", "on_party", "hp", "is_dying"),
    [
        ([-20], 20, 40, False),
        ([-30, 25], -10, 0, True),
        ([-40, 25], 10, 10, False),
        ([-30], -10, 30, False),
    ],
)
def test_alchemys_health_and_dying_agree_after_an_undo_from_under_party(
    launch, tmp_path, in_play, on_party, hp, is_dying
):
    path, people = tmp_path / "a.tephra", [{"name": "Ada", "hp": 40}, {"name": "Bo"}]
    play(Script(ruleset="age-of-alchemy", combatants=people, steps=[{"do": "start"}]), keep_as=path)
    narrator = launch(path)

    def change(by):
        step = {"do": "heal" if by > 0 else "damage", "target": "Ada", "amount": abs(by)}
        narrator.session.perform(narrator.session.desk.rules.read_command(step))

    for by in in_play:
        change(by)
    narrator.press("Ctrl+1")
    change(on_party)
    narrator.press("F5")
    before = narrator.party["Ada"]
    narrator.press("Ctrl+Z")
    assert (narrator["Ada"].hp, narrator["Ada"].has("Dying")) == (hp, is_dying)
    assert (narrator.party["Ada"].hp, bool(narrator.party["Ada"].effects)) == (hp, is_dying)
    narrator.press("Ctrl+Y")
    assert narrator.party["Ada"] == before


def test_the_next_fight_finds_a_weapon_in_the_hand_that_is_left(narrator):
    narrator.session.perform(commands.Status(target="Ada", name="severed-arm", at="right arm"))
    narrator.press("Ctrl+1")
    assert narrator["Ada"].weapons[0].hand == "left"
    everyone = party.living(narrator.session.desk.documents)
    narrator.session.perform(commands.NewFight(title="Next", party=everyone))
    assert narrator["Ada"].weapons[0].hand == "left"


@pytest.mark.parametrize("ruleset", ["tephra", "age-of-alchemy"])
def test_an_encounter_goes_back_to_its_waiting_fight_until_it_is_edited(begin, ruleset):
    narrator = begin([{"name": "Ada"}], ruleset=ruleset)

    def launched():
        narrator.press("Ctrl+3", "N", "Esc")
        assert narrator.session.workspace == "play"
        return narrator.session.desk.fight_id

    narrator.press("Ctrl+3")
    narrator.enter("+", "Zog")
    first = launched()
    narrator.enter("+", "Yarl")
    assert (launched(), narrator.order) == (first, ["Ada", "Zog", "Yarl"])
    for page, name in (("Ctrl+3", "Xan"), ("Ctrl+1", "Wyn")):
        narrator.press(page)
        narrator.enter("+", name)
        assert (launched() != first, name in narrator.order) == (True, True)


def test_the_party_page_names_every_paused_fight(narrator):
    session, first = narrator.session, narrator.fight.title
    session.perform(commands.NewFight(title="Docks", party=party.living(session.desk.documents)))
    assert party.paused(session.desk.documents).startswith(f"{first} is paused in round 1.")
    session.apply(commands.Start(), Interview(Random(0), lambda _question: True))
    both = f"Docks (round 1) and {first} (round 1) are paused."
    assert party.paused(session.desk.documents).startswith(both)


@pytest.mark.parametrize("ruleset", ["tephra", "age-of-alchemy"])
@pytest.mark.parametrize("is_reopened", [False, True])
def test_a_new_sagas_first_fight_has_the_party(launch, tmp_path, ruleset, is_reopened):
    Campaign.create(tmp_path / "new.tephra", ruleset).close()
    narrator = launch(tmp_path / "new.tephra")
    narrator.press("Ctrl+1")
    narrator.enter("+", "Mara")
    if is_reopened:
        narrator.relaunch()
    narrator.press("F5")
    assert (narrator.order, list(narrator.party)) == (["Mara"], ["Mara"])
    narrator.press("Ctrl+Z", "Ctrl+1", "F5")
    assert (narrator.order, list(narrator.party)) == ([], ["Mara"])
