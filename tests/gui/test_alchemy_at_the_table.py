"""Age of Alchemy's ships, areas, doses and paper, as a narrator meets them."""

from functools import partial
from random import Random

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from tephra_desk.core.interview import Awaited, Interview
from tephra_desk.core.questions import Roll
from tephra_desk.exchange.sample import write_sample
from tephra_desk.gui.alchemy.looks import Looks
from tephra_desk.gui.alchemy.summing_up import ways_to_attack
from tephra_desk.gui.printing.preview import PrintPreview
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.prep import awards, encounters, journal, party, recap
from tephra_desk.prep.game import Award
from tephra_desk.prep.records import Spoils
from tephra_desk.rulesets.alchemy.commands import Edit
from tephra_desk.rulesets.alchemy.sheet import Owned

START = {"do": "start"}
ADA = {"name": "Ada", "fighting": 5, "hp": 40, "weapons": ["Battleaxe"]}
BRUTE = {"name": "Brute", "role": "adversary", "hp": 60}
SHIPS = [{"entry": "The Gallivant", "name": "Prey"}, {"entry": "Customs Cutter", "name": "Cutter"}]
OURS = {"do": "set", "target": "Cutter", "side": "ally"}


@pytest.fixture
def begin(begin):
    return partial(begin, ruleset="age-of-alchemy")


def showing(narrator):
    return narrator.session.front.looks.project(narrator.fight, narrator.session.desk.house_rules)


def seen(narrator):
    return {figure.name: figure for figure in showing(narrator).figures}


def area_names_shown(narrator):
    narrator.press("F8")
    screen = narrator.window.players.screen
    screen.grab()
    return [words for _, words in screen.scenery.area_labels]


def buttons(narrator):
    return [each.label for each in narrator.window.findChildren(KeyButton) if each.isVisible()]


def test_the_players_roll_for_a_ship_on_their_side_and_see_its_numbers(begin):
    narrator = begin(SHIPS, OURS)
    narrator.press("N")
    waiting = [cell.entry.question.roller for cell in narrator.card.worksheet.rolls if cell.waiting]
    assert waiting == ["Cutter"]
    assert "55/55 Structure" in seen(narrator)["Cutter"].health
    assert seen(narrator)["Prey"].health == "Fresh"


def test_a_boarded_ship_is_the_partys_prize_after_the_fight(begin):
    narrator = begin(SHIPS, OURS, START, {"do": "board", "who": "Prey", "target": "Cutter"})
    narrator.press("Ctrl+E", "Enter")
    narrator.select("Cutter")
    narrator.press("X", "Enter")
    assert "Cutter takes Prey as a prize" in narrator.log
    assert not narrator["Cutter"].has("Boarded")


def test_paper_has_a_spells_damage_range_and_resist(begin):
    blast = {"name": "Flame Blast", "arcana": "Cold", "summary": "A gout of fire", "range": 20}
    blast |= {"target": "chosen", "resist": {"using": ["Acrobatics"]}}
    blast |= {"effects": [{"do": "damage", "amount": "2d6+willpower", "element": "fire"}]}
    mage = {"willpower": 3, "mana": 9, "spells": ["Flame Blast", "Freezing Fog"]}
    narrator = begin([ADA | mage | {"homebrew": {"spells": [blast]}}], START)
    narrator.press("Ctrl+P")
    pages = narrator.window.findChild(PrintPreview).view.pages
    printed = " ".join(placed.block.document.toPlainText() for page in pages for placed in page)
    assert "A gout of fire. 2d6 + Willpower fire damage. Range: 20 yards." in printed
    assert "Range: 30 yards. Area: 10-yard radius. Resist: Acrobatics against TN 13." in printed


@pytest.mark.parametrize(
    ("ruleset", "blow"),
    [
        ("age-of-alchemy", {"do": "damage", "amount": 99}),
        ("tephra", {"do": "status", "name": "unconscious"}),
    ],
)
def test_the_fallen_look_so_and_the_fight_can_be_ended(begin, ruleset, blow):
    people = [{"name": "Ada"}, {"name": "Brute", "role": "villain"}]
    narrator = begin(people, START, blow | {"target": "Brute"}, ruleset=ruleset)
    assert [name for name, figure in seen(narrator).items() if figure.fallen] == ["Brute"]
    assert narrator.session.front.looks.token(narrator["Brute"], running=True).figure.fallen
    assert "End the fight" in buttons(narrator)


