"""Bringing an older saga up to today's format. Upgrades work on plain dicts, never on structs."""

import json
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace
from sqlalchemy import Connection, insert, inspect, select, update

from tephra_desk.saga.history import read_body, read_images, write_images
from tephra_desk.saga.tables import documents, facts, steps

Body = dict[str, Any]


def _with_several_stances(fight: Body) -> Body:
    for one in fight.get("combatants", []):
        if stance := one.pop("stance", ""):
            one["stances"] = [{"status": stance}]
    return fight


def _to_format_2(connection: Connection) -> None:
    """Steps have times, and the party is whoever was in the open fight."""
    reshape(connection, "fight", _with_several_stances)
    if all(column["name"] != "time" for column in inspect(connection).get_columns("steps")):
        connection.exec_driver_sql("ALTER TABLE steps ADD COLUMN time INTEGER NOT NULL DEFAULT 0")
    fight_id = connection.scalar(select(facts.c.value).where(facts.c.name == "fight"))
    fight = json.loads(read_body(connection, str(fight_id)) or "{}")
    for one in fight.get("combatants", []):
        if one["sheet"].get("role", "adventurer") == "adventurer":
            member = {key: one[key] for key in ("hp", "wounds", "dead") if key in one}
            member["sheet"] = one["sheet"] | {"name": one["name"]}
            member["effects"] = [
                {key: value for key, value in effect.items() if key not in ("source", "counting")}
                for effect in one.get("effects", [])
                if effect["status"] not in ("grabbed", "entangled")
            ]
            row = {"id": f"{fight_id}/{one['id']:04}", "kind": "member", "body": json.dumps(member)}
            connection.execute(insert(documents), row)


# The first takes format 1 to format 2. Each needs a saga of the format before it in tests/sagas.
UPGRADES: list[Callable[[Connection], None]] = [_to_format_2]


def latest() -> int:
    return len(UPGRADES) + 1


def version_of(connection: Connection) -> int:
    return int(connection.exec_driver_sql("PRAGMA user_version").scalar_one())


def upgrade(connection: Connection) -> None:
    for step in UPGRADES[version_of(connection) - 1 :]:
        step(connection)
    connection.exec_driver_sql(f"PRAGMA user_version={latest()}")


def reshape(connection: Connection, kind: str, change: Callable[[Body], Body]) -> None:
    """Rewrites each document of a kind, and its images, so that undo still works."""

    def changed(body: str | None) -> str | None:
        return body and json.dumps(change(json.loads(body)))

    for row in connection.execute(select(documents).where(documents.c.kind == kind)).all():
        this = documents.c.id == row.id
        connection.execute(update(documents).where(this).values(body=changed(row.body)))
    undoable = select(steps.c.id, steps.c.images).where(steps.c.images.is_not(None))
    for row in connection.execute(undoable).all():
        images = write_images(
            [
                replace(each, before=changed(each.before), after=changed(each.after))
                if each.kind == kind
                else each
                for each in read_images(row.images)
            ]
        )
        connection.execute(update(steps).where(steps.c.id == row.id).values(images=images))
