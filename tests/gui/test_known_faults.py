"""The faults that combat trackers are known for."""

import pytest


def add(narrator, words, *faces):
    narrator.dice.faces = list(faces)
    narrator.type(f"+{words}")
    narrator.press("Enter")


def give(narrator, name, words):
    narrator.select(name)
    narrator.press("S")
    narrator.type(words)
    narrator.press("Enter")


def set_priority(narrator, name, value):
    narrator.click_row(name, "priority")
    narrator.type(str(value))
    narrator.press("Enter")


def turns_of_a_round(narrator):
    taken, this_round = [], narrator.fight.round
    while narrator.fight.round == this_round:
        taken.append(narrator.active)
        narrator.press("N")
    return taken


@pytest.mark.parametrize("key", ["Del", "O"])
def test_losing_somebody_earlier_in_the_order_does_not_move_the_turn(narrator, key):
    narrator.press("N")
    narrator.select("Ada")
    narrator.press(key)
    assert turns_of_a_round(narrator) == ["Bram", "Villain", "Thug 1"]


def test_removing_whoever_acts_passes_the_turn_to_the_next(narrator):
    narrator.press("N", "Del")
    assert turns_of_a_round(narrator) == ["Villain", "Thug 1"]


def test_dying_on_ones_own_turn_does_not_move_it(narrator):
    narrator.press("N", "N")
    narrator.dice.faces = [1]
    narrator.type("99")
    narrator.press("Enter")
    assert narrator["Villain"].dead
    assert turns_of_a_round(narrator) == ["Villain", "Thug 1"]
    assert turns_of_a_round(narrator) == ["Ada", "Bram", "Thug 1"]


def test_dragging_gives_nobody_a_second_turn_and_costs_nobody_one(narrator):
    narrator.press("N")
    narrator.drag("Villain", above="Ada")
    narrator.drag("Ada", above="Thug squad")
    assert narrator.order[:3] == ["Villain", "Bram", "Ada"]
    assert turns_of_a_round(narrator) == ["Bram", "Villain", "Thug 1"]
    assert turns_of_a_round(narrator) == ["Villain", "Bram", "Ada", "Thug 1"]


def test_a_tied_arrival_neither_takes_the_turn_nor_loses_one(narrator):
    narrator.press("N", "N")
    add(narrator, "Spy", 10, 10, 10)
    assert turns_of_a_round(narrator) == ["Villain", "Spy", "Thug 1"]


def test_changing_priority_and_adding_make_nothing_tick(narrator):
    give(narrator, "Ada", "bleed 3 2")
    before = narrator["Ada"]
    set_priority(narrator, "Ada", 1)
    add(narrator, "2 spies")
    narrator.select("Villain")
    narrator.press("Ctrl+Up")
    assert (narrator["Ada"].hp, narrator["Ada"].effects) == (before.hp, before.effects)
    assert (narrator.active, narrator.fight.round) == ("Ada", 1)


def test_a_duration_ends_on_its_bearers_turn_across_ties_and_rounds(narrator):
    set_priority(narrator, "Bram", 20)
    narrator.press("N", "N")
    give(narrator, "Bram", "blind 1")
    give(narrator, "Villain", "blind 1")
    lasted = []
    for _ in range(5):
        narrator.press("N")
        lasted.append((narrator.active, *(bool(narrator[n].effects) for n in ("Bram", "Villain"))))
    assert lasted == [
        ("Thug 1", True, True),
        ("Ada", True, True),
        ("Bram", True, True),
        ("Villain", False, True),
        ("Thug 1", False, False),
    ]


def test_numbers_survive_deaths_removals_undo_and_reopening(narrator):
    third = narrator["Thug 3"]
    narrator.select("Thug 1")
    narrator.select("Thug 2", adding=True)
    narrator.press("Del", "Ctrl+Z", "Ctrl+Y")
    narrator.relaunch()
    add(narrator, "thug")
    assert narrator["Thug 3"] == third
    assert sorted(name for name in narrator.order if "Thug" in name) == ["Thug 3", "Thug 4"]


def test_two_squads_of_one_kind_stay_two(narrator):
    add(narrator, "2 thugs", 1)
    assert turns_of_a_round(narrator) == ["Ada", "Bram", "Villain", "Thug 1", "Thug 4"]


def test_a_squad_shares_a_turn_and_keeps_its_own_points(narrator):
    narrator.press("N", "N", "N")
    narrator.select("Thug 2")
    narrator.press("M", "Enter")
    assert [narrator[f"Thug {n}"].ap for n in (1, 2, 3)] == [3, 2, 3]
    narrator.press("N")
    assert (narrator.active, narrator["Thug 2"].ap) == ("Ada", 3)


def test_thirty_identical_rows_fold_away(narrator):
    rows = narrator.window.turn_order.rows
    before = rows.rowCount()
    add(narrator, "30 mites")
    assert rows.rowCount() == before + 1
    narrator.click_row("Mite squad", "fold")
    assert rows.rowCount() == before + 31


def test_eighteen_combatants_fit_on_one_screen(narrator):
    for words in ("4 lookouts", "4 spies", "Cy", "Di", "Ed", "Flo"):
        add(narrator, words)
    for name in ("Ada", "Bram", "Thug 1", "Thug 2", "Cy"):
        give(narrator, name, "prone")
    assert len(narrator.order) == 18
    assert narrator.window.turn_order.verticalScrollBar().maximum() == 0


def test_undo_restores_ongoing_damage_and_everything_else(narrator):
    give(narrator, "Ada", "burning 2")
    states = [narrator.fight]
    for deed in (
        lambda: narrator.press("N"),
        lambda: narrator.click_row("Villain", "pip", 1),
        lambda: narrator.click_part("left leg"),
        lambda: narrator.press("W"),
        lambda: narrator.drag("Villain", above="Ada"),
        lambda: narrator.press("Del"),
    ):
        deed()
        assert narrator.fight != states[-1]
        states.append(narrator.fight)
    narrator.relaunch()
    for state in reversed(states[:-1]):
        narrator.press("Ctrl+Z")
        assert narrator.fight == state
    assert narrator["Ada"].hp == 20


def test_a_new_fight_carries_the_party_over_and_leaves_the_old_one_alone(narrator):
    give(narrator, "Ada", "fatig")
    paused, paused_id = narrator.fight, narrator.session.desk.fight_id
    narrator.press("Ctrl+N", "Enter")
    assert narrator.order == ["Ada", "Bram"]
    assert (narrator["Ada"].hp, narrator.statuses("Ada")) == (10, {"fatigued": None})
    narrator.type("5")
    narrator.press("Enter")
    assert narrator.session.desk.fights()[paused_id] == paused
