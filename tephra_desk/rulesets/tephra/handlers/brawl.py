"""Brawl's blows (pp. 90-92)."""

from tephra_desk.core.modifiers import total
from tephra_desk.rulesets.tephra import aiming, attack, cover, deeds, dice, effects, gear, points
from tephra_desk.rulesets.tephra.book import Part, book
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.handlers import brute, brute_ground
from tephra_desk.rulesets.tephra.influences import body_of
from tephra_desk.rulesets.tephra.numbers import modifiers
from tephra_desk.rulesets.tephra.reflexes import REFLEXIVE_ATTACK
from tephra_desk.rulesets.tephra.state import Combatant
from tephra_desk.rulesets.tephra.terms import SIDES, Side
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.table.board.marks import FEET

BLOWS_IN_A_COMBO = 2
FURTHER_LOCATION_COST = 1
_NO_MORE = "(no more)"


def free_hands(owner: Combatant) -> int:
    return len(_free_sides(owner))


def _free_sides(owner: Combatant) -> list[Side]:
    taken = set(gear.useless_hands(owner))
    for item in gear.items(owner):
        worn = item.index == gear.DEFLECTOR and book().deflectors[item.label].leaves_hand_free
        if item.carried.place == "held" and not worn:
            taken.update(item.hands)
    return [side for side in SIDES if side not in taken]


def a_free_hand(case: Case) -> bool:
    return free_hands(case.owner) > 0


def raise_the_better_hand(use: Use, who: int) -> None:
    """A hurt arm hinders a bare hand as it does a shield."""

    def evade_with(side: Side) -> int:
        return total(modifiers(use.me, "evade", use.scene.moment(who, use.attack, hands=(side,))))

    if free := _free_sides(use.me):
        use.attack.guard = (max(free, key=evade_with),)


def steer(use: Use, attacker: int) -> None:
    scene, who = use.scene, use.owner
    mapped = brute_ground.on_map(scene, who, attacker)
    space = brute_ground.pick_space(use, who, attacker, who) if mapped else None
    if mapped and space is None:
        return
    use.say(attacker, f"is moved {FEET} feet")
    # Without a pusher the token stays put, to be set down where it was steered.
    if effects.knock_back(scene, attacker, FEET, None if space else who) and space:
        brute_ground.put(scene, attacker, space)


def invite_reflexes(use: Use, victim: int) -> None:
    scene = use.scene
    if scene.fire("opening", victim, about=("flinch",)).cancelled:
        return
    use.say(victim, "flinches")
    for who in brute.foes_of(scene, victim):
        arm = gear.weapon_for(scene[who], "melee")
        policy = scene[who].sheet.reactions.get(REFLEXIVE_ATTACK, "ask")
        if who == use.owner or not arm or policy == "never":
            continue
        cost, feet = brute.attack_cost(scene, who, arm), scene.distance(who, victim)
        if (feet or 0) > FEET or not brute.can_strike(scene, who, victim, arm, cost):
            continue
        doubt = ", if adjacent" * (feet is None)
        title = f"{scene[who].name}: attack {scene[victim].name}{doubt} · {cost} AP"
        always = policy == "always" and not doubt
        if scene.decides(who, use.rule.name, title, "", default=always, kind="reaction"):
            at = deeds.aim_at_an_opening(scene, who, arm, victim)
            cost += deeds.called_shot_cost(scene[who], arm) * bool(at)
            brute.strike(scene, who, victim, arm, cost=cost, at=at)


def land_anywhere(use: Use, who: int) -> None:
    scene, exchange = use.scene, use.attack
    face = dice.location_face(scene, who, scene.key(who, "drunken-row"), "blow")
    exchange.part = body_of(scene[exchange.target]).part_at(face)


def break_bone(use: Use, _who: int) -> None:
    if use.attack.part and not use.attack.took_hold:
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
        asked = aiming.strike_question(scene, exchange, again_for=use.rule.name)
        exchange.force = dice.roll(scene, asked)
        use.say(exchange.target, "must resist again")
        if attack.called_effect(scene, exchange, part):
            break
    exchange.force = first
