"""Short-hand for declaring actions."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from tephra_desk.gui import when
from tephra_desk.gui.action_set import Action, Rule
from tephra_desk.gui.cards.form import Card
from tephra_desk.gui.workspaces import WORKSPACES, Workspace

if TYPE_CHECKING:
    from tephra_desk.gui.window import Window

Where = Sequence[Workspace]
ANYWHERE = WORKSPACES
PLAY: Where = ("play",)
FIELD: Where = ("play", "encounters")
LIVE: Where = ("play", "party")
ROSTERS: Where = ("play", "encounters", "party")
SHEETS: Where = (*ROSTERS, "library")


def does(
    label: str,
    keys: str,
    run: Callable[["Window"], object],
    enabled: Rule = when.saga_open,
    suggested: Rule | None = None,
    short: str = "",
    where: Where = PLAY,
) -> Action:
    return Action(label, keys, run, enabled, suggested, short, where)


def card(
    label: str,
    keys: str,
    opens: Card,
    enabled: Rule = when.anybody,
    suggested: Rule | None = None,
    short: str = "",
    where: Where = PLAY,
    **values: Any,
) -> Action:
    def run(window: "Window") -> None:
        window.open_card(opens, dict(values))

    return does(label, keys, run, enabled, suggested, short, where)


def step(action: Action) -> Action:
    """One that changes the fight or leaves it. Like another card, it waits for a begun one.

    On a bare letter it waits for any card, since the letter may have been meant for that.
    """
    is_letter = len(action.keys) == 1 and action.keys.isalpha()

    def run(window: "Window") -> object:
        return window.action.insists(however_fresh=is_letter) or action.run(window)

    return replace(action, run=run)


def within(where: Where, *actions: Action) -> list[Action]:
    """A group of actions that belong to the same workspaces."""
    return [replace(action, where=where) for action in actions]


def in_every_window(*actions: Action) -> list[Action]:
    return [replace(action, in_every_window=True) for action in actions]
