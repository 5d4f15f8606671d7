"""What the narrator types goes where it is meant, and what is asked about can be seen."""

import pytest
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QDialog, QLabel

from tephra_desk.gui import when
from tephra_desk.gui.preferences import DESK_ROLLS, THEME
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.gui.widgets.work_row import WorkRow
from tephra_desk.rulesets.tephra import commands as tephra
from tephra_desk.table.commands import GiveTurn
from tests.gui.narrator import settle

START = {"do": "start"}
popup = QApplication.activePopupWidget
GAMES = ["tephra", "age-of-alchemy"]


def on_screen(widget):
    return QRect(widget.mapToGlobal(widget.rect().topLeft()), widget.size())


def picture(path, ink, ground=Qt.GlobalColor.transparent):
    """Its top tenth is inked."""
    made = QImage(400, 300, QImage.Format.Format_ARGB32)
    made.fill(ground)
    for x in range(400):
        for y in range(30):
            made.setPixelColor(x, y, ink)
    assert made.save(str(path))
    return path


def colour_at(narrator, point):
    view = narrator.window.map.view
    return view.grab().toImage().pixelColor(view.pixel_of(point))


@pytest.mark.parametrize("part", ["neck", "ears", "left leg", "right arm"])
def test_a_location_is_chosen_by_typing_its_name(narrator, part):
    narrator.select("Villain")
    narrator.press("A", "L")
    narrator.type(part)
    narrator.press("Enter")
    values = narrator.window.action.draft.form.values
    assert (values["Location"], set(values)) == (part, {"Who", "Target", "Location"})


@pytest.mark.parametrize(
    ("body", "key", "part"),
    [("humanoid", "0", "left hand"), ("humanoid", "=", "left leg"), ("bird", "-", "right leg")],
)
def test_a_locations_key_follows_its_number_on_the_diagram(begin, body, key, part):
    narrator = begin([{"name": "Ada"}, {"name": "Ox", "role": "villain", "body": body}], START)
    narrator.select("Ox")
    narrator.press("A", "L", key)
    assert narrator.window.action.draft.form.values["Location"] == part


def test_each_of_the_main_menus_has_a_letter_of_its_own(narrator):
    narrator.press("F10")
    letters = [each.text().partition("&")[2][0].lower() for each in popup().actions()]
    assert len(set(letters)) == len(letters)
    narrator.press("T")
    assert popup().title() == "Craf&ts"
    narrator.press("Esc", "Esc")


def test_loot_is_offered_while_any_is_left(begin):
    ox = {"name": "Ox", "role": "villain", "money": 9, "weapons": ["heavy melee"]}
    narrator = begin([{"name": "Ada"}, ox], START)
    narrator.find("ox dead")
    narrator.press("Ctrl+E", "Enter", "F7", "Enter")
    narrator.click_button("Loot")
    narrator.press("W", "Enter")
    assert not when.there_is_loot(narrator.session)


@pytest.mark.parametrize(
    ("typed", "who"),
    [("thug 3", "Thug 3"), ("thug3", "Thug 3"), ("t2", "Thug 2"), ("villain", "Villain")],
)
def test_a_name_may_begin_with_somebodys_letter(narrator, typed, who):
    narrator.select("Bram")
    fight = narrator.fight
    narrator.press("A", "B")
    narrator.type(typed)
    narrator.press("Enter")
    values = narrator.window.action.draft.form.values
    assert (values["Who"], set(values)) == (narrator[who].id, {"Who", "Target"})
    assert narrator.fight == fight


@pytest.mark.parametrize("then", ["", "K"])
def test_a_letter_alone_still_picks_its_owner(narrator, qtbot, then):
    narrator.select("Bram")
    narrator.press("A", "B", narrator["Villain"].letter, *then)
    qtbot.waitUntil(lambda: popup() is None)
    values = narrator.window.action.draft.form.values
    assert (values["Who"], "Non-lethal" in values) == (narrator["Villain"].id, bool(then))


