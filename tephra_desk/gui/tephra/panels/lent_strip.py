"""Between cards: who has been lent an attack that lapses with this turn."""

from functools import partial

from tephra_desk.gui import theme
from tephra_desk.gui.cards.form import ACTOR
from tephra_desk.gui.panels.action import ActionPanel
from tephra_desk.gui.tephra.cards import attacks
from tephra_desk.gui.tephra.typed import Session
from tephra_desk.gui.widgets.button import KeyButton
from tephra_desk.gui.widgets.flow import Flow
from tephra_desk.gui.widgets.text import Label
from tephra_desk.rulesets.tephra.influences import rule_of
from tephra_desk.rulesets.tephra.reflexes import MOST_NAMED, lent_attacks
from tephra_desk.rulesets.tephra.state import Combatant, Effect


class LentStrip(Flow):
    def __init__(self, session: Session, cards: ActionPanel) -> None:
        super().__init__(gap=4)
        self._session, self._cards = session, cards
        self._shown: list[tuple[Combatant, Effect]] = []
        self._buttons: list[KeyButton] = []
        self._title = Label("Before this turn ends", "small", "dim")
        self._title.setMinimumHeight(theme.px(24))

    def refresh(self) -> None:
        self._shown = lent_attacks(self._session.fight)[:MOST_NAMED]
        while len(self._buttons) < len(self._shown):
            self._buttons.append(KeyButton(look="small"))
            self._buttons[-1].clicked.connect(partial(self._click, len(self._buttons) - 1))
        for button, (one, effect) in zip(self._buttons, self._shown, strict=False):
            rule = rule_of(effect)
            hint = f"{rule.summary} On any card, B chooses who acts."
            button.present(f"{one.name} may attack · {rule.of}", hint=hint)
        self.arrange([self._title, *self._buttons[: len(self._shown)]] if self._shown else [])

    def _click(self, place: int, _checked: bool = False) -> None:
        one, effect = self._shown[place]
        if (source := self._session.fight.get(effect.source)) and source.is_against(one):
            self._session.select([source.id], to_act=False)
        self._cards.open(attacks.attack, {ACTOR: one.id})
