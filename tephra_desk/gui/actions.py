"""Every action of the window, declared once with its label, keys and enabling rule."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from tephra_desk.gui import quick
from tephra_desk.gui.action_set import Action, Menus, Rule
from tephra_desk.gui.cards import attacks, by_hand, conditions, deeds, harm, rolls, setting_up
from tephra_desk.gui.cards.form import Card
from tephra_desk.gui.session import Session
from tephra_desk.rulesets.tephra import abilities, gear
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.describe import points_left
from tephra_desk.rulesets.tephra.influences import flagged, granted_by
from tephra_desk.rulesets.tephra.state import Combatant

if TYPE_CHECKING:
    from tephra_desk.gui.window import Window


def _always(_session: Session) -> bool:
    return True


def _open(session: Session) -> bool:
    return session.is_open


def _anybody(session: Session) -> bool:
    return bool(session.fight.combatants)


def _selected(session: Session) -> bool:
    return bool(session.selection)


def _running(session: Session) -> bool:
    return session.fight.running


def _idle(session: Session) -> bool:
    return not session.fight.running


def _setting_up(session: Session) -> bool:
    return session.fight.phase == "set-up"


def _over(session: Session) -> bool:
    return session.fight.phase == "over"


def _can_start(session: Session) -> bool:
    return _anybody(session) and _idle(session)


def _one_side_left(session: Session) -> bool:
    return len({each.with_party for each in session.fight.combatants if each.in_play}) < 2


def _if_actor(test: Callable[[Combatant], object]) -> Rule:
    def rule(session: Session) -> object:
        actor = session.actor() if session.fight.running else None
        return actor is not None and test(actor)

    return rule


def _if_granted(name: str) -> Rule:
    return _if_actor(lambda actor: any(name in granted_by(effect) for effect in actor.effects))


def _if_anyone(test: Callable[[Combatant], object]) -> Rule:
    return lambda session: any(each.in_play and test(each) for each in session.fight.combatants)


def _holding(session: Session) -> bool:
    actor = session.actor()
    effects = (effect for each in session.fight.combatants for effect in each.effects)
    return actor is not None and any(
        e.status == "grabbed" and e.source == actor.id for e in effects
    )


def _does(
    label: str,
    keys: str,
    run: Callable[["Window"], object],
    enabled: Rule = _open,
    suggested: Rule | None = None,
    short: str = "",
) -> Action:
    return Action(label, keys, run, enabled, suggested, short)


def _card(
    label: str,
    keys: str,
    card: Card,
    enabled: Rule = _anybody,
    suggested: Rule | None = None,
    short: str = "",
    **values: Any,
) -> Action:
    return _does(label, keys, lambda w: w.open_card(card, dict(values)), enabled, suggested, short)


NEXT = _does("End turn", "N", quick.next_turn, _anybody)
ATTACK = _card("Attack", "A", attacks.attack, suggested=_running)
DAMAGE = _card("Damage", "D", harm.damage)
STATUS = _card("Add a status", "S", conditions.status, short="Status")
COVER = _card("Cover", "C", conditions.cover)
EDIT = _does("Edit the stat block…", "F2", quick.edit_sheet, _selected, short="Edit")
UNDO = _does("Undo", "Ctrl+Z", lambda w: w.session.undo(), lambda s: s.is_open and s.desk.next_undo)
REDO = _does(
    "Redo",
    "Ctrl+Y Ctrl+Shift+Z",
    lambda w: w.session.redo(),
    lambda s: s.is_open and s.desk.next_redo,
)
NEW_SAGA = _does("New saga…", "Ctrl+Shift+N", lambda w: w.files.ask_new(), _always)
OPEN_SAGA = _does("Open a saga…", "Ctrl+O", lambda w: w.files.ask_open(), _always)
SAMPLE_SAGA = _does("Try the sample saga", "", lambda w: w.files.open_sample(), _always)
RESTORE = _does("Restore a backup…", "", lambda w: w.files.ask_restore(), _always)
MENU = _does("Menu", "F10", lambda w: w.top_bar.open_menu(), _always)

MENUS: Menus = {
    "Saga": [
        [NEW_SAGA, OPEN_SAGA, SAMPLE_SAGA],
        [
            _does("Save a copy…", "Ctrl+Shift+S", lambda w: w.files.ask_copy()),
            _does("Save elsewhere…", "", lambda w: w.files.ask_elsewhere()),
            RESTORE,
        ],
        [
            _does("Export the saga as JSON…", "", lambda w: w.files.ask_json()),
            _does("Export fight as a script…", "", lambda w: w.files.ask_script()),
            _does("Copy the whole log", "Ctrl+Shift+C", lambda w: w.log.copy_all()),
        ],
        [_card("House rules", "", by_hand.house_rules, _open)],
        [UNDO, REDO],
        [_does("Quit", "Ctrl+Q", lambda w: w.close(), _always)],
    ],
    "Fight": [
        [
            NEXT,
            _card("Add combatants", "+ Ins", setting_up.add, _open, _setting_up),
            _does("Add with a stat block…", "Shift+F2", quick.new_sheet, _open, _setting_up),
            _card("Roll priority early", "", setting_up.roll_priority, _can_start, _setting_up),
            _card("Title, light and terrain", "L", by_hand.scene, _open, _setting_up),
            _card("End the fight", "Ctrl+E", setting_up.end_fight, _running, _one_side_left),
        ],
        [
            _card("Breather", "B", harm.breather, suggested=_over),
            _card("Days of rest", "Ctrl+B", harm.rest, suggested=_over),
        ],
        [_card("New fight", "Ctrl+N", setting_up.new_fight, _open, _over)],
    ],
    "Act": [
        [
            ATTACK,
            _card("Grab", "G", attacks.grab, suggested=_running),
            _card("Throw", "", attacks.throw, suggested=_holding),
            _card("Let go", "", attacks.let_go, suggested=_holding),
            _card("Break free", "", attacks.break_free, suggested=_if_granted("break-free")),
            _card("Sunder", "X", attacks.sunder, suggested=_running),
            _card(
                "Coup de grace",
                "V",
                attacks.coup_de_grace,
                suggested=_if_anyone(lambda c: flagged(c, "helpless")),
            ),
        ],
        [
            _card("Move", "M", deeds.move, suggested=_running),
            _card("Stand up", "U", deeds.stand, suggested=_if_granted("stand")),
            _card("Stance", "E", deeds.stance, suggested=_running),
            _card(
                "Take total cover, or hide",
                "T",
                deeds.take_cover,
                suggested=_if_actor(lambda c: book().cover[c.cover.degree].hiding is not None),
            ),
        ],
        [
            _card(
                "Ready",
                "Y",
                deeds.ready,
                suggested=_if_actor(lambda c: any(a.needs_readying for a in gear.arms(c))),
            ),
            _card("Draw, pick up or drop", "I", deeds.handle_item, suggested=_if_actor(gear.items)),
            _card(
                "Pay to end a status",
                "F",
                conditions.treat,
                suggested=_if_anyone(lambda c: any(map(points_left, c.effects))),
            ),
            _card(
                "Overcome fear",
                "",
                conditions.overcome_fear,
                suggested=_if_granted("overcome-fear"),
            ),
            _card(
                "Special action",
                "",
                deeds.special,
                suggested=_if_actor(lambda c: abilities.usable(c, "action")),
            ),
            _card("Spend points", "P", deeds.spend, suggested=_running),
        ],
    ],
    "Roll": [
        [
            _card("Attribute roll or resist", "K", rolls.check, suggested=_always, short="Roll"),
            _card("Opposed roll", "Ctrl+K", rolls.opposed),
            _card("Social tells", "", rolls.tell),
            _card(
                "Notice or search", "", rolls.notice, suggested=_if_anyone(lambda c: c.cover.hiding)
            ),
        ],
    ],
    "Combatant": [
        [
            DAMAGE,
            _card("Blast", "", harm.damage, Blast=2),
            _card("Heal", "H", harm.heal),
            _card("Fall", "", harm.fall),
            _does("Reflexive attack", "R", quick.reflex, _selected),
        ],
        [STATUS, _card("Change or remove a status", "Z", conditions.change_status), COVER],
        [
            _card("Set numbers", "=", by_hand.set_numbers),
            _does("Take a point", "[", lambda w: quick.shift_points(w, -1), _selected),
            _does("Give a point back", "]", lambda w: quick.shift_points(w, 1), _selected),
            _card("Set gear", "", by_hand.set_item),
            EDIT,
        ],
        [
            _does("Give the turn", "J", quick.give_turn, _running),
            _does("Move up the order", "Ctrl+Up", lambda w: quick.shift_order(w, -1), _selected),
            _does("Move down the order", "Ctrl+Down", lambda w: quick.shift_order(w, 1), _selected),
            _card("Squad", "Ctrl+G", setting_up.squad),
            _card("Lead an animal", "", setting_up.lead),
        ],
        [
            _does("Hide from or show to players", "W", quick.toggle_hidden, _selected),
            _does("Take out or bring back", "O", quick.toggle_out, _selected),
            _does("Remove", "Del", quick.remove, _selected),
        ],
    ],
    "View": [
        [
            _does("Select the next", "Down", lambda w: quick.step_selection(w, 1), _anybody),
            _does("Select the previous", "Up", lambda w: quick.step_selection(w, -1), _anybody),
            _does("Select the whole squad", "Q", quick.select_squad, _selected),
            _does("Fold or unfold the squad", "Ctrl+F", quick.fold_squad, _selected),
        ],
        [_does("Restore the layout", "Ctrl+0", lambda w: w.docks.restore_usual(), _open)],
    ],
    "Help": [
        [
            _does("Find an action or a rule", "/", lambda w: w.top_bar.finder.setFocus(), _open),
            _does("Keys", "F1", quick.show_keys, _always),
            MENU,
        ]
    ],
}
