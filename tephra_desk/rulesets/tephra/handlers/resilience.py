"""Resilience (pp. 102-105)."""

from msgspec.structs import replace

from tephra_desk.core.wording import listed
from tephra_desk.rulesets.tephra import abilities, aiming, dice, gear, points
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.handlers import brute, overpower
from tephra_desk.rulesets.tephra.influences import body_of, flagged
from tephra_desk.rulesets.tephra.numbers import adjusted, soak_class
from tephra_desk.rulesets.tephra.state import Effect
from tephra_desk.rulesets.tephra.terms import tier_of
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.values import attack_of, value_of
from tephra_desk.rulesets.tephra.vocabulary import Formula

SPACES_SHELTERED = (0, 1, 2, 4)
MADE_SOAKABLE = (3, 6, 9, 12)
HP_PER_SPECIALTY = Formula(base=1, of="resilience", per=8)
PRESSED_COST = 1


def tough_stuff(case: Case) -> int:
    return value_of("specialties", case) * value_of(HP_PER_SPECIALTY, case)


def has_soak(case: Case) -> bool:
    return soak_class(case.owner) > 0


def armor_intact(case: Case) -> bool:
    return overpower.armor_left(case.owner) > 0


def can_deflect(case: Case) -> bool:
    melee = case.moment.attack is not None and not case.moment.attack.ranged
    return gear.why_no_deflection(case.owner, melee=melee) is None


def deflection(case: Case) -> int:
    held = gear.deflector(case.owner)
    if held is None:
        return 0
    moment = brute.scene_of(case).moment(case.owner.id, attack=case.moment.attack)
    return adjusted(case.owner, "deflection", book().deflectors[held.label].evade, moment)


def shield_is_down(case: Case) -> bool:
    return _shelter_key(case.owner.id) not in brute.scene_of(case).pending


def raise_shield(use: Use, who: int) -> None:
    """A blast takes its victims one by one, so the command remembers who is sheltered."""
    scene, sheltered = use.scene, [who] * bool(use.tier_for(who))
    allies = use.recipients("allies")
    for _ in range(use.value(SPACES_SHELTERED)):
        left = (ally for ally in allies if ally not in sheltered)
        ally = brute.pick_one(use, "behind the shield", left, optional=True)
        if ally is None:
            break
        sheltered.append(ally)
    scene.pending[_shelter_key(who)] = sheltered
    shelter(use, use.moment.who)


def shelter(use: Use, victim: int) -> None:
    sheltered = use.scene.pending.get(_shelter_key(use.owner), [])
    if victim in sheltered:
        sheltered.remove(victim)
        use.moment.cancelled = True
        use.scene.say(victim, f"is safe behind {use.me.name}'s shield.", "result")


def take_the_attack(use: Use, who: int) -> None:
    exchange = use.attack
    use.say(who, f"takes the attack meant for {use.scene[exchange.target].name}")
    exchange.part = exchange.part and body_of(use.me).part(exchange.part.name)
    exchange.command = replace(exchange.command, target=use.me.name, deflect=False)
    exchange.target, exchange.certain, exchange.deflected = who, True, False
    exchange.evade = None


def forgo_evade(use: Use, who: int) -> None:
    scene, exchange = use.scene, use.attack
    moment = scene.moment(who, attack=exchange)
    asked = dice.question(scene, who, "evade", f"{exchange.row}/hit", moment)
    exchange.evade = dice.roll(scene, dice.as_natural_one(asked))


def keep_guard_up(use: Use, _who: int) -> None:
    """A coup de grace passes hit points by only because its victim has none up."""
    exchange = use.moment.attack
    if exchange and exchange.accuracy is None and flagged(use.me, "helpless"):
        exchange.to_wounds = False


def block_the_attack(use: Use, attacker: int) -> None:
    """It never begins, so all that went into it comes back, but for one point."""
    scene, exchange = use.scene, use.attack
    use.moment.cancelled = True
    points.give(scene, attacker, exchange.cost - PRESSED_COST)
    exchange.cost, before = PRESSED_COST, exchange.arm.carried
    gear.update(scene, attacker, exchange.arm, fired=before.fired, place=before.place)
    if exchange.deflected:
        exchange.deflected, target = False, exchange.target
        paid = points.cost_of(scene, target, "deflect-cost", aiming.DEFLECT_COST, attack=exchange)
        points.give(scene, target, paid)


def enter_every_stance(use: Use, who: int) -> None:
    scene = use.scene
    known = abilities.usable(use.me, "stance")
    own = {name: stance for name, stance in known.items() if stance.group == use.ability.group}
    if own.keys().isdisjoint(use.moment.about):
        return
    entered = []
    for name, stance in own.items():
        if use.me.is_in(name):
            continue
        foes = brute.foes_of(scene, who) if stance.target == "one" else ()
        marked = brute.pick_one(use, f"{name} on", foes, optional=True)
        if marked or stance.target != "one":
            held = Effect(name, source=marked)
            scene.change(who, stances=(*use.me.stances, held))
            scene.use(who, stance, held, scene.moment(who, against=marked)).run("gain")
            entered.append(name)
    if entered:
        use.say(who, f"also enters {listed(entered)}")


def soak_is_ignored(case: Case) -> bool:
    scene, exchange = brute.scene_of(case), case.moment.attack
    if "unsoakable" in case.moment.about or exchange is None:
        return "unsoakable" in case.moment.about
    worn, attacking = soak_class(case.owner), scene.moment(exchange.attacker, attack=exchange)
    return worn > 0 and not adjusted(scene[exchange.attacker], "their-soak-class", worn, attacking)


def make_soakable(use: Use, who: int) -> None:
    scene, blow = use.scene, use.moment
    soakable = min(use.value(MADE_SOAKABLE), blow.amount)
    moment = scene.moment(who, against=blow.against)
    defense = dice.roll(
        scene, dice.question(scene, who, "defense", scene.key(who, "skin-row"), moment)
    )
    soaked = min(soak_class(use.me, moment) * tier_of(defense.total), soakable)
    use.say(who, f"soaks {soaked} of the {soakable} made soakable")
    blow.amount -= soaked


def within_melee_reach(case: Case) -> bool:
    scene, other = brute.scene_of(case), case.role("other")
    arm = gear.weapon_for(case.owner, "melee")
    return bool(other and arm and brute.can_strike(scene, case.owner.id, other.id, arm))


def still_the_target(case: Case) -> bool:
    return attack_of(case).target == case.moment.who


def _shelter_key(bearer: int) -> str:
    return f"behind the shield of {bearer}"
