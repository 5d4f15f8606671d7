"""The builder, the generator's card and the stat-block editor's pickers, by keys and clicks."""

import pytest
from msgspec.structs import replace

from tephra_desk.gui.printing.preview import PrintPreview
from tephra_desk.gui.tephra.builder.choosing import AbilityChooser
from tephra_desk.gui.tephra.builder.window import Builder
from tephra_desk.gui.tephra.dialogs.sheet_editor import SheetEditor
from tephra_desk.gui.tephra.printing.pages import character_sheets
from tephra_desk.prep import library
from tephra_desk.prep.tephra.records import BREWS, Brew
from tephra_desk.rulesets.tephra import commands
from tephra_desk.rulesets.tephra.building.generator import generate
from tephra_desk.rulesets.tephra.building.legality import flaws
from tephra_desk.rulesets.tephra.rewards import with_experience
from tephra_desk.rulesets.tephra.vocabulary import Ability
from tephra_desk.stage import Chore, narrated

ODILE = replace(generate("Odile", 3, "satyr", "duelist", 1), role="adventurer")


@pytest.fixture
def camp(narrator):
    narrator.press("Ctrl+1")
    return narrator


def opened(narrator, keys, kind=Builder):
    narrator.press(keys)
    dialog = narrator.window.findChild(kind)
    narrator.activate(dialog)
    return dialog


def take(narrator, *words):
    for word in words:
        narrator.type(word)
        narrator.press("Enter")


def join(narrator, sheet):
    narrator.session.perform(commands.Add(sheet=sheet))


def brew(narrator, ability):
    def keep(documents):
        change = documents.change(BREWS, "brew", Brew(kind="specialty", rule=ability))
        return Chore([change], narrated("brews."))

    narrator.session.do(keep)


def test_a_first_level_character_takes_a_hundred_keys(camp):
    builder, camp.inputs = opened(camp, "Ctrl+Shift+B"), 0
    take(camp, "peer", "relen", "quick f", "")
    take(camp, "mark", "agi", "luck", "ace", "gra", "tac", "", "")
    take(camp, "snap r", "seeker", "point b", "", "")
    camp.click_button("Add a weapon", builder)
    camp.click_button("Light", builder)
    camp.press("PgDown")
    take(camp, "rope", "", "", "", "Cy")
    assert camp.inputs <= 100
    sheet = camp.party["Cy"].sheet
    assert (sheet.hp, sheet.speed, sheet.accuracy, sheet.priority, sheet.money) == (
        26,
        35,
        4,
        5,
        100,
    )
    assert (sheet.armor, len(sheet.weapons), sheet.gear) == ("light", 1, ("Rope (25 ft)",))
    camp.activate()
    camp.press("Ctrl+Z")
    assert "Cy" not in camp.party


def test_traits_follow_the_race_and_its_tables(camp):
    builder = opened(camp, "Ctrl+Shift+B")
    take(camp, "favored")
    camp.press("Down", "Enter")
    camp.activate(builder)
    assert builder.character.build.traits == ("Favored Attribute (cunning)",)
    camp.click_button("Farishtaa", builder)
    take(camp, "prominent")
    camp.press("Ctrl+R")
    assert len(builder.character.build.traits) == 2
    assert "race" not in {flaw.topic for flaw in builder.character.flaws}
    take(camp, "halo")
    assert builder.character.build.traits == ("Halo",)
    camp.click_button("Human", builder)
    assert builder.character.build.traits == ("Favored Attribute (cunning)",)
    camp.press("Shift+Esc")


def test_an_unmet_prerequisite_says_why_and_can_be_ignored(camp):
    builder = opened(camp, "Ctrl+Shift+B")
    camp.press("PgDown")
    camp.click(builder.step.buttons["marksmanship"])
    camp.press("PgDown", "PgDown")
    take(camp, "aim")
    assert builder.step.picker.why_not.text() == "It needs marksmanship 4, not 3."
    assert builder.character.build.specialties == ()
    camp.click_button("Take anyway", builder)
    assert builder.character.build.specialties == builder.character.build.waived == ("Aim",)
    assert not any("Aim" in flaw.text for flaw in builder.character.flaws)
    assert ["Accuracy +2", "+2 Aim"] in [list(s.lines) for s in builder.summary.drawing.spots]
    builder.accept()


