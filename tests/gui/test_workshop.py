"""The Workshop, by keys and clicks, and where its items go from there."""

from functools import partial

import pytest
from msgspec.structs import replace

from tephra_desk.gui.printing.fallback import stat_cards
from tephra_desk.gui.tephra.builder.window import Builder
from tephra_desk.gui.tephra.dialogs.sheet_editor import SheetEditor
from tephra_desk.gui.tephra.printing.pages import character_sheets
from tephra_desk.gui.tephra.printing.paper import PAPER
from tephra_desk.gui.tephra.workshop.window import Workshop
from tephra_desk.prep import library
from tephra_desk.rulesets.tephra import commands
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.crafts.made import Device, Made
from tephra_desk.rulesets.tephra.sheet import Goods, Sheet, Weapon
from tests.gui.test_builder import join, opened, take
from tests.gui.test_printing import blocks

ISABELLA = Sheet(
    "Isabella",
    money=3000,
    skills={"armsmith": 8},
    specialties=("Weapon Smith",),
    learned=("Accurate", "Reach"),
)
SABRE = Weapon("medium melee", "Sabre <b>", augments={"Accurate": 2}, diy=True)
TONIC = Device(craft="medicines", name="Tonic", count=3, used=1)
LADEN = replace(
    ISABELLA,
    weapons=(SABRE,),
    armor="light",
    armor_made=Made(augments={"Mobile": 1}),
    devices=(TONIC,),
    packed=Goods(weapons=(Weapon("light bow"),)),
    kits={"armsmith": 2},
)


@pytest.fixture
def camp(narrator):
    narrator.press("Ctrl+1")
    return narrator


def workshop(narrator):
    return opened(narrator, "Ctrl+Shift+W", Workshop)


def choose(narrator, choice, words):
    """Walks a menu with the arrow keys."""
    box = choice.box
    box.setFocus()
    wanted = next(n for n in range(box.count()) if box.itemText(n).startswith(words))
    steps = wanted - box.currentIndex()
    narrator.press(*["Down" if steps > 0 else "Up"] * abs(steps))
    assert box.currentText().startswith(words)


def fit(narrator, *names):
    narrator.press("Ctrl+F")
    take(narrator, *names)


def pick_item(narrator, shop, title):
    place = [cells[0] for cells in shop.items.rows.cells].index(title)
    middle = shop.items.visualRect(shop.items.rows.index(place, 0)).center()
    narrator.click(shop.items.viewport(), middle)


def close(narrator):
    narrator.press("Esc")
    narrator.activate()


def test_a_smith_makes_two_swords_from_scraps_and_pays_for_the_third(camp):
    join(camp, ISABELLA)
    shop = workshop(camp)
    for _ in range(3):
        camp.press("Ctrl+N")
        fit(camp, "accurate", "reach")
        camp.press("Ctrl+S")
    sheet = camp.party["Isabella"].sheet
    assert [weapon.diy for weapon in sheet.weapons] == [True, True, False]
    assert sheet.weapons[0].augments == {"Accurate": 2, "Reach": 2}
    assert sheet.money == 3000 - (70 + 2 * 1250) // 5
    camp.press("Ctrl+S")
    assert shop.message.text() == "That changes nothing."


def test_what_is_not_legal_says_why_and_may_be_ignored(camp):
    join(camp, ISABELLA)
    shop = workshop(camp)
    fit(camp, "damaging")
    assert "Isabella has not learned it" in shop.parts.picker.why_not.text()
    assert not shop.bench.article.augments
    camp.press("Shift+Enter", "Ctrl+S")
    assert "Save again" in shop.message.text()
    assert not camp["Isabella"].sheet.weapons
    camp.press("Ctrl+S")
    assert camp["Isabella"].sheet.weapons[0].augments == {"Damaging": 2}


def test_a_change_costs_the_difference_and_a_poor_buyer_is_warned(camp):
    join(camp, Sheet("Cora", money=260, weapons=(Weapon("medium melee", "Foil", accuracy=1),)))
    shop = workshop(camp)
    pick_item(camp, shop, "Foil")
    fit(camp, "accurate")
    camp.press("Ctrl+S")
    foil = Weapon("medium melee", "Foil", accuracy=1, augments={"Accurate": 1})
    assert (camp["Cora"].sheet.weapons, camp["Cora"].sheet.money) == ((foil,), 10)
    choose(camp, shop.parts.marque, "Marque II")
    camp.press("Ctrl+S")
    assert "Cora has 1 prince, which" in shop.message.text()


