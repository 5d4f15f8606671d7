"""A power's cost, reach and tests, in words."""

import re

from tephra_desk.core.wording import capital, counted, listed
from tephra_desk.rulesets.alchemy.terms import ABILITIES
from tephra_desk.rulesets.alchemy.vocabulary import NO_LIMIT, Check, Power

_ACTIONS = {
    "reaction": "Reaction",
    "option": "Part of an attack or spell",
    "free": "Free",
    "minor": "Minor action",
    "major": "Major action",
}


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