def test_a_number_that_nobody_has_is_no_die(narrator):
    narrator.press("A", "T")
    narrator.type("thug9")
    assert popup().activeAction() is None
    narrator.press("Backspace")
    narrator.type("27")
    assert narrator.session.selected.name == "Thug 2"
    assert narrator.card.worksheet.rolls[0].die.text() == "7"


def test_a_name_that_a_list_lacks_is_answered_and_takes_nothing(narrator):
    narrator.select("Villain")
    narrator.press("A", "L")
    narrator.type("nose")
    narrator.press("Enter")
    assert (popup().actions()[-1].text(), popup().activeAction()) == ("No match for “nose”", None)
    narrator.press(*["Backspace"] * 3, "E", "Enter")
    assert narrator.card.draft.form.values["Location"] == "neck"


def test_an_opening_brings_up_the_reflexive_attack(narrator):
    narrator.session.perform(tephra.Status(target="Ada", name="prone"))
    narrator.session.perform(tephra.Stand(who="Ada"))
    narrator.click_button("Reflexive attack", narrator.window.action)
    assert narrator.card.draft.form.payer.is_against(narrator["Ada"])


def test_a_die_may_follow_a_typed_name_at_once(narrator):
    narrator.select("Villain")
    narrator.press("A", "L")
    narrator.type("neck11")
    assert narrator.window.action.draft.form.values["Location"] == "neck"
    assert narrator.card.worksheet.rolls[0].die.text() == "11"


def test_a_word_that_names_nothing_stays_in_the_list(narrator):
    narrator.select("Villain")
    narrator.press("A", "W")
    narrator.type("kick")
    assert QApplication.activePopupWidget()
    narrator.press("Esc")
    assert set(narrator.window.action.draft.form.values) == {"Who", "Target"}


def test_opening_a_folded_line_keeps_the_awaited_die_in_sight(begin):
    thugs = {"name": "Thug", "role": "adversary", "count": 6, "weapons": ["light melee"]}
    start = {"do": "start", "totals": {"Thug 1": 20, "Ada": 9, "Bo": 5}}
    narrator = begin([{"name": "Ada", "hp": 90}, {"name": "Bo", "hp": 90}, thugs], start)
    narrator.select("Ada")
    narrator.select("Bo", adding=True)
    narrator.dice.faces = [9] * 20
    narrator.press("Ctrl+A", "2", "Enter", "2", "Enter")
    card = narrator.card
    folded = [row for row in card.findChildren(WorkRow) if row.is_folded]
    assert folded
    for row in folded:
        narrator.click(row)
        for _ in range(4):
            settle()
        die = card.worksheet.next_waiting().die
        assert die.hasFocus()
        assert on_screen(card.scroller.viewport()).contains(on_screen(die))


@pytest.mark.parametrize("ruleset", GAMES)
def test_the_dead_are_offered_no_actions(begin, ruleset):
    def offered():
        buttons = narrator.window.action.prompt.findChildren(KeyButton)
        return {each.label for each in buttons if each.isVisible()}

    thugs = {"name": "Thug", "role": "adversary", "count": 2}
    narrator = begin([{"name": "Ada"}, thugs], {"do": "start"}, ruleset=ruleset)
    if narrator.active == "Ada":
        narrator.press("N")
    assert offered() >= {"Attack", "Volley", "Move"}
    narrator.session.perform(
        narrator.session.desk.rules.read_command(
            {"do": "set", "target": ["Thug 1", "Thug 2"], "dead": True}
        )
    )
    assert not offered() & {"Attack", "Volley", "Move", "Grab"}


