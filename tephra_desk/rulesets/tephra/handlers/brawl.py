"""Brawl's blows (pp. 90-92)."""

from tephra_desk.rulesets.tephra import aiming, attack, cover, dice, gear, points
from tephra_desk.rulesets.tephra.book import Part
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.handlers import brute
from tephra_desk.rulesets.tephra.influences import body_of
from tephra_desk.rulesets.tephra.terms import SIDES
from tephra_desk.rulesets.tephra.using import Use

BLOWS_IN_A_COMBO = 2
FURTHER_LOCATION_COST = 1
_NO_MORE = "(no more)"


def a_free_hand(case: Case) -> bool:
    held = (item for item in gear.items(case.owner) if item.carried.place == "held")
    taken = {hand for item in held for hand in item.hands} | set(gear.useless_hands(case.owner))
    return len(taken) < len(SIDES)


def invite_reflexes(use: Use, victim: int) -> None:
    scene = use.scene
    if scene.fire("opening", victim, about=("flinch",)).cancelled:
        return
    use.say(victim, "flinches")
    for who in brute.foes_of(scene, victim):
        arm = gear.weapon_for(scene[who], "melee")
        if who == use.owner or not arm or not brute.can_strike(scene, who, victim, arm, arm.cost):
            continue
        title = f"{scene[who].name}: attack {scene[victim].name}, if adjacent · {arm.cost} AP"
        if scene.decides(who, use.rule.name, title, "", default=False, kind="reaction"):
            brute.strike(scene, who, victim, arm, cost=None)


def land_anywhere(use: Use, who: int) -> None:
    scene, exchange = use.scene, use.attack
    face = dice.location_face(scene, who, scene.key(who, "drunken-row"))
    exchange.part = body_of(scene[exchange.target]).part_at(face)


def break_bone(use: Use, _who: int) -> None:
    if use.attack.part and not brute.took_hold(use.case()):
        _force_resists(use, use.attack.part, use.tier())


def choose_locations(use: Use, who: int) -> None:
    """The option's cost covers the first of them."""
    scene, exchange = use.scene, use.attack
    victim = scene[exchange.target]
    left = {
        part.name: part
        for part in body_of(victim).parts
        if part != exchange.part and not cover.why_untargetable(victim, part.name)
    }
    chosen = use.memory["locations"] = []
    while left:
        cost = FURTHER_LOCATION_COST if chosen else 0
        if points.why_not(scene.fight, use.me, cost):
            return
        title = f"{use.rule.name}: {f'another location · {cost} AP' if cost else 'also the'}"
        name = scene.picks(who, "also at", title, [_NO_MORE] * bool(cost) + list(left))
        if name == _NO_MORE or not points.pay(scene, who, cost):
            return
        exchange.cost += cost
        chosen.append(left.pop(name))


def cripple(use: Use, _who: int) -> None:
    exchange = use.attack
    breaker = next((each for each in exchange.uses if each.rule.name == "Bone-Breaker"), use)
    for part in use.memory.get("locations", ()):
        if not use.scene[exchange.target].dead:
            use.say(exchange.target, f"feels it in the {part.name}")
            if not attack.called_effect(use.scene, exchange, part):
                _force_resists(use, part, breaker.tier())


def break_combo(use: Use, assailant: int) -> None:
    scene, who = use.scene, use.owner
    tally = brute.this_turn(scene, f"hurt by {assailant}")
    scene.count(who, tally)
    blows, fists = use.me.tallies.get(tally, 0), gear.weapon_for(use.me, "unarmed")
    if not blows or blows % BLOWS_IN_A_COMBO or not fists:
        return
    title = f"{use.me.name}: {use.rule.name} · 0 AP"
    if (
        brute.can_strike(scene, who, assailant, fists)
        and use.is_within(assailant, gear.REACH)
        and scene.decides(who, use.rule.name, title, "", default=True, kind="reaction")
    ):
        use.say(who, "hits back")
        brute.strike(scene, who, assailant, fists, uses=[use])


def _force_resists(use: Use, part: Part, times: int) -> None:
    """Each against a new strike, until one fails. The first strike stays the attack's own."""
    scene, exchange = use.scene, use.attack
    first = exchange.force
    for _ in range(times):
        if scene[exchange.target].dead:
            break
        exchange.force = dice.roll(scene, aiming.strike_question(scene, exchange))
        use.say(exchange.target, "must resist again")
        if attack.called_effect(scene, exchange, part):
            break
    exchange.force = first
