"""Cards with which the narrator sets things by hand."""

from typing import Any, Literal

from msgspec.structs import replace

from tephra_desk.gui.alchemy.typed import Form
from tephra_desk.gui.cards.form import IncompleteError
from tephra_desk.rulesets.alchemy import commands, describe
from tephra_desk.rulesets.alchemy.book import book
from tephra_desk.rulesets.alchemy.sheet import Carried, Sheet
from tephra_desk.stage import Chore

FIRST = "first"
_MELEE: dict[Literal["better", "parry"], str] = {
    "better": "In melee, the better of Parry and Dodge",
    "parry": "In melee, always Parry",
}


def set_numbers(form: Form) -> commands.Set:
    form.title("Set")
    targets = form.targets()
    names, one = form.names(targets), targets[0]
    majors, minors = describe.actions_left(one)
    boxes = {
        "hp": (describe.health_word(one), "H", one.hp),
        "priority": ("Initiative", "R", one.priority),
    }
    if ship := one.sheet.ship:
        boxes |= {"crew": ("Crew", "C", one.crew), "wanted": ("Wanted", "W", ship.wanted)}
    else:
        boxes["mana"] = ("Mana", "A", one.mana)
    boxes |= {
        "majors": ("Major actions", "P", majors),
        "minors": ("Minor actions", "I", minors),
        "armor_lost": ("Armor lost", "L", one.armor_lost),
    }
    first, changes = form.values.get(FIRST, "hp"), dict[str, Any]()
    for field, (label, key, now) in boxes.items():
        shown = now if len(targets) == 1 else None
        typed = form.number(label, key, shown, first=field == first, signed=field == "priority")
        changes |= {field: typed} if form.values.get(label) else {}
    if form.switch("Dead", "X", default=one.dead) != one.dead:
        changes["dead"] = not one.dead
    if not changes:
        raise IncompleteError("Type a new number.")
    return commands.Set(target=names, **changes)


def scene(form: Form) -> commands.SetScene:
    form.title("The scene")
    fight = form.fight
    return commands.SetScene(
        title=form.text("Title", default=fight.title, first=True) or fight.title,
        round=form.number("Round", default=fight.round) if fight.running else None,
    )


def house_rules(form: Form) -> Chore:
    form.title("House rules of this saga")
    now = form.session.desk.house_rules
    chosen = replace(
        now,
        melee_defense=form.pick("Melee", "P", _MELEE, now.melee_defense),
        adversaries_die_at_once=form.switch(
            "Ordinary adversaries die at 0 Health", "G", default=now.adversaries_die_at_once
        ),
        adversaries_stunt=form.switch(
            "Ordinary adversaries stunt", "S", default=now.adversaries_stunt
        ),
        long_diagonals=form.switch(
            "Two diagonal squares count as three", "D", default=now.long_diagonals
        ),
    )
    if chosen == now:
        raise IncompleteError("Change a switch, and apply it.")
    return form.session.desk.with_house_rules(chosen)


def armed(form: Form, sheet: Sheet) -> Sheet:
    priced = {name: name for name, weapon in book().weapons.items() if weapon.price}
    name = form.pick("Weapon", "W", {"": "Unarmed"} | priced, "")
    return replace(sheet, weapons=(Carried(name),) if name else ())
