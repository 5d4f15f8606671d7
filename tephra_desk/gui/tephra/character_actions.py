"""The actions that build, generate, level and print characters. Their code loads on first use."""

from typing import TYPE_CHECKING

from tephra_desk.gui import when
from tephra_desk.gui.action_set import Menus
from tephra_desk.gui.declaring import FIELD, SHEETS, card, does, step, within
from tephra_desk.gui.session import Order
from tephra_desk.gui.tephra.typed import Form, Session, session_of
from tephra_desk.rulesets.tephra import commands
from tephra_desk.rulesets.tephra.state import Combatant

if TYPE_CHECKING:
    from tephra_desk.gui.tephra.builder.window import Builder
    from tephra_desk.gui.window import Window


def _open_builder(window: "Window", combatant: Combatant | None) -> "Builder":
    from tephra_desk.gui.tephra.builder.window import Builder

    builder = Builder(window, session_of(window), combatant)
    builder.show()
    return builder


def _level_up(window: "Window") -> None:
    if one := _due_a_level(session_of(window)):
        _open_builder(window, one).level_up(one.sheet.level)


def _npc(form: Form) -> Order:
    from tephra_desk.gui.tephra.cards.generating import npc

    return npc(form)


def _shift_level(window: "Window", *, up: bool) -> None:
    """Of those selected, all who share the first one's stat block."""
    from tephra_desk.rulesets.tephra.building.generator import one_level_down, one_level_up

    session = session_of(window)
    sheet = session.selection[0].sheet
    names = tuple(one.name for one in session.selection if one.sheet == sheet)
    shift = one_level_up if up else one_level_down
    session.do(lambda _: commands.Edit(target=names, sheet=shift(sheet)))


def _print(window: "Window") -> None:
    from tephra_desk.gui.printing.preview import PrintPreview
    from tephra_desk.gui.tephra.printing.pages import character_sheets

    sheets = {one.sheet.name: one.sheet for one in session_of(window).selection}
    PrintPreview(window, character_sheets(list(sheets.values()))).show()


def _due_a_level(session: Session) -> Combatant | None:
    """Whoever is selected, if they are; or else the first who is."""
    everyone = (*session.selection, *session.fight.combatants)
    return next(
        (c for c in everyone if c.sheet.build and c.sheet.level > c.sheet.build.level), None
    )


def _a_built_npc(session: Session) -> object:
    one = session.selected
    return one and one.sheet.build and not one.is_adventurer


def _in_camp(session: Session) -> bool:
    return session.workspace == "party"


def _gathering_foes(session: Session) -> bool:
    return when.preparing(session) or (session.workspace == "play" and when.setting_up(session))


BUILD, REBUILD, LEVEL_UP, ONE_UP, ONE_DOWN, PRINT = within(
    SHEETS,
    does(
        "Build a character…", "Ctrl+Shift+B", lambda w: _open_builder(w, None), suggested=_in_camp
    ),
    does(
        "Open in the builder…",
        "Ctrl+F2",
        lambda w: _open_builder(w, session_of(w).selected),
        when.selected,
    ),
    does("Level up…", "Ctrl+Shift+L", _level_up, _due_a_level, when.at_rest),
    step(does("One level up", "Ctrl+]", lambda w: _shift_level(w, up=True), _a_built_npc)),
    step(does("One level down", "Ctrl+[", lambda w: _shift_level(w, up=False), _a_built_npc)),
    does("Print a character sheet…", "", _print, when.selected),
)
GENERATE = card(
    "Generate an NPC",
    "Ctrl+Shift+G",
    _npc,
    when.saga_open,
    _gathering_foes,
    "Generate",
    (*FIELD, "library"),
)

MENUS: Menus = {"Character": [[BUILD, REBUILD, LEVEL_UP, PRINT], [GENERATE, ONE_UP, ONE_DOWN]]}
