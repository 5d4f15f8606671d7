"""Verifying a saga."""

from typing import Any

import msgspec
from sqlalchemy import select

from tephra_desk.core.errors import BadInputError
from tephra_desk.core.report import LogLine
from tephra_desk.desk import FIGHT
from tephra_desk.prep.campaign import Campaign, game_in
from tephra_desk.prep.records import Encounter, Records
from tephra_desk.saga.errors import DAMAGED, SagaError, unreadable
from tephra_desk.saga.file import SagaFile
from tephra_desk.saga.history import read_images
from tephra_desk.saga.tables import documents, steps
from tephra_desk.table.profile import Profile
from tephra_desk.table.state import FightOf, Veteran


def check_saga(saga: SagaFile) -> tuple[int, int]:
    """Reads every page, document and step. Returns how many fights and steps there are."""
    fights = count = 0
    records = Records(saga, game_in(saga))
    try:
        with saga.reading() as connection:
            if connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() != "ok":
                raise SagaError(f"Could not read {saga.path.name}: {DAMAGED}.")
            for document in connection.execute(select(documents)):
                fights += document.kind == FIGHT
                _check_sense(records, _check_document(records, document.kind, document.body))
            for step in connection.execute(select(steps)):
                count += 1
                msgspec.json.decode(step.log, type=list[LogLine])
                msgspec.json.decode(step.script, type=dict[str, Any])
                for change in read_images(step.images) if step.images else ():
                    for body in filter(None, (change.before, change.after)):
                        _check_document(records, change.kind, body)
    except (msgspec.DecodeError, BadInputError) as error:
        raise unreadable(saga.path.name, error) from error
    Campaign(saga)
    return fights, count


def _check_document(records: Records, kind: str, body: str) -> object:
    if kind not in records.shapes:
        raise msgspec.ValidationError(f"a document of the unknown kind {kind!r}")
    return msgspec.json.decode(body, type=records.shapes[kind])


def _check_sense(records: Records, value: object) -> None:
    rules = records.game.rules
    match value:
        case FightOf():
            rules.check_fight(value)
        case Encounter():
            rules.check_fight(value.fight)
        case Veteran():
            rules.scene_type.check_veteran(value)
        case Profile():
            rules.scene_type.check_sheet(value)
