"""The rules that a fight keeps needing, on one page."""

from collections.abc import Iterable, Sequence

from tephra_desk.core.modifiers import signed
from tephra_desk.core.wording import capital
from tephra_desk.gui.printing.flow import Flow
from tephra_desk.gui.printing.markup import bold, heading, paragraph, styled, table, text
from tephra_desk.rulesets.tephra.book import WeaponKind, book

_SIZES = ("light", "medium", "heavy", "super-heavy")
# The statuses of pp. 16-17 are told by the table of locations.
_STATUS_PAGES = {13, 14, 15, 22, 23}
_ATTACK = {
    "Hit": "Accuracy against evade. A tie hits.",
    "Damage": "Damage class × the tier of strike, or of accuracy for a firearm or crossbow.",
    "Soak": "Take off soak class × the tier of defense.",
    "Harm": "Hit points first, then wounds. Losing wounds brings a wound effect; "
    "being left with none, a fatal one. Roll the location unless it was called.",
}
_DICE = (
    "A natural 1 takes penalties but no bonuses. A pure 12 rolls again and adds. "
    "Points refresh as your own turn ends, and reflexes spend the same pool."
)


def add_screen(flow: Flow) -> None:
    columns = [
        [_tiers(), _actions()],
        [_attack(), _locations(), _weapons()],
        [_statuses(), _cover(), _armor()],
    ]
    flow.columns(["".join(sections) for sections in columns], [31, 39, 30])


def _chart(
    title: str, columns: dict[str, int], rows: Iterable[Sequence[str]], *, first: bool = False
) -> str:
    """The first cell of each row is its name. Columns are headed unless one is called ""."""
    labels = [] if "" in columns else [[styled("label", name.upper()) for name in columns]]
    lines = [[bold(text(name)), *map(text, cells)] for name, *cells in rows]
    top = heading(title, above=0 if first else 24)
    return top + table(labels + lines, list(columns.values()), "ruled")


def _tiers() -> str:
    totals = ("up to 9", "10–19", "20–29", "30 or more")
    cells = [f"{bold(f'Tier {tier}')}<br>{words}" for tier, words in enumerate(totals, 1)]
    tiers = table([cells], [25] * len(cells), "ruled", align=["center"] * len(cells))
    return heading("Tiers") + tiers + paragraph(_DICE, 6)


def _attack() -> str:
    steps = [(f"{n}. {name}", words) for n, (name, words) in enumerate(_ATTACK.items(), 1)]
    return _chart("An attack", {"": 16, "Step": 84}, steps, first=True)


def _actions() -> str:
    rows = [
        [f"{bold(text(name))}: {text(action.summary)}", bold(text(action.cost))]
        for name, action in book().actions.items()
    ]
    return heading("Actions", above=24) + table(rows, [83, 17], "ruled", align=["left", "right"])


def _locations() -> str:
    faces: dict[str, list[int]] = {}
    for part in book().bodies["humanoid"].parts:
        faces.setdefault(part.location, []).extend(part.faces)
    rows = []
    for name, numbers in faces.items():
        place = book().locations[name]
        sides = "\nright, left" * (len(numbers) > 1)
        where = f"{', '.join(map(str, numbers))} {capital(name)}{sides}"
        called = f"{place.called_summary} ({place.resist})"
        rows.append([where, called, place.wound.summary, place.fatal.summary])
    columns = {"Die": 15, "Called (resist)": 28, "Wound": 25, "Fatal": 32}
    return _chart("Locations", columns, rows)


def _weapon(kind: WeaponKind) -> str:
    top = f"Class {kind.damage_class}" + f", {kind.ap} AP" * (kind.family == "bow")
    if kind.ready is not None:
        top += f", ready {kind.ready}" + "*" * (kind.ready_two_handed is not None)
    if kind.family == "melee":
        return f"{top}\n{kind.range} ft thrown†"
    return f"{top}\n{kind.range} ft (+{kind.increment})"


def _weapons() -> str:
    weapons = book().weapons
    families = dict.fromkeys(kind.family for kind in weapons.values())
    rows = [
        [capital(family), *(_weapon(weapons[f"{size} {family}"]) for size in _SIZES)]
        for family in families
    ]
    notes = (
        f"Unarmed is class {weapons['unarmed'].damage_class}. Each step past the range is −1 "
        "accuracy. Super-heavy weapons are at −3 without footing. *Free in two hands. "
        "†If made for throwing, at a class less."
    )
    columns = {"Kind": 15} | dict(zip(_SIZES, (21, 22, 21, 21), strict=True))
    return _chart("Weapons", columns, rows) + paragraph(styled("aside", notes), 6)


def _armor() -> str:
    kinds = {name: armor for name, armor in book().armor.items() if armor.soak}
    rows = [
        ["Soak", *(str(armor.soak) for armor in kinds.values())],
        ["Evade", *(signed(armor.evade) if armor.evade else "–" for armor in kinds.values())],
        ["Speed", *(signed(armor.speed) if armor.speed else "–" for armor in kinds.values())],
    ]
    widths = {name: 25 if "-" in name else 15 for name in kinds}
    return _chart("Armor", {"Size": 15} | widths, rows)


def _statuses() -> str:
    rules = [r for r in book().statuses.values() if r.page in _STATUS_PAGES and not r.counts_as]
    rows = [
        [f"{bold(text(r.name))}: {text(r.summary)}"] for r in sorted(rules, key=lambda r: r.name)
    ]
    return heading("Statuses") + table(rows, [100], "ruled")


def _cover() -> str:
    rows = [
        [
            capital(degree),
            "no shot" if degree == "total" else signed(cover.evade),
            "all" if degree == "total" else str(cover.parts),
            "–" if cover.hiding is None else signed(cover.hiding),
            cover.example,
        ]
        for degree, cover in book().cover.items()
        if cover.evade
    ]
    columns = {"Degree": 17, "Evade": 16, "Parts": 14, "Hide": 12, "Such as": 41}
    return _chart("Cover", columns, rows)
