"""Every action of the window, declared once with its label, keys and enabling rule."""

from tephra_desk.gui import (
    character_actions,
    craft_actions,
    map_actions,
    prep_actions,
    prepping,
    quick,
    reference_actions,
    when,
)
from tephra_desk.gui.action_set import Menus
from tephra_desk.gui.cards import (
    adding,
    attacks,
    by_hand,
    conditions,
    deeds,
    harm,
    preparing,
    rewards,
    rolls,
    setting_up,
)
from tephra_desk.gui.declaring import ANYWHERE, FIELD, LIVE, ROSTERS, SHEETS, card, does, within
from tephra_desk.rulesets.tephra import abilities, gear
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.describe import points_left
from tephra_desk.rulesets.tephra.influences import flagged

NEXT = does("End turn", "N", quick.next_turn, when.anybody)
ATTACK = card("Attack", "A", attacks.attack, suggested=when.running)
DAMAGE = card("Damage", "D", harm.damage, where=ROSTERS)
STATUS = card(
    "Add a status", "S", conditions.status, suggested=when.preparing, short="Status", where=ROSTERS
)
COVER = card("Cover", "C", conditions.cover, suggested=when.preparing, where=FIELD)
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
REMOVE = does("Remove", "Del", quick.remove, when.selected, where=SHEETS)
UNDO, REDO = within(
    ANYWHERE,
    does("Undo", "Ctrl+Z", lambda w: w.session.undo(), lambda s: s.is_open and s.desk.next_undo),
    does(
        "Redo",
        "Ctrl+Y Ctrl+Shift+Z",
        lambda w: w.session.redo(),
        lambda s: s.is_open and s.desk.next_redo,
    ),
)
NEW_SAGA, OPEN_SAGA, SAMPLE_SAGA, RESTORE, MENU = within(
    ANYWHERE,
    does("New saga…", "Ctrl+Shift+N", lambda w: w.files.ask_new(), when.always),
    does("Open a saga…", "Ctrl+O", lambda w: w.files.ask_open(), when.always),
    does("Try the sample saga", "", lambda w: w.files.open_sample(), when.always),
    does("Restore a backup…", "", lambda w: w.files.ask_restore(), when.always),
    does("Menu", "F10", lambda w: w.top_bar.open_menu(), when.always),
)

