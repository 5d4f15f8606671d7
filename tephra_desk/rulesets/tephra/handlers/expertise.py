"""Expertise (pp. 112-115)."""

from tephra_desk.rulesets.tephra import damage, deeds, effects
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.describe import points_left
from tephra_desk.rulesets.tephra.reflexes import announce_opening
from tephra_desk.rulesets.tephra.state import find_status
from tephra_desk.rulesets.tephra.terms import ATTRIBUTES
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.vocabulary import AddStatus

POINTS_FOR_FIRES = 2
SPENT_ON_FIRES = "points on fires"
PATIENT_COST = 3


def has_points_for_fires(case: Case) -> bool:
    return case.owner.tallies.get(SPENT_ON_FIRES, 0) < POINTS_FOR_FIRES


def fight_fire(use: Use, who: int) -> None:
    scene, fire = use.scene, find_status(use.scene[who], "burning")
    if fire is None:
        return
    needed = points_left(fire)
    spent = min(POINTS_FOR_FIRES - use.me.tallies.get(SPENT_ON_FIRES, 0), needed)
    scene.count(use.owner, SPENT_ON_FIRES, spent)
    if spent == needed:
        effects.lose(scene, who, [fire])
        use.say(who, "is no longer burning")
    else:
        effects.amend(scene, who, fire, paid=fire.paid + spent)
        use.say(who, f"is still burning, with {needed - spent} AP to go")


def mends_wounds(case: Case) -> bool:
    """A repair goes to one pool or the other, chosen once."""
    use = case.in_use()
    if "pool" not in use.memory:
        pools = ["wounds", "hit points"] if use.value("other wounds-lost") else ["hit points"]
        use.memory["pool"] = use.scene.picks(use.owner, "repair", "What to repair", pools)
    return bool(use.memory["pool"] == "wounds")


def cunning_is_better(case: Case) -> bool:
    sheet, stat = case.owner.sheet, case.moment.stat
    return stat in ATTRIBUTES and sheet.cunning > sheet.bonus(stat)


def patient_is_a_move_away(case: Case) -> bool:
    use, patient = case.in_use(), case.moment.who
    return not use.scene[patient].dead and use.is_within(patient, use.value("speed"))


def operate(use: Use, who: int) -> None:
    scene = use.scene
    if who != use.owner and scene.fight.running:
        deeds.add_status(use, AddStatus(add="in-surgery", amount=PATIENT_COST), who)
    latest = find_status(scene[who], "latest-wound")
    damage.heal(scene, who, min(use.tier(), latest.amount) if latest else use.tier(), wounds=True)
    deeds.add_status(use, AddStatus(add="operated-on"), who)
    for exposed in dict.fromkeys((use.owner, who)):
        # After First Aid's run, the surgeon's token still stands where the run began.
        if not scene.are_apart(exposed, who):
            announce_opening(scene, exposed, "surgery")
