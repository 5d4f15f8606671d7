"""The party's rewards, the library, the journal and search."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QDropEvent, QImage, QTextCursor
from PySide6.QtWidgets import QApplication

from tephra_desk.core.report import Gain, LogLine
from tephra_desk.gui.panels.turn_order import LIBRARY_ENTRY
from tephra_desk.gui.tephra.dialogs.importing import ImportDialog
from tephra_desk.gui.tephra.dialogs.sheet_editor import SheetEditor
from tephra_desk.prep import journal, recap
from tephra_desk.prep.campaign import Campaign
from tephra_desk.prep.records import NPCS
from tephra_desk.prep.takings import summed
from tephra_desk.prep.tephra.awards import arms_and_armor
from tephra_desk.prep.tephra.shipped import shipped
from tephra_desk.rulesets.tephra import commands
from tephra_desk.stage import Chore
from tests.gui.narrator import LEFT, NO_KEY
from tests.saga import faults


def listed(narrator):
    return [cells[0] for cells in narrator.window.library.table.rows.cells]


def page_texts(narrator):
    return [page.text for page in journal.pages(narrator.session.desk.documents).values()]


def import_file(narrator, path):
    narrator.press("Ctrl+2", "Ctrl+I")
    dialog = narrator.window.findChild(ImportDialog)
    narrator.activate(dialog)
    narrator.press("Ctrl+O")
    narrator.choose_file(path)
    narrator.activate(dialog)
    return dialog


def test_rewards_and_loot_are_handed_out_once(narrator):
    narrator.press("Ctrl+3")
    narrator.enter("+", "2 thugs")
    narrator.press("F6", "P")
    narrator.type("5")
    narrator.press("Enter", "N", "Shift+Space", "Enter")
    narrator.click_row("Thug squad")
    narrator.press("O", "Ctrl+E", "Enter", "F6", "Enter", "F7", "Enter", "F7")
    thug = shipped()["adversary/thug"]
    ada, bram = (member.sheet for member in narrator.party.values())
    assert (ada.experience, ada.money, bram.money) == (1, 25 + thug.money, 25 + thug.money)
    assert (ada.gear, bram.gear) == (thug.gear * 2, ())
    assert "They still have" in narrator.card.preview.text()
    narrator.press("W", "Enter", "F7")
    after = narrator.party["Ada"].sheet
    assert (after.money, after.gear) == (ada.money, ada.gear + tuple(arms_and_armor(thug)) * 2)
    assert "No foe is down who has not been looted" in narrator.card.preview.text()


def test_a_looted_foe_no_longer_carries_the_loot(narrator):
    narrator.press("Ctrl+3")
    narrator.enter("+", "2 thugs")
    narrator.press("N", "Shift+Space", "Enter")
    narrator.click_row("Thug squad")
    narrator.press("O", "Ctrl+E", "Enter", "F7", "Enter")
    narrator.select("Thug 1")
    block = narrator.window.stat_block
    assert block.name.text() == "Thug 1"
    assert "Carries" not in block.canvas.accessibleDescription()
    narrator.press("Ctrl+Z")
    assert "Carries" in block.canvas.accessibleDescription()


@pytest.mark.parametrize("ending", [("O",), ("Ctrl+E", "Enter")], ids=["no foe stands", "over"])
def test_the_prepared_reward_waits_until_the_fight_is_decided(narrator, ending):
    narrator.press("Ctrl+3")
    narrator.enter("+", "2 thugs")
    narrator.press("F6", "P")
    narrator.type("5")
    narrator.press("Enter", "N", "Shift+Space", "Enter")
    narrator.enter("F6", "3")
    assert [(m.sheet.experience, m.sheet.money) for m in narrator.party.values()] == [(3, 0)] * 2
    narrator.click_row("Thug squad")
    narrator.press(*ending, "F6")
    assert "the encounter's prepared reward" in narrator.card.note.text()
    narrator.press("Enter")
    assert [(m.sheet.experience, m.sheet.money) for m in narrator.party.values()] == [(4, 25)] * 2


def test_what_is_held_back_of_a_reward_is_offered_again(narrator):
    def owned():
        return [(m.sheet.experience, m.sheet.money, m.sheet.gear) for m in narrator.party.values()]

    narrator.press("Ctrl+3")
    narrator.enter("+", "2 thugs")
    narrator.press("F6", "K")
    narrator.type("4")
    narrator.press("Tab", "Tab", "Tab")
    narrator.type("Key")
    narrator.press("Enter", "N", "Shift+Space", "Enter", "Ctrl+E", "Enter")
    narrator.press("F6", "K", "Backspace")
    gear = next(field for field in narrator.card.draft.form.fields if field.name == "Gear")
    narrator.click(narrator.card.form_view.box_of(gear))
    narrator.press("Ctrl+A", "Backspace", "Enter")
    assert owned() == [(1, 0, ())] * 2
    narrator.press("F6", "K", "1", "Enter")
    assert owned() == [(1, 50, ("Key",)), (1, 50, ())]
    narrator.press("Ctrl+Z", "F6", "K", "1", "Enter", "F6", "Enter")
    assert owned() == [(1, 200, ("Key",)), (1, 200, ())]
    narrator.press("F6")
    assert "Type what is awarded" in narrator.card.preview.text()


def test_nobody_pays_more_than_they_have(narrator):
    narrator.press("F4", "F6", "K")
    narrator.type("-1")
    assert narrator.card.preview.text() == "Ada has no money, which is too little."


def test_the_library_is_searched_and_filtered(narrator):
    narrator.press("Ctrl+2")
    assert len(listed(narrator)) > 43
    narrator.type("sky pirate")
    everyone = listed(narrator)
    narrator.window.library.role.setFocus()
    narrator.press("Down", "Down")
    assert {"Captain Isolde Squall", "Commodore Blacklung"} == set(listed(narrator)) < set(everyone)
    narrator.window.library.level.setFocus()
    narrator.press(*["Down"] * 10)
    assert listed(narrator) == [narrator.window.stat_block.name.text()] == ["Commodore Blacklung"]


def test_a_search_that_matches_nothing_shows_nobody(narrator):
    narrator.press("Ctrl+2")
    narrator.type("commodore blacklungs")
    assert (listed(narrator), narrator.window.stat_block.name.text()) == ([], "")
    narrator.press("Backspace")
    assert narrator.window.stat_block.name.text() == "Commodore Blacklung"


def test_a_shipped_entry_is_restored_by_removing_the_edit(narrator):
    narrator.press("Ctrl+2")
    narrator.type("cutpurse")
    narrator.click_button("Remove")
    assert "cannot be removed" in narrator.window.status.message.text()
    narrator.press("F2")
    narrator.fill_in(SheetEditor, hp="1")
    narrator.click_button("Remove")
    assert narrator["Cutpurse"].sheet == shipped()["adversary/cutpurse"]


def test_a_second_press_of_delete_removes_no_other_entry(narrator):
    for name in ("Aaron", "Zed"):
        narrator.press("Ctrl+2", "Ctrl+N")
        narrator.fill_in(SheetEditor, name=name)
    narrator.window.library.table.setFocus()
    narrator.press("Del", "Del")
    assert {"Aaron", "Zed"} & set(listed(narrator)) == {"Aaron"}
    narrator.press("Down")
    assert narrator.order == ["Aaron"]
    narrator.press("Ctrl+Z")
    assert "Zed" in listed(narrator)


def test_an_entry_dropped_on_a_squad_joins_it(narrator):
    narrator.press("Ctrl+3")
    narrator.enter("+", "2 thugs")
    entry = QMimeData()
    entry.setData(LIBRARY_ENTRY, b"animal/canine")
    where = QPointF(narrator.point_in_row("Thug 1"))
    drop = QDropEvent(where, Qt.DropAction.CopyAction, entry, LEFT, NO_KEY)
    narrator.window.turn_order.dropEvent(drop)
    assert narrator["Canine"].squad == "Thug squad"


def test_a_pack_takes_entries_and_portraits_to_another_saga(narrator, tmp_path):
    face = QImage(900, 1200, QImage.Format.Format_RGB32)
    face.fill(Qt.GlobalColor.red)
    face.save(str(tmp_path / "face.png"))
    narrator.press("Ctrl+2", "Ctrl+N")
    narrator.fill_in(SheetEditor, name="=Zed <b>", tags="spy, docks")
    narrator.click_button("Portrait")
    narrator.choose_file(tmp_path / "face.png")
    narrator.click_button("Pack")
    narrator.choose_file(tmp_path / "all")
    Campaign.create(tmp_path / "other.tephra").close()
    narrator.window.files.open(tmp_path / "other.tephra")
    import_file(narrator, tmp_path / "all.tephrapack")
    narrator.click_button("Import 1 stat block")
    assert narrator["=Zed <b>"].sheet.tags == ("spy", "docks")
    assert "Portrait" in narrator.window.stat_block.canvas.accessibleDescription()


def test_what_is_no_image_is_refused_as_a_portrait(narrator, tmp_path):
    (tmp_path / "face.png").write_text("not a picture")
    narrator.press("Ctrl+2")
    narrator.click_button("Portrait")
    narrator.choose_file(tmp_path / "face.png")
    assert "face.png: it is not an image" in narrator.window.trouble.what.text()


def test_an_import_is_previewed_and_is_one_undo_step(narrator, tmp_path):
    rows = "name,role,hp,mood\nGuard,,22,sour\nCook,,lots,\nCleo,adventurer,30,\nSpy,villain,9,\n"
    (tmp_path / "roster.csv").write_text(rows)
    dialog = import_file(narrator, tmp_path / "roster.csv")
    assert [cells[1] for cells in dialog.table.rows.cells] == ["Library", "Party", "Library"]
    assert all(part in dialog.unread.toPlainText().lower() for part in ("line 3", "hp", "mood"))
    narrator.click_button("Import 3 stat blocks, leaving out 1")
    narrator.activate()
    documents = narrator.session.desk.documents
    assert (len(documents.all(NPCS)), len(narrator.party)) == (2, 3)
    narrator.press("Ctrl+Z")
    assert (len(documents.all(NPCS)), len(narrator.party)) == (0, 2)


def test_one_key_gives_a_name_and_a_mannerism(narrator):
    narrator.press("F3")
    first = narrator.card.draft.form.heading[0]
    narrator.press("A", "4")
    name, mannerism = narrator.card.draft.form.heading[0], narrator.card.draft.form.note
    narrator.press("J", "Enter")
    assert (name != first, narrator[name].sheet.notes) == (True, mannerism)


def test_notes_jotted_in_play_are_saved_by_themselves(narrator, qtbot):
    narrator.press("N", "Ctrl+Z", "Ctrl+J")
    narrator.type("Ask about the key")
    assert "saving" in narrator.window.status.saved.text()
    qtbot.waitUntil(lambda: page_texts(narrator) == ["Ask about the key"])
    narrator.type("s")
    narrator.press("Esc", "Ctrl+Y")
    assert narrator.active == "Bram"
    narrator.press("Ctrl+J")
    narrator.type("!")
    narrator.relaunch()
    assert page_texts(narrator) == ["Ask about the keys\n!"]


def test_text_that_cannot_be_saved_says_so_and_is_saved_elsewhere(narrator):
    narrator.press("Ctrl+4")
    faults.make_read_only(narrator.session.desk.saga.path)
    narrator.type("Precious")
    assert not narrator.window.close()
    assert "text is not saved" in narrator.window.status.saved.text()
    faults.make_read_only(narrator.session.desk.saga.path, False)
    narrator.click_button("Save elsewhere")
    narrator.choose_file("safe")
    narrator.relaunch()
    assert (narrator.session.desk.saga.path.stem, page_texts(narrator)) == ("safe", ["Precious"])


def test_a_link_is_suggested_and_followed_and_markup_stays_text(narrator, qtbot):
    narrator.press("Ctrl+4")
    narrator.type("[[mother t")
    narrator.press("Enter")
    narrator.type(" met <b>us</b>")
    page = narrator.panel("Preview").page
    qtbot.waitUntil(lambda: page.toPlainText() == "Mother Tallow met <b>us</b>")
    inside = QTextCursor(page.document())
    inside.setPosition(3)
    narrator.click(page.viewport(), page.cursorRect(inside).center())
    assert (narrator.session.workspace, narrator.order) == ("library", ["Mother Tallow"])


def test_a_recap_from_an_old_page_is_of_tonight(launch):
    sample = launch()
    sample.click_button("Try the sample saga")
    sample.press("N", "Shift+Space", "Enter", "Ctrl+4", "Ctrl+R", "Ctrl+R", "Ctrl+Shift+C")
    assert QApplication.clipboard().text().count("### The fight") == 1


def test_a_new_recap_replaces_the_last_unless_that_was_edited(narrator):
    def redraft():
        narrator.press("F5", "N", "N", "N", "N", "Ctrl+4", "Ctrl+R", "Ctrl+Shift+C")
        return QApplication.clipboard().text()

    redraft()
    assert (redraft().count("###"), "round 3" in QApplication.clipboard().text()) == (1, True)
    narrator.session.do(lambda saga: journal.amended(saga, narrator.session.page, text="My words"))
    assert redraft().startswith("My words\n\n---\n\n###")


@pytest.mark.parametrize("redo", ["Ctrl+Y", "Ctrl+Shift+Z"])
def test_undo_in_a_box_stops_at_its_typing_and_redo_brings_all_back(narrator, redo):
    narrator.press("N", "N", "Ctrl+Z", "Ctrl+J")
    fight, page = narrator.fight, narrator.window.notes.page
    narrator.type("the butler")
    for _ in range(4):
        narrator.press("Ctrl+Z")
        page.flush()
    assert (page.toPlainText(), narrator.fight) == ("", fight)
    for _ in range(4):
        narrator.press(redo)
        page.flush()
    assert (page.toPlainText(), narrator.fight) == ("the butler", fight)


def test_a_recap_counts_the_fallen_and_sums_the_awards(narrator):
    narrator.select("Thug 1")
    narrator.press("O")
    for experience, princes in (("3", "8"), ("4", "30"), ("6", "-2")):
        narrator.press("F6")
        narrator.type(f"{experience}p{princes}")
        narrator.press("Enter")
    narrator.press("Ctrl+4", "Ctrl+R", "Ctrl+Shift+C")
    story, rewards = QApplication.clipboard().text().split("### Rewards")
    assert "One of the three Thugs is out of the fight." in story
    assert rewards.strip().splitlines() == [
        "- Ada and Bram each gain 13 experience, 1 king and 8 princes.",
        "- Ada and Bram are now level 2.",
    ]


def test_alchemys_awards_are_summed_in_its_own_coins(launch):
    narrator = launch()
    narrator.window.files.open_sample("age-of-alchemy")
    game = narrator.session.desk.game

    def sum_of(*gains):
        (line,) = summed(game, [LogLine("Tick", "", gain=gain) for gain in gains])
        return line.text

    twice = [Gain(5, 1200 * game.coins["Gold"], ("Rope",)), Gain(money=2)] * 2
    assert sum_of(*twice) == "gains 10 experience, 2,400 gp 4 sp and Rope ×2."
    loot = Gain(things=("Dice", "Mortar and pestle")), Gain(things=("Mortar and pestle", "7 gp"))
    assert sum_of(*loot) == "gains Dice, Mortar and pestle ×2 and 7 gp."


def test_the_samples_plans_are_no_game_night(launch):
    narrator = launch()
    narrator.click_button("Try the sample saga")
    for _ in range(2):
        narrator.session.do(journal.create)
    pages = journal.pages(narrator.session.desk.documents).values()
    assert [page.title for page in pages][1:] == ["Game night 1", "Game night 2"]


def test_a_recap_tells_the_night_but_no_secret(narrator, tmp_path):
    narrator.select("Villain")
    narrator.press("W")
    narrator.select("Ada")
    narrator.enter("D", "23")
    narrator.type("2")
    narrator.press("Enter")
    narrator.enter("F6", "3")
    narrator.press("Ctrl+4", "Ctrl+R", "Ctrl+Shift+C")
    recap = QApplication.clipboard().text()
    for told in ("faces three Thugs.", "We left off in round 1.", "Ada is wounded in the eyes"):
        assert told in recap
    assert ("Bram each gain 3 experience." in recap, "Villain" in recap) == (True, False)
    narrator.click_button("Export")
    narrator.choose_file(tmp_path / "journal")
    assert recap.strip() in (tmp_path / "journal.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("typed", "workspace"),
    [
        ("ÉCLUSE key", "journal"),
        ("swordcane", "encounters"),
        ("leviathan", "library"),
        ("takes 11", "play"),
    ],
)
def test_one_search_finds_anything_in_the_saga(narrator, typed, workspace):
    narrator.enter("D", "11")
    narrator.press("Ctrl+4")
    narrator.panel("Page").editor.insertPlainText("The key is at the écluse.")
    narrator.press("Ctrl+3")
    narrator.panel("Briefing").notes.insertPlainText("He hides a swordcane.")
    narrator.press("Ctrl+1", "/")
    narrator.window.top_bar.finder.insert(typed)
    narrator.press("Enter")
    assert narrator.session.workspace == workspace
    assert narrator.window.log.textCursor().hasSelection() == (workspace == "play")


def test_an_undone_line_is_no_longer_found(narrator):
    narrator.enter("D", "11")
    assert len(narrator.session.search.find("takes 11")) == 1
    narrator.press("Ctrl+Z")
    assert narrator.session.search.find("takes 11") == []


def test_the_status_bar_names_everybody_whom_a_step_hides(narrator):
    narrator.press("Ctrl+3")
    narrator.enter("+", "3 thugs")
    said = []
    narrator.session.said.connect(said.append)
    narrator.press("W")
    assert said[-1] == "Narrator marks Thug 1, Thug 2 and Thug 3 as hidden from the players."


@pytest.mark.parametrize("key", ["F2", "Ctrl+D"])
def test_a_renamed_entry_is_scrolled_into_view(narrator, key):
    narrator.press("Ctrl+2")
    table = narrator.window.library.table
    for name in ("Zed", "Abe"):
        narrator.press(key)
        narrator.fill_in(SheetEditor, name=name)
        assert listed(narrator)[table.place] == name
        assert table.viewport().rect().contains(table.visualRect(table.currentIndex()))


def test_the_import_shows_evade_as_the_stat_block_will(narrator, tmp_path):
    (tmp_path / "zed.txt").write_text("Zed\nHP: 9\nArmor: light\nEvade: +2")
    (cells,) = import_file(narrator, tmp_path / "zed.txt").table.rows.cells
    assert cells[3:] == ["+0 +2 +0 +0", "light armor (−1 evade included)"]


def test_awarded_gear_goes_to_whoever_is_to_carry_it(narrator):
    narrator.press("F6")
    gear = next(field for field in narrator.card.draft.form.fields if field.name == "Gear")
    narrator.click(narrator.card.form_view.box_of(gear))
    narrator.type("Brass key")
    narrator.press("Alt+C", "2", "Enter")
    assert [each.sheet.gear for each in narrator.party.values()] == [(), ("Brass key",)]


def test_entries_of_one_name_are_added_and_found_as_the_library_lists_them(narrator, tmp_path):
    (tmp_path / "roster.csv").write_text("name,hp\nTwin,26\nTwin,60\n")
    import_file(narrator, tmp_path / "roster.csv")
    narrator.click_button("Import 2")
    narrator.activate()
    narrator.press("F5")
    for typed, hp in (("twin (2)", 60), ("twin", 26), ("twin (2)", 60)):
        narrator.enter("+", typed)
        assert max(narrator.fight.combatants, key=lambda one: one.id).hp == hp
    found = narrator.session.search.find("twin")
    assert [hit.title for hit in found if hit.place == "library"] == ["Twin", "Twin (2)"]


def test_an_import_of_nothing_says_so_once(narrator):
    narrator.press("Ctrl+2", "Ctrl+I")
    dialog = narrator.window.findChild(ImportDialog)
    narrator.activate(dialog)
    narrator.press("Ctrl+Enter", "Ctrl+Enter")
    assert (dialog.problem.text(), dialog.unread.toPlainText()) == ("Nothing was read.", "")


def test_namesakes_are_told_apart_in_awards_and_the_recap(narrator, tmp_path):
    (tmp_path / "twin.csv").write_text("name,hp,role\nAda,5,adventurer\n")
    dialog = import_file(narrator, tmp_path / "twin.csv")
    assert dialog.unread.toPlainText() == "The party has a different Ada, and will have both"
    narrator.press("Ctrl+Enter")
    narrator.activate()
    narrator.press("Ctrl+1", "F6", "2", "Enter")
    assert "Ada 2 gains 2 experience" in narrator.log
    told = recap.draft(narrator.session.desk.documents, journal.today())
    assert "Ada, Bram and Ada 2 each gain 2 experience" in told


@pytest.mark.parametrize("change", [{"name": "Pipe"}, {"name": "Pipe", "accuracy": 1}])
def test_an_update_tells_what_changed_and_leaves_a_weapon_where_it_fell(narrator, change):
    session, key = narrator.session, "adversary/thug"
    old = replace(shipped()[key], name="Tough")
    session.perform(commands.Add(sheet=old, origin=key, count=2, squad=""))
    session.perform(commands.SetItem(target="Tough 1", item="Cudgel", place="dropped"))
    session.perform(commands.Set(target="Tough 2", dead=True))
    arms = (replace(old.weapons[0], **change), *old.weapons[1:])
    new = replace(old, wounds=10, ap=4, weapons=arms)
    session.do(
        lambda documents: Chore([documents.change(NPCS, key, new)], (), "library", label="x")
    )
    narrator.find("update stat blocks")
    assert narrator["Tough 1"].weapons[0].place == "dropped"
    assert "of Tough 1 up to date: maximum wounds 12 → 10, AP 3 → 4, weapons." in narrator.log


def test_the_import_preview_shows_who_arrives_hurt(narrator, tmp_path):
    path = tmp_path / "hurt.csv"
    rows = "Rolly,adventurer,0/31,7/12", "Hale,adventurer,31/31,12", "Rat,adversary,2/9,12"
    path.write_text("\n".join(["name,role,hp,wounds", *rows]), encoding="utf-8")
    pools = [cells[2] for cells in import_file(narrator, path).table.rows.cells]
    assert pools == ["0/31, 7/12, 3", "31, 12, 3", "9, 12, 3"]
