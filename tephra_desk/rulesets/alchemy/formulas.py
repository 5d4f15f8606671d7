"""Amounts as content writes them: `3`, `"2d6+willpower"`, `"2*sp"`, `"extra/2"`."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct

from tephra_desk.core.errors import BadInputError
from tephra_desk.core.modifiers import Modifier, signed, total
from tephra_desk.rulesets.alchemy.terms import ABILITIES
from tephra_desk.table.terms import Bonus

Formula = Bonus | Annotated[str, Meta(max_length=80)]

# These are the user's own, and `known.quantities` gives them.
SHEET_QUANTITIES = (
    *ABILITIES,
    "level",
    "faith",  # The bonus of the Faith focus.
    "focus",  # The bonus of the focus in the weapon used, and else 0.
)
FIGHT_QUANTITIES = (
    "sp",  # The stunt points paid.
    "extra",  # The stunt points or mana paid above the least.
    "traded",  # The number chosen for the power's `trade`.
    "cost",  # The mana cost of the spell being cast.
    "spellpower",  # With the focus of the spell's arcana.
    "stunt_die",  # Of the power's own test, or else of the roll at hand.
    "tested",  # The ability with which the power's own test was made.
    "attack_roll",  # The total of the attack at hand, whoever made it.
    "magazine",  # The shots that the weapon used can hold.
    "speed",
    "their_notice",
    "size",  # A ship's.
    "resistance",  # A ship's Hull Resistance.
)
QUANTITIES = SHEET_QUANTITIES + FIGHT_QUANTITIES
MOST_DICE = 100

_TERM = re.compile(
    r"(?P<sign>[+-])(?:(?P<dice>\d+)d(?P<sides>[36])"
    r"|(?:(?P<times>\d+)\*)?(?P<quantity>[a-z_]+)(?:/(?P<per>[1-9]\d*))?"
    r"|(?P<number>\d+))"
)


class Term(Struct, frozen=True):
    quantity: str
    times: int = 1
    per: int = 1


class Sum(Struct, frozen=True):
    """A formula, read: dice of one kind, a number, and quantities."""

    dice: int = 0
    sides: int = 6
    number: int = 0
    terms: tuple[Term, ...] = ()
    reasons: tuple[Modifier, ...] = ()  # The parts of `number` that have a name.

    def explained(self) -> tuple[Modifier, ...]:
        return (*self.reasons, Modifier("bonus", self.number - total(self.reasons)))

    def modifiers(self, quantities: Mapping[str, int], label: str) -> tuple[Modifier, ...]:
        """All but the dice. `label` names the plain number."""
        named = (
            Modifier(
                term.quantity.replace("_", " ").capitalize(),
                term.times * (quantities[term.quantity] // term.per),
            )
            for term in self.terms
        )
        return (*[Modifier(label, self.number)] * bool(self.number), *named)

    def fixed(self, quantities: Mapping[str, int]) -> int:
        """What is added to the dice."""
        return total(self.modifiers(quantities, ""))


@lru_cache(maxsize=1024)
def read(formula: int | str) -> Sum:
    text = str(formula).lower().replace(" ", "")
    text = text if text.startswith(("+", "-")) else f"+{text}"
    found = list(_TERM.finditer(text))
    if "".join(match[0] for match in found) != text:
        raise BadInputError(f"{formula!r} is no amount; write it like 2d6+3 or 1d6+willpower")
    rolled = [match for match in found if match["dice"]]
    if len(rolled) > 1 or any(m["sign"] == "-" or int(m["dice"]) > MOST_DICE for m in rolled):
        raise BadInputError(f"{formula!r} can add one set of dice, of at most {MOST_DICE}")
    terms = tuple(
        Term(
            match["quantity"], int(match["sign"] + (match["times"] or "1")), int(match["per"] or 1)
        )
        for match in found
        if match["quantity"]
    )
    for term in terms:
        if term.quantity not in QUANTITIES:
            raise BadInputError(f"{formula!r} names {term.quantity!r}, which is no quantity")
    dice, sides = (int(rolled[0]["dice"]), int(rolled[0]["sides"])) if rolled else (0, 6)
    return Sum(dice, sides, sum(int(match[0]) for match in found if match["number"]), terms)


def written(dice: int, sides: int, bonus: int) -> str:
    """Such as "3d6+4"."""
    return f"{dice}d{sides}{signed(bonus) * bool(bonus)}" if dice else str(bonus)
