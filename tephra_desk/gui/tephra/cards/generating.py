"""The card that makes an NPC from a level, a race and an archetype."""

from random import Random

from msgspec.structs import replace

from tephra_desk.core.modifiers import signed
from tephra_desk.gui.session import Order
from tephra_desk.gui.tephra.typed import Form
from tephra_desk.prep import library, party
from tephra_desk.prep.tephra import names
from tephra_desk.rulesets.tephra import commands
from tephra_desk.rulesets.tephra.building.figures import figure
from tephra_desk.rulesets.tephra.building.generator import archetypes, generate
from tephra_desk.rulesets.tephra.building.races import races
from tephra_desk.rulesets.tephra.sheet import Sheet
from tephra_desk.table.terms import LARGEST_NUMBER, MOST_COMBATANTS

_ANY = ""
_SEED = "Seed"


def npc(form: Form) -> Order:
    values, session = form.values, form.session
    if values.pop("Another", False) or "seed" not in values:
        values["seed"] = session.dice.randrange(LARGEST_NUMBER + 1)
        values.pop(_SEED, None)
    kinds = archetypes()
    labels = {key: kind.name for key, kind in kinds.items()}
    hints = {key: kind.summary for key, kind in kinds.items()}
    archetype = form.options("Archetype", labels, next(iter(kinds)), hints=hints, numbered=False)
    levels = [member.sheet.level or 1 for member in party.present(session.desk.documents)]
    level = form.number("Level", "L", round(sum(levels) / len(levels)) if levels else 1, first=True)
    peoples = {_ANY: "Any race"} | {key: race.name for key, race in races().items()}
    race = form.pick("Race", "R", peoples, _ANY)
    in_library = session.workspace == "library"
    count = 1 if in_library else form.number("Count", "C", 1) or 1
    form.switch("Another", "A")
    villain = form.switch("Villain", "V", rare=True, hint="A villain's 12s roll again.")
    seed = form.number(_SEED, "S", values["seed"], rare=True) or 0
    dice = Random(seed)
    drawn = dice.choice(list(races()))
    race = race or drawn
    name = names.name(race, dice) if count == 1 else f"{races()[race].name} {archetype}"
    form.title(f"{name}, {race} {archetype}" if count == 1 else f"{name} ×{count}")
    sheet = generate(name, level or 0, race, archetype, seed)
    sheet = replace(sheet, role="villain" if villain else "adversary", notes=names.mannerism(dice))
    form.note = _in_brief(sheet)
    if in_library:
        return library.keep(session.desk.documents, sheet)
    return commands.Add(sheet=sheet, count=min(count, MOST_COMBATANTS))


def _in_brief(sheet: Sheet) -> str:
    stats = {"Acc": "accuracy", "Eva": "evade", "Stk": "strike", "Def": "defense"}
    numbers = [f"{short} {signed(figure(sheet, stat).value)}" for short, stat in stats.items()]
    arms = [weapon.name for weapon in sheet.weapons] or ["Bare hands"]
    arms += [f"{sheet.armor} armor"] * (sheet.armor != "none")
    return "\n".join(
        [
            " · ".join([f"{sheet.hp} HP", *numbers, ", ".join(arms)]),
            ", ".join(sheet.specialties),
        ]
    )
