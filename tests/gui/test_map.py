"""The battle map and the player screen, by keys and mouse."""

import pytest
from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QGuiApplication, QImage, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from tephra_desk.core.errors import BadInputError
from tephra_desk.core.grid import Grid
from tephra_desk.core.showing import Figure, Showing
from tephra_desk.gui import theme
from tephra_desk.gui.map.scenery import at
from tephra_desk.gui.map.tokens import monograms
from tephra_desk.gui.pictures import read_image
from tephra_desk.gui.players.roll_call import cut_to, laid_out, lines_of
from tephra_desk.gui.players.screen import part_in_view
from tephra_desk.gui.printing.fallback import fallback_sheet
from tephra_desk.gui.printing.plan import plan_of
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.table import commands
from tephra_desk.table.board import marks
from tests.gui.narrator import settle

SHIFT = Qt.KeyboardModifier.ShiftModifier


@pytest.fixture
def mapped(narrator):
    narrator.enter("Ctrl+M", "16")
    settle()
    for name, cell in (("Ada", (1, 1)), ("Bram", (1, 8)), ("Villain", (8, 1))):
        narrator.drag_token(name, cell)
    narrator.select("Thug 1")
    narrator.press("Q")
    narrator.drag_token("Thug 1", (8, 8))
    narrator.select("Ada")
    return narrator


def image(path, wide=800, high=600, colour="red"):
    made = QImage(wide, high, QImage.Format.Format_RGB32)
    made.fill(QColor(colour))
    assert made.save(str(path))
    return path


def cell(narrator, name):
    return narrator[name].spot.cell


def test_tokens_come_from_the_tray_and_a_squad_comes_together(mapped):
    assert (cell(mapped, "Ada"), cell(mapped, "Thug 1"), mapped["Ada"].ap) == ((1, 1), (8, 8), 3)
    assert {cell(mapped, "Thug 2"), cell(mapped, "Thug 3")} == {(9, 8), (8, 9)}


def test_a_drag_shows_its_cost_and_spends_it(mapped):
    mapped.take_tool("Ground", "Unsteady")
    mapped.stroke((3.5, 0.5), (5.5, 6.5))
    mapped.press("Esc")
    mapped.drag_token("Ada", (7, 1))  # In her armor, 15 feet at a speed of 20 and 15 at 10.
    assert mapped.hint == "Ada · 30 ft · 3 of 3 AP · 15 ft to spare"
    assert (cell(mapped, "Ada"), mapped["Ada"].ap) == ((7, 1), 0)
    mapped.press("Alt+Down")
    assert cell(mapped, "Ada") == (7, 2)
    mapped.press("Ctrl+Z", "Ctrl+Z")
    assert (cell(mapped, "Ada"), mapped["Ada"].ap) == ((1, 1), 3)


