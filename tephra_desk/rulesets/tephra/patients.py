"""Whom an ability can work on: some want a person, and some a living body."""

from tephra_desk.rulesets.tephra.state import Combatant
from tephra_desk.rulesets.tephra.vocabulary import Ability

# What an ability can be `about`: no vehicle, and no machine of any kind.
PERSON, LIVING = "person", "living"


def is_machine(one: Combatant) -> bool:
    return bool(one.sheet.machine or {"automaton", "vehicle"} & set(one.sheet.tags))


def is_person(one: Combatant) -> bool:
    """An animal or an automaton will do."""
    return not (one.is_vehicle or "vehicle" in one.sheet.tags)


def why_unfit(ability: Ability, one: Combatant) -> str | None:
    if LIVING in ability.about and is_machine(one):
        return f"{ability.name} works only on the living, and {one.name} is a machine."
    for_people = PERSON in ability.about or ability.target in ("allies", "party")
    if for_people and not is_person(one):
        return f"{ability.name} does not work on {one.name}, which is a vehicle."
    return None
