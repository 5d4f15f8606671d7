"""Lights that are carried (pp. 224, 258). The worse light on two opponents counts for both."""

from tephra_desk.rulesets.tephra.cases import Case

_GLOW_PER_MARQUE = 5
BEAM_PER_MARQUE = 25


def glow_shows_both(case: Case) -> bool:
    return _shows_both(case, _GLOW_PER_MARQUE * case.effect.tier)


def beam_shows_both(case: Case) -> bool:
    return _shows_both(case, case.effect.amount or BEAM_PER_MARQUE)


def _shows_both(case: Case, feet: int) -> bool:
    scene, moment = case.moment.scene, case.moment
    if scene is None:
        return False
    return all(
        scene.field_for(who).lighting == "clear"
        or scene.within(case.owner.id, who, feet, moment.attack)
        for who in (moment.who, moment.against)
        if who
    )
