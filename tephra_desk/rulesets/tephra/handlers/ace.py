"""The specialties of Ace (pp. 126-129), but for ramming."""

from msgspec.structs import replace

from tephra_desk.core.modifiers import plain
from tephra_desk.core.report import Verdict
from tephra_desk.rulesets.tephra import dice, effects, points, walking
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.cases import Case, UnknownWithoutPlayError
from tephra_desk.rulesets.tephra.crafts import driving, helm, seats
from tephra_desk.rulesets.tephra.describe import effect_title
from tephra_desk.rulesets.tephra.influences import abilities_of, body_of
from tephra_desk.rulesets.tephra.numbers import modifiers
from tephra_desk.rulesets.tephra.state import STRIDE, Combatant, Effect, Field, Fight, find_status
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.vocabulary import Handler, Step
from tephra_desk.table.terms import LARGEST_NUMBER

CRASH_WOUNDS = (3, 6, 9, 12)
STRAFE_FEET = (5, 10, 15, 25)
JUMP_FEET = (10, 20, 30, 40)  # P. 125.
RUN_UP = 20
FOCUS_FEET = {"auto": 10, "clanker": 5}
_AT_THE_CONTROLS = "at the controls"  # In a scene's memory: an Ace action is being paid for.


def pilots_a_vehicle(case: Case) -> bool:
    ride = _piloted(case)
    return ride is not None and ride.is_vehicle


def pilots_an_auto(case: Case) -> bool:
    ride = _piloted(case)
    return ride is not None and seats.is_auto(ride)


def pilots_a_clanker(case: Case) -> bool:
    ride = _piloted(case)
    return ride is not None and seats.is_clanker(ride)


def rides_an_animal(case: Case) -> bool:
    ride = _piloted(case)
    return ride is not None and not ride.is_vehicle


def rides_behind_a_pilot(case: Case) -> bool:
    return _pilot(_fight(case), case.owner) is not None


def it_is_their_ride(case: Case) -> bool:
    """Whose moment it is, is what the owner pilots."""
    ride = _piloted(case)
    return ride is not None and ride.id == case.moment.who


def it_is_their_pilot(case: Case) -> bool:
    pilot = _pilot(_fight(case), case.owner)
    return pilot is not None and pilot.id == case.moment.who


def it_is_aboard(case: Case) -> bool:
    ride, subject = _piloted(case), case.role("subject")
    return bool(ride and subject and subject.seat and subject.seat.source == ride.id)


def it_is_a_passengers_attack(case: Case) -> bool:
    who = case.moment.who
    crewed_by_another = case.in_use().scene.hand(who) not in (who, case.owner.id)
    return it_is_aboard(case) or (it_is_their_ride(case) and crewed_by_another)


def it_can_move(case: Case) -> bool:
    ride = _piloted(case)
    return ride is not None and driving.why_stuck(ride) is None


def the_target_is_on_foot(case: Case) -> bool:
    other = case.role("other")
    return other is not None and {"mounted", "vehicle"}.isdisjoint(other.tags)


def it_is_a_move_of_their_own(case: Case) -> bool:
    """The roll is for the tier of a specialty that moves its owner."""
    known = abilities_of(case.owner)
    verbs = (v for name in case.moment.about if name in known for v in known[name].effects)
    return "tier" in case.moment.about and any(
        isinstance(verb, Step) or (isinstance(verb, Handler) and "_moves." in verb.name)
        for verb in verbs
    )


def mounts_bonus(case: Case) -> int:
    ride, stat = _piloted(case), case.moment.stat
    return ride.sheet.bonus(stat) if ride and stat else 0


def beyond_own_speed(case: Case) -> int:
    return case.effect.amount - case.owner.sheet.speed


def advise(use: Use, _who: int) -> None:
    if pilot := _pilot(use.scene.fight, use.me):
        _give(use, pilot.id, helm.ADVISED, 1)


def refund_a_reaction(use: Use, who: int) -> None:
    if _is_reacting_as_an_ace(use):
        points.give(use.scene, who, helm.use_up(use.scene, who, helm.ADVISED, 1))


def co_pilot(use: Use, who: int) -> None:
    counts = [str(count) for count in range(1, 2 + use.me.ap * use.scene.fight.running)]
    count = int(use.scene.picks(who, "points", "Points handed over", counts))
    points.deduct(use.scene, who, count - 1)
    lend(use, count)


def lend(use: Use, count: int) -> None:
    if pilot := _pilot(use.scene.fight, use.me):
        _give(use, pilot.id, "lent-points", count)


def ease_the_crash(use: Use, who: int) -> None:
    wounds = use.value(CRASH_WOUNDS)
    use.moment.wounds += wounds
    use.say(who, f"spares all aboard {wounds} wounds")


def swerve(use: Use, who: int) -> None:
    """The vehicle's evade is rolled only if the passenger's own has failed."""
    scene, exchange, ride = use.scene, use.attack, seats.piloted_by(use.scene.fight, use.me)
    if not (ride and exchange.accuracy and exchange.hit):
        return
    row, moment = scene.key(who, "swerve-row"), scene.moment(ride.id, against=exchange.attacker)
    evade = dice.roll(scene, dice.question(scene, ride.id, "evade", row, moment)).total
    clear = evade > exchange.accuracy.total
    scene.ask.tell(Verdict(row, "Swerves clear", "good") if clear else Verdict(row, "Too slow"))
    totals = f"{plain(evade)} against {plain(exchange.accuracy.total)}"
    use.say(ride.id, f"{'swerves clear' if clear else 'swerves too late'}: {totals}")
    exchange.hit = not clear


