"""Deriving a character, judging it by the book, and keeping what was typed on top."""

import pytest
from msgspec.structs import replace

from tephra_desk.core.errors import BadInputError
from tephra_desk.exchange.script import Script, read_entrants
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.building.build import Build, Level, Retrofit
from tephra_desk.rulesets.tephra.building.derive import derive, explain, rebuilt
from tephra_desk.rulesets.tephra.building.legality import flaws, unmet, with_level
from tephra_desk.rulesets.tephra.building.races import (
    nationalities,
    races,
    swim_and_climb,
    traits_of,
)
from tephra_desk.rulesets.tephra.building.spreading import spread
from tephra_desk.rulesets.tephra.rewards import with_experience
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.vocabulary import Ability, Requirements

POINTS = {"swashbuckling": 3, "agility": 2, "luck": 2, "ace": 1, "grace": 1, "marksmanship": 1}
FIRST = Level(POINTS, ("Riposte", "Parry", "Snap Reload"))
ADA = Build("human", traits=("Peerless", "Relentless", "Quick Feet"), levels=(FIRST,))
MORE = {"swashbuckling": 2, "agility": 1, "luck": 1}
FOURTH = replace(
    ADA, levels=(FIRST, *(Level(MORE, (name,)) for name in ("En-Garde", "Opening", "Hex")))
)


def faults(build):
    return [flaw.text for flaw in flaws(build)]


def test_each_race_has_twelve_random_traits_and_every_trait_has_a_race():
    listed = []
    for key, race in races().items():
        assert len(race.random) == 12
        listed += [(name, key) for name in (*race.fixed, *race.choices, *race.random)]
        assert set(race.stories) <= set(book().stories)
    assert sorted(listed) == sorted((name, each.group) for name, each in book().traits.items())


def test_every_nationality_story_has_one_nationality():
    listed = [story for each in nationalities().values() for story in each.stories]
    assert sorted(listed) == sorted(
        n for n, s in book().stories.items() if s.group == "nationality"
    )


def test_a_trait_can_bring_and_negate_others():
    assert "Weak Souls" in traits_of(Build("farishtaa", traits=("Botched Surgery",)))
    assert "Weak Souls" not in traits_of(Build("elf", traits=("Fruit of the Fallen",)))
    assert swim_and_climb(Build("ayodin", traits=("Born in the Seas",))) == (45, 15)


def test_numbers_explain_themselves():
    sheet = rebuilt(Sheet("Ada"), ADA)
    assert explain(sheet, "speed")[0] == "+25 human"
    assert explain(sheet, "hp")[-1] == "+6 Relentless"
    assert explain(sheet, "spirit") == ("+1 grace", "+2 luck")
    assert explain(replace(sheet, wounds=sheet.wounds + 2), "wounds")[-1] == "+2 by hand"
    assert explain(Sheet("Typed"), "hp") == ()
    assert explain(Sheet("Damaged", build=Build("orc")), "hp") == ()


def test_rebuilding_keeps_what_was_typed_on_top():
    sheet = rebuilt(Sheet("Ada"), ADA)
    edited = replace(
        sheet,
        hp=sheet.hp + 5,
        skills=sheet.skills | {"luck": 3, "knitting": 1},
        specialties=("Riposte", "Parry", "Howl"),
        stories=("Hero of the Lock",),
    )
    grown, plain = rebuilt(edited, FOURTH), derive(FOURTH).sheet
    assert (grown.hp, grown.skills["luck"], grown.skills["knitting"]) == (plain.hp + 5, 6, 1)
    assert grown.specialties == ("Riposte", "Parry", "En-Garde", "Opening", "Hex", "Howl")
    assert rebuilt(grown, ADA) == edited


def test_the_action_point_that_experience_brought_is_not_given_twice():
    ahead = with_experience(rebuilt(Sheet("Ada"), ADA), 38)
    assert (ahead.level, ahead.ap, explain(ahead, "ap")) == (4, 4, ("+4 level 4",))
    partly = rebuilt(ahead, replace(FOURTH, levels=FOURTH.levels[:2]))
    assert (partly.level, partly.ap) == (4, 4)
    wholly = rebuilt(partly, FOURTH)
    assert (wholly.level, wholly.ap, wholly.experience) == (4, 4, 2)


