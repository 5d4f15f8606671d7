"""Cells as people word them: none costs its row, and none is guessed in silence."""

import pytest

from tephra_desk.exchange.tephra.imports.sources import read_pasted
from tests.exchange.samples import delimited

LIGHT, MEDIUM, HEAVY = (f"{size} melee" for size in ("light", "medium", "heavy"))


def read(**cells):
    reading = read_pasted(delimited([["name", *cells], ["Wick", *cells.values()]]))
    assert reading.problems == ()
    return reading.found[0]


@pytest.mark.parametrize(
    ("cell", "kinds"),
    [
        *((name, [MEDIUM]) for name in ("Longsword", "Warhammer", "Wrench", "Cane")),
        *((name, [HEAVY]) for name in ("Greatsword", "Great axe", "Great club", "Halberd")),
        *((name, [HEAVY]) for name in ("Two-handed sword", "2 handed axe", "Heavy spoon")),
        ("Blunderbuss", ["heavy firearm"]),
        ("Light cannon", ["light firearm"]),
        ("Brass knuckles", [LIGHT]),
        ("2 pistols", ["medium firearm"] * 2),
        ("Dagger x2", [LIGHT] * 2),
        ("20 knives", [LIGHT]),
        ("sword and pistol", [MEDIUM, "medium firearm"]),
        ("gizmo, knife", [LIGHT]),
        ("Rifle (scoped)", ["heavy firearm"]),
        ("light bow (shot)", ["light bow"]),
        ("knife;" * 13, [LIGHT] * 12),
    ],
)
def test_weapons_by_their_everyday_names(cell, kinds):
    found = read(weapons=cell)
    assert [each.kind for each in found.sheet.weapons] == kinds
    assert found.unread


def test_a_name_with_its_kind_is_never_split_or_counted():
    found = read(weapons="Two Salt and Pepper (light melee)")
    assert ([w.name for w in found.sheet.weapons], found.unread) == (["Two Salt and Pepper"], ())


def test_a_shield_among_the_weapons_deflects_in_a_roster_and_in_a_block():
    for found in (
        read(weapons="sword & shield"),
        *read_pasted("A\nHP: 9\nWeapons: sword & shield").found,
    ):
        assert (len(found.sheet.weapons), found.sheet.deflector) == (1, "shield")


def test_the_books_own_forms_need_no_note():
    found = read(hp="14 HP", ap="4 AP", armor="Medium (wood)", soak="2 | 4 | 6 | 8")
    sheet = found.sheet
    assert (sheet.hp, sheet.ap, sheet.soak, found.unread) == (14, 4, 2, ())
    assert (sheet.armor, sheet.armor_material) == ("medium", "wood")


@pytest.mark.parametrize(
    ("heading", "cell", "value"),
    [
        ("weapons", "frying pan", ()),
        ("armor", "chainmail", "none"),
        ("armor", "Leather (light)", "light"),
        ("role", "boss", "adversary"),
        ("body", "blob", "humanoid"),
        ("skills", "Brawl +2, lying", {"brawl": 2}),
        ("speed", "30 ft (climb 20)", 30),
        ("money", "5 princes", 0),
        ("level", "99", 0),
        ("description", "tall " * 20 + "man", ""),
        ("gear", "rope, " + "x" * 61, ("rope",)),
    ],
)
def test_what_is_not_understood_is_named_and_kept(heading, cell, value):
    found = read(**{heading: cell})
    assert (getattr(found.sheet, heading), found.sheet.notes) == (value, f"{heading}: {cell}")
    (note,) = found.unread
    assert note.startswith(f"line 2, column B ({heading}): ")


@pytest.mark.parametrize("rows", ["Wounds,Max Wounds\nMara,10,14", "Max Wounds,Wounds\nMara,14,10"])
def test_the_maximum_wins(rows):
    reading = read_pasted(f"Name,{rows}")
    assert reading.found[0].sheet.wounds == 14
    assert reading.unread[0].endswith("“Wounds”, since another gives the maximum")


def test_a_row_that_may_be_a_heading_gets_a_note():
    bandits, thug = read_pasted("Name,HP\nBANDITS,\nThug,16").found
    assert ("line 2 has only a name" in bandits.unread[0], thug.unread) == (True, ())
