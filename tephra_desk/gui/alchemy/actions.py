"""The actions that only an Age of Alchemy saga has, with Tephra's keys where they mean the same."""

from collections.abc import Callable

from tephra_desk.gui import actions, when
from tephra_desk.gui.action_set import Rule
from tephra_desk.gui.alchemy import errands
from tephra_desk.gui.alchemy.cards import attacks, by_hand, deeds, harm, rolls, ships
from tephra_desk.gui.alchemy.typed import session_of
from tephra_desk.gui.cards import rewards
from tephra_desk.gui.declaring import FIELD, LIVE, ROSTERS, SHEETS, card, does, within
from tephra_desk.gui.session import AnySession
from tephra_desk.rulesets.alchemy.fighting import repertoire
from tephra_desk.rulesets.alchemy.fighting.actions import helpless
from tephra_desk.rulesets.alchemy.state import DYING, UNCONSCIOUS, Combatant


def _if_actor(test: Callable[[Combatant], object]) -> Rule:
    return when.if_actor(test)


def _if_anyone(test: Callable[[Combatant], object]) -> Rule:
    return when.if_anyone(test)


def _if_able(test: Callable[[Combatant], object] = lambda _one: True) -> Rule:
    return _if_actor(lambda c: not helpless(c) and test(c))


def _if_able_to_strike(test: Callable[[Combatant], object] = lambda _one: True) -> Rule:
    """Some of the dying keep their minor actions, but none a major one."""
    return _if_able(lambda c: not c.has(DYING) and test(c))


def _can_save_a_friend(session: AnySession) -> object:
    if when.at_rest(session) and deeds.gears_to_mend(session.fight):
        return True
    if when.over(session):
        return any(one.is_adventurer for one in deeds.rescuers(session.fight))
    return _if_able_to_strike(lambda c: deeds.dying_friends(session.fight, c))(session)


def _can_finish_an_enemy(session: AnySession) -> object:
    def has_victim(actor: Combatant) -> object:
        victim = _if_anyone(
            lambda c: c.has(DYING, UNCONSCIOUS) and c.allegiance != actor.allegiance
        )
        return victim(session)

    return _if_able_to_strike(has_victim)(session)


_A_SHIP, _A_SHIP_ACTS = _if_anyone(lambda c: c.is_ship), _if_actor(lambda c: c.is_ship)

ATTACK = card("Attack", "A", attacks.attack, suggested=_if_able_to_strike())
CAST = card(
    "Cast a spell",
    "C",
    deeds.cast,
    suggested=_if_able_to_strike(repertoire.spells),
    short="Cast",
    where=LIVE,
)
DAMAGE = card("Damage", "D", harm.damage, where=ROSTERS)
CONDITION = card(
    "Add a condition",
    "S",
    harm.condition,
    suggested=when.preparing,
    short="Condition",
    where=ROSTERS,
)
BUILD, REBUILD, SHIPYARD = within(
    SHEETS,
    does(
        "Build a character…",
        "Ctrl+Shift+B",
        lambda w: errands.build(w, None),
        suggested=lambda s: s.workspace == "party",
    ),
    does(
        "Open in the builder…",
        "Ctrl+F2",
        lambda w: errands.build(w, session_of(w).selected),
        when.selected,
    ),
    does(
        "Build a ship…",
        "Ctrl+Shift+V",
        errands.build_a_ship,
        suggested=lambda s: s.workspace == "party",
        short="Shipyard",
    ),
)

MENUS = actions.menus(
    priority="initiative",
    house_rules=by_hand.house_rules,
    scene=card("Title and round", "L", by_hand.scene, when.saga_open, when.setting_up, where=FIELD),
    resting=[
        card("Breather", "B", harm.breather, suggested=when.at_rest),
        card("Nights or hours of rest", "Ctrl+B", harm.rest, suggested=when.at_rest),
        card(
            "Award experience or money", "F6", rewards.award, when.saga_open, when.at_rest, "Award"
        ),
    ],
    acts={
        "Act": [
            [
                ATTACK,
                card(
                    "Squad volley",
                    "Ctrl+A",
                    attacks.volley,
                    suggested=_if_actor(lambda c: c.squad),
                    short="Volley",
                ),
                CAST,
                card(
                    "Coup de grace",
                    "V",
                    attacks.coup_de_grace,
                    suggested=_can_finish_an_enemy,
                ),
                card("First aid", "F", deeds.first_aid, suggested=_can_save_a_friend, where=LIVE),
            ],
            [
                card("Move", "M", deeds.move, suggested=_if_able()),
                card("Reload", "Y", attacks.reload, suggested=_if_able(lambda c: c.fired)),
                card(
                    "Draw or stow",
                    "I",
                    attacks.ready,
                    suggested=_if_able(lambda c: c.sheet.weapons),
                ),
            ],
            [
                card(
                    "Another action or a power",
                    "P Ctrl+U",
                    deeds.use,
                    suggested=_if_able(),
                    short="Action or power",
                    where=LIVE,
                ),
                card(
                    "Use a potion or grenade",
                    "Ctrl+X",
                    deeds.use_an_item,
                    suggested=_if_able(lambda c: c.sheet.consumables),
                    short="Potion or grenade",
                    where=LIVE,
                ),
            ],
        ],
        "Roll": [
            within(
                LIVE,
                card("Ability test", "K", rolls.plain, suggested=when.always, short="Test"),
                card("Opposed test", "Ctrl+K", rolls.opposed),
                card("Advanced test", "Ctrl+Shift+K", rolls.advanced),
            )
        ],
    },
    combatant=[
        [DAMAGE, card("Heal", "H", harm.heal, where=ROSTERS)],
        [CONDITION, card("End a condition", "Z", harm.clear, where=ROSTERS)],
        [card("Set numbers", "=", by_hand.set_numbers, where=ROSTERS)],
    ],
    more={
        "Character": [[BUILD, REBUILD]],
        "Ship": [
            [
                card("Come about", "T", ships.come_about, _A_SHIP, _A_SHIP_ACTS),
                card("Board", "G", ships.board, _A_SHIP, _A_SHIP_ACTS),
                card("Take a prize", "X", ships.prize, _A_SHIP, _if_anyone(lambda c: c.is_beaten)),
            ],
            [card("Load or unload cargo", ";", ships.cargo, _A_SHIP, where=ROSTERS), SHIPYARD],
        ],
    },
)
