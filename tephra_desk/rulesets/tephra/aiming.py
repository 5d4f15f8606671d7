"""Getting a hit: what attacks, grabs and sunders have in common (pp. 12-13, 20-21, 74-81)."""

from dataclasses import dataclass

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.modifiers import Modifier, plain
from tephra_desk.core.questions import Roll, RollQuestion
from tephra_desk.core.report import Verdict
from tephra_desk.rulesets.tephra import cover, dice, effects, gear, points
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.commands import Aimed, Blindly
from tephra_desk.rulesets.tephra.gear import Arm
from tephra_desk.rulesets.tephra.influences import Situation, flagged
from tephra_desk.rulesets.tephra.numbers import SIGHT, Grouped
from tephra_desk.rulesets.tephra.reflexes import announce_opening
from tephra_desk.rulesets.tephra.scene import Scene

DEFLECT_COST = 1
BLIND_FIRE: dict[Blindly, int] = {"no": 0, "blindly": -4, "guessing": -8}


@dataclass(frozen=True, slots=True)
class Aim:
    """A declared attack that the rules allow."""

    command: Aimed
    attacker: int
    target: int
    arm: Arm
    cost: int
    thrown: bool

    @property
    def ranged(self) -> bool:
        return self.thrown or not self.arm.is_melee

    @property
    def increments(self) -> int:
        """Whole range increments beyond the weapon's range."""
        beyond = (self.command.distance or 0) - self.arm.kind.range
        return max(beyond, 0) // self.arm.kind.increment if self.ranged else 0


@dataclass(frozen=True, slots=True)
class Swing:
    hit: bool
    accuracy: Roll
    evade: Roll

    def __str__(self) -> str:
        return f"{plain(self.accuracy.total)} against {plain(self.evade.total)}"


def declare(scene: Scene, command: Aimed, arm: Arm, extra_cost: int, part: str | None) -> Aim:
    """Makes every check, so that a refusal always comes before any die."""
    attacker, target = scene.actor(command.who), scene.living(scene.find(command.target))
    if attacker == target:
        raise RefusedError(f"{scene[attacker].name} needs somebody else as a target.")
    aim = Aim(
        command, attacker, target, arm, arm.cost + extra_cost, _is_thrown(scene, command, arm)
    )
    points.require(scene, attacker, aim.cost, "act" if scene[attacker].turn == "now" else "react")
    scene.forbid(gear.why_unusable(scene[attacker], arm))
    if command.cover is None:
        scene.forbid(cover.why_untargetable(scene[target], part))
    if command.blind != "no" and not aim.ranged:
        scene.forbid("Only a ranged attack can be made blindly.")
    if command.deflect:
        scene.forbid(gear.why_no_deflection(scene[target], melee=not aim.ranged))
        points.require(scene, target, DEFLECT_COST, "react")
    return aim


def launch(scene: Scene, aim: Aim) -> bool:
    """Pays, and uses up the shot. False if the attack never happens."""
    who, arm = aim.attacker, aim.arm
    if not points.pay(scene, who, aim.cost):
        return False
    if arm.index >= 0:
        scene.change(who, wielding=arm.index)
    if arm.rolls_once and arm.ready_cost(1):
        gear.update(scene, who, arm, fired=min(arm.carried.fired + 1, arm.barrels))
    if aim.thrown and "throwing" not in arm.weapon.variants:
        gear.update(scene, who, arm, place="dropped")
    return True


def swing(scene: Scene, aim: Aim) -> Swing:
    """Accuracy that meets or exceeds evade hits."""
    evade_question = _evade(scene, aim)
    accuracy, evade = scene.throw([_accuracy(scene, aim), evade_question])
    hit = dice.prevails(scene, aim.attacker, accuracy.total, aim.target, evade.total)
    scene.ask.tell(Verdict("hit", "Hit", "good") if hit else Verdict("hit", "Miss"))
    return Swing(hit, accuracy, evade)


