"""Armsmith specialties that keep an ally's weapon going (pp. 176-177)."""

from tephra_desk.core.errors import RefusedError
from tephra_desk.rulesets.tephra import effects, gear
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.crafts import armament
from tephra_desk.rulesets.tephra.crafts.inventory import altered
from tephra_desk.rulesets.tephra.gear import Arm
from tephra_desk.rulesets.tephra.handlers import brute
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.sunder import STRUCK_ITEM
from tephra_desk.rulesets.tephra.using import Use


def beside_the_gunner(case: Case) -> bool:
    """Without a map, they are together until one of them moves."""
    return brute.may_be_within(brute.scene_of(case), case.owner.id, case.moment.who, gear.REACH)


def end_if_parted(use: Use, who: int) -> None:
    scene, gunner = use.scene, use.effect.source
    if gunner is None or use.moment.who not in (who, gunner):
        return
    # A push is answered before it moves anybody.
    if use.moment.on == "pushed" or not scene.within(who, gunner, gear.REACH):
        use.say(who, f"is parted from {scene[gunner].name}")
        effects.lose(scene, who, [use.effect])


def with_my_work(case: Case) -> bool:
    arm = case.moment.arm
    return arm is not None and _is_work_of(
        brute.scene_of(case), case.owner.id, case.moment.who, arm
    )


def a_weapon_is_struck(case: Case) -> bool:
    item = case.moment.memory.get(STRUCK_ITEM)
    return item is not None and item.index >= 0


def replace_weapon(use: Use, wielder: int) -> None:
    scene = use.scene
    broken = [arm for arm in weapons_of(scene, wielder) if _is_broken(arm)]
    if not broken:
        raise RefusedError(f"{scene[wielder].name} has no broken weapon.")
    arm = pick_weapon(use, broken)
    if not _is_work_of(scene, use.owner, wielder, arm, usually=True):
        scene.forbid(f"{use.me.name} did not make the {arm.label}.")
    _restore(scene, wielder, arm)
    gear.update(scene, wielder, arm, place="held", fired=0)
    use.say(wielder, f"has a new {arm.label}")


def repair_weapon(use: Use, wielder: int) -> None:
    scene = use.scene
    damaged = [
        arm
        for arm in weapons_of(scene, wielder)
        if (arm.carried.sundered or arm.weapon.condition == "damaged") and not _is_broken(arm)
    ]
    if not damaged:
        raise RefusedError(f"{scene[wielder].name} has no weapon that is damaged and not broken.")
    arm = pick_weapon(use, damaged)
    _restore(scene, wielder, arm)
    use.say(wielder, f"has the {arm.label} put right")


def weapons_of(scene: Scene, who: int) -> list[Arm]:
    """The one in use comes first."""
    found = [i for i in gear.items(scene[who]) if isinstance(i, Arm) and i.index >= 0]
    made = [arm for arm in found if not arm.weapon.natural]
    return sorted(made, key=lambda arm: arm.index != scene[who].wielding)


def pick_weapon(use: Use, among: list[Arm]) -> Arm:
    by_label = {arm.label: arm for arm in among}
    return by_label[use.scene.picks(use.owner, "weapon", "Weapon", list(by_label))]


def _is_work_of(scene: Scene, smith: int, wielder: int, arm: Arm, *, usually: bool = False) -> bool:
    """A temporary attachment counts as augmenting it. With no maker named, the narrator says."""
    if arm.index < 0 or arm.weapon.natural:
        return False
    attached = (e for e in scene[wielder].effects if e.status == "attachment")
    if any((effect.part, effect.source) == (arm.slot, smith) for effect in attached):
        return True
    if arm.weapon.maker:
        return armament.is_called(scene[smith], arm.weapon.maker)
    return scene.fact(wielder, f"the {arm.label} is {scene[smith].name}'s work", default=usually)


def _is_broken(arm: Arm) -> bool:
    return arm.carried.place == "broken"


def _restore(scene: Scene, wielder: int, arm: Arm) -> None:
    gear.update(scene, wielder, arm, sundered=0)
    if arm.weapon.condition != "intact":
        scene.change(wielder, sheet=altered(scene[wielder].sheet, arm.slot, condition="intact"))
