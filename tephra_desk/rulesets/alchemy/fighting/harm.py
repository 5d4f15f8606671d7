"""Damage, healing, dying and death; and for a ship, being disabled and destroyed."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import Struct, structs

from tephra_desk.core.modifiers import Modifier, total
from tephra_desk.core.wording import counted
from tephra_desk.rulesets.alchemy.describe import health_word
from tephra_desk.rulesets.alchemy.fighting import effects, numbers, spell_shields
from tephra_desk.rulesets.alchemy.fighting.influences import Influence, influences
from tephra_desk.rulesets.alchemy.fighting.scene import Moment, Scene
from tephra_desk.rulesets.alchemy.ships import prizes
from tephra_desk.rulesets.alchemy.state import DISABLED, DYING, FALLEN, UNCONSCIOUS, Combatant

DYING_ROUNDS = 2  # Before Constitution.


class Part(Struct, frozen=True):
    """Of one blow."""

    amount: int
    element: str = ""
    penetrating: bool = False


def suffer(
    scene: Scene,
    who: int,
    parts: Sequence[Part],
    moment: Moment,
    *,
    armor: int | None = None,
    nonlethal: bool = False,
) -> None:
    """The moment is the victim's. Armor counts once, against all that does not penetrate."""
    one = scene[who]
    if one.dead:
        return
    if moment.arcana and spell_shields.shield_of(one):
        parts = [
            structs.replace(part, amount=spell_shields.absorb(scene, who, part.amount))
            for part in parts
        ]
        if not any(part.amount for part in parts):
            return
    rating = left = numbers.armor(one, moment).value if armor is None else armor
    general, through = influences(one, ["harm"], replace(moment, element="")), 0
    extra, eased = _parted(one, general, moment)
    reasons: list[Modifier] = []
    for part in (part for part in parts if part.amount > 0):
        about = replace(moment, element=part.element or "physical")
        own = [each for each in influences(one, ["harm"], about) if each not in general]
        more, less = _parted(one, own, about)
        added = numbers.changes(one, part.amount, extra + more, about)
        amount = part.amount + total(added)
        stopped = 0 if part.penetrating else min(left, amount)
        left, past, extra = left - stopped, amount - stopped, []
        spared = numbers.changes(one, past, less, about) if past else []
        through += max(past + total(spared), 0)
        reasons += added + spared
    spared = numbers.changes(one, through, eased, moment) if through else []
    taken = max(through + total(spared), 0)
    after = f" after {rating - left} armor" * (rating > left)
    after += f" ({', '.join(map(str, reasons + spared))})" * bool(reasons + spared)
    lose_health(scene, who, taken, moment, f"takes {taken} damage{after}", nonlethal=nonlethal)


def lose_health(
    scene: Scene, who: int, lost: int, moment: Moment, words: str, *, nonlethal: bool = False
) -> None:
    one = scene[who]
    spared = min(one.spare_hp, lost)
    hp = max(one.hp - (lost - spared), 0)
    scene.change(who, hp=hp, spare_hp=one.spare_hp - spared)
    shield = f", {spared} of it to spare Health" * bool(spared)
    scene.say(who, f"{words}{shield}: {hp} {health_word(one)} left.", "result")
    if lost == spared:
        return
    if one.has(DISABLED) and not one.hp:
        _destroy(scene, who, moment.other)
        return
    effects.cure(scene, who, "Asleep")
    if not scene.depth and moment.other not in (None, who):
        scene.fire("hurt", who, moment)
    if not (hp or one.has(DYING) or scene[who].dead):
        fall(scene, who, moment, nonlethal=nonlethal)


def fall(scene: Scene, who: int, moment: Moment, *, nonlethal: bool = False) -> None:
    if scene[who].is_ship:
        effects.gain(scene, who, effects.condition(DISABLED))
        return
    scene.fire("felled", who, moment)
    one = scene[who]
    if one.hp:
        return
    if nonlethal:
        effects.gain(scene, who, effects.condition(UNCONSCIOUS))
    elif one.sheet.role == "adversary" and scene.house_rules.adversaries_die_at_once:
        die(scene, who)
    else:
        rounds = numbers.adjusted(
            one, DYING_ROUNDS + one.sheet.constitution, moment, "dying-rounds"
        )
        scene.change(who, effects=(*one.effects, effects.condition(DYING, max(rounds, 1))))
        scene.say(who, f"is dying, with {counted(max(rounds, 1), 'round')} to live.", "alarm")
    if moment.other is not None and moment.other != who:
        scene.fire("killed", moment.other, moment.facing(who))


def die(scene: Scene, who: int) -> None:
    scene.change(who, dead=True, hp=0, effects=())
    scene.say(who, "is destroyed." if scene[who].is_ship else "dies.", "alarm")


def heal(scene: Scene, who: int, amount: int) -> None:
    one = scene[who]
    if one.dead:
        return
    gained = _regained(scene, who, amount, numbers.max_health(one).value - one.hp)
    scene.change(who, hp=one.hp + gained)
    scene.say(who, f"regains {gained} {health_word(one)}, for {one.hp + gained}.", "result")
    if gained:
        scene.change(who, looks=0)
        effects.cure(scene, who, *FALLEN)


def restore_mana(scene: Scene, who: int, amount: int) -> None:
    one = scene[who]
    gained = _regained(scene, who, amount, numbers.max_mana(one).value - one.mana)
    scene.change(who, mana=one.mana + gained)
    scene.say(who, f"regains {gained} mana, for {one.mana + gained}.", "result")


def drain_mana(scene: Scene, who: int, amount: int) -> None:
    one = scene[who]
    spared = min(one.spare_mana, amount)
    scene.change(who, spare_mana=one.spare_mana - spared, mana=max(one.mana + spared - amount, 0))


def count_victory(scene: Scene, victor: int) -> None:
    if ship := scene[victor].sheet.ship:
        set_wanted(scene, victor, prizes.after_victory(ship).wanted, "the victory")


def set_wanted(scene: Scene, who: int, level: int, cause: str) -> None:
    was = ship.wanted if (ship := scene[who].sheet.ship) else level
    scene.refit_ship(who, wanted=level)
    change = "stays at" if level == was else "rises to" if level > was else "falls to"
    scene.say(who, f"{change} wanted level {level} for {cause}.", "result")


def _parted(
    one: Combatant, found: list[Influence], moment: Moment
) -> tuple[list[Influence], list[Influence]]:
    """Extra damage, which joins the blow before armor; and the rest, which comes after."""
    sums = [(each, numbers.worked_out(each.verb.by, one, moment)) for each in found]
    extra = [each for each, by in sums if each.verb.times == 1 and (by.dice or by.number) > 0]
    return extra, [each for each in found if each not in extra]


def _destroy(scene: Scene, who: int, by: int | None) -> None:
    taken = scene[who].has("Taken")
    die(scene, who)
    if by is not None and by != who and not taken:
        count_victory(scene, by)


def _regained(scene: Scene, who: int, amount: int, room: int) -> int:
    more = numbers.adjusted(scene[who], amount, Moment(scene), "recovery") if amount > 0 else 0
    return max(min(more, room), 0)
