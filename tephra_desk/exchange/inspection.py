"""Verifying a saga, and writing all of it out."""

from typing import Any

import msgspec
from sqlalchemy import select

from tephra_desk.core.report import LogLine
from tephra_desk.desk import FIGHT, Desk
from tephra_desk.saga.connection import SagaError
from tephra_desk.saga.history import read_images
from tephra_desk.saga.tables import FORMAT_VERSION, documents, steps


def check_saga(desk: Desk[Any, Any, Any]) -> tuple[int, int]:
    """Reads every page, document and step. Returns how many fights and steps there are."""
    kinds = {FIGHT: desk.rules.fight_type}
    fights = desk.fights()
    count = 0
    with desk.saga.reading() as connection:
        verdict = connection.exec_driver_sql("PRAGMA integrity_check").scalar()
        if verdict != "ok":
            raise SagaError(f"{desk.saga.path.name} is damaged: {' '.join(str(verdict).split())}")
        for step in connection.execute(select(steps)):
            count += 1
            desk.decode(step.log, list[LogLine])
            desk.decode(step.script, dict[str, Any])
            for change in read_images(step.images) if step.images else ():
                for body in filter(None, (change.before, change.after)):
                    desk.decode(body, kinds.get(change.kind, desk.rules.house_rules_type))
    return len(fights), count


def export_saga(desk: Desk[Any, Any, Any]) -> bytes:
    facts = desk.saga.facts()
    with desk.saga.reading() as connection:
        whole = {
            "format": FORMAT_VERSION,
            "facts": facts,
            "documents": [
                {"id": row.id, "kind": row.kind, "body": desk.decode(row.body, object)}
                for row in connection.execute(select(documents))
            ],
            "steps": [
                {
                    "id": row.id,
                    "scope": row.scope,
                    "undone": row.undone,
                    "script": desk.decode(row.script, object),
                    "log": desk.decode(row.log, object),
                }
                for row in connection.execute(select(steps).order_by(steps.c.id))
            ],
        }
    return msgspec.json.format(msgspec.json.encode(whole))
