"""The commonest tasks take no more keys than the manual says."""

from itertools import product
from string import ascii_lowercase

from tephra_desk.gui.cards.matching import best_matches
from tephra_desk.rulesets.tephra.book import book


def test_next_turn_is_one_key_with_its_ticks(narrator):
    narrator.press("S")
    narrator.type("bleed 4")
    narrator.press("Enter", "[")
    narrator.inputs = 0
    narrator.press("N")
    assert (narrator.inputs, narrator.active) == (1, "Bram")
    assert (narrator["Ada"].hp, narrator["Ada"].ap) == (16, 3)


def test_twelve_damage_is_four_keys_with_spill_and_wound_effect(narrator):
    narrator.dice.faces = [2]
    narrator.select("Villain")
    narrator.type("12")
    narrator.press("Enter")
    assert narrator.inputs == 4
    assert (narrator["Villain"].wounds, narrator.statuses("Villain")) == (10, {"blinded": None})


def test_twelve_damage_is_four_inputs_from_a_click(narrator):
    narrator.click_row("Thug 2", "hp")
    narrator.type("12")
    narrator.press("Enter")
    assert (narrator.inputs, narrator["Thug 2"].hp) == (4, 8)


def test_a_status_for_one_turn_is_six_keys(narrator):
    narrator.select("Thug 3")
    narrator.press("S")
    narrator.type("bli")
    narrator.press("Shift+Enter")
    assert (narrator.inputs, narrator.statuses("Thug 3")) == (6, {"blinded": 1})


def test_every_status_is_at_most_three_keys_away():
    plain = {key: rule for key, rule in book().statuses.items() if not rule.of}
    names = dict(sorted(((key, rule.name) for key, rule in plain.items()), key=lambda p: p[1]))
    reached = set()
    for length in (1, 2):
        for letters in product(ascii_lowercase, repeat=length):
            # The keys that are left over go on Down.
            reached.update(list(best_matches("".join(letters), names, loosely=True))[: 4 - length])
    for key, name in names.items():
        if key in list(best_matches(name[:3], names, loosely=True))[:1]:
            reached.add(key)
    assert {key for key, rule in plain.items() if not rule.counts_as} <= reached


def test_six_copies_are_three_keys_and_the_search_text(narrator):
    narrator.type("+6")
    narrator.type("can")
    narrator.press("Enter")
    assert narrator.inputs == 3 + len("can")
    assert [n for n in narrator.order if "Canine" in n] == [f"Canine {n}" for n in range(1, 7)]


def test_an_npc_attacks_an_npc_in_three_keys(narrator):
    narrator.press("N", "N")
    narrator.dice.faces, narrator.inputs = [9, 2, 10, 3], 0
    narrator.press("A")
    narrator.select("Thug 1")
    narrator.press("Enter")
    assert (narrator.inputs, narrator["Thug 1"].hp, narrator["Villain"].ap) == (3, 6, 1)


def test_an_adventurers_attack_is_eight_keys_with_two_long_dice(narrator):
    narrator.dice.faces = [2, 3]
    narrator.press("A")
    narrator.select("Thug 1")
    narrator.type("10")
    narrator.press("Enter")
    narrator.type("11")
    narrator.press("Enter")
    assert (narrator.inputs, narrator["Thug 1"].hp) == (8, 10)
