import textwrap
from functools import partial

import pytest
from msgspec.structs import replace

from tephra_desk.core.errors import BadInputError
from tephra_desk.exchange.tephra.imports.sources import read_file, read_pasted
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.sheet import Sheet, Weapon
from tests.exchange.samples import SERGEANT, sheets

EXPECTED = Sheet(
    "Harbour Sergeant",
    "adversary",
    hp=31,
    wounds=13,
    ap=4,
    speed=25,
    accuracy=2,
    evade=1,
    strike=5,
    defense=2,
    priority=3,
    brute=3,
    cunning=-1,
    sciences=1,
    armor="medium",
    soak=4,
    deflector="shield",
    weapons=(
        Weapon("medium melee", "Boarding Axe", damage_class=7),
        Weapon("heavy firearm", "Flintlock Rifle", accuracy=2, ap=3),
    ),
    skills={"resilience": 3, "bio-flux": 1},
    specialties=("Crushing Grip", "Staggering Strike"),
    notes="Hooks rigging to pull it down.\nGuard: Brigandine (medium metal armor) and shield",
)
PASTED = {
    "as typed": SERGEANT,
    "one line": " ".join(SERGEANT.split()),
    "a word a line": "\n".join(SERGEANT.split()),
    "double spaced": SERGEANT.replace("\n", " \r\n\r\n"),
    "ligatures": SERGEANT.replace("fl", "ﬂ"),
    "typographic minus": SERGEANT.replace(" -1", " −1").replace("Eva: −", "Eva: –"),
    "split words": SERGEANT.replace("Resil", "Resil-\n").replace("Bio-", "Bio-\n"),
    "page furniture": SERGEANT.replace("Skills\n", "82\nGear\nChapter 5\nSkills\n"),
    "no colons": SERGEANT.replace(": +", " +").replace(": -", " -").replace("P: ", "P "),
    "long labels": SERGEANT.replace("Acc:", "accuracy:").replace("HP:", "Hit Points:"),
    "Markdown": "## " + SERGEANT.replace("HP:", "**HP:**").replace("Attacks", "### Attacks"),
    **{f"{width} wide": textwrap.fill(SERGEANT, width) for width in range(16, 80, 7)},
}

# The book's numbers and layout, around prose of our own.
ANIMALS = """\
Horses
Big, patient and always hungry, they pull half of the city's carts.
AP: 3 Cost: 100 princes
HP: 16 Wounds: 9
Priority: +0 Speed: 50 feet
Note: Takes a rider.
Guard
Hide (natural organic armor)
Eva: -1 Def: +1
Soak: 3 | 6 | 9 | 12
Note: Four legs, no arms.
Attacks
Hoof (2 AP)
Natural Medium Weapon
Acc: +0 Stk: +1 Damage: 6 | 12 | 18 | 24
Skills Attributes Agility: +2 Brute: +3 Brawl: +1 Cunning: +0 Overpower: +1 Dexterity: +2
Resilience: +2 Spirit: +1 Shamanism: +1 Sciences: +0
Reference
Specialties: Gallop, Large
Stories: Four-Legged, Natural Armor

Canines
From lapdogs to wolves, they all come running when supper is served.
AP: 3 Cost: 35 princes
HP: 12 Wounds: 8
Priority: +0 Speed: 40 feet
Guard
Hide (natural organic armor)
Eva: +0 Def: +0
Soak: 2 | 4 | 6 | 8
Attacks
Bite (2 AP)
Natural Medium Weapon
Acc: +1 Stk: +3 Damage: 6 | 12 | 18 | 24 Note: Its strike grows by +1 in a pack.
Skills Attributes
Espionage: +1 Brute: +2 Frenzy: +1 Cunning: +4 (+2 on a scent Resilience: +1 or on guard)
Showmanship: +2 Dexterity: +1 Tactical: +2 Spirit: +0 Sciences: +0
Special Actions Howl (2 AP)
Friends nearby gain (Showmanship +2: +1 | +2 | +3 | +4 ) strike.
Reference
Specialties: Bounding Lunge, Howl
Stories: Four-Legged, Guard, Natural Armor, Pack Instincts, Scent

Birds of Prey
Hooded hawks wait on the glove until somebody points at a pigeon.
AP: 3 Cost: 45 princes
HP: 11 Wounds: 8
Priority: +0 Speed: 25 feet, 45 feet flight
Guard
Unarmored
Eva: +1 Def: +0
Soak: 0 | 0 | 0 | 0
Note: Wings, but no arms.
Attacks
Talon (2 AP)
Natural Light Weapon
Acc: +3 Stk: +1 Damage: 4 | 8 | 12 | 16 Note: A dive pits brute against its agility (+2).
Skills Attributes
Ace: +1 Brute: +1 Agility: +2 Cunning: +3 (+10 when noticing) Espionage: +2 Dexterity: +3
Resilience: +1 Spirit: +0 Tactical: +1 Sciences: +0
Stances
Thermal Gliding
Twice as fast aloft.
Reference
Specialties: Death from Above, Thermal Gliding
Stories: Eagle Eye, Innate Sense of Direction (never lost, wherever it is released), Small, Wings
"""


