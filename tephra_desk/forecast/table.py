"""The table of a simulated fight: it rolls every die, and makes the usual choices."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from tephra_desk.core.questions import ChoiceQuestion, Roll, RollQuestion, thrown
from tephra_desk.core.report import Working
from tephra_desk.rulesets.tephra import gear
from tephra_desk.rulesets.tephra.influences import abilities_of
from tephra_desk.rulesets.tephra.reflexes import REFLEXIVE_ATTACK
from tephra_desk.rulesets.tephra.sheet import Policy, Sheet
from tephra_desk.rulesets.tephra.state import Combatant, Fight
from tephra_desk.rulesets.tephra.vocabulary import Ability

_IN_DEFENSE = ("targeted", "was-hit", "struck", "damaging", "injury", "evaded", "failed-resist")


class Table:
    def __init__(self, dice: Random, fight: Fight) -> None:
        self.fight = fight  # As the command in hand found it.
        self.listens = False
        self.used: set[str] = set()
        self._dice = dice

    def rolls(self, questions: Sequence[RollQuestion]) -> tuple[Roll, ...]:
        return tuple([thrown(question, self._dice) for question in questions])

    def has_answer(self, purpose: str) -> bool:
        return False

    def choose(self, question: ChoiceQuestion) -> bool | str:
        if question.kind != "reaction":
            return question.default
        taken = bool(question.default) or self._is_worth_it(question)
        if taken:
            self.used.add(question.purpose)
        return taken

    def tell(self, entry: Working) -> None:
        """The log is in each command's outcome."""

    def _is_worth_it(self, question: ChoiceQuestion) -> bool:
        """In one's own defense, and with points that the next attack does not need."""
        owner = self.fight.named(question.chooser)
        ability = abilities_of(owner).get(question.purpose)
        spare = max(owner.ap - gear.usual_arm(owner).cost, 0)
        return ability is not None and _is_defensive(ability) and ability.cost <= spare


def with_habits(one: Combatant) -> Sheet:
    """Reactions that would never be taken are not offered."""
    known = abilities_of(one).values()
    idle = (a.name for a in known if a.activation == "reaction" and not _is_defensive(a))
    never: dict[str, Policy] = dict.fromkeys((*idle, REFLEXIVE_ATTACK), "never")
    return replace(
        one.sheet, reactions=never | {k: v for k, v in one.sheet.reactions.items() if v != "ask"}
    )


def _is_defensive(ability: Ability) -> bool:
    plain = ability.support == "automated" and (ability.cost > 0 or not ability.cost_words)
    return plain and ability.whose == "own" and ability.on in _IN_DEFENSE
