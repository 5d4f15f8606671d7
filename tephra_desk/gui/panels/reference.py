"""The search over every rule, and what the games' own reference panels build on."""

from collections.abc import Mapping
from html import escape

from PySide6.QtCore import QEvent, QObject, Qt, QUrl
from PySide6.QtGui import QAction, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractSlider, QLineEdit, QTextBrowser

from tephra_desk.core.errors import BadInputError
from tephra_desk.gui import theme
from tephra_desk.gui.session import Session
from tephra_desk.gui.widgets.button import key_of
from tephra_desk.table.entry import Entry

AT_FIRST = 12  # Entries written for each key; more would not keep up with typing.
_SCROLLING = {
    Qt.Key.Key_Up: QAbstractSlider.SliderAction.SliderSingleStepSub,
    Qt.Key.Key_Down: QAbstractSlider.SliderAction.SliderSingleStepAdd,
    Qt.Key.Key_PageUp: QAbstractSlider.SliderAction.SliderPageStepSub,
    Qt.Key.Key_PageDown: QAbstractSlider.SliderAction.SliderPageStepAdd,
}
LINK_PDF = ""  # In the contents, in place of a search.


class Reference(QTextBrowser):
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


class RulesPanel(Reference):
    """A search box above what it finds. The catalog is read when something is first typed."""

    def __init__(self, session: Session, opener: QAction) -> None:
        super().__init__("Rules")
        self._session, self._most = session, AT_FIRST
        self.found: list[Entry] = []
        self.box = QLineEdit(
            self,
        )
        self._opener = opener
        opener.changed.connect(self._show_key)
        self._show_key()
        self.box.setAccessibleName("Look up")
        self.box.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.box.installEventFilter(self)
        self.setFocusProxy(self.box)
        self.setOpenLinks(False)
        self.box.textChanged.connect(self._search)
        self.anchorClicked.connect(self._follow)
        session.changed.connect(self.refresh)

    def look_up(self, name: str) -> None:
        self.box.setText(name)

    def ask_for_pdf(self) -> None:
        from tephra_desk.gui.dialogs.book_link import BookLinkDialog

        dialog = BookLinkDialog(self.window())
        dialog.accepted.connect(self._search)
        dialog.show()

    def refresh(self) -> None:
        if not (self.in_view and self._session.is_open):
            return
        typed, session = self.box.text().strip(), self._session
        records = session.desk.documents
        own = [records.all(kind) for kind in records.game.homebrew_in] if typed else None
        wanted = (session.ruleset, typed, self._most, own)
        if self._written != wanted:
            self._written = wanted
            self._place_box()
            self.setHtml(self._findings(typed) if typed else _contents(session.front.contents))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_box()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """In the box, arrows scroll and Esc clears. Enter must not reach an open card."""
        if watched is self.box and isinstance(event, QKeyEvent):
            scrolls = event.key() in _SCROLLING
            clears = event.key() == Qt.Key.Key_Escape and bool(self.box.text())
            if scrolls or clears or event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
                event.accept()
                if event.type() == QEvent.Type.KeyPress and scrolls:
                    self.verticalScrollBar().triggerAction(_SCROLLING[Qt.Key(event.key())])
                elif event.type() == QEvent.Type.KeyPress and clears:
                    self.box.clear()
                return True
        return super().eventFilter(watched, event)

    def _show_key(self) -> None:
        self.box.setPlaceholderText(f"Look up a rule or an item  {key_of(self._opener)}")

    def _place_box(self) -> None:
        high, margin = self.box.sizeHint().height(), theme.px(12)
        if self.viewportMargins().top() != high + 4:
            self.setViewportMargins(0, high + 4, 0, 0)
        self.box.setGeometry(margin, 4, self.viewport().width() - 2 * margin, high)

    def _search(self) -> None:
        self._most, self._written = AT_FIRST, None
        self.refresh()

    def _findings(self, typed: str) -> str:
        from tephra_desk.gui import book_pdf

        desk = self._session.desk
        self.found = desk.game.look_up(typed, desk.documents)
        linked, more = book_pdf.linked() is not None, len(self.found) - self._most
        written = [_finding(entry, linked=linked) for entry in self.found[: self._most]]
        written += [f"<p>{_link('more', '', f'Show {more} more')}</p>"] * (more > 0)
        return "".join(written) or _dim("Nothing has those words. Try fewer, or others.")

    def _follow(self, address: QUrl) -> None:
        match address.scheme():
            case "find":
                self.look_up(address.path())
            case "pdf":
                self.ask_for_pdf()
            case "page":
                self._open_page(int(address.path()))
            case "more":
                scrolled, self._most = self.verticalScrollBar().value(), len(self.found)
                self.refresh()
                self.verticalScrollBar().setValue(scrolled)

    def _open_page(self, page: int) -> None:
        from tephra_desk.gui import book_pdf

        try:
            if link := book_pdf.linked():
                self._session.said.emit(book_pdf.open_at(link, page))
        except BadInputError as problem:
            self._session.said.emit(str(problem))
            self.ask_for_pdf()


def _link(scheme: str, path: object, words: str) -> str:
    style = f"color:{theme.css('brass')}"
    return f'<a href="{scheme}:{path}" style="{style}">{words.replace(" ", "&nbsp;")}</a>'


def _dim(markup: str) -> str:
    return f'<span style="color:{theme.css("dim")}">{markup}</span>'


def _contents(contents: Mapping[str, Mapping[str, str]]) -> str:
    lines = []
    for heading, searches in contents.items():
        links = [
            _link("pdf" if typed == LINK_PDF else "find", typed, label)
            for label, typed in searches.items()
        ]

        lines.append(
            f'<p style="margin:0 0 8px 0"><b>{heading}</b><br>{_dim(" · ").join(links)}</p>'
        )
    return "".join(lines)


def _finding(entry: Entry, *, linked: bool) -> str:
    page = f"p. {entry.page}" * bool(entry.page)
    page = _link("page", entry.page, page) if linked and page else page.replace(" ", "&nbsp;")
    about = " · ".join(filter(None, (escape(entry.sort), entry.support, page)))
    terms = {
        term: f"{_dim(escape(term).replace(' ', '&nbsp;') + ':')}&nbsp;{escape(words)}"
        for term, words in entry.terms.items()
    }
    tiers = [terms.pop(term) for term in list(terms) if term.startswith("Tier ")]
    style = f"color:{theme.css('brass')};font-weight:600"
    lines = (
        f'<span style="{style}">{escape(entry.name)}</span>&nbsp; {_dim(about)}',
        *map(escape, entry.summary.splitlines()),
        _dim(" · ").join(terms.values()),
        *tiers,
    )
    return f'<p style="margin:0 0 11px 0">{"<br>".join(filter(None, lines))}</p>'


def listed_entry(name: str, aside: str, body: str, *, marked: bool) -> str:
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
