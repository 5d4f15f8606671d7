"""The sheet of shortcuts, read from the declared actions, on which any of them can be changed."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QEvent, QKeyCombination, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from tephra_desk.core.wording import listed
from tephra_desk.gui import fixed_keys, theme
from tephra_desk.gui.action_set import Action, ActionSet, is_key
from tephra_desk.gui.held_key import BESIDES_SHIFT, ONLY_HELD, modifiers_held
from tephra_desk.gui.theme import Colour
from tephra_desk.gui.widgets.boxes import STRETCH, column, row, size_within_screen
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.gui.widgets.table import Table
from tephra_desk.gui.widgets.text import Label
from tephra_desk.gui.workspaces import WORKSPACES

Key, Modifier = Qt.Key, Qt.KeyboardModifier
Row = tuple[Action | None, list[str]]
_COLUMNS = {"Action": 0, "Key": 160, "Changed from": 160, "Group": 100, "Works in": 250}
_ADVICE = "Choose an action and press Enter to change its key. An open card's letters come first."
_CLEAR = "Ctrl+D"
_STEPS: dict[int, int] = {
    Key.Key_Up: -1,
    Key.Key_Down: 1,
    Key.Key_PageUp: -12,
    Key.Key_PageDown: 12,
}


class _Filter(QLineEdit):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """On some systems a text box takes Ctrl+D for Delete."""
        if _chord(event) == _CLEAR:
            event.ignore()
        else:
            super().keyPressEvent(event)


class KeySheet(QDialog):
    def __init__(self, window: QWidget, actions: ActionSet) -> None:
        super().__init__(window)
        self.setWindowTitle("Shortcuts")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._actions = actions
        self._shown: list[Action | None] = []
        self._listening: Action | None = None  # Whose new key is about to be pressed.
        self._offered: Callable[[], None] | None = None
        self.filter = _Filter()
        self.filter.setPlaceholderText("Filter by action, key or workspace")
        self.filter.setAccessibleName("Filter")
        self.table = Table("Shortcuts", _COLUMNS)
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.message = Label(wrap=True)
        self.message.setMinimumHeight(theme.px(36))
        self._go = _button("Change", "Enter", self._proceed)
        self._go.look = "primary"
        self._clear = _button("Clear", _CLEAR, self._clear_keys)
        self._put_back = _button("Put back", "Ctrl+R", self._put_keys_back)
        self._all_back = _button("Put all back", "Ctrl+Shift+R", self._offer_all_back)
        self._leave = _button("Close", "Esc", self._step_back)
        top = row(Label("Shortcuts", "heading", "brass"), self.filter, gap=14)
        buttons = row(self._go, self._clear, self._put_back, STRETCH, self._all_back, self._leave)
        self.setLayout(column(top, self.table, self.message, buttons, margins=(16, 14, 16, 14)))
        size_within_screen(self, 1000, 660)
        self.filter.textChanged.connect(self._filter)
        self.table.chosen.connect(lambda: self._say())
        self.table.doubleClicked.connect(self._proceed)
        self._filter()

    @property
    def _chosen(self) -> Action | None:
        return self._shown[self.table.place] if self.table.place >= 0 else None

    def event(self, event: QEvent) -> bool:
        """Tab, too, is heard as a new key, and so is the one that quits."""
        if event.type() == QEvent.Type.ShortcutOverride and self._listening:
            event.accept()
            return True
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            self.keyPressEvent(event)
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = _chord(event)
        buttons = (self._go, self._clear, self._put_back, self._all_back, self._leave)
        if event.key() in _STEPS and not self._listening:
            self.table.step(_STEPS[event.key()])
        elif event.isAutoRepeat() or not key:
            return
        elif self._listening and key != "Esc":
            self._propose(self._listening, [key])
        elif button := next((b for b in buttons if b.key == key.replace("Return", "Enter")), None):
            button.click()

    def _rows(self) -> Iterator[Row]:
        for menu, groups in self._actions.menus.items():
            for action in (each for group in groups for each in group):
                keys, usual = self._actions.keys(action), action.usual_keys
                was = "" if keys == usual else _shown(usual) or "no key"
                places = ", ".join(name.capitalize() for name in WORKSPACES if name in action.where)
                where = "Everywhere" if len(action.where) == len(WORKSPACES) else places
                yield action, [action.label.rstrip("…"), _shown(keys), was, menu, where]
        for group, deeds in fixed_keys.LISTED.items():
            for deed, key in deeds.items():
                yield None, [deed, key, "", group, ""]

    def _filter(self) -> None:
        self._list(None)
        self._say()

    def _list(self, staying: Action | None) -> None:
        typed = self.filter.text().casefold().strip()

        def fits(cells: list[str]) -> bool:
            text = " ".join(cells).casefold().replace("everywhere", " ".join(WORKSPACES))
            return all(word in f"{text} {cells[-1].casefold()}" for word in typed.split())

        rows = [each for each in self._rows() if fits(each[1]) or (staying and each[0] is staying)]
        here = {a for menu in self._actions.menus for g in self._actions.here(menu) for a in g}
        # The keys that work where the narrator is come first, and a typed key before those.
        rows.sort(key=lambda each: each[0] is not None and not (each[0] in here and each[0].keys))
        rows.sort(key=lambda each: bool(typed) and typed not in each[1][1].casefold().split(", "))
        self._shown = [action for action, _ in rows]
        place = self._shown.index(staying) if staying else 0
        self.table.present([cells for _, cells in rows], place)

    def _say(
        self,
        words: str = "",
        tone: Colour = "dim",
        *,
        listening: Action | None = None,
        offer: tuple[str, Callable[[], None]] | None = None,
    ) -> None:
        """Also ends whatever was being asked."""
        self._listening, self._offered = listening, offer[1] if offer else None
        action, asking = self._chosen, bool(listening or offer)
        resting = _ADVICE if action else "This key is fixed." if self._shown else "Nothing fits."
        self.message.show_text(words or resting, tone)
        keys = self._actions.keys(action) if action else []
        self._go.present(offer[0] if offer else "Change", "Enter")
        self._go.setEnabled(bool(offer or (action and not listening)))
        self._clear.setEnabled(bool(keys) and not asking)
        self._put_back.setEnabled(bool(action and keys != action.usual_keys) and not asking)
        self._all_back.setEnabled(bool(self._changed()) and not asking)
        self._leave.present("Cancel" if asking else "Close", "Esc")
        self.filter.setEnabled(not listening)
        (self if listening else self.filter).setFocus()

    def _proceed(self) -> None:
        if self._offered:
            self._offered()
        elif action := self._chosen:
            self._say(f"Press the new key for {_quoted(action)}.", "brass", listening=action)

    def _step_back(self) -> None:
        if self._listening or self._offered:
            self._say()
        else:
            self.reject()

    def _clear_keys(self) -> None:
        if action := self._chosen:
            self._give(action, [])

    def _put_keys_back(self) -> None:
        if action := self._chosen:
            self._propose(action, action.usual_keys)

    def _propose(self, action: Action, keys: list[str]) -> None:
        clashes = []
        for key in keys:
            if key not in action.usual_keys:
                if never := fixed_keys.why_never(key):
                    self._say(f"{never} Press another key.", "bad", listening=action)
                    return
                clashes.append(fixed_keys.cost_of(key))
            if rivals := self._actions.rivals(action, key):
                names = listed(map(_quoted, rivals))
                clashes.insert(0, f"{_shown([key])} belongs to {names}, which would lose it.")
        if words := " ".join(filter(None, clashes)):
            self._say(words, "bad", offer=("Take it over", partial(self._give, action, keys)))
        else:
            self._give(action, keys)

    def _give(self, action: Action, keys: list[str]) -> None:
        self._actions.choose_keys(action, keys)
        self._list(action)
        self._say(f"{_quoted(action)} now has {_shown(keys) or 'no key'}.", "good")

    def _changed(self) -> list[Action]:
        return [action for action, cells in self._rows() if action and cells[2]]

    def _offer_all_back(self) -> None:
        words = "Every action would have its usual key again."
        self._say(words, "brass", offer=("Put all back", self._put_all_back))

    def _put_all_back(self) -> None:
        for action in self._changed():
            self._actions.choose_keys(action, action.usual_keys)
        self._list(self._chosen)
        self._say("Every action has its usual key.", "good")


def _button(label: str, key: str, run: Callable[[], None]) -> KeyButton:
    button = KeyButton(label, key)
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    button.clicked.connect(run)
    return button


def _chord(event: QKeyEvent) -> str:
    """Empty for a key that cannot stand alone."""
    key, held = event.key(), modifiers_held(event)
    if key in ONLY_HELD or Key.Key_Dead_Grave <= key <= Key.Key_Dead_Longsolidusoverlay:
        return ""
    if Key.Key_Space < key < Key.Key_Escape and not chr(key).isalpha():
        held &= BESIDES_SHIFT  # Shift only reached the sign, as for + on many keyboards.
    text = QKeySequence(QKeyCombination(held, Key(key))).toString()
    return text if is_key(text) else ""


def _shown(keys: list[str]) -> str:
    native = QKeySequence.SequenceFormat.NativeText
    return ", ".join(QKeySequence(key).toString(native) for key in keys)


def _quoted(action: Action) -> str:
    return f"'{action.label.rstrip('…')}'"
