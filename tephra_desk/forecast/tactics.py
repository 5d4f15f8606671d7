"""What a sensible combatant does with a turn. Both sides fight by the same habits."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from tephra_desk.forecast.closing import towards
from tephra_desk.forecast.drill import Drill
from tephra_desk.forecast.records import STARTING_FEET
from tephra_desk.rulesets.tephra import commands as do
from tephra_desk.rulesets.tephra import gear
from tephra_desk.rulesets.tephra.describe import points_left
from tephra_desk.rulesets.tephra.influences import granted_by, has_flag
from tephra_desk.rulesets.tephra.numbers import speed
from tephra_desk.rulesets.tephra.state import Combatant, Effect, Fight
from tephra_desk.table.board import sight
from tephra_desk.table.board.marks import FEET
from tephra_desk.table.board.survey import Survey

_WORTH_STAUNCHING = 5


def is_fighting(one: Combatant) -> bool:
    """Whoever has nothing left to lose gives up, and is left alone."""
    if (one.wounds <= 0 and one.hp <= 0) or one.dead or one.out or one.is_passive:
        return False
    return not (one.effects and any(map(_is_final, one.effects)))


def _is_final(effect: Effect) -> bool:
    return effect.status == "unconscious" and effect.turns is None


class Tactics:
    def __init__(self, drills: dict[int, Drill], survey: Survey | None, dice: Random) -> None:
        self._drills, self._survey, self._dice = drills, survey, dice
        self._targets: dict[int, int] = {}
        self._walked: dict[int, int] = {}  # Feet, where there is no map.
        self._engaged: set[int] = set()

    def ideas(self, fight: Fight, one: Combatant) -> Iterator[do.Command]:
        """The best first. The rules refuse what cannot be done, and the next is then tried."""
        yield from self._first_aid(fight, one)
        target = self._target(fight, one) if is_fighting(one) else None
        if target is None or one.id not in self._drills:
            return
        grants = {action for effect in one.effects for action in granted_by(effect)}
        if "break-free" in grants:
            yield do.BreakFree(who=one.name)
        if "stand" in grants:
            yield do.Stand(who=one.name)
        drill, arms = self._drills[one.id], {arm.label: arm for arm in gear.arms(one)}
        for arm in (arms[label] for label in drill.weapons if label in arms):
            yield from self._with_weapon(fight, one, target, arm, drill)
            if arm.carried.place == "held" and not gear.why_not_in_hand(one, arm):
                break
        if "overcome-fear" in grants:
            yield do.OvercomeFear(who=one.name)

    def note(self, fight: Fight, one: Combatant, command: do.Command) -> None:
        if isinstance(command, do.Move):
            self._walked[one.id] = self._walked.get(one.id, 0) + speed(one, fight.field).value
        elif isinstance(command, do.Attack) and command.distance is None:
            self._engaged |= {one.id, self._targets[one.id]}

    def _first_aid(self, fight: Fight, one: Combatant) -> Iterator[do.Command]:
        """Anybody tends their own countdown; the party tend one another's too."""
        friends = [c for c in fight.combatants if c.effects and c.with_party and c is not one]
        friends.sort(key=lambda friend: self._feet(one, friend))
        for patient in (one, *friends) if one.with_party else (one,):
            for effect in patient.effects if not patient.dead else ():
                grave = patient is one and effect.amount >= _WORTH_STAUNCHING
                urgent = has_flag(effect, "dying") or (grave and effect.status == "bleeding")
                if (urgent or (patient is one and effect.status == "burning")) and points_left(
                    effect
                ):
                    yield from self._tend(fight, one, patient, effect)

    def _tend(
        self, fight: Fight, one: Combatant, patient: Combatant, effect: Effect
    ) -> Iterator[do.Command]:
        if self._feet(one, patient) <= FEET:
            paid = min(one.ap, points_left(effect))
            yield do.Treat(who=one.name, target=patient.name, status=effect.status, ap=paid)
            return
        survey, goal = self._survey, patient.spot
        if survey and goal and (cell := towards(survey, fight, one, goal, FEET)):
            if any("stand" in granted_by(each) for each in one.effects):
                yield do.Stand(who=one.name)
            yield replace(_move(one), to=cell)

    def _feet(self, one: Combatant, other: Combatant) -> int:
        """Without a map, everybody is at hand."""
        if self._survey and one.spot and other.spot:
            return self._survey.distance(one.spot, other.spot)
        return 0

    def _with_weapon(
        self, fight: Fight, one: Combatant, target: Combatant, arm: gear.Arm, drill: Drill
    ) -> Iterator[do.Command]:
        name, place = one.name, arm.carried.place
        if place != "held":
            if place != "broken":
                yield (do.Draw if place == "stowed" else do.PickUp)(who=name, item=arm.label)
            return
        if arm.is_empty:
            yield do.Ready(who=name, weapon=arm.label)
            return
        if approach := self._approach(fight, one, target, arm):
            yield approach
            return
        spare = one.ap - arm.cost
        if drill.stance and spare and not one.stances:
            yield do.Stance(who=name, name=drill.stance)
        feet = None if self._survey or arm.is_melee else STARTING_FEET
        attack = do.Attack(
            who=name,
            target=target.name,
            weapon=arm.label,
            distance=feet,
            deflect=target.sheet.deflector != "none" and _can_spare_a_point(target, arm),
            cover="heavy" if target.cover.total else None,
        )
        left = spare % arm.cost if spare > 0 and arm.cost else 0
        for option in drill.options.get(arm.label, ()) if spare >= 0 else ():
            if option.cost <= left:
                yield replace(attack, options=(option.name,))
        if spare >= 0:
            yield attack
            if attack.deflect:
                yield replace(attack, deflect=False)
        elif arm.is_melee and "unarmed" in drill.weapons:
            yield replace(attack, weapon=gear.UNARMED)

    def _approach(
        self, fight: Fight, one: Combatant, target: Combatant, arm: gear.Arm
    ) -> do.Move | None:
        survey, move = self._survey, _move(one)
        if not (survey and one.spot and target.spot):
            gap = STARTING_FEET - self._walked.get(one.id, 0)
            near = not arm.is_melee or gap <= arm.reach or one.id in self._engaged
            return None if near else move
        within = arm.reach if arm.is_melee else arm.kind.range * 2
        if survey.distance(one.spot, target.spot) <= within:
            if sight.cover_between(survey, one.spot, target.spot, []) != "total":
                return None
            within = 5
        return replace(move, to=towards(survey, fight, one, target.spot, within) or one.spot.cell)

    def _target(self, fight: Fight, one: Combatant) -> Combatant | None:
        """Kept until it drops. The nearest on a map; without one, any."""
        target = fight.get(self._targets.get(one.id))
        if not (target and is_fighting(target)):
            foes = [c for c in fight.combatants if is_fighting(c) and c.is_against(one)]
            if not foes:
                return None
            self._dice.shuffle(foes)
            if (survey := self._survey) and (here := one.spot):
                foes.sort(key=lambda foe: survey.distance(here, foe.spot or here))
            target = foes[0]
            self._targets[one.id] = target.id
        return target


def _move(one: Combatant) -> do.Move:
    return do.Move(who=one.name, cover="keep" if one.cover.degree == "none" else "leave")


def _can_spare_a_point(target: Combatant, arm: gear.Arm) -> bool:
    if target.ap <= gear.usual_arm(target).cost or any(
        e.status == "off-guard" for e in target.effects
    ):
        return False
    return gear.why_no_deflection(target, melee=arm.is_melee) is None
