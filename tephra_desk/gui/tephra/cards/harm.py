"""Cards for damage, healing, falls and rest."""

from tephra_desk.gui.cards.form import AIMED_AT, AMOUNT, AREA
from tephra_desk.gui.tephra.cards.armor import new_armor
from tephra_desk.gui.tephra.typed import Form
from tephra_desk.rulesets.tephra import commands
from tephra_desk.rulesets.tephra.influences import body_of
from tephra_desk.rulesets.tephra.recovery import in_danger

BLAST = "Blast"


def damage(form: Form) -> commands.Damage:
    form.title("Damage to")
    targets = form.targets()
    amount = form.number(AMOUNT, first=True)
    blasts: dict[int | None, str] = {tier: f"Tier {tier} blast" for tier in range(1, 5)}
    blasts[None] = "No blast"
    area = form.values.get(AREA)
    is_blast = area is not None or form.values.get(BLAST) is not None
    soak = form.switch(
        "Roll soak first", "K", default=is_blast, hint="Each target rolls defense first."
    )
    blast = form.pick(BLAST, "B", blasts, 2 if area and area.of == "blast" else None)
    armor = new_armor(form, targets if soak else [])
    shared = [p.name for p in body_of(targets[0]).parts] if targets else []
    places: dict[str | None, str] = {
        name: f"To the {name}" for name in shared if all(body_of(t).part(name) for t in targets)
    }
    at = form.pick(AIMED_AT, "L", places | {None: "Roll any location"}, None, rare=True)
    wounds = form.switch("Straight to wounds", "W", rare=True)
    nonlethal = form.switch("Non-lethal", "G", rare=True)
    form.note = "" if soak else "The amount is taken whole: no soak comes off it."
    return commands.Damage(
        target=form.names(targets),
        amount=form.need(amount, "Type the damage."),
        soak=soak,
        blast=blast,
        at=at,
        wounds=wounds,
        nonlethal=nonlethal,
        about=(area.of,) if area and area.of in ("fire", "gas") else (),
        centre=area.centre if area else None,
        feet=area.feet if area else 0,
        new_armor=armor,
    )


def heal(form: Form) -> commands.Heal:
    form.title("Heal")
    targets = form.targets()
    amount = form.number(AMOUNT, first=True)
    wounds = form.switch("Wounds, not hit points", "W")
    return commands.Heal(
        target=form.names(targets), amount=form.need(amount, "Type the healing."), wounds=wounds
    )


def fall(form: Form) -> commands.Fall:
    form.title("A fall for")
    targets = form.targets()
    feet = form.number("Feet", first=True)
    return commands.Fall(
        target=form.names(targets), feet=form.need(feet, "Type the height in feet.")
    )


def breather(form: Form) -> commands.Breather:
    form.title("A breather for everyone")
    return commands.Breather(settle=_settle(form))


def rest(form: Form) -> commands.Rest:
    form.title("Days of rest for everyone")
    days = form.number("Days", default=1, first=True)
    downtime = form.switch("Downtime", "W", hint="Downtime also ends fear.")
    return commands.Rest(days=days or 1, downtime=downtime, settle=_settle(form))


def _settle(form: Form) -> bool:
    hint = "Staunches, bandages and puts out everything."
    endangered = in_danger(form.fight)
    if all(each.allegiance == "foe" for each in endangered):  # They hold nothing up.
        return bool(endangered)
    return form.switch("See to them first", "F", hint=hint)
