"""Tactical (pp. 120-122)."""

from tephra_desk.core.grid import MOST_CELLS
from tephra_desk.rulesets.tephra import abilities, deeds, effects, points
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.conditions import could_hold
from tephra_desk.rulesets.tephra.gear import FOOTING
from tephra_desk.rulesets.tephra.influences import flagged
from tephra_desk.rulesets.tephra.moments import AT_REST
from tephra_desk.rulesets.tephra.state import STRIDE, Combatant, Effect, find_status
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.vocabulary import Ability, AddStatus
from tephra_desk.rulesets.tephra.walking import BOUND_FOR, grant_stride
from tephra_desk.table import order

NO_CHANGE = "no change"
AHEAD_OF_ANY_ROLL = 99
BESIDE_FEET = 5
SHIFT_FEET = 5
SHIFTS_FROM = "may shift from"


def fight_is_running(case: Case) -> bool:
    return case.in_use().scene.fight.running


def source_is_in_play(case: Case) -> bool:
    source = case.role("source")
    return source is not None and source.in_play


def is_really_rolled(case: Case) -> bool:
    """The evade of the helpless is a natural 1, which takes no bonus."""
    roller = case.in_use().scene[case.moment.who]
    return case.moment.stat != "evade" or not flagged(roller, "helpless")


def allow_a_shift(use: Use, who: int) -> None:
    """Not a `step`: that would set off whatever answers a move, even for one who stays put."""
    scene = use.scene
    if not scene[who].tallies.get(SHIFTS_FROM):
        scene.count(who, SHIFTS_FROM, _cell_number(scene[who]))
        grant_stride(scene, who, SHIFT_FEET)
        use.say(who, f"may move {SHIFT_FEET} feet for free this turn")


def keep_the_shift(use: Use, who: int) -> None:
    """Any other deed ends a move, but this one is still to be had by whoever has not stirred."""
    ally = use.scene[who]
    if ally.tallies.get(SHIFTS_FROM) == _cell_number(ally) and not ally.tallies.get(STRIDE):
        grant_stride(use.scene, who, SHIFT_FEET)


def spend_the_favor(use: Use, who: int) -> None:
    """Anything but closing on the foe and attacking is paid for with the ally's own points."""
    scene, lent = use.scene, use.effect.amount
    if _returns_the_favor(use):
        left = lent - use.moment.amount
    else:
        left = min(lent, use.me.ap)
        if left < lent and scene.fight.running:
            scene.forbid(
                f"{lent} of {use.me.name}'s points are lent, and are only for closing on and "
                "attacking the foe next to the caller."
            )
    if left > 0:
        effects.amend(scene, who, use.effect, amount=left)
    else:
        effects.lose(scene, who, [use.effect])


def _returns_the_favor(use: Use) -> bool:
    scene, me = use.scene, use.me
    caller = scene.fight.get(use.effect.source) or me
    if victim := use.moment.memory.get(points.VICTIM):
        return scene[victim].is_against(caller) and scene.within(caller.id, victim, BESIDE_FEET)
    if "move" not in use.moment.about:
        return False
    survey, to = scene.survey, scene.memory.get((BOUND_FOR, me.id))
    if not (survey and to and me.spot and caller.spot):
        return scene.fact(me.id, "moves toward the foe", default=True)
    return any(
        survey.feet(to, foe.spot.cell) < survey.feet(me.spot.cell, foe.spot.cell)
        for foe in scene.fight.combatants
        if foe.spot and foe.in_play and foe.is_against(caller)
        if survey.distance(caller.spot, foe.spot) <= BESIDE_FEET
    )


def change_stance(use: Use, who: int) -> None:
    scene, ally = use.scene, use.scene[who]
    if flagged(ally, "no-stances") or flagged(ally, "cannot-act"):
        return
    known = abilities.usable(ally, "stance")
    known.setdefault(FOOTING, Ability(name=FOOTING, activation="stance"))
    open_to = [
        name
        for name, stance in known.items()
        if (stance.target == "one" or not ally.is_in(name))
        and could_hold(stance.when, Case(ally, stance, Effect(name), AT_REST))
    ]
    name = scene.picks(who, "stance", f"{ally.name}'s new stance", [NO_CHANGE, *open_to])
    if name == NO_CHANGE:
        return
    marked = None
    if known[name].target == "one":
        others = [one for one in scene.fight.combatants if one.in_play and one.id != who]
        names = [one.name for one in sorted(others, key=lambda one: not one.is_against(ally))]
        if not names:
            return
        marked = scene.find(scene.picks(who, "mark", f"{name} on", names))
    moment = scene.moment(who, against=marked, about=(name,))
    abilities.require(Use(scene, who, known[name], Effect(name, source=marked), moment))
    use.say(who, f"enters {name}" + (f" on {scene[marked].name}" if marked else ""))
    abilities.take_stance(scene, who, known[name], marked)


def spring_crossfire(use: Use, _who: int) -> None:
    if use.scene.fact(use.moment.who, "enters the crossfire", default=False):
        for member in use.recipients("party"):
            deeds.add_status(use, AddStatus(add="foe-in-the-crossfire", source="other"), member)


def can_be_forewarned(case: Case) -> bool:
    """Not a late arrival; nor a squad, whose roll takes only the average of its bonuses."""
    scene = case.in_use().scene
    return not (scene.fight.running and scene.fight.round) and not scene[case.moment.who].squad


def no_stand_off_yet(case: Case) -> bool:
    everyone = case.in_use().scene.fight.combatants
    return not any(find_status(one, "broke-the-stand-off") for one in everyone)


def call_stand_off(use: Use, _who: int) -> None:
    """If nobody volunteers, priority says whose nerve goes first."""
    scene = use.scene
    turns = [slot for slot in order.slots(scene.fight) if any(one.in_play for one in slot)]
    volunteers = [
        slot
        for slot in turns
        if scene.decides(
            slot[0].id, "breaks", f"{order.slot_name(slot)} tries to act first", "", default=False
        )
    ]
    rivals = volunteers or turns
    if len(rivals) > 1:
        rolling = [slot for slot in rivals if slot[0].priority is None]
        order.roll_priority(scene, rolling)
        for slot in rolling:
            order.place_by_priority(scene, slot[0].id)
    leaders = {slot[0].id for slot in rivals}
    first = next(slot for slot in order.slots(scene.fight) if slot[0].id in leaders)
    for member in first:
        if volunteers:
            scene.change(member.id, priority=AHEAD_OF_ANY_ROLL)
        deeds.add_status(use, AddStatus(add="broke-the-stand-off", amount="tactical"), member.id)
    if volunteers:
        order.place_by_priority(scene, first[0].id)


def _cell_number(one: Combatant) -> int:
    column, row = one.spot.cell if one.spot else (0, 0)
    return 1 + column + row * MOST_CELLS