def test_neither_closing_nor_saving_is_done_by_mistake(camp):
    builder = opened(camp, "Ctrl+Shift+B")
    take(camp, "peer")
    camp.press("Esc")
    assert "are not saved" in builder.problem.text()
    camp.press("Ctrl+S")
    assert builder.problem.text() == "Give the character a name."
    take(camp, "<b>Cy")
    assert "Save again" in builder.problem.text()
    camp.session.go("library")
    camp.session.go("journal")
    camp.activate(builder)
    camp.press("Ctrl+S")
    assert camp.session.workspace == "journal"
    assert camp.party["<b>Cy"].sheet.traits == ("Peerless",)


def test_a_higher_level_brings_its_princes_and_a_lower_one_forgets_nothing(camp):
    builder = opened(camp, "Ctrl+Shift+B")
    character = builder.character
    builder.top.setCurrentText("Level 5")
    assert (character.sheet.money, character.sheet.ap) == (1050, 4)
    camp.press("PgDown")
    camp.click_button("5", builder)
    take(camp, "luck")
    builder.top.setCurrentText("Level 2")
    assert (character.sheet.money, character.sheet.skills) == (180, {})
    builder.top.setCurrentText("Level 5")
    assert character.sheet.skills == {"luck": 2}
    builder.accept()


def test_levelling_up_with_a_retrofit(camp):
    join(camp, with_experience(replace(ODILE, wounds=ODILE.wounds + 3), 13))
    camp.select("Ada")
    builder = opened(camp, "Ctrl+Shift+L")
    assert builder.title.text() == "Skills at level 4"
    take(camp, "swash", "agi", "luck", "", "hex")
    camp.click_button("Retrofit", builder)
    camp.press("Up", "Enter")
    camp.activate(builder)
    take(camp, "groundf")
    camp.press("Ctrl+S")
    sheet = camp.party["Odile"].sheet
    assert sheet.specialties == (*ODILE.specialties[:-1], "Groundfighting", "Hex")
    assert (sheet.level, sheet.ap, sheet.experience, sheet.money) == (4, 4, 1, ODILE.money)
    assert sheet.wounds >= 15
    assert flaws(sheet.build) == []


def test_opening_and_saving_changes_nothing(camp):
    join(camp, ODILE)
    before = camp.party["Odile"]
    opened(camp, "Ctrl+F2")
    camp.press(*["PgDown"] * 14, *["PgUp"] * 14, "Ctrl+S")
    assert camp.window.findChild(Builder) is None
    assert camp.party["Odile"] == before


def test_a_typed_stat_block_opens_with_a_warning(camp):
    join(camp, replace(ODILE, build=None, hp=1))
    builder = opened(camp, "Ctrl+F2")
    assert "was typed" in builder.problem.text()
    camp.press("Ctrl+S")
    assert camp.party["Odile"].sheet.hp == ODILE.hp


def test_homebrew_counts_in_the_builder_and_travels_on_the_sheet(camp):
    knack = Ability(name="Knack", bonuses={"hit_points": 9})
    brew(camp, knack)
    opened(camp, "Ctrl+Shift+B")
    camp.press("PgDown", "PgDown", "PgDown")
    take(camp, "knack")
    camp.press("Ctrl+S")
    take(camp, "Cy", "")
    sheet = camp.party["Cy"].sheet
    assert (sheet.hp, [each.bonuses for each in sheet.homebrew]) == (9, [knack.bonuses])


