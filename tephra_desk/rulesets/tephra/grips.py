"""The hands that grabs take up, and what tears a grab apart (pp. 13-14, 91)."""

from collections.abc import Collection

from tephra_desk.rulesets.tephra import effects, gear
from tephra_desk.rulesets.tephra.book import side_of
from tephra_desk.rulesets.tephra.crafts import limbs, seats
from tephra_desk.rulesets.tephra.influences import abilities_of, flagged
from tephra_desk.rulesets.tephra.moments import Moment
from tephra_desk.rulesets.tephra.numbers import adjusted
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import HOLDING, Combatant, Effect, Fight
from tephra_desk.rulesets.tephra.terms import SIDES, Side

GRIP = "grip"  # What a roll to keep hold, or to throw, is about.
_BRAWL_PER_GRIP = 5
_EXTRA_LIMBS = ("extra arm", "extra hand")
_HURTS = ("hurt-arm", "sprained-arm")  # The milder first.
_LEAPT = "leapt clear"  # In the scene's memory.


def spare_grips(scene: Scene, who: int) -> int:
    """Those left that take neither of the two hands: Monkey Wrestler's, and extra limbs."""
    holder = scene[who]
    handless = len(effects.held_by(scene, who)) - len(_hands_at_work(holder))
    return max(_extra_grips(holder) - handless, 0)


def why_no_grip(scene: Scene, who: int, *, by_hand: bool) -> str | None:
    holder, held = scene[who], len(effects.held_by(scene, who))
    handless = by_hand and len(gear.useless_hands(holder)) == len(SIDES)
    if held >= len(SIDES) + _extra_grips(holder) or (handless and not spare_grips(scene, who)):
        return f"{holder.name} has no hand {'left ' * bool(held)}to grab with."
    return None


def next_hand(scene: Scene, who: int) -> tuple[Side, ...]:
    """An empty hand before one with a weapon, and then the sounder. None if it takes no hand."""
    holder = scene[who]
    if spare_grips(scene, who) or not gear.has_hands(holder):
        return ()
    held = [item for item in gear.items(holder) if item.carried.place == "held"]

    def drawbacks(side: Side) -> tuple[bool, bool, int, bool]:
        filling = [item.index for item in held if side in item.hands]
        hurts = [e.status for e in holder.effects if e.status in _HURTS and side_of(e.part) == side]
        worst = max(map(_HURTS.index, hurts), default=-1)
        return holder.wielding in filling, bool(filling), worst, side == "right"

    working = [side for side in SIDES if side not in gear.useless_hands(holder)]
    return tuple(sorted(working, key=drawbacks)[:1])


def take_up(scene: Scene, who: int, victim: int, hands: tuple[Side, ...]) -> None:
    busy = (Effect(HOLDING, part=f"{side} hand", source=victim) for side in hands)
    effects.set_effects(scene, who, (*scene[who].effects, *busy))


def holding_on(holder: Combatant, victim: int) -> Moment:
    """For a roll that is made with the hand on the victim."""
    sides = [side_of(e.part) for e in _hands_at_work(holder) if e.source == victim]
    hands = tuple(side for side in sides if side)[:1]
    return Moment(against=victim, hands=hands, about=(GRIP,) * bool(hands))


def tear_away(scene: Scene, movers: Collection[int]) -> None:
    """Ends the grabs between those who stay and those who go, with whoever rides them."""
    going = {
        *movers,
        *(rider.id for who in movers for rider in seats.crew_of(scene.fight, scene[who])),
    }
    for victim, hold in _holds(scene.fight):
        if (victim in going) != (hold.source in going):
            _break(scene, victim, hold)


def leap_clear(scene: Scene, who: int) -> None:
    """Without a map, a dodge parts a holder from the held, once the blast is over."""
    if not scene[who].spot:
        scene.memory.setdefault(_LEAPT, []).append(who)


def settle(scene: Scene, before: Fight) -> None:
    """After any command: no grab spans a gap, and no hand is taken by one that is over."""
    if not _anybody_holds(scene.fight):
        return
    for who in scene.memory.get(_LEAPT, ()):
        tear_away(scene, [who])
    for victim, hold in _holds(scene.fight):
        if _have_parted(scene, before, hold.source, victim):
            _break(scene, victim, hold)
    for who in scene.everyone():
        _free_hands(scene, who)


def _anybody_holds(fight: Fight) -> bool:
    for one in fight.combatants:
        for effect in one.effects:
            if effect.status in ("grabbed", HOLDING):
                return True
    return False


def _holds(fight: Fight) -> list[tuple[int, Effect]]:
    return [
        (one.id, effect)
        for one in fight.combatants
        for effect in one.effects
        if effect.status == "grabbed" and effect.source is not None
    ]


def _hands_at_work(holder: Combatant) -> list[Effect]:
    return [effect for effect in holder.effects if effect.status == HOLDING]


def _extra_grips(holder: Combatant) -> int:
    wrestles = "Monkey Wrestler" in abilities_of(holder)
    arms = sum(limb.form in _EXTRA_LIMBS for limb in limbs.prosthetics(holder).values())
    return arms + wrestles * holder.sheet.skills.get("brawl", 0) // _BRAWL_PER_GRIP


def _have_parted(scene: Scene, before: Fight, holder: int | None, victim: int) -> bool:
    """Further apart than they were, and beyond the holder's reach."""
    one, other, survey = before.get(holder), before.get(victim), scene.survey
    if not (survey and one and one.spot and other and other.spot):
        return False
    if scene.fight.board is not before.board:  # Another grid moves every token.
        return False
    reach = max(
        adjusted(one, "reach", arm.reach, Moment(arm=arm, attacking=True))
        for arm in gear.arms(one)
        if arm.label == gear.UNARMED or "flexible" in arm.weapon.variants
    )
    return (scene.distance(one.id, victim) or 0) > max(reach, survey.distance(one.spot, other.spot))


def _free_hands(scene: Scene, who: int) -> None:
    """A hand that is bruised or cut off lets go."""
    for hand in _hands_at_work(scene[who]):
        holds = [hold for held, hold in effects.held_by(scene, who) if held == hand.source]
        ruined = any(
            side_of(each.effect.part) == side_of(hand.part)
            and not each.effect.source
            and each.effect.status != "grabbed"
            for each in flagged(scene[who], "hand-useless")
        )
        if ruined and holds and hand.source:
            _break(scene, hand.source, holds.pop())
        if len(holds) < sum(each.source == hand.source for each in _hands_at_work(scene[who])):
            effects.lose(scene, who, [hand])


def _break(scene: Scene, victim: int, hold: Effect) -> None:
    scene.say(hold.source, f"loses hold of {scene[victim].name}.", "result")
    effects.lose(scene, victim, [hold])