def numbers(sheet):
    lists = dict.fromkeys(("specialties", "traits", "stories", "tags"), ())
    return replace(sheet, description="", notes="", tactics="", **lists)


def only(text):
    (found,) = read_pasted(text).found
    return found


@pytest.mark.parametrize("way", PASTED)
def test_a_block_reads_the_same_however_it_was_pasted(way):
    found = only(PASTED[way])
    assert (found.sheet, found.unread) == (EXPECTED, ())


def rewrapped(block, width):
    name, rest = block.split("\n", 1)
    return f"{name}\n{textwrap.fill(rest, width)}"


@pytest.mark.parametrize(
    "paste",
    [
        str,
        lambda block: " ".join(block.split()),
        *(partial(rewrapped, width=width) for width in (18, 24, 39, 57)),
    ],
)
def test_the_books_animals_agree_with_the_library(paste):
    blocks = map(paste, ANIMALS.split("\n\n"))
    read = sheets(read_pasted("\n\n".join(blocks)))
    assert list(map(numbers, read)) == list(map(numbers, book().animals.values()))
    assert read[1].specialties == ("Bounding Lunge", "Howl")
    assert read[2].stories == ("Eagle Eye", "Innate Sense of Direction", "Small", "Wings")
    assert "Howl (2 AP) Friends nearby" in read[1].notes
    assert "Cunning: +3 (+10 when noticing)" in read[2].notes


@pytest.mark.parametrize("way", ["as typed", "one line", "double spaced"])
@pytest.mark.parametrize("between", ["\n", "\n\n", "\n\n---\n\n"])
def test_several_blocks(way, between):
    blocks = [PASTED[way].strip().replace("Harbour Sergeant", name) for name in ("Ada", "Guard")]
    expected = [replace(EXPECTED, name=name) for name in ("Ada", "Guard")]
    assert sheets(read_pasted(between.join(blocks))) == expected


def test_a_terse_block():
    text = (
        "Name: dock thug\nRole: Villain\nHP 9, Acc +1, Eva 0\nArmor: heavy\nSkills: Brawl +2, Ace 1"
    )
    skills = {"brawl": 2, "ace": 1}
    expected = Sheet(
        "dock thug", "villain", hp=9, accuracy=1, evade=3, armor="heavy", skills=skills
    )
    assert only(text).sheet == expected


def test_printed_totals_already_include_the_weapons_make():
    sheet = only(
        "Wick\nHP: 9\nChair (2 AP) Impromptu Medium Weapon Acc: -2 Stk: -3 Damage: 6\n"
        "Pike (2 AP) Heavy Polearm Acc: +1 Stk: +2 Damage: 7\n"
        "Long Tom (2 AP) Heavy Firearm, high damage Acc: +1 Damage: 9"
    ).sheet
    assert (sheet.accuracy, sheet.strike) == (1, 0)
    assert sheet.weapons == (
        Weapon("medium melee", "Chair", variants=("impromptu",)),
        Weapon("heavy melee", "Pike", variants=("polearm",), strike=2),
        Weapon("heavy firearm", "Long Tom", ammo="high damage", damage_class=7),
    )


def test_guesses_and_leftovers_are_reported():
    found = only("Wick\nHP: 9 Morale: 7\nAttacks\nRevolver\nAcc: +1 Damage: 4 | 8 | 12 | 20")
    assert found.sheet.weapons == (Weapon("medium firearm", "Revolver"),)
    assert found.unread == (
        "“Morale: 7”, after “HP: 9” in line 2, is not understood",
        "Damage “4 | 8 | 12 | 20” is taken as 4 for each tier",
        "Revolver is taken as medium firearm",
    )


