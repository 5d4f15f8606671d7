"""Age of Alchemy in the window."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from tephra_desk.core.questions import Choice
from tephra_desk.gui.alchemy import actions, errands
from tephra_desk.gui.alchemy.cards import attacks, by_hand, harm
from tephra_desk.gui.alchemy.footwork import Footwork
from tephra_desk.gui.alchemy.looks import Looks, pip_counts
from tephra_desk.gui.alchemy.panels import CONDITIONS, STUNTS, ConditionsPanel, StuntsPanel
from tephra_desk.gui.alchemy.typed import Form, session_of
from tephra_desk.gui.cards.form import ACTOR, Card
from tephra_desk.gui.cards.looting import Looting
from tephra_desk.gui.front import FrontOf
from tephra_desk.gui.panels.turn_rows import Hit
from tephra_desk.gui.workspaces import layouts
from tephra_desk.prep.alchemy.awards import Award
from tephra_desk.prep.records import Spoils
from tephra_desk.rulesets.alchemy import commands, describe, spares
from tephra_desk.rulesets.alchemy.fighting import stunts
from tephra_desk.rulesets.alchemy.fighting.kit import kit_of
from tephra_desk.rulesets.alchemy.house_rules import HouseRules
from tephra_desk.rulesets.alchemy.sheet import Owned, Sheet
from tephra_desk.rulesets.alchemy.state import Combatant, Fight
from tephra_desk.table.commands import Command
from tephra_desk.table.state import Veteran

if TYPE_CHECKING:
    from tephra_desk.gui.window import Window

if TYPE_CHECKING:
    from tephra_desk.gui.printing.fallback import Paper

_CONTENTS = {
    "Rules": {"Rules": "rule", "Actions": "action", "Conditions": "condition", "Stunts": "stunt"},
    "Characters": {
        "Races": "race",
        "Classes": "class",
        "Backgrounds": "background",
        "Talents": "talent",
        "Specializations": "specialization",
        "Deities": "deity",
    },
    "Magic": {"Spells": "spell", "Blessings": "blessing", "Mishaps": "mishap", "Runes": "rune"},
    "Gear": {
        "Weapons": "weapon price",
        "Armor": "armor price",
        "Potions": "potion",
        "Poisons": "poison",
        "Grenades": "grenade",
        "Devices": "device",
        "Cybernetics": "cybernetic",
    },
    "Ships": {
        "Actions": "ship action",
        "Weapons": "ship weapon",
        "Upgrades": "ship upgrade",
        "Cargo": "cargo",
    },
    "Your own": {"Homebrew": "homebrew"},
}


class AlchemyFront(FrontOf[Sheet, Combatant, Fight, HouseRules]):
    looks, footwork = Looks(), Footwork()
    menus = actions.MENUS
    buttons = (actions.ATTACK, actions.DAMAGE, actions.CONDITION, actions.CAST)
    library_deeds = (actions.BUILD, actions.SHIPYARD)
    layouts = layouts(CONDITIONS, STUNTS, in_prep=(STUNTS,), serves_card=True)
    contents = _CONTENTS
    aimed = (commands.Attack, commands.Fire)

    def furnish(self, window: "Window") -> dict[str, QWidget]:
        session = session_of(window)
        return {
            CONDITIONS: ConditionsPanel(session, window.action_set[actions.CONDITION]),
            STUNTS: StuntsPanel(window),
        }

    def is_purchase(self, choice: Choice) -> bool:
        """A stunt, the points put into one, or the points that a called total has earned."""
        question = choice.question
        return question.row == stunts.ROW or question.options[:1] == ("0",)

    def attack(self, form: Form) -> Command:
        return attacks.attack(form)

    def damage(self, form: Form) -> Command:
        return harm.damage(form)

    def card_for(self, one: Combatant, hit: Hit) -> tuple[Card, dict[str, Any]]:
        match hit.part:
            case "hp":
                return harm.damage, {}
            case "effect":
                return harm.clear, {harm.EFFECT: hit.detail}
            case "empty":
                return attacks.reload, {ACTOR: one.id, "Weapon": hit.detail}
        return by_hand.set_numbers, {by_hand.FIRST: "majors" if hit.part == "points" else hit.part}

    def pip_clicked(self, one: Combatant, place: int) -> Command:
        (majors, minors), squares = describe.actions_left(one), pip_counts(one)[0]
        if place < squares:
            return commands.Set(target=one.name, majors=place + (place >= majors))
        place -= squares
        return commands.Set(target=one.name, minors=place + (place >= minors))

    def vigour(self, one: Combatant) -> tuple[bool, int]:
        majors, minors = describe.actions_left(one)
        return bool(majors), 2 * majors + minors

    def armed(self, form: Form, sheet: Sheet) -> Sheet:
        return by_hand.armed(form, sheet)

    def edit(self, window: "Window", one: Combatant | None) -> None:
        errands.edit(window, one)

    def paper(self) -> "Paper[Sheet, Combatant, Fight]":
        from tephra_desk.gui.alchemy.paper import PAPER

        return PAPER

    def more_awards(self, form: Form, members: Sequence[Veteran]) -> Award:
        form.note = (
            "The book's potions, weapons and items can be used at once; other gear is a note. "
            "The core book says when a level is reached. Raise it in the builder."
        )
        return Award()

    def more_loot(
        self, form: Form, robbed: Sequence[Combatant], looting: Looting
    ) -> tuple[Award, bool]:
        looting.spoils = _split(looting.spoils)
        carried = {one.id: _doses(one.sheet) for one in robbed}
        label = "Potions and grenades"
        doses = looting.offer("doses", label, "P", carried, spares.in_words, default=True)
        found = {one.id: _goods(one.sheet) for one in robbed}
        label = "Weapons, armor and items too"
        goods = looting.offer("goods", label, "W", found, spares.in_words)
        # The card names only the first few of what is left.
        everything = (each for owned in found.values() for each in owned)
        plain = {spares.in_words(each) for each in everything if not (each.runes or each.material)}
        looting.left_names.sort(key=plain.__contains__)
        return Award(goods=(*doses, *goods)), False


def _split(spoils: Spoils) -> Spoils:
    """Older sagas have one kind, "arms", for both."""
    left = (
        (who, each)
        for who, kind in spoils.left_behind
        for each in (("doses", "goods") if kind == "arms" else (kind,))
    )
    return replace(spoils, left_behind=tuple(left))


def _doses(sheet: Sheet) -> list[Owned]:
    return [Owned(name) for name, count in sheet.consumables.items() for _ in range(count)]


def _goods(sheet: Sheet) -> list[Owned]:
    return [each for each in sheet.owned() if _is_goods(sheet, each.name)]


def _is_goods(sheet: Sheet, name: str) -> bool:
    """Claws and fangs have no price."""
    weapon = kit_of(sheet).content.weapons.get(name)
    return weapon is None or bool(weapon.price)


FRONT = AlchemyFront()