MENUS: Menus = {
    "Saga": [
        [NEW_SAGA, OPEN_SAGA, SAMPLE_SAGA],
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
            does("Print the narrator's screen…", "", prepping.print_screen, where=ANYWHERE),
        ],
        [card("House rules", "", by_hand.house_rules, when.saga_open, where=ANYWHERE)],
        [UNDO, REDO],
        [does("Quit", "Ctrl+Q", lambda w: w.close(), when.always, where=ANYWHERE)],
    ],
    "Fight": [
        [
            NEXT,
            prep_actions.LAUNCH,
            prep_actions.FORECAST,
            does("Bring in the party", "", prepping.muster, when.party_is_missing, when.setting_up),
            card(
                "Add combatants",
                "+ Ins",
                adding.add,
                when.saga_open,
                when.setting_up,
                "Add",
                ROSTERS,
            ),
            does(
                "Add with a stat block…",
                "Shift+F2",
                quick.new_sheet,
                suggested=when.setting_up,
                where=ROSTERS,
            ),
            card(
                "A name and a mannerism", "F3", preparing.stranger, when.saga_open, where=ANYWHERE
            ),
        ],
        [
            card(
                "Roll priority early",
                "",
                setting_up.roll_priority,
                when.can_start,
                when.setting_up,
                where=FIELD,
            ),
            card(
                "Title, light and terrain",
                "L",
                by_hand.scene,
                when.saga_open,
                when.setting_up,
                where=FIELD,
            ),
            does("Update stat blocks from the library", "", prepping.refit, when.anybody),
            card("End the fight", "Ctrl+E", setting_up.end_fight, when.running, when.one_side_left),
        ],
        within(
            LIVE,
            card("Breather", "B", harm.breather, suggested=when.at_rest),
            card("Days of rest or downtime", "Ctrl+B", harm.rest, suggested=when.at_rest),
            card(
                "Award experience, money or a story",
                "F6",
                rewards.award,
                when.saga_open,
                when.at_rest,
                "Award",
            ),
        ),
        [
            card(
                "Loot the defeated", "F7", rewards.loot, suggested=when.there_is_loot, short="Loot"
            ),
            card("New fight", "Ctrl+N", setting_up.new_fight, when.saga_open, when.over),
        ],
    ],
    "Act": [
        [
            ATTACK,
            card(
                "Squad volley",
                "Ctrl+A",
                attacks.volley,
                suggested=when.if_actor(lambda c: c.squad),
                short="Volley",
            ),
            card("Grab", "G", attacks.grab, suggested=when.running),
            card("Throw", "", attacks.throw, suggested=when.holding),
            card("Let go", "", attacks.let_go, suggested=when.holding),
            card("Break free", "", attacks.break_free, suggested=when.if_granted("break-free")),
            card("Sunder", "X", attacks.sunder, suggested=when.running),
            card(
                "Coup de grace",
                "V",
                attacks.coup_de_grace,
                suggested=when.if_anyone(lambda c: flagged(c, "helpless")),
            ),
        ],
        [
            card("Move", "M", deeds.move, suggested=when.running),
            card("Stand up", "U", deeds.stand, suggested=when.if_granted("stand")),
            card("Stance", "E", deeds.stance, suggested=when.running, where=FIELD),
            card(
                "Take total cover, or hide",
                "T",
                deeds.take_cover,
                suggested=when.if_actor(lambda c: book().cover[c.cover.degree].hiding is not None),
                where=FIELD,
            ),
        ],
        [
            card(
                "Ready",
                "Y",
                deeds.ready,
                suggested=when.if_actor(lambda c: any(a.needs_readying for a in gear.arms(c))),
            ),
            card(
                "Draw, pick up or drop", "I", deeds.handle_item, suggested=when.if_actor(gear.items)
            ),
            card(
                "Pay to end a status",
                "F",
                conditions.treat,
                suggested=when.if_anyone(lambda c: any(map(points_left, c.effects))),
            ),
            card(
                "Overcome fear",
                "",
                conditions.overcome_fear,
                suggested=when.if_granted("overcome-fear"),
            ),
            card(
                "Specialty",
                "Ctrl+U",
                deeds.special,
                suggested=when.if_actor(lambda c: abilities.usable(c, "action")),
            ),
            card("Spend points", "P", deeds.spend, suggested=when.running),
        ],
    ],
    "Roll": [
        [
            card(
                "Attribute roll or resist",
                "K",
                rolls.check,
                suggested=when.always,
                short="Roll",
                where=LIVE,
            ),
            card("Opposed roll", "Ctrl+K", rolls.opposed, where=LIVE),
            card("Social tells", "", rolls.tell),
            card(
                "Notice or search",
                "",
                rolls.notice,
                suggested=when.if_anyone(lambda c: c.cover.hiding),
            ),
        ],
    ],
    "Combatant": [
        [
            DAMAGE,
            card("Blast", "", harm.damage, where=LIVE, Blast=2),
            card("Heal", "H", harm.heal, where=ROSTERS),
            card("Fall", "", harm.fall, where=LIVE),
            does("Reflexive attack", "R", quick.reflex, when.selected),
        ],
        [
            STATUS,
            card("Change or remove a status", "Z", conditions.change_status, where=ROSTERS),
            COVER,
        ],
        [
            card("Set numbers", "=", by_hand.set_numbers, where=ROSTERS),
            does("Take a point", "[", lambda w: quick.shift_points(w, -1), when.selected),
            does("Give a point back", "]", lambda w: quick.shift_points(w, 1), when.selected),
            card("Set gear", "", by_hand.set_item, where=FIELD),
            EDIT,
            does("Keep in the library", "", prepping.keep_in_library, when.selected, where=ROSTERS),
        ],
        [does("Give the turn", "J", quick.give_turn, when.running)],
        within(
            FIELD,
            does("Move up the order", "Ctrl+Up", lambda w: quick.shift_order(w, -1), when.selected),
            does(
                "Move down the order", "Ctrl+Down", lambda w: quick.shift_order(w, 1), when.selected
            ),
            card("Squad", "Ctrl+G", setting_up.squad),
            card("Lead an animal", "", setting_up.lead),
            card(
                "Arrive in a later wave",
                "Ctrl+W",
                setting_up.wave,
                suggested=when.preparing,
                short="Wave",
            ),
            card(
                "Ally, neutral or foe", "", setting_up.side, suggested=when.preparing, short="Side"
            ),
            does(
                "Hide from or show to players",
                "W",
                quick.toggle_hidden,
                when.selected,
                when.preparing,
                "Hide",
            ),
        ),
        [
            does("Take out or bring in", "O", quick.toggle_out, when.selected),
            does(
                "Absent or present",
                "O",
                quick.toggle_out,
                when.selected,
                when.always,
                where=["party"],
            ),
            REMOVE,
        ],
    ],
    **character_actions.MENUS,
    **prep_actions.MENUS,
    **reference_actions.MENUS,
    **craft_actions.MENUS,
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
                "Fold or unfold the squad", "Ctrl+F", quick.fold_squad, when.selected, where=FIELD
            ),
            does("Jot a note", "Ctrl+J", lambda w: w.attend_to("Notes")),
        ],
        [does("Restore the layout", "Ctrl+0", lambda w: w.docks.restore_usual(), where=ANYWHERE)],
    ],
    "Help": [
        [
            *within(
                ANYWHERE,
                does("Search", "/ Ctrl+L", lambda w: w.top_bar.finder.setFocus()),
                does("Keys", "F1", quick.show_keys, when.always),
                does("About Tephra Desk", "", quick.show_about, when.always),
            ),
            MENU,
        ]
    ],
}
