"""The journal's panels: its pages, the page being written, and how that reads."""

from typing import TYPE_CHECKING
from urllib.parse import quote, unquote

from PySide6.QtCore import QByteArray, QStringListModel, Qt, QUrl
from PySide6.QtGui import QKeyEvent, QTextCharFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QCompleter, QTextBrowser

from tephra_desk.gui import prep_actions, theme
from tephra_desk.gui.cards.matching import best_matches
from tephra_desk.gui.links import follow
from tephra_desk.gui.prep.panel import MARGINS, PrepPanel
from tephra_desk.gui.session import Session
from tephra_desk.gui.widgets.boxes import column
from tephra_desk.gui.widgets.saved_text import SavedText
from tephra_desk.gui.widgets.table import Table
from tephra_desk.gui.widgets.text import ShortLabel
from tephra_desk.prep import journal
from tephra_desk.prep.records import PAGES, Page
from tephra_desk.saga.documents import new_id

if TYPE_CHECKING:
    from tephra_desk.gui.window import Window

_ADVICE = "Write in Markdown. Type [[ to link to an NPC, an adventurer or an encounter."
_MARKDOWN = QTextDocument.MarkdownFeature
_MOST_SUGGESTED = 8


def open_page(session: Session) -> Page:
    """The latest if none is chosen; in an empty journal, a blank that writing will make."""
    documents = session.desk.documents
    if session.page not in documents.all(PAGES):
        spare = session.page if session.page and not journal.is_recap(session.page) else new_id()
        session.page = next(reversed(journal.own_pages(documents)), spare)
    return documents.get(PAGES, session.page) or journal.blank(documents)


class PagesPanel(PrepPanel):
    workspaces = ("journal",)

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._keys: list[str] = []
        self.table = Table("Pages", {"Title": 0, "Date": 104})
        deeds = (prep_actions.NEW_PAGE, prep_actions.DELETE_PAGE, prep_actions.AS_MARKDOWN)
        self.setLayout(column(self.table, self.buttons(*deeds), margins=MARGINS))
        self.table.chosen.connect(lambda place: self.session.go("journal", self._keys[place]))

    def refresh(self) -> None:
        open_page(self.session)
        pages, page = journal.pages(self.session.desk.documents), self.session.page
        self._keys = list(pages)[::-1]
        cells = [[pages[key].title, pages[key].date.isoformat()] for key in self._keys]
        self.table.present(cells, self._keys.index(page) if page in pages else -1)
        self.main.action_set.refresh()


class PagePanel(PrepPanel):
    workspaces = ("journal",)

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._title = ShortLabel(face="title")
        self._for_players = ShortLabel(tone="dim")
        self._for_players.setText("For the players. Your own notes are on the night's page.")
        self.editor = _Editor(self.session)
        deeds = self.buttons(prep_actions.RECAP, prep_actions.HEADING, prep_actions.COPY_PAGE)
        self.setLayout(column(self._title, self._for_players, self.editor, deeds, margins=MARGINS))
        self.setFocusProxy(self.editor)

    def refresh(self) -> None:
        page, key = open_page(self.session), self.session.page
        self._title.setText(page.title)
        self._for_players.setVisible(journal.is_recap(key))
        self.editor.present(
            key, page.text, lambda saga, text: journal.amended(saga, key, text=text)
        )


class PreviewPanel(PrepPanel):
    workspaces = ("journal",)

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self.page = _Page()
        self.page.anchorClicked.connect(self._follow_link)
        self.setLayout(column(self.page, margins=MARGINS))

    def refresh(self) -> None:
        known = {hit.title.casefold() for hit in self.session.search.linkable()}

        def link(name: str) -> str:
            words = journal.literal(name)
            return f"[{words}](saga:{quote(name)})" if name.casefold() in known else f"*{words}*"

        bar = self.page.verticalScrollBar()
        scrolled, markdown = bar.value(), journal.with_links(open_page(self.session).text, link)
        features = _MARKDOWN.MarkdownDialectGitHub | _MARKDOWN.MarkdownNoHTML
        self.page.document().setMarkdown(journal.with_line_breaks(markdown), features)
        _typeset(self.page.document())
        bar.setValue(scrolled)

    def _follow_link(self, link: QUrl) -> None:
        name = unquote(link.toEncoded().toStdString().removeprefix("saga:"))
        if link.scheme() == "saga" and (hit := self.session.search.named(name)):
            follow(self.session, hit)


def _typeset(document: QTextDocument) -> None:
    """Markdown ignores style sheets, so headings and spacing are set here."""
    block = document.begin()
    while block.isValid():
        cursor, shape = QTextCursor(block), block.blockFormat()
        shape.setTopMargin(theme.px(14 if shape.headingLevel() else 3 if block.textList() else 7))
        shape.setBottomMargin(0)
        cursor.setBlockFormat(shape)
        if shape.headingLevel():
            heading = QTextCharFormat()
            heading.setFont(theme.font("title" if shape.headingLevel() < 3 else "heading"))
            heading.setForeground(theme.colour("brass"))
            cursor.movePosition(
                QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor
            )
            cursor.setCharFormat(heading)
        block = block.next()


class _Page(QTextBrowser):
    """Loads no image and opens no address: a page can name any file on the laptop."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setPlaceholderText("The page appears here as you write.")
        self.setAccessibleName("The page as it reads")

    def loadResource(self, kind: int, name: QUrl | str) -> QByteArray:
        return QByteArray()


class _Editor(SavedText):
    """Suggests names after `[[`."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, "The page's text", _ADVICE)
        self._names = QStringListModel(self)
        self._completer = QCompleter(self._names, self)
        self._completer.setWidget(self)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.activated.connect(self._complete)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        listing = self._completer.popup()
        assert listing is not None
        if listing.isVisible() and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._complete(listing.currentIndex().data())
            listing.hide()
            return
        super().keyPressEvent(event)
        begun = self._link_begun() if event.key() != Qt.Key.Key_Escape else None
        titles = (
            {} if begun is None else {h.title: h.title for h in self._session.search.linkable()}
        )
        matches = list(best_matches(begun or "", titles))[:_MOST_SUGGESTED]
        if not matches:
            listing.hide()
            return
        self._names.setStringList(matches)
        listing.setObjectName("matches")
        self._completer.complete(self.cursorRect().adjusted(0, 0, theme.px(260), theme.px(6)))
        listing.setCurrentIndex(self._completer.completionModel().index(0, 0))

    def _link_begun(self) -> str | None:
        cursor = self.textCursor()
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
        _, opened, begun = cursor.selectedText().rpartition("[[")
        return begun if opened and "]" not in begun else None

    def _complete(self, name: str) -> None:
        begun = self._link_begun()
        if begun is not None:
            for _ in begun:
                self.textCursor().deletePreviousChar()
            self.insertPlainText(f"{name}]]")
