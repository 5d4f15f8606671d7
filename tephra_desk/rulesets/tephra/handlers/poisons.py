"""Poisons on a blade and in the blood, and antitoxins (pp. 164, 171, 173-175)."""

from msgspec.structs import replace

from tephra_desk.core.modifiers import plain
from tephra_desk.core.report import Verdict
from tephra_desk.rulesets.tephra import dice, effects, points
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.crafts import applying, doses
from tephra_desk.rulesets.tephra.crafts.doses import Dose
from tephra_desk.rulesets.tephra.crafts.exposure import SUPPRESSED, Exposure, augments_on
from tephra_desk.rulesets.tephra.crafts.made import Device
from tephra_desk.rulesets.tephra.describe import effect_title
from tephra_desk.rulesets.tephra.moments import Moment
from tephra_desk.rulesets.tephra.scene import Scene
from tephra_desk.rulesets.tephra.state import Combatant, Effect, find_status
from tephra_desk.rulesets.tephra.terms import tier_of
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.values import plain_value
from tephra_desk.rulesets.tephra.vocabulary import AddStatus

CUNNING_NEEDED = (2, 2, 3, 3)
_PENDING = ("poisoned", "slow-poison")


def deliver(use: Use, who: int) -> None:
    attack, dose = use.moment.attack, doses.dose_in(use.effect)
    if attack and dose and attack.arm.label == dose.weapon and use.effect in use.me.effects:
        effects.lose(use.scene, who, [use.effect])
        applying.apply(use.scene, dose.device, who, attack.target)


def count_down(use: Use, who: int) -> None:
    scene, effect = use.scene, use.effect
    if effect.amount > use.moment.amount:
        effects.amend(scene, who, effect, amount=effect.amount - use.moment.amount)
    elif effect in use.me.effects:
        effects.lose(scene, who, [effect])
        if dose := doses.dose_in(effect):
            applying.poison_acts(scene, dose.device, effect.source, who)


def time_is_up(use: Use, who: int) -> None:
    dose = doses.dose_in(use.effect)
    if dose and use.scene.decides(who, "acts", f"{dose.device.name} acts now", "", default=True):
        applying.poison_acts(use.scene, dose.device, use.effect.source, who)


def is_suppressed(case: Case) -> bool:
    return SUPPRESSED.format(case.effect.tier) in case.moment.about


def resist_again(use: Use, who: int) -> None:
    """The better roll counts against whatever still lingers. What is done stays done."""
    scene = use.scene
    for record, dose in doses.kept(scene[who], "poison-lingers"):
        if not (lingering := _lingering(scene[who], dose)):
            continue
        exposure = Exposure(scene, dose.device, None, who)
        exposure.left_of(1, "brute")
        if (resisted := exposure.resisted["brute"]) > dose.resisted:
            for effect, verb, marque in lingering:
                _weaken(scene, who, effect, verb, marque - dose.resisted, marque - resisted)
            effects.lose(scene, who, [record])
            doses.keep(scene, who, "poison-lingers", Dose(dose.device, resisted=resisted))


def draw_out(use: Use, who: int) -> None:
    """Remove Poison takes an effect for each tier (p. 114)."""
    scene, removed = use.scene, 0
    while removed < use.tier() and (found := _removable(scene[who])):
        name = scene.picks(use.owner, "effect", "Effect to remove", list(found))
        _remove(scene, who, *found[name])
        use.say(who, f"is rid of {name}")
        removed += 1
    if not removed:
        use.say(who, f"has no crafted poison. Of any other, up to {use.tier()} effects go")


def see_things(use: Use, who: int) -> None:
    """On a failure the deed is lost, and of its cost only the point spent wandering."""
    scene, moment, needed = use.scene, use.moment, CUNNING_NEEDED[use.effect.tier - 1]
    if scene.memory.get(("sees straight", who)):  # Throwing a potion is a use and an attack.
        return
    row, title = scene.key(who, "visions-row"), f"Cunning, to see straight: tier {needed}"
    asked = dice.question(
        scene, who, "cunning", row, Moment(about=("visions",)), title=title, named=True
    )
    total = dice.roll(scene, asked).total
    clear = scene.memory["sees straight", who] = tier_of(total) >= needed
    scene.ask.tell(Verdict(row, "Clear", "good") if clear else Verdict(row, "Wanders", "bad"))
    if not clear:
        moment.cancelled = True
        points.give(scene, who, (moment.attack.cost if moment.attack else moment.amount) - 1)
        use.say(who, f"rolls cunning {plain(total)}, and wanders aimlessly for just 1 AP")


def _removable(victim: Combatant) -> dict[str, tuple[Effect, str]]:
    """Each with its augment, and the status that holds it: a pending dose, or what lingers."""
    found = {
        f"{dose.device.name}'s {name}": (effect, name)
        for status in _PENDING
        for effect, dose in doses.kept(victim, status)
        for name in _harmful(dose.device)
    }
    for _, dose in doses.kept(victim, "poison-lingers"):
        found |= {effect_title(e).lower(): (e, "") for e, _, _ in _lingering(victim, dose)}
    return found


def _harmful(poison: Device) -> list[str]:
    return [augment.name for augment, _ in augments_on(poison) if augment.resist]


def _remove(scene: Scene, who: int, effect: Effect, augment: str) -> None:
    dose = doses.dose_in(effect)
    if dose is None:
        effects.lose(scene, who, [effect], pool_follows=True)
        return
    left = {name: marque for name, marque in dose.device.augments.items() if name != augment}
    # Not by `lose`, at which a slow poison acts.
    effects.set_effects(scene, who, tuple(e for e in scene[who].effects if e != effect))
    if _harmful(weaker := replace(dose.device, augments=left)):
        doses.keep(
            scene, who, effect.status, Dose(weaker), source=effect.source, amount=effect.amount
        )


def _lingering(victim: Combatant, dose: Dose) -> list[tuple[Effect, AddStatus, int]]:
    return [
        (effect, verb, marque)
        for augment, marque in augments_on(dose.device)
        for verb in augment.effects
        if marque > dose.resisted and isinstance(verb, AddStatus) and book().statuses[verb.add].of
        if (effect := find_status(victim, verb.add))
    ]


def _weaken(scene: Scene, who: int, effect: Effect, verb: AddStatus, was: int, now: int) -> None:
    """As if it had begun at the lower marque."""
    old, new = Effect("", was), Effect("", max(now, 1))
    turns = effect.turns and effect.turns - plain_value(verb.turns, old)
    turns = turns if turns is None else turns + plain_value(verb.turns, new)
    amount = effect.amount - plain_value(verb.amount, old) + plain_value(verb.amount, new)
    if now < 1 or (turns is not None and turns < 1) or (effect.amount and amount < 1):
        scene.say(who, f"is rid of: {effect_title(effect).lower()}.", "result")
        effects.lose(scene, who, [effect], pool_follows=True)
    else:
        effects.amend(scene, who, effect, tier=min(effect.tier, now), turns=turns, amount=amount)