@pytest.mark.parametrize("ruleset", ["age-of-alchemy", "tephra"])
def test_a_hidden_arrival_is_offered_to_be_shown_in_its_turn(begin, ruleset):
    waits = {"do": "wave", "target": "Brute", "round": 0}
    narrator = begin([{"name": "Ada"}, BRUTE], waits, START, ruleset=ruleset)
    narrator.select("Brute")
    narrator.press("W", "O")
    if narrator.card.draft:
        narrator.press("Enter")
    assert "marks Brute as arrived" in narrator.log
    narrator.press("N")
    assert "Brute" not in seen(narrator)
    narrator.click_button("Show Brute to the players")
    assert seen(narrator)["Brute"].now


def test_skirmish_asks_who_moves_before_the_damage_is_thrown(begin):
    narrator = begin([ADA, BRUTE, {"name": "Bo"}], START)
    narrator.select("Brute")
    narrator.press("A")
    narrator.type("556")
    narrator.press("S")
    sheet = narrator.card.worksheet
    assert [choice.question.options for choice, _ in sheet.choices] == [("Brute", "Ada")]
    assert sheet.next_waiting().entry.question.purpose == "damage"


@pytest.mark.parametrize("ruleset", ["age-of-alchemy", "tephra"])
@pytest.mark.parametrize("place", range(4))
def test_a_turn_given_to_the_hidden_leaves_the_players_on_the_last_seen(begin, ruleset, place):
    people = [{"name": name} for name in ("Ada", "Bo", "Cy")]
    people.insert(place, {"name": "Sly", "role": "villain"})
    hide = {"do": "set", "target": "Sly", "hidden": True}
    to_ada = [{"do": "end-turn"}] * (4 + (place == 0))
    narrator = begin(people, hide, START, *to_ada, ruleset=ruleset)
    narrator.select("Sly")
    narrator.press("J", "F8")
    assert narrator["Sly"].turn == "now"
    shown = narrator.window.players.screen.showing
    turns = [(each.now, each.next) for each in shown.figures]
    assert (shown.round, turns) == (2, [(True, False), (False, True), (False, False)])


def test_a_lasting_area_is_on_the_map_until_it_ends(begin):
    mage = ADA | {"mana": 9, "spells": ["Freezing Fog"]}
    places = [{"do": "place", "target": n, "at": [x, 0]} for n, x in (("Ada", 0), ("Brute", 9))]
    cast = {"do": "cast", "spell": "Freezing Fog", "centre": [9, 0]}
    cast |= {"dice": {"casting": [4, 5, 6], "resist": [1, 2, 3]}}
    narrator = begin([mage, BRUTE], {"do": "map"}, *places, START, cast)
    assert "(−2 melee attack, −5 ranged attack)" in narrator.log
    assert [(mark.centre, mark.feet) for mark in showing(narrator).board.marks] == [((9, 0), 25)]
    assert [mark.label for mark in showing(narrator).board.marks] == ["Freezing Fog"]
    narrator.select("Ada")
    narrator.press("Z", "Enter")
    assert narrator.fight.board.marks == ()
    assert [each.name for each in narrator["Brute"].effects] == ["Prone"]


def test_a_condition_is_ended_for_all_who_are_selected(begin):
    prone = {"do": "status", "name": "Prone", "target": ["Brute", "Bo"]}
    narrator = begin([ADA, BRUTE, BRUTE | {"name": "Bo"}], START, prone)
    narrator.select("Ada")
    narrator.press(*(f"Alt+{narrator[name].letter}" for name in ("Brute", "Bo")))
    narrator.press("Z", "Enter")
    assert [one.effects for one in narrator.fight.combatants] == [(), (), ()]


def test_a_death_cloud_is_kept_up_where_it_lies_once_a_turn(begin):
    mage = ADA | {"mana": 30, "spells": ["Death Cloud"]}
    places = [{"do": "place", "target": n, "at": [x, 0]} for n, x in (("Ada", 0), ("Brute", 9))]
    cast = {"do": "cast", "spell": "Death Cloud", "centre": [9, 0]}
    cast |= {"dice": {"casting": [4, 5, 6], "resist": [1, 2, 3], "damage": [1, 1, 1]}}
    a_round = [{"do": "end-turn"}] * 2
    narrator = begin([mage, BRUTE], {"do": "map"}, *places, START, cast, *a_round)
    narrator.dice.faces = [1, 2, 3]
    narrator.press("P", "1", *"222", "Enter")
    assert "Ada keeps up Death Cloud on Brute." in narrator.log
    assert (narrator["Ada"].mana, narrator["Ada"].minors_used, narrator["Brute"].hp) == (10, 1, 51)
    narrator.press("P")
    assert not any("Death Cloud" in label for label in buttons(narrator))
    narrator.press("Esc", "N", "N")
    assert [mark.centre for mark in narrator.fight.board.marks] == [(9, 0)]
    narrator.press("N")
    assert narrator.fight.board.marks == ()


