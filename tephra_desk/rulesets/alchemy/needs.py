"""Why a power cannot be used, in plain words."""

from collections.abc import Iterable

from tephra_desk.core.wording import listed
from tephra_desk.rulesets.alchemy.circumstances import circumstance

# ~ is where "not" goes, % the circumstance's names, and @ whoever would use the power.
_CLAUSES = {
    "unarmored": "@ is ~without armor",
    "wearing": "@ is ~wearing armor of the kind %",
    "shield": "@ is ~carrying a %",
    "knows": "@ is ~trained in %",
    "wielding": "@ is ~wielding %",
    "only-wielding": "@ is ~wielding only %",
    "melee": "the attack is ~in melee",
    "ranged": "the attack is ~ranged",
    "untrained": "@ is ~untrained in the weapon",
    "weapon": "the weapon is ~the %",
    "group": "the weapon is ~of the % group",
    "quality": "the weapon is ~one with the quality %",
    "action": "the attack is ~made with the % action",
    "short-range": "the target is ~within short range",
    "first-target": "the target is ~the first",
    "flying": "@ is ~flying",
    "spell": "it is ~for a spell",
    "resisting": "@ is ~resisting",
    "arcana": "the spell is ~of the % arcana",
    "test": "the test is ~of %",
    "stunt": "the stunt is ~%",
    "table": "the stunts are ~from the % table",
    "stunt-die": "the stunt die is ~a %",
    "element": "the damage is ~%",
    "higher": "@'s % is ~higher than the target's",
    "has": "@ is ~%",
    "they-have": "the target is ~%",
    "they-have-yet-to-act": "the target is ~still to act in this round",
    "they-wear": "the target is ~in % armor",
    "they-are": "the target is ~of the kind %",
    "if": "it is ~so that “%”",
}


def refusal(power: str, when: Iterable[str], user: str) -> str:
    return f"{power} works only if {listed(_clause(text, user) for text in when)}."


def _clause(text: str, user: str) -> str:
    asked = circumstance(text)
    marks = {"~": "not " * asked.denied, "%": listed(asked.names, "or"), "@": user}
    return _CLAUSES[asked.word].translate(str.maketrans(marks))
