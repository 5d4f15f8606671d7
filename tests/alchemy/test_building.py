"""The numbers that follow from a character's choices, and what is not legal."""

import pytest

from tephra_desk.rulesets.alchemy import building, catalog, known, legality
from tephra_desk.rulesets.alchemy.book import book
from tephra_desk.rulesets.alchemy.building import built, figures
from tephra_desk.rulesets.alchemy.sheet import check_sheet
from tests.alchemy.sheets import character, typed

RANGER = {
    "background": "Survivor",
    "background_focus": "Tracking",
    "race_focus": "Seeing",
    "benefits": [5, 7],
    "abilities": {"dexterity": 2, "perception": 2},
    "weapon_groups": ["Bows", "Axes"],
    "talents": {"Archery Style": "novice", "Scouting": "novice"},
}
THIRD_LEVEL = RANGER["talents"] | {"Scouting": "journeyman"}


def ranger(level=1, **changes):
    return character("Ranger", "Forest Elf", RANGER | changes, level=level)


def test_base_30_constitution_10_and_level_20_give_120_health():
    sheet = character("Fighter", build={"abilities": {"constitution": 10}}, level=20)
    assert sheet.hp == 120
    assert figures(sheet).health.reasons == (
        "+30 Fighter",
        "+50 for Constitution 10",
        "+40 for level 20",
    )


def test_willpower_1_and_level_14_give_43_mana():
    assert character("Sorcerer", build={"abilities": {"willpower": 1}}, level=14).mana == 43


def test_race_talents_focuses_and_runes_add_to_the_pools():
    ring = [{"name": "Ring", "runes": [{"name": "Rune of Health", "grade": "master"}]}]
    hardy = {"talents": {"Vitality": "master"}, "focuses": ["Fortitude"]}
    assert character("Barbarian", "Dwarf", hardy, items=ring).hp == 30 + 5 + 2 + 2 + 4 + 2 + 6
    clear = {"talents": {"Clarity": "journeyman"}, "improved_focuses": ["Magic"]}
    assert character("Sorcerer", "Dark Elf", clear).mana == 10 + 2 + 2 + 2 + 3
    assert character("Thief", "Dark Elf").mana == 0


def test_a_build_fills_in_the_stat_block():
    sheet = ranger()
    assert (sheet.dexterity, sheet.perception, sheet.speed) == (3, 3, 15)
    # The benefit's weapon group was had already, so it gives the focus.
    assert sheet.focuses == ("Seeing", "Tracking", "Bows")
    assert sheet.powers == ("Forest Kinship", "Elven Magic", "Deadly Shot", "Rogue's Armor")
    assert (figures(sheet).notice.value, building.notice(sheet, "Seeing").value) == (13, 15)
    assert legality.problems(sheet) == ()
    assert built(sheet) == sheet


def test_parry_takes_the_focus_or_the_shield_and_dodge_the_shield():
    def defenses(shield, weapon="Long Sword"):
        focuses, weapons = ["Heavy Blades", "Bows"], [{"name": weapon}]
        sheet = typed(fighting=3, dexterity=1, focuses=focuses, weapons=weapons, shield=shield)
        return figures(sheet).parry.value, figures(sheet).dodge.value

    assert defenses(None) == (15, 11)
    assert defenses({"name": "Buckler"}) == (15, 12)
    assert defenses({"name": "Kite", "material": "Steel"}) == (17, 15)
    assert defenses(None, "Longbow") == (13, 11)
    assert defenses(None, "Flail") == (14, 12)


def test_armor_slows_and_strains():
    def worn(name, material="", **fields):
        numbers = figures(typed(armor={"name": name, "material": material}, **fields))
        return numbers.armor.value, numbers.speed.value, numbers.strain.value

    assert worn("Full-Plate") == (10, 5, 6)
    assert worn("Full-Plate", "Elven Steel") == (12, 6, 5)
    assert worn("Full-Plate", talents={"Armored Mage": "master"}) == (10, 7, 6)
    assert worn("Studded Leather", powers=["Rogue's Armor"]) == (4, 10, 2)
    assert worn("Light Clothing", "Rags", powers=["Hardy", "Thick Skin"]) == (2, 10, 0)
    assert worn("Leather", powers=["Hardy"]) == (3, 10, 1)


