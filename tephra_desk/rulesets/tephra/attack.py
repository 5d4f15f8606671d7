"""Attacks, called shots and the coup de grace (pp. 12-17)."""

from msgspec.structs import replace

from tephra_desk.core.errors import RefusedError
from tephra_desk.core.modifiers import Explained, Modifier
from tephra_desk.core.questions import Roll, RollQuestion
from tephra_desk.core.report import Figure, Verdict
from tephra_desk.rulesets.tephra import (
    abilities,
    aiming,
    cover,
    damage,
    dice,
    effects,
    gear,
    points,
    resists,
)
from tephra_desk.rulesets.tephra.aiming import Aim, Swing
from tephra_desk.rulesets.tephra.book import Part, book
from tephra_desk.rulesets.tephra.commands import Attack, CoupDeGrace
from tephra_desk.rulesets.tephra.damage import Blow
from tephra_desk.rulesets.tephra.describe import effect_title
from tephra_desk.rulesets.tephra.gear import Arm
from tephra_desk.rulesets.tephra.influences import Situation, flagged
from tephra_desk.rulesets.tephra.numbers import armor_name, soak_class
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Combatant, Effect
from tephra_desk.rulesets.tephra.terms import tier_of

CALLED_SHOT_COST = 1
COUP_DE_GRACE_COST = 3


def attack(scene: Scene, command: Attack) -> None:
    attacker = scene[scene.actor(command.who)]
    target = scene[scene.find(command.target)]
    part = None if command.at is None else damage.find_part(target, command.at)
    options = abilities.attack_options(attacker, command.options)
    extra_cost = CALLED_SHOT_COST * (part is not None) + sum(option.cost for option in options)
    arm = gear.find_arm(attacker, command.weapon)
    aim = aiming.declare(scene, command, arm, extra_cost, command.at)
    if not aiming.launch(scene, aim):
        return
    cost = points.price(scene, aim.attacker, aim.cost)
    whom = f"{target.name}'s {part.name}" if part else target.name
    if arm.ammo.harmless:
        scene.say(aim.attacker, f"fires a blank at {whom}{cost}.")
    elif (swing := aiming.swing(scene, aim)).hit:
        _land(scene, aim, command, swing, part, f"hits {whom} {aiming.with_what(arm)}{cost}")
        for option in options:
            abilities.on_hit(scene, option, aim.attacker, aim.target)
    else:
        scene.say(aim.attacker, f"misses {whom} {aiming.with_what(arm)}{cost}: {swing}.")
    aiming.finish(scene, aim)


def coup_de_grace(scene: Scene, command: CoupDeGrace) -> None:
    who, target = scene.actor(command.who), scene.living(scene.find(command.target))
    arm = gear.find_arm(scene[who], command.weapon) if command.weapon else melee_arm(scene[who])
    if who == target:
        raise RefusedError(f"{scene[who].name} needs somebody else as a target.")
    if not flagged(scene[target], "helpless"):
        scene.forbid(f"{scene[target].name} is not off-guard, paralyzed or unconscious.")
    if not arm.is_melee:
        scene.forbid("A coup de grace is a melee attack.")
    scene.forbid(gear.why_not_in_hand(scene[who], arm))
    scene.forbid(cover.why_untargetable(scene[target], None))
    if not points.spend(scene, who, COUP_DE_GRACE_COST):
        return
    strike, defense = scene.throw(
        [
            dice.from_pure_twelve(aiming.strike_question(scene, who, target, arm)),
            dice.as_natural_one(defense_question(scene, target, who)),
        ]
    )
    dealt, working = _net_damage(scene, target, arm.damage_class(), strike, defense)
    deed = "a knock-out blow" if command.nonlethal else "a coup de grace"
    cost = points.price(scene, who, COUP_DE_GRACE_COST)
    scene.say(who, f"deals {scene[target].name} {deed} {aiming.with_what(arm)}{cost}: {working}.")
    damage.strike(scene, target, Blow(to_wounds=dealt, nonlethal=command.nonlethal))
    effects.trigger(scene, who, "attack")
    effects.trigger(scene, target, "attacked")


def melee_arm(owner: Combatant) -> Arm:
    """The first melee weapon in hand, which at worst is bare hands."""
    melee = [arm for arm in gear.arms(owner) if arm.is_melee]
    return next((arm for arm in melee if gear.why_not_in_hand(owner, arm) is None), melee[0])


