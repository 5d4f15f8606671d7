"""Cards for what a combatant does besides attacking."""

from typing import Literal

from tephra_desk.core.wording import capital
from tephra_desk.gui.cards.form import ACTOR, IncompleteError
from tephra_desk.gui.tephra.typed import Form
from tephra_desk.rulesets.tephra import abilities, commands, effects, gear
from tephra_desk.rulesets.tephra.book import book
from tephra_desk.rulesets.tephra.describe import cost_words
from tephra_desk.rulesets.tephra.gear import Arm
from tephra_desk.rulesets.tephra.numbers import max_wounds
from tephra_desk.rulesets.tephra.state import Combatant
from tephra_desk.rulesets.tephra.terms import SIDES, Side
from tephra_desk.rulesets.tephra.vocabulary import Ability
from tephra_desk.table.board import sight
from tephra_desk.table.board.survey import survey_of
from tephra_desk.table.terms import TERRAINS, Terrain

ABILITY = "Ability"
TERRAIN_LABELS: dict[Terrain, str] = {
    terrain: f"{terrain.capitalize()} terrain, −{5 * place} ft" if place else "Open ground"
    for place, terrain in enumerate(TERRAINS)
}


def move(form: Form) -> commands.Move:
    who = form.actor()
    form.title("moves")
    endings: dict[Literal["keep", "leave", "duck"], str] = {"keep": "Same cover"}
    if who.cover.degree != "none":
        endings = {"leave": "Leaves cover", "keep": "Stays in cover"}
    survey = survey_of(form.fight, form.session.desk.house_rules)
    at_hand = sight.better(who.cover.degree, sight.shelter_at(survey, form.fight, who, who.spot))
    if book().cover[at_hand].hiding is not None:
        endings["duck"] = "Into total cover"
    cover = form.options("Cover", endings, next(iter(endings))) if len(endings) > 1 else "keep"
    times = form.number("Moves", "X", 1, first=len(endings) == 1)
    terrain = form.pick("Terrain", "R", TERRAIN_LABELS, form.fight.field.terrain)
    flying = bool(who.sheet.flight) and form.switch("Flying", "F", default=True)
    return commands.Move(
        who=who.name, times=times or 1, terrain=terrain, flying=flying, cover=cover
    )


def stand(form: Form) -> commands.Stand:
    who = form.actor()
    form.title("stands up")
    return commands.Stand(who=who.name)


def stance(form: Form) -> commands.Stance:
    who = form.actor()
    form.title("takes a stance")
    known = abilities.usable(who, "stance")
    marks = {name for name, ability in known.items() if ability.target == "one"}
    labels = {(n, False): n for n in abilities.stances_of(who) if n in marks or not who.is_in(n)}
    labels |= {(each.status, True): f"Leave {each.status}" for each in who.stances}
    name, leave = form.options("Stance", labels, next(iter(labels)))
    form.note = known[name].summary if name in known else ""
    if name in marks and not leave:
        form.title("on")
        return commands.Stance(
            who=who.name, name=name, target=form.need_target(form.target(who)).name
        )
    return commands.Stance(who=who.name, name=name, leave=leave)


def special(form: Form) -> commands.Command:
    """A device's action, or the lack of any other kind, leads to the device card."""
    if not form.values.keys() & {ACTOR, ABILITY}:
        _turn_to_mending(form)
    who = form.actor()
    devices = abilities.device_actions(who)
    known = {name: a for name, a in abilities.usable(who, "action").items() if name not in devices}
    if form.values.get(ABILITY) in devices or (devices and not known):
        form.heading.clear()
        return device(form)
    form.title("uses a specialty")
    if not known:
        raise IncompleteError(f"{who.name} has no special action. Spend points on anything else.")
    labels = {name: f"{name} · {cost_words(ability)}" for name, ability in known.items()}
    ability = known[form.options(ABILITY, labels, _likeliest(who, known))]
    form.note = ability.summary
    return commands.Use(who=who.name, name=ability.name, target=targets_for(form, ability))


def _likeliest(who: Combatant, known: dict[str, Ability]) -> str:
    """One that keeps up what would lapse this turn, such as a channel; or else the first."""
    lapsing = {f"has {each.status}" for each in who.effects if each.turns == 1}
    return min(known, key=lambda name: lapsing.isdisjoint(known[name].when))


