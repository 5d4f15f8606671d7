"""The Battle map panel: its tools, the view, and a line that says what a drag would do."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QWidget

from tephra_desk.core.wording import capital
from tephra_desk.gui import map_actions, theme
from tephra_desk.gui.cards import mapping, placing
from tephra_desk.gui.cards.form import AREA
from tephra_desk.gui.map import drawing_tools as tools
from tephra_desk.gui.map.drawing_tools import Stroke
from tephra_desk.gui.map.moving import Mover
from tephra_desk.gui.map.scenery import outline
from tephra_desk.gui.map.view import MapView, Way
from tephra_desk.gui.widgets import popup
from tephra_desk.gui.widgets.boxes import column
from tephra_desk.gui.widgets.button import KeyButton, button_for
from tephra_desk.gui.widgets.flow import Flow
from tephra_desk.gui.widgets.text import ShortLabel
from tephra_desk.table.board.marks import Entrance, Fog, Ground, Light, Obstacle
from tephra_desk.table.commands import SetMap
from tephra_desk.table.terms import DEGREES, TERRAINS

if TYPE_CHECKING:
    from tephra_desk.gui.window import Window

Choice = tuple[type[Stroke], dict[str, Any]]
_GAP, _RIM = 6, 8
_FOLDING = ("Fit", "Ground", "Cover", "Wall", "Area", "Fog")  # In this order.


def _patch(kind: Callable[..., object], **fields: Any) -> Choice:
    return tools.PatchTool, {"make": partial(kind, **fields)}


_TOOLS: dict[str, dict[str, Choice]] = {
    "Wall": {"Wall": (tools.WallTool, {})}
    | {f"Low wall, {d} cover": (tools.WallTool, {"cover": d}) for d in DEGREES[1:-1]},
    "Cover": {capital(f"{d} cover"): _patch(Obstacle, cover=d) for d in DEGREES[1:-1]}
    | {"Solid block": _patch(Obstacle, cover="total")},
    "Ground": {capital(f"{t} terrain"): _patch(Ground, terrain=t) for t in (*TERRAINS[1:], "open")}
    | {
        "Darkness": _patch(Light, lighting="dark"),
        "Dim light": _patch(Light, lighting="dim"),
        "Good light": _patch(Light, lighting="clear"),
        "Higher or lower ground": (tools.PatchTool, {}),
        "Where the party starts": _patch(Entrance),
    },
    "Area": {capital(of): (tools.AreaTool, {"of": of}) for of in ("blast", "gas", "fire", "aura")}
    | {"Damage to all in an area": (tools.AreaPicker, {})},
    "Fog": {
        "Reveal to the players": _patch(Fog, hides=False),
        "Hide from the players": _patch(Fog),
    },
    "More": {
        "Erase": (tools.Eraser, {}),
        "Measure": (tools.Ruler, {}),
        "Align the grid to the image": (tools.Aligner, {}),
    },
}


class MapPanel(QWidget):
    view: MapView
    _hinted_in: object  # The fight as it stood.

    def __init__(self, window: "Window") -> None:
        super().__init__()
        self._window, self._session = window, window.session
        self.view = MapView(window.session)
        self.hint = ShortLabel(face="small-bold", tone="dim")
        self._buttons = {name: KeyButton(name, look="small") for name in ("Tokens", *_TOOLS)}
        for name, button in self._buttons.items():
            button.opens_menu = name in _TOOLS
            button.clicked.connect(partial(self._offer, name) if name in _TOOLS else self.put_down)
        fit = button_for(window.action_set[map_actions.FIT], "small")
        self._fit, self._bar, self._folded = fit, Flow(_GAP), list[str]()
        for button in (*self._buttons.values(), fit):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._bar.arrange([*self._buttons.values(), fit])
        self.setLayout(column(self._bar, self.view, self.hint, gap=4, margins=(_RIM, 0, _RIM, 0)))
        self.view.hinted.connect(self._show_hint)
        self.view.activated.connect(self._attack)
        self.view.pointed.connect(self._name_a_place)
        self._session.changed.connect(self._follow_the_fight)
        self._session.arrived.connect(self._start_afresh)
        window.action.idle.connect(self.view.sketch)
        window.action.idle.connect(self._show_walk)
        window.action.card_refreshed.connect(self._show_walk)
        window.action.card_refreshed.connect(self._show_area)
        window.action.card_refreshed.connect(self._show_proposal)
        window.action.idle.connect(self._show_proposal)
        self.put_down()

    def refresh(self) -> None:
        if self.isVisible() and self._session.is_open:
            self.view.refresh()

    def _follow_the_fight(self) -> None:
        """What the hint said of a token or a distance may no longer hold."""
        if self._session.fight is not self._hinted_in and isinstance(self.view.tool, Mover):
            self._show_hint(Mover.advice, "dim")
        self.refresh()

    def may_move(self) -> bool:
        """A move that waits on its card comes first: it is made, or if refused, given up."""
        action = self._window.action
        if action.draft and action.draft.walk and action.draft.refusal:
            action.card.close_card()
        return not (action.draft and action.draft.walk and action.insists())

    def take_up(self, label: str) -> None:
        group = next(name for name, choices in _TOOLS.items() if label in choices)
        kind, settings = _TOOLS[group][label]
        tool = kind(self.view, self._open_card)
        vars(tool).update(settings, done=self.put_down)
        self._hold(tool, group, f"{label}. {tool.advice} Esc when done.")
        self.hint.brief = tool.advice

    def put_down(self) -> None:
        self._hold(Mover(self.view, self.may_move), "Tokens", Mover.advice)

    def cancel(self) -> None:
        if self.isVisible():
            self.view.let_go()
            self.put_down()

    def showEvent(self, event: QShowEvent) -> None:
        self._fold()
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fold()

    def _fold(self) -> None:
        """What one line cannot hold goes into More."""
        shown, self._folded = self._buttons | {"Fit": self._fit}, []
        gap, room = theme.px(_GAP), self.width() - 2 * theme.px(_RIM)
        for name in _FOLDING:
            if sum(each.sizeHint().width() + gap for each in shown.values()) - gap > room:
                shown.pop(name).hide()
                self._folded.append(name)
        self._bar.arrange(list(shown.values()))

    def _hold(self, tool: Stroke | Mover, group: str, advice: str) -> None:
        self.view.tool = tool
        drawing = isinstance(tool, Stroke)
        self.view.viewport().setCursor(
            Qt.CursorShape.CrossCursor if drawing else Qt.CursorShape.ArrowCursor
        )
        for name, button in self._buttons.items():
            button.present(name, lit=name == group)
        self._show_hint(advice, "dim")

    def _offer(self, group: str) -> None:
        menu = popup.new_menu(self)
        for name in self._folded if group == "More" else ():
            if name in _TOOLS:
                self._fill(menu.addMenu(name), name)
            else:
                menu.addAction(self._window.action_set[map_actions.FIT])
        self._fill(menu, group)
        popup.open_under(menu, self._buttons[group])

    def _fill(self, menu: QMenu, group: str) -> None:
        for label in _TOOLS[group]:
            popup.add_entry(menu, label, partial(self.take_up, label))
        more = {"Fog": map_actions.FOGGING, "More": map_actions.SETTING_UP}.get(group, ())
        menu.addSeparator()
        menu.addActions([self._window.action_set[action] for action in more])

    def _open_card(self, card: Any, values: dict[str, Any]) -> None:
        self._window.open_card(card, values, touched=True)
        self._show_area()

    def _show_area(self) -> None:
        draft, survey = self._window.action.draft, self.view.survey
        if draft and survey and AREA in draft.form.values:
            area = draft.form.values[AREA]
            cells = survey.cells_of(area) if area else ()
            self.view.sketch(outline(survey.grid, cells), "bad", filled=True)

    def _show_proposal(self) -> None:
        """An image is shown while its cells are counted, and stays through a half-typed count."""
        draft, proposed = self._window.action.draft, self.view.proposed
        if not (draft and mapping.IMAGE in draft.form.values):
            proposed = None
        elif isinstance(draft.order, SetMap):
            proposed = self._session.desk.preview(draft.order, self._session.interview()).fight
        if proposed != self.view.proposed:
            self.view.proposed = proposed
            self.refresh()

    def _name_a_place(self, x: int, y: int) -> None:
        action, survey = self._window.action, self.view.survey
        if action.draft and survey and placing.name_a_place(action.draft.form, (x, y)):
            action.card.touch()
            action.card.refresh_and_focus()
            self.view.sketch(outline(survey.grid, [(x, y)]))
            self._show_area()

    def _show_walk(self) -> None:
        session, draft, survey, way = (
            self._session,
            self._window.action.draft,
            self.view.survey,
            None,
        )
        one = session.fight.get(draft.walk.who) if draft and draft.walk else None
        if draft and draft.walk and survey and one and one.spot:
            cells = session.front.footwork.trip(survey, session.fight, one, draft.walk.to)[0]
            way = Way(one.id, (one.spot.cell, *cells, draft.walk.to), bool(draft.refusal))
        if way != self.view.way:
            self.view.way = way
            self.refresh()

    def _attack(self, who: int) -> None:
        self._window.action.finish_walk()
        if self._session.workspace == "play" and self._window.action.draft is None:
            self._session.select([who])
            self._window.open_card(self._session.front.attack, {})

    def _start_afresh(self) -> None:
        self.view.survey = self.view.way = self.view.proposed = None
        self.put_down()

    def _show_hint(self, words: str, tone: Any) -> None:
        self._hinted_in, self.hint.brief = self._session.fight, ""
        self.hint.show_text(capital(words), tone)
        self.hint.update()
