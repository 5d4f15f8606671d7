"""An Age of Alchemy saga at the same desk."""

import re
import subprocess
import sys

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication, QDialog, QLabel, QMenu

from tephra_desk.exchange.inspection import check_saga
from tephra_desk.exchange.replay import play
from tephra_desk.exchange.sample import write_sample
from tephra_desk.exchange.script import Script, read_script, write_script
from tephra_desk.gui.alchemy import stunt_keys
from tephra_desk.gui.main_menu import fill_main_menu
from tephra_desk.gui.printing.preview import PrintPreview
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.rulesets.alchemy import describe
from tephra_desk.rulesets.alchemy.ruleset import ALCHEMY
from tests.gui.narrator import settle

RULESET = "age-of-alchemy"
DUEL = [
    {
        "name": "Ada",
        "fighting": 3,
        "hp": 40,
        "weapons": ["Battleaxe"],
        "mana": 20,
        "spells": ["Demoralize"],
    },
    {
        "name": "Brute",
        "role": "adversary",
        "hp": 60,
        "armor": "Leather",
        "money": 150,
        "weapons": ["Dagger"],
    },
]
SHIPS = [
    {"entry": "Customs Cutter", "name": "Cutter", "role": "adventurer"},
    {"entry": "The Gallivant", "name": "Prey"},
]


@pytest.fixture
def begin(launch, tmp_path):
    def begin(combatants, steps=({"do": "start"},)):
        path = tmp_path / "begun.tephra"
        play(Script(ruleset=RULESET, combatants=combatants, steps=list(steps)), keep_as=path)
        return launch(path)

    return begin


def stunts(narrator):
    return {choice.question.purpose: key for key, choice in narrator.card.purchases.by_key.items()}


def throw_the_rest(narrator, face):
    while cell := narrator.card.worksheet.next_waiting():
        if not (cell.die.hasFocus() or cell.total.hasFocus()):
            narrator.press("Enter")
        if cell.total.hasFocus():
            narrator.press("=")
        missing = cell.entry.question.dice - len(cell.entry.answer.faces)
        narrator.type("".join(str(face()) for _ in range(missing)))
        assert not cell.waiting, cell.die.text()


def words_in(window):
    menu = QMenu()
    fill_main_menu(window, menu)
    labels = [each.text() for sub in menu.findChildren(QMenu) for each in sub.actions()]
    labels += [each.label for each in window.findChildren(KeyButton) if each.isVisible()]
    labels += [each.text() for each in window.findChildren(QLabel) if each.isVisible()]
    return " ".join([*labels, *window.docks.all]).lower()


def test_doubles_offer_the_stunts_that_the_points_can_buy_each_by_one_key(begin):
    narrator = begin(DUEL)
    narrator.press("A")
    narrator.select("Brute")
    narrator.type("562")
    assert stunts(narrator) == {}
    narrator.press("Backspace", "Backspace")
    narrator.type("52")
    offered = stunts(narrator)
    assert "Knock Prone" in offered
    assert "Lethal Blow" not in offered
    buttons = narrator.panel("Stunts").findChildren(KeyButton)
    assert {each.key for each in buttons if not each.visibleRegion().isEmpty()} == {
        *offered.values()
    }
    assert all(len(key) == 1 for key in offered.values())
    narrator.press(offered["Knock Prone"])
    throw_the_rest(narrator, lambda: 4)
    narrator.press("Enter")
    assert narrator["Brute"].has("Prone")
    assert narrator["Brute"].hp < 60
    assert describe.actions_left(narrator["Ada"]) == (0, 1)
    narrator.press("Ctrl+Z")
    assert (narrator["Brute"].hp, narrator["Brute"].effects) == (60, ())


@pytest.mark.parametrize(("typed", "total"), [("235", 11), ("16=", 16)])
def test_a_lightning_attack_takes_its_dice_as_the_first_did(begin, typed, total):
    narrator = begin(DUEL)
    narrator.select("Brute")
    narrator.press("A")
    narrator.type("445")
    narrator.press("L")
    narrator.type("3" * narrator.card.worksheet.next_waiting().entry.question.dice)
    narrator.press("Enter")
    narrator.type(typed)
    attacks = [c for c in narrator.card.worksheet.rolls if c.entry.question.purpose == "attack"]
    assert [cell.entry.total for cell in attacks] == [14, total]


