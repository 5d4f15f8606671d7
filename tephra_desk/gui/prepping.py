"""What Prep's actions do. Dialogs and printing are imported when they are first used."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from tephra_desk.gui import quick
from tephra_desk.gui.file_dialogs import ask_to_open, write_file
from tephra_desk.gui.widgets import popup
from tephra_desk.prep import encounters, journal, library, party
from tephra_desk.prep.records import ENCOUNTERS, PAGES
from tephra_desk.table import commands

if TYPE_CHECKING:
    from tephra_desk.gui.printing.printout import Printout
    from tephra_desk.gui.window import Window

MOST_CARDS = 200


def go_to_prep(window: "Window") -> None:
    window.session.go(window.last_prep_page)


def muster(window: "Window") -> None:
    desk = window.session.desk
    missing = party.missing_from(desk.documents, desk.fight_id, desk.fight)
    window.session.perform(commands.Muster(party=tuple(missing)))


def refit(window: "Window") -> None:
    desk = window.session.desk
    sheets = {member.origin: member.sheet for member in party.members(desk.documents)}
    entries = library.sheets_behind(desk.documents, desk.fight)
    taken = library.as_taken(desk.documents, desk.script_steps())
    were = {key: sheet for key, sheet in taken.items() if key in entries}
    window.session.perform(commands.Refit(sheets=sheets | entries, were=were))


def launch(window: "Window") -> None:
    """A fight that is under way is never hidden behind a fresh one unasked."""
    session = window.session
    running = {key: fight for key, fight in session.desk.fights().items() if fight.running}
    paused = [key for key, fight in running.items() if fight.encounter == session.desk.stage.id]
    if not paused:
        _launch_afresh(window)
        return
    menu = popup.new_menu(window)
    for key in reversed(paused):
        label = f"Go back to {running[key].title}, paused in round {running[key].round}"
        popup.add_entry(menu, label, partial(session.go, "play", key))
    popup.add_entry(menu, "Start it afresh, as another fight", partial(_launch_afresh, window))
    popup.open_under(menu, window.action.prompt.title)


def _launch_afresh(window: "Window") -> None:
    window.session.leaving.emit()
    if waiting := _prepared(window).waiting():
        window.session.go("play", waiting)
    else:
        window.session.do(lambda _: _prepared(window).launch())
    if window.session.workspace == "play":
        quick.next_turn(window)


def copy_encounter(window: "Window") -> None:
    window.session.do(lambda _: _prepared(window).copy())


def delete_encounter(window: "Window") -> None:
    window.session.do(lambda _: _prepared(window).removal())


def step_encounter(window: "Window", by: int) -> None:
    desk = window.session.desk
    keys = list(desk.documents.all(ENCOUNTERS))[::-1]
    if desk.stage.id in keys:
        window.session.go("encounters", keys[(keys.index(desk.stage.id) + by) % len(keys)])


def keep_in_library(window: "Window") -> None:
    sheet = window.session.selection[0].sheet
    window.session.do(lambda documents: library.keep(documents, sheet))


def clone(window: "Window") -> None:
    """The clone is nobody on the stage, so saving adds it, and cancelling leaves nothing."""
    session = window.session
    one = session.selection[0]
    name = library.free_name(session.desk.documents, one.sheet.name)
    session.front.edit(window, replace(one, id=0, name=name, sheet=replace(one.sheet, name=name)))


def choose_portrait(window: "Window") -> None:
    from tephra_desk.gui.pictures import IMAGES, read_portrait

    session, key = window.session, window.library.key

    def use(path: Path) -> str:
        picture = read_portrait(path)
        chore = library.with_portrait(session.desk.documents, key, picture)
        if not session.apply(chore, session.interview()):
            return ""
        window.stat_block.scroller.verticalScrollBar().setValue(0)
        return str(chore.log[0])

    ask_to_open(window, "Portrait", IMAGES, Path.home(), lambda p: session.attempt(lambda: use(p)))


def drop_portrait(window: "Window") -> None:
    window.session.do(lambda documents: library.with_portrait(documents, window.library.key, None))


def new_page(window: "Window") -> None:
    window.session.do(journal.create)
    window.attend_to("Page")


def delete_page(window: "Window") -> None:
    window.session.do(lambda documents: journal.removal(documents, window.session.page))


def draft_recap(window: "Window") -> None:
    from tephra_desk.prep.recap import draft

    session = window.session
    session.leaving.emit()
    documents = session.desk.documents
    night, page = session.page, documents.get(PAGES, session.page)
    recap = draft(documents, page.date) if page else ""
    if not recap:  # The page is older than any play, so tonight is meant.
        night = journal.tonight(documents) or journal.today().isoformat()
        recap = draft(documents, journal.today())
    key = journal.recap_of(night)
    if not recap:
        session.said.emit("No fight has been played, so there is nothing to recap.")
    elif (drafted := documents.get(PAGES, key)) and drafted.text.rstrip().endswith(recap):
        session.go("journal", key)
    else:
        session.do(lambda documents: journal.with_recap(documents, night, recap))


def copy_page(window: "Window") -> None:
    session = window.session
    session.leaving.emit()
    text = session.desk.documents.all(PAGES)[session.page].text
    QApplication.clipboard().setText(journal.with_links(text, str))
    what = "The recap" if journal.is_recap(session.page) else "Your own page, with all its notes,"
    session.said.emit(f"{what} is on the clipboard.")


def export_journal(window: "Window") -> None:
    window.session.leaving.emit()
    desk = window.session.desk

    def export(path: Path) -> str:
        write_file(path, journal.as_markdown(desk.documents, desk.saga.path.stem).encode())
        return f"The journal is exported as {path.name}."

    start = desk.saga.path.with_suffix(".md")
    window.files.ask_to_save("Export the journal", "Markdown (*.md)", start, export)


def print_cards(window: "Window") -> None:
    from tephra_desk.gui.printing.fallback import stat_cards

    session = window.session
    kinds = {one.sheet.name: one.sheet for one in session.fight.combatants}
    sheets = window.library.listed() if session.workspace == "library" else list(kinds.values())
    if len(sheets) > MOST_CARDS:
        session.said.emit(f"At most {MOST_CARDS} cards are printed at once. Narrow the list.")
    else:
        preview(window, stat_cards(session.front.paper(), sheets))


def print_fallback(window: "Window") -> None:
    from tephra_desk.gui.printing.fallback import fallback_sheet
    from tephra_desk.gui.printing.plan import plan_of

    window.session.leaving.emit()
    desk = window.session.desk
    fight = desk.fight
    if not desk.playing:
        launched = _prepared(window).launch()
        fight = desk.preview(launched, window.session.interview(), new_fight=True).fight
    texts = encounters.Prepared(desk.documents, fight.encounter).encounter
    paper, plan = window.session.front.paper(), plan_of(window.session, fight)
    preview(window, fallback_sheet(paper, fight, texts.read_aloud, texts.notes, plan))


def preview(window: "Window", printout: "Printout") -> None:
    from tephra_desk.gui.printing.preview import PrintPreview

    PrintPreview(window, printout).show()


def _prepared(window: "Window") -> encounters.Prepared:
    return encounters.Prepared(window.session.desk.documents, window.session.desk.stage.id)
