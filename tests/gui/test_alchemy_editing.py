"""Age of Alchemy's editor, builder and shipyard, by keys and clicks."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from tephra_desk.core.errors import BadInputError, RefusedError
from tephra_desk.gui import theme
from tephra_desk.gui.alchemy.editing import open_builder, open_editor, open_shipyard
from tephra_desk.gui.alchemy.editing.entry_forms import KINDS
from tephra_desk.rulesets.alchemy import arms, building, known, legality, library, spares
from tephra_desk.rulesets.alchemy.build import Build
from tephra_desk.rulesets.alchemy.sheet import Carried, Owned, Rune, Sheet
from tephra_desk.rulesets.alchemy.ships.building import ship_figures
from tephra_desk.rulesets.alchemy.terms import coins
from tephra_desk.rulesets.alchemy.vocabulary import Change, Check, Damage, Modify

Key = Qt.Key
KEYS = {"\t": Key.Key_Tab, "\n": Key.Key_Return, "\x1b": Key.Key_Escape}
DWARF = building.built(Sheet("Brok", level=3, build=Build("Dwarf", "Fighter")))


class Hands:
    def __init__(self, parent, opener, sheet=None, save=None):
        self.saved = []
        self.dialog = opener(parent, sheet, save or (lambda made: not self.saved.append(made)))
        self.closed = []
        self.dialog.finished.connect(self.closed.append)
        self.dialog.activateWindow()
        assert QTest.qWaitForWindowActive(self.dialog)

    @property
    def problem(self):
        return self.dialog.problem.text()

    @property
    def summary(self):
        return self.dialog.summary.accessibleDescription().replace("\xa0", " ")

    def find(self, name):
        QApplication.processEvents()
        shown = (w for w in self.dialog.findChildren(QWidget) if w.isVisible())
        return [widget for widget in shown if widget.accessibleName() == name][-1]

    def type(self, text):
        for letter in text:
            QTest.keyClick(self.dialog.focusWidget(), KEYS.get(letter, letter))

    def click(self, name):
        QTest.mouseClick(self.find(name), Qt.MouseButton.LeftButton)

    def fill(self, name, text):
        box = self.find(name)
        box.setFocus()
        QTest.keyClick(box, Key.Key_A, Qt.KeyboardModifier.ControlModifier)
        QTest.keyClick(box, Key.Key_Delete)
        self.type(text)

    def pick(self, name, label):
        box = self.find(name)
        wanted = box.findText(label, Qt.MatchFlag.MatchContains)
        assert wanted >= 0
        box.setFocus()
        QTest.keyClick(box, Key.Key_Space)
        for key in [Key.Key_Home, *[Key.Key_Down] * wanted, Key.Key_Return]:
            QTest.keyClick(box.view(), key)
        self.dialog.activateWindow()
        assert QTest.qWaitForWindowActive(self.dialog)

    def step(self, title):
        rail, place = self.dialog.rail, [s.title for s in self.dialog.steps].index(title)
        middle = rail.visualRect(rail.rows.index(place, 1)).center()
        QTest.mouseClick(rail.viewport(), Qt.MouseButton.LeftButton, pos=middle)

    def save(self):
        QTest.keyClick(self.dialog.focusWidget(), Key.Key_S, Qt.KeyboardModifier.ControlModifier)


@pytest.fixture
def opening(qtbot, qapp):
    theme.apply(qapp, "ink", theme.USUAL_TEXT_SIZE)
    parent = QWidget()
    yield lambda *what, **how: Hands(parent, *what, **how)
    parent.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def test_a_name_is_all_that_a_stat_block_needs(opening):
    hands = opening(open_editor)
    assert not hands.dialog.isModal()
    hands.type("\n")
    assert (hands.problem, hands.saved) == ("Give it a name.", [])
    hands.type("<b>Rat</b>\n")
    assert hands.saved == [Sheet("<b>Rat</b>", role="adversary")]
    assert hands.closed


def test_a_races_weapon_group_chosen_from_the_class_brings_its_focus(opening):
    dwarf = Sheet("Brok", level=1, build=Build("Dwarf", "Fighter", benefits=(6,)))
    hands = opening(open_builder, building.built(dwarf))
    hands.step(
        next(
            each.title
            for each in hands.dialog.steps
            if "Focus" in each.title or "Training" in each.title
        )
    )
    hands.click("Weapon groups")
    hands.type("axes\n")
    assert not hands.problem
    assert "Axes" in hands.dialog.draft.value.focuses


def test_typing_goes_on_from_the_end_of_a_name(opening):
    hands = opening(open_builder, DWARF)
    hands.step("Name and finish")
    hands.type(" Jr")
    assert hands.dialog.draft.value.name == "Brok Jr"


def test_a_captain_has_the_willpower_that_morale_calls_for(opening):
    hands = opening(open_shipyard)
    hands.step("Crew")
    hands.fill("Willpower", "2\t")
    assert hands.dialog.draft.value.willpower == 2


def test_a_stat_block_is_typed_from_top_to_bottom(opening):
    hands = opening(open_editor)
    hands.type("Raider\t\tOrc\t1\t-1\t2\t\t3\t\t\t3\t\t4\t35\t\t12\t\t\t\tchain\t\t")
    hands.type("stealth, axes\tdagg, dagger, Pistol\talchemy\tcone of c\n")
    assert not hands.problem
    (sheet,) = hands.saved
    assert (sheet.communication, sheet.fighting, sheet.level, sheet.hp) == (-1, 3, 4, 35)
    assert (sheet.armor, sheet.focuses) == (Owned("Chain Mail"), ("Stealth", "Axes"))
    assert [weapon.name for weapon in sheet.weapons] == ["Dagger", "Dagger", "Pistol"]
    assert (sheet.talents, sheet.spells) == ({"Alchemy": "novice"}, ("Cone of Cold",))


@pytest.mark.parametrize(
    ("field", "typed", "said"),
    [
        ("Focuses", "Stealht", "try Stealth"),
        ("Weapons", "dagger, " * 13, "room for 12"),
        ("Level", "21", "from 0 to 20"),
        ("Weapons", "s", "could be"),
    ],
)
def test_a_mistake_is_kept_in_view_and_stops_the_save(opening, field, typed, said):
    hands = opening(open_editor, Sheet("Rat"))
    hands.fill(field, typed)
    hands.step("Gear")
    hands.save()
    assert said in hands.problem
    assert (hands.find(field).text(), hands.saved) == (typed, [])


def test_gear_takes_materials_runes_and_counts(opening):
    hands = opening(open_editor, Sheet("Duelist"))
    hands.step("Gear")
    hands.type("dagger\n")
    hands.click("Consumables")
    hands.type("lesser healing\n")
    hands.fill("Lesser Healing Potion", "3")
    hands.step("Runes and choices")
    hands.pick("Material", "Mythril")
    hands.click("Add a rune")
    menu = hands.dialog.findChild(QMenu)
    entry = next(each for each in menu.actions() if each.text() == "Rune of Elements")
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(entry).center())
    hands.pick("Rune of Elements", "Master")
    hands.pick("Element", "Fire")
    hands.step("Stat block")
    hands.fill("Weapons", "pistol, dagger\n")
    (sheet,) = hands.saved
    dagger = Carried("Dagger", "Mythril", (Rune("Rune of Elements", "master", "fire"),))
    assert sheet.weapons == (Carried("Pistol"), dagger)
    assert sheet.consumables == {"Lesser Healing Potion": 3}


@pytest.mark.parametrize("opener", [open_editor, open_builder, open_shipyard])
def test_changes_are_not_lost_silently(opening, opener):
    hands = opening(opener)
    hands.type("\x1b")
    assert hands.closed
    hands = opening(opener)
    hands.type("Orc\n" if opener is open_builder else "Orc")
    hands.dialog.close()
    assert not hands.closed
    assert "are not saved" in hands.problem
    hands.type("\x1b")
    assert not hands.closed
    hands.dialog.close()
    assert hands.closed
    assert not hands.saved


@pytest.mark.parametrize("refusal", [None, BadInputError("No such."), RefusedError("Not now.")])
def test_it_stays_open_when_the_save_fails(opening, refusal):
    def save(_sheet):
        if refusal:
            raise refusal
        return False

    hands = opening(open_editor, save=save)
    hands.type("Rat\n")
    assert not hands.closed
    assert str(refusal or "not saved") in hands.problem


@pytest.mark.parametrize("key", ["ship/gallivant", *list(library.shipped())[:12:4]])
def test_looking_at_every_step_changes_nothing(opening, key):
    hands = opening(open_editor, library.shipped()[key])
    for step in hands.dialog.steps:
        hands.step(step.title)
        assert hands.dialog.title.text() == step.title
    hands.save()
    if not hands.saved:
        hands.save()
    assert hands.saved == [library.shipped()[key]]


def test_the_editor_warns_before_it_forgets_a_build(opening):
    hands = opening(open_editor, DWARF)
    hands.fill("Silver", "70\n")
    assert hands.saved == [replace(DWARF, money=70)]
    hands = opening(open_editor, DWARF)
    hands.fill("Health", "99\n")
    assert "typed stat block" in hands.problem
    hands.type("\n")
    assert hands.saved == [replace(DWARF, hp=99, build=None)]


def test_a_homebrew_spell_carries_its_numbers(opening):
    hands = opening(open_editor, Sheet("Witch"))
    hands.step("Homebrew")
    hands.click("New spell")
    hands.type("Leech")
    hands.fill("Mana", "4")
    hands.fill("Radius", "3")
    hands.fill("Resisted with", "stamina\t")
    hands.click("Add damage")
    hands.fill("Damage", "2d7\n")
    assert "no amount" in hands.problem
    hands.fill("Damage", "2d6 + Willpower")
    hands.click("Add healing")
    hands.pick("On", "The user")
    hands.save()
    (spell,) = known.spells_of(hands.saved[0])
    assert (spell.area, spell.target) == (3, "everyone")
    assert (spell.name, spell.mana, spell.resist) == ("Leech", 4, Check(("Stamina",)))
    assert spell.effects == (
        Damage(amount="2d6+willpower"),
        Change(pool="health", by="1d6", to="self"),
    )


def test_homebrew_talents_weapons_and_stunts_count(opening):
    hands = opening(open_builder, DWARF)
    hands.step("Homebrew")
    hands.click("New talent")
    hands.type("Quick Reflexes")
    hands.click("Add a modifier")
    hands.fill("Modifier", "2")
    hands.pick("To", "Initiative")
    hands.click("New weapon")
    hands.type("Hook")
    hands.fill("Damage", "2d6+1")
    hands.click("New stunt")
    hands.type("Riposte")
    hands.click("Add a modifier")
    hands.type("\n")
    assert "Your own Riposte, Quick Reflexes, Hook" in hands.summary
    hands.save()
    hands.save()
    (sheet,) = hands.saved
    assert building.figures(sheet).initiative.value == building.figures(DWARF).initiative.value + 2
    assert arms.arms_of(sheet)[0].damage_text == "2d6+1"
    assert sheet.homebrew.stunts[0].effects == (Modify(stats=("attack",), by=1),)


@pytest.mark.parametrize("section", KINDS)
def test_a_homebrew_entry_is_made_renamed_and_deleted(opening, section):
    hands = opening(open_builder, DWARF)
    hands.step("Homebrew")
    hands.click(f"New {KINDS[section].noun}")
    hands.type("Mine\n")
    hands.click("Mine")
    hands.fill("Name of the entry", "Ours\n")
    assert "Ours" in hands.summary
    assert "Mine" not in hands.summary
    hands.click("Ours")
    hands.click("Delete")
    assert hands.dialog.draft.value == DWARF


def test_a_half_made_entry_is_not_dropped(opening):
    hands = opening(open_editor, Sheet("Witch"))
    hands.step("Homebrew")
    hands.click("New spell")
    hands.click("Add damage")
    hands.save()
    assert hands.problem == "Give the spell a name, or delete it."
    hands.type("\x1b")
    assert not hands.closed


def test_healing_that_would_never_happen_is_refused(opening):
    hands = opening(open_editor, Sheet("Troll"))
    hands.step("Homebrew")
    hands.click("New power")
    hands.type("Regrowth")
    hands.click("Add healing")
    hands.save()
    assert "Say when it happens" in hands.problem
    hands.pick("When", "turn starts")
    hands.save()
    assert [power.on for power in known.powers_of(hands.saved[0])] == ["turn-start"]


def test_a_character_is_built_and_explained(opening):
    hands = opening(open_builder)
    hands.type("dwarf\n")
    hands.pick("Race focus", "Drinking")
    hands.pick("First benefit (2d6)", "Fighting")
    hands.pick("Second benefit (2d6)", "Stamina")
    hands.click("Next")
    hands.type("sorcerer\n")
    hands.pick("Build up to", "Level 5")
    hands.click("Next")
    hands.type("criminal\n")
    hands.pick("Background focus", "Deception")
    hands.step("Abilities")
    hands.fill("Constitution", "1")
    hands.fill("Willpower", "3")
    hands.step("Talents")
    hands.type("alchemy\n")
    assert "Alchemy" not in hands.dialog.draft.value.talents
    QTest.keyClick(hands.dialog.focusWidget(), Key.Key_Return, Qt.KeyboardModifier.ShiftModifier)
    hands.step("Magic")
    hands.type("cold\n")
    hands.pick("Cold", "Journeyman")
    assert "+15 for Willpower 3" in hands.dialog.summary.drawing.spots[1].lines
    hands.save()
    hands.type("Brok")
    hands.save()
    assert "Save again" in hands.problem
    hands.save()
    (sheet,) = hands.saved
    assert (sheet.constitution, sheet.fighting, sheet.mana) == (2, 1, 10 + 15 + 10)
    assert {"Drinking", "Stamina", "Deception", "Cold Arcana"} <= set(sheet.focuses)
    assert "Alchemy needs Intelligence 2." in legality.problems(sheet)


def test_the_gallivant_is_built_by_keys_and_clicks(opening):
    printed = library.shipped()["ship/gallivant"]
    hands = opening(open_shipyard)
    hands.type("The Gallivant")
    hands.pick("Size", "Size 2")
    hands.pick("Hull", "Double Planked Wood")
    hands.click("Flight")
    hands.click("Next")
    hands.type("\t10\t\t2\t4\t\t\t\t\t1\n")
    hands.type("\t1\t1\t\t4\n")
    hands.type("36\tDurant\t4\t3\t\t\t\tpiloting, leadership\t")
    hands.click("Weapons Specialist")
    hands.click("Next")
    hands.type("15\n")
    figures = ship_figures(printed)
    assert f"Cost {coins(figures.cost.value)}" in hands.summary
    assert f"Hold {figures.hold.value} for cargo" in hands.summary
    hands.fill("Rum", "2\n")
    hands.type("3\n")
    assert "weapon slots" in hands.problem
    hands.save()
    (sheet,) = hands.saved
    extras = {"captain": "Durant", "cargo": {"Rum": 2}, "wanted": 3, "modes": ("Swim", "Flight")}
    assert sheet.ship == replace(printed.ship, **extras)
    assert (sheet.hp, ship_figures(sheet).attack) == (printed.hp, figures.attack)


@pytest.mark.parametrize("count", [0, 1, 3])
def test_armor_from_the_gear_keeps_its_making_and_changes_places_with_the_old(narrator, count):
    runes = (Rune("Rune of Defense"), Rune("Rune of Elements", "master", "fire"))
    looted = Owned("Scout", "Drake-skin", (*runes, Rune("Rune of Warding"))[:count])
    sheet = Sheet("Ada", armor=Owned("Leather"), gear=("rope", *spares.noted(looted)))
    hands = Hands(narrator.window, open_editor, sheet)
    box = hands.find("Armor")
    for key in (Key.Key_Down, Key.Key_Down, Key.Key_Down, Key.Key_Up):  # Past it, and back.
        QTest.keyClick(box, key)
    hands.dialog.save()
    assert (hands.saved[0].armor, hands.saved[0].gear) == (looted, ("rope", "Leather"))


def test_the_cursor_goes_to_what_was_added(opening):
    hands = opening(open_editor, Sheet("Ada"))
    hands.step("Homebrew")
    hands.click("New spell")
    hands.type("Zap")
    for button, typed in (("Add damage", "2d6"), ("Add damage", "3"), ("Add healing", "4")):
        hands.click(button)
        hands.type(typed)
    hands.click("New talent")
    hands.type("Knack")
    hands.click("Add a master benefit")
    hands.type("Wins")
    hands.save()
    own = hands.saved[0].homebrew
    effects = (Damage(amount="2d6"), Damage(amount=3), Change(pool="health", by=4))
    assert (own.spells[0].name, own.spells[0].effects) == ("Zap", effects)
    assert (own.talents[0].name, own.talents[0].master[0].summary) == ("Knack", "Wins")


def test_a_step_that_does_not_open_is_not_highlighted(opening):
    hands = opening(open_editor, Sheet("Ada"))
    hands.step("Homebrew")
    hands.click("New spell")
    hands.fill("Resisted with", "zzz")
    hands.step("Magic")
    QApplication.processEvents()
    (lit,) = hands.dialog.rail.selectionModel().selectedRows(1)
    assert lit.data() == "Homebrew"
