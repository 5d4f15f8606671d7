"""Tephra's part of setting up: led animals, strangers, and a newcomer's weapon."""

from random import Random

from msgspec.structs import replace

from tephra_desk.gui.cards.form import IncompleteError, titled
from tephra_desk.gui.session import Order
from tephra_desk.gui.tephra.typed import Form
from tephra_desk.prep import library
from tephra_desk.prep.tephra import names
from tephra_desk.rulesets.tephra import commands, gear
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.sheet import Sheet, Weapon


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


def stranger(form: Form) -> Order:
    values, session = form.values, form.session
    if values.pop("Another", False) or "seed" not in values:
        values["seed"] = session.dice.random()
    race = form.options("Race", titled(names.races()), "human")
    dice = Random(values["seed"])
    mannerism, name = names.mannerism(dice), names.name(race, dice)
    form.title(name)
    form.switch("Another", "A")
    form.note = mannerism
    sheet = Sheet(name, "adversary", description=race.capitalize(), notes=mannerism)
    can_join = session.workspace in ("play", "encounters")
    if can_join and form.switch("Joins the scene", "J"):
        return commands.Add(sheet=sheet)
    return library.keep(session.desk.documents, sheet)


def armed(form: Form, sheet: Sheet) -> Sheet:
    kind = form.pick("Weapon", "W", titled(list(book().weapons)), gear.UNARMED)
    return replace(sheet, weapons=() if kind == gear.UNARMED else (Weapon(kind),))
