"""The catalog, its search and its command."""

import json
from collections import Counter

import pytest

from tephra_desk.cli import main
from tephra_desk.rulesets.tephra import catalog
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.reference.notes import notes
from tephra_desk.table.index import words_in


def first(typed):
    return catalog.search(typed)[0]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("drown", "Drowning"),
        ("FEAR", "Fear"),
        ("engarde", "En-Garde"),
        ("crimsn wepon", "Crimson Weapon"),
        ("blitzkrieg", "Blitzkreig"),
        ("armor heavy", "Heavy armor"),
        ("how much is rope?", "Rope (25 ft)"),
        ("initiative", "Priority"),
        ("laugh like youre", "Laugh Like You're Crazy"),
        ("élympia", "Elympia Dark"),
    ],
)
def test_a_few_letters_find_it(typed, name):
    assert first(typed).name == name


def test_every_entry_is_found_first_by_its_own_name():
    names = [entry.name for entry in catalog.entries()]
    assert [name for name in names if words_in(first(name).name) != words_in(name)] == []


@pytest.mark.parametrize("typed", ["", "  ", "(*[\\", "xyzzyq", "zq" * 5000])
def test_nonsense_finds_nothing(typed):
    assert catalog.search(typed) == []


def test_a_skill_leads_to_its_specialties():
    skill, *others = catalog.search("overpower")
    assert (skill.kind, skill.group) == ("skill", "Brute")
    assert {(entry.kind, entry.group) for entry in others[:20]} == {("specialty", "Overpower")}


def test_extra_entries_are_searched_too():
    own = catalog.Entry(kind="item", name="Zeppelin ticket", homebrew=True)
    assert catalog.search("zepelin", [own]) == [own]


@pytest.mark.parametrize(
    ("name", "terms"),
    [
        ("Crimson Weapon", {"Cost": "attack +1 AP", "Resist": "Brute, tiers down"}),
        ("Combo Flow", {"Requires": "Brawl 4", "Bonuses": "+1 accuracy, +2 strike, +10 HP"}),
        ("Heavy firearm", {"Price": "12 princes", "Damage class": "6", "Ready": "1 AP"}),
        ("Light bow", {"Price": "5 dukes"}),
        ("Medium armor", {"Price": "15 princes", "Evade": "−2"}),
        ("The Fashionable Arrival", {"Price": "3,200 princes"}),
        ("Horse", {"Price": "100 princes", "HP": "16"}),
        ("Jumping", {"Tier 3": "30 feet"}),
    ],
)
def test_terms(name, terms):
    assert first(name).terms.items() >= terms.items()


def test_every_note_has_a_page_and_belongs_to_something():
    texts, content = notes(), book()
    assert texts["weapon"].keys() == content.weapons.keys()
    assert texts["armor"].keys() == content.armor.keys() - {"none"}
    pageless = [entry for entry in catalog.entries() if not 0 < entry.page < 290]
    assert [entry.name for entry in pageless if entry.kind != "fitting"] == []


def test_the_command_lists_everything(capsys):
    assert main(["catalog", "--json"]) == 0
    listed = json.loads(capsys.readouterr().out)
    assert {entry["ruleset"] for entry in listed} == {"tephra", "age-of-alchemy"}
    kinds = Counter(entry["kind"] for entry in listed if entry["ruleset"] == "tephra")
    assert (kinds["specialty"], kinds["skill"], kinds["item"]) == (len(book().specialties), 22, 50)
    assert kinds["adversary"] > 60
    keys = {"ruleset", "kind", "name", "group", "page", "summary", "support"}
    assert all(entry.keys() >= keys for entry in listed)
    marvel = next(entry for entry in listed if entry["name"] == "Medical Marvel")
    zeros = dict.fromkeys(["accuracy", "strike", "defense", "priority", "speed", "augments"], 0)
    assert marvel["group"] == "Bio-Flux"
    assert marvel["bonuses"] == zeros | {"evade": 1, "diy": 0, "wounds": 1, "hit_points": 11}


def test_the_command_looks_words_up(capsys):
    assert main(["catalog", "lantern"]) == 0
    assert "Price: 2 dukes" in capsys.readouterr().out
    assert main(["catalog", "xyzzyq"]) == 1
    assert "nothing in the catalog" in capsys.readouterr().err
