"""Opening the narrator's own PDF of the book at a page."""

import shutil
import sys
from dataclasses import dataclass
from html import escape
from pathlib import Path

from PySide6.QtCore import QProcess, QProcessEnvironment, QSettings, QUrl
from PySide6.QtGui import QDesktopServices

from tephra_desk import paths
from tephra_desk.core.errors import BadInputError

# A system hands its viewer the file alone, so these are started by name, with the page.
_VIEWERS = {
    "evince": ("--page-index={page}", "{file}"),
    "papers": ("--page-index={page}", "{file}"),
    "atril": ("--page-index={page}", "{file}"),
    "xreader": ("--page-index={page}", "{file}"),
    "okular": ("--page", "{page}", "{file}"),
    "zathura": ("--page={page}", "{file}"),
    "qpdfview": ("--unique", "{file}#{page}"),
    "mupdf": ("{file}", "{page}"),
}
_PATIENCE_MS = 1500


@dataclass(frozen=True)
class BookLink:
    file: Path
    offset: int = 0  # The PDF's page, less the book's.
    in_browser: bool = sys.platform != "linux"


def linked() -> BookLink | None:
    store = _store()
    file, offset = str(store.value("book/file", "")), str(store.value("book/offset"))
    if not file:
        return None
    number = int(offset) if offset.removeprefix("-").isdecimal() else 0
    return BookLink(Path(file), number, store.value("book/opener") == "browser")


def keep(link: BookLink | None) -> None:
    store = _store()
    store.remove("book")
    if link:
        store.setValue("book/file", str(link.file))
        store.setValue("book/offset", link.offset)
        store.setValue("book/opener", "browser" if link.in_browser else "viewer")
    store.sync()


def check(file: Path) -> None:
    """The system would run whatever it is handed, so it is only ever handed a PDF."""
    try:
        with file.open("rb") as opened:
            start = opened.read(1024)
    except (OSError, ValueError):
        raise BadInputError(f"Cannot read {file}. Choose your PDF again.") from None
    if file.suffix.lower() != ".pdf" or b"%PDF" not in start:
        raise BadInputError(f"{file.name} is not a PDF.")


def open_at(link: BookLink, page: int) -> str:
    """Says what was done."""
    check(link.file)
    file, sheet = link.file.absolute(), max(page + link.offset, 1)
    asked = f"Opening {file.name} at p. {page}."
    if link.in_browser:
        _hand_over(_signpost(file, sheet))
        return asked
    viewer = default_viewer()
    if viewer and start(viewer, [each.format(page=sheet, file=file) for each in _VIEWERS[viewer]]):
        return asked
    _hand_over(file)
    return f"Your viewer cannot be told a page: turn to page {sheet} of the PDF."


def default_viewer() -> str | None:
    """On Linux, the system's viewer of PDFs, if it is one that takes a page."""
    if sys.platform != "linux" or not shutil.which("xdg-mime"):
        return None
    query = _process("xdg-mime", ["query", "default", "application/pdf"])
    query.start()
    if not query.waitForFinished(_PATIENCE_MS):
        query.kill()
        query.waitForFinished()
    answer = bytes(query.readAllStandardOutput().data()).decode(errors="replace").lower()
    return next((name for name in _VIEWERS if name in answer and shutil.which(name)), None)


def start(program: str, arguments: list[str]) -> bool:
    started = _process(program, arguments).startDetached()
    return bool(started[0] if isinstance(started, tuple) else started)


def _process(program: str, arguments: list[str]) -> QProcess:
    process, environment = QProcess(), QProcessEnvironment.systemEnvironment()
    if getattr(sys, "frozen", False):  # Another program must not load this one's libraries.
        environment.insert("LD_LIBRARY_PATH", environment.value("LD_LIBRARY_PATH_ORIG"))
        environment.remove("QT_PLUGIN_PATH")
    process.setProcessEnvironment(environment)
    process.setProgram(program)
    process.setArguments(arguments)
    return process


def _signpost(file: Path, sheet: int) -> Path:
    """A system drops the `#page` from a file's address, but a browser follows a redirection."""
    address, page = escape(f"{file.as_uri()}#page={sheet}"), paths.own_folder() / "book.html"
    try:
        page.parent.mkdir(parents=True, exist_ok=True)
        page.write_text(
            f'<!doctype html><meta http-equiv="refresh" content="0;url={address}">'
            f'<a href="{address}">Page {sheet}</a>',
            encoding="utf-8",
        )
    except OSError as error:
        raise BadInputError(f"Could not write {page}: {error.strerror}.") from error
    return page


def _hand_over(file: Path) -> None:
    if not QDesktopServices.openUrl(QUrl.fromLocalFile(file)):
        raise BadInputError(f"This system has no program that opens {file.suffix} files.")


def _store() -> QSettings:
    return QSettings(str(paths.settings_file()), QSettings.Format.IniFormat)
