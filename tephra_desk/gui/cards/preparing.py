"""Cards for encounters, pages of the journal, and NPCs made up on the spot."""

from datetime import date

from tephra_desk.gui.cards.form import Form, IncompleteError
from tephra_desk.gui.cards.rewards import money
from tephra_desk.prep import encounters, journal
from tephra_desk.prep.records import ENCOUNTERS, PAGES
from tephra_desk.stage import Chore


def new_encounter(form: Form) -> Chore:
    form.title("A new encounter")
    documents = form.session.desk.documents
    usual = f"Encounter {len(documents.all(ENCOUNTERS)) + 1}"
    return encounters.create(documents, form.text("Title", usual, first=True) or usual)


def terms(form: Form) -> Chore:
    form.title("Rewards and surprise")
    desk = form.session.desk
    prepared = encounters.Prepared(desk.documents, desk.stage.id)
    now = prepared.encounter
    form.note = "After the fight, Award offers these. The money is for the whole party."
    return prepared.amended(
        f"Narrator sets the terms of {now.fight.title}.",
        experience=form.number("Experience", "X", first=True, filled=now.experience) or 0,
        money=money(form, now.money),
        treasure=form.text("Treasure", "an item", now.treasure),
        off_guard=form.switch("The party starts off-guard", "G", default=now.off_guard),
    )


def page_heading(form: Form) -> Chore:
    form.title("Title and date")
    documents, key = form.session.desk.documents, form.session.page
    page = documents.get(PAGES, key) or journal.blank(documents)
    title = form.text("Title", default=page.title, first=True) or page.title
    try:
        night = date.fromisoformat(form.text("Date", default=page.date.isoformat()))
    except ValueError:
        raise IncompleteError(f"Type the date as year-month-day: {page.date}.") from None
    return journal.amended(documents, key, title=title, date=night)
