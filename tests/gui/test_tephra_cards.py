"""What Tephra's cards say of why a roll is wanted, and of why it went as it did."""

from PySide6.QtWidgets import QLabel

OX = {"name": "Ox", "role": "adversary", "hp": 50}
START = {"do": "start"}


def words(widget):
    return "\n".join(each.text() for each in widget.findChildren(QLabel) if each.isVisible())


def test_a_tie_that_peerless_wins_says_so(begin):
    narrator = begin([{"name": "Ada"}, OX | {"traits": ["Peerless"]}], START)
    narrator.select("Ox")
    narrator.dice.faces = [7]
    narrator.press("A")
    narrator.type("7=")
    assert ">Peerless wins the tie<" in words(narrator.card)


def test_the_roll_for_broken_ribs_names_its_tier(begin):
    ribs = {"do": "status", "target": "Ada", "name": "broken-ribs"}
    narrator = begin([{"name": "Ada"}, OX], START, ribs)
    narrator.select("Ox")
    narrator.press("A")
    assert "Ada's brute, for broken ribs: tier 2" in words(narrator.card)


def test_a_blast_between_turns_has_its_own_heading(begin):
    ada = {"name": "Ada", "devices": [{"craft": "explosives", "name": "Grenade"}]}
    narrator = begin([ada, {"name": "Bram"}], START)
    narrator.select("Bram")
    narrator.press("Ctrl+X", "Enter", "N", "N")
    assert "Goes off now\nGrenade" in words(narrator.card)


def test_a_favor_points_to_the_ally_who_may_now_attack(begin):
    favor = {"do": "use", "name": "Call in a Favor", "target": "Ada"}
    tam = {"name": "Tam", "specialties": ["Call in a Favor"]}
    narrator = begin([tam, OX, {"name": "Ada"}], START, favor)
    narrator.click_button("Ada may attack · Call in a Favor")
    narrator.select("Ox")
    narrator.dice.faces = [9]
    narrator.type("2=")
    narrator.press("Enter")
    assert "Ada misses Ox" in narrator.log
    narrator.press("N")
    assert "Before this turn ends" not in words(narrator.window.action)


def test_an_offer_keeps_its_number_when_another_is_taken(begin):
    pilgrim = {"name": "Ada", "specialties": ["Smite"], "weapons": ["medium melee"]}
    narrator = begin([pilgrim, {"name": "Bram"}, {"name": "Cole"}, OX], START)
    narrator.select("Ox")
    narrator.press("A")
    narrator.click_button("Smite · +1 AP", narrator.card)
    narrator.press("Alt+1", "Alt+2")
    taken = [each.question.title for each in narrator.card.offers.choices if each.chosen]
    assert taken[:2] == [f"{name} sacrifices 1 AP to Smite" for name in ("Bram", "Cole")]
