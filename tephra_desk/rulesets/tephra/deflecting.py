"""What somebody deflects with: the item made for it (p. 81), or a Deflecting weapon (p. 179)."""

from msgspec import Struct

from tephra_desk.rulesets.tephra import gear
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.crafts.armament import marque_of
from tephra_desk.rulesets.tephra.gear import Item
from tephra_desk.rulesets.tephra.state import Combatant
from tephra_desk.rulesets.tephra.vocabulary import Ability, Modify


class Guard(Struct, frozen=True):
    item: Item
    evade: int
    trouble: str | None  # Why it cannot be used now.


def guard_of(owner: Combatant, *, melee: bool) -> Guard | None:
    """The best that can be used, if any can."""
    found = [
        Guard(item, book().deflectors["shield"].evade, gear.why_not_in_hand(owner, item))
        for item in gear.items(owner)
        if item.weapon and marque_of(item.weapon, "Deflecting")
    ]
    if held := gear.deflector(owner):
        evade = book().deflectors[held.label].evade
        found.insert(0, Guard(held, evade, gear.why_no_deflection(owner, melee=melee)))
    return max(found, key=lambda guard: (not guard.trouble, guard.evade), default=None)


def guard_used(owner: Combatant, *, melee: bool) -> Guard:
    """Where the narrator overrules an empty stat block, it is taken to be a shield."""
    if guard := guard_of(owner, melee=melee):
        return guard
    shield = Item("shield", gear.DEFLECTOR, owner.deflector, (owner.deflector.hand,), None)
    return Guard(shield, book().deflectors["shield"].evade, None)


def only_raises_evade(ability: Ability) -> bool:
    """Of a reaction to being attacked. A deflection may also say which hand makes it."""
    if ability.activation != "reaction" or ability.on != "targeted":
        return False
    raises = [isinstance(verb, Modify) and verb.stats == ("evade",) for verb in ability.effects]
    return any(raises) and (all(raises) or "deflection" in ability.about)


def why_not(owner: Combatant, *, melee: bool) -> str | None:
    guard = guard_of(owner, melee=melee)
    return guard.trouble if guard else gear.why_no_deflection(owner, melee=melee)
