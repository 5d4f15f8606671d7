"""Who can hurt whom: each kind of combatant's attack on each kind of foe."""

from random import Random

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.interview import Interview
from tephra_desk.forecast.records import Trial
from tephra_desk.rulesets.tephra import gear
from tephra_desk.rulesets.tephra.commands import Attack
from tephra_desk.rulesets.tephra.odds import Odds, odds_of
from tephra_desk.rulesets.tephra.state import Combatant, Cover

Matrix = dict[str, dict[str, Odds | None]]  # By attacker, and then by target.


def matrices(trial: Trial) -> tuple[Matrix, Matrix]:
    """The party's attacks and the foes', with the weapon in hand, in the open."""
    sides: dict[str, dict[str, Combatant]] = {"ally": {}, "foe": {}, "neutral": {}}
    for one in trial.fight.combatants:
        if one.in_play or one.is_waiting:
            calm = tuple(effect for effect in one.effects if effect.status != "off-guard")
            ready = replace(one, out=False, arrives=None, spot=None, cover=Cover(), effects=calm)
            sides[one.allegiance].setdefault(one.sheet.name, ready)

    def odds(one: Combatant, other: Combatant) -> Odds | None:
        fight = replace(trial.fight, combatants=(one, other), board=None, phase="set-up")
        command = Attack(
            who=one.name, target=other.name, weapon=gear.usual_arm(one).label, override=True
        )
        try:
            return odds_of(fight, command, trial.house_rules, Interview(Random(0), bool))
        except RefusedError:
            return None

    ours, theirs = (
        {
            name: {n: odds(one, other) for n, other in sides[b].items()}
            for name, one in sides[a].items()
        }
        for a, b in (("ally", "foe"), ("foe", "ally"))
    )
    return ours, theirs
