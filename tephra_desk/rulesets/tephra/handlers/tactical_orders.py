"""Paying for an ally's attack: Direct the Battle, Issue Orders, and their kin (p. 123)."""

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.modifiers import total
from tephra_desk.rulesets.tephra import abilities, attack, gear, points
from tephra_desk.rulesets.tephra.aiming import CALLED_SHOT_COST
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.commands import Attack
from tephra_desk.rulesets.tephra.gear import Arm
from tephra_desk.rulesets.tephra.handlers.expertise_tricks import CALLED_SHOT, upgrades
from tephra_desk.rulesets.tephra.influences import abilities_of, body_of, flagged
from tephra_desk.rulesets.tephra.moments import Exchange
from tephra_desk.rulesets.tephra.numbers import adjusted, modifiers
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Combatant
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.values import attack_of
from tephra_desk.rulesets.tephra.vocabulary import Ability

DIRECT = "Direct the Battle"
BARRAGE = "Concentrated Barrage"
COMPLEX = "Complex Orders"
IMPROVED = "Improved Orders"
BARRAGE_FEET = 25
DIRECTED = "directed attacks"
DISCOUNT = "directed discount"
NO_OPTION = "none"
OVERWHELMING = (3, 6, 9, 12)


def befalls_the_marked_foe(case: Case) -> bool:
    return _has_marked(case.owner, case.moment.who)


def deepen_the_wound(use: Use, who: int) -> None:
    more = use.value(OVERWHELMING)
    use.moment.amount += more
    use.say(who, f"takes {more} more")


def pays_for_an_upgrade(case: Case) -> bool:
    """Settled once for the attack, so that no two specialties pay for the same point."""
    scene, exchange, me = case.in_use().scene, attack_of(case), case.owner
    if not _has_marked(me, exchange.target):
        return False
    if DIRECTED not in exchange.memory:
        prices, ally = upgrades(exchange), exchange.attacker
        if CALLED_SHOT in prices:
            prices[CALLED_SHOT] = points.cost_of(
                scene, ally, "called-cost", CALLED_SHOT_COST, attack=exchange
            )
        if 1 in prices.values() and (payer := _direct(scene, me.id, ally)):
            exchange.memory[DIRECTED] = None  # Leaves it out of the sum that follows.
            exchange.memory[DISCOUNT] = _capped_off(scene, exchange) + 1
            exchange.memory[DIRECTED] = me.id, payer
    return exchange.memory.get(DIRECTED) == (me.id, case.rule.name)


def discount(case: Case) -> int:
    return -int(attack_of(case).memory[DISCOUNT])


def order_a_called_shot(use: Use, who: int) -> None:
    scene, ally = use.scene, use.scene[who]
    foes = [one for one in scene.fight.combatants if one.in_play and one.is_against(ally)]
    ready = {arm.label: arm for arm in gear.arms(ally) if not gear.why_unusable(ally, arm)}
    if not (foes and ready):
        raise RefusedError(f"{ally.name} has no attack to make.")
    feet = {one.id: scene.distance(who, one.id) or 0 for one in foes}
    foes.sort(
        key=lambda one: (
            not any(_reaches(ally, arm, feet[one.id]) for arm in ready.values()),
            not _has_marked(use.me, one.id),
            feet[one.id],
        )
    )
    foe = scene.fight.named(scene.picks(who, "victim", "At", [one.name for one in foes]))
    parts = sorted((part.name for part in body_of(foe).parts), key=lambda name: name != "torso")
    at = scene.picks(who, "called shot", "Location", parts)
    labels = sorted(ready, key=lambda label: ready[label].index != ally.wielding)
    labels.sort(key=lambda label: not _reaches(ally, ready[label], feet[foe.id]))
    arm = ready[scene.picks(who, "weapon", "With", labels)]
    options = _paid_options(use, who, arm, foe.id)
    names = tuple(option.name for option in options)
    command = Attack(who=ally.name, target=foe.name, weapon=arm.label, at=at, options=names)
    # The attack adds its options' price, which the tactician has already paid.
    attack.attack(scene, command, cost=-sum(option.cost for option in options), uses=[use])


def _reaches(wielder: Combatant, arm: Arm, feet: int) -> bool:
    flies = not arm.is_melee or "throwing" in arm.weapon.variants
    return flies or feet <= adjusted(wielder, "reach", arm.reach)


def _capped_off(scene: Scene, exchange: Exchange) -> int:
    """What a cap takes off the attack's cost, which would otherwise swallow the free point."""
    ally, cost = scene[exchange.attacker], exchange.arm.cost
    moment = scene.moment(ally.id, attack=exchange)
    uncapped = cost + total(modifiers(ally, "attack-cost", moment))
    return max(uncapped - adjusted(ally, "attack-cost", cost, moment), 0)


def _has_marked(tactician: Combatant, foe: int) -> bool:
    marked = any((each.status, each.source) == (DIRECT, foe) for each in tactician.stances)
    return marked and not flagged(tactician, "cannot-act")


def _direct(scene: Scene, me: int, ally: int) -> str | None:
    """Uses up the free point, and names the specialty that gives it. None if there is none."""
    barrage = BARRAGE in abilities_of(scene[me])
    if barrage and scene[ally].tallies.get(DIRECTED):
        return None
    if barrage and scene.within(me, ally, BARRAGE_FEET):
        payer = BARRAGE
    elif not scene[me].tallies.get(DIRECT) and scene.fact(me, "directs this attack", default=True):
        payer = DIRECT
        scene.count(me, DIRECT)
    else:
        return None
    scene.count(ally, DIRECTED)
    scene.say(me, f"saves {scene[ally].name}'s attack 1 AP ({payer}).", "result")
    return payer


def _paid_options(use: Use, ally: int, arm: Arm, foe: int) -> list[Ability]:
    """Complex Orders. An option that sets the whole attack's price is no mere addition."""
    scene, me = use.scene, use.owner
    known = {
        name: option
        for name, option in abilities.options_for(scene[ally], arm).items()
        if COMPLEX in abilities_of(use.me)
        and not any("attack-cost" in verb.bears_on for verb in option.effects)
    }
    option = known.get(scene.picks(me, COMPLEX, COMPLEX, [NO_OPTION, *known]))
    if option is None:
        return []
    cost = option.cost
    if cost == 1 and _has_marked(use.me, foe) and _direct(scene, me, ally):
        cost = 0
    if cost and IMPROVED in abilities_of(use.me) and not use.me.tallies.get(IMPROVED):
        scene.count(me, IMPROVED)
        cost -= 1
    if not points.spend(scene, me, cost):
        return []
    scene.say(me, f"adds {option.name} to the order{points.price(scene, me, cost)}.")
    return [option]
