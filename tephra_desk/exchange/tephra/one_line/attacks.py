"""What follows the target of an attack: rolls, a weapon, a location and options, in any order."""

import re
from collections.abc import Iterable
from typing import Any

from tephra_desk.exchange.tephra.one_line.lines import Called, Line, called_roll
from tephra_desk.exchange.tephra.one_line.matching import LineError, folded
from tephra_desk.exchange.tephra.one_line.words import Words, amount
from tephra_desk.rulesets.tephra import abilities, gear
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.commands import Attack
from tephra_desk.rulesets.tephra.influences import body_of
from tephra_desk.rulesets.tephra.state import Combatant, Fight
from tephra_desk.rulesets.tephra.terms import SIDES

_OWN_ROLLS, _THEIR_ROLLS = ("accuracy", "strike"), ("evade", "defense")
_SWITCHES = {"deflects": "deflect", "non-lethal": "nonlethal", "thrown": "thrown"}
_FEET = re.compile("([0-9]+) ?(?:ft|feet)")
_FILLERS = ("with", "at", "in", "the", ",")


def attack(words: Words, fight: Fight, who: Combatant, target: Combatant) -> Line:
    meanings = _meanings(fight, who, target)
    rollers = dict.fromkeys(_OWN_ROLLS, who.name) | dict.fromkeys(_THEIR_ROLLS, target.name)
    fields: dict[str, Any] = {"options": ()}
    called: dict[str, Called] = {}
    while words.left:
        unsaid = next((purpose for purpose in _OWN_ROLLS if purpose not in called), "")
        if words.left > 1 and words.takes(*_FILLERS):
            continue
        if (feet := _feet(words)) is not None:
            _once(fields, "distance", feet, "distance")
        elif roll := called_roll(words, who.name, unsaid):
            if not unsaid:
                raise LineError("An attack takes two numbers at most: accuracy, then strike.")
            called[unsaid] = roll
        elif missing := _missing_part(words, target, meanings):
            raise LineError(f"{target.name} has no {missing}s.")
        elif (term := words.term([*meanings, *rollers])) is None:
            raise _unknown(words, who)
        elif term not in meanings:
            if (roll := called_roll(words, rollers[term], term)) is None:
                raise LineError(f"Type the total after '{term}', or the die as d9.")
            _once(called, term, roll, f"{term} roll")
        elif meanings[term][0] == "options":
            fields["options"] = tuple(dict.fromkeys((*fields["options"], term)))
        else:
            field, value = meanings[term]
            _once(fields, field, value, "location" if field == "at" else field)
    words.offer(meanings)
    return Line(Attack(who=who.name, target=target.name, **fields), tuple(called.values()))


def _meanings(fight: Fight, who: Combatant, target: Combatant) -> dict[str, tuple[str, object]]:
    """Each word's field of the command, and its value."""
    found: dict[str, tuple[str, object]] = {}
    found |= {arm.label: ("weapon", arm.label) for arm in gear.arms(who)}
    found |= {name: ("options", name) for name in abilities.attack_options(fight, who)}
    found |= {part.name: ("at", part.name) for part in body_of(target).parts}
    return found | {word: (field, True) for word, field in _SWITCHES.items()}


def _feet(words: Words) -> int | None:
    for count in (1, 2):
        if found := _FEET.fullmatch(" ".join(words.typed(count).lower().split())):
            words.take(count)
            return amount(found[1])
    return None


def _once(said: dict[str, Any], key: str, value: object, what: str) -> None:
    if said.setdefault(key, value) != value:
        raise LineError(f"An attack has only one {what}.")


def _missing_part(words: Words, target: Combatant, meanings: Iterable[str]) -> str:
    """Such as "hand", where the next words name one and the target's body has none."""
    typed = folded(words.typed(2 if words.next in SIDES else 1))
    if any(folded(meaning).startswith(typed) for meaning in meanings):
        return ""
    kinds = {part.name.split()[-1] for body in book().bodies.values() for part in body.parts}
    kinds -= {part.name.split()[-1] for part in body_of(target).parts}
    kind = typed.rpartition(" ")[2].removesuffix("s")
    return kind if kind in kinds else ""


def _unknown(words: Words, who: Combatant) -> LineError:
    if re.fullmatch("[-+][0-9]+", words.next):
        return LineError("A total takes no sign. Leave it out, and adjust the roll on the card.")
    return LineError(
        f"'{words.typed(1)}' is no location, nor a weapon or option of {who.name}'s. For another "
        "weapon, press W on the attack's card, or edit the stat block to add it."
    )
