"""Verifying a saga."""

from typing import Any

import msgspec
from sqlalchemy import select

from tephra_desk.core.errors import BadInputError
from tephra_desk.core.report import LogLine
from tephra_desk.desk import FIGHT
from tephra_desk.prep.campaign import Campaign
from tephra_desk.prep.records import SHAPES, Encounter
from tephra_desk.rulesets.tephra.carry_over import check_veteran
from tephra_desk.rulesets.tephra.gear import check_sheet
from tephra_desk.rulesets.tephra.ruleset import TEPHRA
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.rulesets.tephra.state import Fight, Veteran
from tephra_desk.saga.errors import DAMAGED, SagaError
from tephra_desk.saga.file import SagaFile
from tephra_desk.saga.history import read_images
from tephra_desk.saga.tables import documents, steps


def check_saga(saga: SagaFile) -> tuple[int, int]:
    """Reads every page, document and step. Returns how many fights and steps there are."""
    fights = count = 0
    try:
        with saga.reading() as connection:
            if connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() != "ok":
                raise SagaError(f"Could not read {saga.path.name}: {DAMAGED}.")
            for document in connection.execute(select(documents)):
                fights += document.kind == FIGHT
                _check_sense(_check_document(document.kind, document.body))
            for step in connection.execute(select(steps)):
                count += 1
                msgspec.json.decode(step.log, type=list[LogLine])
                msgspec.json.decode(step.script, type=dict[str, Any])
                for change in read_images(step.images) if step.images else ():
                    for body in filter(None, (change.before, change.after)):
                        _check_document(change.kind, body)
    except (msgspec.DecodeError, BadInputError) as error:
        raise SagaError(
            f"{saga.path.name} holds something unreadable: {str(error).rstrip('.')}."
        ) from error
    Campaign(saga)
    return fights, count


def _check_document(kind: str, body: str) -> object:
    if kind not in SHAPES:
        raise msgspec.DecodeError(f"a document of the unknown kind {kind!r}")
    return msgspec.json.decode(body, type=SHAPES[kind])


def _check_sense(value: object) -> None:
    match value:
        case Fight():
            TEPHRA.check_fight(value)
        case Encounter():
            TEPHRA.check_fight(value.fight)
        case Veteran():
            check_veteran(value)
        case Sheet():
            check_sheet(value)
