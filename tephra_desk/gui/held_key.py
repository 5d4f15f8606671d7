"""What is held down: the modifiers, and a key that repeats rather than being pressed again."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QWindow

Key = Qt.Key
ONLY_HELD = (
    *(Key.Key_Shift, Key.Key_Control, Key.Key_Alt, Key.Key_AltGr, Key.Key_Meta),
    *(Key.Key_Super_L, Key.Key_Super_R, Key.Key_CapsLock, Key.Key_NumLock),
)
# Named one by one, because on Windows `~` of one modifier also drops those above it.
BESIDES_SHIFT = (
    Qt.KeyboardModifier.ControlModifier
    | Qt.KeyboardModifier.AltModifier
    | Qt.KeyboardModifier.MetaModifier
)


def modifiers_held(event: QKeyEvent) -> Qt.KeyboardModifier:
    """Less the keypad's, which is no key."""
    return event.modifiers() & (BESIDES_SHIFT | Qt.KeyboardModifier.ShiftModifier)


class HeldKey(QObject):
    """X11 repeats a key as a release and a press at one instant, which Qt may fail to pair."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.is_repeating = False
        self._released = (0, 0)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.focusWindowChanged.connect(self._watch)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            stroke = (event.key(), event.timestamp())
            if event.type() == QEvent.Type.KeyRelease:
                self._released, self.is_repeating = stroke, False
            else:
                self.is_repeating = event.isAutoRepeat() or stroke == self._released
        elif event.type() == QEvent.Type.MouseButtonPress:
            self.is_repeating = False
        return False

    def _watch(self, window: QWindow | None) -> None:
        self.is_repeating = False
        if window:
            window.installEventFilter(self)
