"""Stat cards, and a fight on paper that can be run with a pencil."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QSizeF

from tephra_desk.core.modifiers import plain
from tephra_desk.core.wording import capital, listed
from tephra_desk.gui.printing.flow import Flow
from tephra_desk.gui.printing.markup import bold, dotted, heading, paragraph, styled, table, text
from tephra_desk.gui.printing.plan import Plan
from tephra_desk.gui.printing.printout import Printout
from tephra_desk.table.profile import Profile
from tephra_desk.table.state import Combatant, Fight
from tephra_desk.table.waves import arrival

S = TypeVar("S", bound=Profile)
C = TypeVar("C", bound=Combatant)
F = TypeVar("F", bound=Fight)

_WIDTHS = [5, 22, 13, 20, 13, 27]
_SPARE_ROWS = 2
_ROUNDS = 15
_PLAN_SHARE = 0.6  # Of a page's height.
BOX, SPENT = "□", "■"


@dataclass(frozen=True)
class Paper(Generic[S, C, F]):
    """What printing leaves to each game."""

    add_cards: Callable[[Flow, Sequence[tuple[S, str]]], None]  # Each with a caption.
    headings: tuple[str, str, str, str]  # Of the turn order's number, and of the three cells.
    cells: Callable[[C], list[str]]  # In markup.
    condition: Callable[[F, C], Iterable[str]]
    rules: Callable[[C], dict[str, str]]  # What each of a combatant's statuses does.
    surroundings: Callable[[F], Iterable[str]]  # In markup.


def stat_cards(paper: Paper[S, Any, Any], sheets: Sequence[S]) -> Printout:
    cards = [(sheet, "") for sheet in sheets]
    title = sheets[0].name if len(sheets) == 1 else "Stat cards"
    return Printout(title, lambda flow: paper.add_cards(flow, cards))


def fallback_sheet(
    paper: Paper[Any, Any, F], fight: F, read_aloud: str, notes: str, plan: Plan | None = None
) -> Printout:
    return Printout(
        fight.title, lambda flow: _add_fight(flow, paper, fight, read_aloud, notes, plan)
    )


def _add_fight(
    flow: Flow, paper: Paper[Any, Any, F], fight: F, read_aloud: str, notes: str, plan: Plan | None
) -> None:
    flow.whole(
        heading(text(fight.title), "title")
        + paragraph(dotted(paper.surroundings(fight)), 14)
        + paragraph(_rounds(fight), 10)
    )
    if read_aloud.strip():
        flow.prose(heading("Read aloud"), text(read_aloud.strip()))
    columns = (paper.headings[0], "Combatant", *paper.headings[1:], "Statuses")
    header = table([[styled("label", name.upper()) for name in columns]], _WIDTHS, "over")
    rows = [_row(paper, fight, one) for one in fight.combatants]
    rows += [["", "&nbsp;<br>&nbsp;", "", "", "", ""]] * _SPARE_ROWS
    flow.rows(header, (table([cells], _WIDTHS, "pencil") for cells in rows))
    rules = {name: does for one in fight.combatants for name, does in paper.rules(one).items()}
    if rules:
        lines = (f"{bold(text(name))}: {text(summary)}" for name, summary in sorted(rules.items()))
        flow.prose(heading("Statuses in play"), "".join(map(paragraph, lines)))
    if notes.strip():
        flow.prose(heading("Narrator's notes"), text(notes.strip()))
    if plan:
        most = QSizeF(flow.room.width(), flow.room.height() * _PLAN_SHARE)
        flow.whole(heading("The map") + plan.markup(most))
    paper.add_cards(flow, list(_kinds(fight)))


def _rounds(fight: Fight) -> str:
    first = max(fight.round, 1)
    boxes = (f"{styled('boxes', BOX)}&nbsp;{n}" for n in range(first, first + _ROUNDS))
    return "&nbsp;&nbsp; ".join([bold("Round"), *boxes])


def _row(paper: Paper[Any, Any, F], fight: F, one: Combatant) -> list[str]:
    name = bold(text(one.name))
    name = f"<s>{name}</s>" if one.dead else name
    return [
        "" if one.priority is None else bold(plain(one.priority)),
        f"{name}<br>{styled('aside', dotted(map(text, _standing(fight, one))) or '&nbsp;')}",
        *paper.cells(one),
        styled("aside", "<br>".join(map(text, paper.condition(fight, one)))),
    ]


def pool(now: int, most: int) -> str:
    return f"{bold(str(now))} {styled('aside', f'/&nbsp;{most}')}"


def _standing(fight: Fight, one: Combatant) -> Iterator[str]:
    if fight.running and one.id == fight.active:
        yield "▶ Acting"
    if one.dead:
        yield one.dead_word.capitalize()
    elif one.arrives is not None:
        yield f"Arrives {arrival(one.arrives)}"
    elif one.out:
        yield "Out of the fight"
    if one.hidden:
        yield "Hidden"
    if one.allegiance != ("ally" if one.is_adventurer else "foe"):
        yield capital(one.allegiance)
    if one.squad:
        yield f"Squad: {one.squad}"
    if handler := fight.get(one.handler):
        yield f"Led by {handler.name}"


def _kinds(fight: Fight) -> Iterator[tuple[Profile, str]]:
    """Each stat block once, with its bearers where its name alone would not find them."""
    kinds: list[Profile] = []
    for one in fight.combatants:
        if one.sheet not in kinds:
            kinds.append(one.sheet)
    for sheet in kinds:
        names = [one.name for one in fight.combatants if one.sheet == sheet]
        shared = sum(other.name == sheet.name for other in kinds) > 1
        renamed = not all(name.startswith(sheet.name) for name in names)
        yield sheet, f"For {listed(names)}" if shared or renamed else ""
