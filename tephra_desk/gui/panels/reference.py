"""The reference panels: called shots, and the other rules that a fight keeps needing."""

from collections.abc import Iterator
from html import escape

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QTextBrowser

from tephra_desk.core.modifiers import signed
from tephra_desk.core.wording import capital
from tephra_desk.gui import theme
from tephra_desk.gui.session import Session
from tephra_desk.rulesets.tephra.book import Body, book
from tephra_desk.rulesets.tephra.influences import body_of


def rule_entries() -> Iterator[tuple[str, str, str, str]]:
    """Section, name, aside and summary."""
    content = book()
    for name, action in content.actions.items():
        yield "Actions", name, f"{action.cost} · p. {action.page}", action.summary
    for degree, cover in list(content.cover.items())[1:]:
        effect = f"+{cover.evade} evade; covers up to {cover.parts} locations"
        effect = "Cannot be targeted" if degree == "total" else effect
        hiding = "" if cover.hiding is None else f"; {signed(cover.hiding)} to hide"
        yield "Cover", f"{capital(degree)} cover", f"{cover.example} · p. 20", f"{effect}{hiding}."
    yield (
        "Cover",
        "Soft cover",
        "p. 20",
        "−4 to hit through it and to evade from behind it; −2 if a shape shows.",
    )
    for rule in sorted(content.statuses.values(), key=lambda rule: rule.name):
        if not rule.quiet:
            yield "Statuses", rule.name, f"p. {rule.page}", rule.summary
    for name, ammo in content.ammunition.items():
        yield (
            "Ammunition",
            capital(name),
            f"{', '.join(ammo.families)} · p. {ammo.page}",
            ammo.summary,
        )


class _Reference(QTextBrowser):
    """Written only while it can be seen."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.in_view = False
        self._written: object = None
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.document().setDocumentMargin(12)

    def refresh(self) -> None:
        raise NotImplementedError

    def set_in_view(self, in_view: bool) -> None:
        self.in_view = in_view
        self.refresh()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._written = None
        super().changeEvent(event)


class CalledShotsPanel(_Reference):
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


class RulesPanel(_Reference):
    def __init__(self) -> None:
        super().__init__("Rules")
        self._marked = ""

    def look_up(self, name: str) -> None:
        self._marked = name
        self.refresh()

    def refresh(self) -> None:
        if self.in_view and self._written != self._marked:
            self._written = self._marked
            self.setHtml("".join(_rules(self._marked)))
            self.scrollToAnchor("marked")


def _entry(name: str, aside: str, body: str, *, marked: bool) -> str:
    anchor = '<a name="marked"></a>' * marked
    ground = f' bgcolor="{theme.css("raised")}"' * marked
    ink, dim = theme.css("brass" if marked else "text"), theme.css("dim")
    return (
        f'<table width="100%" cellspacing="0" cellpadding="3"{ground}><tr>'
        f'<td>{anchor}<b style="color:{ink}">{escape(name)}</b></td>'
        f'<td align="right" style="color:{dim}">{escape(aside)}</td></tr>'
        f'<tr><td colspan="2" style="color:{dim};padding-top:0;padding-bottom:8px">'
        f"{body}</td></tr></table>"
    )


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
        yield _entry(
            f"{faces} · {capital(part.name)}", aside, "<br>".join(lines), marked=part.name == marked
        )


def _rules(marked: str) -> Iterator[str]:
    heading, current = theme.font("heading"), ""
    for section, name, aside, summary in rule_entries():
        if section != current:
            current = section
            style = f"font-family:'{heading.family()}';font-size:{heading.pixelSize()}px"
            style += f";color:{theme.css('brass')}"
            yield f'<p style="{style};margin:4px 3px"><b>{section}</b></p>'
        yield _entry(name, aside, escape(summary), marked=name == marked)
