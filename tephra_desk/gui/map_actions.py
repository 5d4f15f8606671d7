"""The actions of the battle map and of the player screen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from tephra_desk.gui import file_dialogs, when
from tephra_desk.gui.action_set import Action, Menus
from tephra_desk.gui.cards import mapping
from tephra_desk.gui.declaring import ANYWHERE, FIELD, card, does, in_every_window, within
from tephra_desk.gui.session import Session
from tephra_desk.table import commands
from tephra_desk.table.board.marks import Fog

if TYPE_CHECKING:
    from tephra_desk.gui.window import Window

_STEPS = {
    "west": ("Left", -1, 0),
    "east": ("Right", 1, 0),
    "north": ("Up", 0, -1),
    "south": ("Down", 0, 1),
}
_ZOOM = 1.25


def _has_map(session: Session) -> bool:
    return session.fight.board is not None


def _is_placed(session: Session) -> object:
    return session.selected and session.selected.spot


def _toggle(window: "Window") -> None:
    if _has_map(window.session):
        window.show_map(shown=not window.shows_map)
    else:
        window.show_map(shown=True)
        window.open_card(mapping.lay_out, {})


def _ask_for_image(window: "Window", title: str, use: Callable[[Path], object]) -> None:
    from tephra_desk.gui.pictures import IMAGES

    def attempt(path: Path) -> str:
        use(path)
        return ""

    session = window.session
    file_dialogs.ask_to_open(
        window,
        title,
        IMAGES,
        session.desk.saga.path.parent,
        lambda path: session.attempt(partial(attempt, path)),
    )


def _choose_image(window: "Window") -> None:
    from tephra_desk.gui.map.picture import keep_picture

    def use(path: Path) -> None:
        window.show_map(shown=True)
        window.open_card(mapping.lay_out, {mapping.IMAGE: keep_picture(window.session.desk, path)})

    _ask_for_image(window, "An image for the map", use)


def _choose_handout(window: "Window") -> None:
    from tephra_desk.gui.pictures import read_image

    _ask_for_image(window, "A handout", lambda path: window.players.hand_out(read_image(path)))


def _fog(window: "Window", *, hides: bool) -> None:
    if board := window.session.fight.board:
        last = (board.grid.columns - 1, board.grid.rows - 1)
        window.session.perform(commands.Sketch(mark=Fog((0, 0), last, hides)))


def _step(window: "Window", x: int, y: int) -> None:
    from tephra_desk.gui.map.moving import move

    if window.map.may_move() and (one := window.session.selected) and one.spot:
        move(window.session, one, (one.spot.cell[0] + x, one.spot.cell[1] + y))


def _on_map(label: str, keys: str, run: Callable[["Window"], object], short: str = "") -> Action:
    return does(label, keys, run, _has_map, short=short, where=FIELD)


def _take_up(label: str, window: "Window") -> None:
    window.show_map(shown=True)
    window.map.take_up(label)


TOGGLE = does("Battle map", "Ctrl+M", _toggle, suggested=when.setting_up, short="Map", where=FIELD)
FIT = _on_map("Fit the map to its panel", "Home", lambda w: w.map.view.fit(), "Fit")
SETTING_UP = within(
    FIELD,
    card("Size and grid of the map", "", mapping.lay_out, when.saga_open),
    does("An image for the map…", "", _choose_image),
    card("Height above the ground", "Ctrl+H", mapping.height, _is_placed),
    _on_map("Take the map away", "", lambda w: w.session.perform(commands.SetMap(off=True))),
)
FOGGING = [
    _on_map("Hide the whole map from the players", "", partial(_fog, hides=True)),
    _on_map("Reveal the whole map", "", partial(_fog, hides=False)),
]

MENUS: Menus = {
    "Map": [
        [TOGGLE, *SETTING_UP],
        [
            _on_map("Draw a blast", "Ctrl+T", partial(_take_up, "Blast")),
            _on_map("Reveal a part", "", partial(_take_up, "Reveal to the players")),
            *FOGGING,
        ],
        [
            FIT,
            _on_map("Zoom in", "Ctrl++ Ctrl+=", lambda w: w.map.view.zoom(_ZOOM)),
            _on_map("Zoom out", "Ctrl+-", lambda w: w.map.view.zoom(1 / _ZOOM)),
        ],
        [
            does(f"Step {way}", f"Alt+{key}", partial(_step, x=x, y=y), _is_placed, where=FIELD)
            for way, (key, x, y) in _STEPS.items()
        ],
    ],
    "Players": [
        within(
            ANYWHERE,
            *in_every_window(
                does("Open or close the player screen", "F8", lambda w: w.players.toggle()),
                does(
                    "Blank the player screen, or bring it back", "F9", lambda w: w.players.blank()
                ),
            ),
            does("Show the players a handout…", "Shift+F8", _choose_handout),
            does(
                "Show the players this portrait",
                "",
                lambda w: w.players.show_portrait(),
                lambda s: s.selected and s.selected.sheet.portrait,
            ),
            does("Player screen to the next display", "", lambda w: w.players.to_next_display()),
        )
    ],
}
