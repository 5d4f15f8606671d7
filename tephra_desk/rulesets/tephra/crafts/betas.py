"""A beta in a stranger's hands (pp. 166, 178, 182, 189, 198)."""

from tephra_desk.core.modifiers import plain
from tephra_desk.core.report import Verdict
from tephra_desk.rulesets.tephra import dice
from tephra_desk.rulesets.tephra.crafts.armament import is_called, status_on
from tephra_desk.rulesets.tephra.gear import Arm
from tephra_desk.rulesets.tephra.influences import abilities_of
from tephra_desk.rulesets.tephra.moments import Moment
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Combatant, Effect
from tephra_desk.rulesets.tephra.terms import TOP_TIER, tier_of

_MASTERED = "beta-mastered"
_FIFTH_TIER = 40


def masters(scene: Scene, who: int, name: str, marque: int, price: str = "") -> bool:
    """It takes a sciences tier above the beta's highest marque. A failure wastes the `price`."""
    needed, row = marque + 1, scene.key(who, "beta-row")
    title = f"{scene[who].name}'s sciences, for a beta: tier {needed}"
    asked = dice.question(scene, who, "sciences", row, Moment(about=("beta",)), title=title)
    total = dice.roll(scene, asked).total
    works = tier_of(total) + (total >= _FIFTH_TIER and _is_hacker(scene[who])) >= needed
    scene.ask.tell(Verdict(row, "Works it", "good") if works else Verdict(row, "Baffled", "bad"))
    deed = f"works out {name}" if works else f"cannot work {name}{price}"
    scene.say(who, f"{deed}: sciences {plain(total)} against tier {needed}.", "result")
    return works


def tier_needed(wielder: Combatant, arm: Arm) -> int:
    """0 where no roll is needed."""
    weapon = arm.weapon
    if weapon.grade != "beta" or not weapon.maker or is_called(wielder, weapon.maker):
        return 0
    mastered = status_on(wielder, _MASTERED, arm.slot)
    return 0 if mastered else max(weapon.augments.values(), default=0) + 1


def why_beyond(wielder: Combatant, arm: Arm) -> str | None:
    if tier_needed(wielder, arm) > TOP_TIER + _is_hacker(wielder):
        return f"Only {arm.weapon.maker} can work the {arm.label}, a beta of marque IV."
    return None


def works_it_out(scene: Scene, who: int, arm: Arm, price: str) -> bool:
    """A success lasts until a breather. A failure wastes the attack's points."""
    needed = tier_needed(scene[who], arm)
    if not 1 < needed <= TOP_TIER + _is_hacker(scene[who]):
        return True
    if not masters(scene, who, f"the {arm.label}", needed - 1, price):
        return False
    mastered = Effect(_MASTERED, part=arm.slot, until="breather")
    scene.change(who, effects=(*scene[who].effects, mastered))
    return True


def _is_hacker(wielder: Combatant) -> bool:
    """Nobody else can reach a fifth tier."""
    return "Beta Hacker" in abilities_of(wielder)
