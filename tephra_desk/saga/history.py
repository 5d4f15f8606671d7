"""Steps: each command's before and after images, which undo and redo write back."""

import zlib
from collections.abc import Callable, Sequence
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from tephra_desk.saga.errors import SagaError
from tephra_desk.saga.merging import Merged
from tephra_desk.saga.rebasing import AS_MADE, Images, rebase
from tephra_desk.saga.tables import documents, steps

UNDOABLE_STEPS = 1000  # In each scope.
_STEPS_BETWEEN_PRUNINGS = 100


class Change(Struct, frozen=True, forbid_unknown_fields=True):
    """A document's JSON before and after; None where it does not exist."""

    id: str
    kind: str
    before: str | None
    after: str | None


class Step(Struct, frozen=True):
    id: int
    scope: str
    label: str
    in_part: bool = False  # As just undone or redone: some of it clashed with later changes.
    is_shared: bool = False  # As just undone or redone: it is about a shared document.


Merge = Callable[[str, str, str, str], Merged]  # A document's kind, and its JSON now, old and new.


# Built once: on the path from key press to disk, building a statement costs more than running it.
_INSERT_STEP = insert(steps)
_THIS_DOCUMENT = documents.c.id == bindparam("key")
_READ_DOCUMENT = select(documents.c.body).where(_THIS_DOCUMENT)
_REPLACE_DOCUMENT = update(documents).where(_THIS_DOCUMENT).values(body=bindparam("after"))
_DELETE_DOCUMENT = delete(documents).where(_THIS_DOCUMENT)
_INSERT_DOCUMENT = insert(documents)
_DROP_REDO = delete(steps).where(steps.c.scope == bindparam("in_scope"), steps.c.undone.is_(True))


def record(connection: Connection, row: dict[str, Any]) -> Step:
    """`row` holds the step's scope, label, script, log, time and images."""
    for change in read_images(row["images"]):
        _write(connection, change)
    scope, label = row["scope"], row["label"]
    step_id = connection.execute(_INSERT_STEP, row | {"undone": False}).lastrowid
    if step_id % _STEPS_BETWEEN_PRUNINGS == 0:
        forget_images(connection, scope, keep=UNDOABLE_STEPS)
    return Step(step_id, scope, label)


def drop_redo(connection: Connection, scopes: Sequence[str]) -> None:
    connection.execute(_DROP_REDO, [{"in_scope": scope} for scope in scopes])


def forget_images(connection: Connection, scope: str, keep: int) -> None:
    """Older steps keep their log and their script, but can no longer be undone."""
    here = (steps.c.scope == scope, steps.c.undone.is_(False))
    newest_to_go = select(steps.c.id).where(*here).order_by(steps.c.id.desc()).offset(keep).limit(1)
    old = (steps.c.id <= newest_to_go.scalar_subquery(), steps.c.images.is_not(None))
    connection.execute(update(steps).where(*here, *old).values(images=None))


def next_step(connection: Connection, scopes: Sequence[str], *, undone: bool) -> Step | None:
    """The step that undo would take back or, among the undone, that redo would restore."""
    edge = func.min if undone else func.max
    found = []
    for scope in scopes:
        at_edge = select(edge(steps.c.id)).where(steps.c.scope == scope, steps.c.undone.is_(undone))
        query = select(steps.c.id, steps.c.scope, steps.c.label).where(
            steps.c.id == at_edge.scalar_subquery(), steps.c.images.is_not(None)
        )
        found += [Step(*row) for row in connection.execute(query)]
    return (min if undone else max)(found, key=lambda step: step.id, default=None)


def changes_of(connection: Connection, step: Step) -> list[Change]:
    stored = connection.execute(select(steps.c.images).where(steps.c.id == step.id)).scalar_one()
    return [change for change in read_images(stored) if not change.id.startswith(AS_MADE)]


def flip(connection: Connection, step: Step, merge: Merge, shared: str = "", *, undo: bool) -> Step:
    """Writes a step's images back, and runs no rules. What others have changed since stays.

    `shared` is the kind of document that several histories change.
    """
    this_step = steps.c.id == step.id
    stored = connection.execute(select(steps.c.images).where(this_step)).scalar_one()
    own = {change.id: change for change in read_images(stored)}
    changes = [change for change in own.values() if not change.id.startswith(AS_MADE)]
    keys = {change.id for change in changes if change.kind == shared}
    later = _standing_after(connection, step, keys) if keys else {}
    as_read, in_part = dict(own), False
    for change in changes:
        old, new = (change.after, change.before) if undo else (change.before, change.after)
        now = read_body(connection, change.id)
        body, is_whole = new, True
        if now != old and (now is None or old is None or new is None):
            body, is_whole = now, now == new
        elif now != old and now and old and new:
            body, is_whole = merge(change.kind, now, old, new)
        if change.id in keys:
            chain = [images for images in later.values() if change.id in images]
            body = rebase(change.id, now, own, chain, merge, undo=undo)
        elif is_whole and now != old and None not in (now, old, new):
            # So that the way back leads to just where it stood.
            before, after = (body, now) if undo else (now, body)
            own[change.id] = Change(change.id, change.kind, before, after)
        _write(connection, Change(change.id, change.kind, now, body))
        in_part |= not is_whole
    for step_id, images in (later if own == as_read else later | {step.id: own}).items():
        rewritten = write_images(list(images.values()))
        connection.execute(update(steps).where(steps.c.id == step_id).values(images=rewritten))
    connection.execute(update(steps).where(this_step).values(undone=undo))
    return Step(step.id, step.scope, step.label, in_part, bool(keys))


def _standing_after(connection: Connection, step: Step, keys: set[str]) -> dict[int, Images]:
    """The later steps that have changed any of these documents, oldest first."""
    standing = (steps.c.id > step.id, steps.c.undone.is_(False), steps.c.images.is_not(None))
    query = select(steps.c.id, steps.c.images).where(*standing).order_by(steps.c.id)
    found = ((row.id, read_images(row.images)) for row in connection.execute(query))
    return {
        step_id: {change.id: change for change in changes}
        for step_id, changes in found
        if any(change.id in keys for change in changes)
    }


def withdraw(connection: Connection, step: Step, merge: Merge) -> None:
    """Undoes a step, and leaves nothing of it to redo."""
    flip(connection, step, merge, undo=True)
    connection.execute(delete(steps).where(steps.c.id == step.id))


def read_body(connection: Connection, document_id: str) -> str | None:
    body: str | None = connection.scalar(_READ_DOCUMENT, {"key": document_id})
    return body


def write_images(changes: Sequence[Change]) -> bytes:
    return zlib.compress(msgspec.json.encode(changes), 1)


def read_images(images: bytes) -> list[Change]:
    try:
        return msgspec.json.decode(zlib.decompress(images), type=list[Change])
    except (zlib.error, msgspec.DecodeError) as error:
        raise SagaError("A step of the saga's undo history is damaged.") from error


def _write(connection: Connection, change: Change) -> None:
    if change.before == change.after:
        return
    if change.before is None:
        row = {"id": change.id, "kind": change.kind, "body": change.after}
        connection.execute(_INSERT_DOCUMENT, row)
    elif change.after is None:
        connection.execute(_DELETE_DOCUMENT, {"key": change.id})
    else:
        connection.execute(_REPLACE_DOCUMENT, {"key": change.id, "after": change.after})
