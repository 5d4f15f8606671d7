"""Essence augments (pp. 222-226)."""

from tephra_desk.rulesets.tephra import dice
from tephra_desk.rulesets.tephra.book import Armor, book
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.crafts import shots
from tephra_desk.rulesets.tephra.crafts.armament import armor_is_on, choice_of
from tephra_desk.rulesets.tephra.crafts.device_state import device_of
from tephra_desk.rulesets.tephra.handlers.zappers import NEGATED_AT
from tephra_desk.rulesets.tephra.influences import status_name
from tephra_desk.rulesets.tephra.numbers import adjusted, soak_class
from tephra_desk.rulesets.tephra.state import Combatant, find_status
from tephra_desk.rulesets.tephra.terms import tier_of
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.values import attack_of

SWITCHED_OFF = ("essence-off", "essence-undone")
_BREATH_FEET = 10
_BURNING = (2, 4, 8, 16)
_BLED_BEFORE = "bleeding before the blow"


def is_live(case: Case) -> bool:
    """A status stands for the augment that gave it."""
    name = (getattr(case.rule, "of", "") or case.rule.name).partition(" (")[0]
    return not any(e.status in SWITCHED_OFF and e.part == name for e in case.owner.effects)


def spit(use: Use, who: int) -> None:
    shots.wound(use, shots.missile("acid", "light", use.tier(), 1, _BREATH_FEET), who)


def breathe_fire(use: Use, who: int) -> None:
    shots.wound(use, shots.missile("flame", "light", 2 + use.tier(), 2, _BREATH_FEET), who)


def throw_needles(use: Use, who: int) -> None:
    shots.wound(use, shots.missile("needles", "light", 3, 2, 5 + 5 * use.tier()), who)


def set_the_stench(use: Use, _who: int) -> None:
    use.negated_at = NEGATED_AT[use.tier() - 1]


def note_bleeding(use: Use, _who: int) -> None:
    use.attack.memory[_BLED_BEFORE, use.owner] = _bleeding(use.me)


def fresh_bleeding(case: Case) -> int:
    before: int | None = attack_of(case).memory.get((_BLED_BEFORE, case.owner.id))
    return 0 if before is None else _bleeding(case.owner) - before


def is_in_my_grip(case: Case) -> bool:
    other = case.role("recipient")
    return other is not None and _holds(case.owner, other)


def is_in_a_clinch(case: Case) -> bool:
    other = case.role("recipient")
    return other is not None and (_holds(case.owner, other) or _holds(other, case.owner))


def is_a_jet_of_fire(case: Case) -> bool:
    """An attack that is all fire, as a flaming sword's is not."""
    attack, own_blow = case.moment.attack, not case.moment.about
    made_by = (use.ability for use in attack.uses) if attack and own_blow else ()
    return any(each.activation == "action" and "fire" in each.about for each in made_by)


def soak_anyway(use: Use, _who: int) -> None:
    _soak(use, use.moment.amount)


def soak_burning(use: Use, who: int) -> None:
    """A turn's ongoing damage comes as one blow, of which only the fire's share is soaked."""
    if burning := find_status(use.me, "burning"):
        moment = use.scene.moment(who, about=("burning",))
        _soak(use, adjusted(use.me, "harm", _BURNING[burning.tier - 1], moment))


def plating_soak(case: Case) -> int:
    sheet = case.owner.sheet
    worn = book().armor[sheet.armor].soak if sheet.soak is None else sheet.soak
    useless = sheet.armor != "none" and not armor_is_on(case.owner)
    chipped = sum(e.amount for e in case.owner.effects if e.status == "broken-armor")
    return max(_plating(case).soak - (0 if useless else worn - chipped), 0)


def plating_evade(case: Case) -> int:
    return min(_plating(case).evade - book().armor[case.owner.sheet.armor].evade, 0)


def plating_speed(case: Case) -> int:
    return min(_plating(case).speed - book().armor[case.owner.sheet.armor].speed, 0)


def _plating(case: Case) -> Armor:
    sizes = book().armor
    return sizes.get(choice_of(device_of(case), "Metal Exoskeleton"), sizes["minimal"])


def _soak(use: Use, most: int) -> None:
    scene, moment = use.scene, use.moment
    soaking = scene.moment(use.owner, against=moment.against, about=moment.about)
    if most and (worn := soak_class(use.me, soaking)):
        row = scene.key(use.owner, "damage-row")
        defense = dice.roll(scene, dice.question(scene, use.owner, "defense", row, soaking))
        soaked = min(worn * tier_of(defense.total), most, moment.amount)
        moment.amount -= soaked
        use.say(use.owner, f"soaks {soaked}")


def _bleeding(one: Combatant) -> int:
    return sum(effect.amount for effect in one.effects if status_name(effect) == "bleeding")


def _holds(holder: Combatant, victim: Combatant) -> bool:
    return any((e.status, e.source) == ("grabbed", holder.id) for e in victim.effects)
