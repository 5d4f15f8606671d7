"""Printouts, read from their laid-out pages, and the dialog that shows them."""

import re

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QLocale, QPointF, QRectF, Qt
from PySide6.QtGui import QPageRanges, QPdfWriter
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QWidget

from tephra_desk.gui import theme
from tephra_desk.gui.printing import preview
from tephra_desk.gui.printing.fallback import fallback_sheet, stat_cards
from tephra_desk.gui.printing.printout import PAPERS, size_of, usual_paper
from tephra_desk.gui.tephra.printing.pages import narrators_screen
from tephra_desk.gui.tephra.printing.paper import PAPER
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.carry_over import fresh
from tephra_desk.rulesets.tephra.sheet import Sheet, Weapon
from tephra_desk.rulesets.tephra.state import Carried, Cover, Effect, Field, Fight

GUARD = Sheet(
    "Guard",
    role="adversary",
    hp=31,
    evade=1,
    accuracy=2,
    armor="heavy",
    weapons=(Weapon("heavy firearm", "Rifle", accuracy=1),),
    specialties=("Bounding Lunge", "Unheard Of"),
    tactics="Holds the gate.",
)
either_paper = pytest.mark.parametrize("paper", PAPERS)


@pytest.fixture(autouse=True)
def _in_ink(qapp):
    theme.apply(qapp, "ink", theme.USUAL_TEXT_SIZE)


@pytest.fixture
def shown(qtbot):
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    window = QWidget()
    qtbot.addWidget(window)

    def show(printout):
        dialog = preview.PrintPreview(window, printout)
        dialog.show()
        return dialog

    return show


def laid_out(printout, paper="A4"):
    """The pages, once nothing is found to overlap or to leave the paper."""
    layout = printout.layout(paper)
    pages = printout.pages(layout)
    for page in pages:
        areas = [placed.area.adjusted(2, 2, -2, -2) for placed in page]
        for place, area in enumerate(areas):
            assert QRectF(QPointF(), size_of(layout)).adjusted(72, 72, -72, -72).contains(area)
            assert not any(area.intersects(other) for other in areas[:place])
        for placed in page:
            assert placed.block.document.size().width() <= placed.block.wide + 4
    return pages


def words(placed):
    return " ".join(placed.block.document.toPlainText().replace("\u200b", "").split())


def blocks(printout):
    return [words(placed) for page in laid_out(printout) for placed in page]


def crowd(count):
    return Fight(combatants=tuple(fresh(n, f"Guard {n}", GUARD) for n in range(1, count + 1)))


def page_sizes(pdf):
    boxes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf)
    return [(round(float(wide)), round(float(high))) for wide, high in boxes]


def test_a_card_counts_armor_and_gives_every_tier():
    card = blocks(stat_cards(PAPER, [GUARD]))[0]
    assert "15 Speed" in card
    assert "Heavy armor Eva −2 Def +0 4 | 8 | 12 | 16" in card
    assert "Rifle (2 AP) Acc +3 6 | 12 | 18 | 24" in card
    assert "Bounding Lunge" in card
    assert book().specialties["Bounding Lunge"].summary in card
    assert "Specialties: Unheard Of Tactics: Holds the gate." in card


@either_paper
def test_cards_share_pages_and_stay_whole(paper):
    pages = laid_out(stat_cards(PAPER, [GUARD, *book().animals.values()] * 4), paper)
    cards = [placed for page in pages for placed in page if placed.block.framed]
    assert [(card.cut, card.scale) for card in cards] == [(None, 1)] * 16
    assert len(pages) <= 4


@either_paper
def test_an_overgrown_card_shrinks_and_its_notes_follow(paper):
    weapons = (Weapon("heavy melee", "M" * 60),) * 12
    sheet = Sheet("W" * 60, weapons=weapons, gear=("Long rope",) * 300, notes="Line\n" * 20)
    first, second = laid_out(stat_cards(PAPER, [sheet]), paper)[:2]
    assert first[0].scale < 1
    assert "Notes: After the cards." in words(first[0])
    assert "Line " * 19 + "Line" in map(words, first + second)


def test_the_narrators_words_stay_words():
    odd = "<b>x</b>&amp;"
    lists = dict.fromkeys(("specialties", "traits", "gear", "stories"), (odd,))
    texts = dict.fromkeys(("description", "tactics", "notes"), odd)
    sheet = Sheet(odd, weapons=(Weapon("light melee", odd),), skills={odd: 1}, **lists, **texts)
    one = replace(fresh(1, odd, sheet), squad=odd, stances=(Effect(odd),))
    printed = " ".join(blocks(fallback_sheet(PAPER, Fight(odd, combatants=(one,)), odd, odd)))
    on_the_card, in_the_row, title_footer_and_texts = 10, 3, 4
    assert printed.count(odd) == on_the_card + in_the_row + title_footer_and_texts


def test_the_fallback_sheet_holds_the_fight_as_it_stands():
    first, second, third = crowd(3).combatants
    hurt = {"hp": 7, "wounds": 9, "ap": 1, "effects": (Effect("bleeding", amount=4),)}
    combatants = (
        replace(first, priority=14, squad="Gate", weapons=(Carried(fired=1),), **hurt),
        replace(second, hidden=True, cover=Cover("light", ("torso",)), arrives=3, out=True),
        replace(third, arrives=0, out=True),
    )
    fight = Fight("The gate", "running", 2, 1, combatants, field=Field("dim", "difficult"))
    top, *rest = blocks(fallback_sheet(PAPER, fight, "Rain falls.", "They can be bribed."))
    assert "Dim light: −2 accuracy and evade · Difficult terrain: −15 speed" in top
    assert top.count("speed") == 1
    assert [row for row in rest if re.search(r"Guard \d", row)] == [
        "14 Guard 1 ▶ Acting · Squad: Gate ■■□ 7 / 31 9 / 12 "
        "Bleeding 4, 1 AP to end Rifle: not readied",
        "Guard 2 Arrives in round 3 · Hidden □□□ 31 / 31 12 / 12 Light cover, +4 evade (torso)",
        "Guard 3 Arrives on your word □□□ 31 / 31 12 / 12",
    ]
    bleeding = f"Bleeding: {book().statuses['bleeding'].summary}"
    assert {"Rain falls.", "They can be bribed.", bleeding} <= set(rest)
    assert sum("Holds the gate." in block for block in rest) == 1


