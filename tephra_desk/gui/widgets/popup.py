"""Menus that open under a button without stopping the window."""

from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QMenu, QWidget

from tephra_desk.gui.widgets.text import menu_text
from tephra_desk.gui.widgets.typed_menu import TypedMenu


def new_menu(owner: QWidget) -> QMenu:
    # Owned by the window, since the button that opened it may be gone before it closes.
    menu = TypedMenu(owner.window())
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def add_entry(
    menu: QMenu, text: str, run: Callable[[], object], *, checked: bool | None = None, key: str = ""
) -> QAction:
    """With a `key`, pressing it picks the entry."""
    entry = menu.addAction(f"&{key}   {menu_text(text)}" if key else menu_text(text))
    entry.setCheckable(checked is not None)
    entry.setChecked(bool(checked))
    entry.triggered.connect(lambda: run())
    return entry


def open_under(menu: QMenu, anchor: QWidget) -> None:
    corner, holder = anchor.rect().bottomLeft(), anchor
    while not holder.isWindow() and (outer := holder.parentWidget()):
        corner, holder = holder.mapToParent(corner), outer
        corner.setY(min(max(corner.y(), 0), holder.height()))  # It may be scrolled out of view.
    menu.popup(holder.mapToGlobal(corner))
    if checked := next((entry for entry in menu.actions() if entry.isChecked()), None):
        menu.setActiveAction(checked)
    else:  # `setActiveAction` would open a submenu, and leave it deaf to the mouse.
        down = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Down, Qt.KeyboardModifier.NoModifier)
        QCoreApplication.sendEvent(menu, down)