@pytest.mark.parametrize("points", [1, 4])
def test_a_wave_can_spend_the_stunt_points_of_its_initiative(begin, points):
    waits = {"do": "wave", "target": "Brute", "round": 2}
    narrator = begin(
        [ADA, BRUTE | {"role": "villain"}],
        waits,
        {"do": "set", "target": "Ada", "priority": 30},
        START,
    )
    narrator.dice.faces = [2, 2, points]
    narrator.press("N")
    assert (narrator.fight.round, narrator.card.draft is not None) == (1, True)
    narrator.press("Enter")
    assert (narrator.fight.round, narrator["Brute"].priority) == (2, 4 + points)


def test_what_is_used_up_keeps_its_number(begin):
    doses = {"Lesser Potion of Might": 1, "Lesser Potion of Barkskin": 1}
    narrator = begin([ADA | {"consumables": doses}, BRUTE], START)
    narrator.press("Ctrl+X", "1", "Enter", "Ctrl+X", "1", "Enter")
    assert narrator["Ada"].sheet.consumables == {"Lesser Potion of Barkskin": 1}
    assert "Lesser Potion of Might · none left" in buttons(narrator)
    narrator.press("2", "Enter")
    assert narrator["Ada"].sheet.consumables == {}


def test_anybody_is_offered_the_mending_of_a_gear(begin):
    narrator = begin([ADA, {"name": "Tin", "powers": ["Mend Gear"]}], START)
    narrator.press("P")
    assert "Mend Gear · major" in buttons(narrator)


TIN = {"name": "Tin", "hp": 30, "powers": ["Metal Body", "Mend Gear"]}


def test_first_aid_mends_a_dying_gear(begin):
    fell = {"do": "damage", "target": "Tin", "amount": 99}
    narrator = begin([ADA | {"strength": 3}, TIN, BRUTE], START, fell)
    narrator.press("F", *"563", "Enter")
    assert "Ada uses Mend Gear on Tin." in narrator.log
    assert narrator["Tin"].hp == 9


def test_after_a_fight_the_best_smith_mends_a_dying_gear(begin):
    cast = [ADA | {"focuses": ["Healing"]}, {"name": "Bo", "focuses": ["Smithing"]}, TIN, BRUTE]
    narrator = begin(
        cast, START, {"do": "damage", "target": "Tin", "amount": 99}, {"do": "end-fight"}
    )
    narrator.select("Tin")
    narrator.press("F", *"563", "Enter")
    assert "Bo uses Mend Gear on Tin." in narrator.log


@pytest.mark.parametrize("keys", [(), ("Ctrl+1",)])
def test_first_aid_is_offered_until_a_gear_is_whole(begin, keys):
    hurt = {"do": "damage", "target": "Tin", "amount": 6}
    narrator = begin([ADA, TIN, BRUTE], START, hurt, {"do": "end-fight"})
    narrator.press(*keys)
    narrator.select("Ada")
    narrator.click_button("First aid")
    narrator.press(*"563", "Enter")
    assert narrator["Tin"].hp == 30
    assert "First aid" not in buttons(narrator)


def test_an_area_is_centred_on_a_token_unless_it_is_only_for_that_one(begin):
    mage = ADA | {"mana": 9, "spells": ["Freezing Fog"]}
    cells = {"Ada": 0, "Brute": 3, "Bo": 4}
    places = [{"do": "place", "target": name, "at": [x, 0]} for name, x in cells.items()]
    narrator = begin([mage, BRUTE, BRUTE | {"name": "Bo"}], {"do": "map"}, *places, START)
    narrator.press("C")
    narrator.drag_token("Brute", (3, 0))
    narrator.press("L")
    assert narrator.card.draft.form.values["area"] is None
    narrator.press("L")
    narrator.press(*"456", "Enter", *"123")
    narrator.press("Enter")
    assert "Ada casts Freezing Fog on Ada, Brute and Bo." in narrator.log
    assert [mark.centre for mark in narrator.fight.board.marks] == [(3, 0)]


