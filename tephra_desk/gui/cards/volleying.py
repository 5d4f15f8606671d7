"""Who takes part in a volley, in either game."""

from collections.abc import Sequence

from tephra_desk.core.wording import few
from tephra_desk.gui.cards.form import ACTOR, MOST_NAMES, AnyForm, Menu
from tephra_desk.table.state import Combatant


def attackers_among(form: AnyForm, squad: Sequence[Combatant]) -> tuple[str, ...]:
    """The heading, which begins with whoever acts, is made to name those who do attack."""
    names = [each.name for each in squad]
    chosen = form.pick_many("Attackers", "W", names, names)
    who = next(part for part in form.heading if isinstance(part, Menu) and part.name == ACTOR)
    words = "attack" if len(chosen) > 1 else "attacks"
    if chosen[1:] and len(chosen) == len(names) and who.label in chosen:
        words = "and the squad attack"
    else:
        who.label = few(chosen, MOST_NAMES) or "Nobody"
    form.heading.insert(form.heading.index(who) + 1, words)
    return tuple(chosen)