def strike_question(scene: Scene, attacker: int, target: int, arm: Arm) -> RollQuestion:
    wielder = scene[attacker]
    more = arm.handling(wielder.stance, "strike")
    if flagged(wielder, "pack"):
        more += [
            Modifier(f"{mate.name} within 25 ft", 1)
            for mate in scene.fight.combatants
            if mate.id != attacker
            and mate.in_play
            and mate.allegiance == wielder.allegiance
            and flagged(mate, "pack")
        ]
    situation = Situation(against=target, attacking=True, hands=arm.hands)
    return dice.question(scene, attacker, "strike", "damage", situation, more=more)


def finish(scene: Scene, aim: Aim) -> None:
    """What any attack leaves behind, hit or miss."""
    effects.trigger(scene, aim.attacker, "attack")
    effects.trigger(scene, aim.target, "attacked")
    shelter = scene[aim.attacker].cover
    if not shelter.total:
        return
    blind = aim.command.blind != "no"
    peeking = not blind and scene.fight.running
    hands = tuple(f"{side} hand" for side in aim.arm.hands) if blind else ()
    scene.change(aim.attacker, cover=replace(shelter, hiding=False, exposed=hands, peeking=peeking))
    if not blind:
        announce_opening(scene, aim.attacker, ranged=True)


def with_what(arm: Arm) -> str:
    return "unarmed" if arm.label == gear.UNARMED else f"with {arm.label}"


def _is_thrown(scene: Scene, command: Aimed, arm: Arm) -> bool:
    if not arm.is_melee:
        return False
    distance = command.distance or 0
    made_for_it = "throwing" in arm.weapon.variants
    if not (command.thrown or (made_for_it and distance > arm.reach)):
        if distance > arm.reach:
            scene.forbid(f"At {distance} feet the target is beyond a reach of {arm.reach}.")
        return False
    if arm.weapon.natural:
        raise RefusedError(f"There is nothing to throw: {arm.label} is no item.")
    if not made_for_it and distance > gear.FURTHEST_TOSS:
        scene.forbid(f"A weapon not made for throwing flies {gear.FURTHEST_TOSS} feet at most.")
    return True


def _accuracy(scene: Scene, aim: Aim) -> RollQuestion:
    arm = aim.arm
    more = arm.handling(scene[aim.attacker].stance, "accuracy")
    if not arm.ammo.range_weakens:
        more.append(Modifier("range", -(aim.increments // arm.ammo.increments_per_penalty)))
    blindly = Modifier("firing blindly", BLIND_FIRE[aim.command.blind])
    situation = Situation(against=aim.target, attacking=True, hands=arm.hands)
    sight = [(SIGHT, blindly), _soft_cover(scene, aim)]
    return dice.question(
        scene, aim.attacker, "accuracy", "hit", situation, more=more, grouped=sight
    )


def _evade(scene: Scene, aim: Aim) -> RollQuestion:
    target = scene[aim.target]
    degree = aim.command.cover or target.cover.degree
    more = cover.evade_bonus(degree, scene.fight.field, ranged=aim.ranged)
    situation = Situation(against=aim.attacker)
    held = gear.deflector(target)
    if aim.command.deflect and held and points.pay(scene, aim.target, DEFLECT_COST, "react"):
        more.append(Modifier(held.label, book().deflectors[held.label].evade))
        situation = replace(situation, hands=held.hands)
        cost = points.price(scene, aim.target, DEFLECT_COST)
        scene.say(aim.target, f"deflects with a {held.label}{cost}.")
    sight = [_soft_cover(scene, aim)]
    return dice.question(scene, aim.target, "evade", "hit", situation, more=more, grouped=sight)


def _soft_cover(scene: Scene, aim: Aim) -> Grouped:
    return SIGHT, Modifier("soft cover", cover.SOFT_COVER_PENALTY[scene[aim.target].cover.soft])
