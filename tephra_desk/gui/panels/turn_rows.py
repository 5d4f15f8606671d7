"""How a combatant or a squad looks in the turn order."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QRect

from tephra_desk.core.modifiers import Explained, plain
from tephra_desk.gui import theme
from tephra_desk.gui.front import Looks
from tephra_desk.gui.theme import Colour, px
from tephra_desk.gui.widgets.drawing import CENTRE, RIGHT, Drawing
from tephra_desk.table.state import Combatant
from tephra_desk.table.waves import arrival

TONES: dict[str, Colour] = {"good": "good", "warning": "brass", "danger": "bad"}
_SIDE_INKS: dict[str, Colour] = {"ally": "good", "neutral": "dim", "foe": "bad"}
_MOST_PIPS = 6
_ROOM_FOR_A_BAR_BESIDE = 94  # With less, a full one would look nearly empty.
_ROOM_FOR_EVERY_POOL = 215  # With less, only the one that the next blow would come off.


class Hit(Struct, frozen=True):
    """What a click on a part of a row means."""

    part: str  # "pip", "fold", "priority", "looks", or one of the game's own.
    detail: int | str = 0


class Row(Struct, frozen=True):
    members: tuple[Combatant, ...]  # One, unless this heads a squad.
    heads_squad: bool = False
    folded: bool = False
    selected: bool = False
    running: bool = False
    acting: bool = False  # In a squad, the member who would act next.
    ties: "tuple[Chip, ...]" = ()  # What it rides or carries, which takes the fight to tell.

    @property
    def key(self) -> int | str:
        return self.members[0].squad if self.heads_squad else self.members[0].id

    @property
    def ids(self) -> list[int]:
        return [member.id for member in self.members]


class Chip(Struct, frozen=True):
    text: str
    ink: Colour
    about: tuple[str, ...] = ()
    hit: Hit | None = None
    loud: bool = False


class Density(Struct, frozen=True):
    tight: bool  # One line to a combatant, where there are usually two.
    padding: int
    terse: bool = False  # On a narrow panel's one line, figures stand for the bars and the pips.


class Pool(Struct, frozen=True):
    part: str
    name: str
    short: str
    now: int
    most: Explained
    ink: Colour = "good"
    spare: int = 0


class Pips(Struct, frozen=True):
    """What there is to spend in a turn."""

    marks: tuple[Literal["held", "spent", "lost"], ...]
    brief: str  # In place of more marks than fit.
    about: tuple[str, ...]
    square: int = 0  # So many, from the first, are of a greater kind.


def densities(wide: int) -> list[Density]:
    """The loosest first."""
    roomy = [Density(False, 5), Density(False, 2)]
    return roomy + [Density(True, padding, wide < px(350)) for padding in (6, 4, 2)]


def draw_row(looks: Looks, row: Row, wide: int, density: Density) -> Drawing:
    content = Drawing()
    if row.heads_squad:
        _squad(content, looks, row, wide, density)
    else:
        _combatant(content, looks, row, wide, density)
    one = row.members[0]
    now = any(member.turn == "now" for member in row.members)
    frame = QRect(px(4), 1, wide - px(8), content.height - 2)
    leads = now and (row.heads_squad or row.acting or not one.squad)
    if leads or row.selected:
        border: Colour = "brass" if leads else "dim"
        content.backdrop(frame, "raised" if row.selected else None, border)
    if not row.heads_squad:
        side = QRect(px(8) + _indent(one), px(5), px(3), content.height - px(10))
        # The party's bar is whole and the foes' is broken, so that colour is not the only sign.
        halves = (
            [side]
            if one.with_party
            else [
                side.adjusted(0, 0, 0, -side.height() // 2 - 1),
                side.adjusted(0, side.height() // 2 + 2, 0, 0),
            ]
        )
        for half in halves:
            content.box(half, _SIDE_INKS[one.allegiance], None, 1.5)
    return content


def _indent(member: Combatant) -> int:
    return px(22) if member.squad or member.handler else 0


def _absence(one: Combatant) -> str:
    if one.dead:
        return one.dead_word + " · hidden" * one.hidden
    return "out" if one.arrives is None else f"arrives {arrival(one.arrives)}"


def _priority(drawing: Drawing, row: Row, line: QRect) -> None:
    one = row.members[0]
    now = any(member.turn == "now" for member in row.members)
    rect = QRect(px(12), line.y(), px(25), line.height())
    shown = "" if one.priority is None else plain(one.priority)
    drawing.text(rect, shown, "bold", "brass" if now else "dim", RIGHT)
    acted = "Has acted this round." if row.running and one.turn == "done" else ""
    drawing.spot(rect, ["Click to change the number, or drag the row.", acted], Hit("priority"))


def _squad(drawing: Drawing, looks: Looks, row: Row, wide: int, density: Density) -> None:
    members = row.members
    drawing.height = px(19 + 2 * density.padding)
    line = QRect(px(44), 0, wide - px(58), drawing.height)
    _priority(drawing, row, line)
    down = sum(not (member.in_play or member.is_waiting) for member in members)
    dying = sum(looks.is_dying(member) for member in members)
    notes = [f"{dying} dying"] * (dying > 0) + [f"{down} down"] * (down > 0)
    notes += [_absence(members[0])] * all(member.is_waiting for member in members)
    notes += ["hidden"] * all(member.hidden for member in members)
    name = f"{members[0].squad} ×{len(members)}"
    for_name = min(theme.width(name, "bold") + px(20), line.width() - px(45))
    for_notes = line.adjusted(for_name, 0, 0, 0)
    said = _fitted(notes, for_notes.width())
    taken = drawing.text(for_notes, said, "small", "bad" if dying else "dim", RIGHT)
    if said != " · ".join(notes):
        drawing.spot(for_notes, notes)
    arrow = QRect(line.x() - px(3), 0, px(16), line.height())
    drawing.text(arrow, "►" if row.folded else "▼", "tiny", "text", CENTRE)
    drawing.text(line.adjusted(px(14), 0, -taken - px(6), 0), name, "bold", "text")
    drawing.spot(arrow, ["Fold or unfold the squad."], Hit("fold"))


def _fitted(notes: list[str], room: int) -> str:
    """In fewer words if need be, and then without the last, which the members' rows repeat."""
    brief = [note.removeprefix("arrives ").removeprefix("in ") for note in notes]
    ways = [notes, *(brief[:count] for count in range(len(brief), 0, -1))]
    lines = [" · ".join(way) for way in ways]
    return next((line for line in lines if theme.width(line, "small") <= room), lines[-1])


