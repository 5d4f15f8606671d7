"""Weapon augments that act on those who see or hear the weapon (pp. 180-186)."""

from tephra_desk.core.modifiers import plain
from tephra_desk.core.report import Figure, Verdict
from tephra_desk.rulesets.tephra import damage, deeds, dice, effects, gear, resists
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.conditions import condition
from tephra_desk.rulesets.tephra.crafts import armament
from tephra_desk.rulesets.tephra.handlers import arms, brute
from tephra_desk.rulesets.tephra.influences import status_name
from tephra_desk.rulesets.tephra.moments import Moment
from tephra_desk.rulesets.tephra.numbers import max_hp
from tephra_desk.rulesets.tephra.patients import is_person
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Combatant, Effect, find_status
from tephra_desk.rulesets.tephra.terms import TOP_TIER, tier_of
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.vocabulary import AddStatus
from tephra_desk.table.board import sight

INSPIRED_HP = (1, 2, 2, 3)
LIGHT_FEET = (25, 50, 100, 200)
_SHOWN = "horror-shown"


def horrify(use: Use, who: int) -> None:
    scene = use.scene
    if use.moment.on == "fight-start" and scene.memory.setdefault((_SHOWN, who), use) is use:
        effects.lose(scene, who, filter(None, [find_status(use.me, _SHOWN)]))
    if find_status(use.me, _SHOWN) or not condition("held")(use.case()):
        return
    seeing = [foe for foe in brute.foes_of(scene, who) if _sees(scene, scene[foe], use.me)]
    if seeing:
        deeds.add_status(use, AddStatus(add=_SHOWN), who)
        scene.say(who, f"shows a horrifying {arms.label_of(use)}.", "result")
    for foe in seeing:
        if not _stands_the_sight(use, foe):
            calm = find_status(scene[foe], "fear") is None
            deeds.add_status(use, AddStatus(add="fear", tier=1), foe)
            if calm and find_status(scene[foe], "fear"):
                effects.gain(scene, foe, Effect("horrified", use.effect.tier, until="downtime"))


def facing_the_horror(case: Case) -> bool:
    """A try at overcoming the fear, which unlike other resists is against nobody."""
    moment = case.moment
    return moment.resisting and "fear" in moment.about and moment.against is None


def inspire(use: Use, who: int) -> None:
    scene, me = use.scene, use.me
    if use.effect.tier < _inspiration(me) or not arms.is_first(use, "inspired"):
        return
    party = [c for c in scene.fight.combatants if c.in_play and c.allegiance == me.allegiance]
    for ally in filter(is_person, party):
        seen = [one for one in party if one.id != ally.id and _sees(scene, ally, one)]
        best = max(seen, key=lambda one: (_inspiration(one), -one.id), default=None)
        if best and best.id == who and ally.hp < max_hp(ally).value:
            use.say(ally.id, f"takes heart from {me.name}'s {arms.label_of(use)}")
            damage.heal(scene, ally.id, INSPIRED_HP[use.effect.tier - 1])


def in_the_light(case: Case) -> bool:
    """The worse of the light on the two counts, so it must reach both."""
    scene, moment = brute.scene_of(case), case.moment
    if scene.field_for(moment.who, moment.against).lighting == "clear":
        return False
    feet, both = LIGHT_FEET[case.effect.tier - 1], filter(None, (moment.who, moment.against))
    return armament.is_in_hand(case.owner, case.effect.part) and all(
        scene.within(case.owner.id, each, feet, moment.attack) for each in both
    )


def listen(use: Use, listener: int) -> None:
    observe(use, listener, use.effect.tier + 1, f"where {use.me.name}'s shot came from")


def observe(use: Use, observer: int, needed: int, what: str) -> None:
    """A roll of cunning to make something out."""
    scene, working, found = use.scene, "no roll will do", False
    if needed <= TOP_TIER:
        row, title = scene.key(observer, "notice-row"), f"Cunning: tier {needed}"
        moment = Moment(against=use.owner, about=("notice",))
        asked = dice.question(scene, observer, "cunning", row, moment, title=title)
        total = dice.roll(scene, asked).total
        working, found = f"cunning {plain(total)} against tier {needed}", tier_of(total) >= needed
        scene.ask.tell(Verdict(row, "Noticed" if found else "Unnoticed"))
    use.say(observer, f"{'makes' if found else 'fails to make'} out {what}: {working}")


def _sees(scene: Scene, eye: Combatant, other: Combatant) -> bool:
    if any(status_name(effect) in ("blinded", "unconscious") for effect in eye.effects):
        return False
    out_of_sight = other.cover.hiding or (other.hidden and eye.allegiance != other.allegiance)
    return not out_of_sight and sight.cover_of(scene.survey, scene.fight, eye, other) != "total"


def _inspiration(one: Combatant) -> int:
    held = (arm for arm in gear.arms(one) if not gear.why_not_in_hand(one, arm))
    return max((armament.marque_of(arm.weapon, "Inspiring") for arm in held), default=0)


def _stands_the_sight(use: Use, foe: int) -> bool:
    scene, needed = use.scene, use.effect.tier + 1
    if needed > TOP_TIER:
        return False
    row, cause = scene.key(foe, "resist-row"), Moment(against=use.owner, about=("fear",))
    scene.ask.tell(Figure(row, "To resist fear", f"tier {needed}", "or more"))
    total = resists.resist(scene, foe, "spirit", row, cause).total
    stands = tier_of(total) >= needed
    scene.ask.tell(Verdict(row, "Resisted", "good") if stands else Verdict(row, "Afraid", "bad"))
    working = f"spirit {plain(total)} against tier {needed}"
    use.say(foe, f"{'stands' if stands else 'quails at'} the sight: {working}")
    return stands
