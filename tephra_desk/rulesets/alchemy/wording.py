"""A power's cost, reach and tests, in words."""

import re

from tephra_desk.core.wording import capital, counted, listed
from tephra_desk.rulesets.alchemy import vocabulary as verbs
from tephra_desk.rulesets.alchemy.state import Until
from tephra_desk.rulesets.alchemy.terms import ABILITIES
from tephra_desk.rulesets.alchemy.vocabulary import NO_LIMIT, Check, Power

_ACTIONS = {
    "reaction": "Reaction",
    "option": "Part of an attack or spell",
    "free": "Free",
    "minor": "Minor action",
    "major": "Major action",
}
UNTIL_WORDS: dict[Until, str] = {
    "turn-start": "until their next turn",
    "once": "for one roll",
    "encounter": "for the encounter",
    "day": "for the day",
    "ended": "until removed",
}
_OUTCOMES = {"always": "resisted or not", "resisted": "if resisted"}


def formula_text(formula: int | str) -> str:
    """Such as "1d6 + Willpower"."""
    text = re.sub(r"(?<=.)([+-])(?=.*[a-z]{2})", r" \1 ", str(formula))
    for name in (*ABILITIES, "faith", "spellpower"):
        text = text.replace(name, name.capitalize())
    return text.replace("_", " ").replace("*", " × ").replace("-", "−")


def cost_text(power: Power) -> str:
    """Such as "2 SP", "1–3 SP" or "10+ mana"."""
    least, most = power.costs[0], power.costs[-1]
    span = f"{least}+" if power.most == NO_LIMIT else f"{least}–{most}" if most > least else least
    paid = [f"{span} SP"] if power.use == "stunt" else [f"{span} mana"] * bool(most)
    return listed(paid + [counted(power.charges, "charge")] * bool(power.charges))


def check_text(check: Check | None) -> str:
    if not check:
        return ""
    using = listed(map(capital, check.using), "or")
    if check.versus:
        return f"{using}, opposed by {capital(check.versus)}"
    against = f"TN {check.tn}" if isinstance(check.tn, int) else formula_text(check.tn)
    return f"{using} against {against}" + ", each round" * check.each_round


def effect_text(verb: verbs.Effect) -> str:
    """Such as "1d6 fire damage each round for 2 rounds, if resisted"."""
    words = _deed_text(verb)
    if verb.lasts != "":
        rounds = f"for {formula_text(verb.lasts)} round" + "s" * (str(verb.lasts) != "1")
        words += " each round" * isinstance(verb, verbs.Damage | verbs.Change)
        ending = (said for until, said in UNTIL_WORDS.items() if until == verb.lasts)
        words += f" {next(ending, rounds)}"
    notes = ["on the user" * (verb.to == "self"), *verb.when, _OUTCOMES.get(verb.applies, "")]
    return ", ".join(filter(None, (words, *notes)))


def _deed_text(verb: verbs.Effect) -> str:
    match verb:
        case verbs.Damage():
            kind = (formula_text(verb.amount), "penetrating" * verb.penetrating, verb.element)
            words = " ".join(filter(None, (*kind, "damage")))
        case verbs.Change():
            pool = verb.pool.replace("-", " ")
            words = f"{'takes' if verb.lose else 'restores'} {formula_text(verb.by)} {pool}"
        case verbs.Modify():
            by = formula_text(verb.by)
            added = ("+" * (by[0] not in "+−") + by) * bool(verb.by)
            stats = listed(stat.replace("-", " ") for stat in verb.stats)
            words = " ".join(filter(None, (added, f"×{verb.times:g}" * (verb.times != 1), stats)))
        case verbs.Condition():
            words = verb.add
        case verbs.Cure():
            words = f"ends {listed(verb.conditions) or 'all that powers have left'}"
        case verbs.Move():
            words = f"moves {formula_text(verb.yards)} yards" + " away" * verb.away
        case verbs.Extra():
            words = f"{formula_text(verb.count)} more {verb.what.replace('-', ' ')}"
        case verbs.Flag():
            words = verb.rule.replace("-", " ")
    return words


def power_terms(power: Power) -> dict[str, str]:
    """By heading. Those that do not apply are blank."""
    long = power.use == "long"
    area = f"{power.area}-yard {'cone' if power.cone else 'radius'}"
    return {
        "Cost": cost_text(power),
        "Takes": counted(power.takes, "round") if long else _ACTIONS.get(power.use, ""),
        "Uses": f"{formula_text(power.uses)} each {power.per}" * bool(power.uses),
        "Test": check_text(power.test),
        "Range": counted(power.range, "yard") * bool(power.range),
        "Area": area * bool(power.area),
        "Resist": check_text(power.resist),
    }
