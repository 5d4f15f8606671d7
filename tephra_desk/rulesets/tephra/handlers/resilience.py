"""Resilience (pp. 102-105)."""

from msgspec.structs import replace

from tephra_desk.core.grid import gap
from tephra_desk.core.wording import listed
from tephra_desk.rulesets.tephra import abilities, aiming, deeds, dice, gear, points
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.crafts.armament import armor_left
from tephra_desk.rulesets.tephra.handlers import brute, brute_ground
from tephra_desk.rulesets.tephra.influences import body_of, flagged
from tephra_desk.rulesets.tephra.moments import Exchange
from tephra_desk.rulesets.tephra.numbers import adjusted, modifiers, soak_class
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import STRIDE, Effect
from tephra_desk.rulesets.tephra.terms import tier_of
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.values import attack_of, value_of
from tephra_desk.rulesets.tephra.vocabulary import Formula
from tephra_desk.rulesets.tephra.walking import grant_stride
from tephra_desk.table.board.marks import FEET
from tephra_desk.table.board.routes import Route

SPACES_SHELTERED = (0, 1, 2, 4)
MADE_SOAKABLE = (3, 6, 9, 12)
EMBRACE_SOAK = (3, 6, 9, 12)
HP_PER_SPECIALTY = Formula(base=1, of="resilience", per=8)
PRESSED_COST = 1
BARRIER_CELLS = 1.5  # From its middle to its edge.
_OFFERED, _SHELTERED = "shield offered", "behind the shield"


def tough_stuff(case: Case) -> int:
    return value_of("specialties", case) * value_of(HP_PER_SPECIALTY, case)


def has_soak(case: Case) -> bool:
    return soak_class(case.owner) > 0


def armor_intact(case: Case) -> bool:
    return armor_left(case.owner) > 0


def can_deflect(case: Case) -> bool:
    melee = case.moment.attack is not None and not case.moment.attack.ranged
    return gear.why_no_deflection(case.owner, melee=melee) is None


def deflection(case: Case) -> int:
    held = gear.deflector(case.owner)
    if held is None:
        return 0
    moment = brute.scene_of(case).moment(case.owner.id, attack=case.moment.attack)
    return adjusted(case.owner, "deflection", book().deflectors[held.label].evade, moment)


def first_chance_at_the_blast(case: Case) -> bool:
    """A blast takes its victims one by one, and the shield is offered once for them all."""
    memory, key = brute.scene_of(case).memory, (_OFFERED, case.owner.id)
    return bool(memory.setdefault(key, case.moment) is case.moment)


def near_the_shield(case: Case) -> bool:
    feet = SPACES_SHELTERED[-1] * FEET
    return brute.may_be_within(brute.scene_of(case), case.owner.id, case.moment.who, feet)


def defense_now(case: Case) -> int:
    """With what stances and statuses add to it."""
    raised = (each.value for each in modifiers(case.owner, "defense") if each.value > 0)
    return max(case.owner.sheet.defense + sum(raised), 0)


def raise_shield(use: Use, who: int) -> None:
    """A blast takes its victims one by one, so the command remembers who is sheltered."""
    scene, sheltered = use.scene, [who] * bool(use.tier_for(who))
    spaces, allies = use.value(SPACES_SHELTERED), use.recipients("allies")
    allies = [ally for ally in allies if brute.may_be_within(scene, who, ally, spaces * FEET)]
    for _ in range(spaces):
        left = (ally for ally in allies if ally not in sheltered)
        ally = brute.pick_one(use, "behind the shield", left, optional=True)
        if ally is None:
            break
        sheltered.append(ally)
    scene.memory[_SHELTERED, who] = sheltered
    shelter(use, use.moment.who)


def shelter(use: Use, victim: int) -> None:
    sheltered = use.scene.memory.get((_SHELTERED, use.owner), [])
    if victim in sheltered:
        sheltered.remove(victim)
        use.moment.cancelled = True
        use.scene.say(victim, f"is safe behind {use.me.name}'s shield.", "result")


def a_way_between(case: Case) -> bool:
    scene, who, exchange = brute.scene_of(case), case.owner.id, attack_of(case)
    mapped = brute_ground.on_map(scene, who, exchange.attacker, exchange.target)
    return not mapped or _way_between(scene, who, exchange) is not None


def interpose(use: Use, who: int) -> None:
    scene, exchange = use.scene, use.attack
    if not brute.settle_cost(use, brute.move_cost(scene, who) - brute.MOVE_COST):
        return
    if not brute_ground.on_map(scene, who, exchange.attacker, exchange.target):
        deeds.step(use, who, use.value("speed"))
    elif way := _way_between(scene, who, exchange):
        brute_ground.walk(use, who, way.cells[-1], way.feet)
    if use.me.in_play and use.tier_for(who):
        take_the_attack(use, who)


def the_move_could_get_here(case: Case) -> bool:
    scene, mover = brute.scene_of(case), case.moment.who
    feet = brute_ground.pace_of(scene, mover) * case.moment.amount
    feet += scene[mover].tallies.get(STRIDE, 0) + FEET
    return brute.may_be_within(scene, case.owner.id, mover, feet)


def stop_at_the_barrier(use: Use, mover: int) -> None:
    """The ground up to it may still be walked."""
    use.moment.cancelled = True
    edge = (use.scene.distance(use.owner, mover) or 0) - FEET
    grant_stride(use.scene, mover, max(edge - FEET, 0))


def the_attack_passes_near(case: Case) -> bool:
    scene, exchange = brute.scene_of(case), attack_of(case)
    three = case.owner.id, exchange.attacker, exchange.target
    if not brute_ground.on_map(scene, *three):
        return True
    centre = brute_ground.survey_of(scene).grid.centre
    here, start, end = (centre(brute_ground.spot_of(scene, who).cell) for who in three)
    return start == end or gap(here, start, end) <= BARRIER_CELLS


def take_the_attack(use: Use, who: int) -> None:
    exchange = use.attack
    use.say(who, f"takes the attack meant for {use.scene[exchange.target].name}")
    aiming.spare_the_deflection(use.scene, exchange)
    exchange.part = exchange.part and body_of(use.me).part(exchange.part.name)
    feet = use.scene.distance(exchange.attacker, who) or exchange.command.distance
    exchange.command = replace(exchange.command, target=use.me.name, deflect=False, distance=feet)
    exchange.target, exchange.certain = who, True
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


def soak_the_wounds(use: Use, _who: int) -> None:
    soaked = min(use.value(EMBRACE_SOAK), use.moment.amount)
    use.say(use.owner, f"soaks {soaked} more")
    use.moment.amount -= soaked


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


def _way_between(scene: Scene, who: int, exchange: Exchange) -> Route | None:
    """To a space on the line of a shot, or else to one next to them both."""
    ends = exchange.attacker, exchange.target
    goals = brute_ground.cells_between(scene, *ends) if exchange.ranged else []
    if not goals:
        one, other = (brute_ground.cells_beside(scene, who, end) for end in ends)
        goals = [cell for cell in one if cell in other]
    return brute_ground.shortest_way(scene, who, goals, brute_ground.pace_of(scene, who))
