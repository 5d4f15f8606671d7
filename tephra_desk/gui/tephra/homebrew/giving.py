"""Putting homebrew into the hands of those on the stage."""

from tephra_desk.core.wording import listed
from tephra_desk.gui.tephra.typed import Session
from tephra_desk.prep.tephra.brewing.keeping import given, up_to_date
from tephra_desk.prep.tephra.records import Brew
from tephra_desk.rulesets.tephra.commands import Edit
from tephra_desk.rulesets.tephra.state import Combatant


def give(session: Session, one: Combatant, brew: Brew) -> str:
    sheet = given(session.desk.documents, one.sheet, brew)
    if sheet == one.sheet:
        return f"{one.name} already has {brew.name}."
    saved = session.apply(Edit(target=one.name, sheet=sheet), session.interview())
    return f"{one.name} now has {brew.name}." * saved


def updates(session: Session) -> list[Edit]:
    """For those in the fight who hold older copies. Those of one kind share an edit."""
    found = []
    waiting = list(session.fight.combatants) if session.desk.playing else []
    while waiting:
        sheet = waiting[0].sheet
        names = tuple(one.name for one in waiting if one.sheet == sheet)
        waiting = [one for one in waiting if one.name not in names]
        if (revised := up_to_date(session.desk.documents, sheet)) != sheet:
            found.append(Edit(target=names, sheet=revised))
    return found


def update_the_fight(session: Session) -> str:
    edits = updates(session)
    for edit in edits:
        session.perform(edit)
    names = listed(name for edit in edits for name in edit.target)
    return f"Brought up to date: {names}." if edits else "All the homebrew here is up to date."