def test_a_legal_build_has_no_flaws():
    assert faults(ADA) == faults(FOURTH) == []


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"traits": ("Peerless", "Quick Feet")}, "Take 1 more trait."),
        ({"traits": (*ADA.traits, "Momentum")}, "The book gives 1 random trait, not 2."),
        ({"traits": (*ADA.traits, "Wry")}, "Wry: it is no trait of the human race."),
        ({"race": "farishtaa", "traits": ("Prominent Host",)}, "Take 1 random trait."),
        ({"stories": ("Royalist",)}, "Royalist: it is for the Evanglessian nationality."),
        ({"stories": ("Soul of Sol",)}, "Soul of Sol: it needs Archon."),
        (
            {"nationality": "Izedan", "stories": ("Sunrage Elf",)},
            "Sunrage Elf: it is for the elf race.",
        ),
        (
            {"levels": (replace(FIRST, skills=POINTS | {"ace": 2}),)},
            "The book places 3, 2, 2, 1, 1 and 1 points, each in another skill.",
        ),
        ({"levels": (FIRST, Level(MORE))}, "Take 1 specialty."),
        ({"levels": (FIRST, Level(MORE, ("Parry",)))}, "Parry: it is already taken."),
        ({"levels": (FIRST, Level(MORE, ("Aim",)))}, "Aim: it needs marksmanship 4, not 1."),
        ({"levels": (FIRST, Level(MORE, ("Smite",)))}, "Smite: it needs faith 1, not 0."),
    ],
)
def test_a_flaw_says_why(change, said):
    assert faults(replace(ADA, **change)) == [said]


def test_one_foreign_story_comes_with_adoption():
    stories = ("Adopted by Evangless", "Stowaway", "Matriarch")
    said = faults(replace(ADA, nationality="Evanglessian", stories=stories))
    assert said == ["Matriarch: it is for the Zel Haud nationality."]


def test_an_attribute_prerequisite_leaves_out_the_racial_bonus():
    elf = derive(Build("elf", levels=(Level({"brawl": 2}),))).sheet
    knack = Ability(name="Knack", requires=Requirements(at_least={"brute": 3}, stances=1))
    assert unmet(elf, knack) == ["it needs brute 3, not 2", "it needs 1 stance, not 0"]


@pytest.mark.parametrize(
    ("level", "old", "new", "said"),
    [
        (4, "Snap Reload", "Free Movement", None),
        (4, "Snap Reload", "Curse", "Curse: it must be under dexterity, as Snap Reload is."),
        (4, "Parry", "Free Movement", "Riposte: it needs Parry, which is given up."),
        (3, "Snap Reload", "Free Movement", "The book retrofits only at levels 4, 8 and 12."),
    ],
)
def test_retrofitting(level, old, new, said):
    changed = replace(FOURTH.levels[level - 1], retrofit=Retrofit(old, new))
    build = with_level(FOURTH, level, changed)
    assert faults(build) == [said] * bool(said)
    assert (new in build.specialties, old in build.specialties) == (True, False)


def test_totals_are_spread_legally_where_they_can_be_and_whole_where_not():
    levels = spread(FOURTH.points, FOURTH.specialties, 4)
    assert faults(replace(ADA, levels=levels)) == []
    odd = replace(ADA, levels=spread({"luck": 30, "ace": 1}, FOURTH.specialties, 2))
    assert (odd.points, odd.specialties) == ({"luck": 30, "ace": 1}, FOURTH.specialties)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"race": "orc"}, "no race"),
        ({"race": 3}, "text|str"),
        ({"hp": 9}, "hp is derived"),
        ({"skills": {"knitting": 1}}, "no skill"),
        ({"skills": {"luck": -1}}, "0"),
        ({"traits": ["Quick Feat"]}, "Quick Feat"),
    ],
)
def test_a_script_names_what_is_wrong_with_a_built_character(keys, cause):
    with pytest.raises(BadInputError, match=cause):
        read_entrants(Script(combatants=[{"name": "Ada", "race": "elf"} | keys]))
