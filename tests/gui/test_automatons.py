"""Automatons and led animals, from the window."""

import msgspec
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from tephra_desk.exchange.replay import play
from tephra_desk.exchange.script import Script
from tephra_desk.prep.encounters import Prepared
from tephra_desk.rulesets.tephra.commands import Edit, Set
from tephra_desk.rulesets.tephra.sheet import Sheet

STEAMER = {"craft": "steamers", "name": "Tin", "augments": {"Shield Mode": 1}}
FUSE_BOX = {"craft": "fuse boxes", "name": "Volta", "marque": 2}
CLOCKWORK = {
    "craft": "clockworks",
    "name": "Cog",
    "augments": {"Avenge-Me Directive": 1, "Follow-Me Directive": 1},
}
START = {"do": "start"}


@pytest.fixture
def owning(launch, tmp_path):
    def owning(*devices, steps=(START,), more=()):
        combatants = [
            {"name": "Ada", "devices": list(devices)},
            {"name": "Ox", "role": "villain", "hp": 90, "weapons": ["medium melee"]},
            *more,
        ]
        play(Script(combatants=combatants, steps=list(steps)), keep_as=tmp_path / "a.tephra")
        return launch(tmp_path / "a.tephra")

    return owning


def test_a_steamer_comes_in_with_two_keys_and_spends_its_operators_points(owning):
    narrator = owning(STEAMER)
    narrator.press("Ctrl+Shift+A", "Enter")
    assert narrator.order == ["Ada", "Tin", "Ox"]
    narrator.select("Tin")
    narrator.press("M", "Enter")
    assert "Tin moves up to 20 feet (1 AP of Ada's)" in narrator.log
    assert "2 of 3 action points" in narrator.row_text("Tin")
    narrator.press("Ctrl+Shift+U", "Enter")
    assert narrator["Ada"].ap == 0
    assert "Shield mode" in narrator.row_text("Tin")


def test_a_partys_machine_comes_to_the_next_fight_as_it_left_the_last(owning):
    narrator = owning(STEAMER)
    narrator.press("Ctrl+Shift+A", "Enter")
    narrator.select("Tin")
    narrator.press("=", "W")
    narrator.type("11")
    narrator.press("Enter", "Ctrl+E", "Enter", "Ctrl+N", "Enter")
    assert (narrator.order, narrator["Tin"].wounds) == (["Ada", "Tin"], 11)
    narrator.enter("N", "7")
    assert narrator.fight.running
    assert (narrator["Tin"].handler, narrator["Tin"].ap) == (narrator["Ada"].id, 3)


def test_a_fuse_box_is_given_its_specialties_and_rolls_its_own_priority(owning):
    narrator = owning(FUSE_BOX, steps=[])
    narrator.enter("Ctrl+Shift+A", "stunning b, solid a")
    assert narrator["Volta"].sheet.specialties == ("Stunning Blow", "Solid Assault")
    assert (narrator["Volta"].handler, narrator["Volta"].ap) == (None, 2)


def test_a_latecomers_die_is_named_as_priority(owning):
    narrator = owning(FUSE_BOX)
    narrator.press("Ctrl+Shift+A")
    labels = narrator.card.worksheet.findChildren(QLabel)
    assert any("Priority" in label.text() for label in labels if label.isVisible())


def test_a_clockwork_follows_a_dragged_token(owning):
    laid_out = [{"do": "map"}, {"do": "place", "target": "Ada", "at": [2, 2]}, START]
    narrator = owning(CLOCKWORK, steps=laid_out)
    narrator.press("Ctrl+Shift+A", "Enter")
    narrator.drag_token("Ada", (5, 2))
    assert narrator["Cog"].spot.cell[0] == 4
    assert "Cog follows Ada" in narrator.log


def test_a_directive_is_switched_off_between_fights(owning):
    narrator = owning(CLOCKWORK, steps=[{"do": "activate", "who": "Ada"}])
    narrator.find("switch an automaton")
    narrator.press("1", "Enter")
    assert "Idle, Avenge-Me Directive" in narrator.row_text("Cog")


