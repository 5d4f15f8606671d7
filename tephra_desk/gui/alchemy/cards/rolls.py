"""Cards for tests: plain, opposed and advanced."""

from typing import get_args

from tephra_desk.core.modifiers import signed
from tephra_desk.core.wording import listed
from tephra_desk.gui.alchemy.typed import Form
from tephra_desk.rulesets.alchemy import commands
from tephra_desk.rulesets.alchemy.commands import Peaceful
from tephra_desk.rulesets.alchemy.fighting.kit import kit_of
from tephra_desk.rulesets.alchemy.state import Combatant, Task
from tephra_desk.rulesets.alchemy.terms import ABILITIES

_NEW_TASK = Task("intelligence", tn=11, threshold=10)
_TABLES: dict[Peaceful, str] = {
    table: f"{table or 'no'} stunts".capitalize() for table in get_args(Peaceful)
}


def plain(form: Form) -> commands.AbilityTest:
    who = form.actor(form.session.selected)
    form.title("tests")
    using, tn = _using(form, who, "Test", "W", "perception"), form.number("TN", "N")
    return commands.AbilityTest(who=who.name, using=using, tn=tn, stunts=_table(form))


def opposed(form: Form) -> commands.Opposed:
    who = form.actor(form.session.selected)
    form.title("tests against")
    target = form.target(besides=who)
    using, other = _using(form, who, "Test", "W", "strength"), form.need_target(target)
    against = _using(form, other, "Against", "G", using)
    return commands.Opposed(
        who=who.name, using=using, target=other.name, against=against, stunts=_table(form)
    )


def advanced(form: Form) -> commands.Advanced:
    who = form.actor(form.session.selected)
    form.title("works at an advanced test")
    latest = next(reversed(who.tasks), "")
    typed = form.values.get("Goal", latest).strip()
    goal = next((name for name in who.tasks if name.casefold() == typed.casefold()), typed)
    using = _using(form, who, "Test", "W", who.tasks.get(goal, _NEW_TASK).using)
    task = who.tasks.get(goal or using, _NEW_TASK)
    tn, threshold = form.number("TN", "N", task.tn), form.number("Threshold", "H", task.threshold)
    form.text("Goal", "what it is for", latest)
    form.note = _progress(who, goal or using, threshold or 1)
    return commands.Advanced(
        who=who.name,
        using=using,
        tn=tn or 0,
        threshold=threshold or 1,
        goal=goal,
        stunts=_table(form),
    )


def _progress(who: Combatant, goal: str, threshold: int) -> str:
    others = listed(
        f"{name} ({who.progress.get(name, 0)} of {each.threshold})"
        for name, each in who.tasks.items()
        if name != goal
    )
    now = f"{who.name} is at {who.progress.get(goal, 0)} of {threshold} in {goal}."
    return f"{now} Also unfinished: {others}." if others else now


def _using(form: Form, who: Combatant, name: str, key: str, usual: str) -> str:
    """The abilities, and then the focuses that add anything."""
    focuses = kit_of(who.sheet).content.all_focuses
    labels: dict[str, str] = {
        each: f"{each.capitalize()} {signed(who.sheet.score(each))}" for each in ABILITIES
    }
    for focus in (*who.sheet.focuses, *who.sheet.improved_focuses, usual):
        if focus in focuses:
            labels[focus] = f"{focuses[focus].ability.capitalize()} ({focus})"
    return form.pick(name, key, labels, usual if usual in labels else ABILITIES[0])


def _table(form: Form) -> Peaceful:
    return form.pick("Stunts", "S", _TABLES, "")