def test_a_key_that_ends_the_turn_in_mid_drag_abandons_the_drag(mapped):
    view = mapped.window.map.view
    start, end = view.pixel_of((1.5, 1.5)), view.pixel_of((1.5, 4.5))
    QTest.mousePress(view.viewport(), Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseMove(view.viewport(), end)
    mapped.press("N")
    QTest.mouseRelease(view.viewport(), Qt.MouseButton.LeftButton, pos=end)
    assert (cell(mapped, "Ada"), mapped["Ada"].turn) == ((1, 1), "done")


def test_shift_and_other_turns_move_for_free(mapped):
    mapped.drag_token("Ada", (14, 14), SHIFT)
    mapped.drag_token("Villain", (0, 0))
    assert [(cell(mapped, n), mapped[n].ap) for n in ("Ada", "Villain")] == [
        ((14, 14), 3),
        ((0, 0), 3),
    ]


def test_too_long_a_move_waits_for_a_ruling(mapped):
    mapped.drag_token("Ada", (15, 16))
    assert (cell(mapped, "Ada"), mapped.card.draft.can_override) == ((1, 1), True)
    mapped.press("Ctrl+Enter", "Enter")
    assert cell(mapped, "Ada") == (15, 16)


def test_cover_set_by_hand_is_not_laid_to_the_map(mapped):
    mapped.take_tool("Wall", "Low wall, medium")
    mapped.stroke((8, 7), (8, 10))
    mapped.press("Esc")
    (name,) = [one.name for one in mapped.fight.combatants if one.spot.cell == (8, 8)]
    mapped.find(f"{name} heavy cover")
    mapped.press("N", "A")
    mapped.stroke((8.5, 8.5), (8.5, 8.5))
    fields = {field.name: field for field in mapped.card.draft.form.fields}
    assert fields["Cover"].label == "Heavy cover, their own"


def test_the_card_takes_range_and_cover_from_the_map_and_can_change_them(mapped):
    mapped.take_tool("Wall", "Low wall, medium")
    mapped.stroke((8, 7), (8, 10))
    mapped.press("Esc", "N", "A")
    mapped.stroke((8.5, 8.5), (8.5, 8.5))
    fields = {field.name: field for field in mapped.card.draft.form.fields}
    assert (fields["Feet"].placeholder, fields["Cover"].label) == ("35", "Medium cover, by the map")

    def evade():
        return {m.label for m in mapped.card.worksheet.rolls[1].entry.question.modifiers}

    assert "medium cover" in evade()
    mapped.press("C", "2")
    assert "medium cover" not in evade()


@pytest.mark.parametrize("key", ["Alt+1", "R"])
def test_leaving_cover_offers_the_shot_in_the_same_step(mapped, key):
    mapped.take_tool("Cover", "Heavy")
    mapped.stroke((7.5, 2.5), (7.5, 2.5))
    mapped.press("Esc", "N", "N")
    mapped.drag_token("Villain", (8, 5))
    mapped.press(key)
    mapped.dice.faces = [2]
    mapped.type("11")
    mapped.press("Enter")
    assert (cell(mapped, "Villain"), mapped["Bram"].ap, mapped["Villain"].hp) == ((8, 5), 1, 0)
    mapped.press("Ctrl+Z")
    assert (cell(mapped, "Villain"), mapped["Bram"].ap, mapped["Villain"].hp) == ((8, 1), 3, 10)


def test_a_blast_picks_its_targets_and_is_one_step(mapped):
    before = mapped.fight
    mapped.press("Ctrl+T")
    mapped.dice.faces = [2] * 20
    mapped.stroke((8.5, 8.5), (9.5, 8.5))
    mapped.type("12")
    mapped.press("Enter")
    assert [mapped[f"Thug {n}"].hp for n in (1, 2, 3)] == [10, 10, 10]
    assert mapped["Villain"].hp == 10
    mapped.press("Ctrl+Z")
    assert "A blast catches Thug 1" in mapped.window.status.message.text()
    assert mapped.fight == before


def test_a_blast_that_has_been_drawn_holds_the_turn(mapped):
    before = mapped.fight
    mapped.press("Ctrl+T")
    mapped.stroke((8.5, 8.5), (9.5, 8.5))
    mapped.card.setFocus()
    mapped.press("N")
    assert (mapped.fight, mapped.card.objection.isVisible()) == (before, True)


def test_drawing_and_erasing(mapped):
    mapped.take_tool("Wall", "Wall")
    mapped.stroke((3.1, 2.9), (6.2, 3.1))
    mapped.take_tool("Ground", "Higher")
    mapped.stroke((10.5, 10.5), (11.5, 12.5))
    mapped.type("20")
    mapped.press("Enter")
    mapped.take_tool("Area", "Aura")
    mapped.stroke((1.5, 1.5), (3.5, 1.5))
    wall, rise = marks.Wall((3, 3), (6, 3)), marks.Rise((10, 10), (11, 12), 20)
    aura = marks.Area("aura", (1, 1), 10, mapped["Ada"].id)
    assert mapped.fight.board.marks == (wall, rise, aura)
    mapped.take_tool("More", "Erase")
    mapped.stroke((5, 3.1), (5, 3.1))
    mapped.relaunch()
    assert mapped.fight.board.marks == (rise, aura)


def test_zooming_keeps_the_point_under_the_mouse(mapped):
    view = mapped.window.map.view
    point, scale = view.pixel_of((4, 4)), view.transform().m11()
    none = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    wheel = QWheelEvent(QPointF(point), QPointF(), QPoint(), QPoint(0, 480), *none, False)
    QApplication.sendEvent(view.viewport(), wheel)
    assert view.transform().m11() > 2 * scale
    assert (view.pixel_of((4, 4)) - point).manhattanLength() <= 4
    mapped.press("Home")
    assert view.transform().m11() == pytest.approx(scale, rel=0.25)


def test_an_image_is_aligned_kept_and_launched_with_its_encounter(narrator, tmp_path):
    narrator.press("Ctrl+3")
    narrator.enter("+", "2 thugs")
    narrator.find("an image for the map")
    narrator.choose_file(image(tmp_path / "yard.png"))
    narrator.type("20")
    narrator.press("Enter")
    assert (narrator.fight.board.grid.rows, narrator.fight.board.backdrop.cell) == (15, 40)
    narrator.take_tool("More", "Align")
    narrator.stroke((0.5, 0.5), (15.5, 0.5))
    narrator.type("12")
    narrator.press("Enter")
    backdrop = narrator.fight.board.backdrop
    assert (backdrop.cell, backdrop.left) == (pytest.approx(50, abs=0.5), pytest.approx(-30, abs=3))
    narrator.take_tool("Ground", "Where the party")
    narrator.stroke((2.5, 2.5), (3.5, 2.5))
    narrator.press("Esc", "N", "Esc")
    assert {cell(narrator, "Ada"), cell(narrator, "Bram")} == {(2, 2), (3, 2)}
    (tmp_path / "yard.png").unlink()
    narrator.press("Ctrl+3", *["Ctrl+Z"] * 4, "F5")
    narrator.relaunch()
    view = narrator.window.map.view
    assert view.grab().toImage().pixelColor(view.pixel_of((8.5, 8.5))).red() > 240


@pytest.mark.parametrize("fault", ["damaged", "megapixels"])
def test_a_bad_image_is_refused_by_name(narrator, tmp_path, fault):
    path, before = tmp_path / "bad.png", narrator.fight
    if fault == "damaged":
        path.write_bytes(image(path).read_bytes()[:40])
    else:
        assert QImage(9000, 9000, QImage.Format.Format_Mono).save(str(path))
    narrator.find("an image for the map")
    narrator.choose_file(path)
    assert "bad.png" in narrator.window.trouble.what.text()
    assert fault in narrator.window.trouble.what.text()
    assert narrator.fight == before


@pytest.mark.parametrize("suffix", ["png", "jpg", "webp", "bmp", "tif"])
def test_images_are_read_whatever_their_format_or_name(qapp, tmp_path, suffix):
    path = image(tmp_path / f"map.{suffix}", 64, 48).rename(tmp_path / "map.png")
    assert read_image(path).size().toTuple() == (64, 48)


def test_the_narrator_is_told_when_fog_keeps_somebody_from_the_players(mapped):
    mapped.take_tool("Fog", "Hide from")
    mapped.stroke((7.5, 0.5), (9.5, 2.5))
    mapped.select("Villain")
    mapped.press("Esc", "J", "W", "W")
    assert "but still under fog" in mapped.log
    labels = mapped.window.action.prompt.findChildren(QLabel)
    assert any("The players do not see Villain." in each.text() for each in labels)


def test_the_player_screen_hides_what_is_hidden_and_follows_the_fight_during_prep(mapped):
    mapped.take_tool("Fog", "Hide from")
    mapped.stroke((6.5, 6.5), (12.5, 12.5))
    mapped.press("Esc", "F8")
    mapped.activate()
    screen = mapped.window.players.screen
    assert [line.name for line in lines_of(screen.showing, 9)] == ["Ada", "Bram", "Villain"]
    seen = screen.grab().toImage()
    mapped.drag_token("Thug 1", (11, 11))
    mapped.press("Ctrl+3")
    mapped.enter("+", "Secret agent")
    assert screen.grab().toImage() == seen
    mapped.press("F5")
    mapped.find("reveal the whole")
    assert [line.name for line in lines_of(screen.showing, 4)] == [
        "Ada",
        "Bram",
        "Villain",
        "Thug ×3",
    ]


def test_fog_covers_the_image(mapped, tmp_path):
    mapped.find("an image for the map")
    mapped.choose_file(image(tmp_path / "yard.png"))
    mapped.press("Enter", "F8")
    mapped.activate()

    def middle():
        return mapped.window.players.screen.grab().toImage().pixelColor(700, 400)

    assert middle().red() > 150
    mapped.find("hide the whole map")
    assert middle() == theme.colour("window")


def test_a_handout_a_blank_and_back(narrator, tmp_path):
    def middle():
        narrator.activate()
        return narrator.window.players.screen.grab().toImage().pixelColor(480, 270).name()

    narrator.press("Shift+F8")
    narrator.choose_file(image(tmp_path / "letter.png", colour="blue"))
    assert middle() == "#0000ff"
    narrator.press("F9")
    assert middle() not in ("#0000ff", "#000000")
    narrator.press("F9")
    assert (middle(), narrator.window.status.players.text()) == ("#000000", "Player screen: blank")


def test_the_player_screen_survives_being_unplugged(narrator, monkeypatch):
    display, app = QGuiApplication.primaryScreen(), QGuiApplication.instance()
    players = narrator.window.players
    monkeypatch.setattr(players, "_other_displays", lambda: [display])
    narrator.press("F8")
    narrator.activate()
    assert players.screen.isFullScreen()
    app.screenRemoved.emit(display)
    assert not players.screen.isVisible()
    assert narrator.window.status.players.text() == "Player screen: unplugged"
    narrator.activate()
    narrator.press("N")
    app.screenAdded.emit(display)
    assert players.screen.isFullScreen()
    assert [figure.name for figure in players.screen.showing.figures if figure.now] == ["Bram"]


def test_a_volley_asks_only_for_the_players_dice(narrator):
    narrator.press("N", "N", "N")
    narrator.dice.faces, narrator.inputs = [2, 2, 2], 0
    narrator.press("Ctrl+A")
    narrator.select("Ada")
    narrator.select("Bram", adding=True)
    for _ in range(3):
        assert narrator.card.worksheet.next_waiting().entry.question.by_player
        narrator.type("9")
        narrator.press("Enter")
    assert [narrator[f"Thug {n}"].ap for n in (1, 2, 3)] == [1, 1, 1]
    assert (narrator.log.count("misses Ada"), narrator.log.count("misses Bram")) == (2, 1)
    assert narrator.inputs == 9


def test_the_player_screen_does_not_stir_as_a_hidden_turn_begins(narrator):
    narrator.session.perform(commands.Set(target="Bram", hidden=True))
    narrator.session.perform(narrator.session.desk.rules.read_command({"do": "spend", "ap": 2}))
    narrator.press("F8")
    narrator.activate()
    screen = narrator.window.players.screen
    before = screen.grab().toImage()
    narrator.press("N")
    assert (narrator.active, screen.grab().toImage()) == ("Bram", before)
    narrator.press("N")
    assert [each.name for each in screen.showing.figures if each.now] == ["Villain"]


def test_a_handout_goes_with_its_saga(narrator, tmp_path):
    narrator.press("Shift+F8")
    narrator.choose_file(image(tmp_path / "letter.png"))
    assert narrator.window.players.screen.handout
    narrator.activate()
    narrator.new_saga("Tephra")
    narrator.choose_file(tmp_path / "other.tephra")
    assert narrator.window.players.screen.handout is None


def test_a_crowded_roll_call_keeps_the_adventurers_and_tells_squads_apart():
    foe = {"side": "foe", "health": "Fresh"}
    thugs = [Figure(name=f"Thug {n + 1}", turn=n // 4, now=n < 4, **foe) for n in range(8)]
    others = [Figure(name=name, turn=2 + n, **foe) for n, name in enumerate("ABCD")]
    ada = Figure(name="Ada", side="ally", health="", turn=9, points=(3, 3))
    lines = cut_to(lines_of(Showing(1, (*thugs, *others, ada)), 4), 4)
    assert [line.name for line in lines] == ["Thug 1–4", "Thug 5–8", "Ada", "and 4 more"]


def test_a_death_countdown_stands_apart(narrator):
    step = {"do": "status", "target": "Ada", "name": "dying", "turns": 3}
    narrator.session.perform(narrator.session.desk.rules.read_command(step))
    narrator.press("F8")
    ada = lines_of(narrator.window.players.screen.showing, 9)[0]
    assert (ada.figure.countdown, "Dies" in ada.detail) == ("Dies in 3 turns", False)


def test_the_players_see_the_part_of_a_vast_map_where_the_tokens_are():
    room, cells = QRectF(0, 0, 900, 700), [(150, 20), (158, 26)]
    part = part_in_view(Grid(200, 200), cells, room)
    assert all(part.contains(at(cell)) for cell in cells)
    assert part.height() < at((0, 30)).y()


def test_tokens_have_letters_of_their_own():
    names = ["Thug 1", "Thug 2", "Tin Footman 1", "Guard 1", "Borrum", "Boris", "Ilsa Thorne"]
    assert list(monograms(names).values()) == ["Th1", "Th2", "TF1", "G1", "Br", "Bo", "IT"]


def test_a_cut_jpeg_is_refused(qapp, tmp_path):
    path = image(tmp_path / "map.jpg")
    path.write_bytes(path.read_bytes()[:-2000])
    with pytest.raises(BadInputError, match="damaged"):
        read_image(path)


def test_shrinking_says_whom_it_takes_off_and_the_tray_keeps_its_size(mapped):
    def in_the_tray():
        view = mapped.window.map.view
        return view.tokens[mapped["Villain"].id].scale() * view.transform().m11()

    mapped.find("size and grid")
    mapped.type("3")
    mapped.press("Enter")
    assert "takes Villain, Thug 1, Thug 2 and Thug 3 off the map" in mapped.log
    narrow = in_the_tray()
    mapped.session.perform(commands.SetMap(columns=200, rows=200))
    assert in_the_tray() == pytest.approx(narrow, rel=0.5)


def test_the_fallback_sheet_has_the_map(mapped):
    plan = plan_of(mapped.session, mapped.fight)
    sheet = fallback_sheet(mapped.session.front.paper(), mapped.fight, "", "", plan)
    assert b"/Subtype /Image" in sheet.pdf("A4")


def test_a_narrow_tool_bar_folds_into_more(mapped):
    panel = mapped.window.map
    panel.setFixedWidth(theme.px(330))
    settle()
    shown = [each for each in panel.findChildren(KeyButton) if each.isVisible()]
    assert len({each.y() for each in shown}) == 1
    assert "Ground" not in [each.label for each in shown]
    mapped.click_button("More", panel)
    menu = QApplication.activePopupWidget()
    assert "Ground" in [each.text() for each in menu.actions()]
    menu.close()


def test_undo_leaves_no_hint_of_where_a_token_was(mapped):
    panel = mapped.window.map
    advice = panel.hint.text()
    mapped.drag_token("Bram", (4, 8))
    QTest.mouseMove(panel.view.viewport(), panel.view.pixel_of((4.6, 8.6)))
    assert panel.hint.text().startswith("Bram")
    mapped.press("Ctrl+Z")
    assert panel.hint.text() == advice


def test_a_status_is_never_parted_from_its_turns(qapp):
    hurt = Figure(name="Bram", side="ally", health="0/20 HP", statuses=("Head wound · 5",))
    (line,) = lines_of(Showing(figures=(hurt,)), 1)
    for wide in range(120, 400, 10):
        ((_, details, _, _),) = laid_out([line], QRectF(0, 0, wide, 500), 1)
        assert details[-1] != "5"