def test_a_stunt_has_the_same_key_for_every_attacker_and_every_purse(begin):
    narrator = begin([DUEL[0] | {"weapons": ["Battleaxe", "Pistol"]}, DUEL[1]])
    narrator.select("Brute")
    for weapon, faces in (("1", "665"), ("2", "662"), ("2", "666")):
        narrator.press("A", "W", weapon)
        narrator.activate()
        narrator.type(faces)
        offered = stunts(narrator)
        assert offered["Defensive Stance"] == "D"
        assert offered == {name: stunt_keys.keys_for(name)[0] for name in offered}
        narrator.press("Esc")


def test_initiative_stunts_are_chosen_while_others_are_still_to_roll(begin):
    narrator = begin([DUEL[0], {"name": "Bo"}, DUEL[1]], steps=[])
    narrator.dice.faces = [4, 4, 4]
    narrator.press("N")
    assert stunts(narrator)["Act First"] == "A"
    narrator.type("115")
    assert narrator.card.purchases.by_key["A"].question.chooser == "Ada"
    narrator.press("A")
    narrator.type("17")
    lefts = {
        cell.die.mapTo(narrator.card, cell.die.rect().topLeft()).x()
        for cell in narrator.card.worksheet.rolls
    }
    assert len(lefts) == 1
    narrator.press("Enter")
    assert narrator.order == ["Ada", "Bo", "Brute"]
    assert narrator.log.count("Ada earns 5 stunt points: Act First") == 1


def test_a_ship_tells_how_many_shots_are_left(begin):
    ship = {"guns": {"Light Cannon": 4}, "crew": 20, "ammunition": {"Flaming Shot": 1}}
    volley = [
        {
            "do": "fire",
            "who": "Kite",
            "target": "Prey",
            "guns": {"Light Cannon": 4},
            "dice": {"attack": [1, 2, 3], "damage": [1, 1, 1, 1]},
            "override": True,
        },
        {"do": "reload", "who": "Kite", "override": True},
    ]
    tough = {"name": "Prey", "role": "villain", "ship": {"size": 3}}
    narrator = begin(
        [{"name": "Kite", "communication": 4, "ship": ship}, tough],
        [*volley, *volley, {"do": "start", "as_listed": True}],
    )
    narrator.select("Kite")
    assert "Flaming Shot (2 shots)" in narrator.session.front.looks.belongings(narrator["Kite"])[0]
    narrator.press("A")
    narrator.select("Prey")
    assert "2 shots of Flaming Shot" in narrator.card.note.text()
    narrator.card.draft.form.values["Light Cannon"] = "3"
    narrator.card.refresh()
    assert "has 2 shots of Flaming Shot left" in narrator.card.preview.text()
    narrator.press("Esc")
    for _ in range(2):
        narrator.enter("D", "999")
    assert "destroyed" in narrator.row_text("Prey")
    assert describe.figures(narrator["Prey"])["Speed"].value == 0


def test_a_squad_attacks_in_one_volley(begin):
    gang = {"entry": "Dock Tough", "count": 2, "squad": "Gang"}
    narrator = begin([DUEL[0], gang])
    narrator.press("N")
    narrator.select("Ada")
    narrator.press("Ctrl+A", "Enter")
    assert narrator.log.count("attacks Ada") == 2


def test_the_damage_card_gives_armor_to_one_who_has_none(begin):
    narrator = begin(DUEL)
    narrator.select("Ada")
    narrator.press("D")
    narrator.type("10")
    narrator.press("K", "A", "4")
    narrator.activate()
    narrator.press("Enter")
    assert (narrator["Ada"].sheet.armor.name, narrator["Ada"].hp) == ("Leather", 33)
    narrator.press("Ctrl+Z")
    assert narrator["Ada"].sheet.armor is None


def test_another_weapon_is_found_under_its_group(begin):
    narrator = begin(DUEL)
    narrator.select("Brute")
    narrator.press("A", "W", "A")
    groups = QApplication.activePopupWidget().actions()
    assert max(len(each.menu().actions()) for each in groups) < len(groups) < 20
    narrator.press("1", "1")
    assert narrator.card.draft.form.values["Weapon"] == "Hatchet"


def test_a_test_can_be_called_as_a_total_and_a_bad_face_is_refused(begin):
    narrator = begin(DUEL)
    narrator.press("K")
    narrator.type("17")
    assert "no 7" in narrator.card.preview.text()
    narrator.press("=", "Enter")
    assert "Ada rolls 17" in narrator.log
    narrator.press("K")
    narrator.type("1234")
    assert "more than 3d6" in narrator.card.preview.text()