def test_the_players_ship_and_its_prize_reach_the_recap_and_the_next_fight(launch, tmp_path):
    write_sample(tmp_path / "sample.tephra", "age-of-alchemy")
    narrator = launch(tmp_path / "sample.tephra")
    desk = narrator.session.desk
    chase = encounters.Prepared(
        desk.documents, sorted(desk.documents.all(encounters.ENCOUNTERS))[1]
    )

    def run(command, **more):
        desk.run(command, Interview(Random(0), lambda _question: True), **more)
        narrator.session.changed.emit()

    run(chase.launch(), new_fight=True)
    for step in (
        START,
        {"do": "damage", "target": "Customs Cutter", "amount": 9},
        {"do": "board", "who": "Customs Cutter", "target": "The Gallivant", "override": True},
    ):
        run(desk.rules.read_command(step))
    narrator.press("Ctrl+E", "Enter")
    narrator.select("Tick")
    narrator.press("X", "Enter")
    assert "rises to wanted level 1 for the victory" in narrator.log
    story, rewards = recap.draft(desk.documents, journal.today()).split("### Rewards")
    assert "Customs Cutter takes The Gallivant as a prize" in story
    assert "units of Rum" in rewards
    was = narrator["Customs Cutter"]
    run(chase.launch(), new_fight=True)
    (now,) = (each for each in desk.fight.combatants if each.is_ship and each.with_party)
    assert (now.hp, now.sheet.ship) == (was.hp, was.sheet.ship)
    assert now.hp < now.sheet.hp
    assert len(party.members(desk.documents)) == 5


def test_a_ship_that_goes_over_to_the_party_joins_it(begin):
    narrator = begin(SHIPS, OURS)
    assert [each.sheet.name for each in party.members(narrator.session.desk.documents)] == [
        "Cutter"
    ]


@pytest.mark.parametrize(
    ("selected", "harm", "drinker"), [("Ila", 99, "Ila"), ("Ila", 9, "Ada"), ("Brute", 99, "Ada")]
)
def test_a_healing_potion_goes_to_a_selected_friend_who_is_dying(begin, selected, harm, drinker):
    ada = ADA | {"consumables": {"Lesser Healing Potion": 1}}
    hurt = [{"do": "damage", "target": n, "amount": a} for n, a in (("Ada", 9), (selected, harm))]
    narrator = begin([ada, {"name": "Ila"}, BRUTE], START, *hurt)
    before = narrator[drinker].hp
    narrator.select(selected)
    narrator.press("Ctrl+X", *"5=", "Enter")
    assert narrator[drinker].hp == before + 5


def test_an_advanced_tests_card_counts_toward_the_goal_that_is_typed(begin):
    first = {"do": "advanced", "who": "Ada", "using": "intelligence", "goal": "gate"}
    first |= {"tn": 9, "threshold": 15, "dice": {"test": [1, 2, 6]}}
    narrator = begin([ADA, BRUTE], START, first)
    narrator.press("Ctrl+Shift+K")
    assert narrator.card.note.text() == "Ada is at 6 of 15 in gate."
    (box,) = (each for each in narrator.card.findChildren(QLineEdit) if each.text() == "gate")
    QTest.mouseClick(box, Qt.MouseButton.LeftButton)
    narrator.press("End")
    narrator.type("way")
    told = "Ada is at 0 of 10 in gateway. Also unfinished: gate (6 of 15)."
    assert narrator.card.note.text() == told


def test_an_unfinished_advanced_test_resumes_on_its_own_terms(begin):
    first = {"do": "advanced", "who": "Ada", "using": "Lock Picking", "goal": "the lock"}
    first |= {"tn": 9, "threshold": 15, "dice": {"test": [1, 2, 3]}}
    narrator = begin([ADA, BRUTE], START, first)
    for faces, told in (("126", "is at 6"), ("345", "is at 11"), ("345", "completes the lock: 16")):
        narrator.select("Ada")
        narrator.press("Ctrl+Shift+K", *faces, "Enter")
        assert f"{told} of 15" in narrator.log
    assert "(Lock Picking): 9 against TN 9" in narrator.log
    assert narrator["Ada"].tasks == {}


def test_a_typed_total_is_asked_for_again_when_a_stunt_adds_dice(begin):
    narrator = begin([ADA, BRUTE], START)
    narrator.select("Brute")
    narrator.press("A", *"666", "Enter", *"10=", "Z")
    assert narrator.card.draft.order is None
    narrator.press("Z")
    assert narrator.card.draft.order is not None
    narrator.press("Z")
    narrator.press(*"17=", "Enter")
    assert narrator["Brute"].hp == 43


def test_awarded_gear_that_the_book_knows_can_be_used(begin):
    narrator = begin([ADA, BRUTE], START, {"do": "damage", "target": "Ada", "amount": 20})
    narrator.press("F6")
    narrator.card.draft.form.values["Gear"] = "2 lesser healing potions, Dagger, a letter"
    narrator.press("5", "Enter")
    sheet = narrator["Ada"].sheet
    assert (sheet.weapons[-1].name, sheet.weapons[-1].stowed) == ("Dagger", True)
    assert sheet.gear == ("a letter",)
    narrator.press("Ctrl+X", "Shift+Space", "Enter")
    assert narrator["Ada"].hp > 20
    assert narrator["Ada"].sheet.consumables == {"Lesser Healing Potion": 1}


