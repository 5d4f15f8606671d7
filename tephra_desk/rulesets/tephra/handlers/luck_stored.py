"""What Luck keeps for later: 1s and 12s (pp. 153-154)."""

from tephra_desk.rulesets.tephra import deeds, dice, gear
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.dice import SIDES
from tephra_desk.rulesets.tephra.handlers import basics
from tephra_desk.rulesets.tephra.handlers.luck import LUCKY_FACE, face_rolled, showing
from tephra_desk.rulesets.tephra.influences import abilities_of, bearing_on
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.values import quantity, value_of
from tephra_desk.rulesets.tephra.vocabulary import AddStatus, Dice, Formula

_MOST = {
    "stored-ones": Formula(base=1, of="luck", per=3),
    "stored-twelves": Formula(base=1, of="luck", per=4),
}


def in_a_fight(case: Case) -> bool:
    return case.in_use().scene.fight.running


def room_for_a_one(case: Case) -> bool:
    return _has_room(case, "stored-ones")


def room_for_a_twelve(case: Case) -> bool:
    return _has_room(case, "stored-twelves")


def rolled_a_pure_twelve(case: Case) -> bool:
    roll = case.moment.roll
    return roll is not None and face_rolled(case) == SIDES and len(roll.faces) > 1


def set_the_die_aside(use: Use, _who: int) -> None:
    """The die that followed the 12 serves as the new roll, so that none is thrown for nothing."""
    if (roll := use.moment.roll) and roll.faces[1:]:
        use.moment.roll = showing(roll, roll.faces[1:])


def free_roll(use: Use, who: int) -> None:
    face, known = dice.plain_die(use.scene, who, "free", "A free die"), abilities_of(use.me)
    if face == LUCKY_FACE and use.me.is_in("Lucky Number 7") and "Luckier Number 7" in known:
        face = SIDES
    use.say(who, f"rolls {face}")
    if face == 1 and "Curse" in known:
        _keep(use, "stored-ones")
    elif face == SIDES and "Ace Up My Sleeve" in known:
        _keep(use, "stored-twelves")


def an_armed_target(case: Case) -> bool:
    target = case.role("other")
    return target is not None and bool(gear.usual_arm(target).hands)


def fumble(use: Use, who: int) -> None:
    use.moment.arm = gear.usual_arm(use.scene[who])
    basics.disarm(use, who)


def die_is_free(case: Case) -> bool:
    """No effect has fixed its face."""
    found = bearing_on(case.owner, (case.moment.stat, "rolls"), case.moment)
    return not any(isinstance(verb, Dice) and verb.face for verb, _ in found)


def _has_room(case: Case, status: str) -> bool:
    return quantity(f"status {status}")(case) < value_of(_MOST[status], case)


def _keep(use: Use, status: str) -> None:
    if _has_room(use.case(), status):
        deeds.add_status(use, AddStatus(add=status, amount=1), use.owner)
