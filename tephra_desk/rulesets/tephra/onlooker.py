"""Looking a number up among the others in a fight, with no dice and no questions."""

from collections.abc import Sequence

from tephra_desk.core.questions import ChoiceQuestion, Roll, RollQuestion
from tephra_desk.core.report import Working
from tephra_desk.rulesets.tephra.cases import UnknownWithoutPlayError
from tephra_desk.rulesets.tephra.house_rules import HouseRules
from tephra_desk.rulesets.tephra.moments import Moment
from tephra_desk.rulesets.tephra.referee import Referee
from tephra_desk.rulesets.tephra.state import Combatant, Fight


class _Onlooker:
    listens = False

    def rolls(self, questions: Sequence[RollQuestion]) -> tuple[Roll, ...]:
        raise UnknownWithoutPlayError

    def has_answer(self, purpose: str) -> bool:
        return False

    def choose(self, question: ChoiceQuestion) -> bool | str:
        raise UnknownWithoutPlayError

    def tell(self, entry: Working) -> None:
        """Nobody is watching."""


def moment_at_rest(fight: Fight, house_rules: HouseRules, one: Combatant) -> Moment:
    return Referee(fight, house_rules, _Onlooker(), override=False).moment(one.id)
