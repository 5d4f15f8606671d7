"""The choice of armor for targets who have none, on the cards that soak."""

from collections.abc import Sequence

from tephra_desk.core.wording import capital
from tephra_desk.gui.tephra.typed import Form
from tephra_desk.rulesets.tephra.arming import lacks_armor
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.commands import NewArmor
from tephra_desk.rulesets.tephra.state import Combatant
from tephra_desk.rulesets.tephra.terms import ARMOR_SIZES, ArmorSize


def new_armor(form: Form, targets: Sequence[Combatant]) -> NewArmor:
    """A field for each, so that a choice never passes to the next target."""
    bare = sorted(filter(lacks_armor, targets), key=lambda one: not one.is_adventurer)
    chosen: NewArmor = {}
    for one in bare:
        whose = f"{one.name}: " * (len(targets) > 1)
        labels = {size: capital(whose + _label(size)) for size in ARMOR_SIZES}
        key, rare = "A" * (one is bare[0]), len(targets) > 1 and not one.is_adventurer
        size = form.pick(f"Armor for {one.name}", key, labels, ARMOR_SIZES[0], rare=rare)
        if size != "none":
            chosen[one.name] = size
    return chosen


def _label(size: ArmorSize) -> str:
    return "no armor" if size == "none" else f"{size} armor · soak {book().armor[size].soak}"
