"""A typed box that keeps a mistake in view until it is mended."""

from collections.abc import Callable, Collection

from PySide6.QtWidgets import QLineEdit

from tephra_desk.core.errors import BadInputError
from tephra_desk.core.wording import capital, listed
from tephra_desk.gui.widgets.text import restyle
from tephra_desk.rulesets.alchemy.book import must_know


class Line:
    """A `live` one counts at each key; any other, once the cursor has left it."""

    def __init__(
        self,
        box: QLineEdit,
        written: Callable[[], str],
        put: Callable[[str], None],
        tell: Callable[[str], None],
        *,
        live: bool,
    ) -> None:
        self.box, self._written, self._put, self._tell = box, written, put, tell
        self._live, self._putting = live, False
        self._shown: str | None = None
        self.unsettled = False
        box.textEdited.connect(self._edited)
        box.editingFinished.connect(self.settle)

    def show(self) -> None:
        text = self._written()
        if text != self._shown and not self._putting:
            self._write(text)
        self._shown = text

    def settle(self) -> bool:
        """False, having said why, if what is typed cannot be taken."""
        if not self.unsettled:
            return True
        if mistake := self._try():
            restyle(self.box, "wrong", True)
            self._tell(f"{self.box.accessibleName()}: {mistake.rstrip('.')}.")
            return False
        self._write(self._written())
        return True

    def _edited(self) -> None:
        self.unsettled = True
        restyle(self.box, "wrong", False)
        if self._live:
            self._try()

    def _try(self) -> str:
        self._putting = True
        try:
            self._put(self.box.text().strip())
        except BadInputError as mistake:
            return str(mistake)
        finally:
            self._putting = False
        self.unsettled = False
        return ""

    def _write(self, text: str) -> None:
        self.unsettled = False
        restyle(self.box, "wrong", False)
        self.box.setText(text)
        self.box.setCursorPosition(0)


def entries(text: str) -> tuple[str, ...]:
    return tuple(filter(None, (entry.strip() for entry in text.split(","))))


def spelled(typed: str, known: Collection[str], what: str) -> str:
    """The name that is meant, in any case and from its first letters."""
    wanted = typed.casefold()
    found = sorted(name for name in known if name.casefold().startswith(wanted))
    if typed in found:
        return typed
    # "dagg" is a Dagger, though there is a Dagger Gunblade too.
    if found and found[0].casefold() != wanted and not found[-1].startswith(found[0]):
        raise BadInputError(f"{typed!r} could be {listed(found[:5], 'or')}")
    name = found[0] if found else capital(typed)
    must_know(known, name, what)
    return name