def test_items_are_packed_handed_on_and_removed_and_undo_follows(camp):
    join(camp, LADEN)
    shop = workshop(camp)
    pick_item(camp, shop, "Light armor")
    camp.click_button("Pack", shop)
    assert camp["Isabella"].sheet.armor == "none"
    pick_item(camp, shop, "Sabre <b>")
    camp.click_button("Hand to", shop)
    camp.press("Enter")
    assert camp["Ada"].sheet.weapons[-1] == replace(SABRE, maker="Isabella")
    pick_item(camp, shop, "Tonic ×2 of 3")
    camp.click_button("Remove", shop)
    assert camp["Isabella"].sheet.devices == ()
    camp.session.undo()
    assert "Tonic ×2 of 3" in [cells[0] for cells in shop.items.rows.cells]


def test_an_unsaved_design_is_not_lost_by_one_key_or_another_page(camp):
    shop = workshop(camp)
    fit(camp, "accurate")
    camp.press("Esc")
    assert shop.isVisible()
    camp.session.go("library")
    camp.press("Ctrl+S", "Ctrl+S")
    assert "is saved" in shop.message.text()
    assert camp.party[shop.bench.holder.name].sheet.weapons[-1].augments
    assert camp.session.workspace == "library"


def test_every_craft_can_be_given_to_an_entry_of_the_library(narrator):
    narrator.press("Ctrl+2")
    shop, key = workshop(narrator), narrator.session.desk.stage.key
    for craft in book().crafts.values():
        narrator.press("Ctrl+N")
        choose(narrator, shop.fields.craft, craft.name)
        narrator.press("Ctrl+F", "Down", "Shift+Enter")
        made = shop.bench.article
        narrator.press("Ctrl+S", "Ctrl+S")
        assert made.augments
        assert shop.bench.original == made
    assert len(library.entry(narrator.session.desk.documents, key).devices) > 10


def test_typing_searches_and_never_discards_the_design(camp):
    shop = workshop(camp)
    picker, craft = shop.parts.picker, shop.bench.craft_id
    take(camp, "Accurate")
    shop.fields.craft.setFocus()
    camp.press("Down", "End")
    camp.click(
        picker.table.viewport(), picker.table.visualRect(picker.table.rows.index(0, 0)).center()
    )
    camp.type("chainsaw")
    assert (shop.bench.craft_id, picker.search.text()) == (craft, "chainsaw")
    assert list(shop.bench.article.augments) == ["Accurate"]


def test_an_augment_that_adds_up_can_be_taken_again(camp):
    shop = workshop(camp)
    choose(camp, shop.fields.craft, "Firearms")
    fit(camp, "scope")
    camp.click_button("Take it again", shop)
    camp.press("Ctrl+S", "Ctrl+S")
    assert camp["Ada"].sheet.weapons[-1].augments == {"Scope": 1, "Scope (2)": 1}


def test_fittings_come_with_the_module(camp):
    shop = workshop(camp)
    assert not any("fitting" in offer.name for offer in shop.parts.picker.listed)
    desk = camp.session.desk
    camp.session.do(lambda _: desk.with_house_rules(replace(desk.house_rules, repairs=True)))
    fit(camp, "combination")
    choose(camp, shop.parts.choice, "Medium firearm")
    assert shop.terms.box.currentText() == "Bought: 24 princes"
    fit(camp, "utility")
    camp.click(shop.parts.detail)
    camp.type("garden spade")
    assert shop.bench.article.fittings == ("Combination (medium firearm)", "Utility (garden spade)")


def test_crafted_items_that_were_left_can_be_looted_later(narrator):
    narrator.press("Ctrl+3")
    join(narrator, replace(LADEN, role="adversary"))
    narrator.session.do(lambda _: narrator.session.desk.stage.launch())
    narrator.session.perform(commands.Set(target="Isabella", dead=True))
    narrator.press("F7", "C", "W", "Enter")
    first = narrator.party["Ada"].sheet
    assert first.devices == ()
    narrator.press("F7", "Enter", "F7")
    ada = narrator.party["Ada"].sheet
    assert (ada.devices, ada.money, ada.gear) == ((TONIC,), first.money, first.gear)
    assert "No foe is down who has not been looted" in narrator.card.preview.text()


