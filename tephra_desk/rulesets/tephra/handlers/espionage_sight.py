"""Who can see whom, for the specialties that thrive in the dark (pp. 108-110, 119)."""

from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.cases import Case, UnknownWithoutPlayError
from tephra_desk.rulesets.tephra.influences import holds, hooks_of, rule_of, status_name
from tephra_desk.rulesets.tephra.moments import Exchange
from tephra_desk.rulesets.tephra.numbers import SIGHT
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import find_status
from tephra_desk.rulesets.tephra.values import attack_of
from tephra_desk.rulesets.tephra.vocabulary import Ignore
from tephra_desk.table.terms import Lighting

FEET_SENSED_PER_POINT = 5
DARKNESS = "darkness"


def attacker_sees_badly(case: Case) -> bool:
    scene, attack = case.in_use().scene, attack_of(case)
    light = scene.field_for(attack.attacker, attack.target).lighting
    return _is_hampered(scene, attack, attack.attacker, _hindrances(scene, attack.attacker, light))


def target_sees_badly(case: Case) -> bool:
    scene, attack, me = case.in_use().scene, attack_of(case), case.owner
    hindrances = _hindrances(scene, attack.target, scene.field_for(me.id).lighting)
    if me.cover.soft != "none":
        hindrances.append("soft cover")
    if find_status(me, "smokescreen") or me.is_in("Walking Darkness"):
        hindrances.append(DARKNESS)
    return _is_hampered(scene, attack, attack.target, hindrances)


def attacker_needs_no_light(case: Case) -> bool:
    try:
        scene, attack = case.in_use().scene, attack_of(case)
    except UnknownWithoutPlayError:
        return False
    return not _is_hampered(scene, attack, attack.attacker, [DARKNESS])


def senses_the_target(case: Case) -> bool:
    use, target = case.in_use(), attack_of(case).target
    feet = FEET_SENSED_PER_POINT * use.value("espionage")
    light = use.scene.field_for(use.owner, target).lighting
    return bool(_hindrances(use.scene, use.owner, light)) and use.is_within(target, feet)


def _hindrances(scene: Scene, who: int, lighting: Lighting) -> list[str]:
    """By the labels of their penalties."""
    found = [] if lighting == "clear" else [book().surroundings[lighting].name]
    return found + [
        rule_of(effect).name.lower()
        for effect in scene[who].effects
        if status_name(effect) in ("blinded", "poor-vision")
    ]


def _is_hampered(scene: Scene, attack: Exchange, who: int, hindrances: list[str]) -> bool:
    """Whoever ignores a penalty to sight is taken to see through its cause."""
    if not hindrances:
        return False
    moment = scene.moment(who, attack=attack)
    ignored = tuple(
        what
        for hook in hooks_of(scene[who]).own.get("accuracy" if moment.attacking else "evade", ())
        if isinstance(hook.verb, Ignore)
        and holds(hook.verb, Case(scene[who], hook.rule, hook.effect, moment))
        for what in hook.verb.what
    )
    return SIGHT not in ignored and not all(each.startswith(ignored) for each in hindrances)
