"""The card that adds combatants: from the fight, the party or the library, or by name alone."""

import re
from typing import Any

from msgspec.structs import replace

from tephra_desk.core.wording import singular
from tephra_desk.gui.cards.form import Form, titled
from tephra_desk.gui.cards.matching import best_matches
from tephra_desk.gui.session import Session
from tephra_desk.prep import library, party
from tephra_desk.prep.describing import described_as
from tephra_desk.table import commands
from tephra_desk.table.state import Veteran
from tephra_desk.table.terms import ROLES, Role

Known = dict[str, commands.Add | Veteran]
_NEW = ""
_MOST_SHOWN = 12
_LONGEST_NICKNAME = 3  # "Cy" is somebody new, though a later word of some name begins so.
_COUNT_FIRST = re.compile(r"(?P<count>[0-9]+)\s*(?:[x×]\s)?(?!(?:st|nd|rd|th)\b)(?P<name>.*)")
_COUNT_LAST = re.compile(r"(?P<name>.*?)\s[x×](?P<count>[0-9]+)")


def add(form: Form) -> commands.Add | commands.Muster:
    in_camp = form.session.workspace == "party"
    form.title("Add to the party" if in_camp else "Add to the fight")
    typed = form.text("Who", "a name" if in_camp else "a name, or 6 thugs", first=True)
    counted = _COUNT_LAST.fullmatch(typed) or _COUNT_FIRST.fullmatch(typed)
    name, count = (counted["name"].strip(), int(counted["count"])) if counted else (typed, 1)
    if "known" not in form.values:
        form.values["known"] = known_kinds(form.session)
    known: Known = form.values["known"]
    kind = _which_kind(form, known, name, count, new_first=in_camp)
    role: Role = "adventurer" if in_camp else "adversary"
    found = known[kind] if kind else _new(form, singular(name) if count > 1 else name, role)
    if isinstance(found, Veteran):
        return commands.Muster(party=(replace(found, out=False),))
    if in_camp:
        return replace(found, count=count, squad="")
    squads: dict[str | None, str] = {None: "As a new squad"} if count > 1 else {}
    squads[""] = "With separate turns" if count > 1 else "With a separate turn"
    squads |= {each.squad: f"Into {each.squad}" for each in form.fight.combatants if each.squad}
    squad = form.pick("Squad", "Q", squads, next(iter(squads))) if len(squads) > 1 else ""
    hidden = form.switch("Hidden", "H", hint="Hidden from the players.")
    return replace(found, count=count, squad=squad, hidden=hidden)


def filled_in(known: Known, count: int, name: str, kind: str | None) -> dict[str, Any]:
    """The card's values for so many of a known kind, or else of a new one with this name."""
    name = kind or name
    return {"Who": f"{name} x{count}", "known": known, "searched": name, "Kind": kind or _NEW}


def known_kinds(session: Session) -> Known:
    """By name: missing members of the party, then those in the fight, then the library."""
    desk, known = session.desk, Known()
    if desk.playing:
        missing = party.missing_from(desk.documents, desk.fight_id, desk.fight)
        known |= {member.sheet.name: member for member in missing}
    members = {member.origin for member in party.members(desk.documents)}
    entries = library.named_entries(desk.documents)
    for one in desk.fight.combatants:
        if not one.is_adventurer and one.origin not in members:
            listed_as, entry = entries.get(one.origin, (one.sheet.name, one.sheet))
            name = listed_as if entry.name == one.sheet.name else one.sheet.name
            known.setdefault(name, commands.Add(sheet=one.sheet, origin=one.origin))
    for key, (name, sheet) in sorted(entries.items(), key=lambda pair: len(pair[1][1].name)):
        known.setdefault(name, commands.Add(sheet=sheet, origin=key))
    return known


def _which_kind(form: Form, known: Known, name: str, count: int, *, new_first: bool) -> str:
    names = {kind: kind for kind in known}
    found = best_matches(singular(name) if count > 1 else name, names) or best_matches(name, names)
    found = found or best_matches(singular(name), names)
    alike = [] if found or new_first else kinds_described_as(name, known)
    found = found or {kind: kind for kind in alike}
    labels: dict[str | None, str] = {kind: kind for kind in list(found)[:_MOST_SHOWN]}
    if name and name not in known:
        new: dict[str | None, str] = {_NEW: f"New: {singular(name) if count > 1 else name}"}
        stem = singular(name).casefold()
        begun = {k: label for k, label in labels.items() if label.casefold().startswith(stem)}
        begun |= {k: label for k, label in labels.items() if f" {stem} " in f" {label.casefold()} "}
        if len(alike) == 1 or (len(labels) == 1 and len(stem) > _LONGEST_NICKNAME):
            begun = dict(labels)
        labels = ({} if new_first else begun) | new | labels
    elif new_first and not name:
        labels = {}
    if form.values.get("searched", "") != name:
        form.values.pop("Kind", None)
        form.values["searched"] = name
    hints = {kind: known[kind].sheet.description if kind else "" for kind in labels}
    first = next(iter(labels), None) if name else None
    kind = form.options("Kind", labels, first, hints=hints, numbered=False)
    several = "" if new_first else ", with a count before it if there are several"
    return form.need(kind, f"Type a name{several}. A name is enough.")


def kinds_described_as(name: str, known: Known) -> list[str]:
    return described_as(name, {kind: each.sheet for kind, each in known.items()})


def _new(form: Form, name: str, usual: Role) -> commands.Add:
    plain = form.session.desk.game.rules.sheet_type(name[:1].upper() + name[1:])
    role = form.pick("Role", "R", titled(ROLES), usual)
    hp = form.number("HP", default=plain.hp) or 0
    return commands.Add(sheet=form.session.front.armed(form, replace(plain, role=role, hp=hp)))
