import json

import pytest

from tephra_desk.core.errors import BadInputError
from tephra_desk.exchange.tephra.imports.sources import read_pasted
from tephra_desk.rulesets.tephra.sheet import Sheet, Weapon

BOXES = {
    "Race": "Satyr",
    "Hit_Points": "17",
    "Hit_Points-max": "26",
    "Wounds": 11,
    "Wounds-max": 13,
    "Priority": "4",
    "Speed": "35",
    "Evade": "1",
    "Defense": "+1",
    "armor-Size": "Medium",
    "armor-Soak": "3",
    "armor-EvadePenalty": "-2",
    "Marksmanship": "3",
    "Agility": "2",
    "Bio-Flux": "1",
    "Brawl": "0",
    "Dexterity": "@{Ace}+@{Agility}",
    "Specialty_name-1": "Snap Reload",
    "Specialty-Accuracy-1": "2",
    "Specialty-Accuracy-14": "1",
    "Specialty-Evade-2": "2",
    "Specialty-Strike-2": "1",
    "Specialty-Defense-3": "2",
    "Specialty-Priority-3": "3",
    "Specialty-Hit_Points-1": "9",
    "weapon-name-1": "Patience",
    "weapon-Size-1": "Heavy",
    "weapon-Type-1": "Firearm",
    "weapon-AptoUse-1": "2",
    "weapon-APtoReady-1": "1",
    "weapon-Accuracy-1": "1",
    "weapon-DamageClassTier1-1": "7",
    "weapon-Size-2": "light",
    "weapon-Type-2": "melee",
    "weapon-AptoUse-2": "0",
}


def character(boxes, name="Odile"):
    attribs = [{"name": box, "current": value, "max": ""} for box, value in boxes.items()]
    return {"schema_version": 2, "name": name, "attribs": attribs}


def only(document):
    (found,) = read_pasted(json.dumps(document)).found
    return found


@pytest.mark.parametrize("wrapped", [False, True])
def test_a_whole_character(wrapped):
    found = only({"character": character(BOXES)} if wrapped else character(BOXES))
    assert found.sheet == Sheet(
        "Odile",
        description="Satyr",
        hp=26,
        wounds=13,
        speed=35,
        accuracy=3,
        evade=3,
        strike=1,
        defense=3,
        priority=4,
        dexterity=5,
        sciences=1,
        armor="medium",
        weapons=(
            Weapon("heavy firearm", "Patience", accuracy=1, damage_class=7),
            Weapon("light melee"),
        ),
        skills={"agility": 2, "marksmanship": 3, "bio-flux": 1},
        specialties=("Snap Reload",),
    )
    assert (found.hp, found.wounds, found.unread) == (17, 11, ())


def test_armor_that_is_better_than_the_books():
    sheet = only(character(BOXES | {"armor-EvadePenalty": "-1", "armor-Soak": "5"})).sheet
    assert (sheet.evade, sheet.soak) == (4, 5)


def test_absent_totals_come_from_the_specialties():
    boxes = {"Specialty-Hit_Points-1": 9, "Specialty-Hit_Points-2": 8, "Specialty-Wounds-1": 1}
    found = only(character(boxes | {"Specialty-Speed-1": 5}))
    assert (found.sheet.hp, found.sheet.wounds, found.sheet.speed, found.hp) == (17, 13, 30, None)


def test_a_maximum_beside_its_current_value():
    found = only({"name": "Odile", "attribs": [{"name": "hit_points", "current": 0, "max": 9}]})
    assert (found.sheet.hp, found.hp) == (9, 0)


def test_what_is_not_understood_is_reported():
    odd = {"Evade": "good", "weapon-Size-2": "", "weapon-Type-2": "Sabre", "Religion": "None yet"}
    assert only(character(BOXES | odd)).unread == (
        "Evade: “good” is not a number",
        "A weapon (Sabre) is taken as medium melee",
        "Religion: “None yet”",
    )


def test_in_a_list_a_bad_character_spares_the_others():
    reading = read_pasted(json.dumps([character(BOXES, ""), character(BOXES)]))
    assert reading.problems == ("entry 1, name: a name is missing",)
    assert [(found.sheet.name, found.where) for found in reading.found] == [("Odile", "entry 2")]


def test_another_games_character_is_refused():
    with pytest.raises(BadInputError, match="none of the Tephra sheet's numbers"):
        only(character({"race": "Orc", "speed": 30, "strength": 18}))
