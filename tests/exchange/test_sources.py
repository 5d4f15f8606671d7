import contextlib
import json
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from tephra_desk.core.errors import BadInputError
from tephra_desk.exchange.script import Script, read_entrants
from tephra_desk.exchange.tephra.imports.sources import as_script_table, read_file, read_pasted
from tephra_desk.exchange.tephra.library_export import as_csv
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.gear import check_sheet
from tephra_desk.rulesets.tephra.sheet import Sheet
from tests.exchange.samples import INES, RAT, SERGEANT, sheets


def test_a_script_table_spells_out_the_numbers():
    zeros = ("strike", "defense", "priority", "brute", "cunning", "dexterity", "spirit", "sciences")
    assert as_script_table(replace(RAT, portrait="rat")) == dict.fromkeys(zeros, 0) | {
        "name": "Canal Rat",
        "role": "adversary",
        "hp": 14,
        "wounds": 12,
        "ap": 3,
        "speed": 25,
        "accuracy": 2,
        "evade": -1,
        "armor": "light",
        "weapons": ["light melee"],
    }


def test_a_script_accepts_the_tables():
    cast = [RAT, *sheets(read_pasted(SERGEANT)), *book().animals.values()]
    tables = json.loads(json.dumps(list(map(as_script_table, cast))))
    assert [
        each.arrival.sheet for each in read_entrants(Script(combatants=tables)).values()
    ] == cast


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"Dear diary", "no header row"),
        (b"%PDF-1.7", "copy the stat block's text"),
        (b'{"name": "Ada",\n "hp" 3}', "not valid JSON: line 2, column 7"),
        (b'{"name": "Ad', "^it is cut short, at line 1"),
        (b'{"name": "Ada",\n', "it is cut short"),
        (b'{"a":' + b"[" * 100_000, "too deeply nested"),
        (b"<html><table><tr><th>name", "it is a web page"),
        (b'{"name": "Ada"}', "neither a pack nor a Roll20 or tephraSheet"),
    ],
    ids=range(9),
)
def test_a_file_is_refused_with_the_cause(read_saved, data, cause):
    with pytest.raises(BadInputError, match=cause):
        read_saved(data)


def test_the_size_limit(tmp_path):
    with (path := tmp_path / "huge.csv").open("wb") as file:
        file.truncate(20_000_001)
    with pytest.raises(BadInputError, match="limit of 20 MB"):
        read_file(path)
    with pytest.raises(BadInputError, match="limit of 20 MB"):
        read_pasted("x" * 20_000_001)


@pytest.mark.parametrize("text", [SERGEANT, as_csv([RAT, INES]).decode()], ids=["block", "roster"])
def test_mangled_text_gives_valid_sheets_or_a_message(text):
    dice, read = Random(1), []
    for _ in range(150):
        start, end, place = (dice.randrange(len(text)) for _ in range(3))
        mangled = text[:place] + text[start:end][:40] + text[place + dice.randrange(9) :]
        with contextlib.suppress(BadInputError):
            read += [found.sheet for found in read_pasted(mangled).found]
    assert len(read) > 50
    for sheet in read:
        check_sheet(sheet)
        assert msgspec.convert(msgspec.to_builtins(sheet), Sheet) == sheet
