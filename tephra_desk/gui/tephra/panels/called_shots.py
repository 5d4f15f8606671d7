"""The Called shots panel: what a blow to each part of the body does."""

from collections.abc import Iterator
from html import escape

from tephra_desk.core.wording import capital
from tephra_desk.gui import theme
from tephra_desk.gui.panels.reference import Reference, listed_entry
from tephra_desk.gui.tephra.typed import Session
from tephra_desk.rulesets.tephra.book import Body, book
from tephra_desk.rulesets.tephra.influences import body_of


class CalledShotsPanel(Reference):
    def __init__(self, session: Session) -> None:
        super().__init__("Called shots")
        self._session = session
        session.changed.connect(self.refresh)
        session.location_changed.connect(self.refresh)

    def refresh(self) -> None:
        one, marked = self._session.selected, self._session.location
        body = body_of(one) if one else book().bodies["humanoid"]
        if self.in_view and self._written != (body.name, marked):
            self._written = (body.name, marked)
            self.setHtml("".join(_locations(body, marked)))
            self.scrollToAnchor("marked")


def _locations(body: Body, marked: str) -> Iterator[str]:
    for part in body.parts:
        location = book().locations[part.location]
        effects = {
            "Called": location.called_summary,
            "Wound": location.wound.summary,
            "Fatal": location.fatal.summary,
        }
        lines = (
            f'<span style="color:{theme.css("text")}">{kind}:</span> {escape(words)}'
            for kind, words in effects.items()
        )
        faces = ", ".join(map(str, part.faces)) or "Called only"
        aside = f"resist: {location.resist} · p. {location.page}"
        yield listed_entry(
            f"{faces} · {capital(part.name)}", aside, "<br>".join(lines), marked=part.name == marked
        )
