"""The builders' picker, in which Enter takes only what was asked for by name."""

from tephra_desk.core.wording import words_in
from tephra_desk.gui.widgets.picker import Picker


class NamePicker(Picker):
    """A line that only mentions the words is listed, and waits for an arrow or a click."""

    def _list(self, wanted: str) -> None:
        super()._list(wanted)
        typed, first = words_in(self.search.text()), self.in_hand
        if first is None or first.name == wanted or _is_named(first.name, typed):
            return
        named = (place for place, each in enumerate(self.listed) if _is_named(each.name, typed))
        self.table.present(self.table.rows.cells, next(named, -1))
        if self.table.place < 0:
            self.table.clearSelection()
        self._describe()


def _is_named(name: str, typed: list[str]) -> bool:
    return all(word in " ".join(words_in(name)) for word in typed)