def strafe(use: Use, who: int) -> None:
    scene, auto = use.scene, seats.piloted_by(use.scene.fight, use.me)
    if auto is None:
        return
    feet, heading = use.value(STRAFE_FEET), auto.motion.heading
    if auto.spot and heading:
        side = scene.picks(who, "side", "Strafes to the", ["left", "right"])
        turn = 1 if side == "left" else -1
        way = heading[1] * turn, -heading[0] * turn
        driving.slide(scene, auto.id, way, feet, f"slides to the {side}")
    else:
        use.say(auto.id, f"slides {feet} feet sideways")
        driving.grant_bound(scene, auto.id, feet)
    if "Evasive Strafe" in abilities_of(use.me):
        _give(use, auto.id, "strafing", use.tier())


def spring(use: Use, who: int) -> None:
    scene, clanker = use.scene, seats.piloted_by(use.scene.fight, use.me)
    if clanker is None or helm.pay_for_moves(scene, who, clanker.id, 1) is None:
        return
    ran = scene.fact(who, f"has a {RUN_UP}-foot run-up", default=bool(clanker.tallies.get("moves")))
    slowed = sum(each.value for each in modifiers(clanker, "speed") if each.value < 0)
    feet = max(use.value(JUMP_FEET) // (1 if ran else 2) + slowed, 0)
    use.say(clanker.id, f"jumps up to {feet} feet, or {feet // 5} straight up")
    driving.grant_bound(scene, clanker.id, feet)


def take_on_its_speed(use: Use, who: int) -> None:
    """So that a specialty which goes by its owner's speed goes by the clanker's."""
    seat = use.moment.status or use.me.seat
    clanker = use.scene.fight.get(seat.source) if seat else None
    effects.lose(use.scene, who, [e for e in use.me.effects if e.status == "clankers-speed"])
    if clanker and seats.is_clanker(clanker):
        _give(use, who, "clankers-speed", driving.top_speed(use.scene, clanker.id, Field()))
        if "Terrain Mastery" in abilities_of(use.me):
            _give(use, clanker.id, "sure-footed", 0)


def hand_on_the_step(use: Use, who: int) -> None:
    scene, clanker = use.scene, seats.piloted_by(use.scene.fight, use.me)
    if clanker and driving.why_stuck(clanker) is None:
        use.say(clanker.id, f"makes that move of {use.moment.amount} feet")
        seats.set_tally(scene, who, STRIDE, 0)
        walking.grant_stride(scene, clanker.id, use.moment.amount)


def focus(use: Use, _who: int) -> None:
    if ride := seats.piloted_by(use.scene.fight, use.me):
        each = FOCUS_FEET["auto" if seats.is_auto(ride) else "clanker"]
        _give(use, ride.id, "focused-flying", max(use.value("ace"), 0) * each)


def only_pilot(use: Use, _who: int) -> None:
    """Ace's own actions are piloting."""
    scene, moment, known = use.scene, use.moment, abilities_of(use.me)
    if moment.on == "using" and known[moment.about[0]].group == "ace":
        scene.memory[_AT_THE_CONTROLS] = True
    if not (scene.memory.get(_AT_THE_CONTROLS) or _is_reacting_as_an_ace(use)):
        scene.forbid(f"{use.me.name} is in {use.rule.name}, and can only pilot.")


def calm(use: Use, _who: int) -> None:
    seat = use.moment.status
    mount = use.scene.fight.get(seat.source) if seat else None
    if mount and (fear := find_status(mount, "fear")):
        use.say(mount.id, "is rid of its fear")
        effects.lose(use.scene, mount.id, [fear])


def take_the_attack(use: Use, who: int) -> None:
    exchange = use.attack
    if exchange.attacker != who:
        use.say(who, f"takes the attack meant for {use.scene[exchange.target].name}")
        exchange.part = exchange.part and body_of(use.me).part(exchange.part.name)
        exchange.command = replace(exchange.command, target=use.me.name)
        exchange.target, exchange.deflected = who, False


def hold_together(use: Use, _who: int) -> None:
    if ride := seats.piloted_by(use.scene.fight, use.me):
        _give(use, ride.id, "holding-together", 0)


def _fight(case: Case) -> Fight:
    if case.moment.scene is None:
        raise UnknownWithoutPlayError
    return case.moment.scene.fight


def _piloted(case: Case) -> Combatant | None:
    return seats.piloted_by(_fight(case), case.owner) if case.owner.seat else None


def _pilot(fight: Fight, passenger: Combatant) -> Combatant | None:
    ride = seats.ride_of(fight, passenger)
    pilot = seats.pilot_of(fight, ride) if ride else None
    return pilot if pilot and pilot.id != passenger.id else None


def _is_reacting_as_an_ace(use: Use) -> bool:
    known = abilities_of(use.me)
    names = (name for owner, name in use.scene.answering if owner == use.owner)
    return any(name in known and known[name].group == "ace" for name in names)


def _give(use: Use, who: int, status: str, amount: int) -> None:
    effect = replace(
        effects.new_effect(status, Effect("", source=use.owner)), amount=min(amount, LARGEST_NUMBER)
    )
    if not book().statuses[status].quiet:
        use.scene.say(who, f"gains {effect_title(effect)}.", "result")
    effects.gain(use.scene, who, effect)