@pytest.mark.parametrize("has_map", [False, True])
def test_an_image_is_shown_while_its_cells_are_counted(narrator, tmp_path, has_map):
    if has_map:
        narrator.enter("Ctrl+M", "16")
    before, red = narrator.fight, Qt.GlobalColor.red
    narrator.find("an image for the map")
    narrator.choose_file(picture(tmp_path / "yard.png", red, red))
    assert narrator.window.map.isVisible()
    assert colour_at(narrator, (2.5, 2.5)) == red
    narrator.type("12")
    assert narrator.window.map.view.survey.grid.columns == 12
    narrator.stroke((0.5, 0.5), (3.5, 3.5))
    narrator.press("Esc")
    assert (narrator.fight, narrator.window.map.isVisible()) == (before, has_map)
    assert not has_map or colour_at(narrator, (2.5, 2.5)) != red


@pytest.mark.parametrize(
    ("look", "ink"), [("dark", Qt.GlobalColor.black), ("light", Qt.GlobalColor.white)]
)
def test_lines_on_a_transparent_image_stand_out(narrator, tmp_path, look, ink):
    narrator.session.preferences[THEME] = look
    narrator.find("an image for the map")
    narrator.choose_file(picture(tmp_path / "lines.png", ink))
    narrator.type("10")
    narrator.press("Enter")
    line, ground = (colour_at(narrator, (5.5, y)).lightness() for y in (0.4, 4.5))
    assert abs(line - ground) > 180


def test_a_selection_is_kept_through_a_visit_to_the_library(narrator):
    narrator.select("Villain")
    narrator.press("Ctrl+3")
    narrator.enter("+", "3 thugs")
    narrator.select("Thug 2")
    narrator.select("Thug 3", adding=True)
    narrator.press("Ctrl+2", "Ctrl+3")
    assert [each.name for each in narrator.session.selection] == ["Thug 2", "Thug 3"]
    narrator.press("F5")
    assert narrator.session.selected.name == "Villain"


@pytest.mark.parametrize("key", ["F12", "F1", "Ctrl+P"])
def test_quit_is_heard_in_another_window(narrator, key):
    narrator.press(key)
    narrator.activate(next(d for d in narrator.window.findChildren(QDialog) if d.isVisible()))
    narrator.press("Ctrl+Q")
    assert not narrator.window.isVisible()


@pytest.mark.parametrize("ruleset", GAMES)
@pytest.mark.parametrize("place", range(4))
def test_the_last_seen_turn_outlasts_an_undo_and_a_restart(begin, ruleset, place):
    def shown():
        narrator.press("F8")
        showing = narrator.window.players.screen.showing
        narrator.activate()
        narrator.press("F8")
        return showing.round, [each.name for each in showing.figures if each.now]

    people = [{"name": name} for name in ("Ada", "Bo", "Cy")]
    people.insert(place, {"name": "Sly", "role": "villain"})
    hide, to_ada = {"do": "set", "target": "Sly", "hidden": True}, 4 + (place == 0)
    steps = [hide, {"do": "start"}, *[{"do": "end-turn"}] * to_ada]
    narrator = begin(people, *steps, ruleset=ruleset)
    last = narrator.fight.round, [narrator.active]
    narrator.select("Sly")
    narrator.press("J", "N", "Ctrl+Z")
    assert (narrator.active, shown()) == ("Sly", last)
    narrator.relaunch()
    assert shown() == last


def test_a_floating_log_makes_way_for_a_note(narrator):
    log, page = narrator.window.docks["Log"], narrator.window.notes.page
    log.float_or_dock()
    narrator.activate()
    place = log.geometry()
    narrator.press("Ctrl+J")
    assert page.hasFocus()
    assert place.intersects(on_screen(page))
    assert not log.geometry().intersects(on_screen(page))
    narrator.press("Esc")
    assert log.geometry() == place


def test_a_new_portrait_is_told_of_and_heads_its_entry(narrator, tmp_path):
    said, red = [], Qt.GlobalColor.red
    narrator.session.said.connect(said.append)
    narrator.press("Ctrl+2")
    narrator.click_button("Portrait")
    narrator.choose_file(picture(tmp_path / "face.png", red, red))
    assert "a portrait" in said[-1]
    assert narrator.window.stat_block.scroller.grab().toImage().pixelColor(40, 40) == red


