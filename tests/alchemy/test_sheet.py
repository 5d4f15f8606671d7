"""Typed stat blocks, their homebrew, and the names that are refused."""

import pytest
from msgspec.structs import replace

from tephra_desk.core.errors import BadInputError
from tephra_desk.core.modifiers import total
from tephra_desk.rulesets.alchemy import catalog, formulas, known, legality, outfitting
from tephra_desk.rulesets.alchemy.arms import arms_of
from tephra_desk.rulesets.alchemy.book import book
from tephra_desk.rulesets.alchemy.building import figures
from tephra_desk.rulesets.alchemy.sheet import content_of
from tests.alchemy.sheets import typed


def arm(name, weapon=None, **fields):
    return arms_of(typed(weapons=[{"name": name} | (weapon or {})], **fields))[0]


def brewed(**power):
    return {"homebrew": {"powers": [{"name": "Odd"} | power]}}


def test_a_name_is_enough():
    sheet = typed()
    numbers = figures(sheet)
    assert (numbers.health.value, numbers.dodge.value, numbers.speed.value) == (20, 10, 10)
    assert [(each.name, each.damage_text) for each in arms_of(sheet)] == [("Fist", "1d3")]


def test_typed_pools_and_a_printed_defense_are_final():
    sheet = typed(hp=33, defense=14, dexterity=1, hide=3, talents={"Vitality": "master"})
    numbers = figures(sheet)
    assert (numbers.health.value, numbers.parry.value, numbers.dodge.value) == (33, 14, 14)
    assert numbers.armor.value == 3


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"spells": ["Hastee"]}, "Ada: 'Hastee' is no spell; try Haste"),
        ({"focuses": ["stealth"]}, "is no focus; try Stealth"),
        ({"armor": {"name": "Leather", "material": "Tin"}}, "'Tin' is no material"),
        ({"weapons": [{"name": "Dagger", "runes": [{"name": "Zap"}]}]}, "'Zap' is no rune"),
        ({"weapons": [{"name": "Pistol", "variants": ["Big"]}]}, "'Big' is no variant"),
        ({"consumables": {"Healing Potion": 1}}, "try .*Basic Healing Potion"),
        ({"build": {"race": "Goblin", "class": "Bard"}}, "'Goblin' is no race; try .*Halfling"),
        ({"ship": {"guns": {"Laser": 1}}}, "'Laser' is no ship's weapon"),
        ({"ship": {}, "build": {"race": "Orc", "class": "Bard"}}, "a ship has no race"),
        ({"level": 21}, "levels stop at 20"),
        ({"choices": {"Epic": "dancing"}}, "Epic: 'dancing' is no stunt table"),
        ({"choices": {"Luck": "combat"}}, "'Luck' is no entry that offers a choice"),
        ({"homebrew": {"armor": [{"rating": 2}]}}, "homebrew armor needs a name"),
        ({"homebrew": {"spells": [{"name": "Zap", "arcana": "Zip"}]}}, "Zap: 'Zip' is no arcana"),
        ({"homebrew": {"weapons": [{"name": "Zap", "damage": "2d"}]}}, "'2d' is no amount"),
        ({"homebrew": {"weapons": [{"name": "Zap", "damage": "sp"}]}}, "no number on a sheet"),
        (brewed(when=["raining"]), "write a fact as 'if raining'"),
        (brewed(when=["group"]), "takes the weapon group after it"),
        (brewed(use="reaction"), "needs a trigger"),
        (brewed(resist={"using": ["Grit"]}), "'Grit' is no ability or focus"),
        (brewed(effects=[{"do": "condition", "add": "Sad"}]), "'Sad' is no condition"),
        (brewed(effects=[{"do": "damage", "amount": "1d6+luck"}]), "'luck', which is no quantity"),
        (brewed(effects=[{"do": "damage", "amount": "999d6"}]), "at most 100"),
        (brewed(effects=[{"do": "damage", "amount": 1, "element": "{}"}]), "is no element"),
    ],
)
def test_what_means_nothing_is_refused(fields, message):
    with pytest.raises(BadInputError, match=message):
        typed(**fields)


def test_homebrew_fills_in_the_core_book_for_its_own_sheet_alone():
    blast = {"name": "Flame Jet", "arcana": "Fire", "effects": [{"do": "damage", "amount": "2d6"}]}
    quick = [{"effects": [{"do": "modify", "stats": ["initiative"], "by": 2}]}]
    homebrew = {
        "spells": [blast],
        "talents": [{"name": "Quick Reflexes", "novice": quick}],
        "armor": [{"name": "Boiler Plate", "weight": "heavy", "rating": 9, "penalty": 6}],
        "stunts": [{"name": "Headbutt", "sp": 2}],
    }
    sheet = typed(
        homebrew=homebrew,
        arcana={"Fire": "novice"},
        talents={"Quick Reflexes": "novice"},
        armor={"name": "Boiler Plate"},
    )
    numbers = figures(sheet)
    assert [spell.name for spell in known.spells_of(sheet)] == ["Flame Jet"]
    assert (numbers.initiative.value, numbers.armor.value, numbers.speed.value) == (2, 9, 4)
    assert content_of(sheet).stunts_of("combat")[-1].name == "Headbutt"
    assert "Flame Jet" not in book().spells
    listed = [(each.kind, each.homebrew) for each in catalog.homebrew_entries(sheet.homebrew)]
    assert listed == [("spell", True), ("stunt", True), ("talent", True), ("armor", True)]


