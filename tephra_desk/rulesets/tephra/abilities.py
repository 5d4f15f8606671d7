"""Stances, attack options and special actions that a stat block lists."""

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.wording import listed
from tephra_desk.rulesets.tephra import effects, points, reacting
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.cases import Case, UnknownWithoutPlayError
from tephra_desk.rulesets.tephra.commands import SetReaction, Stance
from tephra_desk.rulesets.tephra.commands import Use as UseCommand
from tephra_desk.rulesets.tephra.conditions import condition, could_hold
from tephra_desk.rulesets.tephra.crafts.inventory import Possession, possession
from tephra_desk.rulesets.tephra.crafts.seats import gunners_of
from tephra_desk.rulesets.tephra.gear import FOOTING, Arm
from tephra_desk.rulesets.tephra.influences import abilities_of, details_of, flagged
from tephra_desk.rulesets.tephra.moments import Moment
from tephra_desk.rulesets.tephra.numbers import adjusted
from tephra_desk.rulesets.tephra.patients import why_unfit
from tephra_desk.rulesets.tephra.reflexes import REFLEXIVE_ATTACK
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Combatant, Effect, Fight
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.vocabulary import Ability, Activation

STANCE_COST = 1
# What a device's action can be `about`: its handler charges and tells it; its first target is
# the one aimed at, and the rest stand beside them; it can be aimed at a place on the map.
DOSE, AIMED, PLACE = "dose", "aimed", "place"


def usable(owner: Combatant, activation: Activation) -> dict[str, Ability]:
    return {name: a for name, a in abilities_of(owner).items() if a.activation == activation}


def device_of(owner: Combatant, ability: str) -> Possession | None:
    """The item that gives an ability."""
    slot = details_of(owner, ability).part
    return possession(owner.sheet, slot) if slot else None


def device_actions(owner: Combatant) -> dict[str, Ability]:
    return {name: a for name, a in usable(owner, "action").items() if device_of(owner, name)}


def options_for(owner: Combatant, arm: Arm) -> dict[str, Ability]:
    """The attack options that could go with this weapon."""
    moment = Moment(arm=arm, attacking=True, hands=arm.hands)
    return {
        name: option
        for name, option in usable(owner, "attack-option").items()
        if could_hold(option.when, Case(owner, option, details_of(owner, name), moment))
        or (arm.is_melee and "throwing" in arm.weapon.variants and "ranged" in option.when)
    }


def attack_options(fight: Fight, one: Combatant, arm: Arm | None = None) -> dict[str, Ability]:
    """With this weapon, or with any. A vehicle has its crew's."""
    found = options_for(one, arm) if arm else usable(one, "attack-option")
    for gunner in gunners_of(fight, one) if one.is_vehicle else ():
        found |= gunners_options(gunner, arm) if arm else usable(gunner, "attack-option")
    return found


def gunners_options(gunner: Combatant, arm: Arm) -> dict[str, Ability]:
    """What a gunner can add to a mounted weapon's shot. Their own gear plays no part."""
    found = {} if arm.is_melee else options_for(gunner, arm)
    return {name: option for name, option in found.items() if not device_of(gunner, name)}


def stances_of(owner: Combatant) -> list[str]:
    """A specialty that the desk does not know may be a stance, so it is offered as one."""
    sheet = owner.sheet
    unknown = [name for name in sheet.specialties if not book().ability(sheet, "specialties", name)]
    return list(dict.fromkeys([*usable(owner, "stance"), FOOTING, *unknown]))


def find(owner: Combatant, name: str, activation: Activation) -> Ability:
    known = usable(owner, activation)
    if name not in known:
        raise RefusedError(f"{owner.name} has no {activation.replace('-', ' ')} called {name}.")
    return known[name]


def require(taken: Use) -> None:
    """Refuses, unless overruled, what the ability's conditions rule out."""
    marked = taken.effect.source
    for who in [marked] if marked else taken.chosen:
        taken.scene.forbid(why_unfit(taken.ability, taken.scene[who]))
    for text in taken.ability.when:
        try:
            met = condition(text)(taken.case())
        except UnknownWithoutPlayError:
            met = False
        if not met:
            from tephra_desk.rulesets.tephra.reference import needs  # Start-up has no use for it.

            taken.scene.forbid(needs.refusal(taken.rule.name, text, taken.me.name))


