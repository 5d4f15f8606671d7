"""When a power or an effect counts.

Each string of a `when` must hold. It is a word from the tables below, then for some words the
names that satisfy it, parted by `|`: `"melee"`, `"group Bows|Crossbows"`. `not` before it denies
it. "They" are the other party: an attacker's target, or a target's attacker.
"""

from collections.abc import Callable
from functools import lru_cache

from msgspec import Struct

from tephra_desk.core.errors import BadInputError

# Each word, with the kind of name that follows it.
# `known.judge` answers these from the sheet alone.
OF_THE_SHEET = {
    "unarmored": "",  # Clothing is no armor.
    "wearing": "weight or armor",
    "shield": "shield",
    "knows": "talent or power",
    "wielding": "weapon or group",  # Among the weapons that are not stowed.
    "only-wielding": "weapon or group",
}
# `Arm.judge` answers these. Where no weapon is used they do not hold. On being attacked, they
# are about the attacker's weapon.
OF_THE_WEAPON = {
    "melee": "",
    "ranged": "",
    "untrained": "",
    "weapon": "weapon",
    "group": "weapon group",
    "quality": "quality",
}
OF_THE_FIGHT = {
    "action": "action",  # Taken for this attack.
    "short-range": "",
    "first-target": "",  # Of a spell that has several.
    "flying": "",
    "spell": "",  # A spell is being cast, resisted or suffered.
    "resisting": "",
    "arcana": "arcana",
    "test": "ability or focus",  # The test being made.
    "stunt": "stunt",  # Being priced, or suffered.
    "table": "stunt table",  # The main one of a roll that gains points, or a priced stunt's own.
    "stunt-die": "face",
    "element": "element",  # Of the damage being taken.
    "higher": "ability",  # Than theirs.
    "has": "condition",
    "they-have": "condition",
    "they-have-yet-to-act": "",  # In this round.
    "they-wear": "weight",
    "they-are": "tag",  # One of the sheet's `tags`, in any case.
    "if": "fact",  # One that only the narrator knows: ask, and assume not.
}
WORDS = OF_THE_SHEET | OF_THE_WEAPON | OF_THE_FIGHT
# A lasting effect with this fact keeps, as its cause, the name of the one it was gained against.
CHALLENGED = "this is the mantle's foe"
ATTACK_ACTIONS = ("Aim", "All-Out Attack", "Charge")


class Circumstance(Struct, frozen=True):
    word: str
    names: tuple[str, ...] = ()
    denied: bool = False


# Whether the word holds for any of the names, before any `not`. None where it cannot say.
Judge = Callable[[Circumstance], bool | None]


@lru_cache(maxsize=1024)
def circumstance(text: str) -> Circumstance:
    word, _, rest = text.removeprefix("not ").partition(" ")
    if word not in WORDS:
        raise BadInputError(f"{text!r} is no circumstance; write a fact as 'if {text}'")
    if bool(rest) != bool(WORDS[word]):
        wanted = f"the {WORDS[word]}" if WORDS[word] else "nothing"
        raise BadInputError(f"{word!r} takes {wanted} after it")
    return Circumstance(word, tuple(rest.split("|")) if rest else (), text.startswith("not "))


def still_open(when: tuple[str, ...], judge: Judge) -> tuple[str, ...] | None:
    """The circumstances that the judge cannot answer, or None if any fails."""
    left = []
    for text in when:
        asked = circumstance(text)
        holds = judge(asked)
        if holds is None:
            left.append(text)
        elif holds == asked.denied:
            return None
    return tuple(left)