def defense_question(
    scene: Scene, defender: int, attacker: int | None, row: str = "damage"
) -> RollQuestion:
    return dice.question(scene, defender, "defense", row, Situation(against=attacker))


def soak(defender: Combatant, defense: Roll | None) -> int:
    """Soak class times the defense tier (p. 80)."""
    return soak_class(defender) * tier_of(defense.total) if defense else 0


def soak_note(defender: Combatant, defense: Roll) -> str:
    return (
        f"tier {tier_of(defense.total)} × soak {soak_class(defender)} = {soak(defender, defense)}"
    )


def _land(
    scene: Scene, aim: Aim, command: Attack, swing: Swing, part: Part | None, deed: str
) -> None:
    arm, target = aim.arm, aim.target
    spread = Modifier("range", -aim.increments if arm.ammo.range_weakens else 0)
    damage_class = arm.damage_class(spread)
    force, defense = _force_and_defense(scene, aim, swing, damage_class)
    dealt, working = _net_damage(scene, target, damage_class, force, defense)
    gently = ", non-lethal" if command.nonlethal else ""
    scene.say(aim.attacker, f"{deed}: {swing}, {working}{gently}.")
    damage.strike(scene, target, Blow(dealt, part=part, nonlethal=command.nonlethal))
    if arm.ammo.leaves and dealt and not scene[target].dead:
        effect = effects.new_effect(arm.ammo.leaves, Effect(""))
        if book().statuses[effect.status].adds_up:
            effect = replace(effect, amount=tier_of(force.total))
        scene.say(target, f"is left with: {effect_title(effect).lower()}.", "result")
        effects.gain(scene, target, effect)
    if part and not scene[target].dead:
        _called_effect(scene, aim, part, force, command.leg)


def _force_and_defense(
    scene: Scene, aim: Aim, swing: Swing, damage_class: Explained
) -> tuple[Roll, Roll | None]:
    """The roll that tiers the damage, and the defense roll if there is any soak to tier."""
    questions = []
    if aim.arm.rolls_once:
        tier = tier_of(swing.accuracy.total)
        title = f"Damage: tier {tier} × class {damage_class.value}"
        note = f"a {aim.arm.kind.family} tiers its accuracy"
        scene.ask.tell(Figure("damage", title, str(tier * damage_class.value), note))
    else:
        questions.append(aiming.strike_question(scene, aim.attacker, aim.target, aim.arm))
    defending = defense_question(scene, aim.target, aim.attacker)
    defends = soak_class(scene[aim.target]) > 0 or scene.ask.has_answer(defending)
    rolls = scene.throw([*questions, defending] if defends else questions)
    return rolls[0] if questions else swing.accuracy, rolls[-1] if defends else None


def _net_damage(
    scene: Scene, target: int, damage_class: Explained, force: Roll, defense: Roll | None
) -> tuple[int, str]:
    """Damage class times the tier (p. 11), less the soak; and the sum in words."""
    defender, tier = scene[target], tier_of(force.total)
    raw, soaked = damage_class.value * tier, soak(defender, defense)
    dealt = max(raw - soaked, 0)
    if force.question.purpose == "strike":
        scene.caption(force, f"tier {tier} × class {damage_class.value} = {raw}")
    if defense:
        scene.caption(defense, soak_note(defender, defense))
    else:
        scene.ask.tell(Figure("damage", "Soak", "0", armor_name(defender)))
    scene.ask.tell(Verdict("damage", f"{dealt} damage", "bad" if dealt else "plain"))
    less = f" − {soaked}" if soaked else ""
    return dealt, f"{tier} × {damage_class.value}{less} = {dealt} damage"


def _called_effect(scene: Scene, aim: Aim, part: Part, force: Roll, choice: str) -> None:
    location = book().locations[part.location]
    rule = location.called.get(choice) or next(iter(location.called.values()))
    resisted, totals = resists.beats(scene, aim.target, location.resist, aim.attacker, force)
    if resisted:
        scene.say(aim.target, f"resists the called shot: {totals}.", "result")
        return
    scene.say(aim.target, f"fails to resist, {totals}. {rule.summary}.", "result")
    effects.apply(scene, aim.target, rule, Effect("", part=part.name, source=aim.attacker))