def test_the_editor_picks_specialties_and_stories_and_keeps_free_text(camp):
    brew(camp, Ability(name="Knack"))
    camp.select("Ada")
    editor = opened(camp, "F2", SheetEditor)
    camp.click(editor.texts["specialties"])
    camp.type("parry, Moon Walk")
    for field, words in {"specialties": ("ripo", "knack"), "stories": ("small gov",)}.items():
        camp.click(editor.pickers[field])
        camp.activate(editor.findChild(AbilityChooser))
        take(camp, *words, "")
        camp.activate(editor)
    editor.picks["armor_material"][0].setCurrentText("Organic")
    camp.click_button("Options", editor)
    camp.press("Down", "Enter")
    camp.activate(editor)
    camp.click_button("Save", editor)
    sheet = camp.party["Ada"].sheet
    assert sheet.specialties == ("Parry", "Moon Walk", "Riposte", "Knack")
    assert (sheet.stories, sheet.hp) == (("Small Government, Big Gun",), 20)
    assert (sheet.armor_material, sheet.weapons[0].material) == ("organic", "wood")
    assert [each.name for each in sheet.homebrew] == ["Knack"]


def test_one_card_makes_an_npc_for_an_encounter_or_the_library(narrator):
    narrator.press("Ctrl+3", "Ctrl+Shift+G")
    narrator.type("5")
    narrator.press("Down", "C")
    narrator.type("3")
    narrator.press("Enter")
    first, *others = narrator.fight.combatants
    assert (first.sheet.level, first.sheet.build.archetype, len(others)) == (5, "wrestler", 2)
    narrator.press("Ctrl+]")
    assert [one.sheet.level for one in narrator.fight.combatants] == [6, 6, 6]
    narrator.press("Ctrl+[")
    assert narrator.fight.combatants[0] == first
    narrator.press("Ctrl+2", "Ctrl+Shift+G", "V", "Enter")
    made = next(iter(library.entries(narrator.session.desk.documents).values()))
    assert (made.role, narrator.session.selected.sheet) == ("villain", made)


def test_the_card_refuses_a_level_that_the_book_lacks(narrator):
    narrator.press("Ctrl+Shift+G")
    narrator.type("13")
    assert "from 1 to 12" in str(narrator.window.action.draft.refusal)


def test_a_character_sheet_has_its_own_pages_and_its_reasons(camp):
    printout = character_sheets([replace(ODILE, notes="<i>Owes</i>"), camp["Ada"].sheet])
    pages = printout.pages(printout.layout("A4"))
    first, last = (" ".join(p.block.document.toPlainText() for p in pages[n]) for n in (0, -1))
    for words in ("Odile", "+1 Parry", "Turns aside", "climbs 10 ft", "<i>Owes</i>"):
        assert words in first
    assert "Ada" in last
    assert "Odile" not in last
    builder = opened(camp, "Ctrl+Shift+B")
    camp.press("Ctrl+P")
    assert builder.findChild(PrintPreview).view.pages


def test_the_tenth_step_has_room_for_its_number(camp):
    rail = opened(camp, "Ctrl+Shift+B").rail
    assert rail.columnWidth(0) >= rail.sizeHintForColumn(0)


def test_a_level_up_waits_for_an_award_that_was_undone(camp):
    join(camp, ODILE)
    camp.enter("F6", "12")
    camp.select("Odile")
    builder = opened(camp, "Ctrl+Shift+L")
    take(camp, "swash", "agi", "luck", "", "hex")
    camp.activate()
    camp.press("Ctrl+Z")
    camp.activate(builder)
    camp.press("Ctrl+S")
    assert "back at level 3" in builder.problem.text()
    assert camp.party["Odile"].sheet.skills == ODILE.skills
    camp.activate()
    camp.enter("F6", "12")
    camp.activate(builder)
    camp.press("Ctrl+S")
    sheet = camp.party["Odile"].sheet
    assert (sheet.level, sheet.build.level, sheet.experience, sheet.ap) == (4, 4, 0, 4)


def test_a_new_character_is_scrolled_into_view(camp):
    for number in range(7):
        join(camp, replace(ODILE, name=f"Odile {number}"))
    opened(camp, "Ctrl+Shift+B").go_to(9)
    camp.type("Hester")
    camp.press("Ctrl+S", "Ctrl+S")
    camp.activate()
    canvas, hester = camp.panel("Party").canvas, camp["Hester"].id
    card = next(spot.rect for spot in canvas.drawing.spots if spot.meaning == hester)
    assert canvas.visibleRegion().boundingRect().contains(card.adjusted(2, 2, -2, -2))
