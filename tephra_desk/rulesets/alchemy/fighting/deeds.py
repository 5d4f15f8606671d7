"""Doing what a power's verbs say, to each of its targets."""

from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from msgspec import structs

from tephra_desk.core.modifiers import total
from tephra_desk.rulesets.alchemy import vocabulary as verbs
from tephra_desk.rulesets.alchemy.area_names import FILLS
from tephra_desk.rulesets.alchemy.circumstances import CHALLENGED
from tephra_desk.rulesets.alchemy.fighting import (
    areas,
    dice,
    effects,
    harm,
    movement,
    numbers,
    pools,
    spell_shields,
)
from tephra_desk.rulesets.alchemy.fighting.binding import bound, bound_check, bound_power
from tephra_desk.rulesets.alchemy.fighting.influences import flagged, holds, influences
from tephra_desk.rulesets.alchemy.fighting.kit import kit_of
from tephra_desk.rulesets.alchemy.fighting.scene import Moment
from tephra_desk.rulesets.alchemy.fighting.usage import Usage, is_rider, resists
from tephra_desk.rulesets.alchemy.formulas import Formula, Sum
from tephra_desk.rulesets.alchemy.state import FALLEN, ITS_USER, Effect, Until
from tephra_desk.rulesets.alchemy.vocabulary import Power, Spell, penetrates

_ENDINGS: dict[Formula, Until] = {until: until for until in get_args(Until)}


def carry_out(usage: Usage, targets: Sequence[int]) -> None:
    scene, who, power = usage.scene, usage.who, usage.power
    usage = replace(usage, shared=bool(power.area or power.cone or targets[1:]))
    deeds = [verb for verb in usage.power.effects if not is_rider(verb)]
    outcomes = []
    for place, target in enumerate(targets):
        if scene[target].dead:
            continue
        other = usage.moment.other if target == who else target
        moment = replace(usage.moment, other=other, first_target=not place)
        theirs = [verb for verb in deeds if verb.to == "target"]
        if shield := _shield_against(usage, target):
            stopped, theirs = (
                theirs,
                [verb for verb in theirs if isinstance(verb, verbs.Damage) and verb.lasts == ""],
            )
            if theirs != stopped:
                what = f"the other effects of {usage.power.name}" if theirs else usage.power.name
                scene.say(target, f"is kept from {what} by {shield}.", "result")
        outcomes.append(bool(shield and not theirs) or resists(usage, target, moment))
        _land(replace(usage, moment=moment), target, theirs, resisted=outcomes[-1])
    own = [verb for verb in deeds if verb.to == "self"]
    _land(usage, who, own, resisted=bool(outcomes) and all(outcomes))


def _shield_against(usage: Usage, target: int) -> str:
    """The name of what keeps another's spell off. None stops a spell that has no data."""
    power = usage.power
    if target == usage.who or not (isinstance(power, Spell) and power.effects):
        return ""
    shield = spell_shields.shield_of(usage.scene[target])
    return shield.name if shield else ""


def _land(usage: Usage, target: int, deeds: list[verbs.Effect], *, resisted: bool) -> None:
    scene, lasting = usage.scene, dict[Formula, list[verbs.Effect]]()
    for verb in deeds:
        stands = isinstance(verb, verbs.Modify | verbs.Flag)
        if verb.applies not in ("always", "resisted" if resisted else "unresisted"):
            continue
        if scene[target].dead or not (stands or holds(verb.when, scene[usage.who], usage.moment)):
            continue
        if isinstance(verb, verbs.Flag) and verb.rule == FILLS.rule:
            areas.begin(usage, _effect(usage, areas.keeper(usage.power), verb.lasts, resisted=True))
        elif stands or (verb.lasts != "" and isinstance(verb, verbs.Damage | verbs.Change)):
            kept = structs.replace(verb, lasts="", to="target", when=verb.when if stands else ())
            lasting.setdefault(verb.lasts, []).append(bound(kept, scene[usage.who], usage.moment))
        else:
            _do(usage, target, verb, resisted=resisted)
    power = usage.power
    for lasts, kept_verbs in lasting.items() if not scene[target].dead else ():
        rule = Power(
            name=power.name,
            summary=power.summary,
            stacks=power.stacks,
            charges=power.charges,
            effects=tuple(kept_verbs),
        )
        effect = _effect(usage, rule, lasts, resisted=resisted)
        if lasts == "ended" and (usage.entering or areas.fills(power)):
            effect = structs.replace(effect, until="encounter", cause=power.name)
        elif verbs.USERS_NEXT_TURN in power.effects and _is_tied(power, lasts):
            effect = structs.replace(effect, until="encounter", cause=ITS_USER)
        if usage.moment.other is not None and any(f"if {CHALLENGED}" in v.when for v in kept_verbs):
            effect = structs.replace(effect, cause=scene[usage.moment.other].name)
        effects.gain(scene, target, effect)


