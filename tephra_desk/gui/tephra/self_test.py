"""A whole round trip in each game, to show that an installation works."""

import os
import sys
from contextlib import closing
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
from random import Random
from tempfile import TemporaryDirectory

from PySide6.QtWidgets import QApplication

import tephra_desk
from tephra_desk.core.errors import DeskError
from tephra_desk.core.interview import Interview
from tephra_desk.core.wording import listed
from tephra_desk.exchange.inspection import check_saga
from tephra_desk.exchange.sample import write_sample
from tephra_desk.forecast.records import Trial
from tephra_desk.forecast.workers import Workers
from tephra_desk.gui.app import application
from tephra_desk.gui.preferences import Preferences
from tephra_desk.gui.session import Session
from tephra_desk.gui.window import Window
from tephra_desk.prep.campaign import Campaign, CampaignOf
from tephra_desk.prep.games import GAMES, USUAL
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
    steps = []
    with TemporaryDirectory() as folder:
        for ruleset, game in GAMES.items():
            path = Path(folder, f"{ruleset}.tephra")
            try:
                write_sample(path, ruleset)
                if ruleset == USUAL:
                    fought = _forecast(path)
                saved, size = _round_trip(path)
            except (DeskError, ImportError, OSError) as fault:
                raise DeskError(f"Self-test failed in {game.title}: {fault}") from fault
            steps.append(f"{saved} steps of {game.title}")
    return (
        f"Self-test passed: {listed(steps)} saved and reopened; {fought} fights forecast; "
        f"each game's {size} window painted on {app.platformName()}."
    )


def _forecast(path: Path) -> int:
    with closing(CampaignOf[Fight, HouseRules].open(path)) as desk, closing(Workers()) as workers:
        return sum(map(len, workers.endings(Trial(desk.fight, desk.house_rules), 2)))


def _round_trip(path: Path) -> tuple[int, str]:
    """Returns how many steps were saved, and the window's size."""
    with closing(Campaign.open(path)) as played:
        _fight(played)
    session = Session(Preferences(path.with_suffix(".ini")))
    window = Window(session)
    session.use(Campaign.open(path))
    _, steps = check_saga(session.desk.saga)
    same = session.fight == played.fight
    window.show()
    QApplication.processEvents()
    picture = window.grab().toImage()
    window.close()
    session.desk.close()
    colours = {
        picture.pixel(x, y)
        for x in range(0, picture.width(), 5)
        for y in range(0, picture.height(), 5)
    }
    if not same:
        raise DeskError("the reopened fight differs from the one that was saved.")
    if len(colours) < _COLOURS_IN_A_PAINTED_WINDOW:
        raise DeskError("the window is blank.")
    return steps, f"{picture.width()}x{picture.height()}"


def _fight(desk: Campaign) -> None:
    dice = Random(1)

    def do(verb: str, **fields: object) -> None:
        command = desk.rules.read_command({"do": verb, **fields})
        desk.run(command, Interview(dice, lambda _question: True))

    do("start")
    while desk.fight.round <= _ROUNDS:
        actor = desk.fight.get(desk.fight.active)
        assert actor is not None
        foes = [c for c in desk.fight.combatants if c.in_play and c.with_party != actor.with_party]
        if foes:
            do("attack", target=dice.choice(foes).name, override=True)
        do("end-turn")
