"""Every action of the window, declared once with its label, keys and enabling rule."""

from collections.abc import Sequence
from functools import partial

from tephra_desk.gui import map_actions, prep_actions, prepping, quick, when
from tephra_desk.gui.action_set import Action, Menus
from tephra_desk.gui.cards import adding, rewards, setting_up
from tephra_desk.gui.cards.form import Card
from tephra_desk.gui.declaring import (
    ANYWHERE,
    FIELD,
    LIVE,
    ROSTERS,
    SHEETS,
    card,
    does,
    step,
    within,
)
from tephra_desk.prep.games import GAMES, USUAL

NEXT = does("End turn", "N", quick.next_turn, when.anybody)
EDIT = does(
    "Edit the stat block…", "F2", quick.edit_sheet, when.selected, short="Edit", where=SHEETS
)
PRINT = does(
    "Print a fallback sheet…",
    "Ctrl+P",
    prepping.print_fallback,
    when.anybody,
    short="Print",
    where=FIELD,
)
REMOVE = step(does("Remove", "Del", quick.remove, when.selected, where=SHEETS))
GIVE_TURN = step(does("Give the turn", "J", quick.give_turn, when.running))
QUIT = Action(
    "Quit", "Ctrl+Q", lambda w: w.close(), when.always, where=ANYWHERE, in_every_window=True
)
UNDO, REDO = within(
    ANYWHERE,
    does("Undo", "Ctrl+Z", quick.undo, lambda s: s.is_open and s.desk.next_undo),
    does(
        "Redo",
        "Ctrl+Y Ctrl+Shift+Z",
        lambda w: w.session.redo(),
        lambda s: s.is_open and s.desk.next_redo,
    ),
)
ADD = card("Add combatants", "+ Ins", adding.add, when.saga_open, when.setting_up, "Add", ROSTERS)
ADD_SHEET = does(
    "Add with a stat block…", "Shift+F2", quick.new_sheet, suggested=when.setting_up, where=ROSTERS
)
SAMPLES = [
    does(
        "Try the sample saga" if ruleset == USUAL else f"Try the {listing.title} sample",
        "",
        partial(quick.open_sample, ruleset=ruleset),
        when.always,
        where=ANYWHERE,
    )
    for ruleset, listing in GAMES.items()
]
LOOK_UP, SEARCH, NEW_SAGA, OPEN_SAGA, RESTORE, MENU = within(
    ANYWHERE,
    does("Look up a rule", "Ctrl+/", quick.look_up),
    does("Search", "/ Ctrl+L", lambda w: w.top_bar.finder.setFocus()),
    does("New saga…", "Ctrl+Shift+N", lambda w: w.files.ask_new(), when.always),
    does("Open a saga…", "Ctrl+O", lambda w: w.files.ask_open(), when.always),
    does("Restore a backup…", "", lambda w: w.files.ask_restore(), when.always),
    does("Menu", "F10", lambda w: w.top_bar.open_menu(), when.always),
)


