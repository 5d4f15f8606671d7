import csv
import io
import json
from random import Random

import msgspec
import pytest
from msgspec import inspect
from msgspec.structs import replace

from tephra_desk.core.errors import BadInputError
from tephra_desk.exchange.tephra import library_export
from tephra_desk.exchange.tephra.imports import weapon_cell
from tephra_desk.exchange.tephra.imports.sources import read_pasted
from tephra_desk.exchange.tephra.library_export import as_csv, as_pack
from tephra_desk.rulesets.tephra import gear
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.sheet import Sheet, Weapon
from tephra_desk.rulesets.tephra.vocabulary import Ability, Modify
from tests.exchange.samples import INES, RAT, sheets

AWKWARD = (
    *("=1+1", "'x", "-2", "a;b", "<b>", "@SUM(A1)", "+x", ";=1", "\uff1d1", "007", "1/2", "TRUE"),
    *('"', '"x"', '"=1"', "\\", "\\u0020", ",", "(", ")", "(a, b)", "-", "—", ":", "```", "{"),
    *(" ", "  ", "\t", "\n", "\r", "\0", "\x7f", "\xa0", "\ufeff", "\u2028", "e\u0301", "\u0301"),
    *("Name", "Total", "none", "medium melee", "HP: 3", "Brawl", "x", "é", "鉄", "🎲", "ß", "9"),
)
DEEPEST = 4


def made_up(kind, dice, depth=0):
    """Works from the declared types, so a new field is filled in, and missed if it is dropped."""

    def inner(kind):
        return made_up(kind, dice, depth + 1)

    several = range(dice.randint(0, 3) if depth < DEEPEST else 0)
    match kind:
        case inspect.StrType():
            return "".join(dice.choices(AWKWARD, k=dice.randint(kind.min_length or 0, 4)))
        case inspect.IntType():
            least, most = kind.ge or 0, 99 if kind.le is None else kind.le
            return dice.choice([least, most, max(least, 0), dice.randint(least, most)])
        case inspect.BoolType():
            return dice.random() < 0.5
        case inspect.LiteralType():
            return dice.choice(kind.values)
        case inspect.UnionType():
            return made_up(dice.choice(kind.types), dice, depth)
        case inspect.VarTupleType():
            return tuple(inner(kind.item_type) for _ in several)
        case inspect.TupleType():
            return tuple(map(inner, kind.item_types))
        case inspect.DictType():
            return {inner(kind.key_type): inner(kind.value_type) for _ in several}
        case inspect.StructType():
            return kind.cls(**{field.name: inner(field.type) for field in kind.fields})
    return None


def is_valid(sheet):
    try:
        gear.check_sheet(msgspec.convert(msgspec.to_builtins(sheet), Sheet))
    except (BadInputError, msgspec.ValidationError):
        return False
    return True


def as_far_as_valid(plain, wild, valid):
    """Takes each of the wild record's fields that the rules accept."""
    for field in wild.__struct_fields__:
        tried = replace(plain, **{field: getattr(wild, field)})
        plain = tried if valid(tried) else plain
    return plain


def valid_weapon(weapon, dice):
    kind = dice.choice(list(book().weapons))
    ammo = dice.choice(["", *gear.ammunition_for(book().weapons[kind])])
    variants = tuple(each for each in weapon.variants if each in gear.variants_for(kind))
    wild = replace(weapon, kind=kind, ammo=ammo, variants=variants)
    return as_far_as_valid(Weapon(kind), wild, lambda w: is_valid(Sheet("x", weapons=(w,))))


def library(seed, size=150):
    dice, shape, made = Random(seed), inspect.type_info(Sheet), []
    for name in [*AWKWARD, *[None] * size]:
        sheet = made_up(shape, dice)
        name = name or sheet.name
        sheet = replace(
            sheet,
            name=name if name.strip() else f"{name}x",
            body=dice.choice(list(book().bodies)),
            weapons=tuple(valid_weapon(weapon, dice) for weapon in sheet.weapons),
            portrait="",
        )
        made.append(as_far_as_valid(Sheet("x"), sheet, is_valid))
    return made


