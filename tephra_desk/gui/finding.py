"""What the bar makes of its text, and what Enter and Tab then do."""

import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from tephra_desk.core.errors import BadInputError, RefusedError
from tephra_desk.gui.cards.matching import best_matches, has_words
from tephra_desk.gui.declaring import ROSTERS
from tephra_desk.gui.front import Line
from tephra_desk.gui.links import describe, follow
from tephra_desk.gui.preferences import SETTINGS
from tephra_desk.gui.theme import Colour
from tephra_desk.gui.widgets.button import key_of
from tephra_desk.gui.widgets.finder_list import FinderList
from tephra_desk.saga.errors import SagaError

if TYPE_CHECKING:
    from tephra_desk.gui.finder import Finder
    from tephra_desk.gui.window import Window

Found = dict[str, Callable[[], object]]
_MOST_RULES = 12
_LONGEST_SEARCH = 300
_ONLY_SEARCH = "Type the name of an action or a rule, or any words in the saga."
_PROSE = re.compile(r"[^>+0-9]*")


class Finding:
    def __init__(self, window: "Window", bar: "Finder") -> None:
        self._window, self._session, self._bar = window, window.session, bar
        self._line: Line | None = None
        self._complaint = ""
        self._found: Found = {}
        self._tabbed: list[str] = []  # The completions through which Tab is going.
        self.listing = FinderList(bar)
        self.listing.clicked.connect(self.take)

    def refresh(self) -> None:
        typed = self._bar.text()
        self._line, self._complaint, self._tabbed = None, "", []
        try:
            self._line = self._session.front.understand(self._session, typed)
        except (RefusedError, BadInputError, SagaError) as refusal:
            self._complaint = str(refusal)
        searching = bool(typed.strip()) and len(typed) <= _LONGEST_SEARCH
        try:
            named, others = self._search(typed) if searching else ({}, {})
        except SagaError as error:  # The actions hold the ways on.
            self._complaint, others = str(error), {}
            named = {
                label: run for label, run in self._actions().items() if has_words(typed, label)
            }
        self._found = named | others
        # Enter on a mistyped command must not wander off to something that shares a word.
        leads = self._found and not self._line and (named or not self._complaint)
        self._present("text", 0 if leads else -1)

    def close(self) -> None:
        self.listing.hide()

    def step(self, by: int) -> None:
        self.listing.step(by, lowest=-1 if self._line or self._complaint else 0)

    def take(self) -> None:
        if deed := self._found.get(self.listing.chosen):
            self._bar.leave()
            deed()
        elif self._line:
            self._carry_out(self._line)
        elif self._bar.text().strip():
            self._present("bad", -1)
        else:
            self._bar.leave()

    def complete(self, by: int) -> None:
        """Tab again goes on to the next way of completing it."""
        bar = self._bar
        head, tail = bar.text()[: bar.cursorPosition()], bar.text()[bar.cursorPosition() :]
        if head in self._tabbed and len(self._tabbed) > 1:
            ways = self._tabbed
            head = ways[(ways.index(head) + by) % len(ways)]
        elif ways := self._session.front.completions(self._session, head):
            head = ways[min(by, 0)]
        else:
            return
        bar.setText(head + tail.lstrip())
        bar.setCursorPosition(len(head))
        self.refresh()
        self._tabbed = ways

    def _carry_out(self, line: Line) -> None:
        try:
            if line.carry_out(self._window):
                self._bar.leave()
        except (RefusedError, BadInputError) as refusal:
            self._line, self._complaint = None, str(refusal)
            self._present("bad", -1)

    def _present(self, tone: Colour, place: int) -> None:
        typed, hint = self._bar.text(), ""
        sentences = [self._complaint] if self._complaint else []
        if self._line:
            seen = self._line.preview
            sentences, tone = list(seen.sentences), "brass"
            hint = "Enter does it."
            if seen.ruling:
                sentences, tone = [seen.ruling, *sentences], "bad"
                hint = "Enter opens the card, where you can overrule that."
            elif not seen.settled:
                hint = "Enter does it, or opens the card if anything is left for you to say."
        elif not typed.strip():
            hint = (
                self._session.front.examples * (self._session.workspace in ROSTERS) or _ONLY_SEARCH
            )
        elif not (self._complaint or self._found):
            sentences = ["Nothing has those words."]
        self.listing.present(sentences, tone, list(self._found), hint, place)
        self._bar.setAccessibleDescription(" ".join(sentences))

    def _search(self, typed: str) -> tuple[Found, Found]:
        """What has the words in its name, and then what has them anywhere."""
        every, rules = self._actions(), {}
        if is_prose := not self._line and (not self._complaint or _PROSE.fullmatch(typed)):
            desk = self._session.desk
            for entry in desk.game.look_up(typed, desk.documents)[:_MOST_RULES]:
                rules[f"{entry.name} · {entry.sort}"] = entry.name
        looked_up: Found = {
            label: partial(self._bar.rule_found.emit, name) for label, name in rules.items()
        }
        named = {label: every[label] for label in best_matches(typed, {k: k for k in every})}
        named |= {label: looked_up[label] for label in best_matches(typed, rules)}
        named |= {label: run for label, run in every.items() if has_words(typed, label)}
        hits = self._session.search.find(typed) if is_prose else []
        in_saga: Found = {describe(hit): partial(follow, self._session, hit) for hit in hits}
        return named, in_saga | looked_up

    def _actions(self) -> Found:
        session = self._session
        found: Found = {
            f"{action.text()}   {key_of(action)}".strip(): action.trigger
            for action in self._window.action_set.all()
            if action.isEnabled()
        }
        for setting in (*SETTINGS, *session.front.settings):
            for value, label in setting.options.items():
                choose = partial(session.preferences.__setitem__, setting, value)
                found[f"{setting.title}: {label}"] = choose
        return found | session.front.findable(self._window)
