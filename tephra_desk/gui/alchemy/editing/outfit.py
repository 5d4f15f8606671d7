"""How each piece of equipment is made, and the choices that powers leave open."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from tephra_desk.core.wording import capital
from tephra_desk.gui.alchemy.editing.draft import SheetDraft, without
from tephra_desk.gui.alchemy.editing.form import Form, Options, Slot, framed, low, named, packed
from tephra_desk.gui.alchemy.editing.page import scrolled, step
from tephra_desk.gui.alchemy.editing.summary import why_price
from tephra_desk.gui.widgets.boxes import column, row
from tephra_desk.gui.widgets.popup import add_entry, new_menu, open_under
from tephra_desk.gui.widgets.text import Label
from tephra_desk.rulesets.alchemy import outfitting
from tephra_desk.rulesets.alchemy.book import Book
from tephra_desk.rulesets.alchemy.peoples import arcana_focus
from tephra_desk.rulesets.alchemy.sheet import Carried, Rune, Sheet, open_choices
from tephra_desk.rulesets.alchemy.terms import ELEMENTS, GRADES, STUNT_TABLES, coins
from tephra_desk.table.terms import LARGEST_NUMBER

_BONUS = (-LARGEST_NUMBER, LARGEST_NUMBER)


def _page(form: Form, draft: SheetDraft) -> QLayout:
    def shape() -> object:
        return [(each.name, [rune.name for rune in each.runes]) for each in draft.value.owned()]

    pieces = form.part(shape, partial(_pieces, draft))
    choices = form.part(lambda: _asked(draft), partial(_choices, draft))
    return scrolled("Materials and runes", choices, pieces, gap=0)


def _paths(sheet: Sheet) -> list[str]:
    """In the order of `outfitting.pieces`."""
    return [
        *(field for field in ("armor", "shield") if getattr(sheet, field)),
        *(f"weapons.{place}" for place in range(len(sheet.weapons))),
        *(f"items.{place}" for place in range(len(sheet.items))),
    ]


def _pieces(draft: SheetDraft, form: Form) -> QLayout:
    frames = [_piece(form, draft, place, path) for place, path in enumerate(_paths(draft.value))]
    advice = "Take a weapon, armor or an item under Gear, and it appears here."
    return column(*frames or [Label(advice, tone="dim", wrap=True)], gap=9)


def _piece(form: Form, draft: SheetDraft, place: int, path: str) -> QWidget:
    def piece() -> outfitting.Piece:
        return list(outfitting.pieces(draft.value))[place]

    def price() -> str:
        found = outfitting.price(piece(), draft.content)
        slots = f"Rune slots: {piece().slots}"
        return f"{slots} · Price {coins(found.value)}: {why_price(found)}" if found.value else slots

    def add_rune(name: str) -> None:
        draft.set(f"{path}.runes", (*draft.get(path).runes, Rune(name)))

    def offer_runes() -> None:
        menu = new_menu(runes)
        for name, label in _fitting_first(None, takes, content.runes).items():
            add_entry(menu, label, partial(form.attempt, add_rune, name))
        open_under(menu, runes)

    now, content = piece(), draft.content
    suits = [name for name, each in content.materials.items() if each.family in now.families]
    takes = [name for name, each in content.runes.items() if each[0].group in now.rune_kinds]
    runes = form.button("Add a rune", offer_runes, "usual")
    runes.opens_menu = True
    materials = _fitting_first("Usual", suits, content.materials)
    fields = [form.choice("Material", f"{path}.material", materials), low(runes)]
    armed = isinstance(now.owned, Carried)
    rows = _weapon(form, draft, path, fields) if armed else [packed(*fields)]
    rows += (_rune(form, draft, path, number) for number in range(len(now.owned.runes)))
    return framed(now.owned.name, *rows, form.words(price))


def _weapon(form: Form, draft: SheetDraft, path: str, first: list[QLayout]) -> list[QLayout]:
    carried: Carried = draft.get(path)
    firearm = draft.content.weapons[carried.name].group == outfitting.FIREARMS
    variants = [
        form.switch(name, form.member(f"{path}.variants", name))
        for name, variant in draft.content.variants.items()
        if firearm or variant.any_weapon or name in carried.variants
    ]
    twin = form.button(
        "Carry another",
        lambda: draft.set("weapons", (*draft.value.weapons, draft.get(path))),
        "usual",
    )
    return [
        row(
            *first,
            form.text("Called", f"{path}.label", carried.name),
            form.number("Attack +", f"{path}.attack", 0, _BONUS),
            form.number("Damage +", f"{path}.damage", 0, _BONUS),
            gap=8,
        ),
        packed(form.switch("Stowed", f"{path}.stowed"), *variants, twin),
    ]


def _rune(form: Form, draft: SheetDraft, owner: str, place: int) -> QLayout:
    path = f"{owner}.runes.{place}"
    name = draft.get(path).name
    fields = [form.choice(name, f"{path}.grade", named(GRADES))]
    if kind := draft.content.runes[name][0].choose:
        fields.append(_choice(form, capital(kind), f"{path}.choice", kind, draft.content))
    remove = form.button(
        "Remove",
        lambda: draft.set(f"{owner}.runes", without(draft.get(owner).runes, place)),
        "usual",
    )
    remove.setAccessibleName(f"Remove {name}")
    return packed(*fields, low(remove))


def _fitting_first(blank: str | None, fitting: list[str], every: Iterable[str]) -> Options:
    others = {name: f"{name} (not by the rules)" for name in every if name not in fitting}
    return named(fitting, blank) | others


def _asked(draft: SheetDraft) -> dict[str, str]:
    sheet = draft.value
    had = {*sheet.powers, *sheet.talents, *sheet.specializations, *sheet.blessings}
    had |= {item.name for item in sheet.items}
    had |= {arcana_focus(name) for name, grade in sheet.arcana.items() if grade == "master"}
    return {name: kind for name, kind in open_choices(draft.content).items() if name in had}


def _choices(draft: SheetDraft, form: Form) -> QLayout:
    fields = [
        _choice(form, f"{name}: {kind}", form.keyed("choices", name, ""), kind, draft.content)
        for name, kind in _asked(draft).items()
    ]
    return column(framed("Choices", *fields), margins=(0, 0, 0, 9)) if fields else column()


def _choice(form: Form, caption: str, at: str | Slot, kind: str, content: Book) -> QLayout:
    tables: dict[str, Iterable[str]] = {
        "stunt": sorted({stunt.name for stunt in content.stunts.values()}),
        "stunt table": STUNT_TABLES,
        "element": ELEMENTS,
        "weapon": sorted(content.weapons),
        "weapon group": content.weapon_groups,
        "arcana": content.arcana,
    }
    if kind not in tables:
        return form.text(caption, at, "such as undead")
    return form.choice(caption, at, named(tables[kind], "Choose…"))


OUTFIT = step(
    "Runes and choices",
    "What each piece is made of and bears, and whatever a power leaves for you to choose.",
    _page,
)