def test_what_a_looting_leaves_can_be_looted_later_and_nothing_twice(begin):
    rich = BRUTE | {"money": 30, "consumables": {"Thunder Vial": 2}}
    fell = {"do": "damage", "target": "Brute", "amount": 99}
    narrator = begin([ADA, rich, rich | {"name": "Lout"}], START, fell)
    narrator.press("F7", "P")
    assert "Left for later: Thunder Vial ×2" in narrator.card.note.text()
    narrator.press("Enter", "F7", "P")
    assert "They still have Thunder Vial ×2" in narrator.card.preview.text()
    narrator.press("Esc")
    narrator.select("Lout")
    narrator.enter("D", "99")
    narrator.press("F7", "Enter", "F7")
    sheet = narrator["Ada"].sheet
    assert (sheet.money, sheet.consumables) == (60, {"Thunder Vial": 4})
    assert "No foe is down who has not been looted" in narrator.card.preview.text()


def test_looting_takes_the_potions_and_names_runed_gear_first(begin):
    runed = {"name": "Dagger", "runes": [{"name": "Rune of Devastation"}]}
    rich = {"armor": "Leather", "weapons": [runed], "consumables": {"Thunder Vial": 1}}
    narrator = begin([ADA, BRUTE | rich], START, {"do": "damage", "target": "Brute", "amount": 99})
    narrator.press("F7")
    assert "Left for later: Dagger with" in narrator.card.note.text()
    narrator.press("Enter")
    sheet = narrator["Ada"].sheet
    assert (sheet.consumables, sheet.gear) == ({"Thunder Vial": 1}, ())


def test_what_an_older_saga_left_behind_is_still_there(begin):
    rich = BRUTE | {"armor": "Leather", "consumables": {"Thunder Vial": 1}}
    narrator = begin([ADA, rich], START, {"do": "damage", "target": "Brute", "amount": 99})
    desk, who = narrator.session.desk, narrator["Brute"].id
    spoils = Spoils(looted=(who,), left_behind=((who, "arms"),))
    noted = awards.noting(desk.documents, desk.fight_id, spoils)
    given = [(party.present(desk.documents)[0], Award(money=1))]
    narrator.session.perform(awards.give(desk.documents, given, noted))
    narrator.press("F7", "W", "Enter")
    sheet = narrator["Ada"].sheet
    assert (sheet.consumables, sheet.gear) == ({"Thunder Vial": 1}, ("Leather",))


def test_loot_keeps_its_making_and_armor_is_not_put_on(begin):
    dagger = {"name": "Dagger", "runes": [{"name": "Rune of Devastation"}]}
    rich = {
        "weapons": [dagger],
        "armor": {
            "name": "Scout",
            "material": "Drake-skin",
            "runes": [{"name": "Rune of Defense"}],
        },
    }
    rich |= {"consumables": {"Lesser Healing Potion": 2}}
    narrator = begin([ADA, BRUTE | rich], START, {"do": "damage", "target": "Brute", "amount": 99})
    narrator.press("F7", "W", "Enter")
    sheet = narrator["Ada"].sheet
    assert sheet.consumables == {"Lesser Healing Potion": 2}
    assert sheet.weapons[-1].runes == narrator["Brute"].sheet.weapons[0].runes
    assert (sheet.armor, sheet.gear) == (None, ("Scout of Drake-skin with novice Rune of Defense",))
    assert sheet.gear[0] in narrator.log


@pytest.mark.parametrize(("centre", "label"), [(0, "Freezing Fog"), (9, "")])
def test_a_foes_area_is_named_to_the_players_while_it_lies_on_one_of_them(begin, centre, label):
    mage = BRUTE | {"mana": 9, "intelligence": 5, "spells": ["Freezing Fog"]}
    places = [{"do": "place", "target": n, "at": [x, 0]} for n, x in (("Ada", 0), ("Brute", 9))]
    cast = {"do": "cast", "who": "Brute", "spell": "Freezing Fog", "centre": [centre, 0]}
    cast |= {"dice": {"casting": [4, 5, 6], "resist": [1, 2, 3]}}
    narrator = begin([ADA, mage], {"do": "map"}, *places, cast)
    assert area_names_shown(narrator) == [label]


def test_a_foes_smoke_is_named_to_the_players(begin):
    throw = {"do": "use", "who": "Brute", "name": "Smoke Grenade", "centre": [5, 5]}
    narrator = begin([ADA, BRUTE | {"consumables": {"Smoke Grenade": 1}}], {"do": "map"}, throw)
    assert area_names_shown(narrator) == ["Smoke Grenade"]


