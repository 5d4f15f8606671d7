"""A saga's documents as structs, each read when it is first wanted."""

import os
import time
from collections.abc import Mapping, Sequence
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct

from tephra_desk.core.errors import BadInputError
from tephra_desk.saga.errors import unreadable
from tephra_desk.saga.file import SagaFile
from tephra_desk.saga.history import Change, read_body

T = TypeVar("T")
_last_id_time = 0


class Kind(Struct, Generic[T], frozen=True):
    name: str
    shape: type[T]


def new_id() -> str:
    """Ids sort in the order in which they were made."""
    global _last_id_time
    _last_id_time = max(time.time_ns(), _last_id_time + 1)
    return f"{_last_id_time:016x}{os.urandom(4).hex()}"


def encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


class Documents:
    def __init__(self, saga: SagaFile) -> None:
        self.saga = saga
        self._bodies: dict[str, str | None] = {}
        self._values: dict[str, Any] = {}
        self._kinds: dict[str, dict[str, Any]] = {}

    def get(self, kind: Kind[T], key: str) -> T | None:
        if key not in self._values:
            body = self._body(key)
            self._values[key] = None if body is None else self.decode(body, kind.shape)
        value: T | None = self._values[key]
        return value

    def all(self, kind: Kind[T]) -> Mapping[str, T]:
        """Oldest first. It is the very same mapping until one of them changes."""
        if kind.name not in self._kinds:
            bodies = self.saga.documents(kind.name)
            self._bodies |= bodies
            self._kinds[kind.name] = {key: self.get(kind, key) for key in sorted(bodies)}
        return self._kinds[kind.name]

    def change(self, kind: Kind[T], key: str, value: T | None) -> Change:
        """Not yet written. What is saved must be sure to open again."""
        body = None if value is None else encode(value)
        if body:
            self.checked(kind, body)
        return Change(key, kind.name, self._body(key), body)

    def checked(self, kind: Kind[T], body: str) -> T:
        try:
            return msgspec.json.decode(body, type=kind.shape)
        except msgspec.ValidationError as error:
            raise BadInputError.from_validation(error) from error

    def written(self, changes: Sequence[Change]) -> None:
        for change in changes:
            self._bodies[change.id] = change.after
            self._values.pop(change.id, None)
            self._kinds.pop(change.kind, None)

    def forget(self) -> None:
        self._bodies, self._values, self._kinds = {}, {}, {}

    def decode(self, body: str, shape: type[T]) -> T:
        try:
            return msgspec.json.decode(body, type=shape)
        except msgspec.DecodeError as error:
            raise unreadable(self.saga.path.name, error) from error

    def _body(self, key: str) -> str | None:
        if key not in self._bodies:
            with self.saga.reading() as connection:
                self._bodies[key] = read_body(connection, key)
        return self._bodies[key]
