"""Between cards: who could act out of turn at this moment."""

from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from tephra_desk.gui import theme
from tephra_desk.gui.cards.form import ACTOR
from tephra_desk.gui.panels.action import ActionPanel
from tephra_desk.gui.session import Session as AnySession
from tephra_desk.gui.tephra.cards import attacks, deeds
from tephra_desk.gui.tephra.policies import offer_policies
from tephra_desk.gui.tephra.typed import Session, session_of
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.gui.widgets.flow import Flow
from tephra_desk.gui.widgets.text import Label
from tephra_desk.rulesets.tephra.reflexes import (
    OPEN_TO,
    REFLEXIVE_ATTACK,
    REFLEXIVE_BLOW,
    SHOT,
    affordable,
    ready_arms,
)
from tephra_desk.rulesets.tephra.state import Combatant
from tephra_desk.rulesets.tephra.vocabulary import Ability

if TYPE_CHECKING:
    from tephra_desk.gui.window import Window

_MOST_SHOWN = 12
_STEPS_OPEN = 3  # An opening is still meant after another has answered it.


def there_is_an_opening(session: AnySession) -> bool:
    return session.fight.running and any(
        line.text.startswith(OPEN_TO) for line in session.desk.log(1)
    )


def attack_out_of_turn(window: "Window") -> None:
    """The answer to an opening; failing one, the selected attacks whoever is acting."""
    if _takes_an_offer(window.action) or window.action.insists():
        return
    session = session_of(window)
    attacker, named = session.selection[0], {each.name: each for each in session.fight.combatants}
    latest = reversed(session.desk.log(_STEPS_OPEN))
    this_turn = list(takewhile(lambda line: line.kind not in ("turn", "heading"), latest))
    just_now = [] if window.action.selected_since_step else session.desk.log(1)
    for place, line in enumerate(this_turn):
        exposed = named.get(line.subject)
        if not (line.text.startswith(OPEN_TO) and exposed and exposed.in_play):
            continue
        ranged = line.text.startswith(f"{OPEN_TO} {SHOT}")
        if exposed == attacker or line in just_now:  # Nobody has been chosen to answer it.
            answered = {each.subject for each in this_turn[:place] if each.kind == "action"}
            able = (
                each
                for each in (attacker, *named.values())
                if each.name not in answered
                and ready_arms(session.fight, each, exposed, ranged=ranged)
            )
            attacker = next(able, attacker)
        if exposed.allegiance != attacker.allegiance:
            _answer(window, attacker, exposed, ranged=ranged)
            return
    acting = session.last_to_act()
    if acting and acting.in_play and acting.allegiance != attacker.allegiance:
        session.select([acting.id])
    window.open_card(attacks.attack, {ACTOR: attacker.id})


def _takes_an_offer(cards: ActionPanel) -> bool:
    """The open card's next reflexive attack, as on a move out of cover."""
    for place, choice in enumerate(cards.card.offers.choices if cards.draft else ()):
        if (
            choice.question.purpose.startswith((REFLEXIVE_ATTACK, REFLEXIVE_BLOW))
            and not choice.chosen
        ):
            cards.card.offers.flip(place)
            return True
    return False


def _answer(window: "Window", attacker: Combatant, exposed: Combatant, *, ranged: bool) -> None:
    """With a weapon that suits the opening."""
    session = session_of(window)
    values: dict[str, object] = {ACTOR: attacker.id}
    if arms := ready_arms(session.fight, attacker, exposed, ranged=ranged):
        arm = min(arms, key=lambda arm: arm.index != attacker.wielding)
        values |= {"Weapon": arm.label, "Thrown": ranged and arm.is_melee}
    session.select([exposed.id])
    window.open_card(attacks.attack, values)


def _is_worth_showing(one: Combatant, ability: Ability) -> bool:
    """A reaction waits for the card that it answers, unless no card would ever offer it."""
    if ability.activation == "reaction":
        return one.sheet.reactions.get(ability.name) == "never"
    return one.turn != "now"


class ReflexStrip(Flow):
    def __init__(self, session: Session, cards: ActionPanel) -> None:
        super().__init__(gap=4)
        self._session, self._cards = session, cards
        self._shown: list[tuple[Combatant, Ability]] = []
        self._buttons: list[KeyButton] = []
        self._title, self._more = Label("Can react", "small", "dim"), Label("", "small", "dim")
        for label in (self._title, self._more):
            label.setMinimumHeight(theme.px(24))

    def refresh(self) -> None:
        kinds = {
            (one.squad or one.id, ability.name): (one, ability)
            for one, ability in affordable(self._session.fight)
            if _is_worth_showing(one, ability)
        }
        found = sorted(
            kinds.values(), key=lambda pair: pair[0].sheet.reactions.get(pair[1].name) == "never"
        )
        self._shown = found[:_MOST_SHOWN]
        while len(self._buttons) < len(self._shown):
            self._buttons.append(KeyButton(look="small"))
            self._buttons[-1].clicked.connect(partial(self._click, len(self._buttons) - 1))
        for button, (one, ability) in zip(self._buttons, self._shown, strict=False):
            policy = one.sheet.reactions.get(ability.name, "")
            how = "Click to have it offered again." * (ability.activation == "reaction")
            label = f"{one.squad or one.name} · {ability.name}"
            button.present(label, policy or f"{ability.cost} AP", hint=f"{ability.summary} {how}")
        self._more.setText(f"and {len(found) - _MOST_SHOWN} more")
        shown: list[QWidget] = [self._title, *self._buttons[: len(self._shown)]]
        self.arrange((shown + [self._more] * (len(found) > _MOST_SHOWN)) * bool(found))

    def _click(self, place: int, _checked: bool = False) -> None:
        one, ability = self._shown[place]
        if ability.activation == "reaction":
            offer_policies(self._session, one, ability.name, self._buttons[place])
        else:
            self._cards.open(deeds.special, {ACTOR: one.id, deeds.ABILITY: ability.name})