def test_a_grenade_names_its_radius_and_its_burn_is_shown_and_dealt(begin):
    ada = ADA | {"consumables": {"Fire Vial": 2}}
    throw = {"do": "use", "who": "Ada", "name": "Fire Vial", "target": "Brute"}
    narrator = begin([ada, BRUTE], throw | {"dice": {"damage": [1, 1], "resist": [1, 2, 3]}})
    assert [each.statuses for each in showing(narrator).figures] == [(), ("Fire Vial",)]
    (reminder,) = Looks().reminders(narrator["Brute"])
    assert reminder == "Fire Vial, for 2 rounds. 1d6 fire damage each round, which the desk deals."
    narrator.select("Ada")
    narrator.press("Ctrl+X")
    assert "Radius: 4 yards" in narrator.card.note.text()


@pytest.mark.parametrize(("fallen", "offered"), [("Bo", False), ("Brute", True)])
def test_a_coup_de_grace_is_suggested_only_against_the_other_side(begin, fallen, offered):
    down = {"do": "damage", "target": fallen, "amount": 60}
    people = [ADA, ADA | {"name": "Bo", "hp": 60}, BRUTE | {"role": "villain"}]
    first = [one | {"dexterity": 20 * (one is ADA)} for one in people]
    narrator = begin(first, START, down)
    assert (narrator.active, narrator[fallen].has("Dying")) == ("Ada", True)
    suggested = [each.text() for each in narrator.window.action_set.suggested()]
    assert ("Coup de grace" in suggested) == offered


def test_looted_armor_that_is_worn_cannot_be_looted_again(begin):
    ada, brute = ADA | {"armor": "Scout"}, BRUTE | {"armor": "Leather"}
    narrator = begin([ada, brute], START, {"do": "damage", "target": "Brute", "amount": 99})

    def kit():
        sheet = narrator.party["Ada"].sheet
        return sheet.armor.name, sheet.gear

    narrator.press("F7", "W", "Enter", "Ctrl+1")
    worn = replace(narrator["Ada"].sheet, armor=Owned("Leather"), gear=("Scout",))
    narrator.session.perform(Edit(target="Ada", sheet=worn))
    narrator.press("F5", "Ctrl+Z")
    assert "Ada has since used the Leather" in narrator.window.status.message.text()
    assert kit() == ("Leather", ("Scout",))
    narrator.press("Ctrl+1", "Ctrl+Z", "F5", "Ctrl+Z", "Ctrl+1", "Ctrl+Y")
    assert "no longer has the Leather" in narrator.window.status.message.text()
    assert kit() == ("Scout", ())


def test_a_looted_weapon_goes_back_though_another_has_come_since(begin):
    brute = BRUTE | {"weapons": ["Dagger"]}
    narrator = begin([ADA, brute], START, {"do": "damage", "target": "Brute", "amount": 99})
    narrator.press("F7", "W", "Enter", "Ctrl+1", "F6")
    narrator.card.draft.form.values["Gear"] = "Battleaxe"
    narrator.press("5", "Enter", "F5", "Ctrl+Z")
    assert [each.name for each in narrator["Ada"].sheet.weapons] == ["Battleaxe"] * 2


def test_tephras_loot_that_is_handed_on_cannot_be_looted_again(begin):
    tonic = {"craft": "medicines", "name": "Tonic", "augments": {"Push": 1}}
    people = [{"name": "Ada"}, {"name": "Bo"}, BRUTE | {"devices": [tonic]}]
    narrator = begin(
        people, START, {"do": "set", "target": "Brute", "dead": True}, ruleset="tephra"
    )
    narrator.press("F7", "Enter", "Ctrl+1")
    step = {"do": "hand-over", "who": "Ada", "item": "Tonic", "target": "Bo"}
    narrator.session.perform(narrator.session.desk.rules.read_command(step))
    narrator.press("F5", "Ctrl+Z")
    assert "Ada has since used the Tonic" in narrator.window.status.message.text()
    narrator.press("Ctrl+1", "Ctrl+Z", "F5", "Ctrl+Z")
    assert [member.sheet.devices for member in narrator.party.values()] == [(), ()]


def test_the_party_page_tells_what_is_worn_from_what_is_spare(begin):
    narrator = begin([ADA | {"armor": "Scout", "shield": "Round", "gear": ["Leather"]}])
    items, _ = narrator.session.front.looks.belongings(narrator["Ada"])
    assert list(items) == ["Scout (worn)", "Round shield (worn)"]


