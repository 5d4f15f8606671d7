"""A game's sample saga, which ships as a fight script and a list of things prepared."""

import tomllib
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from tephra_desk import paths
from tephra_desk.core.interview import Interview
from tephra_desk.exchange.replay import play
from tephra_desk.exchange.script import read_script
from tephra_desk.prep import encounters, journal
from tephra_desk.prep.campaign import Campaign
from tephra_desk.prep.games import GAMES, USUAL
from tephra_desk.prep.records import ENCOUNTERS, FIGHTS
from tephra_desk.saga.documents import new_id
from tephra_desk.stage import Chore


def write_sample(path: Path, ruleset: str = USUAL) -> None:
    fight, prepared = GAMES[ruleset].sample_files
    play(read_script(paths.resource("samples", fight)), keep_as=path)
    prep = tomllib.loads(paths.resource("samples", prepared).read_text("utf-8"))
    with closing(Campaign.open(path)) as desk:
        _prepare(desk, _keep_the_opening(desk), prep["opening"])
        for encounter in prep["encounters"]:
            _prepare(desk, new_id(), encounter)
        last_week = journal.today() - timedelta(weeks=1)
        desk.go_to(journal.Reading(desk.documents))
        desk.commit(journal.amended(desk.documents, new_id(), date=last_week, **prep["page"]))
        desk.forget_undo()


def _keep_the_opening(desk: Campaign) -> str:
    """Makes an encounter of the fight in play, to hold its reward, and returns its id."""
    documents, fight, key = desk.documents, desk.fight, new_id()
    foes = replace(fight, combatants=tuple(c for c in fight.combatants if not c.is_adventurer))
    changes = [
        documents.change(ENCOUNTERS, key, desk.game.encounter_type(foes)),
        documents.change(FIGHTS, desk.fight_id, replace(fight, encounter=key)),
    ]
    desk.commit(Chore(changes, (), label="Narrator prepares the fight."))
    desk.forget_undo()
    return key


def _prepare(desk: Campaign, key: str, table: dict[str, Any]) -> None:
    prepared = encounters.Prepared(desk.documents, key)
    desk.go_to(prepared)
    by_name = {sheet.name: (entry, sheet) for entry, sheet in desk.game.shipped().items()}
    for step in table.pop("steps"):
        if "entry" in step:
            step["origin"], sheet = by_name[step.pop("entry")]
            step["sheet"] = msgspec.to_builtins(sheet)
        desk.run(desk.rules.read_command(step), Interview(Random(0), lambda _question: True))
    desk.commit(prepared.amended("Narrator writes the briefing.", **table))
    desk.forget_undo()
