"""A whole saga as JSON, and back."""

import json
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from sqlalchemy import select, text

from tephra_desk.core.errors import BadInputError
from tephra_desk.exchange.inspection import check_saga
from tephra_desk.exchange.text import read_text
from tephra_desk.saga import tables, upgrades
from tephra_desk.saga.errors import SagaError, UnopenedError
from tephra_desk.saga.file import SagaFile
from tephra_desk.saga.opening import create_saga, open_saga

LARGEST_EXPORT = 500  # Megabytes.


class _Document(Struct, forbid_unknown_fields=True):
    id: str
    kind: str
    body: Any


class _Step(Struct, forbid_unknown_fields=True):
    id: Annotated[int, Meta(ge=1, le=2**62)]
    scope: str
    label: str
    undone: bool
    script: Any
    log: Any
    images: bytes | None  # Compressed, in base 64: spelled out they would dwarf the rest.
    time: Annotated[int, Meta(ge=0, le=2**36)] = 0


class _Export(Struct, forbid_unknown_fields=True):
    format: Annotated[int, Meta(ge=1)]
    facts: dict[str, str]
    documents: list[_Document]
    steps: list[_Step]


def export_saga(saga: SagaFile) -> str:
    """In ASCII, so that no shell's redirection can garble it."""
    check_saga(saga)
    facts, in_order = saga.facts(), text("rowid")
    with saga.reading() as connection:
        documents = [
            _Document(row.id, row.kind, json.loads(row.body))
            for row in connection.execute(select(tables.documents).order_by(in_order))
        ]
        steps = [
            _Step(**row._asdict() | {"script": json.loads(row.script), "log": json.loads(row.log)})
            for row in connection.execute(select(tables.steps).order_by(in_order))
        ]
    whole = _Export(upgrades.latest(), facts, documents, steps)
    return json.dumps(msgspec.to_builtins(whole), indent=1)


def import_saga(source: Path, target: Path) -> None:
    """Makes a saga of an export, if all of it is sound."""
    try:
        whole = msgspec.json.decode(read_text(source, LARGEST_EXPORT), type=_Export)
        if whole.format > upgrades.latest():
            raise BadInputError("a newer Tephra Desk exported it")
        with TemporaryDirectory() as folder:
            create_saga(Path(folder, source.name), _rows(whole), whole.format)
            with closing(open_saga(Path(folder, source.name))) as saga:
                check_saga(saga)
                saga.copy_to(target)
    except (msgspec.DecodeError, RecursionError) as error:
        problem = f"it is not an exported saga ({error})"
        raise UnopenedError(f"Could not open {source.name}: {problem}.") from error
    except (BadInputError, SagaError) as error:
        raise UnopenedError(f"Could not open {source.name}: {str(error).rstrip('.')}.") from error


def _rows(whole: _Export) -> dict[str, list[dict[str, Any]]]:
    def row(entry: Struct, *in_json: str) -> dict[str, Any]:
        encoded = {name: msgspec.json.encode(getattr(entry, name)).decode() for name in in_json}
        return msgspec.structs.asdict(entry) | encoded

    return {
        "facts": [{"name": name, "value": value} for name, value in whole.facts.items()],
        "documents": [row(document, "body") for document in whole.documents],
        "steps": [row(step, "script", "log") for step in whole.steps],
    }
