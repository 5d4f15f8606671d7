"""The main menu, built each time that it opens."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

from tephra_desk.gui import preferences
from tephra_desk.gui.preferences import Preferences, Setting
from tephra_desk.gui.widgets.popup import add_entry
from tephra_desk.prep.encounters import progress
from tephra_desk.saga.errors import SagaError

if TYPE_CHECKING:
    from tephra_desk.gui.window import Window

_MOST_FIGHTS = 20  # Prep lists them all.


def fill_main_menu(window: "Window", menu: QMenu) -> None:
    session, action_set = window.session, window.action_set
    titles = _with_own_letters(list(filter(action_set.here, action_set.menus)))
    menus = {name: menu.addMenu(title) for name, title in titles.items()}
    for name, submenu in menus.items():
        action_set.fill(submenu, name)
    _recent(window, menus["Saga"])
    if session.is_open:
        _fights(window, menus.get("Fight", menus["Saga"]).addMenu("Go to fight"))
        panels = menus["View"].addMenu("Panels")
        panels.addActions([dock.toggleViewAction() for dock in window.docks.here()])
    if "Roll" in menus:
        rolling = (preferences.DESK_ROLLS, preferences.PLAYERS_CALL)
        _settings(session.preferences, menus["Roll"], *rolling)
    _settings(
        session.preferences,
        menus["View"],
        preferences.THEME,
        preferences.TEXT_SIZE,
        preferences.LOG_DICE,
        *session.front.settings,
    )


def _with_own_letters(names: list[str]) -> dict[str, str]:
    """The first with each initial keeps it, and of the others the shortest chooses first."""
    initials = {name[0].lower(): name for name in reversed(names)}
    titles, taken = dict.fromkeys(names, ""), set(initials)
    for name in sorted(names, key=len):
        free = (each for each in name if each.lower() not in taken)
        letter = name[0] if name in initials.values() else next(free, name[0])
        titles[name] = name.replace(letter, f"&{letter}", 1)
        taken.add(letter.lower())
    return titles


def _recent(window: "Window", saga_menu: QMenu) -> None:
    recent = QMenu("Recent sagas", saga_menu)
    for path in window.session.preferences.recent():
        add_entry(recent, f"{path.stem}  ({path.parent.name})", partial(window.files.open, path))
    recent.setEnabled(not recent.isEmpty())
    saga_menu.insertMenu(saga_menu.actions()[2], recent)


def _fights(window: "Window", menu: QMenu) -> None:
    desk = window.session.desk
    try:
        fights = desk.fights()
    except SagaError:  # The rest of the menu holds the ways on.
        fights = {}
    for fight_id, fight in list(fights.items())[::-1][:_MOST_FIGHTS]:
        label = f"{fight.title}  ({progress(fight)})"
        add_entry(
            menu,
            label,
            partial(window.session.go, "play", fight_id),
            checked=fight_id == desk.fight_id,
        )


def _settings(store: Preferences, menu: QMenu, *settings: Setting) -> None:
    menu.addSeparator()
    for setting in settings:
        options = menu.addMenu(setting.title)
        for value, label in setting.options.items():
            add_entry(
                options,
                label,
                partial(store.__setitem__, setting, value),
                checked=value == store[setting],
            )