def _is_tied(power: Power, lasts: Formula) -> bool:
    """What has no end of its own, and the reminder on its user that times it."""
    return lasts in ("ended", 1) and any(verb.lasts == "ended" for verb in power.effects)


def _do(usage: Usage, target: int, verb: verbs.Effect, *, resisted: bool) -> None:
    scene, who, moment = usage.scene, usage.who, usage.moment
    match verb:
        case verbs.Damage():
            harm.suffer(scene, target, _damage(usage, target, verb), moment.facing(who))
        case verbs.Change():
            pools.change(usage, target, verb, _rolled(usage, verb, verb.by, usage.power.name))
        case verbs.Condition():
            known = kit_of(scene[who].sheet).content.conditions
            rule = bound_power(known.get(verb.add, Power(name=verb.add)), scene[who], moment)
            effect = _effect(usage, rule, verb.lasts, resisted=resisted)
            effects.gain(
                scene, target, structs.replace(effect, condition=True, cause=usage.power.name)
            )
        case verbs.Cure() if verb.conditions:
            effects.cure(scene, target, *verb.conditions)
        case verbs.Cure():
            effects.lose(scene, target, (e for e in scene[target].effects if e.name not in FALLEN))
        case verbs.Move():
            yards = max(_rolled(usage, verb, verb.yards, usage.power.name), 0)
            if verb.away:
                movement.shove(scene, target, yards, moment.other if target == who else who)
            else:
                movement.grant(scene, target, yards)
        case verbs.Extra():
            _extra(usage, target, verb)


def _extra(usage: Usage, target: int, verb: verbs.Extra) -> None:
    """More targets, rolls and mishaps are left to the roll that they belong to."""
    scene, one = usage.scene, usage.scene[target]
    count = max(_rolled(usage, verb, verb.count, usage.power.name), 0)
    if verb.what == "major-action":
        scene.change(target, early_majors=one.early_majors + count)
    elif verb.what == "minor-action":
        scene.change(target, early_minors=one.early_minors + count)
    for _ in range(count if verb.what in ("attack", "spell") and target == usage.who else 0):
        if verb.what == "attack":
            scene.attack_again(target, usage.moment)
        else:
            scene.cast_again(target, usage.moment, verb.most_mana)


def _damage(usage: Usage, target: int, verb: verbs.Damage) -> list[harm.Part]:
    scene, moment, tags = usage.scene, usage.moment, usage.scene[target].sheet.tags
    through = penetrates(verb, tags)
    if not isinstance(usage.power, Spell):
        return [harm.Part(_shared_damage(usage, target, verb, {}), verb.element, through)]
    caster, apart = scene[usage.who], []
    through = through or bool(flagged(caster, "penetrating", moment))
    found = influences(caster, ["spell-damage"], moment)
    sums = [(each, numbers.worked_out(each.verb.by, caster, moment)) for each in found]
    alike = {e.name: more for e, more in sums if not (e.verb.element or e.verb.penetrating)}
    amount = _shared_damage(usage, target, verb, alike)
    for each, added in sums:
        faces = usage.faces.get((each.name, added.sides), [])[: added.dice]
        if len(faces) == added.dice:
            more = sum(faces) + added.number
        else:
            more = _rolled(usage, each, each.verb.by, each.name)
        if each.verb.element or each.verb.penetrating:
            apart.append(harm.Part(more, each.verb.element, through or penetrates(each.verb, tags)))
        else:
            amount += more
    amount += total(numbers.scalings(amount, found))
    numbers.spend(caster, found, moment)
    return [harm.Part(amount, verb.element, through), *apart]


