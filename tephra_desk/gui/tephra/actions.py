"""The actions that only a Tephra saga has, and its menus."""

from tephra_desk.gui import actions, when
from tephra_desk.gui.action_set import Menus
from tephra_desk.gui.cards import rewards
from tephra_desk.gui.declaring import ANYWHERE, FIELD, LIVE, ROSTERS, card, does, step, within
from tephra_desk.gui.tephra import character_actions, craft_actions, errands, having
from tephra_desk.gui.tephra.cards import asides, attacks, by_hand, conditions, deeds, harm, rolls
from tephra_desk.gui.tephra.panels import reflex_strip
from tephra_desk.rulesets.tephra import abilities, gear
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.describe import points_left
from tephra_desk.rulesets.tephra.influences import flagged

ATTACK = card("Attack", "A", attacks.attack, suggested=when.running)


DAMAGE = card("Damage", "D", harm.damage, where=ROSTERS)


STATUS = card(
    "Add a status", "S", conditions.status, suggested=when.preparing, short="Status", where=ROSTERS
)


COVER = card("Cover", "C", conditions.cover, suggested=when.preparing, where=FIELD)


FORECAST = does(
    "Forecast…", "F12", errands.show_forecast, when.anybody, when.preparing, where=FIELD
)
IMPORT = does(
    "Import…", "Ctrl+I", errands.bring_in, suggested=when.at_rest, where=["library", "party"]
)
PASTE, AS_CSV, AS_PACK = within(
    ["library"],
    does("Paste a stat block", "Ctrl+V", errands.paste),
    does("Export as CSV…", "", errands.export_csv, short="CSV"),
    does("Export as a pack…", "", errands.export_pack, short="Pack"),
)
_BOOK = [
    does("Link your PDF of the book…", "", lambda w: w.rules.ask_for_pdf(), where=ANYWHERE),
    does("Homebrew…", "Ctrl+Shift+H", errands.open_homebrew, where=ANYWHERE),
    does("Update homebrew in this fight", "", errands.update_homebrew),
]

_ACTS: Menus = {
    "Act": [
        [
            ATTACK,
            card(
                "Squad volley",
                "Ctrl+A",
                attacks.volley,
                suggested=having.if_actor(lambda c: c.squad),
                short="Volley",
            ),
            card("Grab", "G", attacks.grab, suggested=when.running),
            card("Throw", "", attacks.throw, suggested=having.holding),
            card("Let go", "", attacks.let_go, suggested=having.holding),
            card("Break free", "", attacks.break_free, suggested=having.if_granted("break-free")),
            card("Sunder", "X", attacks.sunder, suggested=when.running),
            card(
                "Coup de grace",
                "V",
                attacks.coup_de_grace,
                suggested=having.if_anyone(lambda c: flagged(c, "helpless")),
            ),
        ],
        [
            card("Move", "M", deeds.move, suggested=when.running),
            card("Stand up", "U", deeds.stand, suggested=having.if_granted("stand")),
            card("Stance", "E", deeds.stance, suggested=when.running, where=FIELD),
            card(
                "Take total cover, or hide",
                "T",
                deeds.take_cover,
                suggested=having.if_actor(
                    lambda c: book().cover[c.cover.degree].hiding is not None
                ),
                where=FIELD,
            ),
        ],
        [
            card(
                "Ready",
                "Y",
                deeds.ready,
                suggested=having.if_actor(lambda c: any(a.needs_readying for a in gear.arms(c))),
            ),
            card(
                "Draw, pick up or drop",
                "I",
                deeds.handle_item,
                suggested=having.if_actor(gear.items),
            ),
            card("Ammo: change ammunition", "", deeds.change_ammunition),
            card(
                "Pay to end a status",
                "F",
                conditions.treat,
                suggested=having.if_anyone(lambda c: any(map(points_left, c.effects))),
            ),
            card(
                "Overcome fear",
                "",
                conditions.overcome_fear,
                suggested=having.if_granted("overcome-fear"),
            ),
            card(
                "Specialty",
                "Ctrl+U",
                deeds.special,
                suggested=having.if_actor(lambda c: abilities.usable(c, "action")),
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
                suggested=having.if_anyone(lambda c: c.cover.hiding),
            ),
        ],
    ],
}

MENUS = actions.menus(
    priority="priority",
    printing=[does("Print the narrator's screen…", "", errands.print_screen, where=ANYWHERE)],
    house_rules=by_hand.house_rules,
    preparing=[
        FORECAST,
        card("A name and a mannerism", "F3", asides.stranger, when.saga_open, where=ANYWHERE),
    ],
    scene=card(
        "Title, light and terrain", "L", by_hand.scene, when.saga_open, when.setting_up, where=FIELD
    ),
    resting=[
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
    ],
    acts=_ACTS,
    combatant=[
        [
            DAMAGE,
            card("Blast", "", harm.damage, where=LIVE, Blast=2),
            card("Heal", "H", harm.heal, where=ROSTERS),
            card("Fall", "", harm.fall, where=LIVE),
            does(
                "Reflexive attack",
                "R",
                reflex_strip.attack_out_of_turn,
                when.selected,
                reflex_strip.there_is_an_opening,
            ),
        ],
        [
            STATUS,
            card("Change or remove a status", "Z", conditions.change_status, where=ROSTERS),
            COVER,
        ],
        [
            card("Set numbers", "=", by_hand.set_numbers, where=ROSTERS),
            step(does("Take a point", "[", lambda w: errands.shift_points(w, -1), when.selected)),
            step(
                does("Give a point back", "]", lambda w: errands.shift_points(w, 1), when.selected)
            ),
            card("Set gear", "", by_hand.set_item, where=FIELD),
            card("Lead an animal", "", asides.lead, where=FIELD),
        ],
    ],
    more={
        **character_actions.MENUS,
        "Library": [[PASTE, IMPORT, AS_CSV, AS_PACK]],
        "Book": [_BOOK],
        **craft_actions.MENUS,
    },
)
