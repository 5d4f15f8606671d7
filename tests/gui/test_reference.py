"""The Rules panel, and the narrator's own PDF. No real viewer is started."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QDesktopServices

from tephra_desk.core.errors import BadInputError
from tephra_desk.gui import book_pdf
from tephra_desk.gui.book_pdf import BookLink
from tephra_desk.gui.dialogs.book_link import BookLinkDialog
from tephra_desk.gui.tephra.front import FRONT
from tephra_desk.rulesets.tephra import catalog


@pytest.fixture
def opened(monkeypatch):
    """What the system was asked to open or to start."""
    asked = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda u: not asked.append(u.toLocalFile()))
    monkeypatch.setattr(book_pdf, "start", lambda *command: not asked.append(command))
    monkeypatch.setattr(book_pdf, "default_viewer", lambda: "okular")
    return asked


@pytest.fixture
def pdf(tmp_path):
    path = tmp_path / "My {guide} & more.pdf"
    path.write_bytes(b"%PDF-1.4\n")
    return path


def click_link(narrator, address):
    rules = narrator.window.rules
    size = rules.viewport().size()
    points = (QPoint(x, y) for y in range(0, size.height(), 6) for x in range(0, size.width(), 6))
    narrator.click(rules.viewport(), next(p for p in points if rules.anchorAt(p) == address))


def test_it_answers_as_the_narrator_types(narrator):
    rules, before = narrator.window.rules, narrator.fight
    narrator.press("Ctrl+/")
    narrator.type("crimsn wea")
    narrator.press("Down", "Enter")
    text = rules.toPlainText()
    assert text.startswith("Crimson Weapon  Frenzy · specialty · automated · p. 95")
    assert "Cost: attack +1 AP · Resist: Brute, tiers down" in text
    assert (narrator.fight, narrator.session.selected.name) == (before, "Ada")
    narrator.press("Esc")
    assert rules.box.text() == ""
    narrator.press("Esc", "N")
    assert narrator.active == "Bram"


def test_the_contents_lead_to_searches(narrator):
    narrator.press("Ctrl+/")
    click_link(narrator, "find:skill")
    rules = narrator.window.rules
    assert "Gadgetry" not in rules.toPlainText()
    rules.verticalScrollBar().setValue(rules.verticalScrollBar().maximum())
    click_link(narrator, "more:")
    assert "Making explosives, eyewear and trinkets." in rules.toPlainText()


@pytest.mark.parametrize("heading", ["Rules", "Characters", "Gear", "Crafts"])
def test_each_heading_of_the_contents_finds_its_own(heading):
    for label, typed in FRONT.contents[heading].items():
        sorts = [entry.sort.lower() for entry in catalog.search(typed)[:6]]
        assert sum(label[:4].lower() in sort for sort in sorts) >= 3, (label, sorts)


def test_a_linked_pdf_opens_at_the_page(narrator, opened, pdf):
    narrator.press("Ctrl+/")
    click_link(narrator, "pdf:")
    dialog = narrator.window.findChild(BookLinkDialog)
    narrator.activate(dialog)
    narrator.press("Enter")
    assert dialog.message.text() == "Choose the file first."
    narrator.click_button("Choose", dialog)
    narrator.choose_file(pdf)
    narrator.activate(dialog)
    dialog.opener.setCurrentIndex(0)
    narrator.click(dialog.landmark)
    narrator.type("15")
    narrator.press("Enter")
    narrator.relaunch()
    narrator.press("Ctrl+/")
    narrator.type("drowning")
    click_link(narrator, "page:22")
    assert opened == [("okular", ["--page", "24", str(pdf)])]
    pdf.unlink()
    click_link(narrator, "page:22")
    assert len(opened) == 1
    assert narrator.window.findChild(BookLinkDialog).isVisible()


def test_an_unknown_viewer_gets_the_file_and_the_narrator_the_page(opened, pdf, monkeypatch):
    monkeypatch.setattr(book_pdf, "default_viewer", lambda: None)
    assert "turn to page 20" in book_pdf.open_at(BookLink(pdf, -2, in_browser=False), 22)
    assert opened == [pdf.as_posix()]


def test_a_browser_is_redirected_to_the_page(opened, pdf, home):
    book_pdf.open_at(BookLink(pdf, 1, in_browser=True), 22)
    signpost = home / "data" / "book.html"
    assert opened == [signpost.as_posix()]
    assert f'url={pdf.as_uri()}#page=23"' in signpost.read_text()


@pytest.mark.parametrize(("name", "data"), [("run.sh", b"%PDF"), ("guide.pdf", b"#!/bin/sh")])
def test_nothing_but_a_pdf_is_opened(opened, tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(BadInputError, match="is not a PDF"):
        book_pdf.open_at(BookLink(tmp_path / name), 1)
    assert opened == []
