"""The games that a saga can be of. Each one's code is imported when a saga first wants it."""

from importlib import import_module

from msgspec import Struct

from tephra_desk.core.errors import look_up
from tephra_desk.prep.game import Game


class Listing(Struct, frozen=True):
    title: str
    package: str  # Under `prep` and under `gui`.
    about: str
    sample: str  # The sample saga's name.
    sample_files: tuple[str, str]  # Its fight script, and what is prepared.


USUAL = "tephra"
GAMES = {
    USUAL: Listing(
        "Tephra",
        "tephra",
        "One twelve-sided die, action points, tiers and called shots.",
        "The Copperline Express",
        ("copperline-express.toml", "copperline-prep.toml"),
    ),
    "age-of-alchemy": Listing(
        "Age of Alchemy",
        "alchemy",
        "Three six-sided dice, stunts, spells and ships.",
        "The Helion Skydock",
        ("alchemy-fight.toml", "alchemy-prep.toml"),
    ),
}


def game_of(ruleset: str) -> Game:
    package = look_up(GAMES, ruleset, "rule set").package
    game: Game = import_module(f"tephra_desk.prep.{package}.game").GAME
    return game
