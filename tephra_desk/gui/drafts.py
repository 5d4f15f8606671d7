"""Windows that hold work until it is saved, and that never drop it unasked."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QDialog, QWidget

from tephra_desk.gui.held_key import HeldKey
from tephra_desk.gui.widgets.button import KeyButton

_STEP = QPoint(48, 24)  # From one window to the next.
_UNSAVED = "Your latest changes are not saved."


class DraftDialog(QDialog):
    _warned: object = None  # Of what, since the last change.
    is_finished = False  # Saved or discarded, and about to be deleted.

    @property
    def is_unsaved(self) -> bool:
        raise NotImplementedError

    def complain(self, words: str) -> None:
        raise NotImplementedError

    def typed(self) -> object:
        """What may change without a call of `forget_warning`."""
        return None

    def warns(self, of: str, words: str) -> bool:
        """True the first time, after each change, and while a key is only being held."""
        about = of, self.typed()
        is_news, self._warned = self._warned != about, about
        self.complain(words)
        return is_news or self._key_is_held()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Esc also clears a search and closes a list, so one too many must cost nothing."""
        if event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        elif event.isAutoRepeat() or self._key_is_held():
            return
        elif not (self.is_unsaved and self.testAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)):
            self.reject()
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.abandon()
        else:
            self.warns("closing", f"{_UNSAVED} Shift+Esc discards them.")

    def showEvent(self, event: QShowEvent) -> None:
        """Nor does the second half of a double click answer a warning."""
        from tephra_desk.gui.type_ahead import TypeAhead

        super().showEvent(event)
        if not event.spontaneous():
            self._step_aside()
            behind = QGuiApplication.focusWindow()
            if behind and behind is not self.windowHandle():
                TypeAhead(self, behind)
        for button in self.findChildren(KeyButton):
            button.once |= button.key == "Esc" or button.look == "primary"

    def _step_aside(self) -> None:
        """So that it hides no other wholly."""
        window = self.parentWidget()
        others = window.findChildren(DraftDialog) if window else []
        if last := next((e for e in reversed(others) if e is not self and e.isVisible()), None):
            room, place = self.screen().availableGeometry(), last.pos() + _STEP
            size = self.size() + last.frameSize() - last.size()
            fits_across = place.x() + size.width() <= room.right()
            fits_down = place.y() + size.height() <= room.bottom()
            self.move(
                place.x() if fits_across else room.left(), place.y() if fits_down else room.top()
            )

    def _key_is_held(self) -> bool:
        window = self.parentWidget()
        held = window and window.findChild(HeldKey)
        return bool(held and held.is_repeating)

    def forget_warning(self) -> None:
        self._warned = None

    def done(self, result: int) -> None:
        self.is_finished = self.testAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        super().done(result)

    def abandon(self) -> None:
        self.done(QDialog.DialogCode.Rejected)

    def reject(self) -> None:
        warning = f"{_UNSAVED} Close again to discard them."
        if not (self.is_unsaved and self.warns("closing", warning)):
            super().reject()


def unsaved(window: QWidget) -> list[DraftDialog]:
    return [
        each
        for each in window.findChildren(DraftDialog)
        if not each.is_finished and each.is_unsaved
    ]


def abandon_all(window: QWidget) -> None:
    for each in window.findChildren(DraftDialog):
        each.abandon()


def before_leaving(window: QWidget, deed: str, go_on: Callable[[], object]) -> None:
    """Goes on at once if no work would be lost, and otherwise when the narrator says so."""
    if drafts := unsaved(window):
        from tephra_desk.gui.dialogs.unsaved import UnsavedBox

        for earlier in window.findChildren(UnsavedBox):
            earlier.close()
        UnsavedBox(window, drafts, deed, go_on).open()
    else:
        go_on()