def test_a_foes_machine_is_given_a_master(owning):
    stray = {"name": "Hauler", "role": "adversary", "machine": STEAMER | {"name": "Hauler"}}
    narrator = owning(more=[stray], steps=[])
    narrator.click_button("Choose an automaton's master")
    narrator.press("Enter")
    assert narrator["Hauler"].handler == narrator["Ox"].id


def test_a_handler_and_the_animal_both_pay(owning):
    narrator = owning(more=[{"name": "Dog", "role": "adversary"}])
    narrator.select("Dog")
    narrator.find("lead an animal")
    narrator.press("H", "Down", "Enter", "Enter")
    assert narrator.order == ["Ada", "Dog", "Ox"]
    narrator.select("Dog")
    narrator.press("M", "Enter", "M", "Enter")
    assert (narrator["Ada"].ap, narrator["Dog"].ap) == (2, 1)
    narrator.press("N")
    assert narrator.active == "Ox"


def test_a_foes_machine_is_brought_into_a_prepared_encounter(owning):
    smith = {"name": "Smith", "role": "villain", "devices": [STEAMER]}
    narrator = owning(steps=[])
    narrator.session.go("encounters")
    narrator.enter("+", "thug")
    narrator.session.perform(Edit(target="Thug", sheet=msgspec.convert(smith, Sheet)))
    narrator.press("Ctrl+Shift+A", "Enter", "N")
    assert narrator.session.workspace == "play"
    assert (narrator["Tin"].handler, narrator["Tin"].allegiance) == (narrator["Smith"].id, "foe")
    assert "Tin" not in narrator.party


def test_a_machine_in_the_party_has_no_share_of_an_award(owning):
    narrator = owning(steps=(), more=[{"name": "Tin", "machine": STEAMER}])
    narrator.enter("F6", "3")
    assert {name: m.sheet.experience for name, m in narrator.party.items()} == {"Ada": 3, "Tin": 0}


def test_the_party_page_gives_a_machine_no_experience(owning):
    narrator = owning(steps=(), more=[{"name": "Tin", "machine": STEAMER}])
    narrator.press("F4", "Ctrl+1")
    spots = narrator.panel("Party").canvas.drawing.spots
    learners = {spot.meaning for spot in spots if "Experience" in " ".join(spot.lines)}
    assert (narrator.order, learners) == (["Ada", "Tin"], {narrator["Ada"].id})


def test_the_library_lists_automatons(owning):
    assert any(key.startswith("automaton/") for key in owning().session.desk.game.shipped())


def test_dragging_a_steamer_counts_its_operators_points(owning):
    laid_out = [{"do": "map"}, {"do": "place", "target": "Ada", "at": [1, 1]}, START]
    narrator = owning(STEAMER, steps=laid_out)
    narrator.press("Ctrl+Shift+A", "Enter")
    narrator.drag_token("Tin", (4, 4), Qt.KeyboardModifier.ShiftModifier)
    narrator.drag_token("Tin", (6, 4))
    assert "1 of Ada's 3 AP" in narrator.hint


def test_a_destroyed_steamer_is_rebuilt_in_the_partys_downtime(owning):
    builder = {"name": "Kit", "specialties": ["Steam-Powered Crafter"]}
    dying = {"do": "set", "target": "Tin", "wounds": 0, "dead": True}
    narrator = owning(STEAMER, steps=(START, {"do": "activate"}, dying), more=[builder])
    narrator.press("Ctrl+E", "Enter", "F4", "Ctrl+1", "Ctrl+B", "W", "Enter")
    assert (narrator.party["Tin"].dead, narrator.party["Tin"].wounds) == (False, 30)


