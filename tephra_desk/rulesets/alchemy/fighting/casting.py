"""Spells: their mana and strain, the casting roll, and mishaps."""

from collections.abc import Sequence
from dataclasses import replace

from tephra_desk.core.grid import Cell
from tephra_desk.core.questions import Roll
from tephra_desk.core.wording import listed
from tephra_desk.rulesets.alchemy.commands import Cast
from tephra_desk.rulesets.alchemy.fighting import (
    actions,
    aiming,
    deeds,
    dice,
    harm,
    numbers,
    options,
    paying,
    repertoire,
    rolling,
    stunts,
    usage,
)
from tephra_desk.rulesets.alchemy.fighting.influences import flagged
from tephra_desk.rulesets.alchemy.fighting.kit import kit_of
from tephra_desk.rulesets.alchemy.fighting.scene import Moment, Scene
from tephra_desk.rulesets.alchemy.fighting.usage import Usage, with_numbers, with_riders
from tephra_desk.rulesets.alchemy.formulas import Sum
from tephra_desk.rulesets.alchemy.peoples import arcana_focus
from tephra_desk.rulesets.alchemy.state import Combatant
from tephra_desk.rulesets.alchemy.terms import StuntTable
from tephra_desk.rulesets.alchemy.vocabulary import Extra, Spell

_MISHAP_DICE = Sum(2)
_MISFIRE, _NOBODY = "Misfire", "nobody"
MISFIRE_TARGET = f"{_MISFIRE} target"


def cast(scene: Scene, command: Cast) -> None:
    who = scene.actor(command.who)
    one = scene[who]
    spell = options.named(scene, who, repertoire.spells(one), command.spell)
    chosen = options.chosen(scene, who, repertoire.spell_options(one), command)
    moment = _moment(scene, spell, paying.mana_offered(spell, command.mana))
    if why := flagged(one, "no-casting"):
        scene.forbid(f"{one.name} cannot cast: {why}.")
    options.check_when(scene, who, spell, moment)
    targets = aiming.declared(scene, who, spell, command, moment)
    if not actions.take_time(scene, who, spell):
        return
    declared = options.declare(scene, who, chosen, moment, command.trade)
    _cast(scene, who, spell, targets, with_riders(moment, declared), declared, command.centre)


def cast_again(scene: Scene, who: int, during: Moment, most_mana: int | None) -> None:
    one = scene[who]
    quick = {
        name: spell
        for name, spell in repertoire.spells(one).items()
        if spell.use != "long" and (most_mana is None or spell.mana <= most_mana)
        if not paying.lack(one, spell, mana_cost(one, _moment(None, spell, spell.mana)))
    }
    if not quick or flagged(one, "no-casting"):
        scene.say(who, "has no second spell to cast.", "result")
        return
    spell = quick[scene.picks(who, "Second spell", "Second spell", list(quick))]
    moment = _moment(scene, spell, spell.mana)
    targets = aiming.found(scene, who, spell, replace(moment, other=during.other))
    _cast(scene, who, spell, targets, moment, None)


def mana_cost(one: Combatant, moment: Moment) -> int:
    """With the strain of armor, which no discount takes off."""
    cost = numbers.adjusted(one, moment.numbers["cost"], moment, "mana-cost")
    strain = numbers.explained(one, kit_of(one.sheet).figures.strain, moment, "strain")
    return max(cost, 0) + strain.value


def _moment(scene: Scene | None, spell: Spell, mana: int) -> Moment:
    return Moment(scene, arcana=spell.arcana, numbers={"cost": mana, "extra": mana - spell.mana})


def _cast(
    scene: Scene,
    who: int,
    spell: Spell,
    targets: list[int],
    moment: Moment,
    declared: Sequence[Usage] | None,
    centre: Cell | None = None,
) -> None:
    """With nothing `declared` it is a second spell, which earns no stunt points."""
    others = [target for target in targets if target != who]
    moment = replace(moment, other=others[0] if others else None)
    scene.forbid(paying.lack(scene[who], spell, mana_cost(scene[who], replace(moment, scene=None))))
    scene.say(who, f"casts {spell.name}{aiming.named_in_log(scene, who, spell, targets)}.")
    focus = [arcana_focus(spell.arcana)]
    roll = rolling.make(scene, who, "casting", focus, spell.tn, moment, "casting")
    works, moment, bought = roll.total >= spell.tn, replace(moment, roll=roll), []
    if works and declared is not None:
        bought = stunts.buy(scene, who, roll, _tables(scene[who]), moment)
    moment = with_riders(moment, bought)
    cost = mana_cost(scene[who], moment)
    paying.pay(scene, who, spell, 0)
    harm.drain_mana(scene, who, cost)
    outcome = f"{'succeeds' if works else 'fails'}, {roll.total} against TN {spell.tn}"
    scene.say(who, f"{outcome}, for {cost} mana: {scene[who].mana} left.", "result")
    if works:
        single = spell.target == "chosen"
        targets = [*targets, *(stunts.more_targets(bought, targets) if single else ())]
        usage.remind(scene, spell)
        deeds.carry_out(Usage(scene, who, spell, moment, centre=centre), targets)
    options.conclude(declared or (), moment, targets if works else ())
    stunts.perform(bought, moment)
    if not works and _is_botched(scene, who, roll):
        befalls = with_numbers(Moment(scene, moment.other), cost=moment.numbers["cost"])
        if _MISFIRE in _mishap(scene, who, befalls):
            _misfire(Usage(scene, who, spell, moment))


def _tables(one: Combatant) -> list[StuntTable]:
    return ["magic", "advanced-magic"] if flagged(one, "advanced-magic") else ["magic"]


def _is_botched(scene: Scene, who: int, roll: Roll) -> bool:
    return roll.faces[-1] == 1 if roll.faces else scene.fact(who, "the Stunt Die was 1")


def _mishap(scene: Scene, who: int, moment: Moment, *, further: bool = False) -> list[str]:
    """Gives its name, and those of the others that it brings."""
    while True:
        roll = dice.roll_sum(scene, who, "mishap", _MISHAP_DICE)
        mishap = kit_of(scene[who].sheet).content.mishap(max(2, min(roll, 12)))
        if not (further and any(isinstance(verb, Extra) for verb in mishap.effects)):
            break
    scene.say(who, f"suffers a mishap: {mishap.name}.", "alarm")
    usage.remind(scene, mishap)
    befallen = Usage(scene, who, mishap, moment)
    deeds.carry_out(befallen, aiming.found(scene, who, mishap, moment))
    names = [mishap.name]
    for _ in range(befallen.extras("mishap")):
        names += _mishap(scene, who, moment, further=True)
    return names


def _misfire(casting: Usage) -> None:
    """The spell lands on whomever the narrator picks, and an area all around them."""
    scene, who, spell = casting.scene, casting.who, casting.power
    present = {each.name: each for each in scene.fight.combatants if each.in_play}
    picked = scene.picks(who, MISFIRE_TARGET, f"{_MISFIRE} on", [_NOBODY, *present])
    if not (struck := present.get(picked)):
        return
    targets, centre = [struck.id], None
    if spell.area and not spell.cone:
        targets += [
            each for each in aiming.around(scene, who, spell, struck.id) if each != struck.id
        ]
        centre = struck.spot.cell if struck.spot else None
    scene.say(
        who, f"lands {spell.name} on {listed(scene[each].name for each in targets)}.", "result"
    )
    usage.remind(scene, spell)
    moment = replace(casting.moment, other=None if struck.id == who else struck.id)
    deeds.carry_out(replace(casting, moment=moment, centre=centre), targets)
