"""Luck's hold on the dice (pp. 152-155)."""

from msgspec.structs import replace

from tephra_desk.core.modifiers import Modifier, total
from tephra_desk.core.questions import Roll
from tephra_desk.rulesets.tephra import deeds, dice
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.commands import Attack
from tephra_desk.rulesets.tephra.dice import SIDES
from tephra_desk.rulesets.tephra.handlers.luck_stakes import would_matter
from tephra_desk.rulesets.tephra.terms import ATTRIBUTES, tier_of
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.values import attack_of, quantity
from tephra_desk.rulesets.tephra.vocabulary import AddStatus

LUCKY_FACE = 7
_EVEN_FACE = 6
_BEST_WAGER = 7  # On average no number wins more.


def showing(roll: Roll, faces: tuple[int, ...]) -> Roll:
    """The roll with other faces. A 1 matters as much as it did."""
    return dice.with_faces(roll, faces, fumbles=roll.question.fumble is not None)


def face_rolled(case: Case) -> int:
    """0 for a face that a rule fixed or that is to be rolled again, and for a total called out."""
    roll = None if case.moment.again else case.moment.roll
    return roll.faces[0] if roll and roll.faces and not roll.question.given else 0


def is_better(case: Case) -> bool:
    stat = case.moment.stat
    return stat in ATTRIBUTES and quantity("luck")(case) > case.owner.sheet.bonus(stat)


def nudge(case: Case) -> int:
    return 1 + max(quantity("luck")(case), 0) // 10


def nudge_raises_the_tier(case: Case) -> bool:
    moment, roll = case.moment, case.moment.roll
    if roll is None or moment.again or moment.stat in ("evade", "priority"):
        return False
    if moment.stat == "accuracy" and not (moment.arm and moment.arm.rolls_once):
        return False
    return tier_of(roll.total + nudge(case)) > tier_of(roll.total)


def bar_a_number(use: Use, who: int) -> None:
    numbers = [str(face) for face in range(2, SIDES)]
    barred = int(use.scene.picks(who, "number", "The number to be rolled again", numbers))
    deeds.add_status(use, AddStatus(add="barred-number", amount=barred), who)


def six_would_help(case: Case) -> bool:
    """It would raise a friend's die, or lower anybody else's."""
    face, roller, roll = face_rolled(case), case.role("subject"), case.moment.roll
    if roller is None or roll is None or not face:
        return False
    helps = face < _EVEN_FACE if roller.allegiance == case.owner.allegiance else face > _EVEN_FACE
    return helps and would_matter(case, _equalized(roll))


def equalize(use: Use, _who: int) -> None:
    if roll := use.moment.roll:
        use.moment.roll = _equalized(roll)


def one_would_hurt(case: Case) -> bool:
    roll = case.moment.roll
    if roll is None or roll.question.given:
        return False
    cursed = _as_a_one(roll)
    return cursed.total < roll.total and would_matter(case, cursed)


def take_a_one(use: Use, who: int) -> None:
    if roll := use.moment.roll:
        use.say(who, "takes a natural 1")
        use.moment.roll = _as_a_one(roll)


def is_a_blow(case: Case) -> bool:
    return isinstance(attack_of(case).command, Attack) and not attack_of(case).harmless


def pure_twelves(case: Case) -> int:
    """A 12 is pure when another die follows it."""
    force = attack_of(case).force
    return force.faces[:-1].count(SIDES) if force else 0


def cash_in_jinx(use: Use, who: int) -> None:
    scene, attack = use.scene, use.attack
    if use.moment.who != attack.attacker:
        return
    if "jinx" not in use.memory:
        rolls = ["accuracy"] if attack.arm.rolls_once else ["accuracy", "strike"]
        title = f"The jinx on {scene[who].name} adds {use.effect.amount} to"
        use.memory["jinx"] = scene.picks(attack.attacker, "jinx", title, rolls)
    if use.memory["jinx"] == use.moment.stat:
        use.moment.extra.append(Modifier("Jinx", use.effect.amount))


def spin(use: Use, who: int) -> None:
    numbers = sorted(range(1, SIDES + 1), key=lambda number: number != _BEST_WAGER)
    named = int(use.scene.picks(who, "number", "Roulette's number", [str(n) for n in numbers]))
    face = dice.plain_die(use.scene, who, "roulette", f"Roulette: {named} or more")
    use.memory["won"] = named if face >= named else 0
    use.say(who, f"names {named}, rolls {face} and {'wins' if face >= named else 'loses'}")


def winnings(case: Case) -> int:
    return int(case.in_use().memory.get("won", 0))


def rolled_away_bonuses(case: Case) -> bool:
    roll = case.moment.roll
    if roll is None or face_rolled(case) != 1:
        return False
    return dice.with_faces(roll, roll.faces, fumbles=False).total > roll.total


def keep_bonuses(use: Use, _who: int) -> None:
    if (roll := use.moment.roll) and roll.faces:
        use.moment.roll = dice.with_faces(roll, roll.faces, fumbles=False)


def sevens_to_twelves(use: Use, _who: int) -> None:
    if (roll := use.moment.roll) and LUCKY_FACE in roll.faces:
        use.moment.roll = showing(roll, tuple(SIDES if f == LUCKY_FACE else f for f in roll.faces))


def _equalized(old: Roll) -> Roll:
    further = old.faces[1:] if old.faces[:1] == (SIDES,) else ()
    new = showing(old, (_EVEN_FACE, *further))
    if old.fumbled:
        return replace(new, counted=old.counted, total=_EVEN_FACE + total(old.counted))
    return new


def _as_a_one(old: Roll) -> Roll:
    """Taken and not rolled, so that nothing lets it keep its bonuses or stores it."""
    new = dice.with_faces(old, (1,))
    return replace(
        new, question=dice.as_natural_one(new.question), answer=replace(new.answer, faces=())
    )
