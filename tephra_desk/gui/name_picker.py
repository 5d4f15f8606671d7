"""The builders' picker, in which Enter takes only what is plainly meant."""

from PySide6.QtGui import QKeyEvent

from tephra_desk.core.wording import words_in
from tephra_desk.gui.widgets.picker import ENTER_KEYS, Picker


class NamePicker(Picker):
    """Of several lines that only mention the words, none is in hand until it is gone to."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self.search.text() and not self.in_hand:
            self.table.step(1)
        else:
            super().keyPressEvent(event)

    def _list(self, wanted: str) -> None:
        super()._list(wanted)
        typed, first = words_in(self.search.text()), self.in_hand
        if not (first and self.listed[1:]) or first.name == wanted or _is_named(first.name, typed):
            return
        named = (place for place, each in enumerate(self.listed) if _is_named(each.name, typed))
        self.table.present(self.table.rows.cells, next(named, -1))
        if self.table.place < 0:
            self.table.clearSelection()
        self._describe()


def _is_named(name: str, typed: list[str]) -> bool:
    return all(word in " ".join(words_in(name)) for word in typed)
