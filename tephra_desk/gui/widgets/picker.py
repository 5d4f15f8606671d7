"""A searchable list of things to take, with what each does and why it may not be open."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from tephra_desk.core.wording import capital, words_in
from tephra_desk.gui import theme
from tephra_desk.gui.widgets.boxes import STRETCH, column, holding, row, scrolling
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.gui.widgets.flow import Flow
from tephra_desk.gui.widgets.table import Table
from tephra_desk.gui.widgets.text import Label, ShortLabel
from tephra_desk.table.terms import LONGEST_NAME

ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_STEPS = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}
_ADVICE = "Type to search, or click a line to read it. Enter or a double click takes it."


@dataclass(frozen=True)
class Offer:
    name: str
    group: str
    summary: str
    terms: str = ""
    lacking: tuple[str, ...] = ()


class Picker(QWidget):
    toggled = Signal(str)
    waived = Signal(str)  # Sent before `toggled`.

    def __init__(self, what: str, grouped_by: str, *, free_text: bool = False) -> None:
        super().__init__()
        self._free_text = free_text
        self._offers: Sequence[Offer] = ()
        self._chosen: Sequence[str] = ()
        self.listed: list[Offer] = []
        self.search = QLineEdit(placeholderText=f"Search {what}", maxLength=LONGEST_NAME)
        self.search.setAccessibleName(f"Search {what}")
        self.table = Table(capital(what), {"Name": 200, grouped_by: 112, " ": 62, "Summary": 0})
        self._chips, self._chip_buttons = Flow(4), list[KeyButton]()
        self._none_yet = Label("None taken yet", "small", "dim")
        self._none_yet.setMinimumHeight(theme.px(24))  # So that a first chip moves nothing.
        self._chips.arrange([self._none_yet])
        self._title = ShortLabel(face="heading", tone="brass")
        self._terms = Label(face="small", tone="dim", wrap=True)
        self._summary = Label(wrap=True)
        self.why_not = Label(tone="bad", wrap=True)
        self.take_button = KeyButton(look="small")
        self.take_button.once = True
        words = column(self.why_not, self._summary, self._terms, STRETCH, gap=2)
        about = scrolling(holding(words), "About the line in hand")
        about.setMinimumHeight(theme.px(42))
        about.setMaximumHeight(theme.px(84))
        heading = row(self._title, STRETCH, self.take_button)
        layout = column(self._chips, self.search, self.table, heading, about, gap=5)
        layout.setStretchFactor(self.table, 3)
        layout.setStretchFactor(about, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.search)
        self.search.textChanged.connect(lambda: self._list(""))
        self.table.chosen.connect(self._describe)
        self.table.pressed.connect(lambda: self.search.setFocus())
        self.table.doubleClicked.connect(lambda: self._take(anyway=False))
        self.take_button.clicked.connect(lambda: self._take(anyway=True))

    @property
    def in_hand(self) -> Offer | None:
        return self.listed[self.table.place] if self.table.place >= 0 else None

    def present(self, offers: Sequence[Offer], chosen: Sequence[str]) -> None:
        held = self.in_hand
        self._offers = offers
        if tuple(chosen) != self._chosen:
            self._chosen = tuple(chosen)
            self._show_chips()
        self._list(held.name if held else "")

    def start_afresh(self) -> None:
        self.search.clear()
        self._list("")
        self.table.scrollToTop()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """With no line in hand, Enter is left to the window."""
        if event.key() in _STEPS:
            self.table.step(_STEPS[Qt.Key(event.key())])
        elif event.key() in ENTER_KEYS and (self.in_hand or self.search.text()):
            if self._take(anyway=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)):
                self.start_afresh()
        elif event.key() == Qt.Key.Key_Escape and self.search.text():
            self.start_afresh()
        else:
            event.ignore()

    def _take(self, *, anyway: bool) -> bool:
        offer = self.in_hand
        barred = offer and offer.lacking and offer.name not in self._chosen
        if offer is None or (barred and not anyway):
            return False
        if barred:
            self.waived.emit(offer.name)
        self.toggled.emit(offer.name)
        return True

    def _list(self, wanted: str) -> None:
        typed = " ".join(self.search.text().split())
        self.listed = _matching(self._offers, typed) if typed else list(self._offers)
        if self._free_text and typed and all(typed != each.name for each in self.listed):
            self.listed.append(Offer(typed, "Your own", "As typed."))
        names = [offer.name for offer in self.listed]
        place = names.index(wanted) if wanted in names else 0 if typed else -1
        cells = [[o.name, o.group, self._state(o), o.summary] for o in self.listed]
        self.table.present(cells, place)
        if self.table.place < 0:
            self.table.clearSelection()
        self._describe()

    def _state(self, offer: Offer) -> str:
        return "Taken" if offer.name in self._chosen else "Unmet" * bool(offer.lacking)

    def _describe(self) -> None:
        advice = _ADVICE if self.listed else "Nothing matches."
        offer = self.in_hand or Offer("", "", advice)
        state = self._state(offer)
        self._title.setText(offer.name)
        self._summary.show_text(offer.summary, "text" if offer.name else "dim")
        self._terms.setText(offer.terms)
        self.why_not.setText(f"{capital('; '.join(offer.lacking))}." * (state == "Unmet"))
        self.why_not.setVisible(state == "Unmet")
        deeds = {"Taken": ("Put back", "Enter"), "Unmet": ("Take anyway", "Shift+Enter")}
        self.take_button.present(*deeds.get(state, ("Take", "Enter")))
        self.take_button.setEnabled(bool(offer.name))

    def _show_chips(self) -> None:
        old, self._chip_buttons = self._chip_buttons, []
        for name in self._chosen:
            chip = KeyButton(look="small")
            chip.once = True  # The next has slid under the pointer.
            chip.present(name, "×", lit=True, hint=f"Put {name} back")
            chip.clicked.connect(partial(self.toggled.emit, name))
            self._chip_buttons.append(chip)
        self._chips.arrange(self._chip_buttons or [self._none_yet])
        for chip in old:
            chip.deleteLater()


def toggled(names: Sequence[str], name: str, most: int | None = None) -> tuple[str, ...]:
    """Where there is no room for one more, it takes the last one's place."""
    if name in names:
        place = names.index(name)
        return (*names[:place], *names[place + 1 :])
    return (*(names[:-1] if most is not None and len(names) >= most else names), name)


def _matching(offers: Sequence[Offer], typed: str) -> list[Offer]:
    """By name first. Equals keep their order."""
    wanted = words_in(typed)
    start, found = " ".join(wanted), []
    for offer in offers:
        name = " ".join(words_in(offer.name))
        about = " ".join(words_in(f"{offer.group} {offer.summary}"))
        if all(word in name or word in about for word in wanted):
            in_name = all(word in name for word in wanted)
            found.append(((name != start, not name.startswith(start), not in_name), offer))
    return [offer for _, offer in sorted(found, key=lambda pair: pair[0])]
