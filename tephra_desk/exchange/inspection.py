"""Verifying a saga."""

from typing import Any

import msgspec
from sqlalchemy import select

from tephra_desk.core.report import LogLine
from tephra_desk.desk import FIGHT, HOUSE_RULES, Desk
from tephra_desk.rulesets.tephra.ruleset import TEPHRA
from tephra_desk.saga.errors import DAMAGED, SagaError
from tephra_desk.saga.file import SagaFile
from tephra_desk.saga.history import read_images
from tephra_desk.saga.tables import documents, steps

_KINDS: dict[str, Any] = {FIGHT: TEPHRA.fight_type, HOUSE_RULES: TEPHRA.house_rules_type}


def check_saga(saga: SagaFile) -> tuple[int, int]:
    """Reads every page, document and step. Returns how many fights and steps there are."""
    fights = count = 0
    try:
        with saga.reading() as connection:
            if connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() != "ok":
                raise SagaError(f"Could not read {saga.path.name}: {DAMAGED}.")
            for document in connection.execute(select(documents)):
                fights += document.kind == FIGHT
                _check_document(document.kind, document.body)
            for step in connection.execute(select(steps)):
                count += 1
                msgspec.json.decode(step.log, type=list[LogLine])
                msgspec.json.decode(step.script, type=dict[str, Any])
                for change in read_images(step.images) if step.images else ():
                    for body in filter(None, (change.before, change.after)):
                        _check_document(change.kind, body)
    except msgspec.DecodeError as error:
        raise SagaError(f"{saga.path.name} holds something unreadable: {error}.") from error
    Desk(saga, TEPHRA)
    return fights, count


def _check_document(kind: str, body: str) -> None:
    if kind not in _KINDS:
        raise msgspec.DecodeError(f"a document of the unknown kind {kind!r}")
    msgspec.json.decode(body, type=_KINDS[kind])