def test_a_spell_spends_mana_and_a_pip_gives_the_action_back(begin):
    narrator = begin(DUEL)
    narrator.press("C")
    narrator.select("Brute")
    narrator.type("654")
    throw_the_rest(narrator, lambda: 3)
    narrator.press("Enter")
    assert narrator["Ada"].mana < 20
    assert f"{narrator['Ada'].mana}/20 mana" in narrator.row_text("Ada")
    narrator.click_row("Ada", "pip", 0)
    assert describe.actions_left(narrator["Ada"]) == (1, 1)


def test_a_ship_fires_reloads_and_takes_on_cargo(begin):
    narrator = begin(SHIPS)
    whole = narrator["Prey"].hp
    narrator.press("A")
    narrator.select("Prey")
    narrator.type("654")
    throw_the_rest(narrator, lambda: 6)
    narrator.press("Enter")
    assert narrator["Prey"].hp < whole
    assert narrator["Cutter"].fired
    narrator.press("Y", "Ctrl+Enter", "Enter")
    assert not narrator["Cutter"].fired
    narrator.select("Cutter")
    narrator.enter(";", "2")
    assert sum(narrator["Cutter"].sheet.ship.cargo.values()) == 2


def test_loot_and_awards_reach_the_party_in_gold_and_silver(begin):
    narrator = begin(DUEL)
    narrator.select("Brute")
    narrator.enter("D", "99")
    narrator.press("Ctrl+E", "Enter", "F7", "W", "Enter")
    narrator.enter("F6", "200")
    sheet = narrator.party["Ada"].sheet
    assert (sheet.money, sheet.experience, sheet.gear) == (150, 200, ("Leather",))
    assert sheet.weapons[-1].name == "Dagger"
    assert "1 gp 50 sp" in narrator.log


@pytest.mark.parametrize("combatants", [DUEL, SHIPS], ids=["people", "ships"])
def test_every_card_opens_and_fits_the_smallest_screen(begin, combatants):
    narrator = begin(combatants)
    window, opened = narrator.window, 0
    narrator.select(combatants[1]["name"])
    for name in ("Fight", "Act", "Roll", "Ship"):
        for action in (each for group in window.action_set.menus[name] for each in group):
            if "…" not in action.label and action.keys != "N":
                window.action_set[action].trigger()
                settle()
                opened += narrator.card.draft is not None
                assert window.size().toTuple() == (1366, 768), action.label
                narrator.press("Esc")
    assert opened > 15
    keys = [
        (w, k)
        for g in window.action_set.menus.values()
        for s in g
        for a in s
        for k in a.usual_keys
        for w in a.where
    ]
    assert len(keys) == len(set(keys))


@pytest.mark.parametrize("key", ["F2", "Ctrl+F2"])
def test_the_editor_and_the_builder_save_into_the_fight(launch, key):
    narrator = launch()
    narrator.click_button("Try the Age of Alchemy sample")
    narrator.select("Brunna Keld")
    narrator.press(key)
    dialog = next(each for each in narrator.window.findChildren(QDialog) if each.isVisible())
    dialog.draft.set("name", "Brunna")
    dialog.save()
    assert narrator["Brunna"].sheet.build.race == "Dwarf"


def test_each_game_shows_nothing_of_the_other_in_one_window(narrator, tmp_path):
    window, skirmish = narrator.window, narrator.session.desk.saga.path
    tephras, alchemys = (
        r"called shots|priority|workshop|forecast|\bap\b",
        r"stunt|spell|\bship\b|initiative",
    )
    for key in ("Ctrl+Shift+H", "F12", "F8", "Ctrl+2", "Ctrl+3", "F5", "A"):
        narrator.press(key)
        narrator.activate()
    write_sample(tmp_path / "other.tephra", RULESET)
    for path, own, other in [
        (tmp_path / "other.tephra", alchemys, tephras),
        (skirmish, tephras, alchemys),
    ] * 2:
        window.files.open(path)
        narrator.activate()
        assert re.search(own, words_in(window))
        for page in ("Ctrl+1", "Ctrl+2", "Ctrl+3", "Ctrl+4", "F5"):
            narrator.press(page)
            assert not re.findall(other, words_in(window)), page
        narrator.press("A")
        assert narrator.card.draft
    assert not window.trouble.isVisible()


def test_a_new_saga_asks_which_game_and_can_be_peopled_by_name(launch):
    narrator = launch()
    narrator.new_saga("Age of Alchemy")
    narrator.choose_file("Skies")
    narrator.enter("+", "2 dock toughs")
    narrator.enter("+", "Zed")
    assert narrator.session.desk.rules is ALCHEMY
    assert narrator.order == ["Dock Tough 1", "Dock Tough 2", "Zed"]
    narrator.find("mighty blow")
    assert narrator.window.rules.found[0].ruleset == RULESET