def _combatant(drawing: Drawing, looks: Looks, row: Row, wide: int, density: Density) -> None:
    one, tight = row.members[0], density.tight
    left, right = px(44), wide - px(14)
    line = QRect(left, px(density.padding), right - left, px(20))
    if not _indent(one):
        _priority(drawing, row, line)
    drawing.height = line.bottom() + 1
    if one.in_play and density.terse:
        name_end = _terse(drawing, looks, one, line)
    elif one.in_play:
        pips, name_end = looks.pips(one), right
        if pips:
            name_end -= _pips(drawing, pips, line, px(62 if tight else 96))
        pools = QRect(left, drawing.height, right - left, px(16))
        if tight:
            pools = QRect(right - px(176), line.y(), px(112), line.height())
        draw_pools(drawing, looks.pools(one), pools, tight=tight)
        drawing.height = pools.bottom() + 1
        name_end = pools.x() - px(4) if tight else name_end
    else:
        absence = _fitted([_absence(one)], line.width() - theme.width(one.name, "bold") - px(22))
        name_end = right - drawing.text(line, absence, "small", "dim", RIGHT)
    room = QRect(left, line.y(), name_end - left - px(18), line.height())
    taken = drawing.text(room, one.name, "bold", "text" if one.in_play else "dim")
    if one.letter:
        cap = QRect(left + taken + px(4), line.y() + px(2), px(15), px(16))
        drawing.box(cap, None, "line", 3)
        drawing.text(cap, one.letter, "small", "dim", CENTRE)
        drawing.spot(cap, [f"Shift+{one.letter} selects; Alt+{one.letter} adds to the selection."])
    if one.in_play or one.is_waiting:
        draw_chips(
            drawing, [*row.ties, *chips_of(looks, one), *_false_looks(looks, one)], left, right
        )
    drawing.height += px(density.padding)


def _terse(drawing: Drawing, looks: Looks, one: Combatant, line: QRect) -> int:
    """The points in hand and what is left in each pool. Returns where the name must end."""
    x = line.right() - px(22)
    if pips := looks.pips(one):
        rect = QRect(x, line.y(), px(24), line.height())
        drawing.words.append(pips.about[0])
        drawing.text(rect, f"{pips.marks.count('held')}●", "small-bold", "brass", RIGHT)
        drawing.spot(rect, pips.about, Hit("points"))
    pools = looks.pools(one)
    if line.width() < px(_ROOM_FOR_EVERY_POOL):
        pools = [next((pool for pool in pools if pool.now), pools[-1])]
    for pool in reversed(pools):
        unlike_the_rest = len(pools) == 1 and pool.part != "hp"
        figure = str(pool.now + pool.spare) + f" {pool.short[:1]}" * unlike_the_rest
        wide = max(px(25), theme.width(figure, "small"))
        x -= wide + px(3)
        _pool(drawing, QRect(x, line.y(), wide, line.height()), pool, tight=True, figure=figure)
    return x - px(2)