def test_a_healer_casts_with_zeal_and_has_the_deitys_gifts():
    build = {"abilities": {"willpower": 3}, "arcana": {"Hex": "journeyman"}}
    sheet = character("Healer", build=build, deity="Vali", level=3)
    assert (figures(sheet).spellpower_name, figures(sheet).spellpower.value) == ("Zeal", 13)
    assert building.spellpower(sheet, "Hex").value == 15
    assert ("Shadow" in sheet.arcana, "Light Blades" in sheet.weapon_groups) == (True, True)
    spells = [spell.name for spell in known.spells_of(sheet)]
    assert spells == ["Vulnerability Hex", "Paralyze", "Death Cloud"]


def test_a_gears_upgrades():
    sheet = character("Fighter", "Gear", {"upgrades": ["Heavy", "Winged"]})
    numbers = figures(sheet)
    assert (sheet.strength, sheet.communication, numbers.armor.value) == (1, -1, 3)
    assert (numbers.speed.value, numbers.flight.value) == (9, 11)


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"race_focus": "Might"}, "Choose Seeing or Acrobatics as the Forest Elf focus."),
        ({"benefits": [5]}, "A race gives 2 benefits, not 1."),
        ({"background": ""}, "Choose a background."),
        ({"improved_focuses": ["Bows"]}, "A focus can be improved from level 11."),
        (
            {"weapon_groups": ["Axes", "Spears"]},
            "Choose 1 more weapon group from Bows, Crossbows or Firearms.",
        ),
        ({"weapon_groups": ["Bows"]}, "Choose 1 more weapon group."),
        (
            {"weapon_groups": ["Bows", "Axes", "Spears"]},
            "A level 1 Ranger has 2 chosen weapon groups, not 3.",
        ),
        (
            {"talents": {"Archery Style": "journeyman", "Scouting": "novice"}},
            "A level 1 Ranger has 2 talent grades, not 3.",
        ),
        ({"arcana": {"Cold": "novice"}}, "A level 1 Ranger has 0 arcana grades, not 1."),
        (
            {"level": 3, "talents": RANGER["talents"] | {"Hunting": "novice"}},
            "Hunting needs Intelligence 2.",
        ),
        (
            {"level": 4, "talents": THIRD_LEVEL, "specializations": {"Blade Dancer": "novice"}},
            "Blade Dancer needs Performance.",
        ),
        ({"level": 3}, "Choose 1 more talent grade, for level 3."),
        ({"level": 4, "talents": THIRD_LEVEL}, "Choose 1 more specialization grade, for level 4."),
        ({"level": 3, "upgrades": ["Winged"]}, "The Forest Elf race allows 0 upgrades, not 1."),
    ],
)
def test_what_is_not_legal_says_why(changes, problem):
    assert legality.problems(ranger(**changes)) == (problem,)


def test_each_kind_of_gain_that_is_unspent_is_listed_with_its_levels():
    assert {
        "Choose 2 more talent grades, for levels 2 and 5.",
        "Choose 1 more specialization grade, for level 4.",
        "Choose 2 more arcana grades, for levels 3 and 5.",
    } <= set(legality.problems(character("Sorcerer", level=5)))
    fighter = legality.problems(character("Fighter", level=4))
    assert "Choose 1 more weapon group, for level 4." in fighter


def test_classes_and_deities_limit_magic_and_specializations():
    healer = character("Healer", build={"arcana": {"Chaos": "novice"}}, deity="Jerik")
    assert "The Chaos arcana is anathema to Jerik." in legality.problems(healer)
    build = {"arcana": {"Cold": "novice"}, "specializations": {"Sword Master": "novice"}}
    found = " ".join(legality.problems(character("Bard", build=build, level=4)))
    assert "Illusion and Shadow, not Cold." in found
    assert "Sword Master is for warriors." in found


def test_either_way_meets_a_need():
    master = book().specializations["Sword Master"]
    single = {"Single Weapon Style": "novice"}
    assert legality.unmet(typed(accuracy=2, talents=single), master)
    for talents in ({"Single Weapon Style": "master"}, single | {"Dual Weapon Style": "novice"}):
        assert legality.unmet(typed(accuracy=2, talents=talents), master) == []


@pytest.mark.parametrize("calling", list(book().classes))
def test_every_class_builds_with_every_race_at_the_top_level(calling):
    for race in book().races:
        sheet = character(calling, race, {"benefits": [6, 9]}, level=20, deity="Aroborous")
        check_sheet(sheet)
        assert "Epic" in sheet.powers
        assert catalog.sheet_entry(sheet).terms["Health"] == str(figures(sheet).health.value)
        assert "Choose a background." in legality.problems(sheet)
