"""Grace (pp. 148-151)."""

from tephra_desk.rulesets.tephra import abilities, attack, deeds, effects, points
from tephra_desk.rulesets.tephra.book import Part, book, side_of
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.commands import Attack
from tephra_desk.rulesets.tephra.influences import body_of, flagged, lost_parts
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Effect, find_status
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.values import attack_of
from tephra_desk.rulesets.tephra.vocabulary import EndStatus, Resource

_WARNING_COST = 1
_WARNING_RANGE = 25
_FLOW_FEET_PER_TIER = 5
_AGONY = Resource(change="damage", by=(1, 3, 5, 7))
_PALM_LOCATIONS_BY_TIER = (0, 1, 2, 2, 3)
_PALM_ANYWHERE_FROM_TIER = 3
_NEIGHBOURS = (
    {"head", "eyes"},
    {"head", "ears"},
    {"eyes", "ears"},
    {"head", "neck"},
    {"neck", "torso"},
    {"torso", "groin"},
    {"torso", "arm"},
    {"arm", "hand"},
    {"groin", "leg"},
)


def forbid_attack(use: Use, who: int) -> None:
    """For a status that rules an attack out. A reflex must not refuse another's action."""
    if use.moment.attack is None:
        return
    attacker, target = use.scene[who], use.scene[use.attack.target]
    if use.attack.reflex:
        use.moment.cancelled = True
        use.say(who, f"holds back from {target.name}")
    else:
        use.scene.forbid(f"{attacker.name} will not attack {target.name}: {use.rule.name.lower()}.")


def sense_danger(use: Use, who: int) -> None:
    scene = use.scene
    use.say(who, "senses the attack coming")
    _put_on_guard(scene, who)
    unready = [ally for ally in use.recipients("allies") if find_status(scene[ally], "off-guard")]
    if not unready or points.why_not(scene.fight, use.me, _WARNING_COST, "react"):
        return
    title = f"{use.me.name}: warn the others · {_WARNING_COST} AP"
    warns = scene.decides(who, use.rule.name, title, "", default=False, kind="reaction")
    if warns and points.pay(scene, who, _WARNING_COST, "react"):
        scene.say(who, f"gives warning{points.price(scene, who, _WARNING_COST)}.")
        for ally in unready:
            if use.is_within(ally, _WARNING_RANGE):
                _put_on_guard(scene, ally)


def iron_palm(use: Use, who: int) -> None:
    scene, struck = use.scene, use.attack.part
    if struck is None:
        return
    anywhere = use.tier() >= _PALM_ANYWHERE_FROM_TIER
    others = {
        part.name: part
        for part in body_of(scene[who]).parts
        if part != struck and part.name not in lost_parts(scene[who])
        if anywhere or _are_adjacent(part, struck)
    }
    for _ in range(min(_PALM_LOCATIONS_BY_TIER[use.tier()], len(others))):
        name = scene.picks(use.owner, "ripple", "Iron Palm also reaches the", list(others))
        use.say(who, f"feels it in the {name} too")
        attack.called_effect(scene, use.attack, others.pop(name))


def source_is_gone(case: Case) -> bool:
    source = case.role("source")
    return source is None or not source.in_play


def was_struck(case: Case) -> bool:
    exchange, assailant = attack_of(case), case.role("attacker")
    standing = assailant is not None and assailant.in_play
    return standing and exchange.hit and isinstance(exchange.command, Attack)


def within_the_flow(case: Case) -> bool:
    use = case.in_use()
    feet = use.tier() * _FLOW_FEET_PER_TIER
    return case.recipient is not None and feet > 0 and use.is_within(case.recipient, feet)


def can_enter_a_stance(case: Case) -> bool:
    return not flagged(case.owner, "no-stances")


def become_weightless(use: Use, who: int) -> None:
    abilities.take_stance(use.scene, who, abilities.find(use.me, "Weightless", "stance"))


def rolled_tier(case: Case) -> int:
    """Before any resist."""
    return case.in_use().tier()


def move_in_agony(use: Use, who: int) -> None:
    """Each of the moves is resisted against a new roll of grace."""
    scene, source = use.scene, use.effect.source
    touch = book().specialties["Touch of Paralysis"]
    for _ in range(use.moment.amount if use.moment.on == "move" else 1):
        if scene[who].dead:
            return
        if source is None or not Use(
            scene, source, touch, Effect(""), scene.moment(source, against=who)
        ).tier_for(who):
            deeds.carry_out(use, EndStatus(), who)
            return
        deeds.change_resource(use, _AGONY, who)


def _put_on_guard(scene: Scene, who: int) -> None:
    if unready := find_status(scene[who], "off-guard"):
        effects.lose(scene, who, [unready])
        scene.say(who, "is no longer off-guard.", "result")


def _are_adjacent(one: Part, other: Part) -> bool:
    sides = {side_of(one.name), side_of(other.name)}
    return {one.location, other.location} in _NEIGHBOURS and sides != {"right", "left"}
