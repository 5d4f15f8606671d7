"""Hit points, wounds, and what a blow does where it lands (pp. 10-11, 16-17)."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tephra_desk.core.errors import BadInputError, RefusedError
from tephra_desk.core.report import Figure, Verdict
from tephra_desk.core.wording import capital
from tephra_desk.rulesets.tephra import dice, effects
from tephra_desk.rulesets.tephra.book import Part, book
from tephra_desk.rulesets.tephra.crafts import limbs
from tephra_desk.rulesets.tephra.describe import effect_title, injury_words
from tephra_desk.rulesets.tephra.influences import bearing_on, body_of, flagged, lost_parts, rule_of
from tephra_desk.rulesets.tephra.moments import Exchange
from tephra_desk.rulesets.tephra.numbers import adjusted, harm_taken, max_hp, max_wounds
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Combatant, Effect
from tephra_desk.rulesets.tephra.vocabulary import Modify

WOUNDS_PER_FALL_EFFECT = 2


class Blow(Struct, frozen=True):
    """Damage that is past any soak."""

    amount: int = 0
    to_wounds: int = 0  # More damage, which passes hit points by.
    part: Part | None = None
    nonlethal: bool = False
    fall: bool = False
    brings_effects: bool = True
    source: int | None = None
    about: tuple[str, ...] = ()  # Such as "fire", "blast" or "unsoakable".
    attack: Exchange | None = None


def find_part(bearer: Combatant, name: str) -> Part:
    if part := body_of(bearer).part(name):
        return part
    if not any(body.part(name) for body in book().bodies.values()):
        raise BadInputError(f"{name!r} is no location; try 'head', 'torso' or 'left arm'")
    raise RefusedError(f"{bearer.name} has no {name}.")


def show(scene: Scene, row: str, amount: int) -> None:
    scene.ask.tell(Verdict(row, f"{amount} damage", "bad" if amount else "plain"))


def strike(scene: Scene, who: int, blow: Blow, row: str = "") -> None:
    """`row` is where the card has shown the damage, which effects may yet change."""
    shown = blow
    details: dict[str, Any] = {"against": blow.source, "about": blow.about, "attack": blow.attack}
    if blow.to_wounds and not (blow.amount or blow.fall):
        moment = scene.fire("wounding", who, amount=blow.to_wounds, **details)
        blow = replace(blow, to_wounds=0 if moment.cancelled else max(moment.amount, 0))
    if blow.amount:
        moment = scene.fire("damaging", who, amount=blow.amount, **details)
        amount, why = (0, "") if moment.cancelled else harm_taken(scene[who], moment.amount, moment)
        if amount != blow.amount:
            more = amount - blow.amount
            words = f"{more} more{why}: {amount} in all" if more > 0 else f"{amount} of it{why}"
            scene.say(who, f"takes {words}.", "result")
            blow = replace(blow, amount=amount)
    if row and blow is not shown:
        show(scene, row, blow.amount + blow.to_wounds)
    before = scene[who]
    ready = adjusted(before, "hp-off-guard", 0) if flagged(before, "helpless") else before.hp
    absorbed = min(blow.amount, before.hp, ready)
    wounding = blow.amount - absorbed + blow.to_wounds
    if before.dead or not (absorbed or wounding):
        return
    scene.change(who, hp=before.hp - absorbed, wounds=max(before.wounds - wounding, 0))
    change = pool_change(before, scene[who])
    scene.say(who, f"goes {change}." if change else "has no wounds left to lose.", "result")
    if blow.attack:
        blow.attack.dealt, blow.attack.wounds = absorbed + wounding, wounding
    felled = _goes_down(scene, who, blow) or (wounding > 0 and _wound(scene, who, blow, wounding))
    sizes: dict[str, Any] = {"amount": absorbed + wounding, "wounds": wounding}
    if blow.source and scene.fight.get(blow.source):
        theirs: dict[str, Any] = details | sizes | {"against": who}
        scene.announce("dealt", blow.source, **theirs)
        if felled:
            scene.announce("felled", blow.source, **theirs)
    scene.announce("damaged", who, **details | sizes)


def _wound(scene: Scene, who: int, blow: Blow, wounding: int) -> bool:
    """Whether it knocks out or brings a fatal effect."""
    fatal = scene[who].wounds == 0
    if blow.nonlethal and fatal:
        scene.say(who, "is knocked out.", "alarm")
        effects.gain(scene, who, effects.new_effect("unconscious", Effect("")))
    if blow.nonlethal or not blow.brings_effects:
        return blow.nonlethal and fatal
    if hit := _hit_of(scene, who, blow):
        if hit.unsettled:
            (first, wounds), hit.unsettled = hit.unsettled, None
            blow = replace(first, amount=first.amount + blow.amount + blow.to_wounds)
            wounding += wounds
        elif hit.injury in ("fatal", "fatal" if fatal else "wound"):
            return False
        hit.injury = "fatal" if fatal else "wound"
        if not fatal and _may_grow(scene, hit):
            hit.unsettled = blow, wounding
            return False
    return _bring_effects(scene, who, blow, wounding)


def settle(scene: Scene, hit: Exchange) -> None:
    """Nothing has taken the last wound, so the effect that was held back comes."""
    assert hit.unsettled
    (blow, wounding), hit.unsettled, who = hit.unsettled, None, hit.target
    felled = scene[who].in_play and _bring_effects(scene, who, blow, wounding)
    if felled and blow.source and scene.fight.get(blow.source):
        sizes = {"amount": blow.amount + blow.to_wounds, "wounds": wounding}
        scene.announce("felled", blow.source, blow.attack, against=who, about=blow.about, **sizes)


def _may_grow(scene: Scene, hit: Exchange) -> bool:
    return hit.landing and (
        scene.is_heard("landed", hit.attacker, hit) or scene.is_heard("dealt", hit.attacker, hit)
    )


def _bring_effects(scene: Scene, who: int, blow: Blow, wounding: int) -> bool:
    fatal = scene[who].wounds == 0
    details = {"against": blow.source, "about": blow.about}
    moment = scene.fire("injury", who, blow.attack, fatal=fatal, wounds=wounding, **details)
    count = wounding // WOUNDS_PER_FALL_EFFECT if blow.fall and not moment.fatal else 1
    for _ in range(0 if moment.cancelled else count):
        _injure(scene, who, blow, fatal=moment.fatal)
    return moment.fatal and not moment.cancelled


def _hit_of(scene: Scene, who: int, blow: Blow) -> Exchange | None:
    """What effects add to a hit is part of the same blow, which brings one effect."""
    hit = scene.exchanges[-1] if scene.exchanges else None
    ours = hit and hit.hit and hit.target == who and blow.attack in (None, hit) and not blow.fall
    return hit if ours else None


def heal(scene: Scene, who: int, amount: int, *, wounds: bool = False) -> None:
    before = scene[who]
    if wounds and amount and not (amount := good_done(scene, who, amount, "mended")):
        scene.say(who, "cannot regain wounds.", "result")
        return
    if wounds:
        scene.change(who, wounds=min(before.wounds + amount, max_wounds(before).value))
    else:
        scene.change(who, hp=min(before.hp + amount, max_hp(before).value))
    scene.change(who, looks=0)
    change = pool_change(before, scene[who]) or "already at the maximum"
    scene.say(who, f"is healed by {amount}: {change}.", "result")
    for effect in before.effects:
        needed = rule_of(effect).healing_to_end
        if needed and effect.paid + amount >= needed:
            effects.lose(scene, who, [effect])
            scene.say(who, f"is healed enough. Ended: {effect_title(effect).lower()}.", "result")
        elif needed:
            effects.amend(scene, who, effect, paid=effect.paid + amount)


def good_done(scene: Scene, patient: int, amount: int, about: str) -> int:
    """As far as a cap on the patient's own `treatment` allows."""
    found = bearing_on(scene[patient], ("treatment",), scene.moment(patient, about=(about,)))
    return min([amount, *(v.cap for v, _ in found if isinstance(v, Modify) and v.cap is not None)])


