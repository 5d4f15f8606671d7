"""The sample saga, which ships as a fight script."""

from pathlib import Path

from tephra_desk import paths
from tephra_desk.exchange.replay import play
from tephra_desk.exchange.script import read_script


def write_sample(path: Path) -> None:
    play(read_script(paths.resource("samples", "copperline-express.toml")), keep_as=path)
