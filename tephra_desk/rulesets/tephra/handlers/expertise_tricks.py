"""Turning a fancy attack into a plain one: Observance and Trick Counter (pp. 113-114)."""

from tephra_desk.rulesets.tephra import points, resists
from tephra_desk.rulesets.tephra.aiming import CALLED_SHOT_COST
from tephra_desk.rulesets.tephra.cases import Case
from tephra_desk.rulesets.tephra.commands import Attack
from tephra_desk.rulesets.tephra.moments import Exchange, Moment
from tephra_desk.rulesets.tephra.using import Use
from tephra_desk.rulesets.tephra.values import attack_of
from tephra_desk.rulesets.tephra.vocabulary import Alter

CALLED_SHOT = "the called shot"


def upgrades(attack: Exchange) -> dict[str, int]:
    """What has been added to the attack, and the usual price of each."""
    found = {
        use.rule.name: use.ability.cost
        for use in attack.uses
        if use.ability.activation == "attack-option"
    }
    if attack.part and isinstance(attack.command, Attack):
        found[CALLED_SHOT] = CALLED_SHOT_COST
    return found


def is_embellished(case: Case) -> bool:
    return bool(upgrades(attack_of(case)))


def make_plain(use: Use, _who: int) -> None:
    for name in upgrades(use.attack):
        _strip(use, name)


def can_counter(case: Case) -> bool:
    fight = case.in_use().scene.fight
    return any(
        price and not points.why_not(fight, case.owner, price, "react")
        for price in upgrades(attack_of(case)).values()
    )


def counter(use: Use, who: int) -> None:
    """The reaction's own point goes toward the first upgrade that is countered."""
    scene, attack, credit = use.scene, use.attack, use.ability.cost
    priced = {name: price for name, price in upgrades(attack).items() if price}
    for name, price in priced.items():
        due, title = price - credit, f"{use.me.name} counters {name} ({price} AP)"
        if points.why_not(scene.fight, use.me, due, "react"):
            continue
        if len(priced) > 1 and not scene.decides(who, f"counter {name}", title, "", default=True):
            continue
        credit = 0
        if not points.pay(scene, who, due, "react"):
            continue
        cause = Moment(against=who, about=(use.rule.name,))
        resisted, totals = resists.beats(scene, attack.attacker, "cunning", use.skill_roll(), cause)
        if resisted:
            use.say(attack.attacker, f"keeps {name}, with {totals}")
        else:
            _strip(use, name)


def _strip(use: Use, name: str) -> None:
    attack = use.attack
    if name == CALLED_SHOT:
        attack.part = None
    for option in [each for each in attack.uses if each.rule.name == name]:
        attack.uses.remove(option)
        for verb in option.rule.effects:
            if isinstance(verb, Alter) and verb.on == "attacking":
                _take_back(attack, verb)
    use.say(attack.attacker, f"loses {name}")


def _take_back(attack: Exchange, verb: Alter) -> None:
    """An option may have changed the attack before its target could answer."""
    match verb.what:
        case "hit" | "miss":
            attack.hit, attack.certain = False, None
        case "blows":
            attack.blows = 1
        case "fixed-tier":
            attack.fixed_tier = 0
        case "to-wounds":
            attack.to_wounds = False