@pytest.mark.parametrize(
    ("block", "problem"),
    [
        ("Wick\nAP: 3 HP: lots", "line 2, column 7: “HP:” needs a whole number"),
        ("Wick\nAP: 3 HP: 2d6", "line 2, column 7: “HP:” needs a whole number"),
        ("Wick\nHP: 3 AP: 99", "line 2, column 7: ap: the most allowed is 24"),
        ("AP: 3 HP: 9", "line 1, column 1: this stat block needs its name"),
        ("Ada\nBo\nAP: 3 AP: 3 HP: 9 HP: 8", "line 3, column 7: two stat blocks are mixed"),
    ],
)
def test_a_bad_block_names_its_line_and_column_and_spares_the_next(block, problem):
    reading = read_pasted(f"{block}\n\n{SERGEANT}")
    assert [found.sheet for found in reading.found] == [EXPECTED]
    (reported,) = reading.problems
    assert reported.startswith(problem)


@pytest.mark.parametrize("bullet", ["- ", "* ", "• ", "  + ", "\uf0b7\t"])
def test_bullets_are_no_part_of_a_name(bullet):
    text = "Baron\nHP: 44\nDef:\n- 2\nAttacks\n@Steam Maul (2 AP)\nHeavy Melee\nAcc: +3\n"
    text += "2. Boot (1 AP)\nUnarmed\nAcc: +3\nGear:\n@Rope\n@Tin cup"
    (baron,) = sheets(read_pasted(text.replace("@", bullet)))
    assert [weapon.name for weapon in baron.weapons] == ["Steam Maul", "Boot"]
    assert (baron.gear, baron.defense) == (("Rope", "Tin cup"), -2)


@pytest.mark.parametrize("mark", ["'", "\u2019", "\u2032"])
def test_a_foot_mark_is_feet_in_a_block_and_in_a_roster(mark):
    for text in ("Kite\nHP: 9 Speed: 30@, fly 45@", "name,speed,flight\nKite,30@,45@"):
        (kite,) = sheets(read_pasted(text.replace("@", mark)))
        assert (kite.speed, kite.flight) == (30, 45)
    assert read_pasted(f"name,hp\nKite,30{mark}").problems


@pytest.mark.parametrize("top", ["HP 30, Wounds 9, AP 4", "AP 4 HP 30 Wounds 9", "HP 30\nAP 4"])
def test_a_block_without_colons_stands_among_those_with_them(top):
    tom = f"Old Tom\n{top}\nArmor: medium\nAcc +2\nWeapons: heavy melee, bite, wit"
    text = f"Pirate\nHP: 18\nNote: calls a rat of HP 5\n\n{tom}\n\nRat\nHP: 12\nNote: at speed 5"
    reading = read_pasted(text)
    pirate, tom, rat = (each.sheet for each in reading.found)
    assert (pirate.hp, rat.notes) == (18, "at speed 5")
    assert (tom.name, tom.hp, tom.ap, tom.accuracy, tom.armor) == ("Old Tom", 30, 4, 2, "medium")
    assert [each.kind for each in tom.weapons] == ["heavy melee", "medium melee"]
    assert "“wit” is not" in reading.found[1].unread[-1]


def test_hit_points_in_a_sentence_begin_no_block():
    text = "Voss\nHP: 30 Initiative: +2\nNote: flees early.\nHas a bodyguard with HP: 20."
    (voss,) = (each.sheet for each in read_pasted(text).found)
    assert (voss.hp, voss.priority, "with HP: 20" in voss.notes) == (30, 2, True)


def test_a_sentence_under_the_weapons_is_no_weapon():
    (voss,) = read_pasted("Voss\nHP: 30\nWeapons: light melee\nFlees when he is hurt.").found
    assert [each.kind for each in voss.sheet.weapons] == ["light melee"]
    assert voss.unread == (
        "“Flees when he is hurt.”, after “Weapons:” in line 3, is not understood",
    )


@pytest.mark.parametrize("top", ["HP 20", "HP: 20"])
def test_numbers_may_stand_before_their_labels(top):
    (sailor,) = read_pasted(f"Sailor\n{top}\n4 AP, +2 Acc +1 Eva +3 Def").found
    assert [getattr(sailor.sheet, n) for n in ("ap", "evade", "defense")] == [4, 1, 3]