def _turn_to_mending(form: Form) -> None:
    """A damaged machine that shares its master's turn is selected as the patient."""
    machine = form.session.actor()
    if not (machine and machine.sheet.machine and machine.wounds < max_wounds(machine).value):
        return
    master = form.fight.get(machine.handler)
    repairs = "Vehicle Repairs" if machine.is_vehicle else "Automaton Repairs"
    if master and repairs in abilities.usable(master, "action"):
        form.values.update({ACTOR: master.id, ABILITY: repairs})


def device(form: Form) -> commands.Command:
    from tephra_desk.gui.tephra.cards.devices import use_device

    return use_device(form)


def targets_for(form: Form, ability: Ability) -> tuple[str, ...]:
    if ability.target in ("one", "other"):
        form.title("on")
        return (form.need_target(form.target()).name,)
    if ability.target != "self" and form.switch("Only the selected", "L"):
        form.title("on")
        return form.names(form.targets())
    return ()


def spend(form: Form) -> commands.Spend:
    who = form.actor()
    form.title("spends points")
    cost = form.number("AP", default=1, first=True)
    on = form.text("On", "a door, a lever, a specialty")
    item = form.switch("Uses an item", "I", hint="Foes within reach may attack reflexively.")
    return commands.Spend(who=who.name, ap=cost or 0, on=on, item=item)


def take_cover(form: Form) -> commands.TakeCover:
    who = form.actor()
    form.title("ducks out of sight")
    return commands.TakeCover(
        who=who.name, hide=form.switch("And hides", "H", default=who.cover.total)
    )


def ready(form: Form) -> commands.Ready:
    who = form.actor()
    form.title("readies")
    spent = {arm.label: arm for arm in gear.arms(who) if arm.needs_readying}
    if not spent:
        return commands.Ready(who=who.name)
    arm = spent[
        form.options("Weapon", {label: capital(label) for label in spent}, next(iter(spent)))
    ]
    one = arm.carried.fired > 1 and form.switch("One barrel only", "R")
    return commands.Ready(who=who.name, weapon=arm.label, rounds=1 if one else None)


def handle_item(form: Form) -> commands.Command:
    who = form.actor()
    form.title("handles an item")
    deeds = _item_deeds(who)
    if not deeds:
        raise IncompleteError(f"{who.name} carries no weapon. For any other item, spend points.")
    return deeds[form.options("Deed", {label: label for label in deeds}, next(iter(deeds)))]


def change_ammunition(form: Form) -> commands.Command:
    who = form.actor()
    form.title("changes ammunition")
    loads = {k: v for k, v in _item_deeds(who).items() if isinstance(v, commands.ChangeAmmo)}
    if not loads:
        raise IncompleteError(f"{who.name} holds no weapon with a choice of ammunition.")
    return loads[form.options("Load", {label: label for label in loads}, next(iter(loads)))]


def _item_deeds(who: Combatant) -> dict[str, commands.Command]:
    """The likeliest first."""
    name = who.name
    carried = [item for item in gear.items(who) if item.hands]
    held = [item for item in carried if item.carried.place == "held"]
    deeds: dict[str, commands.Command] = {}
    for item in carried:
        if item.carried.place == "dropped":
            deeds[f"Pick up {item.label}"] = commands.PickUp(who=name, item=item.label)
    if doses := [each.part for each in who.effects if each.status == effects.DROPPED]:
        deeds[f"Pick up {doses[0]}"] = commands.Treat(who=name, status=effects.DROPPED)
    for item in carried:
        if item.carried.place == "stowed":
            deeds[f"Draw {item.label}"] = commands.Draw(who=name, item=item.label)
    for item in held:
        if len(item.hands) == 1:
            other: Side = next(side for side in SIDES if side not in item.hands)
            deeds[f"{capital(item.label)} to {other} hand"] = commands.Draw(
                who=name, item=item.label, hand=other
            )
        deeds[f"Drop {item.label}"] = commands.Drop(who=name, item=item.label)
    for arm in (item for item in held if isinstance(item, Arm)):
        kinds = gear.ammunition_for(arm.kind)
        for ammo in kinds:
            if ammo != (arm.carried.ammo or kinds[0]):
                change = commands.ChangeAmmo(who=name, weapon=arm.label, ammo=ammo)
                deeds[f"{capital(arm.label)}: {ammo}"] = change
    return deeds