def test_a_tephra_saga_never_imports_the_other_game(tmp_path):
    write_sample(tmp_path / "sample.tephra")
    program = """
import sys
from pathlib import Path
from tephra_desk.gui import app
from tephra_desk.prep.campaign import Campaign
folder = Path(sys.argv[1])
app.application()
window = app.Window(app.Session(app.Preferences(folder / "settings.ini")))
window.session.use(Campaign.open(folder / "sample.tephra"))
print([name for name in sys.modules if name.split(".")[2:3] == ["alchemy"]])
"""
    done = subprocess.run([sys.executable, "-c", program, tmp_path], capture_output=True, text=True)
    assert done.stdout.strip() == "[]", done.stderr


def test_the_players_see_no_numbers_of_a_foe_and_the_fight_prints(begin):
    narrator = begin(DUEL)
    narrator.select("Brute")
    narrator.enter("S", "Secretly cursed")
    narrator.enter("S", "prone")
    narrator.press("F8")
    ada, brute = narrator.window.players.screen.showing.figures
    assert (brute.health, brute.points, brute.statuses) == ("Fresh", None, ("Prone",))
    assert "40/40 Health" in ada.health
    narrator.activate()
    narrator.press("Ctrl+P")
    pages = narrator.window.findChild(PrintPreview).view.pages
    printed = " ".join(placed.block.document.toPlainText() for page in pages for placed in page)
    assert all(words in printed for words in ("Battleaxe", "Parry", "Secretly cursed"))


def act(narrator, actor, foe):
    """An attack, after any reloading and walking. False if there is none to be made."""
    narrator.press("A")
    narrator.click_row(foe.name)
    if narrator.card.draft.refusal:
        narrator.press("Esc")
        if actor.fired:
            narrator.press("Y")
        else:
            beside = narrator.window.map.view.survey.exits(foe.spot.cell)
            taken = {each.spot.cell for each in narrator.fight.combatants if each.in_play}
            free = next((cell for cell in beside if cell not in taken), None)
            if free is None or actor.spot.cell in beside:
                return False
            narrator.drag_token(actor.name, free)
            assert " yd" in narrator.hint or "no way" in narrator.hint
            if not narrator.card.draft:
                return narrator[actor.name].spot != actor.spot
    throw_the_rest(narrator, lambda: narrator.dice.randint(3, 6))
    if key := stunts(narrator).get("Mighty Blow"):
        narrator.press(key)
        throw_the_rest(narrator, lambda: narrator.dice.randint(3, 6))
    done = narrator.card.draft.order is not None
    narrator.press("Enter" if done else "Esc")
    return done


def test_the_sample_fight_is_played_to_its_end_across_a_restart(launch, tmp_path):
    narrator = launch()
    narrator.click_button("Try the Age of Alchemy sample")

    def standing(party):
        return [
            c for c in narrator.fight.combatants if c.in_play and c.hp and c.with_party == party
        ]

    narrator.press("N")
    for total in ("17", "15", "12", "9"):
        narrator.type(total)
        narrator.press("Enter")
    assert (narrator.fight.round, narrator["Sefa Marrowby"].priority) == (1, 15)
    restarted = False
    while standing(True) and standing(False):
        assert narrator.inputs < 2000
        actor = narrator.session.actor()
        foe = min(standing(not actor.with_party), key=lambda c: c.hp)
        if not (describe.actions_left(actor)[0] and act(narrator, actor, foe)):
            narrator.press("N")
            if narrator.card.draft:
                narrator.press("Shift+Space", "Enter")
        if narrator.fight.round == 2 and not restarted:
            left_as, log, restarted = narrator.fight, narrator.log, True
            narrator.relaunch()
            assert (narrator.fight, narrator.log) == (left_as, log)
    narrator.press("Ctrl+E", "Enter")
    desk = narrator.session.desk
    assert restarted
    assert "Mighty Blow" in narrator.log
    assert narrator.window.action.prompt.title.text() == "The fight is over"
    assert {name: m.hp for name, m in narrator.party.items()} == {
        name: narrator[name].hp for name in narrator.party
    }
    assert check_saga(desk.saga)[1] > 30
    script = tmp_path / "fight.toml"
    script.write_text(write_script(desk.fight.title, desk.script_steps(), RULESET), "utf-8")
    assert play(read_script(script))[-1].fight == replace(desk.fight, encounter="")
