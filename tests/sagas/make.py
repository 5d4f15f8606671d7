"""Writes the present format's fixture sagas and export. Those of older formats never change."""

from pathlib import Path

from tephra_desk.exchange.replay import play
from tephra_desk.exchange.saga_json import export_saga
from tephra_desk.exchange.sample import write_sample
from tephra_desk.exchange.script import read_script
from tephra_desk.prep.games import GAMES
from tephra_desk.saga import upgrades
from tephra_desk.saga.opening import looking_at

FOLDER = Path(__file__).parent

if __name__ == "__main__":
    path = FOLDER / f"format-{upgrades.latest()}.tephra"
    play(read_script(FOLDER / "fight.toml"), keep_as=path)
    with looking_at(path) as saga:
        path.with_suffix(".json").write_text(export_saga(saga) + "\n")
    for ruleset in GAMES:
        write_sample(path.with_stem(f"{path.stem}-{ruleset}"), ruleset)