def pool_change(before: Combatant, after: Combatant) -> str:
    changes = [(before.hp, after.hp, "HP"), (before.wounds, after.wounds, "wounds")]
    return ", ".join(f"{old} → {new} {pool}" for old, new, pool in changes if old != new)


def _goes_down(scene: Scene, who: int, blow: Blow) -> bool:
    """The house rule that spares ordinary adversaries the fatal effects."""
    victim, rule = scene[who], scene.house_rules.adversaries_go_down
    if victim.sheet.role != "adversary" or victim.out or rule == "never" or victim.is_vehicle:
        return False
    if victim.wounds > 0 and (rule == "no-wounds" or victim.hp > 0):
        return False
    if blow.nonlethal:
        effects.gain(scene, who, effects.new_effect("unconscious", Effect("")))
    effects.release(scene, who)
    effects.leave_stances(scene, who, victim.stances)
    scene.change(who, out=True)
    scene.say(who, "goes down.", "alarm")
    effects.unmark(scene, who)
    return True


def _injure(scene: Scene, who: int, blow: Blow, *, fatal: bool) -> None:
    row = scene.key(who, "injury-row")
    of = "fatal effect" if fatal else "wound effect"
    part = blow.part or body_of(scene[who]).part_at(dice.location_face(scene, who, row, of))
    stump = lost_parts(scene[who]).get(part.name)
    part = (stump and body_of(scene[who]).part(stump)) or part
    location = book().locations[part.location]
    rule = location.fatal if fatal else location.wound
    lost, dealt = "The blow lands where that is already lost", blow.amount + blow.to_wounds
    summary = lost if stump and fatal else injury_words(rule, dealt)
    fitted = (limb.form for limb in limbs.prosthetics(scene[who]).values())
    if fatal and part.location in ("arm", "hand", "leg") and part.name in fitted:
        summary = "The prosthetic is severed, and nobody bleeds out"
    kind = "fatal" if fatal else "wound"
    if blow.part is None:
        title = f"{scene[who].name}'s {kind} effect"
        scene.ask.tell(Figure(row, title, capital(part.name), summary))
    text = f"suffers a {kind} effect, {part.name}. {summary}."
    scene.say(who, text, "alarm" if fatal else "result")
    effects.apply(scene, who, rule, Effect("", part=part.name), dealt)
