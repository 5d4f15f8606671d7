"""The house rules' fittings in a fight."""

from tephra_desk.core.modifiers import plain
from tephra_desk.core.report import Verdict
from tephra_desk.rulesets.tephra import deeds, dice, gear, points
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.crafts import armament
from tephra_desk.rulesets.tephra.crafts.inventory import altered
from tephra_desk.rulesets.tephra.gear import Arm
from tephra_desk.rulesets.tephra.handlers import arms, arms_presence, brute
from tephra_desk.rulesets.tephra.state import find_status
from tephra_desk.rulesets.tephra.sunder import STRUCK_ITEM
from tephra_desk.rulesets.tephra.terms import SIDES, tier_of
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.values import attack_of
from tephra_desk.rulesets.tephra.vocabulary import AddStatus
from tephra_desk.table.terms import LARGEST_NUMBER

DISGUISE_TIER = DIVING_TIER = 2
COMPARTMENT_TIER = 3
FIGHTS_BETWEEN_SERVICES = 5
HANDS_FULL_COST = 1


def heart(case: Case) -> int:
    return brute.scene_of(case).house_rules.heart


def a_natural_one(case: Case) -> bool:
    accuracy = attack_of(case).accuracy
    return accuracy is not None and accuracy.faces[:1] == (1,)


def fall_apart(use: Use, who: int) -> None:
    """It is a sunder to whatever guards a weapon against breaking."""
    arm = use.attack.arm
    moment = use.scene.moment(who, about=("sunder",), memory={STRUCK_ITEM: arm})
    if not use.scene.refire("disarmed", moment).cancelled:
        gear.update(use.scene, who, arm, place="broken")
        use.say(who, f"breaks the {arms.label_of(use)}")


def see_through(use: Use, observer: int) -> None:
    what = f"the weapon in {use.me.name}'s {arms.label_of(use)}"
    arms_presence.observe(use, observer, DISGUISE_TIER, what)


def find_compartment(use: Use, observer: int) -> None:
    what = f"the compartment in {use.me.name}'s {arms.label_of(use)}"
    arms_presence.observe(use, observer, COMPARTMENT_TIER, what)


def use_tool(use: Use, who: int) -> None:
    tool = armament.choice_of(arms.made_of(use.case()), "Utility") or "tool"
    use.say(who, f"works with the {arms.label_of(use)} as a {tool}")


def dive(use: Use, who: int) -> None:
    scene = use.scene
    if not find_status(use.me, "diving"):
        row, title = scene.key(who, "dive-row"), f"Brute, to dive: tier {DIVING_TIER}"
        total = dice.roll(scene, dice.question(scene, who, "brute", row, title=title)).total
        scene.ask.tell(Verdict(row, f"Tier {tier_of(total)}"))
        if tier_of(total) < DIVING_TIER:
            use.say(who, f"bobs up again: brute {plain(total)}")
            return
    arms.switch(use, "diving", "forces the {} under", "lets the {} bring them up")


def spill_cargo(use: Use, who: int) -> None:
    if not find_status(use.me, "cargo-spilled"):
        deeds.add_status(use, AddStatus(add="cargo-spilled"), who)


def splendour(case: Case) -> int:
    return 4 if armament.choice_of(arms.made_of(case), "Magnificent") == "Resplendent" else 2


def has_seized_up(case: Case) -> bool:
    """The fight in play is already counted."""
    return case.owner.sheet.armor_made.fights > FIGHTS_BETWEEN_SERVICES


def count_fight(use: Use, who: int) -> None:
    fights = min(use.me.sheet.armor_made.fights + 1, LARGEST_NUMBER)
    use.scene.change(who, sheet=altered(use.me.sheet, "armor", fights=fights))
    if fights >= FIGHTS_BETWEEN_SERVICES:
        last = fights == FIGHTS_BETWEEN_SERVICES
        words = "will need a service after this fight" if last else "has seized up, unserviced"
        use.say(who, f"wears armor that {words}")


def a_second_blow_is_possible(case: Case) -> bool:
    return bool(_second_blows(case.in_use()))


def second_blow(use: Use, target: int) -> None:
    if ready := _second_blows(use):
        label = use.scene.picks(use.owner, "with", "Second blow, with", list(ready))
        brute.strike(use.scene, use.owner, target, ready[label])


def barricade(use: Use, who: int) -> None:
    scene, me = use.scene, use.me
    held = (item for item in gear.items(me) if item.index >= 0 and item.carried.place == "held")
    if any(me.deflector.hand in item.hands for item in held):
        if not points.spend(scene, who, HANDS_FULL_COST):
            return
        use.say(who, f"has no hand free{points.price(scene, who, HANDS_FULL_COST)}")
    arms.switch(use, gear.BARRICADED, "sets down the {}", "lifts the {}")


def _second_blows(use: Use) -> dict[str, Arm]:
    """The shield comes first."""
    carried = (arm for arm in gear.arms(use.me) if arm.is_melee and arm.index != gear.NOT_CARRIED)
    return {
        arm.label: arm
        for arm in sorted(carried, key=lambda arm: arm.index)
        if len(arm.hands) < len(SIDES)
        if brute.can_strike(use.scene, use.owner, use.attack.target, arm)
    }
