"""What a source shows is either read as shown, or remarked upon."""

import io
import zipfile

import pytest

from tephra_desk.exchange.tephra.imports.reading import Found
from tephra_desk.exchange.tephra.imports.sources import read_pasted
from tephra_desk.exchange.tephra.imports.unknown_names import unknown_names
from tephra_desk.prep.tephra.shipped import shipped
from tests.exchange.samples import delimited, ods, sheets, xlsx, zipped

GUARDS = [["Name", "HP", "Armor"], ["Ann", 14, "heavy"], ["Bob", "", ""], ["Cy", "", "light"]]


def row(**cells):
    (found,) = read_pasted(delimited([["name", "hp", *cells], ["Wick", 9, *cells.values()]])).found
    return found


def test_cells_merged_down_give_each_row_their_value(read_saved):
    reading = read_saved(xlsx(GUARDS, merged=["B2:B1048576", "C2:C3"]))
    assert [(s.hp, s.armor) for s in sheets(reading)] == [
        (14, "heavy"),
        (14, "heavy"),
        (14, "light"),
    ]


def test_a_name_merged_down_is_not_two_characters(read_saved):
    rows = [["Name", "Weapon"], ["Ann", "light melee"], ["", "heavy bow"]]
    (problem,) = read_saved(xlsx(rows, merged=["A2:A3"])).problems
    assert problem.startswith("line 3, column A (Name): it is merged with the row above")


def test_a_cell_merged_across_is_remarked_upon(read_saved):
    (found,) = read_saved(xlsx([["Name", "Acc", "Eva"], ["Ann", 2, ""]], merged=["B2:C2"])).found
    assert found.unread == (
        "line 2, column C (Eva): merged with the cell to its left, and so empty",
    )


def test_a_header_merged_over_two_rows(read_saved):
    rows = [["Docks", "", "", ""], ["Name", "HP", "Combat", ""], ["", "", "Acc", "Eva"]]
    data = xlsx([*rows, ["Ann", 14, 2, 1]], merged=["A1:D1", "A2:A3", "B2:B3", "C2:D2"])
    assert [(s.hp, s.accuracy, s.evade) for s in sheets(read_saved(data))] == [(14, 2, 1)]


@pytest.mark.parametrize(
    ("attribute", "remark"),
    [
        ('table:number-rows-spanned="2" office:value-type="float"', "Merged cells count only"),
        ('office:value-type="percentage"', "100% is 1"),
    ],
)
def test_what_ods_does_not_pass_on(read_saved, attribute, remark):
    cell = f'<table:table-cell {attribute} office:value="1"/>'
    (told,) = read_saved(ods(GUARDS, f"<table:table-row>{cell}</table:table-row>")).unread
    assert remark in told


@pytest.mark.parametrize("number_format", [9, 164])
def test_a_percentage_is_named(read_saved, number_format):
    more = '<row r="5"><c r="A5" s="0"><v>7</v></c><c r="B5" s="1"><v>1</v></c></row>'
    with zipfile.ZipFile(io.BytesIO(xlsx(GUARDS, more=more))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    parts["xl/styles.xml"] = (
        '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="0.0%"/></numFmts>'
        f'<cellXfs><xf numFmtId="0"/><xf numFmtId="{number_format}"/></cellXfs></styleSheet>'
    )
    (told,) = read_saved(zipped(parts)).unread
    assert told.endswith("100% is 1: B5")


@pytest.mark.parametrize("between", [" ", " / ", "/", " and ", " & ", "\n", ", and "])
def test_skills_need_no_commas(between):
    found = row(skills=f"Brawl +2{between}Bio flux 1")
    assert (found.sheet.skills, found.unread) == ({"brawl": 2, "bio-flux": 1}, ())


@pytest.mark.parametrize(
    ("column", "cell", "remark"),
    [
        *(("skills", cell, "not a skill") for cell in ("Brawl 2-3", "Brawl 2.5", "Brawl - 2")),
        ("skills", "Brawl Ace +1", "the skill “brawl ace”"),
        ("skills", "Marksmenship +4", "the skill “marksmenship”"),
        ("skills", "Brawl 2, Brawl 3", "given twice, and is taken as +3"),
        ("traits", "peerless", "it knows “Peerless”"),
        ("stories", "Bartendr", "the story “Bartendr”"),
        ("tags", "Automaton", "it knows “automaton”"),
        ("race", "Satry", "no race of the book"),
        *((column, '"', "the cell above") for column in ("gear", "tactics", "armor", "weapons")),
        ("tags", "Same as above", "the cell above"),
    ],
)
def test_a_doubtful_cell_is_named_with_its_line(column, cell, remark):
    (told,) = row(**{column: cell}).unread
    assert remark in told
    assert "line 2" in told


@pytest.mark.parametrize("odd", ["Health: 20 ", "HP - 20\n"])
def test_an_unknown_label_does_not_join_two_blocks(odd):
    guard, mook = read_pasted(
        f"Guard\nHP: 10\nEva: +1\n\nMook\n{odd}Wounds: 8 AP: 2\nDef: +3"
    ).found
    assert (guard.sheet.wounds, guard.sheet.defense, guard.unread) == (12, 0, ())
    assert (mook.sheet.name, mook.sheet.wounds, mook.sheet.defense) == ("Mook", 8, 3)
    assert odd.strip() in mook.unread[0]


@pytest.mark.parametrize(
    ("rest", "remark"),
    [
        ("2 Wounds: 12", "“2”, after “HP: 1” in line 2, is not understood"),
        ("2\nWounds: 12", "“2”, after “HP: 1” in line 2, is taken as a page number"),
        ("\nMook\nHealth: 20 Wounds: 8", "any numbers under it join this stat block"),
        ("Armor: chainmail", "taken as no armor"),
        ("Guard\nChainmail\nEva: +1", "taken as no armor"),
        ("Speed: 25 (35 when raging)", "only kept in the notes"),
        ("Gear: rope\nMoney: 20", "“Money: 20”, after “Gear:” in line 3, is no known label"),
        ("Race: Satry", "no race of the book"),
        ("Traits: Peerles", "the trait “Peerles”"),
    ],
)
def test_a_doubtful_line_of_a_block_is_named(rest, remark):
    (found,) = read_pasted(f"Ghoul\nHP: 1\n{rest}").found
    (told,) = found.unread
    assert remark in told


def test_the_desks_own_library_has_no_unknown_name():
    assert [note for sheet in shipped().values() for note in unknown_names(Found(sheet))] == []


def test_a_blocks_armor_keeps_its_material():
    (sheet,) = sheets(read_pasted("Ghoul\nHP: 9\nArmor: light textile"))
    assert (sheet.armor, sheet.armor_material) == ("light", "textile")


def test_natural_armor_has_its_effect_through_the_soak():
    assert row(soak=2, stories="Natural Armor").unread == ()
