"""Cards that must name the right attacker, roll or specialty."""

import pytest
from PySide6.QtWidgets import QLabel

from tephra_desk.exchange.replay import play
from tephra_desk.exchange.script import Script
from tephra_desk.gui.cards.form import Menu
from tephra_desk.gui.widgets.work_row import WorkRow


def start(launch, tmp_path, combatants, *steps):
    path = tmp_path / "a.tephra"
    play(Script(combatants=combatants, steps=[{"do": "start"}, *steps]), keep_as=path)
    return launch(path)


def test_a_volleys_heading_names_only_those_who_attack(narrator):
    def heading():
        parts = narrator.card.draft.form.heading
        return " ".join(part.label if isinstance(part, Menu) else part for part in parts)

    narrator.press("N", "N", "N")
    narrator.find("volley")
    narrator.select("Ada")
    assert heading() == "Thug 1 and the squad attack Ada"
    narrator.press("W", "1")
    assert heading() == "Thug 2 and Thug 3 attack Ada"


def test_a_running_channel_is_what_the_specialty_card_offers(launch, tmp_path):
    people = [{"name": "Ada", "specialties": ["Flowing Vigor"]}, {"name": "Bob"}]
    flowing = {"do": "use", "name": "Flowing Vigor", "target": "Bob", "dice": {"skill": 6}}
    narrator = start(launch, tmp_path, people, flowing)
    narrator.press("Ctrl+U", "Enter")
    assert "Ada uses Channel Vigor" in narrator.log


def test_bone_breakers_second_strike_says_what_it_is_for(launch, tmp_path):
    people = [{"name": "Ada", "ap": 9, "specialties": ["Bone-Breaker"]}, {"name": "Ox", "hp": 90}]
    narrator = start(launch, tmp_path, people)
    narrator.find("ada > ox groin bone-breaker")
    narrator.dice.faces = [9, 2, 5, 9, 9, 9, 9]
    narrator.press("Shift+Space")
    shown = [each.text() for each in narrator.card.worksheet.findChildren(QLabel)]
    assert any(text.startswith("Strike again, for Bone-Breaker") for text in shown)


def test_the_gutted_are_reminded_of_the_healing_that_is_left(launch, tmp_path):
    gut = {"do": "status", "name": "gutted", "target": "Bob"}
    heal = {"do": "heal", "target": "Bob", "amount": 6}
    narrator = start(launch, tmp_path, [{"name": "Ada"}, {"name": "Bob"}], gut, heal)
    narrator.press("N")
    (reminder,) = narrator.session.front.looks.reminders(narrator["Bob"])
    assert "this turn" in reminder
    assert "next turn" not in reminder
    assert reminder.endswith("6 healed, 4 to go.")


@pytest.mark.parametrize(
    ("role", "gist"),
    [
        ("adventurer", "Ada: brawl 2 for Grapple on Ox's accuracy"),
        ("adversary", "Bo: damage tier 1, defense 5"),
    ],
)
def test_a_folded_row_names_its_tier_and_its_specialty(launch, tmp_path, role, gist):
    """The row that was last typed in stays open, so who throws Bo's dice settles which folds."""
    bo = {"name": "Bo", "role": role, "ally": True, "armor": "light"}
    gunner = {"name": "Ox", "role": "adversary", "weapons": ["light firearm"]}
    people = [{"name": "Ada", "specialties": ["Grapple"]}, gunner, bo]
    grab = {"do": "grab", "target": "Ox", "dice": {"accuracy": 9, "evade": 2}}
    grapple = {"do": "stance", "name": "Grapple", "target": "Ox"}
    narrator = start(launch, tmp_path, people, grab, grapple, {"do": "end-turn"})
    narrator.select("Bo")
    narrator.dice.faces = [11, 2, 5]
    narrator.press("A")
    while narrator.card.worksheet.next_waiting():
        narrator.type("2")
        if narrator.card.worksheet.next_waiting():
            narrator.press("Enter")
    gists = [row._gist.text() for row in narrator.card.worksheet.findChildren(WorkRow)]
    assert gist in gists
