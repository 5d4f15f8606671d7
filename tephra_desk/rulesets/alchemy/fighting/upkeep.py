"""What lies on a combatant works at the start of its turn: resists, charges, burns and cures."""

from tephra_desk.rulesets.alchemy.describe import effect_changes
from tephra_desk.rulesets.alchemy.fighting import (
    dice,
    effects,
    harm,
    numbers,
    paying,
    pools,
    rolling,
    triggers,
)
from tephra_desk.rulesets.alchemy.fighting.kit import kit_of
from tephra_desk.rulesets.alchemy.fighting.scene import Moment, Scene
from tephra_desk.rulesets.alchemy.fighting.usage import Usage, cannot_dodge
from tephra_desk.rulesets.alchemy.state import Effect
from tephra_desk.rulesets.alchemy.vocabulary import (
    MOST_EFFECTS,
    Change,
    Damage,
    Flag,
    Modify,
    Power,
    penetrates,
)


def start_of_turn(scene: Scene, who: int) -> None:
    _shake_off(scene, who)
    for effect in scene[who].effects:
        if not effect.rule.on and _is_powered(scene, who, effect):
            _recur(scene, who, effect)
    scene.fire("turn-start", who, Moment(scene))
    _power_shield(scene, who)
    kit = kit_of(scene[who].sheet)
    for arm in kit.arms if scene[who].fired else ():
        own = (p for p in arm.powers if p.on == "turn-start" and p not in kit.powers)
        triggers.answer(scene, who, own, Moment(scene, arm=arm, attacking=True))


def _shake_off(scene: Scene, who: int) -> None:
    """One success ends all that the power left."""
    retried = (e for e in scene[who].effects if e.rule.resist and e.rule.resist.each_round)
    for name, effect in {each.cause or each.name: each for each in retried}.items():
        if check := effect.rule.resist:
            moment = Moment(scene, effect.source, arcana=effect.arcana, resisting=True)
            tn = numbers.amount(check.tn, scene[who], moment, name)
            free = (
                not cannot_dodge(scene[who], check)
                and rolling.make(scene, who, "resist", check.using, tn, moment).total >= tn
            )
            scene.say(who, f"{'shakes off' if free else 'fails to shake off'} {name}.", "result")
            left = (each for each in scene[who].effects if (each.cause or each.name) == name)
            effects.lose(scene, who, left if free else (), quietly=True)
            if not free and Flag(rule="cumulative") in effect.rule.effects:
                _worsen(scene, who, effect)


def _worsen(scene: Scene, who: int, effect: Effect) -> None:
    verbs = effect.rule.effects
    again = [verb for verb in verbs if isinstance(verb, Modify)][:1]
    if again and len(verbs) < MOST_EFFECTS:
        worse = effects.reword(scene, who, effect, [*verbs, *again])
        scene.say(who, f"now has {worse.name} ({effect_changes(worse)}).", "result")


def _is_powered(scene: Scene, who: int, effect: Effect) -> bool:
    if not effect.rule.charges:
        return True
    running = Power(name=effect.name, charges=effect.rule.charges)
    if paying.lack(scene[who], running, 0):
        effects.lose(scene, who, [effect])
        return False
    paying.pay(scene, who, running, 0)
    return True


def _power_shield(scene: Scene, who: int) -> None:
    sheet = scene[who].sheet
    if sheet.shield and (charges := kit_of(sheet).content.shields[sheet.shield.name].charges):
        paying.draw_charges(scene, who, charges)
        if charges > sheet.charges:
            scene.say(who, f"has no charge for the {sheet.shield.name} shield.", "alarm")


def _recur(scene: Scene, who: int, effect: Effect) -> None:
    moment = Moment(scene, arcana=effect.arcana)
    for verb in effect.rule.effects:
        if isinstance(verb, Damage | Change) and not scene[who].dead:
            one, formula = scene[who], verb.amount if isinstance(verb, Damage) else verb.by
            amount = dice.roll_sum(
                scene, who, effect.name, numbers.worked_out(formula, one, moment)
            )
            if isinstance(verb, Damage):
                suffers = "burns" if verb.element == "fire" else "suffers"
                scene.say(who, f"{suffers} from {effect.name}.", "result")
                part = harm.Part(amount, verb.element, penetrates(verb, one.sheet.tags))
                harm.suffer(scene, who, [part], moment)
            else:
                scene.say(who, f"is still under {effect.name}.", "result")
                pools.change(Usage(scene, who, effect.rule, moment), who, verb, amount)
