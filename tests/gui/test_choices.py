"""However the rules put a choice, the card has a button that changes it."""

from itertools import product
from typing import get_args, get_type_hints

import pytest

from tephra_desk.core.questions import ChoiceQuestion
from tephra_desk.exchange.replay import play
from tephra_desk.exchange.script import Script
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.rulesets.tephra.ruleset import Tephra

KINDS = get_args(get_type_hints(ChoiceQuestion)["kind"])


@pytest.mark.parametrize("refused", [False, True], ids=["allowed", "refused"])
def test_every_shape_of_choice_is_on_the_card(launch, tmp_path, monkeypatch, refused):
    play(
        Script(combatants=[{"name": "Ada"}], steps=[{"do": "start"}]), keep_as=tmp_path / "a.tephra"
    )
    narrator, answers = launch(tmp_path / "a.tephra"), {}
    shapes = {f"Shape {n}": each for n, each in enumerate(product(KINDS, ("", "row")))}

    def put_them_all(_rules, scene, _command):
        who = scene.actor(None)
        for title, (kind, row) in shapes.items():
            answers[title] = scene.decides(who, title, title, row, default=False, kind=kind)
        answers["Pick"] = scene.picks(who, "pick", "Pick", ["this", "that"])
        scene.forbid("Not so." if refused else None)

    monkeypatch.setattr(Tephra, "carry_out", put_them_all)
    narrator.press("P")
    for title in (*shapes, "Pick"):
        narrator.click_button(title, narrator.card)
    narrator.press("Down", "Enter")
    assert answers == dict.fromkeys(shapes, True) | {"Pick": "that"}


def test_earlier_offers_fold_into_a_menu(narrator, monkeypatch):
    answers = {}

    def offer_many(_rules, scene, _command):
        for title in (f"Offer {number}" for number in range(18)):
            answers[title] = scene.decides(1, title, title, "", default=False, kind="reaction")

    monkeypatch.setattr(Tephra, "carry_out", offer_many)
    narrator.press("P", "Alt+8", "Alt+0", "Down", "Enter")
    assert [title for title, taken in answers.items() if taken] == ["Offer 1", "Offer 17"]
    buttons = narrator.card.offers.findChildren(KeyButton)
    shown = {each.label for each in buttons if each.isVisible()}
    assert (len(shown), "10 earlier, 1 taken" in shown) == (9, True)


def test_a_stand_off_is_asked_about_though_every_priority_is_in(launch, tmp_path):
    people = [
        {"name": "Ada", "specialties": ["Stand-Off"]},
        {"name": "Ox", "role": "adversary"},
    ]
    steps = [{"do": "set", "target": name, "priority": n} for name, n in (("Ada", 9), ("Ox", 2))]
    play(Script(combatants=people, steps=steps), keep_as=tmp_path / "a.tephra")
    narrator = launch(tmp_path / "a.tephra")
    narrator.press("N", "Alt+1")
    narrator.click_button("Ox tries to act first", narrator.card)
    narrator.press("Enter")
    assert narrator.active == "Ox"