def table(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def test_what_has_no_column_travels_in_the_last(read_saved, monkeypatch):
    monkeypatch.delitem(weapon_cell._WORDING, "material")
    knack = Ability(name="Knack;=1", effects=(Modify(stats=("evade",), by=1),))
    weapons = (Weapon("light melee"), Weapon("light bow", material="wood"))
    sheet = replace(RAT, weapons=weapons, homebrew=(knack,), reactions={"Parry": "never"})
    data = as_csv([sheet, INES])
    first, second = (list(row.values())[-1] for row in table(data))
    assert set(json.loads(first)) == {"weapons", "homebrew", "reactions"}
    assert second == ""
    assert sheets(read_saved(data)) == [sheet, INES]


@pytest.mark.parametrize("cell", ["words", "[1]", '{"weapons": 3}', '{"reactions": 3}', '{"x": 3}'])
def test_a_damaged_last_column_is_named_and_spares_the_other_rows(cell):
    reading = read_pasted(f"Name\tHP\tFurther data\nRat\t3\t{cell}\nCat\t4\t")
    assert [found.sheet.name for found in reading.found] == ["Cat"]
    assert "column C (Further data)" in reading.problems[0]


@pytest.mark.parametrize("seed", range(3))
def test_any_library_reads_back_from_csv(read_saved, seed):
    made = library(seed)
    reading = read_saved(as_csv(made))
    assert sheets(reading) == made
    assert reading.unread == ()


def test_no_cell_is_a_formula():
    cells = [cell for row in table(as_csv(library(0))) for cell in row.values()]
    signed = [cell for cell in cells if cell.lstrip().startswith(("=", "+", "-", "@", "\uff1d"))]
    assert signed
    assert all(cell[0] == "-" and cell[1:].isdigit() for cell in signed)
    assert not any(";=" in cell for cell in cells)


def test_the_csv_is_for_people_and_for_excel():
    sabre = Weapon("medium melee", "Sabre", hand="left", accuracy=1)
    sheet = replace(INES, weapons=(sabre, *INES.weapons), skills={"ace": 2}, tags=("rich", "a;b"))
    data = as_csv([sheet])
    assert data.startswith(b'\xef\xbb\xbf"Name","Role"')
    (row,) = table(data)
    assert (row["Name"], row["Notes"]) == ("Doña Inés", "Proud, rich; cruel")
    assert row["Weapons"] == "Sabre (medium melee, left hand, Acc +1); medium firearm"
    assert (row["Skills"], row["Tags"]) == ("ace +2", 'rich; "a;b"')


def test_a_pack_reads_back_with_the_pictures_in_use(read_saved):
    made = [replace(RAT, portrait="rat"), *library(0, 20)]
    reading = read_saved(as_pack(made, {"rat": b"\x89PNG\0", "unused": b"secret"}))
    assert sheets(reading) == made
    assert reading.pictures == {"rat": b"\x89PNG\0"}
    assert b"unused" not in as_pack(made, {"unused": b"secret"})


def test_a_pack_keeps_any_alphabet(read_saved):
    made = [replace(RAT, name="妒竿甘备"), *book().animals.values()]
    assert as_pack(made, {}).isascii()
    assert sheets(read_saved(as_pack(made, {}))) == made


def test_a_bad_entry_in_a_pack_spares_the_others():
    pack = json.loads(as_pack([RAT, replace(INES, portrait="lost")], {}))
    pack["sheets"][0]["hp"] = -1
    reading = read_pasted(json.dumps(pack))
    assert reading.problems == ("entry 1, hp: the least allowed is 0",)
    (found,) = reading.found
    assert (found.sheet, found.unread) == (INES, ("The portrait, which the pack lacks",))


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"version": 2}, "newer Tephra Desk"), ({"pictures": {"a": "?"}}, "damaged: pictures")],
)
def test_a_pack_is_refused_with_the_cause(change, cause):
    with pytest.raises(BadInputError, match=cause):
        read_pasted(json.dumps(json.loads(as_pack([RAT], {})) | change))


def test_no_pack_is_made_that_could_not_be_read(monkeypatch):
    monkeypatch.setattr(library_export, "LARGEST_FILE", 1)
    with pytest.raises(BadInputError, match="in parts"):
        as_pack([replace(RAT, portrait="rat")], {"rat": bytes(1_000_000)})
