"""Stances, attack options and special actions that a stat block lists."""

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.modifiers import plain
from tephra_desk.core.questions import Roll
from tephra_desk.core.report import Verdict
from tephra_desk.core.wording import listed
from tephra_desk.rulesets.tephra import dice, effects, points, resists
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.commands import Stance, Use
from tephra_desk.rulesets.tephra.influences import Situation, abilities_of
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Combatant, Effect
from tephra_desk.rulesets.tephra.terms import tier_of
from tephra_desk.rulesets.tephra.vocabulary import Ability

FOOTING = "Footing"
STANCE_COST = 1


def usable(owner: Combatant, activation: str) -> dict[str, Ability]:
    return {a.name: a for a in abilities_of(owner) if a.activation == activation}


def stances_of(owner: Combatant) -> list[str]:
    """A specialty that the desk does not know may be a stance, so it is offered as one."""
    unknown = [name for name in owner.sheet.specialties if name not in book().abilities]
    return list(dict.fromkeys([FOOTING, *usable(owner, "stance"), *unknown]))


def attack_options(owner: Combatant, names: tuple[str, ...]) -> list[Ability]:
    if len(set(names)) < len(names):
        raise RefusedError("A specialty can be added to an attack only once.")
    return [_find(owner, name, "attack-option") for name in names]


def on_hit(scene: Scene, option: Ability, attacker: int, target: int) -> None:
    if scene[target].dead:
        return
    skill = _skill_roll(scene, option, attacker, target)
    if option.resist:
        resisted, totals = resists.beats(scene, target, option.resist, attacker, skill)
        deed = "resists" if resisted else "falls to"
        scene.say(target, f"{deed} {option.name}: {totals}.", "result")
        if resisted:
            return
    effects.apply(scene, target, option, Effect("", tier_of(skill.total), source=attacker))


def enter_stance(scene: Scene, command: Stance) -> None:
    who = scene.actor(command.who)
    owner, name = scene[who], command.name
    if name == owner.stance:
        raise RefusedError(f"{owner.name} is already in {name or 'no stance'}.")
    if not name:
        scene.change(who, stance="")
        scene.say(who, f"leaves {owner.stance}.")
        return
    if name not in stances_of(owner):
        scene.forbid(f"{owner.name} knows no stance called {name}.")
    if points.spend(scene, who, STANCE_COST):
        scene.change(who, stance=name)
        scene.say(who, f"enters {name}{points.price(scene, who, STANCE_COST)}.")


def use(scene: Scene, command: Use) -> None:
    who = scene.actor(command.who)
    ability = _find(scene[who], command.name, "action")
    if not points.spend(scene, who, ability.cost):
        return
    skill = _skill_roll(scene, ability, who, None)
    tier = tier_of(skill.total)
    scene.ask.tell(Verdict("skill", f"Tier {tier}"))
    reached = [who] if ability.target == "self" else _allies_in_reach(scene, who)
    names = listed(scene[each].name for each in reached) or "nobody"
    cost = points.price(scene, who, ability.cost)
    result = f"{ability.skill} {plain(skill.total)}, tier {tier}"
    scene.say(who, f"uses {ability.name}{cost}: {result}, for {names}.")
    for each in reached:
        effects.apply(scene, each, ability, Effect("", tier, source=who))


def _allies_in_reach(scene: Scene, who: int) -> list[int]:
    return [
        ally.id
        for ally in scene.fight.combatants
        if ally.id != who
        and ally.in_play
        and ally.allegiance == scene[who].allegiance
        and scene.decides(ally.id, "in-reach", f"{ally.name} is near", "allies", default=True)
    ]


def _skill_roll(scene: Scene, ability: Ability, who: int, target: int | None) -> Roll:
    situation = Situation(against=target)
    return dice.roll(
        scene, dice.question(scene, who, ability.skill, "skill", situation, purpose="skill")
    )


def _find(owner: Combatant, name: str, activation: str) -> Ability:
    known = usable(owner, activation)
    if name not in known:
        raise RefusedError(f"{owner.name} has no {activation.replace('-', ' ')} called {name}.")
    return known[name]