def menus(
    *,
    priority: str,
    printing: Sequence[Action] = (),
    house_rules: Card,
    preparing: Sequence[Action] = (),
    scene: Action,
    resting: Sequence[Action],
    acts: Menus,
    combatant: Sequence[Sequence[Action]],
    more: Menus,
) -> Menus:
    """The shared actions, with a game's own in their places. `more` adds menus, or adds to them."""
    every: Menus = {
        "Saga": [
            [NEW_SAGA, OPEN_SAGA, *SAMPLES],
            [
                does("Save a copy…", "Ctrl+Shift+S", lambda w: w.files.ask_copy(), where=ANYWHERE),
                does("Save elsewhere…", "", lambda w: w.files.ask_elsewhere(), where=ANYWHERE),
                RESTORE,
            ],
            [
                does("Export the saga as JSON…", "", lambda w: w.files.ask_json(), where=ANYWHERE),
                does("Export fight as a script…", "", lambda w: w.files.ask_script()),
                does("Copy the whole log", "Ctrl+Shift+C", lambda w: w.log.copy_all(), where=LIVE),
            ],
            [
                does("Print stat cards…", "", prepping.print_cards, when.anybody, where=SHEETS),
                PRINT,
                *printing,
            ],
            [card("House rules", "", house_rules, when.saga_open, where=ANYWHERE)],
            [UNDO, REDO],
            [QUIT],
        ],
        "Fight": [
            [
                NEXT,
                prep_actions.LAUNCH,
                step(
                    does(
                        "Bring in the party",
                        "",
                        prepping.muster,
                        when.party_is_missing,
                        when.setting_up,
                    )
                ),
                ADD,
                ADD_SHEET,
                *preparing,
            ],
            [
                card(
                    f"Roll {priority} early",
                    "",
                    setting_up.roll_priority,
                    when.can_start,
                    when.setting_up,
                    where=FIELD,
                ),
                scene,
                step(does("Update stat blocks from the library", "", prepping.refit, when.anybody)),
                card(
                    "End the fight",
                    "Ctrl+E",
                    setting_up.end_fight,
                    when.running,
                    when.one_side_left,
                ),
            ],
            within(LIVE, *resting),
            [
                card(
                    "Loot the defeated",
                    "F7",
                    rewards.loot,
                    suggested=when.there_is_loot,
                    short="Loot",
                ),
                card("New fight", "Ctrl+N", setting_up.new_fight, when.saga_open, when.over),
            ],
        ],
        **acts,
        "Combatant": [
            *combatant,
            [
                EDIT,
                does(
                    "Keep in the library",
                    "",
                    prepping.keep_in_library,
                    when.selected,
                    where=ROSTERS,
                ),
            ],
            [GIVE_TURN],
            within(
                FIELD,
                step(
                    does(
                        "Move up the order",
                        "Ctrl+Up",
                        lambda w: quick.shift_order(w, -1),
                        when.selected,
                    )
                ),
                step(
                    does(
                        "Move down the order",
                        "Ctrl+Down",
                        lambda w: quick.shift_order(w, 1),
                        when.selected,
                    )
                ),
                card("Squad", "Ctrl+G", setting_up.squad),
                card(
                    "Arrive in a later wave",
                    "Ctrl+W",
                    setting_up.wave,
                    suggested=when.preparing,
                    short="Wave",
                ),
                card(
                    "Side: ally, neutral or foe",
                    "",
                    setting_up.side,
                    suggested=when.preparing,
                    short="Side",
                ),
                step(
                    does(
                        "Hide from or show to players",
                        "W",
                        quick.toggle_hidden,
                        when.selected,
                        when.preparing,
                        "Hide",
                    )
                ),
            ),
            [
                step(does("Take out or bring in", "O", quick.toggle_out, when.selected)),
                step(
                    does(
                        "Absent or present",
                        "O",
                        quick.toggle_out,
                        when.selected,
                        when.always,
                        where=["party"],
                    )
                ),
                REMOVE,
            ],
        ],
        **{name: [] for name in more},
        **prep_actions.MENUS,
        "Book": [[LOOK_UP]],
        **map_actions.MENUS,
        "View": [
            prep_actions.SWITCHES,
            prep_actions.PAGES,
            [
                does(
                    "Select the next",
                    "Down",
                    lambda w: quick.step_selection(w, 1),
                    when.anybody,
                    where=ROSTERS,
                ),
                does(
                    "Select the previous",
                    "Up",
                    lambda w: quick.step_selection(w, -1),
                    when.anybody,
                    where=ROSTERS,
                ),
                does("Select the whole squad", "Q", quick.select_squad, when.selected, where=FIELD),
                does(
                    "Fold or unfold the squad",
                    "Ctrl+F",
                    quick.fold_squad,
                    when.selected,
                    where=FIELD,
                ),
                does("Jot a note", "Ctrl+J", quick.jot),
            ],
            [
                does(
                    "Restore the layout",
                    "Ctrl+0",
                    lambda w: w.docks.reset(),
                    where=ANYWHERE,
                )
            ],
        ],
        "Help": [
            [
                SEARCH,
                *within(
                    ANYWHERE,
                    does("Keys", "F1", quick.show_keys, when.always),
                    does("Manual", "Shift+F1", quick.show_manual, when.always),
                    does("About Tephra Desk", "", quick.show_about, when.always),
                ),
                MENU,
            ]
        ],
    }
    return {name: [*groups, *more.get(name, ())] for name, groups in every.items()}
