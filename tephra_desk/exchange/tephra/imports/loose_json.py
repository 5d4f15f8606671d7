"""A JSON object read tolerantly: what is not understood is remarked on and passed over."""

from collections.abc import Iterable
from typing import Any

from tephra_desk.core.errors import BadInputError
from tephra_desk.exchange.tephra.imports.checking import Fields
from tephra_desk.exchange.tephra.imports.limits import check_count
from tephra_desk.exchange.tephra.imports.typed import excerpt, one_line, tidy, whole_number
from tephra_desk.table.terms import LARGEST_NUMBER

_BOOK_KEEPING = ("_id", "_at", "_order")


class Loose:
    def __init__(self, fields: Fields, remarks: list[str], read: Iterable[str] = ()) -> None:
        check_count(len(fields), "fields")
        self.fields, self.remarks, self._read = fields, remarks, set(read)

    def text(self, key: str) -> str:
        value = self._take(key)
        if isinstance(value, list | dict):
            self._passed_over(key, "text")
            return ""
        return "" if value is None else tidy(str(value)).strip()

    def number(self, key: str, least: int = 0, most: int = LARGEST_NUMBER) -> int | None:
        if not (text := self.text(key)):
            return None
        try:
            number = whole_number(text.removesuffix(".0"), ("ft", "feet"))
        except BadInputError:
            number = None
        if number is None or not least <= number <= most:
            self._passed_over(key, f"a number from {least} to {most:,}")
            return None
        return number

    def entries(self, key: str) -> list[Any]:
        value = self._take(key)
        if isinstance(value, str):
            value = value.replace(";", ",").split(",") if value.strip() else []
        if isinstance(value, dict):
            value = [list(pair) for pair in value.items()]
        if not isinstance(value, list):
            if value is not None:
                self._passed_over(key, "a list")
            return []
        check_count(len(value), "entries in one list")
        return value

    def names(self, key: str) -> list[str]:
        """Each entry is a name, or has one."""
        found = []
        for entry in self.entries(key):
            name = entry.get("name", entry.get("slug")) if isinstance(entry, dict) else entry
            name = name[0] if isinstance(name, list) and name else name
            if isinstance(name, str):
                found.append(one_line(name))
            else:
                self.remarks.append(f"{excerpt(str(entry))} in {key}, which is no name")
        return list(filter(None, found))

    def table(self, key: str) -> "Loose":
        value = self._take(key)
        if not isinstance(value, dict | None):
            self._passed_over(key, "a table")
        return Loose(value if isinstance(value, dict) else {}, self.remarks)

    def unread(self) -> list[str]:
        return [
            f"{excerpt(key)}: {excerpt(str(value))}"
            for key, value in self.fields.items()
            if value and key not in self._read
            if not f"_{key}".endswith(_BOOK_KEEPING)
        ]

    def _take(self, key: str) -> Any:
        self._read.add(key)
        return self.fields.get(key)

    def _passed_over(self, key: str, wanted: str) -> None:
        self.remarks.append(f"{one_line(key)}: {excerpt(str(self.fields[key]))} is not {wanted}")
