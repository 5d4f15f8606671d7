"""An ability as a line of a picker."""

from collections.abc import Iterable

from tephra_desk.gui.widgets.picker import Offer
from tephra_desk.rulesets.tephra.reference.abilities import ability_entry
from tephra_desk.rulesets.tephra.vocabulary import Ability


def offer_of(name: str, ability: Ability, lacking: Iterable[str] = (), group: str = "") -> Offer:
    entry = ability_entry("", ability)
    terms = [f"{heading}: {words}" for heading, words in entry.terms.items()]
    terms += [f"p. {ability.page}" if ability.page else "homebrew", ability.support]
    group = group or entry.group or "Homebrew"
    return Offer(name, group, ability.summary, " · ".join(terms), tuple(lacking))
