import json
from copy import deepcopy

import pytest

from tephra_desk.core.errors import BadInputError
from tephra_desk.exchange.tephra.imports.sources import read_pasted
from tephra_desk.rulesets.tephra.building.derive import explain
from tephra_desk.rulesets.tephra.sheet import Weapon

WEJ = {
    "format": "tephra-character",
    "version": 1,
    "character": {
        "name": "Wej",
        "player_name": "Zoë",
        "race": "elf",
        "level": 2,
        "xp": 5,
        "current_hp": 20,
        "wounds_taken": 3,
        "money_on_hand": 140,
        "money_in_bank": 1000,
        "fixed_traits": ["Big Boned", "tree-ripping-strength"],
        "random_traits": ["danger-sense"],
        "skills": {
            "Overpower": 5,
            "Brawl": 3,
            "Resilience": 3,
            "Agility": 1,
            "Frenzy": 1,
            "Faith": 1,
            "Bio-Flux": 0,
        },
        "specialties": [
            *(["learn-augments", 2], ["solid-assault", 1]),
            *(["heavy-handed", 1], ["thick-skin", 1]),
        ],
        "augments": ["Accurate"],
        "stories": ["highborne-elf", "Owes the Trust"],
        "notes": "Hates boats.",
    },
    "items": [
        {"name": "Knife", "kind": "melee", "size": "light", "slot": "carried", "dc": None},
        {
            "name": "Maul",
            "kind": "melee",
            "size": "heavy",
            "variants": ["polearm"],
            "material": "wood",
            "hands": 2,
            "ap_use": 2,
            "dc": "",
            "slot": "weapon1",
        },
        {"name": "Mail", "kind": "armor", "size": "medium", "eva_penalty": 1, "slot": "armor"},
        {"name": "Buckler", "kind": "deflection", "slot": "deflection"},
        {"name": "Torch", "kind": "gear", "quantity": 3, "slot": "carried"},
        {"name": "Old rifle", "kind": "firearm", "size": "heavy", "slot": "stored"},
    ],
    "effects": [],
}


def read(document=WEJ, **changes):
    document = deepcopy(document)
    document["character"] |= changes
    (found,) = read_pasted(json.dumps(document)).found
    return found


def test_the_totals_are_derived_from_the_choices():
    found = read()
    sheet = found.sheet
    # The first-level elf of tests/scripts/building, with Learn Augments' 4 hit points.
    assert (sheet.hp, sheet.wounds, sheet.strike, sheet.priority) == (39, 13, 5, 6)
    assert (sheet.brute, sheet.spirit, sheet.level, sheet.experience) == (14, -2, 2, 5)
    assert (found.hp, found.wounds, found.unread) == (20, 10, ())
    assert sheet.build.levels[1].specialties == ("Learn Augments",)
    assert (sheet.build.traits, sheet.description) == (("Danger Sense",), "Dalvozzean elf")
    assert sheet.stories == ("Highborne Elf", "Owes the Trust")
    assert sheet.notes.splitlines() == [
        *("Played by Zoë.", "In the bank: 10 kings."),
        *("Augments known: Accurate.", "Hates boats."),
    ]


def test_items_go_by_their_slots():
    sheet = read().sheet
    assert sheet.weapons == (
        Weapon("heavy melee", "Maul", variants=("polearm",), material="wood"),
        Weapon("light melee", "Knife", stowed=True),
    )
    assert (sheet.armor, sheet.soak, sheet.deflector) == ("medium", None, "shield")
    assert explain(sheet, "evade")[-1] == "+1 by hand"  # Medium armor's penalty is 2.
    assert (sheet.gear, sheet.money) == (("Torch ×3", "Old rifle (stored)"), 140)


@pytest.mark.parametrize("ace", [{}, {"Ace": 2}])
def test_a_farishtaa_has_two_points_in_ace_whether_or_not_they_are_written(ace):
    skills = WEJ["character"]["skills"] | ace
    sheet = read(race="Farishtaa", skills=skills, fixed_traits=[], random_traits=[]).sheet
    assert sheet.skills["ace"] == 2


def test_a_missing_level_is_told_by_the_specialties():
    assert read(level=None).sheet == read().sheet


def test_what_is_not_understood_is_said():
    found = read(
        specialties=[["moon-walk", 1], 7],
        skills={"Brawl": "lots", "Knitting": 2},
        current_hp=None,
        hair="red",
    )
    said = "\n".join(found.unread)
    for words in ("moon-walk", "A specialty without a name", "“lots”", "Knitting", "hair"):
        assert words in said
    assert found.hp is None


@pytest.mark.parametrize(("change", "cause"), [({"race": "Orc"}, "Orc"), ({"name": ""}, "name")])
def test_a_character_is_refused_with_the_cause(change, cause):
    with pytest.raises(BadInputError, match=cause):
        read(**change)


@pytest.mark.parametrize("odd", [None, True, -1, 10**30, 1.5, "", "x" * 99, [[]], [{}], {"a": []}])
def test_any_field_may_hold_anything(odd):
    holders = [lambda d: d, lambda d: d["character"]]
    holders += [lambda d, place=place: d["items"][place] for place in (1, 2, 4)]
    for holder in holders:
        for key in holder(WEJ):
            document = deepcopy(WEJ)
            holder(document)[key] = odd
            try:
                assert read_pasted(json.dumps(document)).found
            except BadInputError:
                assert key in ("format", "character", "race", "name")


def test_spares_of_what_is_wielded_or_worn_are_gear():
    document = deepcopy(WEJ)
    for item, quantity in zip(document["items"], (4, 2, 2, 1), strict=False):
        item["quantity"] = quantity
    sheet = read(document).sheet
    assert sheet.weapons == read().sheet.weapons
    assert sheet.gear == ("Knife ×3", "Maul", "Mail", *read().sheet.gear)
