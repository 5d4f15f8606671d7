"""Making homebrew in its window, and seeing it work."""

from random import Random

import pytest
from PySide6.QtWidgets import QApplication, QLineEdit

from tephra_desk.exchange.inspection import check_saga
from tephra_desk.gui.preferences import TEXT_SIZE
from tephra_desk.gui.tephra.homebrew.draft import Draft
from tephra_desk.gui.tephra.homebrew.window import HomebrewWindow
from tephra_desk.prep.tephra.brewing import copying
from tephra_desk.prep.tephra.records import BREWS
from tests.gui.narrator import settle


class Brewer:
    def __init__(self, narrator):
        self.narrator = narrator
        self.open()

    def open(self):
        self.narrator.press("Ctrl+Shift+H")
        self.window = self.narrator.window.findChild(HomebrewWindow)
        self.narrator.activate(self.window)

    def close(self):
        self.narrator.press("Esc")
        self.narrator.activate()

    @property
    def saved(self):
        return {b.name: b for b in self.narrator.session.desk.documents.all(BREWS).values()}

    @property
    def sentences(self):
        return self.window.editor.sentences.toPlainText()

    @property
    def message(self):
        return self.window.message.text()

    def press(self, label):
        self.narrator.click_button(label, self.window)

    def new(self, kind, name):
        self.press("New")
        self.take(kind)
        self.narrator.type(name)

    def choose(self, control, *labels):
        self.narrator.click(self.window.editor.controls[control])
        self.take(*labels)

    def take(self, *labels):
        menu = top = QApplication.activePopupWidget()
        for label in labels:
            entry = next(each for each in menu.actions() if each.text() == label)
            menu = entry.menu()
        top.close()
        entry.trigger()
        self.narrator.activate(self.window)

    def fill(self, control, text):
        box = self.window.editor.controls[control]
        self.narrator.click(box)
        box.selectAll()
        self.narrator.type(text)


@pytest.fixture
def brewer(narrator):
    return Brewer(narrator)


def make_rust_lung(brewer):
    brewer.new("Status", "Rust Lung")
    brewer.choose("Add an effect", "Deal damage")
    brewer.choose("Effect 1: Amount, worked out", "By tier")
    brewer.fill("Effect 1: Amount at tier 2", "5")
    brewer.narrator.press("Ctrl+S")


def punch_the_villain(narrator):
    """Accuracy 9 + 2 against 1, and strike 2 + 3: tier 1, with no soak."""
    narrator.dice.faces = [1]
    narrator.press("A")
    narrator.select("Villain")
    narrator.type("9")
    narrator.press("Enter")
    narrator.type("2")
    narrator.press("Enter")


def test_a_specialty_made_in_the_window_works_in_an_attack(narrator, brewer):
    make_rust_lung(brewer)
    brewer.new("Specialty", "Rusty Edge")
    brewer.choose("Add an effect", "Raise or lower a number")
    brewer.choose("Effect 1: Numbers", "Attacking", "Damage class")
    brewer.fill("Effect 1: Amount", "3")
    brewer.choose("Effect 1: Add a condition", "The attack", "The attack is in melee")
    brewer.choose("Add an effect", "Put on a status")
    brewer.choose("Effect 2: Status", "Your own", "Rust Lung")
    assert brewer.sentences == (
        "+3 to damage class, if the attack is in melee. "
        "When you hit, after the damage: put Rust Lung on the opponent."
    )
    brewer.press("Give to Ada")
    assert brewer.message == "Ada now has Rusty Edge."
    brewer.close()
    punch_the_villain(narrator)
    assert (narrator["Villain"].hp, narrator.statuses("Villain")) == (1, {"Rust Lung": None})
    assert check_saga(narrator.session.desk.saga)


def test_the_cursor_goes_to_what_was_added(brewer):
    brewer.new("Specialty", "Rusty Edge")
    brewer.choose("Add an effect", "Raise or lower a number")
    controls = brewer.window.editor.controls
    assert next(name for name in controls if controls[name].hasFocus()).startswith("Effect 1")


