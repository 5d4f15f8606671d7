from itertools import cycle

import msgspec
import pytest
from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.building.generator import (
    archetypes,
    generate,
    one_level_down,
    one_level_up,
)
from tephra_desk.rulesets.tephra.building.legality import flaws
from tephra_desk.rulesets.tephra.building.races import races
from tephra_desk.rulesets.tephra.gear import check_sheet
from tephra_desk.rulesets.tephra.sheet import Sheet


def test_a_thousand_npcs_are_legal_and_true_to_type():
    kinds, peoples, taken = cycle(archetypes()), list(races()), []
    for seed in range(1000):
        level, race, kind = seed % 12 + 1, peoples[seed // 12 % len(peoples)], next(kinds)
        sheet = generate("Somebody", level, race, kind, seed)
        check_sheet(msgspec.convert(msgspec.to_builtins(sheet), Sheet))
        assert (flaws(sheet.build), sheet.build.waived) == ([], ())
        assert len(set(sheet.specialties)) == level + 2
        assert sum(sheet.build.points.values()) == 6 + 4 * level
        assert sheet.ap == 3 + level // 4
        assert set(sheet.specialties) <= set(archetypes()[kind].specialties)
        taken += sheet.specialties
    automated = sum(book().specialties[name].support == "automated" for name in taken)
    assert automated > len(taken) * 0.95


def test_an_archetype_likes_only_specialties_of_its_own_skills():
    assert len(archetypes()) >= 12
    for kind in archetypes().values():
        assert {book().specialties[name].group for name in kind.specialties} <= set(kind.skills)


def test_the_seed_settles_everything():
    first, again, *others = (generate("Ox", 6, "elf", "bruiser", s) for s in (1, 1, 2, 3))
    assert first == again
    assert all(other.specialties != first.specialties for other in others)


@pytest.mark.parametrize("kind", archetypes())
def test_a_level_up_and_down_keep_the_rest(kind):
    third = generate("Ox", 3, "gnome", kind, 5)
    third = replace(third, hp=third.hp + 7, notes="Limps.")
    fourth, plain = one_level_up(third), generate("Ox", 4, "gnome", kind, 5)
    assert fourth == replace(plain, hp=plain.hp + 7, notes="Limps.", money=third.money)
    assert one_level_down(fourth) == third


@pytest.mark.parametrize(
    ("shift", "sheet", "cause"),
    [
        (one_level_up, Sheet("Typed"), "typed"),
        (one_level_up, generate("Ox", 12, "elf", "monk", 0), "highest"),
        (one_level_down, generate("Ox", 1, "elf", "monk", 0), "lowest"),
    ],
)
def test_a_level_that_cannot_be_had_is_refused(shift, sheet, cause):
    with pytest.raises(RefusedError, match=cause):
        shift(sheet)
