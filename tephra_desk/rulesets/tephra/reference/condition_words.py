"""Conditions in plain words."""

import re

from tephra_desk.core.wording import listed
from tephra_desk.rulesets.tephra.reference.words import (
    ROLES,
    quantity_words,
    said_of,
    status_words,
)

COMPARISON = re.compile(r"(.+) (>=|<=|=) (.+)")
SIGNS = {">=": "is at least", "<=": "is at most", "=": "is"}
# ~ is where "not" goes, and % the rest of the condition.
_OF_THE_MOMENT = {
    "melee": "the attack is ~in melee",
    "ranged": "the attack is ~ranged",
    "thrown": "the weapon is ~thrown",
    "reflex": "the attack is ~a reflex",
    "deflected": "the attack is ~deflected",
    "weapon": "the weapon is ~%",
    "called": "it is ~a called shot",
    "called %": "it is ~a called shot to the %",
    "with": "the attack is ~made with a specialty",
    "with %": "the attack is ~made with %",
    "attacking": "the roll is ~for an attack",
    "resisting": "the roll is ~a resist",
    "about": "it is ~about %",
    "stat": "the roll is ~for %",
    "chosen-stat": "the roll is ~for the attribute named in brackets",
    "fatal": "the injury is ~fatal",
    "lighting": "the light is ~%",
    "against-source": "it is ~against the one marked",
    "attacking-source": "you are ~attacking the one marked",
    "counting": "it is ~past the turn in which it began",
    "held": "the item is ~in hand, or worn",
    "this-weapon": "the attack is ~made with this weapon",
    "item-is": "the item is ~%",
    "flat-out": "the turn is ~spent wholly on moving",
}
_OF_SOMEBODY = {
    "has": "{} [are|is] ~under %",
    "is": "{} [are|is] ~%",
    "in": "{} [are|is] ~in a stance",
    "in %": "{} [are|is] ~in %",
    "knows": "{} [are|is] ~trained in %",
    "armor": "{} [are|is] ~in % armor",
    "holding": "{} [are|is] ~holding a %",
    "covered": "{} [are|is] ~in cover",
    "hiding": "{} [are|is] ~hiding",
    "within": "{} [are|is] ~within % feet",
    "adjacent": "{} [are|is] ~adjacent",
}
_WEAPON_NOUNS = ("bow", "crossbow", "firearm", "polearm")
_BEINGS = {"me": "you", "marked": "the one marked", "acting": "taking a turn"}


def condition_words(text: str) -> str:
    if " | " in text:
        return " or ".join(map(condition_words, text.split(" | ")))
    denied, plain = text.startswith("not "), text.removeprefix("not ")
    first, _, rest = plain.partition(" ")
    if first in ("if", "usually"):
        return f"the narrator {'denies' if denied else 'says'} “{rest}”"
    if found := COMPARISON.fullmatch(plain):
        left, sign, right = found.groups()
        bound = right if right.lstrip("-").isdigit() else quantity_words(right)
        verb = SIGNS[sign].replace("is", "is not") if denied else SIGNS[sign]
        return f"{quantity_words(left)} {verb} {bound}"
    table, subject = _OF_THE_MOMENT, ""
    if first not in table:
        role, own = (first, rest) if first in ROLES else ("self", plain)
        table, subject = _OF_SOMEBODY, ROLES[role]
        first, _, rest = own.partition(" ")
    phrase = table.get(f"{first} %" * bool(rest)) or table.get(first) or f"~{plain}"
    return said_of(subject, phrase).replace("~", "not " * denied).replace("%", _of(first, rest))


def _of(word: str, rest: str) -> str:
    match word:
        case "has":
            return "your " * rest.startswith("my ") + status_words(rest.removeprefix("my "))
        case "item-is":
            return status_words(rest).lower()
        case "weapon" if rest in _WEAPON_NOUNS:
            return f"a {rest}"
        case "about":
            return status_words(rest).replace("called-shot", "a called shot")
        case "is":
            article = "" if rest.endswith("ed") else "an " if rest[:1] in "aeiou" else "a "
            return _BEINGS.get(rest) or article + rest
        case "weapon" | "armor":
            return re.sub("-$", " or lighter", rest).replace("+", " or heavier")
        case "stat" | "lighting":
            return listed(rest.split(), "or")
    return rest