def test_a_line_that_breaks_after_a_label_is_read_in_order():
    (sailor,) = read_pasted("Sailor\nHP 20 AP\n4 Eva +1 Def\n+3").found
    assert [getattr(sailor.sheet, n) for n in ("ap", "evade", "defense")] == [4, 1, 3]


@pytest.mark.parametrize("between", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "baron",
    [
        "Baron\nLevel 4 Villain\nHP: 20",
        "Baron\nHP: 20\nLevel 4 Villain\nAP: 3",
        "Baron\nHP: 20\nLevel 4 Villain",
        "Baron\nlevel 4 gnome villain\nHP 20 AP 3",
        "Name: Baron\nLevel 4 Villain\nRole: Villain\nHP: 20",
    ],
)
def test_a_line_of_level_and_role_belongs_to_its_own_block(baron, between):
    reading = read_pasted(between.join(["Thug\nHP: 9", baron, "Guard Dog\nHP: 5"]))
    assert [(f.sheet.name, f.sheet.level, f.sheet.role, f.unread) for f in reading.found] == [
        ("Thug", 0, "adversary", ()),
        ("Baron", 4, "villain", ()),
        ("Guard Dog", 0, "adversary", ()),
    ]


def test_more_stat_blocks_than_a_paste_takes_come_from_a_file(tmp_path):
    text = "Thug\nHP: 9\n\n" * 1001
    with pytest.raises(BadInputError, match="limit of 1,000 pasted"):
        read_pasted(text)
    (tmp_path / "thugs.txt").write_text(text)
    assert len(read_file(tmp_path / "thugs.txt").found) == 1001


def test_missing_hit_points_are_remarked_on():
    bare, whole = read_pasted("Cook\nAP: 3\n\nGuard\nAP: 3 HP: 9").found
    assert (bare.unread, whole.unread) == (("there is no HP, so the usual number is assumed",), ())


def test_a_pool_may_have_a_comma_for_thousands():
    (big,) = sheets(read_pasted("Big\nHP: 1,200, Wounds: 1,000 AP: 3"))
    assert (big.hp, big.wounds, big.ap) == (1200, 1000, 3)


def test_a_block_with_no_hit_points_is_its_own_and_says_so():
    reading = read_pasted("Wick\nHP: lots\n\nNo Health\nAP: 3\n\nBig\nHP: 12\n\nCombat\nAP: 5")
    bare, big = reading.found
    assert (bare.sheet.name, big.sheet.name, big.sheet.hp, big.sheet.ap) == (
        "No Health",
        "Big",
        12,
        5,
    )
    assert bare.unread == ("there is no HP, so the usual number is assumed",)
    assert len(reading.problems) == 1


@pytest.mark.parametrize("between", ["\n", "\n\n"])
@pytest.mark.parametrize("block", ["@\nAcc: +# Eva: +#\nHP: 9", "@\nEva: +#\nAcc: +# HP: 9"])
def test_other_numbers_may_come_before_the_hit_points(block, between):
    cast = [("Ed Pike", 3, 3), ("Jo Pike", 1, 1), ("Al", 2, 2)]
    text = between.join(block.replace("@", name).replace("#", str(n)) for name, n, _ in cast)
    reading = read_pasted(text)
    assert [(each.name, each.accuracy, each.evade) for each in sheets(reading)] == cast
    assert not any(found.unread for found in reading.found)


@pytest.mark.parametrize("line", ["@ - #", "@ — #", "@ (#)", "@: #", "@, #", "@ | #"])
@pytest.mark.parametrize("arms", ["", ", Weapons: light melee"])
def test_a_block_on_one_line_keeps_no_punctuation(line, arms):
    line = line.replace("#", f"HP: 12, AP: 3, Acc: +2{arms}")
    reading = read_pasted("\n".join(line.replace("@", name) for name in ("Thug A", "Thug B")))
    weapons = (Weapon("light melee"),) * bool(arms)
    assert [(f.sheet.name, f.sheet.weapons, f.unread) for f in reading.found] == [
        ("Thug A", weapons, ()),
        ("Thug B", weapons, ()),
    ]


@pytest.mark.parametrize("pools", ["HP: 12/20 Wounds: 3 of 9", "HP 12 / 20, Wounds 3/9"])
def test_a_pool_may_say_what_is_left_of_it(pools):
    ann = only(f"Ann\n{pools}")
    assert (ann.hp, ann.sheet.hp, ann.wounds, ann.sheet.wounds, ann.unread) == (12, 20, 3, 9, ())
    assert "more left than the maximum" in read_pasted("Ann\nHP: 21/20").problems[0]


