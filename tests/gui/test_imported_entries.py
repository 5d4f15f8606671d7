"""The stat-block editor takes whatever an import brings."""

import random

from msgspec.structs import replace

from tephra_desk.exchange.tephra.imports.sources import read_pasted
from tephra_desk.gui.tephra.dialogs.sheet_editor import SheetEditor
from tests.exchange.samples import delimited
from tests.gui.test_panels import open_editor

WORDS = ("Brawl +2", "Ace 1", "2", "Élan -3", '"a, B" +1', "Parry", "(x)", "ß 99999", "a\nb", '"')
CELLS = {
    "role": ("pc", "villain", "boss"),
    "ally": ("yes", "no"),
    "level": ("0", "3", "99"),
    "hp": ("0", "14/20", "9999"),
    "acc": ("-9999", "+2"),
    "soak": ("0", "2|4|6|8"),
    "money": ("5", "999999999"),
    "armor": ("light", "heavy wood and shield"),
    "deflector": ("cloak", "none"),
    "deflector hand": ("left", "right"),
    "body": ("bird", "centaur"),
    "weapons": ("2 pistols", "bite", "Bess (heavy firearm, shot, Acc -1, 0 AP, damage class 0)"),
}
TEXTS = ("skills", "specialties", "traits", "stories", "gear", "tags", "race", "tactics", "notes")


def test_whatever_is_imported_is_saved_unchanged(narrator):
    dice = random.Random(1)

    def words():
        return dice.choice([" ", ", ", " / ", "\n"]).join(dice.sample(WORDS, dice.randrange(4)))

    rows = [
        ["Wick", *(dice.choice(("", *each)) for each in CELLS.values()), *(words() for _ in TEXTS)]
        for _ in range(30)
    ]
    reading = read_pasted(delimited([["name", *CELLS, *TEXTS], *rows]))
    assert len(reading.found) == len(rows)
    for found in reading.found:
        thug = replace(narrator["Thug 2"], sheet=found.sheet)
        editor = SheetEditor(narrator.window, narrator.session, thug)
        assert editor.typed() == found.sheet
        editor.close()


def test_skills_are_typed_without_commas(narrator):
    narrator.select("Thug 2")
    editor = open_editor(narrator, "F2")
    narrator.click(editor.texts["skills"])
    narrator.type("Brawl 3 Agility 2")
    narrator.press("Enter")
    assert narrator["Thug 2"].sheet.skills == {"brawl": 3, "agility": 2}
