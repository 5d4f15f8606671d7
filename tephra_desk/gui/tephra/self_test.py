"""A whole round trip, to show that an installation works."""

import os
import sys
from contextlib import closing
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
from random import Random
from tempfile import TemporaryDirectory

import tephra_desk
from tephra_desk.core.errors import DeskError
from tephra_desk.core.interview import Interview
from tephra_desk.exchange.inspection import check_saga
from tephra_desk.exchange.sample import write_sample
from tephra_desk.forecast.records import Trial
from tephra_desk.forecast.workers import Workers
from tephra_desk.gui.app import application
from tephra_desk.gui.preferences import Preferences
from tephra_desk.gui.session import Session
from tephra_desk.gui.window import Window
from tephra_desk.prep.campaign import Campaign, CampaignOf
from tephra_desk.rulesets.tephra import commands
from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.state import Fight

_ROUNDS = 3
_COLOURS_IN_A_PAINTED_WINDOW = 20


def self_test() -> str:
    if sys.platform == "linux" and not ({"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = application()
    for module in walk_packages(tephra_desk.__path__, "tephra_desk."):
        if not module.name.endswith("__main__"):
            import_module(module.name)  # Many are otherwise imported only when first used.
    with TemporaryDirectory() as folder:
        path = Path(folder, "self-test.tephra")
        write_sample(path)
        played = CampaignOf[Fight, HouseRules].open(path)
        with closing(Workers()) as workers:
            fought = sum(map(len, workers.endings(Trial(played.fight, played.house_rules), 2)))
        _fight(played)
        played.close()
        session = Session(Preferences(Path(folder, "settings.ini")))
        window = Window(session)
        session.use(Campaign.open(path))
        _, steps = check_saga(session.desk.saga)
        same = session.fight == played.fight
        window.show()
        app.processEvents()
        picture = window.grab().toImage()
        window.close()
        session.desk.close()
    colours = {
        picture.pixel(x, y)
        for x in range(0, picture.width(), 5)
        for y in range(0, picture.height(), 5)
    }
    if not same:
        raise DeskError("Self-test failed: the reopened fight differs from the one that was saved.")
    if len(colours) < _COLOURS_IN_A_PAINTED_WINDOW:
        raise DeskError("Self-test failed: the window is blank.")
    painted = f"a {picture.width()}x{picture.height()} window painted on {app.platformName()}"
    return (
        f"Self-test passed: {steps} steps saved and reopened; {fought} fights forecast; {painted}."
    )


def _fight(desk: CampaignOf[Fight, HouseRules]) -> None:
    dice = Random(1)

    def do(command: commands.Command) -> None:
        desk.run(command, Interview(dice, lambda _question: True))

    do(commands.Start())
    while desk.fight.round <= _ROUNDS:
        actor = desk.fight.get(desk.fight.active)
        assert actor is not None
        foes = [c for c in desk.fight.combatants if c.in_play and c.with_party != actor.with_party]
        if foes:
            do(commands.Attack(target=dice.choice(foes).name, override=True))
        do(commands.EndTurn())
