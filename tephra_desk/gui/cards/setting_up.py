"""Cards for who is in the fight, and for starting it."""

import re

from msgspec.structs import replace

from tephra_desk.gui.cards.form import Form, IncompleteError, titled
from tephra_desk.gui.cards.matching import best_matches
from tephra_desk.gui.session import Session
from tephra_desk.rulesets.tephra import commands, gear
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.roster import party_of
from tephra_desk.rulesets.tephra.sheet import Sheet, Weapon
from tephra_desk.rulesets.tephra.terms import ROLES

_NEW = ""
_MOST_SHOWN = 16
_COUNT_FIRST = re.compile(r"(?P<count>[0-9]+)\s*(?:[x×]\s)?(?!(?:st|nd|rd|th)\b)(?P<name>.*)")
_COUNT_LAST = re.compile(r"(?P<name>.*?)\s[x×](?P<count>[0-9]+)")


def add(form: Form) -> commands.Add:
    form.title("Add to the fight")
    typed = form.text("Who", "a name, or 6 thugs", first=True)
    counted = _COUNT_LAST.fullmatch(typed) or _COUNT_FIRST.fullmatch(typed)
    name, count = (counted["name"].strip(), int(counted["count"])) if counted else (typed, 1)
    if "known" not in form.values:
        form.values["known"] = _known_sheets(form.session)
    known: dict[str, Sheet] = form.values["known"]
    kind = _which_kind(form, known, name, count)
    sheet = known[kind] if kind else _new_sheet(form, _singular(name) if count > 1 else name)
    squads: dict[str | None, str] = {None: "As a new squad"} if count > 1 else {}
    squads[""] = "With separate turns" if count > 1 else "With a separate turn"
    squads |= {each.squad: f"Into {each.squad}" for each in form.fight.combatants if each.squad}
    squad = form.pick("Squad", "Q", squads, next(iter(squads))) if len(squads) > 1 else ""
    hidden = form.switch("Hidden", "H", hint="Hidden from the players.")
    return commands.Add(sheet=sheet, count=count, squad=squad, hidden=hidden)


def start(form: Form) -> commands.Start:
    form.title("Priority")
    form.alternative = ("As listed", {"as listed": True})
    return commands.Start(as_listed=form.values.get("as listed", False))


def roll_priority(form: Form) -> commands.RollPriority:
    form.title("Priority, rolled early")
    return commands.RollPriority()


def end_fight(form: Form) -> commands.EndFight:
    form.title("End the fight")
    form.note = "Damage and statuses stay. A breather comes next, or a new fight."
    return commands.EndFight()


def new_fight(form: Form) -> commands.NewFight:
    form.title("A new fight")
    usual = f"Fight {len(form.values.setdefault('fights', form.session.desk.fights())) + 1}"
    title = form.text("Title", usual, first=True) or usual
    party = party_of(form.fight)
    bring = bool(party) and form.switch("Bring the party as it stands", "P", default=True)
    form.note = f"{form.fight.title} is kept as it is, under Fight > Go to fight."
    return commands.NewFight(title=title, party=party if bring else ())


def squad(form: Form) -> commands.Group:
    form.title("Squad for")
    targets = form.targets()
    names = form.names(targets)
    existing = dict.fromkeys(each.squad for each in form.fight.combatants if each.squad)
    labels: dict[str | None, str] = {None: "A new squad", "": "Separate turns"}
    labels |= {name: f"Into {name}" for name in existing}
    name = form.options("Squad", labels, None, numbered=False)
    if name is None:
        usual = next(
            f"Squad {n}" for n in range(1, len(existing) + 2) if f"Squad {n}" not in existing
        )
        name = form.text("Name", usual, first=True) or usual
    return commands.Group(target=names, name=name)


def lead(form: Form) -> commands.Lead:
    form.title("A handler for")
    animal = form.need_target(form.target())
    labels: dict[str | None, str] = {None: "Acts alone"}
    labels |= {
        each.name: f"Led by {each.name}"
        for each in form.fight.combatants
        if each.id != animal.id and each.in_play and not (each.squad or each.handler)
    }
    handler = form.pick("Handler", "H", labels, None)
    form.note = "A led animal shares its handler's turn, and both pay for what it does (p. 82)."
    if handler is None and animal.handler is None:
        raise IncompleteError("Choose who leads it.")
    return commands.Lead(target=animal.name, handler=handler)


def _known_sheets(session: Session) -> dict[str, Sheet]:
    """Every stat block in the saga, this fight's first, and then the book's animals."""
    fights = [session.fight, *reversed(session.desk.fights().values())]
    here = {each.sheet.name for each in session.fight.combatants if each.is_adventurer}
    known: dict[str, Sheet] = {}
    for sheet in (*(e.sheet for f in fights for e in f.combatants), *book().animals.values()):
        if sheet.name not in here:
            known.setdefault(sheet.name, sheet)
    return known


def _which_kind(form: Form, known: dict[str, Sheet], name: str, count: int) -> str:
    names = {kind: kind for kind in known}
    found = best_matches(name, names) or best_matches(_singular(name), names)
    labels: dict[str | None, str] = {kind: kind for kind in list(found)[:_MOST_SHOWN]}
    if name and name not in known:
        labels[_NEW] = f"New: {_singular(name) if count > 1 else name}"
    if form.values.get("searched", "") != name:
        form.values.pop("Kind", None)
        form.values["searched"] = name
    hints: dict[str | None, str] = {kind: sheet.description for kind, sheet in known.items()}
    first = next(iter(labels), None) if name else None
    kind = form.options("Kind", labels, first, hints=hints, numbered=False)
    return form.need(
        kind, "Type a name, with a count before it if there are several. A name is enough."
    )


def _singular(name: str) -> str:
    if name.endswith("men"):
        return f"{name[:-2]}an"
    return name[:-1] if name.endswith("s") and not name.endswith("ss") else name


def _new_sheet(form: Form, name: str) -> Sheet:
    plain = Sheet(name[:1].upper() + name[1:])
    role = form.pick("Role", "R", titled(ROLES), "adversary")
    hp = form.number("HP", default=plain.hp) or 0
    kind = form.pick("Weapon", "W", titled(list(book().weapons)), gear.UNARMED)
    return replace(plain, role=role, hp=hp, weapons=() if kind == gear.UNARMED else (Weapon(kind),))
