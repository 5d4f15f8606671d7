from pathlib import Path

import pytest

from tephra_desk.core.errors import BadInputError
from tephra_desk.exchange.tephra.imports import workbook_size
from tephra_desk.exchange.tephra.imports.sources import read_file, read_pasted
from tests.exchange.samples import INES, RAT, ROSTER, ods, sheets, xlsx, zipped

HEADER, *BODY = ROSTER
ODS_ROWS = '<table:table-row table:number-rows-repeated="{}">{}</table:table-row>'
ODS_EMPTY = '<table:table-cell table:number-columns-repeated="1024"/>'
ODS_ONE = '<table:table-cell office:value-type="float" office:value="1"/>'


@pytest.mark.parametrize("save", [xlsx, ods])
def test_a_workbook_reads_like_the_csv(read_saved, save):
    reading = read_saved(save([[""], ["Dock fight"], *(["", *row] for row in ROSTER)]))
    assert sheets(reading) == [RAT, INES]
    assert [found.where for found in reading.found] == ["line 4", "line 5"]


def test_the_old_excel_format():
    assert sheets(read_file(Path(__file__).with_name("roster.xls"))) == [RAT, INES]


def test_every_visible_roster_in_a_workbook_is_read(read_saved):
    reading = read_saved(xlsx([["Plans"]], ROSTER[:2], ROSTER, [HEADER, BODY[1]], hidden=[3]))
    assert sheets(reading) == [RAT, INES]
    assert reading.found[1].where == "sheet “Act 4”, line 2"
    assert reading.unread == (
        "Sheet “Act 1”, which has no name column",
        "Sheet “Act 3”, which is hidden",
    )


def test_a_formula_error_is_not_an_empty_cell(read_saved):
    row = '<row r="4"><c r="A4"><v>7</v></c><c r="C4" t="e"><v>#REF!</v></c></row>'
    problems = read_saved(xlsx(ROSTER, more=row)).problems
    assert problems == ("line 4, column C (hp): “#REF!” is not a number",)


@pytest.mark.parametrize(
    "data",
    [
        xlsx(ROSTER, more='<row r="1048576"><c r="XFD1048576" s="0"/></row>'),
        ods(ROSTER, ODS_ROWS.format(1_048_000, ODS_EMPTY)),
    ],
    ids=["xlsx", "ods"],
)
def test_formatting_far_away_does_not_count(read_saved, data):
    assert sheets(read_saved(data)) == [RAT, INES]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (xlsx(ROSTER, more='<row><c r="A900000"><v>1</v></c></row>'), "row 900,000"),
        (xlsx(ROSTER, more='<row><c r="XFD4"><v>1</v></c></row>'), "column 16,384"),
        (xlsx(*[ROSTER] * 3, more='<row><c r="IV9000"><v>1</v></c></row>'), "5,000,000 cells"),
        (ods(ROSTER, ODS_ROWS.format(900_000, ODS_ONE)), "row 900,003"),
        (ods(ROSTER, ODS_ROWS.format(1, ODS_EMPTY + ODS_ONE)), "column 1,025"),
        (xlsx(ROSTER)[:-40], "damaged"),
        (zipped({"[Content_Types].xml": "<p/>"}), "not an xlsx, xls or ods"),
        (zipped({"foes.tephrapack": "{}"}), "unzip it"),
        (xlsx([["Plans"]]), "a column called “name”"),
    ],
    ids=range(9),
)
def test_a_workbook_is_refused_with_the_cause(read_saved, data, cause):
    with pytest.raises(BadInputError, match=cause):
        read_saved(data)


def test_a_workbook_that_unpacks_too_far_is_refused(read_saved, monkeypatch):
    monkeypatch.setattr(workbook_size, "LARGEST_UNPACKED", 1)
    with pytest.raises(BadInputError, match="unpacks to more than the limit"):
        read_saved(xlsx(ROSTER, more=" " * 1_000_000))


def test_loot_beside_a_roster_is_passed_over_but_bare_names_are_not(read_saved):
    loot = [["Name", "Price", "Notes"], ["Gold watch", "30", "Stopped"]]
    reading = read_saved(xlsx(ROSTER, loot, [["Name"], ["Odo"]]))
    assert [sheet.name for sheet in sheets(reading)] == [RAT.name, INES.name, "Odo"]
    assert reading.unread == ("Sheet “Act 2”, which has no column of a stat block",)
    assert len(read_saved(xlsx([["Name", "Home town"], ["Odo", "Dunmarrow"]])).found) == 1


