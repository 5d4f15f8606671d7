"""Faith (pp. 144-147), but for what calls on sacrifices."""

from tephra_desk.core.modifiers import Modifier, plain, signed
from tephra_desk.rulesets.tephra import damage, effects, heroics, points
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.cases import Case, UnknownWithoutPlayError
from tephra_desk.rulesets.tephra.influences import abilities_of, holds, hooks_of
from tephra_desk.rulesets.tephra.numbers import max_hp
from tephra_desk.rulesets.tephra.state import Combatant, find_status
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.values import attack_of, value_of
from tephra_desk.rulesets.tephra.vocabulary import Modify

_CHAMPION = "Appointed Champion"
_HERETIC = "Proclaim the Heretic"
_CHANNEL = "flowing-vigor"
_VIGOR_RANGE = 25
_SPIRIT_SOAK_COST = 1


def no_other_specialty(case: Case) -> bool:
    return all(use.rule is case.rule for use in attack_of(case).uses)


def forgone_accuracy(case: Case) -> int:
    return -_from_passives(case, "accuracy")


def forgone_strike(case: Case) -> int:
    return -_from_passives(case, "strike")


def forgone_damage_class(case: Case) -> int:
    return -_from_passives(case, "damage-class")


def forgone_damage_tier(case: Case) -> int:
    return -_from_passives(case, "damage-tier")


def forgone_damage(case: Case) -> int:
    return -_from_passives(case, "damage")


def the_ally_within_25_feet(case: Case) -> bool:
    scene, channel = case.moment.scene, find_status(case.owner, _CHANNEL)
    if scene is None:
        raise UnknownWithoutPlayError
    ally = scene.fight.get(channel.source) if channel else None
    return ally is not None and not ally.dead and scene.within(case.owner.id, ally.id, _VIGOR_RANGE)


def channel_vigor(use: Use, who: int) -> None:
    scene, channel = use.scene, find_status(use.me, _CHANNEL)
    if channel and channel.source and not scene[channel.source].dead:
        effects.amend(scene, who, channel, counting=False)  # It lasts into the next turn.
        damage.heal(scene, channel.source, channel.amount)


def keep_channel(use: Use, who: int) -> None:
    use.scene.memory[_CHANNEL, who] = True


def is_channeling(case: Case) -> bool:
    return (_CHANNEL, case.owner.id) in case.in_use().scene.memory


def is_hurt(case: Case) -> bool:
    patient = case.role("recipient")
    return patient is not None and patient.hp < max_hp(patient).value


def hit_points_taken(case: Case) -> int:
    return case.moment.amount - case.moment.wounds


def moral_support(use: Use, who: int) -> None:
    scene, helped = use.scene, use.scene[use.moment.who]
    row, title = scene.key(who, "heroics-row"), f"Spirit, for {helped.name}"
    spirit, bonus = heroics.summon(scene, who, row, title)
    use.say(who, f"rolls spirit {plain(spirit)}, which gives {helped.name} {signed(bonus)}")
    use.moment.extra.append(Modifier(use.rule.name, bonus))


def has_a_point_to_give(case: Case) -> bool:
    scene = case.in_use().scene
    return not points.why_not(scene.fight, scene[case.moment.who], 1, "react")


def champion_could_receive(case: Case) -> bool:
    scene = case.moment.scene
    champion = scene.fight.get(_marked(case.owner, _CHAMPION)) if scene else None
    return champion is not None and champion.in_play and champion.id != case.moment.who


def conduit(use: Use, who: int) -> None:
    if champion := use.scene.fight.get(_marked(use.me, _CHAMPION)):
        points.deduct(use.scene, who, 1)
        points.give(use.scene, champion.id, 1)
        use.say(who, f"passes their last AP to {champion.name}")


def offer_spirit(use: Use, who: int) -> None:
    """Whoever is hit pays for this, and not the owner of the stance."""
    scene, soaker = use.scene, use.scene[who]
    for_free = [soaker.sheet.defense]
    for_free += [use.me.sheet.spirit] * ("Light in the Dark" in abilities_of(use.me))
    if soaker.sheet.spirit <= max(for_free) or _HERETIC in use.moment.memory:
        return
    if points.why_not(scene.fight, soaker, _SPIRIT_SOAK_COST, "react"):
        return
    title = f"{soaker.name}: soak with spirit · {_SPIRIT_SOAK_COST} AP"
    wanted = scene.decides(
        who, _HERETIC, title, "", default=False, kind="reaction", hint=use.rule.summary
    )
    if wanted and points.pay(scene, who, _SPIRIT_SOAK_COST, "react"):
        use.moment.memory[_HERETIC] = True
        use.say(who, f"soaks with spirit{points.price(scene, who, _SPIRIT_SOAK_COST)}")


def soaks_with_spirit(case: Case) -> bool:
    return _HERETIC in case.moment.memory


def against_the_heretic(case: Case) -> bool:
    heretic = _marked(case.owner, _HERETIC)
    return heretic is not None and heretic == case.moment.against


def _marked(owner: Combatant, stance: str) -> int | None:
    return next((each.source for each in owner.stances if each.status == stance), None)


def _from_passives(case: Case, stat: str) -> int:
    """What the owner's specialties that need no choosing would add to an attack."""
    return sum(
        max(value_of(hook.verb.by, theirs), 0)
        for hook in hooks_of(case.owner).own.get(stat, ())
        if isinstance(hook.verb, Modify) and book().specialties.get(hook.rule.name) is hook.rule
        if not (hook.verb.instead or hook.verb.only_if)
        if holds(hook.verb, theirs := Case(case.owner, hook.rule, hook.effect, case.moment))
    )
