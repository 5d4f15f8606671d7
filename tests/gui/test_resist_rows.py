"""What the card says beside a resist."""

from tephra_desk.exchange.replay import play
from tephra_desk.exchange.script import Script
from tephra_desk.gui.widgets.text import ShortLabel


def hit(launch, tmp_path, ox, ada):
    """Ox hits Ada at tier 1."""
    people = [{"name": "Ox", "role": "adversary", "ap": 6} | ox, {"name": "Ada"} | ada]
    play(Script(combatants=people, steps=[{"do": "start"}]), keep_as=tmp_path / "duel.tephra")
    narrator = launch(tmp_path / "duel.tephra")
    narrator.dice.faces = [7, 5, 5]
    return narrator


def labels(narrator):
    return {each.text() for each in narrator.card.findChildren(ShortLabel) if each.isVisible()}


def test_a_parry_to_beat_names_its_roller_once(launch, tmp_path):
    fencer = {"skills": {"swashbuckling": 3}, "specialties": ["Parry", "Beat Parry"]}
    narrator = hit(launch, tmp_path, {"weapons": ["medium melee"]}, fencer)
    narrator.press("A")
    narrator.select("Ada")
    narrator.type("2")
    narrator.press("Alt+2")
    narrator.type("9")
    assert "Ada's accuracy" in labels(narrator)
    assert "Ada's ada's accuracy" not in labels(narrator)


def test_a_resist_names_the_augment(launch, tmp_path):
    blade = {"kind": "medium melee", "augments": {"Pyrothermal": 2}}
    narrator = hit(launch, tmp_path, {"weapons": [blade]}, {})
    narrator.press("A")
    narrator.select("Ada")
    narrator.type("2")
    narrator.click_button("Pyrothermal", narrator.card)
    assert "To resist Pyrothermal" in labels(narrator)