def _pips(drawing: Drawing, pips: Pips, line: QRect, room: int) -> int:
    """Returns the width that they take."""
    count, about = len(pips.marks), pips.about
    drawing.words.append(about[0])
    if count > _MOST_PIPS:
        rect = QRect(line.right() - px(60), line.y(), px(60), line.height())
        drawing.text(rect, pips.brief, "small-bold", "brass", RIGHT)
        drawing.spot(rect, about, Hit("points"))
        return rect.width()
    step = min(px(16), room // max(count, 1))
    size = step - px(3)
    for place, mark in enumerate(pips.marks):
        x = line.right() - (count - place) * step + px(4)
        pip = QRect(x, line.center().y() - size // 2 + 1, size, size)
        radius = 2 if place < pips.square else size / 2
        if mark == "held":
            drawing.box(pip, "brass", None, radius)
        elif mark == "spent":
            drawing.box(pip, None, "brass", radius)
        else:
            drawing.text(pip, "×", "bold", "bad", CENTRE)
        drawing.spot(QRect(x - 1, line.y(), step, line.height()), about, Hit("pip", place))
    return count * step


def draw_pools(drawing: Drawing, pools: Sequence[Pool], area: QRect, *, tight: bool) -> None:
    if len(pools) == 1:
        _pool(drawing, area, pools[0], tight=tight)
        return
    split = area.width() * 55 // 100
    first = QRect(area.x(), area.y(), split - px(6), area.height())
    second = QRect(area.x() + split, area.y(), area.width() - split, area.height())
    stacked = second.width() < px(_ROOM_FOR_A_BAR_BESIDE)
    for pool, place in zip(pools, (first, second), strict=False):
        _pool(drawing, place, pool, tight=tight, stacked=stacked)


def _pool(
    drawing: Drawing,
    area: QRect,
    pool: Pool,
    *,
    tight: bool,
    stacked: bool = False,
    figure: str = "",
) -> None:
    now, most, ink = pool.now, pool.most, pool.ink
    spare = f"+{pool.spare}" * bool(pool.spare)
    text = f"{now}{spare}/{most.value} {pool.short * (not tight)}".strip()
    if theme.width(text, "small") > area.width() - px(16):  # The bar needs some room too.
        text = f"{now}{spare}/{most.value}"
    text = figure or text
    if tight:
        bar = QRect(area.x(), area.bottom() - px(3), area.width(), px(3))
        drawing.text(area.adjusted(0, 0, 0, -px(3)), text, "small", "text", CENTRE)
    elif stacked:
        bar = QRect(area.x(), area.bottom() - px(1), area.width(), px(3))
        drawing.text(area.adjusted(0, -px(1), 0, -px(1)), text, "small", "dim")
    else:
        for_text = max(theme.width(text, "small"), px(60 if pool.part == "hp" else 66))
        bar = QRect(area.x(), area.center().y() - px(2), area.width() - for_text - px(5), px(6))
        drawing.text(area.adjusted(bar.width() + px(5), 0, 0, 0), text, "small", "dim")
    drawing.box(bar, "line", None, bar.height() / 2)
    if now and most.value:
        filled = max(bar.width() * min(now, most.value) // most.value, bar.height())
        drawing.box(QRect(bar.x(), bar.y(), filled, bar.height()), ink, None, bar.height() / 2)
    click = "Click to deal damage." if pool.part == "hp" else "Click to set it."
    drawing.spot(area, [f"{now} of {most.value} {pool.name}", *most.reasons, click], Hit(pool.part))


def chips_of(looks: Looks, one: Combatant) -> list[Chip]:
    chips = looks.chips(one)
    if one.allegiance == "neutral":
        chips.append(Chip("Neutral", "dim"))
    if one.hidden:
        chips.append(Chip("Hidden", "dim", ("Hidden from the players",)))
    return chips


def _false_looks(looks: Looks, one: Combatant) -> list[Chip]:
    if not one.looks:
        return []
    shown, true = looks.health_word(one), looks.health_word(replace(one, looks=0))
    about = (f"The truth is “{true}”.", "Click to show the players that.")
    return [Chip(f"Players see: {shown}", "brass", about, Hit("looks"))] * (shown != true)


def draw_chips(drawing: Drawing, chips: list[Chip], left: int, right: int) -> None:
    x, high = left, px(18)
    top = drawing.height + px(2)
    for chip in chips:
        face: theme.Face = "small-bold" if chip.loud else "small"
        wide = min(theme.width(chip.text, face) + px(14), right - left)
        if x + wide > right:
            x, top = left, top + high + px(2)
        rect = QRect(x, top, wide, high)
        drawing.box(rect, chip.ink if chip.loud else None, chip.ink, high / 2)
        drawing.text(
            rect.adjusted(px(5), 0, -px(5), 0),
            chip.text,
            face,
            "on_bad" if chip.loud else chip.ink,
            CENTRE,
        )
        drawing.spot(rect, chip.about, chip.hit)
        x += wide + px(4)
        drawing.height = top + high
