"""A game's sample saga, which ships as a fight script and a list of things prepared."""

import tomllib
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from random import Random
from typing import Any

import msgspec

from tephra_desk import paths
from tephra_desk.core.interview import Interview
from tephra_desk.exchange.replay import play
from tephra_desk.exchange.script import read_script
from tephra_desk.prep import encounters, journal
from tephra_desk.prep.campaign import Campaign
from tephra_desk.prep.games import GAMES, USUAL
from tephra_desk.saga.documents import new_id


def write_sample(path: Path, ruleset: str = USUAL) -> None:
    fight, prepared = GAMES[ruleset].sample_files
    play(read_script(paths.resource("samples", fight)), keep_as=path)
    prep = tomllib.loads(paths.resource("samples", prepared).read_text("utf-8"))
    with closing(Campaign.open(path)) as desk:
        for encounter in prep["encounters"]:
            _prepare(desk, encounter)
        last_week = journal.today() - timedelta(weeks=1)
        desk.go_to(journal.Reading(desk.documents))
        desk.commit(journal.amended(desk.documents, new_id(), date=last_week, **prep["page"]))
        desk.forget_undo()


def _prepare(desk: Campaign, table: dict[str, Any]) -> None:
    prepared = encounters.Prepared(desk.documents, new_id())
    desk.go_to(prepared)
    by_name = {sheet.name: (key, sheet) for key, sheet in desk.game.shipped().items()}
    for step in table.pop("steps"):
        if "entry" in step:
            step["origin"], sheet = by_name[step.pop("entry")]
            step["sheet"] = msgspec.to_builtins(sheet)
        desk.run(desk.rules.read_command(step), Interview(Random(0), lambda _question: True))
    desk.commit(prepared.amended("Narrator writes the briefing.", **table))
    desk.forget_undo()
