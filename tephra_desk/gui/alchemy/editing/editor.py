"""The stat-block editor. Only the name is required, and the numbers need not be legal."""

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout, QWidget

from tephra_desk.core.errors import BadInputError
from tephra_desk.gui.alchemy.editing import profile, shelves
from tephra_desk.gui.alchemy.editing.draft import SheetDraft
from tephra_desk.gui.alchemy.editing.form import Form, Slot, framed, low, named, packed
from tephra_desk.gui.alchemy.editing.frame import Frame, Save
from tephra_desk.gui.alchemy.editing.homebrew import HOMEBREW
from tephra_desk.gui.alchemy.editing.outfit import OUTFIT
from tephra_desk.gui.alchemy.editing.page import scrolled, step
from tephra_desk.gui.alchemy.editing.profile import name_list
from tephra_desk.gui.alchemy.editing.shelves import shelf_step
from tephra_desk.gui.widgets.boxes import row
from tephra_desk.rulesets.alchemy.building import built
from tephra_desk.rulesets.alchemy.sheet import Carried, Sheet, check_sheet
from tephra_desk.rulesets.alchemy.terms import ABILITIES, GRADES, TOP_LEVEL

_USUAL = Sheet("")
_UNBUILDS = (
    "Its race and class do not give these numbers. "
    "Save again to make it a typed stat block, which forgets the builder's choices."
)


class Editor(Frame):
    save_key = "Enter"

    def __init__(self, parent: QWidget, sheet: Sheet | None, save: Save) -> None:
        title = f"Stat block of {sheet.name}" if sheet else "New stat block"
        self._build = sheet.build if sheet else None
        typed = replace(built(sheet), build=None) if sheet else Sheet("", role="adversary")
        super().__init__(parent, title, typed, _STEPS, save)

    def enter(self) -> None:
        self.save()

    def result_sheet(self) -> Sheet:
        """It keeps its build for as long as that still gives its numbers."""
        kept = replace(self.draft.value, build=self._build)
        try:
            check_sheet(kept)
        except BadInputError:  # The build names homebrew that is gone.
            return self.draft.value
        return kept if built(kept) == kept else self.draft.value

    def caution(self) -> str:
        return _UNBUILDS if self._build and not self.result_sheet().build else ""


def _stat_block(form: Form, draft: SheetDraft) -> QLayout:
    vitals = packed(
        form.number("Level", "level", 0, (0, TOP_LEVEL)),
        form.number("Health", "hp", _USUAL.hp),
        form.number("Mana", "mana"),
        form.number("Speed", "speed", _USUAL.speed),
        form.number("Flight", "flight"),
        form.number("Defense", "defense", None),
        form.number("Hide", "hide"),
        form.choice("Armor", _worn(draft, "armor"), lambda: named(draft.content.armor, "None")),
        form.choice("Shield", _worn(draft, "shield"), named(draft.content.shields, "None")),
    )
    return scrolled(
        "Stat block",
        profile.identity(form, draft, "Orc raider"),
        framed("Abilities", packed(*profile.scores(form, ABILITIES))),
        framed("Vitals and guard", vitals),
        row(
            name_list(
                form,
                "Focuses",
                "focuses",
                "Stealth, Axes",
                "focus",
                lambda: draft.content.all_focuses,
            ),
            name_list(
                form,
                "Weapons",
                _weapons(draft),
                "Dagger, Pistol",
                "weapon",
                lambda: draft.content.weapons,
            ),
            gap=8,
        ),
        row(
            name_list(
                form, "Talents", _talents(draft), "Alchemy", "talent", lambda: draft.content.talents
            ),
            name_list(
                form, "Spells", "spells", "Cone of Cold", "spell", lambda: draft.content.spells
            ),
            low(form.switch("Casts with Zeal", "zeal")),
            gap=8,
        ),
        profile.habits(form),
        row(profile.belongings(form), form.number("Charges", "charges"), gap=8),
        form.prose("Notes", "notes"),
    )


def _worn(draft: SheetDraft, field: str) -> Slot:
    def put(name: str) -> None:
        draft.wear(field, name, remade=True)

    return Slot(lambda: worn.name if (worn := draft.get(field)) else "", put)


def _weapons(draft: SheetDraft) -> Slot:
    """One that is still named keeps its material and runes."""

    def put(names: tuple[str, ...]) -> None:
        left, weapons = list(draft.value.weapons), []
        for name in names:
            had = [each.name for each in left]
            weapons.append(left.pop(had.index(name)) if name in had else Carried(name))
        draft.set("weapons", tuple(weapons))

    return Slot(lambda: [each.name for each in draft.value.weapons], put)


def _talents(draft: SheetDraft) -> Slot:
    def put(names: tuple[str, ...]) -> None:
        draft.set("talents", {name: draft.value.talents.get(name, GRADES[0]) for name in names})

    return Slot(lambda: draft.value.talents, put)


_STEPS = (
    step(
        "Stat block",
        "Only the name is needed. In a list, the first letters of a name are enough.",
        _stat_block,
    ),
    shelf_step(
        "Focuses",
        "With no weapon group taken, it is trained in whatever it carries.",
        *(shelves.FOCUSES, shelves.IMPROVED, shelves.GROUPS),
    ),
    shelf_step(
        "Talents and powers",
        "A typed stat block needs no requirements. Set each grade below the list.",
        *(shelves.TALENTS, shelves.SPECIALIZATIONS, shelves.POWERS),
    ),
    shelf_step(
        "Magic",
        "An arcana brings its spells up to its grade. A deity opens the divine stunts.",
        *(shelves.ARCANA, shelves.SPELLS, shelves.BLESSINGS, shelves.DEITY),
    ),
    shelf_step("Gear", "Materials and runes are on the next step.", *shelves.GEAR),
    OUTFIT,
    HOMEBREW,
)
