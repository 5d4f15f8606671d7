"""The actions of the reference and of homebrew. What they open is imported on first use."""

from typing import TYPE_CHECKING, cast

from tephra_desk.gui.action_set import Menus
from tephra_desk.gui.declaring import ANYWHERE, does, within
from tephra_desk.gui.panels.reference import RulesPanel

if TYPE_CHECKING:
    from tephra_desk.gui.window import Window


def _rules(window: "Window") -> RulesPanel:
    return cast(RulesPanel, window.docks["Rules"].panel)


def _look_up(window: "Window") -> None:
    window.attend_to("Rules")
    _rules(window).box.selectAll()


def _open_homebrew(window: "Window") -> None:
    from tephra_desk.gui.homebrew.window import HomebrewWindow

    found = window.findChild(HomebrewWindow) or HomebrewWindow(window)
    found.show()
    found.raise_()
    found.activateWindow()


def _update_homebrew(window: "Window") -> None:
    from tephra_desk.gui.homebrew.giving import update_the_fight

    window.session.said.emit(update_the_fight(window.session))


LOOK_UP, LINK_PDF, HOMEBREW = within(
    ANYWHERE,
    does("Look up a rule", "Ctrl+/", _look_up),
    does("Link your PDF of the book…", "", lambda w: _rules(w).ask_for_pdf()),
    does("Homebrew…", "Ctrl+Shift+H", _open_homebrew),
)

MENUS: Menus = {
    "Book": [
        [LOOK_UP, LINK_PDF],
        [HOMEBREW, does("Update homebrew in this fight", "", _update_homebrew)],
    ],
}
