"""Tephra's part of the cards for awards and loot (p. 277)."""

from collections.abc import Sequence

from tephra_desk.gui.cards.looting import Looting
from tephra_desk.gui.tephra.typed import Form
from tephra_desk.prep.party import as_left
from tephra_desk.prep.tephra import awards
from tephra_desk.prep.tephra.awards import Award
from tephra_desk.rulesets.tephra.crafts.wording import title_of
from tephra_desk.rulesets.tephra.rewards import STARTING_PRINCES
from tephra_desk.rulesets.tephra.state import Combatant
from tephra_desk.table.state import Veteran


def more_awards(form: Form, members: Sequence[Veteran]) -> Award:
    form.note = _guidance(members)
    return Award(story=form.text("Story", "such as Saviours of the Night Mail"))


def more_loot(form: Form, robbed: Sequence[Combatant], looting: Looting) -> tuple[Award, bool]:
    desk = form.session.desk
    robbed = as_left(desk.documents, *robbed)  # What was broken for good is looted so.
    plain = {one.id: awards.arms_and_armor(one.sheet) for one in robbed}
    arms = looting.offer("arms", "Weapons and armor too", "W", plain, str)
    made = {one.id: awards.crafted_items(one) for one in robbed}
    crafted = looting.offer("crafted", "Crafted items", "C", made, title_of, default=True)
    hoard = awards.hoard(desk.documents, desk.fight_id, desk.fight).all
    hoarded = bool(hoard) and form.switch("The encounter's loot", "L", default=True)
    form.note = "Traders pay from a quarter to half of an item's price (p. 277)."
    return Award(gear=tuple(arms), items=(*crafted, *hoard * hoarded)), hoarded


def _guidance(members: Sequence[Veteran]) -> str:
    level = min(max(max(member.sheet.level for member in members), 1), len(STARTING_PRINCES) - 1)
    step = STARTING_PRINCES[level] - STARTING_PRINCES[level - 1]
    return (
        "The book gives 1 experience for each tense situation, so 3 or 4 a night. On the way from "
        f"level {level} to the next, each should earn {step} princes or a little more (p. 277)."
    )