def test_loot_goes_from_an_encounter_and_the_fallen_to_the_party(narrator):
    narrator.press("Ctrl+3")
    shop = workshop(narrator)
    fit(narrator, "accurate")
    narrator.press("Ctrl+S")
    assert shop.bench.holder.is_loot
    close(narrator)
    join(narrator, replace(LADEN, role="adversary"))
    narrator.session.do(lambda _: narrator.session.desk.stage.launch())
    narrator.session.perform(commands.Set(target="Isabella", dead=True))
    narrator.press("F7", "Enter")
    ada = narrator.party["Ada"].sheet
    assert ada.weapons[1:] == (
        replace(SABRE, stowed=True, maker="Isabella"),
        Weapon("medium melee", stowed=True, augments={"Accurate": 1}),
    )
    assert (ada.devices, ada.armor_made) == ((TONIC,), Made())
    assert [each.augments for each in ada.packed.all] == [{"Mobile": 1}]
    # The fight's copy of Ada had none of this, and must not take it away again.
    narrator.select("Ada")
    shop = workshop(narrator)
    narrator.press("Ctrl+S")
    after = narrator.party["Ada"].sheet
    assert (after.weapons[:3], len(after.weapons), after.money) == (ada.weapons, 4, ada.money - 70)


def test_items_are_shown_and_printed(camp):
    join(camp, LADEN)
    texts = [" ".join(camp.panel("Stat block").canvas.drawing.words)]
    texts += [
        " ".join(blocks(printout([LADEN])))
        for printout in (character_sheets, partial(stat_cards, PAPER))
    ]
    for text in texts:
        for words in ("Sabre <b>", "Accurate II", "Mobile I", "Tonic ×2 of 3", "packed"):
            assert words in text


def test_items_survive_the_editor_and_the_builder_which_teaches_augments(camp):
    join(camp, replace(LADEN, learned=(), weapons=(replace(SABRE, maker="Isabella"),)))
    camp.press("F2")
    camp.fill_in(SheetEditor, name="Bella")
    builder = opened(camp, "Ctrl+F2", Builder)
    builder.go_to(4)
    take(camp, "damaging", "flesh burner")
    assert "Acid Brewer" in builder.step.picker.why_not.text()
    assert builder.advice.text().startswith("1 of 2 learned")
    camp.press("Ctrl+S", "Ctrl+S")
    sheet = camp.party["Bella"].sheet
    assert (sheet.learned, sheet.weapons) == (("Damaging",), (replace(SABRE, maker="Bella"),))
    for field in ("armor_made", "devices", "packed", "kits"):
        assert getattr(sheet, field) == getattr(LADEN, field)


def test_an_old_search_gives_way_to_a_new_one_and_to_a_new_item(camp):
    shop = workshop(camp)
    for words in ("scope", "latch"):
        camp.press("Ctrl+F")
        camp.type(words)
        assert shop.parts.picker.search.text() == words
    camp.press("Ctrl+N")
    assert shop.parts.picker.search.text() == ""


def test_a_long_name_leaves_its_marque_in_sight(camp):
    shop = workshop(camp)
    choose(camp, shop.fields.craft, "Clockworks")
    fit(camp, "Defend-Your-Area")
    marque = shop.parts.marque
    assert marque.caption.text() == "Defend-Your-Area Directive"
    assert (marque.isVisible(), marque.box.currentText()) == (True, "Marque I")


def test_a_vehicle_that_is_removed_leaves_the_party(camp):
    join(camp, replace(ISABELLA, devices=(Device(craft="autos", name="Buggy"),)))
    camp.session.perform(commands.BringOut(who="Isabella", aboard=True))
    camp.select("Isabella")
    shop = workshop(camp)
    pick_item(camp, shop, "Buggy")
    camp.click_button("Remove", shop)
    assert ("Buggy" in camp.party, camp["Isabella"].seat) == (False, None)
    camp.session.undo()
    assert "Buggy" in camp.party
