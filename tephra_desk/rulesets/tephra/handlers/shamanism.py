"""Shamanism (pp. 156-159), but for its swarms."""

from tephra_desk.core.modifiers import plain, total
from tephra_desk.rulesets.tephra import cover, deeds, dice, effects, gear, points
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.influences import find_status
from tephra_desk.rulesets.tephra.moments import Moment
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.values import attack_of
from tephra_desk.rulesets.tephra.vocabulary import AddStatus, Strike

_CALMED = "calmed-beast"


def control_beast(use: Use, who: int) -> None:
    scene, held = use.scene, find_status(use.scene[who], _CALMED)
    rival = scene.fight.get(held.source) if held else None
    if held and rival and rival.in_play and rival.id != use.owner:
        if not _outmatches(use, rival.id):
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


def can_join_in(case: Case) -> bool:
    arm, prey = gear.weapon_for(case.owner, "melee"), case.role("target")
    if arm is None or prey is None or not prey.in_play or cover.why_untargetable(prey, None):
        return False
    return not points.why_not(case.in_use().scene.fight, case.owner, arm.cost, "react")


def join_in(use: Use, who: int) -> None:
    """At the weapon's own cost, which TOML has no way to say."""
    deeds.strike(use, Strike(cost="weapon"), who)


def cover_from_weather(case: Case) -> int:
    attack, scene = attack_of(case), case.in_use().scene
    degree = attack.command.cover or scene[attack.target].cover.degree
    bonuses = cover.evade_bonus(degree, scene.fight.field, ranged=attack.ranged)
    return total(bonus for bonus in bonuses if bonus.label == "weather")


def _outmatches(use: Use, rival: int) -> bool:
    scene, row = use.scene, use.scene.key(use.owner, "opposed-row")
    questions = [
        dice.question(scene, who, "shamanism", row, Moment(against=other), purpose="opposed")
        for who, other in ((use.owner, rival), (rival, use.owner))
    ]
    mine, theirs = (roll.total for roll in dice.throw(scene, questions))
    won = dice.prevails(scene, use.owner, mine, rival, theirs)
    totals = f"shamanism {plain(mine)} against {plain(theirs)}"
    use.say(use.owner, f"{'beats' if won else 'loses to'} {scene[rival].name}: {totals}")
    return won