def enter_stance(scene: Scene, command: Stance) -> None:
    who = scene.actor(command.who)
    owner, name = scene[who], command.name
    if command.leave or not name:
        _leave(scene, who, name)
        return
    marked = None if command.target is None else scene.living(scene.find(command.target))
    if any((each.status, each.source) == (name, marked) for each in owner.stances):
        raise RefusedError(f"{owner.name} is already in {name}.")
    if name not in stances_of(owner):
        scene.forbid(f"{owner.name} knows no stance called {name}.")
    if cause := flagged(owner, "no-stances"):
        scene.forbid(f"{owner.name} can enter no stance: {cause[0].rule.name.lower()}.")
    ability = usable(owner, "stance").get(name) or Ability(name=name, activation="stance")
    if ability.target == "one" and marked is None:
        raise RefusedError(f"{name} needs a target.")
    moment = scene.moment(who, against=marked, about=(name,))
    require(Use(scene, who, ability, Effect(name, source=marked), moment))
    cost = adjusted(owner, "stance-cost", ability.cost or STANCE_COST, moment)
    if points.spend(scene, who, cost):
        at = f" on {scene[marked].name}" if marked else ""
        scene.say(who, f"enters {name}{at}{points.price(scene, who, cost)}.")
        take_stance(scene, who, ability, marked)


def take_stance(scene: Scene, who: int, ability: Ability, marked: int | None = None) -> None:
    """Free of cost. The oldest stances give way to it."""
    stance, moment = Effect(ability.name, source=marked), scene.moment(who, about=(ability.name,))
    others = [each for each in scene[who].stances if each.status != stance.status]
    room = max(adjusted(scene[who], "stances", 1, moment) - 1, 0)
    kept = others[len(others) - room :] if room < len(others) else others
    left = [each for each in scene[who].stances if each not in kept]
    for each in (each for each in left if each != stance):
        old_mark = scene.fight.get(each.source)
        on = f" on {old_mark.name}" if old_mark else ""
        scene.say(who, f"leaves {each.status}{on}.", "result")
    effects.leave_stances(scene, who, left)
    scene.change(who, stances=(*scene[who].stances, stance))
    Use(scene, who, ability, stance, scene.moment(who, against=marked)).run("gain")
    scene.refire("stance", moment)


def use(scene: Scene, command: UseCommand) -> None:
    who = scene.actor(command.who)
    ability = find(scene[who], command.name, "action")
    chosen = scene.living_among(command.target) if command.target else []
    if ability.target in ("one", "other") and len(chosen) != 1:
        raise RefusedError(f"{ability.name} needs one target.")
    details = details_of(scene[who], ability.name)
    taken = Use(scene, who, ability, details, scene.moment(who, against=next(iter(chosen), None)))
    taken.chosen, taken.cell = chosen, command.at
    scene.forbid(reacting.why_not(scene, scene[who], ability, taken.case()))
    for each in chosen if ability.within else ():
        if (scene.distance(who, each) or 0) > ability.within:
            scene.forbid(f"{scene[each].name} is beyond {ability.name}'s {ability.within} feet.")
    require(taken)
    before = scene[who]
    if scene.fire(
        "using", who, against=next(iter(chosen), None), about=(ability.name,), amount=ability.cost
    ).cancelled:
        points.deduct(scene, who, ability.cost)
        scene.say(who, f"is kept from {ability.name}{points.price(scene, who, ability.cost)}.")
    elif not points.carries_on(scene, before, cost=ability.cost):
        points.deduct(scene, who, ability.cost)
    elif DOSE in ability.about:
        taken.run("always")
    else:
        reacting.take(taken)


def set_reaction(scene: Scene, command: SetReaction) -> None:
    who = scene.actor(command.who)
    sheet, name = scene[who].sheet, command.name
    if name != REFLEXIVE_ATTACK:
        find(scene[who], name, "reaction")
    if sheet.reactions.get(name, "ask") == command.policy:
        raise RefusedError("That changes nothing.")
    others = {key: policy for key, policy in sheet.reactions.items() if key != name}
    reactions = others if command.policy == "ask" else others | {name: command.policy}
    scene.change(who, sheet=replace(sheet, reactions=reactions))
    scene.narrate(f"sets {scene[who].name}'s {name} to: {command.policy}.")


def _leave(scene: Scene, who: int, name: str) -> None:
    left = [stance for stance in scene[who].stances if name in ("", stance.status)]
    if not left:
        raise RefusedError(f"{scene[who].name} is in {f'no {name}' if name else 'no stance'}.")
    scene.say(who, f"leaves {listed(stance.status for stance in left)}.")
    effects.leave_stances(scene, who, left)