def test_a_damaged_steamer_is_selected_to_be_mended_by_its_operator(owning):
    kit = {"name": "Kit", "specialties": ["Automaton Repairs"], "devices": [STEAMER]}
    steps = (
        *(START, {"do": "activate", "who": "Kit"}, {"do": "give-turn", "target": "Kit"}),
        {"do": "set", "target": "Tin", "wounds": 5},
    )
    narrator = owning(steps=steps, more=[kit])
    narrator.select("Tin")
    narrator.press("Ctrl+U", "Shift+Space", "Enter")
    assert (narrator["Kit"].ap, narrator["Tin"].wounds) == (0, 15)


def test_wrecking_a_vehicle_leaves_the_panel_on_its_pilot(owning):
    car = {"craft": "autos", "name": "Buggy"}
    narrator = owning(car, steps=(START, {"do": "bring-out", "aboard": True}))
    narrator.find("buggy -40")
    narrator.press("Enter")
    assert (narrator["Buggy"].wounds, narrator.window.action.prompt.title.text()) == (
        0,
        "Ada's turn",
    )


@pytest.mark.parametrize(
    ("device", "deed", "words"),
    [
        (STEAMER, {"do": "activate"}, "bring in an automaton"),
        ({"craft": "autos", "name": "Tin"}, {"do": "bring-out"}, "bring out a vehicle"),
    ],
)
def test_a_destroyed_machine_cannot_be_brought_to_a_later_fight(owning, device, deed, words):
    dying = {"do": "set", "target": "Tin", "wounds": 0, "dead": True}
    narrator = owning(device, steps=(START, deed, dying))
    narrator.press("Ctrl+E", "Enter", "Ctrl+N", "Enter")
    narrator.find(words)
    narrator.press("Enter")
    assert narrator.order == ["Ada"]
    assert any("Tin is destroyed" in each.text() for each in narrator.card.findChildren(QLabel))


def test_an_automaton_that_was_left_behind_comes_with_its_damage(owning):
    hurting = {"do": "set", "target": "Tin", "wounds": 11}
    leaving = {"do": "remove", "target": "Tin"}
    narrator = owning(STEAMER, steps=(START, {"do": "activate"}, hurting, leaving))
    narrator.press("Ctrl+Shift+A", "Space", "Enter")
    (tin,) = (each for each in narrator.fight.combatants if each.sheet.machine)
    assert (tin.wounds, tin.handler) == (11, narrator["Ada"].id)


def test_a_status_that_is_kept_off_is_not_logged_as_gained(owning):
    narrator = owning(STEAMER)
    narrator.press("Ctrl+Shift+A", "Enter")
    narrator.select("Tin")
    narrator.enter("S", "stun")
    assert "Tin is proof against stunned" in narrator.log
    assert "Tin gains Stunned" not in narrator.log


@pytest.mark.parametrize(("dead", "wounds"), [(True, []), (False, [3])])
def test_a_prepared_copy_of_the_partys_machine_gives_way_to_the_real_one(owning, dead, wounds):
    narrator = owning({"craft": "autos", "name": "Tin"}, steps=(START, {"do": "bring-out"}))
    desk = narrator.session.desk
    copy = msgspec.structs.replace(narrator.fight, combatants=(narrator["Tin"],))
    narrator.session.perform(Set(target="Tin", wounds=0 if dead else 3, dead=dead))

    class Placed(Prepared, frozen=True):
        def read(self):
            return copy

    launch = Placed(desk.documents, "ambush").launch()
    assert launch.prepared.combatants == ()
    assert [each.wounds for each in launch.party if each.sheet.machine] == wounds


def test_a_machine_that_is_left_behind_has_no_row_on_the_player_screen(owning):
    narrator = owning(STEAMER)
    narrator.press("Ctrl+Shift+A", "Enter")
    narrator.select("Tin")
    narrator.press("O", "F8")
    assert [each.name for each in narrator.window.players.screen.showing.figures] == ["Ada", "Ox"]


def test_the_tenth_choice_on_a_card_has_the_key_0(owning):
    narrator = owning(*(STEAMER | {"name": f"Tin {letter}"} for letter in "ABCDEFGHIJ"))
    narrator.press("Ctrl+Shift+A", "0", "Enter")
    assert narrator.order == ["Ada", "Tin J", "Ox"]
