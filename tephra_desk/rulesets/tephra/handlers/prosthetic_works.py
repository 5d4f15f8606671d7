"""The works inside a prosthetic: furnace, freezer, air, light and smoke (pp. 212-216)."""

from msgspec.structs import replace

from tephra_desk.core.wording import counted
from tephra_desk.rulesets.tephra import effects, harm, points, resists
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.damage import Blow
from tephra_desk.rulesets.tephra.handlers.brute import scene_of
from tephra_desk.rulesets.tephra.handlers.prosthetics import in_use, limb_of
from tephra_desk.rulesets.tephra.moments import Moment
from tephra_desk.rulesets.tephra.state import Combatant, Effect, find_status
from tephra_desk.rulesets.tephra.terms import TOP_TIER
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.values import attack_of

STOP_COST = 1
RESTART_COST = (2, 1, 0, 0)
AIR_RANGE, AIR_PUSH = 25, (5, 5, 10, 15)
TUNNEL_FEET, CONDITIONED_DAMAGE = 5, 2  # For each marque.
RADIUS = (5, 10, 15, 20)
_STOPPED = {"Furnace": "furnace-out", "Freezer": "freezer-off"}
_AIRS = {"heat": "", "cold": "cold-air", "off": "plain-air"}
_FROZEN = {"head": "disoriented", "leg": "slowed", "arm": "hurt-arm"}


def furnace_burns(case: Case) -> bool:
    return _runs(case.owner, "Furnace")


def freezer_runs(case: Case) -> bool:
    return _runs(case.owner, "Freezer")


def switch_the_furnace(use: Use, _who: int) -> None:
    _switch(use, "Furnace")


def switch_the_freezer(use: Use, _who: int) -> None:
    _switch(use, "Freezer")


def douse_the_furnace(use: Use, _who: int) -> None:
    _stop(use, "Furnace")


def stop_the_freezer(use: Use, _who: int) -> None:
    _stop(use, "Freezer")


def blast_air(use: Use, target: int) -> None:
    scene, fitted = use.scene, limb_of(use).augments
    tunnel, conditioner = fitted.get("Air Tunnel", 0), fitted.get("Air Conditioner", 0)
    reach = AIR_RANGE + TUNNEL_FEET * tunnel
    if (scene.distance(use.owner, target) or 0) > reach:
        scene.forbid(f"{scene[target].name} is beyond the air blast's {reach} feet.")
    if feet := use.value(AIR_PUSH, target):
        feet += TUNNEL_FEET * bool(tunnel)
        use.say(target, f"is pushed back {feet} feet")
        effects.knock_back(scene, target, feet, use.owner)
    if conditioner and (air := _air(use.me)) != "off":
        about = ("fire" if air == "heat" else "cold",)
        blow = Blow(CONDITIONED_DAMAGE * conditioner, source=use.owner, about=about)
        harm.soak_and_take(scene, target, blow)


def set_the_air(use: Use, who: int) -> None:
    scene, others = use.scene, [air for air in _AIRS if air != _air(use.me)]
    air = scene.picks(who, "air", "The air conditioner", others)
    effects.lose(scene, who, [e for e in use.me.effects if e.status in _AIRS.values()])
    if _AIRS[air]:
        effects.gain(scene, who, effects.new_effect(_AIRS[air], Effect("")))
    use.say(who, f"sets the air to {air}")


def switch_the_light(use: Use, who: int) -> None:
    if lit := find_status(use.me, "limb-alight"):
        use.say(who, "puts the light out")
        effects.lose(use.scene, who, [lit])
    else:
        feet = use.value(RADIUS)
        use.say(who, f"lights up {feet} feet around")
        effects.gain(use.scene, who, _spreading("limb-alight", feet))


def lights_the_way(case: Case) -> bool:
    scene, seer = scene_of(case), case.moment.who
    if scene.field_for(seer, case.moment.against).lighting == "clear":
        return False
    return scene.within(case.owner.id, seer, case.effect.amount, case.moment.attack)


def make_smoke(use: Use, who: int) -> None:
    scene, cloud = use.scene, find_status(use.me, "smoking")
    sizes = {f"{feet} feet": feet for feet in reversed(RADIUS[: use.effect.tier])}
    sizes = {"none": 0} | sizes if cloud else sizes
    feet = sizes[scene.picks(who, "smoke", "The cloud", list(sizes))]
    effects.lose(scene, who, [cloud] if cloud else [])
    use.say(who, f"fills {feet} feet with smoke" if feet else "stops the smoke")
    if not (feet and effects.gain(scene, who, _spreading("smoking", feet))):
        return
    cause = Moment(against=who, about=("smoke",))
    for one in scene.fight.combatants:
        caught = one.in_play and one.id != who and use.is_within(one.id, feet)
        if caught and resists.tiers_down(scene, one.id, "cunning", use.effect.tier, cause, "smoke"):
            use.say(one.id, "is blinded")
            effects.gain(scene, one.id, effects.new_effect("smoke-blind", Effect("", source=who)))


def has_an_effect_to_freeze(case: Case) -> bool:
    return _left_by_the_shot(case) is not None


def ice_over(use: Use, victim: int) -> None:
    if (effect := _left_by_the_shot(use.case())) and effect.turns:
        use.say(victim, f"is iced over, for {counted(use.effect.tier, 'turn')} more")
        effects.amend(use.scene, victim, effect, turns=effect.turns + use.effect.tier)


def _left_by_the_shot(case: Case) -> Effect | None:
    exchange = attack_of(case)
    if not (exchange.took_hold and exchange.part):
        return None
    status, part = _FROZEN.get(exchange.part.location), exchange.part.name
    found = scene_of(case)[exchange.target].effects
    lasting = [effect for effect in found if effect.status == status and effect.turns]
    return min(lasting, key=lambda effect: effect.part != part, default=None)


def _runs(bearer: Combatant, works: str) -> bool:
    fitted = any(works in limb.augments for limb in in_use(bearer).values())
    return fitted and not find_status(bearer, _STOPPED[works])


def _switch(use: Use, works: str) -> None:
    scene, who, stopped = use.scene, use.owner, find_status(use.me, _STOPPED[works])
    cost = use.value(RESTART_COST) if stopped else STOP_COST
    if stopped and scene.fight.running and use.me.turn != "now" and use.effect.tier < TOP_TIER:
        scene.forbid(f"Only a marque IV {works.lower()} starts out of turn.")
    if not points.spend(scene, who, cost):
        return
    deed = "starts" if stopped else "stops"
    scene.say(who, f"{deed} the {works.lower()}{points.price(scene, who, cost)}.", "result")
    if stopped:
        effects.lose(scene, who, [stopped])
    else:
        _stop(use, works)


def _stop(use: Use, works: str) -> None:
    scene, who = use.scene, use.owner
    scene.say(who, f"now has a dead {works.lower()}.", "result")
    effects.gain(scene, who, effects.new_effect(_STOPPED[works], Effect("")))
    if not any(_runs(use.me, each) for each in _STOPPED):
        effects.lose(scene, who, [e for e in use.me.effects if e.status == "smoking"])


def _air(bearer: Combatant) -> str:
    return next((air for air, status in _AIRS.items() if find_status(bearer, status)), "heat")


def _spreading(status: str, feet: int) -> Effect:
    return replace(effects.new_effect(status, Effect("")), amount=feet)