def _shared_damage(usage: Usage, target: int, verb: verbs.Damage, added: dict[str, Sum]) -> int:
    """Everybody's first damage is read off the same dice, so resisting never hurts more."""
    amount = numbers.worked_out(verb.amount, usage.scene[usage.who], usage.moment)
    usage.blows[verb.to, target] += 1
    blow = usage.blows[verb.to, target]
    faces = usage.faces.setdefault((verb.to, blow, amount.sides), [])
    for asked in (_in_full(usage, verb, blow) or amount, amount):
        if asked.sides == amount.sides and asked.dice > len(faces):
            faces += _further_faces(usage, asked, faces, added)
    return sum(faces[: amount.dice]) + amount.number


def _further_faces(usage: Usage, asked: Sum, thrown: list[int], added: dict[str, Sum]) -> list[int]:
    """Added dice join a spell's as they do a weapon's, unless a script gives them by name."""
    scene, who, sides = usage.scene, usage.who, asked.sides
    joining = {}
    for name, more in added.items():
        if more.dice and more.sides == sides and (name, sides) not in usage.faces:
            usage.faces[name, sides] = []
            if not scene.ask.has_answer(name):
                joining[name] = more.dice
    in_all = structs.replace(asked, dice=asked.dice + sum(joining.values()))
    # A poison's or a power's dice may be asked for beside a weapon's.
    title = "Damage" if isinstance(usage.power, Spell) else f"{usage.power.name} damage"
    faces = list(dice.further_faces(scene, who, "damage", in_all, thrown, title))
    for name, count in joining.items():
        faces, usage.faces[name, sides] = faces[:-count], faces[-count:]
    return faces


def _in_full(usage: Usage, verb: verbs.Damage, blow: int) -> Sum | None:
    """An area's dice are asked for as if unresisted, so that a called total has one meaning."""
    if verb.applies != "resisted" or not usage.shared:
        return None
    one, moment = usage.scene[usage.who], usage.moment
    full = [
        each.amount
        for each in usage.power.effects
        if isinstance(each, verbs.Damage)
        and (each.to, each.lasts) == (verb.to, "")
        and each.applies != "resisted"
        and holds(each.when, one, moment)
    ]
    return numbers.worked_out(full[blow - 1], one, moment) if blow <= len(full) else None


def _rolled(usage: Usage, what: object, formula: Formula, purpose: str) -> int:
    """Dice are thrown once, however many targets there are."""
    if what not in usage.rolled:
        found = numbers.worked_out(formula, usage.scene[usage.who], usage.moment)
        usage.rolled[what] = dice.roll_sum(usage.scene, usage.who, purpose, found)
    return usage.rolled[what]


def _effect(usage: Usage, rule: Power, lasts: Formula, *, resisted: bool) -> Effect:
    one, moment, check = usage.scene[usage.who], usage.moment, usage.power.resist
    if check and check.each_round and not (resisted or check.versus or rule.on):
        rule = structs.replace(rule, resist=bound_check(check, one, moment))
    spell = isinstance(usage.power, Spell)
    effect = Effect(rule=rule, source=usage.who, arcana=moment.arcana * spell)
    if lasts == "" or lasts in _ENDINGS:
        return structs.replace(effect, until=_ENDINGS.get(lasts, "ended"))
    rounds = max(_rolled(usage, lasts, lasts, "rounds"), 1)
    return structs.replace(effect, rounds=_lengthened(usage, rounds, moment) if spell else rounds)


def _lengthened(usage: Usage, rounds: int, moment: Moment) -> int:
    return max(numbers.adjusted(usage.scene[usage.who], rounds, moment, "duration"), 1)
