"""The adversaries and names that ship in `resources/library`."""

import re
import tomllib
from collections import Counter

import msgspec
import pytest
from msgspec.structs import replace

from tephra_desk import paths
from tephra_desk.rulesets.tephra import gear
from tephra_desk.rulesets.tephra.building.derive import rebuilt
from tephra_desk.rulesets.tephra.building.generator import one_level_up
from tephra_desk.rulesets.tephra.building.legality import flaws
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.terms import TOP_LEVEL

PEOPLE = {"thug", "lawman", "soldier", "sky pirate", "duelist", "zealot"}
CREATURES = {"beast", "automaton"}
RACES = {"human", "ayodin", "elf", "farishtaa", "gnome", "satyr"}


def read(name):
    return tomllib.loads(paths.resource("library", name).read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def sheets():
    return {key: msgspec.convert(table, Sheet) for key, table in read("adversaries.toml").items()}


def test_every_adversary_is_ready_to_play(sheets):
    for key, sheet in sheets.items():
        gear.check_sheet(sheet)
        assert re.fullmatch(r"[a-z]+(-[a-z]+)*", key)
        assert sheet.role != "adventurer", key
        assert sheet.description, key
        assert len(sheet.tactics.splitlines()) == 1, key
        assert all(tag.islower() for tag in sheet.tags), key
        assert sheet.ap == 3 + sheet.level // 4, key


def test_every_level_and_category_is_covered(sheets):
    categories = Counter(sheet.tags[0] for sheet in sheets.values())
    assert set(categories) == PEOPLE | CREATURES
    assert min(categories.values()) >= 6
    assert {sheet.level for sheet in sheets.values()} == set(range(1, TOP_LEVEL + 1))
    assert sum(sheet.role == "villain" for sheet in sheets.values()) >= 10


def test_no_two_adversaries_share_a_name(sheets):
    assert len({sheet.name.casefold() for sheet in sheets.values()}) == len(sheets)


def test_a_first_fight_has_its_thug_and_rifleman(sheets):
    found = [(sheets[key].name, sheets[key].level) for key in ("thug", "rifleman")]
    assert found == [("Thug", 1), ("Rifleman", 1)]


def test_people_are_legal_and_their_totals_are_what_their_builds_give(sheets):
    for key, sheet in sheets.items():
        assert (sheet.build is not None) == (sheet.tags[0] in PEOPLE), key
        if sheet.build:
            assert flaws(sheet.build) == [], key
            assert rebuilt(replace(sheet, build=None), sheet.build) == sheet, key
            assert sheet.level == TOP_LEVEL or flaws(one_level_up(sheet).build) == [], key


def test_every_race_has_names_in_order_and_none_twice():
    races = read("names.toml")["races"]
    assert set(races) == RACES
    for race, names in races.items():
        assert len(names["given"]) >= 40, race
        for kind in ("given", "family"):
            assert names[kind] == sorted(set(names[kind])), race


def test_there_are_a_hundred_mannerisms():
    mannerisms = read("names.toml")["mannerisms"]
    assert len(set(mannerisms)) == len(mannerisms) == 100
