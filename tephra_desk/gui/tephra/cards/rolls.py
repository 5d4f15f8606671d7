"""Cards for attribute rolls, opposed rolls, tells and noticing."""

from tephra_desk.gui.cards.form import titled
from tephra_desk.gui.tephra.typed import Form
from tephra_desk.rulesets.tephra import commands
from tephra_desk.rulesets.tephra.checks import rollable
from tephra_desk.rulesets.tephra.commands import TellKind
from tephra_desk.rulesets.tephra.state import Combatant

_TELLS: dict[TellKind, str] = {
    "lie": "To detect a lie",
    "pacify": "To pacify",
    "intimidate": "To intimidate",
    "provoke": "To provoke",
}


def check(form: Form) -> commands.Check:
    who = form.actor(form.session.selected)
    form.title("rolls")
    stat = _stat(form, who, "Roll", "W")
    tiers: dict[int | None, str] = {tier: f"Resists tier {tier}" for tier in range(1, 5)}
    tiers[None] = "Not a resist"
    resist = form.pick("Resist", "R", tiers, None)
    sources = {e.source for e in who.effects}
    foes: dict[str | None, str] = {None: "Against nobody"}
    foes |= {
        each.name: f"Against {each.name}" for each in form.fight.combatants if each.id in sources
    }
    target = form.pick("Against", "G", foes, None) if len(foes) > 1 else None
    return commands.Check(who=who.name, attribute=stat, resist=resist, target=target)


def opposed(form: Form) -> commands.Opposed:
    who = form.actor(form.session.selected)
    form.title("rolls against")
    target = form.target(besides=who)
    stat = _stat(form, who, "Roll", "W")
    other = form.need_target(target)
    labels = {name: f"Against {name}" for name in rollable(other)}
    against = form.pick("Against", "G", labels, stat if stat in labels else "cunning")
    return commands.Opposed(who=who.name, attribute=stat, target=other.name, against=against)


def tell(form: Form) -> commands.Tell:
    who = form.actor(form.session.selected)
    form.title("reads")
    target = form.target(besides=who)
    kind = form.pick("Purpose", "W", _TELLS, "lie")
    resisted = form.switch("Resisted", "R", default=True)
    name = form.need_target(target).name
    return commands.Tell(who=who.name, target=name, kind=kind, resisted=resisted)


def notice(form: Form) -> commands.Notice:
    who = form.actor()
    form.title("may notice")
    hiding = next((each.id for each in form.fight.combatants if each.cover.hiding), None)
    target = form.target(besides=who, fallback=hiding)
    search = form.switch("Searches the very spot", "R")
    return commands.Notice(who=who.name, target=form.need_target(target).name, search=search)


def _stat(form: Form, who: Combatant, name: str, key: str) -> str:
    return form.pick(name, key, titled(rollable(who)), "brute")
