"""A trial made ready to be fought many times."""

from collections.abc import Callable, Iterable

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tephra_desk.forecast.drill import Drill, drill_for
from tephra_desk.forecast.records import CALLED_WAVES_ROUND, Trial
from tephra_desk.forecast.table import with_habits
from tephra_desk.rulesets.tephra.state import Combatant, Fight


class Lineup(Struct, frozen=True):
    trial: Trial
    drills: dict[int, Drill]  # By id, of those who have a foe.


def uses_the_map(fight: Fight) -> bool:
    """Only if everybody is on it."""
    here = (one for one in fight.combatants if one.in_play or one.is_waiting)
    return bool(fight.board) and all(one.spot for one in here)


def adventurers_of(fight: Fight) -> list[Combatant]:
    return [c for c in fight.combatants if c.is_adventurer and c.in_play and not c.sheet.machine]


def lined_up(trial: Trial, spread: Callable[..., Iterable[Drill]] = map) -> Lineup:
    """Those of a kind have one sheet and one drill. `spread` may share the slow drills out."""
    mapped, everyone = uses_the_map(trial.fight), []
    firsts: dict[bytes, Combatant] = {}
    model_of: dict[int, int] = {}
    for one in trial.fight.combatants:
        habitual = replace(one, sheet=with_habits(one))
        first = firsts.setdefault(msgspec.json.encode((habitual.sheet, one.allegiance)), habitual)
        model_of[one.id] = first.id
        arrives = CALLED_WAVES_ROUND if one.arrives == 0 else one.arrives
        spot = one.spot if mapped else None
        everyone.append(replace(one, sheet=first.sheet, arrives=arrives, spot=spot))
    models = [one for one in firsts.values() if any(map(one.is_against, everyone))]
    foes = [_usual_foe(one, everyone) for one in models]
    drilled = spread(drill_for, models, foes, [trial.house_rules] * len(models))
    own = {one.id: drill for one, drill in zip(models, drilled, strict=True)}
    board = trial.fight.board if mapped else None
    fight = replace(trial.fight, combatants=tuple(everyone), board=board)
    drills = {who: own[model] for who, model in model_of.items() if model in own}
    return Lineup(replace(trial, fight=fight), drills)


def _usual_foe(one: Combatant, everyone: list[Combatant]) -> Combatant:
    foes = sorted(filter(one.is_against, everyone), key=lambda foe: foe.sheet.hp)
    return foes[len(foes) // 2]