@pytest.mark.parametrize(
    ("formula", "dice", "fixed"),
    [(3, 0, 3), ("1d6-1", 1, -1), ("2d6 + Willpower + extra/2", 2, 6), ("-2*willpower", 0, -8)],
)
def test_formulas(formula, dice, fixed):
    read = formulas.read(formula)
    assert (read.dice, read.fixed({"willpower": 4, "extra": 5})) == (dice, fixed)


def test_a_weapon_adds_the_right_abilities():
    scores = {"strength": 1, "dexterity": 3, "perception": 2, "willpower": 4, "accuracy": 2}
    assert arm("Long Sword", **scores).damage_text == "2d6+1"
    assert arm("Rapier", **scores).damage_text == "1d6+6"
    assert arm("Whip", talents={"Chain Fighting Style": "journeyman"}, **scores).damage_text == (
        "1d6+3"
    )
    rifle = arm("Rifle", focuses=["Firearms"], **scores)
    assert (total(rifle.attack), rifle.damage_text) == (2 + 2 + 1, "2d6+5")
    blast = arms_of(typed(powers=["Arcane Blast", "Big Blast"], **scores))[0]
    assert (blast.damage_text, blast.short, blast.long, blast.trained) == ("1d6+4", 24, 0, True)
    assert arm("Shuriken", strength=3).long == 6


def test_materials_and_variants_change_a_weapon():
    bow = arm("Longbow", {"material": "Oak"}, strength=1)
    assert (bow.damage_text, bow.short, bow.long, bow.too_heavy) == ("1d6+6", 29, 58, True)
    musket = arm("Rifle", {"variants": ["Front Loading"]}, strength=3)
    assert (total(musket.attack), musket.kind.magazine, musket.kind.reload) == (-1, 1, "round")
    assert not arm("Rifle", weapon_groups=["Bows"]).trained
    assert arm("Club", weapon_groups=["Bows"]).in_words == "Club −2, 1d6 halved, untrained"


def test_every_arm_has_its_own_name():
    weapons = [{"name": "Dagger"}, {"name": "Dagger"}, {"name": "Sword Gunblade"}]
    arms = arms_of(typed(weapons=weapons, shield={"name": "Buckler"}))
    assert [each.name for each in arms] == [
        *("Dagger", "Dagger #2", "Sword Gunblade", "Sword Gunblade (Pistol)"),
        *("Shield Bash", "Fist"),
    ]


def test_what_the_figures_count_is_not_left_for_the_fight_too():
    runes = [
        {"name": "Rune of Striking", "grade": "master"},
        {"name": "Rune of Bane", "choice": "dragon"},
    ]
    powers = ["Hardy", "Luck", "Melee Lethality", "Ranged Lethality"]
    sheet = typed(weapons=[{"name": "Hook Sword", "runes": runes}], powers=powers, intelligence=2)
    sword, fist = arms_of(sheet)
    assert (total(sword.attack), total(fist.attack), sword.damage_text) == (3, 0, "1d6+2")
    left = {power.name: power for power in sword.powers}
    assert list(left) == ["Trip", "Rune of Bane (novice)", "Luck"]
    assert left["Rune of Bane (novice)"].effects[0].when == ("they-are dragon",)
    assert "Hardy" not in [power.name for power in known.in_play(sheet)]


def test_a_choice_is_written_into_its_power():
    sheet = typed(powers=["Epic"], arcana={"Cold": "master"})
    assert known.in_play(sheet) == ()
    chosen = replace(sheet, choices={"Epic": "magic", "Cold Arcana": "Mighty Spell"})
    assert [power.effects[0].when for power in known.in_play(chosen)] == [
        ("table magic",),
        ("arcana Cold", "stunt Mighty Spell"),
    ]


def test_a_test_takes_the_best_focus():
    sheet = typed(intelligence=1, willpower=2, focuses=["Morale"], improved_focuses=["Hex Arcana"])
    assert total(known.bonus_for(sheet, "Self-Discipline", "Morale")) == 4
    assert total(known.bonus_for(sheet, "any arcana focus")) == 4
    assert total(known.bonus_for(sheet, "willpower")) == 2


def test_prices():
    sheet = typed(
        armor={"name": "Leather", "material": "Rough Hide"},
        weapons=[
            {"name": "Long Sword", "material": "Elven Steel"},
            {"name": "Rifle", "variants": ["Tesla"], "runes": [{"name": "Rune of Striking"}]},
        ],
    )
    prices = [outfitting.price(piece, book()).value for piece in outfitting.pieces(sheet)]
    assert prices == [8, 72, 40 + 10 + 15 + 20]


def test_equipment_that_cannot_be_made_says_why():
    sheet = typed(
        armor={"name": "Leather", "material": "Steel"},
        weapons=[
            {"name": "Shotgun", "variants": ["Turret"]},
            {"name": "Maul", "runes": [{"name": "Rune of Resistance"}]},
        ],
        blessings=["Luck"],
    )
    assert legality.problems(sheet) == (
        "Leather is made of leather, so it cannot be of Steel.",
        "Maul has room for 0 runes, not 1.",
        "Maul takes weapon and utility runes, not Rune of Resistance.",
        "Choose the element of the Rune of Resistance on Maul.",
        "Shotgun has no Turret variant.",
        "Maul needs Strength 3.",
        "Willpower 0 is too little to hold 1 blessing.",
    )
