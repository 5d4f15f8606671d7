"""Homebrew and namesakes, when a pack goes to another saga."""

import json

import pytest
from msgspec.structs import replace

from tephra_desk.exchange.tephra.imports.sources import read_pasted
from tephra_desk.prep import library
from tephra_desk.prep.campaign import Campaign
from tephra_desk.prep.tephra.brewing.keeping import given, saving
from tephra_desk.prep.tephra.homebrew import abilities
from tephra_desk.prep.tephra.records import BREWS, NPCS, Brew
from tephra_desk.rulesets.tephra.sheet import Sheet, Weapon
from tephra_desk.rulesets.tephra.vocabulary import Ability, AddStatus, Resource
from tephra_desk.stage import Chore
from tests.gui.test_prep_pages import import_file, listed


def venom(by):
    harm = Resource(on="turn-end", to="self", change="damage", by=by)
    return Brew("status", Ability(name="Venom", effects=(harm,)))


BITE = Brew(
    "specialty", Ability(name="Bite", effects=(AddStatus(on="landed", to="other", add="Venom"),))
)
ROD = Brew("weapon", Ability(name="Zap Rod"), price=70, weapon=Weapon("medium melee", strike=9))
SECRET = Brew("item", Ability(name="Secret"))


def brew(narrator, *brews):
    for each in brews:
        narrator.session.do(lambda documents, b=each: saving(documents, b.name, b))


def homebrew(narrator):
    return {each.name: each for each in narrator.session.desk.documents.all(BREWS).values()}


@pytest.fixture
def packed(narrator, tmp_path):
    """The pack's path and its maker's homebrew, with another saga open."""
    brew(narrator, venom(2), BITE, ROD, SECRET)
    documents, made = narrator.session.desk.documents, homebrew(narrator)
    sheet = Sheet("Acolyte", "adversary", tags=("packed",))
    sheet = given(documents, given(documents, sheet, made["Bite"]), made["Zap Rod"])
    narrator.press("Ctrl+2")
    change = documents.change(NPCS, "mine", sheet)
    narrator.session.do(lambda _: Chore([change], (), library.LIBRARY, label="Packs."))
    narrator.window.library.search.setText("packed")
    narrator.click_button("Pack")
    narrator.choose_file(tmp_path / "all")
    Campaign.create(tmp_path / "other.tephra").close()
    narrator.window.files.open(tmp_path / "other.tephra")
    del made["Secret"]
    return tmp_path / "all.tephrapack", made


def test_the_homebrew_in_use_arrives_in_the_same_step(narrator, packed):
    dialog = import_file(narrator, packed[0])
    assert "a different Acolyte" in dialog.unread.toPlainText()
    narrator.press("Ctrl+Enter")
    narrator.activate()
    assert homebrew(narrator) == packed[1]
    narrator.window.library.search.setText("acolyte")
    assert listed(narrator)[:2] == ["Acolyte", "Acolyte (built in)"]
    narrator.press("Ctrl+Z")
    assert homebrew(narrator) == {}


def test_a_name_that_means_something_else_is_numbered_once(narrator, packed):
    brew(narrator, venom(5), BITE, replace(ROD, price=1))
    before = homebrew(narrator)
    dialog = import_file(narrator, packed[0])
    assert "is called Venom 2" in dialog.unread.toPlainText()
    narrator.press("Ctrl+Enter")
    narrator.activate()
    after = homebrew(narrator)
    assert {name: after[name] for name in before} == before
    assert set(after) - set(before) == {"Venom 2", "Bite 2", "Zap Rod 2"}
    (sheet,) = narrator.session.desk.documents.all(NPCS).values()
    status = sheet.homebrew[0].effects[0].own
    assert (sheet.specialties, sheet.weapons[0].name) == (("Bite 2",), "Zap Rod 2")
    assert (status.name, status.effects[0].by) == ("Venom 2", 2)
    again = import_file(narrator, packed[0])
    assert [cells[1] for cells in again.table.rows.cells] == ["Already here"]


def test_a_copy_without_its_entry_is_told_of(narrator, packed):
    pack = json.loads(packed[0].read_text())
    status = next(each for each in pack["homebrew"] if each["kind"] == "status")
    status["kind"] = "weather"
    reading = read_pasted(json.dumps(pack))
    assert (len(reading.problems), [b.name for b in reading.homebrew]) == (2, ["Zap Rod"])
    del pack["homebrew"]
    packed[0].write_text(json.dumps(pack))
    assert "Bite stays on its stat blocks" in import_file(narrator, packed[0]).unread.toPlainText()


@pytest.mark.parametrize(
    "text", ["name,hp,specialties\nZed,20,bite", "Zed\nHP: 20\nSpecialties: Bite"]
)
def test_an_import_gets_the_sagas_homebrew_that_it_names(narrator, tmp_path, text):
    documents = narrator.session.desk.documents
    changes = [documents.change(BREWS, brew.name, brew) for brew in (venom(2), BITE, SECRET)]
    narrator.session.do(lambda _: Chore(changes, ()))
    (tmp_path / "zed.txt").write_text(text)
    dialog = import_file(narrator, tmp_path / "zed.txt")
    assert "Bite is in Homebrew" in dialog.unread.toPlainText()
    assert "does not know" not in dialog.unread.toPlainText()
    narrator.press("Ctrl+Enter")
    (zed,) = documents.all(NPCS).values()
    assert zed.specialties == ("Bite",)
    assert zed.homebrew == tuple(abilities(documents)["specialties"])