def test_a_cloud_does_not_follow_its_caster_out_of_an_unfinished_fight(begin):
    cast = {"do": "cast", "spell": "Death Cloud", "target": "Brute"}
    cast |= {"dice": {"casting": [4, 5, 6], "resist": [1, 2, 3], "damage": [1, 1, 1]}}
    narrator = begin([ADA | {"mana": 30, "spells": ["Death Cloud"]}, BRUTE], START, cast)
    assert [each.name for each in narrator["Ada"].effects] == ["Death Cloud area"]
    (member,) = party.members(narrator.session.desk.documents)
    assert (member.mana, member.effects) == (15, ())


def test_the_card_asks_whom_a_misfire_strikes(begin):
    narrator = begin(
        [ADA | {"mana": 9, "spells": ["Winter's Grasp"]}, BRUTE, {"name": "Bo"}], START
    )
    narrator.select("Brute")
    narrator.press("C", *"121", "Enter", *"44")
    narrator.click_button("Misfire on: nobody")
    menu = QApplication.activePopupWidget()
    narrator.click(menu, menu.actionGeometry(menu.actions()[-1]).center())
    narrator.press("Shift+Space", "Enter")
    assert "Ada lands Winter's Grasp on Bo." in narrator.log
    assert narrator["Bo"].hp < 20
    assert (narrator["Ada"].mana, narrator["Brute"].hp) == (6, 60)


def test_a_ship_that_is_left_behind_has_no_row_on_the_player_screen(begin):
    narrator = begin([ADA, *SHIPS], OURS)
    narrator.select("Cutter")
    narrator.press("O")
    assert list(seen(narrator)) == ["Ada", "Prey"]


def test_standing_up_takes_a_number_only_from_the_prone(begin):
    narrator = begin([ADA, {"name": "Tin", "powers": ["Mend Gear"]}], START)
    narrator.press("P", "7")
    assert narrator.card.draft.form.values["Power"] == "Mend Gear"
    narrator.press("Esc")
    narrator.select("Ada")
    narrator.enter("S", "prone")
    narrator.press("P", "7", "Enter")
    assert "Ada uses Stand Up." in narrator.log


def test_a_dying_friend_is_offered_first_aid_and_no_action_of_their_own(begin):
    bo = {"name": "Bo", "mana": 9, "spells": ["Freezing Fog"]}
    narrator = begin([ADA, bo, BRUTE], START)
    assert "First aid" not in buttons(narrator)
    narrator.select("Bo")
    narrator.enter("D", "99")
    narrator.press("N")
    assert narrator.active == "Bo"
    suggested = {each.text() for each in narrator.window.action_set.suggested()}
    assert suggested.isdisjoint({"Attack", "Cast a spell", "Move", "First aid"})
    narrator.press("N", "N")
    narrator.select("Brute")
    narrator.click_button("First aid")
    narrator.press(*"654", "Enter")
    assert (narrator["Bo"].hp, narrator["Bo"].has("Dying")) == (4, False)


def test_the_first_aid_card_borrows_room_beside_a_map(begin):
    start = {"do": "start", "totals": {"Oriel Vane": 18, "Brunna Keld": 12, "Brute": 5}}
    narrator = begin([ADA | {"name": "Oriel Vane"}, {"name": "Brunna Keld"}, BRUTE], start)
    narrator.press("Ctrl+M", "Enter")
    narrator.select("Brunna Keld")
    narrator.enter("D", "99")
    narrator.press("F")
    assert narrator.card.note.isVisible()
    assert narrator.card.scroller.verticalScrollBar().maximum() == 0


def test_the_dice_of_a_spell_and_of_a_potion_name_their_ability(begin):
    mage = {"mana": 9, "willpower": 3, "constitution": 1, "spells": ["Winter's Grasp"]}
    narrator = begin([ADA | mage | {"consumables": {"Lesser Healing Potion": 1}}, BRUTE], START)

    def added():
        entries = narrator.card.draft.interview.entries
        rolls = (each for each in entries if isinstance(each, Roll | Awaited))
        return {each.label: each.value for roll in rolls for each in roll.question.modifiers}

    narrator.select("Brute")
    narrator.press("C", *"654", "Shift+Space")
    assert added()["Willpower"] == 3
    narrator.press("Esc", "Ctrl+X")
    assert added() == {"Constitution": 1}


def test_mighty_spell_takes_one_called_total(begin):
    narrator = begin([ADA | {"mana": 9, "spells": ["Hellfire Blast"]}, BRUTE], START)
    narrator.select("Brute")
    narrator.press("C", *"665", "Enter")
    (key,) = (
        k for k, c in narrator.card.purchases.by_key.items() if "Mighty Spell" in c.question.title
    )
    narrator.dice.faces = [1, 2, 3]
    narrator.press(key, *"11=", "Enter")
    assert narrator["Brute"].hp == 49


