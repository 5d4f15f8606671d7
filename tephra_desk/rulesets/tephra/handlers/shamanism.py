"""Shamanism (pp. 156-159), but for its swarms."""

from tephra_desk.core.modifiers import plain, total
from tephra_desk.rulesets.tephra import cover, deeds, dice, effects
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.moments import Moment
from tephra_desk.rulesets.tephra.state import find_status
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.values import attack_of
from tephra_desk.rulesets.tephra.vocabulary import AddStatus
from tephra_desk.table.board import sight

_CALMED = "calmed-beast"
_FIRE_SOAKED_PER_TIER = 3


def control_beast(use: Use, who: int) -> None:
    scene, held = use.scene, find_status(use.scene[who], _CALMED)
    rival = scene.fight.get(held.source) if held else None
    if held and held.source != use.owner:
        if rival and rival.in_play and not _outmatches(use, rival.id):
            return
        effects.lose(scene, who, [held])
    deeds.add_status(use, AddStatus(add=_CALMED), who)


def join_the_shaman(use: Use, who: int) -> None:
    shaman = use.scene.fight.get(use.effect.source)
    if shaman and shaman.allegiance != use.me.allegiance:
        use.scene.change(who, side=shaman.allegiance, handler=None)
        use.scene.say(who, f"takes {shaman.name}'s side.", "result")


def leave_the_shaman(use: Use, who: int) -> None:
    use.scene.change(who, side=None)


def is_better(case: Case) -> bool:
    skills = case.owner.sheet.skills
    return skills.get("shamanism", 0) > skills.get(case.moment.stat, 0)


def cause_is_unknown(case: Case) -> bool:
    """As in a resist that the narrator calls for by hand."""
    return not case.moment.about


def soak_fire(use: Use, who: int) -> None:
    """For fire that passes hit points by."""
    use.moment.amount = max(use.moment.amount - _FIRE_SOAKED_PER_TIER * use.tier(), 0)
    use.say(who, f"takes {use.moment.amount} of it")


def prey_is_in_sight(case: Case) -> bool:
    scene, prey = case.in_use().scene, case.role("target")
    if prey is None or cover.why_untargetable(prey, None):
        return False
    return sight.cover_of(scene.survey, scene.fight, case.owner, prey) != "total"


def cover_from_weather(case: Case) -> int:
    attack, scene = attack_of(case), case.in_use().scene
    degree = attack.command.cover or sight.better(scene[attack.target].cover.degree, attack.screen)
    bonuses = cover.evade_bonus(degree, scene.field_for(attack.target), ranged=attack.ranged)
    return total(bonus for bonus in bonuses if bonus.label == "weather")


def _outmatches(use: Use, rival: int) -> bool:
    scene, row = use.scene, use.scene.key(use.owner, "opposed-row")
    questions = [
        dice.question(scene, who, "shamanism", row, Moment(against=other), purpose="opposed")
        for who, other in ((use.owner, rival), (rival, use.owner))
    ]
    mine, theirs = dice.throw(scene, questions)
    won, tie = dice.prevails(scene, use.owner, mine.total, rival, theirs)
    totals = f"shamanism {plain(mine.total)} against {plain(theirs.total)}{tie}"
    use.say(use.owner, f"{'beats' if won else 'loses to'} {scene[rival].name}: {totals}")
    return won
