"""More than one table on a sheet."""

import pytest

from tests.exchange.samples import delimited, ods, sheets, xlsx

DOCKERS = [["Name", "HP", "Wounds", "Acc"], ["Docker", 20, 11, 1]]
VILLAINS = [["Name", "Level", "HP", "Wounds"], ["Baron", 5, 60, 14]]


@pytest.fixture(
    params=[lambda rows: delimited(rows).encode(), xlsx, ods], ids=["csv", "xlsx", "ods"]
)
def read(request, read_saved):
    return lambda rows: read_saved(request.param(rows))


@pytest.mark.parametrize(
    "second",
    [
        VILLAINS,
        [[""], ["Villains"], *VILLAINS],
        [row[::-1] for row in VILLAINS],
        [[*VILLAINS[0], "Eva"], [*VILLAINS[1], 2]],
        [["", "", *row] for row in VILLAINS],
    ],
    ids=["plain", "titled", "reversed", "wider", "indented"],
)
def test_each_table_is_read_under_its_own_headings(read, second):
    reading = read([*DOCKERS, *second])
    assert [(s.name, s.level, s.hp, s.wounds, s.accuracy) for s in sheets(reading)] == [
        ("Docker", 0, 20, 11, 1),
        ("Baron", 5, 60, 14, 0),
    ]
    assert not reading.problems


@pytest.mark.parametrize(
    "header", [[["Boss", "Level", "HP"]], [["Item", "Cost", "Weight"]], [[""], ["Item", "Cost"]]]
)
def test_a_table_with_no_name_column_is_left_out(read, header):
    reading = read([*DOCKERS, *header, ["Rope", 5, 2], *VILLAINS])
    assert [each.sheet.name for each in reading.found] == ["Docker", "Baron"]
    (problem,) = reading.problems
    assert problem.endswith("no column called “name”. Left out with it: 1 row")


def test_loot_under_a_roster_is_left_out(read):
    reading = read([*DOCKERS, ["Name", "Cost"], ["Rope", 5]])
    assert [each.sheet.name for each in reading.found] == ["Docker"]
    assert reading.unread[0].startswith("“Name Cost” in line 3 and the rows under it")


@pytest.mark.parametrize("name", ["Name", "Villain"])
def test_tables_side_by_side_are_refused(read, name):
    reading = read([[*DOCKERS[0], "", name, "Level", "HP"], [*DOCKERS[1], "", "Baron", 5, 60]])
    assert not reading.found
    assert "side by side" in reading.problems[0]