def test_after_a_fight_the_selected_dying_friend_is_the_patient(begin):
    cast = [ADA, {"name": "Bo"}, {"name": "Cy", "focuses": ["Healing"]}, BRUTE]
    narrator = begin(
        cast, START, {"do": "damage", "target": "Bo", "amount": 99}, {"do": "end-fight"}
    )
    narrator.select("Bo")
    narrator.click_button("First aid")
    narrator.press(*"654", "Enter")
    assert "Cy uses Heal on Bo." in narrator.log
    assert not narrator["Bo"].has("Dying")
    assert "First aid" not in buttons(narrator)


def test_the_title_and_the_area_follow_a_misfire(begin):
    cast = [ADA | {"mana": 30, "spells": ["Death Cloud"]}, BRUTE, {"name": "Bo"}]
    cells = {"Ada": [0, 0], "Brute": [9, 0], "Bo": [3, 9]}
    places = [{"do": "place", "target": name, "at": at} for name, at in cells.items()]
    narrator = begin(cast, {"do": "map"}, *places, START)
    narrator.select("Brute")
    narrator.press("C", *"121", "Enter", *"44")
    form = narrator.card.draft.form
    assert form.values["area"].centre == (9, 0)
    narrator.click_button("Misfire on: nobody")
    menu = QApplication.activePopupWidget()
    narrator.click(menu, menu.actionGeometry(menu.actions()[-1]).center())
    assert form.values["area"].centre == (3, 9)
    assert form.heading[1:] == ["misfires Death Cloud on Bo"]


@pytest.mark.parametrize(
    ("changes", "steps", "row", "rolled"),
    [
        ({"weapon_groups": ["Bows"]}, [], "Battleaxe · untrained +3 · 2d6+3 halved", 15),
        (
            {"weapon_groups": ["Bows"], "powers": ["Master of Arms"]},
            [],
            "Battleaxe · untrained +4 · 2d6+3",
            16,
        ),
        ({"strength": 0}, [], "Battleaxe · too heavy +3 · 2d6", 15),
        ({}, [{"do": "use", "name": "Aim"}], "Battleaxe +6 · 2d6+3", 18),
    ],
)
def test_the_stat_block_gives_the_attack_bonus_that_is_rolled(begin, changes, steps, row, rolled):
    narrator = begin([ADA | {"strength": 3} | changes, BRUTE], START, *steps)
    way = next(ways_to_attack(narrator["Ada"]))
    assert f"{way.name} {way.figures}" == row
    narrator.select("Brute")
    narrator.press("A", *"345", "Enter", *"12", "Enter")
    assert f"hits Brute: {rolled} against" in narrator.log


def test_first_aid_goes_to_the_nearest_of_the_dying(begin):
    cells = {"Ada": 0, "Bo": 4, "Tin": 1}
    places = [{"do": "place", "target": name, "at": [x, 0]} for name, x in cells.items()]
    fell = {"do": "damage", "target": ["Bo", "Tin"], "amount": 99}
    narrator = begin([ADA, {"name": "Bo"}, TIN, BRUTE], {"do": "map"}, *places, START, fell)
    narrator.select("Brute")
    narrator.press("F", *"563", "Enter")
    assert "Ada uses Mend Gear on Tin." in narrator.log


def test_a_poisons_die_is_named_apart_from_the_weapons(begin):
    narrator = begin([ADA | {"consumables": {"Arsenic": 1}}, BRUTE], START)
    narrator.select("Brute")
    narrator.press("A", "P", *"345", "Enter", *"11")
    titles = [cell.entry.question.title for cell in narrator.card.worksheet.rolls]
    assert (titles[1], titles[-1]) == ("Damage", "Arsenic damage")


@pytest.mark.parametrize(
    ("spell", "left"),
    [
        ("Hellfire Blast", "−2 defense."),
        ("Cone of Cold", "×0.5 speed."),
        ("Winter's Grasp", "−2 speed, worse with each failed resist. Resist: "),
    ],
)
def test_the_reminder_of_a_spell_that_has_struck_gives_only_what_is_left(begin, spell, left):
    cast = {"do": "cast", "who": "Ada", "spell": spell, "target": "Brute"}
    damage = [1, 1] if spell == "Cone of Cold" else [1]
    cast |= {"dice": {"casting": [4, 5, 6], "resist": [1, 2, 3], "damage": damage}}
    mage = ADA | {"mana": 30, "intelligence": 4, "willpower": 2, "spells": [spell]}
    (reminder,) = Looks().reminders(begin([mage, BRUTE], cast)["Brute"])
    assert f". {left}" in reminder
    assert "damage" not in reminder