def test_an_altered_copy_has_a_card_of_its_own():
    *others, last = crowd(3).combatants
    fight = Fight(combatants=(*others, replace(last, sheet=replace(GUARD, hp=50))))
    usual, altered = (
        card for card in blocks(fallback_sheet(PAPER, fight, "", "")) if "Tactics" in card
    )
    assert "For Guard 1 and Guard 2 3 AP 31 HP" in usual
    assert "For Guard 3 3 AP 50 HP" in altered


@either_paper
def test_a_long_tracker_repeats_its_header(paper):
    pages = laid_out(fallback_sheet(PAPER, crowd(40), "", ""), paper)
    assert words(pages[1][0]).startswith("PRI COMBATANT")
    names = re.findall(r"Guard (\d+)", " ".join(words(placed) for p in pages for placed in p))
    assert names == [str(n) for n in range(1, 41)]


@either_paper
def test_long_notes_go_on_overleaf_without_losing_a_line(paper):
    pages = laid_out(fallback_sheet(PAPER, Fight(), "", "Many words. " * 1500), paper)
    parts = [placed for page in pages for placed in page if placed.cut]
    tops, bottoms = zip(*(part.cut for part in parts), strict=True)
    assert len(parts) > 1
    assert tops == (0, *bottoms[:-1])
    assert bottoms[-1] == pytest.approx(parts[0].block.high, abs=2)


@pytest.mark.parametrize(("paper", "size"), [("A4", (842, 595)), ("Letter", (792, 612))])
def test_the_screen_is_one_legible_landscape_page(paper, size):
    assert page_sizes(narrators_screen().pdf(paper)) == [size]
    (page,) = laid_out(narrators_screen(), paper)
    assert min(placed.scale for placed in page) > 0.8
    printed, rules = " ".join(map(words, page)), book()
    wanted = [
        *rules.actions,
        *(rules.locations[p.location].fatal.summary for p in rules.bodies["humanoid"].parts),
    ]
    wanted += [rules.statuses["prone"].summary, rules.cover["heavy"].example, "Class 6, ready 1"]
    assert [each for each in wanted if each not in printed] == []


@pytest.mark.parametrize(("locale", "paper"), [("en_US", "Letter"), ("en_GB", "A4"), ("C", "A4")])
def test_the_paper_follows_the_locale(locale, paper):
    before = QLocale()
    QLocale.setDefault(QLocale(locale))
    found = usual_paper()
    QLocale.setDefault(before)
    assert found == paper


def test_the_preview_is_black_on_white_in_the_dark_theme(shown):
    dialog = shown(stat_cards(PAPER, [Sheet("W" * 10)]))
    image = dialog.view.viewport().grab().toImage()
    name = {image.pixelColor(x, y).name() for x in range(70, 170) for y in range(65, 85)}
    assert {"#000000", "#ffffff"} <= name
    assert not dialog.isModal()


def save_as(dialog, path):
    dialog.save_button.click()
    chooser = dialog.findChild(QFileDialog)
    offered = chooser.selectedFiles()[0]
    chooser.fileSelected.emit(str(path))
    chooser.reject()
    return offered


def test_saving_uses_the_chosen_paper(shown, tmp_path):
    dialog = shown(fallback_sheet(PAPER, replace(crowd(30), title="Act 1: in/out?"), "", ""))
    dialog.paper.setCurrentText("Letter")
    assert save_as(dialog, tmp_path / "fight.pdf").endswith("/Act 1 in out.pdf")
    assert page_sizes((tmp_path / "fight.pdf").read_bytes()) == [(612, 792)] * 2
    assert (dialog.count.text(), dialog.message.text()) == ("2 pages", "Saved as fight.pdf.")


def test_a_failed_save_says_why(shown, tmp_path):
    dialog = shown(stat_cards(PAPER, [GUARD]))
    save_as(dialog, tmp_path / "gone" / "guard.pdf")
    assert dialog.message.text().startswith("Could not write guard.pdf")


@pytest.mark.parametrize(
    ("chosen", "count", "message"),
    [("", 2, "Sent to the printer."), ("2", 1, "Sent to the printer."), ("9", 0, "Nothing was")],
)
def test_printing_sends_the_chosen_pages(shown, tmp_path, monkeypatch, chosen, count, message):
    tray = tmp_path / "tray.pdf"
    tray.touch()

    class Printer(QPdfWriter):
        """Keeps the test away from real printers."""

        PrinterMode = preview.QPrinter.PrinterMode
        setDocName = QPdfWriter.setTitle

        def __init__(self, _mode):
            super().__init__(str(tray))
            self.setPageRanges(QPageRanges.fromString(chosen))

        def setFullPage(self, _whole):
            pass

    monkeypatch.setattr(preview, "QPrinter", Printer)
    monkeypatch.setattr(preview, "QPrintDialog", lambda _printer, parent: QDialog(parent))
    dialog = shown(fallback_sheet(PAPER, crowd(30), "", ""))
    dialog.print_button.click()
    dialog.findChild(QDialog).accept()
    assert len(page_sizes(tray.read_bytes())) == count
    assert dialog.message.text().startswith(message)
