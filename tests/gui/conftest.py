import pytest

from tephra_desk.exchange.replay import play
from tephra_desk.exchange.script import Script
from tests.gui.narrator import Narrator

SKIRMISH = [
    {
        "name": "Ada",
        "accuracy": 2,
        "strike": 3,
        "armor": "light",
        "deflector": "shield",
        "weapons": ["medium melee"],
    },
    {"name": "Bram", "accuracy": 4, "weapons": ["heavy firearm"]},
    {"name": "Villain", "role": "villain", "hp": 10, "weapons": ["heavy melee"]},
    {"name": "Thug", "role": "adversary", "count": 3, "armor": "light", "weapons": ["light melee"]},
]


@pytest.fixture
def launch(qtbot):
    launched = []

    def launch(saga=None):
        launched.append(Narrator(saga))
        return launched[-1]

    yield launch
    for narrator in launched:
        narrator.quit()


@pytest.fixture
def begin(launch, tmp_path):
    def begin(combatants, *steps, ruleset="tephra"):
        path = tmp_path / "begun.tephra"
        play(Script(ruleset=ruleset, combatants=combatants, steps=list(steps)), keep_as=path)
        return launch(path)

    return begin


@pytest.fixture
def narrator(launch, tmp_path):
    """A skirmish in its first round: Ada, Bram, Villain, and a squad of three thugs."""
    totals = {"Ada": 20, "Bram": 15, "Villain": 10, "Thug 1": 5}
    path = tmp_path / "skirmish.tephra"
    play(Script(combatants=SKIRMISH, steps=[{"do": "start", "totals": totals}]), keep_as=path)
    return launch(path)
