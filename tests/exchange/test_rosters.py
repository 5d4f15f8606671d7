import csv
import unicodedata

import pytest

from tephra_desk.core.errors import BadInputError
from tephra_desk.exchange.tephra.imports.sources import read_pasted
from tephra_desk.rulesets.tephra.sheet import Sheet, Weapon
from tests.exchange.samples import INES, RAT, ROSTER, delimited, sheets

CSV = delimited(ROSTER)
HEADER, *BODY = ROSTER
SHORT_HEADER = [
    "Name ",
    "ROLE",
    "Hit Points",
    "Acc",
    "Eva",
    "Spd (ft)",
    "Armour",
    "Weapon 1",
    "Note",
]
SAVED = {
    "semicolons": delimited(ROSTER, ";"),
    "tabs": delimited(ROSTER, "\t"),
    "all quoted": delimited(ROSTER, quoting=csv.QUOTE_ALL),
    "old Mac line ends": delimited(ROSTER, lineterminator="\r"),
    "Excel's separator line": "sep=;\n" + delimited(ROSTER, ";"),
    "a title": delimited([["Name", "Dock fight"], [], *ROSTER]),
    "empty rows": delimited([HEADER, [""] * 9, BODY[0], [], BODY[1], [" "]]),
    "a repeated header": delimited([HEADER, BODY[0], HEADER, BODY[1]]),
    "a totals row": delimited([*ROSTER, ["Total", "", 55, 7, 2, 55]]),
    "a Markdown rule": delimited([HEADER, [":--"] * len(HEADER), *BODY], "|"),
    "abbreviations": delimited([SHORT_HEADER, *BODY]),
    "reversed columns": delimited([row[::-1] for row in ROSTER]),
    "an empty first column": delimited([["", *row] for row in ROSTER]),
    "signs and units": CSV.replace(",2,-1,25", ", +2,−1,25 ft"),
    "decimals": delimited(ROSTER, ";").replace("14", "14,00").replace("41", "4.1E+01"),
    "other words": CSV.replace("light,light melee", "Light Armor,Light Melee Weapon"),
    "separate accents": unicodedata.normalize("NFD", CSV),
    "no-break spaces": CSV.replace(" ", "\xa0"),
    "a code fence": f"```csv\n{CSV}```\n",
}


@pytest.mark.parametrize("way", SAVED)
def test_a_roster_reads_the_same_however_it_was_saved(way):
    assert sheets(read_pasted(SAVED[way])) == [RAT, INES]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(read_saved, encoding):
    assert sheets(read_saved(CSV.encode(encoding))) == [RAT, INES]


def test_only_a_name_is_needed():
    expected = [Sheet("Pike, the Elder", "adversary"), Sheet("Total", "adversary")]
    assert sheets(read_pasted("Name\nPike, the Elder\nTotal")) == expected


def test_lists_weapons_skills_and_race():
    cells = {
        "name": "Wick",
        "race": "Gnome",
        "weapon 1": "Old Bess (super heavy firearm, shot, Acc +1, 3 AP)",
        "weapon 2": "medium melee (polearm, two-handed), light bow",
        "skills": "Ace +2, Luck: -1",
        "Brawl": 3,
        "gear": "Rope (25 ft, tarred); lantern",
        "notes": '"Stand aside!"',
    }
    (wick,) = sheets(read_pasted(delimited([cells, cells.values()], "\t")))
    assert wick.weapons == (
        Weapon("super-heavy firearm", "Old Bess", ammo="shot", accuracy=1, ap=3),
        Weapon("medium melee", hands=2, variants=("polearm",)),
        Weapon("light bow"),
    )
    assert wick.skills == {"ace": 2, "luck": -1, "brawl": 3}
    assert wick.gear == ("Rope (25 ft, tarred)", "lantern")
    assert (wick.description, wick.notes) == ("Gnome", '"Stand aside!"')


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("Bad,,lots", "column C (hp): “lots” is not a number"),
        ("Bad,,2.5", "column C (hp): “2.5” is not a whole number"),
        ("Bad,,1.000", "column C (hp): “1.000” could be two numbers"),
        ("Bad,,-3", "column C (hp): the least allowed is 0"),
        (",,12", "column A (name): a name is missing"),
        ("B" * 61, "column A (name): it is longer than 60 characters"),
        ("Bad,,,,,,,,one,two", "column J: “two” is beyond the last heading"),
        ('Bad,,,,,,,,"unclosed', "column I (notes): a quotation mark"),
    ],
)
def test_a_bad_row_names_its_line_and_column_and_spares_the_others(line, problem):
    reading = read_pasted(delimited([HEADER, [], BODY[0]]) + f"{line}\n" + delimited([BODY[1]]))
    assert [(each.sheet, each.where) for each in reading.found] == [
        (RAT, "line 3"),
        (INES, "line 5"),
    ]
    (reported,) = reading.problems
    assert reported.startswith(f"line 4, {problem}")


def test_lines_are_counted_through_a_cell_of_several_lines():
    reading = read_pasted('name,notes,hp\nA,"one\ntwo",1\nB,,x')
    assert reading.found[0].sheet.notes == "one\ntwo"
    assert reading.problems[0].startswith("line 4, ")


def test_what_is_passed_over_is_reported():
    reading = read_pasted("Act One\nname,mood,,hp,HP\nWick,sour,stray,5,6")
    assert reading.unread == (
        "“Act One” above the header, in line 1",
        "Column B, “mood”, which is no known heading",
        "Column E, “HP”, which repeats an earlier one",
    )
    assert reading.found[0].unread == ("“stray” in column C, which has no heading",)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("role,hp\nvillain,3", "a column called “name”"),
        ("name,hp\n", "no rows"),
        ("name\n" + "x\n" * 10_001, "limit of 10,000 rows"),
        ("name,hp\nx" + ",1" * 300, "limit of 256 columns"),
        ("name,hp\n" + '"a"b,1\n' * 30, "quotation mark .* in line 2"),
    ],
    ids=range(5),
)
def test_a_roster_is_refused_with_the_cause(text, cause):
    with pytest.raises(BadInputError, match=cause):
        read_pasted(text)


def test_a_natural_weapon_is_guessed_from_its_name():
    (found,) = read_pasted("name\tweapons\nHound\tbite; Iron claws (Acc +1); fists").found
    assert [(w.name, w.kind, w.natural, w.accuracy) for w in found.sheet.weapons] == [
        ("bite", "medium melee", True, 0),
        ("Iron claws", "medium melee", True, 1),
        ("fists", "unarmed", False, 0),
    ]
    assert len(found.unread) == 3
