"""The list of the saga's homebrew, beside the entry in hand. Closing it loses no draft."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, cast, get_args

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QDialog, QLineEdit, QStackedWidget

from tephra_desk.core.errors import BadInputError, RefusedError
from tephra_desk.core.wording import capital
from tephra_desk.gui import theme
from tephra_desk.gui.declaring import ROSTERS, SHEETS
from tephra_desk.gui.drafts import DraftDialog
from tephra_desk.gui.tephra.cards import conditions
from tephra_desk.gui.tephra.homebrew import giving
from tephra_desk.gui.tephra.homebrew.draft import Draft
from tephra_desk.gui.tephra.homebrew.editor import Editor
from tephra_desk.gui.tephra.homebrew.originals import OriginalsPage
from tephra_desk.gui.tephra.typed import session_of
from tephra_desk.gui.widgets import popup
from tephra_desk.gui.widgets.boxes import STRETCH, column, holding, row, size_within_screen
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.gui.widgets.table import Table
from tephra_desk.gui.widgets.text import Label
from tephra_desk.prep.tephra.brewing import copying, keeping
from tephra_desk.prep.tephra.brewing.checking import labelled
from tephra_desk.prep.tephra.records import BREWS, Brew, BrewKind
from tephra_desk.saga.documents import new_id
from tephra_desk.saga.history import Step
from tephra_desk.stage import Chore

if TYPE_CHECKING:
    from tephra_desk.gui.window import Window

_WIDEST_NAME = 130
_WELCOME = (
    "Make specialties, traits, stories, statuses, weapons and items of your own, or enter those "
    "of an expansion. They are kept in this saga, and work in a fight as the book's do.\n\n"
    "Press New to begin with a blank, or Copy from the book to change something that works."
)


class HomebrewWindow(DraftDialog):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self.setWindowTitle("Homebrew")
        self._main, self._session = window, session_of(window)
        self._saved: Mapping[str, Brew] = {}
        self._drafts: dict[str, Draft] = {}  # Those with changes, and the one in hand.
        self._key = ""
        self._last_step: Step | None = None
        self.table = Table("Your homebrew", {"Name": 0, "Kind": 82})
        self.editor, self.originals = Editor(), OriginalsPage()
        self.message = Label(wrap=True)
        self._new, copy = KeyButton("New"), KeyButton("Copy from the book")
        self._new.opens_menu = True
        self._save, self._give = KeyButton("Save", "Ctrl+S", "primary"), KeyButton("Give")
        self._update, self._undo = KeyButton("Update this fight"), KeyButton("Undo")
        self._delete, close = KeyButton("Delete"), KeyButton("Close", "Esc")
        self._welcome = holding(column(Label(_WELCOME, tone="dim", wrap=True), STRETCH))
        self._pages = QStackedWidget()
        for page in (self._welcome, self.editor, self.originals):
            self._pages.addWidget(page)
        self._left = holding(column(row(self._new, copy, STRETCH), self.table))
        buttons = (self._save, self._give, self._update, self._undo, STRETCH, self._delete, close)
        self._foot = holding(column(self.message, row(*buttons)))
        right = column(self._pages, self._foot)
        right.setStretch(0, 1)
        self.setLayout(row(self._left, right, gap=16, margins=(14, 14, 14, 12)))
        size_within_screen(self, 1040, 660)
        self._new.clicked.connect(self._offer_kinds)
        copy.clicked.connect(self._choose_an_original)
        self._save.clicked.connect(lambda: self._attempt(self._keep))
        self._give.clicked.connect(lambda: self._attempt(self._hand_over))
        self._update.clicked.connect(lambda: self._attempt(self._update_the_fight))
        self._undo.clicked.connect(lambda: self._attempt(self._take_back))
        self._delete.once = True  # Having discarded, it turns into Delete.
        self._delete.clicked.connect(lambda: self._attempt(self._remove))
        close.clicked.connect(self.close)
        self.table.chosen.connect(lambda place: self._open(self._keys()[place]))
        self.editor.edited.connect(self._note_edit)
        self.originals.taken.connect(lambda original: self._begin(copying.copy_of(original)))
        self.originals.left.connect(lambda: self._open(self._key))
        self._session.changed.connect(self._follow_saga)
        self._open("")

    @property
    def is_unsaved(self) -> bool:
        return any(map(self._is_changed, self._drafts))

    def reject(self) -> None:
        QDialog.reject(self)  # It is only hidden, and its drafts wait.

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._left.setFixedWidth(theme.px(250))
        self._follow_saga()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.isVisible():
            self._left.setFixedWidth(theme.px(250))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Save):
            self._save.click()
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)

    def _keys(self) -> list[str]:
        return sorted({*self._saved, *self._drafts})

    def _is_changed(self, key: str) -> bool:
        draft = self._drafts.get(key)
        return draft is not None and labelled(draft.finished()) != self._saved.get(key)

    def _follow_saga(self) -> None:
        if not (self.isVisible() and self._session.is_open):
            return
        saved = self._session.desk.documents.all(BREWS)
        if saved != self._saved:
            for key, draft in list(self._drafts.items()):
                if labelled(draft.finished()) == saved.get(key):
                    draft.brew = saved[key]  # It stays in hand, with its place and its cursor.
                elif not self._is_changed(key):
                    del self._drafts[key]
            arrived = [key for key in saved if key not in self._saved]
            self._saved = saved
            keys = self._keys()
            self._open(self._key if self._key in keys else next(iter(arrived + keys), ""))
        self._show_state()

    def abandon(self) -> None:
        self._saved, self._drafts, self._last_step = {}, {}, None
        self._open("")
        self.close()

    def _open(self, key: str) -> None:
        self._key = key
        self._drafts = {k: d for k, d in self._drafts.items() if k == key or self._is_changed(k)}
        if key:
            draft = self._drafts.get(key) or Draft(self._saved[key])
            draft.others = [brew for other, brew in self._saved.items() if other != key]
            self._drafts[key] = draft
            self.editor.show_draft(draft)
        self._pages.setCurrentWidget(self.editor if key else self._welcome)
        self._foot.show()
        self._note_edit()

    def _begin(self, brew: Brew) -> None:
        key = new_id()
        self._drafts[key] = Draft(brew)
        self._open(key)
        name = cast(QLineEdit, self.editor.controls["Name"])
        name.setFocus()
        name.selectAll()

    def _offer_kinds(self) -> None:
        menu = popup.new_menu(self)
        for kind in get_args(BrewKind):
            popup.add_entry(menu, capital(kind), partial(self._begin, copying.blank(kind)))
        popup.open_under(menu, self._new)

    def _choose_an_original(self) -> None:
        self._pages.setCurrentWidget(self.originals)
        self._foot.hide()
        self.originals.box.setFocus()
        self.originals.box.selectAll()

    def _note_edit(self) -> None:
        self.message.hide()
        self._update.hide()
        self._last_step = None
        keys, rows = self._keys(), []
        for key in keys:
            brew = self._drafts[key].finished() if key in self._drafts else self._saved[key]
            state = "Unsaved" if self._is_changed(key) else capital(brew.kind)
            rows.append((brew.name or f"New {brew.kind}", state))
        self.table.present(rows, keys.index(self._key) if self._key else -1)
        self._show_state()

    def _show_state(self) -> None:
        session, draft = self._session, self._drafts.get(self._key)
        is_status = draft is not None and draft.brew.kind == "status"
        one = session.selected if session.workspace in (ROSTERS if is_status else SHEETS) else None
        whom = one.name if one else "the selected combatant"
        if one:
            elide = Qt.TextElideMode.ElideRight
            whom = self.fontMetrics().elidedText(whom, elide, theme.px(_WIDEST_NAME))
        self._give.present(f"Put on {whom}…" if is_status else f"Give to {whom}")
        self._give.setEnabled(one is not None)
        self._save.setEnabled(self._is_changed(self._key))
        changed = self._is_changed(self._key)
        self._delete.present("Discard changes" if changed else "Delete")
        for button in (self._save, self._give, self._delete):
            button.setVisible(draft is not None)
        undoable = session.is_open and self._last_step and self._last_step == session.desk.next_undo
        self._undo.setVisible(bool(undoable))

    def _attempt(self, deed: Callable[[], str]) -> None:
        before = self._session.desk.next_undo
        try:
            self.message.show_text(deed(), "good")
        except (BadInputError, RefusedError) as refusal:
            self.message.show_text(str(refusal), "bad")
        self.message.setVisible(bool(self.message.text()))
        after = self._session.desk.next_undo
        self._last_step = after if after != before and not self._session.desk.next_redo else None
        self._update.setVisible(bool(giving.updates(self._session)))
        self._show_state()

    def _apply(self, chore: Chore) -> None:
        if not self._session.apply(chore, self._session.interview()):
            raise RefusedError("The saga could not be written. What you typed is still here.")

    def _keep(self) -> str:
        self._session.leaving.emit()
        brew = self._drafts[self._key].finished()
        self._apply(keeping.saving(self._session.desk.documents, self._key, brew))
        waiting = " This fight keeps its older copies until you update it."
        return f"{brew.name} is saved.{waiting * bool(giving.updates(self._session))}"

    def _hand_over(self) -> str:
        if self._is_changed(self._key):
            self._keep()
        brew, one = self._saved[self._key], self._session.selected
        if brew.kind != "status":
            return giving.give(self._session, one, brew) if one else ""
        self.close()
        self._main.activateWindow()
        self._main.open_card(conditions.status, {conditions.FIND: brew.name})
        return ""

    def _update_the_fight(self) -> str:
        return giving.update_the_fight(self._session)

    def _take_back(self) -> str:
        self._session.undo()
        return "Undone."

    def _remove(self) -> str:
        key = self._key
        if self._is_changed(key):
            del self._drafts[key]
            self._open(key if key in self._saved else next(iter(self._keys()), ""))
            return ""
        name = self._saved[key].name
        self._session.leaving.emit()
        self._apply(keeping.removal(self._session.desk.documents, key))
        return f"{name} is deleted."