def test_a_status_appears_on_the_card_with_its_tiers(narrator, brewer):
    make_rust_lung(brewer)
    brewer.close()
    narrator.enter("S", "rust 2")
    narrator.press("N")
    assert narrator["Ada"].hp == 15


def test_a_weapon_is_given_and_a_running_fight_changes_only_when_asked(narrator, brewer):
    brewer.new("Weapon", "Vibroblade")
    brewer.fill("Damage class", "7")
    brewer.press("Give to Ada")
    brewer.fill("Damage class", "9")
    narrator.press("Ctrl+S")
    assert narrator.party["Ada"].sheet.weapons[-1].damage_class == 9
    assert narrator["Ada"].sheet.weapons[-1].damage_class == 7
    brewer.press("Update this fight")
    assert narrator["Ada"].sheet.weapons[-1].damage_class == 9


def test_a_copy_is_changed_deleted_and_brought_back(narrator, brewer):
    brewer.press("Copy from the book")
    narrator.type("heavy handed")
    narrator.press("Enter")
    narrator.type("Iron Fist")
    brewer.fill("Cost", "2")
    narrator.press("Ctrl+S")
    rule = brewer.saved["Iron Fist"].rule
    assert (rule.cost, rule.effects[0].by, rule.page) == (2, (3, 4, 5, 6), 0)
    brewer.press("Delete")
    assert brewer.saved == {}
    brewer.press("Undo")
    assert brewer.window.editor.draft.brew.rule == rule


def test_a_refusal_says_why_and_a_draft_outlives_the_window(narrator, brewer):
    brewer.new("Trait", "Peerless")
    narrator.press("Ctrl+S")
    assert brewer.message == "The book already has Peerless. Give this one another name."
    brewer.fill("Name", "<b>Keen</b> & sly")
    brewer.choose("Add an effect", "Raise or lower a number")
    narrator.press("Ctrl+S")
    assert brewer.message == "Effect 1 needs at least one number to bear on."
    brewer.new("Item", "Lamp")
    brewer.close()
    brewer.open()
    assert brewer.window.table.rows.cells == [("<b>Keen</b> & sly", "Unsaved"), ("Lamp", "Unsaved")]
    assert brewer.saved == {}


def test_homebrew_is_found_in_the_reference_until_it_is_undone(narrator, brewer):
    make_rust_lung(brewer)
    brewer.close()
    narrator.press("Ctrl+/")
    narrator.type("rust lng")
    assert "2/5/2/2 (by tier) unsoakable damage" in narrator.window.rules.toPlainText()
    narrator.session.undo()
    assert "Rust Lung" not in narrator.window.rules.toPlainText()


def test_the_most_intricate_copies_fit_the_smallest_screen(narrator):
    narrator.session.preferences[TEXT_SIZE] = "17"
    window = Brewer(narrator).window
    for original in sorted(copying.originals().values(), key=lambda b: -len(repr(b.rule)))[:12]:
        window.editor.show_draft(Draft(copying.copy_of(original)))
        settle()
        assert window.width() <= 1366
        assert window.height() <= 768


def rummage(brewer, dice, count):
    """Takes any entry of any menu, and types anything into any box."""
    editor = brewer.window.editor
    for _ in range(count):
        name = dice.choice([*editor.controls, "Add an effect"])
        control = editor.controls.get(name)
        if isinstance(control, QLineEdit) and name != "Name":
            brewer.fill(name, dice.choice(["0", "1", "3", "-2", "9999", "a.b | c = {x}"]))
        elif hasattr(control, "opens_menu"):
            control.click()
            menu, labels = QApplication.activePopupWidget(), []
            while menu:
                entry = dice.choice(menu.actions())
                menu, labels = entry.menu(), [*labels, entry.text()]
            if labels:
                brewer.take(*labels)


@pytest.mark.parametrize("kind", ["Specialty", "Status", "Weapon"])
def test_rummaging_ends_in_a_save_or_a_refusal(narrator, brewer, kind):
    brewer.new(kind, "Odd")
    rummage(brewer, Random(kind), 40)
    narrator.press("Ctrl+S")
    assert ("Odd" in brewer.saved) == (brewer.message == "Odd is saved.")
    assert brewer.message
    assert check_saga(narrator.session.desk.saga)