def test_a_hit_is_shown_while_its_specialty_asks_for_a_die(begin):
    ada = {"name": "Ada", "ap": 6, "skills": {"swashbuckling": 14}, "weapons": ["medium melee"]}
    people = [ada | {"specialties": ["Flickering"]}, {"name": "Ox", "role": "villain"}]
    narrator = begin(people, {"do": "start", "totals": {"Ada": 20, "Ox": 5}})
    narrator.find("ada > ox flickering 20 evade 3")
    assert narrator.card.worksheet.next_waiting().entry.question.purpose == "skill"
    assert "Hit" in [row.verdict.text() for row in narrator.card.findChildren(WorkRow)]


def test_the_card_counts_the_hits_of_one_attack(begin):
    ada = {"name": "Ada", "ap": 6, "skills": {"swashbuckling": 14}, "weapons": ["medium melee"]}
    people = [ada | {"specialties": ["Flickering"]}, {"name": "Ox", "role": "villain"}]
    narrator = begin(people, {"do": "start", "totals": {"Ada": 20, "Ox": 5}})
    narrator.find("ada > ox flickering 20 evade 3")
    narrator.type("21=")
    words = [label.text() for label in narrator.card.findChildren(QLabel) if label.isVisible()]
    assert any("tier 1 × class 6 = 6; 5 hits, each soaked" in each for each in words), words


@pytest.mark.parametrize("game", GAMES)
def test_a_long_volleys_card_follows_the_dice_that_the_desk_throws(begin, game):
    foe = {"entry": "Dock Tough"}
    if game == "tephra":
        foe = {"name": "Thug", "role": "adversary", "weapons": ["light melee"]}
    narrator = begin(
        [{"name": "Ada", "hp": 200}, foe | {"count": 9, "squad": "Gang"}], ruleset=game
    )
    narrator.press("N", "Shift+Space", "Enter")
    narrator.session.perform(GiveTurn(target=next(n for n in narrator.order if n != "Ada")))
    narrator.session.preferences[DESK_ROLLS] = "nobody"
    narrator.select("Ada")
    narrator.press("Ctrl+A", "Shift+Space")
    for _ in range(3):
        settle()
    bar, sheet = narrator.card.scroller.verticalScrollBar(), narrator.card.worksheet
    assert bar.maximum() > 0
    assert bar.value() + narrator.card.scroller.viewport().height() >= sheet.geometry().bottom()


def test_ending_the_fight_names_whoever_is_dying(narrator):
    narrator.session.perform(tephra.Status(target="Ada", name="dying", at="left arm"))
    narrator.press("Ctrl+E")
    assert "See to Ada next" in narrator.card.note.text()


def test_a_line_keeps_the_dice_that_a_cancelled_card_showed(narrator):
    narrator.dice.faces = [9, 2, 3]
    narrator.select("Thug 1")
    narrator.press("A", "Esc")
    narrator.find("> thug1 2")
    assert "2 against 8" in narrator.log
    narrator.find("thug1 dex")
    narrator.find("thug1 dex")
    assert narrator.dice.faces == []


def test_falling_prone_from_a_leg_wound_has_no_side(narrator):
    narrator.session.perform(tephra.Status(target="Ada", name="prone", at="right leg"))
    narrator.select("Villain")
    narrator.press("A")
    asked = narrator.card.worksheet.rolls[0].entry.question
    assert [each.label for each in asked.modifiers if each.value < 0] == ["prone"]


def test_a_finished_fight_does_not_urge_starting_it(narrator):
    narrator.press("Ctrl+E", "Enter")
    (button,) = (b for b in narrator.window.top_bar.buttons.values() if b.key == "N")
    assert (button.label, button.look) == ("Start again", "usual")
    narrator.press("Ctrl+Z")
    assert (button.label, button.look) == ("End turn", "primary")


def test_a_hidden_body_is_still_marked_hidden(narrator):
    narrator.select("Thug 1")
    narrator.press("W")
    narrator.find("thug1 dead")
    assert "dead · hidden" in narrator.row_text("Thug 1")
