"""Frenzy's states of mind (pp. 94-97)."""

from tephra_desk.core.modifiers import Modifier
from tephra_desk.rulesets.tephra import damage, deeds, gear, points
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.damage import Blow
from tephra_desk.rulesets.tephra.handlers import brute, brute_ground
from tephra_desk.rulesets.tephra.numbers import max_hp, speed
from tephra_desk.rulesets.tephra.state import find_status
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.values import value_of
from tephra_desk.rulesets.tephra.vocabulary import AddStatus, Formula, Resource

HP_PER_STRAIN = 5
MOST_STRAINS_LISTED = 60
HP_PER_LAUGH = 10
BLOODLUST_FEET = 25
SPEED_MATCHED = 20
SEIZED_AT_MOST = Formula(of="frenzy", per=8)
_MERCILESS = "Merciless"


def hurt(case: Case) -> bool:
    return case.owner.hp < max_hp(case.owner).value


def lethal(case: Case) -> bool:
    """A knock-out fells too, and no fatal effect leaves its victim unconscious."""
    other = case.role("other")
    return other is not None and (other.dead or not find_status(other, "unconscious"))


def a_kill(case: Case) -> bool:
    other = case.role("other")
    return other is not None and not other.in_play and lethal(case)


def a_foe_remains(case: Case) -> bool:
    return bool(brute.foes_of(brute.scene_of(case), case.owner.id))


def rage(case: Case) -> int:
    return sum(max(case.owner.sheet.bonus(stat), 0) for stat in ("accuracy", "evade", "defense"))


def strain(use: Use, who: int) -> None:
    most = min(use.me.hp // HP_PER_STRAIN, MOST_STRAINS_LISTED)
    if most:
        options = [str(HP_PER_STRAIN * times) for times in range(1, most + 1)]
        paid = int(use.scene.picks(who, "strain", f"{use.rule.name}: hit points", options))
        use.memory["classes"] = paid // HP_PER_STRAIN
        use.say(who, f"takes {paid} damage")
        damage.strike(use.scene, who, Blow(paid, about=(use.rule.name, "unsoakable")))


def classes_strained_for(case: Case) -> int:
    return int(case.in_use().memory.get("classes", 0))


def quarry_remains(case: Case) -> bool:
    quarry = case.role("source")
    return quarry is not None and quarry.in_play


def merciless_points(case: Case) -> int:
    """What is left this turn, for a roll against the stance's target."""
    marked = [stance.source for stance in case.owner.stances if stance.status == _MERCILESS]
    if case.moment.against is None or case.moment.against not in marked:
        return 0
    return value_of("frenzy", case) - case.owner.tallies.get(_MERCILESS, 0)


def show_no_mercy(use: Use, who: int) -> None:
    if options := [str(each) for each in range(merciless_points(use.case()), 0, -1)]:
        bonus = int(use.scene.picks(who, "bonus", f"{_MERCILESS}: bonus", options))
        use.scene.count(who, _MERCILESS, bonus)
        use.moment.extra.append(Modifier(_MERCILESS, bonus))


def give_chase(use: Use, quarry: int) -> None:
    """Follows as many of the moves as it can pay for. The reaction's cost goes toward them."""
    scene, who = use.scene, use.owner
    own, theirs = (speed(scene[each], scene.field_for(each)).value for each in (who, quarry))
    pace = theirs if own < theirs <= own + SPEED_MATCHED else own
    moves, paid = 0, use.ability.cost
    while moves < use.moment.amount:
        cost = max(brute.move_cost(scene, who) - paid, 0)
        if points.why_not(scene.fight, use.me, cost, "move"):
            break
        if not points.pay(scene, who, cost, "move"):
            break
        moves, paid = moves + 1, 0
    deeds.step(use, who, pace * moves)


def bystanders_near(case: Case) -> int:
    scene, me = brute.scene_of(case), case.owner
    others = (one for one in scene.fight.combatants if one.in_play and not one.is_against(me))
    return sum(scene.within(me.id, one.id, BLOODLUST_FEET) for one in others if one.id != me.id)


def lash_out(use: Use, mover: int) -> None:
    scene, who, arm = use.scene, use.owner, gear.weapon_for(use.me, "melee")
    if arm is None:
        return
    cost = brute.attack_cost(scene, who, arm)
    if not brute.can_strike(scene, who, mover, arm, cost):
        return
    if brute_ground.on_map(scene, who, mover):
        comes = brute_ground.distance_before(scene, mover, who) > brute.reach_of(scene, who, arm)
    else:
        # An unknown distance is taken to be too far, or every move would draw a blow.
        title = f"{scene[mover].name} comes within {use.me.name}'s reach"
        comes = scene.decides(mover, "comes near", title, "", default=False, kind="fact")
    if comes:
        use.say(who, "must lash out")
        brute.strike(scene, who, mover, arm, cost=cost)


def laugh(use: Use, who: int) -> None:
    scene, suffered = use.scene, find_status(use.me, "laughter")
    before, lost = suffered.amount if suffered else 0, use.moment.amount - use.moment.wounds
    deeds.add_status(use, AddStatus(add="laughter", amount=lost), who)
    far: set[int] = set()
    for _ in range((before + lost) // HP_PER_LAUGH - before // HP_PER_LAUGH):
        foe = brute.pick_one(use, "laugh at", _open_to_laughter(use, far))
        while foe is not None and not use.is_within(foe, use.ability.within):
            far.add(foe)
            foe = brute.pick_one(use, "laugh at", _open_to_laughter(use, far))
        if foe is None:
            return
        at_foe = scene.use(who, use.rule, use.effect, scene.moment(who, against=foe))
        afraid = at_foe.tier_for(foe)
        deeds.add_status(at_foe, AddStatus(add="fear" if afraid else "unshaken", tier=1), foe)


def seize_suffering(use: Use, who: int) -> None:
    tally = brute.this_turn(use.scene, use.rule.name)
    gained = min(use.moment.wounds, use.value(SEIZED_AT_MOST) - use.me.tallies.get(tally, 0))
    if gained > 0 and use.scene.fight.running:
        use.scene.count(who, tally, gained)
        deeds.change_resource(use, Resource(change="points", by=gained), who)
        deeds.add_status(use, AddStatus(add="seized-points", amount=gained), who)


def _open_to_laughter(use: Use, far: set[int]) -> list[int]:
    scene, who = use.scene, use.owner
    return [
        foe
        for foe in brute.foes_of(scene, who)
        if foe not in far
        and brute.may_be_within(scene, who, foe, use.ability.within)
        and not find_status(scene[foe], "fear")
        and not any((e.status, e.source) == ("unshaken", who) for e in scene[foe].effects)
    ]
