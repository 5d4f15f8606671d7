"""Ships, with the book's sample, the Gallivant, as the measure."""

import pytest
from msgspec.structs import replace

from tephra_desk.core.errors import BadInputError, RefusedError
from tephra_desk.rulesets.alchemy import legality
from tephra_desk.rulesets.alchemy.library import shipped
from tephra_desk.rulesets.alchemy.ships import cargo, prizes
from tephra_desk.rulesets.alchemy.ships.building import ship_figures
from tephra_desk.rulesets.alchemy.ships.gunnery import volley
from tests.alchemy.sheets import typed, vessel


@pytest.fixture
def gallivant():
    return shipped()["ship/gallivant"]


def test_a_pilot_of_dexterity_3_with_the_focus_gives_initiative_5_and_defense_15():
    numbers = ship_figures(typed(dexterity=3, focuses=["Piloting"], ship={}))
    assert (numbers.initiative.value, numbers.defense.value) == (5, 15)


def test_size_2_double_planked():
    sheet = vessel(size=2, hull="Double Planked Wood", modes=["Swim", "Flight"])
    numbers = ship_figures(sheet)
    assert (sheet.hp, numbers.structure.value, numbers.resistance.value) == (120, 120, 6)
    assert {mode: each.value for mode, each in numbers.speeds.items()} == {"Swim": 40, "Flight": 90}


def test_the_gallivants_hold_is_41(gallivant):
    hold = ship_figures(gallivant).hold
    assert hold.value == 41
    terms = [reason.split()[0] for reason in hold.reasons]
    assert terms == ["+100", "−36", "−10", "−2", "−5", "−15", "+4", "+5"]


def test_the_gallivant_costs_2050_gold_and_745_silver_a_month(gallivant):
    numbers = ship_figures(gallivant)
    assert (numbers.cost.value, numbers.wages.value) == (2050 * 100, 745)


def test_the_rest_of_the_gallivant_is_as_printed(gallivant):
    numbers = ship_figures(gallivant)
    assert (numbers.initiative.value, numbers.defense.value, numbers.attack.value) == (5, 15, 6)
    assert (numbers.maneuver.value, numbers.crew_needed.value, numbers.search_tn) == (2, 36, 15)
    ram = volley(gallivant, {"Ram": 1})
    assert (ram.damage_text, ram.penetrating_dice) == ("2d6+4", 2)
    assert legality.problems(gallivant) == ("Its guns take 12 weapon slots, and it has 6.",)


def test_three_light_cannons_and_a_specialist_roll_3d6_and_4():
    sheet = vessel(guns={"Light Cannon": 4}, specialists=["Weapons Specialist"])
    assert volley(sheet, {"Light Cannon": 3}).damage_text == "3d6+4"
    flaming = volley(sheet, {"Light Cannon": 1}, "Flaming Shot")
    assert (flaming.damage_text, [power.on for power in flaming.powers]) == ("1d6+5", ["hit"])


def test_a_volley_needs_the_guns_and_their_ammunition(gallivant):
    with pytest.raises(RefusedError, match="has 2 of the Front Cannon, not 3"):
        volley(gallivant, {"Front Cannon": 3})
    with pytest.raises(RefusedError, match="None of these guns fires Bolt"):
        volley(gallivant, {"Front Cannon": 1}, "Bolt")
    with pytest.raises(BadInputError, match="at least one"):
        volley(gallivant, {})
    with pytest.raises(BadInputError, match="Ada is no ship"):
        volley(typed(), {"Ram": 1})


def test_specialists_upgrades_and_enchantment():
    numbers = ship_figures(
        vessel(
            enchanted=True,
            guns={"Light Cannon": 3},
            upgrades={"Steam Engine": 1, "Secret Hold": 1},
            concealment=4,
            specialists=["Quartermaster", "Navigator", "Combat Tactician"],
        )
    )
    assert numbers.cost.value == (300 + 50 + 100 + 100 + (100 + 50 + 40) * 0.8) * 100
    assert (numbers.initiative.value, numbers.attack.value, numbers.search_tn) == (2, 2, 19)
    assert (numbers.structure.value, numbers.resistance.value) == (55, 3)
    assert numbers.speeds["Swim"].value == 107


@pytest.mark.parametrize(
    ("parts", "problem"),
    [
        ({"crew": 31}, "This ship has a crew of 20 to 30, not 31."),
        ({"modes": []}, "Choose how it travels: Flight, Swim or Run."),
        ({"guns": {"Light Ballista": 1}}, "Light Ballista is for ships of size 2 or 3."),
        ({"guns": {"Front Cannon": 5}}, "A ship mounts at most 4 of the Front Cannon, not 5."),
        (
            {"guns": {"Heavy Cannon": 5, "Side Turret": 1}},
            "Its sails and guns need a crew of 21, not 20.",
        ),
        ({"upgrades": {"Steam Engine": 2}}, "Steam Engine can be fitted only once."),
        ({"cargo": {"Rum": 26}}, "Its hold is 1 unit too small."),
        ({"concealment": 1}, "It has no secret hold to conceal."),
    ],
)
def test_what_is_not_legal_says_why(parts, problem):
    assert legality.problems(vessel(**parts)) == (problem,)


def test_cargo_fills_the_hold_and_no_more(gallivant):
    ship = cargo.loaded(cargo.loaded(gallivant.ship, "Rum", 30), "Flour", 10)
    assert (cargo.room(ship), cargo.worth(ship).value) == (1, 30 * 45 + 10 * 30)
    with pytest.raises(RefusedError, match="room for 1 unit, not 2"):
        cargo.loaded(ship, "Rice", 2)
    with pytest.raises(RefusedError, match="10 units of Flour, not 11"):
        cargo.loaded(ship, "Flour", -11)
    assert cargo.loaded(ship, "Flour", -10).cargo == {"Rum": 30}


def test_the_wanted_level_stays_between_0_and_20(gallivant):
    ship = prizes.after_ransom(prizes.after_victory(replace(gallivant.ship, wanted=3)))
    assert ship.wanted == 5
    assert [prizes.after_mercy(ship, die).wanted for die in (2, 6)] == [3, 0]
    assert prizes.after_victory(replace(ship, wanted=20)).wanted == 20


def test_an_engineer_salvages_a_die_more():
    assert prizes.salvage_dice(vessel().ship) == 1
    assert prizes.salvage_dice(vessel(specialists=["Engineer"]).ship) == 2
