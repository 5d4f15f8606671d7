"""The actions that only Prep has, and the ways into it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from tephra_desk.gui import prepping, quick, when
from tephra_desk.gui.action_set import Action, Menus
from tephra_desk.gui.cards import preparing
from tephra_desk.gui.declaring import ANYWHERE, card, does, step, within
from tephra_desk.gui.workspaces import WORKSPACES, Workspace

if TYPE_CHECKING:
    from tephra_desk.gui.window import Window


def _page(workspace: Workspace, keys: str) -> Action:
    return _way_to(workspace.capitalize(), keys, lambda w: w.session.go(workspace))


def _way_to(label: str, keys: str, go: Callable[["Window"], object]) -> Action:
    """A card does not outlast its page, so a begun one is finished first."""
    return step(does(label, keys, go, where=ANYWHERE))


SWITCHES = [_way_to("Prep", "F4", prepping.go_to_prep), _page("play", "F5")]
PAGES = [_page(name, f"Ctrl+{number}") for number, name in enumerate(WORKSPACES[1:], 1)]

LAUNCH, NEW_ENCOUNTER, COPY_ENCOUNTER, DELETE_ENCOUNTER, TERMS = within(
    ["encounters"],
    step(does("Start this encounter", "N", prepping.launch, when.anybody, when.always, "Start")),
    card("New encounter", "Ctrl+N", preparing.new_encounter, when.always, short="New"),
    step(
        does(
            "Copy the encounter", "Ctrl+D", prepping.copy_encounter, when.an_encounter, short="Copy"
        )
    ),
    step(
        does(
            "Delete the encounter", "", prepping.delete_encounter, when.an_encounter, short="Delete"
        )
    ),
    card("Rewards and surprise", "F6", preparing.terms, when.always, short="Change"),
)
NEW_ENTRY, CLONE, PORTRAIT = within(
    ["library"],
    does("New NPC…", "Ctrl+N", quick.new_sheet, short="New"),
    does("Clone", "Ctrl+D", prepping.clone, when.selected),
    does("Portrait…", "", prepping.choose_portrait, when.selected),
)
NEW_PAGE, RECAP, HEADING, DELETE_PAGE, COPY_PAGE, AS_MARKDOWN = within(
    ["journal"],
    does("New page", "Ctrl+N", prepping.new_page, short="New"),
    does("Draft a recap", "Ctrl+R", prepping.draft_recap),
    card("Title and date", "F2", preparing.page_heading, when.always),
    does("Delete the page", "", prepping.delete_page, when.a_page, short="Delete"),
    does("Copy the page", "Ctrl+Shift+C", prepping.copy_page, when.a_page, short="Copy"),
    does("Export as Markdown…", "", prepping.export_journal, when.a_page, short="Export"),
)

MENUS: Menus = {
    "Encounter": [
        [NEW_ENCOUNTER, COPY_ENCOUNTER, TERMS, DELETE_ENCOUNTER],
        within(
            ["encounters"],
            step(does("Next encounter", "PgDown", lambda w: prepping.step_encounter(w, 1))),
            step(does("Previous encounter", "PgUp", lambda w: prepping.step_encounter(w, -1))),
        ),
    ],
    "Library": [
        [NEW_ENTRY, CLONE, PORTRAIT],
        within(
            ["library"],
            does(
                "Take the portrait away",
                "",
                prepping.drop_portrait,
                lambda s: s.selected and s.selected.sheet.portrait,
            ),
        ),
    ],
    "Journal": [[NEW_PAGE, HEADING, RECAP, DELETE_PAGE], [COPY_PAGE, AS_MARKDOWN]],
}
