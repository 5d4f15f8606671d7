"""The shipped content is whole, and names only what exists."""

from collections import Counter

import msgspec
import pytest

from tephra_desk.core.errors import BadInputError
from tephra_desk.rulesets.alchemy import catalog, formulas, legality
from tephra_desk.rulesets.alchemy.book import Book, book, read_book
from tephra_desk.rulesets.alchemy.circumstances import WORDS, circumstance
from tephra_desk.rulesets.alchemy.library import shipped
from tephra_desk.rulesets.alchemy.peoples import BENEFIT_ROWS
from tephra_desk.rulesets.alchemy.proofreading import powers_in, proofread
from tephra_desk.rulesets.alchemy.sheet import Sheet, check_sheet
from tephra_desk.rulesets.alchemy.terms import ABILITIES, GRADES
from tephra_desk.rulesets.alchemy.vocabulary import Damage, Flag, Modify, penetrates
from tephra_desk.rulesets.alchemy.wording import cost_text

COUNTS = {
    "races": 10,
    "upgrades": 10,
    "classes": 12,
    "deities": 17,
    "backgrounds": 40,
    "weapon_groups": 17,
    "specializations": 8,
    "stunts": 109,
    "armor": 11 + 3,
    "shields": 5 + 1,  # The Tesla shield comes in two strengths.
    "variants": 5,
    "materials": 32,
    "cybernetics": 10,
    "runes": 18,
    "potions": 8,
    "poisons": 9,
    "grenades": 12,
    "devices": 8,
    "totems": 6,
    "chords": 12,
    "spells": 52,
    "mishaps": 11,
    "blessings": 22,
    "ship_sizes": 3,
    "ship_guns": 10,
    "ship_modes": 3,
    "hulls": 9,
    "ship_upgrades": 7,
    "specialists": 5,
    "ship_ammunition": 8,
    "cargoes": 10,
    "ship_actions": 17,
    "places": 8,
}


def described():
    for section in Book.__struct_fields__:
        for entry in getattr(book(), section).values():
            yield from entry if isinstance(entry, tuple) else (entry,)


def powers():
    return [power for entry in described() for power in powers_in(entry)]


def test_the_counts_are_the_books():
    content = book()
    assert {section: len(getattr(content, section)) for section in COUNTS} == COUNTS
    assert sum(bool(talent.novice) for talent in content.talents.values()) == 17
    assert sum(not focus.core for focus in content.focuses.values()) == 25
    assert Counter(arcana.core for arcana in content.arcana.values()) == {False: 13, True: 11}
    assert Counter(quality.group for quality in content.qualities.values())[""] == 12
    items = Counter(item.group for item in content.items.values())
    assert [items[g] for g in ("Outfit", "Sundry", "Kit", "Game", "Gadget")] == [15, 15, 9, 5, 5]
    weapons = Counter((each.source, bool(each.short)) for each in content.weapons.values())
    assert [weapons["common", False], weapons["common", True]] == [39, 9]
    assert [weapons["ginseng", False], weapons["ginseng", True]] == [27, 4]
    assert weapons["firearm", True] == 4


@pytest.mark.parametrize(
    ("table", "costs"),
    [
        ("combat", "1+ 1 1 2 2 2 2 2 2 2 3 3 4 5"),
        ("advanced-combat", "3 3 4 4 4 6"),
        ("magic", "1–3 1–5 2 2 3 3 4 4 4 5 5"),
        ("advanced-magic", "1 2 2 3 4 4"),
        ("exploration", "1+ 2 2 3 3 4 4 4"),
        ("roleplaying", "1 2 2+ 3 3 4 4 5"),
        ("initiative", "1+ 2 2 3 3 4 5 6"),
        ("chase", "1–3 2 3"),
        ("research", "1 2 2 3 3 4 4 5 6"),
        ("firearm", "5"),
        ("grenade", "3"),
        ("divine", "1–3 1–5 2 2 3 3 4 4 6"),
        ("ship", "1 1+ 1 2 2+ 2–6 2 2 2 2 3 3 3 3+ 3 4 4 5 6"),
        ("ship-initiative", "1+ 2 3 4 5 6"),
    ],
)
def test_each_stunt_table_has_its_costs(table, costs):
    assert [cost_text(stunt) for stunt in book().stunts_of(table)] == [
        f"{cost} SP" for cost in costs.split()
    ]


def test_each_arcana_has_two_novice_spells_and_one_of_each_higher_grade():
    grades = {name: [] for name, arcana in book().arcana.items() if not arcana.core}
    for spell in book().spells.values():
        grades[spell.arcana].append(spell.grade)
    assert set(map(tuple, grades.values())) == {("novice", *GRADES)}


def test_every_roll_has_a_mishap():
    assert len({book().mishap(roll).name for roll in range(2, 13)}) == 11
    assert book().mishap(4).name == "Backlash"


def test_every_entry_names_only_what_exists():
    mistakes = []
    for entry in described():
        try:
            proofread(entry, book())
        except BadInputError as error:
            mistakes.append(f"{entry.name}: {error}")
    assert mistakes == []


