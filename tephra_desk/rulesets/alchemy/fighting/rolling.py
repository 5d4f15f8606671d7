"""The 3d6 test: its modifiers, its second chances, and who wins an opposed one."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from msgspec import structs

from tephra_desk.core.modifiers import Modifier, total
from tephra_desk.core.questions import Roll, RollQuestion
from tephra_desk.rulesets.alchemy import known
from tephra_desk.rulesets.alchemy.fighting import dice, numbers
from tephra_desk.rulesets.alchemy.fighting.influences import flagged, influences
from tephra_desk.rulesets.alchemy.fighting.kit import kit_of
from tephra_desk.rulesets.alchemy.fighting.scene import Moment, Scene
from tephra_desk.rulesets.alchemy.peoples import ANY_ARCANA_FOCUS, arcana_focus
from tephra_desk.rulesets.alchemy.state import Combatant
from tephra_desk.rulesets.alchemy.terms import ABILITIES, Ability
from tephra_desk.rulesets.alchemy.vocabulary import Extra, Stat


def ability_of(one: Combatant, name: str) -> Ability | None:
    """None for a focus that is another's homebrew."""
    focus = kit_of(one.sheet).content.all_focuses.get(name)
    return focus.ability if focus else next((each for each in ABILITIES if each == name), None)


def best_of(one: Combatant, using: Sequence[str]) -> tuple[tuple[str, ...], tuple[Modifier, ...]]:
    """The ability and focus that serve best, and their modifiers."""
    arcana = kit_of(one.sheet).content.arcana if ANY_ARCANA_FOCUS in using else ()
    names = [name for name in (*using, *map(arcana_focus, arcana)) if ability_of(one, name)]
    if not names:
        return (), ()
    best = max(names, key=lambda name: total(known.bonus_for(one.sheet, name)))
    return (str(ability_of(one, best)), best), known.bonus_for(one.sheet, best)


def question(
    scene: Scene, who: int, purpose: str, base: Iterable[Modifier], moment: Moment, *stats: Stat
) -> RollQuestion:
    one, lines = scene[who], list(base)
    lines += numbers.changes(one, total(lines), influences(one, ("tests", *stats), moment), moment)
    unlucky = bool(flagged(one, "drop-highest-die", moment))
    return structs.replace(dice.question(scene, who, purpose, lines), drops_highest=unlucky)


def against(scene: Scene, who: int, asked: RollQuestion, tn: int, moment: Moment) -> Roll:
    """A failure may be rolled again once, and the new roll stands."""
    roll = dice.throw(scene, asked)
    if roll.total < tn and _rolls_again(scene, who, replace(moment, roll=roll)):
        purpose = f"{asked.purpose}-again"
        key = scene.key(who, purpose)
        title = f"{asked.title}, again"
        roll = dice.throw(
            scene, structs.replace(asked, key=key, row=key, purpose=purpose, title=title)
        )
        scene.totals[asked.purpose] = roll.total
    scene.caption(roll, f"{'meets' if roll.total >= tn else 'short of'} {tn}")
    return roll


def make(
    scene: Scene,
    who: int,
    purpose: str,
    using: Sequence[str],
    tn: int,
    moment: Moment,
    *stats: Stat,
) -> Roll:
    asked, moment = prepared(scene, who, purpose, using, moment, *stats)
    return against(scene, who, asked, tn, moment)


def prepared(
    scene: Scene, who: int, purpose: str, using: Sequence[str], moment: Moment, *stats: Stat
) -> tuple[RollQuestion, Moment]:
    testing, base = best_of(scene[who], using)
    moment = replace(moment, testing=testing)
    asked = question(scene, who, purpose, base, moment, *stats)
    title = f"{scene[who].name}: {name_of(testing) or purpose}"
    return structs.replace(asked, title=title), moment


def name_of(testing: tuple[str, ...]) -> str:
    """Such as "Dexterity (Stealth)"."""
    if not testing:
        return ""
    ability, focus = testing
    return ability.capitalize() + f" ({focus})" * (focus != ability)


def beats(scene: Scene, one: tuple[int, Roll], other: tuple[int, Roll]) -> bool:
    """A tie goes to the higher Stunt Die, then to the higher bonus, and then to the other."""
    if one[1].total != other[1].total:
        return one[1].total > other[1].total
    mine, theirs = (
        (dice.stunt_die(scene, who, roll), total(roll.question.modifiers))
        for who, roll in (one, other)
    )
    return mine > theirs


def _rolls_again(scene: Scene, who: int, moment: Moment) -> bool:
    verbs = (verb for power in scene.fire("failed", who, moment) for verb in power.effects)
    return any(isinstance(verb, Extra) and verb.what == "roll" for verb in verbs)
