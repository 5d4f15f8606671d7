"""The shipyard: a ship from its parts, with its cost, wages, speeds and hold beside it."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from tephra_desk.core.modifiers import plain
from tephra_desk.core.wording import counted
from tephra_desk.gui.alchemy.editing import profile
from tephra_desk.gui.alchemy.editing.draft import SheetDraft
from tephra_desk.gui.alchemy.editing.form import Form, framed, low, named, packed
from tephra_desk.gui.alchemy.editing.frame import Frame, Save
from tephra_desk.gui.alchemy.editing.page import scrolled, step
from tephra_desk.gui.widgets.boxes import STRETCH, column, row
from tephra_desk.gui.widgets.text import Label
from tephra_desk.rulesets.alchemy.catalog import entry_of
from tephra_desk.rulesets.alchemy.sheet import Sheet
from tephra_desk.rulesets.alchemy.ships import cargo
from tephra_desk.rulesets.alchemy.ships.building import hull_of, ship_figures, ship_of, size_of
from tephra_desk.rulesets.alchemy.ships.ship import MOST_WANTED, Ship
from tephra_desk.rulesets.alchemy.terms import Described

_MOST_CONCEALMENT = 4


class Shipyard(Frame):
    def __init__(self, parent: QWidget, sheet: Sheet | None, save: Save) -> None:
        title = f"Shipyard: {sheet.name}" if sheet else "Shipyard"
        opened = sheet or Sheet("")
        afloat = replace(opened, build=None, ship=opened.ship or Ship())
        super().__init__(parent, title, afloat, _STEPS, save)
        if sheet and not sheet.ship:
            self.problem.setText(f"{sheet.name} is no ship. Saving makes it one.")


def _about(part: Described) -> str:
    terms = (f"{heading}: {words}" for heading, words in entry_of("part", part).terms.items())
    return " ".join(filter(None, (part.summary, " · ".join(terms))))


def _counts(form: Form, path: str, parts: Mapping[str, Described]) -> QLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(12)
    grid.setVerticalSpacing(8)
    grid.setColumnStretch(2, 1)
    for place, (name, part) in enumerate(parts.items()):
        grid.addWidget(form.number_box(name, form.keyed(path, name, 0)), place, 0)
        grid.addWidget(Label(name, "bold"), place, 1)
        grid.addWidget(Label(_about(part), "small", "dim", wrap=True), place, 2)
    return grid


def _switches(form: Form, path: str, parts: Mapping[str, Described]) -> QLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(12)
    grid.setColumnStretch(1, 1)
    for place, (name, part) in enumerate(parts.items()):
        grid.addWidget(form.switch(name, form.member(path, name)), place, 0)
        grid.addWidget(Label(_about(part), "small", "dim", wrap=True), place, 1)
    return grid


def _hull(form: Form, draft: SheetDraft) -> QLayout:
    content = draft.content
    sizes = dict(enumerate(content.ship_sizes, 1))
    return scrolled(
        "Size and hull",
        profile.identity(form, draft, "A smuggler's sloop"),
        framed(
            "",
            packed(form.choice("Size", "ship.size", sizes)),
            form.words(lambda: _about(size_of(ship_of(draft.value)))),
        ),
        framed(
            "",
            row(
                form.choice("Hull", "ship.hull", named(content.hulls, "The usual for its size")),
                low(form.switch("Enchanted", "ship.enchanted")),
                gap=8,
            ),
            form.words(partial(_about_hull, draft)),
        ),
        framed("Travel", _switches(form, "ship.modes", content.ship_modes)),
    )


def _about_hull(draft: SheetDraft) -> str:
    ship = ship_of(draft.value)
    hulls = (hull_of(ship), *(draft.content.hull_enchantments.values() if ship.enchanted else ()))
    return "\n".join(f"{hull.name}. {_about(hull)}" for hull in hulls)


def _weapons(form: Form, draft: SheetDraft) -> QLayout:
    def slots() -> str:
        made = ship_figures(draft.value)
        return f"{made.slots_used.value} of {counted(made.slots.value, 'weapon slot')} taken."

    guns = _counts(form, "ship.guns", draft.content.ship_guns)
    return column(form.words(slots, "brass"), scrolled("Weapons", guns))


def _upgrades(form: Form, draft: SheetDraft) -> QLayout:
    def secrecy() -> str:
        found = ship_figures(draft.value).search_tn
        return f"Finding the secret hold is TN {found}." if found else "It has no secret hold."

    concealment = form.number("Concealment", "ship.concealment", 0, (0, _MOST_CONCEALMENT))
    return scrolled(
        "Upgrades",
        _counts(form, "ship.upgrades", draft.content.ship_upgrades),
        framed("Secret hold", packed(concealment), form.words(secrecy)),
    )


def _crew(form: Form, draft: SheetDraft) -> QLayout:
    def needed() -> str:
        made, least = ship_figures(draft.value), size_of(ship_of(draft.value)).least_crew
        return f"It carries {least} to {made.berths.value}, and needs {made.crew_needed.value}."

    focuses = profile.name_list(
        form,
        "Focuses",
        "focuses",
        "Piloting, Leadership",
        "focus",
        lambda: draft.content.all_focuses,
    )
    abilities = profile.scores(
        form, ("communication", "dexterity", "intelligence", "perception", "willpower")
    )
    return scrolled(
        "Crew",
        row(
            form.number("Crew", "ship.crew", Ship().crew),
            form.text("Captain", "ship.captain"),
            gap=8,
        ),
        form.words(needed),
        framed("Captain and pilot", column(row(*abilities, STRETCH, gap=8), focuses)),
        framed("Specialists", _switches(form, "ship.specialists", draft.content.specialists)),
    )


def _hold(table: str, path: str, form: Form, draft: SheetDraft) -> QLayout:
    free = form.words(
        lambda: f"Units free in the hold: {plain(cargo.room(ship_of(draft.value)))}", "brass"
    )
    return column(free, scrolled("Hold", _counts(form, path, getattr(draft.content, table))))


def _standing(form: Form, _draft: SheetDraft) -> QLayout:
    return scrolled(
        "Wanted level",
        row(
            form.number("Wanted level", "ship.wanted", 0, (0, MOST_WANTED)),
            profile.belongings(form),
            gap=8,
        ),
        profile.habits(form),
        form.prose("Notes", "notes"),
    )


_STEPS = (
    step(
        "Size and hull", "Only the name is needed. The sums on the right follow each change.", _hull
    ),
    step("Weapons", "Type how many of each it mounts.", _weapons),
    step("Upgrades", "Type how many of each are fitted.", _upgrades),
    step(
        "Crew",
        "The ship steers by Dexterity (Piloting), and fires by Communication (Leadership).",
        _crew,
    ),
    step("Ammunition", "In units of hold.", partial(_hold, "ship_ammunition", "ship.ammunition")),
    step("Cargo", "In units of hold.", partial(_hold, "cargoes", "ship.cargo")),
    step("Wanted level", "What is against the rules may be kept: save twice.", _standing),
)