@pytest.mark.parametrize("text", ["Ann\nHP: 20\nSpecialties: @", "name,specialties\nAnn,@"])
def test_a_specialty_that_the_desk_does_not_know_is_remarked_on(text):
    (remark,) = only(text.replace("@", "Snap Reload; Crushng Grip")).unread
    assert "does not know the specialty “Crushng Grip”" in remark


@pytest.mark.parametrize("hp", ["2l", "1O", "20-25", "20 + 5", "3*10", "1 200", "12 (max 30)"])
def test_part_of_a_number_is_not_taken_for_the_whole(hp):
    reading = read_pasted(f"Hatter\nHP: {hp}\n\nMaid\nHP: 18")
    assert [each.sheet.name for each in reading.found] == ["Maid"]
    assert reading.problems == (
        f"line 2, column 1: “HP: {hp.replace('*', 'x')}” is not one number",
    )


@pytest.mark.parametrize(
    "damage", ["7, 14, 21, 28", "7 I 14 I 21 I 28", "7-14-21-28", "7, 14", "7 | 14 | 21 | 28 fire"]
)
def test_damage_stays_out_of_the_next_weapon(damage):
    text = f"Bill\nHP: 20\nSword (2 AP)\nDamage: {damage}\nPistol (2 AP)\nAcc: +4"
    sword, pistol = sheets(read_pasted(text))[0].weapons
    assert (sword.damage_class, pistol.name) == (7, "Pistol")


@pytest.mark.parametrize(
    "aside",
    [
        "Note: when enraged Stk: +4",
        "Special Actions\nRage (1 AP): gains Stk: +4 and Def: +2 for a turn",
    ],
)
def test_a_number_in_an_aside_is_not_the_characters_own(aside):
    (thug,) = sheets(read_pasted(f"Thug\nHP: 30\n{aside}"))
    assert (thug.hp, thug.strike, thug.defense, thug.weapons) == (30, 0, 0, ())


@pytest.mark.parametrize("pools", ["HP: 30\nCurrent HP: 12", "Current HP: 12\nMax HP: 30"])
def test_hit_points_given_twice_make_no_second_character(pools):
    reading = read_pasted(f"Maid\nHP: 18\n\nThug\n{pools}\nAcc: +3")
    assert [(each.sheet.name, each.sheet.accuracy) for each in reading.found] == [("Maid", 0)]
    assert "hit points are given twice" in reading.problems[0]


def test_a_name_taken_for_armor_is_reported():
    (found,) = read_pasted("Captain\nHP: 40\n\nYoung Tom\nEva: +5").found
    assert found.unread == ("“Young Tom” is taken as what it wears, and “Eva: +5” as its own",)


def test_rich_text_is_refused(read_saved):
    with pytest.raises(BadInputError, match="save it as plain text"):
        read_saved(rb"{\rtf1\ansi Lock Keeper\par AP: 3 HP: 21\par}")


def test_numbers_may_stand_first_on_line_after_line():
    found = only("Ogre\n40 HP 10 Wounds 4 AP\n+3 Acc +2 Eva")
    ogre = found.sheet
    assert (ogre.hp, ogre.ap, ogre.accuracy, ogre.evade, found.unread) == (40, 4, 3, 2, ())


def test_a_pool_split_by_a_space_is_refused_but_not_a_page_number():
    reading = read_pasted("Ogre\nAP: 3 HP: 4 0 Wounds: 12\n\nMaid\nHP: 18 82 Wounds: 9")
    assert reading.problems == ("line 2, column 7: “HP: 4 0” is not one number",)
    assert [each.sheet.hp for each in reading.found] == [18]


def test_a_minus_after_a_number_is_remarked_on():
    assert only("Ogre\nHP: 40 - AP: 3\nEva: 1- Def: +2").unread == (
        "“Eva: 1-” in line 3 is taken as 1; a minus goes before its number",
    )


@pytest.mark.parametrize("last", ["Eva: +1", "Gear: rope"])
def test_a_number_taken_from_under_another_name_is_remarked_on(last):
    remark = only(f"Ogre\nHP: 40\n{last}\nOgre Pup\nAP: 2").unread[-1]
    assert remark.startswith("“AP: 2” in line 5 joins this stat block; if “Ogre Pup” begins")
