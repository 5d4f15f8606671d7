"""Machines that run on somebody else's points: steamers (p. 197) and guided clockworks (p. 208)."""

from msgspec.structs import replace

from tephra_desk.rulesets.tephra import gear
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.crafts import betas
from tephra_desk.rulesets.tephra.crafts.automatons import CLOCKWORK, STEAMER, kind_of, marque_of
from tephra_desk.rulesets.tephra.influences import abilities_of, status_name
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Combatant, Effect, Fight
from tephra_desk.rulesets.tephra.vocabulary import Ability

PROGRAMMED = "programmed"
REMOTE_FEET = (100, 200, 2000, 2 * 5280, 20 * 5280)  # Without the augment, and then by marque.
_LENT, _STANCES = "lent", "stances"
_OF_ITS_ATTACKS = {
    *("accuracy", "strike", "to-hit", "to-beat", "range", "reach", "their-soak-class"),
    *("their-cover", "damage-class", "damage-tier", "damage", "attack-cost", "called-cost"),
    *("ready-cost", "draw-cost", "attacking", "hit", "miss", "landed", "dealt", "felled"),
    *("grabbing", "attack"),
}


def is_driven(one: Combatant) -> bool:
    return kind_of(one) in (STEAMER, CLOCKWORK)


def operator_of(fight: Fight, one: Combatant) -> Combatant | None:
    return fight.get(one.handler) if kind_of(one) == STEAMER else None


def driver_of(fight: Fight, machine: Combatant, *, moving: bool) -> Combatant | None:
    """Who pays for a deed of the machine's. Of a clockwork's guides, that is the one acting."""
    if not (moving and marque_of(machine, "Go-There Directive")):
        return operator_of(fight, machine)
    guides = served(fight, machine, "March-There Subdirective")
    return min(guides, key=lambda guide: guide.turn != "now", default=None)


def served(fight: Fight, clockwork: Combatant, subdirective: str) -> list[Combatant]:
    """Its master, and as many more as the subdirective allows."""
    mark = (PROGRAMMED, subdirective, clockwork.id)
    others = [
        one
        for one in sorted(fight.combatants, key=lambda one: one.id)
        if one.id not in (clockwork.id, clockwork.handler)
    ]
    named = [o for o in others if any((e.status, e.part, e.source) == mark for e in o.effects)]
    allies = [o for o in others if o.allegiance == clockwork.allegiance and not o.sheet.machine]
    master = fight.get(clockwork.handler)
    return [*([master] if master else []), *(named or allies)[: marque_of(clockwork, subdirective)]]


def why_undriven(machine: Combatant, driver: Combatant | None) -> str | None:
    if driver is None:
        if kind_of(machine) == STEAMER:
            return f"{machine.name} is a steamer, and has no operator."
        return f"{machine.name} is a clockwork, and acts only by its directives."
    if kind_of(machine) == STEAMER and gear.useless_hands(driver) and not by_voice(machine, driver):
        return f"{driver.name} needs both hands for the remote."
    return None


def by_voice(steamer: Combatant, operator: Combatant) -> bool:
    """An operator speaks, where that is possible, when their hands are full or hurt."""
    if not marque_of(steamer, "Verbal Command Unit"):
        return False
    in_hand = any(item.hands and item.carried.place == "held" for item in gear.items(operator))
    return in_hand or bool(gear.useless_hands(operator))


def charge(machine: Combatant, driver: Combatant, cost: int) -> int:
    deafened = any(status_name(effect) == "deafened" for effect in machine.effects)
    return cost + (deafened and by_voice(machine, driver))


def check_the_range(scene: Scene, machine: Combatant, driver: Combatant) -> None:
    reach = REMOTE_FEET[marque_of(machine, "Remotely Remote Controlled")]
    if kind_of(machine) == STEAMER and (scene.distance(machine.id, driver.id) or 0) > reach:
        scene.forbid(f"{machine.name} is beyond the {reach} feet of {driver.name}'s remote.")


def masters_the_controls(scene: Scene, machine: Combatant, operator: Combatant) -> bool:
    """A stranger to a beta steamer needs a sciences tier above its highest marque (p. 198)."""
    made = machine.sheet.machine
    if not made or (made.craft, made.grade) != (STEAMER, "beta") or made.maker == operator.name:
        return True
    return betas.masters(scene, operator.id, machine.name, max(made.augments.values(), default=1))


def keep_in_step(scene: Scene) -> None:
    """Each steamer shows its operator's pool, and a Steam Poser's strikes their poses."""
    for one in scene.fight.combatants:
        if one.sheet.machine and kind_of(one) == STEAMER:
            operator = scene.fight.get(one.handler)
            poses = operator and "Steam Poser" in abilities_of(operator)
            stances = operator.stances if operator and poses and not one.dead else one.stances
            points = operator.ap if operator else 0
            if (points, stances) != (one.ap, one.stances):
                scene.change(one.id, ap=points, stances=stances)


def hand_over(scene: Scene) -> None:
    """After any change of operator, each steamer has what its present one lends it."""
    for one in scene.fight.combatants:
        if kind_of(one) == STEAMER:
            _lend(scene, one, scene.fight.get(one.handler))
    keep_in_step(scene)


def _lend(scene: Scene, steamer: Combatant, operator: Combatant | None) -> None:
    sheet, before = steamer.sheet, {e.part for e in steamer.effects if e.status == _LENT}
    own = tuple(name for name in sheet.specialties if name not in before)
    skills = {name: points for name, points in sheet.skills.items() if name not in before}
    known = abilities_of(operator) if operator else {}
    theirs = operator.sheet if operator else replace(sheet, specialties=())
    lent = {
        name: ability
        for name in theirs.specialties
        if name not in own and (ability := book().ability(sheet, "specialties", name))
        if ("Steam Poser" in known and ability.activation == "stance")
        or ("Steam Specialist" in known and _shapes_an_attack(ability))
    }
    groups = (ability.group for ability in lent.values() if ability.group not in skills)
    borrowed = {skill: theirs.skills[skill] for skill in groups if skill in theirs.skills}
    parts = [*lent, *borrowed, *[_STANCES] * ("Steam Poser" in known)]
    if parts or before:
        kept = (effect for effect in steamer.effects if effect.status != _LENT)
        scene.change(
            steamer.id,
            sheet=replace(sheet, specialties=(*own, *lent), skills=skills | borrowed),
            effects=(*kept, *(Effect(_LENT, part=part) for part in parts)),
            stances=() if _STANCES in before else steamer.stances,
        )


def _shapes_an_attack(ability: Ability) -> bool:
    if ability.activation == "reaction":
        return ability.whose == "own" and ability.on in _OF_ITS_ATTACKS
    passive = ability.activation == "passive" and bool(ability.effects)
    return ability.activation == "attack-option" or (
        passive
        and all(
            verb.whose == "own" and _OF_ITS_ATTACKS.issuperset(verb.bears_on or (verb.on,))
            for verb in ability.effects
        )
    )
