"""A shaman's swarms (pp. 157-159). Each is a status on the shaman, with its victim as source."""

from tephra_desk.core.modifiers import Modifier, plain
from tephra_desk.core.report import Verdict
from tephra_desk.rulesets.tephra import cover, deeds, dice, effects, harm
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.damage import Blow
from tephra_desk.rulesets.tephra.influences import (
    abilities_of,
    body_of,
    lost_parts,
    rule_of,
    status_name,
)
from tephra_desk.rulesets.tephra.moments import Moment
from tephra_desk.rulesets.tephra.numbers import SIGHT
from tephra_desk.rulesets.tephra.state import Combatant, Effect
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.vocabulary import AddStatus, EndStatus
from tephra_desk.table.board import sight

_VOICED = ("avian-wrath", "protective-swarm", "colony")
_SILENCING = {"unconscious", "paralyzed", "drowning", "slit-throat", "silenced"}
_LAMING = {"unconscious", "paralyzed", "severed-leg"}
_FIRST_DIVE = (6, 12, 18, 24)
_LATER_DIVES = (3, 6, 9, 12)
_LOCATIONS_HELD = (1, 1, 2, 2)


def voice_is_taken(shaman: Combatant, but_for: str = "") -> bool:
    return "Hive Mind" not in abilities_of(shaman) and any(
        effect.status in _VOICED and rule_of(effect).of != but_for for effect in shaman.effects
    )


def a_voice(case: Case) -> bool:
    return not any(_SILENCING & {each.status, status_name(each)} for each in case.owner.effects)


def a_free_voice(case: Case) -> bool:
    """A swarm that is called again replaces itself."""
    return not voice_is_taken(case.owner, but_for=case.rule.name)


def legs_to_stomp_with(case: Case) -> bool:
    """Hive Mind only keeps a swarm going, and does not help to call one."""
    return not any(each.status == "prone" or _lames(each) for each in case.owner.effects)


def stops_the_voice(case: Case) -> bool:
    silenced = not _SILENCING.isdisjoint(case.moment.about)
    return silenced and "Hive Mind" not in abilities_of(case.owner)


def stops_the_stomping(case: Case) -> bool:
    about, status = case.moment.about, case.moment.status
    if "prone" in about:
        return "Hive Mind" not in abilities_of(case.owner)
    return status is not None and _lames(status)


def call_parasites(use: Use, who: int) -> None:
    _dismiss(use, "parasite")
    _keep_up(use, "parasite")
    infest(use, who)


def infest(use: Use, who: int) -> None:
    scene, parasite = use.scene, _against(use, "Parasite", who)
    if parasite is None:
        return
    face = dice.location_face(scene, use.owner, scene.key(use.owner, "swarm-row"), "swarm")
    part = body_of(scene[who]).part_at(face)
    parasite.say(who, f"is swarmed at the {part.name}")
    if parasite.tier_for(who):
        called = {rule.name: rule for rule in book().locations[part.location].called.values()}
        rule = called[scene.picks(use.owner, "effect", "The swarm leaves them", list(called))]
        scene.say(who, f"suffers its effect. {rule.summary}.", "result")
        effects.apply(scene, who, rule, Effect("", part=part.name, source=use.owner))


def call_birds(use: Use, who: int) -> None:
    _dismiss(use, "avian-wrath")
    if _swarm_hits(use, who):
        _keep_up(use, "avian-wrath")
        _dive(use, who, use.value(_FIRST_DIVE))
        _follow_up(use, "Pitch Black", who, while_has="avian-wrath")


def dive_again(use: Use, who: int) -> None:
    _dive(use, who, use.value(_LATER_DIVES))


def call_colony(use: Use, who: int) -> None:
    scene = use.scene
    _dismiss(use, "colony")
    if not _swarm_hits(use, who):
        return
    whole = (p.name for p in body_of(scene[who]).parts if p.name not in lost_parts(scene[who]))
    parts, held = sorted(whole, key=lambda name: name != "torso"), False
    for _ in range(min(use.value(_LOCATIONS_HELD), len(parts))):
        part = scene.picks(use.owner, "hold", "The swarm grabs the", parts)
        parts.remove(part)
        use.say(who, f"is seized by the {part}")
        hold = effects.new_effect("swarm-grabbed", Effect("", part=part, source=use.owner))
        held = effects.gain(scene, who, hold) or held
    if held:
        _keep_up(use, "colony")
        _follow_up(use, "Drag Down", who, while_has="colony")


def squeeze(use: Use, who: int) -> None:
    _follow_up(use, "Pressure Cooker", who, while_has="colony")


def _lames(effect: Effect) -> bool:
    by_the_leg = status_name(effect) == "grabbed" and effect.part.endswith("leg")
    return by_the_leg or effect.status in _LAMING


def _dismiss(use: Use, swarm: str) -> None:
    deeds.carry_out(use, EndStatus(status=swarm), use.owner)


def _keep_up(use: Use, swarm: str) -> None:
    deeds.add_status(use, AddStatus(add=swarm, source="other"), use.owner)


def _against(use: Use, specialty: str, victim: int) -> Use | None:
    """A new use of one of the shaman's specialties, with rolls of its own."""
    ability, moment = (
        abilities_of(use.me).get(specialty),
        use.scene.moment(use.owner, against=victim),
    )
    return Use(use.scene, use.owner, ability, Effect(""), moment) if ability else None


def _follow_up(use: Use, specialty: str, victim: int, *, while_has: str) -> None:
    swarming = any(effect.status == while_has for effect in use.me.effects)
    if swarming and (further := _against(use, specialty, victim)):
        further.run("always")


def _dive(use: Use, victim: int, amount: int) -> None:
    harm.soak_and_take(use.scene, victim, Blow(amount, source=use.owner, about=("Avian Wrath",)))
    _follow_up(use, "Blacken the Sky", victim, while_has="avian-wrath")


def _swarm_hits(use: Use, victim: int) -> bool:
    """Accuracy against evade, as for a shot, but with no weapon."""
    scene, shaman, target = use.scene, use.owner, use.scene[victim]
    scene.forbid(cover.why_untargetable(target, None))
    row, aiming = scene.key(shaman, "swarm-row"), Moment(against=victim, attacking=True)
    screen = sight.cover_of(scene.survey, scene.fight, use.me, target)
    if screen == "total":
        scene.forbid(f"{use.me.name} has no line to {target.name}.")
    degree, weathered = (
        sight.better(target.cover.degree, screen),
        "Topographer" not in abilities_of(use.me),
    )
    shelter = cover.evade_bonus(degree, scene.field_for(victim), ranged=weathered)
    haze = [(SIGHT, Modifier("soft cover", cover.SOFT_COVER_PENALTY[target.cover.soft]))]
    questions = [
        dice.question(scene, shaman, "accuracy", row, aiming, grouped=haze),
        dice.question(
            scene, victim, "evade", row, Moment(against=shaman), more=shelter, grouped=haze
        ),
    ]
    accuracy, evade = dice.throw(scene, questions)
    hit, tie = dice.prevails(scene, shaman, accuracy.total, victim, evade)
    scene.ask.tell(Verdict(row, "Hit", "good") if hit else Verdict(row, "Miss"))
    totals = f"{plain(accuracy.total)} against {plain(evade.total)}{tie}"
    use.say(shaman, f"{'hits' if hit else 'misses'} {target.name}: {totals}")
    return hit