def test_cells_as_people_fill_them_in(read_saved):
    rows = [["Name", "HP", "Eva", "Weapon"], ["Odo", "14/20", "N/A", "pistol"], ["Bad", "30/20"]]
    reading = read_saved(xlsx(rows))
    (odo,) = reading.found
    assert (odo.hp, odo.sheet.hp, odo.sheet.evade) == (14, 20, 0)
    assert [(each.name, each.kind) for each in odo.sheet.weapons] == [("pistol", "medium firearm")]
    assert odo.unread == ("“pistol” is taken as medium firearm",)
    assert reading.problems == ("line 3, column B (HP): “30/20” has more left than the maximum",)


def test_a_formula_with_no_stored_result_is_named(read_saved):
    cells = (
        '<c r="A2"><v>7</v></c><c r="B2"><f>C2*2</f><v /></c><c r="C2"><f>1+2</f><v>3</v></c>'
        '<c r="D2" t="str"><f>""</f><v></v></c><c r="E2"><f t="shared" si="0"/></c>'
    )
    table = [["Name", "HP", "AP", "Notes", "Acc"]]
    (note,) = read_saved(xlsx(table, more=f'<row r="2">{cells}</row>')).unread
    assert "no stored result counts as an empty cell: B2, E2." in note


def test_characters_in_columns_are_refused(read_saved):
    rows = [["Name", "Ilsa", "Bob"], ["HP", "20", "30"], ["AP", "3", "3"], ["Acc", "1", "2"]]
    for separator in "\t,":
        with pytest.raises(BadInputError, match="one character on each row"):
            read_pasted("\n".join(map(separator.join, rows)))
    with pytest.raises(BadInputError, match="one character on each row"):
        read_saved(xlsx(rows))


def test_characters_named_like_headings_are_read(read_saved):
    reading = read_saved(xlsx([["Name", "HP"], ["Brute", 20], ["Spirit", 30]]))
    assert [sheet.name for sheet in sheets(reading)] == ["Brute", "Spirit"]


@pytest.mark.parametrize("word", ["Total", "TOTALS:", "Sum", "Sub-total", "Grand total"])
def test_totals_and_a_shorter_header_between_the_rows_are_left_out(read_saved, word):
    again = [heading.upper() for heading in HEADER[:4]]
    reading = read_saved(xlsx([HEADER, BODY[0], [word, "", 14], again, BODY[1]]))
    assert sheets(reading) == [RAT, INES]
    assert (reading.problems, reading.unread) == ((), ("The totals in line 3",))


def test_a_pool_split_by_a_second_row_of_headings_is_refused_by_its_line(read_saved):
    rows = [["Name", "HP", "", "AP"], ["", "Now", "Max", ""], ["Ann", 11, 31, 3]]
    merged = ["A1:A2", "B1:C1", "D1:D2"]
    for reading in (
        read_saved(xlsx(rows, merged=merged)),
        read_saved(xlsx([rows[0], ["", "Full", "Left", ""], rows[2]], merged=merged[:2])),
        read_pasted("\n".join("\t".join(map(str, row)) for row in rows)),
    ):
        (problem,) = reading.problems
        assert problem.startswith("line 2, ")
        assert "the headings take two rows" in problem
        assert not reading.found


def test_a_second_row_of_headings_that_is_whole_is_read(read_saved):
    rows = [["Name", "HP", ""], ["", "Current HP", "Max HP"], ["Ann", 11, 31]]
    (ann,) = sheets(read_saved(xlsx(rows, merged=["A1:A2", "B1:C1"])))
    assert ann.hp == 31


def test_a_row_of_groups_above_whole_headings_is_no_fault(read_saved):
    rows = [["Name", "HP", "Combat"], ["", "", "Attack"], ["", "", "Acc"], ["Ann", 11, 2]]
    (ann,) = sheets(read_saved(xlsx(rows, merged=["A1:A3", "B1:B3"])))
    assert (ann.hp, ann.accuracy) == (11, 2)