def test_races_classes_deities_and_goods_name_only_what_exists():
    content = book()
    benefits = {*ABILITIES, *content.all_focuses, *(f"group {g}" for g in content.weapon_groups)}
    named = []
    for race in content.races.values():
        assert len(race.benefits) == len(BENEFIT_ROWS)
        named += [(race.benefits, benefits), (race.focuses, content.all_focuses)]
    for calling in content.classes.values():
        named += [(pick.of, content.weapon_groups) for pick in calling.group_picks]
        named += [(pick.of, content.talents) for pick in calling.talent_picks]
        named += [
            (calling.weapon_groups, content.weapon_groups),
            (calling.talents, content.talents),
            (calling.arcana + calling.allowed_arcana, content.arcana),
            (calling.second_level_focuses, content.all_focuses),
        ]
    for deity in content.deities.values():
        named += [([deity.arcana, deity.anathema], ["", *content.arcana])]
        named += [(deity.weapon_groups, content.weapon_groups)]
    for each in content.backgrounds.values():
        named += [(each.focuses, content.all_focuses), ([each.group], content.social_classes)]
    for variant in content.variants.values():
        named += [(variant.adds + variant.drops, content.qualities)]
        named += [(variant.barred, content.weapons)]
    named += [([shield.bash for shield in content.shields.values()], ["", *content.weapons])]
    named += [([size.hull for size in content.ship_sizes.values()], content.hulls)]
    assert [name for names, known in named for name in names if name not in known] == []
    owners = (*content.races.values(), *content.classes.values())
    assert {name for owner in owners for name in owner.powers} == set(content.powers)


def test_support_matches_the_data():
    # Other entries, or the rules themselves, do the work of these.
    bare = {p.name for p in powers() if p.support == "automated" and not (p.effects or p.weapon)}
    assert bare == {"Perforate", "Rapid", "Repeating", "Dying", "Off Course", "Reload"}
    assert [p.name for p in powers() if p.support == "reference" and p.effects] == []
    assert [p.name for p in powers() if p.support == "assisted" and not p.summary] == []


def test_a_modifier_on_somebody_else_says_how_long_it_lasts():
    endless = [
        power.name
        for power in powers()
        if power.target not in ("self", "other")
        for effect in power.effects
        if isinstance(effect, Modify | Flag) and effect.lasts == ""
        if effect not in (Flag(rule="for-its-owner"), Flag(rule="kept-up"))
    ]
    assert endless == []


def test_the_vocabulary_has_no_idle_circumstance():
    whens = [each.when for power in powers() for each in (power, *power.effects)]
    assert {circumstance(text).word for when in whens for text in when} == set(WORDS)


def test_graded_entries_differ_by_grade():
    novice, _, master = book().runes["Rune of Paralysis"]
    assert (novice.sp, novice.resist.tn, master.sp, master.resist.tn) == (6, 13, 4, 17)
    potion = book().consumables["Greater Healing Potion"]
    assert (potion.price, formulas.read(potion.effects[0].by).dice) == (24, 3)


def test_attack_crew_for_six_points_is_a_die_and_three():
    stunt = book().stunts["ship/Attack Crew"]
    lost = formulas.read(stunt.effects[0].by)
    assert (lost.dice, lost.fixed({"extra": 6 - stunt.sp})) == (1, 3)


def test_some_elements_penetrate():
    assert penetrates(Damage(amount=1, element="poison"), [])
    assert penetrates(Damage(amount=1, element="holy"), ["Undead"])
    assert not penetrates(Damage(amount=1, element="holy"), ["human"])


def test_a_broken_entry_is_named():
    with pytest.raises(BadInputError, match=r"spells, Zap: .*arcana"):
        read_book({"spells": {"Zap": {"mana": 3}}})


def test_the_library_is_legal_but_for_the_gallivants_misprint():
    sheets = shipped()
    assert Counter(key.partition("/")[0] for key in sheets) == {"adversary": 12, "ship": 3}
    for sheet in sheets.values():
        check_sheet(sheet)
        assert sheet.tactics
        assert msgspec.json.decode(msgspec.json.encode(sheet), type=Sheet) == sheet
    assert [key for key, sheet in sheets.items() if legality.problems(sheet)] == ["ship/gallivant"]


def test_the_catalog_lists_everything_once():
    entries = catalog.entries()
    assert set(catalog.KINDS) == set(Book.__struct_fields__)
    assert {(entry.ruleset, entry.page) for entry in entries} == {("age-of-alchemy", 0)}
    assert len({(entry.kind, entry.group, entry.name) for entry in entries}) == len(entries)
    assert [entry.name for entry in entries if not entry.summary] == []
    kinds = Counter(entry.kind for entry in entries)
    wanted = {"race": 10, "class": 12, "stunt": 109, "spell": 52, "blessing": 22, "adversary": 12}
    assert {kind: kinds[kind] for kind in wanted} == wanted


def test_the_catalog_words_its_terms_and_owns_up_to_what_is_lost():
    found = {(entry.kind, entry.name): entry for entry in catalog.entries()}
    assert found["spell", "Cone of Cold"].terms == {
        "Grade": "Master",
        "Type": "Attack",
        "TN": "15",
        "Cost": "11 mana",
        "Takes": "Major action",
        "Area": "8-yard cone",
        "Resist": "Stamina against Spellpower",
    }
    assert found["rune", "Rune of Paralysis"].terms == {"Price": "20 sp, 30 sp or 40 sp"}
    for lost in [("power", "Riposte"), ("rule", "Tree Golem"), ("arcana", "Fire")]:
        assert "Not in the text" in found[lost].terms
        assert found[lost].support == "reference"
